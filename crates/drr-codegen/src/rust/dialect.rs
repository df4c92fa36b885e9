//! The static description of the dialects: their ops, types, attributes and enums.

use super::formats::Formats;
use super::names::Scope;
use super::shared::Shared;
use super::{number, optional};
use crate::snippet;
use drr_frontend::model::RuleSet;
use drr_frontend::ods::{
    Arity, AttrSlot, BlockSlot, EnumAttr, EnumDefinition, OpDefinition, OpId, ValueSlot,
};
use drr_frontend::snippet::{FunctionId, Ty};
use heck::ToShoutySnakeCase;
use indexmap::IndexMap;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

/// Writes the tables, and notes the functions that they name.
pub(super) struct Tables<'a> {
    shared: &'a Shared<'a>,
    /// The set that defines the op that is being written.
    set: &'a RuleSet,
    /// Slots that differ only in their names share a constant. The key is the text of its value.
    slots: IndexMap<String, (Ident, TokenStream)>,
    slot_names: Scope,
    attribute_lists: Vec<TokenStream>,
    pub(super) functions: BTreeSet<FunctionId>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Self {
        Tables {
            shared,
            set: shared.first,
            slots: IndexMap::new(),
            slot_names: Scope::new(),
            attribute_lists: Vec::new(),
            functions: BTreeSet::new(),
        }
    }

    /// The module `dialect` with `typed` in it, and the private ones behind it. `named` are the ops that code refers to.
    pub(super) fn modules(&mut self, named: &BTreeSet<&str>, typed: &TokenStream) -> TokenStream {
        let shared = self.shared;
        let mut formats = Formats::new(shared, &|held| self.enum_attribute(held));
        self.functions.append(&mut formats.functions);
        let ops = shared
            .ops
            .values()
            .zip(formats.ops)
            .map(|(&(set, id), syntax)| {
                self.set = set;
                self.op(id, syntax)
            });
        let ops: Vec<_> = ops.collect();
        let count = number(ops.len());
        let kinds = shared
            .ops
            .values()
            .enumerate()
            .filter_map(|(kind, &(set, id))| {
                let (op, kind) = (set.op(id), number(kind));
                let name = shared.names.constant(op);
                let is_named =
                    named.contains(op.name.as_str()) || !set.verifier.op_constraints(id).is_empty();
                is_named.then(|| quote!(pub const #name: usize = #kind;))
            });
        let broken_constraint = self.broken_constraint();
        let dialects = shared.dialects.keys();
        let (types, attributes, formats) = (formats.types, formats.attributes, formats.modules);
        let enum_names = shared
            .enums
            .keys()
            .map(|class| shared.names.enumeration(class));
        let enums = (enum_names.clone().zip(shared.enums.values()))
            .map(|(name, it)| enumeration(&name, it));
        let slots = self.slots.values().map(|(_, item)| item);
        let attribute_lists = &self.attribute_lists;
        let name = &shared.first.name;
        quote! {
            /// What the op definitions declare.
            pub mod dialect {
                use super::*;

                /// The ops, types, attributes and enums.
                pub static TABLE: rt::DialectTable = rt::DialectTable {
                    dialects: &[#(#dialects),*],
                    ops: &ops::OPS,
                    types: &[#(#types),*],
                    attributes: &[#(#attributes),*],
                    enums: &[#(&enums::#enum_names),*],
                };

                /// The definitions as a rule set without rules, by which a driver or a tool knows the ops.
                #[derive(Clone, Copy, Debug, Default)]
                pub struct Definitions;

                impl<I: rt::Ir> rt::RuleSet<I> for Definitions {
                    fn info(&self) -> &'static rt::RuleSetInfo {
                        static INFO: rt::RuleSetInfo = rt::RuleSetInfo::new(#name, &TABLE);
                        &INFO
                    }
                    fn rewrite(&self, _: &mut rt::Rewriter<'_, I>, _: usize, _: I::Op, _: &mut [bool]) -> bool {
                        false
                    }
                    fn broken_constraint(&self, ir: &I, kind: usize, op: I::Op) -> Option<&'static str> {
                        ops::broken_constraint(ir, kind, op)
                    }
                }

                #typed
            }

            /// An op's index in `OPS` is its kind.
            mod ops {
                use super::*;
                #(#kinds)*
                pub static OPS: [rt::OpDefinition; #count] = [#(#ops),*];
                #broken_constraint
            }

            /// The attribute slots of each op. A name caches its handle, which it can only do in a static.
            mod attributes {
                use super::*;
                #(#attribute_lists)*
            }

            /// A slot without a name for each constraint.
            #[allow(clippy::declare_interior_mutable_const)]
            mod slots {
                use super::*;
                #(#slots)*
            }

            #formats

            mod enums {
                use super::rt;
                #(#enums)*
            }
        }
    }

    fn op(&mut self, id: OpId, syntax: Option<TokenStream>) -> TokenStream {
        let op = self.set.op(id);
        let mut fields = Vec::new();
        let flag = |flag| format_ident!("{}", format!("{flag:?}").to_shouty_snake_case());
        let is_constrained = !self.set.verifier.op_constraints(id).is_empty();
        let flags = op
            .traits
            .iter()
            .map(flag)
            .chain(is_constrained.then(|| format_ident!("CONSTRAINED")))
            .map(|flag| quote!(rt::Traits::#flag));
        let traits = flags.reduce(|sum, flag| quote!(#sum.union(#flag)));
        fields.extend(traits.map(|traits| quote!(traits: #traits)));
        for (field, slots) in [
            (quote!(operands), &op.operands),
            (quote!(results), &op.results),
        ] {
            let slots: Vec<_> = slots.iter().map(|slot| self.value_slot(slot)).collect();
            fields.extend((!slots.is_empty()).then(|| quote!(#field: &[#(#slots),*])));
        }
        if !op.attributes.is_empty() {
            let (list, length) = (self.shared.names.constant(op), number(op.attributes.len()));
            let slots: Vec<_> = op
                .attributes
                .iter()
                .map(|slot| self.attribute_slot(slot))
                .collect();
            self.attribute_lists
                .push(quote!(pub static #list: [rt::AttrSlot; #length] = [#(#slots),*];));
            fields.push(quote!(attributes: &attributes::#list));
        }
        fields.extend(block_fields(op));
        fields.extend(syntax.map(|syntax| quote!(syntax: #syntax)));
        let name = &op.name;
        with_defaults(
            quote!(rt::OpDefinition),
            &fields,
            quote!(rt::OpDefinition::new(#name)),
        )
    }

    fn value_slot(&mut self, slot: &ValueSlot) -> TokenStream {
        let summary = &slot.summary;
        let mut fields = vec![quote!(summary: #summary)];
        fields.extend(match slot.arity {
            Arity::One => None,
            Arity::Optional => Some(quote!(arity: rt::Arity::Optional)),
            Arity::Variadic => Some(quote!(arity: rt::Arity::Variadic)),
        });
        let accepts = self
            .set
            .verifier
            .accepts(slot.constraint)
            .map(|id| self.function(id));
        fields.extend(accepts.map(|accepts| quote!(accepts: Some(#accepts))));
        self.named_slot(quote!(rt::ValueSlot), &fields, &slot.written, &slot.name)
    }

    fn attribute_slot(&mut self, slot: &AttrSlot) -> TokenStream {
        let (summary, verifier) = (&slot.summary, &self.set.verifier);
        let mut fields = vec![quote!(summary: #summary)];
        fields.extend((!slot.required).then(|| quote!(required: false)));
        fields.extend(slot.optional.then(|| quote!(optional: true)));
        fields.extend(slot.is_property.then(|| quote!(is_property: true)));
        let accepts = verifier
            .accepts(slot.constraint)
            .map(|id| self.function(id));
        fields.extend(accepts.map(|accepts| quote!(accepts: Some(#accepts))));
        if let Some(id) = verifier.default(slot.constraint) {
            let build = self.function(id);
            fields.push(match self.set.library.function(id).result() {
                Ty::Attr => quote!(default: Some(#build)),
                _ => quote!(default: Some(|| #build()?)),
            });
        }
        let held = slot
            .enumeration
            .as_ref()
            .and_then(|it| self.enum_attribute(it));
        fields.extend(held.map(|held| quote!(enumeration: Some(&#held))));
        self.named_slot(quote!(rt::AttrSlot), &fields, &slot.written, &slot.name)
    }

    fn named_slot(
        &mut self,
        ty: TokenStream,
        fields: &[TokenStream],
        written: &str,
        name: &str,
    ) -> TokenStream {
        let value = with_defaults(ty.clone(), fields, quote!(#ty::ANY));
        let (constant, _) = self.slots.entry(value.to_string()).or_insert_with(|| {
            let constant = self.slot_names.claim_constant(written);
            let item = quote!(pub const #constant: #ty = #value;);
            (constant, item)
        });
        quote!(slots::#constant.named(#name))
    }

    fn enum_attribute(&self, held: &EnumAttr) -> Option<TokenStream> {
        let names = &self.shared.names;
        let is_declared = self.shared.enums.contains_key(&held.class);
        is_declared.then(|| snippet::enum_attribute(&names.enumeration(&held.class), &held.storage))
    }

    fn function(&mut self, id: FunctionId) -> TokenStream {
        self.functions.insert(id);
        snippet::path(&self.set.library, id)
    }

    fn broken_constraint(&mut self) -> TokenStream {
        // Ops that share a constraint share its arm.
        let mut constrained = IndexMap::<_, Vec<_>>::new();
        for &(set, id) in self.shared.ops.values() {
            for constraint in set.verifier.op_constraints(id) {
                let ops = constrained
                    .entry((constraint.function, &constraint.summary))
                    .or_default();
                ops.push(self.shared.names.constant(set.op(id)));
                ops.dedup();
                self.functions.insert(constraint.function);
            }
        }
        let arms = constrained.into_iter().map(|((function, summary), ops)| {
            let holds = snippet::call(
                &self.set.library,
                function,
                quote!(ir),
                quote!(),
                &[quote!(op)],
            );
            quote!(#(#ops)|* if #holds != Some(true) => Some(#summary),)
        });
        let arms: Vec<_> = arms.collect();
        let body = match arms.is_empty() {
            true => quote!(None),
            false => quote!(match kind { #(#arms)* _ => None }),
        };
        let parameters = [
            ("ir", quote!(&I)),
            ("kind", quote!(usize)),
            ("op", quote!(I::Op)),
        ];
        let parameters = super::names::parameters(&parameters, &body);
        quote!(pub fn broken_constraint<I: rt::Ir>(#parameters) -> Option<&'static str> { #body })
    }
}

/// A struct with these fields, and all others as in `defaults`.
fn with_defaults(ty: TokenStream, fields: &[TokenStream], defaults: TokenStream) -> TokenStream {
    match fields {
        [] => defaults,
        _ => quote!(#ty { #(#fields,)* ..#defaults }),
    }
}

fn block_fields(op: &OpDefinition) -> Vec<TokenStream> {
    let counts = [
        (quote!(regions), op.regions),
        (quote!(successors), op.successors),
    ];
    let counts = counts.into_iter().filter(|(_, count)| *count != Some(0));
    let mut fields: Vec<_> = counts
        .map(|(field, count)| {
            let count = optional(count.map(number));
            quote!(#field: #count)
        })
        .collect();
    let is_bounded = |slot: &BlockSlot| slot.min_blocks > 0 || slot.max_blocks.is_some();
    if op.regions.is_none() || op.region_slots.iter().any(is_bounded) {
        let bounds = op.region_slots.iter().map(|slot| {
            let (least, most) = (
                number(slot.min_blocks),
                optional(slot.max_blocks.map(number)),
            );
            quote!((#least, #most))
        });
        fields.push(quote!(region_blocks: &[#(#bounds),*]));
    }
    fields
}

fn enumeration(constant: &Ident, definition: &EnumDefinition) -> TokenStream {
    let (name, width) = (
        &definition.class.name,
        Literal::u32_unsuffixed(definition.width),
    );
    let cases = definition.cases.iter().map(|case| {
        let (text, value) = (&case.text, Literal::u64_unsuffixed(case.value));
        quote!((#text, #value))
    });
    let flags = optional(definition.flags.as_ref().map(|flags| {
        let (separator, groups_first, quoted) = (&flags.separator, flags.groups_first, flags.quoted);
        quote!(rt::FlagSyntax { separator: #separator, groups_first: #groups_first, quoted: #quoted })
    }));
    quote! {
        pub static #constant: rt::EnumDefinition = rt::EnumDefinition {
            name: #name,
            width: #width,
            cases: &[#(#cases),*],
            flags: #flags,
        };
    }
}
