//! The syntax of a type or an attribute, written in Rust.

use drr_builtin::parse::error::{ParseError, Result};
use drr_builtin::parse::reader::Reader;

use super::{Field, eat_literal, is_at_literal};
use crate::{Attr, Name, Type};

/// Reads what follows the mnemonic of a type or an attribute, and gives it as the dialect prints it.
///
/// That text is the value: two are equal if their texts are. The hook must read its own text again.
pub type ParameterHook = fn(&mut ParameterParser<'_, '_>) -> Result<String>;

/// What a [`ParameterHook`] reads with.
pub struct ParameterParser<'r, 'a> {
    pub(super) reader: &'r mut Reader<'a>,
}

impl ParameterParser<'_, '_> {
    /// The first byte of the next token, or 0 at the end of the input.
    pub fn peek(&mut self) -> u8 {
        self.reader.scanner.peek()
    }

    /// Reads `token`, which is punctuation or a keyword, if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        is_at_literal(&mut self.reader.scanner, token) && self.expect(token).is_ok()
    }

    /// Reads `token`.
    pub fn expect(&mut self, token: &str) -> Result<()> {
        eat_literal(&mut self.reader.scanner, token)
    }

    /// Reads a bare word, or a string in its place.
    pub fn keyword(&mut self) -> Result<Name> {
        self.reader.name("a keyword")
    }

    /// Reads an integer with no type.
    pub fn integer(&mut self) -> Result<i64> {
        let value = Field::Signed(64).read(self.reader)?.as_i64();
        value.ok_or_else(|| self.expected("an integer"))
    }

    /// Reads the sizes of a shape, each with its `x`, as in `4x?x`. A `?` is [`DYNAMIC`](crate::DYNAMIC).
    pub fn dimensions(&mut self) -> Result<Vec<i64>> {
        self.reader.sizes().map(Vec::from_iter)
    }

    /// Reads a type.
    pub fn ty(&mut self) -> Result<Type> {
        self.reader.expanded(Reader::ty)
    }

    /// Reads an attribute, which may be a string or a number.
    pub fn attribute(&mut self) -> Result<Attr> {
        self.reader.expanded(Reader::attribute)
    }

    /// An error at the next token, which is not `wanted`.
    pub fn expected(&mut self, wanted: &str) -> ParseError {
        self.reader.scanner.expected(wanted)
    }
}
