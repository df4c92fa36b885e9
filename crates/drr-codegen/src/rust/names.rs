//! Identifiers for the generated code. No text from a `.td` file becomes one except through here.

use crate::identifier::identifier;
use drr_frontend::ods::{CppName, OpDefinition};
use drr_frontend::snippet::Namespace;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use rustc_hash::{FxHashMap, FxHashSet};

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
const MODULES: [&str; 11] = [
    "attributes",
    "definitions",
    "dialect",
    "enums",
    "formats",
    "info",
    "meanings",
    "ops",
    "sets",
    "slots",
    "snippets",
];

/// The names of the ops and enums of one generated file.
pub(super) struct Names {
    /// For each op: the name of its module, and in upper case of its constant.
    ops: FxHashMap<String, String>,
    enums: FxHashMap<CppName, Ident>,
}

impl Names {
    pub(super) fn new<'a>(
        ops: impl Iterator<Item = &'a str>,
        enums: impl Iterator<Item = &'a CppName>,
    ) -> Self {
        let (mut modules, mut statics) = (Scope::of_modules(), Scope::new());
        Names {
            ops: ops
                .map(|name| (name.to_owned(), modules.claim(name).to_string()))
                .collect(),
            enums: enums
                .map(|class| (class.clone(), statics.claim_constant(&class.name)))
                .collect(),
        }
    }

    pub(super) fn module(&self, op: &OpDefinition) -> Ident {
        format_ident!("{}", self.ops[&op.name])
    }

    /// The constant that holds an op's kind in `ops`, and its slots in `attributes`.
    pub(super) fn constant(&self, op: &OpDefinition) -> Ident {
        format_ident!("{}", self.ops[&op.name].to_uppercase())
    }

    /// The static in `enums`.
    pub(super) fn enumeration(&self, class: &CppName) -> Ident {
        self.enums[class].clone()
    }
}

/// Hands out the names of types or variants, which keep their case.
pub(super) struct TypeScope(FxHashSet<String>);

impl TypeScope {
    /// A scope in which generated code also uses a few names of the prelude.
    pub(super) fn new() -> Self {
        TypeScope(
            ["I", "None", "Option", "Self", "Some"]
                .map(str::to_owned)
                .into_iter()
                .collect(),
        )
    }

    pub(super) fn of_variants() -> Self {
        TypeScope(
            ["ATTRIBUTE", "Self"]
                .map(str::to_owned)
                .into_iter()
                .collect(),
        )
    }

    pub(super) fn claim(&mut self, hint: &str) -> Ident {
        let mut base = hint.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        if !base.starts_with(|first: char| first.is_ascii_alphabetic()) {
            base.insert(0, 'N');
        }
        base[..1].make_ascii_uppercase();
        let numbered = (2..).map(|number| format!("{base}{number}"));
        let mut candidates = std::iter::once(base.clone()).chain(numbered);
        let name = candidates.find(|name| self.0.insert(name.clone()));
        format_ident!("{}", name.expect("numbers do not run out"))
    }
}

/// Hands out identifiers in snake case that clash with nothing.
#[derive(Clone)]
pub(super) struct Scope(Namespace);

impl Scope {
    pub(super) fn new() -> Self {
        Scope::reserving(&FIXED)
    }

    pub(super) fn of_modules() -> Self {
        Scope::reserving(&MODULES)
    }

    pub(super) fn reserving(names: &[&str]) -> Self {
        let mut scope = Scope(Namespace::default());
        for name in names {
            scope.claim(name);
        }
        scope
    }

    pub(super) fn claim(&mut self, hint: &str) -> Ident {
        identifier(&self.0.claim(hint))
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
