//! Conversions between types.

use super::{Evaluator, Terms};
use crate::store::node::{Kind, NodeId, Term};
use crate::store::operator::Operator;
use crate::store::types::{Type, TypeId};

impl Evaluator<'_> {
    /// [`Self::cast`], reporting a failure.
    pub(super) fn coerce(&mut self, value: Term, ty: TypeId) -> Term {
        self.cast(value, ty)
            .unwrap_or_else(|| self.reject(self.type_mismatch(ty, value), value.place))
    }

    /// `value` as a field of type `ty` holds it: `bits` are spelt out, so that they can be set singly.
    pub(super) fn field_value(&mut self, value: Term, ty: TypeId) -> Option<Term> {
        let value = self.cast(value, ty)?;
        match self.store.types[ty] {
            Type::Bits(width) if self.store[value].kind != Kind::Bits && !value.is_error() => {
                let bits: Terms = (0..width as usize)
                    .map(|index| self.bit_of(value, index))
                    .collect();
                Some(self.make_bits(&bits, value.place))
            }
            _ => Some(value),
        }
    }

    /// `value` as type `ty`. If it is still open, the conversion waits too.
    pub(super) fn cast(&mut self, value: Term, ty: TypeId) -> Option<Term> {
        self.convert(value, ty).or_else(|| {
            let node = &self.store[value];
            (node.open && self.store.is_convertible(node.ty, ty)).then(|| {
                self.make(
                    Kind::Operation(Operator::Cast, ty),
                    ty,
                    &[value],
                    value.place,
                )
            })
        })
    }

    /// `value` as type `ty`, if that can be done now.
    pub(super) fn convert(&mut self, value: Term, ty: TypeId) -> Option<Term> {
        let (node, place) = (self.store[value], value.place);
        if self.store.is_subtype(node.ty, ty) {
            return Some(value);
        }
        match (node.kind, &self.store.types[ty]) {
            (_, Type::Int) => self
                .store
                .as_int(value)
                .map(|number| self.make_int(number, place)),
            (Kind::Int(number @ (0 | 1)), Type::Bit) => Some(NodeId::bit(number == 1).at(place)),
            (Kind::Int(number), &Type::Bits(width)) => {
                let fits = width >= 64
                    || number >> width == 0
                    || (width > 0 && number >> (width - 1) == -1);
                let bits: Terms = (0..width as usize)
                    .map(|index| self.bit_of(value, index))
                    .collect();
                fits.then(|| self.make_bits(&bits, place))
            }
            (Kind::Bits, Type::Bit) => match self.store.operands(value) {
                &[bit] => Some(bit),
                _ => None,
            },
            (_, Type::Bits(1)) if node.ty == TypeId::BIT => Some(self.make_bits(&[value], place)),
            (Kind::List, &Type::List(element)) => {
                let elements = node
                    .operands()
                    .map(|index| self.convert(self.store.operand(index), element));
                let elements: Terms = elements.collect::<Option<_>>()?;
                Some(self.make_list(&elements, element, place))
            }
            _ => None,
        }
    }

    /// The bit at `index`, counted from the lowest.
    pub(super) fn bit_of(&mut self, value: Term, index: usize) -> Term {
        let node = &self.store[value];
        match node.kind {
            Kind::Unset | Kind::Error => value,
            Kind::Int(number) => {
                NodeId::bit(index < 64 && number >> index & 1 == 1).at(value.place)
            }
            Kind::Bits => self
                .store
                .operands(value)
                .get(index)
                .copied()
                .unwrap_or(NodeId::bit(false).at(value.place)),
            _ if node.ty == TypeId::BIT => value,
            _ => self.make(
                Kind::BitOf(index as u32),
                TypeId::BIT,
                &[value],
                value.place,
            ),
        }
    }
}
