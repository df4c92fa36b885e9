//! The ops around an isolated body.
//!
//! A body is rewritten alone, on any thread, and yet rules may ask for its function and module. So
//! it holds copies of their names and attributes, as ops in a block that belongs to no region.

use drr_runtime::{Ir, Name, StaticName};

use super::handles::Handle;
use super::{Body, Op, OpParts, Region};

/// MLIR wraps a file's ops in this, unless they are one already.
static MODULE: StaticName = StaticName::new("builtin.module");

impl Body {
    /// The isolated bodies directly inside this one, each told afresh of all ops around it.
    pub fn enter_isolated_bodies(&mut self) -> impl DoubleEndedIterator<Item = &mut Body> {
        for region in (1..self.regions.len()).map(Region::from_index) {
            self.show_surroundings(region, usize::MAX);
        }
        self.isolated_bodies_mut()
    }

    /// Says which ops are around this body, innermost first. Only their names, attributes and
    /// opaque locations count. [`Ir::enclosing_op`] then leads to them.
    pub fn set_surroundings<'a>(&mut self, ops: impl IntoIterator<Item = OpParts<'a>>) {
        let block = self.surroundings.unwrap_or_else(|| self.add_block());
        self.surroundings = Some(block);
        // The copies are no part of the program, and so stay out of its count.
        let count = self.op_count;
        while let Some(op) = self.last_op(block) {
            self.op_count += 1;
            self.erase(op);
        }
        for parts in ops {
            let copy = OpParts {
                properties: parts.properties,
                attributes: parts.attributes,
                location: Some(parts.location)
                    .filter(|at| at.as_opaque().is_some())
                    .unwrap_or_default(),
                ..OpParts::new(parts.name)
            };
            self.append_op(block, &copy);
        }
        self.op_count = count;
    }

    /// Puts a module around a body that has nothing around it, and is not a module itself.
    pub(super) fn assume_module(&mut self) {
        let names = || self.ops().map(|op| self.name(op));
        if self.surroundings.is_none() && !names().eq([MODULE.get()]) {
            self.set_surroundings([OpParts::new(MODULE.get())]);
        }
    }

    /// The copy of the op that this body is a region of.
    #[inline]
    pub(super) fn owner(&self) -> Option<Op> {
        self.blocks[self.surroundings?].first
    }

    pub(super) fn is_surrounding(&self, op: Op) -> bool {
        self.surroundings == Some(self.block(op))
    }

    /// Tells the body of `region`, if it has its own, of the region's op. The ops around that may
    /// not have been built yet.
    pub(super) fn show_owner(&mut self, region: Region) {
        self.show_surroundings(region, 1);
    }

    fn show_surroundings(&mut self, region: Region, depth: usize) {
        let Some(mut body) = self.regions[region].isolated.take() else {
            return;
        };
        let around = std::iter::successors(self.regions[region].owner, |&op| self.enclosing_op(op));
        let lacks_module = |outermost: Name| outermost != MODULE.get();
        let module = (depth > 1
            && around
                .clone()
                .last()
                .is_none_or(|op| lacks_module(self.name(op))))
        .then(|| OpParts::new(MODULE.get()));
        let copies = around.take(depth).map(|op| OpParts {
            properties: self.properties(op),
            attributes: self.discardable_attributes(op),
            location: self.location(op),
            ..OpParts::new(self.name(op))
        });
        body.set_surroundings(copies.chain(module));
        self.regions[region].isolated = Some(body);
    }
}
