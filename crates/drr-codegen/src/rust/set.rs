//! The items of one rule set: `Rules`, its matchers and `INFO`.

use super::names::{self, Names};
use super::{Emitter, rule_functions};
use crate::tree::Tree;
use drr_frontend::model::RuleSet;
use drr_frontend::snippet::FunctionId;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;

impl<'a> Emitter<'a> {
    pub(super) fn new(set: &'a RuleSet, names: &'a Names) -> Self {
        let capabilities = capabilities(set, &rule_functions(set));
        Emitter {
            set,
            rules: &set.rules,
            names,
            capabilities,
        }
    }

    pub(super) fn items(&self) -> TokenStream {
        let (tree, capabilities) = (Tree::new(self.set), &self.capabilities);
        let matchers = tree
            .roots
            .iter()
            .map(|(root, block)| self.root_module(*root, block));
        let dispatch = tree.roots.iter().map(|&(root, _)| {
            let (kind, module) = (self.kind(root), self.names.module(self.set.op(root)));
            quote!(#kind => #module::rewrite(self, rewriter, op, trail),)
        });
        let rewrite = self.method(
            quote!(rewrite),
            &[
                ("rewriter", quote!(&mut rt::Rewriter<'_, I>)),
                ("kind", quote!(usize)),
                ("op", quote!(I::Op)),
                ("trail", quote!(&mut [bool])),
            ],
            quote!(bool),
            match tree.roots.is_empty() {
                true => quote!(false),
                false => quote! {
                    let Some(trail) = trail.first_chunk_mut() else { return false };
                    match kind { #(#dispatch)* _ => false }
                },
            },
        );
        let (lower, meanings) = self.meanings();
        let info = self.info(&tree);
        quote! {
            /// The rules, ready for a driver. `N` supplies the helpers that they call.
            pub struct Rules<N = ()> {
                natives: N,
                kinds: rt::api::OpKinds,
            }

            impl<N> Rules<N> {
                /// Takes an implementation of [`Natives`]; `()` will do if that trait is empty.
                pub fn new(natives: N) -> Self {
                    Self { natives, kinds: rt::api::OpKinds::new(&ops::OPS) }
                }
            }

            impl<N: Default> Default for Rules<N> {
                fn default() -> Self {
                    Self::new(N::default())
                }
            }

            impl<I: #capabilities, N: Natives<I> + Sync> rt::RuleSet<I> for Rules<N> {
                fn info(&self) -> &'static rt::RuleSetInfo {
                    &INFO
                }
                #rewrite
                #lower
                fn broken_constraint(&self, ir: &I, kind: usize, op: I::Op) -> Option<&'static str> {
                    ops::broken_constraint(ir, kind, op)
                }
            }

            #(#matchers)*
            #meanings
            #info
        }
    }

    fn method(
        &self,
        name: TokenStream,
        parameters: &[(&str, TokenStream)],
        result: TokenStream,
        body: TokenStream,
    ) -> TokenStream {
        let parameters = names::parameters(parameters, &body);
        quote!(fn #name(&self, #parameters) -> #result { #body })
    }
}

/// Asks of the IR only what the rules use.
fn capabilities(set: &RuleSet, functions: &BTreeSet<FunctionId>) -> TokenStream {
    let needs = || {
        functions
            .iter()
            .map(|&function| set.library.function(function).needs())
    };
    let keeps_attributes = set.rules.iter().any(|rule| rule.rewrite.keeps_attributes);
    let edits = (keeps_attributes || needs().any(|needs| needs.edit_attributes))
        .then(|| quote!(+ rt::EditAttributes));
    let shapes = needs()
        .any(|needs| needs.shaped_types)
        .then(|| quote!(+ rt::ShapedTypes));
    quote!(rt::Ir #edits #shapes)
}
