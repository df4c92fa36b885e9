//! `APFloat`, and the functions of `<cmath>`.

use std::cmp::Ordering;

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round};

use crate::{ApFloat, ApInt, FloatKind, Type};

pub const fn f64_abs(value: f64) -> f64 {
    value.abs()
}

pub fn f64_sqrt(value: f64) -> f64 {
    value.sqrt()
}

pub const fn f64_floor(value: f64) -> f64 {
    value.floor()
}

pub const fn f64_ceil(value: f64) -> f64 {
    value.ceil()
}

pub const fn f64_round(value: f64) -> f64 {
    value.round()
}

pub fn f64_exp(value: f64) -> f64 {
    value.exp()
}

pub fn f32_exp(value: f32) -> f32 {
    value.exp()
}

pub fn f64_log(value: f64) -> f64 {
    value.ln()
}

pub fn f32_log(value: f32) -> f32 {
    value.ln()
}

pub fn f64_log2(value: f64) -> f64 {
    value.log2()
}

pub fn f64_pow(base: f64, exponent: f64) -> f64 {
    base.powf(exponent)
}

pub fn f32_pow(base: f32, exponent: f32) -> f32 {
    base.powf(exponent)
}

pub fn f64_remainder(value: f64, divisor: f64) -> f64 {
    value % divisor
}

#[inline]
fn fits_f64(value: ApFloat) -> bool {
    value.kind().width() <= 64
}

/// Every format converts to this one exactly.
fn quad(value: ApFloat) -> Quad {
    Quad::from_bits(value.convert(FloatKind::F128).bits())
}

pub fn float_semantics(value: ApFloat) -> Type {
    Type::float(value.kind())
}

#[inline]
pub fn float_to_f64(value: ApFloat) -> f64 {
    value.to_f64()
}

pub fn float_bits(value: ApFloat) -> ApInt {
    ApInt::from_i128(value.kind().width(), value.bits().cast_signed())
}

#[inline]
pub fn float_is_identical(left: ApFloat, right: ApFloat) -> bool {
    left == right
}

/// Compares bits after rounding `wanted` to the value's format, so the zeros differ.
#[inline]
pub fn float_is_exactly(value: ApFloat, wanted: f64) -> bool {
    value == ApFloat::from_f64(value.kind(), wanted)
}

/// The number of LLVM's `cmpResult`: less, equal, greater or unordered.
#[inline]
pub fn float_compare(left: ApFloat, right: ApFloat) -> u32 {
    let order = match fits_f64(left) && fits_f64(right) {
        true => left.to_f64().partial_cmp(&right.to_f64()),
        false => quad(left).partial_cmp(&quad(right)),
    };
    match order {
        Some(Ordering::Less) => 0,
        Some(Ordering::Equal) => 1,
        Some(Ordering::Greater) => 2,
        None => 3,
    }
}

#[inline]
pub fn float_is_negative(value: ApFloat) -> bool {
    value.to_f64().is_sign_negative()
}

pub fn float_is_integer(value: ApFloat) -> bool {
    let value = quad(value);
    value.is_finite() && value.round_to_integral(Round::TowardZero).value == value
}

/// Whether the next encoding is no longer a finite number of greater magnitude.
pub fn float_is_largest(value: ApFloat) -> bool {
    if value.kind() == FloatKind::F80 {
        return rustc_apfloat::ieee::X87DoubleExtended::from_bits(value.bits()).is_largest();
    }
    let (own, next) = (
        quad(value),
        quad(ApFloat::from_bits(
            value.kind(),
            value.bits().wrapping_add(1),
        )),
    );
    own.is_finite() && !(next.is_finite() && next.abs() > own.abs())
}

pub fn float_negate(value: ApFloat) -> ApFloat {
    match fits_f64(value) {
        true => ApFloat::from_f64(value.kind(), -value.to_f64()),
        false => ApFloat::from_bits(value.kind(), value.bits() ^ 1 << (value.kind().width() - 1)),
    }
}

/// Rounding twice is harmless for the formats narrower than `f64`, which has over twice their precision.
/// `f80` and `f128` fail.
fn arithmetic(left: ApFloat, right: ApFloat, compute: fn(f64, f64) -> f64) -> Option<ApFloat> {
    (left.kind() == right.kind() && fits_f64(left))
        .then(|| ApFloat::from_f64(left.kind(), compute(left.to_f64(), right.to_f64())))
}

pub fn float_add(left: ApFloat, right: ApFloat) -> Option<ApFloat> {
    arithmetic(left, right, |left, right| left + right)
}

pub fn float_multiply(left: ApFloat, right: ApFloat) -> Option<ApFloat> {
    arithmetic(left, right, |left, right| left * right)
}

pub fn float_divide(left: ApFloat, right: ApFloat) -> Option<ApFloat> {
    arithmetic(left, right, |left, right| left / right)
}
