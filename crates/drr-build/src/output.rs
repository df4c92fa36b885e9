//! Writes generated files, and keeps stale ones out of use.

use crate::Error;
use drr_codegen::HEADER;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Once;

/// Sets aside what earlier runs of the script generated. A `.td` file that has since been renamed or
/// broken then leaves nothing that the crate could still include.
pub(crate) fn retire_old_files(out_dir: &Path) -> Result<(), Error> {
    static FIRST_CALL: Once = Once::new();
    let retire = || {
        for entry in fs::read_dir(out_dir)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "rs") && is_generated(&path) {
                fs::rename(&path, spare(&path))?;
            }
        }
        Ok(())
    };
    let mut outcome = Ok(());
    FIRST_CALL.call_once(|| outcome = retire());
    outcome.map_err(|cause| Error::Io(out_dir.to_owned(), cause))
}

/// Replaces a file in one step. If the text is as before, the file keeps its modification time.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), Error> {
    let holds_text = |path: &Path| fs::read(path).is_ok_and(|old| old == text.as_bytes());
    let write = || -> io::Result<()> {
        let spare = spare(path);
        if holds_text(path) {
            return Ok(());
        }
        if !holds_text(&spare) {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(&spare, text)?;
        }
        fs::rename(spare, path)
    };
    write().map_err(|cause| Error::Io(path.to_owned(), cause))
}

fn spare(path: &Path) -> PathBuf {
    path.with_added_extension("unused")
}

fn is_generated(path: &Path) -> bool {
    let mut start = [0; HEADER.len()];
    fs::File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok()
        && start == HEADER.as_bytes()
}
