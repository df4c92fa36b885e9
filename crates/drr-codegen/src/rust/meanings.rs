//! The `Meaning<>` rules, as a matcher of their own that no run of the driver enters.

use super::Emitter;
use crate::tree::Tree;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;

impl Emitter<'_> {
    /// The method `RuleSet::lower`, and the module that it calls. Both are empty without meanings.
    pub(super) fn meanings(&self) -> (TokenStream, TokenStream) {
        let (set, capabilities) = (self.set, &self.capabilities);
        if set.meanings.is_empty() {
            return Default::default();
        }
        let emitter = Emitter {
            set,
            rules: &set.meanings,
            names: self.names,
            capabilities: capabilities.clone(),
        };
        let roots = Tree::of(set, &set.meanings).roots;
        let matchers = roots
            .iter()
            .map(|(root, block)| emitter.root_module(*root, block));
        let dispatch = roots.iter().map(|&(root, _)| {
            let (kind, module) = (emitter.kind(root), emitter.names.module(set.op(root)));
            quote!(#kind => #module::rewrite(rules, rewriter, op, trail),)
        });
        let method = quote! {
            fn lower(&self, rewriter: &mut rt::Rewriter<'_, I>, op: I::Op) -> bool {
                meanings::lower(self, rewriter, op)
            }
        };
        let module = quote! {
            /// The `Meaning<>` rules, which only evaluating an op applies.
            mod meanings {
                use super::*;
                pub(super) fn lower<I: #capabilities, N: Natives<I>>(
                    rules: &Rules<N>,
                    rewriter: &mut rt::Rewriter<'_, I>,
                    op: I::Op,
                ) -> bool {
                    let trail = &mut [false; size_of::<info::Trail>()];
                    match rules.kinds.of(rewriter.name(op)) { #(#dispatch)* _ => false }
                }
                #(#matchers)*
            }
        };
        (method, module)
    }

    /// The field `meanings` of the set's info, unless it is empty.
    pub(super) fn meanings_field(&self) -> Option<TokenStream> {
        let roots: BTreeSet<_> = self.set.meanings.iter().map(|rule| rule.root).collect();
        let kinds = roots.iter().map(|&root| self.kind(root));
        (!roots.is_empty()).then(|| quote!(meanings: &[#(#kinds),*],))
    }
}
