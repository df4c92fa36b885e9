//! The functions that the `.td` files call. Each set has its own `Natives` trait, which asks for just
//! the ones that its rules use.

use drr_runtime::{Attr, EditAttributes, Ir, Name, Rewriter, StaticName, Type};

use super::inference::{self, Inference};
use super::{constants, datasets, fold, placement, types, variables};

/// The helpers of all the shipped rule sets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Helpers;

/// The builders of ops, as `method: "op"(operands; attributes) -> inference;`.
macro_rules! builders {
    ($($method:ident: $op:literal($($operand:ident),* $(; $attribute:ident)?) -> $inference:ident;)*) => {$(
        fn $method(
            &self,
            rewriter: &mut Rewriter<'_, I>,
            location: I::Location,
            $($operand: I::Value,)*
            $($attribute: Option<Attr>,)?
        ) -> Option<I::Op> {
            static OP: StaticName = StaticName::new($op);
            let attribute = None$(.or({
                static NAME: StaticName = StaticName::new(stringify!($attribute));
                $attribute.map(|value| (NAME.get(), value))
            }))?;
            build(rewriter, location, OP.get(), &[$($operand),*], attribute, inference::$inference)
        }
    )*};
}

/// The helpers that several sets call, by name.
macro_rules! shared {
    ($first:ident, $($rest:ident),+) => {
        shared!($first);
        shared!($($rest),+);
    };
    (build_tf_const_op) => {
        fn build_tf_const_op(
            &self,
            rewriter: &mut Rewriter<'_, I>,
            location: I::Location,
            value: Attr,
        ) -> Option<I::Op> {
            constants::build(rewriter, location, value, value.ty()?)
        }
    };
    (scalar_like) => {
        fn scalar_like(&self, ir: &I, like: I::Value, number: f64) -> Option<Attr> {
            constants::scalar_like(ir.value_type(like), number)
        }
    };
    (integer_scalar) => {
        fn integer_scalar(&self, _: &I, width: i64, number: i64) -> Option<Attr> {
            constants::integer_scalar(width.try_into().ok()?, number)
        }
    };
    (merge_constants) => {
        fn merge_constants(&self, _: &I, op: &str, left: Attr, right: Attr) -> Option<Attr> {
            fold::merge_constants(op, left, right)
        }
    };
    (keep_placement) => {
        fn keep_placement(&self, rewriter: &mut Rewriter<'_, I>) -> Option<()> {
            placement::keep_placement(rewriter);
            Some(())
        }
    };
    (keep_annotations) => {
        fn keep_annotations(&self, rewriter: &mut Rewriter<'_, I>, successor: I::Value) -> Option<()> {
            placement::keep_annotations(rewriter, rewriter.defining_op(successor)?);
            Some(())
        }
    };
}

impl<I: EditAttributes> crate::canonicalize::Natives<I> for Helpers {
    shared!(
        build_tf_const_op,
        integer_scalar,
        keep_annotations,
        keep_placement,
        scalar_like
    );

    fn inherit_placement(&self, rewriter: &mut Rewriter<'_, I>, model: I::Value) -> Option<()> {
        placement::place_like(rewriter, rewriter.defining_op(model)?);
        Some(())
    }
}

impl<I: EditAttributes> crate::const_to_arith::Natives<I> for Helpers {
    shared!(keep_annotations, keep_placement);
}

impl<I: EditAttributes> crate::data_optimization::Natives<I> for Helpers {
    shared!(
        build_tf_const_op,
        integer_scalar,
        keep_annotations,
        keep_placement
    );

    fn may_ignore_errors(&self, ir: &I, dataset: I::Value) -> Option<bool> {
        Some(datasets::may_ignore_errors(ir, dataset))
    }

    fn has_resource(&self, ir: &I, values: &[I::Value]) -> Option<bool> {
        Some((values.iter()).any(|&value| types::is_handle(ir.value_type(value))))
    }
}

impl<I: EditAttributes> crate::decompose_resource_ops::Natives<I> for Helpers {
    shared!(
        build_tf_const_op,
        integer_scalar,
        keep_annotations,
        keep_placement,
        scalar_like
    );

    builders! {
        build_tf_abs_op: "tf.Abs"(x) -> elementwise;
        build_tf_add_v2_op: "tf.AddV2"(x, y) -> elementwise;
        build_tf_broadcast_to_op: "tf.BroadcastTo"(input, shape) -> broadcast_to;
        build_tf_div_op: "tf.Div"(x, y) -> elementwise;
        build_tf_equal_op: "tf.Equal"(x, y; incompatible_shape_error) -> comparison;
        build_tf_expand_dims_op: "tf.ExpandDims"(input, dim) -> expand_dims;
        build_tf_gather_v2_op: "tf.GatherV2"(params, indices, axis; batch_dims) -> gather;
        build_tf_greater_op: "tf.Greater"(x, y) -> comparison;
        build_tf_maximum_op: "tf.Maximum"(x, y) -> elementwise;
        build_tf_mul_op: "tf.Mul"(x, y) -> elementwise;
        build_tf_neg_op: "tf.Neg"(x) -> elementwise;
        build_tf_pow_op: "tf.Pow"(x, y) -> elementwise;
        build_tf_rsqrt_op: "tf.Rsqrt"(x) -> elementwise;
        build_tf_select_v2_op: "tf.SelectV2"(condition, then_value, else_value) -> select;
        build_tf_shape_op: "tf.Shape"(input) -> shape;
        build_tf_sign_op: "tf.Sign"(x) -> elementwise;
        build_tf_sqrt_op: "tf.Sqrt"(x) -> elementwise;
        build_tf_square_op: "tf.Square"(x) -> elementwise;
        build_tf_sub_op: "tf.Sub"(x, y) -> elementwise;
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
        static READ: StaticName = StaticName::new("tf.ReadVariableOp");
        let element = types::element_type(rewriter.value_type(like))?;
        let ty = match types::variable_type(rewriter.value_type(handle)) {
            Some(stated) => Some(stated).filter(|ty| ty.element_type() == Some(element))?,
            None => Type::unranked_tensor(element),
        };
        let read = rewriter.create(READ.get(), location, &[handle], &[], &[ty])?;
        Some(rewriter.result(read, 0))
    }
}

