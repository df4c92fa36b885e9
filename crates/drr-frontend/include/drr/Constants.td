// Tests and sums on integer constants of any width, and on splats of them.
//
// An argument is a constant's attribute, a bare number or another sum. Two constants must be of one width, and a bare
// number must fit it. A sum that has no answer, such as a division by zero, stops the rule.
#ifndef DRR_CONSTANTS_TD
#define DRR_CONSTANTS_TD

include "mlir/IR/PatternBase.td"

// Tests of one constant, as in `(Iconst IsPowerOfTwo:$c)`.

class _ConstTest<string test, string words>
    : AttrConstraint<RustPred<"$_self.as_int().is_some_and(|bits| " # test # ")">, words>;

def IsNonZero : _ConstTest<"!bits.is_zero()", "not zero">;
def IsAllOnes : _ConstTest<"bits.is_all_ones()", "all ones">;
def IsNegative : _ConstTest<"bits.is_negative()", "negative">;
def IsNonNegative : _ConstTest<"!bits.is_negative()", "not negative">;
// Read as unsigned, so the sign bit alone is one.
def IsPowerOfTwo : _ConstTest<"bits.is_power_of_two()", "a power of two">;
// One or more ones at the low end, and nothing else.
def IsLowMask : _ConstTest<"!bits.is_zero() && bits.count_ones() == bits.active_bits()", "a mask of low bits">;
def IsSignedMin : _ConstTest<"bits.is_negative() && bits.is_power_of_two()", "the least signed number">;
def IsSignedMax : _ConstTest<"!bits.is_negative() && (!bits).is_power_of_two()", "the greatest signed number">;

// Tests of two, for a rule's list of constraints: `[(ConstUlt $count, (WidthOf $x))]`.

class _ConstComparison<string test>
    : Constraint<RustPred<"let (left, right) = rt::api::bits_of_both($0, $1)?; " # test>>;

def ConstEq : _ConstComparison<"left == right">;
def ConstNe : _ConstComparison<"left != right">;
def ConstUlt : _ConstComparison<"left.ult(&right)">;
def ConstUle : _ConstComparison<"left.ule(&right)">;
def ConstSlt : _ConstComparison<"left.slt(&right)">;
def ConstSle : _ConstComparison<"left.sle(&right)">;

// Sums, which wrap: `(Iconst (ConstAdd $a, $b))`.

class _ConstSum<string sum> : RustCall<"rt::api::sum_of_two($0, $1, |left, right| " # sum # ")?">;
class _ConstShift<string shift> : RustCall<"rt::api::shifted($0, $1, rt::ApInt::" # shift # ")?">;

def ConstNeg : RustCall<"rt::api::sum_of_one($0, |bits| Some(-bits))?">;
def ConstNot : RustCall<"rt::api::sum_of_one($0, |bits| Some(!bits))?">;
def ConstAdd : _ConstSum<"Some(left + right)">;
def ConstSub : _ConstSum<"Some(left - right)">;
def ConstMul : _ConstSum<"Some(left * right)">;
def ConstAnd : _ConstSum<"Some(left & right)">;
def ConstOr : _ConstSum<"Some(left | right)">;
def ConstXor : _ConstSum<"Some(left ^ right)">;
def ConstUdiv : _ConstSum<"left.udiv(&right)">;
def ConstUrem : _ConstSum<"left.urem(&right)">;
def ConstSrem : _ConstSum<"left.srem(&right)">;
// The least number divided by -1 has no answer.
def ConstSdiv : _ConstSum<"left.sdiv(&right).filter(|it| !(it.is_negative() && left.is_negative() && right.is_negative()))">;

// The count may have any width, and must be below that of the constant.
def ConstShl : _ConstShift<"shl">;
def ConstLshr : _ConstShift<"lshr">;
def ConstAshr : _ConstShift<"ashr">;

// The constant `$0`, extended or truncated to the width of the value `$1`.
def ConstZext : RustCall<"rt::api::bits_of($0)?.zext(rt::api::element_width($_ir.value_type($1))?)">;
def ConstSext : RustCall<"rt::api::bits_of($0)?.sext(rt::api::element_width($_ir.value_type($1))?)">;

// These give bare numbers, which take the type that their place needs.

// The position of the highest set bit.
def Log2 : RustCall<"i64::from(rt::api::bits_of($0)?.active_bits().checked_sub(1)?)">;
def TrailingZeros : RustCall<"i64::from(rt::api::bits_of($0)?.trailing_zeros())">;
// The width of a value, or of its elements. `index` has none.
def WidthOf : RustCall<"i64::from(rt::api::element_width($_ir.value_type($0))?)">;

#endif
