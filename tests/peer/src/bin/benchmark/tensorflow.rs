//! `drr opt --rules decompose-resource-ops` on training steps, beside TensorFlow's own pass where it reads them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use drr_peer::{package_path, run};

use crate::measure::{Phases, best_seconds, scratch};
use crate::report::{Row, Table};
use crate::subject::Subject;

pub fn measure(subject: &Subject, steps: &[PathBuf], runs: u32) -> Result<Table> {
    let mut rows = Vec::new();
    for step in steps {
        let size = fs::metadata(step)
            .with_context(|| format!("cannot read {}", step.display()))?
            .len();
        let what = format!(
            "{} ({:.1} MB)",
            step.file_name().unwrap_or_default().display(),
            size as f64 / 1e6
        );
        let extension = step.extension().unwrap_or_default();
        let mut command = subject.drr();
        command
            .args(["opt", "--rules", "decompose-resource-ops", "--timing"])
            .arg(step);
        command
            .arg("-o")
            .arg(scratch("step")?.with_extension(extension));

        let [whole] = best_seconds([&mut command], runs * 4)?;
        let [phases] = Phases::best([&command], runs * 4)?;
        if extension == "mlir" {
            let inside = phases.parse + phases.verify + phases.rewrite + phases.print;
            let theirs = tensorflow_seconds(step, runs * 4)?;
            rows.push(Row::seconds(format!("{what}, text to text"), theirs, inside).at_least(10.0));
        }
        rows.push(Row::seconds(format!("{what}, start to exit"), None, whole));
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

fn tensorflow_seconds(step: &Path, runs: u32) -> Result<f64> {
    let python = std::env::var_os("DRR_PYTHON")
        .context("DRR_PYTHON must name a Python that has TensorFlow")?;
    let output = run(Command::new(python)
        .arg(package_path("reference/time_pass.py"))
        .arg(step)
        .arg(runs.to_string()))?;
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}
