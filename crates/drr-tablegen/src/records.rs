//! The evaluated records, as small views that borrow from [`Records`].

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::source::Span;
use crate::store::Store;
use crate::store::node::Term;
use crate::store::record::{Origin, RecordData, RecordId};
use crate::stream::StreamMap;

/// All classes and defs of a file and its includes.
pub struct Records {
    pub(crate) store: Store,
    pub(crate) map: StreamMap,
}

impl Records {
    /// The def of this name.
    pub fn get(&self, name: &str) -> Option<Record<'_>> {
        self.store
            .defs
            .get(&self.store.names.get(name)?)
            .map(|&id| self.record(id))
    }

    /// The class of this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        self.store
            .classes
            .get(&self.store.names.get(name)?)
            .map(|&id| self.record(id))
    }

    /// The record that [`Record::id`] was called on.
    pub fn record(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }

    /// All defs, in the order of their definition.
    pub fn defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.def_order.iter().map(|&id| self.record(id))
    }

    /// All classes, in the order of their declaration.
    pub fn classes(&self) -> impl Iterator<Item = Record<'_>> {
        let mut ids: Vec<RecordId> = self.store.classes.values().copied().collect();
        ids.sort_unstable();
        ids.into_iter().map(|id| self.record(id))
    }

    /// The defs that derive from `class`, in the order of their definition.
    pub fn derived_from<'r>(&'r self, class: &str) -> impl Iterator<Item = Record<'r>> + use<'r> {
        let class = self.class(class);
        self.defs()
            .filter(move |def| class.is_some_and(|class| def.derives_from(class)))
    }

    fn value(&self, term: Term) -> Value<'_> {
        Value {
            records: self,
            term,
        }
    }

    fn symbol(&self, term: Term) -> Option<Symbol<'_>> {
        Some(Symbol {
            text: self.store.as_str(term)?,
            span: self.map.span(term.place),
        })
    }
}

/// A def, or a class.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    records: &'r Records,
    id: RecordId,
}

impl<'r> Record<'r> {
    /// A handle that borrows nothing. Handles are ordered by when their records were begun.
    pub fn id(self) -> RecordId {
        self.id
    }

    /// The name, which is `anonymous_N` if the author gave none.
    pub fn name(self) -> &'r str {
        self.records.store.record_name(self.id)
    }

    /// The name in the source, or else the `def` keyword or the first `Class<…>` that made it.
    pub fn span(self) -> Span {
        self.records.map.span(self.data().name.place)
    }

    /// Whether the author gave it no name.
    pub fn is_anonymous(self) -> bool {
        self.data().anonymous
    }

    /// Whether it derives from the class of this name.
    pub fn is_a(self, class: &str) -> bool {
        self.records
            .class(class)
            .is_some_and(|class| self.derives_from(class))
    }

    /// The names of all superclasses, the most derived last.
    pub fn classes(self) -> impl DoubleEndedIterator<Item = &'r str> {
        self.data()
            .ancestors
            .iter()
            .map(move |&class| self.records.store.record_name(class))
    }

    /// The `foreach` and `defm` statements that produced it, innermost first.
    pub fn origins(self) -> impl Iterator<Item = (Origin, Span)> + use<'r> {
        let map = &self.records.map;
        self.data()
            .origins
            .iter()
            .map(|&(origin, place)| (origin, map.span(place)))
    }

    /// Whether a mistake in it was already reported.
    pub fn has_errors(self) -> bool {
        self.data().has_errors
    }

    /// A class's template arguments: the name and the type of each.
    pub fn parameters(self) -> impl Iterator<Item = (&'r str, String)> {
        let store = &self.records.store;
        self.data().parameters.iter().map(|parameter| {
            (
                store.unqualified(parameter.name),
                store.show_type(parameter.ty).to_string(),
            )
        })
    }

    /// All fields with their values, in the order of their declaration.
    pub fn fields(self) -> impl Iterator<Item = (&'r str, Value<'r>)> {
        let records = self.records;
        let fields = self.data().fields.iter();
        fields.map(|field| (&records.store.names[field.name], records.value(field.value)))
    }

    /// The value of a field.
    pub fn field(self, name: &str) -> Option<Value<'r>> {
        let field = self.data().field(self.records.store.names.get(name)?)?;
        Some(self.records.value(field.value))
    }

    /// A field that holds a string or code.
    pub fn string(self, name: &str) -> Option<&'r str> {
        self.field(name)?.as_str()
    }

    /// A field that holds an `int`, a `bit` or fully known `bits`.
    pub fn int(self, name: &str) -> Option<i64> {
        self.field(name)?.as_int()
    }

    /// Whether a field holds a number other than 0.
    pub fn bit(self, name: &str) -> bool {
        self.int(name).is_some_and(|value| value != 0)
    }

    /// A field that holds a def.
    pub fn def(self, name: &str) -> Option<Record<'r>> {
        self.field(name)?.as_def()
    }

    /// A field that holds a dag.
    pub fn dag(self, name: &str) -> Option<Dag<'r>> {
        self.field(name)?.as_dag()
    }

    /// The elements of a field; none if it is absent or holds no list.
    pub fn list(self, name: &str) -> impl Iterator<Item = Value<'r>> + use<'r> {
        self.field(name)
            .and_then(Value::as_list)
            .into_iter()
            .flatten()
    }

    /// The defs among the elements of a field.
    pub fn defs(self, name: &str) -> impl Iterator<Item = Record<'r>> + use<'r> {
        self.list(name).filter_map(Value::as_def)
    }

    fn derives_from(self, class: Self) -> bool {
        self.data().ancestors.contains(&class.id)
    }

    pub(crate) fn data(self) -> &'r RecordData {
        &self.records.store[self.id]
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A value, with the place where it was written. It displays as TableGen text.
#[derive(Clone, Copy)]
pub struct Value<'r> {
    records: &'r Records,
    term: Term,
}

