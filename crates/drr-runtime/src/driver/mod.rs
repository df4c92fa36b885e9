//! The greedy driver, which applies rules in MLIR's order until none applies.

mod budget;
mod constants;
mod cse;
mod dead;
mod describe;
mod explain;
mod explanation;
mod fold;
mod greedy;
mod parallel;
mod plan;
mod report;
mod scopes;
mod selection;
mod shared;
mod single;
mod steps;
mod trace;
mod verify;
mod walk;
mod worklist;

use std::sync::{Arc, OnceLock};

pub use self::explanation::Explanation;
pub use self::greedy::Worker;
use self::plan::Plan;
pub use self::report::{Report, RewriteError, RuleName, Runaway};
use self::selection::Selection;
use self::shared::Plans;
pub use self::shared::SharedDriver;
pub use self::trace::TraceEntry;
pub use self::verify::Violation;
use crate::{Folder, Ir, Pattern, RuleSet};

/// Rule sets, hand-written patterns and folders, with the settings to apply them under.
///
/// The defaults are those of MLIR's `applyPatternsGreedily`. One driver can run on any number of
/// bodies, from any number of threads. A driver with nothing added to it changes nothing.
pub struct Driver<'a, I: Ir> {
    sources: Vec<Source<'a, I>>,
    folders: Vec<&'a dyn Folder<I>>,
    top_down: bool,
    fold: bool,
    merge_constants: bool,
    cse: bool,
    erase_dead_ops: bool,
    verify_changes: bool,
    selection: Selection,
    max_rewrites: Option<u64>,
    patience: u32,
    trace: Option<&'a (dyn Fn(&TraceEntry<'_>) + Sync)>,
    progress: Option<&'a (dyn Fn(u64) + Sync)>,
    plan: OnceLock<Arc<Plan>>,
    shared_plans: Option<&'a Plans>,
}

