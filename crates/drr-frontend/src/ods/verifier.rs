//! Translates the constraints of op definitions for the input verifier.

use super::{Declared, Op, Ops};
use crate::model::{OpConstraint, OpDefinition};
use crate::snippet::{Draft, FunctionId, Param, Placeholder, Snippets, Ty};
use drr_tablegen::{Record, RecordId};
use rustc_hash::FxHashMap;

/// The translated constraints of all ops. One that would need a helper is `None`.
pub(crate) struct Verifiers {
    slots: FxHashMap<RecordId, Option<Draft>>,
    /// The `PredTrait`s of each op in turn.
    traits: Vec<Option<Draft>>,
}

impl Verifiers {
    /// It adds nothing to `snippets`, so it can run beside the rules' own translation.
    pub(crate) fn translate<'r>(ops: &Ops<'r>, snippets: &Snippets<'r>) -> Self {
        let (mut slots, mut traits) = (FxHashMap::default(), Vec::new());
        let param = |placeholder, ty, class: Option<&str>| {
            vec![Param {
                placeholder,
                ty,
                class: class.map(str::to_owned),
                name: None,
            }]
        };
        for op in &ops.all {
            let values = op.operands.iter().chain(&op.results);
            let attributes = op.attributes.iter().map(|slot| (slot, Ty::Attr));
            for (slot, ty) in values.map(|slot| (slot, Ty::Type)).chain(attributes) {
                let constraint = slot.constraint;
                slots.entry(constraint.id()).or_insert_with(|| {
                    let class =
                        super::storage_class(constraint).filter(|_| constraint.is_a("Property"));
                    let params = param(Placeholder::SelfRef, ty, class);
                    snippets.verifier_constraint(constraint, params, None)
                });
            }
            traits.extend(predicate_traits(&op.traits).map(|constraint| {
                let params = param(Placeholder::Op, Ty::Op, None);
                snippets.verifier_constraint(constraint, params, Some(op.record))
            }));
        }
        Self { slots, traits }
    }

    /// Finishes the definitions, and counts the constraints that are left out.
    pub(crate) fn attach(
        self,
        ops: Ops<'_>,
        snippets: &mut Snippets<'_>,
    ) -> (Vec<OpDefinition>, usize) {
        let mut attacher = Attacher {
            snippets,
            drafts: self.slots,
            functions: FxHashMap::default(),
            left_out: 0,
        };
        let mut traits = self.traits.into_iter();
        let finish = |op: Op<'_>| {
            let mut definition = op.definition;
            let values = definition
                .operands
                .iter_mut()
                .chain(&mut definition.results);
            for (slot, declared) in values.zip(op.operands.iter().chain(&op.results)) {
                slot.accepts = attacher.slot(declared);
            }
            for (slot, declared) in definition.attributes.iter_mut().zip(&op.attributes) {
                slot.accepts = attacher.slot(declared);
            }
            for (constraint, draft) in predicate_traits(&op.traits).zip(&mut traits) {
                let function = draft.map(|draft| attacher.snippets.add(draft));
                if let Some(function) = attacher.worth_running(function) {
                    let summary = constraint.string("summary").unwrap_or_default().to_owned();
                    definition
                        .constraints
                        .push(OpConstraint { summary, function });
                }
            }
            definition
        };
        let definitions = ops.all.into_iter().map(finish).collect();
        (definitions, attacher.left_out)
    }
}

fn predicate_traits<'r>(traits: &[Record<'r>]) -> impl Iterator<Item = Record<'r>> {
    traits
        .iter()
        .copied()
        .filter(|record| record.is_a("PredTrait"))
}

struct Attacher<'a, 'r> {
    snippets: &'a mut Snippets<'r>,
    drafts: FxHashMap<RecordId, Option<Draft>>,
    functions: FxHashMap<RecordId, Option<FunctionId>>,
    left_out: usize,
}

impl Attacher<'_, '_> {
    fn slot(&mut self, declared: &Declared<'_>) -> Option<FunctionId> {
        let id = declared.constraint.id();
        let add = || Some(self.snippets.add(self.drafts.remove(&id)??));
        let function = *self.functions.entry(id).or_insert_with(add);
        self.worth_running(function)
    }

    fn worth_running(&mut self, function: Option<FunctionId>) -> Option<FunctionId> {
        self.left_out += usize::from(function.is_none());
        function.filter(|&function| self.snippets.function(function).constant_truth() != Some(true))
    }
}
