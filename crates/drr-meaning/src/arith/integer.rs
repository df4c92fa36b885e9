//! The ops of `arith` from integers to integers.

use super::Element;
use crate::circuit::Sign::{self, Signed, Unsigned};
use crate::circuit::{Sort, Term};
use crate::tensor::Lane;

#[rustfmt::skip]
pub(super) const NAMES: [&str; 29] = [
    "addi", "subi", "muli", "andi", "ori", "xori", "shli", "shrsi", "shrui",
    "divsi", "divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui",
    "maxsi", "maxui", "minsi", "minui", "cmpi", "addui_extended", "mulsi_extended", "mului_extended",
    "extsi", "extui", "trunci", "index_cast", "index_castui",
];

impl<'c> Element<'_, 'c, '_> {
    pub(super) fn integer(
        &mut self,
        name: &str,
        operands: &[Lane<'c>],
        result: Sort,
    ) -> Option<Vec<Term<'c>>> {
        let sign = if name.contains("ui") {
            Unsigned
        } else {
            Signed
        };
        let sort = operands.first()?.value.sort();
        let (Sort::Integer(width), Sort::Integer(result)) = (sort, result) else {
            return None;
        };
        match *operands {
            [operand] => Some(vec![self.cast(name, sign, operand.value, result)?]),
            [left, right] if right.value.sort() == sort => {
                let (a, b) = (left.value, right.value);
                Some(match name {
                    "addui_extended" => vec![a + b, (a + b).less(Unsigned, a).as_bit()],
                    "mulsi_extended" | "mului_extended" => {
                        let full = a.resize(sign, 2 * width) * b.resize(sign, 2 * width);
                        let high = full.shift_right(Unsigned, full.like(width.into()));
                        vec![a * b, high.resize(sign, width)]
                    }
                    _ if name.contains("div") || name.starts_with("rem") => {
                        vec![self.divide(name, sign, left, right)?]
                    }
                    _ => vec![self.binary(name, sign, a, b)?],
                })
            }
            _ => None,
        }
    }

    fn binary(&mut self, name: &str, sign: Sign, a: Term<'c>, b: Term<'c>) -> Option<Term<'c>> {
        let width = a.width();
        let is_too_far = || !b.less(Unsigned, b.like(width.into()));
        Some(match name {
            "addi" => self.wrapping(a, b, width + 1, |a, b| a + b),
            "subi" => self.wrapping(a, b, width + 1, |a, b| a - b),
            "muli" => self.wrapping(a, b, 2 * width, |a, b| a * b),
            "andi" => a & b,
            "ori" => a | b,
            "xori" => a ^ b,
            "shli" => {
                let shifted = a.shift_left(b);
                self.poison_if(is_too_far());
                self.poison_if_wrapped(|sign| !shifted.shift_right(sign, b).same(a));
                shifted
            }
            "shrsi" | "shrui" => {
                let shifted = a.shift_right(sign, b);
                self.poison_if(is_too_far());
                if self.is_exact() {
                    self.poison_if(!shifted.shift_left(b).same(a));
                }
                shifted
            }
            "maxsi" | "maxui" => a.less(sign, b).select(b, a),
            "minsi" | "minui" => a.less(sign, b).select(a, b),
            "cmpi" => compare(self.op.attribute("predicate")?.as_i64()?, a, b)?.as_bit(),
            _ => return None,
        })
    }

    /// `operation` does not wrap at `full_width`.
    fn wrapping(
        &mut self,
        a: Term<'c>,
        b: Term<'c>,
        full_width: u32,
        operation: fn(Term<'c>, Term<'c>) -> Term<'c>,
    ) -> Term<'c> {
        let result = operation(a, b);
        self.poison_if_wrapped(|sign| {
            let [a, b, result] = [a, b, result].map(|term| term.resize(sign, full_width));
            !operation(a, b).same(result)
        });
        result
    }

    fn divide(
        &mut self,
        name: &str,
        sign: Sign,
        left: Lane<'c>,
        right: Lane<'c>,
    ) -> Option<Term<'c>> {
        let (a, b) = (left.value, right.value);
        // Poison may be any number, and so the one that makes the division undefined.
        self.encoder.undefined_if(right.poison | b.is_zero());
        if sign == Signed {
            let may_be_least = left.poison | a.same(a.sign_bit());
            self.encoder
                .undefined_if(may_be_least & b.same(b.like(-1.0)));
        }
        let (quotient, remainder) = (a.div(sign, b), a.rem(sign, b));
        let is_inexact = !remainder.is_zero();
        if self.is_exact() {
            self.poison_if(is_inexact);
        }
        let is_negative = (a ^ b).is_negative();
        let (up, down) = (quotient + a.like(1.0), quotient - a.like(1.0));
        Some(match name {
            "divsi" | "divui" => quotient,
            "remsi" | "remui" => remainder,
            "ceildivui" => is_inexact.select(up, quotient),
            "ceildivsi" => (is_inexact & !is_negative).select(up, quotient),
            "floordivsi" => (is_inexact & is_negative).select(down, quotient),
            _ => return None,
        })
    }

    /// Unlike MLIR, it allows a cast to the same width, which spares a `Meaning<>` that case.
    fn cast(&mut self, name: &str, sign: Sign, operand: Term<'c>, width: u32) -> Option<Term<'c>> {
        let result = operand.resize(sign, width);
        match name {
            "extsi" | "extui" if width >= operand.width() => {}
            "trunci" if width <= operand.width() => {
                self.poison_if_wrapped(|sign| !result.resize(sign, operand.width()).same(operand));
            }
            "index_cast" | "index_castui" => {}
            _ => return None,
        }
        Some(result)
    }

    fn poison_if_wrapped(&mut self, wraps: impl Fn(Sign) -> Term<'c>) {
        for flag in self.flags("overflowFlags") {
            match flag.as_str() {
                "nsw" => self.poison_if(wraps(Signed)),
                "nuw" => self.poison_if(wraps(Unsigned)),
                _ => {}
            }
        }
    }

    fn is_exact(&self) -> bool {
        self.op.attribute("isExact").is_some()
    }
}

/// The predicates are `eq`, `ne`, and then `lt`, `le`, `gt` and `ge`, signed and unsigned.
fn compare<'c>(predicate: i64, a: Term<'c>, b: Term<'c>) -> Option<Term<'c>> {
    let sign = if predicate < 6 { Signed } else { Unsigned };
    Some(match predicate {
        0 => a.same(b),
        1 => !a.same(b),
        2 | 6 => a.less(sign, b),
        3 | 7 => !b.less(sign, a),
        4 | 8 => b.less(sign, a),
        5 | 9 => !a.less(sign, b),
        _ => return None,
    })
}
