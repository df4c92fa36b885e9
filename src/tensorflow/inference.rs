//! The result types of the ops that the rules build.
//!
//! Each function takes an op's operands, and its attribute if that matters. It returns `None` for arguments that
//! TensorFlow would refuse, which keeps the rule from firing.

use drr_builtin::broadcast_shapes;
use drr_runtime::{DYNAMIC, Ir, Type};

use super::constants;
use super::shapes::{self, Shape};
use super::types::element_type;
use crate::dialect::tf;

/// The operands' common element type, in the shape that they broadcast to.
pub(super) fn elementwise<I: Ir>(ir: &I, operands: &[I::Value]) -> Option<Type> {
    let first = ir.value_type(operands[0]);
    let element = element_type(first)?;
    let mut result = match first.element_type() {
        Some(stated) if stated == element => first,
        _ => first.with_element_type(element)?,
    };
    for &operand in &operands[1..] {
        let other = ir.value_type(operand);
        if element_type(other)? != element {
            return None;
        }
        result = broadcast(result, other)?;
    }
    Some(result)
}

pub(super) fn comparison<I: Ir>(ir: &I, operands: &[I::Value]) -> Option<Type> {
    elementwise(ir, operands)?.with_element_type(Type::bool())
}

pub(super) fn select<I: Ir>(ir: &I, operands: &[I::Value]) -> Option<Type> {
    broadcast(elementwise(ir, &operands[1..])?, ir.value_type(operands[0]))
}

/// A reduction along one axis.
pub(super) fn reduction<I: Ir>(ir: &I, operands: &[I::Value], keep_dims: bool) -> Option<Type> {
    reshaped(ir, operands[0], |shape| {
        let axis = shapes::resolve_axis(integer(ir, operands[1])?, shape.len())?;
        let mut shape = Shape::from_slice(shape);
        if keep_dims {
            shape[axis] = 1;
        } else {
            shape.remove(axis);
        }
        Some(shape)
    })
}

pub(super) fn expand_dims<I: Ir>(ir: &I, operands: &[I::Value]) -> Option<Type> {
    reshaped(ir, operands[0], |shape| {
        shapes::insert(shape, integer(ir, operands[1])?, 1)
    })
}

pub(super) fn transpose<I: Ir>(ir: &I, operands: &[I::Value]) -> Option<Type> {
    reshaped(ir, operands[0], |shape| {
        shapes::permute(shape, &integers(ir, operands[1])?)
    })
}

pub(super) fn one_hot<I: Ir>(ir: &I, operands: &[I::Value], axis: i64) -> Option<Type> {
    let depth = integer(ir, operands[1]).unwrap_or(DYNAMIC);
    let rows = reshaped(ir, operands[0], |shape| shapes::insert(shape, axis, depth))?;
    rows.with_element_type(element_type(ir.value_type(operands[2]))?)
}

pub(super) fn gather<I: Ir>(ir: &I, operands: &[I::Value], batch_dims: i64) -> Option<Type> {
    let Some(indices) = ir.value_type(operands[1]).shape() else {
        return element_type(ir.value_type(operands[0])).map(Type::unranked_tensor);
    };
    reshaped(ir, operands[0], |shape| {
        let axis = shapes::resolve_axis(integer(ir, operands[2])?, shape.len())?;
        let own = indices.get(usize::try_from(batch_dims).ok()?..)?;
        Some([&shape[..axis], own, &shape[axis + 1..]].concat().into())
    })
}

pub(super) fn shape<I: Ir>(ir: &I, operands: &[I::Value]) -> Option<Type> {
    Some(shape_vector(ir.value_type(operands[0]).shape()))
}

pub(super) fn broadcast_args<I: Ir>(ir: &I, operands: &[I::Value]) -> Option<Type> {
    Some(shape_vector(broadcast_sizes(ir, operands).as_deref()))
}

pub(super) fn broadcast_to<I: Ir>(ir: &I, operands: &[I::Value]) -> Option<Type> {
    let element = element_type(ir.value_type(operands[0]))?;
    Some(shapes::tensor(sizes(ir, operands[1]).as_deref(), element))
}

/// `ty`, broadcast with the shape of `other`.
fn broadcast(ty: Type, other: Type) -> Option<Type> {
    match (ty.shape(), other.shape()) {
        (Some(left), Some(right)) if right.is_empty() || left == right => Some(ty),
        (Some(left), Some(right)) => Some(Type::tensor(
            &broadcast_shapes(left, right)?,
            ty.element_type()?,
        )),
        _ => ty.element_type().map(Type::unranked_tensor),
    }
}

/// The elements of `value` in another shape. An unknown rank stays unknown.
fn reshaped<I: Ir>(
    ir: &I,
    value: I::Value,
    new_shape: impl FnOnce(&[i64]) -> Option<Shape>,
) -> Option<Type> {
    let ty = ir.value_type(value);
    let element = element_type(ty)?;
    Some(match ty.shape() {
        Some(shape) => Type::tensor(&new_shape(shape)?, element),
        None => Type::unranked_tensor(element),
    })
}

/// The type of a tensor that holds `shape`.
fn shape_vector(shape: Option<&[i64]>) -> Type {
    let rank = shape.map_or(DYNAMIC, |shape| shape.len() as i64);
    Type::tensor(&[rank], Type::integer(32))
}

/// What is known of the shape that `value` holds. The driver has not folded the new ops yet.
fn sizes<I: Ir>(ir: &I, value: I::Value) -> Option<Shape> {
    let op = ir.defining_op(value)?;
    if let Some(shape) = tf::ShapeOp::cast(ir, op) {
        return ir.value_type(shape.input).shape().map(Shape::from_slice);
    }
    let both = tf::BroadcastArgsOp::cast(ir, op)?;
    broadcast_sizes(ir, &[both.s0, both.s1])
}

fn broadcast_sizes<I: Ir>(ir: &I, operands: &[I::Value]) -> Option<Shape> {
    broadcast_shapes(&sizes(ir, operands[0])?, &sizes(ir, operands[1])?)
}

fn integers<I: Ir>(ir: &I, value: I::Value) -> Option<Shape> {
    constants::sizes(constants::value_of(ir, value)?)
}

fn integer<I: Ir>(ir: &I, value: I::Value) -> Option<i64> {
    constants::integer(constants::value_of(ir, value)?)
}
