//! Classes and defs as the evaluator builds them.

use std::ops::{Index, IndexMut};

use super::Store;
use super::names::Name;
use super::node::{Kind, NodeId, Term};
use super::types::{Classes, TypeId};
use crate::stream::Place;

/// Identifies a record without borrowing its [`Records`](crate::Records).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordId(u32);

impl RecordId {
    pub(crate) fn to_raw(self) -> u32 {
        self.0
    }
}

/// A statement that produced a record from a `def` inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// An iteration of a `foreach`. The span is the value that the loop variable had.
    Foreach,
    /// A `defm`. The span is its use of the multiclass.
    Defm,
}

#[derive(Clone)]
pub struct RecordData {
    /// A string once the record is finished. Its place is the record's place.
    pub name: Term,
    pub anonymous: bool,
    pub has_errors: bool,
    /// Whether one of its superclasses is unknown, so that its type and fields are too.
    pub is_incomplete: bool,
    /// For a def, the value that refers to it. For a class, its `NAME` variable.
    pub reference: NodeId,
    /// A class's template arguments.
    pub parameters: Vec<Parameter>,
    pub fields: Vec<Field>,
    pub checks: Vec<Check>,
    pub parents: Classes,
    /// All superclasses, each after its own.
    pub ancestors: Vec<RecordId>,
    /// Innermost first.
    pub origins: Vec<(Origin, Place)>,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: Name,
    pub ty: TypeId,
    pub value: Term,
    pub declared_at: Place,
    /// Whether it was declared with `field`, which lets it stay unresolved.
    pub may_stay_open: bool,
}

/// A template argument as a class or multiclass declares it.
#[derive(Clone, Copy)]
pub struct Parameter {
    /// Qualified by its owner, as in `Class:name`.
    pub name: Name,
    pub ty: TypeId,
    pub default: Option<Term>,
    pub declared_at: Place,
}

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy)]
pub struct Check {
    pub condition: Option<Term>,
    pub message: Term,
    pub place: Place,
}

impl RecordData {
    pub fn new(name: Term) -> Self {
        Self {
            name,
            anonymous: false,
            has_errors: false,
            is_incomplete: false,
            reference: NodeId::ERROR,
            parameters: Vec::new(),
            fields: Vec::new(),
            checks: Vec::new(),
            parents: Classes::new(),
            ancestors: Vec::new(),
            origins: Vec::new(),
        }
    }

    pub fn field_index(&self, name: Name) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    pub fn field(&self, name: Name) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The memory that the record takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.fields.capacity() * size_of::<Field>()
            + size_of_val(&self.checks[..])
            + size_of_val(&self.ancestors[..])
            + size_of_val(&self.origins[..])
    }
}

impl Store {
    pub fn add_record(&mut self, record: RecordData) -> RecordId {
        self.records.push(record);
        RecordId(self.records.len() as u32 - 1)
    }

    /// Two different records at once.
    pub fn record_pair(
        &mut self,
        first: RecordId,
        second: RecordId,
    ) -> (&mut RecordData, &RecordData) {
        let indices = [first.0 as usize, second.0 as usize];
        let [first, second] = self
            .records
            .get_disjoint_mut(indices)
            .expect("the records differ");
        (first, second)
    }

    /// The type of a value that refers to `def`.
    pub fn def_type(&mut self, def: RecordId) -> TypeId {
        self.types.record(&self.records[def.0 as usize].parents)
    }

    /// A template argument's name without the `Class:` before it.
    pub fn unqualified(&self, name: Name) -> &str {
        let text = &self.names[name];
        text.rsplit_once(':').map_or(text, |(_, name)| name)
    }

    pub fn record_name(&self, record: RecordId) -> &str {
        match self[self[record].name].kind {
            Kind::String(name) | Kind::Code(name) | Kind::AnonymousName(name) => &self.names[name],
            _ => "?",
        }
    }
}

impl Index<RecordId> for Store {
    type Output = RecordData;

    fn index(&self, record: RecordId) -> &RecordData {
        &self.records[record.0 as usize]
    }
}

impl IndexMut<RecordId> for Store {
    fn index_mut(&mut self, record: RecordId) -> &mut RecordData {
        &mut self.records[record.0 as usize]
    }
}
