//! The numbers that show faults: edges, those of the rule's text, and relatives of the program's own.

use drr_meaning::Number;
use drr_meaning::circuit::Sort;
use drr_runtime::{ApFloat, ApInt, FloatKind};

use super::Draw;

/// The significant bits of the float formats, for numbers that round badly.
const PRECISIONS: [u32; 5] = [8, 11, 24, 3, 53];

/// What a new number may be made from.
#[derive(Clone, Default)]
pub(crate) struct Hints {
    literals: Vec<Literal>,
    /// The widths of the program's types.
    pub widths: Vec<u32>,
    /// The numbers chosen so far.
    pub known: Vec<Number>,
}

#[derive(Clone, Copy)]
struct Literal {
    integer: i128,
    float: f64,
}

impl Hints {
    /// Reads those of `texts` that are numbers in C++ or Rust.
    pub fn of_literals(texts: &[&str]) -> Self {
        let read = |text: &&str| {
            let text = text.replace(['_', '\''], "").to_ascii_lowercase();
            let (digits, radix) = match text.split_at_checked(2) {
                Some(("0x", digits)) => (digits, 16),
                Some(("0b", digits)) => (digits, 2),
                _ => (&text[..], 10),
            };
            let is_suffix = |mark| "uil".contains(mark) || radix == 10 && mark == 'f';
            let digits = digits.split(is_suffix).next()?;
            let integer = u128::from_str_radix(digits, radix)
                .ok()
                .map(u128::cast_signed);
            let float = integer
                .map(|integer| integer as f64)
                .or(digits.parse().ok())?;
            let integer = integer.unwrap_or(float as i128);
            Some(Literal { integer, float })
        };
        Self {
            literals: texts.iter().filter_map(read).collect(),
            ..Self::default()
        }
    }

    /// The literals from 1 to `limit`.
    pub fn small_literals(&self, limit: u32) -> impl Iterator<Item = u32> {
        let numbers = self
            .literals
            .iter()
            .flat_map(|literal| u32::try_from(literal.integer));
        numbers.filter(move |number| (1..=limit).contains(number))
    }

    /// A number of an integer or float sort.
    pub fn number(&self, draw: &mut impl Draw, sort: Sort) -> Number {
        match sort {
            Sort::Float(kind) => Number::Float(self.float(draw, kind)),
            _ => Number::Integer(self.integer(draw, sort.width())),
        }
    }

    /// The same for an attribute, which a guard often compares with a number of the rule's text.
    pub fn constant(&self, draw: &mut impl Draw, sort: Sort) -> Number {
        let is_edge = |literal: &&Literal| [0.0, 1.0].contains(&literal.float);
        let others: Vec<_> = self
            .literals
            .iter()
            .filter(|literal| !is_edge(literal))
            .collect();
        if others.is_empty() || !draw.one_in(4) {
            return self.number(draw, sort);
        }
        let (literal, sign) = (draw.pick(&others), draw.pick(&[1, 1, 1, -1_i8]));
        match sort {
            Sort::Float(kind) => {
                Number::Float(ApFloat::from_f64(kind, literal.float * f64::from(sign)))
            }
            _ => Number::Integer(ApInt::from_i128(
                sort.width(),
                literal.integer.wrapping_mul(sign.into()),
            )),
        }
    }

    pub fn integer(&self, draw: &mut impl Draw, width: u32) -> ApInt {
        let recipe = draw.below(16);
        self.integer_by(draw, recipe, width)
            .unwrap_or_else(|| edge_integer(draw, width))
    }

    fn integer_by(&self, draw: &mut impl Draw, recipe: u64, width: u32) -> Option<ApInt> {
        let of = |value: i128| ApInt::from_i128(width, value);
        let power = |exponent: u32| {
            if exponent < width {
                of(1).shl(exponent)
            } else {
                of(0)
            }
        };
        let position = draw.below(width.into()) as u32;
        let value = match recipe {
            0..=3 => return None,
            4 => return Some(of(position.into())),
            5 | 6 => of(draw.pick_if_any(&self.literals)?.integer),
            7 => power(position),
            8 | 9 => {
                let (a, b) = (
                    draw.pick_if_any(&self.widths)?,
                    draw.pick_if_any(&self.widths)?,
                );
                let difference = if a == b { a } else { a.abs_diff(b) };
                draw.pick(&[of(difference.into()), of(a.into()), power(a), power(a - 1)])
            }
            10..=12 => {
                let Number::Integer(other) = draw.pick_if_any(&self.known)? else {
                    return None;
                };
                let other = other.sext(width);
                let amount = other
                    .to_u64()
                    .map_or(0, |amount| (amount % u64::from(width)) as u32);
                match draw.below(8) {
                    0..=2 => other,
                    3 => power(width - 1).udiv(&other)?,
                    4 => &of(width.into()) - &other,
                    5 => power(amount),
                    6 => of(-1).lshr(amount),
                    _ => &power(width - 1) - &other,
                }
            }
            // Just beside halfway between two floats, where rounding twice goes the other way.
            13 => {
                let top = width.checked_sub(2 + draw.below(2) as u32 * position / 2)?;
                let half = power(top.checked_sub(draw.pick(&PRECISIONS))?);
                return Some(&(&power(top) + &half) + &of(1));
            }
            14 => random_bits(draw, width).lshr(position),
            _ => return Some(random_bits(draw, width)),
        };
        Some(match draw.below(8) {
            0..=3 => value,
            4 => &value - &of(1),
            5 => value.negated(),
            6 => &value + &of(1),
            _ => !&value,
        })
    }

