//! The directives that shorten an op's types where they follow from each other.

use drr_runtime::{Type, TypeKind};

use crate::syntax::{
    Directive, DirectiveHook, DirectiveView, Parser, Printer, Result, Types, require,
};

pub(super) const DIRECTIVES: &[(&str, DirectiveHook)] = &[
    (
        "SameOperandsAndResultType",
        DirectiveHook {
            parse: |parser, directive| parse_signature(parser, directive, Some),
            print: |printer, directive| print_signature(printer, directive, Some),
        },
    ),
    (
        "ComplexOpType",
        DirectiveHook {
            parse: |parser, directive| parse_signature(parser, directive, real_part),
            print: |printer, directive| print_signature(printer, directive, real_part),
        },
    ),
    (
        "SelectOpType",
        DirectiveHook {
            parse: parse_select,
            print: print_select,
        },
    ),
    (
        "VariadicSameOperandsAndResultType",
        DirectiveHook {
            parse: parse_variadic,
            print: print_variadic,
        },
    ),
    (
        "PairwiseOpType",
        DirectiveHook {
            parse: parse_pairwise,
            print: print_pairwise,
        },
    ),
    (
        "TupleOpType",
        DirectiveHook {
            parse: parse_tuple,
            print: print_tuple,
        },
    ),
];

/// The type of every operand, given that of the result.
type Operand = fn(Type) -> Option<Type>;

fn real_part(complex: Type) -> Option<Type> {
    match *complex.element_type()?.kind() {
        TypeKind::Complex(real) => complex.with_element_type(real),
        _ => None,
    }
}

/// Reads the result's type alone, or a function type with `count` inputs. Gives all the types, with
/// the result's last.
fn parse_all(parser: &mut Parser, count: usize, operand: Operand) -> Result<Types> {
    let offset = parser.offset();
    let types = if parser.peek() == b'(' {
        let (mut types, results) = parser.function_type()?;
        let fits = types.len() == count && results.len() == 1;
        types.extend(results);
        fits.then_some(types)
    } else {
        let result = parser.ty()?;
        operand(result).map(|ty| std::iter::repeat_n(ty, count).chain([result]).collect())
    };
    let message = || format!("this does not give the types of {count} operands and a result");
    types.ok_or_else(|| parser.error(offset, message()))
}

fn print_all(printer: &mut Printer, inputs: &[Type], result: Type, operand: Operand) {
    let implied = operand(result).filter(|_| !matches!(result.kind(), TypeKind::Function { .. }));
    match implied.is_some_and(|implied| inputs.iter().all(|&ty| ty == implied)) {
        true => printer.ty(result),
        false => printer.function_type(inputs, &[result]),
    }
}

/// Gives each argument of `directive` one of the `types`.
fn set_each(directive: &mut Directive, types: &[Type]) {
    for (index, &ty) in types.iter().enumerate() {
        directive.set_types(index, &[ty]);
    }
}

/// The one type of each argument of `directive`.
fn get_each(directive: &DirectiveView) -> Option<Types> {
    let only = |index| Some(<[Type; 1]>::try_from(directive.types(index)).ok()?[0]);
    (0..directive.count()).map(only).collect()
}

fn parse_signature(parser: &mut Parser, directive: &mut Directive, operand: Operand) -> Result<()> {
    let types = parse_all(parser, directive.count().saturating_sub(1), operand)?;
    set_each(directive, &types);
    Ok(())
}

fn print_signature(
    printer: &mut Printer,
    directive: &DirectiveView,
    operand: Operand,
) -> Option<()> {
    let types = get_each(directive)?;
    let (&result, inputs) = types.split_last()?;
    print_all(printer, inputs, result, operand);
    Some(())
}

/// `condition, result`, or a function type.
fn parse_select(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    if parser.peek() == b'(' {
        return parse_signature(parser, directive, Some);
    }
    let condition = parser.ty()?;
    parser.expect(",")?;
    let ty = parser.ty()?;
    set_each(directive, &[condition, ty, ty, ty]);
    Ok(())
}

fn print_select(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    let [condition, first, second, result] = get_each(directive)?[..].try_into().ok()?;
    match first == result && second == result && Type::is_tensor(condition) {
        true => printer.types(&[condition, result]),
        false => printer.function_type(&[condition, first, second], &[result]),
    }
    Some(())
}

fn parse_variadic(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let count = directive.operands(0).len();
    let types = parse_all(parser, count, Some)?;
    directive.set_types(1, &types[..count]);
    directive.set_types(2, &types[count..]);
    Ok(())
}

fn print_variadic(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    let [result] = directive.types(2).try_into().ok()?;
    print_all(printer, directive.types(1), result, Some);
    Some(())
}

/// The types of the operands, which the results have too.
fn parse_pairwise(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let types = parser.types()?;
    directive.set_types(0, &types);
    directive.set_types(1, &types);
    Ok(())
}

fn print_pairwise(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    printer.types(directive.types(0));
    require(directive.types(0) == directive.types(1))
}

/// The type of the result, a tuple of the operands.
fn parse_tuple(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let (offset, ty) = (parser.offset(), parser.ty()?);
    let TypeKind::Tuple(items) = *ty.kind() else {
        return Err(parser.error(offset, "expected a tuple type"));
    };
    directive.set_types(0, items);
    directive.set_types(1, &[ty]);
    Ok(())
}

fn print_tuple(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    printer.types(directive.types(1));
    require(directive.types(1) == [Type::tuple(directive.types(0))])
}