impl<I: EditAttributes> crate::legalize_hlo::Natives<I> for Helpers {
    shared!(
        build_tf_const_op,
        keep_annotations,
        keep_placement,
        scalar_like
    );
}

impl<I: EditAttributes> crate::lower_tf::Natives<I> for Helpers {
    shared!(
        build_tf_const_op,
        integer_scalar,
        keep_placement,
        scalar_like
    );

    builders! {
        build_tf_add_v2_op: "tf.AddV2"(x, y) -> elementwise;
        build_tf_broadcast_args_op: "tf.BroadcastArgs"(s0, s1) -> broadcast_args;
        build_tf_broadcast_to_op: "tf.BroadcastTo"(input, shape) -> broadcast_to;
        build_tf_div_op: "tf.Div"(x, y) -> elementwise;
        build_tf_exp_op: "tf.Exp"(x) -> elementwise;
        build_tf_expand_dims_op: "tf.ExpandDims"(input, dim) -> expand_dims;
        build_tf_gather_v2_op: "tf.GatherV2"(params, indices, axis; batch_dims) -> gather;
        build_tf_less_equal_op: "tf.LessEqual"(x, y) -> comparison;
        build_tf_less_op: "tf.Less"(x, y) -> comparison;
        build_tf_log_op: "tf.Log"(x) -> elementwise;
        build_tf_logical_and_op: "tf.LogicalAnd"(x, y) -> elementwise;
        build_tf_max_op: "tf.Max"(input, axis; keep_dims) -> reduction;
        build_tf_mul_no_nan_op: "tf.MulNoNan"(x, y) -> elementwise;
        build_tf_mul_op: "tf.Mul"(x, y) -> elementwise;
        build_tf_one_hot_op: "tf.OneHot"(indices, depth, on_value, off_value; axis) -> one_hot;
        build_tf_select_v2_op: "tf.SelectV2"(condition, then_value, else_value) -> select;
        build_tf_shape_op: "tf.Shape"(input) -> shape;
        build_tf_sub_op: "tf.Sub"(x, y) -> elementwise;
        build_tf_sum_op: "tf.Sum"(input, axis; keep_dims) -> reduction;
    }

    fn not_a_number_like(&self, ir: &I, like: I::Value) -> Option<Attr> {
        constants::scalar_like(ir.value_type(like), f64::NAN)
    }
}

impl<I: EditAttributes> crate::prepare_lifting::Natives<I> for Helpers {
    shared!(
        build_tf_const_op,
        keep_annotations,
        keep_placement,
        merge_constants
    );

    builders! {
        build_tf_mul_op: "tf.Mul"(x, y) -> elementwise;
        build_tf_neg_op: "tf.Neg"(x) -> elementwise;
    }
}

impl<I: EditAttributes> crate::prepare_matmul::Natives<I> for Helpers {
    shared!(build_tf_const_op, keep_annotations, keep_placement);

    builders! { build_tf_transpose_op: "tf.Transpose"(x, perm) -> transpose; }
}

impl<I: EditAttributes> crate::reassociate::Natives<I> for Helpers {
    shared!(
        build_tf_const_op,
        keep_annotations,
        keep_placement,
        merge_constants
    );

    fn merges_with_its_operand(&self, ir: &I, sum: I::Value) -> Option<bool> {
        // The op, its other operand and its constant.
        let link = |value| {
            let op = ir.defining_op(value)?;
            let name = ir.name(op).as_str();
            (matches!(name, "tf.AddV2" | "tf.Sub") && ir.operand_count(op) == 2).then_some(())?;
            Some((
                name,
                ir.operand(op, 0),
                constants::value_of(ir, ir.operand(op, 1))?,
            ))
        };
        let merged = link(sum).and_then(|(outer, operand, second)| {
            let (inner, _, first) = link(operand)?;
            let merge = if inner == outer { "tf.AddV2" } else { "tf.Sub" };
            fold::merge_constants(merge, second, first)
        });
        Some(merged.is_some())
    }
}

fn build<I: Ir>(
    rewriter: &mut Rewriter<'_, I>,
    location: I::Location,
    op: Name,
    operands: &[I::Value],
    attribute: Option<(Name, Attr)>,
    inference: Inference<I>,
) -> Option<I::Op> {
    let result_type = inference(rewriter.ir(), operands, attribute.map(|(_, value)| value))?;
    rewriter.create(op, location, operands, attribute.as_slice(), &[result_type])
}
