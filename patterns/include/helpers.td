// The constraints and helper calls that the rule sets share. The functions that they name are in
// src/tensorflow.

#ifndef DRR_TF_HELPERS
#define DRR_TF_HELPERS

include "mlir/IR/PatternBase.td"
include "tf_array_ops.td"
include "tf_math_ops.td"

// The element types that TensorFlow's kernels compute on.

defvar KernelFloats = [F16, BF16, F32, F64];
defvar KernelComplexes = [Complex<F32>, Complex<F64>];
defvar KernelIntegers = [I8, I16, I32, I64, UI8, UI16, UI32, UI64];
defvar KernelNumbers = KernelFloats # KernelComplexes # KernelIntegers;

def Floats : TF_TensorOf<KernelFloats, "float">;
def FloatsOrComplexes : TF_TensorOf<KernelFloats # KernelComplexes, "float or complex">;
def Numbers : TF_TensorOf<KernelNumbers, "integer, float or complex">;

def DenseValue : AttrConstraint<CPred<"::llvm::isa<::mlir::DenseElementsAttr>($_self)">, "dense elements">;

// Constants.

// A scalar with the element type of the argument. Integers wrap, so -1 is all ones.
class ScalarLike<string number> : NativeCodeCall<"ScalarLike($0, " # number # ")">;

def Zero : ScalarLike<"0.0">;
def One : ScalarLike<"1.0">;

class IntegerScalar<int width, int number> : NativeCodeCall<"IntegerScalar(" # width # ", " # number # ")">;

// The op applied to two dense attributes. It fails, so that the rule does not fire, if the result
// overflows, is not finite, would not be folded, or would change more than the rule's rounding.
class Merged<Op op> : NativeCodeCall<"MergeConstants(\"tf." # op.opName # "\", $0, $1)">;

// Placement.

// Gives every new op the device and the colocation of the op that the rule replaces.
def KeepPlacement : NativeCodeCallVoid<"KeepPlacement($_builder)">;

// Gives the op that defines the argument the replaced op's device, and each of its attributes that
// starts with `_`: those that describe the result too, because the result stays the same.
def KeepAnnotations : NativeCodeCallVoid<"KeepAnnotations($_builder, $0)">;

class PlacedPattern<dag source, list<dag> results, list<dag> conditions = [], list<dag> more = []>
    : Pattern<source, results, conditions, [(KeepPlacement)] # more>;

// For a rule that replaces one result, and names the op that takes over `$new`.
class PlacedPat<dag source, dag result, list<dag> conditions = []>
    : PlacedPattern<source, [result], conditions, [(KeepAnnotations $new)]>;

#endif
