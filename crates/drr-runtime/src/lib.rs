//! What drr's rules run on: the [`Ir`] trait, the [`Rewriter`] that edits an IR, and the [`Driver`] that
//! applies rules until none applies.
//!
//! Rules usually come from a `.td` file, through `drr-build`, and join a driver with [`Driver::rules`].
//! This one is written by hand, and runs on the IR of `drr-ir`:
//!
//! ```
//! use drr_ir::{Body, Document, Syntax};
//! use drr_runtime::{Driver, Ir, Pattern};
//!
//! // -(-x) = x. Each `?` stops the rule, and undoes whatever it has built.
//! let cancel = Pattern::<Body>::new("CancelNegations", "calc.neg", |rewriter, outer| {
//!     let inner = rewriter.defining_op(rewriter.operands(outer).next()?)?;
//!     let x = rewriter.operands(inner).next()?;
//!     (rewriter.name(inner) == rewriter.name(outer)).then_some(())?;
//!     rewriter.replace_root(&[x])
//! });
//!
//! let mut document = Document::parse(
//!     r#"%x = "calc.input"() : () -> i32
//!        %y = "calc.neg"(%x) : (i32) -> i32
//!        %z = "calc.neg"(%y) : (i32) -> i32
//!        "calc.output"(%z) : (i32) -> ()"#,
//! )?;
//! let report = Driver::new().pattern(cancel).run(&mut document.body)?;
//!
//! assert_eq!(report.count("CancelNegations"), 1);
//! assert!(document.to_text(Syntax::Short).contains(r#""calc.output"(%0)"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! | --- | --- |
//! | Run rules, and learn what they did | [`Driver`], [`Report`], [`Explanation`], [`RewriteError`] |
//! | Write a helper, a rule or a fold in Rust | [`Rewriter`], [`Pattern`], [`Folder`] |
//! | Read and make types and attributes | [`Type`], [`Attr`], [`ApInt`], [`ApFloat`], [`DenseElements`] |
//! | Run rules on an IR of your own | [`Ir`], the parts in [`adapter`], the tests in [`conformance`] |
//! | Ask what a dialect declares | [`DialectTable`], [`OpDefinition`] |

pub mod adapter;
#[doc(hidden)]
pub mod api;
pub mod conformance;
mod definition;
mod dialect;
mod driver;
mod enums;
mod folder;
mod ir;
mod op_table;
mod pattern;
mod rewriter;
mod rule_set;
mod shorthand;

pub use api::List;
use api::{Clue, Hop, format};
pub use definition::{Arity, AttrSlot, OpDefinition, Traits, ValueSlot};
pub use dialect::{AttrOrTypeDef, DialectTable};
pub use driver::{
    Driver, Explanation, Report, RewriteError, RuleName, Runaway, TraceEntry, Violation, Worker,
};
pub use drr_builtin::{
    Aliases, ApFloat, ApInt, Attr, AttrClass, AttrKind, DYNAMIC, DenseArray, DenseElements,
    FloatKind, Lease, Name, ParseError, Scope, Shared, Signedness, StaticName, TextWriter, Type,
    TypeKind,
};
pub use enums::{Enum, EnumAttr, EnumDefinition, FlagSyntax};
pub use folder::{FoldResult, FoldWhen, Folded, Folder};
pub use format::OpSyntax;
pub use ir::{EditAttributes, Ir, ShapedTypes, Values};
pub use pattern::Pattern;
pub use rewriter::Rewriter;
pub use rule_set::{RuleInfo, RuleSet, RuleSetInfo};
pub use smallvec::{SmallVec, smallvec};
