//! `StringRef` and `std::string`. Computed text is interned, so that every string is `&'static str`.

use crate::Name;

pub(super) fn interned(text: &str) -> &'static str {
    Name::new(text).as_str()
}

pub fn name(text: &str) -> Name {
    Name::new(text)
}

#[inline]
pub fn name_text(name: Name) -> &'static str {
    name.as_str()
}

pub fn text_length(text: &str) -> u64 {
    text.len() as u64
}

pub fn text_byte(text: &str, index: u64) -> Option<i8> {
    super::item(text.bytes(), index).map(u8::cast_signed)
}

pub fn find_byte(text: &str, byte: i8) -> u64 {
    let position = text.bytes().position(|own| own.cast_signed() == byte);
    position.map_or(u64::MAX, |position| position as u64)
}

pub fn starts_with(text: &str, prefix: &str) -> bool {
    text.starts_with(prefix)
}

pub fn ends_with(text: &str, suffix: &str) -> bool {
    text.ends_with(suffix)
}

pub fn compare_text(left: &str, right: &str) -> i32 {
    left.cmp(right) as i32
}

pub fn contains_text(text: &str, part: &str) -> bool {
    text.contains(part)
}

/// Both ends are clamped. Fails inside a character.
pub fn substring(text: &'static str, start: u64, length: u64) -> Option<&'static str> {
    let clamp = |position: u64| position.min(text_length(text)) as usize;
    text.get(clamp(start)..clamp(start.saturating_add(length)))
}

pub fn text_before(text: &'static str, separator: &str) -> &'static str {
    text.split_once(separator)
        .map_or(text, |(before, _)| before)
}

pub fn lower_case(text: &str) -> &'static str {
    interned(&text.to_ascii_lowercase())
}

pub fn upper_case(text: &str) -> &'static str {
    interned(&text.to_ascii_uppercase())
}

pub fn join_text(left: &str, right: &str) -> &'static str {
    interned(&[left, right].concat())
}

pub fn repeated_byte(count: u64, byte: i8) -> Option<&'static str> {
    let bytes = super::collect(super::repeated(count, byte.cast_unsigned())?)?;
    str::from_utf8(&bytes).ok().map(interned)
}

pub fn printed(value: impl std::fmt::Display) -> &'static str {
    interned(&value.to_string())
}
