//! Translates a rule set and its decision tree to Rust. It makes no matching decisions.

mod matcher;
mod names;
mod rewrite;
mod slots;
mod tables;

use crate::snippet;
use crate::tree::Tree;
use drr_frontend::model::RuleSet;
use drr_frontend::snippet::FunctionId;
use names::Names;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::BTreeSet;

/// What every part of the output needs.
struct Emitter<'a> {
    set: &'a RuleSet,
    names: Names,
    /// The bounds on `I`.
    capabilities: TokenStream,
}

pub(crate) fn module(set: &RuleSet, runtime: &TokenStream) -> TokenStream {
    let tree = Tree::new(set);
    let mut functions = rule_functions(set);
    let emitter = Emitter {
        set,
        names: Names::new(set),
        capabilities: capabilities(set, &functions),
    };
    functions.extend(verifier_functions(set));

    let Emitter {
        names,
        capabilities,
        ..
    } = &emitter;
    let snippets = snippet::items(&set.library, &functions);
    let matchers = tree
        .roots
        .iter()
        .map(|(root, block)| emitter.root_module(*root, block));
    let dispatch = tree.roots.iter().map(|&(root, _)| {
        let (kind, module) = (number(root.0), names.module(root));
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
    let broken_constraint = emitter.method(
        quote!(broken_constraint),
        &[
            ("ir", quote!(&I)),
            ("kind", quote!(usize)),
            ("op", quote!(I::Op)),
        ],
        quote!(Option<&'static str>),
        emitter.op_constraints(),
    );
    let (ops, info) = (emitter.ops_module(), emitter.info(&tree));
    quote! {
        use #runtime as rt;

        /// The rules, ready for a driver. `N` supplies the helpers that they call.
        pub struct Rules<N = ()> {
            #[allow(dead_code)]
            natives: N,
            #[allow(dead_code)]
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
            #broken_constraint
        }

        #(#matchers)*
        #snippets
        #ops
        #info
    }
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

    fn op_constraints(&self) -> TokenStream {
        let constrained = self.set.ops.iter().enumerate().flat_map(|(kind, op)| {
            op.constraints
                .iter()
                .map(move |constraint| (kind, constraint))
        });
        let arms: Vec<_> = constrained
            .map(|(kind, constraint)| {
                let (kind, summary) = (number(kind), &constraint.summary);
                let holds = snippet::call(
                    &self.set.library,
                    constraint.function,
                    quote!(ir),
                    quote!(),
                    &[quote!(op)],
                );
                quote!(#kind if #holds != Some(true) => Some(#summary),)
            })
            .collect();
        if arms.is_empty() {
            quote!(None)
        } else {
            quote!(match kind { #(#arms)* _ => None })
        }
    }
}

pub(crate) fn rule_functions(set: &RuleSet) -> BTreeSet<FunctionId> {
    set.rules
        .iter()
        .flat_map(|rule| rule.functions(&set.matchers))
        .collect()
}

fn verifier_functions(set: &RuleSet) -> impl Iterator<Item = FunctionId> {
    set.ops.iter().flat_map(|op| {
        let values = op
            .operands
            .iter()
            .chain(&op.results)
            .filter_map(|slot| slot.accepts);
        let attributes = op.attributes.iter().filter_map(|slot| slot.accepts);
        values
            .chain(attributes)
            .chain(op.constraints.iter().map(|constraint| constraint.function))
    })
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
