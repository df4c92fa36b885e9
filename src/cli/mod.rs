//! The command line: its definition, and what each command calls.

mod cache;
mod check;
mod compile;
mod lsp;
mod new;
mod opt;
mod report;
mod verify;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use compile::Input;
use drr_ir::opt::{Failure, replace_file};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Compiles MLIR's declarative rewrite rules (DRR) to Rust, and applies them.
#[derive(Parser)]
#[command(name = "drr", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check and lint .td files
    Check(check::Arguments),
    /// Find the rules that change what a program computes
    Verify(verify::Arguments),
    /// Print the Rust that build.rs would write
    Gen {
        #[command(flatten)]
        input: Input,
        /// Write to this file instead
        #[arg(short, long, value_name = "OUT.rs")]
        output: Option<PathBuf>,
    },
    /// Print a skeleton of the helpers that a .td file needs in Rust
    Natives(Input),
    /// Print the records as JSON, in the format of `llvm-tblgen --dump-json`
    DumpJson(Input),
    /// Apply shipped rule sets, or your own, to an MLIR file or a GraphDef
    #[command(after_help = opt::help())]
    Opt(opt::Arguments),
    /// Draw the decision tree, or one rule, as DOT
    Graph {
        #[command(flatten)]
        input: Input,
        /// Draw this rule, before and after
        #[arg(long, value_name = "NAME")]
        rule: Option<String>,
    },
    /// Run the language server on standard input and output
    Lsp(lsp::Arguments),
    /// Make a crate that compiles patterns/rules.td into a tool like `drr opt`
    New(new::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

pub fn run() -> ExitCode {
    let matches = Cli::command().get_matches_from(lsp::command_line());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let (_, matches) = matches.subcommand().expect("a command is required");
    let outcome = match cli.command {
        Command::Opt(arguments) => match opt::run(arguments, matches) {
            Ok(status) => return status,
            Err(failure) => Err(failure),
        },
        Command::Verify(arguments) => match verify::run(&arguments) {
            Ok(status) => return status,
            Err(failure) => Err(failure),
        },
        Command::Check(arguments) => check::run(&arguments),
        Command::Gen { input, output } => compile::generate(&input, output.as_deref()),
        Command::Natives(input) => compile::natives(&input),
        Command::DumpJson(input) => compile::dump_json(&input),
        Command::Graph { input, rule } => compile::graph(&input, rule.as_deref()),
        Command::Lsp(arguments) => lsp::run(&arguments),
        Command::New(arguments) => new::create(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "drr", &mut script);
            write_output(None, |out| out.write_all(&script))
        }
    };
    Failure::exit_code(outcome)
}

/// Writes to a file, which is replaced only on success, or else to standard output.
fn write_output(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<(), Failure> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => replace_file(path, write)
            .map_err(|cause| Failure::input(format!("cannot write {}: {cause}", path.display()))),
        None => {
            let mut out = std::io::BufWriter::new(std::io::stdout().lock());
            let written = write(&mut out).and_then(|()| out.flush());
            written.map_err(|cause| {
                Failure::input(format!("cannot write to standard output: {cause}"))
            })
        }
    }
}
