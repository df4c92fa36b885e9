//! Enums where they cross between a snippet, which holds a number or an attribute, and a helper.

use drr_frontend::ods::{CppName, EnumAttr, EnumStorage};
use drr_frontend::snippet::{HelperType, Ty};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;

/// The Rust type of each enum, and its static in the module `enums`. Without them, helpers take what snippets hold.
#[derive(Default)]
pub(crate) struct EnumPaths(FxHashMap<CppName, (TokenStream, Ident)>);

impl EnumPaths {
    pub(crate) fn insert(&mut self, class: CppName, ty: TokenStream, definition: Ident) {
        self.0.insert(class, (ty, definition));
    }

    pub(crate) fn ty(&self, held: &EnumAttr) -> Option<TokenStream> {
        Some(self.0.get(&held.class)?.0.clone())
    }

    /// The type under which a helper sees a value of type `raw`.
    pub(super) fn helper_type(&self, held: &EnumAttr, raw: &Ty) -> Option<TokenStream> {
        let ty = self.ty(held)?;
        Some(match raw {
            Ty::Nullable(_) => quote!(Option<#ty>),
            _ => ty,
        })
    }

    /// A snippet's value as the helper takes it.
    pub(super) fn read(&self, ty: &HelperType, value: TokenStream) -> TokenStream {
        self.convert(ty, value, |attribute, value| match ty.ty.non_null() {
            Ty::Attr => quote!(rt::Enum::from_number(#attribute.read(#value)?)?),
            _ => quote!(rt::Enum::from_number(#value)?),
        })
    }

    /// A helper's result as the snippet holds it.
    pub(super) fn store(&self, ty: &HelperType, value: TokenStream) -> TokenStream {
        self.convert(ty, value, |attribute, value| match ty.ty.non_null() {
            Ty::Attr => quote!(#attribute.build(rt::Enum::number(#value))?),
            _ => quote!(rt::Enum::number(#value)),
        })
    }

    fn convert(
        &self,
        ty: &HelperType,
        value: TokenStream,
        convert: impl Fn(TokenStream, TokenStream) -> TokenStream,
    ) -> TokenStream {
        let known = ty
            .enumeration
            .as_ref()
            .and_then(|held| Some((held, self.0.get(&held.class)?)));
        let Some((held, (_, definition))) = known else {
            return value;
        };
        let attribute = enum_attribute(definition, &held.storage);
        match ty.ty {
            Ty::Nullable(_) => {
                let converted = convert(attribute, quote!(present));
                quote!((match #value { Some(present) => Some(#converted), None => None }))
            }
            _ => convert(attribute, value),
        }
    }
}

/// An `rt::EnumAttr`.
pub(crate) fn enum_attribute(definition: &Ident, storage: &EnumStorage) -> TokenStream {
    match storage {
        EnumStorage::Integer => quote!(enums::#definition.in_integer()),
        EnumStorage::Dialect {
            dialect,
            before,
            after,
        } => {
            quote!(enums::#definition.in_attribute(#dialect, #before, #after))
        }
    }
}
