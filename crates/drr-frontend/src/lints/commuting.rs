//! Finds rules that look for a constant where folding never leaves one.

use crate::model::{Check, Place, Test, Variant};
use crate::ods::{Arity, Trait};
use crate::rules::{Context, Lowered, with_origins};
use drr_tablegen::Diagnostic;

pub(super) fn check(context: &Context<'_, '_>, lowered: &Lowered<'_>) -> Option<Diagnostic> {
    let root = &context.ops.get(lowered.rule.root).definition;
    if !root.has(Trait::Commutative) || root.operands.iter().any(|it| it.arity != Arity::One) {
        return None;
    }
    let variants = lowered.rule.variants.iter();
    let misplaced: Option<Vec<_>> = variants
        .map(|it| misplaced_constant(context, it, root.operands.len()))
        .collect();
    let message = "the op is commutative, so folding moves this constant to the right before any rule is tried";
    let warning = Diagnostic::warning("constant-on-left", message, misplaced?.first()?.span)
        .note("the rule can fire only if the operands after it are constants too; swap them, or use `either`");
    Some(with_origins(warning, lowered.record, context.sources))
}

/// The check for a constant operand of the root, if an operand after it need not be one.
fn misplaced_constant<'v>(
    context: &Context<'_, '_>,
    variant: &'v Variant,
    operands: usize,
) -> Option<&'v Check> {
    let matchers = &context.matchers;
    let position = |place| match matchers.place(place) {
        Place::Operand(slot) if matchers.place(slot.op) == Place::Root => Some(slot.index),
        _ => None,
    };
    let mut constants = vec![None; operands];
    let mut may_be_constant = vec![false; operands];
    for check in &variant.checks {
        match *matchers.test(check.test) {
            Test::Producer(place, kind)
                if context.ops.get(kind).definition.has(Trait::Constant) =>
            {
                if let Some(position) = position(place) {
                    (constants[position], may_be_constant[position]) = (Some(check), true);
                }
            }
            // A matcher in C++ is most often one for constants.
            Test::Native(_, producer) => {
                if let Some(position) = matchers.ancestors(producer).find_map(position) {
                    may_be_constant[position] = true;
                }
            }
            _ => {}
        }
    }
    let last_other = may_be_constant.iter().rposition(|&it| !it)?;
    constants[..last_other].iter().find_map(|&check| check)
}
