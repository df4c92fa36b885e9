//! Folding the rewriter's root, through a dialect's hook or by the op's traits.

use smallvec::SmallVec;

use super::constants::constant_value;
use crate::op_table::OpTable;
use crate::{FoldResult, FoldWhen, Folder, Ir, Rewriter, Traits, Values};

/// Whether `folder` folded the root. If so, the edits are pending in `rewriter`.
#[inline(never)]
pub(super) fn with_folder<I: Ir>(
    folder: &dyn Folder<I>,
    when: FoldWhen,
    table: &OpTable,
    rewriter: &mut Rewriter<'_, I>,
) -> bool {
    let (ir, op) = (rewriter.ir(), rewriter.root);
    let constants: SmallVec<[_; 4]> = (ir.operands(op))
        .map(|value| constant_value(ir, table, ir.defining_op(value)?))
        .collect();
    if when == FoldWhen::ConstantOperand && constants.iter().all(Option::is_none) {
        return false;
    }
    attempt(rewriter, |rewriter| {
        let folded = folder.fold(rewriter, op, &constants)?;
        if folded.is_empty() {
            return Some(());
        }
        (folded.len() == rewriter.result_count(op)).then_some(())?;
        let mut values = Values::<I>::new();
        for (index, result) in folded.into_iter().enumerate() {
            values.push(match result {
                FoldResult::Value(value) => value,
                FoldResult::Constant(value) => {
                    let result_type = rewriter.value_type(rewriter.result(op, index));
                    let location = rewriter.location(op);
                    let constant = folder.materialize(rewriter, value, result_type, location)?;
                    rewriter.results(constant).next()?
                }
            });
        }
        rewriter.replace_root(&values)
    })
}

/// Whether the root folded by one of its `traits`. If so, the edits are pending in `rewriter`.
#[inline]
pub(super) fn by_traits<I: Ir>(
    traits: Traits,
    table: &OpTable,
    rewriter: &mut Rewriter<'_, I>,
) -> bool {
    let (ir, op) = (rewriter.ir(), rewriter.root);
    // Most ops that get here are commutative, and have their constant on the right already.
    let is_in_order = !traits.has(Traits::INVOLUTION.union(Traits::IDEMPOTENT))
        && ir.operand_count(op) == 2
        && !table.may_be_constant(ir, ir.operand(op, 0));
    !is_in_order && by_any_trait(traits, table, rewriter)
}

#[inline(never)]
fn by_any_trait<I: Ir>(traits: Traits, table: &OpTable, rewriter: &mut Rewriter<'_, I>) -> bool {
    let (ir, op) = (rewriter.ir(), rewriter.root);
    if traits.has(Traits::INVOLUTION.union(Traits::IDEMPOTENT))
        && let Some(value) = repeated_application(ir, traits, op)
    {
        return attempt(rewriter, |rewriter| rewriter.replace_root(&[value]));
    }
    traits.has(Traits::COMMUTATIVE)
        && (ir.operands(op))
            .skip_while(|&value| !is_constant(ir, table, value))
            .any(|value| !is_constant(ir, table, value))
        && attempt(rewriter, |rewriter| move_constants_right(table, rewriter))
}

/// What `f(f(x))` or `f(x, x)` folds to. As MLIR requires of a fold, the type must stay.
fn repeated_application<I: Ir>(ir: &I, traits: Traits, op: I::Op) -> Option<I::Value> {
    let first = ir.operands(op).next()?;
    let inner = || (ir.defining_op(first)).filter(|&inner| ir.name(inner) == ir.name(op));
    let value = match (ir.operand_count(op), traits.has(Traits::IDEMPOTENT)) {
        (1, true) => inner().map(|_| first)?,
        (1, false) => ir.operands(inner()?).next()?,
        (2, true) if ir.operand(op, 1) == first => first,
        _ => return None,
    };
    (ir.value_type(value) == ir.value_type(ir.results(op).next()?)).then_some(value)
}

#[inline(never)]
fn move_constants_right<I: Ir>(table: &OpTable, rewriter: &mut Rewriter<'_, I>) -> Option<()> {
    let op = rewriter.root;
    let mut operands: Values<I> = rewriter.operands(op).collect();
    operands.sort_by_key(|&value| is_constant(rewriter.ir(), table, value));
    (operands.into_iter().enumerate())
        .try_for_each(|(index, value)| rewriter.set_operand(op, index, value))
}

#[inline]
fn is_constant<I: Ir>(ir: &I, table: &OpTable, value: I::Value) -> bool {
    (ir.defining_op(value)).is_some_and(|op| table.traits(ir, op).has(Traits::CONSTANT))
}

fn attempt<I: Ir>(
    rewriter: &mut Rewriter<'_, I>,
    fold: impl FnOnce(&mut Rewriter<'_, I>) -> Option<()>,
) -> bool {
    rewriter.may_fold(rewriter.root) && rewriter.attempt(0, fold)
}
