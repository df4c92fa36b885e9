//! The settings of a run, and the run itself.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use drr_ir::syntax::Registry;
use drr_ir::{Body, BodyHost};
use drr_meaning::{Host, Meaning, Meanings, Operation};
use drr_runtime::RuleSet;

use crate::compiler::Compiler;
use crate::generate::{Definitions, OpFilter};
use crate::judge::Solver;
use crate::search::{self, Context};
use crate::subject::{Rules, Subject};
use crate::{Outline, Report, RuleReport};

/// Checks that each rule of a set keeps what programs compute.
#[must_use]
pub struct Verifier<'a> {
    subject: Box<dyn Subject + 'a>,
    outline: &'static Outline,
    meanings: Meanings<'a>,
    is_possible: Box<OpFilter<'a>>,
    names: Vec<String>,
    command: Option<String>,
    solver: Option<String>,
    solver_time_limit: Duration,
    seed: u64,
    effort: f64,
}

/// Why no verdict was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The command of [`Verifier::with`] or [`Verifier::solver`] does not work at all.
    Command(String),
    /// A named rule does not exist, or the outline is another file's.
    Usage(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Command(text) | Self::Usage(text)) = self;
        f.write_str(text)
    }
}

impl std::error::Error for Error {}

impl<'a> Verifier<'a> {
    /// Checks `rules` on drr's own IR, whatever IR their dialect belongs to.
    pub fn new(rules: &'a dyn RuleSet<Body>, outline: &'static Outline) -> Self {
        Self::on(BodyHost, rules, outline)
    }

    /// Checks `rules` on another IR, for helpers that work only on that.
    pub fn on<H: Host + Clone + 'a>(
        host: H,
        rules: &'a dyn RuleSet<H::Ir>,
        outline: &'static Outline,
    ) -> Self {
        Self {
            meanings: Meanings::new().rules(host.clone(), rules),
            subject: Box::new(Rules::new(host, rules)),
            outline,
            is_possible: Box::new(|_| true),
            names: Vec::new(),
            command: None,
            solver: None,
            solver_time_limit: Duration::from_secs(20),
            seed: 0,
            effort: 1.0,
        }
    }

    /// Asks `function`, which may wrap an interpreter, about each op that has no other meaning.
    pub fn meaning(mut self, function: impl Meaning + 'a) -> Self {
        self.meanings = self.meanings.function(function);
        self
    }

    /// Adds the `Meaning<>` rules of another file.
    pub fn meanings_of(mut self, rules: &'a dyn RuleSet<Body>) -> Self {
        self.meanings = self.meanings.rules(BodyHost, rules);
        self
    }

    /// Makes programs only of ops that pass `test`. It stands for a verifier that demands more than
    /// the ops' definitions say. It sees each op as declared, and again with the sizes that it runs on.
    pub fn only_ops(mut self, test: impl Fn(&Operation) -> bool + Sync + 'a) -> Self {
        self.is_possible = Box::new(test);
        self
    }

    /// Checks only the rules that are named so.
    pub fn rule(mut self, name: &str) -> Self {
        self.names.push(name.to_owned());
        self
    }

    /// Pipes the programs through a shell command in place of the generated rewriter.
    pub fn with(mut self, command: &str) -> Self {
        self.command = Some(command.to_owned());
        self
    }

    /// Also asks a shell command that reads SMT-LIB, such as `z3 -in`, about the wider programs.
    pub fn solver(mut self, command: &str) -> Self {
        self.solver = Some(command.to_owned());
        self
    }

    /// How long the solver may take over one program. The default is 20 seconds.
    pub fn solver_time_limit(mut self, limit: Duration) -> Self {
        self.solver_time_limit = limit;
        self
    }

    /// Tries other programs and inputs. One seed always gives the same report.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Multiplies the numbers of programs and inputs, for a quick test or a long night. The default is 1.
    pub fn effort(mut self, factor: f64) -> Self {
        self.effort = factor;
        self
    }

    /// Runs, and panics with the findings and the reasons unless every rule holds.
    #[track_caller]
    pub fn assert_all_hold(&self) {
        match self.run() {
            Ok(report) => report.assert_all_hold(),
            Err(error) => panic!("{error}"),
        }
    }

    /// Checks the rules, on all cores.
    ///
    /// # Errors
    ///
    /// If a command does not work at all, a named rule does not exist, or the outline is another file's.
    pub fn run(&self) -> Result<Report, Error> {
        self.run_observed(&mut |_, _| {})
    }

    /// Like [`run`](Self::run), and calls `observer` with each rule's report and the number still to come.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_observed(
        &self,
        observer: &mut dyn FnMut(&RuleReport, usize),
    ) -> Result<Report, Error> {
        let selected = self.selected()?;
        let info = self.subject.info();
        let definitions: Definitions = info.ops.iter().map(|op| (op.name.get(), op)).collect();
        let mut registry = Registry::new();
        registry.add_dialect(info.table);
        let solver = self.solver.clone().map(|command| Solver {
            command,
            time_limit: self.solver_time_limit,
        });
        let context = Context {
            subject: &*self.subject,
            outline: self.outline,
            definitions: &definitions,
            is_possible: &*self.is_possible,
            meanings: &self.meanings,
            registry: &registry,
            compiler: self.command.as_deref().map(|command| Compiler {
                command,
                registry: &registry,
                definitions: &definitions,
            }),
            solver: solver.as_ref(),
            seed: self.seed,
            effort: self.effort,
        };
        context.compiler.iter().try_for_each(Compiler::check)?;
        solver.iter().try_for_each(Solver::check)?;

        let next = AtomicUsize::new(0);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let (sender, receiver) = channel();
            for _ in 0..cores.min(selected.len()) {
                let (sender, context, next, selected) =
                    (sender.clone(), &context, &next, &selected);
                scope.spawn(move || {
                    let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    _ = (places.take_while(|&place| place < selected.len())).try_for_each(
                        |place| {
                            sender
                                .send((place, search::verdict(context, selected[place])))
                                .ok()
                        },
                    );
                });
            }
            drop(sender);
            let (mut rules, mut early) = (Vec::new(), BTreeMap::new());
            for (place, verdict) in receiver {
                early.insert(place, verdict?);
                while let Some(verdict) = early.remove(&rules.len()) {
                    let rule = &self.outline.rules[selected[rules.len()]];
                    let report = RuleReport { rule, verdict };
                    observer(&report, selected.len() - rules.len() - 1);
                    rules.push(report);
                }
            }
            Ok(Report { rules })
        })
    }

    /// The indices of the rules to check, in the order of their files.
    fn selected(&self) -> Result<Vec<usize>, Error> {
        let (info, rules) = (self.subject.info(), self.outline.rules);
        let names = || rules.iter().map(|rule| rule.name);
        if !names().eq(info.rules.iter().map(|rule| rule.name)) {
            return Err(Error::Usage(format!(
                "the outline is not that of the rule set `{}`",
                info.name
            )));
        }
        if let Some(unknown) = self
            .names
            .iter()
            .find(|&wanted| names().all(|name| name != wanted))
        {
            return Err(Error::Usage(format!(
                "`{}` has no rule `{unknown}`",
                info.name
            )));
        }
        let is_wanted = |&index: &usize| {
            self.names.is_empty() || self.names.iter().any(|name| name == rules[index].name)
        };
        let mut selected: Vec<_> = (0..rules.len()).filter(is_wanted).collect();
        selected.sort_by_key(|&index| (rules[index].file, rules[index].line));
        Ok(selected)
    }
}
