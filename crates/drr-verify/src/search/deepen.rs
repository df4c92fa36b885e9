//! More inputs for the programs that have passed a few.

use drr_runtime::Type;

use super::{Fault, FaultKind, Judgement, Passed, Search, shrink};
use crate::Error;
use crate::generate::types::unfamiliarity;
use crate::judge::{Solved, Solver};
use crate::subject::Rewritten;
use crate::text::counted;

/// The inputs of one program that are all tried: two bytes, or a 16-bit float, with poison.
const MOST_OF_A_PROGRAM: u64 = 70_000;
/// The inputs spent on covering whole types, and then on single programs of other types.
const FOR_WHOLE_TYPES: usize = 100_000;
const FOR_SINGLE_PROGRAMS: usize = 70_000;
/// The inputs that the remaining programs share.
const FOR_SAMPLES: usize = 20_000;

/// How many programs the solver is asked about, and how often it may give up, for one rule.
const MOST_QUESTIONS: usize = 128;
const MOST_FAILURES: usize = 2;

/// What the solver said of one rule.
#[derive(Default)]
pub(super) struct Proofs {
    wider: usize,
    proved: usize,
    pub gave_up: Option<String>,
}

impl Proofs {
    pub fn describe(&self) -> String {
        let proved = format!(
            "the solver proved {} of {}",
            self.proved,
            counted(self.wider, "wider program")
        );
        match &self.gave_up {
            Some(how) => format!("{proved}, but {how}"),
            None => proved,
        }
    }
}

impl Passed {
    /// The type that the program counts for: that of its widest argument, if it has any.
    fn ty(&self) -> Option<Type> {
        let arguments = self.trial.sample.program.arguments.iter().copied();
        arguments.max_by_key(|ty| {
            (
                ty.element_type().is_some(),
                ty.element_type_or_self().bit_width(),
            )
        })
    }

    /// The inputs that it takes to cover the program.
    fn cost(&self) -> Option<u64> {
        let count = self
            .input_count
            .filter(|&count| count <= MOST_OF_A_PROGRAM)?;
        Some(if self.is_covered { 0 } else { count })
    }
}

impl Search<'_> {
    pub(super) fn deepen(&mut self) -> Option<Fault> {
        self.passed
            .sort_by_cached_key(|passed| shrink::size(&passed.trial.sample));
        let mut groups = grouped(0..self.passed.len(), |&index| self.passed[index].ty());
        let cost = |group: &[usize]| {
            group
                .iter()
                .map(|&index| self.passed[index].cost())
                .sum::<Option<u64>>()
        };
        groups.retain(|(_, group)| cost(group).is_some());
        groups.sort_by_cached_key(|(ty, group)| {
            (ty.and_then(Type::element_type).is_some(), cost(group))
        });
        let mut left = self.context.scaled(FOR_WHOLE_TYPES) as u64;
        let mut is_affordable = |cost: Option<u64>| {
            cost.and_then(|cost| left.checked_sub(cost))
                .map(|rest| left = rest)
                .is_some()
        };
        groups.retain(|(_, group)| is_affordable(cost(group)));
        let mut chosen: Vec<_> = groups.into_iter().flat_map(|(_, group)| group).collect();

        left += self.context.scaled(FOR_SINGLE_PROGRAMS) as u64;
        for index in 0..self.passed.len() {
            let cost = self.passed[index]
                .cost()
                .filter(|_| !chosen.contains(&index));
            if let Some(rest) = cost.and_then(|cost| left.checked_sub(cost)) {
                left = rest;
                chosen.push(index);
            }
        }
        let share = self.context.scaled(FOR_SAMPLES) as u64
            / (self.passed.len() - chosen.len()).max(1) as u64;
        (0..self.passed.len()).find_map(|index| {
            let inputs = if chosen.contains(&index) {
                MOST_OF_A_PROGRAM
            } else {
                share
            };
            self.try_again(index, inputs)
        })
    }

    fn try_again(&mut self, index: usize, inputs: u64) -> Option<Fault> {
        let trial = (!self.passed[index].is_covered).then(|| self.passed[index].trial.clone())?;
        match self.judge(&trial, inputs, None) {
            Judgement::Wrong(kind) => return Some(Fault { trial, kind }),
            Judgement::Passes {
                is_covered,
                has_compared,
                ..
            } => {
                self.passed[index].is_covered = is_covered;
                self.passed[index].has_compared |= has_compared;
            }
            _ => {}
        }
        None
    }

    /// The scalar types all of whose programs got every input. If there are none, the shaped ones.
    pub(super) fn covered_types(&self) -> Vec<Type> {
        let groups = grouped(&self.passed, |passed| passed.ty());
        let covered = groups
            .iter()
            .filter(|(_, group)| group.iter().all(|passed| passed.is_covered));
        let mut types: Vec<_> = covered.filter_map(|&(ty, _)| ty).collect();
        if types.iter().any(|ty| ty.element_type().is_none()) {
            types.retain(|ty| ty.element_type().is_none());
        }
        types.sort_by_cached_key(|&ty| (ty.element_type_or_self().bit_width(), unfamiliarity(ty)));
        types
    }

    /// Each list of types has its turn before any has a second, and the narrow ones go first.
    pub(super) fn solve(
        &self,
        solver: &Solver,
        proofs: &mut Proofs,
    ) -> Result<Option<Fault>, Error> {
        let wider = self.passed.iter().filter(|passed| !passed.is_covered);
        let groups = grouped(wider, |passed| passed.trial.sample.program.types());
        let mut order = Vec::new();
        for (types, group) in &groups {
            let is_shaped = types.iter().any(|ty| ty.element_type().is_some());
            let width = types
                .iter()
                .filter_map(|ty| ty.element_type_or_self().bit_width())
                .max();
            // A shaped program mostly repeats a scalar one, so those get one turn in four.
            let turn = |place: usize| if is_shaped { 4 * place + 3 } else { place };
            order.extend(
                group
                    .iter()
                    .enumerate()
                    .map(|(place, passed)| (turn(place), width, types, &passed.trial)),
            );
        }
        order.sort_by_key(|&(turn, width, ..)| (turn, width));
        proofs.wider = order.len();
        let mut failed = Vec::new();
        for (_, _, types, trial) in order {
            let Rewritten::Into(after) = &trial.outcome else {
                continue;
            };
            if proofs.proved == MOST_QUESTIONS || failed.len() == MOST_FAILURES {
                break;
            } else if failed.contains(&types) {
                continue;
            }
            match solver.ask(self.terms, &trial.sample, after)? {
                Solved::Proved => proofs.proved += 1,
                Solved::NotAsked => {}
                Solved::Fails(inputs) => {
                    let (trial, kind) = (trial.clone(), FaultKind::Differs(inputs));
                    return Ok(Some(Fault { trial, kind }));
                }
                Solved::GaveUp(how) => {
                    let program = &trial.sample.program;
                    let signature = Type::function(&program.arguments, &program.returned_types());
                    proofs
                        .gave_up
                        .get_or_insert(format!("on {signature} it {how}"));
                    failed.push(types);
                }
            }
        }
        Ok(None)
    }
}

/// The items by their keys, in the order in which each key first comes.
fn grouped<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let key = key(&item);
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}
