//! `drr opt` as a process: its streams, files and exit statuses.

mod control;
mod large_files;
mod own_files;
mod syntax;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const PLAIN: &str = "module {\n  \"demo.op\"() : () -> ()\n}\n";
const REWRITABLE: &str = include_str!("increment.mlir");
const RULES: &str = "--rules=decompose-resource-ops";

#[derive(Debug, PartialEq)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn run_in(folder: &Path, arguments: &[&str], stdin: &str, stdout: Stdio) -> Outcome {
    let mut child = Command::new(env!("CARGO_BIN_EXE_drr"))
        .arg("opt")
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(stdout)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A usage error ends the process before it reads.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(arguments: &[&str], stdin: &str) -> Outcome {
    run_in(
        Path::new("."),
        &[&["-"], arguments].concat(),
        stdin,
        Stdio::piped(),
    )
}

fn failure(status: i32, stderr: &str) -> Outcome {
    Outcome {
        status,
        stdout: String::new(),
        stderr: stderr.to_owned(),
    }
}

#[test]
fn without_rules_nothing_changes() {
    assert_eq!(run(&[], REWRITABLE).stdout, REWRITABLE);
    assert_eq!(run(&["--rules="], REWRITABLE).stdout, REWRITABLE);
    assert_ne!(run(&[RULES], REWRITABLE).stdout, REWRITABLE);
}

#[test]
fn known_ops_are_verified_even_without_rules() {
    let input = "module {\n  \"tf.AddV2\"() : () -> ()\n}\n";
    let outcome = run(&[], input);
    assert_eq!((outcome.status, &*outcome.stdout), (1, ""));
    assert!(
        outcome
            .stderr
            .starts_with("<stdin>:2:3: error: `tf.AddV2` "),
        "{outcome:?}"
    );
    assert_eq!(run(&["--no-verify"], input).stdout, input);
}

#[test]
fn wrong_usage_has_status_two() {
    let cases: [&[&str]; 5] = [
        &["--rules", "nonesuch"],
        &["--explain", "Nonesuch"],
        &["--explain", "DecomposeResourceApplyMomentumOpNesterov"],
        &["--threads", "0"],
        &["-o", "converted.pb"],
    ];
    for arguments in cases {
        let outcome = run(arguments, PLAIN);
        assert_eq!((outcome.status, &*outcome.stdout), (2, ""), "{outcome:?}");
    }
    assert!(
        run(&["--help"], "")
            .stdout
            .contains("\n  decompose-resource-ops ")
    );
}

#[test]
fn timing_is_one_line_of_json() {
    let timing: serde_json::Value =
        serde_json::from_str(&run(&["--timing"], PLAIN).stderr).unwrap();
    for phase in ["parse_s", "verify_s", "rewrite_s", "print_s"] {
        assert!(timing[phase].is_f64(), "{timing}");
    }
}

#[test]
fn reports_do_not_change_the_output() {
    let rule = "DecomposeResourceApplyMomentumOpNesterov";
    let outcome = run(
        &[RULES, "--stats", "--trace", "--explain", rule],
        REWRITABLE,
    );
    assert_eq!(outcome.stdout, run(&[RULES], REWRITABLE).stdout);
    for part in [
        "#1 ",
        " at <stdin>:3:5\n",
        "which the input does not have",
        "1 rewrite, ",
    ] {
        assert!(
            outcome.stderr.contains(part),
            "{part} is not in {}",
            outcome.stderr
        );
    }
}

#[test]
fn a_rewrite_limit_counts_over_all_parts() {
    let input = format!("{REWRITABLE}// -----\n{REWRITABLE}");
    let outcome = run(
        &[RULES, "--split-input-file", "--max-rewrites", "1"],
        &input,
    );
    assert_eq!(
        outcome.stdout,
        format!("{}// -----\n{REWRITABLE}", run(&[RULES], REWRITABLE).stdout)
    );
    assert_eq!(
        outcome.stderr,
        "note: `--max-rewrites` stopped the rewriting early\n"
    );
}

#[test]
fn a_bad_part_does_not_stop_the_others() {
    let outcome = run(
        &["--split-input-file"],
        &format!("{PLAIN}// -----\n?\n// -----\n{PLAIN}"),
    );
    let error = "<stdin>:5:1: error: expected an op, found `?`\n  ?\n  ^\n";
    let stdout = format!("{PLAIN}// -----\n// -----\n{PLAIN}");
    assert_eq!(
        outcome,
        Outcome {
            stdout,
            ..failure(1, error)
        }
    );
}

#[test]
fn new_ops_keep_the_location_of_the_op_they_replace() {
    let located = REWRITABLE.replace("-> ()\n", "-> () loc(\"step.py\":7:1)\n");
    let output = run(&[RULES], &located).stdout;
    let new_ops: Vec<_> = output
        .lines()
        .filter(|line| line.contains("\"tf."))
        .collect();
    assert!(
        new_ops.len() > 1
            && new_ops
                .iter()
                .all(|line| line.ends_with(" loc(\"step.py\":7:1)")),
        "{output}"
    );
    assert!(
        run(&[RULES, "--print-locations"], REWRITABLE)
            .stdout
            .contains("-> () loc(\"<stdin>\":3:5)")
    );
}

#[test]
fn a_file_is_replaced_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my step.mlir");
    let in_place = |flags: &[&str]| {
        run_in(
            folder.path(),
            &[&["my step.mlir", "-o", "my step.mlir"], flags].concat(),
            "",
            Stdio::piped(),
        )
    };
    let bad = format!("{PLAIN}// -----\n?\n");
    fs::write(&path, &bad).unwrap();
    for flags in [&[][..], &["--split-input-file"]] {
        assert_eq!(
            in_place(flags),
            failure(
                1,
                "my step.mlir:5:1: error: expected an op, found `?`\n  ?\n  ^\n"
            )
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), bad);
    }
    fs::write(&path, "\"demo.op\"():()->()").unwrap();
    assert_eq!(in_place(&[]).status, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), PLAIN);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("target.mlir");
    File::create(&target)
        .unwrap()
        .set_permissions(PermissionsExt::from_mode(0o640))
        .unwrap();
    symlink(&target, folder.path().join("link.mlir")).unwrap();
    assert_eq!(
        run_in(
            folder.path(),
            &["-", "-o", "link.mlir"],
            PLAIN,
            Stdio::piped()
        )
        .status,
        0
    );
    assert_eq!(fs::read_to_string(&target).unwrap(), PLAIN);
    assert_eq!(
        target.metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
#[cfg(target_os = "linux")]
fn files_that_cannot_be_read_or_written_are_errors() {
    let here = Path::new(".");
    assert_eq!(
        run_in(here, &["absent.mlir"], "", Stdio::piped()),
        failure(
            1,
            "error: cannot read absent.mlir: No such file or directory (os error 2)\n"
        )
    );
    let full = File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(
        run_in(here, &["-"], PLAIN, full.into()),
        failure(
            1,
            "error: cannot write to standard output: No space left on device (os error 28)\n"
        )
    );
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    // More than a pipe holds, since another test's child may briefly have inherited the reader.
    assert_eq!(
        run_in(here, &["-"], &PLAIN.repeat(5000), writer.into()),
        failure(
            1,
            "error: cannot write to standard output: Broken pipe (os error 32)\n"
        )
    );
}
