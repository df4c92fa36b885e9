//! Both sides on the same programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use drr_peer::canonical::first_difference;
use drr_peer::program::Kind;
use drr_peer::reference::{Optimization, Reference};
use drr_peer::{rules, run};

use crate::measure::{Phases, best_seconds, input, ours, scratch};
use crate::report::{Row, Table};
use crate::subject::Subject;

const KINDS: [(Kind, &str); 4] = [
    (Kind::Expanding, "ops that expand"),
    (Kind::Peepholes, "dense peepholes"),
    (Kind::NoMatch, "no match"),
    (Kind::Mixed, "a mix with dead code"),
];

pub fn measure(subject: &Subject, reference: &Reference, runs: u32) -> Result<Table> {
    let sides = |name, rules| -> Result<Sides> {
        Ok(Sides {
            mlir: reference.program(rules, Optimization::Full)?,
            drr: subject.program(name, rules)?,
        })
    };
    let wide_rules = rules::wide(500);
    let (language, wide) = (
        sides("language", rules::LANGUAGE)?,
        sides("wide", &wide_rules)?,
    );

    let mut rows = Vec::new();
    let mut results = Vec::new();
    for (kind, words) in KINDS {
        let [mlir, drr] = language.race(kind, runs)?;
        rows.push(
            Row::seconds(format!("Rewriting, {words}"), mlir.rewrite, drr.rewrite).at_least(5.0),
        );
        results.push([mlir, drr]);
    }
    let mean = |side: usize, figure: fn(&Phases) -> f64| {
        (results
            .iter()
            .map(|pair| figure(&pair[side]).ln())
            .sum::<f64>()
            / results.len() as f64)
            .exp()
    };
    let mean_time = |what, figure| Row::seconds(what, mean(0, figure), mean(1, figure));
    let [wide_mlir, wide_drr] = wide.race(Kind::Wide, runs)?;
    let [small_mlir, small_drr] = language.start_up(runs)?;
    rows.extend([
        mean_time("Rewriting, mean of the four", |phases| phases.rewrite).at_least(10.0),
        Row::seconds(
            "Rewriting, 500 rules on one root",
            wide_mlir.rewrite,
            wide_drr.rewrite,
        )
        .at_least(100.0),
        mean_time("Parsing, mean", |phases| phases.parse).at_least(10.0),
        mean_time("Printing, mean", |phases| phases.print).at_least(6.0),
        Row::bytes(
            "Peak memory, ops that expand",
            results[0][0].memory,
            results[0][1].memory,
        )
        .at_least(4.0),
        Row::bytes(
            "Peak memory, mean",
            mean(0, |phases| phases.memory),
            mean(1, |phases| phases.memory),
        )
        .at_least(4.0),
        Row::seconds(
            "Verifying, mean (MLIR is spared it)",
            None,
            mean(1, |phases| phases.verify),
        ),
        mean_time("Start to exit, mean", |phases| phases.whole),
        Row::seconds("Start to exit, ten ops", small_mlir, small_drr),
    ]);
    Ok(Table {
        name: "rewrite",
        sides: ["MLIR", "drr"],
        rows,
    })
}

/// Two programs that were built from the same rules.
struct Sides {
    mlir: PathBuf,
    drr: PathBuf,
}

impl Sides {
    /// Times both on 200,000 ops of a kind, and checks that their outputs agree.
    fn race(&self, kind: Kind, runs: u32) -> Result<[Phases; 2]> {
        let input = input("input.mlir", kind, 200, 1000)?;
        let [expected, found, reprinted] = ["mlir.mlir", "drr.mlir", "reprinted.mlir"].map(scratch);
        let (expected, found, reprinted) = (expected?, found?, reprinted?);
        let phases = Phases::best(
            [
                &self.mlir(&input, &expected),
                &ours(&self.drr, &input, &found, 1),
            ],
            runs,
        )?;
        run(self.mlir(&found, &reprinted).arg("--no-rewrite"))?;
        if let Some(index) = first_difference(
            &fs::read_to_string(&expected)?,
            &fs::read_to_string(&reprinted)?,
        ) {
            bail!(
                "{kind:?}: function {index} differs between {} and {}",
                expected.display(),
                reprinted.display()
            );
        }
        Ok(phases)
    }

    fn start_up(&self, runs: u32) -> Result<[f64; 2]> {
        let (input, output) = (
            input("input.mlir", Kind::Peepholes, 1, 10)?,
            scratch("small.mlir")?,
        );
        best_seconds(
            [
                &mut self.mlir(&input, &output),
                &mut ours(&self.drr, &input, &output, 1),
            ],
            runs * 4,
        )
    }

    fn mlir(&self, input: &Path, output: &Path) -> Command {
        let mut command = Command::new(&self.mlir);
        command.arg("--fastest").arg(input).arg("-o").arg(output);
        command
    }
}
