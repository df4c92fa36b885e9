//! The built-in IR and the plain one, which share their op names and so their compiled rules.

use std::time::{Duration, Instant};

use drr_ir::{Body, Location, OpParts};
use drr_runtime::{Ir, Name, Type};
use own_ir::editor::Editor;

use crate::program::{ARGUMENTS, Names, Program};
use crate::{Result, run};

mod rules {
    include!(concat!(env!("OUT_DIR"), "/calc.rs"));
}

const NAMES: Names = ["calc.and", "calc.or", "calc.xor"];

pub fn rewrite_built_in(program: &Program) -> Result<(Program, Duration)> {
    let mut body = Body::default();
    let (block, i32) = (body.add_block(), Type::integer(32));
    body.append_block(body.root(), block);
    let mut values =
        Vec::from_iter((0..ARGUMENTS).map(|_| body.add_argument(block, i32, Location::UNKNOWN)));
    for &(kind, operands) in &program.ops {
        let parts = OpParts {
            operands: &operands.map(|number| values[number]),
            result_types: &[i32],
            ..OpParts::new(Name::new(NAMES[kind]))
        };
        let op = body
            .append_op(block, &parts)
            .ok_or("the program is too large")?;
        values.push(body.result(op, 0));
    }
    let output = OpParts {
        operands: &[values[program.result()]],
        ..OpParts::new(Name::new("calc.output"))
    };
    body.append_op(block, &output);

    let start = Instant::now();
    run(&rules::Rules::new(()), &mut body)?;
    let time = start.elapsed();
    Ok((Program::read(&body, body.ops(), NAMES), time))
}

pub fn rewrite_plain(program: &Program) -> Result<(Program, Duration)> {
    let function = program.to_function();
    let start = Instant::now();
    let mut editor = Editor::new(function);
    run(&rules::Rules::new(()), &mut editor)?;
    let function = editor.finish();
    let time = start.elapsed();
    let editor = Editor::new(function);
    Ok((Program::read(&editor, editor.ops(), NAMES), time))
}
