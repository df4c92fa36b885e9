//! Identifiers for the generated code. No text from a `.td` file becomes one except through here.

use drr_frontend::model::{OpId, RuleSet};
use drr_frontend::snippet::Namespace;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

/// The names that matchers and rewrites use for themselves.
const FIXED: [&str; 7] = [
    "op",
    "rules",
    "trail",
    "rewrite",
    "shortlist",
    "candidate",
    "item",
];

/// The modules that stand beside those of the ops.
const MODULES: [&str; 9] = [
    "attributes",
    "definitions",
    "dialect",
    "enums",
    "formats",
    "info",
    "ops",
    "slots",
    "snippets",
];

/// For each op: the name of its module, and in upper case of its constant.
pub(super) struct Names(Vec<String>);

impl Names {
    pub(super) fn new(set: &RuleSet) -> Self {
        let mut scope = Scope::new();
        for module in MODULES {
            scope.claim(module);
        }
        Names(
            set.ops
                .iter()
                .map(|op| scope.claim(&op.name).to_string())
                .collect(),
        )
    }

    pub(super) fn module(&self, op: OpId) -> Ident {
        format_ident!("{}", self.0[op.0])
    }

    /// The constant that holds an op's kind in `ops`, and its slots in `attributes`.
    pub(super) fn constant(&self, op: OpId) -> Ident {
        format_ident!("{}", self.0[op.0].to_uppercase())
    }
}

/// Hands out identifiers that clash with nothing.
pub(super) struct Scope(Namespace);

impl Scope {
    pub(super) fn new() -> Self {
        let mut scope = Scope(Namespace::default());
        for name in FIXED {
            scope.claim(name);
        }
        scope
    }

    pub(super) fn claim(&mut self, hint: &str) -> Ident {
        format_ident!("{}", self.0.claim(hint))
    }

    pub(super) fn claim_constant(&mut self, hint: &str) -> Ident {
        format_ident!("{}", self.0.claim(hint).to_uppercase())
    }
}

/// Whether code reads a variable or a label. A field, a method or an item of a module is none.
pub(super) fn mentions(code: &TokenStream, name: &str) -> bool {
    let mut is_member = false;
    code.clone().into_iter().any(|token| {
        let follows_dot = std::mem::replace(
            &mut is_member,
            matches!(&token, TokenTree::Punct(mark) if ".:".contains(mark.as_char())),
        );
        match token {
            TokenTree::Ident(ident) => !follows_dot && ident == name,
            TokenTree::Group(group) => mentions(&group.stream(), name),
            _ => false,
        }
    })
}

/// A parameter list in which those that `body` does not read are marked so.
pub(super) fn parameters(parameters: &[(&str, TokenStream)], body: &TokenStream) -> TokenStream {
    let parameters = parameters.iter().map(|(name, ty)| {
        let name = format_ident!("{}{name}", if mentions(body, name) { "" } else { "_" });
        quote!(#name: #ty)
    });
    quote!(#(#parameters),*)
}
