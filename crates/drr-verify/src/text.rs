//! Programs as MLIR text, and back.

use std::fmt::Write;

use drr_ir::syntax::Registry;
use drr_ir::{Body, BodyHost, Document, Syntax};
use drr_meaning::program::{Program, ValueId};
use drr_runtime::{Attr, Ir, Name, Type};
use rustc_hash::FxHashMap;

/// A `func.func` whose ops are in the generic form, which every MLIR tool reads.
pub(crate) fn generic(program: &Program, name: &str) -> String {
    let mut names: Vec<_> = (0..program.arguments.len())
        .map(|index| format!("%arg{index}"))
        .collect();
    let arguments = names
        .iter()
        .zip(&program.arguments)
        .map(|(name, ty)| format!("{name}: {ty}"));
    let results = list(program.returned_types());
    let mut text = format!("func.func @{name}({}) -> ({results}) {{\n", list(arguments));
    let used = |names: &[String], values: &[ValueId]| list(values.iter().map(|&id| &names[id]));
    for (index, instruction) in program.instructions.iter().enumerate() {
        let op = &instruction.op;
        let operands = used(&names, &instruction.operands);
        let results: Vec<_> = (0..op.result_types.len())
            .map(|result| format!("%v{index}_{result}"))
            .collect();
        let assignment = if results.is_empty() {
            String::new()
        } else {
            format!("{} = ", list(&results))
        };
        _ = write!(
            text,
            "  {assignment}{}({operands})",
            Attr::string(op.name.as_str())
        );
        if !instruction.successors.is_empty() {
            _ = write!(
                text,
                "[{}]",
                list(instruction.successors.iter().map(|&block| label(block)))
            );
        }
        if !op.attributes.is_empty() {
            _ = write!(text, " <{}>", Attr::dictionary(&op.attributes));
        }
        _ = writeln!(
            text,
            " : {}",
            Type::function(&op.operand_types, &op.result_types)
        );
        names.extend(results);
    }
    match program
        .instructions
        .last()
        .and_then(|last| last.successors.iter().max())
    {
        Some(&last) => {
            (0..=last).for_each(|block| _ = writeln!(text, "{}:\n  return", label(block)))
        }
        None if program.returned.is_empty() => text += "  return\n",
        None => {
            _ = writeln!(
                text,
                "  return {} : {results}",
                used(&names, &program.returned)
            )
        }
    }
    text + "}\n"
}

/// The name of a successor in a program's text. The entry block is `^bb0`.
pub(crate) fn label(block: usize) -> String {
    format!("^bb{}", block + 1)
}

/// A `func.func` as a person would write it. One that custom syntax cannot show stays generic.
pub(crate) fn readable(registry: &Registry, program: &Program, name: &str) -> String {
    let text = generic(program, name);
    let Ok(document) = registry.parse(&text) else {
        return text;
    };
    let module = registry.to_text(&document, Syntax::Short);
    let inside = module.lines().filter_map(|line| line.strip_prefix("  "));
    let custom: String = inside.flat_map(|line| [line, "\n"]).collect();
    // Custom syntax leaves out what a valid op implies, such as the type of a second operand.
    if registry.parse(&custom).is_ok() {
        custom
    } else {
        text
    }
}

/// The functions of `document` by name. One that is not straight-line code has no program.
pub(crate) fn functions(document: &Document) -> FxHashMap<String, Option<Program>> {
    let mut functions = FxHashMap::default();
    let mut pending: Vec<_> = document.body.ops().map(|op| (&document.body, op)).collect();
    while let Some((body, op)) = pending.pop() {
        let inside = body
            .regions(op)
            .first()
            .and_then(|&region| body.isolated(region));
        if body.name(op).as_str() == "func.func" {
            let name = body
                .attribute(op, Name::new("sym_name"))
                .and_then(Attr::as_str);
            functions.extend(name.map(|name| (name.to_owned(), inside.and_then(program_in))));
        } else {
            pending.extend(body.nested_ops(op).map(|op| (body, op)));
            pending.extend(
                inside
                    .into_iter()
                    .flat_map(|body| body.ops().map(move |op| (body, op))),
            );
        }
    }
    functions
}

fn program_in(body: &Body) -> Option<Program> {
    let &[block] = body.blocks(body.root()) else {
        return None;
    };
    let is_exit = |op| body.name(op).as_str() == "func.return";
    let mut program = Program::read(&BodyHost, body, body.arguments(block), is_exit)?;
    for instruction in &mut program.instructions {
        (instruction.op.attributes.iter_mut()).for_each(|(_, value)| *value = value.keep());
    }
    Some(program)
}

pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

/// A number with its noun, as in "1 program" and "2 programs".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
