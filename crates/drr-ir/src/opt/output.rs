//! Writing the result, so that a failure leaves the old file as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Gives `write` a new file beside `path`, which takes its place if all goes well. What cannot be
/// replaced, such as a device or a pipe, is written directly.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A link such as `/dev/stdout` may lead to a regular file that the shell has opened.
    let is_descriptor =
        path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
    let (target, permissions) = match fs::metadata(path) {
        Ok(old) if old.is_file() && !is_descriptor => {
            // Renaming would go around the old file's write protection.
            File::options().append(true).open(path)?;
            (fs::canonicalize(path)?, Some(old.permissions()))
        }
        Err(_) if !path.is_symlink() => (std::path::absolute(path)?, None),
        _ => return write(&mut File::options().append(true).create(true).open(path)?),
    };
    let directory = target.parent().unwrap_or(&target);
    // The library's own way to create the file would hide it from other users.
    let mut new = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    write(new.as_file_mut())?;
    new.persist(&target)?;
    Ok(())
}

/// Writes to standard error. If that is closed there is nobody to tell.
pub(super) fn report(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
