// expect: error 5
// why: Each unknown name is defined by a built-in file.
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
def A : Op<D, "a", [Pure]>;
def B : Op<D, "b", [SameOperandsAndResultType]>;
def : Pat<(A), (B)>;
