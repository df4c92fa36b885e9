//! What is wrong with a piece of MLIR text.

use std::fmt::{self, Write};

pub(super) type Result<T> = std::result::Result<T, ParseError>;

/// The first fault in an input. [`SourceText::render`](crate::SourceText::render) shows it in
/// place.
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
    pub(super) fn new(offset: u32, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            offset,
            message: message.into(),
            help: None,
        }))
    }

    #[cold]
    pub(super) fn past_limit(offset: u32, what: &str, limit: impl fmt::Display) -> Self {
        Self::new(offset, format!("{what} exceeds the limit of {limit}"))
    }

    pub(super) fn with_help(mut self, help: impl Into<String>) -> Self {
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
pub(super) fn quoted(item: impl fmt::Display) -> String {
    struct Limited(String);
    impl Write for Limited {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().try_for_each(|character| {
                self.0.push(character);
                if self.0.len() < 120 {
                    Ok(())
                } else {
                    Err(fmt::Error)
                }
            })
        }
    }
    let mut text = Limited(String::new());
    let ellipsis = if write!(text, "{item}").is_ok() {
        ""
    } else {
        "…"
    };
    format!("`{}{ellipsis}`", text.0)
}
