//! The compiler as its users meet it: the command line, `build.rs`, and the examples in the docs.

mod build_script;
mod commands;
mod doc_commands;
mod docs;
mod gate;
mod mistakes;
mod portable;

use std::path::Path;
use std::process::{Command, Output};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs `drr` in a folder.
fn drr(folder: impl AsRef<Path>, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_drr"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap()
}

/// The exit status, standard output and standard error as one text.
fn transcript(output: &Output) -> String {
    let (stdout, stderr) = (
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    format!("{stdout}{stderr}[exit {}]", output.status.code().unwrap())
}
