//! Runs `drr-verify` on the rules of `rules/`.
#![cfg(test)]

mod commands;
mod faults;
mod folding;
mod interpreter;
mod mlir_faults;
mod mutants;
mod numbers;

macro_rules! rule_sets {
    ($($name:ident),*) => {
        mod rules {$(
            pub mod $name {
                #[allow(unused_imports)]
                use crate::numbers::*;
                include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
            }
        )*}
    };
}

rule_sets!(faults, machine, mutants);

/// The effort of most tests, which are built without optimisation.
const QUICK: f64 = 0.04;

/// Checks the rules whose names start with a verdict against it.
fn assert_named_verdicts(report: &drr_verify::Report) {
    let verdicts = [
        ("Right", "holds"),
        ("Wrong", "wrong"),
        ("Unchecked", "unchecked"),
    ];
    let is_misjudged = |rule: &&drr_verify::RuleReport| {
        (verdicts.iter())
            .any(|&(prefix, word)| rule.name().starts_with(prefix) && rule.verdict.word() != word)
    };
    let misjudged: String = report
        .rules
        .iter()
        .filter(is_misjudged)
        .map(ToString::to_string)
        .collect();
    assert!(misjudged.is_empty(), "{misjudged}");
}
