//! Operands, and the list of uses of each value.

use super::handles::Handle;
use super::pool::Run;
use super::{Body, Op, Use, UseData, Value};

impl Body {
    #[inline]
    pub(super) fn first_use(&self, value: Value) -> Option<Use> {
        match value.split() {
            Ok(op) => self.ops[op].first_use,
            Err(other) => self.values[other].first_use,
        }
    }

    #[inline]
    fn first_use_mut(&mut self, value: Value) -> &mut Option<Use> {
        match value.split() {
            Ok(op) => &mut self.ops[op].first_use,
            Err(other) => &mut self.values[other].first_use,
        }
    }

    #[inline]
    pub(super) fn use_data(&self, handle: Use) -> &UseData {
        &self.uses.items[handle.to_index()]
    }

    /// Stores the operands of `user` and enters each in its value's list.
    #[inline]
    pub(super) fn add_uses(&mut self, user: Op, operands: &[Value]) -> Run {
        let Some(&value) = operands.first() else {
            return Run::default();
        };
        let filler = UseData {
            value,
            user,
            next: None,
            previous: None,
        };
        let run = self.uses.allocate(operands.len(), filler);
        for (index, &value) in run.range().zip(operands) {
            self.link_use(index, user, value);
        }
        run
    }

    #[inline]
    pub(super) fn remove_uses(&mut self, run: Run) {
        for index in run.range() {
            self.unlink_use(index);
        }
        self.uses.release(run);
    }

    #[inline]
    pub(super) fn link_use(&mut self, index: usize, user: Op, value: Value) {
        let handle = Use::from_index(index);
        let next = self.first_use_mut(value).replace(handle);
        self.uses.items[index] = UseData {
            value,
            user,
            next,
            previous: None,
        };
        if let Some(next) = next {
            self.uses.items[next.to_index()].previous = Some(handle);
        }
    }

    #[inline]
    pub(super) fn unlink_use(&mut self, index: usize) {
        let data = self.uses.items[index];
        match data.previous {
            Some(previous) => self.uses.items[previous.to_index()].next = data.next,
            None => *self.first_use_mut(data.value) = data.next,
        }
        if let Some(next) = data.next {
            self.uses.items[next.to_index()].previous = data.previous;
        }
    }

    /// As in MLIR, the uses move one at a time, so they end up in reverse order.
    #[inline]
    pub(super) fn move_uses(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        let mut current = self.first_use_mut(old).take();
        while let Some(handle) = current {
            let data = *self.use_data(handle);
            self.link_use(handle.to_index(), data.user, new);
            current = data.next;
        }
    }
}
