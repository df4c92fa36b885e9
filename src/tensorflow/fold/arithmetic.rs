//! Folds that compute each element from those at the same position.
//!
//! The arithmetic is that of `arith`'s meanings, but for the numbers on which TensorFlow's kernels may
//! give something else.

use drr_meaning::Number::{self, Float, Integer};
use drr_runtime::{ApFloat, ApInt, Attr, FloatKind, Signedness, Type, TypeKind};
use smallvec::SmallVec;

use super::bulk::Bulk;
use super::elements::{decode, encode, kernel_integer};
use super::kernels::{self, Overflow};
use super::tabulate::{Dense, all_dense, broadcast_shape, zip};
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
    let operands = [left.as_dense()?, right.as_dense()?];
    let overflow = Overflow::Refuse;
    match name {
        tf::MulOp::NAME => apply(name, &operands, overflow, |kind, [_, scale, product]| {
            product.is_finite() && merging::scale_can_go_first(kind, scale, product)
        }),
        _ => {
            let sign = if name == tf::SubOp::NAME { -1.0 } else { 1.0 };
            apply(name, &operands, overflow, |kind, [left, right, sum]| {
                sum.is_finite() && merging::sum_keeps_both(kind, left, sign * right, sum)
            })
        }
    }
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

/// `is_wanted` judges two floats and their result.
fn apply(
    name: &'static str,
    operands: &[Dense],
    overflow: Overflow,
    is_wanted: impl Fn(FloatKind, [f64; 3]) -> bool,
) -> Option<Attr> {
    let element = operands.first()?.element_type();
    (operands
        .iter()
        .all(|operand| operand.element_type() == element))
    .then_some(())?;
    match Bulk::of(name, operands) {
        Some(bulk) => bulk.apply(overflow, is_wanted),
        None => by_meaning(name, operands, overflow, is_wanted),
    }
}

pub(super) fn by_meaning(
    name: &'static str,
    operands: &[Dense],
    overflow: Overflow,
    is_wanted: impl Fn(FloatKind, [f64; 3]) -> bool,
) -> Option<Attr> {
    let element = operands.first()?.element_type();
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
            [Float(x), Float(y)] => function(numbers).filter(|result| match *result {
                Float(z) => is_wanted(z.kind(), [x, y, z].map(ApFloat::to_f64)),
                _ => true,
            }),
            _ => function(numbers),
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
    let mut append = |elements: &[&[u8]], data: &mut Vec<u8>| {
        for index in 0..parts {
            let number = |element: &&[u8]| decode(part, &element[index * size..][..size]);
            let numbers: SmallVec<[Number; 2]> =
                elements.iter().map(number).collect::<Option<_>>()?;
            encode(&function(&numbers)?, data)?;
            // Complex numbers are equal if both parts are.
            if index > 0 && is_bool {
                let imaginary = data.pop()?;
                *data.last_mut()? &= imaginary;
            }
        }
        Some(())
    };
    match operands {
        [only] => zip(ty, std::array::from_ref(only), |it, data| append(&it, data)),
        _ => zip::<2>(ty, operands.try_into().ok()?, |it, data| append(&it, data)),
    }
}
