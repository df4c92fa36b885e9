//! `APInt`, and the arithmetic on native integers that the table cannot spell. It derives the rest from these few.
//!
//! An `APInt` has at least one bit here: LLVM asserts or is undefined on most uses of one that has none.

use super::types::MAX_INTEGER_WIDTH;
use crate::ApInt;

#[inline]
fn valid_width(width: u32) -> Option<u32> {
    (1..=MAX_INTEGER_WIDTH).contains(&width).then_some(width)
}

/// LLVM asserts that the operands of most operations are as wide as each other.
#[inline]
fn alike(left: ApInt, right: ApInt) -> Option<(ApInt, ApInt)> {
    (left.width() == right.width()).then_some((left, right))
}

#[inline]
pub fn int_new(width: u32, value: u64, is_signed: bool, may_truncate: bool) -> Option<ApInt> {
    let whole = ApInt::from_u64(u64::BITS, value);
    let resize = if is_signed { ApInt::sext } else { ApInt::zext };
    let resized = resize(&whole, valid_width(width)?);
    (may_truncate || resize(&resized, u64::BITS) == whole).then_some(resized)
}

#[inline]
pub fn int_width(value: ApInt) -> u32 {
    value.width()
}

#[inline]
pub fn int_signed(value: ApInt) -> Option<i64> {
    value.to_i64()
}

#[inline]
pub fn int_unsigned(value: ApInt) -> Option<u64> {
    value.to_u64()
}

#[inline]
pub fn int_active_bits(value: ApInt) -> u32 {
    value.active_bits()
}

#[inline]
pub fn int_is_negative(value: ApInt) -> bool {
    value.is_negative()
}

#[inline]
pub fn int_count_ones(value: ApInt) -> u32 {
    value.count_ones()
}

pub fn int_trailing_zeros(value: ApInt) -> u32 {
    value.trailing_zeros()
}

#[inline]
pub fn int_unsigned_order(left: ApInt, right: ApInt) -> i32 {
    left.cmp_unsigned(&right) as i32
}

#[inline]
pub fn int_signed_order(left: ApInt, right: ApInt) -> i32 {
    left.cmp_signed(&right) as i32
}

pub fn int_resize_unsigned(value: ApInt, width: u32) -> Option<ApInt> {
    Some(value.zext(valid_width(width)?))
}

pub fn int_resize_signed(value: ApInt, width: u32) -> Option<ApInt> {
    Some(value.sext(valid_width(width)?))
}

#[inline]
pub fn int_negate(value: ApInt) -> ApInt {
    -value
}

#[inline]
pub fn int_complement(value: ApInt) -> ApInt {
    !value
}

/// Defines functions of two operands of one width.
macro_rules! of_one_width {
    ($($name:ident($left:ident, $right:ident) -> $result:ty = $body:expr;)*) => {$(
        #[inline]
        pub fn $name($left: ApInt, $right: ApInt) -> Option<$result> {
            let ($left, $right) = alike($left, $right)?;
            Some($body)
        }
    )*};
}

of_one_width! {
    int_equal(left, right) -> bool = left == right;
    int_unsigned_less(left, right) -> bool = left.ult(&right);
    int_signed_less(left, right) -> bool = left.slt(&right);
    int_add(left, right) -> ApInt = left + right;
    int_subtract(left, right) -> ApInt = left - right;
    int_multiply(left, right) -> ApInt = left * right;
    int_and(left, right) -> ApInt = left & right;
    int_or(left, right) -> ApInt = left | right;
    int_xor(left, right) -> ApInt = left ^ right;
    int_unsigned_quotient(left, right) -> ApInt = left.udiv(&right)?;
    int_unsigned_remainder(left, right) -> ApInt = left.urem(&right)?;
    int_signed_quotient(left, right) -> ApInt = left.sdiv(&right)?;
    int_signed_remainder(left, right) -> ApInt = left.srem(&right)?;
}

pub fn int_shift_left(value: ApInt, count: u32) -> Option<ApInt> {
    (count <= value.width()).then(|| value << count)
}

pub fn int_shift_right(value: ApInt, count: u32) -> Option<ApInt> {
    (count <= value.width()).then(|| value.lshr(count))
}

pub fn greatest_common_divisor(mut kept: u64, mut rest: u64) -> u64 {
    while rest != 0 {
        (kept, rest) = (rest, kept % rest);
    }
    kept
}

pub fn least_common_multiple(left: u64, right: u64) -> Option<u64> {
    (left / greatest_common_divisor(left, right).max(1)).checked_mul(right)
}
