//! Finds attributes that a fusion names and then drops.
//!
//! Real rules name many attributes only for the reader, so an unused name alone says little.

use super::written::{Entry, Source, op_of};
use crate::ods::{Argument, Constraint, Trait};
use crate::rules::{Context, Lowered, named, split_index, with_origins};
use drr_tablegen::Diagnostic;

pub(super) fn check<'r>(context: &Context<'_, 'r>, lowered: &Lowered<'r>) -> Vec<Diagnostic> {
    let source = Source::of(context.ops, lowered.survey.source);
    let warning = |entry: &Entry<'r>| {
        let Argument::Attribute(slot) = entry.slot else {
            return None;
        };
        let symbol = named(entry.argument.name).filter(|_| entry.argument.value.is_unset())?;
        if lowered.survey.is_used(split_index(symbol.text).0)
            || is_marked_unused(symbol.text)
            || !is_likely_lost(context, lowered, &source, entry.op, slot)
        {
            return None;
        }
        let message = format!(
            "`${}` is never used, so the rule fires whatever this attribute holds",
            symbol.text
        );
        let warning = Diagnostic::warning("unused-attribute", message, symbol.span)
            .note("if that is meant, write `$_`")
            .respelling(symbol.text, "_");
        Some(with_origins(warning, lowered.record, context.sources))
    };
    source.entries.iter().filter_map(warning).collect()
}

/// The usual ways to say that a name is only there for the reader.
fn is_marked_unused(name: &str) -> bool {
    name.starts_with('_') || name.contains("unused") || name.contains("ignore")
}

fn is_likely_lost<'r>(
    context: &Context<'_, 'r>,
    lowered: &Lowered<'r>,
    source: &Source<'_, 'r>,
    index: usize,
    slot: usize,
) -> bool {
    let (survey, op) = (&lowered.survey, source.ops[index].op);
    let attribute = &op.definition.attributes[slot];
    let class = Constraint(op.attributes[slot].constraint)
        .storage_class()
        .unwrap_or_default();

    // The author's code can reach the attribute from its op, and from the ops above that one.
    let mut names = source
        .enclosing(index)
        .map(|it| named(it.dag.name()).map(|symbol| split_index(symbol.text).0));
    if names
        .next()
        .flatten()
        .is_some_and(|name| survey.is_used(name))
        || names.flatten().any(|name| survey.is_given_to_code(name))
    {
        return false;
    }
    // It repeats a type of the op's own.
    if class.ends_with("TypeAttr") {
        return false;
    }
    // A constant that gives a shape or an axis shows in the types, which constraints look at.
    if op.definition.has(Trait::Constant) {
        return survey.constraints.is_empty();
    }
    let mut built = survey
        .result_side
        .iter()
        .filter_map(|&dag| op_of(context.ops, dag));
    if built.any(|new| {
        new.definition
            .attributes
            .iter()
            .any(|it| it.name == attribute.name)
    }) {
        return true;
    }
    // An optional attribute, or a flag with a default, is mostly a hint.
    let is_hint = attribute.optional || (!attribute.required && class.ends_with("BoolAttr"));
    let fused = source
        .ops
        .iter()
        .filter(|it| !it.op.definition.has(Trait::Constant));
    fused.count() > 1 && (!is_hint || (!attribute.optional && survey.constraints.is_empty()))
}
