//! The dialect `tf_device`. Its other ops have only the generic form.

use drr_ir::syntax::{
    Argument, Draft, OpHook, OpView, Operands, Parser, Printer, RETURN, Result, require,
};
use drr_runtime::AttrKind;

use super::{print_body, print_string, yielded_types};

pub(super) const HOOKS: &[(&str, OpHook)] = &[
    ("tf_device.return", RETURN),
    (
        "tf_device.replicate",
        OpHook::new(parse_replicate, print_replicate)
            .inherent(&["devices", "n", "operandSegmentSizes"])
            .terminator("tf_device.return"),
    ),
    (
        "tf_device.send",
        OpHook::new(parse_send, print_send).inherent(&["dst_host", "key"]),
    ),
    (
        "tf_device.receive",
        OpHook::new(parse_receive, print_receive).inherent(&["key", "src_host"]),
    ),
    (
        "tf_device.remote_run",
        OpHook::new(parse_remote_run, print_remote_run).inherent(&["callee", "host"]),
    ),
];

/// `([%a, %b] as %x: f32, %c as %y: i32) {n = 2 : i32} { … }`. Each of the `n` replicas gets one
/// value of a list, and all get a single value. Each returned value gives `n` results.
fn parse_replicate(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let (mut replicated, mut packed) = (Vec::new(), Vec::new());
    if parser.peek() == b'(' {
        parser.list("(", ")", |parser| {
            let offset = parser.offset();
            let (group, operands): (_, Operands) = match parser.peek() {
                b'[' => (&mut replicated, parser.collect("[", "]", Parser::operand)?),
                _ => (&mut packed, Operands::from_elem(parser.operand()?, 1)),
            };
            parser.expect("as")?;
            group.push((offset, operands, parser.argument()?));
            Ok(())
        })?;
    }
    parser.attr_dict(&mut op.attributes)?;
    // The lists say the same.
    (op.attributes).retain(|entry| entry.0.as_str() != "operandSegmentSizes");
    let count = op.attributes.iter().find(|entry| entry.0.as_str() == "n");
    let count = count.and_then(|entry| entry.1.as_i64());
    let count =
        count.ok_or_else(|| parser.error(op.offset, "the number of replicas, `n`, is missing"))?;
    if let Some(&(offset, ..)) = replicated
        .iter()
        .find(|input| input.1.len() as i64 != count)
    {
        return Err(parser.error(
            offset,
            format!("expected a value for each of {count} replicas"),
        ));
    }
    let mut arguments = Vec::<Argument>::new();
    for (_, operands, argument) in replicated.iter().chain(&packed) {
        parser.resolve_each(operands, argument.ty, op)?;
        arguments.push(*argument);
    }
    op.set_segments([op.operands.len() - packed.len(), packed.len()]);
    let body = parser.region(&arguments)?;
    op.regions.push(body);
    for ty in yielded_types(parser.body(), body) {
        op.result_types.extend(parser.repeated(ty, count)?);
    }
    Ok(())
}

fn print_replicate(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    let [replicated, packed] = op.take_segments()?;
    let count = usize::try_from(op.get("n")?.as_i64()?)
        .ok()
        .filter(|&it| it > 0)?;
    let (arguments, returned) = (
        printer.entry_types(body)?,
        yielded_types(printer.body(), body),
    );
    let lists = replicated.len() / count;
    require(replicated.len() % count == 0 && arguments.len() == lists + packed.len())?;
    require(Some(op.result_types.len()) == returned.len().checked_mul(count))?;
    require(
        (0..)
            .zip(&op.result_types)
            .all(|(index, &ty)| ty == returned[index / count]),
    )?;
    let inputs = (op.operands[replicated].chunks(count)).chain(op.operands[packed].chunks(1));
    for (index, values) in inputs.enumerate() {
        require(
            values
                .iter()
                .all(|&it| printer.type_of(it) == arguments[index]),
        )?;
        printer.text(if index == 0 { "(" } else { ", " });
        printer.text(if index < lists { "[" } else { "" });
        printer.operands(values);
        printer.text(if index < lists { "] as " } else { " as " });
        printer.argument(body, index, &[])?;
    }
    printer.text(if arguments.is_empty() { "" } else { ")" });
    printer.attr_dict(op);
    print_body(printer, body, true);
    Some(())
}

/// `%value "key" "host" {…} : type`
fn parse_send(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let value = parser.operand()?;
    op.set("key", parser.string()?);
    op.set("dst_host", parser.string()?);
    parser.attr_dict(&mut op.attributes)?;
    parser.expect(":")?;
    let ty = parser.ty()?;
    parser.resolve_each(&[value], ty, op)
}

fn print_send(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    require(op.operands.len() == 1 && op.result_types.is_empty())?;
    printer.text(" ");
    printer.operands(&op.operands);
    print_string(printer, op.take("key")?)?;
    print_string(printer, op.take("dst_host")?)?;
    printer.attr_dict(op);
    printer.text(" : ");
    printer.types(&op.operand_types);
    Some(())
}

/// `"key" "host" {…} : type`
fn parse_receive(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    op.set("key", parser.string()?);
    op.set("src_host", parser.string()?);
    parser.attr_dict(&mut op.attributes)?;
    parser.expect(":")?;
    op.result_types.push(parser.ty()?);
    Ok(())
}

fn print_receive(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    require(op.operands.is_empty() && op.result_types.len() == 1)?;
    print_string(printer, op.take("key")?)?;
    print_string(printer, op.take("src_host")?)?;
    printer.attr_dict(op);
    printer.text(" : ");
    printer.types(&op.result_types);
    Some(())
}

/// `"host" @callee(%a) {…} : (f32) -> f32`
fn parse_remote_run(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    op.set("host", parser.string()?);
    op.set("callee", parser.symbol_reference()?);
    let operands: Operands = parser.collect("(", ")", Parser::operand)?;
    parser.attr_dict(&mut op.attributes)?;
    parser.signature(&operands, op)
}

fn print_remote_run(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    print_string(printer, op.take("host")?)?;
    let callee = op.take("callee")?;
    require(matches!(
        callee.kind(),
        AttrKind::SymbolRef { nested: [], .. }
    ))?;
    printer.text(" ");
    printer.attribute(callee);
    printer.text("(");
    printer.operands(&op.operands);
    printer.text(")");
    printer.attr_dict(op);
    printer.signature(op);
    Some(())
}
