//! Lists that several dialects share.

use drr_runtime::{Attr, DYNAMIC, Type};
use smallvec::SmallVec;

use crate::Value;
use crate::syntax::{
    Directive, DirectiveHook, DirectiveView, Operands, Parser, Printer, Result, require,
};

pub(super) type Numbers = SmallVec<[i64; 8]>;

/// `array<i64: …>`
pub(super) fn array_of(numbers: &[i64]) -> Attr {
    let bytes = numbers.iter().flat_map(|number| number.to_le_bytes());
    Attr::dense_array(Type::integer(64), &SmallVec::<[u8; 64]>::from_iter(bytes))
        .expect("the bytes are whole numbers")
}

/// The numbers of an `array<i64: …>`.
pub(super) fn numbers_of(array: Attr) -> Option<Numbers> {
    let array = array.as_dense_array()?;
    require(array.element_type() == Type::integer(64))?;
    (0..array.len()).map(|index| array.i64(index)).collect()
}

/// Reads `[1, 2]`.
pub(super) fn parse_numbers(parser: &mut Parser) -> Result<Numbers> {
    parser.collect("[", "]", Parser::integer)
}

/// Prints `[1, 2]`.
pub(super) fn print_numbers(printer: &mut Printer, numbers: &[i64]) {
    printer.text("[");
    printer.list(numbers, |printer, &number| printer.integer(number));
    printer.text("]");
}

/// A list such as `[%i, 4]`. Each operand has [`DYNAMIC`] in its place among the numbers.
#[derive(Default)]
pub(super) struct Mixed {
    pub(super) operands: Operands,
    pub(super) numbers: Numbers,
}

impl Mixed {
    pub(super) fn parse(parser: &mut Parser, open: &str, close: &str) -> Result<Self> {
        let mut list = Self::default();
        parser.list(open, close, |parser| {
            if parser.peek() == b'%' {
                list.operands.push(parser.operand()?);
                list.numbers.push(DYNAMIC);
            } else {
                list.numbers.push(parser.integer()?);
            }
            Ok(())
        })?;
        Ok(list)
    }
}

/// Prints the items of a [`Mixed`] list, without brackets.
pub(super) fn print_mixed(printer: &mut Printer, values: &[Value], numbers: &[i64]) -> Option<()> {
    require(numbers.iter().filter(|&&number| number == DYNAMIC).count() == values.len())?;
    let mut values = values.iter();
    printer.list(numbers, |printer, &number| {
        match (number == DYNAMIC).then(|| values.next()).flatten() {
            Some(&value) => printer.operand(value),
            None => printer.integer(number),
        }
    });
    Some(())
}

/// `custom<DynamicIndexList>($operands, $numbers)`, of MLIR's library: a [`Mixed`] list. A third
/// argument may ask for parentheses.
pub(super) const DYNAMIC_INDEX_LIST: DirectiveHook = DirectiveHook {
    parse: parse_index_list,
    print: print_index_list,
};

fn brackets(count: usize, third: Option<&str>) -> Option<(&'static str, &'static str)> {
    match (count, third.and_then(|text| text.rsplit("::").next())) {
        (2, _) | (3, Some("Square")) => Some(("[", "]")),
        (3, Some("Paren")) => Some(("(", ")")),
        _ => None,
    }
}

fn parse_index_list(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let Some((open, close)) = brackets(directive.count(), directive.text(2)) else {
        let (offset, message) = (
            parser.offset(),
            "this form of `DynamicIndexList` has no hook",
        );
        return Err(parser.error(offset, message));
    };
    let list = Mixed::parse(parser, open, close)?;
    directive.set_operands(0, &list.operands);
    directive.set_attribute(1, array_of(&list.numbers));
    Ok(())
}

fn print_index_list(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    let (open, close) = brackets(directive.count(), directive.text(2))?;
    let numbers = numbers_of(directive.attribute(1)?)?;
    printer.text(open);
    print_mixed(printer, directive.operands(0), &numbers)?;
    printer.text(close);
    Some(())
}

/// Reads `open %a, %b close`.
pub(super) fn parse_enclosed(parser: &mut Parser, open: &str, close: &str) -> Result<Operands> {
    parser.collect(open, close, Parser::operand)
}

/// Prints `open %a, %b close`.
pub(super) fn print_enclosed(printer: &mut Printer, open: &str, values: &[Value], close: &str) {
    printer.text(open);
    printer.operands(values);
    printer.text(close);
}

/// Whether each of the `types` is `index`.
pub(super) fn are_indices(types: &[Type]) -> bool {
    types.iter().all(|&ty| ty == Type::index_type())
}
