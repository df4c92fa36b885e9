//! One driver for IRs of many types.

use std::sync::{Arc, Mutex, PoisonError};

use super::plan::Plan;
use super::selection::Selection;
use super::{Driver, Report, RewriteError, Source};
use crate::{FoldWhen, Ir, Name, RuleSet};

/// How many differently set-up drivers keep their plans.
const KEPT_PLANS: usize = 16;

/// Rules that are prepared once, for adapters that borrow their function.
///
/// An `Adapter<'f>` is another type for each function, and a [`Driver`] serves one type. This
/// serves them all, from any number of threads.
///
/// ```
/// # use drr_runtime::{Ir, RewriteError, RuleSet, adapter::SharedDriver};
/// # fn example<I: Ir>(rules: impl RuleSet<I>, mut first: I, mut second: I) -> Result<(), RewriteError> {
/// let simplifier = SharedDriver::new(rules);
/// simplifier.run(&mut first)?;
/// simplifier.driver().cse(true).run(&mut second)?;
/// # Ok(())
/// # }
/// ```
pub struct SharedDriver<R> {
    rules: R,
    plans: Plans,
}

impl<R> SharedDriver<R> {
    /// Takes over a generated set of rules.
    pub fn new(rules: R) -> Self {
        Self {
            rules,
            plans: Plans::default(),
        }
    }

    /// A driver with the rules, which costs little to make. It takes any further sets, patterns,
    /// folders and settings, and what it works out from them is kept too.
    pub fn driver<I: Ir>(&self) -> Driver<'_, I>
    where
        R: RuleSet<I>,
    {
        let mut driver = Driver::new().rules(&self.rules);
        driver.shared_plans = Some(&self.plans);
        driver
    }

    /// [Runs](Driver::run) a driver with the default settings.
    ///
    /// # Errors
    ///
    /// As for [`Driver::run`].
    pub fn run<I: Ir>(&self, ir: &mut I) -> Result<Report, RewriteError>
    where
        R: RuleSet<I>,
    {
        self.driver().run(ir)
    }
}

/// The plans of recent drivers, oldest first.
#[derive(Default)]
pub(super) struct Plans(Mutex<Vec<(Key, Arc<Plan>)>>);

/// All that a plan is worked out from.
#[derive(PartialEq)]
struct Key {
    sources: Vec<SourceKey>,
    /// The ops of each folder, unless folding is off.
    folds: Option<Vec<Vec<(Name, FoldWhen)>>>,
    selection: Selection,
}

#[derive(PartialEq)]
enum SourceKey {
    /// The address of the set's tables, which are static.
    Set(usize),
    Pattern {
        names: Vec<String>,
        root: Option<Name>,
        needs_definition: bool,
        benefit: i64,
    },
}

impl Plans {
    pub fn find_or_make<I: Ir>(&self, driver: &Driver<'_, I>) -> Arc<Plan> {
        let source = |source: &Source<'_, I>| match source {
            Source::Set(set) => SourceKey::Set(std::ptr::from_ref(set.info()).addr()),
            Source::Pattern(pattern) => SourceKey::Pattern {
                names: ([&*pattern.name].iter().chain(pattern.tags))
                    .map(|&name| name.to_owned())
                    .collect(),
                root: pattern.root,
                needs_definition: pattern.needs_definition,
                benefit: pattern.benefit,
            },
        };
        let key = Key {
            sources: driver.sources.iter().map(source).collect(),
            folds: (driver.fold)
                .then(|| driver.folders.iter().map(|folder| folder.ops()).collect()),
            selection: driver.selection.clone(),
        };
        let mut plans = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, plan)) = plans.iter().find(|(known, _)| *known == key) {
            return Arc::clone(plan);
        }
        if plans.len() == KEPT_PLANS {
            plans.remove(0);
        }
        let plan = Arc::new(Plan::new(driver));
        plans.push((key, Arc::clone(&plan)));
        plan
    }
}
