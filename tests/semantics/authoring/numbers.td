include "ops.td"
include "drr/Constants.td"

def Const : ClifOp<"const", (ins AnyAttr:$value), AnyType, [Pure, ConstantLike]>;
def Add : Bin<"add", [Pure], AnyType>;
def Sub : Bin<"sub", [Pure], AnyType>;
def Mul : Bin<"mul", [Pure], AnyType>;
def Shl : Bin<"shl", [Pure], AnyType>;
def Lane : ClifOp<"lane", (ins AnyType:$x, I8Attr:$n), AnyType, [Pure, SameOperandsAndResultType]>;

def AddZero : Pat<(Iadd $x, (Iconst 0)), (replaceWithValue $x)>;
def SubSelf : Pat<(Isub $x, $x), (Iconst 0)>;
def NotByXor : Pat<(Bxor $x, (Iconst -1)), (Bnot $x)>;
def FromSibling : Pat<(Icmp Ult, $x, (Iconst 1)), (Icmp Eq, (Iconst 0), (Ineg $x))>;
def FromParent : Pat<(Uextend $c), (Select $c, (Iconst 1), (Iconst 0))>;
def FromDirective : Pat<(Sextend $x), (Ishl (Iconst 1), (Iconst 3, (returnType $x)))>;
def MayNotFit : Pat<(Iabs $x), (Band $x, (Iconst 256))>;
def FixedType : Pat<(Lane $x, 1), (Lane $x, 255)>;
def FloatsAndSplats : Pat<(Sub $x, (Const 1)), (Add $x, (Const -1))>;

def Fold : Pat<(Imul (Iconst $a), (Iconst $b)), (Iconst (ConstMul $a, $b))>;
def Strength : Pat<(Mul $x, (Const IsPowerOfTwo:$c)), (Shl $x, (Const (Log2 $c)))>;
def Mask : Pat<(Urem $x, (Iconst IsPowerOfTwo:$c)), (Band $x, (Iconst (ConstSub $c, 1)))>;
def Shifts : Pat<(Ushr (Ushr $x, (Iconst $a)), (Iconst:$n $b)),
                 (Ushr $x, (Iconst (ConstAdd $a, $b), (returnType $n))),
                 [(ConstUlt (ConstAdd $a, $b), (WidthOf $x))]>;
def Sign : Pat<(Smin $x, $x), (Sshr $x, (Iconst (ConstSub (WidthOf $x), 1), (returnType $x)))>;
def Divide : Pat<(Sdiv (Iconst $a), (Iconst $b)), (Iconst (ConstSdiv $a, $b))>;

def InPlace : Pat<(Umax (Iconst $a), (Iconst RustPred<"$_self.as_int()? != 0">:$b)),
                  (Iconst (RustCall<[{
                    let (a, b) = ($a.as_int()?, $b.as_int()?);
                    &a * &a + b
                  }]>)),
                  [(RustPred<"$a != $b">)]>;
