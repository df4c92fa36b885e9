//! The two ops of Shardy, `sdy`, that JAX prints among StableHLO's unless it is asked to map by hand.

use drr_builtin::dialect_body::group_length;
use drr_runtime::Attr;

use super::attributes::text_after;
use crate::syntax::{Draft, OpHook, OpView, Parser, Printer, Result, require};

const DIALECT: &str = "sdy";

pub(super) const HOOKS: [(&str, OpHook); 2] = [
    (
        "sdy.mesh",
        OpHook::new(parse_mesh, print_mesh).inherent(&["mesh", "sym_name"]),
    ),
    (
        "sdy.sharding_constraint",
        OpHook::new(parse_constraint, print_constraint).inherent(&["sharding"]),
    ),
];

/// Reads the `<…>` of `#sdy.mnemonic<…>`.
fn parse_stripped(parser: &mut Parser, mnemonic: &str) -> Result<Attr> {
    if parser.peek() != b'<' {
        return parser.attribute();
    }
    let scanner = &mut parser.reader.scanner;
    let group = scanner.group()?;
    Ok(Attr::dialect(
        DIALECT,
        &format!("{mnemonic}{}", scanner.verbatim(group)?),
    ))
}

fn print_stripped(printer: &mut Printer, attribute: Attr, mnemonic: &str) -> Option<()> {
    let text = text_after(attribute, DIALECT, mnemonic)?;
    printer.text(text);
    require(text.starts_with('<') && group_length(text.as_bytes()) == Ok(text.len()))
}

/// `@name = <["x"=2]> {…}`
fn parse_mesh(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    op.set("sym_name", parser.symbol()?);
    parser.expect("=")?;
    op.set("mesh", parse_stripped(parser, "mesh")?);
    parser.attr_dict(&mut op.attributes)
}

fn print_mesh(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    require(op.operands.is_empty() && op.result_types.is_empty())?;
    printer.text(" ");
    printer.symbol(op.take("sym_name")?)?;
    printer.text(" = ");
    print_stripped(printer, op.take("mesh")?, "mesh")?;
    printer.attr_dict(op);
    Some(())
}

/// `%x <@mesh, [{"x"}]> {…} : type`
fn parse_constraint(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let input = parser.operand()?;
    op.set("sharding", parse_stripped(parser, "sharding")?);
    parser.attr_dict(&mut op.attributes)?;
    parser.expect(":")?;
    let ty = parser.ty()?;
    op.result_types.push(ty);
    parser.resolve_each(&[input], ty, op)
}

fn print_constraint(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    require(op.operands.len() == 1 && op.result_types == op.operand_types)?;
    printer.text(" ");
    printer.operands(&op.operands);
    printer.text(" ");
    print_stripped(printer, op.take("sharding")?, "sharding")?;
    printer.attr_dict(op);
    printer.text(" : ");
    printer.types(&op.result_types);
    Some(())
}
