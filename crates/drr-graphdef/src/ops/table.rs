//! The ops whose signatures are known. A node of any other op passes through, and no rule sees it.
//!
//! A signature lists inputs, an arrow, and outputs as `name:type`. A type is a fixed one, or the
//! attribute that gives it, with `=default` if it has one. `N*T` is `N` inputs of type `T`, and
//! `*Ts` is one input for each type in the list `Ts`.

use super::Role::{self, Pure, Reads, Structural, Writes};
use super::shapes::ShapeRule::{
    self, Broadcast, Constant, Declared, Forwarded, Handle, MatMul, OfFirst, Rank, Unknown,
    Variable,
};
use super::{HandleRole, Signature};

pub(super) struct Group {
    pub role: Role,
    pub shape: ShapeRule,
    pub signature: &'static str,
    pub ops: &'static str,
}

const fn group(role: Role, shape: ShapeRule, signature: &'static str, ops: &'static str) -> Group {
    Group {
        role,
        shape,
        signature,
        ops,
    }
}

#[rustfmt::skip]
pub(super) const GROUPS: &[Group] = &[
    // Sources and control flow.
    group(Pure, Constant, "-> output:dtype", "Const"),
    group(Structural, Declared, "-> output:dtype", "Placeholder"),
    group(Structural, Declared, "dtype -> output:dtype", "PlaceholderWithDefault"),
    group(Structural, Handle, "-> resource:resource", "VarHandleOp"),
    group(Structural, Forwarded, "T -> output:T", "Enter Exit"),
    group(Structural, Forwarded, "T bool -> output_false:T output_true:T", "Switch"),
    group(Structural, Unknown, "N*T -> output:T value_index:int32", "Merge"),
    group(Structural, Unknown, "T -> output:T", "NextIteration"),
    group(Pure, Forwarded, "T -> output:T", "Identity StopGradient Snapshot"),
    // Elementwise arithmetic.
    group(Pure, OfFirst, "T -> y:T",
        "Abs Ceil Cos Erf Exp Expm1 Floor Invert Log Log1p Neg Reciprocal Round Rsqrt Sigmoid \
         Sign Sin Sqrt Square Tanh ZerosLike OnesLike"),
    group(Pure, OfFirst, "bool -> y:bool", "LogicalNot"),
    group(Pure, OfFirst, "SrcT -> y:DstT", "Cast"),
    group(Pure, OfFirst, "T -> activations:T", "Elu Relu Relu6 Selu Softplus"),
    group(Pure, OfFirst, "T=float -> activations:T=float", "LeakyRelu"),
    group(Pure, OfFirst, "T -> softmax:T", "Softmax"),
    group(Pure, OfFirst, "T -> logsoftmax:T", "LogSoftmax"),
    group(Pure, OfFirst, "T T -> output:T", "BiasAdd"),
    group(Pure, OfFirst, "N*T -> sum:T", "AddN"),
    group(Pure, Broadcast, "T T -> z:T",
        "Add AddV2 BitwiseAnd BitwiseOr BitwiseXor Div DivNoNan FloorDiv FloorMod Maximum \
         Minimum Mul MulNoNan Pow RealDiv SquaredDifference Sub"),
    group(Pure, Broadcast, "T T -> z:bool", "Equal NotEqual Greater GreaterEqual Less LessEqual"),
    group(Pure, Broadcast, "bool bool -> z:bool", "LogicalAnd LogicalOr"),
    group(Pure, Broadcast, "bool T T -> output:T", "SelectV2"),
    // Layers and reductions.
    group(Pure, MatMul, "T T -> product:T", "MatMul"),
    group(Pure, Rank(4), "T T -> output:T", "Conv2D DepthwiseConv2dNative"),
    group(Pure, Rank(4), "T=float -> output:T=float", "MaxPool"),
    group(Pure, Rank(4), "T -> output:T", "AvgPool"),
    group(Pure, Rank(5), "T T -> output:T", "Conv3D"),
    group(Pure, Unknown, "T T -> output:T", "BatchMatMulV2"),
    group(Pure, Unknown, "T Tidx=int32 -> output:T", "Max Mean Min Prod Sum"),
    group(Pure, Unknown, "T T -> loss:T backprop:T", "SoftmaxCrossEntropyWithLogits"),
    group(Pure, Unknown, "T Tlabels=int64 -> loss:T backprop:T",
        "SparseSoftmaxCrossEntropyWithLogits"),
    // Moving elements.
    group(Pure, Rank(1), "T -> output:out_type=int32", "Shape"),
    group(Pure, Rank(1), "T=int32 T=int32 -> r0:T=int32", "BroadcastArgs"),
    group(Pure, Rank(1), "Tidx=int32 Tidx=int32 Tidx=int32 -> output:Tidx=int32", "Range"),
    group(Pure, Rank(0), "T -> output:int32", "Rank"),
    group(Pure, Rank(0), "T -> output:out_type=int32", "Size"),
    group(Pure, OfFirst, "T Tindices T -> output:T", "TensorScatterAdd TensorScatterUpdate"),
    group(Pure, Unknown, "T Tidx=int32 -> output:T", "BroadcastTo"),
    group(Pure, Unknown, "N*T Tidx=int32 -> output:T", "ConcatV2"),
    group(Pure, Unknown, "T Tdim=int32 -> output:T", "ExpandDims"),
    group(Pure, Unknown, "index_type=int32 T -> output:T", "Fill"),
    group(Pure, Unknown, "Tparams Tindices Taxis -> output:Tparams", "GatherV2"),
    group(Pure, Unknown, "T -> output:T", "MatrixDiag Squeeze"),
    group(Pure, Unknown, "T int32 int32 int32 T -> output:T", "MatrixDiagV3"),
    group(Pure, Unknown, "TI=int64 int32 T T -> output:T", "OneHot"),
    group(Pure, Unknown, "N*T -> output:T", "Pack"),
    group(Pure, Unknown, "T Tpaddings=int32 -> output:T", "Pad"),
    group(Pure, Unknown, "T Tshape=int32 -> output:T", "Reshape"),
    group(Pure, Unknown, "T Index Index -> output:T", "Slice"),
    group(Pure, Unknown, "T Tmultiples=int32 -> output:T", "Tile"),
    group(Pure, Unknown, "T Tperm=int32 -> y:T", "Transpose"),
    // Datasets.
    group(Pure, Rank(0), "variant *Targuments -> handle:variant", "MapDataset"),
    group(Pure, Rank(0), "variant *Targuments int32 -> handle:variant", "ParallelMapDataset"),
    group(Pure, Rank(0), "variant *Targuments int64 -> handle:variant", "ParallelMapDatasetV2"),
    group(Pure, Rank(0), "variant int64 bool -> handle:variant", "BatchDatasetV2"),
    group(Pure, Rank(0), "variant *Targuments int64 int64 bool -> handle:variant",
        "MapAndBatchDataset"),
    // Variables.
    group(Reads, Variable, "resource -> value:dtype", "ReadVariableOp"),
    group(Reads, Unknown, "resource Tindices -> output:dtype", "ResourceGather"),
    group(Writes, Unknown, "resource dtype ->",
        "AssignVariableOp AssignAddVariableOp AssignSubVariableOp"),
    group(Writes, Unknown, "resource Tindices dtype ->",
        "ResourceScatterAdd ResourceScatterUpdate"),
    group(Writes, Unknown, "resource T T ->", "ResourceApplyGradientDescent"),
    group(Writes, Unknown, "resource resource T T T ->",
        "ResourceApplyMomentum ResourceApplyKerasMomentum ResourceApplyAdagradV2"),
    group(Writes, Unknown, "resource resource resource T T T T T ->",
        "ResourceApplyRMSProp ResourceApplyFtrl"),
    group(Writes, Unknown, "resource resource resource resource T T T T T ->",
        "ResourceApplyCenteredRMSProp"),
    group(Writes, Unknown, "resource resource resource T T T T ->", "ResourceApplyAdadelta"),
    group(Writes, Unknown, "resource resource T T ->", "ResourceApplyAdagrad"),
    group(Writes, Unknown, "resource resource T T T T ->", "ResourceApplyProximalAdagrad"),
    group(Writes, Unknown, "resource resource resource T T T T T T T ->", "ResourceApplyAdam"),
    group(Writes, Unknown, "resource resource resource T T T T T T ->", "ResourceApplyFtrlV2"),
    group(Pure, Unknown, "int32 float float float float float float float -> \
         updated_embedding_table:float updated_accumulator:float \
         updated_momentum:float",
        "XlaSparseCoreAdagradMomentum"),
];

