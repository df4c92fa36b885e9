// expect: report 6
// why: A dialect conversion undoes the first rule on i32, where its result is illegal, so the second may still fire.
include "kit.inc"
def FloatOnly : KitOp<"float_only", (ins F32:$x), (outs F32:$r)>;
def Lower    : Pat<(Spin $x), (FloatOnly $x)>;
def LowerI32 : Pat<(Spin I32:$x), (Fold $x)>;
