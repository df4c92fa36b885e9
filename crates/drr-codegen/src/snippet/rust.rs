//! The functions that hold the author's Rust. They stand beside the `include!`, so that they see the names around it.
//!
//! Code that is written for the author's own IR or state is a method of a generated trait, which `Natives` requires.

use drr_frontend::snippet::{Access, RustCode, RustHost, Ty};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::types::owned_type;
use super::{ident, parameters};
use crate::print;

/// Stands for a function's body while the rest is laid out. The body is text, since tokens keep no comments.
const BODY: &str = "__drr_body";

/// One Rust snippet and the type of its result.
pub(super) struct Snippet<'a> {
    pub name: Ident,
    pub code: &'a RustCode,
    pub result: &'a Ty,
}

/// The author's Rust, and what generated code needs to call it.
pub(crate) struct AuthorsRust {
    /// The functions for generated code to import.
    pub names: Vec<Ident>,
    /// The items that stand beside the `include!`.
    pub text: String,
}

pub(super) fn name(index: usize) -> Ident {
    format_ident!("__drr_rust_{index}")
}

pub(super) fn is_generic(code: &RustCode, result: &Ty) -> bool {
    code.access > Access::None
        || result.is_in_ir()
        || code.parameters.iter().any(|(_, ty)| ty.is_in_ir())
}

/// The trait of the snippets that see the author's types, if there are any.
pub(super) fn declaration(snippets: &[Snippet<'_>]) -> Option<TokenStream> {
    let hosted = snippets
        .iter()
        .filter(|snippet| snippet.code.host.is_some());
    let signatures: Vec<_> = hosted.map(Snippet::signature).collect();
    (!signatures.is_empty()).then(|| {
        quote! {
            /// The Rust snippets that are written for the types in `RustIr` and `RustState`.
            #[diagnostic::on_unimplemented(
                message = "these rules cannot run on `{I}` with the state `{Self}`",
                note = "they need the types that the .td file gives to `RustIr` and `RustState`"
            )]
            #[allow(missing_docs, clippy::too_many_arguments, clippy::type_complexity)]
            pub trait Snippets<I: rt::Ir> {
                #(#signatures;)*
            }
        }
    })
}

