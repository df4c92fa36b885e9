//! Folds that compute each element from those at the same position.
//!
//! The arithmetic is that of `arith`'s meanings. This file keeps out the numbers on which
//! TensorFlow's kernels may give something else.

use drr_meaning::Number::{self, Float, Integer};
use drr_runtime::{ApFloat, ApInt, Attr, FloatKind, Signedness, Type, TypeKind};
use smallvec::SmallVec;

use super::kernels::{self, Overflow};
use super::tabulate::{Dense, all_dense, broadcast_shape, element_at, tabulate};
use super::{Operation, Outcome, merging};
use crate::dialect::tf;

/// The ops that `arith` lacks.
const OTHERS: [&str; 3] = [tf::AbsOp::NAME, tf::SignOp::NAME, tf::SqrtOp::NAME];

/// The ops that take the two parts of a complex number each alone.
const BY_PARTS: [&str; 4] = [
    tf::AddV2Op::NAME,
    tf::SubOp::NAME,
    tf::NegOp::NAME,
    tf::EqualOp::NAME,
];

/// The ops that [`fold`] knows.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    kernels::names().chain(OTHERS)
}

pub(super) fn fold(op: &Operation<'_>) -> Option<Outcome> {
    let operands = op.constants.iter().map(|&constant| constant?.as_dense());
    let operands: SmallVec<[Dense; 2]> = operands.collect::<Option<_>>()?;
    apply(op.name, &operands, Overflow::Wrap, |_, _| true).map(Outcome::Constant)
}

/// The op `name` of two constants, if it folds, each element is finite and has not wrapped, and
/// the rule that merges them changes only rounding. A product is that of a shift and a scale.
pub(in crate::tensorflow) fn merge_constants(name: &str, left: Attr, right: Attr) -> Option<Attr> {
    let name = kernels::names().find(|&known| known == name)?;
    let is_safe = |operands: &[Number], result: &Number| {
        let (&[Float(left), Float(right)], &Float(result)) = (operands, result) else {
            return true;
        };
        let (kind, [left, right, result]) =
            (result.kind(), [left, right, result].map(ApFloat::to_f64));
        result.is_finite()
            && match name {
                tf::MulOp::NAME => merging::scale_can_go_first(kind, right, result),
                tf::SubOp::NAME => merging::sum_keeps_both(kind, left, -right, result),
                _ => merging::sum_keeps_both(kind, left, right, result),
            }
    };
    apply(
        name,
        &[left.as_dense()?, right.as_dense()?],
        Overflow::Refuse,
        is_safe,
    )
}

/// To the same type, or between integer types.
pub(super) fn cast(op: &Operation<'_>) -> Option<Outcome> {
    if op.operand_types == [op.result_type] {
        return Some(Outcome::Operand(0));
    }
    let operands: [Dense; 1] = all_dense(op.constants)?;
    let (from, to) = (operands[0].element_type(), op.result_type.element_type()?);
    let ((_, signedness), (width, _)) = (kernel_integer(from)?, kernel_integer(to)?);
    let resize = |numbers: &[Number]| match numbers {
        [Integer(bits)] if signedness == Signedness::Unsigned => Some(Integer(bits.zext(width))),
        [Integer(bits)] => Some(Integer(bits.sext(width))),
        _ => None,
    };
    map(resize, &operands, from, to).map(Outcome::Constant)
}

fn apply(
    name: &'static str,
    operands: &[Dense],
    overflow: Overflow,
    is_wanted: impl Fn(&[Number], &Number) -> bool,
) -> Option<Attr> {
    let element = operands.first()?.element_type();
    (operands
        .iter()
        .all(|operand| operand.element_type() == element))
    .then_some(())?;
    let part = match *element.kind() {
        TypeKind::Complex(part) => BY_PARTS.contains(&name).then_some(part)?,
        _ => element,
    };
    if OTHERS.contains(&name) {
        return map(
            |numbers| other(name, element, numbers),
            operands,
            part,
            element,
        );
    }
    let result = if kernels::is_comparison(name) {
        Type::bool()
    } else {
        element
    };
    let is_extreme = [tf::MaximumOp::NAME, tf::MinimumOp::NAME].contains(&name);
    kernels::with_function(name, part, overflow, |function| {
        let function = |numbers: &[Number]| match *numbers {
            // Which of 0 and -0 wins depends on whether the kernel uses vector instructions for it.
            [Float(x), Float(y)] if is_extreme && x != y && x.is_zero() && y.is_zero() => None,
            _ => function(numbers).filter(|result| is_wanted(numbers, result)),
        };
        map(function, operands, part, result)
    })
}

