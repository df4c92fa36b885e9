//! The generated rewriter and verifier, behind an interface that hides their IR.

use std::panic::{AssertUnwindSafe, catch_unwind};

use drr_meaning::program::Program;
use drr_meaning::{Host, arith};
use drr_runtime::{Driver, RuleSet, RuleSetInfo};

/// The rules under test.
pub(crate) trait Subject: Sync {
    fn info(&self) -> &'static RuleSetInfo;

    /// The first thing that makes `program` invalid.
    fn fault(&self, program: &Program) -> Option<String>;

    /// Tries one rule on the last op of `program`.
    fn apply(&self, rule: usize, program: &Program) -> Applied;
}

pub(crate) struct Applied {
    /// How many of the rule's checks are left from the first that failed.
    pub checks_left: usize,
    pub outcome: Rewritten,
}

/// What became of a program.
#[derive(Clone, Debug)]
pub(crate) enum Rewritten {
    Unchanged,
    Into(Program),
    /// The result is not straight-line code.
    Unreadable,
    /// The compiler said this of its own result.
    Invalid(String),
    /// The compiler said this of the input.
    Refused(String),
    /// What the compiler did in place of an answer, in words that follow its name.
    Crash(String),
}

pub(crate) struct Rules<'a, H: Host> {
    host: H,
    info: &'static RuleSetInfo,
    driver: Driver<'a, H::Ir>,
}

impl<'a, H: Host> Rules<'a, H> {
    pub fn new(host: H, set: &'a dyn RuleSet<H::Ir>) -> Self {
        Self {
            host,
            info: set.info(),
            driver: Driver::new().rules(set),
        }
    }
}

impl<H: Host> Subject for Rules<'_, H> {
    fn info(&self) -> &'static RuleSetInfo {
        self.info
    }

    fn fault(&self, program: &Program) -> Option<String> {
        let Some(built) = program.build(&self.host) else {
            return Some("the IR cannot hold it".to_owned());
        };
        let violation = self.driver.verify(&built.ir).into_iter().next();
        let mut ops = program
            .instructions
            .iter()
            .map(|instruction| &instruction.op);
        (violation.map(|violation| violation.message))
            .or_else(|| ops.find_map(|op| Some(format!("`{}` {}", op.name, arith::fault(op)?))))
    }

    fn apply(&self, rule: usize, program: &Program) -> Applied {
        let mut trail = vec![false; self.info.checks.len()];
        let mut rewrite = || {
            let mut built = program.build(&self.host)?;
            let root = *built.ops.last()?;
            let has_fired = self
                .driver
                .apply_rule(&mut built.ir, root, rule, &mut trail);
            has_fired.then(|| {
                built
                    .read(&self.host)
                    .map_or(Rewritten::Unreadable, Rewritten::Into)
            })
        };
        let outcome = catch_unwind(AssertUnwindSafe(&mut rewrite)).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            Some(Rewritten::Crash(format!(
                "panics: {}",
                text.unwrap_or("no message")
            )))
        });
        let left = |path: &&[(u32, u32)]| {
            let passed = path.iter().take_while(|&&(check, _)| trail[check as usize]);
            path.len() - passed.count()
        };
        Applied {
            checks_left: self.info.rules[rule]
                .paths
                .iter()
                .map(left)
                .min()
                .unwrap_or(0),
            outcome: outcome.unwrap_or(Rewritten::Unchanged),
        }
    }
}
