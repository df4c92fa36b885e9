//! Tensor, vector and memref types.

use super::{class_tests, collect};
use crate::{Attr, AttrKind, DYNAMIC, Type, TypeKind};

class_tests! { Type.kind():
    is_ranked_tensor => TypeKind::RankedTensor { .. },
    is_unranked_tensor => TypeKind::UnrankedTensor { .. },
    is_tensor => TypeKind::RankedTensor { .. } | TypeKind::UnrankedTensor { .. },
    is_vector => TypeKind::Vector { .. },
    is_memref => TypeKind::MemRef { .. },
    is_unranked_memref => TypeKind::UnrankedMemRef { .. },
    is_ranked => TypeKind::RankedTensor { .. } | TypeKind::Vector { .. } | TypeKind::MemRef { .. },
}

#[inline]
pub fn is_shaped(ty: Type) -> bool {
    is_ranked(ty) || is_unranked_tensor(ty) || is_unranked_memref(ty)
}

/// Fails on a dialect's type, whose C++ has the answer. So do the other accessors.
#[inline]
pub fn has_rank(ty: Type) -> Option<bool> {
    is_shaped(ty).then(|| is_ranked(ty))
}

#[inline]
pub fn has_value_semantics(ty: Type) -> bool {
    is_tensor(ty) || is_vector(ty)
}

#[inline]
pub fn element_type(ty: Type) -> Option<Type> {
    match *ty.kind() {
        TypeKind::Complex(element) => Some(element),
        _ => ty.element_type(),
    }
}

#[inline]
pub fn element_type_or_self(ty: Type) -> Type {
    ty.element_type_or_self()
}

#[inline]
pub fn rank(ty: Type) -> Option<i64> {
    Some(ty.shape()?.len() as i64)
}

#[inline]
pub fn shape(ty: Type) -> Option<impl Iterator<Item = i64>> {
    Some(ty.shape()?.iter().copied())
}

#[inline]
pub fn shape_or_empty(ty: Type) -> Option<impl Iterator<Item = i64>> {
    is_shaped(ty).then(|| ty.shape().unwrap_or_default().iter().copied())
}

#[inline]
pub fn has_static_shape(ty: Type) -> Option<bool> {
    is_shaped(ty).then(|| ty.shape().is_some_and(|shape| !shape.contains(&DYNAMIC)))
}

#[inline]
pub fn element_count(ty: Type) -> Option<i64> {
    ty.element_count()
}

pub fn tensor_encoding(ty: Type) -> Option<Attr> {
    let TypeKind::RankedTensor { encoding, .. } = *ty.kind() else {
        return None;
    };
    encoding
}

pub fn memory_space(ty: Type) -> Option<Attr> {
    match *ty.kind() {
        TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } => {
            memory_space
        }
        _ => None,
    }
}

/// An affine layout is kept as text. It counts as strided if it is one sum of products.
pub fn is_strided(ty: Type) -> Option<bool> {
    let TypeKind::MemRef { layout, .. } = *ty.kind() else {
        return None;
    };
    match layout.map(Attr::kind) {
        None | Some(AttrKind::Strided { .. }) => Some(true),
        Some(AttrKind::AffineMap(map)) => {
            let (_, results) = map.split_once("->")?;
            Some(
                ![",", "div", "mod"]
                    .iter()
                    .any(|mark| results.contains(mark)),
            )
        }
        Some(_) => None,
    }
}

pub fn scalable_dimensions(ty: Type) -> Option<impl Iterator<Item = bool>> {
    let TypeKind::Vector {
        shape, scalable, ..
    } = *ty.kind()
    else {
        return None;
    };
    Some((0..shape.len()).map(|position| scalable.get(position) == Some(&true)))
}

/// The dialects' types that declare the interface of a vector's elements, and that of a memref's.
pub struct ElementTypes {
    of_vectors: Vec<(&'static str, &'static str)>,
    of_memrefs: Vec<(&'static str, &'static str)>,
}

