//! The `Natives` trait, which has a method for each helper, and the skeleton that implements it.

use std::collections::BTreeSet;

use drr_frontend::snippet::{Access, FunctionId, Helper, HelperType, Library, Purpose};
use proc_macro2::TokenStream;
use quote::quote;

use super::types::{owned_type, rust_type};
use super::{EnumPaths, docs, ident};

/// How many of the snippets that call a helper its doc comment shows.
const MAX_SHOWN_USES: usize = 3;

/// `is_hosted` says that some Rust snippets are written for the author's types.
pub(super) fn declaration(helpers: &[&Helper], enums: &EnumPaths, is_hosted: bool) -> TokenStream {
    let methods = helpers.iter().map(|helper| {
        let (docs, signature) = (documentation(helper), signature(helper, enums));
        quote!(#docs #signature;)
    });
    let supertrait = is_hosted.then(|| quote!(: Snippets<I>));
    let for_unit = helpers.is_empty().then(|| match is_hosted {
        true => quote!(
            impl<I: rt::Ir, N: Snippets<I>> Natives<I> for N {}
        ),
        false => quote!(
            impl<I: rt::Ir> Natives<I> for () {}
        ),
    });
    quote! {
        /// The functions that the rules call and only you can write. Return `None` to stop the rule from firing.
        #[allow(dead_code, clippy::too_many_arguments, clippy::type_complexity, clippy::wrong_self_convention)]
        pub trait Natives<I: rt::Ir> #supertrait {
            #(#methods)*
        }
        #for_unit
    }
}

/// An implementation of `Natives` whose methods are all `todo!()`. It expects `Natives` and `dialect` in scope.
pub(crate) fn skeleton(
    library: &Library,
    used: &BTreeSet<FunctionId>,
    enums: &EnumPaths,
) -> TokenStream {
    let methods = library.helpers(used).into_iter().map(|helper| {
        let (docs, signature) = (documentation(helper), signature(helper, enums));
        quote!(#docs #signature { todo!() })
    });
    let mut host = library.rust_host(used).cloned().unwrap_or_default();
    let helpers = host.state.is_none().then(|| {
        quote! {
            /// The helpers of the rules. Pass it to `Rules::new`.
            pub struct Helpers;
        }
    });
    host.state.get_or_insert_with(|| "Helpers".to_owned());
    let implementation = super::rust::implementation(&host, quote!(Natives), quote!(#(#methods)*));
    quote! {
        use drr_runtime as rt;

        #helpers

        #[allow(unused_variables)]
        #implementation
    }
}

fn signature(helper: &Helper, enums: &EnumPaths) -> TokenStream {
    let as_enum = |it: &HelperType| enums.helper_type(it.enumeration.as_ref()?, &it.ty);
    let name = ident(&helper.name);
    let ir = super::ir_parameter(helper.signature.access.max(Access::Read));
    let parameters = helper
        .parameter_names
        .iter()
        .zip(&helper.signature.parameters)
        .map(|(name, ty)| {
            let (name, ty) = (
                ident(name),
                as_enum(ty).unwrap_or_else(|| rust_type(&ty.ty)),
            );
            quote!(#name: #ty)
        });
    let result = &helper.signature.result;
    let result = as_enum(result).unwrap_or_else(|| owned_type(&result.ty));
    quote!(fn #name(&self, #ir #(, #parameters)*) -> Option<#result>)
}

fn documentation(helper: &Helper) -> TokenStream {
    let blank = docs::line("");
    let summary = match &helper.signature.purpose {
        Purpose::Function(name) => format!("Stands for the C++ {}.", docs::code(name)),
        Purpose::Class(name) => format!("Whether the argument is a {}.", docs::code(name)),
        Purpose::Builder(name) => {
            format!("Builds a {}, as its C++ builder would.", docs::code(name))
        }
        Purpose::Snippet { code, reason } => {
            let places: Vec<String> = helper
                .uses
                .iter()
                .take(MAX_SHOWN_USES)
                .map(|usage| docs::code(&usage.place))
                .collect();
            let summary = docs::line(&format!(
                "Stands for this snippet, at {}:",
                places.join(", ")
            ));
            let (code, reason) = (
                docs::block(code),
                docs::line(&format!("It is not translated because {reason}.")),
            );
            return quote!(#summary #code #reason);
        }
    };
    let summary = docs::line(&summary);
    let uses = helper.uses.iter().take(MAX_SHOWN_USES).map(docs::snippet);
    quote!(#summary #blank #(#uses)*)
}
