//! A compact MLIR-style IR with a parser and printer for MLIR text.

mod body;
mod document;
pub mod limits;
#[cfg(feature = "opt")]
pub mod opt;
mod parse;
mod print;
mod short_form;
mod source;

pub use body::{Block, Body, Location, LocationKind, Op, OpParts, Region, Value};
pub use document::Document;
pub use parse::{Locations, ParseError, parse_attribute, parse_type};
pub use print::Syntax;
pub use source::SourceText;
