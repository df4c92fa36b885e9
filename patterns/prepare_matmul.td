// Every MatMul becomes a * transpose(b), the form of a fully connected layer.

include "include/helpers.td"

// MatMul takes matrices only, so this permutation is right for an operand of unknown rank too.
defvar SwapAxes = (TF_ConstOp (NativeCodeCall<"$_builder.getI32TensorAttr({1, 0})">));

def ConvertMatmulWithTransposedA : PlacedPat<
  (TF_MatMulOp $a, $b, ConstBoolAttrTrue:$transpose_a, $transpose_b, $grad_a, $grad_b),
  (TF_MatMulOp:$new (TF_TransposeOp $a, SwapAxes), $b, ConstBoolAttrFalse, $transpose_b, $grad_a, $grad_b)>;

def ConvertMatmulWithPlainB : PlacedPat<
  (TF_MatMulOp $a, $b, $transpose_a, ConstBoolAttrFalse:$transpose_b, $grad_a, $grad_b),
  (TF_MatMulOp:$new $a, (TF_TransposeOp $b, SwapAxes), $transpose_a, ConstBoolAttrTrue, $grad_a, $grad_b)>;
