//! Prints a program of a test dialect, to profile with or to reproduce a disagreement.

use std::io::{self, Write};

use clap::Parser;
use drr_peer::dialects::Dialect;
use drr_peer::program::Kind;

/// Prints a program of a test dialect.
#[derive(Parser)]
struct Arguments {
    kind: Kind,
    #[arg(long, default_value = "language")]
    dialect: Dialect,
    #[arg(long, default_value_t = 200)]
    functions: usize,
    #[arg(long, default_value_t = 1000)]
    ops_per_function: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> anyhow::Result<()> {
    let Arguments {
        kind,
        dialect,
        functions,
        ops_per_function,
        seed,
    } = Arguments::parse();
    let text = dialect.program(kind, functions, ops_per_function, seed)?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}
