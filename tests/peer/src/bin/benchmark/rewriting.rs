//! Both sides on the same programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use drr_ir::Syntax;
use drr_peer::canonical::first_difference;
use drr_peer::dialects::Dialect;
use drr_peer::program::Kind;
use drr_peer::reference::{Optimization, Reference};
use drr_peer::{rules, run};

use crate::measure::{Phases, input, median_seconds, ours, scratch};
use crate::report::{Row, Table};
use crate::subject::Subject;

const KINDS: [(Kind, &str); 4] = [
    (Kind::Expanding, "ops that expand"),
    (Kind::Peepholes, "dense peepholes"),
    (Kind::NoMatch, "no match"),
    (Kind::Mixed, "a mix with dead code"),
];

pub fn measure(subject: &Subject, dialect: Dialect, runs: u32) -> Result<Table> {
    let sides = Sides::build(subject, dialect, dialect.rules())?;
    let (mut rows, mut results) = (Vec::new(), [const { Vec::new() }; 3]);
    for (kind, words) in KINDS {
        let phases @ [mlir, drr, _] = sides.race(&sides.input(kind)?, Syntax::Generic, runs)?;
        rows.push(
            Row::seconds(format!("Rewriting, {words}"), mlir.rewrite, drr.rewrite).at_least(6.0),
        );
        std::iter::zip(&mut results, phases).for_each(|(results, phases)| results.push(phases));
    }
    let [mlir, drr, parallel] = results.map(|results| Phases::mean(&results));
    rows.extend([
        Row::seconds("Rewriting, mean", mlir.rewrite, drr.rewrite).at_least(10.0),
        Row::seconds(
            "Start to exit on two cores, mean",
            mlir.inside(),
            parallel.whole,
        )
        .at_least(20.0),
        Row::seconds("Parsing, mean", mlir.parse, drr.parse).at_least(15.0),
        Row::seconds("Printing, mean", mlir.print, drr.print).at_least(10.0),
        Row::bytes(
            "Peak memory on two cores, mean",
            mlir.memory,
            parallel.memory,
        )
        .at_least(10.0),
        Row::seconds("Verifying the input, mean", None, drr.verify),
    ]);
    if dialect.has_custom_syntax() {
        let custom = scratch("custom.mlir")?;
        run(sides
            .mlir(&sides.input(Kind::Mixed)?, &custom, Syntax::Short)
            .arg("--no-rewrite"))?;
        let [mlir, drr, _] = sides.race(&custom, Syntax::Short, runs)?;
        rows.push(
            Row::seconds("Parsing the mix in custom syntax", mlir.parse, drr.parse).at_least(8.0),
        );
        rows.push(
            Row::seconds("Printing the mix in custom syntax", mlir.print, drr.print).at_least(10.0),
        );
    }
    Ok(Table {
        name: dialect.name(),
        sides: ["MLIR", "drr"],
        rows,
    })
}

/// Many rules on one root, one large function, and start-up.
pub fn extremes(subject: &Subject, runs: u32) -> Result<Table> {
    let sides = Sides::build(subject, Dialect::Language, rules::LANGUAGE)?;
    let function = input("input.mlir", sides.dialect, Kind::Mixed, 1, 200_000)?;
    let [mlir, _, drr] = sides.race(&function, Syntax::Generic, runs)?;
    let [small_mlir, small_drr] = sides.start_up(runs)?;
    let wide = Sides::build(subject, Dialect::Language, &rules::wide(500))?;
    let [wide_mlir, wide_drr, _] = wide.race(&wide.input(Kind::Wide)?, Syntax::Generic, runs)?;
    let rows = vec![
        Row::seconds(
            "Rewriting, 500 rules on one root",
            wide_mlir.rewrite,
            wide_drr.rewrite,
        )
        .at_least(150.0),
        Row::seconds(
            "Start to exit, the mix as one function",
            mlir.inside(),
            drr.whole,
        ),
        Row::bytes(
            "Peak memory, the mix as one function",
            mlir.memory,
            drr.memory,
        ),
        Row::seconds("Start to exit, ten ops", small_mlir, small_drr),
    ];
    Ok(Table {
        name: "extremes",
        sides: ["MLIR", "drr"],
        rows,
    })
}

/// Two programs that were built from the same rules.
struct Sides {
    dialect: Dialect,
    mlir: PathBuf,
    drr: PathBuf,
}

impl Sides {
    fn build(subject: &Subject, dialect: Dialect, rules: &str) -> Result<Self> {
        let mlir = Reference::new(dialect)?.program(rules, Optimization::Full)?;
        Ok(Self {
            dialect,
            mlir,
            drr: subject.program(dialect, rules)?,
        })
    }

    fn input(&self, kind: Kind) -> Result<PathBuf> {
        input("input.mlir", self.dialect, kind, 200, 1000)
    }

    /// Times MLIR, drr on one thread and drr on two, and checks that their outputs agree.
    fn race(&self, input: &Path, syntax: Syntax, runs: u32) -> Result<[Phases; 3]> {
        let (expected, found) = (scratch("mlir.mlir")?, scratch("drr.mlir")?);
        let (parallel, reprinted) = (scratch("parallel.mlir")?, scratch("reprinted.mlir")?);
        let phases = Phases::medians(
            [
                self.mlir(input, &expected, syntax).arg("--fastest"),
                &ours(&self.drr, input, &found, syntax, 1),
                &ours(&self.drr, input, &parallel, syntax, 2),
            ],
            runs,
        )?;
        if fs::read(&found)? != fs::read(&parallel)? {
            bail!("{} and {} differ", found.display(), parallel.display());
        }
        // Only with folding and the merging of constants does MLIR do all that drr does.
        run(&mut self.mlir(input, &expected, Syntax::Generic))?;
        run(self
            .mlir(&found, &reprinted, Syntax::Generic)
            .arg("--no-rewrite"))?;
        if let Some(index) = first_difference(
            &fs::read_to_string(&expected)?,
            &fs::read_to_string(&reprinted)?,
        ) {
            bail!(
                "function {index} differs between {} and {}",
                expected.display(),
                reprinted.display()
            );
        }
        Ok(phases)
    }

    fn start_up(&self, runs: u32) -> Result<[f64; 2]> {
        let input = input("input.mlir", self.dialect, Kind::Peepholes, 1, 10)?;
        let (output, syntax) = (scratch("small.mlir")?, Syntax::Generic);
        let mut drr = ours(&self.drr, &input, &output, syntax, 2);
        median_seconds(
            [
                self.mlir(&input, &output, syntax).arg("--fastest"),
                &mut drr,
            ],
            runs * 4,
        )
    }

    fn mlir(&self, input: &Path, output: &Path, syntax: Syntax) -> Command {
        let mut command = Command::new(&self.mlir);
        command
            .arg(input)
            .arg("-o")
            .arg(output)
            .args((syntax != Syntax::Generic).then_some("--custom"));
        command
    }
}
