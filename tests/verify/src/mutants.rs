//! The right rules of `rules/right.td`, and the mutants that `build.rs` makes of them.

use std::collections::BTreeSet;

use drr_verify::{Verdict, Verifier, outline};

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
    let mut wrong = 0;
    for rule in &report.rules {
        let is_found = matches!(rule.verdict, Verdict::Wrong(_));
        if !rule.name().contains('_') {
            assert_eq!(rule.verdict.word(), "holds", "{rule}");
        } else if survivors.contains(rule.name()) {
            assert!(!is_found, "{rule}");
        } else {
            wrong += 1;
            if !is_found {
                let again = verifier().rule(rule.name()).run().unwrap();
                assert_eq!(again.rules[0].verdict.word(), "wrong", "{again}");
            }
        }
    }
    assert!(wrong >= 200, "{}", report.summary());
}

#[test]
#[ignore = "needs z3"]
fn a_solver_finds_nothing_in_the_survivors() {
    let rules = Rules::new(());
    let verifier = Verifier::new(&rules, outline!("mutants")).solver("z3 -in");
    let verifier = verifier.solver_time_limit(std::time::Duration::from_secs(1));
    survivors()
        .into_iter()
        .fold(verifier, Verifier::rule)
        .run()
        .unwrap()
        .assert_none_wrong();
}
