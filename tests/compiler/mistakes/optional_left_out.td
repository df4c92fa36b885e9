// expect: error 5
// why: Only trailing arguments may be left out.
include "kit.inc"
def Conv : KitOp<"conv", (ins AnyType:$in, Optional<AnyType>:$bias, I32Attr:$stride)>;
def : Pat<(Scale $x, $n), (Conv $x, $n)>;
