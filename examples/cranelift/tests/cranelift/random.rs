//! All rules together, on random functions that are interpreted before and after.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::data_value::DataValue;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{AbiParam, Function, InstBuilder, Opcode::*, Type, Value};
use cranelift_interpreter::step::ControlFlow;
use cranelift_peephole::{Editor, simplify};
use drr_runtime::Report;
use drr_runtime::adapter::SharedDriver;
use fastrand::Rng;

use crate::{assert_valid, interpret};

const TYPES: [Type; 4] = [I8, I16, I32, I64];

#[test]
fn random_functions_compute_what_they_did() {
    let simplifier = SharedDriver::new(simplify::Rules::new(()));
    let mut total: Option<Report> = None;
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let before = function(rng);
        assert_valid(&before);
        let mut after = before.clone();
        let driver = simplifier.driver().cse(rng.bool()).top_down(rng.bool());
        let outcome = driver.run(&mut Editor::new(&mut after));
        drop(driver);
        let report = outcome.unwrap_or_else(|error| panic!("{error}\n{before}"));
        assert_valid(&after);
        for _ in 0..4 {
            let arguments = TYPES.map(|ty| DataValue::from_integer(number(rng, ty).into(), ty));
            let arguments = arguments.map(Result::unwrap);
            let [old, new] = [&before, &after].map(|it| match interpret(it, &arguments) {
                ControlFlow::Return(values) => Ok(values),
                ControlFlow::Trap(trap) => Err(trap),
                flow => panic!("{flow:?}"),
            });
            assert_eq!(old, new, "on {arguments:?}\n{before}\n{after}");
        }
        match &mut total {
            Some(total) => total.merge(report),
            None => total = Some(report),
        }
    }
    let idle = total.unwrap().never_fired().count();
    assert!(idle < simplify::INFO.rules.len() / 2, "{idle} never fired");
}

/// A chain of blocks, each of which may leave early. The last one returns a value of each type.
fn function(rng: &mut Rng) -> Function {
    let mut function = Function::new();
    function.signature.params = TYPES.map(AbiParam::new).into();
    function.signature.returns = TYPES.map(AbiParam::new).into();
    let blocks = [(); 4].map(|()| function.dfg.make_block());
    for block in blocks {
        for ty in TYPES {
            function.dfg.append_block_param(block, ty);
        }
    }
    let (&exit, chain) = blocks.split_last().unwrap();
    let mut builder = Builder {
        cursor: FuncCursor::new(&mut function),
        values: Vec::new(),
        rng,
    };
    for (&block, &next) in chain.iter().zip(&blocks[1..]) {
        builder.cursor.insert_block(block);
        (builder.values).extend(builder.cursor.func.dfg.block_params(block));
        let ty = builder.ty();
        let test = builder.value(ty, 2);
        let mut targets = [next, exit].map(|to| (to, TYPES.map(|ty| builder.value(ty, 3).into())));
        builder.rng.shuffle(&mut targets);
        let [(then, a), (otherwise, b)] = targets;
        builder.cursor.ins().brif(test, then, &a, otherwise, &b);
    }
    builder.cursor.insert_block(exit);
    let results = builder.cursor.func.dfg.block_params(exit).to_vec();
    builder.cursor.ins().return_(&results);
    function
}

fn number(rng: &mut Rng, ty: Type) -> i64 {
    let least = -1 << (ty.bits() - 1);
    let (width, any) = (ty.bits().into(), rng.i64(least..=!least));
    *rng.choice(&[
        0,
        0,
        0,
        1,
        1,
        -1,
        -1,
        2,
        4,
        width - 1,
        width,
        least,
        !least,
        any,
    ])
    .unwrap()
}

struct Builder<'a> {
    cursor: FuncCursor<'a>,
    /// All of them dominate the cursor.
    values: Vec<Value>,
    rng: &'a mut Rng,
}

impl Builder<'_> {
    fn ty(&mut self) -> Type {
        self.rng.choice(TYPES).unwrap()
    }

    fn value(&mut self, ty: Type, depth: u32) -> Value {
        let value = match self.rng.u8(..if depth == 0 { 2 } else { 6 }) {
            0 => {
                let number = number(self.rng, ty);
                return self.cursor.ins().iconst(ty, number);
            }
            1 => {
                let dfg = &self.cursor.func.dfg;
                let same = self.values.iter().filter(|&&it| dfg.value_type(it) == ty);
                let recent: Vec<_> = same.rev().take(2).collect();
                return *self.rng.choice(recent).unwrap();
            }
            _ => self.computation(ty, depth - 1),
        };
        self.values.push(value);
        value
    }

    fn computation(&mut self, ty: Type, depth: u32) -> Value {
        let other = self.ty();
        let (opcodes, types): (&[_], &[_]) = match self.rng.u8(..40) {
            0..5 => (&[Ineg, Iabs, Bnot, Bitrev, Popcnt], &[ty]),
            5 if ty != I8 => (&[Bswap], &[ty]),
            6 => (&[Udiv, Sdiv, Urem, Srem], &[ty, ty]),
            7..12 => (&[Ishl, Ushr, Sshr, Rotl, Rotr], &[ty, other]),
            12..17 if other.bits() < ty.bits() => (&[Uextend, Sextend, Bmask], &[other]),
            12..17 if other.bits() > ty.bits() => (&[Ireduce, Bmask], &[other]),
            17..21 => (&[Select], &[other, ty, ty]),
            21..33 if ty == I8 => (&[Icmp], &[other, other]),
            33..36 => (&[Smin, Smax, Umin, Umax], &[ty, ty]),
            _ => (&[Iadd, Isub, Imul, Band, Bor, Bxor], &[ty, ty]),
        };
        let operands: Vec<_> = types.iter().map(|&ty| self.value(ty, depth)).collect();
        let (opcode, ins) = (*self.rng.choice(opcodes).unwrap(), self.cursor.ins());
        let (inst, dfg) = match operands[..] {
            [x] => ins.Unary(opcode, ty, x),
            [x, y] if opcode == Icmp => {
                return ins.icmp(*self.rng.choice(IntCC::all()).unwrap(), x, y);
            }
            [x, y] => ins.Binary(opcode, ty, x, y),
            _ => return ins.select(operands[0], operands[1], operands[2]),
        };
        dfg.first_result(inst)
    }
}
