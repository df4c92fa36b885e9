//! Floats of every format that MLIR has.

use std::fmt;

use rustc_apfloat::ieee::{self, IeeeFloat, Semantics};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use super::tiny_float::TinyFormat;

macro_rules! float_kinds {
    ($($kind:ident $name:literal $width:literal,)*) => {
        /// A float format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl FloatKind {
            /// Every format.
            pub const ALL: &[FloatKind] = &[$(Self::$kind),*];

            /// The name of the type in MLIR text.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            /// The format with this name in MLIR text.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$kind),)* _ => None }
            }

            /// The number of bits.
            pub const fn width(self) -> u32 {
                match self { $(Self::$kind => $width,)* }
            }
        }
    };
}

float_kinds! {
    F4E2M1FN "f4E2M1FN" 4,
    F6E2M3FN "f6E2M3FN" 6,
    F6E3M2FN "f6E3M2FN" 6,
    F8E3M4 "f8E3M4" 8,
    F8E4M3 "f8E4M3" 8,
    F8E4M3FN "f8E4M3FN" 8,
    F8E4M3FNUZ "f8E4M3FNUZ" 8,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8,
    F8E5M2 "f8E5M2" 8,
    F8E5M2FNUZ "f8E5M2FNUZ" 8,
    F8E8M0FNU "f8E8M0FNU" 8,
    BF16 "bf16" 16,
    F16 "f16" 16,
    TF32 "tf32" 19,
    F32 "f32" 32,
    F64 "f64" 64,
    F80 "f80" 80,
    F128 "f128" 128,
}

/// Which float stands for a number that lies between two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// The nearer, or the even one of two as near.
    NearestEven,
    /// The nearer, or the one further from zero of two as near.
    NearestAway,
    /// The lesser.
    Down,
    /// The greater.
    Up,
    /// The one nearer to zero.
    TowardZero,
}

impl From<Rounding> for Round {
    fn from(rounding: Rounding) -> Round {
        match rounding {
            Rounding::NearestEven => Round::NearestTiesToEven,
            Rounding::NearestAway => Round::NearestTiesToAway,
            Rounding::Down => Round::TowardNegative,
            Rounding::Up => Round::TowardPositive,
            Rounding::TowardZero => Round::TowardZero,
        }
    }
}

struct TensorFloat32;

impl Semantics for TensorFloat32 {
    const BITS: usize = 19;
    const EXP_BITS: usize = 8;
}

/// Evaluates `$wide` with `$float` naming the `rustc_apfloat` type for `$kind`, or `$tiny` with
/// `$format` bound, for a format of at most eight bits.
macro_rules! by_format {
    ($kind:expr, $float:ident => $wide:expr, $format:pat => $tiny:expr) => {
        match $kind {
            FloatKind::BF16 => {
                type $float = ieee::BFloat;
                $wide
            }
            FloatKind::F16 => {
                type $float = ieee::Half;
                $wide
            }
            FloatKind::TF32 => {
                type $float = IeeeFloat<TensorFloat32>;
                $wide
            }
            FloatKind::F32 => {
                type $float = ieee::Single;
                $wide
            }
            FloatKind::F64 => {
                type $float = ieee::Double;
                $wide
            }
            FloatKind::F80 => {
                type $float = ieee::X87DoubleExtended;
                $wide
            }
            FloatKind::F128 => {
                type $float = ieee::Quad;
                $wide
            }
            kind => {
                let $format = TinyFormat::of(kind);
                $tiny
            }
        }
    };
}

impl FloatKind {
    /// The number of significant bits, with the one that is not stored.
    #[inline]
    pub fn precision(self) -> u32 {
        by_format!(self, Format => Format::PRECISION as u32, format => format.precision())
    }
}

/// A float of any format. Equality compares bits, so a NaN equals itself and the zeros differ.
///
/// `+`, `-`, `*`, `/` and `%` round to nearest in the format of their left side, as LLVM does. The
/// right side may be an `f64`, or of another format, and is then converted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ApFloat {
    kind: FloatKind,
    bits: u128,
}

