//! The hooks for MLIR's own dialects and for StableHLO, one module each. Those of `index`, `complex`
//! and `ub` need none.

mod arith;
mod builtin;
mod cf;
pub(crate) mod func;
mod lists;
mod loops;
mod math;
mod memref;
mod scf;
mod stablehlo;
mod tables;
mod tensor;

use drr_runtime::Name;

use crate::syntax::{Isolation, OpHook, Registry};

/// Adds the dialects that every tool reads, and what the formats of the others will ask for.
pub(crate) fn add_standard(registry: &mut Registry) {
    // `Registry::module` counts on this one being the first.
    registry.add_op("builtin.module", builtin::MODULE);
    registry.add_op("builtin.unrealized_conversion_cast", builtin::CAST);
    for table in tables::STANDARD {
        registry.add_dialect(table);
    }
    registry.entry_mut(Name::new("func.func")).isolation = Isolation::Body;
    registry.add_directive("", "DynamicIndexList", lists::DYNAMIC_INDEX_LIST);
    arith::add(registry);
    math::add(registry);
    memref::add(registry);
    stablehlo::add(registry);
    tensor::add(registry);
}

/// Adds our hook for the op called `name`, whose definition is being registered, unless it has one.
/// Until then the op stays generic, as a tool that reads the output may not know its dialect either.
pub(crate) fn attach(registry: &mut Registry, name: Name) {
    if let (None, Some(hook)) = (registry.entry_mut(name).hook, op_hook(name)) {
        registry.add_op(name.as_str(), hook);
    }
    if name.as_str() == "stablehlo.custom_call" {
        stablehlo::add_companions(registry);
    }
}

fn op_hook(name: Name) -> Option<OpHook> {
    match name.as_str().split_once('.')? {
        ("arith", mnemonic) => arith::hook(mnemonic),
        ("cf", mnemonic) => cf::hook(mnemonic),
        ("chlo", "scan") => Some(stablehlo::SCAN),
        ("func", "func") => Some(func::FUNCTION.default_dialect("func")),
        ("memref", mnemonic) => memref::hook(mnemonic),
        ("scf", mnemonic) => scf::hook(mnemonic),
        ("stablehlo", mnemonic) => stablehlo::hook(mnemonic),
        _ => None,
    }
}
