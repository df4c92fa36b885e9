//! The IR trait, rewriter and driver that drr's generated rules run on.

pub mod adapter;
pub mod api;
mod attribute;
mod cases;
pub mod conformance;
mod definition;
mod dense;
pub mod dialect_body;
mod driver;
mod folder;
mod interner;
mod ir;
mod name;
mod numbers;
mod op_table;
mod pattern;
mod rewriter;
mod rule_set;
mod shorthand;
mod text;
mod types;

pub use attribute::{Attr, AttrKind};
pub use cases::Cases;
pub use definition::{Arity, AttrSlot, OpDefinition, OpKinds, Traits, ValueSlot};
pub use dense::{DenseArray, DenseElements};
pub use driver::{
    Driver, Explanation, Report, RewriteError, RuleName, Runaway, TraceEntry, Violation, Worker,
};
pub use folder::{FoldResult, FoldWhen, Folded, Folder};
pub use ir::{EditAttributes, Ir, ShapedTypes, Values};
pub use name::{Name, StaticName};
pub use numbers::{ApFloat, ApInt, FloatKind};
pub use pattern::Pattern;
pub use rewriter::Rewriter;
pub use rule_set::{Check, Clue, Hop, RuleInfo, RuleSet, RuleSetInfo};
pub use smallvec::{SmallVec, smallvec};
pub use text::{Aliases, TextWriter};
pub use types::{DYNAMIC, Signedness, Type, TypeKind};
