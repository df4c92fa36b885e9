//! MLIR's worklist, a stack without duplicates, with a shortcut for ops that cannot change.
//!
//! Seeding marks an op as awake only if its name, its uses and the names of its operands'
//! producers allow a rule, a fold or its removal. An op that is asleep keeps its place in the
//! stack, and is skipped when popped. Whatever could change that test pushes the op, and a push
//! wakes it, so the ops that matter pop in exactly MLIR's order.

use super::walk::{Order, walk};
use crate::op_table::{ANY_PRODUCER, CONSTANT_PRODUCER, OpTable};
use crate::{Ir, Traits};

const QUEUED: u8 = 1;
const AWAKE: u8 = 2;
/// The op was there at the start of the iteration, and no rule has rewritten it.
const SEEDED: u8 = 4;

pub(super) struct Worklist<I: Ir> {
    /// An erased op leaves its entry behind. That is harmless even if its index is reused: an
    /// index is only ever flagged as queued while an entry further up holds it.
    stack: Vec<(u32, I::Op)>,
    /// The flags of each op, by its index.
    flags: Vec<u8>,
    has_nested_ops: bool,
}

/// What seeding found.
pub(super) struct Census {
    pub ops: usize,
    pub operands: usize,
    /// The places in the stack that hold constants.
    pub constants: Vec<usize>,
}

impl<I: Ir> Default for Worklist<I> {
    fn default() -> Self {
        Self {
            stack: Vec::new(),
            flags: Vec::new(),
            has_nested_ops: false,
        }
    }
}

impl<I: Ir> Worklist<I> {
    /// Fills the stack with every op in the order of the walk, ancestors not yet moved up.
    pub fn seed(&mut self, ir: &I, table: &OpTable, order: Order) -> Census {
        self.stack.clear();
        self.flags.clear();
        self.has_nested_ops = false;
        let mut census = Census {
            ops: 0,
            operands: 0,
            constants: Vec::new(),
        };
        walk(ir, order, |op| {
            let entry = table.get(ir.name(op));
            let traits = entry.traits_of(ir, op);
            let mut producers = ANY_PRODUCER;
            if entry.wants > ANY_PRODUCER {
                for producer in ir.operands(op).filter_map(|value| ir.defining_op(value)) {
                    let entry = table.get(ir.name(producer));
                    producers |= entry.produces;
                    if entry.definition.is_none()
                        && entry.traits_of(ir, producer).has(Traits::CONSTANT)
                    {
                        producers |= CONSTANT_PRODUCER;
                    }
                }
            }
            let may_die = traits.has(Traits::REMOVABLE.union(Traits::RECURSIVE_EFFECTS));
            let is_awake = (producers & entry.wants != 0) | (may_die & ir.is_unused(op));
            if traits.has(Traits::CONSTANT) {
                census.constants.push(self.stack.len());
            }
            census.operands += ir.operand_count(op);
            self.has_nested_ops |= ir.region_count(op) != 0;
            let index = ir.op_index(op);
            *self.flags_mut(index) = QUEUED | SEEDED | if is_awake { AWAKE } else { 0 };
            self.stack.push((index as u32, op));
        });
        census.ops = self.stack.len();
        census
    }

    pub fn has_nested_ops(&self) -> bool {
        self.has_nested_ops
    }

    pub fn op_at(&self, place: usize) -> I::Op {
        self.stack[place].1
    }

    /// Takes the ops from `place` on out of the stack, to be put back with [`Worklist::requeue`].
    pub fn split_off(&mut self, place: usize) -> Vec<I::Op> {
        (self.stack.drain(place..))
            .map(|(index, op)| {
                self.flags[index as usize] &= !QUEUED;
                op
            })
            .collect()
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
    }

    /// Pushes `op` and its ancestors, and wakes them.
    #[inline]
    pub fn push(&mut self, ir: &I, op: I::Op) {
        self.push_with(ir, op, QUEUED | AWAKE);
    }

    /// Pushes `op` and its ancestors without waking them.
    pub fn requeue(&mut self, ir: &I, op: I::Op) {
        self.push_with(ir, op, QUEUED);
    }

    #[inline]
    fn push_with(&mut self, ir: &I, op: I::Op, flags: u8) {
        self.push_one(ir, op, flags);
        if self.has_nested_ops {
            self.push_ancestors(ir, op, flags);
        }
    }

    #[inline(never)]
    fn push_ancestors(&mut self, ir: &I, mut op: I::Op, flags: u8) {
        while let Some(parent) = ir.parent(op) {
            self.push_one(ir, parent, flags);
            op = parent;
        }
    }

    #[inline]
    fn push_one(&mut self, ir: &I, op: I::Op, new: u8) {
        let index = ir.op_index(op);
        let flags = self.flags_mut(index);
        let was_queued = *flags & QUEUED != 0;
        *flags |= new;
        if !was_queued {
            self.stack.push((index as u32, op));
        }
    }

    /// Whether pushing `op` would change nothing.
    #[inline]
    pub fn is_pending(&self, ir: &I, op: I::Op) -> bool {
        let flags = self.flags.get(ir.op_index(op));
        !self.has_nested_ops && flags.is_some_and(|flags| flags & AWAKE != 0 && flags & QUEUED != 0)
    }

    /// The next op that is awake.
    #[inline]
    pub fn pop(&mut self) -> Option<I::Op> {
        loop {
            let (index, op) = self.stack.pop()?;
            let flags = &mut self.flags[index as usize];
            let is_awake = *flags & AWAKE != 0;
            *flags &= SEEDED;
            if is_awake {
                return Some(op);
            }
        }
    }

    /// Forgets an op that is about to be erased or was just rewritten, and says if it was seeded.
    #[inline]
    pub fn remove(&mut self, ir: &I, op: I::Op) -> bool {
        std::mem::take(self.flags_mut(ir.op_index(op))) & SEEDED != 0
    }

    #[inline]
    fn flags_mut(&mut self, index: usize) -> &mut u8 {
        if index >= self.flags.len() {
            self.grow(index);
        }
        &mut self.flags[index]
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        self.flags.resize(index + 1 + index / 2 + 256, 0);
    }
}