    fn float(&self, draw: &mut impl Draw, kind: FloatKind) -> ApFloat {
        let recipe = draw.below(16);
        let value = self
            .float_by(draw, recipe, kind)
            .unwrap_or_else(|| edge_float(draw, kind));
        if draw.one_in(3) { -value } else { value }
    }

    fn float_by(&self, draw: &mut impl Draw, recipe: u64, kind: FloatKind) -> Option<ApFloat> {
        let of = |value: f64| ApFloat::from_f64(kind, value);
        let beside =
            |value: ApFloat, step| ApFloat::from_bits(kind, value.bits().wrapping_add_signed(step));
        let value = match recipe {
            0..=4 => return None,
            5 | 6 => return Some(of((draw.below(24) + 1) as f64 / 4.0)),
            7 | 8 => of(draw.pick_if_any(&self.literals)?.float),
            9 => {
                let width = draw.pick_if_any(&self.widths)? as i32;
                of(2_f64.powi(draw.pick(&[width, width - 1, -width, kind.precision() as i32])))
            }
            10 | 11 => match draw.pick_if_any(&self.known)? {
                Number::Float(other) if draw.one_in(3) => of(other.to_f64().recip()),
                Number::Float(other) => other.convert(kind),
                _ => return None,
            },
            12 => {
                return Some(beside(
                    of(1.0 + 0.5_f64.powi(draw.pick(&PRECISIONS) as i32)),
                    1,
                ));
            }
            13 | 14 => {
                let fraction = draw.below(1 << 52) as f64 / (1_u64 << 52) as f64;
                return Some(of(
                    (1.0 + fraction) * 2_f64.powi(draw.pick(&[0, 1, -1, 2, -3, 7, 20]))
                ));
            }
            _ => {
                let [low, high] = [(); 2].map(|()| u128::from(draw.below(u64::MAX)));
                return Some(ApFloat::from_bits(kind, high << 64 | low));
            }
        };
        Some(beside(value, draw.pick(&[0, 0, 0, 0, 1, -1])))
    }
}

fn edge_integer(draw: &mut impl Draw, width: u32) -> ApInt {
    let of = |value: i64| ApInt::from_i64(width, value);
    let least = || of(1).shl(width - 1);
    let bits = i64::from(width);
    let small = [0, 1, -1, 2, 0, 1, -1, 3, -2, bits - 1, bits, bits + 1];
    match draw.below(18) as usize {
        12 | 13 => least(),
        14 | 15 => !&least(),
        16 => &least() + &of(1),
        17 => least().lshr(u32::from(width > 1)),
        index => of(small[index]),
    }
}

fn edge_float(draw: &mut impl Draw, kind: FloatKind) -> ApFloat {
    let plain = [
        0.0,
        1.0,
        2.0,
        0.0,
        1.0,
        0.5,
        3.0,
        f64::INFINITY,
        f64::NAN,
        f64::INFINITY,
        0.1,
    ];
    let bits = match draw.below(14) as usize {
        // The least number, the least normal one, and the greatest.
        11 => 1,
        12 => 1 << (kind.precision() - 1),
        13 => ApFloat::from_f64(kind, f64::INFINITY)
            .bits()
            .wrapping_sub(1),
        index => return ApFloat::from_f64(kind, plain[index]),
    };
    ApFloat::from_bits(kind, bits)
}

fn random_bits(draw: &mut impl Draw, width: u32) -> ApInt {
    ApInt::from_words(width, std::iter::repeat_with(|| draw.below(u64::MAX)))
}

/// The encoding of an integer or a float.
pub(crate) fn bits_of(number: &Number) -> ApInt {
    match number {
        Number::Integer(bits) => bits.clone(),
        Number::Float(value) => ApInt::from_i128(value.kind().width(), value.bits().cast_signed()),
        other => ApInt::from_u64(1, (*other == Number::Bool(true)).into()),
    }
}

/// The integer or float with this encoding.
pub(crate) fn from_bits(sort: Sort, bits: &ApInt) -> Number {
    match sort {
        Sort::Float(kind) => Number::Float(ApFloat::from_le_bytes(
            kind,
            &Vec::from_iter(bits.le_bytes()),
        )),
        _ => Number::Integer(bits.clone()),
    }
}