/// Each text has names such as `llvm.ptr`, with spaces between them.
pub fn element_types(of_vectors: &'static str, of_memrefs: &'static str) -> ElementTypes {
    let [of_vectors, of_memrefs] = [of_vectors, of_memrefs].map(|names| {
        names
            .split(' ')
            .filter_map(|it| it.split_once('.'))
            .collect()
    });
    ElementTypes {
        of_vectors,
        of_memrefs,
    }
}

impl ElementTypes {
    /// The type, if it can hold its elements: by their declaration, or as one of the `models` of its kind does.
    fn check(&self, ty: Type, models: &[Type]) -> Option<Type> {
        let element = ty.element_type_or_self();
        let Some(name) = element.dialect_mnemonic().filter(|_| !is_tensor(ty)) else {
            return Some(ty);
        };
        let declared = if is_vector(ty) {
            &self.of_vectors
        } else {
            &self.of_memrefs
        };
        let shows_it = |&model: &Type| {
            model.element_type() == Some(element) && is_vector(model) == is_vector(ty)
        };
        (declared.contains(&name) || models.iter().any(shows_it)).then_some(ty)
    }
}

/// The type, if MLIR's verifier accepts it but for a dialect's elements.
fn verified(kind: TypeKind<'_>) -> Option<Type> {
    use TypeKind::{
        Complex, Dialect, Float, Index, Integer, MemRef, RankedTensor, UnrankedMemRef,
        UnrankedTensor, Vector,
    };
    let is_scalar = |ty: Type| {
        matches!(
            ty.kind(),
            Integer { .. } | Index | Float(_) | Dialect { .. }
        )
    };
    let is_value = |ty: Type| is_scalar(ty) || matches!(ty.kind(), Complex(_) | Vector { .. });
    let is_stored = |ty: Type| is_value(ty) || is_memref(ty) || is_unranked_memref(ty);
    let is_shape = |shape: &[i64]| shape.iter().all(|&size| size >= 0 || size == DYNAMIC);
    let is_valid = match kind {
        RankedTensor { shape, element, .. } => is_shape(shape) && is_value(element),
        UnrankedTensor { element } => is_value(element),
        Vector {
            shape,
            scalable,
            element,
        } => {
            shape.iter().all(|&size| size > 0)
                && [0, shape.len()].contains(&scalable.len())
                && is_scalar(element)
        }
        MemRef { shape, element, .. } => is_shape(shape) && is_stored(element),
        UnrankedMemRef { element, .. } => is_stored(element),
        _ => true,
    };
    is_valid.then(|| Type::new(kind))
}

pub fn tensor_type(
    shape: impl IntoIterator<Item = i64>,
    element: Type,
    encoding: Option<Attr>,
) -> Option<Type> {
    verified(TypeKind::RankedTensor {
        shape: &collect(shape)?,
        element,
        encoding,
    })
}

pub fn unranked_tensor_type(element: Type) -> Option<Type> {
    verified(TypeKind::UnrankedTensor { element })
}

pub fn vector_type(
    shape: impl IntoIterator<Item = i64>,
    element: Type,
    scalable: impl IntoIterator<Item = bool>,
    elements: &ElementTypes,
) -> Option<Type> {
    elements.check(vector(shape, element, scalable)?, &[])
}

fn vector(
    shape: impl IntoIterator<Item = i64>,
    element: Type,
    scalable: impl IntoIterator<Item = bool>,
) -> Option<Type> {
    verified(TypeKind::Vector {
        shape: &collect(shape)?,
        scalable: &collect(scalable)?,
        element,
    })
}

pub fn memref_type(
    shape: impl IntoIterator<Item = i64>,
    element: Type,
    elements: &ElementTypes,
) -> Option<Type> {
    let ty = verified(TypeKind::MemRef {
        shape: &collect(shape)?,
        element,
        layout: None,
        memory_space: None,
    });
    elements.check(ty?, &[])
}

pub fn with_element_type(ty: Type, element: Type, elements: &ElementTypes) -> Option<Type> {
    elements.check(verified(*ty.with_element_type(element)?.kind())?, &[ty])
}

