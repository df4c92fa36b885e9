//! The parser for MLIR text.
//!
//! It is written by hand, and reads bytes with no token stream in between. `drr-builtin` reads
//! types, attributes and locations; the files here read ops into a body.

mod custom;
mod ops;
mod regions;
mod scope;
mod signature;
mod slots;

use std::io::BufRead;
use std::ops::Range;

pub use drr_builtin::parse::error::ParseError;
use drr_builtin::parse::scanner::Scanner;
use drr_runtime::{Attr, Type};

pub use self::ops::{Draft, Parser};
pub use self::regions::Argument;
pub use self::scope::Operand;
use crate::source::decoded;
use crate::syntax::Registry;
use crate::{Document, SourceText};

impl Document {
    /// [Parses](Registry::parse) with the syntax of the dialects that every tool reads.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Registry::standard().parse(text)
    }

    /// Like [`Document::parse`], as the text arrives.
    pub fn read(input: &mut dyn BufRead) -> Result<Self, ParseError> {
        Registry::standard().read(input)
    }
}

impl Registry {
    /// Parses MLIR text.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Document, ParseError> {
        self.read(&mut text.as_ref())
    }

    /// Parses MLIR text as it arrives, without holding all of it.
    pub fn read(&self, input: &mut dyn BufRead) -> Result<Document, ParseError> {
        Parser::new(Scanner::new(&mut decoded(input), 0), self, None).document()
    }

    /// Parses the bytes of `source` in `range`. Offsets count from the start of `source`.
    pub fn parse_part(
        &self,
        source: &SourceText<'_>,
        range: Range<usize>,
        locations: Locations,
    ) -> Result<Document, ParseError> {
        let mut input = &source.bytes()[range.clone()];
        let located_in = (locations == Locations::All).then_some(source);
        Parser::new(Scanner::new(&mut input, range.start), self, located_in).document()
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
