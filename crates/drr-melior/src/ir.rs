//! The interface through which rules see MLIR.
//!
//! Every op and value below comes from `data` or `raw_value`, which give only live ones, and every
//! name, type, attribute and location from the one context. "Live" in a comment means that.
#![expect(
    unsafe_code,
    reason = "melior has no use lists, and its references cannot outlive an edit"
)]

use drr_runtime::adapter::{LazyLocation, NewOp, mlir_region_traits};
use drr_runtime::{Attr, EditAttributes, Ir, Name, RuleName, ShapedTypes, Traits, Type};
use mlir_sys::{
    MlirAttribute, MlirBlock, MlirNamedAttribute, MlirOperation, mlirBlockArgumentGetOwner,
    mlirBlockGetFirstOperation, mlirBlockGetParentOperation, mlirBlockGetParentRegion,
    mlirBlockInsertOwnedOperationBefore, mlirLocationFileLineColRangeGetStartLine,
    mlirLocationFusedGet, mlirLocationIsAFileLineColRange, mlirLocationNameGet,
    mlirLocationUnknownGet, mlirOperationCreate, mlirOperationDestroy, mlirOperationGetAttribute,
    mlirOperationGetAttributeByName, mlirOperationGetBlock, mlirOperationGetDiscardableAttribute,
    mlirOperationGetDiscardableAttributeByName, mlirOperationGetLocation,
    mlirOperationGetNumAttributes, mlirOperationGetNumDiscardableAttributes,
    mlirOperationGetNumSuccessors, mlirOperationGetOperand, mlirOperationGetParentOperation,
    mlirOperationGetRegion, mlirOperationGetSuccessor, mlirOperationHasInherentAttributeByName,
    mlirOperationMoveBefore, mlirOperationRemoveAttributeByName,
    mlirOperationRemoveDiscardableAttributeByName, mlirOperationSetAttributeByName,
    mlirOperationSetDiscardableAttributeByName, mlirOperationSetLocation, mlirOperationSetOperand,
    mlirOperationStateAddAttributes, mlirOperationStateAddOperands,
    mlirOperationStateAddOwnedRegions, mlirOperationStateAddResults,
    mlirOperationStateAddSuccessors, mlirOperationStateGet, mlirOperationVerify, mlirRegionCreate,
    mlirRegionGetFirstBlock, mlirRegionTakeBody, mlirStringAttrGet, mlirValueGetFirstUse,
    mlirValueGetLocation, mlirValueGetType, mlirValueIsABlockArgument,
    mlirValueReplaceAllUsesOfWith,
};
use smallvec::SmallVec;

use crate::ffi::{self, string_ref};
use crate::verify::REJECTED;
use crate::{MlirIr, Op, Value};

type Few<T> = SmallVec<[T; 4]>;

/// What an op is built from, besides its name and location.
struct Parts<'a> {
    operands: &'a [Value],
    attributes: &'a [(Name, Attr)],
    result_types: &'a [Type],
    regions: usize,
    successors: &'a [MlirBlock],
}

impl ShapedTypes for MlirIr<'_> {}

