//! Reads integer and float literals, whose meaning depends on a type that follows them.

use crate::{ApFloat, ApInt, Attr, FloatKind, Signedness, Type, TypeKind};

use super::error::{ParseError, Result, quoted};
use super::reader::Reader;
use super::scanner::{Token, decimal_value, is_word_byte, leading_digits};
use crate::limits;

const FLOAT_HELP: &str = "a float needs a decimal point, as in `1.0`";

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Decimal,
    Hexadecimal,
    Fraction,
}

struct Literal {
    start: usize,
    is_negative: bool,
    notation: Notation,
    /// Without the sign and the `0x`.
    digits: Token,
}

impl Reader<'_> {
    pub fn number_attribute(&mut self) -> Result<Attr> {
        let start = self.scanner.start();
        if self.depth < limits::ATTRIBUTE_DEPTH
            && let Some(value) = self.small_integer()
        {
            self.aliases.note_depth(self.depth + 1);
            return Ok(value);
        }
        self.scanner.position = start;
        let literal = self.literal()?;
        let ty = self
            .nested(Self::type_suffix)?
            .unwrap_or_else(|| match literal.notation {
                Notation::Fraction => Type::f64(),
                _ => Type::integer(64),
            });
        Ok(match ty.float_kind() {
            Some(kind) => Attr::of_apfloat(ty, self.float_value(&literal, kind)?),
            None => Attr::of_apint(ty, self.integer_value(&literal, ty)?),
        })
    }

    /// Reads the like of `-5 : i32`, if that is a signless integer of up to 64 bits which fits with no
    /// look at its sign bit. Otherwise it may have read a part.
    #[inline]
    pub(super) fn small_integer(&mut self) -> Option<Attr> {
        let scanner = &mut self.scanner;
        let is_negative = scanner.eat_adjacent("-");
        let magnitude = match leading_digits(*scanner.rest().first_chunk()?) {
            Some((value, digits)) => {
                scanner.position += digits;
                value.into()
            }
            None => {
                let digits = scanner.take_while(|byte| byte.is_ascii_digit());
                decimal_value(Some(scanner.bytes(digits)).filter(|text| !text.is_empty())?)?
            }
        };
        let ty = match self.given_type {
            None => self
                .scanner
                .eat_adjacent(" : ")
                .then(|| self.small_integer_type())??,
            Some(_) if is_word_byte(scanner.adjacent()) => return None,
            Some(ty) => ty,
        };
        let (width @ 2..=64, Signedness::Signless) = ty.integer_layout()? else {
            return None;
        };
        let value = i64::try_from(magnitude)
            .ok()
            .filter(|value| value >> (width - 1) == 0)?;
        self.given_type = None;
        Some(Attr::integer(ty, if is_negative { -value } else { value }))
    }

    /// Reads a number of type `ty`, and appends its packed bytes to `data`.
    pub fn packed_number(&mut self, ty: Type, data: &mut Vec<u8>) -> Result<()> {
        if matches!(ty.kind(), TypeKind::Integer { width: 1, .. }) {
            for (word, value) in [("false", 0), ("true", 1)] {
                if self.scanner.eat_keyword(word) {
                    data.push(value);
                    return Ok(());
                }
            }
        }
        let literal = self.literal()?;
        match ty.float_kind() {
            Some(kind) => data.extend(self.float_value(&literal, kind)?.le_bytes()),
            None => data.extend(self.integer_value(&literal, ty)?.le_bytes()),
        }
        Ok(())
    }

    /// Refuses constants of a type that is too wide.
    pub fn check_value_width(&self, width: u32, position: usize) -> Result<()> {
        if width > limits::INTEGER_VALUE_BITS {
            let offset = self.scanner.offset_of(position);
            return Err(ParseError::past_limit(
                offset,
                "the width of this constant",
                limits::INTEGER_VALUE_BITS,
            ));
        }
        Ok(())
    }

    fn literal(&mut self) -> Result<Literal> {
        let scanner = &mut self.scanner;
        let start = scanner.start();
        let is_negative = scanner.eat(b'-');
        if !scanner.peek().is_ascii_digit() {
            return Err(scanner.expected("a number"));
        }
        if matches!(scanner.rest(), [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
            scanner.position += 2;
            let digits = scanner.take_while(|byte| byte.is_ascii_hexdigit());
            return Ok(Literal {
                start,
                is_negative,
                notation: Notation::Hexadecimal,
                digits,
            });
        }
        let mut digits = scanner.take_while(|byte| byte.is_ascii_digit());
        let mut notation = Notation::Decimal;
        if scanner.adjacent() == b'.' {
            notation = Notation::Fraction;
            scanner.position += 1;
            scanner.take_while(|byte| byte.is_ascii_digit());
            if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
                scanner.rest()
            {
                scanner.position += 2;
            }
            digits.end = scanner.take_while(|byte| byte.is_ascii_digit()).end;
        } else if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
            scanner.rest()
        {
            let error =
                scanner.error_at(start, "this number has an exponent, but no decimal point");
            return Err(error.with_help(FLOAT_HELP));
        }
        Ok(Literal {
            start,
            is_negative,
            notation,
            digits,
        })
    }

    fn integer_value(&mut self, literal: &Literal, ty: Type) -> Result<ApInt> {
        let (radix, (width, signedness)) = match (literal.notation, ty.integer_layout()) {
            (Notation::Decimal, Some(layout)) => (10, layout),
            (Notation::Hexadecimal, Some(layout)) => (16, layout),
            _ => return Err(self.misfit(literal, ty)),
        };
        if width > 128 {
            self.check_value_width(width, literal.start)?;
            self.imply_bytes(width as usize / 8, literal.start)?;
        }
        // Most elements of a tensor fit with no look at the sign bit.
        if radix == 10
            && let Some(small) = decimal_value(self.scanner.bytes(literal.digits.clone()))
            && small.unbounded_shr(width.saturating_sub(1)) == 0
            && !(literal.is_negative && signedness == Signedness::Unsigned)
        {
            let small = i128::from(small);
            return Ok(ApInt::from_i128(
                width,
                if literal.is_negative { -small } else { small },
            ));
        }
        let magnitude =
            ApInt::from_digits(width, &self.scanner.lossy(literal.digits.clone()), radix);
        let value = magnitude.and_then(|magnitude| {
            if literal.is_negative && !magnitude.is_zero() {
                Some(magnitude.negated())
                    .filter(|value| value.is_negative() && signedness != Signedness::Unsigned)
            } else {
                // A signless integer may use its top bit for the magnitude.
                let is_signed = signedness == Signedness::Signed || *ty.kind() == TypeKind::Index;
                Some(magnitude).filter(|value| !(is_signed && value.is_negative()))
            }
        });
        value.ok_or_else(|| self.misfit(literal, ty))
    }

    fn float_value(&self, literal: &Literal, kind: FloatKind) -> Result<ApFloat> {
        let digits = self.scanner.lossy(literal.digits.clone());
        let value = match literal.notation {
            Notation::Fraction => digits.parse().ok().map(|magnitude: f64| {
                ApFloat::from_f64(
                    kind,
                    if literal.is_negative {
                        -magnitude
                    } else {
                        magnitude
                    },
                )
            }),
            Notation::Hexadecimal if !literal.is_negative => {
                let bits = u128::from_str_radix(&digits, 16).ok();
                bits.map(|bits| ApFloat::from_bits(kind, bits))
                    .filter(|value| Some(value.bits()) == bits)
            }
            Notation::Hexadecimal => None,
            Notation::Decimal => {
                return Err(self
                    .misfit(literal, Type::float(kind))
                    .with_help(FLOAT_HELP));
            }
        };
        value.ok_or_else(|| self.misfit(literal, Type::float(kind)))
    }

    #[cold]
    fn misfit(&self, literal: &Literal, ty: Type) -> ParseError {
        let text = self.scanner.lossy(literal.start..literal.digits.end);
        self.scanner.error_at(
            literal.start,
            format!("{} is not a value of type {}", quoted(text), quoted(ty)),
        )
    }
}
