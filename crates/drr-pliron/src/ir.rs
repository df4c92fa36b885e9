//! The interface through which rules see pliron.

use drr_runtime::adapter::{LazyLocation, NewOp};
use drr_runtime::{Attr, EditAttributes, Ir, Name, Traits, Type};
use pliron::attribute::AttrObj;
use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::{ATTR_KEY_GIVEN_NAMES, StringAttr};
use pliron::common_traits::Verify;
use pliron::context::Ptr;
use pliron::identifier::Identifier;
use pliron::location::Location;
use pliron::operation::Operation;
use pliron::r#type::Typed;
use smallvec::SmallVec;

use crate::convert::{attribute_key, attribute_name};
use crate::program::{fuse, nested};
use crate::{Op, PlironIr, Value};

impl Ir for PlironIr<'_> {
    type Op = Op;
    type Value = Value;
    type Location = LazyLocation;

    fn ops(&self) -> impl Iterator<Item = Op> {
        nested(self.context, self.root).map(|pointer| self.handles[&pointer])
    }

    #[inline]
    fn op_index(&self, op: Op) -> usize {
        op.0
    }

    #[inline]
    fn name(&self, op: Op) -> Name {
        self.ops[op.0].name
    }

    #[inline]
    fn operand_count(&self, op: Op) -> usize {
        self.uses.operand_count(op.0)
    }

    #[inline]
    fn operand(&self, op: Op, index: usize) -> Value {
        Value(self.uses.operand(op.0, index))
    }

    #[inline]
    fn result_count(&self, op: Op) -> usize {
        self.ops[op.0].results.len()
    }

    #[inline]
    fn result(&self, op: Op, index: usize) -> Value {
        self.ops[op.0].results[index]
    }

    /// The names that pliron keeps for an op's results are left out, as they have no meaning.
    fn attributes(&self, op: Op) -> impl Iterator<Item = (Name, Attr)> {
        let operation = self.operation(op).deref(self.context);
        let mut converter = self.converter.borrow_mut();
        let entries: SmallVec<[_; 4]> = (operation.attributes.0.iter())
            .filter(|&(key, _)| *key != ATTR_KEY_GIVEN_NAMES)
            .map(|(key, value)| {
                (
                    attribute_name(key),
                    converter.attribute(self.context, value),
                )
            })
            .collect();
        entries.into_iter()
    }

    fn attribute(&self, op: Op, name: Name) -> Option<Attr> {
        let operation = self.operation(op).deref(self.context);
        let value = operation.attributes.0.get(&attribute_key(name)?)?;
        Some(self.converter.borrow_mut().attribute(self.context, value))
    }

    #[inline]
    fn defining_op(&self, value: Value) -> Option<Op> {
        self.values[value.0].producer
    }

    fn value_type(&self, value: Value) -> Type {
        let handle = self.values[value.0].value.get_type(self.context);
        self.converter.borrow_mut().value_type(self.context, handle)
    }

    #[inline]
    fn users(&self, value: Value) -> impl Iterator<Item = Op> {
        self.uses.users(value.0).map(Op)
    }

    fn create(
        &mut self,
        before: Op,
        name: Name,
        location: LazyLocation,
        operands: &[Value],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Option<Op> {
        let built = self.build(name, operands, attributes, result_types, Vec::new(), 0);
        self.insert(before, name, location, operands, built)
    }

    fn create_with(&mut self, before: Op, new: &NewOp<'_, Self>) -> Option<Op> {
        let blocks = self.blocks.get_mut();
        let successors = new
            .successors
            .iter()
            .map(|&number| blocks[number])
            .collect();
        let (operands, types) = (new.operands, new.result_types);
        let built = self.build(
            new.name,
            operands,
            new.attributes,
            types,
            successors,
            new.regions,
        );
        self.insert(before, new.name, new.location, operands, built)
    }

    fn move_region(&mut self, source: (Op, usize), target: (Op, usize)) -> bool {
        let context = &*self.context;
        let [from, to] =
            [source, target].map(|(op, index)| self.operation(op).deref(context).get_region(index));
        if to.iter(context).next().is_some() {
            return false;
        }
        for block in Vec::from_iter(from.iter(context)) {
            block.unlink(context);
            block.insert_at_back(to, context);
            for pointer in block.iter(context) {
                self.ops[self.handles[&pointer].0].parent = Some(target.0);
            }
        }
        true
    }

    fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let operand = self.values[value.0].value;
        Operation::replace_operand(self.operation(op), self.context, index, operand);
        self.uses.set_operand(op.0, index, value.0);
    }

    fn replace_uses(&mut self, old: Value, new: Value) {
        let uses: SmallVec<[_; 4]> = self.uses.of(old.0).collect();
        for (op, index) in uses {
            self.set_operand(Op(op), index, new);
        }
    }

    fn move_before(&mut self, op: Op, before: Op) {
        if op != before {
            let pointer = self.operation(op);
            pointer.unlink(self.context);
            pointer.insert_before(self.context, self.operation(before));
            self.ops[op.0].parent = self.parent(before);
        }
    }

    fn erase(&mut self, op: Op) {
        let pointer = self.operation(op);
        self.remove_op(op);
        Operation::erase(pointer, self.context);
    }

    #[inline]
    fn region_count(&self, op: Op) -> usize {
        match self.ops[op.0].has_regions {
            true => self.operation(op).deref(self.context).num_regions(),
            false => 0,
        }
    }

    fn successor_count(&self, op: Op) -> usize {
        self.operation(op).deref(self.context).get_num_successors()
    }

    fn successor(&self, op: Op, index: usize) -> Option<usize> {
        Some(self.number(self.operation(op).deref(self.context).get_successor(index)))
    }

    fn block_number(&self, op: Op) -> Option<usize> {
        Some(self.number(self.operation(op).deref(self.context).get_parent_block()?))
    }

    /// A value from outside the root has none.
    fn argument_block(&self, value: Value) -> Option<usize> {
        let block = self.values[value.0].value.defining_block()?;
        let owner = block.deref(self.context).get_parent_op(self.context)?;
        (owner == self.root || self.handles.contains_key(&owner)).then(|| self.number(block))
    }

    /// Runs pliron's verifier.
    fn check(&self, op: Op) -> Result<(), String> {
        if self.ops[op.0].has_regions {
            return Ok(());
        }
        let outcome = self.operation(op).deref(self.context).verify(self.context);
        outcome.map_err(|error| format!("is rejected by pliron's verifier: {}", error.err))
    }

    /// pliron does not say which regions are isolated, or need terminators.
    fn region_traits(&self, _owner: Option<Op>) -> Option<Traits> {
        None
    }

    fn nested_ops(&self, op: Op) -> impl Iterator<Item = Op> {
        nested(self.context, self.operation(op)).map(|pointer| self.handles[&pointer])
    }

    #[inline]
    fn parent(&self, op: Op) -> Option<Op> {
        self.ops[op.0].parent
    }

    fn region_front(&self, op: Op) -> Option<Op> {
        let region = self
            .operation(op)
            .deref(self.context)
            .get_parent_region(self.context)?;
        let front = region
            .iter(self.context)
            .next()?
            .iter(self.context)
            .next()?;
        Some(self.handles[&front])
    }

    fn location(&self, op: Op) -> LazyLocation {
        self.ops[op.0].location.unwrap_or_else(|| {
            let location = self.operation(op).deref(self.context).loc().clone();
            self.locations.borrow_mut().add(location)
        })
    }

    fn value_location(&self, value: Value) -> LazyLocation {
        let data = &self.values[value.0];
        match data.producer {
            Some(op) => self.location(op),
            None => self
                .locations
                .borrow_mut()
                .add(data.value.loc(self.context)),
        }
    }

    fn fuse_locations(&mut self, locations: &[LazyLocation]) -> LazyLocation {
        self.locations.get_mut().fuse(locations)
    }

    fn fuse_locations_with(&mut self, locations: &[LazyLocation], note: &str) -> LazyLocation {
        let known = self.locations.get_mut();
        let parts = locations
            .iter()
            .filter_map(|&part| known.resolve(part, fuse));
        let fused = Location::Fused {
            locations: parts.collect(),
            metadata: Some(Box::new(StringAttr::new(note.to_owned()))),
        };
        known.add(fused)
    }

    fn named_location(&mut self, name: &str) -> LazyLocation {
        self.locations.get_mut().add(Location::Named {
            name: name.to_owned(),
            child_loc: Box::new(Location::Unknown),
        })
    }

    /// The line, if the op's location is a place in a source.
    fn position(&self, op: Op) -> Option<usize> {
        match self.operation(op).deref(self.context).loc() {
            Location::SrcPos { pos, .. } => pos.line.try_into().ok(),
            _ => None,
        }
    }
}