impl Ir for MlirIr<'_> {
    type Op = Op;
    type Value = Value;
    type Location = LazyLocation;

    fn ops(&self) -> impl Iterator<Item = Op> {
        // SAFETY: the root is live, and the iterator borrows `self`, which rules out edits.
        unsafe { ffi::nested_ops(self.root) }.filter_map(|raw| self.op(raw))
    }

    #[inline]
    fn op_index(&self, op: Op) -> usize {
        op.0 as usize
    }

    #[inline]
    fn name(&self, op: Op) -> Name {
        self.data(op).name
    }

    #[inline]
    fn operand_count(&self, op: Op) -> usize {
        self.data(op).operand_count as usize
    }

    #[inline]
    fn operand(&self, op: Op, index: usize) -> Value {
        let raw = self.with_operand(op, index);
        // SAFETY: the op is live and has this operand.
        unsafe { self.value(mlirOperationGetOperand(raw, index as isize)) }
    }

    #[inline]
    fn result_count(&self, op: Op) -> usize {
        self.data(op).result_count as usize
    }

    #[inline]
    fn result(&self, op: Op, index: usize) -> Value {
        Value {
            producer: Some(op),
            number: index as u32,
        }
    }

    fn attributes(&self, op: Op) -> impl Iterator<Item = (Name, Attr)> {
        let raw = self.data(op).raw;
        // SAFETY: the op is live, and the indices are in range.
        let entries = unsafe {
            (0..mlirOperationGetNumAttributes(raw))
                .map(move |index| mlirOperationGetAttribute(raw, index))
        };
        entries.map(|entry| self.entry(entry))
    }

    fn attribute(&self, op: Op, name: Name) -> Option<Attr> {
        // SAFETY: the op is live.
        let raw = unsafe { attribute_by_name(self.data(op).raw, name) };
        (!raw.ptr.is_null()).then(|| self.converter.borrow_mut().attribute(raw))
    }

    fn is_property(&self, op: Op, name: Name) -> bool {
        let raw = self.data(op).raw;
        // SAFETY: the op is live.
        unsafe {
            let discardable =
                mlirOperationGetDiscardableAttributeByName(raw, string_ref(name.as_str()));
            discardable.ptr.is_null() && !attribute_by_name(raw, name).ptr.is_null()
        }
    }

    fn discardable_attributes(&self, op: Op) -> impl Iterator<Item = (Name, Attr)> {
        let raw = self.data(op).raw;
        // SAFETY: the op is live, and the indices are in range.
        let entries = unsafe {
            (0..mlirOperationGetNumDiscardableAttributes(raw))
                .map(move |index| mlirOperationGetDiscardableAttribute(raw, index))
        };
        entries.map(|entry| self.entry(entry))
    }

    #[inline]
    fn defining_op(&self, value: Value) -> Option<Op> {
        value.producer
    }

    #[inline]
    fn value_type(&self, value: Value) -> Type {
        // SAFETY: the value is live.
        let raw = unsafe { mlirValueGetType(self.raw_value(value)) };
        self.converter.borrow_mut().value_type(raw)
    }

    #[inline]
    fn users(&self, value: Value) -> impl Iterator<Item = Op> {
        // SAFETY: the value is live, and the iterator borrows `self`, which rules out edits.
        unsafe { ffi::users(self.raw_value(value)) }.filter_map(|raw| self.op(raw))
    }

    #[inline]
    fn is_unused(&self, op: Op) -> bool {
        // SAFETY: the values are live.
        (self.results(op)).all(|result| {
            unsafe { mlirValueGetFirstUse(self.raw_value(result)) }
                .ptr
                .is_null()
        })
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
        let parts = Parts {
            operands,
            attributes,
            result_types,
            regions: 0,
            successors: &[],
        };
        self.insert(before, name, location, &parts)
    }

    /// MLIR fills in the defaults itself.
    fn create_with(&mut self, before: Op, new: &NewOp<'_, Self>) -> Option<Op> {
        // A number becomes a block again only if it is seen to be a live one.
        let block = |&number: &usize| {
            self.successors(before)
                .find(|block| block.ptr.addr() == number)
        };
        let parts = Parts {
            operands: new.operands,
            attributes: new.attributes,
            result_types: new.result_types,
            regions: new.regions,
            successors: &new
                .successors
                .iter()
                .map(block)
                .collect::<Option<Few<_>>>()?,
        };
        self.insert(before, new.name, new.location, &parts)
    }

    fn move_region(&mut self, source: (Op, usize), target: (Op, usize)) -> bool {
        let [from, to] = [source, target].map(|(op, index)| {
            assert!(index < self.region_count(op), "the op has no such region");
            // SAFETY: the op is live and has this region.
            unsafe { mlirOperationGetRegion(self.inner(op), index as isize) }
        });
        let mut around = std::iter::successors(Some(target.0), |&op| self.parent(op));
        // SAFETY: both regions are live. No block is destroyed, as the target has none, and the ops
        // still form a tree afterwards.
        unsafe {
            let may_move =
                mlirRegionGetFirstBlock(to).ptr.is_null() && !around.any(|op| op == source.0);
            if may_move {
                mlirRegionTakeBody(to, from);
            }
            may_move
        }
    }

    fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let raw = self.with_operand(op, index);
        // SAFETY: both are live, and the op has this operand.
        unsafe { mlirOperationSetOperand(raw, index as isize, self.raw_value(value)) }
    }

    fn replace_uses(&mut self, old: Value, new: Value) {
        // MLIR would never finish moving a value's uses to itself.
        if old != new {
            // SAFETY: both are live.
            unsafe { mlirValueReplaceAllUsesOfWith(self.raw_value(old), self.raw_value(new)) }
        }
    }

    fn move_before(&mut self, op: Op, before: Op) {
        if op != before {
            let mut ancestors = std::iter::successors(Some(before), |&op| self.parent(op));
            let is_inside = self.region_count(op) > 0 && ancestors.any(|ancestor| ancestor == op);
            assert!(!is_inside, "an op cannot move into itself");
            // SAFETY: both are live and in blocks, and the ops still form a tree afterwards.
            unsafe { mlirOperationMoveBefore(self.inner(op), self.inner(before)) }
        }
    }

    fn erase(&mut self, op: Op) {
        // SAFETY: `remove_op` has seen to it that no handle or operand points into the op.
        unsafe { mlirOperationDestroy(self.remove_op(op)) }
    }

    #[inline]
    fn region_count(&self, op: Op) -> usize {
        self.data(op).region_count as usize
    }

    fn successor_count(&self, op: Op) -> usize {
        self.successors(op).len()
    }

    fn successor(&self, op: Op, index: usize) -> Option<usize> {
        Some(self.successors(op).nth(index)?.ptr.addr())
    }

    fn block_number(&self, op: Op) -> Option<usize> {
        // SAFETY: the op is live.
        Some(
            unsafe { mlirOperationGetBlock(self.data(op).raw) }
                .ptr
                .addr(),
        )
    }

    /// A value from outside the root has none.
    fn argument_block(&self, value: Value) -> Option<usize> {
        let raw = self.raw_value(value);
        // SAFETY: the value is live, and is asked for its block only if it is an argument.
        unsafe {
            let block = mlirValueIsABlockArgument(raw).then(|| mlirBlockArgumentGetOwner(raw))?;
            let owner = mlirBlockGetParentOperation(block);
            (owner.ptr == self.root.ptr || self.op(owner).is_some()).then(|| block.ptr.addr())
        }
    }

    /// Runs MLIR's verifier, which gives its reasons to the context's diagnostics.
    fn check(&self, op: Op) -> Result<(), String> {
        // SAFETY: the op is live.
        match self.region_count(op) != 0 || unsafe { mlirOperationVerify(self.inner(op)) } {
            true => Ok(()),
            false => Err(REJECTED.to_owned()),
        }
    }

    fn note_rule(&self, op: Op, rule: &RuleName) {
        self.rewritten.borrow_mut().push((op, rule.clone()));
    }

    fn region_traits(&self, owner: Option<Op>) -> Option<Traits> {
        mlir_region_traits(self.name(owner.unwrap_or(Op(0))))
    }

    fn enclosing_op(&self, op: Op) -> Option<Op> {
        match self.is_inner(op) {
            true => self.parent(op).or(Some(Op(0))),
            false => Some(Op(op.0 + 1)).filter(|&outer| !self.is_inner(outer)),
        }
    }

    fn nested_ops(&self, op: Op) -> impl Iterator<Item = Op> {
        // SAFETY: the op is live, and the iterator borrows `self`, which rules out edits.
        let ops = self
            .is_inner(op)
            .then(|| unsafe { ffi::nested_ops(self.data(op).raw) });
        ops.into_iter().flatten().filter_map(|raw| self.op(raw))
    }

    #[inline]
    fn parent(&self, op: Op) -> Option<Op> {
        // SAFETY: the op is live.
        self.op(unsafe { mlirOperationGetParentOperation(self.data(op).raw) })
    }

    fn region_front(&self, op: Op) -> Option<Op> {
        // SAFETY: the op is live and in a block of a region, which therefore has a first block.
        self.op(unsafe {
            let region = mlirBlockGetParentRegion(mlirOperationGetBlock(self.inner(op)));
            mlirBlockGetFirstOperation(mlirRegionGetFirstBlock(region))
        })
    }

    fn location(&self, op: Op) -> LazyLocation {
        let data = self.data(op);
        data.location.unwrap_or_else(|| {
            // SAFETY: the op is live.
            (self.locations.borrow_mut()).add(unsafe { mlirOperationGetLocation(data.raw) })
        })
    }

    fn value_location(&self, value: Value) -> LazyLocation {
        if let Some(op) = value.producer {
            return self.location(op);
        }
        // SAFETY: the value is live.
        let location = unsafe { mlirValueGetLocation(self.raw_value(value)) };
        self.locations.borrow_mut().add(location)
    }

    fn fuse_locations(&mut self, locations: &[LazyLocation]) -> LazyLocation {
        self.locations.get_mut().fuse(locations)
    }

    fn fuse_locations_with(&mut self, locations: &[LazyLocation], note: &str) -> LazyLocation {
        let parts = Few::from_iter(locations.iter().filter_map(|&part| self.resolve(part)));
        // SAFETY: the context and the locations are live, and MLIR copies the note.
        self.locations.get_mut().add(unsafe {
            let note = mlirStringAttrGet(self.context, string_ref(note));
            mlirLocationFusedGet(self.context, parts.len() as isize, parts.as_ptr(), note)
        })
    }

    fn forget_location(&mut self, op: Op) {
        // SAFETY: the op and its context are live.
        unsafe { mlirOperationSetLocation(self.inner(op), mlirLocationUnknownGet(self.context)) }
        self.ops[op.0 as usize].location = None;
    }

    fn named_location(&mut self, name: &str) -> LazyLocation {
        // SAFETY: the context is live, and copies the name.
        self.locations.get_mut().add(unsafe {
            let unknown = mlirLocationUnknownGet(self.context);
            mlirLocationNameGet(self.context, string_ref(name), unknown)
        })
    }

    /// The line, if the op's location is a place in a file.
    fn position(&self, op: Op) -> Option<usize> {
        // SAFETY: the op is live, and its location is asked for a line only if it has one.
        unsafe {
            let location = mlirOperationGetLocation(self.data(op).raw);
            mlirLocationIsAFileLineColRange(location)
                .then(|| mlirLocationFileLineColRangeGetStartLine(location) as usize)
        }
    }
}

