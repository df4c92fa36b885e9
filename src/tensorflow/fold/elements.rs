//! The numbers that every processor computes alike on, to and from their bytes.

use drr_meaning::Number::{self, Float, Integer};
use drr_runtime::{ApFloat, ApInt, FloatKind, Signedness, Type, TypeKind};

pub(super) fn decode(ty: Type, bytes: &[u8]) -> Option<Number> {
    Some(match ty.float_kind() {
        Some(kind) => Float(decode_float(kind, bytes)?),
        None => Integer(ApInt::from_le_bytes(ty.bit_width()?, bytes)),
    })
}

pub(super) fn encode(number: &Number, data: &mut Vec<u8>) -> Option<()> {
    match *number {
        Integer(ref bits) => data.extend(bits.le_bytes()),
        Float(value) => encode_float(value, data)?,
        _ => return None,
    }
    Some(())
}

#[inline(always)]
pub(super) fn decode_float(kind: FloatKind, bytes: &[u8]) -> Option<ApFloat> {
    let bytes = bytes.get(..kind.width().div_ceil(8) as usize)?;
    unflushed(ApFloat::from_le_bytes(kind, bytes), false)
}

#[inline(always)]
pub(super) fn encode_float(value: ApFloat, data: &mut Vec<u8>) -> Option<()> {
    let kind = value.kind();
    let value = match value.is_nan() {
        // The sign of a NaN differs between processors, and the output must not.
        true => ApFloat::from_f64(kind, f64::NAN),
        false => unflushed(value, true)?,
    };
    data.extend_from_slice(&value.bits().to_le_bytes()[..kind.width().div_ceil(8) as usize]);
    Some(())
}

/// The layout of an integer type that the kernels compute on.
pub(super) fn kernel_integer(element: Type) -> Option<(u32, Signedness)> {
    let TypeKind::Integer { width, signedness } = *element.kind() else {
        return None;
    };
    [8, 16, 32, 64]
        .contains(&width)
        .then_some((width, signedness))
}

/// `value`, unless it is subnormal where the kernels compute: they flush those to zero on some
/// processors. They compute `f16` as `f32`, and no other float types.
#[inline(always)]
fn unflushed(value: ApFloat, is_rounded: bool) -> Option<ApFloat> {
    let smallest_normal = match value.kind() {
        FloatKind::F16 | FloatKind::BF16 | FloatKind::F32 => f64::from(f32::MIN_POSITIVE),
        FloatKind::F64 => f64::MIN_POSITIVE,
        _ => return None,
    };
    let size = value.to_f64().abs();
    let may_be_subnormal = size < smallest_normal || is_rounded && size == smallest_normal;
    (size == 0.0 || !may_be_subnormal).then_some(value)
}
