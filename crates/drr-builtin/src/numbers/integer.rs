//! Integers of any width.

use std::fmt;

use num_bigint::BigUint;
use smallvec::SmallVec;

use crate::{Signedness, Type};

/// A bit pattern of a given width, with no sign of its own.
///
/// `+`, `-`, `*`, `&`, `|` and `^` wrap to the width of their left side. The right side may be an
/// `i64`, or of another width, and is then sign-extended or truncated. Where the sign matters, as
/// in division, the method's name says how the bits are read. Up to 64 bits nothing allocates.
///
/// ```
/// # use drr_builtin::ApInt;
/// let byte = ApInt::from_u64(8, 200);
/// assert_eq!((&byte + 100).to_u64(), Some(44));
/// assert_eq!(byte.sdiv(&ApInt::from_u64(8, 7)), Some(ApInt::from_i64(8, -8)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ApInt {
    width: u32,
    /// The bits above `width` are clear.
    bits: Bits,
}

/// The compiler keeps a word in a register, which it does not do for a small vector.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Bits {
    Word(u64),
    /// More than one, lowest first.
    Words(Box<[u64]>),
}

impl ApInt {
    /// The low `width` bits of `words`, which come lowest first and are padded with zeros.
    #[inline]
    pub fn from_words(width: u32, words: impl IntoIterator<Item = u64>) -> Self {
        let mut words = words.into_iter();
        match width {
            ..=64 => Self::narrow(width, words.next().unwrap_or(0)),
            _ => Self::wide(width, words),
        }
    }

    /// `width` is at most 64.
    #[inline]
    pub(crate) fn narrow(width: u32, word: u64) -> Self {
        let bits = Bits::Word(word & u64::MAX.unbounded_shr(64 - width));
        Self { width, bits }
    }

    #[cold]
    fn wide(width: u32, words: impl Iterator<Item = u64>) -> Self {
        let words = words.chain(std::iter::repeat(0));
        let mut words: Box<[_]> = words.take(width.div_ceil(64) as usize).collect();
        if let Some(top) = words.last_mut() {
            *top &= u64::MAX >> (width.wrapping_neg() % 64);
        }
        let bits = Bits::Words(words);
        Self { width, bits }
    }

    /// The bits, if the width is at most 64.
    #[inline]
    pub(crate) fn word(&self) -> Option<u64> {
        match self.bits {
            Bits::Word(word) => Some(word),
            Bits::Words(_) => None,
        }
    }

