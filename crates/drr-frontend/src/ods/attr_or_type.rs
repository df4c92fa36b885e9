//! The types and attributes that a dialect defines.

use super::{CppName, Dialect, Enum, EnumAttr, EnumStorage, format, text};
use drr_tablegen::{Dag, DagArg, Record, RecordId, Records, Span};

/// A `TypeDef` or an `AttrDef`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttrOrTypeDef {
    /// The record that it was read from.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// The name of its dialect.
    pub dialect: String,
    /// What follows the dialect's name in MLIR text.
    pub mnemonic: String,
    /// The C++ class.
    pub class: CppName,
    /// The one-line description.
    pub summary: String,
    /// Its parameters and its format as text, by which two definitions are compared.
    pub signature: String,
    /// The enum of an `EnumAttr` whose format is its value between literals.
    pub enumeration: Option<EnumAttr>,
}

/// A `TypeDef` or `AttrDef` record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct AttrOrType<'r>(pub(crate) Record<'r>);

impl<'r> AttrOrType<'r> {
    pub(crate) fn types(records: &'r Records) -> impl Iterator<Item = Self> {
        records.derived_from("TypeDef").map(AttrOrType)
    }

    pub(crate) fn attributes(records: &'r Records) -> impl Iterator<Item = Self> {
        records.derived_from("AttrDef").map(AttrOrType)
    }

    pub(crate) fn dialect(self) -> &'r str {
        self.0.def("dialect").map_or("", |it| text(it, "name"))
    }

    /// The namespace in which constraints look for the class, whatever its own says.
    pub(crate) fn dialect_namespace(self) -> Option<String> {
        Some(Dialect::read(self.0.def("dialect")?).namespace)
    }

    pub(crate) fn is_type(self) -> bool {
        self.0.is_a("TypeDef")
    }

    pub(crate) fn mnemonic(self) -> &'r str {
        text(self.0, "mnemonic")
    }

    /// Whether instances can be told by their text. Builtin types have a syntax of their own.
    pub(crate) fn has_mnemonic(self) -> bool {
        !self.mnemonic().is_empty() && self.dialect() != "builtin"
    }

    pub(crate) fn cpp_name(self) -> CppName {
        CppName::within(self.0, text(self.0, "cppClassName"))
    }

    /// The number of parameters of the `get` that takes them as they are declared, if C++ has one.
    pub(crate) fn default_builder(self) -> Option<usize> {
        (!self.0.bit("skipDefaultBuilders")).then(|| self.parameters().count())
    }

    /// Whether ODS writes the accessors of the parameters, and not the author.
    pub(crate) fn has_accessors(self) -> bool {
        self.0.bit("genAccessors")
    }

    pub(super) fn parameters(self) -> impl Iterator<Item = DagArg<'r>> {
        self.0.dag("parameters").into_iter().flat_map(Dag::args)
    }

    pub(crate) fn definition(self) -> AttrOrTypeDef {
        AttrOrTypeDef {
            record: self.0.id(),
            span: self.0.span(),
            dialect: self.dialect().to_owned(),
            mnemonic: self.mnemonic().to_owned(),
            class: self.cpp_name(),
            summary: text(self.0, "summary").to_owned(),
            signature: self.signature(),
            enumeration: self.enumeration(),
        }
    }

    fn signature(self) -> String {
        let parameters = self.parameters().flat_map(|entry| {
            let field = |name| entry.value.as_def().map_or("", |it| text(it, name));
            let ty = entry.value.as_str().unwrap_or(field("cppType"));
            [
                entry.name.map_or("", |name| name.text),
                ty,
                field("defaultValue"),
            ]
        });
        let format = text(self.0, "assemblyFormat").split_whitespace();
        parameters.chain(format).collect::<Vec<_>>().join(" ")
    }

    /// The enum of an `EnumAttr` whose format drr can read and write.
    pub(super) fn enumeration(self) -> Option<EnumAttr> {
        let info = self.0.def("enum").filter(|_| self.0.is_a("EnumAttr"))?;
        let [before, after] = format::affixes(self)?;
        let storage = EnumStorage::Dialect {
            dialect: self.dialect().to_owned(),
            before,
            after,
        };
        let class = Enum(info).cpp_name();
        Some(EnumAttr { class, storage })
    }
}
