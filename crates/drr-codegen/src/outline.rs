//! The outline of a set, as a Rust expression for `drr_verify::outline!`.
//!
//! Every build writes it and few read it, so it is plain formatting, with no tokens to parse and print.

use crate::HEADER;
use drr_frontend::model::RuleSet;
use drr_frontend::outline::Outline;
use std::fmt::Write;

/// An expression of type `drr_verify::Outline`, which expects that module's names in scope.
pub fn outline(set: &RuleSet, outline: &Outline) -> String {
    let mut text = format!("{HEADER}Outline {{\n    rules: &[\n");
    for (rule, shape) in set.rules.iter().zip(&outline.rules) {
        let variants: Vec<_> = shape
            .variants
            .iter()
            .map(|facts| format!("&{facts:?}"))
            .collect();
        _ = writeln!(
            text,
            "        Rule {{ name: {:?}, file: {:?}, line: {}, excerpt: {:?}, root: {:?}, variants: &[{}], \
             literals: &{:?}, changes_rounding: {}, missing_helpers: &{:?} }},",
            rule.name,
            rule.file,
            rule.line,
            shape.excerpt,
            set.op(rule.root).name,
            variants.join(", "),
            shape.literals,
            rule.changes_rounding,
            shape.missing_helpers,
        );
    }
    text + &format!(
        "    ],\n    dialects_with_poison: &{:?},\n    meanings_left_out: &{:?},\n}}\n",
        outline.dialects_with_poison, outline.meanings_left_out
    )
}
