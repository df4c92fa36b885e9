// Each kind of fault that has shipped in a real compiler, beside the rule as it should be.
// A name that starts with `Wrong`, `Right` or `Unchecked` gives the verdict.
include "calc.td"

defvar Constant = ConstantLikeMatcher;

class MergeAdds<dag result> : Pat<
    (Arith_AddIOp (Arith_AddIOp $x, (Constant AnyAttr:$a), $flags), (Constant AnyAttr:$b), $flags), result>;
defvar Sum = (Arith_ConstantOp (Compute<"a + b"> $a, $b));
def WrongFlagsKept : MergeAdds<(Arith_AddIOp $x, Sum, $flags)>;
def RightFlagsDropped : MergeAdds<(Arith_AddIOp $x, Sum)>;

def WrongThroughNarrower : Pat<(Arith_ExtSIOp:$r (Arith_TruncIOp $x, $_)), (replaceWithValue $x), [(SameType $r, $x)]>;
def RightThroughNarrower : Pat<(Arith_ExtSIOp:$r (Arith_TruncIOp $x, Overflow<"nsw">)), (replaceWithValue $x), [(SameType $r, $x)]>;
def WrongThroughIndex : Pat<(Arith_IndexCastOp:$r (Arith_IndexCastOp AnySignlessInteger:$x)), (replaceWithValue $x), [(SameType $r, $x)]>;
def RightThroughIndex : Pat<(Arith_IndexCastOp:$r (Arith_IndexCastOp AnySignlessInteger:$x)), (replaceWithValue $x),
                            [(SameType $r, $x), (AtMostBits<64> $x)]>;

def WrongButForBool : Pat<(Arith_MulIOp $x, $y, $_), (Arith_AndIOp $x, $y)>;
def RightForBool : Pat<(Arith_MulIOp $x, $y, $_), (Arith_AndIOp $x, $y), [(IsBool $x)]>;
def WrongOnlyForBool : Pat<(Arith_AddIOp $x, $x, $_), (Arith_ShLIOp $x, (Arith_ConstantOp (Number<"1.0"> $x)))>;

class MergeShifts<Op shift, dag first, dag second, dag result> : Pat<(shift (shift $x, first), second), result>;
def WrongShiftToPoison : MergeShifts<Arith_ShLIOp, (Constant IsBelowWidth:$a), (Constant IsBelowWidth:$b), (Arith_ShLIOp $x, Sum)>;
def RightShiftFromPoison : Pat<(Arith_ShLIOp $x, (Constant IsWidth), $_), (Arith_ConstantOp (Number<"0.0"> $x))>;
def IsWidthOf : Constraint<RustPred<"$1.as_i64()? == i64::from(width($_ir.value_type($0))?)">>;
def WrongShiftWraps : Pat<(Shl $x, (Const $n)), (Const ConstantAttr<I64Attr, "0">), [(IsWidthOf $x, $n)]>;
def RightShiftWraps : Pat<(Shl $x, (Const $n)), (replaceWithValue $x), [(IsWidthOf $x, $n)]>;

def WrongForMinusZero : Pat<(Arith_AddFOp $x, (Constant Is<"0.0">), $_), (replaceWithValue $x)>;
def WrongForNan : Pat<(Arith_CmpFOp IfFloats<"oeq">, $x, $x, $_), (Arith_CmpFOp IfFloats<"true">, $x, $x)>;
def WrongForInfinity : Pat<(Arith_CmpFOp IfFloats<"ogt">, (Arith_AddFOp $x, $x, $_), $x, $_),
                           (Arith_CmpFOp IfFloats<"ogt">, $x, (Arith_ConstantOp (Number<"0.0"> $x)))>;
def RightEitherZero : Pat<(Arith_MaxNumFOp $x, $y, $flags), (Arith_MaxNumFOp $y, $x, $flags)>;
def WrongEitherZero : Pat<(Arith_MaximumFOp $x, $y, FastMath<"nnan">), (Arith_MaxNumFOp $x, $y)>;

def WrongRoundsTwice : Pat<(Arith_TruncFOp:$r (Arith_TruncFOp F64:$x)), (Arith_TruncFOp $x), [(F16 $r)]>;
def WrongRoundsAnIntegerTwice : Pat<(Arith_TruncFOp:$r (Arith_SIToFPOp I64:$x)), (Arith_SIToFPOp $x), [(F32 $r)]>;

class Reassociate<Op outer> : Pat<(Arith_AddFOp (Arith_AddFOp $x, $y), $z), (Arith_AddFOp $x, (outer $y, $z))>;
def WrongReassociates : Reassociate<Arith_AddFOp>;
def RightChangesRounding : Reassociate<Arith_AddFOp>, ChangesRounding;
def WrongChangesMoreThanRounding : Reassociate<Arith_SubFOp>, ChangesRounding;
def WrongRoundsNanAway : Pat<(Arith_SubFOp $x, $x), (Arith_ConstantOp (Number<"0.0"> $x))>, ChangesRounding;
def RightByReciprocal : Pat<(Arith_DivFOp $x, (Constant Is<"3.0">), FastMath<"arcp">),
                            (Arith_MulFOp $x, (Arith_ConstantOp (Number<"1.0 / 3.0"> $x)))>;

