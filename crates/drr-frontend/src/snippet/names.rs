//! Names for functions, helpers and variables. Keeping them clear of Rust's own is left to code generation.

use heck::ToSnakeCase;
use rustc_hash::FxHashSet;

/// The text in snake case, which starts with a letter and does not end in `_`.
pub fn identifier(text: &str) -> String {
    let ascii = text.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    let name = ascii.to_snake_case();
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name
    } else {
        format!("n{name}")
    }
}

/// What follows `get` in the accessor that ODS makes for a name: `lhs_ID` gives `Lhs_ID`, and `use_bias` `UseBias`.
pub fn accessor_suffix(name: &str) -> String {
    let mut suffix = String::with_capacity(name.len());
    for character in name.chars() {
        let starts_word = suffix.is_empty()
            || (character.is_ascii_lowercase() && suffix.len() > 1 && suffix.ends_with('_'));
        if starts_word {
            suffix.pop();
        }
        suffix.push(if starts_word {
            character.to_ascii_uppercase()
        } else {
            character
        });
    }
    suffix
}

/// Six hex digits that depend on the text alone, and not on its spacing or the compiler's version (FNV-1a).
pub fn fingerprint(text: &str) -> String {
    let bytes = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    format!("{:06x}", hash >> 8)
}

/// Hands out identifiers that differ from each other.
#[derive(Clone, Default)]
pub struct Namespace {
    taken: FxHashSet<String>,
    /// Numbers start here when a name is taken often, so that claiming stays quick.
    next_number: rustc_hash::FxHashMap<String, usize>,
}

impl Namespace {
    /// The hint in snake case, with a number if that is taken.
    pub fn claim(&mut self, hint: &str) -> String {
        let base = identifier(hint);
        let mut name = base.clone();
        while !self.taken.insert(name.clone()) {
            let number = self.next_number.entry(base.clone()).or_insert(1);
            *number += 1;
            name = format!("{base}_{number}");
        }
        name
    }
}
