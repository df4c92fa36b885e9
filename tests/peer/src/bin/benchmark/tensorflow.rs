//! `drr opt --rules decompose-resource-ops` on a training step and on large GraphDefs, beside TensorFlow's own pass.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use drr_peer::{checkout, package_path, run};

use crate::graphs::accumulations;
use crate::measure::{Phases, scratch};
use crate::report::{Row, Table};
use crate::subject::Subject;

/// `python` has TensorFlow. Without one, drr is timed alone.
pub fn measure(subject: &Subject, python: Option<&OsStr>, runs: u32) -> Result<Table> {
    let rewrite = |input: &Path, runs| -> Result<Phases> {
        let output = scratch("step")?.with_extension(input.extension().unwrap_or_default());
        let mut command = subject.drr();
        command.args(["opt", "--rules", "decompose-resource-ops", "--timing"]);
        command.arg(input).arg("-o").arg(output);
        Ok(Phases::medians([&command], runs)?[0])
    };
    let generated = |name: &str, count, size| -> Result<PathBuf> {
        let path = scratch(name)?;
        fs::write(&path, accumulations(count, size))?;
        Ok(path)
    };

    let step = checkout().join("benches/data/resnet50_step.mlir");
    let ours = rewrite(&step, runs * 4)?;
    let theirs = python.map(|python| tensorflow_seconds(python, &step, runs * 4));
    let row = Row::seconds(
        "ResNet-50 step as MLIR, text to text",
        theirs.transpose()?,
        ours.inside(),
    );
    let mut rows = vec![if python.is_some() {
        row.at_least(10.0)
    } else {
        row
    }];

    let (binary, text) = (step.with_extension("pb"), scratch("resnet50_step.pbtxt")?);
    run(subject.drr().arg("opt").arg(&binary).arg("-o").arg(&text))?;
    for (what, input) in [
        ("ResNet-50 step as .pb", binary),
        ("ResNet-50 step as .pbtxt", text),
        (
            "100 constants of 1 MB",
            generated("constants.pb", 100, 250_000)?,
        ),
        (
            "99,999 nodes, a third rewritten",
            generated("many.pb", 33_333, 1)?,
        ),
        (
            "999,999 nodes, a third rewritten",
            generated("most.pb", 333_333, 1)?,
        ),
    ] {
        let phases = rewrite(&input, runs)?;
        rows.push(Row::seconds(
            format!("{what}, file to file"),
            None,
            phases.inside(),
        ));
        rows.push(Row::bytes(
            format!("{what}, peak memory"),
            None,
            phases.memory,
        ));
    }
    Ok(Table {
        name: "tensorflow",
        sides: ["TensorFlow", "drr"],
        rows,
    })
}

fn tensorflow_seconds(python: &OsStr, step: &Path, runs: u32) -> Result<f64> {
    let output = run(Command::new(python)
        .arg(package_path("reference/time_pass.py"))
        .arg(step)
        .arg(runs.to_string()))?;
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}
