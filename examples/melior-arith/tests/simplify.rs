//! The function and the pass give the same module, which MLIR's verifier accepts.

use std::fs::File;
use std::process::Command;

#[test]
fn simplifies_as_a_function_and_as_a_pass() {
    for arguments in [&[][..], &["--pass"]] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_melior-arith"));
        let input = File::open("tests/input.mlir").unwrap();
        let output = command.args(arguments).stdin(input).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            include_str!("output.mlir")
        );
    }
}
