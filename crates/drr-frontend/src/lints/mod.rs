//! Warnings about how rules meet. Each is drawn only from what can be proved.

mod loops;
mod shadowing;

use crate::model::{Action, Place, Rule, TermKind, Test, TestId};
use crate::rules::{Context, Lowered};
use drr_tablegen::Diagnostic;

/// `rules` are in the order they are tried.
pub(crate) fn check<'r>(context: &Context<'_, 'r>, rules: &[Lowered<'r>]) -> Vec<Diagnostic> {
    let commits: Vec<_> = rules
        .iter()
        .map(|lowered| always_rewrites(context, &lowered.rule))
        .collect();
    let mut warnings = shadowing::check(context, rules, &commits);
    warnings.extend(loops::check(context, rules, &commits));
    warnings
}

/// Whether a match is certain to end in a rewrite: no helper can decline, and nothing can be absent.
fn always_rewrites(context: &Context<'_, '_>, rule: &Rule) -> bool {
    let can_decline = |action: &Action| match action {
        Action::BuildByHelper { .. } => true,
        Action::Call(function, _) => {
            let function = context.snippets.function(*function);
            function.needs_helper() || function.is_rust()
        }
        _ => false,
    };
    !rule
        .rewrite
        .steps
        .iter()
        .any(|step| can_decline(&step.action))
        && !rule
            .rewrite
            .terms()
            .iter()
            .any(|term| matches!(term.kind, TermKind::Require(_)))
}

/// Whether every op that matches a variant passes a test.
fn implies(context: &Context<'_, '_>, lowered: &Lowered<'_>, variant: usize, test: TestId) -> bool {
    let matchers = &context.matchers;
    if lowered.rule.variants[variant]
        .checks
        .iter()
        .any(|check| check.test == test)
    {
        return true;
    }
    let (Test::Holds(_, places), Some(&accepted)) =
        (matchers.test(test), context.accepted.get(&test))
    else {
        return false;
    };
    let subject = match matchers.place(places[0]) {
        Place::Type(value) => value,
        _ => places[0],
    };
    lowered.facts[variant]
        .get(&subject)
        .is_some_and(|known| known.cells.is_within(accepted))
}
