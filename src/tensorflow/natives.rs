//! The functions that the `.td` files call.

use drr_runtime::{Attr, EditAttributes, Rewriter, Type};

use super::{constants, datasets, fold, inference, placement, types, variables};
use crate::dialect::tf;

/// The helpers of all the shipped rule sets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Helpers;

/// The builders of ops, as `method: Op(operands; attribute: reader) -> inference;`.
macro_rules! builders {
    ($($method:ident: $op:ident($($operand:ident),* $(; $attribute:ident: $read:ident)?) -> $inference:ident;)*) => {$(
        fn $method(
            &self,
            rewriter: &mut Rewriter<'_, I>,
            location: I::Location,
            $($operand: I::Value,)*
            $($attribute: Option<Attr>,)?
        ) -> Option<I::Op> {
            $(let $attribute = $attribute?.$read()?;)?
            let ty = inference::$inference(rewriter.ir(), &[$($operand),*] $(, $attribute)?)?;
            tf::$op::build(rewriter, location, ty, $($operand,)* $(Some($attribute))?)
        }
    )*};
}

impl<I: EditAttributes> crate::Natives<I> for Helpers {
    builders! {
        build_tf_abs_op: AbsOp(x) -> elementwise;
        build_tf_add_v2_op: AddV2Op(x, y) -> elementwise;
        build_tf_broadcast_args_op: BroadcastArgsOp(s0, s1) -> broadcast_args;
        build_tf_broadcast_to_op: BroadcastToOp(input, shape) -> broadcast_to;
        build_tf_div_op: DivOp(x, y) -> elementwise;
        build_tf_exp_op: ExpOp(x) -> elementwise;
        build_tf_expand_dims_op: ExpandDimsOp(input, dim) -> expand_dims;
        build_tf_gather_v2_op: GatherV2Op(params, indices, axis; batch_dims: as_i64) -> gather;
        build_tf_greater_op: GreaterOp(x, y) -> comparison;
        build_tf_less_equal_op: LessEqualOp(x, y) -> comparison;
        build_tf_less_op: LessOp(x, y) -> comparison;
        build_tf_log_op: LogOp(x) -> elementwise;
        build_tf_logical_and_op: LogicalAndOp(x, y) -> elementwise;
        build_tf_max_op: MaxOp(input, axis; keep_dims: as_bool) -> reduction;
        build_tf_maximum_op: MaximumOp(x, y) -> elementwise;
        build_tf_mul_no_nan_op: MulNoNanOp(x, y) -> elementwise;
        build_tf_mul_op: MulOp(x, y) -> elementwise;
        build_tf_neg_op: NegOp(x) -> elementwise;
        build_tf_one_hot_op: OneHotOp(indices, depth, on_value, off_value; axis: as_i64) -> one_hot;
        build_tf_pow_op: PowOp(x, y) -> elementwise;
        build_tf_rsqrt_op: RsqrtOp(x) -> elementwise;
        build_tf_select_v2_op: SelectV2Op(condition, then_value, else_value) -> select;
        build_tf_shape_op: ShapeOp(input) -> shape;
        build_tf_sign_op: SignOp(x) -> elementwise;
        build_tf_sqrt_op: SqrtOp(x) -> elementwise;
        build_tf_square_op: SquareOp(x) -> elementwise;
        build_tf_sub_op: SubOp(x, y) -> elementwise;
        build_tf_sum_op: SumOp(input, axis; keep_dims: as_bool) -> reduction;
        build_tf_transpose_op: TransposeOp(x, perm) -> transpose;
    }

    fn build_tf_equal_op(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        location: I::Location,
        x: I::Value,
        y: I::Value,
        strict: Option<Attr>,
    ) -> Option<I::Op> {
        let ty = inference::comparison(rewriter.ir(), &[x, y])?;
        tf::EqualOp::build(rewriter, location, ty, x, y, strict.and_then(Attr::as_bool))
    }

