//! Arithmetic on shapes whose sizes, or whose rank, may be unknown.

use drr_runtime::{DYNAMIC, Type};
use smallvec::SmallVec;

/// The size of each dimension, [`DYNAMIC`] where it is unknown.
pub(super) type Shape = SmallVec<[i64; 6]>;

/// A tensor type, unranked if there is no shape.
pub(super) fn tensor(shape: Option<&[i64]>, element: Type) -> Type {
    match shape {
        Some(shape) => Type::tensor(shape, element),
        None => Type::unranked_tensor(element),
    }
}

/// The position of `axis` among `rank` dimensions. A negative axis counts from the end.
pub(super) fn resolve_axis(axis: i64, rank: usize) -> Option<usize> {
    let distance = usize::try_from(axis.unsigned_abs()).ok()?;
    let position = if axis < 0 {
        rank.checked_sub(distance)?
    } else {
        distance
    };
    (position < rank).then_some(position)
}

/// `shape` with a new dimension of `size` at `axis`.
pub(super) fn insert(shape: &[i64], axis: i64, size: i64) -> Option<Shape> {
    let mut shape = Shape::from_slice(shape);
    shape.insert(resolve_axis(axis, shape.len() + 1)?, size);
    Some(shape)
}

/// `shape` in the order of `permutation`, which must name each of its dimensions once.
pub(super) fn permute(shape: &[i64], permutation: &[i64]) -> Option<Shape> {
    let mut sorted = Shape::from_slice(permutation);
    sorted.sort_unstable();
    let is_valid = sorted.iter().copied().eq(0..shape.len() as i64);
    is_valid.then(|| {
        permutation
            .iter()
            .map(|&from| shape[from as usize])
            .collect()
    })
}

/// Whether a value of the static type `actual` may stand where `declared` is promised.
pub(super) fn refines(actual: Type, declared: Type) -> bool {
    let shapes_agree = match (actual.shape(), declared.shape()) {
        (Some(actual), Some(declared)) => {
            actual.len() == declared.len()
                && std::iter::zip(actual, declared).all(|(a, d)| a == d || *d == DYNAMIC)
        }
        _ => true,
    };
    shapes_agree && actual.element_type() == declared.element_type()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_out_of_range_are_refused() {
        assert_eq!(resolve_axis(-2, 2), Some(0));
        for axis in [i64::MIN, -3, 2] {
            assert_eq!(resolve_axis(axis, 2), None);
        }
        assert_eq!(permute(&[2, 3], &[1, 1]), None);
    }
}