def WrongLosesRoundingMode : Pat<(Arith_TruncFOp (Arith_NegFOp (Arith_NegFOp $x, $_), $_), $_, $_), (Arith_TruncFOp $x)>;
def WrongLosesDirection : Pat<(Add (Step $x, $_), $y), (Step (Add $x, $y))>;
def RightKeepsDirection : Pat<(Add (Step $x, $down), $y), (Step (Add $x, $y), $down)>;

def ScalarZero : NativeCodeCall<"$_builder.getIntegerAttr(::mlir::getElementTypeOrSelf($0), 0)">;
def WrongScalarForVector : Pat<(Arith_MulIOp $x, (Constant Is<"-1.0">), $_), (Arith_SubIOp (Arith_ConstantOp (ScalarZero $x)), $x)>;

def WrongTwoWidths : Pat<(Arith_OrIOp (Arith_ExtUIOp $x), (Arith_ExtUIOp $y)), (Arith_ExtUIOp (Arith_OrIOp $x, $y))>;
def WrongExtendsToIndex : Pat<(SelectOp I1:$c, (Constant Is<"1.0">), (Constant Is<"0.0">)), (Arith_ExtUIOp $c)>;

def IsStatic : Constraint<CPred<"::llvm::cast<::mlir::ShapedType>($0.getType()).hasStaticShape()">>;
class Cancel<list<dag> guards> : Pat<(TensorSub:$r (TensorAdd $x, $y), $y), (replaceWithValue $x), guards>;
def WrongBroadcast : Cancel<[]>;
def WrongDynamicBroadcast : Cancel<[(SameType $r, $x)]>;
def RightBroadcast : Cancel<[(SameType $x, $y), (SameType $r, $x), (IsStatic $x)]>;

def WrongLosesTrap : Pat<(Div (Const:$zero ConstantAttr<I64Attr, "0">), $x), (replaceWithValue $zero)>;
def RightKeepsTrap : Pat<(Div (Add $x, (Const ConstantAttr<I64Attr, "0">)), $y), (Div $x, $y)>;

def RightWithoutPoison : Pat<(PlainAndThen $a, $b), (PlainAnd $a, $b)>;
def WrongWithPoison : Pat<(LazyAndThen $a, $b), (LazyAnd $a, $b)>;

def WrongInOneOrder : Pat<(Arith_SubIOp (either $x, (Constant Is<"0.0">)), $_), (replaceWithValue $x)>;
def WrongAtOneConstant : Pat<(Mul $x, (Const ConstantAttr<I64Attr, "123456789">)), (replaceWithValue $x)>;
// Too many cases and numbers to meet by chance, and wrong only in `i8`, where 200 is negative.
class Test<string predicate, int number> { dag of = (Arith_CmpIOp If<predicate>, $x, (Arith_ConstantOp number)); }
def WrongBehindManyConstants : Pat<
    (Arith_AndIOp (Arith_AndIOp Test<"sge", 48>.of, Test<"ule", 200>.of), (Arith_AndIOp Test<"ne", 77>.of, Test<"ne", 91>.of)),
    (Arith_AndIOp (Arith_AndIOp Test<"sge", 48>.of, Test<"sle", 200>.of), (Arith_AndIOp Test<"ne", 77>.of, Test<"ne", 91>.of))>;
def WrongUsesTheOverflow : Pattern<(Arith_AddUIExtendedOp I1:$x, $y), [(Arith_AddIOp $x, $y), (replaceWithValue $x)]>;
def RightIgnoresTheOverflow : Pattern<(Arith_AddUIExtendedOp:$r $x, $y), [(Arith_AddIOp $x, $y), (replaceWithValue $x)], [(HasNoUseOf:$r__1)]>;
def WrongPanics : Pat<(Hash $x), (RustCall<"if $_ir.value_type($0) == rt::Type::bool() { panic!(\"too narrow\") } $0"> $x)>;

def UncheckedWithoutMeaning : Pat<(Hash (Hash $x)), (Hash $x)>;
def WrongTypeWithoutMeaning : Pat<(Hash (Arith_ExtUIOp $x)), (Hash $x)>;
def UncheckedNeverFires : Pat<(Add $x, $y), (Mul $x, $y), [(Constraint<RustPred<"width($_ir.value_type($0))? == 0">> $x)]>;

// Wrong for a few inputs of the 2^32, which only a solver finds.
def RareInteger : Pat<(Arith_CmpIOp If<"eq">, (Arith_XOrIOp (Arith_MulIOp I32:$x, (Constant Is<"40503.0">)), $x), (Constant Is<"1462462662.0">)),
                      (Arith_CmpIOp If<"ne">, $x, $x)>;
def RareFloat : Pat<(Arith_CmpFOp IfFloats<"oeq">, (Arith_AddFOp F32:$x, (Constant Is<"1234.5">)), (Constant Is<"98765.25">)),
                    (Arith_CmpFOp IfFloats<"false">, $x, $x)>;
