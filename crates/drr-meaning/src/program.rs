//! Straight-line programs apart from any IR.

use drr_runtime::{Ir, Type};
use rustc_hash::FxHashMap;

use crate::{Host, Operation};

/// A value: the arguments are numbered first, and then the results of each op in turn.
pub type ValueId = usize;

/// A function with one block of ops. It ends by returning, or by a branch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program {
    pub arguments: Vec<Type>,
    pub instructions: Vec<Instruction>,
    pub returned: Vec<ValueId>,
}

/// An op in a program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub op: Operation,
    pub operands: Vec<ValueId>,
    /// A number for each block that it may branch to.
    pub successors: Vec<usize>,
}

/// A program in a host's IR.
pub struct Built<I: Ir> {
    pub ir: I,
    /// The op of each instruction.
    pub ops: Vec<I::Op>,
    arguments: Vec<I::Value>,
    /// The op that returns, unless a branch has taken its place.
    exit: Option<I::Op>,
}

impl Program {
    /// A function that returns the results of `op` on its arguments.
    pub fn of(op: Operation) -> Self {
        let count = op.operand_types.len();
        Self {
            arguments: op.operand_types.clone(),
            returned: (count..count + op.result_types.len()).collect(),
            instructions: vec![Instruction {
                op,
                operands: (0..count).collect(),
                successors: Vec::new(),
            }],
        }
    }

    /// The type of each value.
    pub fn types(&self) -> Vec<Type> {
        let results =
            (self.instructions.iter()).flat_map(|instruction| &instruction.op.result_types);
        self.arguments.iter().chain(results).copied().collect()
    }

    /// The types of the values that it returns.
    pub fn returned_types(&self) -> Vec<Type> {
        let types = self.types();
        self.returned.iter().map(|&value| types[value]).collect()
    }

    /// Whether it ends in a branch.
    pub fn branches(&self) -> bool {
        (self.instructions.last()).is_some_and(|last| !last.successors.is_empty())
    }

    /// Builds it in the IR of `host`, if that can hold it.
    pub fn build<H: Host>(&self, host: &H) -> Option<Built<H::Ir>> {
        // The function returns extra arguments until the real values exist.
        let signature = [self.arguments.clone(), self.returned_types()].concat();
        let (mut ir, mut values) = host.function(&signature, self.returned.len())?;
        values.truncate(self.arguments.len());
        let (arguments, exit) = (values.to_vec(), ir.ops().next()?);
        let mut ops = Vec::new();
        for instruction in &self.instructions {
            let operands: Vec<_> = instruction.operands.iter().map(|&id| values[id]).collect();
            let op = &instruction.op;
            let created = match &instruction.successors[..] {
                [] => ir.create(
                    exit,
                    op.name,
                    Default::default(),
                    &operands,
                    &op.attributes,
                    &op.result_types,
                ),
                blocks => host.end_with_branch(&mut ir, op, &operands, blocks),
            }?;
            values.extend(ir.results(created));
            ops.push(created);
        }
        for (index, &value) in self.returned.iter().enumerate() {
            ir.set_operand(exit, index, values[value]);
        }
        Some(Built {
            ir,
            ops,
            arguments,
            exit: Some(exit).filter(|_| !self.branches()),
        })
    }

    /// Reads the first block of `ir`, up to the op that branches or returns.
    ///
    /// It fails if an op has regions, or uses a value before its definition.
    pub fn read<H: Host>(
        host: &H,
        ir: &H::Ir,
        arguments: &[<H::Ir as Ir>::Value],
        is_exit: impl Fn(<H::Ir as Ir>::Op) -> bool,
    ) -> Option<Self> {
        let mut ids: FxHashMap<_, _> = arguments.iter().copied().zip(0..).collect();
        let mut program = Self {
            arguments: arguments
                .iter()
                .map(|&value| ir.value_type(value))
                .collect(),
            ..Self::default()
        };
        let entry = ir.block_number(ir.ops().next()?);
        for op in ir.ops().take_while(|&op| ir.block_number(op) == entry) {
            let operands = ir.operands(op).map(|value| ids.get(&value).copied());
            let operands = operands.collect::<Option<_>>()?;
            let successors = host.successors(ir, op);
            if successors.is_empty() && is_exit(op) {
                program.returned = operands;
                break;
            }
            (ir.region_count(op) == 0).then_some(())?;
            ids.extend(ir.results(op).zip(ids.len()..));
            program.instructions.push(Instruction {
                op: Operation::of(ir, op),
                operands,
                successors,
            });
            if program.branches() {
                break;
            }
        }
        Some(program)
    }

    /// The same without the unused ops that `is_removable` allows to go.
    #[must_use]
    pub fn without_dead_ops(mut self, is_removable: impl Fn(&Operation) -> bool) -> Self {
        let mut is_used = vec![false; self.types().len()];
        is_used[..self.arguments.len()].fill(true);
        self.returned.iter().for_each(|&id| is_used[id] = true);
        let mut end = is_used.len();
        for index in (0..self.instructions.len()).rev() {
            let instruction = &self.instructions[index];
            let results = end - instruction.op.result_types.len()..end;
            end = results.start;
            if is_used[results.clone()].contains(&true)
                || !instruction.successors.is_empty()
                || !is_removable(&instruction.op)
            {
                is_used[results].fill(true);
                (instruction.operands.iter()).for_each(|&id| is_used[id] = true);
            } else {
                self.instructions.remove(index);
            }
        }
        let operands =
            (self.instructions.iter_mut()).flat_map(|instruction| &mut instruction.operands);
        for id in operands.chain(&mut self.returned) {
            *id = is_used[..*id].iter().filter(|&&is_used| is_used).count();
        }
        self
    }
}

impl<I: Ir> Built<I> {
    /// The program as it is now.
    pub fn read(&self, host: &impl Host<Ir = I>) -> Option<Program> {
        Program::read(host, &self.ir, &self.arguments, |op| Some(op) == self.exit)
    }
}
