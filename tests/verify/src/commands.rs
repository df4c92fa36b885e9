//! Other compilers and solvers, played by shell commands.

use std::time::Duration;

use drr_verify::{Error, Verdict, Verifier, outline};

use crate::rules::faults::Rules;

/// The rule matches a `muli` of `i1`s, in any shape.
fn verdict(configure: impl FnOnce(Verifier<'_>) -> Verifier<'_>) -> Result<Verdict, Error> {
    let rules = Rules::new(());
    let verifier = Verifier::new(&rules, outline!("faults"))
        .rule("RightForBool")
        .effort(4.0 * crate::QUICK);
    Ok(configure(verifier).run()?.rules.remove(0).verdict)
}

fn with(command: &str) -> Verdict {
    verdict(|verifier| verifier.with(command)).unwrap()
}

/// A compiler that runs `action` if its input has `word`, and else turns `muli` into `andi`.
fn failing_on(word: &str, action: &str) -> String {
    let rewrite = r#"sed 's/arith.muli"\(([^)]*)\).* : (/arith.andi"\1 : (/'"#;
    format!(
        r#"text=$(cat); case "$text" in *{word}*) {action};; esac; printf '%s\n' "$text" | {rewrite}"#
    )
}

#[test]
fn a_command_takes_the_place_of_the_rewriter() {
    assert_eq!(with(&failing_on("never", "true")).word(), "holds");
    let Verdict::Wrong(finding) = with(&failing_on("never", "true").replace("andi", "ori")) else {
        panic!("or is no product");
    };
    assert_eq!(
        finding.results,
        Some(["false".to_owned(), "true".to_owned()])
    );
    assert_eq!(with("cat").word(), "unchecked");
}

#[test]
fn a_refused_program_does_not_spoil_the_batch() {
    let refuses = failing_on("vector", "echo 'error: no vectors' >&2; exit 1");
    let Verdict::Holds(text) = with(&refuses) else {
        panic!("the other programs are rewritten");
    };
    assert!(
        text.ends_with("it ends with exit status: 1: no vectors"),
        "{text}"
    );
    assert_eq!(with(&refuses.replace("andi", "ori")).word(), "wrong");
}

#[test]
fn a_crash_is_a_finding() {
    let Verdict::Wrong(finding) = with(&failing_on("vector", "kill -SEGV $$")) else {
        panic!("the crash is missed");
    };
    assert!(
        finding.before.contains("vector<2xi1>") && finding.problem.contains("SIGSEGV"),
        "{finding:?}"
    );
}

#[test]
fn a_command_that_does_not_work_is_an_error() {
    for command in ["no-such-command-anywhere", "true", "echo nonsense"] {
        assert!(
            matches!(
                verdict(|verifier| verifier.with(command)),
                Err(Error::Command(_))
            ),
            "{command}"
        );
        assert!(
            matches!(
                verdict(|verifier| verifier.solver(command)),
                Err(Error::Command(_))
            ),
            "{command}"
        );
    }
    assert!(verdict(|verifier| verifier.solver("echo unsat")).is_err());
}

#[test]
fn a_solver_that_gives_up_is_no_pass() {
    let rules = Rules::new(());
    let says = |answer: &str| {
        format!(
            r#"case "$(cat)" in *get-value*) {answer};; *false*) echo unsat;; *) echo sat;; esac"#
        )
    };
    for command in [
        says("echo unknown"),
        says("exec sleep 30"),
        says("echo sat"),
        says("echo '(error)'; echo unsat"),
    ] {
        let verifier = Verifier::new(&rules, outline!("faults"))
            .rule("RareInteger")
            .effort(4.0 * crate::QUICK)
            .solver(&command);
        let report = verifier
            .solver_time_limit(Duration::from_millis(300))
            .run()
            .unwrap();
        assert_eq!(report.rules[0].verdict.word(), "unchecked", "{command}");
    }
}
