//! Choosing rules and settings on the command line, and a tool with a hand-written pattern.

use std::fs;
use std::process::ExitCode;

use clap::{Args, FromArgMatches};
use drr_ir::opt::{Arguments, Tool};
use drr_runtime::{Ir, Pattern};

use crate::{REWRITABLE, RULES, failure, run};

const RULE: &str = "DecomposeAssignAddVariableOp";

const PRODUCTS: &str = r#"func.func @f(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %c = "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.AddV2"(%c, %c) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %1 = "tf.Mul"(%x, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %2 = "tf.Mul"(%x, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %1, %2 : tensor<f32>, tensor<f32>
}"#;

#[test]
fn rules_are_chosen_by_name() {
    let rewritten = run(&[RULES], REWRITABLE);
    assert_eq!(run(&[RULES, "--only", RULE], REWRITABLE), rewritten);
    assert_eq!(run(&[RULES, "--only="], REWRITABLE).stdout, REWRITABLE);
    assert_eq!(
        run(&[RULES, "--disable", RULE], REWRITABLE).stdout,
        REWRITABLE
    );
    assert_eq!(
        run(&[RULES, "--disable", "Nonesuch"], REWRITABLE),
        failure(2, "error: there is no rule or tag `Nonesuch`\n")
    );
}

#[test]
fn merging_is_asked_for_and_folding_left_out() {
    let counts = |arguments: &[&str]| {
        let text = run(&[&[RULES], arguments].concat(), PRODUCTS).stdout;
        ["tf.AddV2", "tf.Mul"].map(|op| text.matches(op).count())
    };
    assert_eq!(counts(&[]), [0, 2]);
    assert_eq!(counts(&["--cse"]), [0, 1]);
    assert_eq!(counts(&["--no-fold"]), [1, 2]);
}

#[test]
fn a_split_file_gets_one_explanation() {
    let input = [REWRITABLE; 2].join("// -----\n");
    let text = run(&[RULES, "--split-input-file", "--explain", RULE], &input).stderr;
    assert_eq!(text.matches("is rooted at").count(), 1, "{text}");
    assert!(text.contains("2 ops: it fires"), "{text}");
}

#[test]
fn a_tool_takes_hand_written_patterns() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.mlir").display().to_string();
    fs::write(&path, "\"demo.nop\"() : () -> ()").unwrap();
    let erase = Pattern::<drr_ir::Body>::new("EraseNop", "demo.nop", |rewriter, op| {
        (rewriter.operand_count(op) == 0).then(|| rewriter.replace_root(&[]))?
    });
    let tool = Tool::new("demo")
        .rule_set("rules", "", || Box::new(drr::reassociate::rules()))
        .default_rules(&["rules"])
        .pattern(erase);
    let line = ["demo", &path, "-o", &path, "--only", "EraseNop"];
    let matches = Arguments::augment_args(clap::Command::new("demo")).get_matches_from(line);
    assert_eq!(
        tool.run(Arguments::from_arg_matches(&matches).unwrap()),
        ExitCode::SUCCESS
    );
    assert!(!fs::read_to_string(path).unwrap().contains("demo.nop"));
}
