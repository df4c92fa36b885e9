//! Finds rules that can match the same op, and that only their names put in order.

use super::implies;
use super::shadowing::demands;
use crate::model::{Test, TestId, Variant};
use crate::rules::{Context, Lowered, with_origins};
use drr_tablegen::Diagnostic;

/// The lint stops after this many pairs, so that huge sets are still checked quickly.
const MAX_PAIRS: usize = 2_000_000;

pub(super) fn check(context: &Context<'_, '_>, rules: &[Lowered<'_>]) -> Vec<Diagnostic> {
    let key = |lowered: &&Lowered<'_>| (lowered.rule.root.0, lowered.rule.benefit);
    let mut sorted: Vec<_> = rules.iter().collect();
    sorted.sort_by_key(key);
    let (mut warnings, mut budget) = (Vec::new(), MAX_PAIRS);
    for peers in sorted.chunk_by(|a, b| key(a) == key(b)) {
        for (index, loser) in peers.iter().enumerate() {
            let mut earlier = peers[..index].iter().take(budget).inspect(|_| budget -= 1);
            if let Some(winner) = earlier.find(|winner| compete(context, winner, loser)) {
                warnings.push(warning(context, winner, loser));
            }
        }
    }
    warnings
}

fn compete(context: &Context<'_, '_>, winner: &Lowered<'_>, loser: &Lowered<'_>) -> bool {
    let results = |lowered: &Lowered<'_>| -> Vec<_> {
        lowered
            .survey
            .results
            .iter()
            .map(ToString::to_string)
            .collect()
    };
    let pairs = winner.rule.variants.iter().flat_map(|first| {
        loser
            .rule
            .variants
            .iter()
            .enumerate()
            .map(move |second| (first, second))
    });
    pairs.into_iter().any(|(first, (number, second))| {
        // That case is `shadowed-rule`.
        let covers = || demands(first).all(|test| implies(context, loser, number, test));
        can_both_match(context, first, second)
            && !covers()
            && (first.inputs != second.inputs || results(winner) != results(loser))
    })
}

/// Two predicates may exclude each other in ways that drr cannot see, so only one side may have any of its own.
fn can_both_match(context: &Context<'_, '_>, first: &Variant, second: &Variant) -> bool {
    let test = |id: TestId| context.matchers.test(id);
    let is_opaque =
        |id: TestId| test(id).function().is_some() || matches!(test(id), Test::Constant(..));
    let has_own = |one: &Variant, other: &Variant| {
        demands(one).any(|id| is_opaque(id) && !demands(other).any(|shared| shared == id))
    };
    let exclude = demands(first).any(|a| demands(second).any(|b| test(a).excludes(test(b))));
    let may_exclude = has_own(first, second) && has_own(second, first);
    !(exclude || may_exclude)
}

fn warning(context: &Context<'_, '_>, winner: &Lowered<'_>, loser: &Lowered<'_>) -> Diagnostic {
    let (rule, other) = (&loser.rule, &winner.rule);
    let message = format!(
        "`{}` and `{}` can match the same op, and only their names put them in order",
        other.name, rule.name
    );
    let warning = Diagnostic::warning("ambiguous-order", message, rule.span)
        .label(
            other.span,
            format!("has the same benefit, {}, and comes first", other.benefit),
        )
        .note("if it matters which fires, give that one `(addBenefit 1)`");
    with_origins(warning, loser.record, context.sources)
}
