//! What the comparison with MLIR and the benchmark share: programs, MLIR's side, and a way to compare outputs.

pub mod canonical;
pub mod dialects;
pub mod forms;
pub mod program;
pub mod reference;
pub mod rules;
mod words;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

/// Runs a command to its end. Failing to start, or any status but 0, is an error that shows what it printed.
pub fn run(command: &mut Command) -> Result<Output> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} ended with {}:\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output)
}

/// Has cargo build one binary of the workspace, and gives its path.
pub fn executable(arguments: &[&str]) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(arguments)
        .current_dir(checkout());
    artifacts(&run(&mut cargo)?.stdout)
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no binary")
}

/// The messages of `cargo build --message-format=json` that tell of a built file.
pub fn artifacts(messages: &[u8]) -> impl Iterator<Item = serde_json::Value> {
    serde_json::Deserializer::from_slice(messages)
        .into_iter::<serde_json::Value>()
        .map_while(Result::ok)
        .filter(|message| message["reason"] == "compiler-artifact")
}

/// A file or folder of this package.
pub fn package_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The root of the workspace.
pub fn checkout() -> PathBuf {
    package_path("../..")
}

/// A folder for generated files, beside cargo's profile folders. It is kept from run to run.
pub fn work_folder(name: &str) -> Result<PathBuf> {
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
    let folder = checkout().join(target).join("peer").join(name);
    std::fs::create_dir_all(&folder)?;
    Ok(folder.canonicalize()?)
}
