include "mlir/IR/PatternBase.td"
include "ops.td"
/* é */ def Twice : Pat<(FlipOp (FlopOp $value)), (replaceWithValue $value)>;
