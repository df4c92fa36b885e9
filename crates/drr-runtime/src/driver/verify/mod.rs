//! Checking a program before a run, and what the run has changed after it.

mod changes;
mod definition;
mod signature;
mod structure;

use std::fmt;

pub(super) use self::changes::{Changes, Rewrite};
use self::definition::{check_attributes, check_signature};
use self::signature::{Passed, Role, Signature};
use self::structure::is_terminator;
use super::plan::Plan;
use super::scopes::Scopes;
use super::{Driver, Source};
use crate::{Ir, Traits};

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
                passed: Passed::default(),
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

/// Checks ops against their definitions.
struct Definitions<'a, I: Ir> {
    sources: &'a [Source<'a, I>],
    plan: &'a Plan,
    passed: Passed,
}

impl<I: Ir> Definitions<'_, I> {
    /// The error completes a sentence that starts with the op's name.
    #[inline(always)]
    fn check(&mut self, ir: &I, op: I::Op) -> Result<(), String> {
        self.check_role(ir, op).map(drop)
    }

    /// Whether `op` is valid, and neither has regions nor ends a block.
    #[inline(always)]
    fn is_valid_leaf(&mut self, ir: &I, op: I::Op) -> bool {
        self.check_role(ir, op).is_ok_and(|role| role.is_leaf)
    }

    #[inline(always)]
    fn check_role(&mut self, ir: &I, op: I::Op) -> Result<Role, String> {
        let signature = Signature::of_small(ir, op);
        let role = match signature.and_then(|signature| self.passed.find(signature)) {
            Some(role) => role,
            None => self.check_signature(ir, op)?,
        };
        if role.has_more_checks {
            self.check_contents(ir, op)?;
        }
        Ok(role)
    }

    #[inline(never)]
    fn check_signature(&mut self, ir: &I, op: I::Op) -> Result<Role, String> {
        let signature = Signature::of(ir, op);
        if let Some(role) = signature.and_then(|signature| self.passed.find(signature)) {
            return Ok(role);
        }
        let table = &self.plan.table;
        let definition = table.get(ir.name(op)).definition;
        definition.map_or(Ok(()), |definition| check_signature(ir, definition, op))?;
        let has = |traits| definition.is_some_and(|definition| definition.traits.has(traits));
        let role = Role {
            has_more_checks: has(Traits::CONSTRAINED)
                || definition.is_some_and(|definition| !definition.attributes.is_empty()),
            is_leaf: ir.region_count(op) == 0 && is_terminator(ir, table, op) != Some(true),
        };
        if let Some(signature) = signature
            && !has(Traits::OPERAND_SEGMENTS.union(Traits::RESULT_SEGMENTS))
        {
            self.passed.insert(signature, role);
        }
        Ok(role)
    }

    /// Checks what a signature does not show.
    #[inline(never)]
    fn check_contents(&self, ir: &I, op: I::Op) -> Result<(), String> {
        let entry = self.plan.table.get(ir.name(op));
        (entry.definition).map_or(Ok(()), |definition| check_attributes(ir, definition, op))?;
        let (source, kind) = entry.defined_by;
        if entry.traits.has(Traits::CONSTRAINED)
            && let Source::Set(set) = self.sources[source as usize]
            && let Some(summary) = set.broken_constraint(ir, kind as usize, op)
        {
            return Err(format!("breaks the constraint that {summary}"));
        }
        Ok(())
    }
}