impl EditAttributes for MlirIr<'_> {
    fn accepts_attribute(&mut self, op: Op, name: Name, value: Attr) -> bool {
        let (raw, key) = (self.data(op).raw, string_ref(name.as_str()));
        // MLIR drops an inherent attribute of the wrong kind without a word, so try it out.
        // SAFETY: the op and both attributes are live.
        let fits = |new: MlirAttribute| unsafe {
            !mlirOperationHasInherentAttributeByName(raw, key) || {
                let old = attribute_by_name(raw, name);
                mlirOperationSetAttributeByName(raw, key, new);
                let kept = attribute_by_name(raw, name);
                if old.ptr.is_null() {
                    mlirOperationRemoveAttributeByName(raw, key);
                } else {
                    mlirOperationSetAttributeByName(raw, key, old);
                }
                kept.ptr == new.ptr
            }
        };
        let accepts = self.is_inner(op)
            && !name.as_str().is_empty()
            && (self.converter.get_mut().raw_attribute(value)).is_some_and(fits);
        if !accepts {
            self.refuse(self.name(op), &bad_attribute(name, value));
        }
        accepts
    }

    /// MLIR decides for itself whether the attribute is inherent.
    fn set_attribute(&mut self, op: Op, name: Name, value: Attr, _is_property: bool) {
        let value = self.converter.get_mut().raw_attribute(value);
        let value = value.expect("`accepts_attribute` has passed the attribute");
        // SAFETY: both are live.
        unsafe { mlirOperationSetAttributeByName(self.inner(op), string_ref(name.as_str()), value) }
    }

    fn remove_attribute(&mut self, op: Op, name: Name) {
        // SAFETY: the op is live.
        unsafe { mlirOperationRemoveAttributeByName(self.inner(op), string_ref(name.as_str())) };
    }

    fn set_discardable(&mut self, op: Op, name: Name, value: Option<Attr>) -> bool {
        let (raw, key) = (self.inner(op), string_ref(name.as_str()));
        // SAFETY: the op and the attribute are live.
        unsafe {
            match value.map(|value| self.converter.get_mut().raw_attribute(value)) {
                Some(Some(value)) => mlirOperationSetDiscardableAttributeByName(raw, key, value),
                Some(None) => return false,
                None => _ = mlirOperationRemoveDiscardableAttributeByName(raw, key),
            }
        }
        true
    }
}

