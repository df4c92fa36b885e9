//! Tokens, read through a window that slides over the input.
//!
//! The text of a program is larger than its IR, so it is never held whole. The window always ends
//! at the end of a line. No token spans lines, so only the skipping of white space has to look for
//! more input.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};
use std::ops::Range;

use crate::dialect_body::{group_length, string_length};

use super::error::{ParseError, Result, quoted};
use crate::limits;

const CHUNK_BYTES: usize = 1 << 16;

/// A stretch of the window, valid until the next [`Scanner::release`].
pub type Token = Range<usize>;

pub struct Scanner<'a> {
    input: &'a mut dyn BufRead,
    window: Vec<u8>,
    /// The next byte of the window to read. It may be set back, up to the last release.
    pub position: usize,
    /// The offset of the window in the input.
    base: usize,
    /// Whether the first line ends in CRLF.
    has_crlf_lines: bool,
    /// Why the input ended early. It takes the place of the syntax error that follows from it.
    pub failure: Option<ParseError>,
}

impl<'a> Scanner<'a> {
    /// `base` is the offset that the first byte of `input` has in its file.
    pub fn new(input: &'a mut dyn BufRead, base: usize) -> Self {
        Self {
            input,
            window: Vec::new(),
            position: 0,
            base,
            has_crlf_lines: false,
            failure: None,
        }
    }

    /// Lets the window forget what has been read.
    #[inline]
    pub fn release(&mut self) {
        // Waiting until most is read keeps the moving of the rest linear.
        if self.position > CHUNK_BYTES / 2 && self.rest().len() < self.position / 16 {
            self.window.drain(..self.position);
            self.base += std::mem::take(&mut self.position);
        }
    }

    /// Reads about `bytes` more, up to the end of a line. False at the end of the input.
    #[cold]
    fn extend(&mut self, bytes: usize) -> bool {
        let before = self.window.len();
        if self.failure.is_some() {
            return false;
        }
        let outcome = self.read_lines(bytes);
        let offset = self.offset_of(before);
        if let Err(error) = outcome {
            self.failure = Some(ParseError::new(offset, format!("cannot read on: {error}")));
        } else if self.base + self.window.len() > limits::INPUT_BYTES {
            self.failure = Some(ParseError::past_limit(offset, "the input's size", "2 GiB"));
        }
        if self.failure.is_some() {
            self.window.truncate(before);
        }
        if before == 0 {
            let first_line = self.window.split(|&byte| byte == b'\n').next();
            self.has_crlf_lines |= first_line.is_some_and(|line| line.ends_with(b"\r"));
        }
        self.window.len() > before
    }

    fn read_lines(&mut self, bytes: usize) -> io::Result<usize> {
        let room = (limits::INPUT_BYTES + 1).saturating_sub(self.base + self.window.len());
        let mut input = (&mut self.input).take(room as u64);
        (&mut input)
            .take(bytes as u64)
            .read_to_end(&mut self.window)?;
        input.read_until(b'\n', &mut self.window)
    }

