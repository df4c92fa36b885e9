//! The IR, which knows nothing of drr.

use std::fmt;

/// The place of an instruction in its function, which also names its result.
pub type Id = usize;

/// One step of a computation on 32-bit integers that wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// The function's argument with this number.
    Argument(usize),
    /// A number.
    Constant(i32),
    /// An operator applied to two earlier results.
    Binary(Operator, [Id; 2]),
    /// Appends an earlier result to the function's output.
    Output(Id),
}

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Operator {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
}

/// Instructions in the order in which they run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Function(pub Vec<Instruction>);

impl Instruction {
    /// The results that it reads.
    pub fn operands_mut(&mut self) -> &mut [Id] {
        match self {
            Self::Argument(_) | Self::Constant(_) => &mut [],
            Self::Binary(_, operands) => operands,
            Self::Output(operand) => std::slice::from_mut(operand),
        }
    }
}

impl Function {
    /// Appends an instruction.
    pub fn push(&mut self, instruction: Instruction) -> Id {
        self.0.push(instruction);
        self.0.len() - 1
    }

    /// Runs the function and returns its output.
    pub fn evaluate(&self, arguments: &[i32]) -> Vec<i32> {
        let (mut results, mut output) = (Vec::<i32>::new(), Vec::new());
        for &instruction in &self.0 {
            results.push(match instruction {
                Instruction::Argument(number) => arguments[number],
                Instruction::Constant(value) => value,
                Instruction::Binary(operator, [a, b]) => match operator {
                    Operator::Add => results[a].wrapping_add(results[b]),
                    Operator::Sub => results[a].wrapping_sub(results[b]),
                    Operator::Mul => results[a].wrapping_mul(results[b]),
                    Operator::And => results[a] & results[b],
                    Operator::Or => results[a] | results[b],
                    Operator::Xor => results[a] ^ results[b],
                },
                Instruction::Output(operand) => {
                    output.push(results[operand]);
                    0
                }
            });
        }
        output
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.iter().enumerate())
            .try_for_each(|(id, instruction)| writeln!(f, "{id}: {instruction:?}"))
    }
}
