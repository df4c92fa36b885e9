//! MLIR's worklist, a stack without duplicates, with a shortcut for ops that cannot change.
//!
//! Seeding marks an op as awake only if its name, its uses and the names of its operands'
//! producers allow a rule, a fold or its removal. An op that is asleep keeps its place in the
//! stack, and is skipped when popped. Whatever could change that test pushes the op, and a push
//! wakes it, so the ops that matter pop in exactly MLIR's order.

use std::mem::take;

use super::walk::{Order, walk};
use crate::Ir;
use crate::op_table::OpTable;

const QUEUED: u8 = 1;
const AWAKE: u8 = 2;
/// The op was there at the start of the iteration, and no rule has rewritten it.
const SEEDED: u8 = 4;
/// The op passed its filter, and yet nothing applied to it.
const SURVIVOR: u8 = 8;
/// The op has been pushed since its filter was last tested.
const PUSHED: u8 = 16;

pub(super) struct Worklist<I: Ir> {
    /// An erased op leaves its entry behind. That is harmless even if its index is reused: an
    /// index is only ever flagged as queued while an entry further up holds it.
    stack: Vec<(u32, I::Op)>,
    /// The flags of each op, by its index.
    flags: Vec<u8>,
    /// Like `stack`, it may hold erased ops.
    survivors: Vec<(u32, I::Op)>,
    /// Whether anything can happen to some op with regions. If not, ancestors need no pushing.
    has_active_parents: bool,
    has_regions: bool,
    /// Whether popping has passed over a constant that seeding has not seen.
    has_skipped_constant: bool,
}

/// Which ops seeding wakes, at least.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wake {
    ByFilter,
    /// Those of the last iteration, if no other op can pass its filter.
    Survivors,
}

/// What seeding found.
pub(super) struct Census {
    pub ops: usize,
    /// Counted only where ops are woken by their filters.
    pub operands: usize,
    regions: usize,
    /// The places in the stack that may hold constants.
    pub constants: Vec<usize>,
}

/// An op from the top of the stack that passes its filter.
pub(super) struct Popped<I: Ir> {
    pub op: I::Op,
    /// Whether it may be a constant that seeding has not seen.
    pub is_new_constant: bool,
}

impl<I: Ir> Default for Worklist<I> {
    fn default() -> Self {
        Self {
            stack: Vec::new(),
            flags: Vec::new(),
            survivors: Vec::new(),
            has_active_parents: false,
            has_regions: false,
            has_skipped_constant: false,
        }
    }
}

impl<I: Ir> Worklist<I> {
    /// Fills the stack with every op in the order of the walk, ancestors not yet moved up.
    pub fn seed(&mut self, ir: &I, table: &OpTable, order: Order, wake: Wake) -> Census {
        if wake == Wake::ByFilter {
            self.flags.clear();
            let census = self.seed_with::<true>(ir, table, ir.ops());
            self.has_regions = census.regions != 0;
            self.has_active_parents = false;
            if !self.has_regions {
                return census;
            }
        } else if !self.has_regions {
            return self.seed_with::<false>(ir, table, ir.ops());
        }
        let mut ops = Vec::new();
        let mut needs = 0;
        walk(ir, order, |op| {
            if ir.region_count(op) != 0 {
                needs |= table.filter(ir, op).needs;
            }
            ops.push(op);
        });
        self.has_active_parents = needs != 0;
        self.seed_with::<true>(ir, table, ops.into_iter())
    }

    #[inline(never)]
    fn seed_with<const BY_FILTER: bool>(
        &mut self,
        ir: &I,
        table: &OpTable,
        ops: impl Iterator<Item = I::Op>,
    ) -> Census {
        let (mut stack, mut flags) = (take(&mut self.stack), take(&mut self.flags));
        stack.clear();
        self.survivors.clear();
        let (mut constants, mut operands, mut regions) = (Vec::new(), 0, 0);
        for op in ops {
            let (filter, index) = (table.filter(ir, op), ir.op_index(op));
            let flags = flags_mut(&mut flags, index);
            let is_awake = match BY_FILTER {
                true => table.passes(ir, op, filter),
                false => *flags & SURVIVOR != 0,
            };
            *flags = QUEUED | SEEDED | (u8::from(is_awake) * AWAKE);
            if filter.may_be_constant() {
                std::hint::cold_path();
                constants.push(stack.len());
            }
            if BY_FILTER {
                operands += ir.operand_count(op);
                regions += ir.region_count(op);
            }
            stack.push((index as u32, op));
        }
        (self.stack, self.flags) = (stack, flags);
        Census {
            ops: self.stack.len(),
            operands,
            regions,
            constants,
        }
    }

