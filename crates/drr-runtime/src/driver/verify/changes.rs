//! Verifying what rules change.
//!
//! Each rewrite is checked at once, while its ops are in the cache. What that cannot clear becomes
//! a suspect, and is judged when the run ends, as later rules may still mend or erase it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::definition::differ_only_in_exactness;
use super::structure::is_terminator;
use super::{Verifier, Violation};
use crate::driver::describe::abridged;
use crate::driver::scopes::region_traits;
use crate::driver::walk::{Order, walk_tree};
use crate::op_table::OpTable;
use crate::rewriter::{Edits, Undo};
use crate::{Ir, Traits, Type};

/// How many ops before the root are searched for a value, before its dominance is left open.
const SEARCHED_OPS: usize = 16;

/// The ops of one run that may be invalid.
pub(in crate::driver) struct Changes<I: Ir> {
    /// It may hold erased ops. A new op with the handle of one takes it out.
    suspects: FxHashMap<I::Op, Suspect>,
    /// The first fault that no later rule can mend, with the rule's index in the plan.
    fault: Option<(Violation, usize)>,
}

#[derive(Default)]
struct Suspect {
    /// Indices in the plan.
    rules: SmallVec<[usize; 2]>,
    /// The place in the input at which the last of those fired.
    position: Option<usize>,
    /// Whether a rule built it with empty regions, or emptied one.
    may_lack_body: bool,
    /// The types that the operands had at first, if one has changed.
    former_types: Vec<Type>,
}

/// A rewrite whose edits are pending.
pub(in crate::driver) struct Rewrite<'a, I: Ir> {
    pub ir: &'a I,
    pub edits: &'a Edits<I>,
    pub root: I::Op,
    /// Its index in the plan.
    pub rule: usize,
    pub position: Option<usize>,
}

impl<I: Ir> Default for Changes<I> {
    fn default() -> Self {
        Self {
            suspects: FxHashMap::default(),
            fault: None,
        }
    }
}

impl<I: Ir> Changes<I> {
    /// `ir` is that of `rewrite`. As an argument of its own, the compiler knows that it does not change.
    #[inline(never)]
    pub fn note(&mut self, verifier: &mut Verifier<'_, I>, ir: &I, rewrite: &Rewrite<'_, I>) {
        let Rewrite { edits, root, .. } = *rewrite;
        let plan = verifier.definitions.plan;
        let (table, rule) = (&plan.table, &plan.rules[rewrite.rule]);
        for &op in &edits.created {
            ir.note_rule(op, rule);
            if !self.suspects.is_empty() {
                self.suspects.remove(&op);
            }
            if !verifier.definitions.is_valid_leaf(ir, op) {
                self.suspect(rewrite, op).may_lack_body = true;
            }
        }
        if edits.replaces_root {
            for (index, &new) in edits.replacement.iter().enumerate() {
                let old = ir.result(root, index);
                if ir.value_type(old) != ir.value_type(new) {
                    self.note_retyped_users(rewrite, old);
                }
            }
            if is_terminator(ir, table, root) == Some(true) {
                self.note_replaced_terminator(table, rewrite);
            }
        }
        let calls_code = plan.calls_code[rewrite.rule];
        if calls_code {
            self.note_foreign_values(rewrite);
        }
        if !edits.changes.is_empty() {
            self.note_edited_ops(verifier, rewrite, calls_code);
        }
    }

    /// Judges the suspects that are left, and forgets them. Returns the first fault, with the
    /// indices of the rules that led to it.
    pub fn conclude(
        &mut self,
        verifier: &mut Verifier<'_, I>,
        ir: &I,
    ) -> Option<(Violation, Vec<usize>)> {
        let Self { suspects, fault } = std::mem::take(self);
        if suspects.is_empty() || fault.is_some() {
            return fault.map(|(violation, rule)| (violation, vec![rule]));
        }
        let table = &verifier.definitions.plan.table;
        let mut first = None;
        let faults = verifier.faults(ir, |op| {
            let suspect = suspects.get(&op);
            if let Some(suspect) = suspect.filter(|_| first.is_none()) {
                let fault = unaccepted_type(ir, table, op, &suspect.former_types).or_else(|| {
                    (suspect.may_lack_body && lacks_body(ir, table, op))
                        .then(|| "needs a block in its region".into())
                });
                first = fault.map(|fault| (op, fault));
            }
            suspect.is_some()
        });
        let (op, fault) = faults.into_iter().next().or(first)?;
        let mut violation = Violation::new(ir, op, &fault);
        violation.position = violation.position.or(suspects[&op].position);
        Some((violation, suspects[&op].rules.to_vec()))
    }

    #[cold]
    fn suspect(&mut self, rewrite: &Rewrite<'_, I>, op: I::Op) -> &mut Suspect {
        let suspect = self.suspects.entry(op).or_default();
        if !suspect.rules.contains(&rewrite.rule) {
            suspect.rules.push(rewrite.rule);
        }
        suspect.position = rewrite.position;
        suspect
    }

    #[cold]
    fn note_retyped_users(&mut self, rewrite: &Rewrite<'_, I>, old: I::Value) {
        for user in rewrite.ir.users(old) {
            self.note_retyped(rewrite, user);
        }
    }

