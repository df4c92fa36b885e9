//! Folds that compute each element from those at the same position.
//!
//! Floats are computed in `f64` and rounded once more. For these operations that gives the correctly
//! rounded result, because `f64` has more than twice the digits of the narrower types.

use drr_runtime::{ApFloat, Attr, FloatKind, Signedness, Type, TypeKind};
use smallvec::SmallVec;

use super::tabulate::{Dense, all_dense, broadcast_shape, element_at, tabulate};
use super::{Operation, Outcome, merging};
use crate::dialect::tf;
use Number::{Bool, Complex, Float, Integer};

#[derive(Clone, Copy, PartialEq)]
enum Number {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Complex(f64, f64),
}

/// What to do with a result that its type cannot hold.
#[derive(Clone, Copy, PartialEq)]
enum Overflow {
    /// As the kernels do: integers wrap and floats become infinite.
    Allow,
    Refuse,
}

/// `None` where the op has no kernel, or the kernel's result is not certain.
type Function = fn(&[Number]) -> Option<Number>;

/// The ops whose result has the element type of their operands.
const CLOSED: [(&str, Function); 14] = [
    (tf::AddV2Op::NAME, |operands| match *operands {
        [Integer(x), Integer(y)] => Some(Integer(x + y)),
        [Float(x), Float(y)] => Some(Float(x + y)),
        [Complex(a, b), Complex(c, d)] => Some(Complex(a + c, b + d)),
        _ => None,
    }),
    (tf::SubOp::NAME, |operands| match *operands {
        [Integer(x), Integer(y)] => Some(Integer(x - y)),
        [Float(x), Float(y)] => Some(Float(x - y)),
        [Complex(a, b), Complex(c, d)] => Some(Complex(a - c, b - d)),
        _ => None,
    }),
    (tf::MulOp::NAME, multiply),
    (tf::SquareOp::NAME, |operands| multiply(&operands.repeat(2))),
    (tf::DivOp::NAME, |operands| match *operands {
        [Float(x), Float(y)] => Some(Float(x / y)),
        _ => None,
    }),
    (tf::NegOp::NAME, |operands| match *operands {
        [Integer(x)] => Some(Integer(-x)),
        [Float(x)] => Some(Float(-x)),
        [Complex(a, b)] => Some(Complex(-a, -b)),
        _ => None,
    }),
    (tf::AbsOp::NAME, |operands| match *operands {
        [Integer(x)] => Some(Integer(x.abs())),
        [Float(x)] => Some(Float(x.abs())),
        _ => None,
    }),
    (tf::SignOp::NAME, |operands| match *operands {
        [Integer(x)] => Some(Integer(x.signum())),
        // The sign of a zero depends on whether the kernel uses vector instructions for it.
        [Float(x)] if x != 0.0 => Some(Float(x.signum())),
        _ => None,
    }),
    (tf::SqrtOp::NAME, |operands| match *operands {
        [Float(x)] => Some(Float(x.sqrt())),
        _ => None,
    }),
    (tf::MaximumOp::NAME, |operands| {
        extreme(operands, i128::max, f64::max)
    }),
    (tf::MinimumOp::NAME, |operands| {
        extreme(operands, i128::min, f64::min)
    }),
    (tf::BitwiseXorOp::NAME, |operands| match *operands {
        [Integer(x), Integer(y)] => Some(Integer(x ^ y)),
        _ => None,
    }),
    (tf::LogicalAndOp::NAME, |operands| match *operands {
        [Bool(x), Bool(y)] => Some(Bool(x && y)),
        _ => None,
    }),
    (tf::LogicalNotOp::NAME, |operands| match *operands {
        [Bool(x)] => Some(Bool(!x)),
        _ => None,
    }),
];

const COMPARISONS: [(&str, Function); 4] = [
    (tf::EqualOp::NAME, |operands| match *operands {
        [x, y] => Some(Bool(x == y)),
        _ => None,
    }),
    (tf::GreaterOp::NAME, |operands| {
        compare(operands, i128::gt, f64::gt)
    }),
    (tf::LessOp::NAME, |operands| {
        compare(operands, i128::lt, f64::lt)
    }),
    (tf::LessEqualOp::NAME, |operands| {
        compare(operands, i128::le, f64::le)
    }),
];

