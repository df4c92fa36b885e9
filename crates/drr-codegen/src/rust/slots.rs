//! Code that reads the operands and results of an op of known kind.

use super::{Emitter, number};
use drr_frontend::model::{Arity, OpId, ValueSlot};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

#[derive(Clone, Copy)]
pub(super) enum Side {
    Operand,
    Result,
}

/// A slot of the op that a variable holds.
pub(super) struct Slot<'a> {
    pub(super) side: Side,
    pub(super) op: &'a TokenStream,
    pub(super) kind: OpId,
    pub(super) index: usize,
}

impl Side {
    fn word(self) -> &'static str {
        match self {
            Side::Operand => "operand",
            Side::Result => "result",
        }
    }
}

impl Emitter<'_> {
    pub(super) fn kind(&self, kind: OpId) -> TokenStream {
        let constant = self.names.constant(self.set.op(kind));
        quote!(ops::#constant)
    }

    pub(super) fn definition(&self, kind: OpId) -> TokenStream {
        let kind = self.kind(kind);
        quote!(ops::OPS[#kind])
    }

    pub(super) fn attribute_name(&self, kind: OpId, slot: usize) -> TokenStream {
        let (table, slot) = (self.names.constant(self.set.op(kind)), number(slot));
        quote!(attributes::#table[#slot].name.get())
    }

    /// Whether an op has the operands and results of its kind. Unverified input may not.
    pub(super) fn fits(&self, op: &TokenStream, kind: OpId) -> TokenStream {
        let definition = self.set.op(kind);
        let is_fixed = definition
            .operands
            .iter()
            .chain(&definition.results)
            .all(|slot| slot.arity == Arity::One);
        if is_fixed && !definition.has_segments() {
            let (operands, results) = (
                number(definition.operands.len()),
                number(definition.results.len()),
            );
            return quote!(rewriter.has_counts(#op, #operands, #results));
        }
        let definition = self.definition(kind);
        quote!(#definition.fits(rewriter.ir(), #op))
    }

    /// A value, an optional value or an owned list, by the slot's arity.
    pub(super) fn read_slot(&self, slot: &Slot<'_>) -> TokenStream {
        let values = self.slot_method(slot, "values");
        match self.slots(slot)[slot.index].arity {
            Arity::One => self.slot_item(slot, 0),
            Arity::Optional => quote!(#values.first().copied()),
            Arity::Variadic => values,
        }
    }

    pub(super) fn slot_item(&self, slot: &Slot<'_>, item: usize) -> TokenStream {
        let (read, op) = (format_ident!("{}", slot.side.word()), slot.op);
        if self.slots(slot)[..slot.index]
            .iter()
            .all(|earlier| earlier.arity == Arity::One)
        {
            let position = number(slot.index + item);
            return quote!(rewriter.#read(#op, #position));
        }
        let (range, offset) = (
            self.slot_range(slot),
            Some(number(item)).filter(|_| item > 0).into_iter(),
        );
        quote!(rewriter.#read(#op, #range.start #(+ #offset)*))
    }

    pub(super) fn slot_range(&self, slot: &Slot<'_>) -> TokenStream {
        self.slot_method(slot, "range")
    }

    fn slot_method(&self, slot: &Slot<'_>, suffix: &str) -> TokenStream {
        let (definition, op, index) = (self.definition(slot.kind), slot.op, number(slot.index));
        let method = format_ident!("{}_{suffix}", slot.side.word());
        quote!(#definition.#method(rewriter.ir(), #op, #index))
    }

    pub(super) fn slots(&self, slot: &Slot<'_>) -> &[ValueSlot] {
        let definition = self.set.op(slot.kind);
        match slot.side {
            Side::Operand => &definition.operands,
            Side::Result => &definition.results,
        }
    }
}
