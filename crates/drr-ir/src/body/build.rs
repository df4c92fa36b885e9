//! Adding and removing ops, blocks and regions.

use drr_runtime::{Attr, Ir, Name, Type};

use super::handles::{Handle, keep_room};
use super::uses::NO_USE;
use super::{
    Block, BlockData, Body, ExtraData, Location, NO_POSITION, Op, OpData, Region, RegionData, Value,
};

/// All that an op is made of. Start from [`OpParts::new`] and fill in the rest.
#[derive(Clone, Copy, Debug)]
pub struct OpParts<'a> {
    /// The name with its dialect.
    pub name: Name,
    /// The operands, among which may be [placeholders](Body::placeholder).
    pub operands: &'a [Value],
    /// The type of each result.
    pub result_types: &'a [Type],
    /// The inherent attributes.
    pub properties: &'a [(Name, Attr)],
    /// The discardable attributes.
    pub attributes: &'a [(Name, Attr)],
    /// Blocks of the op's own region that it may branch to.
    pub successors: &'a [Block],
    /// Regions that no other op has.
    pub regions: &'a [Region],
    /// The location.
    pub location: Location,
    /// The op's place in the input, for messages; see [`Ir::position`].
    pub position: Option<u32>,
}

impl OpParts<'_> {
    /// An op with nothing but a name.
    #[inline]
    pub fn new(name: Name) -> Self {
        Self {
            name,
            operands: &[],
            result_types: &[],
            properties: &[],
            attributes: &[],
            successors: &[],
            regions: &[],
            location: Location::UNKNOWN,
            position: None,
        }
    }
}

/// Handles have 32 bits, and a value's spends one on its kind.
const MAX_ENTRIES: usize = (1 << 31) - 1;

impl Body {
    /// Makes an empty region, to be given to one op.
    pub fn add_region(&mut self) -> Region {
        self.regions.push(RegionData::default())
    }

    /// Makes a region, to be given to one op, whose contents are the root region of `body`.
    pub fn add_isolated_region(&mut self, mut body: Body) -> Region {
        // Rewriting builds ops before it erases others.
        body.keep_room(25);
        self.regions.push(RegionData {
            isolated: Some(Box::new(body)),
            ..RegionData::default()
        })
    }

    /// Gives back the large vectors' spare room, but for `percent` of their lengths.
    pub(super) fn keep_room(&mut self, percent: usize) {
        self.ops.keep_room(percent);
        keep_room(&mut self.uses.items, percent);
        keep_room(&mut self.attributes.items, percent);
    }

    /// Makes an empty block. Ops may name it as a successor before it is appended to a region.
    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    /// Makes `block`, which is in no region yet, the last block of `region`.
    pub fn append_block(&mut self, region: Region, block: Block) {
        self.blocks[block].region = Some(region);
        self.regions[region].blocks.push(block);
        self.has_branches |= self.regions[region].blocks.len() > 1;
    }

    /// Moves the contents of `source` to `target`, if that is empty.
    pub(super) fn move_blocks(&mut self, source: Region, target: Region) -> bool {
        if !self.blocks(target).is_empty() || self.isolated(target).is_some() {
            return false;
        }
        for block in std::mem::take(&mut self.regions[source].blocks) {
            self.append_block(target, block);
        }
        self.regions[target].isolated = self.regions[source].isolated.take();
        self.show_owner(target);
        true
    }

    /// Gives `block` one more argument.
    pub fn add_argument(&mut self, block: Block, value_type: Type, location: Location) -> Value {
        let argument = self.add_value(value_type, location);
        self.ops.of_mut(argument).block = block;
        self.blocks[block].arguments.push(argument);
        argument
    }

    /// Makes a stand-in for a value that is used before it is defined.
    pub fn placeholder(&mut self, value_type: Type) -> Value {
        self.has_forward_uses = true;
        self.add_value(value_type, Location::UNKNOWN)
    }

    /// Moves the uses of a [placeholder](Self::placeholder) to the value that it stood for.
    pub fn resolve_placeholder(&mut self, placeholder: Value, value: Value) {
        self.move_uses(placeholder, value);
        self.free_value(placeholder);
    }

    /// Adds an op at the end of `block`.
    ///
    /// It fails if the op has more than [`Body::MAX_ATTRIBUTES`] attributes, or the body would
    /// have 2³¹ ops, operands, results or attributes.
    pub fn append_op(&mut self, block: Block, parts: &OpParts<'_>) -> Option<Op> {
        self.insert_op(block, None, parts)
    }

