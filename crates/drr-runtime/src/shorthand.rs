//! Short forms that keep generated code small.

use crate::{Ir, Rewriter, SmallVec, Type};

impl<I: Ir> Rewriter<'_, I> {
    /// Whether `op` has exactly these numbers of operands and results.
    #[inline]
    pub fn has_counts(&self, op: I::Op, operands: usize, results: usize) -> bool {
        self.operand_count(op) == operands && self.result_count(op) == results
    }

    /// The type of each value.
    pub fn value_types(&self, values: &[I::Value]) -> SmallVec<[Type; 4]> {
        values.iter().map(|&value| self.value_type(value)).collect()
    }
}
