//! The ops of StableHLO whose whole syntax is written by hand.

use drr_runtime::{Ir, Name, Type};
use smallvec::SmallVec;

use crate::dialects::lists::{array_of, numbers_of, parse_numbers, print_numbers};
use crate::dialects::loops::{Arguments, Carried, print_carried};
use crate::syntax::{
    Draft, Omit, OpHook, OpView, Operands, Parser, Printer, Result, Types, require,
};
use crate::{OpParts, Region};

const RETURN: &str = "stablehlo.return";
pub(super) const WITHOUT_ARGUMENTS: Omit = Omit {
    arguments: true,
    terminator: false,
};

/// The commutative ops, which alone may follow `applies`.
const COMBINERS: [&str; 7] = [
    "stablehlo.add",
    "stablehlo.and",
    "stablehlo.maximum",
    "stablehlo.minimum",
    "stablehlo.multiply",
    "stablehlo.or",
    "stablehlo.xor",
];

pub(in crate::dialects) fn hook(mnemonic: &str) -> Option<OpHook> {
    Some(match mnemonic {
        "constant" => OpHook::new(parse_constant, print_constant),
        "reduce" => OpHook::new(parse_reduce, print_reduce),
        "while" => OpHook::new(parse_while, print_while),
        _ => return None,
    })
}

/// `{…} dense<1> : tensor<i32>`, or `() <{value = …}> {…} : () -> type` if the two types differ.
fn parse_constant(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    if !parser.eat("(") {
        parser.attr_dict(&mut op.attributes)?;
        let offset = parser.offset();
        let value = parser.attribute()?;
        let untyped = || parser.error(offset, "a constant's value needs a type");
        op.result_types.push(value.ty().ok_or_else(untyped)?);
        op.set("value", value);
        return Ok(());
    }
    parser.expect(")")?;
    if parser.eat("<") {
        parser.attr_dict(&mut op.attributes)?;
        parser.expect(">")?;
    }
    parser.attr_dict(&mut op.attributes)?;
    parser.signature(&[], op)
}

fn print_constant(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let value = op.take("value")?;
    require(op.operands.is_empty() && *op.result_types == [value.ty()?])?;
    printer.attr_dict(op);
    printer.text(" ");
    printer.attribute(value);
    Some(())
}

/// `(%x = %a) : tensor<i32> attributes {…} cond { … } do { … }`
fn parse_while(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let carried = Carried::parse(parser)?;
    let types = match parser.eat(":") {
        true => parser.types()?,
        false => Types::new(),
    };
    let arguments = carried.resolve(parser, &types, op)?;
    op.result_types = types;
    parser.keyword_attr_dict(&mut op.attributes)?;
    for word in ["cond", "do"] {
        parser.expect(word)?;
        op.regions.push(parser.region(&arguments)?);
    }
    Ok(())
}

fn print_while(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let regions @ [condition, body] = op.take_regions()?;
    let carries = |region| printer.entry_types(region).as_ref() == Some(&op.operand_types);
    require(regions.into_iter().all(carries) && op.result_types == op.operand_types)?;
    print_carried(printer, 0, &op.operands);
    printer.text(if op.operands.is_empty() { "" } else { " : " });
    printer.types(&op.operand_types);
    printer.keyword_attr_dict(op);
    printer.newline(0);
    printer.text("cond ");
    printer.region_omitting(condition, WITHOUT_ARGUMENTS);
    printer.text(" do ");
    printer.region_omitting(body, WITHOUT_ARGUMENTS);
    Some(())
}

/// `(%a init: %x), (%b init: %y) across dimensions = [0] {…} : (…) -> (…) reducer(%p: t, %q: t) (…) { … }`,
/// or `(%a init: %x) applies stablehlo.add across …` with no reducer.
fn parse_reduce(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let region = match parse_reduce_header(parser, op)? {
        Some(combiner) => build_reducer(parser, combiner, op)?,
        None => {
            parser.expect("reducer")?;
            let (mut first, mut second) = (Arguments::new(), Arguments::new());
            while parser.eat("(") {
                first.push(parser.argument()?);
                parser.expect(",")?;
                second.push(parser.argument()?);
                parser.expect(")")?;
            }
            first.append(&mut second);
            parser.region(&first)?
        }
    };
    op.regions.push(region);
    Ok(())
}

