//! Brings a folder up to date. Cargo goes by modification times, so what is right stays untouched.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Makes `folder` hold these files and no others. Of two with one name, the later counts.
pub fn fill<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> io::Result<()> {
    let files: BTreeMap<_, _> = files
        .into_iter()
        .map(|(name, bytes)| (folder.join(name), bytes))
        .collect();
    fs::create_dir_all(folder)?;
    remove_others(folder, &files)?;
    for (path, bytes) in files {
        if !fs::read(&path).is_ok_and(|old| old == bytes) {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}

fn remove_others(folder: &Path, wanted: &BTreeMap<PathBuf, &[u8]>) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            remove_others(&entry.path(), wanted)?;
        } else if !wanted.contains_key(&entry.path()) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
