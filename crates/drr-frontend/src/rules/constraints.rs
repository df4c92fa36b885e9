//! Lowers constraints, both those written before a name and those in the rule's list, and tracks what they prove.

use super::numbers::{bare_number, spelt_number};
use super::rust::{RustUse, rust_of};
use super::source::Subject;
use super::symbols::{Found, describe, item};
use super::syntax::{directive, named, span_of};
use super::{Checked, Known, Lowering, Reported, all};
use crate::model::{Arity, Constant, Place, PlaceId, Test, TestId};
use crate::ods::{self, Constraint, Declared, OpRecord, Pred};
use crate::snippet::{FunctionId, Param, Placeholder, Syntax, Ty};
use drr_tablegen::{Dag, DagArg, Diagnostic, Record, Span, Symbol};
use rustc_hash::FxHashSet;

pub(super) fn constrains_attributes(record: Record<'_>) -> bool {
    Constraint(record).is_on_attributes() || Constraint(record).is_on_properties()
}

impl<'r> Lowering<'_, '_, 'r> {
    /// Lowers the `I32` of `I32:$x`, and gives what `$x` then stands for.
    pub(super) fn inline_constraint(
        &mut self,
        argument: &DagArg<'r>,
        subject: Subject<'r>,
    ) -> Checked<Found> {
        let span = argument.value.span();
        if let Some(number) = bare_number(argument) {
            return self.match_number(number, subject, span);
        }
        match argument.value.as_def() {
            Some(record) if record.has_errors() => Err(Reported),
            Some(owner) if owner.is_a("RustPred") => self.inline_rust(owner, subject, span),
            Some(record) if Constraint(record).is_on_types() || constrains_attributes(record) => {
                self.constrain(record, subject, span)
            }
            record => {
                let name = record
                    .map_or_else(|| argument.value.to_string(), |record| self.written(record));
                let message = format!("`{name}` is not a type or attribute constraint");
                let help = match record {
                    Some(record) if OpRecord::is_op(record) => format!("to match an op, write `({name} …)`"),
                    Some(record) if Constraint(record).is_constraint() => "put it into the rule's list of constraints".to_owned(),
                    Some(_) => "an argument is a name, a constraint with or without a name, or a nested pattern".to_owned(),
                    None => "to match a constant, write a number, or as in `ConstantAttr<F32Attr, \"0.5\">`".to_owned(),
                };
                self.fail(Diagnostic::error("not-a-constraint", message, span).note(help))
            }
        }
    }

    pub(super) fn listed_constraint(&mut self, dag: Dag<'r>) -> Checked<()> {
        if let Some(directive) = directive(dag) {
            return self.misplaced(dag, directive);
        }
        let span = dag.operator().span();
        let record = dag.operator().as_def();
        if let Some(owner) = record.filter(|&record| is_plain_rust(record)) {
            let (receiver, arguments) = (named(dag.name()), dag.args().collect());
            return self.rust_constraint(RustUse {
                owner,
                receiver,
                arguments,
                span: dag.span(),
            });
        }
        let Some(record) = record.filter(|&record| Constraint(record).is_constraint()) else {
            let mut error = Diagnostic::error(
                "not-a-constraint",
                "the rule's third argument lists constraints, and this is none",
                span,
            );
            if record.is_some_and(Pred::is_predicate) {
                error = error.note("wrap a predicate as `Constraint<…>`");
            }
            return self.fail(
                record
                    .into_iter()
                    .fold(error, |error, record| self.at_definition(error, record)),
            );
        };
        let receiver = named(dag.name()).map(|symbol| Ok((Placeholder::SelfRef, symbol)));
        let arguments: Vec<_> = dag
            .args()
            .enumerate()
            .map(|(index, argument)| Ok((Placeholder::Index(index), self.entity(&argument)?)))
            .collect();
        let entities = receiver.into_iter().chain(arguments).map(|entity| {
            let (placeholder, symbol) = entity?;
            Ok((placeholder, symbol, self.found(symbol)?))
        });
        let entities = all(entities)?;
        let written = self.written(record);

        if Constraint(record).is_on_types() || constrains_attributes(record) {
            let [(_, symbol, found)] = &entities[..] else {
                let message = format!(
                    "`{written}` constrains one thing, but is given {}",
                    entities.len()
                );
                return self.fail(Diagnostic::error("argument-count", message, dag.span()));
            };
            let subject = Subject {
                found: found.clone(),
                label: format!("`${}`", symbol.text),
                declared: None,
            };
            return self.constrain(record, subject, dag.span()).map(drop);
        }
        if let [(_, symbol, found)] = &entities[..]
            && record.name() == "HasNoUseOf"
            && self.is_used_by_the_pattern(found)
        {
            self.never_matches(
                &format!("the source pattern itself uses `${}`", symbol.text),
                dag.span(),
                None,
            );
        }
        let names: Vec<_> = entities
            .iter()
            .map(|(_, symbol, _)| format!("`${}`", symbol.text))
            .collect();
        let wanted = match names.is_empty() {
            true => format!("{written} to hold"),
            false => format!("{written} to hold for {}", names.join(", ")),
        };
        let places = entities.iter().map(|(.., found)| found.place).collect();
        let param = |(placeholder, symbol, found): (Placeholder, Symbol<'r>, Found)| Param {
            placeholder,
            ty: found.ty,
            class: found.class,
            name: Some(symbol.text.to_owned()),
        };
        self.require_predicate(
            record,
            entities.into_iter().map(param).collect(),
            places,
            dag.span(),
            wanted,
        )
        .map(drop)
    }

