//! The search for one rule's fault.
//!
//! It goes wide first, with many programs and few inputs for each. Then it goes deep, with every
//! input of the narrow programs and many of the others. The solver comes last.

mod deepen;
mod finding;
mod shrink;

use std::hash::BuildHasher;

use drr_ir::syntax::Registry;
use drr_meaning::Meanings;
use drr_meaning::encode::NoMeaning;
use drr_meaning::program::Program;
use drr_meaning::tensor::numbers_in;
use drr_runtime::api::have_compatible_shapes;
use drr_runtime::{Traits, Type};
use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::compiler::{Compiler, Refusals};
use crate::generate::numbers::Hints;
use crate::generate::{Definitions, Draw, Generator, Genes, Liberty, OpFilter, Sample};
use crate::judge::{Comparison, Inputs, Meaningless, Runner, Solver, Terms};
use crate::outline::{Outline, Rule};
use crate::subject::{Rewritten, Subject};
use crate::text::{counted, list};
use crate::{Error, Verdict};

/// The search ends once this many programs have fired, or this many were drawn.
const MOST_PROGRAMS: usize = 1000;
const MOST_DRAWS: usize = 20_000;
/// It also ends when this many draws in a row give no new program that fires, once one has.
const PATIENCE: usize = 300;
/// While fewer than a batch have, the guards are hard to meet, and it waits this many times as long.
const PATIENCE_WITH_FEW: usize = 12;

/// How many programs are rewritten before the results are judged. Starting a command costs more than a batch.
const BATCH: usize = 50;
const COMMAND_BATCH: usize = 500;

/// How many inputs a program gets at first. One with a few times more gets them all.
const QUICK_INPUTS: u64 = 24;

/// What the searches of all rules share.
pub(crate) struct Context<'a> {
    pub subject: &'a dyn Subject,
    pub outline: &'static Outline,
    pub definitions: &'a Definitions,
    pub is_possible: &'a OpFilter<'a>,
    pub meanings: &'a Meanings<'a>,
    pub registry: &'a Registry,
    pub compiler: Option<Compiler<'a>>,
    pub solver: Option<&'a Solver>,
    pub seed: u64,
    pub effort: f64,
}

impl Context<'_> {
    /// What a limit becomes at this effort.
    fn scaled(&self, limit: usize) -> usize {
        (limit as f64 * self.effort).ceil() as usize
    }
}

/// Searches for a fault of the rule with this index.
pub(crate) fn verdict<'a>(context: &'a Context<'a>, index: usize) -> Result<Verdict, Error> {
    let rule = &context.outline.rules[index];
    if !rule.missing_helpers.is_empty() && context.compiler.is_none() {
        let helpers = list(rule.missing_helpers.iter().map(|name| format!("`{name}`")));
        return Ok(Verdict::Unchecked(format!(
            "it calls {helpers}; check your compiler with `--with`, or your helpers in `cargo test`"
        )));
    }
    let generator = match Generator::new(
        context.subject,
        context.definitions,
        context.is_possible,
        rule,
    ) {
        Ok(generator) => generator,
        Err(reason) => return Ok(Verdict::Unchecked(reason)),
    };
    let has_poison = generator.ops().any(|op| {
        let dialect = op.name.as_str().split('.').next().unwrap_or_default();
        dialect == "arith" || context.outline.dialects_with_poison.contains(&dialect)
    });
    let mut search = Search {
        context,
        index,
        rule,
        terms: Terms {
            meanings: context.meanings,
            has_poison,
            changes_rounding: rule.changes_rounding,
        },
        generator,
        // By the rule's name, so that `--rule` finds what the whole run does.
        rng: Rng::with_seed(FxBuildHasher.hash_one((context.seed, rule.name))),
        drawn: FxHashSet::default(),
        nearest: (usize::MAX, Vec::new()),
        passed: Vec::new(),
        meaningless: Tally::default(),
        refused: Tally::default(),
        refusals: Refusals::default(),
        gives_nonsense: false,
    };
    let mut fault = search.widen()?;
    if fault.is_none() {
        fault = search.deepen();
    }
    let mut solved = deepen::Proofs::default();
    if let (None, Some(solver)) = (&fault, context.solver) {
        fault = search.solve(solver, &mut solved)?;
    }
    match fault {
        Some(fault) => search
            .shrink(fault)
            .map(|fault| Verdict::Wrong(search.finding(&fault))),
        None => Ok(search.conclusion(&solved)),
    }
}

