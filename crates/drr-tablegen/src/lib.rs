//! A TableGen parser and evaluator that keeps source spans.
#![allow(dead_code)]

mod diagnostic;
mod json;
mod limits;
mod records;
mod source;
mod store;
mod stream;

use std::path::{Path, PathBuf};

pub use diagnostic::{Diagnostic, Label, Severity, suggest};
pub use records::{Dag, DagArg, Record, Records, Symbol, Value};
pub use source::{FileId, Sources, Span};
pub use store::record::{Origin, RecordId};

/// Reads and evaluates a file with all that it includes.
///
/// This never fails: whatever is wrong, an unreadable file included, is among the diagnostics, and
/// the records hold all that could be evaluated.
pub fn load(_path: &Path, _options: &Options) -> Loaded {
    unimplemented!()
}

/// Where [`load`] finds files, and which macros it starts with.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Searched in order, before the including file's directory.
    pub include_dirs: Vec<PathBuf>,
    /// Macros that count as defined for `#ifdef`.
    pub defines: Vec<String>,
    /// Include names with their text, used when no directory has the file.
    pub builtin_files: &'static [(&'static str, &'static str)],
    /// Paths with the text to use in place of what the disk holds.
    pub overlays: Vec<(PathBuf, String)>,
}

/// The outcome of [`load`].
pub struct Loaded {
    /// Every file that was read.
    pub sources: Sources,
    /// The records that the files define.
    pub records: Records,
    /// Errors, warnings and the output of `dump`.
    pub diagnostics: Vec<Diagnostic>,
}

impl Loaded {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}
