//! Known kinds of fault, and what is said of them.

use drr_verify::{Error, Verifier, outline};

use crate::rules::faults::Rules;

#[test]
fn each_kind_is_found_and_its_right_twin_holds() {
    let rules = Rules::new(());
    let verifier = Verifier::new(&rules, outline!("faults"));
    let report = verifier.effort(4.0 * crate::QUICK).run().unwrap();
    crate::assert_named_verdicts(&report);
}

#[test]
fn a_seed_decides_the_report() {
    let rules = Rules::new(());
    let report = |seed| {
        let verifier = Verifier::new(&rules, outline!("faults")).rule("RightKeepsTrap");
        verifier
            .effort(crate::QUICK)
            .seed(seed)
            .run()
            .unwrap()
            .to_string()
    };
    assert_eq!(report(1), report(1));
    assert_ne!(report(1), report(2));
}

#[test]
fn a_name_or_an_outline_that_does_not_belong_is_an_error() {
    let rules = Rules::new(());
    let usage = |text: &str| Some(Error::Usage(text.to_owned()));
    let error = Verifier::new(&rules, outline!("faults"))
        .rule("Nothing")
        .run()
        .err();
    assert_eq!(error, usage("`faults` has no rule `Nothing`"));
    let error = Verifier::new(&rules, outline!("machine")).run().err();
    assert_eq!(
        error,
        usage("the outline is not that of the rule set `faults`")
    );
}

#[test]
#[ignore = "needs z3"]
fn a_solver_finds_what_one_input_in_billions_shows() {
    let rules = Rules::new(());
    let verifier = || {
        Verifier::new(&rules, outline!("faults"))
            .rule("RareInteger")
            .rule("RareFloat")
    };
    verifier().assert_all_hold();
    let report = verifier().solver("z3 -in").run().unwrap();
    assert_eq!(
        report.summary(),
        "2 rules: 0 hold, 2 wrong, 0 unchecked",
        "{report}"
    );
}
