// expect: report 6
// why: Folding moves the constant right before any rule is tried. The other rules allow for that.
include "kit.inc"
def Const : KitOp<"const", (ins I32Attr:$value), (outs I32:$out), [Pure, ConstantLike]>;
def Plus : KitOp<"plus", (ins AnyType:$lhs, AnyType:$rhs), (outs AnyType:$out), [Commutative]>;
def ZeroPlus : Pat<(Plus (Const ConstantAttr<I32Attr, "0">), $x), (replaceWithValue $x)>;
def PlusOne : Pat<(Plus $x, (Const ConstantAttr<I32Attr, "1">)), (Flip $x)>;
def EitherTwo : Pat<(Plus (either (Const ConstantAttr<I32Attr, "2">), $x)), (Spin $x)>;
def Both : Pat<(Plus (Const $a), (Const $a)), (Const $a)>;