    /// The unread part of the window, which holds at least the rest of the line.
    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.window[self.position..]
    }

    #[inline]
    pub fn bytes(&self, token: Token) -> &[u8] {
        &self.window[token]
    }

    /// The text of a token that is known to be ASCII, or is only shown in a message.
    pub fn lossy(&self, token: Token) -> Cow<'_, str> {
        // Checking valid text is several times quicker than the lossy conversion.
        let bytes = self.bytes(token);
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }

    /// Text that is kept as it is written. In a file saved with CRLF, carriage returns are only line
    /// ends and go. Elsewhere they are part of a dialect's text, which MLIR compares byte for byte.
    pub fn verbatim(&self, token: Token) -> Result<Cow<'_, str>> {
        let text = self.utf8(self.bytes(token.clone()), token.start)?;
        Ok(if self.has_crlf_lines {
            text.replace("\r\n", "\n").into()
        } else {
            text.into()
        })
    }

    #[inline]
    pub fn utf8<'b>(&self, bytes: &'b [u8], position: usize) -> Result<&'b str> {
        str::from_utf8(bytes).map_err(|_| self.error_at(position, "this text is not UTF-8"))
    }

    #[inline]
    pub fn offset_of(&self, position: usize) -> u32 {
        (self.base + position) as u32
    }

    /// The offset in the input of the next token.
    #[inline]
    pub fn offset(&mut self) -> u32 {
        let position = self.start();
        self.offset_of(position)
    }

    /// The position in the window of the next token.
    #[inline]
    pub fn start(&mut self) -> usize {
        self.peek();
        self.position
    }

    /// Skips white space and comments. Gives the first byte of the next token, or 0 at the end.
    #[inline]
    pub fn peek(&mut self) -> u8 {
        loop {
            match self.window.get(self.position) {
                Some(b' ' | b'\n') => self.position += 1,
                Some(&byte) if byte > b' ' && byte != b'/' => return byte,
                _ => return self.peek_past_trivia(),
            }
        }
    }

    #[inline(never)]
    fn peek_past_trivia(&mut self) -> u8 {
        loop {
            match *self.rest() {
                [] => {
                    if !self.extend(CHUNK_BYTES) {
                        return 0;
                    }
                }
                [b' ' | b'\t' | b'\r' | b'\n', ..] => self.position += 1,
                [b'/', b'/', ..] => {
                    let rest = self.rest();
                    self.position += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                }
                [byte, ..] => return byte,
            }
        }
    }

    pub fn is_at_end(&mut self) -> bool {
        self.start() == self.window.len()
    }

    /// The very next byte, be it white space, or 0 at the end.
    #[inline]
    pub fn adjacent(&self) -> u8 {
        self.window.get(self.position).copied().unwrap_or(0)
    }

    /// Reads `text` if it comes next with just this spacing, which is quicker than token by token.
    #[inline(always)]
    pub fn eat_adjacent(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text.as_bytes());
        self.position += if found { text.len() } else { 0 };
        found
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.position += usize::from(found);
        found
    }

    #[inline]
    pub fn expect(&mut self, byte: u8) -> Result<()> {
        if self.eat(byte) {
            Ok(())
        } else {
            Err(self.expected_byte(byte))
        }
    }

    #[inline(always)]
    pub fn eat_text(&mut self, text: &str) -> bool {
        self.peek();
        self.eat_adjacent(text)
    }

    #[inline(always)]
    pub fn expect_text(&mut self, text: &str) -> Result<()> {
        if self.eat_text(text) {
            Ok(())
        } else {
            Err(self.expected(&quoted(text)))
        }
    }

    /// Like [`Self::eat_text`], but not at the start of a longer word.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let start = self.start();
        let found = self.eat_text(keyword) && !is_word_byte(self.adjacent());
        if !found {
            self.position = start;
        }
        found
    }

    /// Whether `{ ^` comes next.
    pub fn starts_labelled_region(&mut self) -> bool {
        let start = self.start();
        let found = self.eat(b'{') && self.peek() == b'^';
        self.position = start;
        found
    }

    /// After an item of a list: true at a comma, false at `close`.
    #[inline]
    pub fn has_more(&mut self, close: u8) -> Result<bool> {
        match self.peek() {
            byte if byte == b',' || byte == close => {
                self.position += 1;
                Ok(byte == b',')
            }
            _ => Err(self.expected_separator(close)),
        }
    }

    /// At the start of a list: reads `open`, and says whether an item comes before `close`.
    #[inline]
    pub fn has_items(&mut self, open: u8, close: u8) -> Result<bool> {
        self.expect(open)?;
        Ok(!self.eat(close))
    }

    #[inline]
    pub fn take_while(&mut self, accept: impl Fn(u8) -> bool) -> Token {
        let start = self.position;
        self.position += self.rest().iter().take_while(|&&byte| accept(byte)).count();
        start..self.position
    }

    /// A bare identifier, or an empty token if there is none.
    #[inline]
    pub fn word(&mut self) -> Token {
        match self.peek() {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.take_while(is_word_byte),
            _ => self.position..self.position,
        }
    }

    /// The name after `sigil`, such as `%` or `^`.
    #[inline]
    pub fn sigil_name(&mut self, sigil: u8) -> Result<Token> {
        self.expect(sigil)?;
        let name = match self.adjacent() {
            b'0'..=b'9' => self.take_while(|byte| byte.is_ascii_digit()),
            _ => self.take_while(is_name_byte),
        };
        if name.is_empty() {
            let message = format!("expected a name after `{}`", char::from(sigil));
            return Err(self.error_at(name.start - 1, message));
        }
        Ok(name)
    }

    /// A number in decimal digits that fits `T`.
    pub fn decimal<T: TryFrom<u64>>(&mut self) -> Result<T> {
        self.peek();
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        if digits.is_empty() {
            return Err(self.expected("a number"));
        }
        let value =
            decimal_value(self.bytes(digits.clone())).and_then(|value| value.try_into().ok());
        value.ok_or_else(|| self.error_at(digits.start, "this number is too large"))
    }

    /// A string, as the token between its quotes.
    #[inline]
    pub fn string(&mut self) -> Result<Token> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let start = self.position;
        let unclosed = || self.error_at(start, "this string does not end on its line");
        self.position += string_length(self.rest()).ok_or_else(unclosed)?;
        Ok(start + 1..self.position - 1)
    }

    /// The bytes that the token of a string stands for.
    #[inline]
    pub fn unescape(&self, token: Token) -> Result<Cow<'_, [u8]>> {
        let mut rest = self.bytes(token.clone());
        if !rest.contains(&b'\\') {
            return Ok(rest.into());
        }
        let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
        let mut bytes = Vec::with_capacity(rest.len());
        loop {
            let (byte, length) = match *rest {
                [] => return Ok(bytes.into()),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', byte @ (b'\\' | b'"'), ..] => (byte, 2),
                [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                    (digit(high) << 4 | digit(low), 3)
                }
                [b'\\', ..] => {
                    let error = self.error_at(token.end - rest.len(), "unknown escape in a string");
                    return Err(
                        error.with_help(r#"MLIR has \n, \t, \\, \" and two hexadecimal digits"#)
                    );
                }
                [byte, ..] => (byte, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
    }

    /// The bracketed group that starts here, with its brackets.
    pub fn group(&mut self) -> Result<Token> {
        let start = self.position;
        loop {
            let fault = match group_length(self.rest()) {
                Ok(length) => {
                    self.position += length;
                    return Ok(start..self.position);
                }
                Err(fault) => start + fault,
            };
            let byte = char::from(self.window[fault]);
            // Doubling the window keeps the repeated scans linear.
            if !"<([{".contains(byte) || !self.extend(self.rest().len().max(CHUNK_BYTES)) {
                return Err(self.error_at(fault, format!("this `{byte}` has no partner")));
            }
        }
    }

    /// Moves to the next `stop` that is outside strings and comments.
    pub fn skip_to(&mut self, stop: u8) -> Result<()> {
        loop {
            match self.peek() {
                byte if byte == stop => return Ok(()),
                b'"' => _ = self.string()?,
                _ if self.is_at_end() => return Err(self.expected_byte(stop)),
                _ => {
                    let rest = &self.rest()[1..];
                    self.position +=
                        1 + memchr::memchr3(stop, b'"', b'/', rest).unwrap_or(rest.len());
                }
            }
        }
    }

    #[cold]
    pub fn error_at(&self, position: usize, message: impl Into<String>) -> ParseError {
        ParseError::new(self.offset_of(position), message)
    }

    /// An error at the next token, which is not `wanted`.
    #[cold]
    pub fn expected(&mut self, wanted: &str) -> ParseError {
        let start = self.start();
        let word = self.take_while(is_word_byte);
        let character = self
            .lossy(start..self.window.len().min(start + 4))
            .chars()
            .next();
        let found = match character {
            None => "the end of the input".to_owned(),
            Some(_) if !word.is_empty() => quoted(self.lossy(word)),
            Some(character) if character.is_ascii_graphic() => quoted(character),
            Some(character) => quoted(character.escape_debug()),
        };
        self.error_at(start, format!("expected {wanted}, found {found}"))
    }

    #[cold]
    fn expected_byte(&mut self, byte: u8) -> ParseError {
        self.expected(&quoted(char::from(byte)))
    }

    #[cold]
    fn expected_separator(&mut self, close: u8) -> ParseError {
        self.expected(&format!("`,` or `{}`", char::from(close)))
    }
}

#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    // One load is quicker than the comparisons, which branch unpredictably.
    static TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Whether `byte` can be part of a name that follows a sigil.
#[inline]
pub fn is_name_byte(byte: u8) -> bool {
    is_word_byte(byte) || byte == b'-'
}

/// The value and the number of the digits that `text` starts with, if there are one to seven. It has
/// no loop, whose end a processor would guess wrongly.
#[inline(always)]
pub fn leading_digits(text: [u8; 8]) -> Option<(u32, usize)> {
    const ONES: u64 = u64::MAX / 0xFF;
    let values = u64::from_le_bytes(text) ^ (ONES * u64::from(b'0'));
    let others = (values.wrapping_add(ONES * (0x80 - 10)) | values) & (ONES << 7);
    let count = others.trailing_zeros() / 8;
    if !(1..8).contains(&count) {
        return None;
    }
    // Each step joins neighbours: first digits, then pairs, then fours.
    let digits = values << (64 - 8 * count);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(((fours * 10_000 + (fours >> 32)) as u32, count as usize))
}

/// The value of `digits`, unless one is not a digit or it overflows.
#[inline]
pub fn decimal_value(digits: &[u8]) -> Option<u64> {
    let add = |value: u64, digit: &u8| {
        value
            .checked_mul(10)?
            .checked_add(char::from(*digit).to_digit(10)?.into())
    };
    digits.iter().try_fold(0, add)
}
