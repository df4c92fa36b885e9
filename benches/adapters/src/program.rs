//! One function of bitwise ops, in a form that belongs to no IR.

use std::collections::HashMap;

use drr_runtime::Ir;
use own_ir::ir::Operator::{self, And, Or, Xor};
use own_ir::ir::{Function, Instruction};

pub const ARGUMENTS: usize = 8;
pub const OPERATORS: [Operator; 3] = [And, Or, Xor];

/// What an IR calls each of [`OPERATORS`].
pub type Names = [&'static str; 3];

/// Values are numbered: first the arguments, then the ops. The last op gives the result.
#[derive(Default, PartialEq)]
pub struct Program {
    /// Each has a place in [`OPERATORS`], and operands.
    pub ops: Vec<(usize, [usize; 2])>,
}

impl Program {
    /// About `size` ops, in small expressions of which two in three match a rule.
    ///
    /// None is dead, and half of the leaves are arguments, which therefore have very many uses.
    pub fn generate(size: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut program = Self::default();
        // Arguments first appear in their own order, which is how `read` numbers them.
        let mut totals = vec![0];
        for argument in 1..ARGUMENTS {
            totals.push(program.push(Xor, totals[argument - 1], argument));
        }
        while program.ops.len() < size {
            let [x, y, z] = [(); 3].map(|()| match random.bool() {
                true => random.usize(..ARGUMENTS),
                false => totals[totals.len() - 1 - random.usize(..ARGUMENTS)],
            });
            let (outer, left, right) = match random.u8(..9) {
                0 => (Or, None, Some((And, x, y))),
                1 => (And, None, Some((Or, x, y))),
                2 => (Xor, None, Some((Xor, x, y))),
                3 => (Or, Some((And, x, y)), Some((And, x, z))),
                4 => (And, Some((Or, x, y)), Some((Or, x, z))),
                5 => (Xor, Some((Or, x, y)), Some((And, x, y))),
                6 => (Or, Some((And, x, y)), Some((And, z, x))),
                7 => (And, Some((Xor, x, y)), Some((Or, y, z))),
                _ => (Xor, Some((And, y, z)), None),
            };
            let [left, right] = [left, right]
                .map(|inner| inner.map_or(x, |(operator, a, b)| program.push(operator, a, b)));
            let value = program.push(outer, left, right);
            totals.push(program.push(Xor, totals[totals.len() - 1], value));
        }
        program
    }

    /// The program that `ops` of an IR stand for. Ops with other names are skipped.
    pub fn read<I: Ir>(ir: &I, ops: impl Iterator<Item = I::Op>, names: Names) -> Self {
        let mut program = Self::default();
        let (mut numbers, mut arguments) = (HashMap::new(), 0);
        for op in ops {
            if let Some(kind) = names.iter().position(|&name| name == ir.name(op).as_str()) {
                let [a, b] = [0, 1].map(|index| {
                    *numbers.entry(ir.operand(op, index)).or_insert_with(|| {
                        arguments += 1;
                        arguments - 1
                    })
                });
                numbers.insert(ir.result(op, 0), program.push(OPERATORS[kind], a, b));
            }
        }
        program
    }

    /// The program in the plain IR.
    pub fn to_function(&self) -> Function {
        let mut function = Function((0..ARGUMENTS).map(Instruction::Argument).collect());
        for &(kind, operands) in &self.ops {
            function.push(Instruction::Binary(OPERATORS[kind], operands));
        }
        function.push(Instruction::Output(self.result()));
        function
    }

    pub fn result(&self) -> usize {
        ARGUMENTS + self.ops.len() - 1
    }

    fn push(&mut self, operator: Operator, a: usize, b: usize) -> usize {
        let kind = OPERATORS.iter().position(|&known| known == operator);
        self.ops
            .push((kind.expect("the operator is bitwise"), [a, b]));
        self.result()
    }
}
