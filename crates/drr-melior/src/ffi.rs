//! Strings and linked lists of MLIR's C API, in Rust's terms.
#![expect(unsafe_code, reason = "it reads what MLIR's C API points to")]

use std::ffi::c_void;
use std::iter::successors;

use mlir_sys::{
    MlirBlock, MlirOpOperand, MlirOperation, MlirStringCallback, MlirStringRef, MlirValue,
    mlirBlockGetFirstOperation, mlirBlockGetNextInRegion, mlirOpOperandGetNextUse,
    mlirOpOperandGetOwner, mlirOperationGetNextInBlock, mlirOperationGetNumRegions,
    mlirOperationGetRegion, mlirRegionGetFirstBlock, mlirValueGetFirstUse,
};

/// A view of `text`, which must outlive its use.
pub fn string_ref(text: &str) -> MlirStringRef {
    MlirStringRef {
        data: text.as_ptr().cast(),
        length: text.len(),
    }
}

/// # Safety
///
/// The bytes of `string` live for `'a`.
pub unsafe fn bytes<'a>(string: MlirStringRef) -> &'a [u8] {
    if string.length == 0 {
        return &[];
    }
    // SAFETY: a string that is not empty has a pointer, and the caller vouches for its life.
    unsafe { std::slice::from_raw_parts(string.data.cast(), string.length) }
}

/// The text that one of MLIR's print functions gives for `item`.
///
/// # Safety
///
/// `item` is live.
pub unsafe fn printed<T>(
    print: unsafe extern "C" fn(T, MlirStringCallback, *mut c_void),
    item: T,
) -> String {
    unsafe extern "C" fn append(piece: MlirStringRef, text: *mut c_void) {
        // SAFETY: `text` is the vector below, and `piece` lives until this call returns.
        unsafe { (*text.cast::<Vec<u8>>()).extend_from_slice(bytes(piece)) }
    }
    let mut text = Vec::<u8>::new();
    // SAFETY: MLIR calls `append` only before `print` returns.
    unsafe { print(item, Some(append), (&raw mut text).cast()) };
    String::from_utf8_lossy(&text).into_owned()
}

/// The blocks of all regions of `op`.
///
/// # Safety
///
/// `op` is live, and keeps its blocks while the iterator is in use.
pub unsafe fn blocks(op: MlirOperation) -> impl Iterator<Item = MlirBlock> {
    let present = |block: MlirBlock| (!block.ptr.is_null()).then_some(block);
    // SAFETY: the indices are in range, and no null block is passed on.
    unsafe {
        (0..mlirOperationGetNumRegions(op)).flat_map(move |index| {
            let first = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, index));
            successors(present(first), move |&block| {
                present(mlirBlockGetNextInRegion(block))
            })
        })
    }
}

/// The ops directly inside the regions of `op`.
///
/// # Safety
///
/// `op` is live, and keeps its ops while the iterator is in use.
pub unsafe fn nested_ops(op: MlirOperation) -> impl Iterator<Item = MlirOperation> {
    let present = |op: MlirOperation| (!op.ptr.is_null()).then_some(op);
    // SAFETY: no null op is passed on.
    unsafe {
        blocks(op).flat_map(move |block| {
            let first = present(mlirBlockGetFirstOperation(block));
            successors(first, move |&op| present(mlirOperationGetNextInBlock(op)))
        })
    }
}

/// The owner of each use of `value`, the newest first.
///
/// # Safety
///
/// `value` is live, and keeps its uses while the iterator is in use.
pub unsafe fn users(value: MlirValue) -> impl Iterator<Item = MlirOperation> {
    let present = |operand: MlirOpOperand| (!operand.ptr.is_null()).then_some(operand);
    // SAFETY: no null operand is passed on.
    unsafe {
        let first = present(mlirValueGetFirstUse(value));
        successors(first, move |&operand| {
            present(mlirOpOperandGetNextUse(operand))
        })
        .map(|operand| mlirOpOperandGetOwner(operand))
    }
}