/// `generated` is the path from the place of the `include!` to the generated items.
pub(super) fn definitions(snippets: &[Snippet<'_>], generated: &TokenStream) -> AuthorsRust {
    let (hosted, free): (Vec<_>, Vec<_>) = snippets
        .iter()
        .partition(|snippet| snippet.code.host.is_some());
    let body = ident(BODY);
    let function = |snippet: &&Snippet<'_>| {
        let signature = snippet.signature();
        quote!(#[inline] #signature { #body })
    };
    // The wrapping may be needless for a given snippet, but the author's own code keeps its warnings.
    let allow = quote! {
        #[allow(unused_braces, unused_parens, unused_imports, non_snake_case)]
        #[allow(clippy::clone_on_copy, clippy::double_parens, clippy::let_unit_value, clippy::needless_question_mark)]
        #[allow(clippy::useless_conversion, clippy::too_many_arguments, clippy::just_underscores_and_digits)]
    };
    let functions = free.iter().map(function);
    let implementation = hosted
        .first()
        .and_then(|first| first.code.host.as_ref())
        .map(|host| {
            let methods = hosted.iter().map(function);
            let implementation =
                implementation(host, quote!(#generated::Snippets), quote!(#(#methods)*));
            quote!(#allow #implementation)
        });
    let items = replaced(
        quote!(#(#allow #functions)* #implementation),
        "rt",
        &|_| quote!(#generated::rt),
    );
    let mut bodies = free
        .iter()
        .chain(&hosted)
        .map(|snippet| snippet.body(generated));
    // rustc shows the declaration of `I` when a snippet calls a method that only the author's IR has.
    let any_ir = format!("<I: {generated}::rt::Ir>(");
    let hint = format!(
        "<\n    I: {generated}::rt::Ir, // any IR, unless the .td file has `def : RustIr<\"YourIr\">;`\n>("
    );
    let laid_out = print::file(items).replace(&any_ir, &hint);
    let parts = laid_out
        .split(BODY)
        .flat_map(|part| [part.to_owned(), bodies.next().unwrap_or_default()]);
    AuthorsRust {
        text: parts.collect(),
        names: free.iter().map(|snippet| snippet.name.clone()).collect(),
    }
}

/// An implementation of a trait that is generic over the IR, for the author's types.
pub(super) fn implementation(
    host: &RustHost,
    of: TokenStream,
    methods: TokenStream,
) -> TokenStream {
    let tokens = |text: &String| {
        text.parse::<TokenStream>()
            .expect("the frontend has parsed the type")
    };
    let (state, any_state) = match &host.state {
        Some(state) => (tokens(state), None),
        None => (quote!(__State), Some(quote!(__State))),
    };
    let Some(ir) = &host.ir else {
        return quote!(impl<I: rt::Ir, #any_state> #of<I> for #state { #methods });
    };
    // In a method's signature, `'_` would be a lifetime of its own.
    let lifetime = ir.contains("'_").then(|| quote!('ir,));
    let ir = tokens(&ir.replace("'_", "'ir"));
    let methods = replaced(methods, "I", &|is_path| {
        if is_path {
            quote!(<#ir as rt::Ir>)
        } else {
            ir.clone()
        }
    });
    quote!(impl<#lifetime #any_state> #of<#ir> for #state { #methods })
}

/// The tokens with each `word` replaced. `by` is told whether a `::` follows.
fn replaced(tokens: TokenStream, word: &str, by: &dyn Fn(bool) -> TokenStream) -> TokenStream {
    let mut tokens = tokens.into_iter().peekable();
    let mut result = TokenStream::new();
    while let Some(token) = tokens.next() {
        let is_path =
            matches!(tokens.peek(), Some(TokenTree::Punct(next)) if next.as_char() == ':');
        result.extend(match token {
            TokenTree::Ident(own) if own == word => by(is_path),
            TokenTree::Group(group) => TokenTree::from(Group::new(
                group.delimiter(),
                replaced(group.stream(), word, by),
            ))
            .into(),
            other => other.into(),
        });
    }
    result
}

impl Snippet<'_> {
    fn signature(&self) -> TokenStream {
        let Snippet { name, code, result } = self;
        let ir = ident(RustCode::IR);
        let ir = match code.access {
            Access::None => None,
            Access::Read => Some(quote!(#ir: &I)),
            Access::Rewrite | Access::EditAttributes => Some(quote!(#ir: &mut rt::Rewriter<'_, I>)),
        };
        let receiver = code.host.as_ref().map(|_| quote!(&self));
        let generics =
            (receiver.is_none() && is_generic(code, result)).then(|| quote!(<I: rt::Ir>));
        let parameters = receiver
            .into_iter()
            .chain(ir)
            .chain(parameters(&code.parameters));
        let result = owned_type(result);
        quote!(fn #name #generics(#(#parameters),*) -> Option<#result>)
    }

    fn body(&self, generated: &TokenStream) -> String {
        let RustCode { code, host, .. } = self.code;
        let mut prelude = format!("use {generated}::rt::{{self, Enum as _}};");
        if host.is_some() {
            prelude += &format!("\nlet {} = self;", RustCode::STATE);
        }
        let (open, close) = match self.result {
            Ty::List(_) => ("rt::api::collect({", "})"),
            Ty::Nullable(_) => ("Some(Into::into({", "}))"),
            _ => ("Some({", "})"),
        };
        // rustc shows the opening line when the value is of the wrong type.
        let place = code
            .trim_end()
            .rsplit_once(" // ")
            .map_or("", |(_, place)| place);
        format!(
            "{prelude}\n    {open} // {place}\n{}\n    {close}",
            code.trim_end()
        )
    }
}
