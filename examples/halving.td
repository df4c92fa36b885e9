// One of these rules is wrong, and `drr verify` finds it.
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

defvar Two = (ConstantLikeMatcher ConstantAttr<I32Attr, "2">);
defvar One = (Arith_ConstantOp ConstantAttr<I32Attr, "1">);

def HalveUnsigned : Pat<(Arith_DivUIOp $x, Two), (Arith_ShRUIOp $x, One)>;
def HalveSigned : Pat<(Arith_DivSIOp $x, Two), (Arith_ShRSIOp $x, One)>;