impl<'r> Value<'r> {
    /// Where it was written. Template arguments, fields and loops pass the span on unchanged.
    pub fn span(self) -> Span {
        self.records.map.span(self.term.place)
    }

    /// Whether it is `?`.
    pub fn is_unset(self) -> bool {
        self.term.is_unset()
    }

    /// Whether it stands for a mistake that was already reported.
    pub fn is_error(self) -> bool {
        self.term.is_error()
    }

    /// The text of a string or of code.
    pub fn as_str(self) -> Option<&'r str> {
        self.records.store.as_str(self.term)
    }

    /// The number that an `int`, a `bit` or fully known `bits` stand for.
    pub fn as_int(self) -> Option<i64> {
        self.records.store.as_int(self.term)
    }

    /// The def that it refers to.
    pub fn as_def(self) -> Option<Record<'r>> {
        self.records
            .store
            .as_def(self.term)
            .map(|id| self.records.record(id))
    }

    /// The value as a dag.
    pub fn as_dag(self) -> Option<Dag<'r>> {
        self.records.store.as_dag(self.term).map(|_| Dag(self))
    }

    /// The elements of a list.
    pub fn as_list(self) -> Option<impl ExactSizeIterator<Item = Value<'r>> + Clone> {
        let elements = self.records.store.as_list(self.term)?;
        Some(
            elements
                .iter()
                .map(move |&element| self.records.value(element)),
        )
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.records.store.show(self.term).fmt(f)
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A value of the form `(operator:$name argument:$name, …)`. Dags nest at most 256 deep.
#[derive(Clone, Copy, Debug)]
pub struct Dag<'r>(Value<'r>);

impl<'r> Dag<'r> {
    /// From the opening parenthesis to the closing one.
    pub fn span(self) -> Span {
        self.0.span()
    }

    /// The value after the opening parenthesis.
    pub fn operator(self) -> Value<'r> {
        self.0.records.value(self.pairs()[0][0])
    }

    /// The `$name` of the operator.
    pub fn name(self) -> Option<Symbol<'r>> {
        self.0.records.symbol(self.pairs()[0][1])
    }

    /// The arguments, in order.
    pub fn args(self) -> impl ExactSizeIterator<Item = DagArg<'r>> + DoubleEndedIterator + Clone {
        let records = self.0.records;
        self.pairs()[1..].iter().map(move |&[value, name]| DagArg {
            value: records.value(value),
            name: records.symbol(name),
        })
    }

    fn pairs(self) -> &'r [[Term; 2]] {
        self.0.records.store.operands(self.0.term).as_chunks().0
    }
}

impl fmt::Display for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One argument of a [`Dag`].
#[derive(Clone, Copy, Debug)]
pub struct DagArg<'r> {
    /// For a bare `$x` this is unset, and has the span of the `$x`.
    pub value: Value<'r>,
    /// The `$name` after the value.
    pub name: Option<Symbol<'r>>,
}

/// A `$name` in a dag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol<'r> {
    /// The name without its `$`.
    pub text: &'r str,
    /// The name with its `$`.
    pub span: Span,
}
