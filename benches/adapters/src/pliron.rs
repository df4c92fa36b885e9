//! pliron, with its LLVM dialect.

use std::time::{Duration, Instant};

use drr_pliron::{Builders, PlironIr};
use drr_runtime::Ir;
use pliron::builtin::types::{IntegerType, Signedness};
use pliron::context::Context;
use pliron::op::Op;
use pliron_llvm::op_interfaces::BinArithOp;
use pliron_llvm::ops::{AndOp, FuncOp, OrOp, ReturnOp, XorOp};
use pliron_llvm::types::FuncType;

use crate::program::{ARGUMENTS, Program};
use crate::{Result, run};

mod rules {
    include!(concat!(env!("OUT_DIR"), "/llvm.rs"));
}

pub fn rewrite(program: &Program) -> Result<(Program, Duration)> {
    let context = &mut Context::new();
    let i32 = IntegerType::get(context, 32, Signedness::Signless).into();
    let signature = FuncType::get(context, i32, vec![i32; ARGUMENTS], false);
    let function = FuncOp::new(context, "f".try_into()?, signature);
    let block = function.get_or_create_entry_block(context);
    let mut values: Vec<_> = block.deref(context).arguments().collect();
    for &(kind, operands) in &program.ops {
        let [a, b] = operands.map(|number| values[number]);
        let op = match kind {
            0 => AndOp::new(context, a, b).get_operation(),
            1 => OrOp::new(context, a, b).get_operation(),
            _ => XorOp::new(context, a, b).get_operation(),
        };
        op.insert_at_back(block, context);
        values.push(op.deref(context).get_result(0));
    }
    let output = ReturnOp::new(context, Some(values[program.result()]));
    output.get_operation().insert_at_back(block, context);

    let (root, builders) = (
        function.get_operation(),
        Builders::new().op::<AndOp>().op::<OrOp>().op::<XorOp>(),
    );
    let start = Instant::now();
    run(
        &rules::Rules::new(()),
        &mut PlironIr::new(context, root, &builders),
    )?;
    let time = start.elapsed();
    let ir = PlironIr::new(context, root, &builders);
    Ok((
        Program::read(&ir, ir.ops(), ["llvm.and", "llvm.or", "llvm.xor"]),
        time,
    ))
}
