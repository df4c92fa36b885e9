//! A shortcut for the four basic operations on large constants.
//!
//! An op's meaning is interpreted anew for each element, which costs many times the arithmetic.

use drr_runtime::{ApFloat, Attr, FloatKind, Signedness, Type};

use super::elements::{decode_float, encode_float, kernel_integer};
use super::kernels::Overflow;
use super::tabulate::{Dense, broadcast_shape, zip};
use crate::dialect::tf;

/// Operands of fewer stored bytes gain nothing.
const FEWEST_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// An operation on two constants with one type of integers or floats.
pub(super) struct Bulk<'a> {
    operator: Operator,
    operands: &'a [Dense; 2],
}

impl<'a> Bulk<'a> {
    /// `None` if there is no shortcut for the op called `name` on these operands.
    pub(super) fn of(name: &str, operands: &'a [Dense]) -> Option<Self> {
        let operands: &[Dense; 2] = operands.try_into().ok()?;
        (operands[0].data().len() + operands[1].data().len() >= FEWEST_BYTES).then_some(())?;
        let element = operands[0].element_type();
        let is_float = element.float_kind().is_some();
        let operator = match name {
            tf::AddV2Op::NAME => Operator::Add,
            tf::SubOp::NAME => Operator::Subtract,
            tf::MulOp::NAME => Operator::Multiply,
            tf::DivOp::NAME if is_float => Operator::Divide,
            _ => return None,
        };
        (is_float || kernel_integer(element).is_some()).then_some(Self { operator, operands })
    }

    /// `is_wanted` judges two floats and their result.
    pub(super) fn apply(
        &self,
        overflow: Overflow,
        is_wanted: impl Fn(FloatKind, [f64; 3]) -> bool,
    ) -> Option<Attr> {
        let element = self.operands[0].element_type();
        let ty = Type::tensor(&broadcast_shape(self.operands)?, element);
        // Each arm is a loop of its own, in which the format is a constant.
        match (element.float_kind(), kernel_integer(element)) {
            (Some(FloatKind::F32), _) => self.floats(ty, FloatKind::F32, is_wanted),
            (Some(FloatKind::F64), _) => self.floats(ty, FloatKind::F64, is_wanted),
            (Some(kind), _) => self.floats(ty, kind, is_wanted),
            (_, Some((8, signedness))) => self.integers::<1>(ty, signedness, overflow),
            (_, Some((16, signedness))) => self.integers::<2>(ty, signedness, overflow),
            (_, Some((32, signedness))) => self.integers::<4>(ty, signedness, overflow),
            (_, layout) => self.integers::<8>(ty, layout?.1, overflow),
        }
    }

    #[inline(always)]
    fn floats(
        &self,
        ty: Type,
        kind: FloatKind,
        is_wanted: impl Fn(FloatKind, [f64; 3]) -> bool,
    ) -> Option<Attr> {
        zip(
            ty,
            self.operands,
            #[inline(always)]
            |[x, y], data| {
                let (x, y) = (
                    decode_float(kind, x)?.to_f64(),
                    decode_float(kind, y)?.to_f64(),
                );
                // Rounding twice does no harm, because `f64` has more than twice the digits of the narrower types.
                let result = ApFloat::from_f64(
                    kind,
                    match self.operator {
                        Operator::Add => x + y,
                        Operator::Subtract => x - y,
                        Operator::Multiply => x * y,
                        Operator::Divide => x / y,
                    },
                );
                is_wanted(kind, [x, y, result.to_f64()]).then_some(())?;
                encode_float(result, data)
            },
        )
    }

    fn integers<const SIZE: usize>(
        &self,
        ty: Type,
        signedness: Signedness,
        overflow: Overflow,
    ) -> Option<Attr> {
        let spare = 128 - 8 * SIZE;
        let wrapped = |number: i128| match signedness {
            Signedness::Unsigned => (number.cast_unsigned() << spare >> spare).cast_signed(),
            _ => number << spare >> spare,
        };
        let read = |bytes: &[u8]| {
            let mut wide = [0; 16];
            wide[..SIZE].copy_from_slice(&bytes[..SIZE]);
            wrapped(i128::from_le_bytes(wide))
        };
        zip(ty, self.operands, |[x, y], data| {
            // Only a product of `ui64`s can wrap here, and is then negative, so that it fits no better.
            let result = match self.operator {
                Operator::Add => read(x) + read(y),
                Operator::Subtract => read(x) - read(y),
                Operator::Multiply => read(x).wrapping_mul(read(y)),
                Operator::Divide => return None,
            };
            data.extend_from_slice(&result.to_le_bytes()[..SIZE]);
            (overflow == Overflow::Wrap || wrapped(result) == result).then_some(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::arithmetic::by_meaning;
    use super::*;

    /// Encodings that are zeros, ones, extremes, infinities, NaNs and subnormal numbers in some type.
    fn edges(size: usize) -> Vec<u64> {
        let tops = [
            0, 0x0080, 0x3C01, 0x3F81, 0x3FF7, 0x4249, 0x7BFF, 0x7C00, 0x7F7F, 0x7F80, 0x7FEF,
            0x7FF0, 0x8000, 0xBFD5,
        ];
        let tops =
            tops.map(|top: u64| ((top << 48) + (top & 1) * 0x5A5A_5A5A_5A5A) >> (64 - 8 * size));
        [&tops[..], &[1, 3, u64::MAX, u64::MAX >> (65 - 8 * size)]].concat()
    }

    #[test]
    fn the_shortcut_gives_what_the_meaning_does() {
        let names = [
            tf::AddV2Op::NAME,
            tf::SubOp::NAME,
            tf::MulOp::NAME,
            tf::DivOp::NAME,
        ];
        let (mut folded, mut refused) = (0, 0);
        for element in "f16 bf16 f32 f64 i8 ui8 i16 si32 ui32 i64 ui64".split(' ') {
            let element: Type = element.parse().unwrap();
            let size = element.storage_size().unwrap();
            let dense = |shape: &[i64], numbers: &[u64]| {
                let bytes = numbers
                    .iter()
                    .flat_map(|it| it.to_le_bytes().into_iter().take(size));
                let value = Attr::dense(Type::tensor(shape, element), &Vec::from_iter(bytes));
                value.unwrap().as_dense().unwrap()
            };
            let (edges, large) = (edges(size), Vec::from_iter(0..FEWEST_BYTES as u64));
            let large = [0, 1].map(|_| dense(&[FEWEST_BYTES as i64], &large));
            for name in names {
                let Some(Bulk { operator, .. }) = Bulk::of(name, &large) else {
                    continue;
                };
                for (x, y) in edges
                    .iter()
                    .flat_map(|&x| edges.iter().map(move |&y| (x, y)))
                {
                    let operands = &[dense(&[2, 1], &[x, 0]), dense(&[1], &[y])];
                    for overflow in [Overflow::Wrap, Overflow::Refuse] {
                        let is_wanted =
                            |_, [_, _, z]: [f64; 3]| overflow == Overflow::Wrap || z.is_finite();
                        let result = Bulk { operator, operands }.apply(overflow, is_wanted);
                        let expected = by_meaning(name, operands, overflow, is_wanted);
                        assert_eq!(result, expected, "{name} of {x:X} and {y:X} in {element}");
                        *if result.is_some() {
                            &mut folded
                        } else {
                            &mut refused
                        } += 1;
                    }
                }
            }
        }
        assert!(folded > 1000 && refused > 1000);
    }
}