    /// `value` truncated or sign-extended to `width`.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        Self::from_i128(width, value.into())
    }

    /// `value` truncated or sign-extended to `width`.
    #[inline]
    pub fn from_i128(width: u32, value: i128) -> Self {
        let fill = std::iter::repeat((value >> 127) as u64);
        Self::from_words(
            width,
            [value as u64, (value >> 64) as u64].into_iter().chain(fill),
        )
    }

    /// `value` truncated or zero-extended to `width`.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self::from_words(width, [value])
    }

    /// `value` at `width`, if it fits as a signed or as an unsigned number.
    #[inline]
    pub fn fitting(width: u32, value: i64) -> Option<Self> {
        let needed = match value {
            0.. => 64 - value.leading_zeros(),
            _ => 65 - value.leading_ones(),
        };
        (needed <= width).then(|| Self::from_i64(width, value))
    }

    /// Little-endian `bytes`, truncated or zero-extended to `width`.
    #[inline]
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        let word = |chunk: &[u8]| {
            chunk
                .iter()
                .rev()
                .fold(0, |word, &byte| word << 8 | u64::from(byte))
        };
        Self::from_words(width, bytes.chunks(8).map(word))
    }

    /// The unsigned number that `digits` spell, or `None` if it needs more than `width` bits.
    pub fn from_digits(width: u32, digits: &str, radix: u32) -> Option<Self> {
        let mut words = SmallVec::<[u64; 2]>::new();
        // Twelve digits of any radix fit a word, so wide numbers take few passes.
        for chunk in digits.as_bytes().chunks(12) {
            let add_digit = |sum: u128, &digit: &u8| {
                Some(sum * u128::from(radix) + u128::from(char::from(digit).to_digit(radix)?))
            };
            let mut carry = chunk.iter().try_fold(0, add_digit)?;
            let scale = u128::from(radix).pow(chunk.len() as u32);
            for word in &mut words {
                carry += u128::from(*word) * scale;
                *word = carry as u64;
                carry >>= 64;
            }
            if carry != 0 {
                words.push(carry as u64);
            }
            if active_bits(&words) > width {
                return None;
            }
        }
        Some(Self::from_words(width, words))
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The bits, lowest word first. There is at least one word, and its spare bits are clear.
    #[inline]
    pub fn words(&self) -> &[u64] {
        match &self.bits {
            Bits::Word(word) => std::slice::from_ref(word),
            Bits::Words(words) => words,
        }
    }

    /// The bits as little-endian bytes: as many as the width needs, and at least one.
    pub fn le_bytes(&self) -> impl Iterator<Item = u8> {
        let bytes = self.words().iter().flat_map(|word| word.to_le_bytes());
        bytes.take(self.width.div_ceil(8).max(1) as usize)
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.active_bits() == 0
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        self.width > 0 && self.active_bits() == self.width
    }

    /// The position of the highest set bit, plus one.
    #[inline]
    pub fn active_bits(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => u64::BITS - word.leading_zeros(),
            Bits::Words(words) => active_bits(words),
        }
    }

    /// The two's complement.
    #[inline]
    pub fn negated(&self) -> Self {
        if let Some(word) = self.word() {
            return Self::narrow(self.width, word.wrapping_neg());
        }
        let mut carry = true;
        let negate = |&word: &u64| {
            let sum;
            (sum, carry) = (!word).overflowing_add(carry.into());
            sum
        };
        Self::from_words(self.width, self.words().iter().map(negate))
    }

    /// The value read as unsigned, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        (self.word()).or_else(|| (self.active_bits() <= 64).then(|| self.words()[0]))
    }

    /// The value read as signed, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        let Some(word) = self.word() else {
            return self.wide_to_i64();
        };
        let spare = 64 - self.width;
        Some((word.unbounded_shl(spare) as i64).unbounded_shr(spare))
    }

    fn wide_to_i64(&self) -> Option<i64> {
        if self.is_negative() {
            0_i64.checked_sub_unsigned(self.negated().to_u64()?)
        } else {
            self.to_u64()?.try_into().ok()
        }
    }

    /// The value as `ty` reads it, if it fits. Unsigned types and `i1` are never negative.
    #[inline]
    pub fn to_i64_as(&self, ty: Type) -> Option<i64> {
        match ty.integer_layout()? {
            (1, Signedness::Signless) | (_, Signedness::Unsigned) => self.to_u64()?.try_into().ok(),
            _ => self.to_i64(),
        }
    }

    /// The value in decimal, read as unsigned.
    pub fn unsigned(&self) -> impl fmt::Display {
        fmt::from_fn(move |formatter| match self.to_u64() {
            Some(value) => write!(formatter, "{value}"),
            None => write!(formatter, "{}", self.to_big()),
        })
    }

    pub(super) fn to_big(&self) -> BigUint {
        BigUint::from_bytes_le(&self.le_bytes().collect::<Vec<_>>())
    }
}

/// The value in decimal, read as signed.
impl fmt::Display for ApInt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_i64() {
            Some(value) => value.fmt(formatter),
            None if self.is_negative() => write!(formatter, "-{}", self.negated().unsigned()),
            None => self.unsigned().fmt(formatter),
        }
    }
}

fn active_bits(words: &[u64]) -> u32 {
    let top = words.iter().rposition(|&word| word != 0);
    top.map_or(0, |top| (top as u32 + 1) * 64 - words[top].leading_zeros())
}
