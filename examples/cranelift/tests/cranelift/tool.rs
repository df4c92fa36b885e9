//! The command as a process, and the page that describes it.

use std::io::Write;
use std::process::{Command, Stdio};

const PAGE: &str = include_str!("../../../../docs/cranelift.md");
const INPUT: &str = include_str!("../input.clif");

/// Standard output, or standard error if the command fails.
fn run(arguments: &[&str], input: &str) -> Result<String, String> {
    let mut child = Command::new(env!("CARGO_BIN_EXE_cranelift-peephole"))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout).unwrap()),
        false => Err(String::from_utf8(output.stderr).unwrap()),
    }
}

fn blocks(language: &str) -> Vec<&'static str> {
    let blocks = PAGE.split("```").skip(1).step_by(2);
    let blocks = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.collect()
}

#[test]
fn the_page_shows_the_input_and_its_output() {
    assert_eq!(blocks("clif"), [INPUT, &run(&[], INPUT).unwrap()]);
}

#[test]
fn the_page_shows_five_of_the_rules() {
    let files = std::fs::read_dir("patterns").unwrap();
    let rules: String = files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    let shown: Vec<_> = blocks("td")[0].split_inclusive(">;\n").collect();
    assert_eq!(shown.len(), 5);
    for rule in shown {
        assert!(rules.contains(rule), "no file has {rule}");
    }
}

#[test]
fn a_constant_test_drops_an_edge_unless_that_is_turned_off() {
    let input = "\
function %f(f32) -> f32 fast {
block0(v0: f32):
    v1 = iconst.i8 0
    brif v1, block1, block2(v0)  ; v1 = 0

block1:
    trap user1

block2(v2: f32):
    return v2
}
";
    let output = "\
function %f(f32) -> f32 fast {
block0(v0: f32):
    jump block2(v0)

block2(v2: f32):
    return v2
}
";
    assert_eq!(run(&[], input).unwrap(), output);
    assert_eq!(run(&["--disable", "drops-edge"], input).unwrap(), input);
}

#[test]
fn bad_input_is_an_error() {
    let errors = [
        run(&["missing.clif"], ""),
        run(&[], "function %f() {\nblock0:\n    frobnicate\n}\n"),
        run(
            &[],
            "\nfunction %f(i8) -> i16 {\nblock0(v0: i8):\n    return v0\n}\n",
        ),
        run(&["--disable", "AddZeros"], INPUT),
    ];
    insta::assert_snapshot!(errors.map(Result::unwrap_err).concat());
}
