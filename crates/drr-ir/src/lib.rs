//! A compact MLIR-style IR with a parser and printer for MLIR text.
//!
//! A [`Document`] is a parsed file, and its [`Body`] is what rules rewrite. [`syntax`] has the
//! custom syntax of ops. The feature `opt` adds
//! the `main` of a command-line tool.

mod body;
mod dialects;
mod document;
mod format;
#[cfg(feature = "meanings")]
mod host;
pub mod limits;
#[cfg(feature = "opt")]
pub mod opt;
mod parse;
mod print;
mod source;
pub mod syntax;

pub use body::{Block, Body, Location, LocationKind, Op, OpParts, Region, Value};
pub use document::Document;
#[cfg(feature = "meanings")]
pub use host::BodyHost;
pub use parse::{Locations, ParseError, parse_attribute, parse_type};
pub use print::Syntax;
pub use source::SourceText;