    fn entity(&mut self, argument: &DagArg<'r>) -> Checked<Symbol<'r>> {
        match argument.name {
            Some(symbol) => Ok(symbol),
            None => self.fail(Diagnostic::error(
                "not-a-constraint",
                "a listed constraint takes only names from the source pattern",
                span_of(argument),
            )),
        }
    }

    fn constrain(
        &mut self,
        constraint: Record<'r>,
        subject: Subject<'r>,
        span: Span,
    ) -> Checked<Found> {
        let (expected, things) = match constrains_attributes(constraint) {
            true => (Ty::Attr, "attributes"),
            false => (Ty::Value, "values"),
        };
        if *item(&subject.found.ty) != expected {
            let (name, actual) = (self.written(constraint), describe(&subject.found.ty));
            let message = format!(
                "`{name}` constrains {things}, but {} is {actual}",
                subject.label
            );
            return self
                .fail(self.at_slot(Diagnostic::error("kind-mismatch", message, span), &subject));
        }
        match expected {
            Ty::Attr => self.constrain_attribute(constraint, subject, span),
            _ => self.constrain_value(constraint, subject, span),
        }
    }

    fn constrain_value(
        &mut self,
        constraint: Record<'r>,
        mut subject: Subject<'r>,
        span: Span,
    ) -> Checked<Found> {
        // It is tested all the same, as the IR may not have been verified.
        let is_restated =
            (subject.declared).is_some_and(|declared| declared.constraint == constraint);
        let earlier_checks = self.checks.len();
        if Constraint(constraint).arity() != Arity::Optional {
            subject = self.present(subject, span, false);
        }
        let params = vec![Param {
            placeholder: Placeholder::SelfRef,
            ty: Ty::Type,
            class: None,
            name: None,
        }];
        let wanted = format!("{} to be {}", subject.label, self.written(constraint));
        if subject.found.ty == Ty::Value {
            let ty = self.place(Place::Type(subject.found.place));
            let check = self.require_predicate(constraint, params, vec![ty], span, wanted)?;
            self.learn(constraint, check, &subject, span);
        } else {
            let outcome = self.context.snippets.constraint(constraint, span, params);
            let function = self.translated(outcome)?;
            self.require(
                Test::HoldsForEach(function, subject.found.place),
                span,
                wanted,
            );
        }
        for check in &mut self.checks[earlier_checks..] {
            check.is_formality |= is_restated;
        }
        Ok(subject.found)
    }

    fn constrain_attribute(
        &mut self,
        constraint: Record<'r>,
        mut subject: Subject<'r>,
        span: Span,
    ) -> Checked<Found> {
        // As in MLIR, an absent attribute fails unless the predicate tests for absence or never looks.
        let text = predicate_text(constraint);
        if text.contains("$_self") && !text.contains("!$_self") {
            subject = self.present(subject, span, false);
        }
        let Found { place, ty, class } = subject.found.clone();
        if constraint.name() == "IsNullAttr" && ty == Ty::Attr {
            let cause = subject
                .declared
                .map(|declared| (declared.span, "it is required, or has a default".to_owned()));
            self.never_matches(&format!("{} is never absent", subject.label), span, cause);
        }
        let wanted = format!("{} to be {}", subject.label, self.written(constraint));
        let check = match self
            .literal_builder(constraint, span)
            .filter(|_| ty == Ty::Attr)
        {
            Some((constant, builder)) => {
                self.context.matchers.set_builder(constant.clone(), builder);
                Some(
                    self.require(Test::Constant(place, constant), span, wanted)
                        .test,
                )
            }
            None => {
                let class = class.filter(|_| {
                    !Constraint(constraint).is_on_attributes() || self.is_property(&subject)
                });
                let params = vec![Param {
                    placeholder: Placeholder::SelfRef,
                    ty: ty.clone(),
                    class,
                    name: None,
                }];
                self.require_predicate(constraint, params, vec![place], span, wanted)?
            }
        };
        if ty == Ty::Attr {
            self.learn(constraint, check, &subject, span);
        }
        let slot = subject.declared.map(|declared| declared.constraint);
        if let Some((test, (attribute, value))) = check.zip(Constraint(constraint).constant(slot)) {
            let number = spelt_number(attribute, &value).map(|number| (test, number));
            self.context.matchers.numbers.extend(number);
            let builder = self.context.snippets.constant(attribute, &value, span);
            self.context
                .constants
                .extend(builder.ok().map(|builder| (test, builder)));
        }
        let declared = slot.and_then(|slot| Constraint(slot).predicate());
        if declared.is_some() && declared == Constraint(constraint).predicate() {
            self.checks
                .iter_mut()
                .filter(|known| Some(known.test) == check)
                .for_each(|known| known.is_formality = true);
        }
        Ok(subject.found)
    }

    /// A constant that a switch can look up: it needs no helper, and is never null.
    fn literal_builder(
        &mut self,
        constraint: Record<'r>,
        span: Span,
    ) -> Option<(Constant, FunctionId)> {
        let (attribute, value, constant) = literal(constraint)?;
        let builder = self
            .context
            .snippets
            .constant(attribute, value, span)
            .ok()?;
        let function = self.context.snippets.function(builder);
        (!function.needs_helper() && *function.result() == Ty::Attr).then_some((constant, builder))
    }

    fn is_property(&self, subject: &Subject<'r>) -> bool {
        subject
            .declared
            .is_some_and(|declared| Constraint(declared.constraint).is_property())
    }

    /// Gives the test, unless the predicate always holds.
    fn require_predicate(
        &mut self,
        constraint: Record<'r>,
        params: Vec<Param>,
        places: Vec<PlaceId>,
        span: Span,
        wanted: String,
    ) -> Checked<Option<TestId>> {
        let outcome = self.context.snippets.constraint(constraint, span, params);
        let id = self.translated(outcome)?;
        let function = self.context.snippets.function(id);
        let test = match function.literal_comparison() {
            Some((measure, number)) => Test::Gives(measure, places, number),
            None => Test::Holds(id, places),
        };
        match function.constant_truth() {
            Some(true) => return Ok(None),
            Some(false) => self.never_matches("this constraint is always false", span, None),
            None => {}
        }
        Ok(Some(self.require(test, span, wanted).test))
    }

    fn is_used_by_the_pattern(&self, found: &Found) -> bool {
        let is_only_result = |kind| self.context.ops.get(kind).definition.results.len() == 1;
        found.ty == Ty::Value
            && match self.context.matchers.place(found.place) {
                Place::Result(slot) => {
                    is_only_result(slot.kind) && !self.is_root_result(found.place)
                }
                Place::Output(..) => false,
                _ => true,
            }
    }

    pub(super) fn known(&mut self, constraint: Record<'r>, span: Span) -> Known {
        let cells = self.context.domains.of(constraint).may;
        Known {
            cells,
            span,
            written: ods::written(constraint, self.context.sources),
        }
    }

    pub(super) fn declare(&mut self, place: PlaceId, declared: Declared<'r>) {
        let known = self.known(declared.constraint, declared.span);
        self.facts.entry(place).or_insert(known);
    }

    pub(super) fn inherit(&mut self, place: PlaceId, holder: PlaceId) {
        if let Some(known) = self.facts.get(&holder).cloned() {
            self.facts.entry(place).or_insert(known);
        }
    }

    /// Records that two places hold the same thing.
    pub(super) fn share_facts(&mut self, first: PlaceId, second: PlaceId, label: &str, span: Span) {
        self.same_places.push([first, second]);
        for (from, to) in [(second, first), (first, second)] {
            if let Some(known) = self.facts.get(&from).cloned() {
                self.narrow(to, known, label, span);
            }
        }
        let matchers = &self.context.matchers;
        let constants_at = |wanted: PlaceId| {
            self.checks
                .iter()
                .filter_map(move |check| match matchers.test(check.test) {
                    Test::Constant(place, constant) if *place == wanted => {
                        Some((constant, check.span))
                    }
                    _ => None,
                })
        };
        let clash = constants_at(first)
            .find(|(one, _)| constants_at(second).any(|(other, _)| one.differs_from(other)));
        if let Some((_, other)) = clash {
            self.cannot_be_both(label, span, other);
        }
    }

    fn learn(
        &mut self,
        constraint: Record<'r>,
        check: Option<TestId>,
        subject: &Subject<'r>,
        span: Span,
    ) {
        let known = self.known(constraint, span);
        self.narrow(subject.found.place, known, &subject.label, span);
        let Some(check) = check else { return };
        self.context
            .accepted
            .insert(check, self.context.domains.of(constraint).must);

        let matchers = &self.context.matchers;
        let test = matchers.test(check);
        if let Some(other) = self
            .checks
            .iter()
            .find(|other| matchers.test(other.test).excludes(test))
        {
            self.cannot_be_both(&subject.label, span, other.span);
        }
    }

    fn cannot_be_both(&mut self, label: &str, span: Span, other: Span) {
        let cause = Some((other, "this asks for something else".to_owned()));
        self.never_matches(
            &format!("{label} cannot be two things at once"),
            span,
            cause,
        );
    }

    fn narrow(&mut self, place: PlaceId, known: Known, label: &str, span: Span) {
        let Some(before) = self.facts.get(&place).cloned() else {
            self.facts.insert(place, known);
            return;
        };
        let cells = before.cells & known.cells;
        if cells.is_empty() {
            let reason = format!(
                "{label} cannot be both {} and {}",
                before.written, known.written
            );
            self.never_matches(
                &reason,
                span,
                Some((before.span, format!("{} is required here", before.written))),
            );
        } else if cells != before.cells {
            self.facts.insert(place, Known { cells, ..known });
        }
    }
}

/// Whether it is a `RustPred`, or a constraint that is just one and says nothing of what it constrains.
fn is_plain_rust(record: Record<'_>) -> bool {
    let is_general = !Constraint(record).is_on_types() && !constrains_attributes(record);
    is_general && !record.is_a("RustCall") && rust_of(record).is_some()
}

/// The code of every leaf of a constraint's predicate.
fn predicate_text(constraint: Record<'_>) -> String {
    let mut pending: Vec<_> = Constraint(constraint).predicate().into_iter().collect();
    let mut seen = FxHashSet::default();
    let mut text = String::new();
    while let Some(predicate) = pending.pop() {
        let children = match Pred::read(predicate) {
            None => continue,
            Some(Pred::Cpp(code) | Pred::Rust(code)) => {
                text.push_str(code);
                continue;
            }
            Some(Pred::Concat {
                prefix,
                inner,
                suffix,
            }) => {
                text.extend([prefix, suffix]);
                vec![inner]
            }
            Some(Pred::Not(inner) | Pred::Substituted { inner, .. }) => vec![inner],
            Some(Pred::All(children) | Pred::Any(children)) => children,
        };
        pending.extend(children.into_iter().filter(|child| seen.insert(child.id())));
    }
    text
}

/// A `ConstantAttr` that is certain to differ from others of its family with other literals.
fn literal(constraint: Record<'_>) -> Option<(Record<'_>, &str, Constant)> {
    let (attribute, value) = Constraint(constraint).constant_attribute()?;
    let family = attribute.constant_builder()?;
    let (builder, code) = (Syntax::expression(family)?, Syntax::expression(value)?);
    let (object, method, arguments) = builder.as_method()?;
    if !object.is_placeholder("$_builder") || !arguments.last()?.is_placeholder("$0") {
        return None;
    }
    let literal = match (method, &code) {
        ("getBoolAttr", _) => code.as_bool()?.to_string(),
        ("getIntegerAttr", _) => {
            let bits = attribute.value_width().unwrap_or(32).clamp(1, 64) - 1;
            // A number that does not fit wraps onto another.
            let fits = |number: &i64| matches!(number >> bits, 0 | -1);
            code.as_integer().filter(fits)?.to_string()
        }
        ("getFloatAttr", _) => match attribute.value_width()? {
            32 => (code.as_double()? as f32).to_bits().to_string(),
            64 => code.as_double()?.to_bits().to_string(),
            _ => return None,
        },
        ("getStringAttr", Syntax::String(content)) if !content.contains('\0') => content.clone(),
        _ => return None,
    };
    let family = family.to_owned();
    Some((attribute.0, value, Constant { family, literal }))
}
