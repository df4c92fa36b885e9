//! A Rust function's meaning, as a node of a circuit.

use drr_runtime::{ApInt, Attr, Name};

use crate::circuit::{NodeId, Sort};
use crate::tensor::{constant_of, count, numbers_in, static_shape};
use crate::{Answer, Meaning, Number, Operation};

/// A trap is its number plus one, and no trap is zero.
pub(crate) const TRAP_WIDTH: u32 = 64;

/// The outputs before the results: unknown, undefined, poison and trap.
pub(crate) const STATUS: [Sort; 4] = [
    Sort::Bool,
    Sort::Bool,
    Sort::Bool,
    Sort::Integer(TRAP_WIDTH),
];

#[derive(Clone)]
pub(crate) struct Call<'m> {
    pub meaning: &'m dyn Meaning,
    /// All of its types are static.
    pub op: Operation,
    /// The block that each successor is.
    pub successors: Vec<usize>,
    /// Whether to leave the call out, and then each element of each operand.
    pub inputs: Vec<NodeId>,
}

impl Call<'_> {
    /// Sets the [`STATUS`], and then each element of each result, or a branch's destination.
    pub(crate) fn run(&self, values: &[Number], outputs: &mut [Number]) {
        let (status, results) = outputs.split_at_mut(STATUS.len());
        for (output, sort) in status.iter_mut().zip(STATUS) {
            *output = Number::zero(sort);
        }
        if values[self.inputs[0]] == Number::Bool(false) {
            status[0] = Number::Bool(self.answer(values, status, results).is_none());
        }
    }

    fn answer(
        &self,
        values: &[Number],
        status: &mut [Number],
        results: &mut [Number],
    ) -> Option<()> {
        let mut inputs = self.inputs[1..].iter().map(|&input| &values[input]);
        let operand = |&ty| constant_of(ty, inputs.by_ref().take(count(&static_shape(ty)?)));
        let operands = self.op.operand_types.iter().map(operand);
        let operands: Vec<_> = operands.collect::<Option<_>>()?;
        match self.meaning.evaluate(&self.op, &operands) {
            Answer::Values(values) => {
                let types = self.op.result_types.iter().map(|&ty| Some(ty));
                let fit = values.iter().map(|value| value.ty()).eq(types);
                (fit && self.successors.is_empty()).then_some(())?;
                let mut results = results.iter_mut();
                for value in values {
                    let count = count(&static_shape(value.ty()?)?);
                    for number in numbers_in(value)?.into_iter().cycle().take(count) {
                        *results.next()? = number;
                    }
                }
            }
            Answer::Branch {
                successor,
                operands: passed,
            } => {
                let block = Attr::i64(*self.successors.get(successor)? as i64);
                let arguments = Attr::array(operands.get(passed)?);
                let entries = [(Name::new("block"), block), (Name::new("with"), arguments)];
                results[0] = Number::Destination(Attr::dictionary(&entries));
            }
            Answer::Undefined => status[1] = Number::Bool(true),
            Answer::Poison => status[2] = Number::Bool(true),
            Answer::Trap(code) => {
                status[3] = Number::Integer(ApInt::from_u64(TRAP_WIDTH, u64::from(code) + 1));
            }
            Answer::Unknown => return None,
        }
        Some(())
    }
}
