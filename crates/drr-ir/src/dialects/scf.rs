//! The scf dialect.

use drr_runtime::{Attr, Type};

use super::lists::{
    Mixed, Numbers, are_indices, array_of, numbers_of, parse_enclosed, print_enclosed, print_mixed,
};
use super::loops::{Arguments, Carried, print_carried};
use crate::Region;
use crate::syntax::{
    Draft, Omit, OpHook, OpView, Operands, Parser, Printer, Result, Types, require,
};

pub(super) fn hook(mnemonic: &str) -> Option<OpHook> {
    const YIELD: &str = "scf.yield";
    Some(match mnemonic {
        "execute_region" => OpHook::new(parse_execute_region, print_execute_region),
        "for" => OpHook::new(parse_for, print_for).terminator(YIELD),
        "forall" => OpHook::new(parse_forall, print_forall).terminator("scf.forall.in_parallel"),
        "forall.in_parallel" => OpHook::new(parse_in_parallel, print_in_parallel).single_block(),
        "if" => OpHook::new(parse_if, print_if).terminator(YIELD),
        "index_switch" => OpHook::new(parse_index_switch, print_index_switch).terminator(YIELD),
        "parallel" => OpHook::new(parse_parallel, print_parallel).terminator("scf.reduce"),
        "while" => OpHook::new(parse_while, print_while),
        _ => return None,
    })
}

/// `-> i32 no_inline { … } {…}`
fn parse_execute_region(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    op.result_types = parser.arrow_types()?;
    if parser.eat("no_inline") {
        op.set("no_inline", Attr::unit());
    }
    op.regions.push(parser.region(&[])?);
    parser.attr_dict(&mut op.attributes)
}

fn print_execute_region(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    require(op.operands.is_empty())?;
    printer.arrow_types(&op.result_types);
    printer.text(if op.take_flag("no_inline") {
        " no_inline "
    } else {
        " "
    });
    printer.region(body);
    printer.attr_dict(op);
    Some(())
}

/// `unsigned %i = %from to %to step %by iter_args(%x = %a) -> (f32) : i32 { … } {…}`
fn parse_for(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let arguments = parse_for_header(parser, op)?;
    op.regions.push(parser.region(&arguments)?);
    parser.attr_dict(&mut op.attributes)
}

#[inline(never)]
fn parse_for_header(parser: &mut Parser, op: &mut Draft) -> Result<Arguments> {
    if parser.eat("unsigned") {
        op.set("unsignedCmp", Attr::unit());
    }
    let mut counter = parser.untyped_argument(Type::index_type())?;
    let mut bounds = Operands::new();
    for word in ["=", "to", "step"] {
        parser.expect(word)?;
        bounds.push(parser.operand()?);
    }
    let mut carried = Carried::default();
    if parser.eat("iter_args") {
        carried = Carried::parse(parser)?;
        parser.expect("->")?;
        op.result_types = parser.result_types()?;
    }
    if parser.eat(":") {
        counter.ty = parser.ty()?;
    }
    parser.resolve_each(&bounds, counter.ty, op)?;
    let mut arguments = carried.resolve(parser, &op.result_types.clone(), op)?;
    arguments.insert(0, counter);
    Ok(arguments)
}

fn print_for(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    let is_unsigned = op.take_flag("unsignedCmp");
    let (&[counter, to, step], carried) = op.operand_types.split_first_chunk()?;
    require(to == counter && step == counter && *carried == *op.result_types)?;
    require(*printer.entry_types(body)? == op.operand_types[2..])?;
    printer.text(if is_unsigned { " unsigned " } else { " " });
    printer.argument_name(0);
    for (word, &bound) in [" = ", " to ", " step "].into_iter().zip(&op.operands) {
        printer.text(word);
        printer.operand(bound);
    }
    if !carried.is_empty() {
        printer.text(" iter_args");
        print_carried(printer, 1, &op.operands[3..]);
        print_results(printer, carried);
    }
    if counter != Type::index_type() {
        printer.text("  : ");
        printer.ty(counter);
    }
    printer.text(" ");
    printer.region_without_arguments(body);
    printer.attr_dict(op);
    Some(())
}

/// Prints ` -> (types)`, with the parentheses even for one, unless there are none.
pub(super) fn print_results(printer: &mut Printer, types: &[Type]) {
    if !types.is_empty() {
        printer.text(" -> (");
        printer.types(types);
        printer.text(")");
    }
}

/// `%c -> (i32) { … } else { … } {…}`
fn parse_if(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let condition = parser.operand()?;
    op.operands.push(parser.resolve(condition, Type::bool())?);
    op.result_types = parser.arrow_types()?;
    op.regions.push(parser.region(&[])?);
    op.regions.push(match parser.eat("else") {
        true => parser.region(&[])?,
        false => parser.empty_region(),
    });
    parser.attr_dict(&mut op.attributes)
}

