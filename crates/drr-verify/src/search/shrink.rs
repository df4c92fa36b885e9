//! Making a fault's program smaller while it stays a fault.

use std::mem::discriminant;

use drr_meaning::Number;
use drr_runtime::Attr;

use super::{Fault, FaultKind, Judgement, Search};
use crate::Error;
use crate::generate::types::unfamiliarity;
use crate::generate::{Genes, Liberty, Sample};

const MOST_ROUNDS: usize = 24;
/// Besides each single simplification, a round tries this many changed and as many new programs.
const RANDOM_PROGRAMS: usize = 40;
const INPUTS: u64 = 300;

/// The ops, the types, the uses and the attributes, in the order in which a reader minds them.
pub(super) fn size(sample: &Sample) -> [usize; 4] {
    let program = &sample.program;
    let attributes = program
        .instructions
        .iter()
        .flat_map(|instruction| &instruction.op.attributes);
    let weight = |value: Attr| {
        let text = value.to_string();
        let digits = text
            .bytes()
            .filter(u8::is_ascii_digit)
            .map(|digit| usize::from(digit - b'0'));
        10 * text.len() + digits.sum::<usize>()
    };
    [
        program.instructions.len(),
        program.types().into_iter().map(unfamiliarity).sum(),
        program.returned.len().abs_diff(1),
        attributes.map(|&(_, value)| weight(value)).sum(),
    ]
}

impl Search<'_> {
    pub(super) fn shrink(&mut self, mut fault: Fault) -> Result<Fault, Error> {
        // A command gets each batch from the smallest program on, and every crash costs many runs.
        if self.context.compiler.is_some() && matches!(fault.kind, FaultKind::Crash(_)) {
            return Ok(fault);
        }
        self.drawn.clear();
        for _ in 0..self.context.scaled(MOST_ROUNDS) {
            let Some(smaller) = self.smaller(&fault)? else {
                break;
            };
            fault = smaller;
        }
        Ok(fault)
    }

    fn smaller(&mut self, fault: &Fault) -> Result<Option<Fault>, Error> {
        let genes = &fault.trial.genes;
        let mut candidates: Vec<_> = genes.simpler().collect();
        for _ in 0..self.context.scaled(RANDOM_PROGRAMS) {
            candidates.extend([
                genes.mutated(&mut self.rng),
                Genes::new(self.rng.u64(..), Liberty::Plain),
            ]);
        }
        let limit = size(&fault.trial.sample);
        let draw = |genes| self.draw(genes, |sample| size(sample) < limit);
        let mut trials: Vec<_> = candidates.into_iter().filter_map(draw).collect();
        trials.sort_by_cached_key(|trial| size(&trial.sample));
        let failing: Vec<_> = match &fault.kind {
            FaultKind::Differs(inputs) => inputs
                .elements
                .iter()
                .flatten()
                .cloned()
                .map(Number::Integer)
                .collect(),
            _ => Vec::new(),
        };
        let mut trials = self.rewrite(trials)?.into_iter();
        let smaller = trials.find_map(|trial| match self.judge(&trial, INPUTS, Some(&failing)) {
            Judgement::Wrong(kind) if discriminant(&kind) == discriminant(&fault.kind) => {
                Some(Fault { trial, kind })
            }
            _ => None,
        });
        Ok(smaller)
    }
}
