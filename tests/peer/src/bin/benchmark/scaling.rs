//! drr against itself: on more threads, and on more ops.

use std::fs;

use anyhow::{Result, ensure};
use drr_ir::Syntax;
use drr_peer::dialects::Dialect;
use drr_peer::program::Kind;

use crate::measure::{Phases, input, ours, scratch};
use crate::report::{Row, Table};
use crate::subject::Subject;

pub fn measure(subject: &Subject, runs: u32) -> Result<Table> {
    let program = subject.program(Dialect::Language, Dialect::Language.rules())?;
    let (first_output, second_output) = (scratch("first.mlir")?, scratch("second.mlir")?);
    let mut rows = Vec::new();

    for (words, [large, small]) in [
        ("many functions", [(1000, 1000), (100, 1000)]),
        ("one function", [(1, 1_000_000), (1, 100_000)]),
    ] {
        let large = input(
            "large.mlir",
            Dialect::Language,
            Kind::Mixed,
            large.0,
            large.1,
        )?;
        let small = input(
            "small.mlir",
            Dialect::Language,
            Kind::Mixed,
            small.0,
            small.1,
        )?;
        let [large, small] = Phases::medians(
            [
                &ours(&program, &large, &first_output, Syntax::Generic, 1),
                &ours(&program, &small, &second_output, Syntax::Generic, 1),
            ],
            runs,
        )?;
        let per_op = |what, large, small| {
            Row::seconds(
                format!("{what} per op, 1,000,000 against 100,000 in {words}"),
                large / 1e6,
                small / 1e5,
            )
            .at_most(1.5)
        };
        rows.push(per_op("Rewriting", large.rewrite, small.rewrite));
        rows.push(per_op("Start to exit", large.whole, small.whole));
    }

    let input = input("large.mlir", Dialect::Language, Kind::Mixed, 1000, 1000)?;
    let [one, two] = Phases::medians(
        [
            &ours(&program, &input, &first_output, Syntax::Generic, 1),
            &ours(&program, &input, &second_output, Syntax::Generic, 2),
        ],
        runs,
    )?;
    ensure!(
        fs::read(first_output)? == fs::read(second_output)?,
        "two threads gave another output than one"
    );
    rows.push(Row::seconds(
        "Start to exit on 1,000,000 ops, one thread against two",
        one.whole,
        two.whole,
    ));
    Ok(Table {
        name: "scale",
        sides: ["First", "Second"],
        rows,
    })
}
