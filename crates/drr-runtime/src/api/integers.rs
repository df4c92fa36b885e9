//! `APInt`. The table derives most of its methods from these few.
//!
//! Operands of different widths fail, as LLVM asserts, except in comparisons.

use std::cmp::Ordering;
use std::iter::repeat;

use super::types::MAX_INTEGER_WIDTH;
use crate::ApInt;

#[inline]
pub fn int_new(width: u32, value: u64, is_signed: bool) -> Option<ApInt> {
    (width <= MAX_INTEGER_WIDTH).then(|| {
        if is_signed {
            ApInt::from_i64(width, value as i64)
        } else {
            ApInt::from_u64(width, value)
        }
    })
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
    value.words().iter().map(|word| word.count_ones()).sum()
}

pub fn int_trailing_zeros(value: ApInt) -> u32 {
    let lowest = value.words().iter().zip(0..).find(|(word, _)| **word != 0);
    lowest.map_or(value.width(), |(word, position)| {
        position * 64 + word.trailing_zeros()
    })
}

#[inline]
fn compare_unsigned(left: &ApInt, right: &ApInt) -> Ordering {
    let by_words = || {
        left.words()
            .iter()
            .zip(right.words())
            .rev()
            .map(|(left, right)| left.cmp(right))
            .find(|order| order.is_ne())
    };
    left.active_bits()
        .cmp(&right.active_bits())
        .then_with(|| by_words().unwrap_or(Ordering::Equal))
}

#[inline]
pub fn int_equal(left: ApInt, right: ApInt) -> bool {
    compare_unsigned(&left, &right).is_eq()
}

#[inline]
pub fn int_unsigned_less(left: ApInt, right: ApInt) -> bool {
    compare_unsigned(&left, &right).is_lt()
}

pub fn int_signed_less(left: ApInt, right: ApInt) -> bool {
    match (left.is_negative(), right.is_negative()) {
        (false, false) => int_unsigned_less(left, right),
        (true, true) => int_unsigned_less(right.negated(), left.negated()),
        (is_left_negative, _) => is_left_negative,
    }
}

pub fn int_resize_unsigned(value: ApInt, width: u32) -> Option<ApInt> {
    (width <= MAX_INTEGER_WIDTH).then(|| ApInt::from_words(width, value.words().iter().copied()))
}

pub fn int_resize_signed(value: ApInt, width: u32) -> Option<ApInt> {
    match value.is_negative() {
        true => int_resize_unsigned(int_complement(value), width).map(int_complement),
        false => int_resize_unsigned(value, width),
    }
}

pub fn int_negate(value: ApInt) -> ApInt {
    value.negated()
}

pub fn int_complement(value: ApInt) -> ApInt {
    ApInt::from_words(value.width(), value.words().iter().map(|word| !word))
}

fn word_by_word(
    left: &ApInt,
    right: &ApInt,
    mut combine: impl FnMut(u64, u64) -> u64,
) -> Option<ApInt> {
    let words = left
        .words()
        .iter()
        .zip(right.words())
        .map(|(&left, &right)| combine(left, right));
    (left.width() == right.width()).then(|| ApInt::from_words(left.width(), words))
}

pub fn int_and(left: ApInt, right: ApInt) -> Option<ApInt> {
    word_by_word(&left, &right, |left, right| left & right)
}

pub fn int_add(left: ApInt, right: ApInt) -> Option<ApInt> {
    let mut carry = false;
    word_by_word(&left, &right, |left, right| {
        let sum;
        (sum, carry) = left.carrying_add(right, carry);
        sum
    })
}

pub fn int_multiply(left: ApInt, right: ApInt) -> Option<ApInt> {
    let mut product: super::List<u64> = smallvec::smallvec![0; left.words().len()];
    for (offset, &factor) in left
        .words()
        .iter()
        .enumerate()
        .filter(|(_, factor)| **factor != 0)
    {
        let mut carry = 0;
        for (sum, &word) in product[offset..].iter_mut().zip(right.words()) {
            (*sum, carry) = factor.carrying_mul_add(word, carry, *sum);
        }
    }
    (left.width() == right.width()).then(|| ApInt::from_words(left.width(), product))
}

/// Unsigned. Fails on zero, and on values of more than 128 bits.
pub fn int_divide(left: ApInt, right: ApInt) -> Option<ApInt> {
    let narrow = |value: &ApInt| {
        let high = value.words().get(1).copied().unwrap_or(0);
        (value.active_bits() <= 128)
            .then_some(u128::from(high) << 64 | u128::from(value.words()[0]))
    };
    let quotient = narrow(&left)?.checked_div(narrow(&right)?)?;
    (left.width() == right.width())
        .then(|| ApInt::from_words(left.width(), [quotient as u64, (quotient >> 64) as u64]))
}

pub fn int_shift_left(value: ApInt, count: u32) -> Option<ApInt> {
    let words =
        || std::iter::repeat_n(0, (count / 64) as usize).chain(value.words().iter().copied());
    let shifted = words()
        .zip([0].into_iter().chain(words()))
        .map(|(word, lower)| word << (count % 64) | lower.unbounded_shr(64 - count % 64));
    (count <= value.width()).then(|| ApInt::from_words(value.width(), shifted))
}

pub fn int_shift_right(value: ApInt, count: u32) -> Option<ApInt> {
    let words = || {
        value
            .words()
            .iter()
            .copied()
            .skip((count / 64) as usize)
            .chain(repeat(0))
    };
    let shifted = words()
        .zip(words().skip(1))
        .map(|(word, higher)| word >> (count % 64) | higher.unbounded_shl(64 - count % 64));
    (count <= value.width()).then(|| ApInt::from_words(value.width(), shifted))
}

pub fn greatest_common_divisor(left: i64, right: i64) -> i64 {
    let (mut kept, mut rest) = (left.unsigned_abs(), right.unsigned_abs());
    while rest != 0 {
        (kept, rest) = (rest, kept % rest);
    }
    kept.cast_signed()
}
