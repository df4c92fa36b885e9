//! What a run did, or why it failed.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt::{self, Write};

use super::Violation;
use super::describe::{counted, listed};
use crate::{Name, RuleInfo};

/// The name of a rule, and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleName {
    /// The name of the rule, or of the op for a fold.
    pub name: Cow<'static, str>,
    /// The `.td` file and the line, for a generated rule.
    pub place: Option<(&'static str, u32)>,
    /// Whether this stands for the folding of an op.
    pub is_fold: bool,
}

impl RuleName {
    pub(super) fn generated(rule: &RuleInfo) -> Self {
        Self {
            name: rule.name.into(),
            place: Some((rule.file, rule.line)),
            is_fold: false,
        }
    }

    pub(super) fn hand_written(name: &str) -> Self {
        Self {
            name: name.to_owned().into(),
            place: None,
            is_fold: false,
        }
    }

    pub(super) fn fold(op: Name) -> Self {
        Self {
            name: op.as_str().into(),
            place: None,
            is_fold: true,
        }
    }
}

impl fmt::Display for RuleName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some((file, line)) => write!(f, "{} ({file}:{line})", self.name),
            None if self.is_fold => write!(f, "the folding of {}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// What a run did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// How often each rule and each fold applied, in the order in which they were added.
    pub counts: Vec<(RuleName, u64)>,
    /// How many ops were erased as dead.
    pub erased_ops: u64,
    /// How many constants were replaced by an equal one.
    pub merged_constants: u64,
    /// How many ops [`Driver::cse`](super::Driver::cse) replaced by an equal one.
    pub merged_ops: u64,
    /// Whether [`Driver::max_rewrites`](super::Driver::max_rewrites) ended the run.
    pub reached_limit: bool,
}

impl Report {
    /// The number of rewrites and folds.
    pub fn rewrites(&self) -> u64 {
        self.counts.iter().map(|(_, count)| count).sum()
    }

    /// How often the rules called `name` fired.
    ///
    /// # Panics
    ///
    /// If there is no such rule, so that a misspelt name cannot pass for one that never fired.
    #[track_caller]
    pub fn count(&self, name: &str) -> u64 {
        let named = self.rules().filter(|(rule, _)| rule.name == name);
        let total = named
            .map(|&(_, count)| count)
            .reduce(|total, count| total + count);
        total.unwrap_or_else(|| panic!("there is no rule `{name}`"))
    }

    /// The rules that did not fire, so that a test suite can demand that there are none.
    pub fn never_fired(&self) -> impl Iterator<Item = &RuleName> {
        self.rules()
            .filter_map(|(rule, count)| (*count == 0).then_some(rule))
    }

    /// Adds the counts of another run of the same driver. A default report takes them over.
    pub fn merge(&mut self, other: Report) {
        if self.counts.is_empty() {
            self.counts = other.counts;
        } else {
            for ((_, total), (_, count)) in self.counts.iter_mut().zip(other.counts) {
                *total += count;
            }
        }
        self.erased_ops += other.erased_ops;
        self.merged_constants += other.merged_constants;
        self.merged_ops += other.merged_ops;
        self.reached_limit |= other.reached_limit;
    }

    /// A table of the counts, highest first, then the rules that never fired, then the totals.
    pub fn statistics(&self) -> String {
        let mut fired: Vec<_> = self.counts.iter().filter(|(_, count)| *count > 0).collect();
        fired.sort_by_key(|(_, count)| Reverse(*count));
        let mut text = String::new();
        for (rule, count) in fired {
            _ = writeln!(text, "{count:>8}  {rule}");
        }
        for rule in self.never_fired() {
            _ = writeln!(text, "{:>8}  {rule}", "never");
        }
        _ = writeln!(
            text,
            "{}, {} erased, {} merged; {} of {} never fired",
            counted(self.rewrites(), "rewrite"),
            counted(self.erased_ops, "dead op"),
            match (counted(self.merged_constants, "constant"), self.merged_ops) {
                (constants, 0) => constants,
                (constants, ops) => format!("{constants} and {}", counted(ops, "equal op")),
            },
            self.never_fired().count(),
            counted(self.rules().count() as u64, "rule"),
        );
        text
    }

    fn rules(&self) -> impl Iterator<Item = &(RuleName, u64)> {
        self.counts.iter().filter(|(rule, _)| !rule.is_fold)
    }
}

/// How rewriting failed to end.
///
/// The limits count work, not time, so a run stops at the same point on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runaway {
    /// Rules kept rewriting their own output.
    Cycle,
    /// Rules kept adding ops, or building ever larger attributes or types.
    Growth,
    /// Each walk over the body left something for the next.
    Iterations,
}

/// Why a run failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RewriteError {
    cause: Cause,
    rules: Vec<RuleName>,
    position: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    Runaway(Runaway),
    Invalid(Violation),
    UnknownName(String),
}

impl RewriteError {
    pub(super) fn endless(kind: Runaway, rules: Vec<RuleName>, position: Option<usize>) -> Self {
        Self {
            cause: Cause::Runaway(kind),
            rules,
            position,
        }
    }

    /// The error of `rules` that have left the program invalid.
    pub fn invalid(violation: Violation, rules: Vec<RuleName>) -> Self {
        Self {
            position: violation.position,
            cause: Cause::Invalid(violation),
            rules,
        }
    }

    pub(super) fn unknown_name(message: String) -> Self {
        Self {
            cause: Cause::UnknownName(message),
            rules: Vec::new(),
            position: None,
        }
    }

    /// Which limit was passed, if rewriting did not end.
    pub fn runaway(&self) -> Option<Runaway> {
        match self.cause {
            Cause::Runaway(kind) => Some(kind),
            _ => None,
        }
    }

    /// What is wrong, if the rules left the program invalid.
    pub fn violation(&self) -> Option<&Violation> {
        match &self.cause {
            Cause::Invalid(violation) => Some(violation),
            _ => None,
        }
    }

    /// The rules and folds that were still firing at the end, or that touched the invalid op.
    pub fn rules(&self) -> &[RuleName] {
        &self.rules
    }

    /// The [position](crate::Ir::position) of the invalid op, or else of the last input op that was
    /// rewritten.
    pub fn position(&self) -> Option<usize> {
        self.position
    }
}

impl fmt::Display for RewriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = listed(self.rules.iter().map(RuleName::to_string));
        let how = match &self.cause {
            Cause::UnknownName(message) => return f.write_str(message),
            Cause::Invalid(violation) => {
                return write!(f, "{rules} made the program invalid: {violation}");
            }
            Cause::Runaway(Runaway::Cycle) => "it goes round in a cycle",
            Cause::Runaway(Runaway::Growth) => "the program keeps growing",
            Cause::Runaway(Runaway::Iterations) => "every pass over the program changes it",
        };
        let through = if rules.is_empty() { "" } else { " through " };
        write!(f, "rewriting does not end: {how}{through}{rules}")
    }
}

impl std::error::Error for RewriteError {}
