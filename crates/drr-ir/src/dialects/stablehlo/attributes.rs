//! The directives that write an op's attributes in short.

use drr_runtime::{Attr, AttrKind, Type};

use crate::dialects::lists::{Numbers, array_of, numbers_of, parse_numbers, print_numbers};
use crate::syntax::{Directive, DirectiveHook, DirectiveView, Parser, Printer, Result, require};

const DIALECT: &str = "stablehlo";

pub(super) const DIRECTIVES: &[(&str, DirectiveHook)] = &[
    ("ConvolutionDimensions", hook(parse_layouts, print_layouts)),
    ("CustomCallTarget", hook(parse_target, print_target)),
    ("DotDimensionNumbers", hook(parse_dot, print_dot)),
    (
        "ExponentMantissa",
        hook(parse_float_format, print_float_format),
    ),
    ("PrecisionConfig", hook(parse_precision, print_precision)),
    (
        "PrecisionConfigAndAlgorithm",
        hook(parse_precision, print_precision),
    ),
    ("SliceRanges", hook(parse_ranges, print_ranges)),
    (
        "VariadicOperandWithAttribute",
        hook(parse_leading, print_leading),
    ),
    ("WindowAttributes", hook(parse_window, print_window)),
];

const fn hook(
    parse: fn(&mut Parser, &mut Directive) -> Result<()>,
    print: fn(&mut Printer, &DirectiveView) -> Option<()>,
) -> DirectiveHook {
    DirectiveHook { parse, print }
}

/// What follows `mnemonic` in the text of an attribute of `dialect`.
pub(super) fn text_after(attribute: Attr, dialect: &str, mnemonic: &str) -> Option<&'static str> {
    let AttrKind::Dialect { body, ty: None, .. } = attribute.kind() else {
        return None;
    };
    require(attribute.dialect_mnemonic()? == (dialect, mnemonic))?;
    Some(body[mnemonic.len()..].trim())
}

/// What stands between the angle brackets after `mnemonic`, without white space.
fn squeezed(attribute: Attr, mnemonic: &str) -> Option<String> {
    let inside = text_after(attribute, DIALECT, mnemonic)?
        .strip_prefix('<')?
        .strip_suffix('>')?;
    Some(inside.split_ascii_whitespace().collect())
}

/// `%a, %b,` with a comma after each.
fn parse_leading(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let operands = parser.operands()?;
    directive.set_operands(0, &operands);
    if operands.is_empty() {
        Ok(())
    } else {
        parser.expect(",")
    }
}

fn print_leading(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    printer.operands(directive.operands(0));
    printer.text(if directive.operands(0).is_empty() {
        ""
    } else {
        ","
    });
    Some(())
}

/// `@name`
fn parse_target(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    directive.set_attribute(0, parser.symbol()?);
    Ok(())
}

fn print_target(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    printer.symbol(directive.attribute(0)?)
}

/// `e5m10`
fn parse_float_format(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let (offset, word) = (parser.offset(), parser.keyword()?.as_str());
    let widths = word.strip_prefix('e').and_then(|rest| rest.split_once('m'));
    let Some([Ok(exponent), Ok(mantissa)]) = widths.map(|(e, m)| [e, m].map(str::parse)) else {
        return Err(parser.error(offset, "expected the widths of a float, as in `e5m10`"));
    };
    directive.set_attribute(0, Attr::i32(exponent));
    directive.set_attribute(1, Attr::i32(mantissa));
    Ok(())
}

fn print_float_format(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    for (index, letter) in ["e", "m"].into_iter().enumerate() {
        let width = directive.attribute(index)?;
        require(width.ty()? == Type::integer(32))?;
        printer.text(letter);
        printer.integer(width.as_i64().filter(|&width| width >= 0)?);
    }
    Some(())
}

/// `[0:4, 1:9:2]`: the start, the limit and the stride of each dimension.
fn parse_ranges(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let mut lists = <[Numbers; 3]>::default();
    parser.list("[", "]", |parser| {
        lists[0].push(parser.integer()?);
        parser.expect(":")?;
        lists[1].push(parser.integer()?);
        lists[2].push(if parser.eat(":") {
            parser.integer()?
        } else {
            1
        });
        Ok(())
    })?;
    for (index, list) in lists.iter().enumerate() {
        directive.set_attribute(index, array_of(list));
    }
    Ok(())
}

fn print_ranges(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    let list = |index| numbers_of(directive.attribute(index)?);
    let (starts, limits, strides) = (list(0)?, list(1)?, list(2)?);
    require(starts.len() == limits.len() && starts.len() == strides.len())?;
    printer.text("[");
    printer.list(0..starts.len(), |printer, index| {
        printer.integer(starts[index]);
        printer.text(":");
        printer.integer(limits[index]);
        if strides[index] != 1 {
            printer.text(":");
            printer.integer(strides[index]);
        }
    });
    printer.text("]");
    Some(())
}

