//! The manual's list of MLIR's wrong rules, confirmed by MLIR and LLVM with no part of drr.

use std::io::Write;
use std::process::{Command, Output, Stdio};

const MANUAL: &str = include_str!("../../../docs/verify.md");
const PROGRAMS: &str = include_str!("../rules/mlir_faults.mlir");

#[test]
#[ignore = "needs mlir-opt, mlir-translate and opt"]
fn each_listed_rule_changes_its_program_as_listed() {
    let (_, section) = MANUAL.split_once("## MLIR's own rules").unwrap();
    let rows = section.lines().filter(|line| line.starts_with("| `"));
    let rows: Vec<Vec<_>> = rows
        .map(|row| row.split('|').map(str::trim).collect())
        .collect();
    let programs: Vec<_> = PROGRAMS.split("\n\n").skip(1).collect();
    assert_eq!((rows.len(), programs.len()), (16, 16));
    for row in rows {
        let (rule, input, results) = (row[1].trim_matches('`'), row[3], [row[4], row[5]]);
        let is_named = |program: &&&str| program.contains(&format!("@{rule}("));
        let before = *programs.iter().find(is_named).unwrap();
        pipe("mlir-opt", &[], before);
        // Only this rule is on, so the fault is no neighbour's.
        let pass = format!("--canonicalize=enable-patterns={{(anonymous namespace)::{rule}}}");
        let rewritten = run("mlir-opt", &[&pass], before);
        let errors = String::from_utf8_lossy(&rewritten.stderr);
        match results[1] {
            "`mlir-opt` aborts" => assert_eq!(rewritten.status.code(), None, "{rule}: {errors}"),
            "Invalid: `extsi` to `index`" => assert!(
                errors.contains("error: 'arith.extsi' op result #0 must be"),
                "{rule}: {errors}"
            ),
            _ => {
                let after = str::from_utf8(&rewritten.stdout).unwrap();
                assert_eq!([before, after].map(|it| fold(it, input)), results, "{rule}");
                assert_ne!(results[0], results[1]);
            }
        }
    }
}

/// What LLVM folds a function of one argument to. A float is given as an integer.
fn fold(function: &str, input: &str) -> String {
    let lowered = pipe("mlir-opt", &["--convert-to-llvm"], function);
    let module = pipe("mlir-translate", &["--mlir-to-llvmir"], &lowered);
    let mut lines = module
        .lines()
        .skip_while(|line| !line.starts_with("define"));
    let ty = words(lines.next().unwrap())[3];
    let mut body = format!("%0 = bitcast {ty} {input} to {ty}\n");
    for line in lines.take_while(|&line| line != "}") {
        body += &match words(line)[..] {
            ["ret", "i64", value] => format!("ret i64 {value}\n"),
            ["ret", ty, value] => {
                let cast = if ty.starts_with('i') {
                    "sext"
                } else {
                    "fptosi"
                };
                format!("%result = {cast} {ty} {value} to i64\nret i64 %result\n")
            }
            [result, "=", op, flag @ ("nsw" | "nuw"), ref rest @ ..] => {
                checked(result, op, flag, rest)
            }
            _ => format!("{line}\n"),
        };
    }
    let module = format!("define i64 @f() {{\nentry:\n{body}}}");
    let folded = pipe("opt", &["-S", "-passes=instsimplify"], &module);
    let (_, result) = folded.split_once("ret i64 ").unwrap();
    words(result)[0].to_owned()
}

/// LLVM's folder lets an op with a flag wrap. This spells out that the op is then poison.
fn checked(result: &str, op: &str, flag: &str, rest: &[&str]) -> String {
    let extend = if flag == "nsw" { "sext" } else { "zext" };
    let own = format!("%at{}", &result[1..]);
    let (ty, plain, exact) = match *rest {
        [from, x, "to", to] => (
            to,
            format!("{op} {from} {x} to {to}"),
            format!("{own}.exact = {extend} {from} {x} to i256"),
        ),
        [ty, x, y] => (
            ty,
            format!("{op} {ty} {x}, {y}"),
            format!(
                "{own}.x = {extend} {ty} {x} to i256
                 {own}.y = {extend} {ty} {y} to i256
                 {own}.exact = {op} i256 {own}.x, {own}.y"
            ),
        ),
        _ => panic!("{op} {rest:?}"),
    };
    format!(
        "{exact}
         {own}.wrapped = {plain}
         {own}.wide = {extend} {ty} {own}.wrapped to i256
         {own}.fits = icmp eq i256 {own}.wide, {own}.exact
         {result} = select i1 {own}.fits, {ty} {own}.wrapped, {ty} poison\n"
    )
}

fn words(line: &str) -> Vec<&str> {
    let words = line.split([' ', ',', '(', '\n']);
    words.filter(|word| !word.is_empty()).collect()
}

fn run(tool: &str, arguments: &[&str], input: &str) -> Output {
    let mut child = (Command::new(tool).args(arguments))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("cannot run `{tool}`: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    drop(stdin);
    child.wait_with_output().unwrap()
}

fn pipe(tool: &str, arguments: &[&str], input: &str) -> String {
    let output = run(tool, arguments, input);
    assert!(output.status.success(), "{input}\n{output:?}");
    String::from_utf8(output.stdout).unwrap()
}
