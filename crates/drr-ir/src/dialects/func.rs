//! The func dialect.

use drr_runtime::{Attr, Name, Shared, Type, TypeKind};

use crate::Region;
use crate::print::contents;
use crate::syntax::{
    Argument, Draft, Entries, OpHook, OpView, Parser, Printer, Result, Types, require,
};

const VISIBILITIES: [&str; 3] = ["public", "private", "nested"];

/// The syntax of `func.func`, for any op with `FunctionOpInterface`:
/// `private @name(%x: i32 {…}) -> (i32 {…}) attributes {…} { … }`.
pub const FUNCTION: OpHook = OpHook::new(parse_function, print_function)
    .inherent(&[
        "arg_attrs",
        "function_type",
        "no_inline",
        "res_attrs",
        "sym_name",
        "sym_visibility",
    ])
    .single_block()
    .isolated();

/// The arguments or the results in a signature.
#[derive(Default)]
struct Parameters {
    types: Types,
    dictionaries: Vec<Attr>,
    named: Vec<Argument>,
}

fn parse_function(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let offset = parser.offset();
    let (named, count) = parse_header(parser, op)?;
    let body = if !parser.is_at("{") {
        parser.empty_region()
    } else if named.len() == count || parser.reader.scanner.starts_labelled_region() {
        parser.region(&named)?
    } else {
        return Err(parser.error(offset, "a function with a body must name its arguments"));
    };
    op.regions.push(body);
    Ok(())
}

/// Reads a function up to its body. Gives the arguments that have names, and the number of all.
#[inline(never)]
fn parse_header(parser: &mut Parser, op: &mut Draft) -> Result<(Vec<Argument>, usize)> {
    if let Some(visibility) = VISIBILITIES.into_iter().find(|word| parser.eat(word)) {
        op.set("sym_visibility", Attr::string(visibility));
    }
    op.set("sym_name", parser.symbol()?);
    let arguments = parse_parameters(parser)?;
    let mut results = Parameters::default();
    if parser.eat("->") {
        match parser.peek() {
            b'(' => results = parse_parameters(parser)?,
            _ => results.types.push(parser.ty()?),
        }
    }
    if let Some(result) = results.named.first() {
        return Err(parser.error(result.name.offset, "a function's results have no names"));
    }
    let ty = Type::function(&arguments.types, &results.types);
    op.set("function_type", Attr::of_type(ty));
    let empty = Attr::dictionary(&[]);
    for (name, parameters) in [("arg_attrs", &arguments), ("res_attrs", &results)] {
        if parameters.dictionaries.iter().any(|&it| it != empty) {
            op.set(name, Attr::array(&parameters.dictionaries));
        }
    }
    parser.keyword_attr_dict(&mut op.attributes)?;
    Ok((arguments.named, arguments.types.len()))
}

/// Reads `(%name: type {attributes} loc(…), …)`, where all or none have names.
fn parse_parameters(parser: &mut Parser) -> Result<Parameters> {
    let mut parameters = Parameters::default();
    let mut are_named = None;
    parser.list("(", ")", |parser| {
        let offset = parser.offset();
        let mut name = None;
        if *are_named.get_or_insert(parser.peek() == b'%') {
            name = Some(parser.value_name()?);
            parser.expect(":")?;
        }
        let ty = parser.ty()?;
        parameters.types.push(ty);
        let mut entries = Entries::new();
        parser.attr_dict(&mut entries)?;
        parameters.dictionaries.push(Attr::dictionary(&entries));
        let location = parser.location(offset)?;
        (parameters.named).extend(name.map(|name| Argument { name, ty, location }));
        Ok(())
    })?;
    Ok(parameters)
}

fn print_function(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    require(op.operands.is_empty() && op.result_types.is_empty())?;
    let TypeKind::Function { inputs, results } = *op.take("function_type")?.as_type()?.kind()
    else {
        return None;
    };
    let has_body = printer.block_count(body) > 0;
    if has_body {
        let (inner, blocks) = contents(printer.body(), body);
        require(*printer.entry_types(body)? == *inputs && inner.last_op(blocks[0]).is_some())?;
    }
    if let Some(visibility) = op.take("sym_visibility") {
        let is_it = |word: &&str| Attr::string(word) == visibility;
        printer.text(" ");
        printer.text(VISIBILITIES.into_iter().find(is_it)?);
    }
    printer.text(" ");
    printer.symbol(op.take("sym_name")?)?;
    print_parameters(
        printer,
        inputs,
        op.take("arg_attrs"),
        has_body.then_some(body),
    )?;
    match op.take("res_attrs") {
        None => printer.arrow_types(results),
        dictionaries => {
            printer.text(" -> ");
            print_parameters(printer, results, dictionaries, None)?;
        }
    }
    printer.keyword_attr_dict(op);
    if has_body {
        printer.text(" ");
        printer.region_without_arguments(body);
    }
    Some(())
}

/// Prints a signature's list, with the names of the arguments of `body` if there is one.
fn print_parameters(
    printer: &mut Printer,
    types: &[Type],
    dictionaries: Option<Attr>,
    body: Option<Region>,
) -> Option<()> {
    let mut lists: Vec<Shared<[(Name, Attr)]>> = Vec::new();
    if let Some(array) = dictionaries {
        let array = array.as_array()?;
        lists = (array.iter().map(|item| item.as_dictionary())).collect::<Option<_>>()?;
        // A list of empty dictionaries would read back as no list.
        require(lists.len() == types.len() && lists.iter().any(|entries| !entries.is_empty()))?;
    }
    printer.text("(");
    for (index, &ty) in types.iter().enumerate() {
        printer.text(if index == 0 { "" } else { ", " });
        let attributes = lists.get(index).map_or(&[][..], |entries| entries);
        if let Some(body) = body {
            printer.argument(body, index, attributes)?;
        } else {
            printer.ty(ty);
            printer.dictionary(" {", attributes, "}");
        }
    }
    printer.text(")");
    Some(())
}

/// The syntax of `func.return`, which many terminators share: `{…} %a, %b : i32, i32`.
pub const RETURN: OpHook = OpHook::new(parse_return, print_return);

fn parse_return(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    parser.attr_dict(&mut op.attributes)?;
    parser.typed_operands(op)
}

fn print_return(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    require(op.result_types.is_empty() && printer.is_last(op))?;
    printer.attr_dict(op);
    printer.text(if op.operands.is_empty() { "" } else { " " });
    printer.typed_operands(&op.operands);
    Some(())
}
