//! The `Meaning<>` records, which are lowered as rules are and then kept apart from them.

use super::{Context, lower};
use crate::model::{Rule, Test};
use drr_tablegen::{Diagnostic, Records};

/// The meanings without mistakes, in the order of the file.
pub(crate) fn lower_meanings<'r>(context: &mut Context<'_, 'r>, records: &'r Records) -> Vec<Rule> {
    let first = context.diagnostics.len();
    let mut meanings = Vec::new();
    for record in records
        .derived_from("MeaningPattern")
        .filter(|record| !record.has_errors())
    {
        let Some(rule) = lower(context, record).map(|lowered| lowered.rule) else {
            continue;
        };
        let mut checks = rule.variants.iter().flat_map(|variant| &variant.checks);
        let nested = checks.find(|check| {
            matches!(
                context.matchers.test(check.test),
                Test::Producer(..) | Test::Native(..)
            )
        });
        match nested {
            Some(check) => context.diagnostics.push(
                Diagnostic::error(
                    "not-a-pattern",
                    "a `Meaning` lowers one op, whatever defines its operands",
                    check.span,
                )
                .note("give the nested op a `Meaning` of its own"),
            ),
            None => meanings.push(rule),
        }
    }
    // In a meaning, `arith` broadcasts and takes integers of any signedness.
    let own = context.diagnostics.split_off(first);
    let is_moot =
        |diagnostic: &Diagnostic| !diagnostic.is_error() && diagnostic.code == "type-mismatch";
    context
        .diagnostics
        .extend(own.into_iter().filter(|diagnostic| !is_moot(diagnostic)));
    meanings
}
