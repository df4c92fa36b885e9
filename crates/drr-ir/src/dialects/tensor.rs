//! The tensor dialect.

use crate::syntax::{Inference, Registry, Types, require};

/// More than any list of operands that people write, and little enough to allocate.
const MOST_ELEMENTS: i64 = 1 << 24;

pub(super) fn add(registry: &mut Registry) {
    registry.add_inference("tensor.from_elements", infer_elements);
}

fn infer_elements(op: &mut Inference) -> Option<()> {
    let result = op.ty("result")?;
    let count = result.element_count()?;
    require(count <= MOST_ELEMENTS)?;
    op.set_types(
        "elements",
        &Types::from_elem(result.element_type()?, count as usize),
    )
}
