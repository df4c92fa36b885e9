//! The hooks that drr brings for dialects that not every tool reads.
//!
//! Each file in `syntax/` is written as drr prints it. `syntax/ops.td` stands in for the dialects' own
//! definitions.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::own_files::opt;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/opt/syntax");
const OWN_DEFINITIONS: &[&str] = &["--dialect", "ops.td"];

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that the file prints as it is, also by way of the generic form. Gives that form's path.
fn round_trip(name: &str, flags: &[&str], scratch: &Path) -> String {
    let (folder, file) = (Path::new(FOLDER), format!("{name}.mlir"));
    let text = fs::read_to_string(folder.join(&file)).unwrap();
    let generic = scratch.join(&file).display().to_string();
    printed(opt(folder, flags).args([&file, "--generic", "-o", &generic]));
    for input in [&file, &generic] {
        assert_eq!(printed(opt(folder, flags).arg(input)), text, "{input}");
    }
    generic
}

#[test]
fn each_dialect_reads_back_as_its_generic_form() {
    let scratch = tempfile::tempdir().unwrap();
    for (name, flags) in [
        ("memref", OWN_DEFINITIONS),
        ("stablehlo", OWN_DEFINITIONS),
        ("tensor", OWN_DEFINITIONS),
        ("tensorflow", &[]),
    ] {
        let generic = fs::read_to_string(round_trip(name, flags, scratch.path())).unwrap();
        insta::assert_snapshot!(name, generic);
    }
}

#[test]
fn the_hlo_ops_of_the_shipped_rules_need_no_flag() {
    round_trip("hlo_not", &[], tempfile::tempdir().unwrap().path());
}

#[test]
fn an_op_that_its_syntax_cannot_hold_stays_generic() {
    let scratch = tempfile::tempdir().unwrap();
    round_trip(
        "misfits",
        &["--no-verify", "--dialect", "ops.td"],
        scratch.path(),
    );
    round_trip("tensorflow_misfits", &["--no-verify"], scratch.path());
}

#[test]
fn a_stripped_attribute_prints_as_its_own_part_spells_it() {
    let flags = ["--split-input-file", "--dialect", "ops.td"];
    round_trip("spellings", &flags, tempfile::tempdir().unwrap().path());
}

#[test]
fn a_short_form_never_drops_a_location() {
    let (folder, scratch) = (Path::new(FOLDER), tempfile::tempdir().unwrap());
    let short = scratch.path().join("short.mlir").display().to_string();
    for (file, flags) in [
        ("located_reduce.mlir", OWN_DEFINITIONS),
        ("located_island.mlir", &[]),
    ] {
        let run = |arguments: &[&str]| printed(opt(folder, flags).args(arguments));
        run(&[file, "-o", &short]);
        let expected = run(&[file, "--generic"]);
        assert!(expected.contains(r#"loc("inner")"#), "{expected}");
        assert_eq!(run(&[&short, "--generic"]), expected);
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn with_its_own_definitions_mlir_reads_our_generic_form_as_the_input() {
    let prefix = printed(Command::new("llvm-config-22").arg("--prefix"));
    let (prefix, scratch) = (prefix.trim(), tempfile::tempdir().unwrap());
    let mut flags = vec![format!("-I{prefix}/include")];
    for name in ["Complex", "Index", "Math", "MemRef", "Tensor", "UB"] {
        flags.push(format!(
            "--dialect={prefix}/include/mlir/Dialect/{name}/IR/{name}Ops.td"
        ));
    }
    let flags = Vec::from_iter(flags.iter().map(String::as_str));
    let meaning = |file: &str| {
        let mut command = Command::new(format!("{prefix}/bin/mlir-opt"));
        let flags = ["--allow-unregistered-dialect", "--mlir-print-op-generic"];
        printed(command.current_dir(FOLDER).args(flags).arg(file))
    };
    for name in ["declarative", "memref", "tensor"] {
        let generic = round_trip(name, &flags, scratch.path());
        assert_eq!(meaning(&generic), meaning(&format!("{name}.mlir")));
    }
}

#[test]
#[ignore = "needs TensorFlow"]
fn tensorflow_reads_our_generic_form_as_the_input() {
    const COMPARE: &str = "
import pathlib, sys
from tensorflow.python.pywrap_mlir import experimental_run_pass_pipeline as run
ours, theirs = (run(pathlib.Path(p).read_text(), 'strip-debuginfo', False) for p in sys.argv[1:])
assert 'tf_executor.island' in theirs and ours == theirs, ours";
    let scratch = tempfile::tempdir().unwrap();
    let generic = round_trip("tensorflow", &[], scratch.path());
    let python = std::env::var("DRR_PYTHON").expect("DRR_PYTHON names a Python with TensorFlow");
    printed(Command::new(python).current_dir(FOLDER).args([
        "-c",
        COMPARE,
        &generic,
        "tensorflow.mlir",
    ]));
}
