//! A part of `build.rs`: lists the sources that the `drr` command carries, to build cached crates on.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// No cached crate needs these, as drr generates its Rust beforehand.
const LEFT_OUT: [&str; 9] = [
    "crates/drr-build",
    "crates/drr-codegen",
    "crates/drr-frontend",
    "crates/drr-lsp",
    "crates/drr-melior",
    "crates/drr-pliron",
    "crates/drr-tablegen",
    "src/cli",
    "src/main.rs",
];

/// Writes an array of each file's place in the cache and its bytes. It takes in the generated rules.
pub fn write_list() -> io::Result<()> {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let mut sources = Vec::new();
    for top in ["Cargo.toml", "Cargo.lock", "crates", "src"] {
        collect(Path::new(top), &mut sources)?;
    }
    let mut entries = Vec::new();
    for path in sources {
        // A new module comes with an edit to an old one, so no folder needs watching.
        println!("cargo::rerun-if-changed={}", path.display());
        entries.push((path.clone(), std::path::absolute(path)?));
    }
    for entry in out_dir.read_dir()? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|it| it == "rs") {
            entries.push((Path::new("generated").join(entry.file_name()), entry.path()));
        }
    }
    entries.sort();
    let lines = entries
        .iter()
        .map(|(place, file)| format!("({place:?}, include_bytes!({file:?})),\n"));
    let list = format!("&[\n{}]\n", lines.collect::<String>());
    fs::write(out_dir.join("carried.list"), list)
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if LEFT_OUT.iter().any(|it| path == Path::new(it))
        || name.starts_with('.')
        || name == "target"
        || (name == "tests" && path.with_file_name("Cargo.toml").exists())
    {
        return Ok(());
    }
    if path.is_dir() {
        for entry in path.read_dir()? {
            collect(&entry?.path(), files)?;
        }
    } else if path.is_file() {
        files.push(path.to_owned());
    }
    Ok(())
}
