//! The text inside a dialect's type or attribute. Only its brackets and strings have a meaning.

use crate::parse::scanner::is_word_byte;
use smallvec::SmallVec;

use crate::{Attr, AttrKind, Type, TypeKind};

impl Type {
    /// The dialect and the leading name of a dialect type: `("quant", "uniform")` for
    /// `!quant.uniform<i8:f32, 0.5>`.
    pub fn dialect_mnemonic(self) -> Option<(&'static str, &'static str)> {
        let TypeKind::Dialect { dialect, body } = *self.kind() else {
            return None;
        };
        Some((dialect.as_str(), split_mnemonic(body).0))
    }

    /// The parameters of a dialect type: `i8:f32` and `0.5` for `!quant.uniform<i8:f32, 0.5>`.
    pub fn dialect_parameters(self) -> Option<Vec<&'static str>> {
        let TypeKind::Dialect { body, .. } = *self.kind() else {
            return None;
        };
        Some(parameters(body))
    }
}

impl Attr {
    /// The dialect and the leading name of a dialect attribute: `("vendor", "mode")` for both
    /// `#vendor.mode<on>` and `#vendor<mode on>`.
    pub fn dialect_mnemonic(self) -> Option<(&'static str, &'static str)> {
        let AttrKind::Dialect { dialect, body, .. } = self.kind() else {
            return None;
        };
        Some((dialect.as_str(), split_mnemonic(body).0))
    }

    /// The parameters of a dialect attribute: `on` for both `#vendor.mode<on>` and
    /// `#vendor<mode on>`.
    pub fn dialect_parameters(self) -> Option<Vec<&'static str>> {
        let AttrKind::Dialect { body, .. } = self.kind() else {
            return None;
        };
        Some(parameters(body))
    }
}

/// The length of the bracketed group or string that `bytes` starts with. The error is the offset
/// of a bracket or quote that has no partner.
pub fn group_length(bytes: &[u8]) -> Result<usize, usize> {
    let mut open = SmallVec::<[usize; 16]>::new();
    let mut position = 0;
    while let Some(&byte) = bytes.get(position) {
        match byte {
            b'<' | b'(' | b'[' | b'{' => open.push(position),
            b'-' if bytes.get(position + 1) == Some(&b'>') => position += 1,
            b'"' => position += string_length(&bytes[position..]).ok_or(position)? - 1,
            b'>' | b')' | b']' | b'}' => match (open.pop().map(|start| bytes[start]), byte) {
                (Some(b'<'), b'>')
                | (Some(b'('), b')')
                | (Some(b'['), b']')
                | (Some(b'{'), b'}') => {}
                _ => return Err(position),
            },
            _ => {}
        }
        position += 1;
        if open.is_empty() {
            return Ok(position);
        }
    }
    Err(open.pop().unwrap_or(0))
}

/// The length, with both quotes, of the string that `bytes` starts with, if it ends on its line.
#[inline]
pub fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut position = 1;
    loop {
        position += memchr::memchr3(b'"', b'\\', b'\n', bytes.get(position..)?)?;
        match bytes[position] {
            b'"' => return Some(position + 1),
            b'\\' => position += 2,
            _ => return None,
        }
    }
}

/// Whether two bodies differ at most in spacing.
pub(crate) fn is_same_text(first: &str, second: &str) -> bool {
    first == second || without_spacing(first) == without_spacing(second)
}

/// A hash that agrees with [`is_same_text`].
pub(crate) fn text_hash(body: &str) -> u64 {
    crate::interner::hash_of(&without_spacing(body)[..])
}

/// The body with one space wherever white space keeps two tokens apart, and none elsewhere.
fn without_spacing(body: &str) -> SmallVec<[u8; 128]> {
    let is_word =
        |byte: u8| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte) || !byte.is_ascii();
    let (mut text, mut rest) = (SmallVec::new(), body.trim_ascii().as_bytes());
    while let Some(&byte) = rest.first() {
        let mut length = 1;
        if byte == b'"' {
            length = string_length(rest).unwrap_or(rest.len());
            text.extend_from_slice(&rest[..length]);
        } else if byte.is_ascii_whitespace() {
            length = rest.len() - rest.trim_ascii_start().len();
            // `4 x f32` is the shape `4xf32`.
            let is_shape = matches!(
                (&text[..], &rest[length..]),
                ([.., b'0'..=b'9'], [b'x', ..]) | ([.., b'0'..=b'9' | b'?' | b'*' | b']', b'x'], _)
            );
            if let (Some(&before), Some(&after)) = (text.last(), rest.get(length))
                && (is_word(before) && is_word(after) && !is_shape || [before, after] == *b"->")
            {
                text.push(b' ');
            }
        } else {
            text.push(byte);
        }
        rest = &rest[length..];
    }
    text
}

/// The leading name of a body, and the rest.
pub fn split_mnemonic(body: &str) -> (&str, &str) {
    let is_name = |&byte: &u8| is_word_byte(byte) || byte == b'-';
    body.split_at(body.bytes().take_while(is_name).count())
}

fn parameters(body: &str) -> Vec<&str> {
    let rest = split_mnemonic(body).1.trim();
    let inside = rest
        .strip_prefix('<')
        .and_then(|rest| rest.strip_suffix('>'))
        .unwrap_or(rest);
    let mut parameters = Vec::new();
    let (mut start, mut position) = (0, 0);
    while let Some(&byte) = inside.as_bytes().get(position) {
        if byte == b',' {
            parameters.push(inside[start..position].trim());
            start = position + 1;
        }
        position += match byte {
            b'<' | b'(' | b'[' | b'{' | b'"' => {
                group_length(&inside.as_bytes()[position..]).unwrap_or(inside.len())
            }
            _ => 1,
        };
    }
    parameters.extend(Some(inside[start..].trim()).filter(|last| !last.is_empty()));
    parameters
}