    #[inline(always)]
    pub(super) fn insert_op(
        &mut self,
        block: Block,
        next: Option<Op>,
        parts: &OpParts<'_>,
    ) -> Option<Op> {
        let attribute_count = parts.properties.len() + parts.attributes.len();
        // The limit is all ones, so one comparison covers every length.
        let lengths = (self.ops.len() + 1 + parts.result_types.len())
            | (self.uses.items.len() + parts.operands.len())
            | (self.attributes.items.len() + attribute_count);
        if lengths > MAX_ENTRIES {
            return None;
        }
        let attribute_count = attribute_count.try_into().ok()?;
        let op = self.next_slot();
        let data = OpData {
            name: parts.name,
            next,
            operands: self.add_uses(op, parts.operands),
            result_type: parts.result_types.first().copied(),
            first_use: NO_USE,
            extra: None,
            previous: self.link_op(op, block, next),
            block,
            attribute_count,
            property_count: parts.properties.len() as u16,
            attributes_start: self.store_attributes(parts.properties, parts.attributes),
            location: parts.location,
            position: parts.position.unwrap_or(NO_POSITION),
        };
        self.fill_slot(data);
        self.op_count += 1;
        if parts.result_types.len() > 1 || !parts.regions.is_empty() || !parts.successors.is_empty()
        {
            self.add_extra(op, parts.result_types, parts.regions, parts.successors);
        }
        Some(op)
    }

    #[inline(never)]
    fn add_extra(&mut self, op: Op, types: &[Type], regions: &[Region], successors: &[Block]) {
        // A freed entry is empty, and its vectors keep their room.
        let extra =
            (self.free_extras.pop()).unwrap_or_else(|| self.extras.push(ExtraData::default()));
        self.ops[op].extra = Some(extra);
        for (index, &value_type) in (0..).zip(types).skip(1) {
            let (result, name) = (self.add_value(value_type, Location::UNKNOWN), self.name(op));
            let data = self.ops.of_mut(result);
            (data.name, data.next, data.position) = (name, Some(op), index);
            self.extras[extra].later_results.push(result);
        }
        for &region in regions {
            self.regions[region].owner = Some(op);
            self.show_owner(region);
        }
        self.extras[extra].regions.extend(regions);
        self.extras[extra].successors.extend(successors);
    }

    fn add_value(&mut self, value_type: Type, location: Location) -> Value {
        let value = self.next_slot().other_value();
        self.fill_slot(OpData {
            result_type: Some(value_type),
            location,
            ..OpData::default()
        });
        value
    }

    /// The slot that [`Body::fill_slot`] fills next.
    #[inline(always)]
    fn next_slot(&self) -> Op {
        self.free_op.unwrap_or(Op::from_index(self.ops.len()))
    }

    #[inline(always)]
    fn fill_slot(&mut self, data: OpData) {
        match self.free_op {
            Some(slot) => self.free_op = std::mem::replace(&mut self.ops[slot], data).next,
            None => _ = self.ops.push(data),
        }
    }

    #[inline(always)]
    fn free_slot(&mut self, slot: Op) {
        self.ops[slot].next = self.free_op.replace(slot);
    }

    fn free_value(&mut self, value: Value) {
        self.free_slot(Op::from_index(value.index()));
    }

    /// Points the neighbours at `op`, which goes into `block` before `next` or else at the end.
    /// Returns the op before it.
    #[inline(always)]
    pub(super) fn link_op(&mut self, op: Op, block: Block, next: Option<Op>) -> Option<Op> {
        let previous = match next {
            Some(next) => self.ops[next].previous.replace(op),
            None => self.blocks[block].last.replace(op),
        };
        match previous {
            Some(previous) => self.ops[previous].next = Some(op),
            None => self.blocks[block].first = Some(op),
        }
        previous
    }

    #[inline(always)]
    pub(super) fn unlink_op(&mut self, op: Op) {
        let OpData {
            block,
            previous,
            next,
            ..
        } = self.ops[op];
        match previous {
            Some(previous) => self.ops[previous].next = next,
            None => self.blocks[block].first = next,
        }
        match next {
            Some(next) => self.ops[next].previous = previous,
            None => self.blocks[block].last = previous,
        }
    }

    /// Frees an op that is in no block's list any more, but not its extra parts.
    #[inline(always)]
    pub(super) fn free_op(&mut self, op: Op) {
        let data = &self.ops[op];
        let (operands, attributes) = (data.operands, data.attribute_run());
        self.free_slot(op);
        self.remove_uses(operands);
        self.attributes.release(attributes);
        self.op_count -= 1;
    }

    /// Frees ops that are in no block's list any more, with all that is nested in them.
    #[inline(never)]
    pub(super) fn free_trees(&mut self, mut pending: smallvec::SmallVec<[Op; 4]>) {
        while let Some(op) = pending.pop() {
            if let Some(extra) = self.ops[op].extra {
                pending.extend(self.nested_ops(op));
                while let Some(result) = self.extras[extra].later_results.pop() {
                    self.free_value(result);
                }
                let data = &mut self.extras[extra];
                for region in data.regions.drain(..) {
                    self.regions[region] = RegionData::default();
                }
                data.successors.clear();
                self.free_extras.push(extra);
            }
            self.free_op(op);
        }
    }
}
