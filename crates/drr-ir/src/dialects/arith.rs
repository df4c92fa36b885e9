//! The arith dialect.

use drr_runtime::Type;

use crate::syntax::{Draft, OpHook, OpView, Parser, Printer, Registry, Result, require};

/// MLIR's own definitions of the comparisons leave their result's type to C++.
pub(super) fn add(registry: &mut Registry) {
    for name in ["arith.cmpf", "arith.cmpi"] {
        registry.add_inference(name, |op| {
            let ty = op.ty("lhs")?;
            op.set_types("rhs", &[ty])?;
            op.set_types("result", &[truth_type(ty)])
        });
    }
}

/// `i1` in the shape of `ty`.
pub(super) fn truth_type(ty: Type) -> Type {
    ty.with_element_type(Type::bool()).unwrap_or(Type::bool())
}

pub(super) fn hook(mnemonic: &str) -> Option<OpHook> {
    (mnemonic == "select").then_some(OpHook::new(parse_select, print_select))
}

/// `%c, %a, %b {…} : vector<2xi1>, vector<2xf32>`, where a plain `i1` is left out.
fn parse_select(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let operands = parser.operands()?;
    parser.attr_dict(&mut op.attributes)?;
    parser.expect(":")?;
    let (condition, ty) = match (parser.ty()?, parser.eat(",")) {
        (condition, true) => (condition, parser.ty()?),
        (ty, false) => (Type::bool(), ty),
    };
    op.result_types.push(ty);
    parser.resolve_all(&operands, &[condition, ty, ty], op)
}

fn print_select(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let (&[condition, first, second], &[ty]) = (&op.operand_types[..], &op.result_types[..]) else {
        return None;
    };
    require(first == ty && second == ty)?;
    printer.text(" ");
    printer.operands(&op.operands);
    printer.attr_dict(op);
    printer.text(" : ");
    if condition != Type::bool() {
        printer.ty(condition);
        printer.text(", ");
    }
    printer.ty(ty);
    Some(())
}
