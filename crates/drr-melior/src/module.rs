//! The handles that rules hold, and the MLIR pointers behind them.
//!
//! Rules are safe code, so they never hold a pointer. A handle is checked on every use: one that
//! has outlived its op panics, or names a newer op, but never dangles.
#![expect(unsafe_code, reason = "it holds pointers of MLIR's C API")]

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::marker::PhantomData;

use drr_runtime::adapter::{LazyLocation, LazyLocations};
use drr_runtime::{Name, RuleName};
use melior::ir::Module;
use mlir_sys::{
    MlirAttribute, MlirContext, MlirLocation, MlirOperation, MlirValue, mlirBlockGetArgument,
    mlirBlockGetNumArguments, mlirLocationFusedGet, mlirOpResultGetOwner,
    mlirOpResultGetResultNumber, mlirOperationGetContext, mlirOperationGetName,
    mlirOperationGetNumOperands, mlirOperationGetNumRegions, mlirOperationGetNumResults,
    mlirOperationGetParentOperation, mlirOperationGetResult, mlirOperationSetLocation,
    mlirValueIsAOpResult,
};
use rustc_hash::{FxHashMap, FxHashSet};
use slab::Slab;

use crate::convert::Converter;
use crate::ffi;

/// The ops inside one MLIR op, as an [`Ir`](drr_runtime::Ir). Edits go straight to MLIR.
///
/// New ops get their locations when this is dropped.
pub struct MlirIr<'a> {
    pub(crate) root: MlirOperation,
    pub(crate) context: MlirContext,
    /// Exactly the live ops inside `root`, after those that `surroundings` counts.
    pub(crate) ops: Slab<OpData>,
    /// The first handles are those of the root and the ops around it, innermost first. They seem
    /// to have no operands, results or regions, and cannot be edited.
    pub(crate) surroundings: u32,
    handles: FxHashMap<*mut c_void, Op>,
    arguments: RefCell<Arguments>,
    pub(crate) converter: RefCell<Converter>,
    pub(crate) locations: RefCell<LazyLocations<MlirLocation>>,
    pub(crate) refusals: BTreeSet<String>,
    /// The ops that rules have built or edited, in order. A handle may have ended, or be in use again.
    pub(crate) rewritten: RefCell<Vec<(Op, RuleName)>>,
    borrow: PhantomData<&'a mut ()>,
}

/// A handle to an op of an [`MlirIr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Op(pub(crate) u32);

/// A handle to a value of an [`MlirIr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub(crate) producer: Option<Op>,
    /// The number of the result, or else a place in [`Arguments`].
    pub(crate) number: u32,
}

pub(crate) struct OpData {
    pub raw: MlirOperation,
    pub name: Name,
    pub operand_count: u32,
    pub result_count: u32,
    pub region_count: u32,
    /// For a new op, the location that MLIR has yet to be told.
    pub location: Option<LazyLocation>,
}

/// The values met so far that no op inside the root defines.
#[derive(Default)]
struct Arguments {
    /// `None` once the value's block is erased.
    raw: Vec<Option<MlirValue>>,
    numbers: FxHashMap<*const c_void, u32>,
}

impl<'a> MlirIr<'a> {
    /// The ops inside `module`.
    pub fn new(module: &'a mut Module<'_>) -> Self {
        // SAFETY: the module is borrowed for `'a`, and its context outlives it.
        unsafe { Self::from_raw(module.as_operation().to_raw()) }
    }

    /// The ops inside `root`.
    ///
    /// # Safety
    ///
    /// `root` lives for `'a`, and until then nothing else touches what is inside it, or the use
    /// lists of the values that are used there.
    pub unsafe fn from_raw(root: MlirOperation) -> Self {
        // SAFETY: `root` is live, and so are its context and all ops that a walk finds in it.
        unsafe {
            let context = mlirOperationGetContext(root);
            let mut ir = Self {
                root,
                context,
                ops: Slab::new(),
                surroundings: 0,
                handles: FxHashMap::default(),
                arguments: RefCell::default(),
                converter: RefCell::new(Converter::new(context)),
                locations: RefCell::default(),
                refusals: BTreeSet::new(),
                rewritten: RefCell::default(),
                borrow: PhantomData,
            };
            let mut outer = root;
            while !outer.ptr.is_null() {
                ir.ops.insert(OpData {
                    raw: outer,
                    name: ir.converter.get_mut().name(mlirOperationGetName(outer)),
                    operand_count: 0,
                    result_count: 0,
                    region_count: 0,
                    location: None,
                });
                ir.surroundings += 1;
                outer = mlirOperationGetParentOperation(outer);
            }
            let mut pending = vec![root];
            while let Some(parent) = pending.pop() {
                for raw in ffi::nested_ops(parent) {
                    let op = ir.add_op(raw, None);
                    if ir.data(op).region_count > 0 {
                        pending.push(raw);
                    }
                }
            }
            ir
        }
    }

    /// What MLIR could not build, each of which has kept a rule from firing.
    pub fn refusals(&self) -> impl Iterator<Item = &str> {
        self.refusals.iter().map(String::as_str)
    }

    /// # Safety
    ///
    /// `raw` is a live op inside the root that has no handle yet.
    pub(crate) unsafe fn add_op(
        &mut self,
        raw: MlirOperation,
        location: Option<LazyLocation>,
    ) -> Op {
        // SAFETY: `raw` is live. MLIR keeps each of the counts in 32 bits.
        let data = unsafe {
            OpData {
                raw,
                name: self.converter.get_mut().name(mlirOperationGetName(raw)),
                operand_count: mlirOperationGetNumOperands(raw) as u32,
                result_count: mlirOperationGetNumResults(raw) as u32,
                region_count: mlirOperationGetNumRegions(raw) as u32,
                location,
            }
        };
        let op = Op(u32::try_from(self.ops.insert(data)).expect("there are fewer than 2^32 ops"));
        self.handles.insert(raw.ptr, op);
        op
    }

