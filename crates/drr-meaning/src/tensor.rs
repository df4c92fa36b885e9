//! Values of any shape, element by element.

use drr_builtin::broadcast_shapes;
use drr_runtime::{Attr, DYNAMIC, Type, TypeKind};
use smallvec::SmallVec;

use crate::Number;
use crate::circuit::{Circuit, Sort, Term};

/// Every element takes nodes of its own, so a value with more distinct ones is not evaluated.
pub const MAX_LANES: usize = 1 << 16;

/// Sizes, outermost first. A scalar has none.
pub type Shape = SmallVec<[i64; 6]>;

/// One element.
#[derive(Clone, Copy)]
pub struct Lane<'c> {
    /// It does not matter if the element is poison.
    pub value: Term<'c>,
    pub poison: Term<'c>,
}

/// A scalar, vector or tensor.
#[derive(Clone)]
pub struct Tensor<'c> {
    pub shape: Shape,
    /// All elements in row-major order, or one that stands for all.
    pub lanes: Vec<Lane<'c>>,
}

impl<'c> Tensor<'c> {
    /// The value of an integer, a float or dense elements.
    pub fn constant(circuit: &'c Circuit<'_>, attr: Attr) -> Option<Self> {
        let lane = |number| Lane {
            value: circuit.constant(number),
            poison: circuit.bool(false),
        };
        Some(Self {
            shape: static_shape(attr.ty()?)?,
            lanes: numbers_in(attr)?.into_iter().map(lane).collect(),
        })
    }

    pub fn sort(&self) -> Sort {
        self.lanes[0].value.sort()
    }

    /// The number of elements.
    pub fn count(&self) -> usize {
        count(&self.shape)
    }

    /// The element that broadcasting to `shape` puts at `index`.
    pub fn at(&self, shape: &[i64], mut index: usize) -> Lane<'c> {
        let (mut own, mut stride) = (0, 1);
        for (&size, &own_size) in shape.iter().rev().zip(self.shape.iter().rev()) {
            own += index % size as usize % own_size as usize * stride;
            index /= size as usize;
            stride *= own_size as usize;
        }
        self.lanes[own % self.lanes.len()]
    }

    /// Every element.
    pub fn elements(&self) -> impl Iterator<Item = Lane<'c>> {
        self.lanes.iter().copied().cycle().take(self.count())
    }
}

pub fn count(shape: &[i64]) -> usize {
    (shape.iter()).fold(1, |count, &size| count.saturating_mul(size as usize))
}

/// The shape of a scalar, or of a vector or tensor that has elements and whose sizes are known.
pub fn static_shape(ty: Type) -> Option<Shape> {
    let shape: &[i64] = match *ty.kind() {
        TypeKind::RankedTensor { shape, .. }
        | TypeKind::Vector {
            shape,
            scalable: [],
            ..
        } => shape,
        _ if ty.element_type().is_none() => &[],
        _ => return None,
    };
    shape.iter().all(|&size| size > 0).then(|| shape.into())
}

/// Whether a value of this shape can have type `ty`.
pub fn has_type(shape: &[i64], ty: Type) -> bool {
    let agrees = |(&size, &known): (&i64, &i64)| known == DYNAMIC || known == size;
    match ty.shape() {
        Some(known) => known.len() == shape.len() && shape.iter().zip(known).all(agrees),
        None => ty.is_tensor() || shape.is_empty(),
    }
}

/// `ty`, with the sizes of `shape` if it is a tensor.
pub fn sized(ty: Type, shape: &[i64]) -> Type {
    match ty.is_tensor() && ty.shape() != Some(shape) {
        true => Type::tensor(shape, ty.element_type_or_self()),
        false => ty,
    }
}

/// The shape that all of `shapes`, which are static, stretch to.
pub fn broadcast<'a>(shapes: impl IntoIterator<Item = &'a [i64]>) -> Option<Shape> {
    (shapes.into_iter()).try_fold(Shape::new(), |all, shape| broadcast_shapes(&all, shape))
}

/// The elements of a constant, or the one of a splat.
pub fn numbers_in(attr: Attr) -> Option<Vec<Number>> {
    let Some(dense) = attr.as_dense() else {
        return Some(vec![Number::of(attr)?]);
    };
    let stored = if dense.is_splat() { 1 } else { dense.len() };
    let number = |index| Number::of(dense.attribute(index)?);
    (stored <= MAX_LANES).then(|| (0..stored).map(number).collect())?
}

/// The constant of the static type `ty` with these elements, or with one for all.
pub fn constant_of<'a>(ty: Type, numbers: impl IntoIterator<Item = &'a Number>) -> Option<Attr> {
    let element = ty.element_type_or_self();
    let mut elements = numbers.into_iter().map(|number| number.to_attr(element));
    match ty.element_type() {
        None => elements.next()?,
        Some(_) => Attr::dense_from_attributes(ty, &elements.collect::<Option<Vec<_>>>()?),
    }
}
