//! The small constants that rules make and read.

use drr_runtime::{Attr, Ir, Type, TypeKind};

use super::shapes::Shape;
use super::types::element_type;
use crate::dialect::tf;

/// TensorFlow's own limit on the rank of a tensor.
const MAX_RANK: usize = 254;

/// The constant that `value` is, if a `tf.Const` defines it.
pub(super) fn value_of<I: Ir>(ir: &I, value: I::Value) -> Option<Attr> {
    Some(tf::ConstOp::cast(ir, ir.defining_op(value)?)?.value)
}

/// A scalar with the element type of `tensor`. An integer wraps, so -1 is all ones.
pub(super) fn scalar_like(tensor: Type, number: f64) -> Option<Attr> {
    let element = element_type(tensor)?;
    let ty = Type::tensor(&[], element);
    match *element.kind() {
        TypeKind::Float(_) => Attr::dense_f64(ty, &[number]),
        TypeKind::Complex(part) => {
            let parts = [Attr::float(part, number), Attr::float(part, 0.0)];
            Attr::dense_from_attributes(ty, &[Attr::array(&parts)])
        }
        _ => Attr::dense_i64(ty, &[number as i64]),
    }
}

/// A scalar of `width` bits, if `number` fits.
pub(super) fn integer_scalar(width: u32, number: i64) -> Option<Attr> {
    integer_tensor(&[], Type::integer(width), &[number])
}

/// A tensor of integers, if each of them fits `element`.
pub(super) fn integer_tensor(shape: &[i64], element: Type, numbers: &[i64]) -> Option<Attr> {
    let tensor = Attr::dense_i64(Type::tensor(shape, element), numbers)?;
    (sizes(tensor)?[..] == *numbers).then_some(tensor)
}

/// The integers of a constant that holds a shape, a permutation or an axis.
pub(super) fn sizes(constant: Attr) -> Option<Shape> {
    let dense = constant
        .as_dense()
        .filter(|dense| dense.len() <= MAX_RANK)?;
    (0..dense.len()).map(|index| dense.i64(index)).collect()
}

/// The integer of a constant that has only one.
pub(super) fn integer(constant: Attr) -> Option<i64> {
    constant.as_dense().filter(|dense| dense.len() == 1)?.i64(0)
}
