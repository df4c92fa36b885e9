//! The builtin dialect.

use crate::syntax::{Draft, OpHook, OpView, Parser, Printer, Result, require};

/// `module @name attributes {…} { … }`
pub(super) const MODULE: OpHook = OpHook::new(parse_module, print_module)
    .inherent(&["sym_name", "sym_visibility"])
    .default_dialect("builtin")
    .single_block()
    .isolated();

fn parse_module(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    if parser.peek() == b'@' {
        op.set("sym_name", parser.symbol()?);
    }
    parser.keyword_attr_dict(&mut op.attributes)?;
    op.regions.push(parser.region(&[])?);
    Ok(())
}

fn print_module(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    require(op.operands.is_empty() && op.result_types.is_empty())?;
    require(printer.block_count(body) == 1 && printer.entry_types(body)?.is_empty())?;
    if let Some(name) = op.take("sym_name") {
        printer.text(" ");
        printer.symbol(name)?;
    }
    printer.keyword_attr_dict(op);
    printer.text(" ");
    printer.region(body);
    Some(())
}

/// `unrealized_conversion_cast %a, %b : i8, i8 to i16 {…}`
pub(super) const CAST: OpHook = OpHook::new(parse_cast, print_cast);

fn parse_cast(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    parser.typed_operands(op)?;
    parser.expect("to")?;
    op.result_types = parser.types()?;
    parser.attr_dict(&mut op.attributes)
}

fn print_cast(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    require(!op.result_types.is_empty())?;
    printer.text(if op.operands.is_empty() { "" } else { " " });
    printer.typed_operands(&op.operands);
    printer.text(" to ");
    printer.types(&op.result_types);
    printer.attr_dict(op);
    Some(())
}
