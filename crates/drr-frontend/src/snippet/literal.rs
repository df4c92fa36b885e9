//! The values and types of C++ literals, on a platform where `long` has 64 bits.

use super::syntax::Syntax;
use super::ty::{FloatTy, IntTy};

pub fn number(text: &str) -> Option<Syntax> {
    let text = text.replace('\'', "").to_ascii_lowercase();
    if !text.starts_with("0x") && text.contains(['.', 'e']) {
        return Some(match text.strip_suffix('f') {
            Some(digits) => Syntax::Float(digits.parse::<f32>().ok()?.into(), FloatTy::F32),
            None => Syntax::Float(text.parse().ok()?, FloatTy::F64),
        });
    }
    let digits = text.trim_end_matches(['u', 'l']);
    let suffix = &text[digits.len()..];
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', _, ..] => (8, digits),
        _ => (10, digits),
    };
    let value = u64::from_str_radix(digits, radix).ok()?;
    let allowed = |ty: &IntTy| {
        let sign_fits = if suffix.contains('u') {
            !ty.is_signed()
        } else {
            ty.is_signed() || radix != 10
        };
        sign_fits && (ty.bits() == 64 || !suffix.contains('l')) && i128::from(value) <= ty.largest()
    };
    let ty = [IntTy::I32, IntTy::U32, IntTy::I64]
        .into_iter()
        .find(allowed);
    Some(Syntax::Integer(value, ty.unwrap_or(IntTy::U64)))
}

/// The text between the quotes of a string or character literal.
pub fn quoted(text: &str) -> Option<String> {
    let mut rest = &text[1..text.len() - 1];
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend_from_slice(plain.as_bytes());
        let (byte, after) = unescape(escape)?;
        bytes.push(byte);
        rest = after;
    }
    bytes.extend_from_slice(rest.as_bytes());
    String::from_utf8(bytes).ok()
}

fn unescape(text: &str) -> Option<(u8, &str)> {
    let byte = match text.bytes().next()? {
        b'x' => return numeric_escape(&text[1..], 16, usize::MAX),
        b'0'..=b'7' => return numeric_escape(text, 8, 3),
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        same @ (b'\\' | b'"' | b'\'' | b'?') => same,
        _ => return None,
    };
    Some((byte, &text[1..]))
}

fn numeric_escape(text: &str, radix: u32, most_digits: usize) -> Option<(u8, &str)> {
    let length = text
        .chars()
        .take(most_digits)
        .take_while(|digit| digit.is_digit(radix))
        .count();
    Some((
        u8::from_str_radix(&text[..length], radix).ok()?,
        &text[length..],
    ))
}
