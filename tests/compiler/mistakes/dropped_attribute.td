// expect: report 7
// why: The first four rules lose what an attribute says. The others only name one for the reader.
include "kit.inc"
def Const : KitOp<"const", (ins I32Attr:$value), (outs I32:$out), [Pure, ConstantLike]>;
def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;

def Fuses : Pat<(Flip (Turn $x, $way)), (Spin $x)>;
def Merges : Pat<(Hint (Hint $x, $inner), $outer), (Hint $x, $outer)>;
def Overwrites : Pat<(Scale $x, $factor), (Widen $x, ConstantAttr<I64Attr, "1">)>;
def AnyConstant : Pat<(Mix $x, (Const $zero)), (replaceWithValue $x)>;

def Lowers : Pat<(Turn $x, $way), (Spin $x)>;
def LosesAHint : Pat<(Fold (Hint $x, $level)), (Spin $x)>;
def LeavesItToCpp : Pat<(Spin:$op (Turn $x, $way)), (NativeCodeCall<"outline($0)"> $op)>;
def GoesByTheTypes : Pat<(Blend $x, (Const $shape)), (Flip $x), [(HasOneUse $x)]>;
