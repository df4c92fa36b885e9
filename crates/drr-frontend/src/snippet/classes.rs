//! Resolves the C++ names of classes, enums, traits and interfaces through the API table and the ODS records.

use std::cell::OnceCell;
use std::rc::Rc;

use drr_tablegen::{Record, Records};
use rustc_hash::FxHashMap;

use super::syntax::Path;
use super::table::TABLE;
use super::ty::Ty;
use crate::ods::{AttrOrType, Constraint, CppName, Enum, OpRecord, TraitRecord};

/// What is known of a value's C++ class beyond its `Ty`. For a list or a nullable it describes the item.
#[derive(Clone, Default, PartialEq)]
pub enum Class<'r> {
    /// Nothing is known, as for a helper's result.
    #[default]
    Any,
    /// A class of the API table.
    Builtin(&'static str),
    Op(Record<'r>),
    /// A `TypeDef` or `AttrDef`.
    Definition(Record<'r>),
    Enum(Record<'r>),
    /// The class of integer attributes that hold this enum.
    IntegerEnumAttr(Record<'r>),
    Interface(Record<'r>),
    /// A class that only C++ defines.
    Unknown(Rc<Path>),
}

#[derive(Clone, PartialEq)]
pub struct CppType<'r> {
    pub ty: Ty,
    pub class: Class<'r>,
}

impl From<Ty> for CppType<'_> {
    fn from(ty: Ty) -> Self {
        CppType {
            ty,
            class: Class::Any,
        }
    }
}

impl<'r> CppType<'r> {
    pub fn builtin(name: &str) -> Option<Self> {
        TABLE.class(name).map(|class| CppType {
            ty: class.ty(),
            class: Class::Builtin(class.name),
        })
    }

    pub fn map(self, wrap: fn(Ty) -> Ty) -> Self {
        CppType {
            ty: wrap(self.ty),
            class: self.class,
        }
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Class<'_> {
    /// The nearest class of the API table, for a value of type `ty`.
    pub fn builtin_name(&self, ty: &Ty) -> Option<&'static str> {
        match (self, ty) {
            (Class::Builtin(name), _) => Some(name),
            (Class::IntegerEnumAttr(_), _) => Some("IntegerAttr"),
            (_, Ty::Type) => Some("Type"),
            (_, Ty::Attr) => Some("Attribute"),
            (_, Ty::Value) => Some("Value"),
            (_, Ty::Op) => Some("Operation"),
            _ => None,
        }
    }

    /// A name that resolves to this class again.
    pub fn cpp_name(&self) -> Option<String> {
        match self {
            Class::Any => None,
            Class::Builtin(name) => Some((*name).to_owned()),
            Class::Unknown(path) => Some(path.to_string()),
            _ => self.declaration().as_ref().map(CppName::to_string),
        }
    }
}

impl<'r> Class<'r> {
    /// The namespace and name that ODS declares the class with.
    fn declaration(&self) -> Option<CppName> {
        match *self {
            Class::Op(op) => Some(OpRecord(op).cpp_name()),
            Class::Definition(definition) => Some(AttrOrType(definition).cpp_name()),
            Class::Enum(info) => Some(Enum(info).cpp_name()),
            Class::IntegerEnumAttr(info) => Enum(info).attribute_class(),
            Class::Interface(interface) => TraitRecord(interface).cpp_name(),
            _ => None,
        }
    }

    /// Whether `path` names this class from some enclosing namespace.
    fn is_named_by(&self, path: &Path) -> bool {
        let ends_in_qualifiers = |namespace: String| {
            let mut outer = namespace.rsplit("::");
            path.own_qualifiers()
                .rev()
                .all(|qualifier| outer.next() == Some(qualifier))
        };
        let dialect = match *self {
            Class::Definition(definition) => AttrOrType(definition).dialect_namespace(),
            _ => None,
        };
        self.declaration()
            .map(|class| class.namespace)
            .into_iter()
            .chain(dialect)
            .any(ends_in_qualifiers)
    }

    fn ty(&self) -> Ty {
        match self {
            Class::Enum(_) => Ty::U64,
            Class::IntegerEnumAttr(_) => Ty::Attr,
            Class::Definition(record) | Class::Interface(record) => {
                if Constraint(*record).is_attribute() {
                    Ty::Attr
                } else if Constraint(*record).is_on_types() {
                    Ty::Type
                } else {
                    Ty::Op
                }
            }
            _ => Ty::Op,
        }
    }
}

/// The names that the records declare. It is built on first use.
pub struct Classes<'r> {
    pub records: &'r Records,
    by_name: OnceCell<FxHashMap<String, Vec<Class<'r>>>>,
}

impl<'r> Classes<'r> {
    pub fn new(records: &'r Records) -> Self {
        Classes {
            records,
            by_name: OnceCell::new(),
        }
    }

    /// `None` for `auto`, and for a type that only C++ defines.
    pub fn resolve(&self, path: &Path) -> Option<CppType<'r>> {
        let library = path
            .is_in_library()
            .then(|| self.library_type(path))
            .flatten();
        library.or_else(|| {
            let class = self.declared(path)?;
            Some(CppType {
                ty: class.ty(),
                class,
            })
        })
    }

    fn library_type(&self, path: &Path) -> Option<CppType<'r>> {
        let argument = || self.resolve(path.last.arguments.first()?);
        match path.name() {
            name if is_container(name) => Some(argument()?.map(Ty::list)),
            "optional" | "FailureOr" => Some(argument()?.map(Ty::nullable)),
            "TypedValue" => CppType::builtin("Value"),
            name => CppType::builtin(name).or_else(|| Some(Ty::of_plain_cpp(name)?.into())),
        }
    }

    /// The one class that the records declare under this name.
    fn declared(&self, path: &Path) -> Option<Class<'r>> {
        let candidates = self.by_name.get_or_init(|| self.index()).get(path.name())?;
        let mut matching = candidates.iter().filter(|class| class.is_named_by(path));
        let first = matching.next()?;
        // An enum can be declared twice, as an attribute and as a property.
        matching
            .all(|other| other.declaration() == first.declaration())
            .then(|| first.clone())
    }

    fn index(&self) -> FxHashMap<String, Vec<Class<'r>>> {
        let records = self.records;
        let definitions = AttrOrType::types(records).chain(AttrOrType::attributes(records));
        let classes = (OpRecord::all(records).map(|op| Class::Op(op.0)))
            .chain(
                definitions
                    .filter(|it| it.has_mnemonic())
                    .map(|it| Class::Definition(it.0)),
            )
            .chain(
                Enum::all(records).flat_map(|it| [Class::Enum(it.0), Class::IntegerEnumAttr(it.0)]),
            )
            .chain(TraitRecord::interfaces(records).map(|it| Class::Interface(it.0)));
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for class in classes {
            if let Some(CppName { name, .. }) = class.declaration() {
                by_name.entry(name).or_default().push(class);
            }
        }
        by_name
    }
}

pub fn is_container(name: &str) -> bool {
    matches!(
        name,
        "ArrayRef" | "SmallVector" | "SmallVectorImpl" | "vector" | "array" | "initializer_list"
    )
}
