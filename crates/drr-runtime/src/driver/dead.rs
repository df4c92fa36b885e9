//! Which ops can be erased.

use rustc_hash::FxHashSet;

use super::walk::{Order, walk, walk_tree};
use crate::op_table::OpTable;
use crate::{Ir, Traits};

const WITHOUT_OWN_EFFECTS: Traits = Traits::REMOVABLE.union(Traits::RECURSIVE_EFFECTS);

/// MLIR's `isOpTriviallyDead`.
#[inline]
pub(super) fn is_dead<I: Ir>(ir: &I, table: &OpTable, op: I::Op) -> bool {
    ir.is_unused(op) && is_removable(ir, table, table.traits(ir, op), op)
}

#[inline]
fn is_removable<I: Ir>(ir: &I, table: &OpTable, traits: Traits, op: I::Op) -> bool {
    traits.has(WITHOUT_OWN_EFFECTS)
        && !traits.has(Traits::TERMINATOR.union(Traits::SYMBOL))
        && (!traits.has(Traits::RECURSIVE_EFFECTS) || !has_nested_effects(ir, table, op))
}

#[inline(never)]
fn has_nested_effects<I: Ir>(ir: &I, table: &OpTable, op: I::Op) -> bool {
    let mut pending = vec![op];
    while let Some(op) = pending.pop() {
        for nested in ir.nested_ops(op) {
            let traits = table.traits(ir, nested);
            if !traits.has(WITHOUT_OWN_EFFECTS) {
                return true;
            }
            if traits.has(Traits::RECURSIVE_EFFECTS) {
                pending.push(nested);
            }
        }
    }
    false
}

/// The removable ops that only other such ops use, none of them nested in another.
#[inline(never)]
pub(super) fn dead_cycles<I: Ir>(ir: &I, table: &OpTable) -> Vec<I::Op> {
    let mut unproven = FxHashSet::default();
    let mut live = Vec::new();
    let mut order = Vec::new();
    walk(ir, Order::Pre, |op| {
        if is_removable(ir, table, table.traits(ir, op), op) {
            unproven.insert(op);
            order.push(op);
        } else {
            live.push(op);
        }
    });
    while let Some(op) = live.pop() {
        let producers = ir.operands(op).filter_map(|value| ir.defining_op(value));
        live.extend(producers.filter(|producer| unproven.remove(producer)));
    }
    order.retain(|&op| {
        let is_outermost = unproven.contains(&op);
        if is_outermost {
            walk_tree(ir, op, Order::Pre, &mut |nested| {
                _ = unproven.remove(&nested)
            });
        }
        is_outermost
    });
    order
}
