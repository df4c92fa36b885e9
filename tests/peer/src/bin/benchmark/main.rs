//! Times drr beside MLIR 22, and prints the ratios. `docs/performance.md` describes the method.

mod building;
mod checking;
mod graphs;
mod measure;
mod plot;
mod report;
mod rewriting;
mod scaling;
mod subject;
mod tensorflow;

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use drr_peer::checkout;
use drr_peer::dialects::Dialect;

use crate::report::Table;
use crate::subject::Subject;

/// Times drr beside MLIR 22, and prints the ratios.
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: everything]
    sections: Vec<Section>,
    /// How often to run each program; the median counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// For `rewrite`: the dialects to measure [default: all]
    #[arg(long)]
    dialect: Vec<Dialect>,
    /// For `check`: a file with a line for each rules file, holding its path and include folders between tabs
    #[arg(long, value_name = "FILE")]
    corpus: Option<PathBuf>,
    /// For `tensorflow`: a Python that has TensorFlow, to time its own pass
    #[arg(long, value_name = "PROGRAM")]
    python: Option<OsString>,
    /// Put the tables into docs/performance.md, and draw its plot
    #[arg(long)]
    write: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// A clean build, an edit to one rule, and a debug build
    Build,
    /// Rewriting, parsing, printing and memory, on each dialect
    Rewrite,
    /// Many rules on one root, one large function, and start-up
    Extremes,
    /// Threads, and time against the number of ops
    Scale,
    /// Build time against the number of rules
    Rules,
    /// `drr check` beside mlir-tblgen
    Check,
    /// The shipped rules on a training step and on large GraphDefs
    Tensorflow,
}

fn main() -> Result<()> {
    let mut arguments = Arguments::parse();
    if arguments.sections.is_empty() {
        arguments.sections = Section::value_variants().to_vec();
    }
    if arguments.dialect.is_empty() {
        arguments.dialect = Dialect::value_variants().to_vec();
    }
    let (subject, runs) = (Subject::new()?, arguments.runs);
    let page = checkout().join("docs/performance.md");
    let show = |table: Table| -> Result<Table> {
        println!("{}\n\n{table}", table.name);
        if arguments.write {
            fs::write(&page, table.replace_in(&fs::read_to_string(&page)?)?)?;
        }
        Ok(table)
    };
    for section in &arguments.sections {
        show(match section {
            Section::Rewrite => {
                let measure = |&dialect| show(rewriting::measure(&subject, dialect, runs)?);
                let tables: Vec<_> = arguments
                    .dialect
                    .iter()
                    .map(measure)
                    .collect::<Result<_>>()?;
                if arguments.write {
                    fs::write(page.with_extension("svg"), plot::draw(&tables))?;
                }
                continue;
            }
            Section::Extremes => rewriting::extremes(&subject, runs)?,
            Section::Build => building::edit(&subject, runs)?,
            Section::Scale => scaling::measure(&subject, runs)?,
            Section::Rules => building::many_rules(&subject)?,
            Section::Check => checking::measure(&subject, arguments.corpus.as_deref(), runs)?,
            Section::Tensorflow => {
                tensorflow::measure(&subject, arguments.python.as_deref(), runs)?
            }
        })?;
    }
    Ok(())
}
