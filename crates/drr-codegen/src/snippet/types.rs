//! The Rust types of snippets' values.

use drr_frontend::snippet::Ty;
use proc_macro2::TokenStream;
use quote::quote;

use super::ident;

/// The type of a parameter. A list is a slice.
pub fn rust_type(ty: &Ty) -> TokenStream {
    match ty {
        Ty::List(item) => {
            let item = owned_type(item);
            quote!(&[#item])
        }
        _ => owned_type(ty),
    }
}

/// The type of a result. A list is a small vector.
pub fn owned_type(ty: &Ty) -> TokenStream {
    let named = |name: &str| {
        let name = ident(name);
        quote!(#name)
    };
    match ty {
        Ty::Unit => quote!(()),
        Ty::Bool => quote!(bool),
        Ty::Int(ty) => named(ty.name()),
        Ty::Float(ty) => named(ty.name()),
        Ty::Str => quote!(&'static str),
        Ty::Name => quote!(rt::Name),
        Ty::ApInt => quote!(rt::ApInt),
        Ty::ApFloat => quote!(rt::ApFloat),
        Ty::Type => quote!(rt::Type),
        Ty::Attr => quote!(rt::Attr),
        Ty::Value => quote!(I::Value),
        Ty::Op => quote!(I::Op),
        Ty::Location => quote!(I::Location),
        Ty::List(item) => {
            let item = owned_type(item);
            quote!(rt::api::List<#item>)
        }
        Ty::Nullable(inner) => {
            let inner = owned_type(inner);
            quote!(Option<#inner>)
        }
        Ty::Tuple(items) => {
            let items = items.iter().map(owned_type);
            quote!((#(#items,)*))
        }
        Ty::Table(name) => {
            let name = ident(name);
            quote!(rt::api::#name)
        }
    }
}

pub(super) fn is_copy(ty: &Ty) -> bool {
    !ty.contains(|ty| matches!(ty, Ty::ApInt | Ty::List(_)))
}
