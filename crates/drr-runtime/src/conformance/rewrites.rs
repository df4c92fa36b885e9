//! The driver on the IR, with rules that rebuild every op as it is.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Failure;
use super::snapshot::{Entry, Snapshot};
use crate::{Driver, Ir, Pattern, Rewriter};

pub(super) fn check<I: Ir>(ir: &mut I, original: &Snapshot<I>) -> Result<(), Failure> {
    let when = "after rules that build ops and then fail";
    let fail = |rewriter: &mut Rewriter<'_, I>, op| replace_by_copy(rewriter, op).and(None);
    run(ir, Pattern::any_op("fail", fail), when)?;
    original.expect(ir, when)?;

    // One op in each run, because a rule could not tell a copy from an op that is still to do.
    let mut current = original.clone();
    for place in 0..original.ops.len() {
        let name = original.ops[place].parts.name.as_str();
        let when = &format!("after a rule that replaces op {place} (`{name}`) by a copy");
        let (index, is_due) = (current.ops[place].index, AtomicBool::new(true));
        let copy = |rewriter: &mut Rewriter<'_, I>, op| {
            (rewriter.op_index(op) == index && is_due.swap(false, Ordering::Relaxed))
                .then(|| replace_by_copy(rewriter, op))?
        };
        run(ir, Pattern::any_op("copy", copy), when)?;
        if is_due.into_inner() {
            return Err(Failure::new(when, "the driver never reached the op"));
        }
        current = Snapshot::take(ir, when)?;
        original.expect_same_text(&current, when)?;
    }
    Ok(())
}

fn run<I: Ir>(ir: &mut I, pattern: Pattern<'_, I>, when: &str) -> Result<(), Failure> {
    let driver = Driver::new().fold(false).merge_constants(false);
    let outcome = driver.erase_dead_ops(false).pattern(pattern).run(ir);
    outcome.map(drop).map_err(|error| Failure::new(when, error))
}

fn replace_by_copy<I: Ir>(rewriter: &mut Rewriter<'_, I>, op: I::Op) -> Option<()> {
    let entry = Entry::read(rewriter.ir(), op, None);
    let parts = entry.parts;
    if !entry.is_plain || !parts.discardable.is_empty() {
        return None;
    }
    let location = rewriter.location(op);
    let (name, types) = (parts.name, &parts.result_types);
    let copy = rewriter.create(name, location, &entry.operands, &parts.properties, types)?;
    let results: Vec<_> = rewriter.results(copy).collect();
    rewriter.replace_root(&results)
}
