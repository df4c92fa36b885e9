//! Concrete numbers, and what each primitive gives on them.

use std::cmp::Ordering;

use drr_runtime::{ApFloat, ApInt, Attr, Type};

use crate::circuit::{Primitive, Sign, Sort};

/// One element of a constant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Number {
    /// An integer or an index. `i1` is one too.
    Integer(ApInt),
    /// A float.
    Float(ApFloat),
    /// A condition inside a meaning.
    #[doc(hidden)]
    Bool(bool),
    /// The block that a branch goes to, and its arguments.
    #[doc(hidden)]
    Destination(Attr),
}

impl Number {
    /// The number in an integer or float attribute.
    pub fn of(attr: Attr) -> Option<Self> {
        let integer = attr.as_apint().filter(|bits| bits.width() > 0);
        (integer.map(Self::Integer)).or_else(|| attr.as_apfloat().map(Self::Float))
    }

    /// The number as an attribute, if `ty` is of its width or format.
    pub fn to_attr(&self, ty: Type) -> Option<Attr> {
        match self {
            _ if Sort::of(ty) != Some(self.sort()) => None,
            Self::Integer(value) => Some(Attr::of_apint(ty, value.clone())),
            Self::Float(value) => Some(Attr::of_apfloat(ty, *value)),
            Self::Bool(_) | Self::Destination(_) => None,
        }
    }

    #[doc(hidden)]
    pub fn sort(&self) -> Sort {
        match self {
            Self::Integer(value) => Sort::Integer(value.width()),
            Self::Float(value) => Sort::Float(value.kind()),
            Self::Bool(_) => Sort::Bool,
            Self::Destination(_) => Sort::Destination,
        }
    }

    /// The number whose bits are all clear.
    pub(crate) fn zero(sort: Sort) -> Self {
        match sort {
            Sort::Integer(width) => Self::Integer(ApInt::from_u64(width, 0)),
            Sort::Float(kind) => Self::Float(ApFloat::from_bits(kind, 0)),
            Sort::Bool => Self::Bool(false),
            Sort::Destination => Self::Destination(Attr::unit()),
        }
    }
}

impl Primitive {
    /// `sort` is that of the result.
    #[inline]
    pub(crate) fn apply(self, sort: Sort, a: &Number, b: &Number, c: &Number) -> Number {
        let result = match (self, a, b) {
            (Self::Select, &Number::Bool(first), _) => Some(if first { b } else { c }.clone()),
            (_, &Number::Bool(a), &Number::Bool(b)) => Some(Number::Bool(self.on_truths(a, b))),
            (_, Number::Integer(a), Number::Integer(b)) => self.on_integers(sort, a, b),
            (_, &Number::Float(a), &Number::Float(b)) => self.on_floats(sort, a, b),
            _ => Some(Number::Bool(a == b)),
        };
        result.unwrap_or_else(|| Number::zero(sort))
    }

    #[inline]
    fn on_truths(self, a: bool, b: bool) -> bool {
        match self {
            Self::Not => !a,
            Self::And => a && b,
            Self::Or => a || b,
            Self::Xor => a != b,
            _ => a == b,
        }
    }

    #[inline]
    fn on_integers(self, sort: Sort, a: &ApInt, b: &ApInt) -> Option<Number> {
        let amount = || {
            u32::try_from(b.to_u64()?)
                .ok()
                .filter(|&amount| amount < a.width())
        };
        Some(Number::Integer(match (self, sort) {
            (Self::Not, _) => !a,
            (Self::And, _) => a & b,
            (Self::Or, _) => a | b,
            (Self::Xor, _) => a ^ b,
            (Self::Add, _) => a + b,
            (Self::Sub, _) => a - b,
            (Self::Mul, _) => a * b,
            (Self::Div(Sign::Signed), _) => a.sdiv(b)?,
            (Self::Div(Sign::Unsigned), _) => a.udiv(b)?,
            (Self::Rem(Sign::Signed), _) => a.srem(b)?,
            (Self::Rem(Sign::Unsigned), _) => a.urem(b)?,
            (Self::ShiftLeft, _) => a.shl(amount()?),
            (Self::ShiftRight(Sign::Signed), _) => a.ashr(amount()?),
            (Self::ShiftRight(Sign::Unsigned), _) => a.lshr(amount()?),
            (Self::Resize(Sign::Signed), _) => a.sext(sort.width()),
            (Self::Resize(Sign::Unsigned), _) => a.zext(sort.width()),
            (Self::Same, _) => return Some(Number::Bool(a == b)),
            (Self::Less(Sign::Signed), _) => return Some(Number::Bool(a.slt(b))),
            (Self::Less(Sign::Unsigned), _) => return Some(Number::Bool(a.ult(b))),
            (Self::FromInteger(sign), Sort::Float(kind)) => {
                return Some(Number::Float(ApFloat::from_int(
                    kind,
                    a,
                    sign == Sign::Signed,
                )));
            }
            (Self::FromBits, Sort::Float(kind)) => {
                let bits =
                    (a.words().iter().rev()).fold(0, |bits, &word| bits << 64 | u128::from(word));
                return Some(Number::Float(ApFloat::from_bits(kind, bits)));
            }
            _ => unreachable!("{self:?} takes no integers"),
        }))
    }

    fn on_floats(self, sort: Sort, a: ApFloat, b: ApFloat) -> Option<Number> {
        Some(match (self, sort) {
            (Self::Add, _) => Number::Float(a + b),
            (Self::Sub, _) => Number::Float(a - b),
            (Self::Mul, _) => Number::Float(a * b),
            (Self::Div(_), _) => Number::Float(a / b),
            (Self::Rem(_), _) => Number::Float(a % b),
            (Self::Negate, _) => Number::Float(-a),
            (Self::Convert(rounding), Sort::Float(kind)) => {
                Number::Float(a.convert_rounding(kind, rounding))
            }
            (Self::Same, _) => Number::Bool(a == b || a.is_nan() && b.is_nan()),
            (Self::Equal, _) => Number::Bool(a.compare(b) == Some(Ordering::Equal)),
            (Self::Less(_), _) => Number::Bool(a.compare(b) == Some(Ordering::Less)),
            (Self::IsNan, _) => Number::Bool(a.is_nan()),
            (Self::IsInfinite, _) => Number::Bool(a.is_infinite()),
            (Self::Fits(sign, width), _) => {
                Number::Bool(a.to_int(width, sign == Sign::Signed).is_some())
            }
            (Self::ToInteger(sign), _) => {
                Number::Integer(a.to_int(sort.width(), sign == Sign::Signed)?)
            }
            (Self::ToBits, _) => {
                Number::Integer(ApInt::from_i128(sort.width(), a.bits().cast_signed()))
            }
            _ => unreachable!("{self:?} takes no floats"),
        })
    }
}
