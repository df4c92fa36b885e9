//! The right rules of `rules/right.td`, and the mutants that `build.rs` makes of them.

use std::collections::BTreeSet;

use drr_verify::{Verifier, outline};

use crate::rules::mutants::Rules;

/// The mutants that are right too, or never fire.
fn survivors() -> BTreeSet<&'static str> {
    let lines = include_str!("../rules/survivors.txt").lines();
    lines
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split(' ').next())
        .collect()
}

#[test]
fn every_wrong_mutant_is_found_and_no_right_rule_is_blamed() {
    let (rules, survivors) = (Rules::new(()), survivors());
    let verifier = || Verifier::new(&rules, outline!("mutants"));
    // Without optimisation a whole search takes seconds, and most mutants need only its start.
    let report = verifier().effort(crate::QUICK).run().unwrap();
    let (mut wrong, mut misjudged) = (0, String::new());
    for rule in &report.rules {
        let allowed: &[&str] = match rule.name() {
            name if !name.contains('_') => &["holds"],
            name if survivors.contains(name) => &["holds", "unchecked"],
            _ => &["wrong"],
        };
        wrong += usize::from(allowed == ["wrong"]);
        if !allowed.contains(&rule.verdict.word()) {
            let again = verifier().rule(rule.name()).run().unwrap().rules.remove(0);
            if rule.verdict.word() == "wrong" || !allowed.contains(&again.verdict.word()) {
                misjudged += &format!("{rule}{again}");
            }
        }
    }
    assert!(misjudged.is_empty(), "{misjudged}");
    assert!(wrong >= 200, "{}", report.summary());
}

#[test]
#[ignore = "needs z3"]
fn a_solver_finds_nothing_in_the_survivors() {
    let rules = Rules::new(());
    let verifier = Verifier::new(&rules, outline!("mutants")).solver("z3 -in");
    let verifier = verifier
        .effort(0.02)
        .solver_time_limit(std::time::Duration::from_secs(1));
    survivors()
        .into_iter()
        .fold(verifier, Verifier::rule)
        .run()
        .unwrap()
        .assert_none_wrong();
}
