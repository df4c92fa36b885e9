//! The custom syntax of ops, and the hooks that say what an `assemblyFormat` cannot.
//!
//! A [`Registry`] knows how each op is written. An op that it does not know is read and printed in
//! the generic form.
//!
//! ```
//! use drr_ir::Syntax;
//! use drr_ir::syntax::{Draft, OpHook, OpView, Parser, Printer, Registry, Result};
//!
//! // %y = toy.twice %x : i32
//! fn parse(parser: &mut Parser, op: &mut Draft) -> Result<()> {
//!     let input = parser.operand()?;
//!     parser.attr_dict(&mut op.attributes)?;
//!     parser.expect(":")?;
//!     let ty = parser.ty()?;
//!     op.operands.push(parser.resolve(input, ty)?);
//!     op.result_types.push(ty);
//!     Ok(())
//! }
//!
//! fn print(printer: &mut Printer, op: &mut OpView) -> Option<()> {
//!     if op.operands.len() != 1 || op.result_types != op.operand_types {
//!         return None;
//!     }
//!     printer.text(" ");
//!     printer.operands(&op.operands);
//!     printer.attr_dict(op);
//!     printer.text(" : ");
//!     printer.types(&op.result_types);
//!     Some(())
//! }
//!
//! let mut registry = Registry::new();
//! registry.add_op("toy.twice", OpHook::new(parse, print));
//!
//! let document = registry.parse("%x = arith.constant 1 : i32  %y = toy.twice %x : i32")?;
//! assert!(registry.to_text(&document, Syntax::Short).contains("%1 = toy.twice %0 : i32"));
//! assert!(registry.to_text(&document, Syntax::Generic).contains(r#""toy.twice"(%0)"#));
//! # Ok::<(), drr_ir::ParseError>(())
//! ```

mod hook;
mod registry;

use drr_runtime::{Attr, Name, Type};
use smallvec::SmallVec;

pub use drr_runtime::api::format::{ParameterHook, ParameterParser};

pub(crate) use self::hook::Isolation;
pub use self::hook::OpHook;
pub use self::registry::Registry;
pub(crate) use self::registry::{Entry, OPAQUE_PROPERTIES, OPERAND_SEGMENT_SIZES};
pub use crate::dialects::func::{FUNCTION, RETURN};
pub use crate::format::{Directive, DirectiveHook, DirectiveView, Inference, InferenceHook};
pub use crate::parse::{Argument, Draft, Operand, Parser};
pub use crate::print::{Omit, OpView, Printer};

/// What a parsing hook returns.
pub type Result<T> = std::result::Result<T, crate::ParseError>;

/// A short list of operands whose types are not known yet.
pub type Operands = SmallVec<[Operand; 8]>;

/// A short list of types.
pub type Types = SmallVec<[Type; 8]>;

/// A short list of named attributes.
pub type Entries = SmallVec<[(Name, Attr); 8]>;

/// For a printing hook: with `?`, it leaves the op to the generic form unless `condition` holds.
#[inline]
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

#[cfg(all(doctest, feature = "opt"))]
#[doc = include_str!("../../../../docs/syntax.md")]
struct Manual;
