//! The interface through which rules see a [`Body`].
//!
//! Reads are inlined into the rules. Edits are not, so that they are compiled once, here.

use drr_runtime::adapter::{NewOp, mlir_region_traits};
use drr_runtime::{Attr, Ir, Name, OpDefinition, ShapedTypes, Traits, Type};
use smallvec::{SmallVec, smallvec};

use super::handles::Handle;
use super::uses::NO_USE;
use super::{Block, Body, Location, NO_POSITION, Op, OpParts, Region, Value};

impl ShapedTypes for Body {}

impl Ir for Body {
    type Op = Op;
    type Value = Value;
    type Location = Location;

    #[inline]
    fn ops(&self) -> impl Iterator<Item = Op> {
        self.region_ops(self.root())
    }

    #[inline]
    fn op_index(&self, op: Op) -> usize {
        op.index()
    }

    #[inline]
    fn name(&self, op: Op) -> Name {
        self.ops[op].name
    }

    #[inline]
    fn operand_count(&self, op: Op) -> usize {
        self.ops[op].operands.len as usize
    }

    #[inline(always)]
    fn operand(&self, op: Op, index: usize) -> Value {
        debug_assert!(index < self.operand_count(op));
        self.uses.items[self.ops[op].operands.start as usize + index].value
    }

    #[inline]
    fn operands(&self, op: Op) -> impl Iterator<Item = Value> {
        let uses = &self.uses.items[self.ops[op].operands.range()];
        uses.iter().map(|data| data.value)
    }

    #[inline]
    fn result_count(&self, op: Op) -> usize {
        usize::from(self.ops[op].result_type.is_some()) + self.later_results(op).len()
    }

    #[inline]
    fn result(&self, op: Op, index: usize) -> Value {
        match index {
            0 => op.first_result(),
            _ => self.later_results(op)[index - 1],
        }
    }

    #[inline]
    fn attributes(&self, op: Op) -> impl Iterator<Item = (Name, Attr)> {
        self.all_attributes(op).iter().copied()
    }

    #[inline]
    fn attribute(&self, op: Op, name: Name) -> Option<Attr> {
        match self.all_attributes(op) {
            &[(key, value), ..] if key == name => Some(value),
            all => find_attribute(all, name),
        }
    }

    fn is_property(&self, op: Op, name: Name) -> bool {
        self.properties(op).iter().any(|&(key, _)| key == name)
    }

    fn discardable_attributes(&self, op: Op) -> impl Iterator<Item = (Name, Attr)> {
        Body::discardable_attributes(self, op).iter().copied()
    }

    #[inline]
    fn defining_op(&self, value: Value) -> Option<Op> {
        self.result_of(value).map(|(op, _)| op)
    }

    #[inline]
    fn producer_name(&self, value: Value) -> Name {
        self.ops.of(value).name
    }

    #[inline]
    fn value_type(&self, value: Value) -> Type {
        (self.ops.of(value).result_type).expect("the slot of a value has a type")
    }

    #[inline]
    fn users(&self, value: Value) -> impl Iterator<Item = Op> {
        let mut next = self.ops.of(value).first_use;
        std::iter::from_fn(move || {
            let data = (next != NO_USE).then(|| &self.uses.items[next as usize])?;
            next = data.next;
            Some(data.user)
        })
    }

    #[inline(always)]
    fn is_unused(&self, op: Op) -> bool {
        let data = &self.ops[op];
        data.first_use == NO_USE
            && (data.extra.is_none() || self.are_unused(self.later_results(op)))
    }

