// Ops on constants, and constants that can be brought together.

class Fold<Op op, RustCall sum> : Pat<(op (Iconst $a), (Iconst $b)), (Iconst (sum $a, $b))>;
def FoldSub : Fold<Isub, ConstSub>;
// A division that would trap has no answer, and so stays.
def FoldUdiv : Fold<Udiv, ConstUdiv>;
def FoldSdiv : Fold<Sdiv, ConstSdiv>;
def FoldUrem : Fold<Urem, ConstUrem>;
def FoldSrem : Pat<(Srem (Iconst $a), (Iconst $b)), (Iconst (ConstSrem $a, $b)), [(ConstNe $b, -1)]>;

multiclass Associative<Op op, RustCall sum> {
  def Constants : Fold<op, sum>;
  def Chain : Pat<(op (op $x, (Iconst $a)), (Iconst $b)), (op $x, (Iconst (sum $a, $b)))>;
}
defm Add : Associative<Iadd, ConstAdd>;
defm Mul : Associative<Imul, ConstMul>;
defm And : Associative<Band, ConstAnd>;
defm Or : Associative<Bor, ConstOr>;
defm Xor : Associative<Bxor, ConstXor>;
defm Smin : Associative<Smin, RustCall<"std::cmp::min_by($0.as_int()?, $1.as_int()?, rt::ApInt::cmp_signed)">>;
defm Smax : Associative<Smax, RustCall<"std::cmp::max_by($0.as_int()?, $1.as_int()?, rt::ApInt::cmp_signed)">>;
defm Umin : Associative<Umin, RustCall<"std::cmp::min_by($0.as_int()?, $1.as_int()?, rt::ApInt::cmp_unsigned)">>;
defm Umax : Associative<Umax, RustCall<"std::cmp::max_by($0.as_int()?, $1.as_int()?, rt::ApInt::cmp_unsigned)">>;

def FoldNeg : Pat<(Ineg (Iconst $a)), (Iconst (ConstNeg $a))>;
def FoldNot : Pat<(Bnot (Iconst $a)), (Iconst (ConstNot $a))>;
def FoldAbs : Pat<(Iabs (Iconst $a)), (Iconst (RustCall<"$a.as_int()?.abs()">))>;
def FoldPopcnt : Pat<(Popcnt (Iconst $a)), (Iconst (RustCall<"$a.as_int()?.count_ones()">))>;

// As a sum, it can join a chain.
def SubConstant : Pat<(Isub $x, (Iconst IsNonZero:$a)), (Iadd $x, (Iconst (ConstNeg $a)))>;
def AddToDifference : Pat<(Iadd (Isub (Iconst $a), $x), (Iconst $b)), (Isub (Iconst (ConstAdd $a, $b)), $x)>;
def SubSumFromConstant : Pat<(Isub (Iconst $a), (Iadd $x, (Iconst $b))), (Isub (Iconst (ConstSub $a, $b)), $x)>;
def SubDifferenceFromConstant
    : Pat<(Isub (Iconst $a), (Isub (Iconst $b), $x)), (Iadd $x, (Iconst (ConstSub $a, $b)))>;
def MulNegated : Pat<(Imul (Ineg $x), (Iconst $a)), (Imul $x, (Iconst (ConstNeg $a)))>;
def XorComplement : Pat<(Bxor (Bnot $x), (Iconst $a)), (Bxor $x, (Iconst (ConstNot $a)))>;
def MaskDropsOr : Pat<(Band (Bor $x, (Iconst $a)), (Iconst:$mask $b)), (Band $x, $mask),
                      [(ConstEq (ConstAnd $a, $b), 0)]>;
