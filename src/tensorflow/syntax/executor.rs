//! The dialect `tf_executor`: a graph of islands, and the nodes of control flow between them.
//!
//! Operands that come after the ones that a syntax gives types to are control inputs.

use drr_ir::syntax::{
    Draft, OpHook, OpView, Operand, Operands, Parser, Printer, Result, Types, require,
};
use drr_ir::{OpParts, Region};
use drr_runtime::{Attr, Ir, Name, Type, TypeKind};

use super::{print_body, print_string, yielded_types};

const YIELD: &str = "tf_executor.yield";
const PARALLEL_ITERATIONS: i64 = 10;

pub(super) const HOOKS: &[(&str, OpHook)] = &[
    (
        "tf_executor.graph",
        OpHook::new(parse_graph, print_graph).terminator("tf_executor.fetch"),
    ),
    (
        "tf_executor.island",
        OpHook::new(parse_island, print_island).terminator(YIELD),
    ),
    ("tf_executor.fetch", OpHook::new(parse_yield, print_yield)),
    (YIELD, OpHook::new(parse_yield, print_yield)),
    (
        "tf_executor.Switch",
        OpHook::new(|p, op| SWITCH.parse(p, op), |p, op| SWITCH.print(p, op)),
    ),
    (
        "tf_executor.Merge",
        OpHook::new(|p, op| MERGE.parse(p, op), |p, op| MERGE.print(p, op)),
    ),
    (
        "tf_executor.LoopCond",
        OpHook::new(|p, op| FORWARD.parse(p, op), |p, op| FORWARD.print(p, op)),
    ),
    (
        "tf_executor.Exit",
        OpHook::new(|p, op| EXIT.parse(p, op), |p, op| EXIT.print(p, op)),
    ),
    (
        "tf_executor.Enter",
        OpHook::new(parse_enter, print_enter).inherent(&[
            "frame_name",
            "is_constant",
            "parallel_iterations",
        ]),
    ),
    (
        "tf_executor._SwitchN",
        OpHook::new(parse_switch_n, print_switch_n).inherent(&["num_outs"]),
    ),
    (
        "tf_executor.NextIteration.Source",
        OpHook::new(parse_source, print_source),
    ),
    (
        "tf_executor.NextIteration.Sink",
        OpHook::new(parse_sink, print_sink),
    ),
    (
        "tf_executor.ControlTrigger",
        OpHook::new(parse_trigger, print_trigger),
    ),
];

fn control() -> Type {
    Type::dialect("tf_executor", "control")
}

fn token() -> Type {
    Type::dialect("tf_executor", "token")
}

fn scalar(width: u32) -> Type {
    Type::tensor(&[], Type::integer(width))
}

/// Adds the `operands` to `op`. The first have the types `data`.
fn resolve(parser: &mut Parser, operands: &[Operand], data: &[Type], op: &mut Draft) -> Result<()> {
    let (first, controls) = operands.split_at(data.len().min(operands.len()));
    parser.resolve_all(first, data, op)?;
    parser.resolve_each(controls, control(), op)
}

/// Whether the operands of `op` have the types `data`, and the others are control inputs.
fn has_inputs(op: &OpView, data: &[Type]) -> bool {
    (op.operand_types.strip_prefix(data)).is_some_and(|rest| rest.iter().all(|&ty| ty == control()))
}

/// `{ … } {…}`
fn parse_graph(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let body = parser.region(&[])?;
    op.regions.push(body);
    op.result_types = graph_results(yielded_types(parser.body(), body));
    parser.attr_dict(&mut op.attributes)
}

fn graph_results(fetched: Types) -> Types {
    fetched
        .into_iter()
        .take_while(|&ty| ty != control())
        .collect()
}

fn print_graph(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    require(op.operands.is_empty())?;
    require(op.result_types == graph_results(yielded_types(printer.body(), body)))?;
    print_body(printer, body, false);
    printer.attr_dict(op);
    Some(())
}

/// `(%control) { … } {…}`, or `(%control) wraps "an.op"(…) : …` for one op whose results it yields.
fn parse_island(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    if parser.peek() == b'(' {
        let inputs: Operands = parser.collect("(", ")", Parser::operand)?;
        resolve(parser, &inputs, &[], op)?;
    }
    let body = match parser.eat("wraps") {
        true => parse_wrapped(parser, op)?,
        false => parser.region(&[])?,
    };
    op.regions.push(body);
    op.result_types = yielded_types(parser.body(), body);
    op.result_types.push(control());
    parser.attr_dict(&mut op.attributes)
}