    /// Generated code passes lists of known lengths, so the choice here costs nothing there.
    #[inline(always)]
    fn create(
        &mut self,
        before: Op,
        name: Name,
        location: Location,
        operands: &[Value],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Option<Op> {
        match (operands, attributes, result_types) {
            ([], &[property], &[result]) => {
                self.create_nullary(before, name, location, property, result)
            }
            (&[x], [], &[result]) => self.create_unary(before, name, location, x, result),
            (&[x, y], [], [] | [_]) => self.create_binary(
                before,
                name,
                location,
                [x, y],
                result_types.first().copied(),
            ),
            (_, _, &[result]) => {
                self.create_with_one_result(before, name, location, operands, attributes, result)
            }
            _ => {
                let parts = OpParts {
                    properties: attributes,
                    ..plain_op(name, location, operands, result_types)
                };
                self.create_any(before, &parts)
            }
        }
    }

    fn create_with(&mut self, before: Op, new: &NewOp<'_, Self>) -> Option<Op> {
        let properties: SmallVec<[_; 8]> =
            new.attributes.iter().chain(new.defaults).copied().collect();
        let regions: SmallVec<[_; 2]> = (0..new.regions).map(|_| self.add_region()).collect();
        let successors = new
            .successors
            .iter()
            .map(|&number| Block::from_index(number));
        let parts = OpParts {
            properties: &properties,
            regions: &regions,
            successors: &SmallVec::<[_; 4]>::from_iter(successors),
            ..plain_op(new.name, new.location, new.operands, new.result_types)
        };
        self.create_any(before, &parts)
    }

    fn move_region(&mut self, source: (Op, usize), target: (Op, usize)) -> bool {
        let [source, target] = [source, target].map(|(op, index)| self.regions(op)[index]);
        self.move_blocks(source, target)
    }

    fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let slot = self.ops[op].operands.range().nth(index);
        let slot = slot.expect("the op has this operand");
        self.unlink_use(slot);
        self.link_use(slot, value);
    }

    #[inline]
    fn replace_uses(&mut self, old: Value, new: Value) {
        self.move_uses(old, new);
    }

    #[inline]
    fn move_before(&mut self, op: Op, before: Op) {
        if op != before {
            self.unlink_op(op);
            let block = self.block(before);
            let previous = self.link_op(op, block, Some(before));
            let data = &mut self.ops[op];
            (data.block, data.previous, data.next) = (block, previous, Some(before));
        }
    }

    #[inline(always)]
    fn erase(&mut self, op: Op) {
        self.unlink_op(op);
        match self.ops[op].extra {
            None => self.free_op(op),
            Some(_) => self.free_trees(smallvec![op]),
        }
    }

    #[inline]
    fn region_count(&self, op: Op) -> usize {
        self.regions(op).len()
    }

    #[inline]
    fn successor_count(&self, op: Op) -> usize {
        self.successors(op).len()
    }

    fn successor(&self, op: Op, index: usize) -> Option<usize> {
        Some(self.successors(op)[index].index())
    }

    #[inline]
    fn block_number(&self, op: Op) -> Option<usize> {
        Some(self.block(op).index())
    }

    #[inline]
    fn argument_block(&self, value: Value) -> Option<usize> {
        Some(self.ops.of(value).block.index())
    }

    fn conform(&mut self, definition: impl Fn(Name) -> Option<&'static OpDefinition>) {
        self.assume_module();
        self.conform_ops(definition);
    }

    #[inline]
    fn check(&self, op: Op) -> Result<(), String> {
        self.check_passed_values(op)
    }

    fn has_fixed_operand_types(&self, op: Op) -> bool {
        super::definitions::passes_operands_on(self.name(op))
    }

    fn region_traits(&self, owner: Option<Op>) -> Option<Traits> {
        mlir_region_traits(self.name(owner.or_else(|| self.owner())?))
    }

    fn enclosing_op(&self, op: Op) -> Option<Op> {
        match self.is_surrounding(op) {
            true => self.ops[op].next,
            false => self.parent(op).or_else(|| self.owner()),
        }
    }

    fn nested_ops(&self, op: Op) -> impl Iterator<Item = Op> {
        (self.regions(op).iter()).flat_map(|&region| self.region_ops(region))
    }

    #[inline]
    fn parent(&self, op: Op) -> Option<Op> {
        self.regions[self.blocks[self.block(op)].region?].owner
    }

    fn region_front(&self, op: Op) -> Option<Op> {
        let entry: Block = *self.blocks(self.blocks[self.block(op)].region?).first()?;
        self.blocks[entry].first
    }

    fn erase_unreachable_blocks(&mut self) -> bool {
        self.remove_unreachable_blocks()
    }

    fn may_have_cycles(&self) -> bool {
        self.has_forward_uses
    }

    #[inline]
    fn location(&self, op: Op) -> Location {
        self.ops[op].location
    }

    fn value_location(&self, value: Value) -> Location {
        (self.defining_op(value)).map_or(self.ops.of(value).location, |op| self.location(op))
    }

    fn fuse_locations(&mut self, locations: &[Location]) -> Location {
        (locations.iter()).fold(Location::UNKNOWN, |fused, &next| self.fuse(fused, next))
    }

