//! Times ten of the rules against the same ten in a `match`.
//!
//! The argument is the number of instructions that each side rewrites in one run.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::entity::EntitySet;
use cranelift_codegen::ir::InstructionData::{Binary, Unary, UnaryImm};
use cranelift_codegen::ir::Opcode::{self, *};
use cranelift_codegen::ir::immediates::Imm64;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{AbiParam, Function, Inst, InstBuilder, Value};
use cranelift_peephole::Editor;
use drr_runtime::adapter::SharedDriver;
use fastrand::Rng;

mod ten {
    include!(concat!(env!("OUT_DIR"), "/ten.rs"));
}

const RUNS: usize = 21;

fn main() {
    let total = std::env::args().nth(1);
    let total = total.map_or(100_000, |it| it.parse().expect("the argument is a number"));
    println!(
        "| Instructions in a function | Rules | `match` | Ratio |\n| ---: | ---: | ---: | ---: |"
    );
    for size in [20, 1000, 100_000]
        .into_iter()
        .filter(|&size| size <= total)
    {
        let [by_rules, by_hand] = medians(&functions(size, total / size));
        let ratio = by_rules.div_duration_f64(by_hand);
        println!("| {size} | {by_rules:.1?} | {by_hand:.1?} | {ratio:.1} |");
    }
}

/// The two sides take turns, so that a busy machine slows both.
fn medians(functions: &[Function]) -> [Duration; 2] {
    let simplifier = SharedDriver::new(ten::Rules::new(()));
    let (mut by_rules, mut by_hand) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let (first, first_time) = timed(functions, |function| with_rules(&simplifier, function));
        let (second, second_time) = timed(functions, with_match);
        assert!(first.iter().map(listing).eq(second.iter().map(listing)));
        by_rules.push(first_time);
        by_hand.push(second_time);
    }
    [by_rules, by_hand].map(|mut times| {
        times.sort();
        times[RUNS / 2]
    })
}

fn timed(functions: &[Function], pass: impl Fn(&mut Function)) -> (Vec<Function>, Duration) {
    let mut functions = functions.to_vec();
    let start = Instant::now();
    functions.iter_mut().for_each(pass);
    (functions, start.elapsed())
}

/// The `match` neither moves constants to the right nor merges them.
fn with_rules(simplifier: &SharedDriver<ten::Rules<()>>, function: &mut Function) {
    let driver = simplifier.driver().top_down(true);
    let driver = driver.fold(false).merge_constants(false);
    driver.run(&mut Editor::new(function)).unwrap();
}

/// One walk forwards that rewrites, and one backwards that drops what is dead.
fn with_match(function: &mut Function) {
    let mut cursor = FuncCursor::new(function);
    while cursor.next_block().is_some() {
        while let Some(inst) = cursor.next_inst() {
            for index in 0..cursor.func.dfg.inst_args(inst).len() {
                let dfg = &mut cursor.func.dfg;
                dfg.inst_args_mut(inst)[index] = dfg.resolve_aliases(dfg.inst_args(inst)[index]);
            }
            if let Some(new) = rewrite(&mut cursor, inst) {
                let old = cursor.func.dfg.first_result(inst);
                cursor.func.dfg.clear_results(inst);
                cursor.func.dfg.change_to_alias(old, new);
                cursor.remove_inst_and_step_back();
            }
        }
    }
    let mut used = EntitySet::new();
    while cursor.prev_block().is_some() {
        while let Some(inst) = cursor.prev_inst() {
            let dfg = &cursor.func.dfg;
            match *dfg.inst_results(inst) {
                [result] if !used.contains(result) => _ = cursor.remove_inst(),
                _ => used.extend(dfg.inst_values(inst)),
            }
        }
    }
}