/// Where rules come from, kept in one list because the order of adding breaks ties.
enum Source<'a, I: Ir> {
    Set(&'a dyn RuleSet<I>),
    Pattern(Pattern<'a, I>),
}

impl<I: Ir> Default for Driver<'_, I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, I: Ir> Driver<'a, I> {
    /// A driver with no rules.
    pub fn new() -> Self {
        Self {
            sources: Vec::new(),
            folders: Vec::new(),
            top_down: false,
            fold: true,
            merge_constants: true,
            cse: false,
            erase_dead_ops: true,
            verify_changes: true,
            selection: Selection::default(),
            max_rewrites: None,
            patience: 1,
            trace: None,
            progress: None,
            plan: OnceLock::new(),
            shared_plans: None,
        }
    }

    /// Adds the rules and op definitions of a set. At equal benefit, what was added first wins.
    #[must_use]
    pub fn rules(self, set: &'a dyn RuleSet<I>) -> Self {
        self.with(|driver| driver.sources.push(Source::Set(set)))
    }

    /// Adds a hand-written rule.
    #[must_use]
    pub fn pattern(self, pattern: Pattern<'a, I>) -> Self {
        self.with(|driver| driver.sources.push(Source::Pattern(pattern)))
    }

    /// Adds a dialect's folds.
    #[must_use]
    pub fn folder(self, folder: &'a dyn Folder<I>) -> Self {
        self.with(|driver| driver.folders.push(folder))
    }

    /// Whether to start from the first op, as MLIR's canonicalizer does, instead of the last.
    #[must_use]
    pub fn top_down(self, top_down: bool) -> Self {
        self.with(|driver| driver.top_down = top_down)
    }

    /// Whether to fold ops, by their traits and through folders. On by default.
    #[must_use]
    pub fn fold(self, fold: bool) -> Self {
        self.with(|driver| driver.fold = fold)
    }

    /// Whether to merge equal constants and hoist them to the front. On by default.
    #[must_use]
    pub fn merge_constants(self, merge: bool) -> Self {
        self.with(|driver| driver.merge_constants = merge)
    }

    /// Whether to replace an op without effects by an equal one that dominates it. Off by default.
    #[must_use]
    pub fn cse(self, cse: bool) -> Self {
        self.with(|driver| driver.cse = cse)
    }

    /// Whether to erase unused ops that have no effect, and unreachable blocks. On by default.
    #[must_use]
    pub fn erase_dead_ops(self, erase: bool) -> Self {
        self.with(|driver| driver.erase_dead_ops = erase)
    }

    /// Whether a run fails if it leaves an op invalid that it built, edited or gave an operand of
    /// another type. On by default.
    #[must_use]
    pub fn verify_changes(self, verify: bool) -> Self {
        self.with(|driver| driver.verify_changes = verify)
    }

    /// Turns off the rules with this name or tag. A later [`Driver::enable`] overrides it.
    #[must_use]
    pub fn disable(self, name: &str) -> Self {
        self.with(|driver| driver.selection.switches.push((name.to_owned(), false)))
    }

    /// Turns the rules with this name or tag on again.
    #[must_use]
    pub fn enable(self, name: &str) -> Self {
        self.with(|driver| driver.selection.switches.push((name.to_owned(), true)))
    }

    /// Turns off all rules but those with these names or tags. Folds are [not rules](Driver::fold).
    #[must_use]
    pub fn only(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let switches = names
            .into_iter()
            .map(|name| (name.as_ref().to_owned(), true));
        self.with(|driver| {
            driver.selection = Selection {
                are_off_by_default: true,
                switches: switches.collect(),
            }
        })
    }

    /// Stops, successfully, after this many rewrites and folds, for bisecting a miscompile.
    #[must_use]
    pub fn max_rewrites(self, limit: u64) -> Self {
        self.with(|driver| driver.max_rewrites = Some(limit))
    }

    /// Multiplies the limits at which rewriting is taken to be endless; see [`Runaway`].
    #[must_use]
    pub fn patience(self, factor: u32) -> Self {
        self.with(|driver| driver.patience = factor.max(1))
    }

    /// Calls `observer` with each rewrite and fold.
    #[must_use]
    pub fn trace(self, observer: &'a (dyn Fn(&TraceEntry<'_>) + Sync)) -> Self {
        self.with(|driver| driver.trace = Some(observer))
    }

    /// Calls `observer` after every few thousand rewrites, with the number since its last call.
    #[must_use]
    pub fn progress(self, observer: &'a (dyn Fn(u64) + Sync)) -> Self {
        self.with(|driver| driver.progress = Some(observer))
    }

    /// Rewrites `ir` until no rule applies.
    ///
    /// # Errors
    ///
    /// If rewriting does not end, or leaves the program invalid. The IR is then consistent, and
    /// holds the rewrites so far. It also fails, before any edit, where [`Driver::check`] does.
    pub fn run(&self, ir: &mut I) -> Result<Report, RewriteError> {
        let mut worker = self.worker();
        worker.run(ir)?;
        Ok(worker.finish())
    }

    /// Checks the names that the driver was given.
    ///
    /// # Errors
    ///
    /// If a rule or tag that is turned on or off does not exist, or the root of a [`Pattern`] is
    /// missing from a dialect that the rule sets define.
    pub fn check(&self) -> Result<(), RewriteError> {
        self.plan().mistake.clone().map_or(Ok(()), Err)
    }

    /// A worker, which rewrites one body after another and counts over all of them.
    pub fn worker(&self) -> Worker<'_, I> {
        Worker::new(self)
    }

    /// Whether a trace or a rewrite limit needs all bodies to go through one [`Worker`], in order.
    pub fn is_sequential(&self) -> bool {
        self.trace.is_some() || self.max_rewrites.is_some()
    }

    /// The rules, in the order in which they were added.
    pub fn rule_names(&self) -> impl Iterator<Item = &RuleName> {
        self.plan().rules.iter().filter(|rule| !rule.is_fold)
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self.plan = OnceLock::new();
        self
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| match self.shared_plans {
            Some(plans) => plans.find_or_make(self),
            None => Arc::new(Plan::new(self)),
        })
    }
}
