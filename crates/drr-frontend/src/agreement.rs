//! Checks that the files which are compiled together define each name alike, so that one table can serve all.

use crate::model::RuleSet;
use crate::ods::{AttrSlot, OpId, ValueSlot};
use drr_tablegen::Diagnostic;
use rustc_hash::FxHashMap;

/// An error for each op, type, attribute and enum of `set` that an earlier set defines in another way.
pub(crate) fn check(set: &RuleSet, earlier: &RuleSet) -> Vec<Diagnostic> {
    let error = |name: &str, span| {
        let message = format!(
            "`{name}` is defined otherwise in the rule set `{}`",
            earlier.name
        );
        Diagnostic::error("conflicting-definition", message, span)
            .note("files that are compiled into one include file share their definitions")
    };
    let known: FxHashMap<_, _> = earlier
        .ops
        .iter()
        .enumerate()
        .map(|(id, op)| (&op.name, OpId(id)))
        .collect();
    let differs = |id, other: &OpId| essence(set, OpId(id)) != essence(earlier, *other);
    let ops = set
        .ops
        .iter()
        .enumerate()
        .filter(|(id, op)| known.get(&op.name).is_some_and(|other| differs(*id, other)));
    let mut errors: Vec<_> = ops.map(|(_, op)| error(&op.name, op.span)).collect();

    let (own, others) = (&set.declarations, &earlier.declarations);
    for it in &own.enums {
        let mut namesakes = others.enums.iter().filter(|other| other.class == it.class);
        if namesakes.any(|other| {
            (other.width, &other.cases, &other.flags) != (it.width, &it.cases, &it.flags)
        }) {
            errors.push(error(&it.class.to_string(), it.span));
        }
    }
    for (own, others) in [
        (&own.types, &others.types),
        (&own.attributes, &others.attributes),
    ] {
        for it in own {
            let mut namesakes = others
                .iter()
                .filter(|other| (&other.dialect, &other.mnemonic) == (&it.dialect, &it.mnemonic));
            if namesakes.any(|other| other.signature != it.signature) {
                errors.push(error(&format!("{}.{}", it.dialect, it.mnemonic), it.span));
            }
        }
    }
    errors
}

/// What generated code takes from an op's definition. The sets share their functions, so equal code has equal ids.
fn essence(set: &RuleSet, id: OpId) -> impl PartialEq {
    let (op, verifier) = (set.op(id), &set.verifier);
    let values = |slots: &[ValueSlot]| {
        let slot = |it: &ValueSlot| (it.name.clone(), it.arity, verifier.accepts(it.constraint));
        slots.iter().map(slot).collect::<Vec<_>>()
    };
    let attribute = |it: &AttrSlot| {
        let functions = (
            verifier.accepts(it.constraint),
            verifier.default(it.constraint),
        );
        (
            it.name.clone(),
            it.required,
            it.optional,
            it.is_property,
            functions,
        )
    };
    let constraints = verifier.op_constraints(id).iter().map(|it| it.function);
    (
        (&op.arguments, op.regions, op.successors, &op.traits),
        (values(&op.operands), values(&op.results)),
        op.attributes.iter().map(attribute).collect::<Vec<_>>(),
        constraints.collect::<Vec<_>>(),
    )
}
