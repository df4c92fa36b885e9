//! Arithmetic on integers of any width: in a machine word where that is enough, and else by `num-bigint`.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Shl, Sub};

use num_bigint::BigUint;

use super::ApInt;

impl ApInt {
    /// The bits zero-extended or truncated to `width`.
    #[inline]
    pub fn zext(&self, width: u32) -> Self {
        Self::from_words(width, self.words().iter().copied())
    }

    /// The bits sign-extended or truncated to `width`.
    #[inline]
    pub fn sext(&self, width: u32) -> Self {
        match width > self.width() && self.is_negative() {
            true => !(!self).zext(width),
            false => self.zext(width),
        }
    }

    /// The number of set bits.
    #[inline]
    pub fn count_ones(&self) -> u32 {
        let of_all = || self.words().iter().map(|word| word.count_ones()).sum();
        self.word().map_or_else(of_all, u64::count_ones)
    }

    /// The position of the lowest set bit, or the width if there is none.
    pub fn trailing_zeros(&self) -> u32 {
        let lowest = self.words().iter().zip(0..).find(|(word, _)| **word != 0);
        lowest.map_or(self.width(), |(word, position)| {
            position * 64 + word.trailing_zeros()
        })
    }

    /// Whether every bit is set.
    #[inline]
    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width()
    }

    /// Whether exactly one bit is set.
    #[inline]
    pub fn is_power_of_two(&self) -> bool {
        self.count_ones() == 1
    }

    /// The bits moved up by `count`, which may exceed the width.
    #[inline]
    pub fn shl(&self, count: u32) -> Self {
        let count = count.min(self.width());
        self.map(|word| word.unbounded_shl(count), |big| big << count)
    }

    /// The bits moved down by `count`, with zeros above them.
    #[inline]
    pub fn lshr(&self, count: u32) -> Self {
        self.map(|word| word.unbounded_shr(count), |big| big >> count)
    }

    /// The bits moved down by `count`, with copies of the sign above them.
    #[inline]
    pub fn ashr(&self, count: u32) -> Self {
        match self.is_negative() {
            true => !(!self).lshr(count),
            false => self.lshr(count),
        }
    }

    /// The signed value without its sign. The least value stays as it is.
    #[inline]
    pub fn abs(&self) -> Self {
        self.negated_if(self.is_negative())
    }

    /// The unsigned quotient, or `None` for a divisor of zero.
    #[inline]
    pub fn udiv(&self, divisor: &Self) -> Option<Self> {
        self.divide(
            divisor,
            |left, right| left / right,
            |left, right| left / right,
        )
    }

    /// The unsigned remainder, or `None` for a divisor of zero.
    #[inline]
    pub fn urem(&self, divisor: &Self) -> Option<Self> {
        self.divide(
            divisor,
            |left, right| left % right,
            |left, right| left % right,
        )
    }

    /// The signed quotient, rounded toward zero and wrapped, or `None` for a divisor of zero.
    #[inline]
    pub fn sdiv(&self, divisor: &Self) -> Option<Self> {
        let quotient = self.abs().udiv(&divisor.abs())?;
        Some(quotient.negated_if(self.is_negative() != divisor.is_negative()))
    }

    /// The signed remainder, which has the sign of `self`, or `None` for a divisor of zero.
    #[inline]
    pub fn srem(&self, divisor: &Self) -> Option<Self> {
        Some(
            self.abs()
                .urem(&divisor.abs())?
                .negated_if(self.is_negative()),
        )
    }

    /// Compares the unsigned values, whatever their widths.
    #[inline]
    pub fn cmp_unsigned(&self, other: &Self) -> Ordering {
        if let Some((left, right)) = self.word().zip(other.word()) {
            return left.cmp(&right);
        }
        let word = |value: &Self, at| value.words().get(at).copied().unwrap_or(0);
        let positions = (0..self.words().len().max(other.words().len())).rev();
        let mut orders = positions.map(|at: usize| word(self, at).cmp(&word(other, at)));
        orders
            .find(|order| order.is_ne())
            .unwrap_or(Ordering::Equal)
    }

    /// Compares the signed values, whatever their widths.
    #[inline]
    pub fn cmp_signed(&self, other: &Self) -> Ordering {
        match (self.is_negative(), other.is_negative()) {
            (false, false) => self.cmp_unsigned(other),
            (true, true) => (!other).cmp_unsigned(&!self),
            (own, others) => others.cmp(&own),
        }
    }

    /// Whether the unsigned value is less than the other.
    #[inline]
    pub fn ult(&self, other: &Self) -> bool {
        self.cmp_unsigned(other).is_lt()
    }

    /// Whether the unsigned value is at most the other.
    #[inline]
    pub fn ule(&self, other: &Self) -> bool {
        self.cmp_unsigned(other).is_le()
    }

    /// Whether the signed value is less than the other.
    #[inline]
    pub fn slt(&self, other: &Self) -> bool {
        self.cmp_signed(other).is_lt()
    }

    /// Whether the signed value is at most the other.
    #[inline]
    pub fn sle(&self, other: &Self) -> bool {
        self.cmp_signed(other).is_le()
    }

    #[inline]
    fn negated_if(&self, is_wanted: bool) -> Self {
        if is_wanted {
            self.negated()
        } else {
            self.clone()
        }
    }

    #[inline]
    fn map(&self, narrow: impl FnOnce(u64) -> u64, wide: impl FnOnce(BigUint) -> BigUint) -> Self {
        match self.word() {
            Some(word) => Self::narrow(self.width(), narrow(word)),
            None => Self::from_words(self.width(), wide(self.to_big()).iter_u64_digits()),
        }
    }

    #[inline]
    fn combine(
        &self,
        other: &Self,
        narrow: impl FnOnce(u64, u64) -> u64,
        wide: impl FnOnce(BigUint, BigUint) -> BigUint,
    ) -> Self {
        match self.word().zip(other.word()) {
            Some((left, right)) => Self::narrow(self.width(), narrow(left, right)),
            None => self.combine_wide(other, wide),
        }
    }

    #[cold]
    fn combine_wide(&self, other: &Self, wide: impl FnOnce(BigUint, BigUint) -> BigUint) -> Self {
        let result = wide(self.to_big(), other.to_big());
        Self::from_words(self.width(), result.iter_u64_digits())
    }

    #[inline]
    fn divide(
        &self,
        divisor: &Self,
        narrow: impl FnOnce(u64, u64) -> u64,
        wide: impl FnOnce(BigUint, BigUint) -> BigUint,
    ) -> Option<Self> {
        (!divisor.is_zero()).then(|| self.combine(divisor, narrow, wide))
    }
}

