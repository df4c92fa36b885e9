//! The interface through which rules see MLIR.
//!
//! Every op and value below comes from `data` or `raw_value`, which give only live ones, and every
//! name, type, attribute and location from the one context. "Live" in a comment means that.
#![expect(
    unsafe_code,
    reason = "melior has no use lists, and its references cannot outlive an edit"
)]

use drr_runtime::adapter::LazyLocation;
use drr_runtime::{Attr, EditAttributes, Ir, Name, ShapedTypes, Type};
use mlir_sys::{
    MlirAttribute, MlirNamedAttribute, MlirOperation, mlirBlockGetFirstOperation,
    mlirBlockGetParentRegion, mlirBlockInsertOwnedOperationBefore,
    mlirLocationFileLineColRangeGetStartLine, mlirLocationIsAFileLineColRange, mlirLocationNameGet,
    mlirLocationUnknownGet, mlirOperationCreate, mlirOperationDestroy, mlirOperationGetAttribute,
    mlirOperationGetAttributeByName, mlirOperationGetBlock,
    mlirOperationGetDiscardableAttributeByName, mlirOperationGetLocation,
    mlirOperationGetNumAttributes, mlirOperationGetNumSuccessors, mlirOperationGetOperand,
    mlirOperationGetParentOperation, mlirOperationHasInherentAttributeByName,
    mlirOperationMoveBefore, mlirOperationRemoveAttributeByName, mlirOperationSetAttributeByName,
    mlirOperationSetOperand, mlirOperationStateAddAttributes, mlirOperationStateAddOperands,
    mlirOperationStateAddResults, mlirOperationStateGet, mlirRegionGetFirstBlock,
    mlirValueGetFirstUse, mlirValueGetLocation, mlirValueGetType, mlirValueReplaceAllUsesOfWith,
};
use smallvec::SmallVec;

use crate::ffi::{self, string_ref};
use crate::{MlirIr, Op, Value};

type Few<T> = SmallVec<[T; 4]>;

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
        entries.map(|entry| {
            let mut converter = self.converter.borrow_mut();
            (
                converter.name(entry.name),
                converter.attribute(entry.attribute),
            )
        })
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
        let before = self.data(before).raw;
        match self.build(name, operands, attributes, result_types) {
            // SAFETY: `before` is live and in a block, which takes over the new op.
            Ok(raw) => unsafe {
                mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(before), before, raw);
                Some(self.add_op(raw, Some(location)))
            },
            Err(reason) => {
                self.refuse(name, &reason);
                None
            }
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
            unsafe { mlirOperationMoveBefore(self.data(op).raw, self.data(before).raw) }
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
        // SAFETY: the op is live.
        unsafe { mlirOperationGetNumSuccessors(self.data(op).raw) as usize }
    }

    fn nested_ops(&self, op: Op) -> impl Iterator<Item = Op> {
        // SAFETY: the op is live, and the iterator borrows `self`, which rules out edits.
        unsafe { ffi::nested_ops(self.data(op).raw) }.filter_map(|raw| self.op(raw))
    }

    #[inline]
    fn parent(&self, op: Op) -> Option<Op> {
        // SAFETY: the op is live.
        self.op(unsafe { mlirOperationGetParentOperation(self.data(op).raw) })
    }

    fn region_front(&self, op: Op) -> Option<Op> {
        // SAFETY: the op is live and in a block of a region, which therefore has a first block.
        self.op(unsafe {
            let region = mlirBlockGetParentRegion(mlirOperationGetBlock(self.data(op).raw));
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
        let accepts = !name.as_str().is_empty()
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
        unsafe {
            mlirOperationSetAttributeByName(self.data(op).raw, string_ref(name.as_str()), value)
        }
    }

    fn remove_attribute(&mut self, op: Op, name: Name) {
        // SAFETY: the op is live.
        unsafe { mlirOperationRemoveAttributeByName(self.data(op).raw, string_ref(name.as_str())) };
    }
}

impl MlirIr<'_> {
    /// Builds an op that is in no block yet, or says why it cannot.
    fn build(
        &mut self,
        name: Name,
        operands: &[Value],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Result<MlirOperation, String> {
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
