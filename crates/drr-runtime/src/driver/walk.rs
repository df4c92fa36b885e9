//! Visiting nested ops without recursion.

use crate::Ir;

/// Whether an op comes before or after the ops nested in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Pre,
    Post,
}

/// Visits every op of `ir`.
pub(super) fn walk<I: Ir>(ir: &I, order: Order, mut visit: impl FnMut(I::Op)) {
    for op in ir.ops() {
        walk_tree(ir, op, order, &mut visit);
    }
}

/// Visits `root` and every op nested in it.
pub(super) fn walk_tree<I: Ir>(ir: &I, root: I::Op, order: Order, visit: &mut impl FnMut(I::Op)) {
    let mut open = Vec::new();
    let mut next = Some(root);
    loop {
        match next {
            Some(op) if ir.region_count(op) == 0 => visit(op),
            Some(op) => {
                if order == Order::Pre {
                    visit(op);
                }
                open.push((op, ir.nested_ops(op)));
            }
            None => {
                if let Some((op, _)) = open.pop()
                    && order == Order::Post
                {
                    visit(op);
                }
            }
        }
        match open.last_mut() {
            Some((_, nested)) => next = nested.next(),
            None => return,
        }
    }
}