/// Changes `inst` in place, or gives the value that replaces it.
fn rewrite(cursor: &mut FuncCursor, inst: Inst) -> Option<Value> {
    let dfg = &cursor.func.dfg;
    let producer = |value| Some(dfg.insts[dfg.value_def(value).inst()?]);
    let negated = |value| match producer(value)? {
        Unary { opcode: Ineg, arg } => Some(arg),
        _ => None,
    };
    let (opcode, [x, y]) = match dfg.insts[inst] {
        Unary { opcode: Ineg, arg } => return negated(arg),
        Binary { opcode, args } => (opcode, args),
        _ => return None,
    };
    let ty = dfg.value_type(x);
    let ones = u64::MAX >> (64 - ty.bits());
    let constant = match producer(y) {
        Some(UnaryImm { imm, .. }) => Some(imm.bits().cast_unsigned()),
        _ => None,
    };
    match (opcode, constant) {
        (Iadd, Some(0)) | (Imul, Some(1)) => return Some(x),
        (Band, Some(mask)) if mask == ones => return Some(x),
        (Bor, _) if x == y => return Some(x),
        (Bxor, Some(mask)) if mask == ones => cursor.func.replace(inst).bnot(x),
        (Isub, _) if let Some(y) = negated(y) => {
            cursor.func.replace(inst).iadd(x, y);
            return rewrite(cursor, inst);
        }
        (Isub | Bxor, _) if x == y => cursor.func.replace(inst).iconst(ty, 0),
        (Imul, Some(factor)) if factor.is_power_of_two() => {
            let amount = cursor.ins().iconst(I64, i64::from(factor.ilog2()));
            cursor.func.replace(inst).ishl(x, amount)
        }
        _ => return None,
    };
    None
}

/// Straight-line code in which every value is used.
fn functions(size: usize, count: usize) -> Vec<Function> {
    let rng = &mut Rng::with_seed(0);
    let function = |_| {
        let mut function = Function::new();
        function.signature.params = vec![AbiParam::new(I32); 2];
        function.signature.returns = vec![AbiParam::new(I32)];
        let entry = function.dfg.make_block();
        let mut values = Vec::from([(); 2].map(|()| function.dfg.append_block_param(entry, I32)));
        let mut cursor = FuncCursor::new(&mut function);
        cursor.insert_block(entry);
        let mut last = values[0];
        while cursor.func.dfg.num_insts() < size {
            let earlier = *rng.choice(&values).unwrap();
            let constant = rng.choice([0, 1, -1, 8, 3, 100]).unwrap();
            let operand = match rng.u8(..16) {
                0..6 => cursor.ins().iconst(I32, constant),
                6 => cursor.ins().ineg(earlier),
                7 => {
                    let negated = cursor.ins().ineg(earlier);
                    cursor.ins().ineg(negated)
                }
                8 => {
                    let opcode = rng.choice([Isub, Bxor, Bor]).unwrap();
                    let (inst, dfg) = cursor.ins().Binary(opcode, I32, earlier, earlier);
                    dfg.first_result(inst)
                }
                _ => earlier,
            };
            values.push(last);
            let opcode = rng.choice([Iadd, Isub, Imul, Band, Bor, Bxor]).unwrap();
            let (inst, dfg) = cursor.ins().Binary(opcode, I32, last, operand);
            last = dfg.first_result(inst);
        }
        cursor.ins().return_(&[last]);
        function
    };
    (0..count).map(function).collect()
}

/// The instructions, with values numbered in order, since the two sides name new values differently.
fn listing(function: &Function) -> Vec<(Opcode, Option<Imm64>, Vec<usize>)> {
    let (dfg, entry) = (&function.dfg, function.layout.entry_block().unwrap());
    let mut numbers: HashMap<_, _> = dfg.block_params(entry).iter().zip(0..).collect();
    let line = |inst| {
        numbers.extend(dfg.inst_results(inst).iter().zip(numbers.len()..));
        let constant = match dfg.insts[inst] {
            UnaryImm { imm, .. } => Some(imm),
            _ => None,
        };
        let operands = dfg.inst_args(inst).iter().map(|operand| numbers[operand]);
        (dfg.insts[inst].opcode(), constant, operands.collect())
    };
    function.layout.block_insts(entry).map(line).collect()
}

#[test]
fn both_sides_give_the_same_functions() {
    let simplifier = SharedDriver::new(ten::Rules::new(()));
    for original in functions(200, 50) {
        let (mut first, mut second) = (original.clone(), original.clone());
        with_rules(&simplifier, &mut first);
        with_match(&mut second);
        assert_eq!(listing(&first), listing(&second));
        assert_ne!(listing(&first), listing(&original));
    }
}
