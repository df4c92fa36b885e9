// A shift and a scale after an affine op become a scale and a shift, which is the order in which a
// quantizer can merge them into the op's weights and bias.

include "drr/Verify.td"
include "include/helpers.td"

def IsAffine : Constraint<
    CPred<"::llvm::isa_and_nonnull<::mlir::TF::Conv2DOp, ::mlir::TF::Conv3DOp, "
          "::mlir::TF::DepthwiseConv2dNativeOp, ::mlir::TF::MatMulOp>($0.getDefiningOp())">,
    "the result of a convolution or a MatMul">;

// (y - shift) * scale = y * scale + -(shift * scale)
// Merged fails where y * scale could overflow and the result would not.
// The constants keep their shapes, so broadcasting gives the result the shape that it had.
def ConvertSubMulToMulAdd : PlacedPat<
  (TF_MulOp (TF_SubOp Floats:$y, (TF_ConstOp DenseValue:$shift)), (TF_ConstOp:$factor DenseValue:$scale)),
  (TF_AddV2Op:$new (TF_MulOp $y, $factor), (TF_NegOp (TF_ConstOp (Merged<TF_MulOp> $shift, $scale)))),
  [(IsAffine $y)]>, ChangesRounding;
