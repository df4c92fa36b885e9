//! Doc comments that quote the author's text without letting it act as Markdown or Rust.

use drr_frontend::snippet::Use;
use proc_macro2::TokenStream;
use quote::quote;

/// Longer text is cut: pasted-together constraints run to many kilobytes.
const MAX_QUOTED_CHARACTERS: usize = 600;

/// Where a snippet stands, and its text.
pub(super) fn snippet(usage: &Use) -> TokenStream {
    let mut text: String = usage.code.chars().take(MAX_QUOTED_CHARACTERS).collect();
    if text.len() < usage.code.len() {
        text.push('…');
    }
    let (place, text) = (line(&format!("{}:", code(&usage.place))), block(&text));
    quote!(#place #text)
}

pub(crate) fn line(text: &str) -> TokenStream {
    let text = format!(" {}", visible(text));
    let text = text.trim_end();
    quote!(#[doc = #text])
}

/// A `//` comment before a statement or an arm.
pub(crate) fn comment(text: &str) -> TokenStream {
    let text = format!(" {}", visible(text));
    let text = text.trim_end();
    quote!(#[comment = #text])
}

/// Prose on one line, in which no character acts as Markdown or HTML.
pub(crate) fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for character in text
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
    {
        escaped.extend("\\`*_<>[]#~|:".contains(character).then_some('\\'));
        escaped.push(character);
    }
    escaped
}

/// The text as inline code.
pub(crate) fn code(text: &str) -> String {
    let ticks = "`".repeat(longest_backtick_run(text) + 1);
    let padding = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// The text as a block that is neither compiled nor run.
pub(super) fn block(text: &str) -> TokenStream {
    let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = text
        .lines()
        .skip(1)
        .filter(|line| !line.trim().is_empty())
        .map(indent)
        .min()
        .unwrap_or(0);
    let lines = text
        .lines()
        .map(|text| line(&text[indent(text).min(common)..]));
    let (open, close) = (line(&format!("{fence}text")), line(&fence));
    quote!(#open #(#lines)* #close)
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or(0)
}

/// rustc rejects carriage returns and changes of text direction in comments.
fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                shown.extend(character.escape_unicode())
            }
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}
