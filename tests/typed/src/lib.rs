//! Rule sets that share a dialect, with helpers and patterns on its typed ops. `docs/rust.md` quotes this crate.

#[cfg(test)]
mod tests;

/// The rule sets and their dialects.
pub mod rules {
    include!(concat!(env!("OUT_DIR"), "/rules.rs"));
}

use drr_runtime::{ApInt, Ir, Pattern};
use rules::dialect::arith::{AddIOp, ConstantOp, IntegerOverflowFlags, MulIOp};
use rules::dialect::kit::Padding;

/// The helpers of all sets.
pub struct Helpers;

impl<I: Ir> rules::Natives<I> for Helpers {
    fn common_flags(
        &self,
        _: &I,
        inner: IntegerOverflowFlags,
        outer: IntegerOverflowFlags,
    ) -> Option<IntegerOverflowFlags> {
        Some(inner & outer)
    }

    fn constant_of(&self, ir: &I, value: I::Value) -> Option<Option<ApInt>> {
        let constant = ir
            .defining_op(value)
            .and_then(|op| ConstantOp::cast(ir, op));
        Some(constant.and_then(|constant| constant.value.as_apint()))
    }

    fn depth(&self, ir: &I, value: I::Value) -> Option<i64> {
        Some(ir.defining_op(value).map_or(0, |_| 1))
    }

    fn either_padding(
        &self,
        _: &I,
        inner: Option<Padding>,
        outer: Option<Padding>,
    ) -> Option<Option<Padding>> {
        Some(outer.or(inner))
    }
}

/// `x * 2` becomes `x + x`.
pub fn doubling<I: Ir>() -> Pattern<'static, I> {
    Pattern::<I>::new("Doubling", MulIOp::NAME, |rewriter, op| {
        let ir = rewriter.ir();
        let product = MulIOp::cast(ir, op)?;
        let factor = ConstantOp::cast(ir, ir.defining_op(product.rhs)?)?;
        factor.value.as_i64().filter(|&factor| factor == 2)?;
        let (x, flags) = (product.lhs, Some(product.overflow_flags));
        let sum = AddIOp::build(rewriter, rewriter.location(op), x, x, flags)?;
        rewriter.replace_root(&[rewriter.result(sum, 0)])
    })
}