impl ApFloat {
    /// The float whose encoding is the low bits of `bits`.
    #[inline]
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        Self {
            kind,
            bits: bits & (u128::MAX >> (128 - kind.width())),
        }
    }

    /// The float whose encoding is the little-endian `bytes`.
    #[inline]
    pub fn from_le_bytes(kind: FloatKind, bytes: &[u8]) -> Self {
        Self::from_bits(
            kind,
            bytes
                .iter()
                .rev()
                .fold(0, |bits, &byte| bits << 8 | u128::from(byte)),
        )
    }

    /// The float nearest to `value`, with ties to even.
    #[inline]
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        let bits = match kind {
            FloatKind::F64 => value.to_bits().into(),
            FloatKind::F32 if !value.is_nan() => (value as f32).to_bits().into(),
            _ => by_format!(kind,
                Target => convert::<ieee::Double, Target>(value.to_bits().into()),
                format => format.encode(value, Rounding::NearestEven).into()),
        };
        Self { kind, bits }
    }

    /// The format.
    #[inline]
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// The encoding.
    #[inline]
    pub fn bits(self) -> u128 {
        self.bits
    }

    /// The encoding as little-endian bytes, as many as the width needs.
    pub fn le_bytes(self) -> impl Iterator<Item = u8> {
        self.bits
            .to_le_bytes()
            .into_iter()
            .take(self.kind.width().div_ceil(8) as usize)
    }

    /// The nearest `f64`, which is exact for all formats but `f80` and `f128`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.kind {
            FloatKind::F64 => f64::from_bits(self.bits as u64),
            FloatKind::F32 => f32::from_bits(self.bits as u32).into(),
            kind => by_format!(kind,
                Source => f64::from_bits(convert::<Source, ieee::Double>(self.bits) as u64),
                format => format.decode(self.bits as u8)),
        }
    }

    /// The nearest float of another format.
    pub fn convert(self, kind: FloatKind) -> Self {
        self.convert_rounding(kind, Rounding::NearestEven)
    }

    /// This float in another format.
    pub fn convert_rounding(self, kind: FloatKind, rounding: Rounding) -> Self {
        match self.kind == kind {
            true => self,
            false => Self::from_quad(kind, self.to_quad(), rounding),
        }
    }

    /// Every format converts to this one exactly, but for a signalling NaN, which turns quiet.
    pub(super) fn to_quad(self) -> ieee::Quad {
        ieee::Quad::from_bits(by_format!(self.kind,
            Source => convert::<Source, ieee::Quad>(self.bits),
            _ => convert::<ieee::Double, ieee::Quad>(self.to_f64().to_bits().into())))
    }

    pub(super) fn from_quad(kind: FloatKind, value: ieee::Quad, rounding: Rounding) -> Self {
        let bits = by_format!(kind,
            Target => FloatConvert::<Target>::convert_r(value, rounding.into(), &mut false).value.to_bits(),
            format => format.encode(rounded_to_odd(value), rounding).into());
        Self { kind, bits }
    }

    /// The bit that tells a quiet NaN from a signalling one, or 0 in a format that has one kind.
    pub(super) fn quiet_bit(self) -> u128 {
        let has_both = Self::from_f64(self.kind, f64::INFINITY).is_infinite();
        u128::from(has_both) << self.kind.precision().saturating_sub(2)
    }

    /// The decimal literal that MLIR prints, if MLIR reads that back as exactly this float. It does not
    /// for an `f80` or an `f128` that no `f64` equals.
    pub fn to_literal(self) -> Option<String> {
        let value = self.to_f64();
        if !value.is_finite() {
            return None;
        }
        // MLIR reads a literal as an `f64` first, whatever its type.
        let read = |text: &str| Some(Self::from_f64(self.kind, text.parse().ok()?));
        let is_exact = |text: &String| text.contains('.') && read(text) == Some(self);
        let all_digits = || by_format!(self.kind, Source => Some(Source::from_bits(self.bits).to_string()), _ => None);
        // MLIR chooses the short form by what it would be in the float's own format.
        let is_own = |text: &String| {
            self.kind.width() <= 64
                || by_format!(self.kind, Own => text.parse().is_ok_and(|it: Own| it.to_bits() == self.bits), _ => true)
        };
        Some(six_digits(value))
            .filter(|text| is_exact(text) && is_own(text))
            .or_else(|| all_digits().filter(is_exact))
    }
}

/// The float as MLIR text: in decimal where that is exact, else its encoding in hexadecimal.
impl fmt::Display for ApFloat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_literal() {
            Some(literal) => formatter.write_str(&literal),
            None => write!(formatter, "0x{:X}", self.bits),
        }
    }
}

fn convert<Source: FloatConvert<Target>, Target: Float>(bits: u128) -> u128 {
    Source::from_bits(bits).convert(&mut false).value.to_bits()
}

/// The lowest bit records whether any was lost, so that rounding again gives what rounding once does.
fn rounded_to_odd(value: ieee::Quad) -> f64 {
    let cut = FloatConvert::<ieee::Double>::convert_r(value, Round::TowardZero, &mut false);
    f64::from_bits(cut.value.to_bits() as u64 | u64::from(cut.status.contains(Status::INEXACT)))
}

/// Six significant digits in the shape `1.234560e-01`. LLVM's rounding differs from Rust's here.
fn six_digits(value: f64) -> String {
    let padding = 0;
    format!(
        "{:#padding$.6}",
        ieee::Double::from_bits(value.to_bits().into())
    )
}
