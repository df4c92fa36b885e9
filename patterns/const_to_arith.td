// TensorFlow's constants become those of the arith dialect, which passes of any dialect recognise.

include "include/helpers.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let cppNamespace = "::mlir::arith";
}

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [ConstantLike, Pure]> {
  let summary = "A constant of exactly its attribute's type";
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$result);
}

// A dense attribute has a static shape, but tf.Const may give its result a vaguer one.
def HasTypeOf : Constraint<CPred<"$0.getType() == ::llvm::cast<::mlir::DenseElementsAttr>($1).getType()">,
                           "the static type of its value">;

def Signless : Constraint<CPred<"!::mlir::getElementTypeOrSelf($0).isUnsignedInteger() && "
                                "!::mlir::getElementTypeOrSelf($0).isSignedInteger()">,
                          "no signed or unsigned integers, which the arith dialect lacks">;

def ConvertTfConstToArithConst : PlacedPat<
  (TF_ConstOp:$constant DenseValue:$value),
  (Arith_ConstantOp:$new $value),
  [(HasTypeOf $constant, $value), (Signless $constant)]>;
