//! Translates a rule set and its decision tree to Rust. It makes no matching decisions.

mod dialect;
mod formats;
mod matcher;
mod meanings;
mod names;
mod rewrite;
mod slots;
mod tables;

use crate::snippet::{self, AuthorsRust};
use crate::tree::Tree;
use dialect::Tables;
use drr_frontend::model::{Rule, RuleSet};
use drr_frontend::snippet::FunctionId;
use names::Names;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::BTreeSet;

/// What every part of the output needs.
struct Emitter<'a> {
    set: &'a RuleSet,
    /// The set's rules, or its meanings.
    rules: &'a [Rule],
    names: Names,
    /// The bounds on `I`.
    capabilities: TokenStream,
}

/// The generated items, and the text of the author's Rust, which follows them.
pub(crate) fn module(set: &RuleSet, runtime: &TokenStream) -> (TokenStream, String) {
    let tree = Tree::new(set);
    let mut functions = rule_functions(set);
    let emitter = Emitter {
        set,
        rules: &set.rules,
        names: Names::new(set),
        capabilities: capabilities(set, &functions),
    };
    let mut tables = Tables::new(set, &emitter.names);
    let dialect = tables.modules(&emitter.named_kinds());
    functions.append(&mut tables.functions);

    let Emitter {
        names,
        capabilities,
        ..
    } = &emitter;
    let (
        snippets,
        AuthorsRust {
            names: rust_names,
            text,
        },
    ) = snippet::parts(&set.library, &functions, &quote!(drr_generated));
    let matchers = tree
        .roots
        .iter()
        .map(|(root, block)| emitter.root_module(*root, block));
    let dispatch = tree.roots.iter().map(|&(root, _)| {
        let (kind, module) = (emitter.kind(root), names.module(root));
        quote!(#kind => #module::rewrite(self, rewriter, op, trail),)
    });
    let rewrite = emitter.method(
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
    let info = emitter.info(&tree);
    let (lower, meanings) = emitter.meanings();
    let items = quote! {
        pub(super) use #runtime as rt;
        #(use super::#rust_names;)*

        /// The rules, ready for a driver. `N` supplies the helpers that they call.
        pub struct Rules<N = ()> {
            natives: N,
            kinds: rt::OpKinds,
        }

        impl<N> Rules<N> {
            /// Takes an implementation of [`Natives`]; `()` will do if that trait is empty.
            pub fn new(natives: N) -> Self {
                Self { natives, kinds: rt::OpKinds::new(&ops::OPS) }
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
        #snippets
        #dialect
        #info
    };
    // A name from a glob gives way to one of the user's, so nothing here can clash with those.
    let items = quote! {
        #[allow(unused_imports)]
        pub use drr_generated::*;
        #[allow(dead_code, unused_imports)]
        mod drr_generated { #items }
    };
    (items, text)
}

impl Emitter<'_> {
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

pub(crate) fn rule_functions(set: &RuleSet) -> BTreeSet<FunctionId> {
    set.rules
        .iter()
        .chain(&set.meanings)
        .flat_map(|rule| rule.functions(&set.matchers))
        .collect()
}

/// Asks of the IR only what the rules use.
fn capabilities(set: &RuleSet, functions: &BTreeSet<FunctionId>) -> TokenStream {
    let needs = || {
        functions
            .iter()
            .map(|&function| set.library.function(function).needs())
    };
    let edits = needs()
        .any(|needs| needs.edit_attributes)
        .then(|| quote!(+ rt::EditAttributes));
    let shapes = needs()
        .any(|needs| needs.shaped_types)
        .then(|| quote!(+ rt::ShapedTypes));
    quote!(rt::Ir #edits #shapes)
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

fn optional(value: Option<impl quote::ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}
