//! Another compiler in place of the generated rewriter, through its standard input and output.

use std::collections::VecDeque;
use std::time::Duration;

use drr_ir::syntax::Registry;
use drr_meaning::program::{Program, ValueId};
use drr_runtime::{Attr, Name, Type};
use rustc_hash::FxHashMap;

use crate::generate::Definitions;
use crate::process::{self, Ended};
use crate::subject::Rewritten;
use crate::{Error, text};

/// A command that takes longer than this, and a little more for each program, hangs.
const TIME_LIMIT: Duration = Duration::from_secs(15);
const TIME_FOR_A_PROGRAM: Duration = Duration::from_millis(20);

/// After this many failed runs, the rest of a batch counts as refused.
const MOST_FAILURES: usize = 100;

/// Refusals mostly depend on types alone. After this many, programs of the same types are left out.
const REFUSALS_OF_A_SIGNATURE: usize = 2;

pub(crate) struct Compiler<'a> {
    pub command: &'a str,
    pub registry: &'a Registry,
    pub definitions: &'a Definitions,
}

/// How often one rule's programs of each list of types were refused.
pub(crate) type Refusals = FxHashMap<Vec<Type>, usize>;

/// A run without a program for each input.
struct Failure {
    /// The place in the batch of the program that an error points at.
    suspect: Option<usize>,
    /// What it means for a program that was run alone.
    outcome: Rewritten,
}

