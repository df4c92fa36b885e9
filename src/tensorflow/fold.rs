//! Constant folding, bit for bit as TensorFlow's CPU kernels compute.
//!
//! An op stays if its kernel approximates (`Exp`, `Log`, `Pow`, `Rsqrt`), or if the result depends on
//! the order of a sum, on vector instructions or on how the processor treats subnormal numbers.

mod arithmetic;
mod bulk;
mod elements;
mod kernels;
mod layout;
mod merging;
mod tabulate;

use drr_meaning::{Answer, Meaning};
use drr_runtime::{
    Attr, EditAttributes, FoldResult, FoldWhen, Folded, Folder, Name, Rewriter, Type,
};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

pub(super) use arithmetic::merge_constants;

use super::{placement, shapes};
use crate::dialect::tf;

/// Folds the TensorFlow ops that the shipped rules build. A new constant keeps the op's placement.
pub struct TensorFlowFolder {
    folds: FxHashMap<Name, Fold>,
}

type Fold = fn(&Operation<'_>) -> Option<Outcome>;

/// An op with one result, apart from the IR that it is in.
struct Operation<'a> {
    name: &'static str,
    operand_types: &'a [Type],
    constants: &'a [Option<Attr>],
    result_type: Type,
    /// The attribute of a `GatherV2`.
    batch_dims: &'a dyn Fn() -> Option<i64>,
    /// The attribute of a `OneHot`.
    axis: &'a dyn Fn() -> Option<i64>,
}

enum Outcome {
    Constant(Attr),
    Operand(usize),
}

const OTHER_FOLDS: [(&str, Fold); 9] = [
    (tf::BroadcastArgsOp::NAME, layout::broadcast_args),
    (tf::BroadcastToOp::NAME, layout::broadcast_to),
    (tf::CastOp::NAME, arithmetic::cast),
    (tf::ExpandDimsOp::NAME, layout::expand_dims),
    (tf::GatherV2Op::NAME, layout::gather),
    (tf::OneHotOp::NAME, layout::one_hot),
    (tf::SelectV2Op::NAME, layout::select),
    (tf::ShapeOp::NAME, layout::shape),
    (tf::TransposeOp::NAME, layout::transpose),
];

impl Default for TensorFlowFolder {
    fn default() -> Self {
        let elementwise = arithmetic::names().map(|name| (name, arithmetic::fold as Fold));
        let folds = elementwise.chain(OTHER_FOLDS);
        Self {
            folds: folds.map(|(name, fold)| (Name::new(name), fold)).collect(),
        }
    }
}

impl<I: EditAttributes> Folder<I> for TensorFlowFolder {
    fn ops(&self) -> Vec<(Name, FoldWhen)> {
        let when = |name: Name| match name.as_str() {
            tf::CastOp::NAME | tf::ShapeOp::NAME => FoldWhen::Always,
            _ => FoldWhen::ConstantOperand,
        };
        self.folds.keys().map(|&name| (name, when(name))).collect()
    }

    fn fold(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        op: I::Op,
        constants: &[Option<Attr>],
    ) -> Option<Folded<I>> {
        let ir = rewriter.ir();
        if ir.result_count(op) != 1 {
            return None;
        }
        let name = ir.name(op);
        let operand_types: SmallVec<[Type; 4]> =
            ir.operands(op).map(|value| ir.value_type(value)).collect();
        let result_type = ir.value_type(ir.result(op, 0));
        let outcome = self.folds.get(&name)?(&Operation {
            name: name.as_str(),
            operand_types: &operand_types,
            constants,
            result_type,
            batch_dims: &|| Some(tf::GatherV2Op::cast(ir, op)?.batch_dims),
            axis: &|| Some(tf::OneHotOp::cast(ir, op)?.axis),
        })?;
        let result = match outcome {
            Outcome::Constant(value) if shapes::refines(value.ty()?, result_type) => {
                FoldResult::Constant(value)
            }
            Outcome::Operand(index) if operand_types[index] == result_type => {
                FoldResult::Value(ir.operand(op, index))
            }
            _ => return None,
        };
        Some(smallvec![result])
    }

    fn materialize(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        value: Attr,
        result_type: Type,
        location: I::Location,
    ) -> Option<I::Op> {
        let constant = tf::ConstOp::build(rewriter, location, result_type, value)?;
        placement::keep_placement(rewriter);
        Some(constant)
    }

    fn separates_constants(&self, attribute: Name) -> bool {
        placement::is_annotation(attribute)
    }
}

/// What the ops compute, as far as they fold. `drr-verify` checks the shipped rules by it.
impl Meaning for TensorFlowFolder {
    fn evaluate(&self, op: &drr_meaning::Operation, operands: &[Attr]) -> Answer {
        let constants: SmallVec<[_; 4]> = operands.iter().copied().map(Some).collect();
        let (Some(fold), &[result_type]) = (self.folds.get(&op.name), &op.result_types[..]) else {
            return Answer::Unknown;
        };
        let outcome = fold(&Operation {
            name: op.name.as_str(),
            operand_types: &op.operand_types,
            constants: &constants,
            result_type,
            batch_dims: &|| op.attribute("batch_dims").map_or(Some(0), Attr::as_i64),
            axis: &|| op.attribute("axis").map_or(Some(-1), Attr::as_i64),
        });
        match outcome {
            Some(Outcome::Constant(value)) => Answer::Values(vec![value]),
            Some(Outcome::Operand(index)) => Answer::Values(vec![operands[index]]),
            None => Answer::Unknown,
        }
    }
}
