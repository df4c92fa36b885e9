// Peepholes and lowerings that test and compute constants.
include "ops.td"

class Is<string test> : AttrConstraint<CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getValue()." # test # "()">>;
def Zero : Is<"isZero">;
def One : Is<"isOne">;
def AllOnes : Is<"isAllOnes">;
def PowerOfTwo : Is<"isPowerOf2">;

class Like<string value> : NativeCodeCall<"$_builder.getIntegerAttr($0.getType(), " # value # ")">;
class Merged<string operator> : Like<"$0.getValue() " # operator # " $1.getValue()">;
def Negated : Like<"-$0.getValue()">;
def Log2 : Like<"$0.getValue().logBase2()">;
def MaskBelow : Like<"$0.getValue() - 1">;
def Amount : Like<"$1.getInt()">;
def Rest : Like<"$0.getType().getIntOrFloatBitWidth() - $1.getInt()">;

def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def SumIsBelowWidth : Constraint<CPred<
    "$0.getValue().getZExtValue() + $1.getValue().getZExtValue() < $0.getValue().getBitWidth()">>;

class Neutral<Op op, AttrConstraint unit> : Pat<(op $x, (ConstOp unit)), (replaceWithValue $x)>;
foreach op = [AddOp, SubOp, OrOp, XorOp, ShlOp, ShrOp] in
  def Zero#op : Neutral<op, Zero>;
def MulOne : Neutral<MulOp, One>;
def AndAllOnes : Neutral<AndOp, AllOnes>;

class Absorbing<Op op, AttrConstraint value> : Pat<(op $_, (ConstOp:$c value)), (replaceWithValue $c)>;
def MulZero : Absorbing<MulOp, Zero>;
def AndZero : Absorbing<AndOp, Zero>;
def OrAllOnes : Absorbing<OrOp, AllOnes>;

class Chain<Op op, string operator>
    : Pat<(op (op $x, (ConstOp $a)), (ConstOp $b)), (op $x, (ConstOp (Merged<operator> $a, $b)))>;
def AddChain : Chain<AddOp, "+">;
def MulChain : Chain<MulOp, "*">;
def AndChain : Chain<AndOp, "&">;
def OrChain : Chain<OrOp, "|">;
def XorChain : Chain<XorOp, "^">;
foreach op = [ShlOp, ShrOp] in
  def Twice#op : Pat<(op (op $x, (ConstOp $a)), (ConstOp $b)), (op $x, (ConstOp (Merged<"+"> $a, $b))),
                     [(SumIsBelowWidth $a, $b)]>;

def SubConstant : Pat<(SubOp $x, (ConstOp $c)), (AddOp $x, (ConstOp (Negated $c)))>;
def ReduceMul : Pat<(MulOp $x, (ConstOp PowerOfTwo:$c)), (ShlOp $x, (ConstOp (Log2 $c)))>;
def ReduceDiv : Pat<(DivOp $x, (ConstOp PowerOfTwo:$c)), (ShrOp $x, (ConstOp (Log2 $c)))>;
def ReduceRem : Pat<(RemOp $x, (ConstOp PowerOfTwo:$c)), (AndOp $x, (ConstOp (MaskBelow $c)))>;

def SubSelf : Pat<(SubOp $x, $x), (ConstOp (Like<"0"> $x))>;
def NegNeg : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;
def AddNeg : Pat<(AddOp (either $x, (NegOp $y))), (SubOp $x, $y)>;
def RoundTrip : Pat<(TruncateOp:$narrow (ExtendOp $x)), (replaceWithValue $x), [(SameType $narrow, $x)]>;
def Distribute : Pat<(MulOp (AddOp:$sum $x, (ConstOp $a)), (ConstOp $b)),
                     (AddOp (MulOp $x, (ConstOp $b)), (ConstOp (Merged<"*"> $a, $b))), [(HasOneUse $sum)]>;

def Eq : ConstantEnumCase<Predicate, "eq">;
def Lt : ConstantEnumCase<Predicate, "lt">;
def Ge : ConstantEnumCase<Predicate, "ge">;
def Gt : ConstantEnumCase<Predicate, "gt">;
def Le : ConstantEnumCase<Predicate, "le">;

def SwapGreater : Pat<(CompareOp Gt, $x, $y), (CompareOp Lt, $y, $x)>;
def SwapAtMost : Pat<(CompareOp Le, $x, $y), (CompareOp Ge, $y, $x)>;
def CompareDifference : Pat<(CompareOp Eq, (SubOp $x, $y), (ConstOp Zero)), (CompareOp Eq, $x, $y)>;
def SelectSame : Pat<(SelectOp $_, $x, $x), (replaceWithValue $x)>;

def LowerAbs : Pat<(AbsOp $x), (SelectOp (CompareOp Lt, $x, (ConstOp (Like<"0"> $x))), (NegOp $x), $x)>;
def LowerRotate : Pat<(RotateOp $x, $n),
                      (OrOp (ShlOp $x, (ConstOp (Amount $x, $n))), (ShrOp $x, (ConstOp (Rest $x, $n))))>;
def LowerClamp : Pattern<(ClampOp $x, $low, $high),
                         [(SelectOp:$raised (CompareOp Lt, $x, $low), $low, $x),
                          (SelectOp (CompareOp Lt, $high, $raised), $high, $raised)]>;
