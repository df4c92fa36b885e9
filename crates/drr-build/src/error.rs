use std::fmt;
use std::io;
use std::path::PathBuf;

/// Why rules could not be compiled. It prints the same as `Debug` and as `Display`, so `main` can return it.
#[non_exhaustive]
pub enum Error {
    /// The `.td` files have mistakes. This holds the rendered diagnostics.
    Diagnostics(String),
    /// A file or folder could not be read or written.
    Io(PathBuf, io::Error),
    /// A folder given as an input has no `.td` file.
    EmptyFolder(PathBuf),
    /// Two inputs would be written to one file.
    SameStem(PathBuf, PathBuf),
    /// [`Config::runtime_path`](crate::Config::runtime_path) was given something other than a path.
    RuntimePath(String),
    /// [`Config::allow`](crate::Config::allow) or [`Config::warn`](crate::Config::warn) was given no warning's code. This holds the message.
    UnknownWarning(String),
    /// [`Config::typed_ops`](crate::Config::typed_ops) was given a name that no op and no dialect has.
    UnknownOp(String),
    /// There is no `OUT_DIR`, and [`Config::out_dir`](crate::Config::out_dir) was not called.
    NoOutDir,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Diagnostics(text) => {
                write!(out, "the rules have mistakes\n\n{}", text.trim_end())
            }
            Error::Io(path, cause) => write!(out, "{}: {cause}", path.display()),
            Error::EmptyFolder(path) => write!(out, "{} holds no .td file", path.display()),
            Error::SameStem(first, second) => {
                write!(
                    out,
                    "{} and {} would be compiled to the same file",
                    first.display(),
                    second.display()
                )
            }
            Error::RuntimePath(text) => {
                write!(out, "the runtime's path, {text:?}, is not a Rust path")
            }
            Error::UnknownWarning(message) => out.write_str(message),
            Error::UnknownOp(name) => write!(
                out,
                "`typed_ops` names {name:?}, which is no op or dialect of the files"
            ),
            Error::NoOutDir => {
                out.write_str("OUT_DIR is not set; call this from build.rs, or set `out_dir`")
            }
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
