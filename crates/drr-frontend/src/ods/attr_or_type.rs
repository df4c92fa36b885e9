//! The types and attributes that a dialect defines.

use super::{CppName, Dialect, Enum, EnumAttr, EnumStorage, stated, text};
use drr_tablegen::{DagArg, Record, RecordId, Records, Span};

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
    /// In the order of their declaration.
    pub parameters: Vec<Parameter>,
    /// Present if its format is only literals and parameters, each of which is always printed.
    pub spelling: Option<Spelling>,
    /// The enum of an `EnumAttr` that has a spelling.
    pub enumeration: Option<EnumAttr>,
}

/// A parameter of a type or an attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// The name without its `$`.
    pub name: String,
    /// Its type in C++.
    pub cpp_type: String,
    /// The C++ for its value where it is left out.
    pub default: Option<String>,
    /// Whether C++ of its own prints it, other than that of an enum or a string.
    pub has_own_printer: bool,
}

/// The body of a type or an attribute, with a gap for each parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// The parameters' positions, in the order in which they are printed.
    pub order: Vec<usize>,
    /// The text before, between and after them.
    pub pieces: Vec<String>,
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

    /// Whether C++ has a `get` that takes the parameters as they are declared.
    pub(crate) fn has_default_builder(self) -> bool {
        !self.0.bit("skipDefaultBuilders")
    }

    pub(crate) fn definition(self) -> AttrOrTypeDef {
        let entries = self.0.dag("parameters").into_iter();
        let parameters: Vec<_> = entries.flat_map(|dag| dag.args()).map(parameter).collect();
        let spelling = self.spelling(&parameters);
        AttrOrTypeDef {
            record: self.0.id(),
            span: self.0.span(),
            dialect: self.dialect().to_owned(),
            mnemonic: self.mnemonic().to_owned(),
            class: self.cpp_name(),
            summary: text(self.0, "summary").to_owned(),
            enumeration: spelling.as_ref().and_then(|it| self.held_enum(it)),
            spelling,
            parameters,
        }
    }

    /// The enum of an `EnumAttr` whose format drr can read and write.
    pub(super) fn enumeration(self) -> Option<EnumAttr> {
        self.0
            .is_a("EnumAttr")
            .then(|| self.definition().enumeration)?
    }

    fn held_enum(self, spelling: &Spelling) -> Option<EnumAttr> {
        let info = self.0.def("enum").filter(|_| self.0.is_a("EnumAttr"))?;
        let [before, after] = spelling.pieces.clone().try_into().ok()?;
        let storage = EnumStorage::Dialect {
            dialect: self.dialect().to_owned(),
            before,
            after,
        };
        let class = Enum(info).cpp_name();
        Some(EnumAttr { class, storage })
    }

    fn spelling(self, parameters: &[Parameter]) -> Option<Spelling> {
        let is_plain = |it: &Parameter| it.default.is_none() && !it.has_own_printer;
        if self.0.bit("hasCustomAssemblyFormat") || !parameters.iter().all(is_plain) {
            return None;
        }
        let mut speller = Speller {
            parameters,
            spelling: Spelling {
                order: Vec::new(),
                pieces: vec![stated(self.0, "mnemonic")?.to_owned()],
            },
            wants_space: true,
            after_punctuation: false,
        };
        let mut rest = text(self.0, "assemblyFormat");
        while !rest.is_empty() {
            rest = speller.element(rest)?.trim_start();
        }
        Some(speller.spelling).filter(|it| it.order.len() == parameters.len())
    }
}

fn parameter(entry: DagArg<'_>) -> Parameter {
    let record = entry.value.as_def();
    let field = |name| stated(record?, name);
    let prints_plainly = |it: Record<'_>| it.is_a("EnumParameter") || it.is_a("StringRefParameter");
    let cpp_type = entry.value.as_str().or(field("cppType"));
    Parameter {
        name: entry.name.map_or("", |name| name.text).to_owned(),
        cpp_type: cpp_type.unwrap_or_default().to_owned(),
        default: field("defaultValue").map(str::to_owned),
        has_own_printer: field("printer").is_some() && !record.is_some_and(prints_plainly),
    }
}

struct Speller<'a> {
    parameters: &'a [Parameter],
    spelling: Spelling,
    /// The state by which MLIR places spaces.
    wants_space: bool,
    after_punctuation: bool,
}

impl Speller<'_> {
    /// Reads one element of the format, and returns the text after it.
    fn element<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if let Some((literal, rest)) = text.strip_prefix('`').and_then(|text| text.split_once('`'))
        {
            self.literal(literal);
            return Some(rest);
        }
        let (is_struct, (list, rest)) = match text.strip_prefix("struct(") {
            Some(text) => (true, text.split_once(')')?),
            None => (
                false,
                text.split_at(
                    text.find([' ', '\n', '\t', '\r', '`'])
                        .unwrap_or(text.len()),
                ),
            ),
        };
        let parameters = self.parameters;
        let named = |name: &str| {
            parameters
                .iter()
                .position(|it| Some(it.name.as_str()) == name.trim().strip_prefix('$'))
        };
        let positions: Vec<usize> = match list.trim() {
            "params" => (0..parameters.len()).collect(),
            names => names.split(',').map(named).collect::<Option<_>>()?,
        };
        for (count, position) in positions.into_iter().enumerate() {
            if count > 0 {
                self.literal(",");
            }
            if is_struct {
                self.literal(&parameters[position].name);
                self.literal("=");
            }
            self.push(if self.wants_space || !self.after_punctuation {
                " "
            } else {
                ""
            });
            (self.wants_space, self.after_punctuation) = (true, false);
            self.spelling.order.push(position);
            self.spelling.pieces.push(String::new());
        }
        Some(rest)
    }

    fn literal(&mut self, literal: &str) {
        if literal.trim().is_empty() {
            self.push(literal);
            (self.wants_space, self.after_punctuation) = (false, true);
            return;
        }
        let hugging = if self.after_punctuation {
            ">)}],"
        } else {
            "<>(){}[],"
        };
        if self.wants_space && !(literal.len() == 1 && hugging.contains(literal)) {
            self.push(" ");
        }
        self.push(literal);
        self.wants_space = !(literal.len() == 1 && "<({[".contains(literal));
        self.after_punctuation =
            !literal.starts_with(|first: char| first == '_' || first.is_alphabetic());
    }

    fn push(&mut self, text: &str) {
        if let Some(last) = self.spelling.pieces.last_mut() {
            last.push_str(text);
        }
    }
}
