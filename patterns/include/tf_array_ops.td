// TensorFlow's constants, and the ops that move elements without computing on them.

#ifndef DRR_TF_ARRAY_OPS
#define DRR_TF_ARRAY_OPS

include "tf_base.td"

def TF_ConstOp : TF_Op<"Const", [ConstantLike, Pure]>, TF_Inferred<(ins "::mlir::Attribute":$value)> {
  let summary = "A constant tensor";
  let arguments = (ins TF_TensorAttr:$value);
  let results = (outs AnyTensor:$output);
}

class TF_ArrayOp<string mnemonic, string text, dag inputs, Type result = AnyTensor>
    : TF_Op<mnemonic, [Pure]> {
  let summary = text;
  let arguments = inputs;
  let results = (outs result:$output);
}

def TF_IdentityOp : TF_ArrayOp<"Identity", "Its input", (ins AnyTensor:$input)>;

def TF_ShapeOp
    : TF_ArrayOp<"Shape", "The size of each dimension", (ins AnyTensor:$input), TF_IndexTensor>,
      TF_Inferred<(ins "::mlir::Value":$input)>;

def TF_BroadcastArgsOp
    : TF_ArrayOp<"BroadcastArgs", "The shape that two shapes broadcast to",
                 (ins TF_IndexTensor:$s0, TF_IndexTensor:$s1), TF_IndexTensor>,
      TF_Inferred<(ins "::mlir::Value":$s0, "::mlir::Value":$s1)>;

def TF_BroadcastToOp
    : TF_ArrayOp<"BroadcastTo", "The input, repeated to fill a shape",
                 (ins AnyTensor:$input, TF_IndexTensor:$shape)>,
      TF_Inferred<(ins "::mlir::Value":$input, "::mlir::Value":$shape)>;

def TF_ExpandDimsOp
    : TF_ArrayOp<"ExpandDims", "The input with one more dimension, of size 1",
                 (ins AnyTensor:$input, TF_IndexTensor:$dim)>,
      TF_Inferred<(ins "::mlir::Value":$input, "::mlir::Value":$dim)>;

def TF_TransposeOp
    : TF_ArrayOp<"Transpose", "x with its dimensions in another order",
                 (ins AnyTensor:$x, TF_IndexTensor:$perm)>,
      TF_Inferred<(ins "::mlir::Value":$x, "::mlir::Value":$perm)>;

def TF_OneHotOp
    : TF_ArrayOp<"OneHot", "For each index, a row with on_value there and off_value elsewhere",
                 (ins TF_IntegerTensor:$indices, TF_Int32Tensor:$depth, AnyTensor:$on_value,
                      AnyTensor:$off_value, TF_Integer<"-1">:$axis)>,
      TF_Inferred<(ins "::mlir::Value":$indices, "::mlir::Value":$depth, "::mlir::Value":$on_value,
                       "::mlir::Value":$off_value, "::mlir::IntegerAttr":$axis)>;

def TF_GatherV2Op
    : TF_ArrayOp<"GatherV2", "The slices of params at the given indices of one axis",
                 (ins AnyTensor:$params, TF_IntegerTensor:$indices, TF_IndexTensor:$axis,
                      TF_Integer<"0">:$batch_dims)>,
      TF_Inferred<(ins "::mlir::Value":$params, "::mlir::Value":$indices, "::mlir::Value":$axis,
                       "::mlir::IntegerAttr":$batch_dims)>;

class TF_TensorScatterOp<string mnemonic, string text>
    : TF_ArrayOp<mnemonic, "A copy of the tensor with the updates " # text,
                 (ins AnyTensor:$tensor, TF_IntegerTensor:$indices, AnyTensor:$updates,
                      TF_Text<"">:$bad_indices_policy)>;

def TF_TensorScatterAddOp : TF_TensorScatterOp<"TensorScatterAdd", "added at the indices">;
def TF_TensorScatterUpdateOp : TF_TensorScatterOp<"TensorScatterUpdate", "stored at the indices">;

def TF_MatrixDiagOp
    : TF_ArrayOp<"MatrixDiag", "Square matrices of zeros around the given diagonals",
                 (ins AnyTensor:$diagonal)>;

def TF_MatrixDiagV3Op
    : TF_ArrayOp<"MatrixDiagV3", "Matrices of padding_value around a band of diagonals",
                 (ins AnyTensor:$diagonal, TF_Int32Tensor:$k, TF_Int32Tensor:$num_rows,
                      TF_Int32Tensor:$num_cols, AnyTensor:$padding_value,
                      TF_Text<"RIGHT_LEFT">:$align)>;

#endif
