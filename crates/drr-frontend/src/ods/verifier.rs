//! Translates the constraints of op definitions for the input verifier.

use super::{Declared, Ops};
use crate::model::{OpConstraint, OpDefinition};
use crate::snippet::{FunctionId, Param, Placeholder, Snippets, Ty};
use drr_tablegen::{Record, RecordId};
use rustc_hash::FxHashMap;

/// Finishes the definitions, and counts the constraints that are left out because they would need a helper.
pub(crate) fn add_verifiers<'r>(
    ops: Ops<'r>,
    snippets: &mut Snippets<'r>,
) -> (Vec<OpDefinition>, usize) {
    let mut verifier = Verifier {
        snippets,
        slots: FxHashMap::default(),
        left_out: 0,
    };
    let mut definitions = Vec::with_capacity(ops.all.len());
    for op in ops.all {
        let mut definition = op.definition;
        let values = definition
            .operands
            .iter_mut()
            .chain(&mut definition.results);
        for (slot, declared) in values.zip(op.operands.iter().chain(&op.results)) {
            slot.accepts = verifier.slot(declared, Ty::Type);
        }
        for (slot, declared) in definition.attributes.iter_mut().zip(&op.attributes) {
            slot.accepts = verifier.slot(declared, Ty::Attr);
        }
        for &constraint in op.traits.iter().filter(|record| record.is_a("PredTrait")) {
            let param = Param {
                placeholder: Placeholder::Op,
                ty: Ty::Op,
                class: None,
                name: None,
            };
            let function =
                verifier
                    .snippets
                    .verifier_constraint(constraint, vec![param], Some(op.record));
            if let Some(function) = verifier.worth_running(function) {
                let summary = constraint.string("summary").unwrap_or_default().to_owned();
                definition
                    .constraints
                    .push(OpConstraint { summary, function });
            }
        }
        definitions.push(definition);
    }
    (definitions, verifier.left_out)
}

struct Verifier<'a, 'r> {
    snippets: &'a mut Snippets<'r>,
    slots: FxHashMap<RecordId, Option<FunctionId>>,
    left_out: usize,
}

impl<'r> Verifier<'_, 'r> {
    fn slot(&mut self, declared: &Declared<'r>, ty: Ty) -> Option<FunctionId> {
        let constraint: Record<'r> = declared.constraint;
        let function = *self.slots.entry(constraint.id()).or_insert_with(|| {
            let class = super::storage_class(constraint).filter(|_| constraint.is_a("Property"));
            let param = Param {
                placeholder: Placeholder::SelfRef,
                ty,
                class: class.map(str::to_owned),
                name: None,
            };
            self.snippets
                .verifier_constraint(constraint, vec![param], None)
        });
        self.worth_running(function)
    }

    fn worth_running(&mut self, function: Option<FunctionId>) -> Option<FunctionId> {
        self.left_out += usize::from(function.is_none());
        function.filter(|&function| self.snippets.function(function).constant_truth() != Some(true))
    }
}