fn print_if(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [then, otherwise] = op.take_regions()?;
    require(*op.operand_types == [Type::bool()])?;
    printer.text(" ");
    printer.operands(&op.operands);
    print_results(printer, &op.result_types);
    printer.text(" ");
    printer.region(then);
    if printer.block_count(otherwise) > 0 {
        printer.text(" else ");
        printer.region(otherwise);
    }
    printer.attr_dict(op);
    Some(())
}

/// `(%x = %a) : (i32) -> i32 { … } do { … } attributes {…}`
fn parse_while(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let carried = match parser.peek() {
        b'(' => Carried::parse(parser)?,
        _ => Carried::default(),
    };
    parser.expect(":")?;
    let (inputs, results) = parser.function_type()?;
    op.result_types = results;
    let arguments = carried.resolve(parser, &inputs, op)?;
    op.regions.push(parser.region(&arguments)?);
    parser.expect("do")?;
    op.regions.push(parser.region(&[])?);
    parser.keyword_attr_dict(&mut op.attributes)
}

fn print_while(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [before, after] = op.take_regions()?;
    require(printer.entry_types(before)? == op.operand_types)?;
    if !op.operands.is_empty() {
        printer.text(" ");
        print_carried(printer, 0, &op.operands);
    }
    printer.signature(op);
    printer.text(" ");
    printer.region_without_arguments(before);
    printer.text(" do ");
    printer.region(after);
    printer.keyword_attr_dict(op);
    Some(())
}

/// `%i {…} -> i32 case 1 { … } default { … }`
fn parse_index_switch(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let index = parser.operand()?;
    op.operands.push(parser.resolve(index, Type::index_type())?);
    parser.attr_dict(&mut op.attributes)?;
    if parser.eat("->") {
        op.result_types = parser.types()?;
    }
    let mut cases = Numbers::new();
    while parser.choice(&["case", "default"])? == 0 {
        cases.push(parser.integer()?);
        op.regions.push(parser.region(&[])?);
    }
    op.set("cases", array_of(&cases));
    op.regions.insert(0, parser.region(&[])?);
    Ok(())
}

fn print_index_switch(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let cases = numbers_of(op.take("cases")?)?;
    let (&default, regions) = std::mem::take(&mut op.regions).split_first()?;
    require(*op.operand_types == [Type::index_type()] && cases.len() == regions.len())?;
    printer.text(" ");
    printer.operands(&op.operands);
    printer.attr_dict(op);
    printer.text(if op.result_types.is_empty() {
        ""
    } else {
        " -> "
    });
    printer.types(&op.result_types);
    for (&case, &region) in cases.iter().zip(regions) {
        printer.newline(0);
        printer.text("case ");
        printer.integer(case);
        printer.text(" ");
        printer.region_omitting(region, Omit::default());
    }
    printer.newline(0);
    printer.text("default ");
    printer.region(default);
    Some(())
}

/// Reads `(%i, %j)`.
fn parse_counters(parser: &mut Parser) -> Result<Arguments> {
    parser.collect("(", ")", |parser| {
        parser.untyped_argument(Type::index_type())
    })
}

fn print_counters(printer: &mut Printer, count: usize) {
    printer.text(" (");
    printer.list(0..count, Printer::argument_name);
    printer.text(")");
}

/// Fails unless the list of `length` items at `offset` has one for each of the `counters`.
fn check_rank(parser: &Parser, offset: u32, length: usize, counters: usize) -> Result<()> {
    let message = || format!("the number of counters is {counters}, but this list has {length}");
    require(length == counters).ok_or_else(|| parser.error(offset, message()))
}

/// `(%i) = (%from) to (%to) step (%by) init (%a) -> f32 { … } {…}`
fn parse_parallel(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let counters = parse_counters(parser)?;
    let rank = counters.len();
    for word in ["=", "to", "step"] {
        parser.expect(word)?;
        let offset = parser.offset();
        let bounds = parse_enclosed(parser, "(", ")")?;
        check_rank(parser, offset, bounds.len(), rank)?;
        parser.resolve_each(&bounds, Type::index_type(), op)?;
    }
    let initial = match parser.eat("init") {
        true => parse_enclosed(parser, "(", ")")?,
        false => Operands::new(),
    };
    let types = parser.arrow_types()?;
    parser.resolve_all(&initial, &types, op)?;
    op.result_types = types;
    op.set_segments([rank, rank, rank, initial.len()]);
    op.regions.push(parser.region(&counters)?);
    parser.attr_dict(&mut op.attributes)
}

