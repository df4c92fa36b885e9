//! `TensorShapeProto`, as the dimensions of a tensor type and as `#tf_type.shape<…>`.

use drr_runtime::{Attr, DYNAMIC, Type};
use smallvec::SmallVec;

use super::data_type::DIALECT;
use crate::proto::schema::{dim, tensor_shape};
use crate::proto::wire;

pub(crate) type Dimensions = SmallVec<[i64; 6]>;

/// The dimensions of an encoded shape, unless its rank is unknown.
pub(crate) fn decode(shape: &[u8]) -> Option<Dimensions> {
    let size = |dimension| i64::try_from(wire::varint(dimension, dim::SIZE)).unwrap_or(DYNAMIC);
    (wire::varint(shape, tensor_shape::UNKNOWN_RANK) == 0)
        .then(|| wire::repeated(shape, tensor_shape::DIM).map(size).collect())
}

pub(crate) fn encode(dimensions: Option<&[i64]>) -> Vec<u8> {
    let mut shape = Vec::new();
    if dimensions.is_none() {
        wire::put_varint(&mut shape, tensor_shape::UNKNOWN_RANK, 1);
    }
    for &size in dimensions.unwrap_or_default() {
        let mut dimension = Vec::new();
        if size != 0 {
            wire::put_varint(&mut dimension, dim::SIZE, size.max(-1) as u64);
        }
        wire::put_bytes(&mut shape, tensor_shape::DIM, &dimension);
    }
    shape
}

pub(crate) fn tensor_type(dimensions: Option<&[i64]>, element: Type) -> Type {
    // Beyond TensorFlow's own limit, passing a shape from node to node would take quadratic time.
    const MAX_RANK: usize = 254;
    match dimensions.filter(|dimensions| dimensions.len() <= MAX_RANK) {
        Some(dimensions) => Type::tensor(dimensions, element),
        None => Type::unranked_tensor(element),
    }
}

pub(crate) fn to_attribute(shape: &[u8]) -> Attr {
    let spell = |&size: &i64| match size {
        DYNAMIC => "?".to_owned(),
        _ => size.to_string(),
    };
    let sizes = decode(shape).map_or("*".to_owned(), |dimensions| {
        dimensions.iter().map(spell).collect::<Vec<_>>().join("x")
    });
    Attr::dialect(DIALECT, &format!("shape<{sizes}>"))
}

/// The encoded shape whose attribute has `sizes` between its brackets.
pub(crate) fn from_attribute(sizes: &str) -> Option<Vec<u8>> {
    if sizes == "*" {
        return Some(encode(None));
    }
    let dimensions: Option<Dimensions> = sizes
        .split_terminator('x')
        .map(|size| {
            if size == "?" {
                Some(DYNAMIC)
            } else {
                size.parse().ok()
            }
        })
        .collect();
    Some(encode(Some(&dimensions?)))
}
