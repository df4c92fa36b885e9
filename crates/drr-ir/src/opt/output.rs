//! Writing the result, so that a failure leaves the old file as it was.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Gives `write` a new file beside `path`, which takes its place if all goes well. What cannot be
/// replaced, such as a device or a pipe, is written directly.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    match target(path)? {
        Some(target) => replace(target, |file| write(file)),
        None => write(&mut File::options().append(true).create(true).open(path)?),
    }
}

/// A regular file to replace or to make, with the permissions that it has.
pub(super) struct Target(PathBuf, Option<Permissions>);

/// `None` if `path` cannot be replaced.
pub(super) fn target(path: &Path) -> io::Result<Option<Target>> {
    // A link such as `/dev/stdout` may lead to a regular file that the shell has opened.
    let is_descriptor =
        path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
    Ok(match fs::metadata(path) {
        Ok(old) if old.is_file() && !is_descriptor => {
            // Renaming would go around the old file's write protection.
            File::options().append(true).open(path)?;
            Some(Target(fs::canonicalize(path)?, Some(old.permissions())))
        }
        Err(_) if !path.is_symlink() => Some(Target(std::path::absolute(path)?, None)),
        _ => None,
    })
}

pub(super) fn replace<T>(
    Target(target, permissions): Target,
    write: impl FnOnce(&mut File) -> io::Result<T>,
) -> io::Result<T> {
    let directory = target.parent().unwrap_or(&target);
    // The library's own way to create the file would hide it from other users.
    let mut new = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    let outcome = write(new.as_file_mut())?;
    new.persist(&target)?;
    Ok(outcome)
}

/// Writes to standard error. If that is closed there is nobody to tell.
pub(super) fn report(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