/// pliron has no discardable attributes: all count as inherent.
impl EditAttributes for PlironIr<'_> {
    fn accepts_attribute(&mut self, op: Op, name: Name, value: Attr) -> bool {
        let entry = self.entry(name, value);
        entry
            .map_err(|reason| self.refuse(self.name(op), &reason))
            .is_ok()
    }

    fn set_attribute(&mut self, op: Op, name: Name, value: Attr, _is_property: bool) {
        let entry = self.entry(name, value);
        let (key, value) = entry.expect("`accepts_attribute` has passed the attribute");
        (self.operation(op).deref_mut(self.context).attributes.0).insert(key, value);
    }

    fn remove_attribute(&mut self, op: Op, name: Name) {
        if let Some(key) = attribute_key(name) {
            (self.operation(op).deref_mut(self.context).attributes.0).remove(&key);
        }
    }
}

impl PlironIr<'_> {
    fn number(&self, block: Ptr<BasicBlock>) -> usize {
        self.blocks.borrow_mut().insert_full(block).0
    }

    fn insert(
        &mut self,
        before: Op,
        name: Name,
        location: LazyLocation,
        operands: &[Value],
        built: Result<Ptr<Operation>, String>,
    ) -> Option<Op> {
        let pointer = built.map_err(|reason| self.refuse(name, &reason)).ok()?;
        pointer.insert_before(self.context, self.operation(before));
        let op = self.add_op(pointer, name, self.parent(before), Some(location));
        self.uses.add_op(op.0, operands.iter().map(|value| value.0));
        Some(op)
    }

    /// Builds an op that is in no block yet, or says why it cannot.
    fn build(
        &mut self,
        name: Name,
        operands: &[Value],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
        successors: Vec<Ptr<BasicBlock>>,
        regions: usize,
    ) -> Result<Ptr<Operation>, String> {
        let op_type = self
            .builders
            .get(name)
            .ok_or("it is not among the `Builders`")?;
        let mut types = Vec::with_capacity(result_types.len());
        for &ty in result_types {
            let handle = self.converter.get_mut().pliron_type(self.context, ty);
            types.push(handle.ok_or_else(|| format!("pliron has no type `{ty}`"))?);
        }
        let entries = attributes
            .iter()
            .map(|&(name, value)| self.entry(name, value));
        let entries = entries.collect::<Result<_, _>>()?;
        let operands = operands
            .iter()
            .map(|value| self.values[value.0].value)
            .collect();
        let pointer = Operation::new(self.context, op_type, types, operands, successors, regions);
        pointer.deref_mut(self.context).attributes.0 = entries;
        Ok(pointer)
    }

    fn entry(&mut self, name: Name, value: Attr) -> Result<(Identifier, AttrObj), String> {
        attribute_key(name)
            .zip(
                self.converter
                    .get_mut()
                    .pliron_attribute(self.context, value),
            )
            .ok_or_else(|| format!("pliron cannot hold `{} = {value}`", name.as_str()))
    }

    fn refuse(&mut self, op: Name, reason: &str) {
        self.refusals.insert(format!("`{}`: {reason}", op.as_str()));
    }
}
