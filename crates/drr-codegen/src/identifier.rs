//! From the frontend's names to Rust's identifiers.

use proc_macro2::Ident;
use quote::format_ident;

/// Keywords of any edition, and the names that generated code uses for itself.
const RESERVED: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate",
    "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl",
    "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref",
    "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield", "api", "ir", "natives",
    "rewriter", "rt", "ty",
];

/// The identifier for a name from a [`Namespace`](drr_frontend::snippet::Namespace). Distinct names stay distinct.
pub(crate) fn identifier(name: &str) -> Ident {
    match name {
        "type" => format_ident!("ty"),
        _ if RESERVED.contains(&name) => format_ident!("{name}_"),
        _ => format_ident!("{name}"),
    }
}
