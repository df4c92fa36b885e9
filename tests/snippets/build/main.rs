//! Translates the snippets that the tests compile and run: the cases, and the calls of each line of the API table.

mod calls;
mod cases;
mod kind;
mod probes;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use drr_tablegen::{Loaded, Options};
use proc_macro2::TokenStream;

type Outcome<T> = Result<T, Box<dyn Error>>;

const API_TABLE: &str = "../../crates/drr-frontend/src/snippet/api.txt";

fn main() {
    for input in ["cases", "table/calls.txt", "table/dialect.td", API_TABLE] {
        println!("cargo::rerun-if-changed={input}");
    }
    if let Err(error) = cases::generate().and_then(|()| probes::generate()) {
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
}

fn options() -> Options {
    Options {
        builtin_files: drr_frontend::builtin::FILES,
        ..Options::default()
    }
}

fn load(path: &str) -> Outcome<Loaded> {
    let loaded = drr_tablegen::load(Path::new(path), &options());
    match loaded.diagnostics.first() {
        Some(problem) => Err(problem.render(&loaded.sources, false).into()),
        None => Ok(loaded),
    }
}

/// Writes the module whose table the snippets on the dialect's types and attributes refer to.
fn generate_dialect(path: &str, name: &str) -> Outcome<()> {
    let analysis = drr_frontend::analyze(Path::new(path), &options());
    let dialect = analysis.checked().ok_or(format!("{path} has a mistake"))?;
    write(name, &drr_codegen::generate(dialect, &Default::default()))
}

fn write(name: &str, text: &str) -> Outcome<()> {
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join(name),
        text,
    )?)
}

fn write_rust(name: &str, tokens: TokenStream) -> Outcome<()> {
    write(name, &prettyplease::unparse(&syn::parse2(tokens)?))
}
