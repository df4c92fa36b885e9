//! MLIR text in and out.

mod errors;
mod numbers;
mod properties;
mod reference;
mod round_trip;
mod shortcuts;

use std::fs;
use std::path::{Path, PathBuf};

use drr_ir::{Document, SourceText, Syntax};

/// The path and the text of each file in a folder of test data.
fn files(folder: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/text")
        .join(folder);
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

/// The printed program, or else the rendered error.
fn reprint(text: impl AsRef<[u8]>, syntax: Syntax) -> Result<String, String> {
    match Document::parse(&text) {
        Ok(document) => Ok(document.to_text(syntax)),
        Err(error) => Err(SourceText::new("input.mlir", text.as_ref()).render(&error)),
    }
}
