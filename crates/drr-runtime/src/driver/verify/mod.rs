//! Checking a program before a run, and what the run has changed after it.

mod changes;
mod definition;
mod structure;

use std::fmt;

pub(super) use self::changes::{Changes, Rewrite};
use self::definition::{check_attributes, check_signature};
use super::plan::Plan;
use super::scopes::Scopes;
use super::{Driver, Source};
use crate::{Ir, OpDefinition, Traits};

/// An invalid op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The op's [position](Ir::position).
    pub position: Option<usize>,
    /// The op's name, and the first thing that is wrong with it.
    pub message: String,
}

impl Violation {
    /// `fault` completes a sentence that starts with the op's name.
    fn new<I: Ir>(ir: &I, op: I::Op, fault: &str) -> Self {
        Self {
            position: ir.position(op),
            message: format!("`{}` {fault}", ir.name(op).as_str()),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Violation {}

impl<I: Ir> Driver<'_, I> {
    /// The invalid ops of `ir`, in the order of their positions.
    ///
    /// It checks ops against the definitions in the rule sets, the places of terminators,
    /// dominance, and what the IR [demands](Ir::check).
    pub fn verify(&self, ir: &I) -> Vec<Violation> {
        self.worker().verify(ir)
    }
}

/// Checks bodies one after another, and reuses what it has learnt and allocated.
pub(super) struct Verifier<'a, I: Ir> {
    definitions: Definitions<'a, I>,
    scopes: Scopes<I>,
    visible: structure::Visible,
}

impl<'a, I: Ir> Verifier<'a, I> {
    pub fn new(driver: &'a Driver<'a, I>, plan: &'a Plan) -> Self {
        Self {
            definitions: Definitions {
                sources: &driver.sources,
                plan,
                passed: Box::new([Signature::default(); REMEMBERED_SIGNATURES]),
            },
            scopes: Scopes::default(),
            visible: structure::Visible::default(),
        }
    }

    pub fn verify(&mut self, ir: &I) -> Vec<Violation> {
        let faults = self.faults(ir, |_| true).into_iter();
        let mut violations =
            Vec::from_iter(faults.map(|(op, fault)| Violation::new(ir, op, &fault)));
        violations.sort_by_key(|violation| violation.position);
        violations
    }

    /// The first fault of each invalid op that `is_wanted`.
    fn faults(&mut self, ir: &I, mut is_wanted: impl FnMut(I::Op) -> bool) -> Vec<(I::Op, String)> {
        let table = &self.definitions.plan.table;
        let mut faults = Vec::new();
        let check = |op, place: structure::Place<'_>| {
            if is_wanted(op) {
                let outcome = (self.definitions.check(ir, op))
                    .and_then(|()| place.check(ir, table, op))
                    .and_then(|()| ir.check(op));
                if let Err(fault) = outcome {
                    faults.push((op, fault));
                }
            }
        };
        (self.scopes).walk(ir, table, &mut self.visible.tracker(ir, check));
        faults
    }
}

const REMEMBERED_SIGNATURES: usize = 1024;
const SIGNATURE_TYPES: usize = 6;

/// An op's name with its counts, and then the types of its operands and results, two to a word.
/// Whole words stay in registers, where a processor would stall on reading back their halves.
type Signature = [u64; 1 + SIGNATURE_TYPES / 2];

/// Checks ops against their definitions.
struct Definitions<'a, I: Ir> {
    sources: &'a [Source<'a, I>],
    plan: &'a Plan,
    /// Programs repeat themselves. Each signature has one place here, where it ousts another.
    passed: Box<[Signature; REMEMBERED_SIGNATURES]>,
}

impl<I: Ir> Definitions<'_, I> {
    /// The error completes a sentence that starts with the op's name.
    #[inline(always)]
    fn check(&mut self, ir: &I, op: I::Op) -> Result<(), String> {
        let entry = self.plan.table.get(ir.name(op));
        let Some(definition) = entry.definition else {
            return Ok(());
        };
        match signature(ir, definition, op) {
            Some((signature, place))
                if std::iter::zip(self.passed[place], signature)
                    .fold(0, |differing, (a, b)| differing | a ^ b)
                    == 0 => {}
            unseen => {
                check_signature(ir, definition, op)?;
                if let Some((signature, place)) = unseen {
                    self.passed[place] = signature;
                }
            }
        }
        if !definition.attributes.is_empty() {
            check_attributes(ir, definition, op)?;
        }
        let (source, kind) = entry.defined_by;
        if let Source::Set(set) = self.sources[source as usize]
            && let Some(summary) = set.broken_constraint(ir, kind as usize, op)
        {
            return Err(format!("breaks the constraint that {summary}"));
        }
        Ok(())
    }
}

/// The signature of `op` and its place among the remembered ones, unless the op is too unusual.
#[inline(always)]
fn signature<I: Ir>(ir: &I, definition: &OpDefinition, op: I::Op) -> Option<(Signature, usize)> {
    let (operands, results) = (ir.operand_count(op), ir.result_count(op));
    let segments = Traits::OPERAND_SEGMENTS.union(Traits::RESULT_SEGMENTS);
    if operands + results > SIGNATURE_TYPES
        || ir.region_count(op) + ir.successor_count(op) != 0
        || definition.traits.has(segments)
    {
        return None;
    }
    let index = |value| ir.value_type(value).index() as u64;
    // The low bit keeps a signature apart from an empty place.
    let head = (ir.name(op).index() as u64) << 32 | (operands << 8 | results << 1 | 1) as u64;
    let [mut first, mut second, mut third] = [0; 3];
    if let (1 | 2, 1) = (operands, results) {
        // A processor cannot guess whether an op has one operand or two, so those share a path.
        first = index(ir.operand(op, 0)) << 32 | index(ir.operand(op, operands - 1));
        second = index(ir.result(op, 0));
    } else {
        let mut add = |value| {
            (third, second) = (third << 32 | second >> 32, second << 32 | first >> 32);
            first = first << 32 | index(value);
        };
        ir.operands(op).for_each(&mut add);
        ir.results(op).for_each(&mut add);
    }
    let mixed = head ^ first.rotate_left(11) ^ second.rotate_left(22) ^ third.rotate_left(5);
    let place =
        mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - REMEMBERED_SIGNATURES.ilog2());
    Some(([head, first, second, third], place as usize))
}
