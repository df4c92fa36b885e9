//! Finds rules that a better one always beats.

use super::implies;
use crate::model::{OpId, TestId, Variant};
use crate::rules::{Context, Lowered, with_origins};
use drr_tablegen::Diagnostic;
use rustc_hash::FxHashMap;

pub(super) fn check(
    context: &Context<'_, '_>,
    rules: &[Lowered<'_>],
    commits: &[bool],
) -> Vec<Diagnostic> {
    let mut popularity = FxHashMap::<TestId, usize>::default();
    for test in rules
        .iter()
        .flat_map(|lowered| &lowered.rule.variants)
        .flat_map(demands)
    {
        *popularity.entry(test).or_default() += 1;
    }
    // A variant is filed under its rarest test that only an identical test implies. A later rule
    // then meets few candidates, where comparing all pairs would take quadratic time.
    let mut earlier = FxHashMap::<(OpId, Option<TestId>), Vec<(usize, &Variant)>>::default();
    let mut warnings = Vec::new();
    for (index, lowered) in rules.iter().enumerate() {
        let rule = &lowered.rule;
        let winner = |(number, variant): (usize, &Variant)| {
            let keys = demands(variant).map(Some).chain([None]);
            let candidates = keys
                .filter_map(|key| earlier.get(&(rule.root, key)))
                .flatten();
            let covers = |(_, general): &&(usize, &Variant)| {
                demands(general).all(|test| implies(context, lowered, number, test))
            };
            candidates.filter(covers).map(|&(winner, _)| winner).min()
        };
        if let Some(winners) = rule
            .variants
            .iter()
            .enumerate()
            .map(winner)
            .collect::<Option<Vec<_>>>()
        {
            warnings.push(warning(context, lowered, &rules[winners[0]]));
        } else if commits[index] {
            for variant in &rule.variants {
                let is_exact = |test: &TestId| {
                    context
                        .accepted
                        .get(test)
                        .is_none_or(|accepted| accepted.is_empty())
                };
                let key = demands(variant)
                    .filter(is_exact)
                    .min_by_key(|test| popularity[test]);
                earlier
                    .entry((rule.root, key))
                    .or_default()
                    .push((index, variant));
            }
        }
    }
    warnings
}

pub(super) fn demands(variant: &Variant) -> impl Iterator<Item = TestId> {
    variant
        .checks
        .iter()
        .filter(|check| !check.is_formality)
        .map(|check| check.test)
}

fn warning(context: &Context<'_, '_>, shadowed: &Lowered<'_>, winner: &Lowered<'_>) -> Diagnostic {
    let (rule, other) = (&shadowed.rule, &winner.rule);
    let reason = match other.benefit == rule.benefit {
        true => format!(
            "has the same benefit, {}, and comes first by name",
            other.benefit
        ),
        false => format!("has benefit {}, against {}", other.benefit, rule.benefit),
    };
    let message = format!(
        "`{}` is tried only after `{}`, which matches all that it does",
        rule.name, other.name
    );
    let warning =
        Diagnostic::warning("shadowed-rule", message, rule.span).label(other.span, reason)
        .note("so it never fires under the greedy driver, and in a dialect conversion only where the other's result is illegal");
    with_origins(warning, shadowed.record, context.sources)
}
