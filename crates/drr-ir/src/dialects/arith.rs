//! The arith dialect.

use drr_runtime::Type;

use crate::syntax::{Draft, OpHook, OpView, Parser, Printer, Result, require};

/// `arith.constant {…} 1 : i32`
pub(super) const CONSTANT: OpHook =
    OpHook::new(parse_constant, print_constant).inherent(&["value"]);

fn parse_constant(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    parser.attr_dict(&mut op.attributes)?;
    let offset = parser.offset();
    let value = parser.attribute()?;
    let untyped = || parser.error(offset, "a constant's value needs a type");
    op.result_types.push(value.ty().ok_or_else(untyped)?);
    op.set("value", value);
    Ok(())
}

fn print_constant(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let value = op.take("value")?;
    require(op.operands.is_empty() && op.result_types[..] == [value.ty()?])?;
    printer.attr_dict(op);
    printer.text(" ");
    printer.attribute(value);
    Some(())
}

/// `arith.select %c, %a, %b {…} : vector<2xi1>, vector<2xf32>`, where a plain `i1` is left out.
pub(super) const SELECT: OpHook = OpHook::new(parse_select, print_select);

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
