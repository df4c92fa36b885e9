//! Broadcasting, by which shapes are aligned at their last dimension and a size of 1 stretches.

use smallvec::SmallVec;

use crate::DYNAMIC;

/// The shape that two shapes broadcast to, or `None` if they cannot.
///
/// As in MLIR, a [`DYNAMIC`] size is taken to fit, and gives way to a size above 1.
///
/// ```
/// use drr_builtin::{DYNAMIC, broadcast_shapes};
///
/// assert_eq!(broadcast_shapes(&[2, 1, DYNAMIC], &[DYNAMIC, 3]).unwrap()[..], [2, DYNAMIC, 3]);
/// assert_eq!(broadcast_shapes(&[2], &[3]), None);
/// ```
pub fn broadcast_shapes(left: &[i64], right: &[i64]) -> Option<SmallVec<[i64; 6]>> {
    let (long, short) = match left.len() >= right.len() {
        true => (left, right),
        false => (right, left),
    };
    let mut shape = SmallVec::from_slice(long);
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        *size = match (*size, other) {
            (1, other) | (other, 1) | (DYNAMIC, other @ 2..) | (other @ 2.., DYNAMIC) => other,
            (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
            (size, other) => (size == other).then_some(size)?,
        };
    }
    Some(shape)
}
