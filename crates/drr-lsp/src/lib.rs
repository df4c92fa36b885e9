//! A language server for `.td` files: diagnostics, go to definition, hover, completion and an outline.
//!
//! Every edit analyses the document afresh with [`drr_frontend::analyze`], so an editor shows just
//! what `drr check` would.

mod completion;
mod diagnostics;
mod navigation;
mod outline;
mod places;
mod server;
mod workspace;

use std::io;
use std::path::{Path, PathBuf};

use drr_tablegen::Options;
use lsp_server::Connection;

/// Serves one editor on standard input and output, until it says to exit.
///
/// # Errors
/// If the editor breaks the protocol or goes away without a shutdown.
pub fn serve(options: Options) -> io::Result<()> {
    let (connection, threads) = Connection::stdio();
    // After a failure the reading thread may be waiting for input, so it is not joined.
    serve_connection(&connection, options, &builtin_dir())?;
    drop(connection);
    threads.join()
}

/// Like [`serve`], on any connection. Built-in files are written to `builtin_dir` for the editor to open.
///
/// # Errors
/// As for [`serve`].
pub fn serve_connection(
    connection: &Connection,
    options: Options,
    builtin_dir: &Path,
) -> io::Result<()> {
    server::run(connection, options, builtin_dir)
}

fn builtin_dir() -> PathBuf {
    let cache = std::env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute());
    let cache = cache
        .or_else(|| Some(std::env::home_dir()?.join(".cache")))
        .unwrap_or_else(std::env::temp_dir);
    cache
        .join("drr")
        .join(concat!("include-", env!("CARGO_PKG_VERSION")))
}
