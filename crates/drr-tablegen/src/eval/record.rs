//! Classes and defs: their arguments, superclasses and fields.

use super::expand::Entry;
use super::report::Activity;
use super::substitute::Substitution;
use super::{Evaluator, Terms};
use crate::limits;
use crate::store::names::Name;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::record::{Field, Parameter, RecordData, RecordId};
use crate::store::types::{Type, TypeId};
use crate::stream::Place;
use crate::syntax::{Children, Rule, Syntax};

/// `name = value` or `name{bits} = value`.
#[derive(Clone)]
pub struct Assignment {
    name: Name,
    place: Place,
    /// The bits to set, the value's lowest first.
    bits: Option<Vec<i64>>,
    value: Term,
}

impl Evaluator<'_> {
    pub(super) fn class(&mut self, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        children.required();
        let identifier = children.required();
        self.require_top_level(identifier, "class");
        let class = self.declare_class(identifier);
        self.scoped(|this| {
            let prefix = format!("{}:", this.text(identifier));
            let own_name = this.declare_own_name(&prefix, identifier.place());
            this.store[class].reference = own_name.node;
            for parameter in children
                .optional(Rule::parameters)
                .into_iter()
                .flat_map(Syntax::children)
            {
                let parameter = this.parameter(&prefix, parameter);
                this.store[class].parameters.push(parameter);
            }
            this.scoped(|this| this.record_body(class, own_name, children));
        });
    }

    fn declare_class(&mut self, identifier: Syntax<'_>) -> RecordId {
        let (name, place) = (self.new_name(identifier), identifier.place());
        let name_value = self.make(Kind::String(name), TypeId::STRING, &[], place);
        let Some(&earlier) = self.store.classes.get(&name) else {
            let class = self.add_record(RecordData::new(name_value));
            self.store.classes.insert(name, class);
            return class;
        };
        let record = &mut self.store[earlier];
        // An empty class may have been a forward declaration.
        if record.fields.is_empty() && record.parameters.is_empty() && record.parents.is_empty() {
            record.name = name_value;
            return earlier;
        }
        self.report_duplicate(name, place, self.store[earlier].name.place);
        self.add_record(RecordData::new(name_value))
    }

    /// Declares the `NAME` of a class or multiclass.
    pub(super) fn declare_own_name(&mut self, prefix: &str, place: Place) -> Term {
        let qualified = self.store.names.intern(&format!("{prefix}NAME"));
        let variable = self.make(Kind::Variable(qualified), TypeId::STRING, &[], place);
        let name = self.store.names.intern("NAME");
        self.declare(name, variable, place);
        variable
    }

    /// Declares a template argument. `prefix` keeps it apart from those of other classes.
    pub(super) fn parameter(&mut self, prefix: &str, syntax: Syntax<'_>) -> Parameter {
        let mut children = syntax.children();
        let ty = self.look_up_type(children.required());
        let identifier = children.required();
        let (short_name, declared_at) = (self.new_name(identifier), identifier.place());
        let name = self
            .store
            .names
            .intern(&[prefix, self.text(identifier)].concat());
        let default = children.next().map(|value| self.typed_value(value, ty));
        let variable = self.make(Kind::Variable(name), ty, &[], declared_at);
        self.declare(short_name, variable, declared_at);
        Parameter {
            name,
            ty,
            default,
            declared_at,
        }
    }

    pub(super) fn def(&mut self, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        let keyword = children.required();
        let written = children
            .optional(Rule::name)
            .and_then(|name| self.record_name(name));
        let name = written.unwrap_or_else(|| self.anonymous_name(keyword.place()));
        let def = self.add_record(RecordData {
            anonymous: written.is_none(),
            ..RecordData::new(name)
        });
        self.scoped(|this| this.record_body(def, name, children));
        self.add_entry(Entry::Record(def));
    }

    /// The name of a `def` or `defm`, unless it is `?`.
    pub(super) fn record_name(&mut self, syntax: Syntax<'_>) -> Option<Term> {
        let name = Some(self.name_value(syntax)).filter(|name| !name.is_unset())?;
        let name = self.coerce(name, TypeId::STRING).node.at(syntax.place());
        Some(self.prefixed(name))
    }

    /// In a multiclass, a name that does not mention `NAME` gets it in front.
    pub(super) fn prefixed(&mut self, name: Term) -> Term {
        let own_name = self.multiclass_name;
        match own_name {
            Some(own_name) if !self.mentions(name, own_name) => {
                self.concatenate(&[own_name, name], name.place)
            }
            _ => name,
        }
    }

    pub(super) fn anonymous_name(&mut self, place: Place) -> Term {
        let name = self.next_anonymous_name();
        self.make(Kind::AnonymousName(name), TypeId::STRING, &[], place)
    }

    pub(super) fn next_anonymous_name(&mut self) -> Name {
        self.anonymous_names += 1;
        self.store
            .names
            .intern(&format!("anonymous_{}", self.anonymous_names - 1))
    }

    pub(super) fn add_record(&mut self, record: RecordData) -> RecordId {
        self.allocate(record.bytes(), record.name.place);
        self.spend(20 + record.fields.len(), record.name.place);
        self.store.add_record(record)
    }

    /// `own_name` is what `NAME` stands for in the superclasses.
    fn record_body(&mut self, record: RecordId, own_name: Term, mut children: Children<'_>) {
        let errors = self.reporter.errors;
        self.enter_record(record);
        for parent in children
            .optional(Rule::parents)
            .into_iter()
            .flat_map(Syntax::children)
        {
            match self.class_use(parent) {
                Some((class, arguments)) => {
                    self.inherit(record, own_name, class, &arguments, parent.place())
                }
                None => self.store[record].is_incomplete = true,
            }
        }
        self.apply_lets(record);
        for item in children.flat_map(Syntax::children) {
            match item.rule() {
                Rule::let_field => {
                    let assignment = item
                        .children()
                        .last()
                        .map(|it| self.assignment(it, Some(record)));
                    assignment.inspect(|assignment| self.assign(record, assignment));
                }
                Rule::field => self.field(record, item),
                Rule::defvar => self.defvar(item),
                Rule::assert | Rule::dump => {
                    let check = self.check(item);
                    self.store[record].checks.push(check);
                }
                _ => {}
            }
        }
        self.store[record].has_errors |= self.reporter.errors > errors;
    }

    /// Gives `record` the fields of `class`, for these template arguments.
    pub(super) fn inherit(
        &mut self,
        record: RecordId,
        own_name: Term,
        class: RecordId,
        arguments: &[Term],
        place: Place,
    ) {
        if class == record || self.store[class].ancestors.contains(&record) {
            self.fail("bad-superclass", "a class cannot derive from itself", place);
        } else if self.store[record].ancestors.contains(&class) {
            let message = format!(
                "the record already derives from `{}`",
                self.store.record_name(class)
            );
            self.fail("bad-superclass", message, place);
        } else {
            self.copy_class(record, class, place);
            let mut substitution =
                Substitution::of_arguments(&self.store, &self.store[class].parameters, arguments);
            substitution.bind_term(&self.store, self.store[class].reference.at(place), own_name);
            self.in_context(Activity::Inheriting(class), place, |this| {
                this.resolve_record(record, &mut substitution)
            });
        }
    }

    /// Copies all that `record` inherits from `class`, with the template arguments still variables.
    pub(super) fn copy_class(&mut self, record: RecordId, class: RecordId, place: Place) {
        let bytes = self.store[record].bytes();
        if self.store[record].fields.is_empty() {
            self.store[record].fields = self.store[class].fields.clone();
        } else {
            for index in 0..self.store[class].fields.len() {
                self.add_field(record, self.store[class].fields[index], place);
            }
        }
        let (derived, base) = self.store.record_pair(record, class);
        derived.checks.extend_from_slice(&base.checks);
        derived.ancestors.reserve(base.ancestors.len() + 1);
        derived.ancestors.extend_from_slice(&base.ancestors);
        derived.ancestors.push(class);
        derived.parents.push(class);
        derived.has_errors |= base.has_errors;
        derived.is_incomplete |= base.is_incomplete;
        let (grown, ancestors) = (derived.bytes() - bytes, derived.ancestors.len());
        self.within(limits::SUPERCLASSES, ancestors, place);
        self.allocate(grown, place);
    }

    /// A field that is declared again keeps its first type and takes the new value.
    fn add_field(&mut self, record: RecordId, field: Field, place: Place) -> usize {
        let Some(index) = self.find_field(record, field.name) else {
            self.store[record].fields.push(field);
            return self.store[record].fields.len() - 1;
        };
        let earlier = self.store[record].fields[index];
        self.store[record].fields[index].value = self
            .field_value(field.value, earlier.ty)
            .unwrap_or_else(|| {
                let (name, ty) = (
                    &self.store.names[field.name],
                    self.describe_type(earlier.ty),
                );
                let error = self
                    .error(
                        "type-mismatch",
                        format!("the field `{name}` is inherited with two different types"),
                        place,
                    )
                    .label(self.span(earlier.declared_at), format!("as {ty} here"))
                    .label(
                        self.span(field.declared_at),
                        format!("as {} here", self.describe_type(field.ty)),
                    );
                self.reject(error, place)
            });
        index
    }

    fn field(&mut self, record: RecordId, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        let may_stay_open = children.optional(Rule::keyword_field).is_some();
        let ty = self.look_up_type(children.required());
        let identifier = children.required();
        let (name, place) = (self.new_name(identifier), identifier.place());
        let unset = NodeId::UNSET.at(place);
        let index = self.add_field(
            record,
            Field {
                name,
                ty,
                value: unset,
                declared_at: place,
                may_stay_open,
            },
            place,
        );
        let value = children.next().map_or(unset, |value| self.value(value, ty));
        self.set_field(record, index, value);
    }

    /// `record` is the one whose body holds the assignment, if any.
    pub(super) fn assignment(
        &mut self,
        syntax: Syntax<'_>,
        record: Option<RecordId>,
    ) -> Assignment {
        let mut children = syntax.children();
        let identifier = children.required();
        let name = self.intern(identifier);
        let ranges = children
            .optional(Rule::braced_ranges)
            .or_else(|| children.optional(Rule::angled_ranges));
        let bits = ranges.map(|ranges| self.bit_indices(ranges));
        let field = record.and_then(|record| self.field_of(record, name));
        let value = self.value(
            children.required(),
            field.map_or(TypeId::ANY, |field| field.ty),
        );
        Assignment {
            name,
            place: identifier.place(),
            bits,
            value,
        }
    }

    pub(super) fn apply_lets(&mut self, record: RecordId) {
        let lets = std::mem::take(&mut self.lets);
        for assignment in &lets {
            self.assign(record, assignment);
        }
        self.lets = lets;
    }

    fn assign(&mut self, record: RecordId, assignment: &Assignment) {
        let &Assignment {
            name, place, value, ..
        } = assignment;
        self.spend(1, place);
        let Some(index) = self.find_field(record, name) else {
            return self.report_unknown_field(&[record], name, place);
        };
        let field = self.store[record].fields[index];
        self.refer(place, field.declared_at);
        let value = match &assignment.bits {
            Some(bits) => self.with_bits_replaced(field, bits, value, place),
            None => value,
        };
        self.set_field(record, index, value);
    }

    fn with_bits_replaced(
        &mut self,
        field: Field,
        indices: &[i64],
        value: Term,
        place: Place,
    ) -> Term {
        if field.value.is_error() || field.ty == TypeId::ANY || indices.is_empty() {
            return NodeId::ERROR.at(place);
        }
        let Type::Bits(width) = self.store.types[field.ty] else {
            return self.fail(
                "type-mismatch",
                "only a field of type `bits<…>` can be set in part",
                place,
            );
        };
        let ty = self.store.types.bits(indices.len());
        let value = self.coerce(value, ty);
        let mut bits = Terms::from_slice(self.store.operands(field.value));
        for (position, &index) in indices.iter().enumerate() {
            let Some(bit) = bits.get_mut(index as usize) else {
                return self.fail(
                    "out-of-range",
                    format!("there is no bit {index} in `bits<{width}>`"),
                    place,
                );
            };
            *bit = self.bit_of(value, position);
        }
        self.make_bits(&bits, value.place)
    }

    pub(super) fn set_field(&mut self, record: RecordId, index: usize, value: Term) {
        let field = self.store[record].fields[index];
        self.store[record].fields[index].value =
            self.field_value(value, field.ty).unwrap_or_else(|| {
                let declaration = format!(
                    "the field `{}` is declared here",
                    &self.store.names[field.name]
                );
                let error = self
                    .type_mismatch(field.ty, value)
                    .label(self.span(field.declared_at), declaration);
                self.reject(error, value.place)
            });
    }
}
