//! Lays out generated items as a person would.

use proc_macro2::TokenStream;
use syn::{File, Item};

const INDENT: &str = "    ";

/// The text of a file, with a blank line around each item that takes several.
pub(crate) fn file(tokens: TokenStream) -> String {
    let file: File = syn::parse2(tokens).expect("generated code is valid Rust");
    let mut text = String::new();
    items(file.items, 0, &mut text);
    text
}

/// Each item is laid out alone, so that the modules around it do not narrow its lines.
fn items(list: Vec<Item>, depth: usize, text: &mut String) {
    let mut follows_block = None;
    for mut item in list {
        let content = match &mut item {
            Item::Mod(module) => module
                .content
                .as_mut()
                .map(|(_, inner)| std::mem::take(inner)),
            _ => None,
        };
        let own = prettyplease::unparse(&File {
            shebang: None,
            frontmatter: None,
            attrs: Vec::new(),
            items: vec![item],
        });
        let is_block = content.is_some() || own.trim_end().contains('\n');
        if follows_block
            .replace(is_block)
            .is_some_and(|follows| follows || is_block)
        {
            text.push('\n');
        }
        match content.filter(|inner| !inner.is_empty()) {
            Some(inner) => {
                indented(own.trim_end().trim_end_matches('}'), depth, text);
                items(inner, depth + 1, text);
                indented("}", depth, text);
            }
            None => indented(&own, depth, text),
        }
    }
}

/// The author's Rust, whose strings may span lines, stands outside all modules and so stays as it is.
fn indented(lines: &str, depth: usize, text: &mut String) {
    for line in lines.split_terminator('\n') {
        text.extend(std::iter::repeat_n(INDENT, depth).chain([line, "\n"]));
    }
}
