// expect: accept
// why: A written constraint is tested even if the op declares it.
include "base.inc"
// The rule repeats what the op declares. On an IR that is not verified, it must still skip a float.
def XorOp : DOp<"xor", (ins AnySignlessInteger:$x, AnySignlessInteger:$y)>;
def : Pat<(XorOp AnySignlessInteger:$x, $x), (BOp $x)>;
