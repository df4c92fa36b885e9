//! Lays out generated items as a person would.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree, token_stream};
use std::iter::Peekable;

const INDENT: &str = "    ";

/// The text of a file, with a blank line around each item that takes several.
pub(crate) fn file(tokens: TokenStream) -> String {
    let mut text = String::new();
    items(tokens, 0, &mut text);
    text
}

/// Each item is parsed and laid out alone. So the modules around it do not narrow its lines, and
/// only one syntax tree, which is many times the size of its tokens, is in memory at a time.
fn items(tokens: TokenStream, depth: usize, text: &mut String) {
    let (mut tokens, mut follows_block) = (tokens.into_iter().peekable(), None);
    while tokens.peek().is_some() {
        let mut item = next_item(&mut tokens);
        let content = match &mut item[..] {
            [.., TokenTree::Ident(keyword), _, TokenTree::Group(body)] if keyword == "mod" => {
                let empty = Group::new(Delimiter::Brace, TokenStream::new());
                Some(std::mem::replace(body, empty).stream())
            }
            _ => None,
        };
        let file = syn::parse2(item.into_iter().collect()).expect("generated code is valid Rust");
        let own = prettyplease::unparse(&file);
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

/// An item ends in a `;`, or in braces that no more of an expression follows.
fn next_item(tokens: &mut Peekable<token_stream::IntoIter>) -> Vec<TokenTree> {
    let mut item = Vec::new();
    while let Some(token) = tokens.next() {
        let is_last = match (&token, tokens.peek()) {
            (TokenTree::Punct(punct), _) => punct.as_char() == ';',
            (TokenTree::Group(group), Some(next)) if group.delimiter() == Delimiter::Brace => {
                match next {
                    TokenTree::Ident(word) => word != "else" && word != "as",
                    TokenTree::Punct(punct) => punct.as_char() == '#',
                    _ => false,
                }
            }
            _ => false,
        };
        item.push(token);
        if is_last {
            break;
        }
    }
    item
}

/// The author's Rust, whose strings may span lines, stands outside all modules and so stays as it is.
fn indented(lines: &str, depth: usize, text: &mut String) {
    for line in lines.split_terminator('\n') {
        text.extend(std::iter::repeat_n(INDENT, depth).chain([line, "\n"]));
    }
}
