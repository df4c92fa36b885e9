//! Removing the blocks that no branch reaches.

use drr_runtime::Ir;

use super::handles::Handle;
use super::{Block, Body, Region};

impl Body {
    pub(super) fn remove_unreachable_blocks(&mut self) -> bool {
        if !self.has_branches {
            return false;
        }
        let mut reached = vec![false; self.blocks.len()];
        let mut changed = false;
        for region in (1..self.regions.len()).map(Region::from_index) {
            self.mark_reached(region, &mut reached);
            let (kept, unreached): (Vec<Block>, Vec<Block>) =
                (self.blocks(region).iter()).partition(|block| reached[block.index()]);
            if !unreached.is_empty() && !self.is_used_outside(&unreached, &kept, &reached) {
                let ops = unreached.iter().flat_map(|&block| self.block_ops(block));
                self.free_trees(ops.collect());
                self.regions[region].blocks = kept;
                changed = true;
            }
        }
        changed
    }

    fn mark_reached(&self, region: Region, reached: &mut [bool]) {
        let mut pending = Vec::from_iter(self.blocks(region).first().copied());
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut reached[block.index()], true) {
                pending.extend(self.block_ops(block).flat_map(|op| self.successors(op)));
            }
        }
    }

    /// Only input that breaks dominance has such a use. Its blocks stay, so that no operand dangles.
    fn is_used_outside(&self, unreached: &[Block], kept: &[Block], reached: &[bool]) -> bool {
        let region = kept.first().and_then(|&block| self.blocks[block].region);
        let is_kept = |user| {
            std::iter::successors(Some(user), |&op| self.parent(op))
                .map(|op| self.block(op))
                .find(|&block| self.blocks[block].region == region)
                .is_none_or(|block| reached[block.index()])
        };
        unreached.iter().any(|&block| {
            let results = self.block_ops(block).flat_map(|op| self.results(op));
            (results.chain(self.arguments(block).iter().copied()))
                .any(|value| self.users(value).any(is_kept))
        })
    }
}
