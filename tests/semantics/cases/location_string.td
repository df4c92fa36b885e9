// expect: accept
// why: A string beside other locations is the metadata of their fusion. A moved constant loses its location.
include "base.inc"
def : Pat<(AOp:$a (BOp:$b $x)), (COp $x, (location $a, $b, "why"))>;
def : Pat<(AOp:$a (COp:$c $x)), (COp $x, (location $a, $c, "why"))>;
def : Pat<(BOp:$b (COp:$c $x)), (COp $x, (location $b, $c))>;
def CstOp : DOp<"cst", (ins I32Attr:$value), (outs AnyType:$r), [ConstantLike]>;