/// Gives the op that `applies` names.
#[inline(never)]
fn parse_reduce_header(parser: &mut Parser, op: &mut Draft) -> Result<Option<&'static str>> {
    let (mut inputs, mut initial) = (Operands::new(), Operands::new());
    while parser.eat("(") {
        inputs.push(parser.operand()?);
        parser.expect_all("init :")?;
        initial.push(parser.operand()?);
        parser.expect(")")?;
        parser.eat(",");
    }
    let combiner = match inputs.len() == 1 && parser.eat("applies") {
        true => Some(COMBINERS[parser.choice(&COMBINERS)?]),
        false => None,
    };
    parser.expect_all("across dimensions =")?;
    op.set("dimensions", array_of(&parse_numbers(parser)?));
    parser.attr_dict(&mut op.attributes)?;
    inputs.append(&mut initial);
    parser.signature(&inputs, op)?;
    Ok(combiner)
}

/// The type that `applies` combines, for an input of type `input`.
fn scalar_of(input: Type) -> Type {
    Type::tensor(&[], input.element_type_or_self())
}

#[inline(never)]
fn build_reducer(parser: &mut Parser, combiner: &str, op: &mut Draft) -> Result<Region> {
    let location = parser.location(op.offset)?;
    op.location = Some(location);
    let body = parser.body();
    let ty = scalar_of(body.value_type(op.operands[0]));
    let (region, block) = (body.add_region(), body.add_block());
    body.append_block(region, block);
    let arguments = [(); 2].map(|()| body.add_argument(block, ty, location));
    let placed = |name| OpParts {
        location,
        position: Some(op.offset),
        ..OpParts::new(Name::new(name))
    };
    let parts = OpParts {
        operands: &arguments,
        result_types: &[ty],
        ..placed(combiner)
    };
    let combined = parser.append(block, &parts)?;
    let parts = OpParts {
        operands: &[parser.body().result(combined, 0)],
        ..placed(RETURN)
    };
    parser.append(block, &parts).map(|_| region)
}

fn print_reduce(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [reducer] = op.take_regions()?;
    let dimensions = numbers_of(op.take("dimensions")?)?;
    let (inputs, initial) = op.operands.split_at(op.operands.len() / 2);
    let count = inputs.len();
    require(count == initial.len() && printer.entry_types(reducer)?.len() == 2 * count)?;
    printer.list(inputs.iter().zip(initial), |printer, (&input, &initial)| {
        printer.text("(");
        printer.operand(input);
        printer.text(" init: ");
        printer.operand(initial);
        printer.text(")");
    });
    let combiner = applied_op(printer, op, reducer);
    if let Some(name) = combiner {
        printer.text(" applies ");
        printer.text(name);
    }
    printer.text(" across dimensions = ");
    print_numbers(printer, &dimensions);
    printer.attr_dict(op);
    printer.signature(op);
    if combiner.is_none() {
        printer.newline(0);
        printer.text(" reducer");
        for index in 0..count {
            printer.text("(");
            printer.argument(reducer, index, &[])?;
            printer.text(", ");
            printer.argument(reducer, count + index, &[])?;
            printer.text(") ");
        }
        printer.text(" ");
        printer.region_omitting(reducer, WITHOUT_ARGUMENTS);
    }
    Some(())
}

/// The name of the op that `reducer` applies, if [`build_reducer`] would give just that region.
fn applied_op(printer: &Printer, op: &OpView, reducer: Region) -> Option<&'static str> {
    let body = printer.body();
    let (&[block], &[input, _]) = (body.blocks(reducer), &op.operand_types[..]) else {
        return None;
    };
    let ops: SmallVec<[_; 3]> = body.block_ops(block).take(3).collect();
    let [inner, end] = <[_; 2]>::try_from(&ops[..])
        .ok()?
        .map(|op| printer.view(op));
    let is_plain = |op: &OpView| op.attributes.len() + op.regions.len() + op.successors.len() == 0;
    let ty = scalar_of(input);
    require(is_plain(&inner) && is_plain(&end) && body.name(end.op).as_str() == RETURN)?;
    require(*inner.operands == *body.arguments(block) && *inner.operand_types == [ty, ty])?;
    require(*inner.result_types == [ty] && end.result_types.is_empty())?;
    require(*end.operands == [body.result(inner.op, 0)])?;
    let arguments = inner.operands.iter().map(|&it| body.value_location(it));
    let mut locations = arguments.chain([inner.op, end.op].map(|it| body.location(it)));
    require(locations.all(|it| it == body.location(op.op)))?;
    Some(body.name(inner.op).as_str()).filter(|name| COMBINERS.contains(name))
}
