//! What can be said of rules that have no mistakes: how they meet, what they drop, and whether MLIR takes them.

mod commuting;
mod dropped;
mod levels;
mod loops;
mod overlap;
mod portable;
mod shadowing;
mod written;

pub use levels::{Levels, WARNINGS, Warning};

use crate::model::{Action, Place, Rule, TermKind, Test, TestId};
use crate::rules::{Context, Lowered};
use drr_tablegen::{Diagnostic, Loaded};

/// `rules` are in the order they are tried.
pub(crate) fn check<'r>(
    context: &Context<'_, 'r>,
    rules: &[Lowered<'r>],
    loaded: &Loaded,
    levels: &Levels,
) -> Vec<Diagnostic> {
    let commits: Vec<_> = rules
        .iter()
        .map(|lowered| always_rewrites(context, &lowered.rule))
        .collect();
    let mut warnings = shadowing::check(context, rules, &commits);
    warnings.extend(loops::check(context, rules, &commits));
    warnings.extend(context.snippets.take_diagnostics());
    for lowered in rules {
        warnings.extend(commuting::check(context, lowered));
        warnings.extend(dropped::check(context, lowered));
    }
    if levels.wants("ambiguous-order") {
        warnings.extend(overlap::check(context, rules));
    }
    if levels.portable {
        warnings.extend(portable::check_files(loaded));
        warnings.extend(
            rules
                .iter()
                .flat_map(|it| portable::check_rule(context, loaded, it)),
        );
    }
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
