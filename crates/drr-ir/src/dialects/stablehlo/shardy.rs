//! The ops of Shardy, `sdy`, that JAX prints among StableHLO's.

use drr_builtin::dialect_body::group_length;
use drr_runtime::{Attr, Type};

use super::attributes::text_after;
use super::ops::WITHOUT_ARGUMENTS;
use crate::dialects::lists::{parse_enclosed, print_enclosed};
use crate::dialects::loops::Arguments;
use crate::syntax::{Draft, OpHook, OpView, Parser, Printer, RETURN, Result, require};

const DIALECT: &str = "sdy";

pub(super) const HOOKS: [(&str, OpHook); 5] = [
    (
        "sdy.manual_computation",
        OpHook::new(parse_manual, print_manual)
            .inherent(&["in_shardings", "manual_axes", "out_shardings"])
            .isolated(),
    ),
    ("sdy.return", RETURN),
    (
        "sdy.sharding_group",
        OpHook::new(parse_group, print_group).inherent(&["group_id"]),
    ),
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
    parse_bracketed(parser, "<", mnemonic, "")
}

fn print_stripped(printer: &mut Printer, attribute: Attr, mnemonic: &str) -> Option<()> {
    print_bracketed(printer, "<", written_after(printer, attribute, mnemonic)?)
}

/// What follows `mnemonic` in the input. The handle has the spacing of whichever document came first.
fn written_after<'o>(
    printer: &Printer<'_, 'o>,
    attribute: Attr,
    mnemonic: &str,
) -> Option<&'o str> {
    let stored = text_after(attribute, DIALECT, mnemonic)?;
    let written = printer.output.aliases().spelling_after_mnemonic(attribute);
    Some(written.map_or(stored, str::trim))
}

/// Reads a group that starts with `open`, as the attribute that has it between two texts.
fn parse_bracketed(parser: &mut Parser, open: &str, before: &str, after: &str) -> Result<Attr> {
    if !parser.is_at(open) {
        return Err(parser.expected(&format!("`{open}`")));
    }
    let reader = &mut parser.reader;
    let group = reader.scanner.group()?;
    let body = format!("{before}{}{after}", reader.scanner.verbatim(group.clone())?);
    reader.spelled_value(&body, group, |body| Attr::dialect(DIALECT, body))
}

fn print_bracketed(printer: &mut Printer, open: &str, text: &str) -> Option<()> {
    printer.text(text);
    require(text.starts_with(open) && group_length(text.as_bytes()) == Ok(text.len()))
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

/// `%x group_id=0 {…} : type`
fn parse_group(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let input = parser.operand()?;
    parser.expect_all("group_id =")?;
    op.set("group_id", Attr::i64(parser.integer()?));
    parser.attr_dict(&mut op.attributes)?;
    parser.expect(":")?;
    let ty = parser.ty()?;
    parser.resolve_each(&[input], ty, op)
}

fn print_group(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let id = op.take("group_id")?;
    require(op.operands.len() == 1 && op.result_types.is_empty() && id.ty()? == Type::integer(64))?;
    print_enclosed(printer, " ", &op.operands, " group_id=");
    printer.integer(id.as_i64()?);
    printer.attr_dict(op);
    printer.text(" : ");
    printer.types(&op.operand_types);
    Some(())
}

const SHARDING_LISTS: [&str; 2] = ["in_shardings", "out_shardings"];

/// `(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[…] manual_axes={"x"} (%b: type) { … } {…} : (…) -> (…)`
fn parse_manual(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let operands = parse_enclosed(parser, "(", ")")?;
    let arguments = parse_manual_header(parser, op)?;
    op.regions.push(parser.region(&arguments)?);
    parser.attr_dict(&mut op.attributes)?;
    parser.signature(&operands, op)
}

#[inline(never)]
fn parse_manual_header(parser: &mut Parser, op: &mut Draft) -> Result<Arguments> {
    for name in SHARDING_LISTS {
        parser.expect(name)?;
        parser.expect("=")?;
        op.set(
            name,
            parse_bracketed(parser, "[", "sharding_per_value<", ">")?,
        );
    }
    parser.expect_all("manual_axes =")?;
    op.set(
        "manual_axes",
        parse_bracketed(parser, "{", "manual_axes", "")?,
    );
    parser.collect("(", ")", Parser::argument)
}

fn print_manual(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    print_enclosed(printer, "(", &op.operands, ")");
    for name in SHARDING_LISTS {
        let text = written_after(printer, op.take(name)?, "sharding_per_value")?;
        printer.text(&format!(" {name}="));
        print_bracketed(
            printer,
            "[",
            text.strip_prefix('<')?.strip_suffix('>')?.trim(),
        )?;
    }
    printer.text(" manual_axes=");
    let axes = written_after(printer, op.take("manual_axes")?, "manual_axes")?;
    require(!axes.starts_with("{-#"))?;
    print_bracketed(printer, "{", axes)?;
    printer.text(" (");
    for index in 0..printer.entry_types(body)?.len() {
        printer.text(if index == 0 { "" } else { ", " });
        printer.argument(body, index, &[])?;
    }
    printer.text(") ");
    printer.region_omitting(body, WITHOUT_ARGUMENTS);
    printer.attr_dict(op);
    printer.signature(op);
    Some(())
}