    /// Ends the handles of `op` and of all that is inside it, so that it can be destroyed.
    ///
    /// It panics, and changes nothing, if that would leave another op with a dangling operand.
    pub(crate) fn remove_op(&mut self, op: Op) -> MlirOperation {
        const IN_USE: &str = "an op was erased while one of its values was in use";
        assert!(drr_runtime::Ir::is_unused(self, op), "{IN_USE}");
        let (raw, region_count) = (self.inner(op), self.data(op).region_count);
        if region_count > 0 {
            let (mut tree, mut values) = (vec![raw], Vec::new());
            let mut next = 0;
            // SAFETY: all of these are inside a live op, and the indices are in range.
            unsafe {
                while let Some(&op) = tree.get(next) {
                    next += 1;
                    tree.extend(ffi::nested_ops(op));
                    let results = 0..mlirOperationGetNumResults(op);
                    values.extend(results.map(|index| mlirOperationGetResult(op, index)));
                    for block in ffi::blocks(op) {
                        let arguments = 0..mlirBlockGetNumArguments(block);
                        values.extend(arguments.map(|index| mlirBlockGetArgument(block, index)));
                    }
                }
                let inside: FxHashSet<_> = tree.iter().map(|op| op.ptr).collect();
                let mut users = values.iter().flat_map(|&value| ffi::users(value));
                assert!(users.all(|user| inside.contains(&user.ptr)), "{IN_USE}");
            }
            let arguments = self.arguments.get_mut();
            for value in values {
                if let Some(number) = arguments.numbers.remove(&value.ptr) {
                    arguments.raw[number as usize] = None;
                }
            }
            tree[1..].iter().for_each(|&nested| self.end_handle(nested));
        }
        self.end_handle(raw);
        raw
    }

    fn end_handle(&mut self, raw: MlirOperation) {
        if let Some(op) = self.handles.remove(&raw.ptr) {
            self.ops.remove(op.0 as usize);
        }
    }

    #[inline]
    pub(crate) fn data(&self, op: Op) -> &OpData {
        (self.ops.get(op.0 as usize)).expect("the op has not been erased")
    }

    #[inline]
    pub(crate) fn is_inner(&self, op: Op) -> bool {
        op.0 >= self.surroundings
    }

    /// A live op inside the root, which is therefore in a block and may be edited.
    #[inline]
    pub(crate) fn inner(&self, op: Op) -> MlirOperation {
        assert!(
            self.is_inner(op),
            "the op is outside the part that is being rewritten"
        );
        self.data(op).raw
    }

    /// `None` for an op that is not inside the root.
    #[inline]
    pub(crate) fn op(&self, raw: MlirOperation) -> Option<Op> {
        self.handles.get(&raw.ptr).copied()
    }

    /// # Safety
    ///
    /// `raw` is an operand of an op inside the root.
    #[inline]
    pub(crate) unsafe fn value(&self, raw: MlirValue) -> Value {
        // SAFETY: `raw` is live, and is asked for its owner only if it is a result.
        unsafe {
            if mlirValueIsAOpResult(raw)
                && let Some(op) = self.op(mlirOpResultGetOwner(raw))
            {
                return Value {
                    producer: Some(op),
                    number: mlirOpResultGetResultNumber(raw) as u32,
                };
            }
        }
        let arguments = &mut *self.arguments.borrow_mut();
        let number = *arguments.numbers.entry(raw.ptr).or_insert_with(|| {
            arguments.raw.push(Some(raw));
            u32::try_from(arguments.raw.len() - 1).expect("there are fewer than 2^32 arguments")
        });
        Value {
            producer: None,
            number,
        }
    }

    /// MLIR's location for a handle, or `None` for the unknown one.
    pub(crate) fn resolve(&mut self, location: LazyLocation) -> Option<MlirLocation> {
        let no_metadata = MlirAttribute {
            ptr: std::ptr::null(),
        };
        // SAFETY: the locations belong to the context, which is live.
        let fuse = |parts: Vec<MlirLocation>| unsafe {
            mlirLocationFusedGet(
                self.context,
                parts.len() as isize,
                parts.as_ptr(),
                no_metadata,
            )
        };
        self.locations.get_mut().resolve(location, fuse)
    }

    /// The live value behind a handle.
    #[inline]
    pub(crate) fn raw_value(&self, value: Value) -> MlirValue {
        let Some(op) = value.producer else {
            let raw = self.arguments.borrow().raw[value.number as usize];
            return raw.expect("the argument's block has not been erased");
        };
        let data = self.data(op);
        assert!(
            value.number < data.result_count,
            "the op has no such result"
        );
        // SAFETY: the op is live and has this result.
        unsafe { mlirOperationGetResult(data.raw, value.number as isize) }
    }
}

impl Drop for MlirIr<'_> {
    fn drop(&mut self) {
        self.set_new_locations();
    }
}

impl MlirIr<'_> {
    pub(crate) fn set_new_locations(&mut self) {
        let new_ops =
            (self.ops.iter_mut()).filter_map(|(_, data)| Some((data.location.take()?, data.raw)));
        let mut new_ops: Vec<_> = new_ops.collect();
        new_ops.sort_unstable_by_key(|&(location, _)| location);
        for (location, raw) in new_ops {
            if let Some(location) = self.resolve(location) {
                // SAFETY: the op is live, and the location belongs to its context.
                unsafe { mlirOperationSetLocation(raw, location) }
            }
        }
    }
}
