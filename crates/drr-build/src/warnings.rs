//! Keeps the warnings that a crate's author can do something about.

use drr_frontend::{Loaded, Severity};
use std::path::{Path, PathBuf};

/// Drops the warnings that lie wholly outside the package and the folder of `input`.
pub(crate) fn drop_those_of_dependencies(loaded: &mut Loaded, input: &Path) {
    let whole = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let own: Vec<_> = package
        .as_deref()
        .into_iter()
        .chain(input.parent())
        .filter_map(whole)
        .collect();
    let sources = &loaded.sources;
    loaded.diagnostics.retain(|diagnostic| {
        let files = diagnostic
            .labels
            .iter()
            .filter_map(|label| sources.path(label.span.file));
        diagnostic.severity != Severity::Warning
            || files
                .filter_map(whole)
                .any(|file| own.iter().any(|folder| file.starts_with(folder)))
    });
}