impl MlirIr<'_> {
    fn insert(
        &mut self,
        before: Op,
        name: Name,
        location: LazyLocation,
        parts: &Parts<'_>,
    ) -> Option<Op> {
        let before = self.inner(before);
        let built = self.build(name, parts);
        let raw = built.map_err(|reason| self.refuse(name, &reason)).ok()?;
        // SAFETY: `before` is live and in a block, which takes over the new op.
        unsafe {
            mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(before), before, raw);
            Some(self.add_op(raw, Some(location)))
        }
    }

    /// Builds an op that is in no block yet, or says why it cannot.
    fn build(&mut self, name: Name, parts: &Parts<'_>) -> Result<MlirOperation, String> {
        let Parts {
            operands,
            attributes,
            result_types,
            regions,
            successors,
        } = *parts;
        let operands: Few<_> = operands
            .iter()
            .map(|&value| self.raw_value(value))
            .collect();
        let converter = self.converter.get_mut();
        if !converter.is_buildable(name) {
            return Err("no dialect that the context has loaded defines it".to_owned());
        }
        let mut types = Few::new();
        for &ty in result_types {
            let raw = converter.raw_type(ty);
            types.push(raw.ok_or_else(|| format!("MLIR does not accept the type `{ty}`"))?);
        }
        let mut entries = Few::new();
        for &(key, value) in attributes {
            entries.push(MlirNamedAttribute {
                name: converter.raw_name(key),
                attribute: (converter.raw_attribute(value))
                    .ok_or_else(|| bad_attribute(key, value))?,
            });
        }
        // SAFETY: all parts are live, and the state copies the lists. Without type inference,
        // creation cannot fail. An op that is destroyed here has no uses yet.
        unsafe {
            let unknown = mlirLocationUnknownGet(self.context);
            let state = &mut mlirOperationStateGet(string_ref(name.as_str()), unknown);
            if !operands.is_empty() {
                mlirOperationStateAddOperands(state, operands.len() as isize, operands.as_ptr());
            }
            if !types.is_empty() {
                mlirOperationStateAddResults(state, types.len() as isize, types.as_ptr());
            }
            if !entries.is_empty() {
                mlirOperationStateAddAttributes(state, entries.len() as isize, entries.as_ptr());
            }
            for _ in 0..regions {
                mlirOperationStateAddOwnedRegions(state, 1, &mlirRegionCreate());
            }
            if !successors.is_empty() {
                mlirOperationStateAddSuccessors(
                    state,
                    successors.len() as isize,
                    successors.as_ptr(),
                );
            }
            let raw = mlirOperationCreate(state);
            // MLIR drops an inherent attribute of the wrong kind without a word.
            for (&(key, value), entry) in attributes.iter().zip(&entries) {
                if attribute_by_name(raw, key).ptr != entry.attribute.ptr {
                    mlirOperationDestroy(raw);
                    return Err(bad_attribute(key, value));
                }
            }
            Ok(raw)
        }
    }

    fn entry(&self, entry: MlirNamedAttribute) -> (Name, Attr) {
        let mut converter = self.converter.borrow_mut();
        (
            converter.name(entry.name),
            converter.attribute(entry.attribute),
        )
    }

    fn successors(&self, op: Op) -> impl ExactSizeIterator<Item = MlirBlock> {
        let raw = self.data(op).raw;
        // SAFETY: the op is live, and the indices are in range.
        unsafe {
            (0..mlirOperationGetNumSuccessors(raw))
                .map(move |index| mlirOperationGetSuccessor(raw, index))
        }
    }

    fn refuse(&mut self, op: Name, reason: &str) {
        self.refusals.insert(format!("`{}`: {reason}", op.as_str()));
    }

    #[inline]
    fn with_operand(&self, op: Op, index: usize) -> MlirOperation {
        let data = self.data(op);
        assert!(
            index < data.operand_count as usize,
            "the op has no such operand"
        );
        data.raw
    }
}

/// Null if the op has no such attribute.
///
/// # Safety
///
/// `op` is live.
unsafe fn attribute_by_name(op: MlirOperation, name: Name) -> MlirAttribute {
    // SAFETY: the caller vouches for the op, and names live for ever.
    unsafe { mlirOperationGetAttributeByName(op, string_ref(name.as_str())) }
}

fn bad_attribute(name: Name, value: Attr) -> String {
    format!("MLIR does not accept `{} = {value}`", name.as_str())
}
