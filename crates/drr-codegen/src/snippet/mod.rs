//! Turns translated snippets into Rust: their functions, the `Natives` trait and its skeleton.
//!
//! The tokens expect the runtime in scope as `rt`, and at each call the IR's type as `I`.

pub(crate) mod docs;
mod enums;
mod expr;
mod natives;
mod rust;
mod types;

use std::collections::BTreeSet;

use drr_frontend::snippet::{Access, Expr, ExprKind, Function, FunctionId, Library, Ty};
use proc_macro2::TokenStream;
use quote::quote;

use crate::identifier::identifier as ident;
pub(crate) use enums::{EnumPaths, enum_attribute};
use expr::Emitter;
pub(crate) use natives::skeleton;
pub(crate) use rust::AuthorsRust;
pub use types::{owned_type, rust_type};

/// Calls a function. The value is an `Option` of its result.
///
/// `ir` is a `&I` or a `&mut Rewriter<I>`, `natives` a `&N`, and `args` has one item for each parameter.
pub fn call(
    library: &Library,
    id: FunctionId,
    ir: TokenStream,
    natives: TokenStream,
    args: &[TokenStream],
) -> TokenStream {
    let function = library.function(id);
    if let Some(positions) = forwarded(function) {
        let helper = ident(&library.helpers(&BTreeSet::from([id]))[0].name);
        let receiver = match natives.clone().into_iter().count() {
            1 => natives,
            _ => quote!((#natives)),
        };
        let arguments = positions.into_iter().map(|position| &args[position]);
        return quote!(#receiver.#helper(#ir #(, #arguments)*));
    }
    let effects = function.body.effects();
    let name = ident(&function.name);
    let is_inferred = effects.access >= Access::Rewrite || !is_generic(function);
    let generics = (!is_inferred).then(|| quote!(::<I>));
    let own = args
        .iter()
        .zip(&function.parameters)
        .map(|(argument, (_, ty))| match ty {
            Ty::List(_) => argument.clone(),
            _ if types::is_copy(ty) => argument.clone(),
            _ => quote!(#argument.clone()),
        });
    let context = [
        (effects.access > Access::None).then_some(ir),
        effects.helper.then_some(natives),
    ];
    let arguments = context.into_iter().flatten().chain(own);
    quote!(snippets::#name #generics(#(#arguments),*))
}

/// For a function that only hands all its parameters to a helper that rewrites, their positions in that call.
fn forwarded(function: &Function) -> Option<Vec<usize>> {
    let ExprKind::Helper(signature) = function.body.kind() else {
        return None;
    };
    let mut all_types = signature.parameters.iter().chain([&signature.result]);
    let is_direct = signature.access == Access::Rewrite
        && all_types.all(|it| it.enumeration.is_none() && types::is_copy(&it.ty));
    let position = |operand: &Expr| {
        let mut names = function.parameters.iter().map(|(name, _)| name);
        names.position(|name| matches!(operand.kind(), ExprKind::Variable(own) if own == name))
    };
    let positions: Vec<_> = function
        .body
        .operands()
        .iter()
        .map(position)
        .collect::<Option<_>>()?;
    (is_direct && (0..function.parameters.len()).all(|it| positions.contains(&it)))
        .then_some(positions)
}

/// Names a function of one type or attribute that needs no IR.
pub fn path(library: &Library, id: FunctionId) -> TokenStream {
    let name = ident(&library.function(id).name);
    quote!(snippets::#name)
}

/// The `Natives` trait, and the functions that `used` lists.
pub fn items(library: &Library, used: &BTreeSet<FunctionId>) -> TokenStream {
    let (generated, authors_rust) = parts(library, used, &EnumPaths::default(), &quote!(self));
    let authors_rust: TokenStream = authors_rust
        .text
        .parse()
        .expect("the frontend has parsed the author's Rust");
    quote!(#generated #authors_rust)
}

/// The [`items`], with the author's Rust apart. `generated` is the path from where that stands to the rest.
pub(crate) fn parts(
    library: &Library,
    used: &BTreeSet<FunctionId>,
    enums: &EnumPaths,
    generated: &TokenStream,
) -> (TokenStream, AuthorsRust) {
    let helpers = library.helpers(used);
    let mut emitter = Emitter::new(&helpers, enums);
    let functions: Vec<TokenStream> = used
        .iter()
        .map(|&id| library.function(id))
        .filter(|function| forwarded(function).is_none())
        .map(|it| function(&mut emitter, it))
        .collect();
    let rust: Vec<_> = emitter.rust_snippets().collect();
    let hosted = rust::declaration(&rust);
    let natives = natives::declaration(&helpers, enums, hosted.is_some());
    let constants = emitter.constants();
    // The author's C++ may be redundant in ways that Rust warns of, such as `x == true` or an unused lambda parameter.
    let module = quote! {
        /// The snippets of the rules and the op definitions. Each gives `None` where its C++ would crash.
        #[allow(unused, clippy::all, clippy::pedantic, invalid_nan_comparisons, unused_comparisons)]
        mod snippets {
            use super::*;
            use rt::api;
            #constants
            #(#functions)*
        }
    };
    let module = (!functions.is_empty()).then_some(module);
    (
        quote!(#natives #hosted #module),
        rust::definitions(&rust, generated),
    )
}

fn function<'a>(emitter: &mut Emitter<'a>, function: &'a Function) -> TokenStream {
    let effects = function.body.effects();
    let docs = docs::snippet(&function.origin);
    let name = ident(&function.name);
    let bound = if effects.access == Access::EditAttributes {
        quote!(rt::EditAttributes)
    } else {
        quote!(rt::Ir)
    };
    let generics = is_generic(function).then(|| quote!(<I: #bound>));
    let natives = effects.helper.then(|| quote!(natives: &impl Natives<I>));
    let parameters = ir_parameter(effects.access)
        .into_iter()
        .chain(natives)
        .chain(parameters(&function.parameters));
    let result = owned_type(function.result());
    let body = emitter.function_body(function);
    quote! {
        #docs
        #[inline]
        pub fn #name #generics(#(#parameters),*) -> Option<#result> { #body }
    }
}

fn is_generic(function: &Function) -> bool {
    function.body.effects().access > Access::None
        || function.body.effects().helper
        || function.parameters.iter().any(|(_, ty)| ty.is_in_ir())
        || expr::mentions_ir_type(&function.body)
}

fn ir_parameter(access: Access) -> Option<TokenStream> {
    match access {
        Access::None => None,
        Access::Read => Some(quote!(ir: &I)),
        Access::Rewrite | Access::EditAttributes => {
            Some(quote!(rewriter: &mut rt::Rewriter<'_, I>))
        }
    }
}

fn parameters(parameters: &[(String, Ty)]) -> impl Iterator<Item = TokenStream> {
    parameters.iter().map(|(name, ty)| {
        let (name, ty) = (ident(name), rust_type(ty));
        quote!(#name: #ty)
    })
}
