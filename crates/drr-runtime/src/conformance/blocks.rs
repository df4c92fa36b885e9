//! The optional edits: new branches, new regions, and moving a region's blocks.

use super::Failure;
use super::snapshot::{Entry, Snapshot};
use crate::Ir;
use crate::adapter::NewOp;

/// Copies each op that has regions or successors, and moves its regions to the copy and back.
pub(super) fn check<I: Ir>(ir: &mut I, original: &Snapshot<I>) -> Result<(), Failure> {
    for (place, entry) in original
        .ops
        .iter()
        .enumerate()
        .filter(|(_, entry)| !entry.is_plain)
    {
        let name = entry.parts.name.as_str();
        let after = |edit| format!("after `{edit}` for a copy of op {place} (`{name}`)");
        if let Some(copy) = copy(ir, entry) {
            let is_alike = ir.region_count(copy) == ir.region_count(entry.op)
                && ir.nested_ops(copy).next().is_none()
                && successors(ir, copy) == successors(ir, entry.op)
                && ir.block_number(copy) == ir.block_number(entry.op);
            if !is_alike {
                let problem =
                    "it lacks the empty regions, the successors or the block that were asked for";
                return Err(Failure::new(&after("create_with"), problem));
            }
            move_regions(ir, entry.op, copy, &after("move_region"))?;
            ir.erase(copy);
        }
        original.expect(ir, &after("erase"))?;
    }
    Ok(())
}

fn successors<I: Ir>(ir: &I, op: I::Op) -> Option<Vec<usize>> {
    (0..ir.successor_count(op))
        .map(|index| ir.successor(op, index))
        .collect()
}

fn copy<I: Ir>(ir: &mut I, entry: &Entry<I>) -> Option<I::Op> {
    let new = NewOp {
        name: entry.parts.name,
        location: ir.location(entry.op),
        operands: &entry.operands,
        attributes: &entry.parts.properties,
        defaults: &[],
        result_types: &entry.parts.result_types,
        regions: ir.region_count(entry.op),
        successors: &successors(ir, entry.op)?,
    };
    ir.create_with(entry.op, &new)
}

fn move_regions<I: Ir>(ir: &mut I, op: I::Op, copy: I::Op, when: &str) -> Result<(), Failure> {
    let nested = Vec::from_iter(ir.nested_ops(op));
    let regions = 0..ir.region_count(op);
    let moved = Vec::from_iter(
        regions
            .clone()
            .filter(|&index| ir.move_region((op, index), (copy, index))),
    );
    Snapshot::take(ir, when)?;
    if moved.len() == regions.len() && !ir.nested_ops(copy).eq(nested) {
        return Err(Failure::new(
            when,
            "the copy does not hold the ops of the regions",
        ));
    }
    match moved
        .into_iter()
        .all(|index| ir.move_region((copy, index), (op, index)))
    {
        true => Ok(()),
        false => Err(Failure::new(
            when,
            "the region cannot be moved back, as undoing needs",
        )),
    }
}
