//! Finds the placeholders in a snippet's text, whether or not it parses.

use std::fmt;
use std::ops::Range;

/// A placeholder that a rule gives a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Placeholder {
    /// `$_self`.
    SelfRef,
    /// `$_op`.
    Op,
    /// `$_loc`.
    Loc,
    /// `$N`, which is also part of `$M...` for `M <= N`.
    Index(usize),
    /// A name of the source pattern that the text uses as a C++ variable, first at this offset.
    Variable(usize),
}

impl fmt::Display for Placeholder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Placeholder::Index(index) => write!(out, "${index}"),
            Placeholder::Variable(offset) => write!(out, "$at{offset}"),
            Placeholder::SelfRef => out.write_str("$_self"),
            Placeholder::Loc => out.write_str("$_loc"),
            Placeholder::Op => out.write_str("$_op"),
        }
    }
}

/// One occurrence of a placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mention {
    One(Placeholder),
    /// `$N...`.
    Pack(usize),
    Builder,
    Context,
    /// `$_ir`, which Rust snippets have.
    Ir,
    /// `$_state`, likewise.
    State,
    Unknown,
}

impl Mention {
    pub fn covers(self, placeholder: Placeholder) -> bool {
        match (self, placeholder) {
            (Mention::Pack(first), Placeholder::Index(index)) => first <= index,
            _ => self == Mention::One(placeholder),
        }
    }
}

/// The placeholders outside string literals and comments, which C++ and Rust spell much alike.
pub(crate) fn mentions(code: &str) -> Vec<(Range<usize>, Mention)> {
    let mut found = Vec::new();
    let mut position = 0;
    while let Some(offset) = code[position..].find(['$', '"', '\'', '/']) {
        let start = position + offset;
        let rest = &code[start..];
        let length = if rest.starts_with('$') {
            let (length, mention) = mention(rest);
            found.push((start..start + length, mention));
            length
        } else {
            piece_length(rest)
        };
        position = start + length;
    }
    found
}

/// The length of the literal or comment that `code` starts with, or else of its first character.
pub(super) fn piece_length(code: &str) -> usize {
    match code.as_bytes() {
        [b'"', ..] => string_length(code),
        [b'\'', b'"' | b'$' | b' ', b'\'', ..] => 3,
        [b'\'', b'\\', b'"', b'\'', ..] => 4,
        [b'/', b'/', ..] => code.find('\n').unwrap_or(code.len()),
        [b'/', b'*', ..] => code[2..].find("*/").map_or(code.len(), |at| at + 4),
        _ => code.chars().next().map_or(0, char::len_utf8),
    }
}

/// The code with each placeholder that `spell` gives a text for replaced by it.
pub(crate) fn substituted(
    code: &str,
    mut spell: impl FnMut(Range<usize>, Mention) -> Option<String>,
) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (range, mention) in mentions(code) {
        if let Some(text) = spell(range.clone(), mention) {
            result.extend([&code[copied..range.start], &text]);
            copied = range.end;
        }
    }
    result + &code[copied..]
}

/// The words that may be variables, with their offsets. MLIR's C++ has one for each name of the source pattern.
pub(crate) fn variables(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    let words = code
        .as_bytes()
        .split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    words.filter_map(move |word| {
        let start = end;
        end += word.len() + 1;
        word.first()?;
        let (before, after) = (code[..start].trim_end(), code[end - 1..].trim_start());
        let is_other = ["$", ".", "->", "::", "\""]
            .iter()
            .any(|mark| before.ends_with(mark))
            || ["(", "::"].iter().any(|mark| after.starts_with(mark));
        (!is_other).then(|| (start, &code[start..end - 1]))
    })
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    let end = text.bytes().skip(1).position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    end.map_or(text.len(), |at| at + 2)
}

fn mention(text: &str) -> (usize, Mention) {
    let run = |test: fn(&u8) -> bool| 1 + text.bytes().skip(1).take_while(test).count();
    let end = run(u8::is_ascii_digit);
    if let Ok(index) = text[1..end].parse() {
        return match text[end..].starts_with("...") {
            true => (end + 3, Mention::Pack(index)),
            false => (end, Mention::One(Placeholder::Index(index))),
        };
    }
    let end = run(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let mention = match &text[..end] {
        "$_self" => Mention::One(Placeholder::SelfRef),
        "$_loc" => Mention::One(Placeholder::Loc),
        "$_op" => Mention::One(Placeholder::Op),
        "$_builder" => Mention::Builder,
        "$_ctxt" => Mention::Context,
        "$_ir" => Mention::Ir,
        "$_state" => Mention::State,
        _ => Mention::Unknown,
    };
    (end, mention)
}
