//! The text inside a dialect's type or attribute. Only its brackets and strings have a meaning.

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
        let AttrKind::Dialect { dialect, body, .. } = *self.kind() else {
            return None;
        };
        Some((dialect.as_str(), split_mnemonic(body).0))
    }

    /// The parameters of a dialect attribute: `on` for both `#vendor.mode<on>` and
    /// `#vendor<mode on>`.
    pub fn dialect_parameters(self) -> Option<Vec<&'static str>> {
        let AttrKind::Dialect { body, .. } = *self.kind() else {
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

pub(crate) fn split_mnemonic(body: &str) -> (&str, &str) {
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._$-".contains(byte);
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
