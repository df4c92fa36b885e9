// expect: report 6
// why: Every rule is legal, and none does what its author wants.
include "kit.inc"
class Int<int n> : ConstantAttr<I32Attr, !cast<string>(n)>;

def WrongProducer : Pat<(Round (Round $x)), (Round $x)>;
def WrongInline : Pat<(Floats I32Tensor:$x), (replaceWithValue $x)>;
def WrongDialectType : Pat<(Shake (Wrap $x)), (replaceWithValue $x)>;
def WrongAttribute : Pat<(Scale $x, StrAttr:$_), (Flip $x)>;
def TwoKinds : Pat<(Blend (Flip:$a $x), (Spin:$a $x)), (Flip $x)>;
def TwoConstants : Pat<(Blend (Scale $x, Int<1>:$n), (Scale $y, Int<2>:$n)), (Flip $x)>;
def UsedYetUnused : Pat<(Log (Flip:$f $x)), (Log $x), [(HasNoUseOf:$f)]>;
def NeverAbsent : Pat<(Widen $x, IsNullAttr), (Flip $x)>;

def WrongElements : Pat<(Floats (Floats $x)), (Floats (Ints $x, (returnType $x)))>;
def WrongReplacement : Pat<(Wrap F32:$x), (Round $x)>;
def WrongWidth : Pat<(Widen (Flip $x), $n), (Scale $x, $n)>;
def WrongConstant : Pat<(Split (Flip $x)), (Split (Scale $x, ConstBoolAttrTrue, (returnType $x)))>;
def MaybeAbsent : Pat<(Hint $x, $level), (Scale $x, $level)>;

def There : Pat<(Spin $x), (Fold $x)>;
def Back : Pat<(Fold $x), (Spin $x)>;
def Grows : Pat<(Pack $all), (Flip (Pack $all, (returnType "$_builder.getI32Type()")))>;
def SwapsIntegers : Pat<(Mix I32:$x, I32:$y), (Mix $y, $x)>;
def KeepsTurning : Pat<(Turn $x, Up), (Turn (Flip $x), Up)>;

def AnyInt : Pat<(Slot AnyInteger:$x, $_), (Flip $x)>;
def OnlyI8 : Pat<(Slot I8:$x, $_), (replaceWithValue $x)>;
def Copy1 : Pat<(Flip (Flip $x)), (replaceWithValue $x)>;
def Copy2 : Pat<(Flip (Flip $y)), (replaceWithValue $y)>;