    fn build_tf_const_op(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        location: I::Location,
        value: Attr,
    ) -> Option<I::Op> {
        tf::ConstOp::build(rewriter, location, value.ty()?, value)
    }

    fn scalar_like(&self, ir: &I, like: I::Value, number: f64) -> Option<Attr> {
        constants::scalar_like(ir.value_type(like), number)
    }

    fn integer_scalar(&self, _: &I, width: i64, number: i64) -> Option<Attr> {
        constants::integer_scalar(width.try_into().ok()?, number)
    }

    fn merge_constants(&self, _: &I, op: &str, left: Attr, right: Attr) -> Option<Attr> {
        fold::merge_constants(op, left, right)
    }

    fn keep_placement(&self, rewriter: &mut Rewriter<'_, I>) -> Option<()> {
        placement::keep_placement(rewriter);
        Some(())
    }

    fn keep_annotations(&self, rewriter: &mut Rewriter<'_, I>, successor: I::Value) -> Option<()> {
        placement::keep_annotations(rewriter, rewriter.defining_op(successor)?);
        Some(())
    }

    fn inherit_placement(&self, rewriter: &mut Rewriter<'_, I>, model: I::Value) -> Option<()> {
        placement::place_like(rewriter, rewriter.defining_op(model)?);
        Some(())
    }

    fn may_ignore_errors(&self, ir: &I, dataset: I::Value) -> Option<bool> {
        Some(datasets::may_ignore_errors(ir, dataset))
    }

    fn has_resource(&self, ir: &I, values: &[I::Value]) -> Option<bool> {
        Some((values.iter()).any(|&value| types::is_handle(ir.value_type(value))))
    }

    fn runs_in_parallel(&self, ir: &I, op: I::Op) -> Option<bool> {
        Some(variables::runs_in_parallel(ir, op))
    }

    fn may_be_one_variable(
        &self,
        ir: &I,
        op: I::Op,
        left: I::Value,
        right: I::Value,
    ) -> Option<bool> {
        Some(variables::may_be_one(ir, op, left, right))
    }

    fn slices_have_elements(
        &self,
        _: &I,
        handle: Type,
        indices: Type,
        updates: Type,
    ) -> Option<bool> {
        Some(variables::slices_have_elements(handle, indices, updates))
    }

    fn read_variable(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        location: I::Location,
        handle: I::Value,
        like: I::Value,
    ) -> Option<I::Value> {
        let element = types::element_type(rewriter.value_type(like))?;
        let ty = match types::variable_type(rewriter.value_type(handle)) {
            Some(stated) => Some(stated).filter(|ty| ty.element_type() == Some(element))?,
            None => Type::unranked_tensor(element),
        };
        let read = tf::ReadVariableOp::build(rewriter, location, ty, handle)?;
        Some(rewriter.result(read, 0))
    }

    fn not_a_number_like(&self, ir: &I, like: I::Value) -> Option<Attr> {
        constants::scalar_like(ir.value_type(like), f64::NAN)
    }

    fn merges_with_its_operand(&self, ir: &I, sum: I::Value) -> Option<bool> {
        // The op, its other operand and its constant.
        let link = |value| {
            let op = ir.defining_op(value)?;
            let sum = tf::AddV2Op::cast(ir, op).map(|it| (it.x, it.y));
            let (x, y) = sum.or_else(|| tf::SubOp::cast(ir, op).map(|it| (it.x, it.y)))?;
            Some((ir.name(op), x, constants::value_of(ir, y)?))
        };
        let merged = link(sum).and_then(|(outer, operand, second)| {
            let (inner, _, first) = link(operand)?;
            let merge = if inner == outer {
                tf::AddV2Op::NAME
            } else {
                tf::SubOp::NAME
            };
            fold::merge_constants(merge, second, first)
        });
        Some(merged.is_some())
    }
}
