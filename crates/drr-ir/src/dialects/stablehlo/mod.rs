//! StableHLO, as JAX prints it.

mod attributes;
mod chlo;
mod ops;
mod shardy;
mod types;

pub(super) use self::chlo::SCAN;
pub(super) use self::ops::hook;
use crate::syntax::Registry;

pub(super) fn add(registry: &mut Registry) {
    for &(name, hook) in attributes::DIRECTIVES.iter().chain(types::DIRECTIVES) {
        registry.add_directive("stablehlo", name, hook);
    }
    // These name no attribute of a dialect, and MHLO has the same.
    for &(name, hook) in types::DIRECTIVES {
        registry.add_directive("mhlo", name, hook);
    }
}

/// Shardy's definitions do not come with StableHLO's, so its syntax comes with that of `custom_call`,
/// beside which JAX prints it.
pub(super) fn add_companions(registry: &mut Registry) {
    for (name, hook) in shardy::HOOKS {
        registry.add_op(name, hook);
    }
}
