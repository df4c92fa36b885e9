//! Finding the pure ops that an equal one dominates.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::scopes::{Flow, Scope, Scopes, Visitor};
use crate::op_table::OpTable;
use crate::{Ir, Traits, Values};

/// Replaces each pure op by an equal one that dominates it, and returns how many went.
pub(super) fn merge_equal_ops<I: Ir>(ir: &mut I, table: &OpTable) -> u64 {
    let mut finder = Finder {
        ir: &*ir,
        table,
        available: FxHashMap::default(),
        added: Vec::new(),
        block_starts: Vec::new(),
        replacements: FxHashMap::default(),
        duplicates: Vec::new(),
    };
    Scopes::default().walk(finder.ir, table, &mut finder);
    let duplicates = finder.duplicates;
    for &(op, kept) in &duplicates {
        for index in 0..ir.result_count(op) {
            ir.replace_uses(ir.result(op, index), ir.result(kept, index));
        }
        ir.erase(op);
    }
    duplicates.len() as u64
}

struct Finder<'a, I: Ir> {
    ir: &'a I,
    table: &'a OpTable,
    /// The pure ops that dominate the current one, by their enclosure and their hash.
    available: FxHashMap<(u32, u64), SmallVec<[I::Op; 1]>>,
    /// The key of each op in `available`, oldest first.
    added: Vec<(u32, u64)>,
    /// The length that `added` had when each open block was entered.
    block_starts: Vec<usize>,
    /// The walk only reads, so operands are seen through this.
    replacements: FxHashMap<I::Value, I::Value>,
    duplicates: Vec<(I::Op, I::Op)>,
}

impl<I: Ir> Finder<'_, I> {
    fn operands(&self, op: I::Op) -> Values<I> {
        let current = |value| self.replacements.get(&value).copied().unwrap_or(value);
        self.ir.operands(op).map(current).collect()
    }

    /// Sums stand for the parts whose order does not count.
    fn hash(&self, op: I::Op, operands: &[I::Value], commutes: bool) -> u64 {
        fn sum(parts: impl Iterator<Item = impl Hash>) -> u64 {
            // The rotation keeps sums of small numbers apart, which this hasher only multiplies.
            let scrambled =
                |part| FxBuildHasher.hash_one(FxBuildHasher.hash_one(part).rotate_left(32));
            parts.map(scrambled).fold(0, u64::wrapping_add)
        }
        let (ir, mut hasher) = (self.ir, FxBuildHasher.build_hasher());
        (ir.name(op), sum(ir.attributes(op))).hash(&mut hasher);
        match commutes {
            true => sum(operands.iter()).hash(&mut hasher),
            false => operands.hash(&mut hasher),
        }
        (ir.results(op)).for_each(|result| ir.value_type(result).hash(&mut hasher));
        hasher.finish()
    }

    fn have_equal_parts(&self, op: I::Op, other: I::Op) -> bool {
        let ir = self.ir;
        let types = |op| ir.results(op).map(|result| ir.value_type(result));
        let attributes = |op| {
            let mut entries = SmallVec::<[_; 8]>::from_iter(ir.attributes(op));
            entries.sort_by_key(|&(name, _)| name.index());
            entries
        };
        ir.name(op) == ir.name(other)
            && types(op).eq(types(other))
            && attributes(op) == attributes(other)
    }
}

impl<I: Ir> Visitor<I::Op> for Finder<'_, I> {
    fn enter_block(&mut self, _: Scope, _: &[I::Op]) {
        self.block_starts.push(self.added.len());
    }

    fn enter_op(&mut self, scope: Scope, op: I::Op, _: bool) {
        let (ir, traits) = (self.ir, self.table.traits(self.ir, op));
        // A graph that is no block, such as TensorFlow's, has edges that the ops do not show.
        let is_ordered =
            scope.flow == Flow::Sequential || scope.flow == Flow::Graph && scope.number.is_some();
        if !is_ordered
            || !traits.has(Traits::NO_MEMORY_EFFECT)
            || traits.has(Traits::TERMINATOR.union(Traits::SYMBOL))
            || ir.result_count(op) == 0
            || ir.region_count(op) + ir.successor_count(op) != 0
            || !ir.may_fold(op)
        {
            return;
        }
        let operands = self.operands(op);
        let commutes = traits.has(Traits::COMMUTATIVE) && operands.len() == 2;
        let key = (scope.enclosure, self.hash(op, &operands, commutes));
        let is_equal = |&&other: &&I::Op| {
            let others = self.operands(other);
            (others == operands || commutes && others.iter().rev().eq(&operands))
                && self.have_equal_parts(op, other)
        };
        match self
            .available
            .get(&key)
            .and_then(|ops| ops.iter().find(is_equal))
        {
            Some(&kept) => {
                self.replacements
                    .extend(ir.results(op).zip(ir.results(kept)));
                self.duplicates.push((op, kept));
            }
            None => {
                self.available.entry(key).or_default().push(op);
                self.added.push(key);
            }
        }
    }

    fn leave_op(&mut self, _: Scope, _: I::Op) {}

    fn leave_block(&mut self, _: Scope, _: &[I::Op]) {
        for key in self.added.drain(self.block_starts.pop().unwrap_or(0)..) {
            self.available.entry(key).and_modify(|ops| _ = ops.pop());
        }
    }
}
