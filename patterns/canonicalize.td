// One spelling for programs that TensorFlow can write in several ways.

include "include/helpers.td"

// Gives the new ops whatever placement they lack from the op that defines the argument.
def InheritPlacement : NativeCodeCallVoid<"InheritPlacement($_builder, $0)">;

// A new constant rather than the old one, because the Identity may have a type or a device of its own.
def RemoveConstIdentityOp : PlacedPattern<
  (TF_IdentityOp (TF_ConstOp:$constant $value)),
  [(TF_ConstOp $value)],
  [],
  [(InheritPlacement $constant)]>;

// Without this, two constants that are too large to fold would change places for ever.
def NotConstant : Constraint<
    CPred<"!::llvm::isa_and_nonnull<::mlir::TF::ConstOp>($0.getDefiningOp())">, "not a constant">;

class ConstantToTheRight<Op op> : PlacedPat<
  (op (TF_ConstOp:$constant $_), $x),
  (op:$new $x, $constant),
  [(NotConstant $x)]>;

def SwapMaximumOperands : ConstantToTheRight<TF_MaximumOp>;
def SwapMinimumOperands : ConstantToTheRight<TF_MinimumOp>;

def HasZero : TF_TensorOf<KernelNumbers # [I1], "number or bool">;

// Diagonal 0 is the main one, and a size of -1 makes the matrices just large enough for it.
def MatrixDiagToV3 : Pattern<
  (TF_MatrixDiagOp HasZero:$diagonal),
  [(TF_ConstOp:$main (IntegerScalar<32, 0>)),
   (TF_ConstOp:$fit (IntegerScalar<32, -1>)),
   (TF_MatrixDiagV3Op:$new $diagonal, $main, $fit, $fit, (TF_ConstOp (Zero $diagonal)),
                           ConstantStrAttr<StrAttr, "RIGHT_LEFT">)],
  [],
  [(KeepAnnotations $new)]>;
