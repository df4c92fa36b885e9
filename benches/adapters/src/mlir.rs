//! MLIR's arith dialect, rewritten through melior and by `mlir-tblgen`'s C++.

use std::process::{Command, Output};
use std::time::{Duration, Instant};

use drr_melior::MlirIr;
use drr_melior::melior::Context;
use drr_melior::melior::dialect::DialectHandle;
use drr_melior::melior::ir::Module;
use drr_runtime::Ir;

use crate::program::{ARGUMENTS, Names, Program};
use crate::{Contender, Result, run};

mod rules {
    include!(concat!(env!("OUT_DIR"), "/arith.rs"));
}

const NAMES: Names = ["arith.andi", "arith.ori", "arith.xori"];
const PREFIX: &str = env!("MLIR_SYS_220_PREFIX");

pub fn rewrite(program: &Program) -> Result<(Program, Duration)> {
    let context = context();
    let mut module = parse(&context, &text(program))?;
    let start = Instant::now();
    run(&rules::Rules::new(()), &mut MlirIr::new(&mut module))?;
    let time = start.elapsed();
    Ok((read(&mut module), time))
}

/// Builds `reference.cpp`.
pub fn build_reference() -> Result<Contender> {
    let folder = tempfile::tempdir()?;
    let (program, input) = (
        folder.path().join("reference"),
        folder.path().join("input.mlir"),
    );
    let includes = [format!("-I{PREFIX}/include"), "-Ipatterns".to_owned()];
    execute(
        Command::new(format!("{PREFIX}/bin/mlir-tblgen"))
            .args(&includes)
            .args(["-gen-rewriters", "patterns/arith.td", "-o"])
            .arg(folder.path().join("rewriters.inc")),
    )?;
    execute(
        Command::new("g++")
            .args(&includes)
            .args([
                "-std=c++17",
                "-O2",
                "-DNDEBUG",
                "reference.cpp",
                "-lMLIR",
                "-lLLVM",
            ])
            .args([
                format!("-L{PREFIX}/lib"),
                format!("-Wl,-rpath,{PREFIX}/lib"),
            ])
            .arg("-I")
            .arg(folder.path())
            .arg("-o")
            .arg(&program),
    )?;
    Ok(Box::new(move |source| {
        let _kept = &folder;
        std::fs::write(&input, text(source))?;
        let output = execute(Command::new(&program).arg(&input))?;
        let time = Duration::from_secs_f64(str::from_utf8(&output.stderr)?.parse()?);
        let context = context();
        Ok((
            read(&mut parse(&context, str::from_utf8(&output.stdout)?)?),
            time,
        ))
    }))
}

fn execute(command: &mut Command) -> Result<Output> {
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).output()?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(output)
}

fn context() -> Context {
    let context = Context::new_with_threading(false);
    for dialect in [DialectHandle::arith(), DialectHandle::func()] {
        dialect.load_dialect(&context);
    }
    context
}

fn text(program: &Program) -> String {
    let arguments = Vec::from_iter((0..ARGUMENTS).map(|number| format!("%{number}: i32")));
    let ops = (ARGUMENTS..)
        .zip(&program.ops)
        .map(|(number, &(kind, [a, b]))| {
            format!("  %{number} = {} %{a}, %{b} : i32\n", NAMES[kind])
        });
    let (arguments, ops, result) = (
        arguments.join(", "),
        String::from_iter(ops),
        program.result(),
    );
    format!("func.func @f({arguments}) -> i32 {{\n{ops}  return %{result} : i32\n}}\n")
}

fn parse<'c>(context: &'c Context, text: &str) -> Result<Module<'c>> {
    Ok(Module::parse(context, text).ok_or("MLIR rejects the program")?)
}

fn read(module: &mut Module<'_>) -> Program {
    let ir = MlirIr::new(module);
    Program::read(
        &ir,
        ir.ops().flat_map(|function| ir.nested_ops(function)),
        NAMES,
    )
}
