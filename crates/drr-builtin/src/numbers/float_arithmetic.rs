//! Arithmetic on floats of every format, with LLVM's results, by `rustc_apfloat`.
//!
//! Most formats are computed in `f128` and rounded again. That gives the result of rounding once, since `f128` has over
//! twice their precision. `f80` has too much for that, and is computed as it is.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use rustc_apfloat::{Float, Round};

use super::{ApFloat, ApInt, FloatKind, Rounding};

const QUAD_PRECISION: u32 = Quad::PRECISION as u32;

impl ApFloat {
    /// The float nearest to an integer.
    pub fn from_int(kind: FloatKind, value: &ApInt, is_signed: bool) -> Self {
        let is_negative = is_signed && value.is_negative();
        let size = if is_negative { -value } else { value.clone() };
        // The lowest bit that is kept records whether any other was set, so only one rounding counts.
        let kept = if kind == FloatKind::F128 {
            u128::BITS
        } else {
            QUAD_PRECISION
        };
        let dropped = size.active_bits().saturating_sub(kept);
        let top = size.lshr(dropped).zext(u128::BITS);
        let top = u128::from(top.words()[1]) << 64 | u128::from(top.words()[0]);
        let size = Quad::from_u128(top | u128::from(size.trailing_zeros() < dropped))
            .value
            .scalbn(dropped as i32);
        Self::from_quad(
            kind,
            if is_negative { -size } else { size },
            Rounding::NearestEven,
        )
    }

    /// The value rounded toward zero, if that fits an integer of this width and signedness.
    pub fn to_int(self, width: u32, is_signed: bool) -> Option<ApInt> {
        let whole = self
            .is_finite()
            .then(|| self.to_quad().round_to_integral(Round::TowardZero).value)?;
        if whole.is_zero() {
            return Some(ApInt::from_u64(width, 0));
        }
        let length = u32::try_from(whole.ilogb() + 1)
            .ok()
            .filter(|&length| length <= width)?;
        let dropped = length.saturating_sub(QUAD_PRECISION);
        let top = whole
            .abs()
            .scalbn(-(dropped as i32))
            .to_u128(u128::BITS as usize)
            .value;
        let size = ApInt::from_i128(width, top.cast_signed()) << dropped;
        let value = if whole.is_negative() { -size } else { size };
        (whole.is_negative() == (is_signed && value.is_negative())).then_some(value)
    }

    /// Compares the values, whatever their formats. The zeros are equal, and a NaN gives `None`.
    #[inline]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match self.fits_f64() && other.fits_f64() {
            true => self.to_f64().partial_cmp(&other.to_f64()),
            false => self.to_quad().partial_cmp(&other.to_quad()),
        }
    }

    /// Whether it is not a number.
    #[inline]
    pub fn is_nan(self) -> bool {
        self.to_f64().is_nan()
    }

    /// Whether it is a NaN that signals.
    pub fn is_signaling(self) -> bool {
        self.quieted() != self
    }

    /// Whether it is either infinity.
    #[inline]
    pub fn is_infinite(self) -> bool {
        self.to_f64().is_infinite() && (self.fits_f64() || self.to_quad().is_infinite())
    }

    /// Whether it is neither a NaN nor an infinity.
    #[inline]
    pub fn is_finite(self) -> bool {
        !self.is_nan() && !self.is_infinite()
    }

    /// Whether it is either zero.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.to_f64() == 0.0 && (self.fits_f64() || self.to_quad().is_zero())
    }

    /// Whether it is finite and has no fraction.
    pub fn is_integer(self) -> bool {
        self.to_quad().is_integer()
    }

    /// Whether its sign is set, as it may be in a zero or a NaN.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.bits() & self.sign_bit() != 0
    }

    /// The float with its sign clear.
    #[inline]
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// The same float, but quiet if it is a signalling NaN.
    pub fn quieted(self) -> Self {
        match self.is_nan() {
            true => Self::from_bits(self.kind(), self.bits() | self.quiet_bit()),
            false => self,
        }
    }

    #[inline]
    fn fits_f64(self) -> bool {
        self.kind().width() <= 64
    }

    #[inline]
    fn sign_bit(self) -> u128 {
        u128::from(self.kind() != FloatKind::F8E8M0FNU) << (self.kind().width() - 1)
    }
}

impl Neg for ApFloat {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        use FloatKind::{F8E4M3B11FNUZ, F8E4M3FNUZ, F8E5M2FNUZ};
        // In these the encoding of negative zero is the one NaN.
        let is_signless = matches!(self.kind(), F8E4M3FNUZ | F8E4M3B11FNUZ | F8E5M2FNUZ)
            && self.bits() & !self.sign_bit() == 0;
        match is_signless {
            true => self,
            false => Self::from_bits(self.kind(), self.bits() ^ self.sign_bit()),
        }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for ApFloat {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let (kind, other) = (self.kind(), other.convert(self.kind()));
                if matches!(kind, FloatKind::F32 | FloatKind::F64) {
                    // The processor agrees with LLVM on everything but which NaN to give.
                    let result = self.to_f64().$method(other.to_f64());
                    if !result.is_nan() {
                        return Self::from_f64(kind, result);
                    }
                }
                if kind == FloatKind::F80 {
                    let [left, right] = [self, other].map(|value| X87DoubleExtended::from_bits(value.bits()));
                    return Self::from_bits(kind, left.$method(right).value.to_bits());
                }
                Self::from_quad(kind, self.to_quad().$method(other.to_quad()).value, Rounding::NearestEven)
            }
        }

        impl $operator<f64> for ApFloat {
            type Output = Self;

            #[inline]
            fn $method(self, other: f64) -> Self {
                self.$method(Self::from_f64(self.kind(), other))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);