const DOT_FIELDS: [&str; 4] = [
    "lhs_batching_dimensions",
    "rhs_batching_dimensions",
    "lhs_contracting_dimensions",
    "rhs_contracting_dimensions",
];

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`, where the first part is optional.
fn parse_dot(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let pair = |parser: &mut Parser| {
        parser.expect("=")?;
        let left = parse_numbers(parser)?;
        parser.expect("x")?;
        Ok([left, parse_numbers(parser)?])
    };
    let mut batching = Default::default();
    if parser.eat("batching_dims") {
        batching = pair(parser)?;
        parser.expect(",")?;
    }
    parser.expect("contracting_dims")?;
    let lists = batching.into_iter().chain(pair(parser)?);
    directive.set_attribute(0, dot_attribute(lists));
    Ok(())
}

fn dot_attribute(lists: impl IntoIterator<Item = Numbers>) -> Attr {
    let fields = DOT_FIELDS.iter().zip(lists);
    let fields = fields.filter(|(_, list)| !list.is_empty());
    with_fields(
        "dot",
        fields.map(|(name, list)| format!("{name} = {list:?}")),
    )
}

/// `#stablehlo.mnemonic<fields>`
fn with_fields(mnemonic: &str, fields: impl IntoIterator<Item = String>) -> Attr {
    let fields = Vec::from_iter(fields).join(", ");
    Attr::dialect(DIALECT, &format!("{mnemonic}<{fields}>"))
}

fn print_dot(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    let mut lists = <[Option<Numbers>; 4]>::default();
    for field in squeezed(directive.attribute(0)?, "dot")?.split_terminator(']') {
        let (name, numbers) = field.trim_start_matches(',').split_once("=[")?;
        let numbers = numbers
            .split_terminator(',')
            .map(|number| number.parse().ok());
        let list = &mut lists[DOT_FIELDS.iter().position(|&known| known == name)?];
        require(list.replace(numbers.collect::<Option<_>>()?).is_none())?;
    }
    let lists = lists.map(Option::unwrap_or_default);
    require(dot_attribute(lists.clone()) == directive.attribute(0)?)?;
    let [left_batch, right_batch, left, right] = lists;
    let pair = |printer: &mut Printer, name, left: &[i64], right: &[i64]| {
        printer.text(name);
        print_numbers(printer, left);
        printer.text(" x ");
        print_numbers(printer, right);
    };
    if left_batch.len() + right_batch.len() > 0 {
        pair(printer, "batching_dims = ", &left_batch, &right_batch);
        printer.text(", ");
    }
    pair(printer, "contracting_dims = ", &left, &right);
    Some(())
}

const PRECISIONS: [&str; 3] = ["DEFAULT", "HIGH", "HIGHEST"];

/// `, precision = [HIGH, HIGH], algorithm = <…>`, where either part is optional.
fn parse_precision(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    if !parser.eat(",") {
        return Ok(());
    }
    if !parser.is_at("algorithm") {
        parser.expect_all("precision =")?;
        let items: Vec<_> = parser.collect("[", "]", |parser| {
            let case = PRECISIONS[parser.choice(&PRECISIONS)?];
            Ok(Attr::dialect(DIALECT, &format!("precision {case}")))
        })?;
        directive.set_attribute(0, Attr::array(&items));
        if !parser.eat(",") {
            return Ok(());
        }
    }
    parser.expect_all("algorithm =")?;
    if parser.peek() != b'<' {
        directive.set_attribute(1, parser.attribute()?);
        return Ok(());
    }
    let fields: Vec<_> = parser.collect("<", ">", |parser| {
        let name = parser.keyword()?;
        parser.expect("=")?;
        Ok(match parser.peek() {
            b'-' | b'0'..=b'9' => format!("{name} = {}", parser.integer()?),
            _ => format!("{name} = {}", parser.attribute()?),
        })
    })?;
    directive.set_attribute(1, with_fields("dot_algorithm", fields));
    Ok(())
}

fn print_precision(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    if let Some(items) = directive.attribute(0) {
        let case = |&item: &Attr| {
            text_after(item, DIALECT, "precision").filter(|it| PRECISIONS.contains(it))
        };
        let cases: Vec<_> = items.as_array()?.iter().map(case).collect::<Option<_>>()?;
        printer.text(", precision = [");
        printer.list(cases, Printer::text);
        printer.text("]");
    }
    if let Some(algorithm) = directive.attribute(1) {
        let mut fields = Vec::new();
        for field in squeezed(algorithm, "dot_algorithm")?.split(',') {
            let (name, value) = field.split_once('=')?;
            require(!name.is_empty() && name.bytes().all(|it| matches!(it, b'a'..=b'z' | b'_')))?;
            fields.push(match value.parse::<i64>() {
                Ok(number) => format!("{name} = {number}"),
                Err(_) if matches!(value, "true" | "false") => format!("{name} = {value}"),
                Err(_) => format!("{name} = {}", value.parse::<Type>().ok()?),
            });
        }
        printer.text(", algorithm = <");
        printer.list(&fields, |printer, field| printer.text(field));
        printer.text(">");
        require(with_fields("dot_algorithm", fields) == algorithm)?;
    }
    Some(())
}

