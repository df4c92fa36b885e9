//! What is wrong with a piece of MLIR text.

use std::fmt::{self, Write};

pub type Result<T> = std::result::Result<T, ParseError>;

/// The first fault in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

/// Boxed, so that the parser's results fit in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    offset: u32,
    message: String,
    help: Option<String>,
}

impl ParseError {
    #[cold]
    #[doc(hidden)]
    pub fn new(offset: u32, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            offset,
            message: message.into(),
            help: None,
        }))
    }

    #[cold]
    #[doc(hidden)]
    pub fn past_limit(offset: u32, what: &str, limit: impl fmt::Display) -> Self {
        Self::new(offset, format!("{what} exceeds the limit of {limit}"))
    }

    #[doc(hidden)]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The byte offset of the fault in the input.
    pub fn offset(&self) -> u32 {
        self.0.offset
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl std::error::Error for ParseError {}

/// `item` in backticks, cut short: a message must not echo a megabyte of input.
pub fn quoted(item: impl fmt::Display) -> String {
    let mut text = LimitedText::new(120);
    let ellipsis = if write!(text, "{item}").is_ok() {
        ""
    } else {
        "…"
    };
    format!("`{}{ellipsis}`", text.text)
}

/// A string that stops whoever writes to it, with an error, rather than exceed `limit` bytes.
pub struct LimitedText {
    pub text: String,
    limit: usize,
}

impl LimitedText {
    pub fn new(limit: usize) -> Self {
        Self {
            text: String::new(),
            limit,
        }
    }
}

impl Write for LimitedText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = text.floor_char_boundary(self.limit - self.text.len());
        self.text += &text[..fitting];
        if fitting == text.len() {
            Ok(())
        } else {
            Err(fmt::Error)
        }
    }
}
