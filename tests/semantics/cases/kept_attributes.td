// expect: accept
// why: One line makes the ops that replace the root, and no others, inherit its discardable attributes.
include "base.inc"
def : KeepDiscardableAttributes;
def LogOp : DOp<"log", (ins AnyType:$x), (outs)>;
def PrintOp : DOp<"print", (ins AnyType:$x), (outs)>;
def Expand : Pat<(AOp $x), (KOp (COp $x, (returnType $x)), ConstantAttr<I32Attr, "1">)>;
def Forward : Pat<(BOp $x), (replaceWithValue $x)>;
def Rename : Pat<(LogOp $x), (PrintOp $x)>;
