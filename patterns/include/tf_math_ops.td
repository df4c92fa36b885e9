// TensorFlow's arithmetic, reductions and layers.

#ifndef DRR_TF_MATH_OPS
#define DRR_TF_MATH_OPS

include "tf_base.td"

class TF_UnaryOp<string mnemonic, string text, Type tensor>
    : TF_Op<mnemonic, [Pure, TF_SameElementType<["x", "y"]>]>,
      TF_Inferred<(ins "::mlir::Value":$x)> {
  let summary = text;
  let arguments = (ins tensor:$x);
  let results = (outs tensor:$y);
}

def TF_AbsOp : TF_UnaryOp<"Abs", "|x|", TF_NumberTensor>;
def TF_ExpOp : TF_UnaryOp<"Exp", "e to the power of x", TF_FloatOrComplexTensor>;
def TF_LogOp : TF_UnaryOp<"Log", "The natural logarithm of x", TF_FloatOrComplexTensor>;
def TF_LogicalNotOp : TF_UnaryOp<"LogicalNot", "!x", TF_BoolTensor>;
def TF_NegOp : TF_UnaryOp<"Neg", "-x", TF_NumberTensor>;
def TF_RsqrtOp : TF_UnaryOp<"Rsqrt", "1 / sqrt(x)", TF_FloatOrComplexTensor>;
def TF_SignOp : TF_UnaryOp<"Sign", "-1, 0 or 1, by the sign of x", TF_NumberTensor>;
def TF_SqrtOp : TF_UnaryOp<"Sqrt", "sqrt(x)", TF_FloatOrComplexTensor>;
def TF_SquareOp : TF_UnaryOp<"Square", "x * x", TF_NumberTensor>;

class TF_BinaryOp<string mnemonic, string text, Type operand, Type result, list<Trait> traits>
    : TF_Op<mnemonic, [Pure, ResultsBroadcastableShape] # traits>,
      TF_Inferred<(ins "::mlir::Value":$x, "::mlir::Value":$y)> {
  let summary = text # ", with broadcasting";
  let arguments = (ins operand:$x, operand:$y);
  let results = (outs result:$z);
}

class TF_ArithmeticOp<string mnemonic, string text, list<Trait> traits = []>
    : TF_BinaryOp<mnemonic, text, TF_NumberTensor, TF_NumberTensor,
                  [TF_SameElementType<["x", "y", "z"]>] # traits>;

def TF_AddV2Op : TF_ArithmeticOp<"AddV2", "x + y", [Commutative]>;
def TF_DivOp : TF_ArithmeticOp<"Div", "x / y">;
def TF_MaximumOp : TF_ArithmeticOp<"Maximum", "The greater of x and y">;
def TF_MinimumOp : TF_ArithmeticOp<"Minimum", "The lesser of x and y">;
def TF_MulOp : TF_ArithmeticOp<"Mul", "x * y", [Commutative]>;
def TF_PowOp : TF_ArithmeticOp<"Pow", "x to the power of y">;
def TF_SubOp : TF_ArithmeticOp<"Sub", "x - y">;

class TF_ClosedOp<string mnemonic, string text, Type tensor>
    : TF_BinaryOp<mnemonic, text, tensor, tensor, []>;

def TF_BitwiseXorOp : TF_ClosedOp<"BitwiseXor", "x ^ y", TF_IntegerTensor>;
def TF_LogicalAndOp : TF_ClosedOp<"LogicalAnd", "x && y", TF_BoolTensor>;
def TF_MulNoNanOp : TF_ClosedOp<"MulNoNan", "0 where y is 0, else x * y", TF_FloatOrComplexTensor>;

class TF_OrderingOp<string mnemonic, string text>
    : TF_BinaryOp<mnemonic, text, TF_NumberTensor, TF_BoolTensor, []>;

def TF_GreaterOp : TF_OrderingOp<"Greater", "x > y">;
def TF_LessOp : TF_OrderingOp<"Less", "x < y">;
def TF_LessEqualOp : TF_OrderingOp<"LessEqual", "x <= y">;