fn parse_wrapped(parser: &mut Parser, island: &mut Draft) -> Result<Region> {
    let (region, wrapped) = parser.inline_region()?;
    let body = parser.body();
    let results = Vec::from_iter(body.results(wrapped));
    island.location = Some(body.location(wrapped));
    let parts = OpParts {
        operands: &results,
        location: body.location(wrapped),
        position: Some(island.offset),
        ..OpParts::new(Name::new(YIELD))
    };
    let block = body.block(wrapped);
    parser.append(block, &parts).map(|_| region)
}

fn print_island(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let [body] = op.take_regions()?;
    let (&last, outputs) = op.result_types.split_last()?;
    require(has_inputs(op, &[]) && last == control())?;
    require(*outputs == *yielded_types(printer.body(), body))?;
    if !op.operands.is_empty() {
        printer.text("(");
        printer.operands(&op.operands);
        printer.text(")");
    }
    if op.attributes.is_empty() && wraps_one_op(printer, op, body).is_some() {
        printer.text(" wraps ");
        printer.inline_region(body);
    } else {
        print_body(printer, body, false);
        printer.attr_dict(op);
    }
    Some(())
}

fn wraps_one_op(printer: &Printer, island: &OpView, region: Region) -> Option<()> {
    let body = printer.body();
    let &[block] = body.blocks(region) else {
        return None;
    };
    let mut ops = body.block_ops(block);
    let (wrapped, end) = (ops.next()?, printer.view(ops.next()?));
    require(ops.next().is_none() && body.arguments(block).is_empty())?;
    require(end.attributes.is_empty() && end.result_types.is_empty())?;
    require(end.regions.is_empty() && end.successors.is_empty())?;
    require([wrapped, end.op].map(|op| body.location(op)) == [body.location(island.op); 2])?;
    // The results have no names, so nothing but the terminator may use them.
    let is_private = |result| body.users(result).all(|user| user == end.op);
    require(body.results(wrapped).eq(end.operands.iter().copied()))?;
    require(body.results(wrapped).all(is_private))
}

/// `%a, %b : i32, i32 {…}`
fn parse_yield(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    parser.typed_operands(op)?;
    parser.attr_dict(&mut op.attributes)
}

fn print_yield(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    require(op.result_types.is_empty() && printer.is_last(op))?;
    printer.text(if op.operands.is_empty() { "" } else { " " });
    printer.typed_operands(&op.operands);
    printer.attr_dict(op);
    Some(())
}

/// A node written `%operands : type {…}`.
struct Node {
    /// The types of the data inputs and of the results, where the text gives only that of the first.
    implied: fn(Type) -> (Types, Types),
    /// Whether a function type may give them all.
    has_long_form: bool,
}

const SWITCH: Node = Node {
    implied: |ty| ([ty, scalar(1)][..].into(), [ty, ty, control()][..].into()),
    has_long_form: true,
};
const MERGE: Node = Node {
    implied: |ty| ([ty, ty][..].into(), [ty, scalar(32), control()][..].into()),
    has_long_form: true,
};
const FORWARD: Node = Node {
    implied: |ty| ([ty][..].into(), [ty, control()][..].into()),
    has_long_form: true,
};
const EXIT: Node = Node {
    has_long_form: false,
    ..FORWARD
};

impl Node {
    fn parse(&self, parser: &mut Parser, op: &mut Draft) -> Result<()> {
        let operands = parser.operands()?;
        self.parse_types(parser, &operands, op)
    }

    fn parse_types(&self, parser: &mut Parser, operands: &[Operand], op: &mut Draft) -> Result<()> {
        parser.expect(":")?;
        let ty = parser.ty()?;
        let (inputs, results) = match *ty.kind() {
            TypeKind::Function { inputs, results } if self.has_long_form => {
                (inputs.into(), results.into())
            }
            _ => (self.implied)(ty),
        };
        op.result_types = results;
        resolve(parser, operands, &inputs, op)?;
        parser.attr_dict(&mut op.attributes)
    }

    fn print(&self, printer: &mut Printer, op: &mut OpView) -> Option<()> {
        printer.text(" ");
        printer.operands(&op.operands);
        self.print_types(printer, op)
    }

    fn print_types(&self, printer: &mut Printer, op: &mut OpView) -> Option<()> {
        let ty = *op.operand_types.first()?;
        let (inputs, results) = (self.implied)(ty);
        let is_function = matches!(ty.kind(), TypeKind::Function { .. });
        if has_inputs(op, &inputs) && op.result_types == results && !is_function {
            printer.text(" : ");
            printer.ty(ty);
        } else {
            require(self.has_long_form)?;
            printer.signature(op);
        }
        printer.attr_dict(op);
        Some(())
    }
}

