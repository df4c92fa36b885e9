//! Tells Cargo when to run the script again.
//!
//! Cargo only compares the script's last start with modification times: a file's own, or the newest
//! in a whole folder. It takes a path that does not exist for one that has always changed.

use crate::cargo;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::UNIX_EPOCH;
use std::{fs, io};

/// Watches files that were read, and their folders. An older file that is moved into place changes
/// only its folder's time.
pub(crate) fn files<'a>(files: impl Iterator<Item = &'a Path>) {
    let folders = files.map(|file| {
        cargo::rerun_if_changed(file);
        file.parent().unwrap_or(file)
    });
    watch_folders(folders);
}

/// Watches for files to appear.
pub(crate) fn absent_files<'a>(files: impl Iterator<Item = &'a Path>) {
    let files: Vec<_> = files.filter(|file| !file.exists()).collect();
    match out_dir().and_then(|out_dir| link_to(&files, &out_dir).ok()) {
        Some(links) => cargo::rerun_if_changed(&links),
        None => watch_folders(files.iter().filter_map(|file| {
            file.ancestors()
                .find(|folder| folder.as_os_str().is_empty() || folder.is_dir())
        })),
    }
}

/// Leaves out a folder that holds the build's output, since each build would then cause the next.
fn watch_folders<'a>(folders: impl Iterator<Item = &'a Path>) {
    let out_dir = out_dir().and_then(|folder| folder.canonicalize().ok());
    for folder in folders.collect::<BTreeSet<_>>() {
        let Ok(whole_path) = Path::new(".").join(folder).canonicalize() else {
            continue;
        };
        if !out_dir
            .as_ref()
            .is_some_and(|out| out.starts_with(whole_path))
        {
            cargo::rerun_if_changed(folder);
        }
    }
}

/// Makes a folder of symbolic links to the files. Cargo passes over a link while it dangles, and
/// afterwards finds it newer than the script's start, however old the file is.
fn link_to(files: &[&Path], out_dir: &Path) -> io::Result<PathBuf> {
    static FIRST_CALL: Once = Once::new();
    let links = out_dir.join("drr-absent-includes");
    FIRST_CALL.call_once(|| _ = fs::remove_dir_all(&links));
    fs::create_dir_all(&links)?;
    for file in files {
        let name = BuildHasherDefault::<DefaultHasher>::new().hash_one(file);
        let link = links.join(format!("{name:016x}"));
        if !link.is_symlink() {
            symlink(std::path::absolute(file)?, link)?;
        }
    }
    // The folder's own time would count as a change.
    fs::File::open(&links)?.set_modified(UNIX_EPOCH)?;
    Ok(links)
}

#[cfg(unix)]
use std::os::unix::fs::symlink;

#[cfg(not(unix))]
fn symlink(_: PathBuf, _: PathBuf) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn out_dir() -> Option<PathBuf> {
    std::env::var_os("OUT_DIR").map(PathBuf::from)
}
