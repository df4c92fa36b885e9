//! The ops of `arith` that take or give floats.

use drr_builtin::{FloatKind, Rounding};

use super::Element;
use crate::circuit::Sign::{Signed, Unsigned};
use crate::circuit::{Sort, Term};
use crate::tensor::Lane;

#[rustfmt::skip]
pub(super) const NAMES: [&str; 19] = [
    "negf", "addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf",
    "cmpf", "extf", "truncf", "scaling_extf", "scaling_truncf", "sitofp", "uitofp", "fptosi", "fptoui",
];

/// In the order of `arith`'s `RoundingMode`.
const ROUNDINGS: [Rounding; 5] = [
    Rounding::NearestEven,
    Rounding::Down,
    Rounding::Up,
    Rounding::TowardZero,
    Rounding::NearestAway,
];

impl<'c> Element<'_, 'c, '_> {
    pub(super) fn float(
        &mut self,
        name: &str,
        operands: &[Lane<'c>],
        result: Sort,
    ) -> Option<Term<'c>> {
        let flags = self.flags("fastmath");
        let has = |wanted: &str| flags.iter().any(|flag| flag == wanted || flag == "fast");
        self.encoder.may_round |= ["reassoc", "arcp", "contract", "afn"].into_iter().any(has);
        self.encoder.leaves_floats |= !matches!(result, Sort::Float(_));

        let mut value = match *operands {
            [a] => self.unary(name, a.value, result)?,
            [a, b] if name.starts_with("scaling") => self.scaled(name, a.value, b.value, result)?,
            // Elsewhere the sign of a zero operand decides only the sign of a zero result.
            [a, b] if name == "divf" && has("nsz") && is_float(b.value) => {
                let divisor = self.with_any_zero(b.value);
                self.binary_float(name, a.value, divisor)?
            }
            [a, b] => self.binary_float(name, a.value, b.value)?,
            _ => return None,
        };
        let values = operands.iter().map(|lane| lane.value).chain([value]);
        for value in values.filter(|&value| is_float(value)) {
            if has("nnan") {
                self.poison_if(value.is_nan());
            }
            if has("ninf") {
                self.poison_if(value.is_infinite());
            }
        }
        if has("nsz") && is_float(value) {
            value = self.with_any_zero(value);
        }
        Some(value)
    }

    fn unary(&mut self, name: &str, a: Term<'c>, result: Sort) -> Option<Term<'c>> {
        let sign = if name.contains("ui") {
            Unsigned
        } else {
            Signed
        };
        Some(match (name, a.sort(), result) {
            ("negf", Sort::Float(_), _) => a.negate(),
            ("extf", Sort::Float(from), Sort::Float(to))
                if from == to || from.width() < to.width() =>
            {
                a.convert(to, Rounding::NearestEven)
            }
            ("truncf", Sort::Float(from), Sort::Float(to))
                if from == to || from.width() > to.width() =>
            {
                a.convert(to, self.rounding()?)
            }
            ("sitofp" | "uitofp", Sort::Integer(_), Sort::Float(kind)) => a.to_float(sign, kind),
            ("fptosi" | "fptoui", Sort::Float(_), Sort::Integer(width)) => {
                self.poison_if(!a.fits(sign, width));
                a.to_integer(sign, width)
            }
            _ => return None,
        })
    }

    fn binary_float(&mut self, name: &str, a: Term<'c>, b: Term<'c>) -> Option<Term<'c>> {
        (is_float(a) && a.sort() == b.sort()).then_some(())?;
        Some(match name {
            "addf" => a + b,
            "subf" => a - b,
            "mulf" => a * b,
            "divf" => a.div(Signed, b),
            "remf" => a.rem(Signed, b),
            "maximumf" | "minimumf" => {
                let is_less = |a: Term<'c>, b: Term<'c>| {
                    a.less(Signed, b) | a.same(a.like(-0.0)) & b.is_zero()
                };
                let b_wins = if name == "maximumf" {
                    is_less(a, b)
                } else {
                    is_less(b, a)
                };
                (b_wins | b.is_nan()).select(b, a)
            }
            "maxnumf" | "minnumf" => {
                let b_wins = if name == "maxnumf" {
                    a.less(Signed, b)
                } else {
                    b.less(Signed, a)
                };
                // Of 0 and -0, it may give either.
                (b_wins | a.is_nan() | a.equal(b) & self.encoder.choose()).select(b, a)
            }
            "cmpf" => compare(self.op.attribute("predicate")?.as_i64()?, a, b)?.as_bit(),
            _ => return None,
        })
    }

    /// Only the exponent of the scale counts.
    fn scaled(
        &mut self,
        name: &str,
        a: Term<'c>,
        scale: Term<'c>,
        result: Sort,
    ) -> Option<Term<'c>> {
        let (Sort::Float(from), Sort::Float(_), Sort::Float(to)) = (a.sort(), scale.sort(), result)
        else {
            return None;
        };
        let scale = scale.convert(FloatKind::F8E8M0FNU, Rounding::NearestEven);
        let widened = |term: Term<'c>, kind| term.convert(kind, Rounding::NearestEven);
        Some(match name {
            "scaling_extf" => widened(a, to) * widened(scale, to),
            _ => a
                .div(Signed, widened(scale, from))
                .convert(to, self.rounding()?),
        })
    }

    fn with_any_zero(&mut self, value: Term<'c>) -> Term<'c> {
        (value.is_zero() & self.encoder.choose()).select(value.negate(), value)
    }

    fn rounding(&self) -> Option<Rounding> {
        let mode = self
            .op
            .attribute("roundingmode")
            .map_or(Some(0), |mode| mode.as_i64())?;
        ROUNDINGS.get(usize::try_from(mode).ok()?).copied()
    }
}

fn is_float(term: Term<'_>) -> bool {
    matches!(term.sort(), Sort::Float(_))
}

/// The predicates are `false`; `eq`, `gt`, `ge`, `lt`, `le` and `ne` where neither is NaN; `ord`;
/// the same six, which a NaN also passes; `uno`; and `true`.
fn compare<'c>(predicate: i64, a: Term<'c>, b: Term<'c>) -> Option<Term<'c>> {
    let (less, equal, greater) = (a.less(Signed, b), a.equal(b), b.less(Signed, a));
    let unordered = a.is_nan() | b.is_nan();
    let ordered = [
        equal,
        greater,
        greater | equal,
        less,
        less | equal,
        less | greater,
    ];
    Some(match usize::try_from(predicate).ok()? {
        0 => unordered.like(0.0),
        case @ 1..=6 => ordered[case - 1],
        7 => !unordered,
        case @ 8..=13 => ordered[case - 8] | unordered,
        14 => unordered,
        15 => unordered.like(1.0),
        _ => return None,
    })
}