fn print_parallel(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    let [from, to, step, initial] = op.take_segments()?;
    let counters = printer.entry_types(body)?;
    require(are_indices(&counters) && are_indices(&op.operand_types[..initial.start]))?;
    require(op.operand_types[initial.clone()] == *op.result_types)?;
    print_counters(printer, counters.len());
    for (open, bounds) in [(" = (", from), (" to (", to), (" step (", step)] {
        require(bounds.len() == counters.len())?;
        print_enclosed(printer, open, &op.operands[bounds], ")");
    }
    if !initial.is_empty() {
        print_enclosed(printer, " init (", &op.operands[initial], ")");
    }
    printer.arrow_types(&op.result_types);
    print_loop_body(printer, op, body, false);
    Some(())
}

/// Prints ` { … } {…}`, where the header has named the arguments.
fn print_loop_body(printer: &mut Printer, op: &mut OpView, body: Region, omits_terminator: bool) {
    printer.text(" ");
    let omit = Omit {
        arguments: true,
        terminator: omits_terminator,
    };
    printer.region_omitting(body, omit);
    printer.attr_dict(op);
}

const FORALL_BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// `(%i) = (0) to (%n) step (1) shared_outs(%x = %a) -> (tensor<4xf32>) { … } {…}`, or with
/// `in (%n)` where each counter goes from 0 by 1.
fn parse_forall(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let arguments = parse_forall_header(parser, op)?;
    op.regions.push(parser.region(&arguments)?);
    parser.attr_dict(&mut op.attributes)
}

#[inline(never)]
fn parse_forall_header(parser: &mut Parser, op: &mut Draft) -> Result<Arguments> {
    let mut arguments = parse_counters(parser)?;
    let rank = arguments.len();
    let list = |parser: &mut Parser, word| {
        parser.expect(word)?;
        let offset = parser.offset();
        let list = Mixed::parse(parser, "(", ")")?;
        check_rank(parser, offset, list.numbers.len(), rank).map(|()| list)
    };
    let all = |number| Mixed {
        operands: Operands::new(),
        numbers: Numbers::from_elem(number, rank),
    };
    let bounds = match parser.is_at("in") {
        true => [all(0), list(parser, "in")?, all(1)],
        false => [
            list(parser, "=")?,
            list(parser, "to")?,
            list(parser, "step")?,
        ],
    };
    for (name, bound) in FORALL_BOUNDS.into_iter().zip(&bounds) {
        op.set(name, array_of(&bound.numbers));
        parser.resolve_each(&bound.operands, Type::index_type(), op)?;
    }
    let mut types = Types::new();
    if parser.eat("shared_outs") {
        let carried = Carried::parse(parser)?;
        types = parser.arrow_types()?;
        arguments.extend(carried.resolve(parser, &types, op)?);
    }
    let [from, to, step] = bounds.map(|bound| bound.operands.len());
    op.set_segments([from, to, step, types.len()]);
    op.result_types = types;
    Ok(arguments)
}

fn print_forall(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    let [from, to, step, outputs] = op.take_segments()?;
    let [starts, ends, steps] = FORALL_BOUNDS.map(|name| numbers_of(op.take(name)?));
    let (starts, ends, steps) = (starts?, ends?, steps?);
    let (arguments, rank) = (printer.entry_types(body)?, ends.len());
    let (counters, shared) = arguments.split_at_checked(rank)?;
    require(are_indices(counters) && are_indices(&op.operand_types[..outputs.start]))?;
    require(*shared == *op.result_types && *shared == op.operand_types[outputs.clone()])?;
    require(starts.len() == rank && steps.len() == rank)?;
    let is_plain = starts.iter().all(|&start| start == 0)
        && steps.iter().all(|&step| step == 1)
        && from.len() + step.len() == 0;
    let lists = match is_plain {
        true => &[(" in (", to, ends)][..],
        false => &[
            (" = (", from, starts),
            (" to (", to, ends),
            (" step (", step, steps),
        ],
    };
    print_counters(printer, rank);
    for (open, values, numbers) in lists {
        printer.text(open);
        print_mixed(printer, &op.operands[values.clone()], numbers)?;
        printer.text(")");
    }
    if !shared.is_empty() {
        printer.text(" shared_outs");
        print_carried(printer, rank, &op.operands[outputs]);
        print_results(printer, shared);
    }
    print_loop_body(printer, op, body, shared.is_empty());
    Some(())
}

/// `{ … } {…}`
fn parse_in_parallel(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    op.regions.push(parser.region(&[])?);
    parser.attr_dict(&mut op.attributes)
}

fn print_in_parallel(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    require(op.operands.is_empty() && op.result_types.is_empty())?;
    printer.text(" ");
    printer.region(body);
    printer.attr_dict(op);
    Some(())
}
