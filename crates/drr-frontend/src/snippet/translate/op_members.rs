//! The accessors and builders that ODS generates for an op.

use drr_tablegen::Record;

use super::{Operand, Outcome, Translator, Typed, refuse};

impl<'r> Translator<'_, 'r> {
    pub(super) fn op_argument(&mut self, _op: Typed<'r>, name: &str) -> Outcome<Operand<'r>> {
        refuse(format!("`${name}` has no value here"))
    }

    pub(super) fn op_accessor(
        &mut self,
        _: Record<'r>,
        _: Typed<'r>,
        _: &str,
        _: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        None
    }

    pub(super) fn create_op(
        &mut self,
        op: Record<'r>,
        arguments: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        let arguments = arguments
            .into_iter()
            .map(|argument| self.helper_argument(argument))
            .collect::<Outcome<_>>()?;
        Ok(self.op_builder(op, arguments).into())
    }
}