const ROLES: [&str; 5] = ["b", "f", "i", "o", "?"];

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`
fn parse_layouts(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let layout = |parser: &mut Parser| {
        let items: Vec<_> = parser.collect("[", "]", |parser| match parser.peek() {
            b'0'..=b'9' => Ok(parser.integer()?.to_string()),
            _ => Ok(ROLES[parser.choice(&ROLES)?].to_owned()),
        })?;
        Ok(items.join(", "))
    };
    let input = layout(parser)?;
    parser.expect("x")?;
    let kernel = layout(parser)?;
    parser.expect("->")?;
    let layouts = format!("[{input}]x[{kernel}]->[{}]", layout(parser)?);
    directive.set_attribute(0, with_fields("conv", [layouts]));
    Ok(())
}

fn print_layouts(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    let text = squeezed(directive.attribute(0)?, "conv")?;
    let (input, rest) = text
        .strip_prefix('[')?
        .strip_suffix(']')?
        .split_once("]x[")?;
    let (kernel, output) = rest.split_once("]->[")?;
    let is_item = |item: &str| {
        ROLES.contains(&item) || item.parse::<u32>().is_ok_and(|it| it.to_string() == item)
    };
    require(
        [input, kernel, output]
            .iter()
            .all(|it| it.split(',').all(is_item)),
    )?;
    let text = text.replace(',', ", ");
    printer.text(&text);
    require(with_fields("conv", [text]) == directive.attribute(0)?)
}

const WINDOW_FIELDS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

/// `stride = [1], pad = [[0, 1]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]`: any of
/// them, in any order.
fn parse_window(parser: &mut Parser, directive: &mut Directive) -> Result<()> {
    let mut is_given = [false; WINDOW_FIELDS.len()];
    let mut has_more = parser.peek() != b'}';
    while has_more {
        let (offset, field) = (parser.offset(), parser.choice(&WINDOW_FIELDS)?);
        parser.expect("=")?;
        let value = match WINDOW_FIELDS[field] {
            "pad" => padding(&parser.collect::<_, Vec<_>>("[", "]", parse_numbers)?),
            "reverse" => {
                let flags: Vec<_> = parser.collect("[", "]", |parser| {
                    Ok(parser.choice(&["false", "true", "0", "1"])? as u8 % 2)
                })?;
                Attr::dense_array(Type::bool(), &flags)
            }
            _ => Some(array_of(&parse_numbers(parser)?)),
        };
        let misfit = || parser.error(offset, "each dimension needs a low and a high padding");
        directive.set_attribute(field, value.ok_or_else(misfit)?);
        if std::mem::replace(&mut is_given[field], true) {
            return Err(parser.error(offset, format!("`{}` is given twice", WINDOW_FIELDS[field])));
        }
        has_more = parser.eat(",") && parser.peek() != b'}';
    }
    Ok(())
}

fn padding_type(rank: usize) -> Type {
    Type::tensor(&[rank as i64, 2], Type::integer(64))
}

fn padding(pairs: &[Numbers]) -> Option<Attr> {
    require(pairs.iter().all(|pair| pair.len() == 2))?;
    let numbers = Vec::from_iter(pairs.iter().flatten().copied());
    Attr::dense_i64(padding_type(pairs.len()), &numbers)
}

fn print_window(printer: &mut Printer, directive: &DirectiveView) -> Option<()> {
    /// A splat may claim any number of dimensions.
    const MOST_DIMENSIONS: usize = 64;
    let mut separator = "";
    for (field, name) in WINDOW_FIELDS.into_iter().enumerate() {
        let Some(value) = directive.attribute(field) else {
            continue;
        };
        printer.text(std::mem::replace(&mut separator, ", "));
        printer.text(name);
        printer.text(" = [");
        match name {
            "pad" => {
                let numbers = value.as_dense()?;
                let rank = numbers.len() / 2;
                require(rank <= MOST_DIMENSIONS && numbers.ty() == padding_type(rank))?;
                let numbers: Numbers = (0..2 * rank)
                    .map(|it| numbers.i64(it))
                    .collect::<Option<_>>()?;
                printer.list(numbers.chunks(2), print_numbers);
            }
            "reverse" => {
                let flags = value.as_dense_array()?;
                require(flags.element_type() == Type::bool())?;
                printer.list(flags.data(), |printer, &flag| {
                    printer.attribute(Attr::bool(flag != 0))
                });
            }
            _ => printer.list(numbers_of(value)?, Printer::integer),
        }
        printer.text("]");
    }
    Some(())
}
