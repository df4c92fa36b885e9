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

/// The dialects that come with MLIR, in order.
const MLIR_DIALECTS: &[&str] = &[
    "acc",
    "affine",
    "amdgpu",
    "amx",
    "arith",
    "arm_neon",
    "arm_sme",
    "arm_sve",
    "async",
    "bufferization",
    "builtin",
    "cf",
    "complex",
    "dlti",
    "emitc",
    "func",
    "gpu",
    "index",
    "irdl",
    "linalg",
    "llvm",
    "math",
    "memref",
    "ml_program",
    "mpi",
    "nvgpu",
    "nvvm",
    "omp",
    "pdl",
    "pdl_interp",
    "ptr",
    "quant",
    "rocdl",
    "scf",
    "shape",
    "shard",
    "smt",
    "sparse_tensor",
    "spirv",
    "tensor",
    "tosa",
    "transform",
    "ub",
    "vector",
    "wasmssa",
    "x86vector",
    "xegpu",
    "xevm",
];

/// Whether a compiler for these rules has the dialect's C++: it is MLIR's own, or the `.td` file declares it.
pub(super) fn is_registered(dialect: &str, declared: &NameSet) -> bool {
    MLIR_DIALECTS.binary_search(&dialect).is_ok() || declared.0.contains(&Name::new(dialect))
}

pub fn is_opaque(handle: impl Handle, declared: &NameSet) -> bool {
    let dialect = handle.dialect_text();
    dialect.is_some_and(|(dialect, _)| !is_registered(dialect.as_str(), declared))
}

pub fn is_of_dialect(handle: impl Handle, dialect: Name) -> bool {
    handle.dialect_text().is_some_and(|(own, _)| own == dialect)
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

/// MLIR prints a parameter of one byte as a character. Only a letter cannot be taken for something else.
pub fn printed_byte(byte: u8) -> Option<&'static str> {
    byte.is_ascii_alphabetic()
        .then(|| printed(char::from(byte)))
}

/// MLIR prints a `std::string` without quotes. Only words cannot be taken for something else.
pub fn printed_words(text: &'static str) -> Option<&'static str> {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || it == '_');
    text.split(' ').all(is_word).then_some(text)
}

pub fn parsed_integer(text: &str) -> Option<i64> {
    match *text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.into()),
        _ => text
            .parse()
            .ok()
            .or_else(|| Some(integer_bits(parsed_attr(text)?)?.cast_signed())),
    }
}

pub fn parsed_string(text: &'static str) -> Option<&'static str> {
    printed_words(text).or_else(|| parsed_attr(text)?.as_str())
}

pub fn parsed_attr(text: &str) -> Option<Attr> {
    text.parse().ok()
}

pub fn parsed_type(text: &str) -> Option<Type> {
    text.parse().ok()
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

/// Unlike MLIR's parser, `symbolize…` takes no quotes and no empty text.
pub fn enum_symbol(text: &str, cases: &EnumCases) -> Option<u64> {
    let is_bare = !text.is_empty() && !text.contains('"');
    let exact = cases
        .0
        .cases
        .iter()
        .find(|(own, _)| *own == text)
        .map(|(_, number)| *number);
    exact.or_else(|| {
        cases
            .0
            .value(text)
            .filter(|_| is_bare && cases.0.flags.is_some())
    })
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