def TF_EqualOp : TF_Op<"Equal", [Pure]>,
    TF_Inferred<(ins "::mlir::Value":$x, "::mlir::Value":$y, "::mlir::BoolAttr":$incompatible_shape_error)> {
  let summary = "x == y, with broadcasting";
  let arguments = (ins AnyTensor:$x, AnyTensor:$y, TF_Flag<"true">:$incompatible_shape_error);
  let results = (outs TF_BoolTensor:$z);
}

def TF_SelectV2Op : TF_Op<"SelectV2", [Pure, ResultsBroadcastableShape]>,
    TF_Inferred<(ins "::mlir::Value":$condition, "::mlir::Value":$then_value, "::mlir::Value":$else_value)> {
  let summary = "condition ? then_value : else_value, with broadcasting";
  let arguments = (ins TF_BoolTensor:$condition, AnyTensor:$then_value, AnyTensor:$else_value);
  let results = (outs AnyTensor:$output);
}

def TF_CastOp : TF_Op<"Cast", [Pure]> {
  let summary = "x with another element type";
  let arguments = (ins AnyTensor:$x, TF_Flag<"false">:$Truncate);
  let results = (outs AnyTensor:$y);
}

class TF_ReductionOp<string mnemonic, string text> : TF_Op<mnemonic, [Pure]>,
    TF_Inferred<(ins "::mlir::Value":$input, "::mlir::Value":$reduction_indices, "::mlir::BoolAttr":$keep_dims)> {
  let summary = text # " along the given axes";
  let arguments = (ins TF_NumberTensor:$input, TF_IndexTensor:$reduction_indices, TF_Flag<"false">:$keep_dims);
  let results = (outs TF_NumberTensor:$output);
}

def TF_MaxOp : TF_ReductionOp<"Max", "The greatest element">;
def TF_SumOp : TF_ReductionOp<"Sum", "The sum">;

def TF_MatMulOp : TF_Op<"MatMul", [Pure, TF_SameElementType<["a", "b", "product"]>]> {
  let summary = "The product of two matrices, each transposed first if its flag is set";
  let arguments = (ins TF_NumberTensor:$a, TF_NumberTensor:$b,
                       TF_Flag<"false">:$transpose_a, TF_Flag<"false">:$transpose_b,
                       TF_Flag<"false">:$grad_a, TF_Flag<"false">:$grad_b);
  let results = (outs TF_NumberTensor:$product);
}

class TF_ConvolutionOp<string mnemonic, string text, string layout, dag more>
    : TF_Op<mnemonic, [Pure]> {
  let summary = text;
  let arguments = !con(
      (ins TF_NumberTensor:$input, TF_NumberTensor:$filter, I64ArrayAttr:$strides, StrAttr:$padding,
           TF_Text<layout>:$data_format, OptionalAttr<I64ArrayAttr>:$dilations),
      more);
  let results = (outs TF_NumberTensor:$output);
}

def TF_Conv2DOp : TF_ConvolutionOp<"Conv2D", "A convolution of images", "NHWC",
    (ins OptionalAttr<I64ArrayAttr>:$explicit_paddings, TF_Flag<"true">:$use_cudnn_on_gpu)>;
def TF_Conv3DOp : TF_ConvolutionOp<"Conv3D", "A convolution of volumes", "NDHWC", (ins)>;
def TF_DepthwiseConv2dNativeOp : TF_ConvolutionOp<"DepthwiseConv2dNative",
    "A convolution of each channel on its own", "NHWC",
    (ins OptionalAttr<I64ArrayAttr>:$explicit_paddings)>;

class TF_CrossEntropyOp<string mnemonic, string text, Type labelTensor> : TF_Op<mnemonic, [Pure]> {
  let summary = "Softmax cross entropy and its gradient, given " # text;
  let arguments = (ins TF_FloatTensor:$features, labelTensor:$labels);
  let results = (outs TF_FloatTensor:$loss, TF_FloatTensor:$backprop);
}

def TF_SoftmaxCrossEntropyWithLogitsOp : TF_CrossEntropyOp<
    "SoftmaxCrossEntropyWithLogits", "a probability for each class", TF_FloatTensor>;
def TF_SparseSoftmaxCrossEntropyWithLogitsOp : TF_CrossEntropyOp<
    "SparseSoftmaxCrossEntropyWithLogits", "the index of the right class", TF_IndexTensor>;

#endif
