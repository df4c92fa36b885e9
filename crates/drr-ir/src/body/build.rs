//! Adding and removing ops, blocks and regions.

use drr_runtime::{Attr, Ir, Name, Type};

use super::pool::Run;
use super::{
    Block, BlockData, Body, ExtraData, Location, NO_POSITION, Op, OpData, Region, RegionData,
    Value, ValueData,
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
        // Rewriting builds ops before it erases others, so it needs a little room.
        let with_room = |len: usize| len + len / 16;
        body.ops.shrink_to(with_room(body.ops.len()));
        (body.uses.items).shrink_to(with_room(body.uses.items.len()));
        (body.attributes.items).shrink_to(with_room(body.attributes.items.len()));
        self.regions.push(RegionData {
            isolated: Some(Box::new(body)),
            ..RegionData::default()
        })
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

    /// Gives `block` one more argument.
    pub fn add_argument(&mut self, block: Block, value_type: Type, location: Location) -> Value {
        let argument = self.add_value(value_type, None, location);
        self.blocks[block].arguments.push(argument);
        argument
    }

    /// Makes a stand-in for a value that is used before it is defined.
    pub fn placeholder(&mut self, value_type: Type) -> Value {
        self.has_forward_uses = true;
        self.add_value(value_type, None, Location::UNKNOWN)
    }

    /// Moves the uses of a [placeholder](Self::placeholder) to the value that it stood for.
    pub fn resolve_placeholder(&mut self, placeholder: Value, value: Value) {
        self.move_uses(placeholder, value);
        self.free_values.extend(placeholder.split().err());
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
        let lengths = (self.ops.len() + 1)
            | (self.uses.items.len() + parts.operands.len())
            | (self.values.len() + parts.result_types.len())
            | (self.attributes.items.len() + attribute_count);
        if lengths > MAX_ENTRIES {
            return None;
        }
        let data = OpData {
            name: parts.name,
            next: None,
            operands: Run::default(),
            result_type: parts.result_types.first().copied(),
            first_use: None,
            extra: None,
            previous: None,
            block,
            attribute_count: attribute_count.try_into().ok()?,
            property_count: parts.properties.len() as u16,
            attributes_start: self.store_attributes(parts.properties, parts.attributes),
            location: parts.location,
            position: parts.position.unwrap_or(NO_POSITION),
        };
        let free = self.free_op;
        self.free_op = free.and_then(|op| self.ops[op].next);
        let op = self.ops.put(free, data);
        self.op_count += 1;
        self.ops[op].operands = self.add_uses(op, parts.operands);
        self.link_op(op, block, next);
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
            let result = self.add_value(value_type, Some((op, index)), Location::UNKNOWN);
            self.extras[extra].later_results.push(result);
        }
        for &region in regions {
            self.regions[region].owner = Some(op);
        }
        self.extras[extra].regions.extend(regions);
        self.extras[extra].successors.extend(successors);
    }

    fn add_value(
        &mut self,
        value_type: Type,
        result_of: Option<(Op, u32)>,
        location: Location,
    ) -> Value {
        let data = ValueData {
            value_type,
            first_use: None,
            result_of,
            location,
        };
        self.values.put(self.free_values.pop(), data).value()
    }

    /// Puts `op` into `block` before `next`, or else at the end.
    #[inline]
    pub(super) fn link_op(&mut self, op: Op, block: Block, next: Option<Op>) {
        let previous = match next {
            Some(next) => self.ops[next].previous.replace(op),
            None => self.blocks[block].last.replace(op),
        };
        match previous {
            Some(previous) => self.ops[previous].next = Some(op),
            None => self.blocks[block].first = Some(op),
        }
        let data = &mut self.ops[op];
        (data.block, data.previous, data.next) = (block, previous, next);
    }

    #[inline]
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
    #[inline]
    pub(super) fn free_op(&mut self, op: Op) {
        let data = &mut self.ops[op];
        data.next = self.free_op.replace(op);
        let (operands, attributes) = (data.operands, data.attribute_run());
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
                let data = &mut self.extras[extra];
                let results = data.later_results.drain(..);
                (self.free_values).extend(results.filter_map(|result| result.split().err()));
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