/// The ops that [`fold`] knows.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    CLOSED.iter().chain(&COMPARISONS).map(|&(name, _)| name)
}

pub(super) fn fold(op: &Operation<'_>) -> Option<Outcome> {
    let operands = op.constants.iter().map(|&constant| constant?.as_dense());
    let operands: SmallVec<[Dense; 2]> = operands.collect::<Option<_>>()?;
    let element = common_element(&operands)?;
    let value = match find(&CLOSED, op.name) {
        Some(function) => map(function, &operands, element, Overflow::Allow),
        None => map(
            find(&COMPARISONS, op.name)?,
            &operands,
            Type::bool(),
            Overflow::Allow,
        ),
    };
    value.map(Outcome::Constant)
}

/// The op `name` of two constants, if it folds, each element is finite and has not wrapped, and
/// the rule that merges them changes only rounding. A product is that of a shift and a scale.
pub(in crate::tensorflow) fn merge_constants(name: &str, left: Attr, right: Attr) -> Option<Attr> {
    let operands = [left.as_dense()?, right.as_dense()?];
    let element = common_element(&operands)?;
    let function = find(&CLOSED, name)?;
    let kind = match *element.kind() {
        TypeKind::Complex(part) => part.float_kind(),
        _ => element.float_kind(),
    };
    let is_safe = |left: f64, right: f64, exact: f64| {
        kind.is_some_and(|kind| {
            let result = ApFloat::from_f64(kind, exact).to_f64();
            match name {
                tf::MulOp::NAME => merging::scale_can_go_first(kind, right, result),
                tf::SubOp::NAME => merging::sum_keeps_both(kind, left, -right, result),
                _ => merging::sum_keeps_both(kind, left, right, result),
            }
        })
    };
    let merge = |numbers: &[Number]| {
        function(numbers).filter(|&result| match (numbers, result) {
            (&[Float(x), Float(y)], Float(z)) => is_safe(x, y, z),
            (&[Complex(a, b), Complex(c, d)], Complex(e, f)) => {
                is_safe(a, c, e) && is_safe(b, d, f)
            }
            _ => true,
        })
    };
    map(merge, &operands, element, Overflow::Refuse)
}

/// To the same type, or between integer types.
pub(super) fn cast(op: &Operation<'_>) -> Option<Outcome> {
    if op.operand_types == [op.result_type] {
        return Some(Outcome::Operand(0));
    }
    let operands: [Dense; 1] = all_dense(op.constants)?;
    let unchanged: Function = |operands| match *operands {
        [number @ Integer(_)] => Some(number),
        _ => None,
    };
    let element = op.result_type.element_type()?;
    map(unchanged, &operands, element, Overflow::Allow).map(Outcome::Constant)
}

fn common_element(operands: &[Dense]) -> Option<Type> {
    let element = operands.first()?.element_type();
    (operands
        .iter()
        .all(|operand| operand.element_type() == element))
    .then_some(element)
}

fn find(table: &[(&str, Function)], name: &str) -> Option<Function> {
    Some(table.iter().find(|entry| entry.0 == name)?.1)
}

fn map(
    function: impl Fn(&[Number]) -> Option<Number>,
    operands: &[Dense],
    element: Type,
    overflow: Overflow,
) -> Option<Attr> {
    let ty = Type::tensor(&broadcast_shape(operands)?, element);
    tabulate(ty, operands, |at, data| {
        let number = |operand: &Dense| decode(operand.element_type(), element_at(operand, at)?);
        let numbers: SmallVec<[Number; 2]> = operands.iter().map(number).collect::<Option<_>>()?;
        encode(element, function(&numbers)?, overflow, data)
    })
}

fn multiply(operands: &[Number]) -> Option<Number> {
    match *operands {
        [Integer(x), Integer(y)] => Some(Integer(x.wrapping_mul(y))),
        [Float(x), Float(y)] => Some(Float(x * y)),
        _ => None,
    }
}