impl Compiler<'_> {
    /// Fails unless the command passes an empty function through.
    pub fn check(&self) -> Result<(), Error> {
        let cause = match self
            .run(&[&Program::default()])?
            .map_err(|failure| failure.outcome)
        {
            Err(
                Rewritten::Crash(cause) | Rewritten::Refused(cause) | Rewritten::Invalid(cause),
            ) => cause,
            _ => return Ok(()),
        };
        let command = self.command;
        Err(Error::Command(format!(
            "`{command}` must turn MLIR text on standard input into MLIR text, but on an empty function it {cause}"
        )))
    }

    /// What the command makes of each program. It stops at the first crash or invalid result, and
    /// leaves later programs unchanged.
    pub fn rewrite(
        &self,
        programs: &[&Program],
        refusals: &mut Refusals,
    ) -> Result<Vec<Rewritten>, Error> {
        let mut outcomes = vec![Rewritten::Unchanged; programs.len()];
        let mut pending: VecDeque<_> = (0..programs.len()).collect();
        let (mut size, mut failures) = (programs.len(), 0);
        while !pending.is_empty() {
            pending.retain(|&index| {
                let count = refusals.get(&programs[index].types()).copied().unwrap_or(0);
                let is_hopeless = count >= REFUSALS_OF_A_SIGNATURE || failures >= MOST_FAILURES;
                if is_hopeless {
                    outcomes[index] = Rewritten::Refused(String::new());
                }
                !is_hopeless
            });
            let batch: Vec<_> = pending
                .iter()
                .take(size)
                .map(|&index| programs[index])
                .collect();
            if batch.is_empty() {
                break;
            }
            let failure = match self.run(&batch)? {
                Ok(results) => {
                    (pending.drain(..batch.len()).zip(results))
                        .for_each(|(index, result)| outcomes[index] = result);
                    size *= 2;
                    continue;
                }
                Err(failure) => failure,
            };
            failures += 1;
            let culprit = match (failure.suspect, &failure.outcome) {
                _ if batch.len() == 1 => 0,
                (Some(suspect), Rewritten::Refused(_) | Rewritten::Invalid(_)) => suspect,
                _ => {
                    size = batch.len() / 2;
                    continue;
                }
            };
            let index = pending.remove(culprit).expect("it is in the batch");
            outcomes[index] = failure.outcome;
            if !matches!(outcomes[index], Rewritten::Refused(_)) {
                break;
            }
            *refusals.entry(programs[index].types()).or_default() += 1;
        }
        Ok(outcomes)
    }

    fn run(&self, programs: &[&Program]) -> Result<Result<Vec<Rewritten>, Failure>, Error> {
        let name = |index| format!("f{index}");
        let texts = programs
            .iter()
            .enumerate()
            .map(|(index, program)| text::generic(program, &name(index)));
        let texts: Vec<_> = texts.collect();
        let limit = TIME_LIMIT + TIME_FOR_A_PROGRAM * programs.len() as u32;
        let ended = process::run(self.command, &texts.concat(), limit)?;
        if !ended.is_success() {
            return Ok(Err(failure(&ended, programs, &texts)));
        }
        let refused = |cause| Failure {
            suspect: None,
            outcome: Rewritten::Refused(cause),
        };
        let mut functions = match self.registry.parse(&ended.output) {
            Ok(document) => text::functions(&document),
            Err(error) => {
                let hint = "`--mlir-print-op-generic` avoids custom syntax";
                return Ok(Err(refused(format!(
                    "prints what drr cannot read ({}); {hint}",
                    error.message()
                ))));
            }
        };
        let outcome = |(index, &before): (usize, &&Program)| {
            Some(match functions.remove(&name(index))? {
                Some(after) if after.arguments != before.arguments => Rewritten::Unreadable,
                Some(after) if self.expressions(&after) == self.expressions(before) => {
                    Rewritten::Unchanged
                }
                Some(after) => Rewritten::Into(after),
                None => Rewritten::Unreadable,
            })
        };
        let outcomes: Option<_> = programs.iter().enumerate().map(outcome).collect();
        Ok(outcomes.ok_or_else(|| refused("leaves a function out of its output".to_owned())))
    }

    /// What a program computes, whatever the order of its ops, and with or without default attributes.
    fn expressions(&self, program: &Program) -> Vec<String> {
        let mut values: Vec<_> = (0..program.arguments.len())
            .map(|index| index.to_string())
            .collect();
        let used =
            |values: &[String], ids: &[ValueId]| text::list(ids.iter().map(|&id| &values[id]));
        let mut ops = Vec::new();
        for instruction in &program.instructions {
            let op = &instruction.op;
            let slots = self
                .definitions
                .get(&op.name)
                .map_or(&[][..], |definition| definition.attributes);
            let is_written = |&&(name, value): &&(Name, Attr)| {
                let slot = slots.iter().find(|slot| slot.name.get() == name);
                slot.and_then(|slot| slot.default?()) != Some(value)
            };
            let attributes = Attr::dictionary(&Vec::from_iter(
                op.attributes.iter().filter(is_written).copied(),
            ));
            let expression = format!(
                "{}({}){attributes}",
                op.name,
                used(&values, &instruction.operands)
            );
            let results = op.result_types.iter().enumerate();
            values.extend(results.map(|(index, ty)| format!("{expression}#{index}:{ty}")));
            ops.push(expression);
        }
        ops.sort();
        ops.dedup();
        ops.push(used(&values, &program.returned));
        ops
    }
}

/// MLIR's errors read `<stdin>:LINE:COLUMN: error: 'dialect.name' op …`.
fn failure(ended: &Ended, programs: &[&Program], texts: &[String]) -> Failure {
    let line = ended.errors.lines().find_map(|line| {
        let place = line.split_once(": error: ")?.0;
        place.rsplit(':').nth(1)?.parse::<usize>().ok()
    });
    let mut ends = texts.iter().scan(0, |end, text| {
        *end += text.lines().count();
        Some(*end)
    });
    let suspect = line.and_then(|line| ends.position(|end| line <= end));
    let blamed =
        (ended.message().strip_prefix('\'')).and_then(|rest| Some(rest.split_once("' op ")?.0));
    let ops = &programs[suspect.unwrap_or(0)].instructions;
    let is_new = |name: &str| {
        !name.starts_with("func.") && ops.iter().all(|own| own.op.name.as_str() != name)
    };
    let outcome = match blamed {
        _ if ended.is_crash() => Rewritten::Crash(ended.describe()),
        Some(name) if is_new(name) => Rewritten::Invalid(ended.message().to_owned()),
        _ => Rewritten::Refused(ended.describe()),
    };
    Failure { suspect, outcome }
}
