//! Why a GraphDef cannot be read.

use std::fmt;

/// A fault in a GraphDef, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The cause, with the name of the node if there is one.
    pub message: String,
    /// The place, in a text file. For a binary file the message has it.
    pub position: Option<TextPosition>,
}

/// A place in a text GraphDef.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPosition {
    /// The offset in bytes.
    pub offset: usize,
    /// The line, from 1.
    pub line: usize,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>, position: Option<TextPosition>) -> Self {
        Self {
            message: message.into(),
            position,
        }
    }

    pub(crate) fn in_text(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self::new(message, Some(TextPosition::START.advanced(text, offset)))
    }
}

impl TextPosition {
    pub(crate) const START: Self = Self { offset: 0, line: 1 };

    /// The position of a later `offset`.
    pub(crate) fn advanced(self, text: &str, offset: usize) -> Self {
        let passed = &text.as_bytes()[self.offset..offset];
        let line = self.line + memchr::memchr_iter(b'\n', passed).count();
        Self { offset, line }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.position {
            write!(f, "line {}: ", position.line)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// A string field of the input.
pub(crate) fn text<'a>(bytes: &'a [u8], subject: &str) -> Result<&'a str, String> {
    str::from_utf8(bytes).map_err(|_| format!("{subject} is not UTF-8"))
}

/// A name from the input, fit for a message.
pub(crate) fn quoted(name: &str) -> String {
    format!("`{}`", shortened(name))
}

/// Text from the input, cut to a length fit for a message and without control characters.
pub(crate) fn shortened(text: &str) -> String {
    const MAX_LENGTH: usize = 200;
    let mut short = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == MAX_LENGTH => return short + "...",
            _ if character.is_control() => short.extend(character.escape_default()),
            _ => short.push(character),
        }
    }
    short
}