pub fn with_shape(
    ty: Type,
    shape: impl IntoIterator<Item = i64>,
    element: Type,
    elements: &ElementTypes,
) -> Option<Type> {
    elements.check(reshaped(ty, shape, element)?, &[ty])
}

/// A vector keeps its flags and a memref its layout, which are for the old rank.
fn reshaped(ty: Type, shape: impl IntoIterator<Item = i64>, element: Type) -> Option<Type> {
    let shape = collect(shape)?;
    let keeps_rank = |old: &[i64]| old.len() == shape.len();
    let layout = match *ty.kind() {
        TypeKind::RankedTensor { .. } | TypeKind::UnrankedTensor { .. } => {
            return tensor_type(shape, element, tensor_encoding(ty));
        }
        TypeKind::Vector {
            shape: old,
            scalable,
            ..
        } if old.is_empty() || keeps_rank(old) => {
            return vector(shape, element, scalable.iter().copied());
        }
        TypeKind::MemRef {
            shape: old, layout, ..
        } if keeps_rank(old) => layout,
        TypeKind::UnrankedMemRef { .. } => None,
        _ => return None,
    };
    verified(TypeKind::MemRef {
        shape: &shape,
        element,
        layout,
        memory_space: memory_space(ty),
    })
}

pub fn are_compatible_shapes(
    left: impl IntoIterator<Item = i64>,
    right: impl IntoIterator<Item = i64>,
) -> bool {
    let mut right = right.into_iter();
    let agrees = |size: i64| {
        right
            .next()
            .is_some_and(|other| size == other || size == DYNAMIC || other == DYNAMIC)
    };
    left.into_iter().all(agrees) && right.next().is_none()
}

pub fn have_compatible_shapes(left: Type, right: Type) -> bool {
    match (shape(left), shape(right)) {
        (Some(left), Some(right)) => are_compatible_shapes(left, right),
        _ => is_shaped(left) == is_shaped(right),
    }
}

/// Pairs the sizes from the last on. The shorter shape is padded with ones.
fn aligned_sizes(left: &[i64], right: &[i64]) -> impl DoubleEndedIterator<Item = (i64, i64)> {
    let size = |shape: &[i64], back: usize| {
        shape
            .len()
            .checked_sub(back + 1)
            .map_or(1, |position| shape[position])
    };
    (0..left.len().max(right.len())).map(move |back| (size(left, back), size(right, back)))
}

pub fn surely_broadcast(
    left: impl IntoIterator<Item = i64>,
    right: impl IntoIterator<Item = i64>,
) -> bool {
    let Some((left, right)) = collect(left).zip(collect(right)) else {
        return false;
    };
    aligned_sizes(&left, &right)
        .all(|(left, right)| left == 1 || right == 1 || (left == right && left != DYNAMIC))
}

/// The type of an elementwise result, or null. Without `element`, the element types must agree.
pub fn broadcast_type(
    left: Type,
    right: Type,
    element: Option<Type>,
    elements: &ElementTypes,
) -> Option<Option<Type>> {
    let models = [left, right];
    let own = left.element_type_or_self();
    let (any_tensor, any_vector) = (
        is_tensor(left) || is_tensor(right),
        is_vector(left) || is_vector(right),
    );
    let element = element.or((own == right.element_type_or_self()).then_some(own));
    let Some(element) = element.filter(|_| !(any_tensor && any_vector)) else {
        return Some(None);
    };
    if is_unranked_tensor(left) || is_unranked_tensor(right) {
        return unranked_tensor_type(element).map(Some);
    }
    let [left, right] = models.map(|ty| ty.shape().unwrap_or_default());
    match (
        drr_builtin::broadcast_shapes(left, right),
        any_tensor,
        any_vector,
    ) {
        (None, ..) => Some(None),
        (Some(shape), true, _) => tensor_type(shape, element, None).map(Some),
        (Some(shape), _, true) => elements
            .check(vector(shape, element, [])?, &models)
            .map(Some),
        _ => Some(Some(element)),
    }
}
