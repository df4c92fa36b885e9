//! The lines that a build script prints for Cargo. No text of the user's can start a line of its own.

use std::path::Path;

const LINE_BREAKS: [char; 2] = ['\n', '\r'];

pub(crate) fn rerun_if_changed(path: &Path) {
    // Cargo trims a line, and has no escapes. It watches a folder whole, so an ancestor can stand in.
    let is_plain = |text: &&str| !text.contains(LINE_BREAKS) && text.trim() == *text;
    let watched = path
        .ancestors()
        .find_map(|path| path.to_str().filter(is_plain))
        .filter(|text| !text.is_empty());
    println!("cargo::rerun-if-changed={}", watched.unwrap_or("."));
}

pub(crate) fn warning(text: &str) {
    for line in text.trim_end().split(LINE_BREAKS) {
        println!("cargo::warning={line}");
    }
}

/// Fails the build even if the script drops the error.
pub(crate) fn error(text: &str) {
    println!(
        "cargo::error={}",
        text.split(LINE_BREAKS).next().unwrap_or_default()
    );
}
