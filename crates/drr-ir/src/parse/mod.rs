//! The parser for MLIR text.
//!
//! It is written by hand, and reads bytes with no token stream in between. `drr-builtin` reads
//! types, attributes and locations; the files here read ops into a body.

mod ops;
mod regions;
mod scope;
mod short_forms;

use std::io::BufRead;
use std::ops::Range;

use drr_runtime::{Attr, Type};

use self::ops::Parser;
use crate::{Document, SourceText};
pub use drr_builtin::parse::error::ParseError;
use drr_builtin::parse::scanner::Scanner;

impl Document {
    /// Parses MLIR text.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Self::read(&mut text.as_ref())
    }

    /// Parses MLIR text as it arrives, without holding all of it.
    pub fn read(input: &mut dyn BufRead) -> Result<Self, ParseError> {
        Parser::new(Scanner::new(input, 0), None).document()
    }

    /// Parses the bytes of `source` in `range`. Offsets count from the start of `source`.
    pub fn parse_part(
        source: &SourceText<'_>,
        range: Range<usize>,
        locations: Locations,
    ) -> Result<Self, ParseError> {
        let mut input = &source.bytes()[range.clone()];
        let located_in = (locations == Locations::All).then_some(source);
        Parser::new(Scanner::new(&mut input, range.start), located_in).document()
    }
}

/// Which ops and arguments get a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locations {
    /// Those that have a `loc(…)` in the text.
    Written,
    /// All: the others get their own file, line and column.
    All,
}

/// Parses a type, such as `tensor<2x?xf32>`.
pub fn parse_type(text: &str) -> Result<Type, ParseError> {
    text.parse()
}

/// Parses an attribute, such as `dense<[1, 2]> : tensor<2xi32>`.
pub fn parse_attribute(text: &str) -> Result<Attr, ParseError> {
    text.parse()
}
