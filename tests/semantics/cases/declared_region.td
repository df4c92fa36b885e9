// expect: accept
// why: A new op has the regions that it declares.
include "base.inc"
def LoopOp : DOp<"loop", (ins AnyType:$x)> { let regions = (region AnyRegion:$body); }
def : Pat<(AOp $x), (LoopOp $x)>;
