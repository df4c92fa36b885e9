//! `APFloat`, and the functions of `<cmath>`.

use std::cmp::Ordering;
use std::ops::Neg;

use super::strings::interned;
use crate::{ApFloat, ApInt, FloatKind, Type};

macro_rules! native {
    ($($name:ident($($argument:ident),*): $ty:ty = $body:expr;)*) => {$(
        pub fn $name($($argument: $ty),*) -> $ty {
            $body
        }
    )*};
}

native! {
    f64_abs(value): f64 = value.abs();
    f64_sqrt(value): f64 = value.sqrt();
    f64_floor(value): f64 = value.floor();
    f64_ceil(value): f64 = value.ceil();
    f64_round(value): f64 = value.round();
    f64_exp(value): f64 = value.exp();
    f32_exp(value): f32 = value.exp();
    f64_log(value): f64 = value.ln();
    f32_log(value): f32 = value.ln();
    f64_log2(value): f64 = value.log2();
    f32_log2(value): f32 = value.log2();
    f64_pow(base, exponent): f64 = base.powf(exponent);
    f32_pow(base, exponent): f32 = base.powf(exponent);
    f64_remainder(value, divisor): f64 = value % divisor;
}

#[inline]
pub fn negated<T: Neg<Output = T>>(value: T) -> T {
    -value
}

/// The value without its fraction. C++ leaves it undefined outside the range of the integer type that it goes to.
#[inline]
pub fn whole_part(value: f64, least: f64, past_greatest: f64) -> Option<f64> {
    Some(value.trunc()).filter(|whole| (least..past_greatest).contains(whole))
}

/// As `printf` gives it for `%f`.
pub fn f64_text(value: f64) -> &'static str {
    match (value.is_nan(), value.is_sign_negative()) {
        (true, true) => "-nan",
        (true, false) => "nan",
        _ => interned(&format!("{value:.6}")),
    }
}

/// Whether the format has a NaN, which stands for an infinity where it has none.
fn has_nan(kind: FloatKind) -> bool {
    kind.width() >= 8
}

fn has_sign(kind: FloatKind) -> bool {
    kind != FloatKind::F8E8M0FNU
}

/// Fails where LLVM makes a float that its format cannot encode.
#[inline]
pub(super) fn float_of(kind: FloatKind, value: f64) -> Option<ApFloat> {
    let is_encodable =
        (has_nan(kind) || value.is_finite()) && (has_sign(kind) || value.is_sign_positive());
    is_encodable.then(|| ApFloat::from_f64(kind, value))
}

pub fn float_from_integer(ty: Type, value: u64) -> Option<ApFloat> {
    Some(ApFloat::from_int(
        ty.float_kind()?,
        &ApInt::from_u64(u64::BITS, value),
        false,
    ))
}

pub fn float_semantics(value: ApFloat) -> Type {
    Type::float(value.kind())
}

#[inline]
pub fn float_to_f64(value: ApFloat) -> f64 {
    match value.kind() {
        // This format's NaN has no payload, and LLVM does not give it one.
        FloatKind::F8E8M0FNU if value.is_nan() => f64::INFINITY,
        _ => value.to_f64(),
    }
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
    Some(value) == float_of(value.kind(), wanted)
}

/// The number of LLVM's `cmpResult`: less, equal, greater or unordered.
#[inline]
pub fn float_compare(left: ApFloat, right: ApFloat) -> Option<u32> {
    (left.kind() == right.kind()).then(|| match left.compare(right) {
        Some(Ordering::Less) => 0,
        Some(Ordering::Equal) => 1,
        Some(Ordering::Greater) => 2,
        None => 3,
    })
}

macro_rules! tests {
    ($($name:ident => $method:ident,)*) => {$(
        #[inline]
        pub fn $name(value: ApFloat) -> bool {
            value.$method()
        }
    )*};
}

tests! {
    float_is_negative => is_negative,
    float_is_zero => is_zero,
    float_is_nan => is_nan,
    float_is_signaling => is_signaling,
    float_is_infinite => is_infinite,
}

/// LLVM's answer goes through a sum that these formats cannot hold.
pub fn float_is_integer(value: ApFloat) -> Option<bool> {
    let kind = value.kind();
    (has_nan(kind) && has_sign(kind) && kind != FloatKind::F8E3M4).then(|| value.is_integer())
}

pub fn float_is_largest(value: ApFloat) -> bool {
    let huge = ApFloat::from_bits(FloatKind::F128, (0x7fff << 112) - 1);
    value.abs() == huge.convert_rounding(value.kind(), drr_builtin::Rounding::TowardZero)
}

pub fn float_quieted(value: ApFloat) -> ApFloat {
    value.quieted()
}

pub fn float_negate(value: ApFloat) -> Option<ApFloat> {
    has_sign(value.kind()).then(|| -value)
}

macro_rules! arithmetic {
    ($($name:ident $operator:tt,)*) => {$(
        pub fn $name(left: ApFloat, right: ApFloat) -> Option<ApFloat> {
            let kind = left.kind();
            let is_encodable = || float_of(kind, left.to_f64() $operator right.to_f64()).is_some();
            (kind == right.kind() && has_sign(kind) && (has_nan(kind) || is_encodable())).then(|| left $operator right)
        }
    )*};
}

arithmetic! {
    float_add +,
    float_subtract -,
    float_multiply *,
    float_divide /,
}
