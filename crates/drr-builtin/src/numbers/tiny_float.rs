//! The float formats of at most eight bits, most of which `rustc_apfloat` lacks.

use super::{FloatKind, Rounding};

const F64_MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;

#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The top exponent holds the infinities and NaNs.
    Ieee,
    /// All ones is NaN, and there is no infinity.
    TopIsNan,
    /// The encoding of negative zero is NaN, and there is no infinity.
    NegativeZeroIsNan,
    /// Every encoding is a number.
    None,
}

#[derive(Clone, Copy)]
pub(super) struct TinyFormat {
    exponent_bits: u32,
    mantissa_bits: u32,
    bias: i32,
    specials: Specials,
}

impl TinyFormat {
    pub(super) fn of(kind: FloatKind) -> Self {
        let (exponent_bits, mantissa_bits, bias, specials) = match kind {
            FloatKind::F4E2M1FN => (2, 1, 1, Specials::None),
            FloatKind::F6E2M3FN => (2, 3, 1, Specials::None),
            FloatKind::F6E3M2FN => (3, 2, 3, Specials::None),
            FloatKind::F8E3M4 => (3, 4, 3, Specials::Ieee),
            FloatKind::F8E4M3 => (4, 3, 7, Specials::Ieee),
            FloatKind::F8E4M3FN => (4, 3, 7, Specials::TopIsNan),
            FloatKind::F8E4M3FNUZ => (4, 3, 8, Specials::NegativeZeroIsNan),
            FloatKind::F8E4M3B11FNUZ => (4, 3, 11, Specials::NegativeZeroIsNan),
            FloatKind::F8E5M2 => (5, 2, 15, Specials::Ieee),
            FloatKind::F8E5M2FNUZ => (5, 2, 16, Specials::NegativeZeroIsNan),
            FloatKind::F8E8M0FNU => (8, 0, 127, Specials::TopIsNan),
            _ => unreachable!("{kind:?} is wider than eight bits"),
        };
        Self {
            exponent_bits,
            mantissa_bits,
            bias,
            specials,
        }
    }

    pub(super) fn precision(self) -> u32 {
        self.mantissa_bits + 1
    }

    pub(super) fn decode(self, bits: u8) -> f64 {
        let bits = u32::from(bits);
        let code = bits & (self.sign_bit() - 1);
        let magnitude = match self.specials {
            Specials::NegativeZeroIsNan if bits == self.sign_bit() => f64::NAN,
            Specials::Ieee if code > self.largest_code() => {
                let payload = u64::from(code - self.largest_code() - 1);
                f64::from_bits(f64::INFINITY.to_bits() | payload << self.payload_shift())
            }
            _ if code > self.largest_code() => f64::NAN,
            _ => self.magnitude(code),
        };
        if bits == code { magnitude } else { -magnitude }
    }

    pub(super) fn encode(self, value: f64, rounding: Rounding) -> u8 {
        let largest = self.largest_code();
        let is_outward = match rounding {
            Rounding::Down => Some(value < 0.0),
            Rounding::Up => Some(value > 0.0),
            Rounding::TowardZero => Some(false),
            Rounding::NearestEven | Rounding::NearestAway => None,
        };
        let is_enough = |code: u32| {
            let (own, next, size) = (self.magnitude(code), self.magnitude(code + 1), value.abs());
            let wins_tie = rounding == Rounding::NearestEven
                && code.is_multiple_of(2)
                && self.mantissa_bits > 0;
            match is_outward {
                Some(true) => size <= own,
                Some(false) => size < next || (code == largest && size.is_finite()),
                None => size < own.midpoint(next) || (size == own.midpoint(next) && wins_tie),
            }
        };
        // The least code that is enough, found bit by bit.
        let bits = (0..=u8::BITS).rev().map(|bit| 1 << bit);
        let code = bits.fold(0, |code, bit| match code + bit - 1 {
            last if last <= largest && !is_enough(last) => code + bit,
            _ => code,
        });
        let code = (code <= largest).then_some(code);
        let sign = if value.is_sign_negative() {
            self.sign_bit()
        } else {
            0
        };
        // The one format that fills all eight bits has no sign, which the cast drops.
        (match (code, self.specials) {
            (Some(0), Specials::NegativeZeroIsNan) => 0,
            (Some(code), _) => sign | code,
            (None, Specials::NegativeZeroIsNan) => self.sign_bit(),
            (None, Specials::None) => sign | largest,
            (None, Specials::Ieee) if value.is_nan() => {
                let payload =
                    (value.to_bits() >> self.payload_shift()) as u32 % (1 << self.mantissa_bits);
                sign | (largest + 1) | payload | 1 << (self.mantissa_bits - 1)
            }
            (None, Specials::Ieee | Specials::TopIsNan) => sign | (largest + 1),
        }) as u8
    }

    /// A NaN's payload lies at the top of the mantissa in every format.
    fn payload_shift(self) -> u32 {
        F64_MANTISSA_BITS - self.mantissa_bits
    }

    fn sign_bit(self) -> u32 {
        1 << (self.exponent_bits + self.mantissa_bits)
    }

    fn largest_code(self) -> u32 {
        let reserved = match self.specials {
            Specials::Ieee => 1 << self.mantissa_bits,
            Specials::TopIsNan => 1,
            Specials::NegativeZeroIsNan | Specials::None => 0,
        };
        self.sign_bit() - 1 - reserved
    }

    /// The value of an encoding without its sign, as if none were reserved.
    fn magnitude(self, code: u32) -> f64 {
        let one = 1 << self.mantissa_bits;
        let (exponent, significand) = match code >> self.mantissa_bits {
            0 if self.mantissa_bits > 0 => (1, code),
            exponent => (exponent as i32, one + code % one),
        };
        f64::from(significand) * 2_f64.powi(exponent - self.bias - self.mantissa_bits as i32)
    }
}
