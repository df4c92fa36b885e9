//! The cf dialect.

use drr_runtime::{Attr, Type};

use crate::syntax::{Draft, OpHook, OpView, Parser, Printer, Result, require};
use crate::{Block, Value};

pub(super) fn hook(mnemonic: &str) -> Option<OpHook> {
    (mnemonic == "switch").then_some(OpHook::new(parse_switch, print_switch))
}

/// `%flag : i32, [default: ^a(%x : f32), 7: ^b] {…}`
fn parse_switch(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let flag = parser.operand()?;
    parser.expect(":")?;
    let ty = parser.ty()?;
    op.operands.push(parser.resolve(flag, ty)?);
    parser.expect_all(", [ default")?;
    let default_size = parse_target(parser, op)?;
    let (mut values, mut sizes) = (Vec::new(), Vec::new());
    while parser.choice(&[",", "]"])? == 0 {
        values.push(parser.attribute_of(ty)?);
        sizes.push(parse_target(parser, op)? as i32);
    }
    if !values.is_empty() {
        let values = Attr::dense_from_attributes(Type::vector(&[values.len() as i64], ty), &values);
        let misfit = || parser.error(op.offset, "each case must be a number of the flag's type");
        op.set("case_values", values.ok_or_else(misfit)?);
    }
    op.set("case_operand_segments", Attr::i32_array(&sizes));
    op.set_segments([1, default_size, op.operands.len() - 1 - default_size]);
    parser.attr_dict(&mut op.attributes)
}

/// Reads `: ^block(%x : f32)`, and gives the number of values.
fn parse_target(parser: &mut Parser, op: &mut Draft) -> Result<usize> {
    parser.expect(":")?;
    op.successors.push(parser.successor()?);
    let before = op.operands.len();
    if parser.eat("(") {
        parser.typed_operands(op)?;
        parser.expect(")")?;
    }
    Ok(op.operands.len() - before)
}

fn print_switch(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [flag, default_values, case_values] = op.take_segments()?;
    let (&default, cases) = std::mem::take(&mut op.successors).split_first()?;
    let sizes = op.take("case_operand_segments")?.as_dense_array()?;
    require(flag.len() == 1 && op.result_types.is_empty())?;
    require(sizes.len() == cases.len() && sizes.element_type() == Type::integer(32))?;
    printer.text(" ");
    printer.typed_operands(&op.operands[flag]);
    printer.text(", [");
    printer.newline(1);
    printer.text("default");
    print_target(printer, default, &op.operands[default_values]);
    let mut start = case_values.start;
    if !cases.is_empty() {
        let numbers = op.take("case_values")?.as_dense()?;
        require(numbers.ty() == Type::vector(&[cases.len() as i64], op.operand_types[0]))?;
        for (index, &case) in cases.iter().enumerate() {
            let end = start + usize::try_from(sizes.i64(index)?).ok()?;
            printer.text(",");
            printer.newline(1);
            printer.integer(numbers.i64(index)?);
            print_target(printer, case, op.operands.get(start..end)?);
            start = end;
        }
    }
    require(start == case_values.end)?;
    printer.newline(0);
    printer.text("]");
    printer.attr_dict(op);
    Some(())
}

fn print_target(printer: &mut Printer, block: Block, values: &[Value]) {
    printer.text(": ");
    printer.successor(block);
    if !values.is_empty() {
        printer.text("(");
        printer.typed_operands(values);
        printer.text(")");
    }
}
