//! Trying the folds and rules that the plan lists for one op.

use super::plan::{Plan, Step};
use super::{Driver, Source, fold};
use crate::op_table::OpEntry;
use crate::{Ir, Rewriter};

/// Whether rules may run, or only match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Rewrite,
    /// A rule that gets as far as its result side only sets the rewriter's `has_refused`.
    Probe,
}

/// Tries the steps for the rewriter's root, which has `entry`. Returns the rule or fold whose
/// edits are then pending in `rewriter`.
#[inline(always)]
pub(super) fn try_steps<I: Ir>(
    driver: &Driver<'_, I>,
    plan: &Plan,
    rewriter: &mut Rewriter<'_, I>,
    entry: &OpEntry,
    trail: &mut [bool],
    mode: Mode,
) -> Option<usize> {
    let admit = |window| if mode == Mode::Probe { 0..0 } else { window };
    for step in plan.steps(entry) {
        match *step {
            Step::Rules {
                source,
                kind,
                ref window,
            } => {
                rewriter.window = admit(window.clone());
                if try_source(&driver.sources[source], rewriter, kind, trail) {
                    return Some(plan.first_rules[source] + rewriter.fired);
                }
            }
            Step::Folder { folder, when, rule } => {
                rewriter.window = admit(0..1);
                if fold::with_folder(driver.folders[folder], when, &plan.table, rewriter) {
                    return Some(rule);
                }
            }
            Step::TraitFold { rule } => {
                rewriter.window = admit(0..1);
                if fold::by_traits(entry.traits, &plan.table, rewriter) {
                    return Some(rule);
                }
            }
        }
    }
    None
}

/// Tries the rules of `source` that are in the rewriter's window.
#[inline]
pub(super) fn try_source<I: Ir>(
    source: &Source<'_, I>,
    rewriter: &mut Rewriter<'_, I>,
    kind: usize,
    trail: &mut [bool],
) -> bool {
    let op = rewriter.root;
    match source {
        Source::Set(set) => set.rewrite(rewriter, kind, op, trail),
        Source::Pattern(pattern) => rewriter.attempt(0, |rewriter| (pattern.rewrite)(rewriter, op)),
    }
}
