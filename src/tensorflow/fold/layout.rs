//! Folds that choose or move elements, and those that compute shapes.

use std::slice::from_ref;

use drr_builtin::broadcast_shapes;
use drr_runtime::{Attr, DYNAMIC, Type};

use super::tabulate::{all_dense, broadcast_shape, element_at, offset, tabulate, tabulate_all};
use super::{Operation, Outcome};
use crate::tensorflow::constants;
use crate::tensorflow::shapes::{self, Shape};

pub(super) fn shape(op: &Operation<'_>) -> Option<Outcome> {
    let shape = op.operand_types.first()?.shape()?;
    shape_constant(op, Some(shape).filter(|shape| !shape.contains(&DYNAMIC))?)
}

pub(super) fn broadcast_args(op: &Operation<'_>) -> Option<Outcome> {
    let &[left, right] = op.constants else {
        return None;
    };
    shape_constant(
        op,
        &broadcast_shapes(&static_shape(left?)?, &static_shape(right?)?)?,
    )
}

pub(super) fn broadcast_to(op: &Operation<'_>) -> Option<Outcome> {
    let &[input, shape] = op.constants else {
        return None;
    };
    let shape = static_shape(shape?)?;
    let input_shape = op.operand_types[0].shape()?;
    if *input_shape == *shape {
        return Some(Outcome::Operand(0));
    }
    let input = input?.as_dense()?;
    if broadcast_shapes(input.ty().shape()?, &shape)? != shape {
        return None;
    }
    let ty = Type::tensor(&shape, input.element_type());
    let value = tabulate(ty, from_ref(&input), |at, data| {
        append(data, element_at(&input, at))
    });
    value.map(Outcome::Constant)
}

pub(super) fn expand_dims(op: &Operation<'_>) -> Option<Outcome> {
    let [input, _] = all_dense(op.constants)?;
    let shape = shapes::insert(
        input.ty().shape()?,
        constants::integer(op.constants[1]?)?,
        1,
    )?;
    Attr::dense(Type::tensor(&shape, input.element_type()), input.data()).map(Outcome::Constant)
}

pub(super) fn transpose(op: &Operation<'_>) -> Option<Outcome> {
    let [input, _] = all_dense(op.constants)?;
    let permutation = constants::sizes(op.constants[1]?)?;
    let shape = shapes::permute(input.ty().shape()?, &permutation)?;
    let mut source = shape.clone();
    let value = tabulate(
        Type::tensor(&shape, input.element_type()),
        from_ref(&input),
        |at, data| {
            for (&from, &index) in permutation.iter().zip(at) {
                source[from as usize] = index;
            }
            append(data, element_at(&input, &source))
        },
    );
    value.map(Outcome::Constant)
}

/// Along the first axis only.
pub(super) fn gather(op: &Operation<'_>) -> Option<Outcome> {
    let [params, indices, axis] = all_dense(op.constants)?;
    let batch_dims = (op.batch_dims)()?;
    if axis.i64(0)? != 0 || batch_dims != 0 {
        return None;
    }
    let (&rows, row_shape) = params.ty().shape()?.split_first()?;
    let index_shape = indices.ty().shape()?;
    let ty = Type::tensor(&[index_shape, row_shape].concat(), params.element_type());
    let value = tabulate(ty, &[params.clone(), indices.clone()], |at, data| {
        let (which, within) = at.split_at(index_shape.len());
        // The kernel reports an index out of range, so the op stays.
        let row = indices
            .i64(offset(&indices, which)?)
            .filter(|row| (0..rows).contains(row))?;
        let source: Shape = std::iter::once(row).chain(within.iter().copied()).collect();
        append(data, element_at(&params, &source))
    });
    value.map(Outcome::Constant)
}

pub(super) fn one_hot(op: &Operation<'_>) -> Option<Outcome> {
    let [indices, depth, on, off] = all_dense(op.constants)?;
    let axis = (op.axis)()?;
    let depth = depth.i64(0).filter(|&depth| depth >= 0)?;
    let shape = shapes::insert(indices.ty().shape()?, axis, depth)?;
    let axis = shapes::resolve_axis(axis, shape.len())?;
    if on.ty() != off.ty() {
        return None;
    }
    let value = tabulate_all(
        Type::tensor(&shape, on.element_type()),
        from_ref(&indices),
        |at, data| {
            let mut row = Shape::from_slice(at);
            let class = row.remove(axis);
            let chosen = if indices.i64(offset(&indices, &row)?)? == class {
                &on
            } else {
                &off
            };
            append(data, chosen.element_bytes(0))
        },
    );
    value.map(Outcome::Constant)
}

pub(super) fn select(op: &Operation<'_>) -> Option<Outcome> {
    select_constants(op).or_else(|| select_one_side(op))
}

fn select_constants(op: &Operation<'_>) -> Option<Outcome> {
    let operands = all_dense(op.constants)?;
    let [condition, if_true, if_false] = &operands;
    if if_true.element_type() != if_false.element_type() {
        return None;
    }
    let ty = Type::tensor(&broadcast_shape(&operands)?, if_true.element_type());
    let value = tabulate(ty, &operands, |at, data| {
        let chosen = if element_at(condition, at)? == [0] {
            if_false
        } else {
            if_true
        };
        append(data, element_at(chosen, at))
    });
    value.map(Outcome::Constant)
}

/// With an unknown size in the result, the other side could still widen it by broadcasting.
fn select_one_side(op: &Operation<'_>) -> Option<Outcome> {
    let &[condition, _, _] = op.constants else {
        return None;
    };
    op.result_type.element_count()?;
    let condition = condition?.as_dense().filter(|dense| dense.is_splat())?;
    Some(Outcome::Operand(if condition.data() == [0] {
        2
    } else {
        1
    }))
}

fn static_shape(constant: Attr) -> Option<Shape> {
    constants::sizes(constant).filter(|shape| shape.iter().all(|&size| size >= 0))
}

fn shape_constant(op: &Operation<'_>, shape: &[i64]) -> Option<Outcome> {
    let element = op.result_type.element_type()?;
    constants::integer_tensor(&[shape.len() as i64], element, shape).map(Outcome::Constant)
}

fn append(data: &mut Vec<u8>, element: Option<&[u8]>) -> Option<()> {
    data.extend_from_slice(element?);
    Some(())
}
