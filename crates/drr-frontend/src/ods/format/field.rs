//! The syntax of attributes, properties and parameters. In MLIR it follows from their C++ types.

use std::cell::OnceCell;

use drr_tablegen::{Record, Records, Sources};
use rustc_hash::FxHashMap;

use super::model::{Class, Code, Field, Quoting};
use crate::ods::cpp_name::relative;
use crate::ods::{AttrOrType, Constraint, Enum, OpRecord, TraitRecord, stated, text};

/// Containers such as `ArrayRef<std::optional<T>>` are opened this far.
const MAX_CONTAINERS: usize = 8;

/// MLIR's own classes of types. None has a short form.
const BUILTIN_TYPES: &[&str] = &[
    "BaseMemRefType",
    "ComplexType",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerType",
    "MemRefType",
    "NoneType",
    "RankedTensorType",
    "ShapedType",
    "TensorType",
    "TupleType",
    "Type",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
];

/// What the records declare under a C++ name.
#[derive(Clone, Copy)]
enum Named<'r> {
    Definition(AttrOrType<'r>),
    Enum(Enum<'r>),
    Interface(Record<'r>),
    Op(OpRecord<'r>),
}

/// Looks C++ names up among the records.
pub(super) struct Classes<'a, 'r> {
    records: &'r Records,
    pub sources: &'a Sources,
    /// Many files have no format, and so never need it.
    by_name: OnceCell<FxHashMap<String, Named<'r>>>,
}

impl<'a, 'r> Classes<'a, 'r> {
    pub fn new(records: &'r Records, sources: &'a Sources) -> Self {
        Self {
            records,
            sources,
            by_name: OnceCell::new(),
        }
    }

    fn index(&self) -> FxHashMap<String, Named<'r>> {
        let (records, mut index) = (self.records, FxHashMap::default());
        for it in AttrOrType::types(records).chain(AttrOrType::attributes(records)) {
            if it.has_mnemonic() {
                // Constraints look for the class in its dialect's namespace, whatever its own says.
                let names = [it.cpp_name().to_string(), text(it.0, "cppType").to_owned()];
                index.extend(names.map(|name| (relative(&name).to_owned(), Named::Definition(it))));
            }
        }
        for it in Enum::all(records) {
            index
                .entry(it.cpp_name().to_string())
                .or_insert(Named::Enum(it));
        }
        for it in TraitRecord::interfaces(records) {
            index.extend(
                it.cpp_name()
                    .map(|name| (name.to_string(), Named::Interface(it.0))),
            );
        }
        index.extend(OpRecord::all(records).map(|op| (op.cpp_name().to_string(), Named::Op(op))));
        index
    }

    /// Looks `path` up as C++ does in the namespace of `user`, with `mlir` in scope.
    fn find(&self, path: &str, user: Record<'r>) -> Option<Named<'r>> {
        let index = self.by_name.get_or_init(|| self.index());
        if let Some(absolute) = path.strip_prefix("::") {
            return index.get(absolute).copied();
        }
        let namespace = |record| stated(record, "cppNamespace");
        let own = namespace(user)
            .or_else(|| namespace(user.def("dialect")?))
            .map(relative);
        let enclosing = std::iter::successors(own, |inner| Some(inner.rsplit_once("::")?.0));
        let mut scopes = enclosing.chain(["mlir"]);
        let found = scopes.find_map(|scope| index.get(&format!("{scope}::{path}")));
        found.or_else(|| index.get(path)).copied()
    }

    /// The name in the IR of the op whose class is `path`.
    pub fn op_name(&self, path: &str, user: Record<'r>) -> Option<String> {
        match self.find(path, user)? {
            Named::Op(op) => Some(op.name()),
            _ => None,
        }
    }

    /// The definition of the class `path`, if its values are written without dialect and mnemonic.
    pub fn strippable(&self, path: &str, user: Record<'r>) -> Option<AttrOrType<'r>> {
        match self.find(path, user)? {
            Named::Definition(it) if has_own_syntax(it) => Some(it),
            _ => None,
        }
    }

    /// The syntax of an attribute of `op`.
    pub fn attribute(&self, constraint: Constraint<'r>, op: Record<'r>) -> Field {
        let base = constraint.innermost().0;
        let storage = constraint.storage_class().unwrap_or("::mlir::Attribute");
        if base.is_a("EnumAttrInfo") {
            return Field::Enum(Enum(base).as_integer(), Quoting::OneToken);
        }
        if base.name() == "SymbolNameAttr" {
            return Field::SymbolName;
        }
        let known = self.class(storage, op);
        let value_type = base
            .def("valueType")
            .or_else(|| constraint.0.def("valueType"));
        let value_type = value_type.and_then(|ty| Some((ty, builder(ty)?)));
        match (value_type, known) {
            (Some((ty, _)), Some(Field::Attribute(Class::String))) if ty.name() == "NoneType" => {
                Field::String
            }
            (Some((ty, code)), None | Some(Field::Attribute(Class::Any | Class::String)))
                if ty.name() != "NoneType" =>
            {
                Field::Typed(code)
            }
            (_, Some(field)) => field,
            // Its short form, if it has one, must not be taken for a builtin attribute.
            _ if base.is_a("DialectAttr") => Field::Attribute(Class::Dialect),
            _ => Field::Attribute(Class::Any),
        }
    }

    /// The syntax of a property of `op`, unless only C++ knows it.
    pub fn property(&self, constraint: Constraint<'r>, op: Record<'r>) -> Option<Field> {
        let base = constraint.innermost().0;
        let is_mlirs = |field| self.is_mlirs(constraint.0, field) && self.is_mlirs(base, field);
        if !["parser", "printer", "convertToAttribute"]
            .into_iter()
            .all(is_mlirs)
        {
            return None;
        }
        if base.is_a("EnumProp") {
            let value = Field::Enum(constraint.enumeration()?, Quoting::Bare);
            return Some(match stated(base, "mnemonic") {
                Some(name) => Field::Named(name.to_owned(), value.into()),
                None => value,
            });
        }
        self.stored(text(base, "storageType"), base, op, 0)
    }

    /// Whether the C++ in a field, if there is any, is MLIR's own and not the author's.
    pub fn is_mlirs(&self, record: Record<'r>, field: &str) -> bool {
        let code = record
            .field(field)
            .filter(|_| stated(record, field).is_some());
        code.is_none_or(|code| {
            self.sources
                .portable_name(code.span().file)
                .starts_with("mlir/IR/")
        })
    }

    /// A wrapper does not record what it wraps, so that is read from its storage and its summary.
    fn stored(
        &self,
        ty: &str,
        property: Record<'r>,
        op: Record<'r>,
        depth: usize,
    ) -> Option<Field> {
        let Some((container, item)) = split_template(ty).filter(|_| depth < MAX_CONTAINERS) else {
            return match self.plain(ty, op)? {
                Field::Bool if text(property, "summary").contains("unit") => Some(Field::Unit),
                field => Some(field),
            };
        };
        let item = self.stored(item, property, op, depth + 1)?;
        match (container, &item) {
            ("optional", Field::Optional(_) | Field::Explicit(_)) => None,
            ("optional", _) if text(property, "printer").contains("some<") => {
                Some(Field::Explicit(item.into()))
            }
            ("optional", _) => Some(Field::Optional(item.into())),
            ("SmallVector", Field::Signed(_) | Field::Unsigned(_) | Field::Bool) if depth > 0 => {
                None
            }
            ("SmallVector", &Field::Signed(width)) if property.is_a("IntArrayProp") => {
                Some(Field::Integers(width))
            }
            ("SmallVector", _) if depth > 0 || property.is_a("ArrayProp") => {
                (!property.is_a("IntArrayProp")).then(|| Field::Array(item.into()))
            }
            _ => None,
        }
    }

    /// The syntax of a parameter whose C++ type is `ty`, unless only C++ knows it.
    pub fn parameter(&self, ty: &str, owner: Record<'r>, is_enum_parameter: bool) -> Option<Field> {
        let single = |ty| match self.enumeration(ty, owner) {
            // Only the parser of an `EnumParameter` reads such flags one by one.
            Some(info) if !is_enum_parameter && info.is_quoted_integer_attribute() => {
                Some(Field::Enum(info.as_integer(), Quoting::OneCase))
            }
            _ => self.plain(ty, owner).or_else(|| self.class(ty, owner)),
        };
        match split_template(ty) {
            None => single(ty),
            Some(("optional", item)) => Some(self.qualified(single(item)?)),
            Some(("ArrayRef" | "SmallVector" | "vector", item)) => {
                Some(Field::List(single(item)?.into()))
            }
            Some(_) => None,
        }
    }

    /// A number, a string or an enum.
    fn plain(&self, ty: &str, user: Record<'r>) -> Option<Field> {
        let name = relative(ty)
            .trim_start_matches("std::")
            .trim_start_matches("llvm::");
        let width = |prefix| name.strip_prefix(prefix)?.strip_suffix("_t")?.parse().ok();
        let width = |prefix| width(prefix).filter(|width| [8, 16, 32, 64].contains(width));
        Some(match name {
            "bool" => Field::Bool,
            "string" | "StringRef" => Field::String,
            "int" => Field::Signed(32),
            "unsigned" | "unsigned int" => Field::Unsigned(32),
            "size_t" => Field::Unsigned(64),
            _ => match (width("int"), width("uint")) {
                (Some(width), _) => Field::Signed(width),
                (_, Some(width)) => Field::Unsigned(width),
                _ => {
                    let info = self.enumeration(ty, user)?;
                    Field::Enum(info.as_integer(), Quoting::Bare)
                }
            },
        })
    }

    pub fn enumeration(&self, ty: &str, user: Record<'r>) -> Option<Enum<'r>> {
        match self.find(ty, user)? {
            Named::Enum(info) => Some(info),
            _ => None,
        }
    }

    /// A class of types or of attributes.
    fn class(&self, ty: &str, user: Record<'r>) -> Option<Field> {
        let (is_type, class) = match self.find(ty, user) {
            Some(Named::Definition(it)) if has_own_syntax(it) => {
                return Some(Field::Stripped(it.0.id()));
            }
            Some(Named::Definition(it)) => (it.0.is_a("TypeDef"), Class::Dialect),
            Some(Named::Interface(it)) => (it.is_a("TypeInterface"), Class::Any),
            _ => return builtin_class(relative(ty).trim_start_matches("mlir::")),
        };
        Some(Field::Attribute(if is_type { Class::Type } else { class }))
    }
}

impl Classes<'_, '_> {
    /// The same value with its dialect and mnemonic, as `qualified(…)` asks.
    pub fn qualified(&self, field: Field) -> Field {
        match field {
            Field::Stripped(id) if self.records.record(id).is_a("TypeDef") => {
                Field::Attribute(Class::Type)
            }
            Field::Stripped(_) => Field::Attribute(Class::Dialect),
            Field::Integers(_) | Field::Floats(_) => Field::Attribute(Class::Any),
            Field::List(item) => Field::List(self.qualified(*item).into()),
            other => other,
        }
    }
}

fn builtin_class(name: &str) -> Option<Field> {
    Some(Field::Attribute(match name {
        "DenseBoolArrayAttr" => return Some(Field::Integers(1)),
        "DenseI8ArrayAttr" => return Some(Field::Integers(8)),
        "DenseI16ArrayAttr" => return Some(Field::Integers(16)),
        "DenseI32ArrayAttr" => return Some(Field::Integers(32)),
        "DenseI64ArrayAttr" => return Some(Field::Integers(64)),
        "DenseF32ArrayAttr" => return Some(Field::Floats(32)),
        "DenseF64ArrayAttr" => return Some(Field::Floats(64)),
        "ArrayAttr" => Class::Array,
        "DictionaryAttr" => Class::Dictionary,
        "StringAttr" => Class::String,
        "SymbolRefAttr" | "FlatSymbolRefAttr" => Class::Symbol,
        "UnitAttr" => Class::Unit,
        "TypeAttr" => Class::Type,
        _ if BUILTIN_TYPES.contains(&name) => Class::Type,
        "Attribute"
        | "AffineMapAttr"
        | "BoolAttr"
        | "DenseElementsAttr"
        | "DenseFPElementsAttr"
        | "DenseIntElementsAttr"
        | "DistinctAttr"
        | "ElementsAttr"
        | "FloatAttr"
        | "IntegerAttr"
        | "IntegerSetAttr"
        | "LocationAttr"
        | "TypedAttr" => Class::Any,
        _ => return None,
    }))
}

/// Only such a class has the `parse` and `print` that MLIR's short forms call.
fn has_own_syntax(definition: AttrOrType<'_>) -> bool {
    definition.0.bit("hasCustomAssemblyFormat") || definition.0.string("assemblyFormat").is_some()
}

/// The C++ that builds the one type that a constraint allows.
pub(super) fn builder(constraint: Record<'_>) -> Option<Code> {
    let is_list = constraint.is_a("Variadic") || constraint.is_a("Optional");
    let owner = if is_list {
        constraint.def("baseType")?
    } else {
        constraint
    };
    Some(Code {
        owner: owner.id(),
        text: stated(owner, "builderCall")?.to_owned(),
    })
}

/// `("ArrayRef", "int")` for `::llvm::ArrayRef<int>`.
pub(super) fn split_template(ty: &str) -> Option<(&str, &str)> {
    let (container, rest) = ty.split_once('<')?;
    let name = container.trim().rsplit("::").next()?;
    Some((name, rest.trim_end().strip_suffix('>')?.trim()))
}
