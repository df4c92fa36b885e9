//! Enums, and the types and attributes that dialects declare, which are kept as text.

use std::borrow::Cow;
use std::fmt::Display;

use super::strings::interned;
use super::{List, NameSet, integer_bits, printed};
use crate::{Attr, AttrKind, EnumDefinition, FlagSyntax, Name, Type, TypeKind};
use drr_builtin::dialect_body::{group_length, split_mnemonic};

/// A type or an attribute.
pub trait Handle: Copy {
    /// The dialect and the body, if a dialect declares it.
    fn dialect_text(self) -> Option<(Name, &'static str)>;
}

impl Handle for Type {
    #[inline]
    fn dialect_text(self) -> Option<(Name, &'static str)> {
        let TypeKind::Dialect { dialect, body } = *self.kind() else {
            return None;
        };
        Some((dialect, body))
    }
}

impl Handle for Attr {
    #[inline]
    fn dialect_text(self) -> Option<(Name, &'static str)> {
        let AttrKind::Dialect { dialect, body, .. } = self.kind() else {
            return None;
        };
        Some((dialect, body))
    }
}

#[inline]
pub fn has_mnemonic(handle: impl Handle, dialect: Name, mnemonic: &str) -> bool {
    handle
        .dialect_text()
        .is_some_and(|(own, body)| own == dialect && split_mnemonic(body).0 == mnemonic)
}

pub fn is_opaque(handle: impl Handle, known_dialects: &NameSet) -> bool {
    handle
        .dialect_text()
        .is_some_and(|(dialect, _)| !known_dialects.0.contains(&dialect))
}

/// An `assemblyFormat`: the text before, between and after the parameters.
pub struct DialectFormat {
    dialect: &'static str,
    pieces: Vec<&'static str>,
}

pub fn dialect_format(
    dialect: &'static str,
    pieces: impl IntoIterator<Item = &'static str>,
) -> DialectFormat {
    DialectFormat {
        dialect,
        pieces: pieces.into_iter().collect(),
    }
}

impl DialectFormat {
    fn body(&self, parameters: impl IntoIterator<Item = &'static str>) -> String {
        let mut parameters = parameters.into_iter();
        self.pieces
            .iter()
            .flat_map(|piece| [piece, parameters.next().unwrap_or_default()])
            .collect()
    }
}

pub fn dialect_type(
    format: &DialectFormat,
    parameters: impl IntoIterator<Item = &'static str>,
) -> Type {
    Type::dialect(format.dialect, &format.body(parameters))
}

pub fn dialect_attr(
    format: &DialectFormat,
    parameters: impl IntoIterator<Item = &'static str>,
) -> Attr {
    Attr::dialect(format.dialect, &format.body(parameters))
}

/// The text of the parameter that is printed at `position`.
pub fn dialect_parameter(
    handle: impl Handle,
    format: &DialectFormat,
    position: u64,
) -> Option<&'static str> {
    let (first, later) = format.pieces.split_first()?;
    let mut rest = after_piece(handle.dialect_text()?.1, first)?;
    let mut parameter = "";
    for piece in later.get(..=usize::try_from(position).ok()?)? {
        (parameter, rest) = split_at_piece(rest, piece)?;
    }
    Some(parameter.trim())
}

/// Spaces do not count, since people and printers place them differently.
fn after_piece(text: &'static str, piece: &str) -> Option<&'static str> {
    piece
        .chars()
        .filter(|wanted| *wanted != ' ')
        .try_fold(text, |rest, wanted| rest.trim_start().strip_prefix(wanted))
}

/// Splits around the first `piece` outside brackets and strings. An empty one stands for the end or a space.
fn split_at_piece(text: &'static str, piece: &str) -> Option<(&'static str, &'static str)> {
    let text = text.trim_start();
    match piece {
        "" => return Some((text, "")),
        " " => return text.split_once(' '),
        _ => {}
    }
    let mut position = 0;
    while position < text.len() {
        if let Some(rest) = text
            .get(position..)
            .and_then(|rest| after_piece(rest, piece))
        {
            return Some((&text[..position], rest));
        }
        position += group_length(&text.as_bytes()[position..]).ok()?;
    }
    None
}

pub fn printed_string(text: &str) -> &'static str {
    printed(Attr::string(text))
}

pub fn printed_list(items: impl IntoIterator<Item = impl Display>) -> &'static str {
    interned(
        &items
            .into_iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(", "),
    )
}

pub fn parsed_integer(text: &str) -> Option<i64> {
    text.parse()
        .ok()
        .or_else(|| text.parse().ok().map(u64::cast_signed))
        .or_else(|| text.parse::<bool>().ok().map(i64::from))
}

/// Fails on a string with escapes.
pub fn parsed_string(text: &'static str) -> Option<&'static str> {
    text.strip_prefix('"')?
        .strip_suffix('"')
        .filter(|inner| !inner.contains('\\'))
}

pub fn parsed_list(text: &str) -> Option<List<i64>> {
    text.trim_matches(['[', ']'])
        .split_terminator(',')
        .map(|item| parsed_integer(item.trim()))
        .collect()
}

/// The spelling and number of each case of an enum.
pub struct EnumCases(EnumDefinition);

pub fn enum_cases(cases: impl IntoIterator<Item = (&'static str, u64)>) -> EnumCases {
    EnumCases(EnumDefinition {
        name: "",
        width: u64::BITS,
        cases: Vec::leak(cases.into_iter().collect()),
        flags: None,
    })
}

pub fn bit_enum_cases(
    cases: impl IntoIterator<Item = (&'static str, u64)>,
    separator: &'static str,
    groups_first: bool,
) -> EnumCases {
    let flags = Some(FlagSyntax {
        separator,
        groups_first,
        quoted: false,
    });
    EnumCases(EnumDefinition {
        flags,
        ..enum_cases(cases).0
    })
}

pub fn is_enum_integer(attr: Attr, ty: Type, cases: &EnumCases) -> bool {
    attr.ty() == Some(ty) && integer_bits(attr).is_some_and(|value| cases.0.allows(value))
}

pub fn enum_text(value: u64, cases: &EnumCases) -> Option<&'static str> {
    Some(match cases.0.text(value)? {
        Cow::Borrowed(text) => text,
        Cow::Owned(text) => interned(&text),
    })
}

/// The number that the text spells, or null.
pub fn enum_value(text: &str, cases: &EnumCases) -> Option<u64> {
    cases.0.value(text)
}

/// The value of an `EnumProp`, which is stored as an integer or in its dialect's attribute.
pub fn property_enum(attr: Attr, cases: &EnumCases) -> Option<u64> {
    integer_bits(attr).or_else(|| {
        enum_value(
            split_mnemonic(attr.dialect_text()?.1)
                .1
                .trim_matches([' ', '<', '>']),
            cases,
        )
    })
}
