include "mlir/IR/PatternBase.td"
include "CalcOps.td"

def ScaleByOne : Pat<(Calc_ScaleOp $x, ConstantAttr<I32Attr, "1">), (replaceWithValue $x)>;

#ifdef MERGE
def MergeScales : Pat<(Calc_ScaleOp (Calc_ScaleOp $x, $inner), $outer), (Calc_ScaleOp $x, $outer)>;
#endif
