// Right rules, one a line. build.rs makes their mutants.
include "numbers.td"

def AddZero : Pat<(Arith_AddIOp $x, (ConstantLikeMatcher Is<"0.0">), $_), (replaceWithValue $x)>;
def MulMinusOne : Pat<(Arith_MulIOp $x, (ConstantLikeMatcher Is<"-1.0">), $_), (Arith_SubIOp (Arith_ConstantOp (Number<"0.0"> $x)), $x, Overflow<"none">)>;
def AddSelf : Pat<(Arith_AddIOp $x, $x, $flags), (Arith_ShLIOp $x, (Arith_ConstantOp (Number<"1.0"> $x)), $flags), [(NotBool $x)]>;
def SubOfAdd : Pat<(Arith_SubIOp (Arith_AddIOp $x, $y, $_), $y, $_), (replaceWithValue $x)>;
def AddOfNegation : Pat<(Arith_AddIOp $x, (Arith_SubIOp (ConstantLikeMatcher Is<"0.0">), $y, $_), $_), (Arith_SubIOp $x, $y, Overflow<"none">)>;
def MergeAdds : Pat<(Arith_AddIOp (Arith_AddIOp $x, (ConstantLikeMatcher AnyAttr:$a), $_), (ConstantLikeMatcher AnyAttr:$b), $_), (Arith_AddIOp $x, (Arith_ConstantOp (Compute<"a + b"> $a, $b)), Overflow<"none">)>;
def Factor : Pat<(Arith_SubIOp (Arith_MulIOp $x, $y, $_), (Arith_MulIOp $x, $z, $_), $_), (Arith_MulIOp $x, (Arith_SubIOp $y, $z, Overflow<"none">), Overflow<"none">)>;
def MulToShift : Pat<(Arith_MulIOp $x, (ConstantLikeMatcher AnyAttr:$c), $_), (Arith_ShLIOp $x, (Arith_ConstantOp (Log2 $c)), Overflow<"none">), [(IsPowerOfTwo $c)]>;
def DivToShift : Pat<(Arith_DivUIOp $x, (ConstantLikeMatcher AnyAttr:$c), $exact), (Arith_ShRUIOp $x, (Arith_ConstantOp (Log2 $c)), $exact), [(IsPowerOfTwo $c)]>;
def RemToMask : Pat<(Arith_RemUIOp $x, (ConstantLikeMatcher AnyAttr:$c)), (Arith_AndIOp $x, (Arith_ConstantOp (Compute<"a - 1"> $c, $c))), [(IsPowerOfTwo $c)]>;
def ShiftBack : Pat<(Arith_ShRUIOp (Arith_ShLIOp $x, $n, Overflow<"nuw">), $n, $_), (replaceWithValue $x)>;
def DivideBack : Pat<(Arith_DivSIOp (Arith_MulIOp $x, $y, Overflow<"nsw">), $y, $_), (replaceWithValue $x)>;
def Absorb : Pat<(Arith_OrIOp $x, (Arith_AndIOp $x, $y)), (replaceWithValue $x)>;
def OrMinusAnd : Pat<(Arith_SubIOp (Arith_OrIOp $x, $y), (Arith_AndIOp $x, $y), $_), (Arith_XOrIOp $x, $y)>;
def NotPlusOne : Pat<(Arith_AddIOp (Arith_XOrIOp $x, (ConstantLikeMatcher Is<"-1.0">)), (ConstantLikeMatcher Is<"1.0">), $_), (Arith_SubIOp (Arith_ConstantOp (Number<"0.0"> $x)), $x, Overflow<"none">)>;
def SelectLesser : Pat<(SelectOp (Arith_CmpIOp If<"slt">, $x, $y), $x, $y), (Arith_MinSIOp $x, $y)>;
def CompareDifference : Pat<(Arith_CmpIOp If<"slt">, (Arith_SubIOp $x, $y, Overflow<"nsw">), (ConstantLikeMatcher Is<"0.0">)), (Arith_CmpIOp If<"slt">, $x, $y)>;
def CompareWidened : Pat<(Arith_CmpIOp If<"slt">, (Arith_ExtUIOp $x), (Arith_ExtUIOp $y)), (Arith_CmpIOp If<"ult">, $x, $y), [(SameType $x, $y)]>;
def AndOfWidened : Pat<(Arith_AndIOp (Arith_ExtSIOp $x), (Arith_ExtSIOp $y)), (Arith_ExtSIOp (Arith_AndIOp $x, $y)), [(SameType $x, $y)]>;
def BoolAdd : Pat<(Arith_AddIOp $x, $y, $_), (Arith_XOrIOp $x, $y), [(IsBool $x)]>;
def ThroughFloat : Pat<(Arith_FPToSIOp:$result (Arith_SIToFPOp:$float $x)), (replaceWithValue $x), [(SameType $result, $x), (F32 $float), (AtMostBits<16> $x)]>;
def AddMinusZero : Pat<(Arith_AddFOp $x, (ConstantLikeMatcher Is<"-0.0">), $_), (replaceWithValue $x)>;
def AddAnyZero : Pat<(Arith_AddFOp $x, (ConstantLikeMatcher Is<"0.0">), FastMath<"nsz">), (replaceWithValue $x)>;
def SubSelf : Pat<(Arith_SubFOp $x, $x, FastMath<"nnan">), (Arith_ConstantOp (Number<"0.0"> $x))>;
def Halve : Pat<(Arith_DivFOp $x, (ConstantLikeMatcher Is<"2.0">), $_), (Arith_MulFOp $x, (Arith_ConstantOp (Number<"0.5"> $x)), FastMath<"none">)>;
def SubNegation : Pat<(Arith_SubFOp $x, (Arith_NegFOp $y, $_), $_), (Arith_AddFOp $x, $y, FastMath<"none">)>;
def NotLess : Pat<(Arith_XOrIOp (Arith_CmpFOp IfFloats<"olt">, $x, $y, $_), (ConstantLikeMatcher Is<"1.0">)), (Arith_CmpFOp IfFloats<"uge">, $x, $y, FastMath<"none">)>;
