//! Finds comments, directives and includes in the text of one file, stepping over strings and code.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr2_iter, memchr3};

use crate::allowance;
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};
use crate::stream::Stream;

pub enum Event {
    Directive(Directive, Span),
    /// The file name with its quotes.
    Include(Span),
    /// The codes of a `// drr: allow(…)` on a line of its own.
    Allow(Vec<Span>),
    End,
}

pub enum Directive {
    Define(Span),
    If { name: Span, is_defined: bool },
    Else,
    Endif,
}

pub struct Scanner<'a> {
    file: FileId,
    text: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(file: FileId, text: &'a str, offset: usize) -> Self {
        Self { file, text, offset }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Copies text up to the next event, without comments and the insides of code.
    /// Scanning can go on after an error.
    pub fn copy_text(&mut self, stream: &mut Stream) -> Result<Event, Diagnostic> {
        let mut copied = self.offset;
        // Where the last `/* */` ended, if nothing else came before it on its line.
        let mut blank_until = 0;
        loop {
            let rest = self.rest();
            let mut skipped = 0;
            // A plain loop, because build scripts run this unoptimised.
            while skipped < rest.len() && !matches!(rest[skipped], b'"' | b'[' | b'/' | b'#' | b'i')
            {
                skipped += 1;
            }
            self.offset += skipped;
            let start = self.offset;
            let event = match self.rest() {
                [] => Some(Ok(Event::End)),
                [b'"', ..] => {
                    self.skip_string();
                    continue;
                }
                [b'[', b'{', ..] => match self.skip_code() {
                    Ok(()) => {
                        self.copy(stream, copied..start + 2);
                        copied = self.offset - 2;
                        continue;
                    }
                    Err(error) => Some(Err(error)),
                },
                [b'/', b'/', ..] => {
                    let starts_line = self.starts_line(blank_until);
                    self.skip_line();
                    let comment = self.span_from(start + 2);
                    let codes = allowance::codes(&self.text[comment.range()], comment);
                    codes
                        .filter(|_| starts_line)
                        .map(|codes| Ok(Event::Allow(codes)))
                }
                [b'/', b'*', ..] => {
                    let starts_line = self.starts_line(blank_until);
                    let skipped = self.skip_block_comment();
                    blank_until = if starts_line { self.offset } else { 0 };
                    skipped.err().map(Err)
                }
                [b'#', ..]
                    if self.starts_line(blank_until)
                        && let Some(event) = self.directive() =>
                {
                    Some(event)
                }
                [b'i', b'n', b'c', ..] if self.at_include() => Some(self.include()),
                _ => {
                    self.offset += 1;
                    continue;
                }
            };
            self.copy(stream, copied..start);
            copied = self.offset;
            if let Some(event) = event {
                return event;
            }
        }
    }

    fn copy(&self, stream: &mut Stream, bytes: Range<usize>) {
        stream.push(&self.text[bytes.clone()], Span::new(self.file, bytes));
    }

    /// Skips disabled lines, which may hold any text, up to the next directive.
    pub fn skip_text(&mut self) -> Result<Event, Diagnostic> {
        while self.offset < self.text.len() {
            self.skip_blanks()?;
            if self.rest().starts_with(b"#")
                && let Some(event) = self.directive()
            {
                return event;
            }
            self.skip_line();
        }
        Ok(Event::End)
    }

    /// Reads the directive at a `#`, unless the `#` is the paste operator.
    fn directive(&mut self) -> Option<Result<Event, Diagnostic>> {
        let start = self.offset;
        let keyword = word(&self.text[start + 1..]);
        if !matches!(keyword, "define" | "ifdef" | "ifndef" | "else" | "endif") {
            return None;
        }
        self.offset += 1 + keyword.len();
        let directive = self.directive_arguments(keyword, self.span_from(start));
        if directive.is_err() {
            self.skip_line();
        }
        Some(directive)
    }

    fn directive_arguments(&mut self, keyword: &str, span: Span) -> Result<Event, Diagnostic> {
        let directive = match keyword {
            "else" => Directive::Else,
            "endif" => Directive::Endif,
            "define" => Directive::Define(self.macro_name(span)?),
            _ => Directive::If {
                name: self.macro_name(span)?,
                is_defined: keyword == "ifdef",
            },
        };
        self.skip_blanks()?;
        if let [] | [b'\n', ..] | [b'/', b'/', ..] = self.rest() {
            return Ok(Event::Directive(directive, span));
        }
        let length = self.text[self.offset..].lines().next().map_or(0, str::len);
        let excess = Span::new(self.file, self.offset..self.offset + length);
        let message = format!("only a comment may follow here on a `#{keyword}` line");
        Err(Diagnostic::error("bad-directive", message, excess))
    }

    fn macro_name(&mut self, directive: Span) -> Result<Span, Diagnostic> {
        self.skip_blanks()?;
        let start = self.offset;
        self.offset += word(&self.text[start..]).len();
        if self.offset == start {
            return Err(Diagnostic::error(
                "bad-directive",
                "a macro name must follow this",
                directive,
            ));
        }
        Ok(self.span_from(start))
    }

    fn at_include(&self) -> bool {
        let before = self.text.as_bytes()[..self.offset].last();
        word(&self.text[self.offset..]) == "include"
            && before.is_none_or(|&byte| !is_word_byte(byte) && byte != b'$')
    }

    fn include(&mut self) -> Result<Event, Diagnostic> {
        let keyword = Span::new(self.file, self.offset..self.offset + "include".len());
        self.offset = keyword.end as usize;
        self.skip_blanks()?;
        while let [b'\n', ..] | [b'/', b'/', ..] = self.rest() {
            self.skip_line();
            self.skip_blanks()?;
        }
        let start = self.offset;
        if self.rest().starts_with(b"\"") && self.skip_string() {
            return Ok(Event::Include(self.span_from(start)));
        }
        if !self.text[keyword.range().end..start].contains('\n') {
            self.skip_line();
        }
        Err(Diagnostic::error(
            "syntax-error",
            "expected a file name in quotes after `include`",
            keyword,
        ))
    }

    /// Whether only blanks lie between the start of the line, or else `blank_until`, and here.
    fn starts_line(&self, blank_until: usize) -> bool {
        let before = self.text[..self.offset].trim_end_matches([' ', '\t']);
        before.len() == blank_until || before.ends_with('\n')
    }

    /// Returns whether the string ends on its line. The parser reports one that does not.
    fn skip_string(&mut self) -> bool {
        self.offset += 1;
        while let Some(length) = memchr3(b'"', b'\\', b'\n', self.rest()) {
            self.offset += length;
            match self.rest() {
                [b'\n', ..] => return false,
                [b'\\', b'"' | b'\\', ..] => self.offset += 2,
                [b'\\', ..] => self.offset += 1,
                _ => {
                    self.offset += 1;
                    return true;
                }
            }
        }
        self.offset = self.text.len();
        false
    }

    fn skip_code(&mut self) -> Result<(), Diagnostic> {
        let rest = self.rest();
        let Some(end) = memchr_iter(b']', rest).find(|&end| rest[end - 1] == b'}') else {
            return Err(self.unterminated("this code has no closing `}]`"));
        };
        self.offset += end + 1;
        Ok(())
    }

    /// Skips spaces, tabs and block comments.
    fn skip_blanks(&mut self) -> Result<(), Diagnostic> {
        loop {
            match self.rest() {
                [b' ' | b'\t' | b'\r', ..] => self.offset += 1,
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    fn skip_line(&mut self) {
        self.offset += memchr(b'\n', self.rest()).map_or(self.rest().len(), |length| length + 1);
    }

    fn skip_block_comment(&mut self) -> Result<(), Diagnostic> {
        let rest = self.rest();
        let (mut depth, mut consumed) = (0_usize, 0);
        for index in memchr2_iter(b'/', b'*', rest) {
            match &rest[index..] {
                _ if index < consumed => continue,
                [b'/', b'*', ..] => depth += 1,
                [b'*', b'/', ..] => depth -= 1,
                _ => continue,
            }
            consumed = index + 2;
            if depth == 0 {
                self.offset += consumed;
                return Ok(());
            }
        }
        Err(self.unterminated("this comment has no closing `*/`"))
    }

    /// Gives up on the rest of the file, which starts with a bracket of two characters.
    fn unterminated(&mut self, message: &str) -> Diagnostic {
        let opening = Span::new(self.file, self.offset..self.offset + 2);
        self.offset = self.text.len();
        Diagnostic::error("syntax-error", message, opening)
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(self.file, start..self.offset)
    }
}

/// The letters, digits and underscores at the start of `text`.
fn word(text: &str) -> &str {
    &text[..text
        .bytes()
        .position(|byte| !is_word_byte(byte))
        .unwrap_or(text.len())]
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
