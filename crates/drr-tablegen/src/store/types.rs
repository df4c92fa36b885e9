//! TableGen's types, and how they relate.

use std::ops::Index;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Store;
use super::record::RecordId;

pub type Classes = SmallVec<[RecordId; 4]>;

/// An interned [`Type`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

impl TypeId {
    pub const ANY: Self = Self(0);
    pub const BIT: Self = Self(1);
    pub const INT: Self = Self(2);
    pub const STRING: Self = Self(3);
    pub const DAG: Self = Self(4);
    /// A record of no particular class.
    pub const RECORD: Self = Self(5);

    pub fn to_raw(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// The type of `?` and of a mistake that was already reported. It fits everywhere.
    Any,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(TypeId),
    /// A record that derives from all of these classes, which are sorted.
    Record(Classes),
}

pub struct Types {
    types: Vec<Type>,
    ids: FxHashMap<Type, TypeId>,
}

impl Types {
    pub fn new() -> Self {
        let mut types = Self {
            types: Vec::new(),
            ids: FxHashMap::default(),
        };
        let record = Type::Record(Classes::new());
        for constant in [
            Type::Any,
            Type::Bit,
            Type::Int,
            Type::String,
            Type::Dag,
            record,
        ] {
            types.intern(constant);
        }
        types
    }

    pub fn bits(&mut self, width: usize) -> TypeId {
        self.intern(Type::Bits(width as u32))
    }

    pub fn list(&mut self, element: TypeId) -> TypeId {
        self.intern(Type::List(element))
    }

    pub fn record(&mut self, classes: &[RecordId]) -> TypeId {
        let mut classes = Classes::from_slice(classes);
        classes.sort_unstable();
        classes.dedup();
        self.intern(Type::Record(classes))
    }

    /// The element type, if `list` is a list type or could be one.
    pub fn element(&self, list: TypeId) -> Option<TypeId> {
        match self[list] {
            Type::List(element) => Some(element),
            Type::Any => Some(TypeId::ANY),
            _ => None,
        }
    }

    fn intern(&mut self, wanted: Type) -> TypeId {
        *self.ids.entry(wanted).or_insert_with_key(|new| {
            self.types.push(new.clone());
            TypeId(self.types.len() as u32 - 1)
        })
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[id.0 as usize]
    }
}

impl Store {
    /// Whether a value of type `from` is, as it stands, a value of type `to`.
    pub fn is_subtype(&self, from: TypeId, to: TypeId) -> bool {
        from == to
            || match self.innermost(from, to) {
                (Type::Any, _) | (_, Type::Any) => true,
                (Type::Record(have), Type::Record(wanted)) => {
                    wanted.iter().all(|&class| self.any_derives(have, class))
                }
                (from, to) => from == to,
            }
    }

    /// Whether some values of type `from` can be converted to type `to`.
    pub fn is_convertible(&self, from: TypeId, to: TypeId) -> bool {
        self.is_subtype(from, to)
            || matches!(
                self.innermost(from, to),
                (Type::Bit, Type::Int | Type::Bits(1))
                    | (Type::Int, Type::Bit | Type::Bits(_))
                    | (Type::Bits(_), Type::Int)
                    | (Type::Bits(1), Type::Bit)
            )
    }

    /// A type that values of both types convert to.
    pub fn common_type(&mut self, first: TypeId, second: TypeId) -> Option<TypeId> {
        match (&self.types[first], &self.types[second]) {
            _ if first == second => Some(first),
            _ if *self.innermost(first, second).1 == Type::Any => Some(first),
            (Type::Record(classes), Type::Record(others)) => {
                let (mut pending, mut common) = (classes.clone(), Classes::new());
                let mut seen = FxHashSet::default();
                while let Some(class) = pending.pop() {
                    if !seen.insert(class) {
                        continue;
                    }
                    if self.any_derives(others, class) {
                        common.push(class);
                    } else {
                        pending.extend_from_slice(&self[class].parents);
                    }
                }
                Some(self.types.record(&common))
            }
            _ if self.is_convertible(first, second) => Some(second),
            _ if self.is_convertible(second, first) => Some(first),
            (&Type::List(first), &Type::List(second)) => {
                let element = self.common_type(first, second)?;
                Some(self.types.list(element))
            }
            _ => None,
        }
    }

    /// How many `list<…>` surround the innermost type.
    pub fn list_depth(&self, outer: TypeId) -> usize {
        let inner = |&list: &TypeId| match self.types[list] {
            Type::List(element) => Some(element),
            _ => None,
        };
        std::iter::successors(inner(&outer), inner).count()
    }

    /// Strips the `list<…>` that both types have.
    fn innermost(&self, mut first: TypeId, mut second: TypeId) -> (&Type, &Type) {
        while let (&Type::List(a), &Type::List(b)) = (&self.types[first], &self.types[second]) {
            (first, second) = (a, b);
        }
        (&self.types[first], &self.types[second])
    }

    fn any_derives(&self, classes: &[RecordId], base: RecordId) -> bool {
        classes
            .iter()
            .any(|&class| class == base || self[class].ancestors.contains(&base))
    }
}
