//! Op names to Rust types.

use std::any::TypeId;

use drr_runtime::Name;
use pliron::context::Ptr;
use pliron::op::{Op, OpObj};
use pliron::operation::Operation;
use rustc_hash::FxHashMap;

/// What pliron needs to know of an op's Rust type in order to build one.
type OpType = (fn(Ptr<Operation>) -> OpObj, TypeId);

/// The ops that rules may build. Rules know an op by its name, but pliron by its Rust type.
///
/// Ops that rules only match need not be listed.
#[derive(Clone, Debug, Default)]
pub struct Builders(FxHashMap<Name, OpType>);

impl Builders {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the op `T`.
    #[must_use]
    pub fn op<T: Op>(mut self) -> Self {
        let name = Name::new(&T::get_opid_static().to_string());
        self.0.insert(name, T::get_concrete_op_info());
        self
    }

    pub(crate) fn get(&self, name: Name) -> Option<OpType> {
        self.0.get(&name).copied()
    }
}