    #[inline]
    fn fused_location(&mut self, ops: &[Op]) -> Location {
        (ops.iter()).fold(Location::UNKNOWN, |fused, &op| {
            self.fuse(fused, self.location(op))
        })
    }

    fn fuse_locations_with(&mut self, locations: &[Location], note: &str) -> Location {
        self.note_location(locations, Name::new(note))
    }

    #[inline]
    fn forget_location(&mut self, op: Op) {
        self.ops[op].location = Location::UNKNOWN;
    }

    fn named_location(&mut self, name: &str) -> Location {
        self.name_location(Name::new(name))
    }

    fn position(&self, op: Op) -> Option<usize> {
        let position = self.ops[op].position;
        (position != NO_POSITION).then_some(position as usize)
    }

    const LEASES_ATTRIBUTES: bool = true;

    fn release_attributes(&mut self) {
        self.release_unused_attributes();
    }

    /// The next function then grows into that memory, and not into fresh pages.
    fn trim(&mut self) {
        self.keep_room(0);
    }
}

impl Body {
    #[inline(never)]
    fn create_nullary(
        &mut self,
        before: Op,
        name: Name,
        location: Location,
        property: (Name, Attr),
        result_type: Type,
    ) -> Option<Op> {
        let (properties, result_types) = ([property], [result_type]);
        let parts = OpParts {
            properties: &properties,
            ..plain_op(name, location, &[], &result_types)
        };
        self.insert_op(self.block(before), Some(before), &parts)
    }

    #[inline(never)]
    fn create_unary(
        &mut self,
        before: Op,
        name: Name,
        location: Location,
        operand: Value,
        result_type: Type,
    ) -> Option<Op> {
        let (operands, result_types) = ([operand], [result_type]);
        let parts = plain_op(name, location, &operands, &result_types);
        self.insert_op(self.block(before), Some(before), &parts)
    }

    #[inline(never)]
    fn create_binary(
        &mut self,
        before: Op,
        name: Name,
        location: Location,
        operands: [Value; 2],
        result_type: Option<Type>,
    ) -> Option<Op> {
        let parts = plain_op(name, location, &operands, result_type.as_slice());
        self.insert_op(self.block(before), Some(before), &parts)
    }

    #[inline(never)]
    fn create_with_one_result(
        &mut self,
        before: Op,
        name: Name,
        location: Location,
        operands: &[Value],
        properties: &[(Name, Attr)],
        result_type: Type,
    ) -> Option<Op> {
        let result_types = [result_type];
        let parts = OpParts {
            properties,
            ..plain_op(name, location, operands, &result_types)
        };
        self.insert_op(self.block(before), Some(before), &parts)
    }

    #[inline(never)]
    fn create_any(&mut self, before: Op, parts: &OpParts<'_>) -> Option<Op> {
        self.insert_op(self.block(before), Some(before), parts)
    }

    #[inline]
    fn later_results(&self, op: Op) -> &[Value] {
        self.extra(op).map_or(&[], |extra| &extra.later_results)
    }

    #[inline(never)]
    fn are_unused(&self, values: &[Value]) -> bool {
        (values.iter()).all(|&value| self.ops.of(value).first_use == NO_USE)
    }

    /// Written out, as the driver spends much of its time here and `flat_map` compiles badly.
    #[inline]
    fn region_ops(&self, region: Region) -> impl Iterator<Item = Op> {
        let (mut blocks, mut next) = (self.blocks(region).iter(), None);
        std::iter::from_fn(move || {
            let op = next.or_else(|| {
                std::hint::cold_path();
                blocks.find_map(|&block| self.blocks[block].first)
            })?;
            next = self.ops[op].next;
            Some(op)
        })
    }
}

/// Its loop would take rustc long to optimise in every rule.
#[inline(never)]
fn find_attribute(all: &[(Name, Attr)], name: Name) -> Option<Attr> {
    all.iter()
        .find_map(|&(key, value)| (key == name).then_some(value))
}

#[inline(always)]
fn plain_op<'a>(
    name: Name,
    location: Location,
    operands: &'a [Value],
    result_types: &'a [Type],
) -> OpParts<'a> {
    OpParts {
        operands,
        result_types,
        location,
        ..OpParts::new(name)
    }
}