pub(super) fn handle_role(op: &str, signature: Option<&Signature>) -> HandleRole {
    match (
        op,
        signature.map(|signature| (signature.role, signature.shape)),
    ) {
        (_, Some((_, Handle))) => HandleRole::Creates,
        (_, Some((_, Declared))) => HandleRole::Placeholder,
        ("NextIteration", _) | (_, Some((_, Forwarded))) => HandleRole::Forwards,
        ("IdentityN", _) => HandleRole::ForwardsEach,
        ("Merge", _) => HandleRole::Merges,
        ("AssignVariableOp", _) => HandleRole::Assigns,
        (_, Some((Writes, _))) => HandleRole::Updates,
        (_, Some((Reads, _)))
        | ("DisableCopyOnRead" | "ResourceGatherNd" | "VariableShape" | "VarIsInitializedOp", _) => {
            HandleRole::Reads
        }
        _ => HandleRole::Unknown,
    }
}

/// Whether `op` yields a reference to a variable of TensorFlow 1. Such a value changes after it
/// is produced, so it matters when a node reads it.
pub(super) fn yields_reference(op: &str) -> bool {
    matches!(
        op,
        "Variable"
            | "VariableV2"
            | "TemporaryVariable"
            | "Assign"
            | "AssignAdd"
            | "AssignSub"
            | "StridedSliceAssign"
            | "DebugGradientRefIdentity"
    ) || (op != "ScatterNd"
        && ["Apply", "SparseApply", "Scatter", "Ref"]
            .iter()
            .any(|prefix| op.starts_with(prefix)))
}

/// Whether rules expect a constant operand of `op` on the right, where the driver would move it.
pub(super) fn is_commutative(op: &str) -> bool {
    matches!(op, "AddV2" | "Mul")
}
