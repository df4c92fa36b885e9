//! Comparing programs that may round differently.
//!
//! Cancellation can make one rounding error as large as any real fault. So inputs count only if
//! every float in both programs is near 1, which bounds how much an error can grow. With `p`
//! significant bits, values lie within a factor of `2^(p/6)` of 1, and results may differ by one part in `2^(p/4)`.

use drr_builtin::{FloatKind, Rounding};
use drr_meaning::circuit::Sign::Signed;
use drr_meaning::circuit::{Sort, Term};
use drr_meaning::encode::Encoder;

pub(super) struct Tolerance<'c> {
    /// Whether the values are moderate enough to compare.
    pub applies: Term<'c>,
    relative: f64,
}

impl<'c> Tolerance<'c> {
    /// `None` if the programs have no floats.
    pub fn new(source: &Encoder<'c, '_>, target: &Encoder<'c, '_>) -> Option<Self> {
        let floats = |encoder: &Encoder<'c, '_>| -> Vec<_> {
            let float = |value: Term<'c>| match value.sort() {
                Sort::Float(kind) => Some((value, kind.precision() as i32)),
                _ => None,
            };
            encoder
                .seen
                .iter()
                .filter_map(|lane| float(lane.value))
                .collect()
        };
        let (old, mut new) = (floats(source), floats(target));
        let precision = old
            .iter()
            .chain(&new)
            .map(|&(_, precision)| precision)
            .min()?;
        // The rule answers for the constants that it makes, however large they are.
        new.retain(|(value, _)| value.as_constant().is_none());
        let mut applies = source.circuit.bool(true);
        for (value, _) in old.into_iter().chain(new) {
            let is_constant = value.as_constant().is_some();
            let reach = 2_f64.powi(if is_constant {
                precision / 2
            } else {
                precision / 6
            });
            let size = magnitude(widened(value));
            let is_outside =
                size.less(Signed, size.like(reach.recip())) | size.like(reach).less(Signed, size);
            let mut is_moderate = is_finite(size) & !is_outside;
            // A comparison turns any error into another answer, so there nothing may round at all.
            if (source.leaves_floats || target.leaves_floats) && !is_constant {
                let eighths = size * size.like(8.0);
                is_moderate = is_moderate
                    & eighths
                        .to_integer(Signed, 32)
                        .to_float(Signed, FloatKind::F64)
                        .equal(eighths);
            }
            // The fast-math flags allow any rewrite that is right for real numbers.
            let counts_anyway =
                size.is_zero() | !is_finite(size) & source.circuit.bool(!source.may_round);
            applies = applies & (is_moderate | counts_anyway);
        }
        Some(Self {
            applies,
            relative: 0.5_f64.powi(precision / 4),
        })
    }

    /// The zeros are close, and so are any two floats that are not finite.
    pub fn is_close(&self, a: Term<'c>, b: Term<'c>) -> Term<'c> {
        if !matches!(a.sort(), Sort::Float(_)) {
            return a.same(b);
        }
        let (a, b) = (widened(a), widened(b));
        let is_far = (magnitude(a) * a.like(self.relative)).less(Signed, magnitude(a - b));
        is_finite(a).select(is_finite(b) & !is_far, !is_finite(b))
    }
}

fn widened(value: Term<'_>) -> Term<'_> {
    value.convert(FloatKind::F64, Rounding::NearestEven)
}

fn magnitude(value: Term<'_>) -> Term<'_> {
    value.is_negative().select(value.negate(), value)
}

fn is_finite(value: Term<'_>) -> Term<'_> {
    !(value.is_nan() | value.is_infinite())
}