/// `%data frame "name" parallel_iterations 4 constant : type {…}`
fn parse_enter(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let operands = parser.operands()?;
    parser.expect("frame")?;
    op.set("frame_name", parser.string()?);
    let iterations = match parser.eat("parallel_iterations") {
        true => parser.integer()?,
        false => PARALLEL_ITERATIONS,
    };
    op.set("parallel_iterations", Attr::i64(iterations));
    op.set("is_constant", Attr::bool(parser.eat("constant")));
    FORWARD.parse_types(parser, &operands, op)
}

fn print_enter(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    printer.text(" ");
    printer.operands(&op.operands);
    printer.text(" frame");
    print_string(printer, op.take("frame_name")?)?;
    let default = Attr::i64(PARALLEL_ITERATIONS);
    let iterations = op.take("parallel_iterations")?;
    if iterations != default {
        require(iterations.ty() == default.ty())?;
        printer.text(" parallel_iterations ");
        printer.integer(iterations.as_i64()?);
    }
    if op.take("is_constant")?.as_bool()? {
        printer.text(" constant");
    }
    FORWARD.print_types(printer, op)
}

/// `%data, %index of 3 (%control) : type {…}`
fn parse_switch_n(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let mut operands = Operands::from_elem(parser.operand()?, 1);
    parser.expect(",")?;
    operands.push(parser.operand()?);
    parser.expect("of")?;
    let count = parser.integer()?;
    op.set("num_outs", Attr::i64(count));
    if parser.peek() == b'(' {
        operands.extend(parser.collect::<_, Operands>("(", ")", Parser::operand)?);
    }
    parser.expect(":")?;
    let ty = parser.ty()?;
    op.result_types = parser.repeated(ty, count)?;
    op.result_types.push(control());
    resolve(parser, &operands, &[ty, scalar(32)], op)?;
    parser.attr_dict(&mut op.attributes)
}

fn print_switch_n(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let count = op.take("num_outs")?;
    let (ty, (&last, outputs)) = (*op.operand_types.first()?, op.result_types.split_last()?);
    require(has_inputs(op, &[ty, scalar(32)]) && last == control())?;
    require(count == Attr::i64(outputs.len() as i64) && outputs.iter().all(|&it| it == ty))?;
    printer.text(" ");
    printer.operands(&op.operands[..2]);
    printer.text(" of ");
    printer.integer(outputs.len() as i64);
    if op.operands.len() > 2 {
        printer.text(" (");
        printer.operands(&op.operands[2..]);
        printer.text(")");
    }
    printer.text(" : ");
    printer.ty(ty);
    printer.attr_dict(op);
    Some(())
}

/// `: type {…}`
fn parse_source(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    parser.expect(":")?;
    op.result_types.extend([parser.ty()?, token(), control()]);
    parser.attr_dict(&mut op.attributes)
}

fn print_source(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let (&ty, rest) = op.result_types.split_first()?;
    require(op.operands.is_empty() && *rest == [token(), control()])?;
    printer.text(" : ");
    printer.ty(ty);
    printer.attr_dict(op);
    Some(())
}

/// `[%token] %data, %control : type {…}`
fn parse_sink(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    parser.expect("[")?;
    let mut operands = Operands::from_elem(parser.operand()?, 1);
    parser.expect("]")?;
    operands.extend(parser.operands()?);
    parser.expect(":")?;
    let ty = parser.ty()?;
    resolve(parser, &operands, &[token(), ty], op)?;
    parser.attr_dict(&mut op.attributes)
}

fn print_sink(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    let ty = *op.operand_types.get(1)?;
    require(has_inputs(op, &[token(), ty]) && op.result_types.is_empty())?;
    printer.text("[");
    printer.operand(op.operands[0]);
    printer.text("] ");
    printer.operands(&op.operands[1..]);
    printer.text(" : ");
    printer.ty(ty);
    printer.attr_dict(op);
    Some(())
}

/// `%control, %control {…}`
fn parse_trigger(parser: &mut Parser, op: &mut Draft) -> Result<()> {
    let operands = parser.operands()?;
    op.result_types.push(control());
    resolve(parser, &operands, &[], op)?;
    parser.attr_dict(&mut op.attributes)
}

fn print_trigger(printer: &mut Printer, op: &mut OpView) -> Option<()> {
    require(has_inputs(op, &[]) && *op.result_types == [control()])?;
    // With nothing after its name, it would take the next op's result for its operand.
    require(op.operands.len() + op.attributes.len() > 0)?;
    printer.text(if op.operands.is_empty() { "" } else { " " });
    printer.operands(&op.operands);
    printer.attr_dict(op);
    Some(())
}
