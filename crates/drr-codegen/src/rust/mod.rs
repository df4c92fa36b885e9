//! Translates rule sets and their decision trees to Rust. It makes no matching decisions.

mod dialect;
mod formats;
mod matcher;
mod meanings;
mod names;
mod rewrite;
mod set;
mod shared;
mod slots;
mod tables;
mod typed;

use crate::Settings;
use crate::snippet::{self, docs};
use dialect::Tables;
use drr_frontend::model::{Rule, RuleSet};
use drr_frontend::snippet::FunctionId;
use names::{Names, Scope};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use shared::Shared;
use std::collections::BTreeSet;
use typed::TypedApi;

/// The generated items, and the text of the author's Rust, which follows them.
pub(crate) type File = (TokenStream, String);

/// What every part of a set's output needs.
struct Emitter<'a> {
    set: &'a RuleSet,
    /// The set's rules, or its meanings.
    rules: &'a [Rule],
    names: &'a Names,
    /// The bounds on `I`.
    capabilities: TokenStream,
}

/// A file with one set's items at its top.
pub(crate) fn single(set: &RuleSet, settings: &Settings) -> File {
    let shared = Shared::new(&[set]);
    let emitters = [Emitter::new(set, &shared.names)];
    file(
        &shared,
        &emitters,
        settings,
        &emitters[0].items(),
        &quote!(*),
    )
}

/// A file with a module for each set.
pub(crate) fn together(sets: &[&RuleSet], settings: &Settings) -> File {
    let shared = Shared::new(sets);
    let emitters: Vec<_> = sets
        .iter()
        .map(|set| Emitter::new(set, &shared.names))
        .collect();
    let mut scope = Scope::reserving(&["dialect", "drr_generated"]);
    let modules = emitters.iter().map(|emitter| {
        let (name, items) = (scope.claim(&emitter.set.name), emitter.items());
        let doc = docs::line(&format!("The rules of {}.", docs::code(&emitter.set.name)));
        quote!(#doc pub mod #name { use super::super::*; #items })
    });
    let sets = quote!(pub(super) mod sets { #(#modules)* });
    file(
        &shared,
        &emitters,
        settings,
        &sets,
        &quote!({Natives, dialect, sets::*}),
    )
}

/// The `Natives` of a set, with a body to fill in for each helper.
pub(crate) fn skeleton(set: &RuleSet) -> TokenStream {
    let shared = Shared::new(&[set]);
    snippet::skeleton(
        &set.library,
        &rule_functions(set),
        &TypedApi::new(&shared).enum_paths,
    )
}

/// Puts `rules` beside all that the sets share.
fn file(
    shared: &Shared<'_>,
    emitters: &[Emitter<'_>],
    settings: &Settings,
    rules: &TokenStream,
    exports: &TokenStream,
) -> File {
    let (mut named, mut functions) = (BTreeSet::new(), BTreeSet::new());
    for emitter @ Emitter { set, .. } in emitters {
        named.extend(
            emitter
                .named_kinds()
                .into_iter()
                .map(|kind| set.op(kind).name.as_str()),
        );
        functions.append(&mut rule_functions(set));
    }
    let mut typed = TypedApi::new(shared);
    for (&name, &(set, id)) in &shared.ops {
        if named.contains(name) || settings.wants_typed(set.op(id), shared.ops.len()) {
            named.insert(name);
            typed.add_op(set, id);
        }
    }
    let mut tables = Tables::new(shared);
    let dialect = tables.modules(&named, &typed.modules());
    functions.extend(tables.functions.iter().chain(&typed.functions));

    let (snippets, authors_rust) = snippet::parts(
        &shared.first.library,
        &functions,
        &typed.enum_paths,
        &quote!(drr_generated),
    );
    let rust_names = authors_rust.names;
    let runtime = settings.runtime.tokens();
    // A name from a glob gives way to one of the user's, so nothing here can clash with those.
    let items = quote! {
        #[allow(unused_imports)]
        pub use drr_generated::#exports;
        #[allow(dead_code, unused_imports)]
        mod drr_generated {
            pub(super) use #runtime as rt;
            #(use super::#rust_names;)*
            #rules
            #snippets
            #dialect
        }
    };
    (items, authors_rust.text)
}

fn rule_functions(set: &RuleSet) -> BTreeSet<FunctionId> {
    set.rules
        .iter()
        .chain(&set.meanings)
        .flat_map(|rule| rule.functions(&set.matchers))
        .collect()
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

fn optional(value: Option<impl quote::ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}
