//! Tests of the evaluator through its public interface.

mod cases;
mod files;
mod limits;
mod manual;
mod reference;
mod spans;

use std::path::{Path, PathBuf};

use drr_tablegen::{Loaded, Options, load};

fn load_text(name: &str, text: &str) -> Loaded {
    let overlays = vec![(name.into(), text.to_owned())];
    load(
        name.as_ref(),
        &Options {
            overlays,
            ..Options::default()
        },
    )
}

/// Loads a file under its bare name, so that diagnostics are the same on every machine.
fn load_case(path: &Path) -> Loaded {
    load_text(
        path.file_name().unwrap().to_str().unwrap(),
        &std::fs::read_to_string(path).unwrap(),
    )
}

fn rendered(loaded: &Loaded) -> String {
    loaded
        .diagnostics
        .iter()
        .map(|it| it.render(&loaded.sources, false))
        .collect()
}

fn cases(folder: &str) -> Vec<PathBuf> {
    let files = td_files(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests")
            .join(folder),
    );
    assert!(!files.is_empty());
    files
}

fn td_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            files.extend(td_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "td") {
            files.push(path);
        }
    }
    files.sort();
    files
}
