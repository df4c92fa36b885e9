//! Asking an SMT-LIB solver about all inputs of a comparison.

use std::time::Duration;

use drr_meaning::circuit::NodeId;
use drr_meaning::program::Program;
use drr_runtime::ApInt;

use super::{Comparison, Inputs, Runner, Terms, smt};
use crate::Error;
use crate::generate::Sample;
use crate::process::{self, Ended};

/// The first program is written out once for each set of its free choices.
const MOST_CHOICES: usize = 6;

pub(crate) struct Solver {
    pub command: String,
    pub time_limit: Duration,
}

pub(crate) enum Solved {
    Proved,
    /// The evaluator has confirmed these.
    Fails(Inputs),
    /// What the solver did in place of an answer, in words that follow its name.
    GaveUp(String),
    /// SMT-LIB cannot state the question.
    NotAsked,
}

impl Solver {
    /// Fails unless the command reads SMT-LIB, which shows in telling a contradiction from none.
    pub fn check(&self) -> Result<(), Error> {
        for (assertion, wanted) in [("true", "sat"), ("false", "unsat")] {
            let script = format!("(set-logic QF_BV)\n(assert {assertion})\n(check-sat)\n(exit)\n");
            let ended = process::run(&self.command, &script, self.time_limit)?;
            let answer = ended.output.trim();
            // One that gives up even here leaves each rule unchecked.
            if ![wanted, "unknown", "timeout"].contains(&answer) && !ended.is_late() {
                let (command, did) = (&self.command, describe(&ended));
                return Err(Error::Command(format!(
                    "`{command}` is no SMT-LIB solver that reads standard input: it {did}"
                )));
            }
        }
        Ok(())
    }

    pub fn ask(&self, terms: Terms<'_>, sample: &Sample, after: &Program) -> Result<Solved, Error> {
        let Ok(concrete) = Comparison::new(terms, sample, after) else {
            return Ok(Solved::NotAsked);
        };
        let count = concrete.before.choices.len();
        if concrete.is_rough || count > MOST_CHOICES {
            return Ok(Solved::NotAsked);
        }
        let choices: Vec<_> = (0..1 << count).map(Some).collect();
        let Ok(comparison) = Comparison::build(terms, sample, after, &choices) else {
            return Ok(Solved::NotAsked);
        };
        let elements = comparison.elements.iter();
        let inputs = elements
            .flat_map(|element| [Some(element.bits), element.poison])
            .flatten();
        let inputs: Vec<NodeId> = inputs
            .chain(comparison.after.choices.iter().copied())
            .collect();
        let roots = [&inputs[..], &[comparison.differs]].concat();
        let Some(definitions) = smt::definitions(&comparison.circuit, &roots) else {
            return Ok(Solved::NotAsked);
        };
        let names: Vec<_> = inputs.iter().map(|id| format!("n{id}")).collect();
        let script = format!(
            "(set-option :produce-models true)\n{definitions}(assert n{})\n(check-sat)\n(get-value ({}))\n(exit)\n",
            comparison.differs,
            names.join(" ")
        );
        let ended = process::run(&self.command, &script, self.time_limit)?;
        // A solver goes on after an error, so only an answer that comes first is about this question.
        let (answer, model) = ended
            .output
            .trim_start()
            .split_once('\n')
            .unwrap_or((&ended.output, ""));
        Ok(match answer.trim() {
            "unsat" => Solved::Proved,
            "sat" => match read_model(&comparison, model) {
                Some(inputs) if Runner::new(&concrete).fails(&inputs) => Solved::Fails(inputs),
                _ => Solved::GaveUp("gives inputs on which the programs agree".to_owned()),
            },
            _ => Solved::GaveUp(describe(&ended)),
        })
    }
}

fn describe(ended: &Ended) -> String {
    match ended.output.trim().lines().next() {
        Some(answer) if !ended.is_late() => format!("answers `{answer}`"),
        _ => ended.describe(),
    }
}

/// The values come in the order of the question, as `#x1f`, `#b11`, `(_ bv31 8)`, `true` or `false`.
fn read_model(comparison: &Comparison<'_>, model: &str) -> Option<Inputs> {
    let mut words = model.split(|mark: char| mark.is_whitespace() || "()".contains(mark));
    let mut next = |width| {
        words.find_map(|word| match (word, word.split_at_checked(2)?) {
            ("true" | "false", _) => Some(ApInt::from_u64(width, (word == "true").into())),
            (_, ("#x", digits)) => ApInt::from_digits(width, digits, 16),
            (_, ("#b", digits)) => ApInt::from_digits(width, digits, 2),
            (_, ("bv", digits)) => ApInt::from_digits(width, digits, 10),
            _ => None,
        })
    };
    let mut elements = Vec::new();
    for element in &comparison.elements {
        let bits = next(element.sort.width())?;
        let is_poison = element.poison.is_some() && !next(1)?.is_zero();
        elements.push((!is_poison).then_some(bits));
    }
    let mut choices = 0;
    for index in 0..comparison.after.choices.len() as u32 {
        choices |= next(1)?.to_u64()?.unbounded_shl(index);
    }
    Some(Inputs { elements, choices })
}
