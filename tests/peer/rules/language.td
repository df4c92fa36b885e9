// Rules that together use all of the language. They exercise the compilers, and are not all sound arithmetic.
include "ops.td"

def HasOneUse : Constraint<CPred<"$0.hasOneUse()">, "used once">;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">, "of one type">;
def Differ : Constraint<CPred<"$0 != $1">, "different">;
class IntIs<int n> : ConstantAttr<I64Attr, !cast<string>(n)>;
class SplatOf<string n> : AttrConstraint<CPred<[{
  ::llvm::isa<::mlir::DenseFPElementsAttr>($_self) && ::llvm::cast<::mlir::DenseElementsAttr>($_self).isSplat() &&
  ::llvm::cast<::mlir::DenseElementsAttr>($_self).getSplatValue<::llvm::APFloat>().isExactlyValue(}] # n # ")">,
  "all " # n>;

// Nesting, repeated names and constraints

def NegNeg : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;
def SubNeg : Pat<(SubOp $x, (NegOp $y)), (AddOp $x, $y)>;
def MulSelf : Pat<(MulOp $x, $x), (SquareOp $x)>;
def SubOfAdd : Pat<(SubOp (AddOp $x, $y), $y), (replaceWithValue $x)>;
def Factor : Pat<(AddOp (MulOp $x, $y), (MulOp $x, $z)), (MulOp $x, (AddOp $y, $z))>;
def Fuse : Pat<(AddOp (MulOp:$product $x, $y), $z), (FmaOp $x, $y, $z), [(HasOneUse $product)]>;
def SqrtSquare : Pat<(SqrtOp (SquareOp F32:$x)), (AbsOp $x)>;
def StaticDivDiv : Pat<(DivOp (DivOp AnyStaticShapeTensor:$x, $y), $z), (DivOp $x, (MulOp $y, $z))>;
def SelectSame : Pat<(SelectOp $_, $x, $x), (replaceWithValue $x)>;
def AddNeg : Pat<(AddOp (either (NegOp $x), $y)), (SubOp $y, $x)>;

foreach inner = [NegOp, AbsOp] in
  def SquareOf # inner : Pat<(SquareOp (inner $x)), (SquareOp $x)>;

multiclass HoistNeg<Op binary> {
  def Left : Pat<(binary (NegOp $x), $y), (NegOp (binary $x, $y))>;
  def Both : Pat<(binary (NegOp $x), (NegOp $y)), (binary $x, $y)>;
}
defm HoistFromDiv : HoistNeg<DivOp>;

// Rank: by benefit, then by name, in which 9 comes before 10

def Tie10 : Pat<(MaxOp (SqrtOp $x), $y), (DivOp $x, $y)>;
def Tie9 : Pat<(MaxOp $x, (SqrtOp $y)), (SubOp $x, $y)>;
def Boosted : Pat<(MaxOp I32:$x, $y), (SelectOp (CompareOp $x, $y, ConstantEnumCase<Relation, "less">), $y, $x),
                  [], [], (addBenefit 5)>;

// Constants

def MulOne : Pat<(MulOp $x, (ConstOp SplatOf<"1.0">)), (replaceWithValue $x)>;
def SubSelf : Pat<(SubOp I32:$x, $x), (ConstOp ConstantAttr<I32Attr, "0">)>;
def AddConstants : Pat<(AddOp (ConstantLikeMatcher I32Attr:$a), (ConstantLikeMatcher I32Attr:$b)),
    (ConstOp (NativeCodeCall<[{$_builder.getI32IntegerAttr(::llvm::cast<::mlir::IntegerAttr>($0).getInt() +
                                                           ::llvm::cast<::mlir::IntegerAttr>($1).getInt())}]> $a, $b))>;
def NotConstant : Pat<(NotOp (ConstOp:$constant $_)), (replaceWithValue $constant), [(F32 $constant)]>;

// Attributes

def Product : NativeCodeCall<"$_builder.getI64IntegerAttr($0.getInt() * $1.getInt())">;
def ScaleOne : Pat<(ScaleOp $x, IntIs<1>, $_, $_), (replaceWithValue $x)>;
def ScaleScale : Pat<(ScaleOp (ScaleOp $x, $a, ConstBoolAttrFalse, $_), $b, $saturate, $label),
                     (ScaleOp $x, (Product $a, $b), $saturate, $label)>;
def ScaleNeg : Pat<(ScaleOp (NegOp $x), ConfinedAttr<I64Attr, [IntMinValue<3>]>:$factor, ConstBoolAttrTrue, IsNullAttr),
                   (ScaleOp $x, (NativeCodeCall<"$_builder.getI64IntegerAttr(-$0.getInt())"> $factor),
                            ConstBoolAttrFalse, ConstantStrAttr<StrAttr, "negated">)>;
def PermuteNothing : Pat<(PermuteOp $x, ConstantAttr<DenseI64ArrayAttr, "{0, 1}">), (replaceWithValue $x)>;
def PermuteTwice : Pat<(PermuteOp (PermuteOp $x, $first), $second), (replaceWithValue $x),
    [(Constraint<CPred<"$0.size() == 2 && $0[$1[0]] == 0">, "inverse"> $first, $second)]>;

// Enums and properties

def FlipGreater : Pat<(CompareOp $x, $y, Greater), (CompareOp $y, $x, Less)>;
def CompareNeg : Pat<(CompareOp (NegOp $x), (NegOp $y), $relation), (CompareOp $y, $x, $relation)>;
def RoundNeg : Pat<(RoundOp (NegOp $x), ConstantEnumCase<DirectionAttr, "up">),
                   (NegOp (RoundOp $x, ConstantEnumCase<DirectionAttr, "down">))>;
def RoundRound : Pat<(RoundOp (RoundOp $x, $direction), $_), (RoundOp $x, $direction)>;
def ShiftNothing : Pat<(ShiftOp $x, ConstantProp<I32Prop, "0">), (replaceWithValue $x)>;
def ShiftNeg : Pat<(ShiftOp (NegOp $x), $amount), (NegOp (ShiftOp $x, $amount))>;

// Result types and locations

def CastNothing : Pat<(CastOp:$result $x, $_), (replaceWithValue $x), [(SameType $result, $x)]>;
def CastCast : Pat<(CastOp (CastOp $x, ConstUnitAttr), $exact), (CastOp $x, $exact)>;
def CastNeg : Pat<(CastOp:$result (NegOp:$negation $x), $exact),
                  (NegOp (CastOp $x, $exact, (returnType $result)), (location $negation))>;
def IntegerSqrt : Pat<(SqrtOp I32:$x),
    (CastOp (SqrtOp (CastOp $x, ConstUnitAttr, (returnType "$_builder.getF32Type()")), (location "float")),
            ConstUnitAttr)>;

// Variadic and optional operands

def SumOfOne : Pat<(SumOp (variadic $x)), (replaceWithValue $x)>;
def SumOfTwo : Pat<(SumOp (variadic $x, (NegOp $y))), (SubOp $x, $y)>;
def SumOfSum : Pat<(NegOp (SumOp (variadic:$terms $x, $y, $x))), (SumOp $terms), [(Differ $x, $y)]>;
def SumOfSplit : Pat<(SumOp (variadic (SplitOp $x), $y)), (AddOp $x, $y)>;
def ClampNothing : Pat<(ClampOp $x, $low, $high), (replaceWithValue $x),
                       [(Constraint<CPred<"!$0 && !$1">, "unbounded"> $low, $high)]>;
def EmptySink : Pattern<(SinkOp $values), [], [(Constraint<CPred<"$0.empty()">, "empty"> $values)]>;

// Several results

def QuotientOnly : Pattern<(DivModOp:$results $x, $y), [(DivOp $x, $y), (replaceWithValue $x)],
                           [(HasNoUseOf:$results__1)]>;
def DivModNeg : Pattern<(DivModOp $x, (NegOp $y)),
    [(DivModOp:$plain $x, $y, (returnType $x, $x)), (NegOp $plain__0), (replaceWithValue $plain__1)]>;
def SortNot : Pat<(SortOp (NotOp $x), $y), (DivModOp $y, $x)>;
def Swapped : NativeCodeCall<"::llvm::SmallVector<::mlir::Value, 2>{$1, $0}", 2>;
def SortAbs : Pat<(SortOp (AbsOp $x), $y), (Swapped $x, $y)>;

// Native code that builds and edits ops

def BuildSub : NativeCodeCall<"::mlir::peer::SubOp::create($_builder, $_loc, $0, $1).getResult()">;
def FmaNeg : Pat<(FmaOp $x, $y, (NegOp $z)), (BuildSub (MulOp $x, $y), $z)>;
def Mark : NativeCodeCallVoid<[{$0.getDefiningOp()->setAttr("peer.factor", $1)}]>;
def AbsScale : Pat<(AbsOp (ScaleOp $x, $factor, $_, $_)), (SquareOp:$square $x), [], [(Mark $square, $factor)]>;

// Side effects, and one op that becomes many

def WriteBack : Pattern<(WriteOp $variable, (ReadOp $variable)), []>;

class Momentum<ConstantAttr nesterov, dag step> : Pattern<
    (MomentumOp $weights, $velocity, $rate, $gradient, $decay, nesterov),
    [(AddOp:$next $gradient, (MulOp (ReadOp $velocity, (returnType $gradient)), $decay)),
     (WriteOp $velocity, $next),
     (WriteOp $weights, (SubOp (ReadOp $weights, (returnType $gradient)), (MulOp $rate, step)))]>;
def PlainMomentum : Momentum<ConstBoolAttrFalse,
    (ScaleOp $next, IntIs<2>, ConstBoolAttrFalse, (NativeCodeCall<"::mlir::StringAttr()">))>;
def NesterovMomentum : Momentum<ConstBoolAttrTrue, (AddOp $gradient, (MulOp $next, $decay))>;

def RmsProp : Pattern<
    (RmsPropOp $weights, $mean, $rate, $gradient, $decay, $epsilon),
    [(ReadOp:$old $mean, (returnType $gradient)),
     (AddOp:$next $old, (MulOp (SubOp (SquareOp $gradient), $old), $decay)),
     (WriteOp $mean, $next),
     (WriteOp $weights, (SubOp (ReadOp $weights, (returnType $gradient)),
                               (DivOp (MulOp $rate, $gradient), (SqrtOp (AddOp $next, $epsilon)))))]>;
