//! Lines and columns of an input, and messages that point into it.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};
use std::sync::OnceLock;

use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_width::UnicodeWidthStr;

use crate::ParseError;

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// How many characters of a line a message shows on each side of the fault.
const CONTEXT: usize = 80;

/// UTF-16 with a byte order mark as UTF-8. Other bytes pass as they are, since a string may hold any.
pub(crate) fn decoded(input: impl Read) -> impl BufRead {
    BufReader::new(
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build(input),
    )
}

/// The text of an input with its name, to turn byte offsets into places.
#[derive(Debug)]
pub struct SourceText<'a> {
    name: String,
    bytes: Cow<'a, [u8]>,
    line_starts: OnceLock<Vec<usize>>,
}

impl<'a> SourceText<'a> {
    /// `name` is what messages call the input. As in the parser, offsets count bytes of UTF-8.
    pub fn new(name: impl Into<String>, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        let mut text = Vec::new();
        (decoded(&*bytes.into()).read_to_end(&mut text)).expect("a slice can be read");
        Self {
            name: name.into(),
            bytes: text.into(),
            line_starts: OnceLock::new(),
        }
    }

    /// The name of the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// `name:line:column` for a byte offset. The column counts characters from one.
    pub fn place(&self, offset: usize) -> String {
        let (line, before) = self.line_up_to(offset);
        let column = before.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() + 1;
        format!("{}:{line}:{column}", self.name)
    }

    /// The lines that show `error` in place.
    pub fn render(&self, error: &ParseError) -> String {
        let mut text = self.render_at(error.offset() as usize, error.message());
        text.extend(error.help().map(|help| format!("help: {help}\n")));
        text
    }

    /// The lines of an error `message`, with a caret under the byte at `offset`.
    pub fn render_at(&self, offset: usize, message: &str) -> String {
        let (_, before) = self.line_up_to(offset);
        let after = self.bytes.get(offset..).unwrap_or_default();
        let after = after
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        // A character has at most four bytes, so this is all that can be shown.
        let reach = 4 * (CONTEXT + 1);
        let before = String::from_utf8_lossy(&before[before.len().saturating_sub(reach)..]);
        let after = String::from_utf8_lossy(&after[..after.len().min(reach)]);
        let before: String = visible(before.chars().rev()).chars().rev().collect();
        let after = visible(after.trim_end().chars());
        let indent = " ".repeat(before.width());
        format!(
            "{}: error: {message}\n  {before}{after}\n  {indent}^\n",
            self.place(offset)
        )
    }

    /// The number of the line that holds `offset`, and that line's text before it.
    pub(crate) fn line_up_to(&self, offset: usize) -> (usize, &[u8]) {
        let starts = self.line_starts.get_or_init(|| {
            let has_mark = self.bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
            let first = if has_mark { BYTE_ORDER_MARK.len() } else { 0 };
            let later = memchr::memchr_iter(b'\n', &self.bytes).map(|end| end + 1);
            std::iter::once(first).chain(later).collect()
        });
        let offset = offset.clamp(starts[0], self.bytes.len());
        let line = starts.partition_point(|&start| start <= offset);
        (line, &self.bytes[starts[line - 1]..offset])
    }
}

/// The first few characters, in a form whose width a terminal agrees on.
fn visible(mut characters: impl Iterator<Item = char>) -> String {
    let mut text = String::new();
    for character in characters.by_ref().take(CONTEXT) {
        match character {
            '\t' => text.push_str("    "),
            _ if character.is_control() => text.push(char::REPLACEMENT_CHARACTER),
            _ => text.push(character),
        }
    }
    text.extend(characters.next().map(|_| '…'));
    text
}
