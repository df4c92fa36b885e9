//! Prints a program of the test dialect, to profile with or to reproduce a disagreement.

use std::io::{self, Write};

use clap::Parser;
use drr_peer::program::{Kind, generate};

/// Prints a program of the test dialect.
#[derive(Parser)]
struct Arguments {
    kind: Kind,
    #[arg(long, default_value_t = 200)]
    functions: usize,
    #[arg(long, default_value_t = 1000)]
    ops_per_function: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> io::Result<()> {
    let Arguments {
        kind,
        functions,
        ops_per_function,
        seed,
    } = Arguments::parse();
    io::stdout().write_all(generate(kind, functions, ops_per_function, seed).as_bytes())
}
