// The cross entropy ops become reductions and elementwise arithmetic.

include "include/helpers.td"

// From $logits to $softmax and its negative logarithm, $surprise. Taking each row's maximum off
// first keeps the exponentials from overflowing.
defvar Softmax = [
  (TF_ConstOp:$last_axis (IntegerScalar<32, -1>)),
  (TF_SubOp:$shifted $logits, (TF_MaxOp $logits, $last_axis, ConstBoolAttrTrue)),
  (TF_SumOp:$total (TF_ExpOp:$weights $shifted), $last_axis, ConstBoolAttrTrue),
  (TF_SubOp:$surprise (TF_LogOp $total), $shifted),
  (TF_DivOp:$softmax $weights, $total)];

// The two results, given the probability of each class as $labels.
class LossAndGradient<Op multiply> {
  list<dag> results = [
    (TF_SumOp (multiply $surprise, $labels), $last_axis, ConstBoolAttrFalse),
    (TF_SubOp $softmax, $labels)];
}

// Logits with a single class would be broadcast to the classes of the labels.
def SeveralClasses : Constraint<
    CPred<"::llvm::cast<::mlir::ShapedType>($0.getType()).hasRank() && "
          "::llvm::cast<::mlir::ShapedType>($0.getType()).getRank() == 2 && "
          "::llvm::cast<::mlir::ShapedType>($0.getType()).getDimSize(1) > 1">,
    "a matrix with a known number of classes above 1">;

// ---- A probability for each class ----

let benefitDelta = (addBenefit 1) in
def LowerSoftmaxCrossEntropyWithLogitsOp : PlacedPattern<
  (TF_SoftmaxCrossEntropyWithLogitsOp Floats:$logits, $labels),
  Softmax # LossAndGradient<TF_MulOp>.results,
  [(SeveralClasses $logits)]>;

def LowerSoftmaxCrossEntropyWithLogitsOpBroadcast : PlacedPattern<
  (TF_SoftmaxCrossEntropyWithLogitsOp Floats:$features, $labels),
  [(TF_BroadcastToOp:$logits $features,
     (TF_BroadcastArgsOp (TF_ShapeOp $features), (TF_ShapeOp $labels)))] #
  Softmax # LossAndGradient<TF_MulOp>.results>;

// ---- The index of the right class ----

def NotANumber : NativeCodeCall<"NotANumberLike($0)">;
def ScalarTypeLike : NativeCodeCall<"::mlir::RankedTensorType::get({}, ::mlir::getElementTypeOrSelf($0))">;
def ClassCount : NativeCodeCall<
    "IntegerScalar(32, ::llvm::cast<::mlir::ShapedType>($0.getType()).getDimSize(1))">;

// An index out of range makes its row NaN. Unlike the op above, this one ignores the wrong classes,
// so that a logit of -inf there does no harm: hence MulNoNan.
class SparseCrossEntropy<dag classes, list<dag> conditions> : PlacedPattern<
  (TF_SparseSoftmaxCrossEntropyWithLogitsOp Floats:$logits, $indices),
  Softmax #
  [classes,
   (TF_ConstOp:$zero (Zero $logits)),
   (TF_OneHotOp:$one_hot $indices, $classes, (TF_ConstOp (One $logits)), $zero, ConstantAttr<I64Attr, "1">),
   (TF_CastOp:$limit $classes, ConstBoolAttrFalse, (returnType (ScalarTypeLike $indices))),
   (TF_LogicalAndOp:$in_range (TF_LessEqualOp (TF_ConstOp (Zero $indices)), $indices),
                              (TF_LessOp $indices, $limit)),
   (TF_SelectV2Op:$poison $in_range, $zero, (TF_ConstOp (NotANumber $logits))),
   (TF_AddV2Op:$labels $one_hot, (TF_ExpandDimsOp $poison, $last_axis))] #
  LossAndGradient<TF_MulNoNanOp>.results,
  conditions>;

let benefitDelta = (addBenefit 1) in
def LowerSparseSoftmaxCrossEntropyWithLogitsOp : SparseCrossEntropy<
  (TF_ConstOp:$classes (ClassCount $logits)),
  [(SeveralClasses $logits)]>;

def LowerSparseSoftmaxCrossEntropyWithLogitsOpDynamic : SparseCrossEntropy<
  (TF_GatherV2Op:$classes (TF_ShapeOp $logits), (TF_ConstOp (IntegerScalar<32, 1>)),
                          (TF_ConstOp (IntegerScalar<32, 0>)), ConstantAttr<I64Attr, "0">),
  []>;
