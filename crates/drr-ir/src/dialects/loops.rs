//! The values that a loop carries: `(%argument = %initial, …)`.

use drr_runtime::Type;
use smallvec::SmallVec;

use crate::Value;
use crate::syntax::{Argument, Draft, Operands, Parser, Printer, Result};

pub(super) type Arguments = SmallVec<[Argument; 4]>;

#[derive(Default)]
pub(super) struct Carried {
    arguments: Arguments,
    initial: Operands,
}

impl Carried {
    pub(super) fn parse(parser: &mut Parser) -> Result<Self> {
        let mut carried = Self::default();
        parser.list("(", ")", |parser| {
            (carried.arguments).push(parser.untyped_argument(Type::none())?);
            parser.expect("=")?;
            carried.initial.push(parser.operand()?);
            Ok(())
        })?;
        Ok(carried)
    }

    /// Adds the initial values to `op`, and gives the arguments. Both have the `types`.
    pub(super) fn resolve(
        mut self,
        parser: &mut Parser,
        types: &[Type],
        op: &mut Draft,
    ) -> Result<Arguments> {
        parser.resolve_all(&self.initial, types, op)?;
        for (argument, &ty) in self.arguments.iter_mut().zip(types) {
            argument.ty = ty;
        }
        Ok(self.arguments)
    }
}

/// Prints the `initial` values for the arguments from number `first` on.
pub(super) fn print_carried(printer: &mut Printer, first: usize, initial: &[Value]) {
    printer.text("(");
    printer.list((first..).zip(initial), |printer, (index, &value)| {
        printer.argument_name(index);
        printer.text(" = ");
        printer.operand(value);
    });
    printer.text(")");
}
