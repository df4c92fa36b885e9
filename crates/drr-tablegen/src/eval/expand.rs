//! Loops, conditionals and multiclasses: bodies that are read once and expanded many times.

use super::report::Activity;
use super::substitute::Substitution;
use super::{Evaluator, Pass};
use crate::store::names::Name;
use crate::store::node::Term;
use crate::store::record::{Check, Origin, Parameter, RecordId};
use crate::stream::Place;
use crate::syntax::{Rule, Syntax};

/// What a statement in such a body leaves behind.
pub enum Entry {
    /// A record that may still hold variables.
    Record(RecordId),
    Loop(Loop),
    Check(Check),
}

/// A `foreach`, or without a variable a branch of an `if`.
pub struct Loop {
    pub variable: Option<Name>,
    pub list: Term,
    pub entries: Vec<Entry>,
}

pub struct Multiclass {
    pub declared_at: Place,
    /// The `NAME` variable.
    pub own_name: Term,
    pub parameters: Vec<Parameter>,
    pub entries: Vec<Entry>,
}

/// Where expanded entries go: into a list, or without one straight to their final form.
type Destination<'d> = Option<&'d mut Vec<Entry>>;

impl Evaluator<'_> {
    pub(super) fn add_entry(&mut self, entry: Entry) {
        let in_multiclass_only = self.collectors.len() == 1 && self.multiclass_name.is_some();
        match (entry, self.collectors.last_mut()) {
            (Entry::Loop(body), Some(collector)) if in_multiclass_only => {
                let mut entries = std::mem::take(collector);
                self.expand_loop(&body, &Substitution::default(), Some(&mut entries));
                self.collectors[0] = entries;
            }
            (entry, Some(collector)) => collector.push(entry),
            (Entry::Loop(body), None) => self.expand_loop(&body, &Substitution::default(), None),
            (Entry::Record(def), None) => self.define(def),
            (Entry::Check(check), None) => {
                let check =
                    self.finally(|this| this.resolve_check(check, &mut Substitution::default()));
                self.run_check(check);
            }
        }
    }

    pub(super) fn defm(&mut self, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        let keyword = children.required();
        let name = children
            .optional(Rule::name)
            .and_then(|name| self.record_name(name))
            .unwrap_or_else(|| {
                let name = self.anonymous_name(keyword.place());
                self.prefixed(name)
            });
        let mut entries = Vec::new();
        let mut origin = keyword.place();
        for (position, parent) in children.required().children().enumerate() {
            let parent_name = self.intern(parent.children().required());
            if position == 0 || !self.store.classes.contains_key(&parent_name) {
                origin = parent.place();
                self.expand_multiclass(parent, name, &mut entries);
            } else if let Some((class, arguments)) = self.class_use(parent) {
                self.for_each_record(&entries, &mut |this, record| {
                    this.inherit(
                        record,
                        this.store[record].name,
                        class,
                        &arguments,
                        parent.place(),
                    );
                });
            }
        }
        self.for_each_record(&entries, &mut Self::apply_lets);
        self.in_context(Activity::Expanding(Origin::Defm), origin, |this| {
            for entry in entries {
                this.add_entry(entry);
            }
        });
    }

    /// Expands the multiclass that `parent` uses, with `name` for its `NAME`.
    pub(super) fn expand_multiclass(
        &mut self,
        parent: Syntax<'_>,
        name: Term,
        entries: &mut Vec<Entry>,
    ) {
        let mut children = parent.children();
        let identifier = children.required();
        let key = self.intern(identifier);
        let Some(multiclass) = self.multiclasses.get(&key).cloned() else {
            self.report_unknown(
                "multiclass",
                identifier,
                &Vec::from_iter(self.multiclasses.keys().copied()),
            );
            // There is no telling which defs it would have made.
            self.reporter.knows_all_names = false;
            return;
        };
        self.refer(identifier.place(), multiclass.declared_at);
        let arguments = self.arguments(
            identifier,
            multiclass.declared_at,
            &multiclass.parameters,
            children.next(),
        );
        let mut substitution =
            Substitution::of_arguments(&self.store, &multiclass.parameters, &arguments);
        substitution.bind_term(&self.store, multiclass.own_name, name);
        self.expanding(
            Origin::Defm,
            parent.place(),
            &multiclass.entries,
            &substitution,
            Some(entries),
        );
    }

    /// Expands `entries`, and notes in each record that it comes from the statement at `place`.
    fn expanding(
        &mut self,
        origin: Origin,
        place: Place,
        entries: &[Entry],
        substitution: &Substitution,
        destination: Destination<'_>,
    ) {
        self.origins.push((origin, place));
        self.in_context(Activity::Expanding(origin), place, |this| {
            this.expand_entries(entries, substitution, destination)
        });
        self.origins.pop();
    }

    fn expand_entries(
        &mut self,
        entries: &[Entry],
        substitution: &Substitution,
        mut destination: Destination<'_>,
    ) {
        for entry in entries {
            if self.usage.is_exhausted {
                return;
            }
            self.usage.steps += 4 + substitution.len();
            let expanded = match *entry {
                Entry::Loop(ref body) => {
                    self.expand_loop(body, substitution, destination.as_deref_mut());
                    continue;
                }
                Entry::Check(check) => {
                    Entry::Check(self.resolve_check(check, &mut substitution.clone()))
                }
                Entry::Record(prototype) => {
                    Entry::Record(self.expand_record(prototype, substitution))
                }
            };
            self.push_entry(expanded, destination.as_deref_mut());
        }
    }

    fn push_entry(&mut self, entry: Entry, destination: Destination<'_>) {
        match destination {
            Some(entries) => {
                self.usage.bytes += size_of::<Entry>();
                entries.push(entry);
            }
            None => self.add_entry(entry),
        }
    }

    fn expand_record(&mut self, prototype: RecordId, substitution: &Substitution) -> RecordId {
        let mut record = self.store[prototype].clone();
        record.origins.extend(self.origins.iter().rev());
        let record = self.add_record(record);
        self.resolve_record(record, &mut substitution.clone());
        record
    }

    fn expand_loop(&mut self, body: &Loop, outer: &Substitution, destination: Destination<'_>) {
        let mut list = self.resolve(body.list, &mut outer.clone());
        let is_last_chance = self.collectors.is_empty();
        if is_last_chance && self.store.as_list(list).is_none() {
            list = self.finally(|this| this.resolve(list, &mut Substitution::default()));
        }
        self.deeper(list.place, |this| {
            if this.store.as_list(list).is_some() {
                this.iterate(body, list, outer, destination);
            } else if is_last_chance {
                this.report_unresolved(
                    if body.variable.is_some() {
                        "the list of this loop"
                    } else {
                        "the condition"
                    },
                    list,
                );
                this.reporter.knows_all_names = false;
            } else {
                let mut entries = Vec::new();
                this.expand_entries(&body.entries, outer, Some(&mut entries));
                this.push_entry(
                    Entry::Loop(Loop {
                        variable: body.variable,
                        list,
                        entries,
                    }),
                    destination,
                );
            }
        });
    }

    fn iterate(
        &mut self,
        body: &Loop,
        list: Term,
        outer: &Substitution,
        mut destination: Destination<'_>,
    ) {
        for index in self.store[list].operands() {
            let (element, destination) = (self.store.operand(index), destination.as_deref_mut());
            if !self.spend(4 + outer.len(), list.place) {
                return;
            }
            if let Some(variable) = body.variable {
                let mut substitution = outer.clone();
                substitution.bind(variable, element);
                self.expanding(
                    Origin::Foreach,
                    element.place,
                    &body.entries,
                    &substitution,
                    destination,
                );
            } else {
                self.expand_entries(&body.entries, outer, destination);
            }
        }
    }

    fn for_each_record(&mut self, entries: &[Entry], visit: &mut dyn FnMut(&mut Self, RecordId)) {
        for entry in entries {
            match entry {
                Entry::Record(record) => visit(self, *record),
                Entry::Loop(body) => self.for_each_record(&body.entries, visit),
                Entry::Check(_) => {}
            }
        }
    }

    /// Runs `work` as the last chance for terms that belong to no record.
    fn finally<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.pass, Pass::Final(None));
        let result = work(self);
        self.pass = outer;
        result
    }
}
