//! A language server for `.td` files: diagnostics with quick fixes, navigation, renaming, hover and completion.
//!
//! Every edit analyses the document afresh with [`drr_frontend::analyze`], so an editor shows just
//! what `drr check` would.

mod client;
mod compile_commands;
mod completion;
mod diagnostics;
mod navigation;
mod outline;
mod places;
mod project;
mod references;
mod server;
mod transport;
mod workspace;

use std::io;
use std::path::{Path, PathBuf};

use drr_tablegen::Options;
use lsp_server::Connection;

pub use compile_commands::CompileCommands;

/// Serves one editor on standard input and output, until it says to exit.
///
/// If none of `compile_commands` exists, the server looks for [such a file](CompileCommands) itself.
///
/// # Errors
/// If the editor goes away without a shutdown.
pub fn serve(options: &Options, compile_commands: &[PathBuf]) -> io::Result<()> {
    transport::with_stdio(|connection| {
        server::run(connection, options, compile_commands, &builtin_dir())
    })
}

/// Like [`serve`], on any connection. Built-in files are written to `builtin_dir` for the editor to open.
///
/// # Errors
/// As for [`serve`].
pub fn serve_connection(
    connection: &Connection,
    options: &Options,
    builtin_dir: &Path,
) -> io::Result<()> {
    server::run(connection, options, &[], builtin_dir)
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