fn other(name: &str, element: Type, operands: &[Number]) -> Option<Number> {
    let is_signed = || Some(kernel_integer(element)?.1 != Signedness::Unsigned);
    Some(match (name, operands) {
        (tf::AbsOp::NAME, [Integer(x)]) if is_signed()? && x.is_negative() => Integer(-x),
        (tf::AbsOp::NAME, [Integer(x)]) => Integer(x.clone()),
        (tf::AbsOp::NAME, &[Float(x)]) => Float(x.abs()),
        (tf::SignOp::NAME, [Integer(x)]) => {
            let sign = if is_signed()? && x.is_negative() {
                -1
            } else {
                (!x.is_zero()).into()
            };
            Integer(ApInt::from_i64(x.width(), sign))
        }
        // The sign of a zero depends on whether the kernel uses vector instructions for it.
        (tf::SignOp::NAME, &[Float(x)]) if !x.is_zero() => {
            Float(ApFloat::from_f64(x.kind(), x.to_f64().signum()))
        }
        // Rounding twice does no harm, because `f64` has more than twice the digits of the narrower types.
        (tf::SqrtOp::NAME, &[Float(x)]) => Float(ApFloat::from_f64(x.kind(), x.to_f64().sqrt())),
        _ => return None,
    })
}

/// Applies `function` to each element of type `part`, or to each part of a complex one.
fn map(
    mut function: impl FnMut(&[Number]) -> Option<Number>,
    operands: &[Dense],
    part: Type,
    result: Type,
) -> Option<Attr> {
    let ty = Type::tensor(&broadcast_shape(operands)?, result);
    let (size, is_bool) = (part.storage_size()?, result == Type::bool());
    let parts = operands.first()?.element_size() / size;
    (part == Type::bool() || part.float_kind().is_some() || kernel_integer(part).is_some())
        .then_some(())?;
    tabulate(ty, operands, |at, data| {
        for index in 0..parts {
            let number =
                |operand: &Dense| decode(part, &element_at(operand, at)?[index * size..][..size]);
            let numbers: SmallVec<[Number; 2]> =
                operands.iter().map(number).collect::<Option<_>>()?;
            encode(&function(&numbers)?, data)?;
            // Complex numbers are equal if both parts are.
            if index > 0 && is_bool {
                let imaginary = data.pop()?;
                *data.last_mut()? &= imaginary;
            }
        }
        Some(())
    })
}

fn decode(ty: Type, bytes: &[u8]) -> Option<Number> {
    Some(match ty.float_kind() {
        Some(kind) => Float(unflushed(ApFloat::from_le_bytes(kind, bytes), false)?),
        None => Integer(ApInt::from_le_bytes(ty.bit_width()?, bytes)),
    })
}

fn encode(number: &Number, data: &mut Vec<u8>) -> Option<()> {
    match *number {
        Integer(ref bits) => data.extend(bits.le_bytes()),
        // The sign of a NaN differs between processors, and the output must not.
        Float(value) if value.is_nan() => {
            data.extend(ApFloat::from_f64(value.kind(), f64::NAN).le_bytes())
        }
        Float(value) => data.extend(unflushed(value, true)?.le_bytes()),
        _ => return None,
    }
    Some(())
}

/// The layout of an integer type that the kernels compute on.
fn kernel_integer(element: Type) -> Option<(u32, Signedness)> {
    let TypeKind::Integer { width, signedness } = *element.kind() else {
        return None;
    };
    [8, 16, 32, 64]
        .contains(&width)
        .then_some((width, signedness))
}

/// `value`, unless it is subnormal where the kernels compute: they flush those to zero on some
/// processors. They compute `f16` as `f32`, and no other float types.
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
