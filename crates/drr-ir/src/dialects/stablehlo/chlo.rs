//! The one op of CHLO whose whole syntax is written by hand.

use drr_runtime::{Attr, Type};

use crate::dialects::lists::{parse_enclosed, print_enclosed};
use crate::syntax::{Draft, OpHook, OpView, Parser, Printer, Result, require};

const RESULT_SIZES: &str = "resultSegmentSizes";

pub(in crate::dialects) const SCAN: OpHook = OpHook::new(parse_scan, print_scan).isolated();

/// `(%a) inits (%b) dimension=0 attributes {…} { … } : (…) -> (…)`. The last results are the carried
/// values, one for each of `inits`.
fn parse_scan(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let mut operands = parse_enclosed(parser, "(", ")")?;
    parser.expect("inits")?;
    let initial = parse_enclosed(parser, "(", ")")?;
    op.set_segments([operands.len(), initial.len()]);
    operands.extend_from_slice(&initial);
    parser.expect_all("dimension =")?;
    op.set("dimension", Attr::i64(parser.integer()?));
    parser.keyword_attr_dict(&mut op.attributes)?;
    op.regions.push(parser.region(&[])?);
    parser.signature(&operands, op)?;
    let too_few = || parser.error(op.offset, "each of the `inits` needs a result");
    let sizes = result_sizes(op.result_types.len(), initial.len()).ok_or_else(too_few)?;
    op.set(RESULT_SIZES, sizes);
    Ok(())
}

fn result_sizes(results: usize, carried: usize) -> Option<Attr> {
    let sizes = [results.checked_sub(carried)?, carried];
    Some(Attr::i32_array(&sizes.map(|size| size as i32)))
}

fn print_scan(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    let [inputs, initial] = op.take_segments()?;
    require(op.take(RESULT_SIZES)? == result_sizes(op.result_types.len(), initial.len())?)?;
    let dimension = op.take("dimension")?;
    require(dimension.ty()? == Type::integer(64))?;
    print_enclosed(printer, "(", &op.operands[inputs], ")");
    print_enclosed(printer, " inits (", &op.operands[initial], ") dimension=");
    printer.integer(dimension.as_i64()?);
    printer.keyword_attr_dict(op);
    printer.text(" ");
    printer.region(body);
    printer.signature(op);
    Some(())
}