    pub fn has_active_parents(&self) -> bool {
        self.has_active_parents
    }

    /// Call it when a rule builds an op with regions, which seeding has not seen.
    pub fn activate_parents(&mut self) {
        self.has_active_parents = true;
    }

    pub fn op_at(&self, place: usize) -> I::Op {
        self.stack[place].1
    }

    /// Takes the ops from `place` on out of the stack, to be put back with [`Worklist::requeue`].
    pub fn split_off(&mut self, place: usize) -> Vec<(u32, I::Op)> {
        let (entries, flags) = (self.stack.split_off(place), &mut self.flags[..]);
        for &(index, _) in &entries {
            flags[index as usize] &= !QUEUED;
        }
        entries
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
    }

    /// Pushes `op` and its ancestors, and wakes them.
    #[inline]
    pub fn push(&mut self, ir: &I, op: I::Op) {
        self.push_with(ir, op, QUEUED | AWAKE | PUSHED);
    }

    /// Pushes the ops and their ancestors without waking them.
    #[inline]
    pub fn requeue(&mut self, ir: &I, entries: &[(u32, I::Op)]) {
        if self.has_active_parents {
            return (entries.iter()).for_each(|&(_, op)| self.push_with(ir, op, QUEUED));
        }
        let flags = &mut self.flags[..];
        self.stack.extend(entries.iter().filter(|&&(index, _)| {
            let old = flags[index as usize];
            flags[index as usize] = old | QUEUED;
            old & QUEUED == 0
        }));
    }

    #[inline]
    fn push_with(&mut self, ir: &I, op: I::Op, flags: u8) {
        self.push_one(ir, op, flags);
        if self.has_active_parents {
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
        let flags = flags_mut(&mut self.flags, index);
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
        flags.is_some_and(|flags| flags & AWAKE != 0) && !self.has_active_parents
    }

    /// The next op that is awake and passes its filter.
    #[inline(always)]
    pub fn pop(&mut self, ir: &I, table: &OpTable) -> Option<Popped<I>> {
        let (flags, mut stack) = (&mut self.flags[..], &self.stack[..]);
        let mut popped = None;
        while let Some(&(index, op)) = stack.split_off_last() {
            let old = flags[index as usize];
            flags[index as usize] = old & (SEEDED | SURVIVOR);
            if old & AWAKE == 0 {
                continue;
            }
            let mut is_new_constant = false;
            if old & PUSHED != 0 {
                let filter = table.filter(ir, op);
                is_new_constant = filter.may_be_constant() & (old & SEEDED == 0);
                if !table.passes(ir, op, filter) {
                    self.has_skipped_constant |= is_new_constant;
                    continue;
                }
            }
            popped = Some(Popped {
                op,
                is_new_constant,
            });
            break;
        }
        self.stack.truncate(stack.len());
        popped
    }

    /// Whether popping has passed over a new constant since the last call.
    pub fn take_skipped_constant(&mut self) -> bool {
        take(&mut self.has_skipped_constant)
    }

    /// Notes that nothing applied to the op that was just popped.
    #[inline]
    pub fn add_survivor(&mut self, ir: &I, op: I::Op) {
        let index = ir.op_index(op);
        if self.flags[index] & SURVIVOR == 0 {
            self.flags[index] |= SURVIVOR;
            self.survivors.push((index as u32, op));
        }
    }

    /// Takes out one of the survivors that still exist.
    #[inline]
    pub fn pop_survivor(&mut self) -> Option<I::Op> {
        loop {
            let (index, op) = self.survivors.pop()?;
            if take(&mut self.flags[index as usize]) & SURVIVOR != 0 {
                return Some(op);
            }
        }
    }

    /// Forgets an op that is about to be erased or was just rewritten, and says if it was seeded.
    #[inline]
    pub fn remove(&mut self, ir: &I, op: I::Op) -> bool {
        take(flags_mut(&mut self.flags, ir.op_index(op))) & SEEDED != 0
    }
}

#[inline(always)]
fn flags_mut(flags: &mut Vec<u8>, index: usize) -> &mut u8 {
    if index < flags.len() {
        return &mut flags[index];
    }
    *flags = grown(take(flags), index);
    &mut flags[index]
}

#[cold]
fn grown(mut flags: Vec<u8>, index: usize) -> Vec<u8> {
    flags.resize(index + 1 + index / 2 + 256, 0);
    flags
}
