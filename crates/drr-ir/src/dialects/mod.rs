//! The hooks for MLIR's own dialects and for StableHLO, one module each.

mod arith;
mod builtin;
pub(crate) mod func;

use drr_runtime::Name;

use crate::syntax::{Isolation, Registry};

/// Adds the dialects that every tool reads.
pub(crate) fn add_standard(registry: &mut Registry) {
    // `Registry::module` counts on this one being the first.
    registry.add_op("builtin.module", builtin::MODULE);
    registry.add_op("builtin.unrealized_conversion_cast", builtin::CAST);
    registry.add_op("func.func", func::FUNCTION.default_dialect("func"));
    registry.entry_mut(Name::new("func.func")).isolation = Isolation::Body;
    registry.add_op("func.return", func::RETURN);
    registry.add_op("func.call", func::CALL);
    registry.add_op("arith.constant", arith::CONSTANT);
    registry.add_op("arith.select", arith::SELECT);
}
