// expect: accept
// why: Each rule is near one that deserves a warning, and deserves none.
include "kit.inc"
class Int<int n> : ConstantAttr<I32Attr, !cast<string>(n)>;
def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;

def SwapsOnce : Pat<(Mix I32:$x, F32:$y), (Mix $y, $x)>;
def MovesRight : Pat<(Blend (Flip $x), $y), (Blend $y, (Spin $x, (returnType $x)))>;
def CountsDown : Pat<(Scale $x, Int<2>), (Scale (Flip $x), Int<1>)>;
def TurnsOnce : Pat<(Turn $x, Up), (Turn (Flip $x), Down)>;
def AddsAUse : Pat<(Fold $x), (Fold (Mix $x, $x, (returnType $x))), [(HasOneUse $x)]>;

def General : Pat<(Slot $x, $_), (Flip $x), [(HasOneUse $x)], [], (addBenefit 5)>;
def Specific : Pat<(Slot I8:$x, $_), (replaceWithValue $x)>;
def MayDecline : Pat<(Widen $x, $_), (NativeCodeCall<"attempt($0)"> $x), [], [], (addBenefit 5)>;
def Fallback : Pat<(Widen $x, $_), (Flip $x)>;

def Overlaps : Pat<(Floats F32Tensor:$x), (replaceWithValue $x)>;
def Narrows : Pat<(Spin AnyFloat:$x), (Round $x), [(F32 $x)]>;
def Required : Pat<(Hint $x, I32Attr:$level), (Scale $x, $level)>;
