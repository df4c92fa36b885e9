//! Operands, and the list of uses of each value.
//!
//! Whether a use has a neighbour is hard to predict. So the lists end at a spare entry that anyone
//! may write to, and linking and unlinking need no branch.

use std::hint::select_unpredictable;

use super::handles::Handle;
use super::pool::Run;
use super::{Body, Op, Value};

/// An index into [`Uses::items`].
pub(super) type Use = u32;

/// The spare entry.
pub(super) const NO_USE: Use = 0;

/// Longer operand lists are too rare for their lengths to recur.
const REUSED_LENGTHS: usize = 16;

/// The operands of all ops. Those of one op are neighbours.
#[derive(Clone, Debug)]
pub(super) struct Uses {
    pub items: Vec<UseData>,
    /// For each length, the freed operand lists, linked through the `next` of their first entries.
    free: [Use; REUSED_LENGTHS],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct UseData {
    pub value: Value,
    pub user: Op,
    pub next: Use,
    previous: Use,
}

impl Default for Uses {
    fn default() -> Self {
        let user = Op::from_index(1);
        let spare = UseData {
            value: user.first_result(),
            user,
            next: NO_USE,
            previous: NO_USE,
        };
        Self {
            items: vec![spare],
            free: [NO_USE; REUSED_LENGTHS],
        }
    }
}

impl Body {
    /// Stores the operands of `user` and enters each in its value's list.
    #[inline(always)]
    pub(super) fn add_uses(&mut self, user: Op, operands: &[Value]) -> Run {
        let Uses { items, free } = &mut self.uses;
        let len = operands.len() as u32;
        let start = match free.get_mut(operands.len()) {
            Some(first) if *first != NO_USE => {
                std::mem::replace(first, items[*first as usize].next)
            }
            _ => items.len() as u32,
        };
        for (index, &value) in (start..).zip(operands) {
            let next = std::mem::replace(&mut self.ops.of_mut(value).first_use, index);
            let data = UseData {
                value,
                user,
                next,
                previous: NO_USE,
            };
            match items.get_mut(index as usize) {
                Some(entry) => *entry = data,
                None => items.push(data),
            }
            items[next as usize].previous = index;
        }
        Run { start, len }
    }

    #[inline(always)]
    pub(super) fn remove_uses(&mut self, run: Run) {
        for index in run.range() {
            self.unlink_use(index);
        }
        if run.len != 0
            && let Some(first) = self.uses.free.get_mut(run.len as usize)
        {
            self.uses.items[run.start as usize].next = std::mem::replace(first, run.start);
        }
    }

    #[inline(always)]
    pub(super) fn link_use(&mut self, index: usize, value: Value) {
        let next = std::mem::replace(&mut self.ops.of_mut(value).first_use, index as Use);
        let data = &mut self.uses.items[index];
        (data.value, data.next, data.previous) = (value, next, NO_USE);
        self.uses.items[next as usize].previous = index as Use;
    }

    #[inline(always)]
    pub(super) fn unlink_use(&mut self, index: usize) {
        let items = &mut self.uses.items[..];
        let data = items[index];
        items[data.next as usize].previous = data.previous;
        let head = &mut self.ops.of_mut(data.value).first_use;
        let link = &mut items[data.previous as usize].next;
        *select_unpredictable(data.previous == NO_USE, head, link) = data.next;
    }

    /// As in MLIR, the uses move one at a time, so they end up in reverse order.
    #[inline]
    pub(super) fn move_uses(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        let mut current = std::mem::replace(&mut self.ops.of_mut(old).first_use, NO_USE);
        while current != NO_USE {
            let next = self.uses.items[current as usize].next;
            self.link_use(current as usize, new);
            current = next;
        }
    }
}
