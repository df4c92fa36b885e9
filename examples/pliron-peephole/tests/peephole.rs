//! The rules give a function that pliron's verifier accepts.

use std::fs::File;
use std::process::Command;

#[test]
fn simplifies_a_function() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pliron-peephole"));
    let output = command
        .stdin(File::open("tests/input.plir").unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        include_str!("output.plir")
    );
}
