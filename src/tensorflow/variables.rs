//! When an update of variables may become separate reads and writes, in MLIR.
//!
//! A GraphDef knows all of its functions, so `drr-graphdef` decides more there, and takes a lock.

use drr_runtime::{Ir, Type};

use super::context::dialect::tf::{IdentityNOp, VarHandleOp};
use super::context::dialect::{tf_device, tf_executor};
use super::types;
use crate::dialect::tf;

/// How many copies a handle is followed through. Past that it may name any variable.
const MAX_COPIES: usize = 16;

/// Whether other ops may run at the same time as `op`.
pub(super) fn runs_in_parallel<I: Ir>(ir: &I, op: I::Op) -> bool {
    ancestors(ir, op).any(|parent| {
        matches!(
            ir.name(parent).as_str(),
            tf_executor::GraphOp::NAME | tf_device::ParallelExecuteOp::NAME
        )
    })
}

/// Whether two handles that `op` takes may name one variable.
pub(super) fn may_be_one<I: Ir>(ir: &I, op: I::Op, left: I::Value, right: I::Value) -> bool {
    let variables = [left, right].map(|handle| variable(ir, op, handle));
    match variables {
        [Some(left), Some(right)] => left == right,
        _ => true,
    }
}

/// Whether the slices that a scatter writes are sure to have elements.
pub(super) fn slices_have_elements(handle: Type, indices: Type, updates: Type) -> bool {
    let of_variable = types::variable_type(handle).and_then(|ty| ty.shape()?.get(1..));
    // A scalar goes to slices of any shape.
    let updates = updates.shape().filter(|shape| !shape.is_empty());
    let of_updates = updates.and_then(|shape| shape.get(indices.shape()?.len()..));
    [of_variable, of_updates]
        .into_iter()
        .flatten()
        .any(|slice| slice.iter().all(|&size| size > 0))
}

#[derive(PartialEq)]
enum Variable<Value> {
    /// The dialect demands that a function's arguments name different variables.
    Argument(Value),
    Named(&'static [u8]),
}

fn variable<I: Ir>(ir: &I, user: I::Op, mut handle: I::Value) -> Option<Variable<I::Value>> {
    for _ in 0..MAX_COPIES {
        let Some(op) = ir.defining_op(handle) else {
            // The argument of a region, such as a loop's body, is whatever its op passes in.
            let takes_handles = |op| {
                ir.name(op).as_str() != tf_device::ReplicateOp::NAME
                    && (ir.operands(op)).any(|value| types::is_handle(ir.value_type(value)))
            };
            return (!ancestors(ir, user).any(takes_handles)).then_some(Variable::Argument(handle));
        };
        let index = match ir.name(op).as_str() {
            VarHandleOp::NAME => {
                let name = VarHandleOp::cast(ir, op)?.shared_name;
                return Some(Variable::Named(
                    name.map_or(Some(&[][..]), |name| name.as_bytes())?,
                ));
            }
            tf::IdentityOp::NAME | IdentityNOp::NAME => {
                ir.results(op).position(|result| result == handle)?
            }
            _ => return None,
        };
        handle = ir.operands(op).nth(index)?;
    }
    None
}

fn ancestors<I: Ir>(ir: &I, op: I::Op) -> impl Iterator<Item = I::Op> {
    std::iter::successors(ir.parent(op), |&op| ir.parent(op))
}