struct Search<'a> {
    context: &'a Context<'a>,
    index: usize,
    rule: &'static Rule,
    terms: Terms<'a>,
    generator: Generator<'a>,
    rng: Rng,
    drawn: FxHashSet<Sample>,
    /// The programs that came nearest to firing, with the number of checks that they had left.
    nearest: (usize, Vec<Genes>),
    passed: Vec<Passed>,
    meaningless: Tally,
    refused: Tally,
    refusals: Refusals,
    /// Whether a result had types that its ops' meanings make no sense of. Either may be at fault.
    gives_nonsense: bool,
}

/// A program, and what became of it.
#[derive(Clone)]
struct Trial {
    genes: Genes,
    sample: Sample,
    outcome: Rewritten,
}

/// A program that fired, and has shown no fault so far.
struct Passed {
    trial: Trial,
    /// How many inputs it has, unless they are far too many or are not all compared.
    input_count: Option<u64>,
    is_covered: bool,
    has_compared: bool,
}

struct Fault {
    trial: Trial,
    kind: FaultKind,
}

enum FaultKind {
    Differs(Inputs),
    Invalid(String),
    Crash(String),
}

/// How many programs had one kind of trouble, and what it was for the first.
#[derive(Default)]
struct Tally {
    count: usize,
    first: String,
}

enum Judgement {
    Wrong(FaultKind),
    Passes {
        input_count: Option<u64>,
        is_covered: bool,
        has_compared: bool,
    },
    Meaningless(String),
    Refused(String),
    /// Nothing fired, or the program is nonsense that loose op definitions let through.
    Nothing,
}

