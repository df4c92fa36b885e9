//! `drr lsp`, which takes what editors pass to a TableGen server.

use super::compile::Includes;
use clap::Args;
use drr_ir::opt::Failure;
use std::ffi::OsString;
use std::path::PathBuf;

/// MLIR's extension for VS Code starts its server with this option, and with no subcommand.
const DATABASE: &str = "tablegen-compilation-database";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    includes: Includes,
    /// Use this tablegen_compile_commands.yml, if it exists, and do not look for one
    #[arg(long, alias = DATABASE, value_name = "FILE.yml")]
    compile_commands: Vec<OsString>,
    /// Talk on standard input and output, as the server does anyway
    #[arg(long)]
    stdio: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let lists: Vec<_> = arguments
        .compile_commands
        .iter()
        .map(PathBuf::from)
        .collect();
    drr_lsp::serve(&arguments.includes.options(), &lists).map_err(Failure::input)
}

/// The process's arguments, with `lsp` put in if they are those of that extension.
pub fn command_line() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    let first = arguments.get(1).map(|it| it.to_string_lossy());
    if first.is_some_and(|it| it == "--stdio" || it.starts_with(&format!("--{DATABASE}"))) {
        arguments.insert(1, "lsp".into());
    }
    arguments
}