/// Implements an operator for each mixture of values, references and `i64`, from its result on two of one width.
macro_rules! operators {
    ($($operator:ident $method:ident |$left:ident, $right:ident| $result:expr;)*) => {$(
        impl $operator<&ApInt> for &ApInt {
            type Output = ApInt;

            #[inline]
            fn $method(self, other: &ApInt) -> ApInt {
                let compute = |$left: &ApInt, $right: &ApInt| $result;
                match self.width() == other.width() {
                    true => compute(self, other),
                    false => compute(self, &other.sext(self.width())),
                }
            }
        }

        operators!(@forward $operator $method ApInt, &ApInt, |left, right| right);
        operators!(@forward $operator $method ApInt, ApInt, |left, right| &right);
        operators!(@forward $operator $method &ApInt, ApInt, |left, right| &right);
        operators!(@forward $operator $method ApInt, i64, |left, right| &ApInt::from_i64(left.width(), right));
        operators!(@forward $operator $method &ApInt, i64, |left, right| &ApInt::from_i64(left.width(), right));
    )*};
    (@forward $operator:ident $method:ident $own:ty, $other:ty, |$left:ident, $right:ident| $converted:expr) => {
        impl $operator<$other> for $own {
            type Output = ApInt;

            #[inline]
            fn $method(self, $right: $other) -> ApInt {
                let $left: &ApInt = &self;
                $operator::$method($left, $converted)
            }
        }
    };
}

operators! {
    Add add |left, right| left.combine(right, u64::wrapping_add, Add::add);
    Sub sub |left, right| left.combine(&right.negated(), u64::wrapping_add, Add::add);
    Mul mul |left, right| left.combine(right, u64::wrapping_mul, Mul::mul);
    BitAnd bitand |left, right| left.combine(right, BitAnd::bitand, BitAnd::bitand);
    BitOr bitor |left, right| left.combine(right, BitOr::bitor, BitOr::bitor);
    BitXor bitxor |left, right| left.combine(right, BitXor::bitxor, BitXor::bitxor);
}

macro_rules! unary_operators {
    ($($own:ty),*) => {$(
        impl Not for $own {
            type Output = ApInt;

            #[inline]
            fn not(self) -> ApInt {
                ApInt::from_words(self.width(), self.words().iter().map(|word| !word))
            }
        }

        impl Neg for $own {
            type Output = ApInt;

            #[inline]
            fn neg(self) -> ApInt {
                self.negated()
            }
        }

        impl Shl<u32> for $own {
            type Output = ApInt;

            #[inline]
            fn shl(self, count: u32) -> ApInt {
                ApInt::shl(&self, count)
            }
        }
    )*};
}

unary_operators!(ApInt, &ApInt);

/// Whether the bits are those of the number, which must fit as a signed or as an unsigned one.
impl PartialEq<i64> for ApInt {
    #[inline]
    fn eq(&self, number: &i64) -> bool {
        ApInt::fitting(self.width(), *number).is_some_and(|number| *self == number)
    }
}