impl Search<'_> {
    fn widen(&mut self) -> Result<Option<Fault>, Error> {
        let size = if self.context.compiler.is_some() {
            COMMAND_BATCH
        } else {
            BATCH
        };
        let [most_programs, most_draws, patience] =
            [MOST_PROGRAMS, MOST_DRAWS, PATIENCE].map(|limit| self.context.scaled(limit));
        let (mut draws, mut last_new, mut tried) = (0, 0, 0);
        loop {
            let mut batch = Vec::new();
            let has_fired = !self.passed.is_empty() || self.meaningless.count > 0;
            let wait = patience * if tried == 0 { PATIENCE_WITH_FEW } else { 1 };
            let is_spent =
                |draws, last_new| draws >= most_draws || last_new > 0 && draws - last_new >= wait;
            while batch.len() < size && !is_spent(draws, last_new) {
                draws += 1;
                let genes =
                    self.next_genes(!has_fired && (tried > 0 || last_new == 0 && draws > patience));
                if let Some(trial) = self.draw(genes, |_| true) {
                    batch.push(trial);
                    last_new = draws;
                }
            }
            tried += batch.len();
            let mut faults = Vec::new();
            for trial in self.rewrite(batch)? {
                match self.judge(&trial, QUICK_INPUTS, None) {
                    Judgement::Wrong(kind) => faults.push(Fault { trial, kind }),
                    judgement => self.record(trial, judgement),
                }
            }
            if !faults.is_empty() || tried >= most_programs || is_spent(draws, last_new) {
                return Ok(faults
                    .into_iter()
                    .min_by_key(|fault| shrink::size(&fault.trial.sample)));
            }
        }
    }

    /// New genes, or a change to some that did well. A guard can ask for anything, so a rule that
    /// `is_stuck` gets more unusual programs.
    fn next_genes(&mut self, is_stuck: bool) -> Genes {
        // Another compiler has other rules too, which unusual programs would set off.
        let liberty = match self.context.compiler {
            _ if is_stuck => self.rng.pick(&[
                Liberty::Plain,
                Liberty::Plain,
                Liberty::Loose,
                Liberty::Wild,
            ]),
            None if self.rng.one_in(8) => Liberty::Loose,
            _ => Liberty::Plain,
        };
        let parents = match self.context.compiler.is_some() && !self.passed.is_empty() {
            true => self
                .passed
                .get(self.rng.usize(..self.passed.len()))
                .map(|passed| &passed.trial.genes),
            false => self
                .nearest
                .1
                .get(self.rng.usize(..self.nearest.1.len().max(1))),
        };
        match parents {
            Some(parent) if self.rng.bool() || is_stuck && self.rng.bool() => {
                parent.mutated(&mut self.rng)
            }
            _ => Genes::new(self.rng.u64(..), liberty),
        }
    }

    /// The program of `genes`, if it is new and wanted, and the rule may fire on it.
    fn draw(&mut self, mut genes: Genes, is_wanted: impl Fn(&Sample) -> bool) -> Option<Trial> {
        let sample = self.generator.sample(&mut genes).filter(is_wanted)?;
        self.drawn.insert(sample.clone()).then_some(())?;
        let applied = self.context.subject.apply(self.index, &sample.program);
        let fires = match self.context.compiler {
            Some(_) => applied.checks_left == 0,
            None => !matches!(applied.outcome, Rewritten::Unchanged),
        };
        let distance = if fires { 0 } else { applied.checks_left + 1 };
        if distance < self.nearest.0 {
            self.nearest = (distance, Vec::new());
        }
        // Plain programs are the better parents, and would soon be outnumbered.
        let is_plain_enough = self
            .nearest
            .1
            .last()
            .is_none_or(|last| genes.liberty <= last.liberty);
        if distance == self.nearest.0 && is_plain_enough {
            self.nearest.1.push(genes.clone());
        }
        fires.then_some(Trial {
            genes,
            sample,
            outcome: applied.outcome,
        })
    }

    /// Sorts the trials from the smallest, and lets the command rewrite them if there is one.
    fn rewrite(&mut self, mut trials: Vec<Trial>) -> Result<Vec<Trial>, Error> {
        if let Some(compiler) = &self.context.compiler {
            trials.retain(|trial| self.is_sensible(&trial.sample));
            trials.sort_by_cached_key(|trial| shrink::size(&trial.sample));
            let programs: Vec<_> = trials.iter().map(|trial| &trial.sample.program).collect();
            let outcomes = compiler.rewrite(&programs, &mut self.refusals)?;
            (trials.iter_mut().zip(outcomes)).for_each(|(trial, outcome)| trial.outcome = outcome);
        }
        for trial in &mut trials {
            // The driver erases these next, and with them any trap that a definition calls pure.
            let is_removable = |op: &drr_meaning::Operation| {
                (self.context.definitions.get(&op.name))
                    .is_some_and(|op| op.traits.has(Traits::REMOVABLE))
            };
            if let Rewritten::Into(after) = &mut trial.outcome {
                *after = std::mem::take(after).without_dead_ops(is_removable);
            }
        }
        Ok(trials)
    }

    /// `similar` has inputs on which a like program failed.
    fn judge(
        &mut self,
        trial: &Trial,
        inputs: u64,
        similar: Option<&[drr_meaning::Number]>,
    ) -> Judgement {
        let sample = &trial.sample;
        let wrong = |kind| {
            if self.is_sensible(sample) {
                Judgement::Wrong(kind)
            } else {
                Judgement::Nothing
            }
        };
        let after = match &trial.outcome {
            Rewritten::Into(after) => after,
            Rewritten::Unchanged => return Judgement::Nothing,
            Rewritten::Unreadable => {
                return Judgement::Meaningless("the result has regions or blocks".to_owned());
            }
            Rewritten::Refused(cause) => return Judgement::Refused(cause.clone()),
            Rewritten::Invalid(cause) => return wrong(FaultKind::Invalid(cause.clone())),
            Rewritten::Crash(cause) => return wrong(FaultKind::Crash(cause.clone())),
        };
        if let Some(cause) =
            changed_type(&sample.program, after).or_else(|| self.context.subject.fault(after))
        {
            return wrong(FaultKind::Invalid(cause));
        }
        let comparison = match Comparison::new(self.terms, sample, after) {
            Ok(comparison) => comparison,
            Err(Meaningless::Before(NoMeaning::IllTyped(_))) => return Judgement::Nothing,
            Err(Meaningless::Before(cause) | Meaningless::After(cause)) => {
                self.gives_nonsense |= matches!(cause, NoMeaning::IllTyped(_));
                return Judgement::Meaningless(self.describe(&cause));
            }
        };
        // No compiler keeps the sign of a free zero in step between its uses.
        if comparison.has_source_choices() && returns_inner_value(&sample.program) {
            return Judgement::Nothing;
        }
        let mut runner = Runner::new(&comparison);
        let input_count = comparison.input_count();
        let all = input_count.filter(|&count| count <= 4 * inputs);
        let failing = match all {
            Some(count) => runner.try_all(count),
            None => {
                let mut hints = self.hints(&sample.program, after);
                hints.known.extend(similar.into_iter().flatten().cloned());
                runner.try_some(inputs, &mut self.rng, &mut hints)
            }
        };
        match (failing, runner.unknown) {
            (Some(inputs), _) => Judgement::Wrong(FaultKind::Differs(inputs)),
            (None, Some(op)) if !runner.has_compared => {
                Judgement::Meaningless(format!("`{op}` has no meaning"))
            }
            (None, unknown) => {
                let is_exact = !comparison.is_rough && unknown.is_none();
                Judgement::Passes {
                    input_count: input_count.filter(|_| is_exact),
                    is_covered: all.is_some() && is_exact,
                    has_compared: runner.has_compared,
                }
            }
        }
    }

    fn record(&mut self, trial: Trial, judgement: Judgement) {
        let (tally, cause) = match judgement {
            Judgement::Passes {
                input_count,
                is_covered,
                has_compared,
            } => {
                return self.passed.push(Passed {
                    trial,
                    input_count,
                    is_covered,
                    has_compared,
                });
            }
            Judgement::Meaningless(cause) => (&mut self.meaningless, cause),
            Judgement::Refused(cause) => (&mut self.refused, cause),
            Judgement::Wrong(_) | Judgement::Nothing => return,
        };
        tally.count += 1;
        if tally.first.is_empty() {
            tally.first = cause;
        }
    }

    fn is_sensible(&self, sample: &Sample) -> bool {
        let comparison = Comparison::new(self.terms, sample, &Program::default());
        !matches!(comparison, Err(Meaningless::Before(NoMeaning::IllTyped(_))))
    }

    fn hints(&self, before: &Program, after: &Program) -> Hints {
        let mut hints = self.generator.hints.clone();
        for op in before
            .instructions
            .iter()
            .chain(&after.instructions)
            .map(|instruction| &instruction.op)
        {
            let widths = op.operand_types.iter().chain(&op.result_types);
            hints
                .widths
                .extend(widths.filter_map(|ty| ty.element_type_or_self().bit_width()));
            hints.known.extend(
                op.attributes
                    .iter()
                    .filter_map(|&(_, value)| numbers_in(value))
                    .flatten(),
            );
        }
        hints
    }

    fn describe(&self, cause: &NoMeaning) -> String {
        let (NoMeaning::Missing(op) | NoMeaning::IllTyped(op)) = cause;
        let name = op.name;
        if self
            .context
            .outline
            .meanings_left_out
            .contains(&name.as_str())
        {
            format!("the meaning of `{name}` calls a helper")
        } else if self.context.meanings.covers(name) || op.operand_types.is_empty() {
            format!(
                "`{name}` has no meaning as {}",
                Type::function(&op.operand_types, &op.result_types)
            )
        } else {
            format!("`{name}` has no meaning")
        }
    }

    fn conclusion(&self, proofs: &deepen::Proofs) -> Verdict {
        let (meaningless, refused) = (&self.meaningless, &self.refused);
        let verb = if self.context.compiler.is_some() {
            "changed"
        } else {
            "fired"
        };
        let mut parts = Vec::new();
        let compared = self
            .passed
            .iter()
            .filter(|passed| passed.has_compared)
            .count();
        if compared > 0 {
            parts.push(format!("{} {verb}", counted(self.passed.len(), "program")));
            let covered = self.covered_types();
            parts.extend(
                (!covered.is_empty())
                    .then(|| format!("every input was tried for {}", list(covered))),
            );
            parts.extend(
                self.rule
                    .changes_rounding
                    .then(|| "rounding may differ".to_owned()),
            );
            parts.extend(self.context.solver.map(|_| proofs.describe()));
            if meaningless.count > 0 {
                parts.push(format!(
                    "{} more could not be evaluated: {}",
                    meaningless.count, meaningless.first
                ));
            }
        } else if meaningless.count > 0 {
            let programs = counted(meaningless.count, "program");
            parts.push(format!(
                "{}; the results of {programs} are valid",
                meaningless.first
            ));
        } else if !self.passed.is_empty() {
            let programs = counted(self.passed.len(), "program");
            parts.push(format!(
                "{programs} {verb}, but no input gave results to compare"
            ));
        } else if self.drawn.is_empty() {
            parts.push(
                "no program made the rule fire: no valid one has the shape of its source pattern"
                    .to_owned(),
            );
        } else {
            parts.push(format!(
                "no program made the rule fire, of {} with its shape",
                self.drawn.len()
            ));
        }
        if refused.count > 0 {
            parts.push(format!(
                "the command refused {}: it {}",
                counted(refused.count, "program"),
                refused.first
            ));
        }
        match compared > 0 && proofs.gave_up.is_none() && !self.gives_nonsense {
            true => Verdict::Holds(parts.join("; ")),
            false => Verdict::Unchecked(parts.join("; ")),
        }
    }
}

fn returns_inner_value(program: &Program) -> bool {
    let results = program
        .instructions
        .last()
        .map_or(0, |root| root.op.result_types.len());
    let inner = program.arguments.len()..program.types().len() - results;
    program.returned.iter().any(|value| inner.contains(value))
}

/// A replacement may have a more or a less exact shape, and no other difference.
fn changed_type(before: &Program, after: &Program) -> Option<String> {
    let fits = |old: Type, new: Type| {
        let are_tensors =
            old.is_tensor() && new.is_tensor() && old.element_type() == new.element_type();
        old == new || are_tensors && have_compatible_shapes(old, new)
    };
    let mut types = before
        .returned_types()
        .into_iter()
        .zip(after.returned_types());
    let (old, new) = types.find(|&(old, new)| !fits(old, new))?;
    Some(format!(
        "a value of type {old} is replaced by one of type {new}"
    ))
}
