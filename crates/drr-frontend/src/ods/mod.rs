//! A typed model of what op definitions (ODS) declare: dialects, ops, types, attributes, enums and traits.
//!
//! Only this module knows the fields of those records. The public types own their data and outlive the
//! records. The others are views of one record, for the stages that translate its C++.

mod attr_or_type;
mod constraint;
mod cpp_name;
mod definition;
mod effects;
mod enums;
pub mod format;
mod inference;
mod op;
mod traits;
mod type_groups;

pub(crate) use attr_or_type::AttrOrType;
pub use attr_or_type::AttrOrTypeDef;
pub use constraint::ConstraintId;
pub(crate) use constraint::{Constraint, Pred, written};
pub use cpp_name::CppName;
pub use definition::{
    Argument, Arity, AttrSlot, BlockSlot, OpDefinition, OpId, PlainValue, ValueSlot,
};
pub use drr_tablegen::RecordId;
pub(crate) use enums::Enum;
pub use enums::{EnumAttr, EnumCase, EnumDefinition, EnumStorage, Flags};
pub(crate) use inference::{TypeSource, infer_result_types};
pub(crate) use op::{Declared, Op, OpRecord, Ops};
pub use traits::Trait;
pub(crate) use traits::{TraitRecord, traits_of};
pub(crate) use type_groups::Agreement;

use drr_tablegen::{Record, Records};
use rustc_hash::FxHashSet;

/// All that a file declares beside its ops, in the order of the source.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    /// The dialects.
    pub dialects: Vec<Dialect>,
    /// The types that their text tells apart.
    pub types: Vec<AttrOrTypeDef>,
    /// The attributes that their text tells apart.
    pub attributes: Vec<AttrOrTypeDef>,
    /// The enums and flag sets, each once.
    pub enums: Vec<EnumDefinition>,
}

/// A `Dialect` record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// What comes before the dot in the names of its ops, types and attributes.
    pub name: String,
    /// The C++ namespace, without a leading `::`.
    pub namespace: String,
    /// The one-line description.
    pub summary: String,
}

impl Declarations {
    pub(crate) fn read(records: &Records) -> Self {
        let definitions = |all: Vec<AttrOrType<'_>>| {
            let named = all.into_iter().filter(|it| it.has_mnemonic());
            named.map(AttrOrType::definition).collect()
        };
        // An enum can be declared twice, as an attribute and as a property.
        let mut seen = FxHashSet::default();
        let enums = Enum::all(records).filter(|it| seen.insert(it.cpp_name()));
        Declarations {
            dialects: Dialect::all(records).collect(),
            types: definitions(AttrOrType::types(records).collect()),
            attributes: definitions(AttrOrType::attributes(records).collect()),
            enums: enums.map(Enum::definition).collect(),
        }
    }
}

impl Dialect {
    pub(crate) fn all(records: &Records) -> impl Iterator<Item = Dialect> {
        records.derived_from("Dialect").map(Dialect::read)
    }

    fn read(record: Record<'_>) -> Self {
        Dialect {
            name: text(record, "name").to_owned(),
            namespace: cpp_name::relative(text(record, "cppNamespace")).to_owned(),
            summary: text(record, "summary").to_owned(),
        }
    }
}

/// A field's text without the space around it. An unset field is empty.
fn text<'r>(record: Record<'r>, field: &str) -> &'r str {
    record.string(field).unwrap_or_default().trim()
}

/// A field's text, unless it is unset or empty.
fn stated<'r>(record: Record<'r>, field: &str) -> Option<&'r str> {
    Some(text(record, field)).filter(|text| !text.is_empty())
}
