//! Finishes a def: binds its fields to one another, checks it, and makes it known.

use super::report::Activity;
use super::substitute::Substitution;
use super::{Evaluator, Pass};
use crate::diagnostic::{Diagnostic, Severity};
use crate::limits;
use crate::store::names::Name;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::record::{Check, Field, RecordId};

impl Evaluator<'_> {
    /// Turns a record from a `def` statement into a def that others can use.
    pub(super) fn define(&mut self, def: RecordId) {
        let errors = self.reporter.errors;
        let place = self.store[def].name.place;
        // Each iteration of a loop makes a record under the same anonymous name.
        let renaming = match self.store[self.store[def].name].kind {
            Kind::AnonymousName(name) if self.store.defs.contains_key(&name) => {
                Some((name, self.next_anonymous_name()))
            }
            _ => None,
        };
        self.in_context(Activity::Finishing(def), place, |this| {
            this.resolve_finally(def, renaming);
            this.require_resolved(def);
            this.run_checks(def);
            this.join_defsets(def);
        });
        self.store[def].has_errors |= self.reporter.errors > errors;
        self.register(def);
    }

    /// Substitutes the record's fields into one another.
    pub(super) fn resolve_finally(&mut self, def: RecordId, renaming: Option<(Name, Name)>) {
        let outer = std::mem::replace(&mut self.pass, Pass::Final(Some(def)));
        let mut substitution = Substitution::of_fields(def, renaming);
        let name = self.store[def].name;
        self.store[def].name = self.resolve(name, &mut substitution).node.at(name.place);
        if !self.store[def].is_incomplete {
            let ty = self.store.def_type(def);
            self.store[def].reference = self.make(Kind::Def(def), ty, &[], name.place).node;
        }
        self.resolve_record(def, &mut substitution);
        self.pass = outer;
    }

    /// Makes a finished def known by its name.
    pub(super) fn register(&mut self, def: RecordId) {
        let record = &self.store[def];
        let place = record.name.place;
        let nodes = record.fields.iter().map(|field| &self.store[field.value]);
        let (weight, has_errors) =
            nodes.fold((0, record.has_errors), |(weight, has_errors), node| {
                // JSON repeats the text of a dag at each level of it.
                (
                    weight + node.weight as usize * usize::from(node.depth).max(1),
                    has_errors | node.has_error,
                )
            });
        let name = self.store.as_name(record.name);
        self.store[def].has_errors = has_errors;
        self.usage.weight += weight;
        self.within(limits::TOTAL_WEIGHT, self.usage.weight, place);
        self.within(limits::RECORDS, self.store.def_order.len() + 1, place);
        let Some(name) = name else { return };
        let earlier = self
            .store
            .defs
            .get(&name)
            .map(|&earlier| self.store[earlier].name.place);
        if let Some(earlier) = earlier.or(self.scopes.global(name)) {
            return self.report_duplicate(name, place, earlier);
        }
        self.store.defs.insert(name, def);
        self.store.def_order.push(def);
    }

    fn require_resolved(&mut self, def: RecordId) {
        let name = self.store[def].name;
        if self.store.as_name(name).is_none() {
            self.report_unresolved("the name of this record", name);
        }
        for index in 0..self.store[def].fields.len() {
            let Field {
                name,
                value,
                may_stay_open,
                ..
            } = self.store[def].fields[index];
            if self.store[value].open && !may_stay_open && !self.only_refers_to_bits(value) {
                self.report_unresolved(&format!("the field `{}`", &self.store.names[name]), value);
                self.store[def].fields[index].value = NodeId::ERROR.at(value.place);
            }
        }
    }

    /// The bits of a field may name those of an unset field, as instruction encodings do.
    fn only_refers_to_bits(&self, value: Term) -> bool {
        let is_reference = |&bit: &Term| {
            let whole = if let Kind::BitOf(_) = self.store[bit].kind {
                self.store.operands(bit)[0]
            } else {
                bit
            };
            !self.store[bit].open || matches!(self.store[whole].kind, Kind::Variable(_))
        };
        self.store[value].kind == Kind::Bits && self.store.operands(value).iter().all(is_reference)
    }

    pub(super) fn run_checks(&mut self, record: RecordId) {
        for check in std::mem::take(&mut self.store[record].checks) {
            self.run_check(check);
        }
    }

    pub(super) fn run_check(&mut self, check: Check) {
        let holds = check
            .condition
            .map(|condition| self.store.as_int(condition).ok_or(condition));
        let message = || match (
            self.store.as_str(check.message),
            self.store.as_def(check.message),
        ) {
            (Some(text), _) => text.to_owned(),
            (_, Some(def)) => self.store.show_record(def).to_string(),
            _ => self.store.show(check.message).to_string(),
        };
        let (severity, code) = match holds {
            Some(Ok(0)) => (Severity::Error, "assertion-failed"),
            Some(Ok(_)) => return,
            Some(Err(condition)) => return self.report_unresolved("the condition", condition),
            None => (Severity::Note, "dump"),
        };
        let diagnostic = Diagnostic::new(severity, code, message()).at(self.span(check.place));
        self.allocate(diagnostic.message.len(), check.place);
        self.report(diagnostic);
    }

    fn join_defsets(&mut self, def: RecordId) {
        let reference = self.store[def].reference.at(self.store[def].name.place);
        for index in 0..self.defsets.len() {
            let element = self.defsets[index].0;
            if self.store.is_subtype(self.store[reference].ty, element) {
                self.defsets[index].1.push(reference);
                self.allocate(size_of::<Term>(), reference.place);
            } else {
                let message = format!(
                    "the enclosing `defset` only takes defs of {}",
                    self.describe_type(element)
                );
                self.fail("type-mismatch", message, reference.place);
            }
        }
    }
}
