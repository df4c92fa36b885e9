//! Enums and flag sets.

use super::{CppName, stated, text};
use drr_tablegen::{Record, Records, Span};

/// An `EnumInfo`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnumDefinition {
    /// The C++ enum, which identifies it.
    pub class: CppName,
    /// Where it is defined.
    pub span: Span,
    /// The one-line description.
    pub summary: String,
    /// The number of bits, from 1 to 64.
    pub width: u32,
    /// In the order of their declaration.
    pub cases: Vec<EnumCase>,
    /// Present if a value is a set of cases.
    pub flags: Option<Flags>,
}

/// One case of an enum, or a bit or a group of bits of a flag set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnumCase {
    /// The name in C++.
    pub symbol: String,
    /// The spelling in MLIR text.
    pub text: String,
    /// The number, cut to the enum's width.
    pub value: u64,
}

/// How a set of flags is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flags {
    /// What stands between two flags.
    pub separator: String,
    /// Whether a group is written in place of its bits.
    pub groups_first: bool,
    /// Whether a set of several flags is written as a string.
    pub quoted: bool,
}

/// An enum as an attribute slot holds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EnumAttr {
    /// The enum's [`class`](EnumDefinition::class).
    pub class: CppName,
    /// The attribute that holds a value.
    pub storage: EnumStorage,
}

/// The attribute that holds the value of an enum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EnumStorage {
    /// A signless integer of the enum's width.
    Integer,
    /// A dialect's attribute, whose body is the value's spelling between two texts.
    Dialect {
        /// The dialect's name.
        dialect: String,
        /// The mnemonic, and what follows it.
        before: String,
        /// The end of the body.
        after: String,
    },
}

/// An `EnumInfo` record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Enum<'r>(pub(crate) Record<'r>);

impl<'r> Enum<'r> {
    pub(crate) fn all(records: &'r Records) -> impl Iterator<Item = Self> {
        records.derived_from("EnumInfo").map(Enum)
    }

    /// The enum of an attribute. That of any other kind of attribute has no cases.
    pub(crate) fn held_by(attribute: Record<'r>) -> Self {
        Enum(attribute.def("enum").unwrap_or(attribute))
    }

    pub(crate) fn cpp_name(self) -> CppName {
        CppName::within(self.0, text(self.0, "className"))
    }

    /// Whether the enum is also the constraint of an integer attribute.
    pub(crate) fn is_integer_attribute(self) -> bool {
        self.0.is_a("EnumAttrInfo")
    }

    /// Whether it is one, and its `operator<<` writes a set of several flags as a string.
    pub(crate) fn is_quoted_integer_attribute(self) -> bool {
        self.is_integer_attribute() && self.0.bit("printBitEnumQuoted")
    }

    /// The C++ class of the integer attributes that hold the enum, if they have one of their own.
    pub(crate) fn attribute_class(self) -> Option<CppName> {
        let name = stated(self.0, "specializedAttrClassName");
        let name = name.filter(|_| self.0.bit("genSpecializedAttr"))?;
        Some(CppName::within(self.0, name))
    }

    /// The C++ function that spells a value.
    pub(crate) fn stringifier(self) -> &'r str {
        text(self.0, "symbolToStringFnName")
    }

    /// It also serves a single case, which knows the width of its enum.
    pub(crate) fn width(self) -> u32 {
        let width = self.0.int("bitwidth").or_else(|| self.0.int("width"));
        width.unwrap_or(32).clamp(1, 64) as u32
    }

    /// The bits that a value can have.
    pub(crate) fn valid_bits(self) -> i64 {
        self.0.int("validBits").unwrap_or(-1)
    }

    pub(crate) fn cases(self) -> impl Iterator<Item = EnumCase> {
        let mask = u64::MAX >> (64 - self.width());
        self.0.defs("enumerants").map(move |case| EnumCase {
            symbol: text(case, "symbol").to_owned(),
            text: case.string("str").unwrap_or_default().to_owned(),
            value: case.int("value").unwrap_or(0).cast_unsigned() & mask,
        })
    }

    pub(crate) fn flags(self) -> Option<Flags> {
        Some(Flags {
            separator: self.0.string("separator")?.to_owned(),
            groups_first: self.0.bit("printBitEnumPrimaryGroups"),
            // An enum that is also an integer attribute has a printer of its own, which never quotes.
            quoted: self.0.bit("printBitEnumQuoted") && !self.is_integer_attribute(),
        })
    }

    pub(crate) fn as_integer(self) -> EnumAttr {
        EnumAttr {
            class: self.cpp_name(),
            storage: EnumStorage::Integer,
        }
    }

    pub(crate) fn definition(self) -> EnumDefinition {
        EnumDefinition {
            class: self.cpp_name(),
            span: self.0.span(),
            summary: text(self.0, "summary").to_owned(),
            width: self.width(),
            cases: self.cases().collect(),
            flags: self.flags(),
        }
    }
}
