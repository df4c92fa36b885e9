//! `drr check` beside `mlir-tblgen -gen-rewriters`, both on MLIR's own include files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use drr_peer::package_path;
use drr_peer::reference::Llvm;

use crate::measure::{median_seconds, scratch};
use crate::report::{Row, Table};
use crate::subject::Subject;

pub fn measure(subject: &Subject, corpus: Option<&Path>, runs: u32) -> Result<Table> {
    let llvm = Llvm::find()?;
    let both = |file: &Path, folders: &[&str]| {
        let (mut mlir, mut drr) = (llvm.tool("mlir-tblgen"), subject.drr());
        mlir.args(["-gen-rewriters", "-o"])
            .arg(scratch("rewriters.inc")?);
        drr.arg("check");
        for command in [&mut mlir, &mut drr] {
            command
                .arg(file)
                .args(folders.iter().flat_map(|folder| ["-I", folder]));
            command.arg("-I").arg(llvm.include_folder());
        }
        median_seconds([&mut mlir, &mut drr], runs)
    };

    let language = package_path("rules/language.td");
    let folder = package_path("rules");
    let [mlir, drr] = both(
        &language,
        &[folder
            .to_str()
            .context("the checkout's path is not UTF-8")?],
    )?;
    let [built_in] = median_seconds([subject.drr().arg("check").arg(&language)], runs)?;
    let mut rows = vec![
        Row::seconds("The test dialect", mlir, drr).at_least(1.0),
        Row::seconds(
            "The test dialect, with the built-in includes",
            None,
            built_in,
        ),
    ];

    if let Some(corpus) = corpus {
        let list = fs::read_to_string(corpus)
            .with_context(|| format!("cannot read {}", corpus.display()))?;
        let mut times = Vec::new();
        for line in list.lines() {
            let fields: Vec<_> = line.split('\t').collect();
            times.push(both(Path::new(fields[0]), &fields[1..])?);
        }
        let total = |side: usize| times.iter().map(|pair| pair[side]).sum::<f64>();
        let worst = times
            .iter()
            .min_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        let &[mlir, drr] = worst.context("the corpus lists no file")?;
        rows.push(
            Row::seconds(
                format!("The corpus, {} files in all", times.len()),
                total(0),
                total(1),
            )
            .at_least(1.0),
        );
        rows.push(Row::seconds("Its file with the lowest ratio", mlir, drr).at_least(1.0));
    }
    Ok(Table {
        name: "check",
        sides: ["MLIR", "drr"],
        rows,
    })
}
