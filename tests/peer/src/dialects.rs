//! The dialects on which drr is timed beside MLIR.

use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::program::Kind;
use crate::{package_path, program, rules, run, words};

/// Ops, rules and a generator of programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Dialect {
    /// The dialect of the comparison tests, whose rules use all of the language.
    Language,
    /// Tensors of several shapes, with optimizers.
    Tensors,
    /// Integers of eight widths, whose rules test and compute constants.
    Words,
}

impl Dialect {
    /// Its name on the command line and in the tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Language => "language",
            Self::Tensors => "tensors",
            Self::Words => "words",
        }
    }

    /// The text of its `ops.td`.
    pub fn ops(self) -> &'static str {
        match self {
            Self::Language => rules::OPS,
            Self::Tensors => include_str!("../rules/tensors/ops.td"),
            Self::Words => include_str!("../rules/words/ops.td"),
        }
    }

    /// The text of its rules, which includes `ops.td`.
    pub fn rules(self) -> &'static str {
        match self {
            Self::Language => rules::LANGUAGE,
            Self::Tensors => include_str!("../rules/tensors/rules.td"),
            Self::Words => include_str!("../rules/words/rules.td"),
        }
    }

    /// Whether its ops have an `assemblyFormat`.
    pub fn has_custom_syntax(self) -> bool {
        self == Self::Words
    }

    /// The macros by which `reference/` knows its C++ classes.
    pub(crate) fn cpp_definitions(self) -> &'static [&'static str] {
        match self {
            Self::Language => &[
                "-DDIALECT=mlir::peer::PeerDialect",
                "-DCONSTANT_OP=mlir::peer::ConstOp",
            ],
            Self::Tensors => &["-DDIALECT=hx::HXDialect"],
            Self::Words => &["-DDIALECT=word::WordDialect", "-DCONSTANT_OP=word::ConstOp"],
        }
    }

    /// The text of a module of `functions` functions, each of about `ops_per_function` ops.
    pub fn program(
        self,
        kind: Kind,
        functions: usize,
        ops_per_function: usize,
        seed: u64,
    ) -> Result<String> {
        Ok(match self {
            Self::Language => program::generate(kind, functions, ops_per_function, seed),
            Self::Words => words::generate(kind, functions, ops_per_function, seed),
            Self::Tensors => {
                let kind = match kind {
                    Kind::Expanding => "expand",
                    Kind::Peepholes => "peephole",
                    Kind::NoMatch | Kind::Wide => "miss",
                    Kind::Mixed | Kind::Random => "mixed",
                };
                let numbers = [
                    (functions * ops_per_function) as u64,
                    seed,
                    ops_per_function as u64,
                ];
                let mut python = Command::new("python3");
                python
                    .arg(package_path("reference/tensors_workload.py"))
                    .arg(kind);
                String::from_utf8(
                    run(python.args(numbers.map(|number| number.to_string())))?.stdout,
                )?
            }
        })
    }
}
