//! `drr verify` as a command, and the shipped rules as far as their ops fold.

use std::process::{Command, Output};

use drr::TensorFlowFolder;
use drr_ir::Body;
use drr_runtime::{Attr, RuleSet};
use drr_verify::{Answer, Meaning, Operation, Outline, Verifier, outline};

/// The folder's arithmetic, and the op that a shipped rule removes and so needs no fold.
fn meaning() -> impl Meaning {
    let folder = TensorFlowFolder::default();
    move |op: &Operation, operands: &[Attr]| match op.name.as_str() {
        "tf.Identity" => Answer::Values(operands.to_vec()),
        _ => folder.evaluate(op, operands),
    }
}

/// The names of the rules that hold. None may be wrong.
fn holding(rules: &dyn RuleSet<Body>, outline: &'static Outline) -> Vec<&'static str> {
    let report = Verifier::new(rules, outline)
        .meaning(meaning())
        .effort(0.1)
        .run()
        .unwrap();
    println!("{report}");
    report.assert_none_wrong();
    let holding = report
        .rules
        .iter()
        .filter(|rule| rule.verdict.word() == "holds");
    holding.map(|rule| rule.name()).collect()
}

#[test]
fn the_elementwise_rules_hold() {
    let names = holding(&drr::canonicalize::rules(), outline!("canonicalize"));
    assert_eq!(names, ["SwapMaximumOperands", "SwapMinimumOperands"]);
    let names = holding(&drr::const_to_arith::rules(), outline!("const_to_arith"));
    assert_eq!(names, ["ConvertTfConstToArithConst"]);
}

/// Runs the command on the manual's example. Its programs are built without optimisation.
fn verify(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_drr"));
    command
        .args(["verify", "examples/halving.td"])
        .args(arguments)
        .env(
            "XDG_CACHE_HOME",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
        )
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    command.output().unwrap()
}

#[test]
fn the_command_gives_verdicts_for_programs_and_for_people() {
    let output = verify(&["--message-format", "json"]);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    let lines: Vec<serde_json::Value> = lines.map(|line| line.parse().unwrap()).collect();
    let [right, wrong] = &lines[..] else {
        panic!("{output:?}");
    };
    assert_eq!(
        [&right["rule"], &right["verdict"]],
        ["HalveUnsigned", "holds"]
    );
    assert_eq!(
        [&wrong["rule"], &wrong["verdict"]],
        ["HalveSigned", "wrong"]
    );
    assert_eq!(wrong["inputs"], serde_json::json!(["-1 : i32"]));
    for program in ["before", "after"] {
        drr_ir::Document::parse(wrong[program].as_str().unwrap()).unwrap();
    }

    let output = verify(&[]);
    let manual = include_str!("../docs/verify.md");
    let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        texts[0].starts_with("holds: HalveUnsigned: ")
            && manual.contains(texts[0].lines().last().unwrap()),
        "{}",
        texts[0]
    );
    assert!(manual.contains(&texts[1]), "{}", texts[1]);

    assert_eq!(verify(&["--rule", "HalveUnsigned"]).status.code(), Some(0));
    assert_eq!(verify(&["--rule", "Halve"]).status.code(), Some(2));
    let output = verify(&["--rule", "HalveUnsigned", "--solver", "no-such-solver"]);
    assert_eq!(
        (output.status.code(), &output.stdout[..]),
        (Some(1), &[][..])
    );
}

#[test]
fn the_manuals_meanings_are_clean() {
    let blocks = include_str!("../docs/verify.md")
        .split("```tablegen\n")
        .skip(1);
    for (index, block) in blocks.enumerate() {
        let file = format!("{}/verify-{index}.td", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&file, block.split("```").next().unwrap()).unwrap();
        let mut check = Command::new(env!("CARGO_BIN_EXE_drr"));
        let output = check
            .args(["check", "--deny-warnings", &file])
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}
