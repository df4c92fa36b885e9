//! The IR trait, rewriter and driver that drr's generated rules run on.

pub mod adapter;
pub mod api;
mod cases;
pub mod conformance;
mod definition;
mod dialect;
mod driver;
mod enums;
mod folder;
#[doc(hidden)]
pub mod format;
mod ir;
mod op_table;
mod pattern;
mod rewriter;
mod rule_set;
mod shorthand;

pub use cases::Cases;
pub use definition::{Arity, AttrSlot, OpDefinition, OpKinds, Traits, ValueSlot};
pub use dialect::{AttrOrTypeDef, DialectTable};
pub use driver::{
    Driver, Explanation, Report, RewriteError, RuleName, Runaway, TraceEntry, Violation, Worker,
};
pub use drr_builtin::{
    Aliases, ApFloat, ApInt, Attr, AttrClass, AttrKind, DYNAMIC, DenseArray, DenseElements,
    FloatKind, Lease, Name, ParseError, Scope, Shared, Signedness, StaticName, TextWriter, Type,
    TypeKind,
};
pub use enums::{EnumAttr, EnumDefinition, FlagSyntax};
pub use folder::{FoldResult, FoldWhen, Folded, Folder};
pub use format::OpSyntax;
pub use ir::{EditAttributes, Ir, ShapedTypes, Values};
pub use pattern::Pattern;
pub use rewriter::Rewriter;
pub use rule_set::{Check, Clue, Hop, RuleInfo, RuleSet, RuleSetInfo};
pub use smallvec::{SmallVec, smallvec};