    fn note_retyped(&mut self, rewrite: &Rewrite<'_, I>, op: I::Op) {
        let (ir, former) = (rewrite.ir, &mut self.suspect(rewrite, op).former_types);
        if former.is_empty() && !rewrite.edits.created.contains(&op) {
            former.extend(ir.operands(op).map(|value| ir.value_type(value)));
            for (changed, undo) in rewrite.edits.changes.iter().rev() {
                if let (true, &Undo::Operand(index, old)) = (*changed == op, undo) {
                    former[index] = ir.value_type(old);
                }
            }
        }
    }

    #[cold]
    fn note_replaced_terminator(&mut self, table: &OpTable, rewrite: &Rewrite<'_, I>) {
        let Rewrite {
            ir, edits, root, ..
        } = *rewrite;
        let is_needed = ir.successor_count(root) != 0
            || region_traits(ir, table, ir.parent(root))
                .is_some_and(|traits| !traits.has(Traits::NO_TERMINATOR));
        let last = edits.created.last();
        if is_needed && last.is_none_or(|&op| is_terminator(ir, table, op) == Some(false)) {
            let mut violation =
                Violation::new(ir, root, "is gone, and its block has no terminator");
            violation.position = rewrite.position;
            self.fault.get_or_insert((violation, rewrite.rule));
        }
    }

    /// Code can come by any value, where a pattern has only those that lead to the root.
    #[inline(never)]
    fn note_foreign_values(&mut self, rewrite: &Rewrite<'_, I>) {
        let Rewrite {
            ir, edits, root, ..
        } = *rewrite;
        let is_rewired =
            (edits.changes.iter()).any(|(_, undo)| !matches!(undo, Undo::Attribute(..)));
        // A search that stops early would branch unpredictably.
        let is_new = |op| (edits.created.iter()).fold(false, |found, &new| found | (new == op));
        let dominates = |value| {
            (ir.defining_op(value)).is_some_and(is_new) || !is_rewired && leads_to(ir, value, root)
        };
        for &op in &edits.created {
            if ir.region_count(op) != 0 {
                walk_tree(ir, op, Order::Pre, &mut |op| _ = self.suspect(rewrite, op));
            } else if !ir.operands(op).all(dominates) {
                self.suspect(rewrite, op);
            }
        }
        if edits.replaces_root {
            for (old, &new) in ir.results(root).zip(&edits.replacement) {
                if !dominates(new) {
                    ir.users(old)
                        .for_each(|user| _ = self.suspect(rewrite, user));
                }
            }
        }
    }

    #[inline(never)]
    fn note_edited_ops(
        &mut self,
        verifier: &mut Verifier<'_, I>,
        rewrite: &Rewrite<'_, I>,
        calls_code: bool,
    ) {
        for (op, undo) in &rewrite.edits.changes {
            (rewrite.ir).note_rule(*op, &verifier.definitions.plan.rules[rewrite.rule]);
            match undo {
                &Undo::Region(_, (source, _)) => self.suspect(rewrite, source).may_lack_body = true,
                Undo::Operand(..) if calls_code => self.note_retyped(rewrite, *op),
                _ if verifier.definitions.check(rewrite.ir, *op).is_err() => {
                    _ = self.suspect(rewrite, *op)
                }
                _ => {}
            }
        }
    }
}

/// Whether a short search finds `value`, or another result of its op, among the inputs of `root`.
fn leads_to<I: Ir>(ir: &I, value: I::Value, root: I::Op) -> bool {
    let wanted = ir.defining_op(value);
    let (mut ops, mut next) = (SmallVec::<[_; SEARCHED_OPS]>::from_slice(&[root]), 0);
    while let Some(&op) = ops.get(next) {
        for operand in ir.operands(op).take(SEARCHED_OPS) {
            let producer = ir.defining_op(operand);
            if operand == value || producer.is_some() && producer == wanted {
                return true;
            }
            ops.extend(producer.filter(|_| ops.len() < SEARCHED_OPS));
        }
        next += 1;
    }
    false
}

/// Whether all regions of `op` are empty, though its definition asks for blocks.
fn lacks_body<I: Ir>(ir: &I, table: &OpTable, op: I::Op) -> bool {
    table.get(ir.name(op)).definition.is_some_and(|definition| {
        let mut bounds = definition.region_blocks.iter().take(ir.region_count(op));
        bounds.any(|&(least, _)| least > 0) && ir.nested_ops(op).next().is_none()
    })
}

/// The fault of an op that now has an operand type which nothing says it accepts.
fn unaccepted_type<I: Ir>(ir: &I, table: &OpTable, op: I::Op, former: &[Type]) -> Option<String> {
    let is_fixed = ir.has_fixed_operand_types(op);
    if !is_fixed && table.get(ir.name(op)).definition.is_some() {
        return None;
    }
    let types = ir.operands(op).map(|value| ir.value_type(value));
    let (index, (new, old)) = types
        .zip(former.iter().copied())
        .enumerate()
        .find(|&(_, (new, old))| new != old && (is_fixed || !differ_only_in_exactness(new, old)))?;
    let (new, old) = (abridged(new), abridged(old));
    Some(match is_fixed {
        true => format!("needs operand #{index} to stay {old}, but it is now {new}"),
        false => {
            format!("has no definition, and its operand #{index} has changed from {old} to {new}")
        }
    })
}