fn extreme(
    operands: &[Number],
    of_integers: fn(i128, i128) -> i128,
    of_floats: fn(f64, f64) -> f64,
) -> Option<Number> {
    match *operands {
        [Integer(x), Integer(y)] => Some(Integer(of_integers(x, y))),
        [Float(x), Float(y)] if x.is_nan() || y.is_nan() => Some(Float(f64::NAN)),
        // Which of 0 and -0 wins depends on whether the kernel uses vector instructions for it.
        [Float(x), Float(y)] if x == y && x.to_bits() != y.to_bits() => None,
        [Float(x), Float(y)] => Some(Float(of_floats(x, y))),
        _ => None,
    }
}

fn compare(
    operands: &[Number],
    integers: fn(&i128, &i128) -> bool,
    floats: fn(&f64, &f64) -> bool,
) -> Option<Number> {
    match operands {
        [Integer(x), Integer(y)] => Some(Bool(integers(x, y))),
        [Float(x), Float(y)] => Some(Bool(floats(x, y))),
        _ => None,
    }
}

fn decode(element: Type, bytes: &[u8]) -> Option<Number> {
    let float = |ty: Type, bytes: &[u8]| {
        let kind = ty.float_kind()?;
        unflushed(kind, ApFloat::from_le_bytes(kind, bytes).to_f64())
    };
    match *element.kind() {
        TypeKind::Integer { width: 1, .. } => Some(Bool(bytes != [0])),
        TypeKind::Integer { .. } => {
            let bits = bytes
                .iter()
                .rev()
                .fold(0, |bits, &byte| bits << 8 | i128::from(byte));
            wrap(element, bits).map(Integer)
        }
        TypeKind::Complex(part) => {
            let (real, imaginary) = bytes.split_at(bytes.len() / 2);
            Some(Complex(float(part, real)?, float(part, imaginary)?))
        }
        _ => float(element, bytes).map(Float),
    }
}

fn encode(element: Type, number: Number, overflow: Overflow, data: &mut Vec<u8>) -> Option<()> {
    match (number, *element.kind()) {
        (Bool(value), _) => data.push(value.into()),
        (Integer(value), _) => {
            if wrap(element, value)? != value && overflow == Overflow::Refuse {
                return None;
            }
            data.extend(&value.to_le_bytes()[..element.storage_size()?]);
        }
        (Float(value), TypeKind::Float(kind)) => {
            // The sign of a NaN differs between processors, and the output must not.
            let value = if value.is_nan() {
                f64::NAN
            } else {
                unflushed(kind, value)?
            };
            let rounded = ApFloat::from_f64(kind, value);
            if overflow == Overflow::Refuse && !rounded.to_f64().is_finite() {
                return None;
            }
            data.extend(rounded.le_bytes());
        }
        (Complex(real, imaginary), TypeKind::Complex(part)) => {
            encode(part, Float(real), overflow, data)?;
            encode(part, Float(imaginary), overflow, data)?;
        }
        _ => return None,
    }
    Some(())
}

/// The value that the low bits of `value` have in `element`, if that is an integer type of the kernels.
fn wrap(element: Type, value: i128) -> Option<i128> {
    let (width @ (8 | 16 | 32 | 64), signedness) = element.integer_layout()? else {
        return None;
    };
    let spare = i128::BITS - width;
    Some(match signedness {
        Signedness::Unsigned => value & ((1 << width) - 1),
        _ => value << spare >> spare,
    })
}

/// `value`, unless it is subnormal where the kernels compute: they flush those to zero on some
/// processors. They compute `f16` as `f32`, and no other float types.
fn unflushed(kind: FloatKind, value: f64) -> Option<f64> {
    let smallest_normal = match kind {
        FloatKind::F16 | FloatKind::BF16 | FloatKind::F32 => f64::from(f32::MIN_POSITIVE),
        FloatKind::F64 => f64::MIN_POSITIVE,
        _ => return None,
    };
    let is_subnormal = value != 0.0 && value.abs() < smallest_normal;
    (!is_subnormal).then_some(value)
}
