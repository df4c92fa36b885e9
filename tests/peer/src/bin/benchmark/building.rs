//! The time from a rules file to a binary.

use std::time::Instant;

use anyhow::Result;
use drr_peer::reference::{Optimization, Reference};
use drr_peer::rules;

use crate::measure::{best_seconds, seconds};
use crate::report::{Row, Table};
use crate::subject::Subject;

/// The rules, with another constant in one of them.
fn edited(constant: u32) -> String {
    let text = rules::LANGUAGE.replace("IntMinValue<3>", &format!("IntMinValue<{constant}>"));
    assert_ne!(text, rules::LANGUAGE, "the edit must change a rule");
    text
}

pub fn edit(subject: &Subject, reference: &Reference) -> Result<Table> {
    subject.clean()?;
    subject.save(rules::LANGUAGE)?;
    subject.fetch()?;
    let clean_debug = seconds(&mut subject.cargo())?;
    let clean_release = seconds(subject.cargo().arg("--release"))?;
    let [script] = best_seconds([&mut subject.debug_build_script()?], 5)?;

    let [mut mlir, mut release, mut debug] = [f64::INFINITY; 3];
    for constant in [4, 5] {
        let start = Instant::now();
        reference.build(&edited(constant), Optimization::Full)?;
        mlir = mlir.min(start.elapsed().as_secs_f64());
        subject.save(&edited(constant))?;
        release = release.min(seconds(subject.cargo().arg("--release"))?);
        debug = debug.min(seconds(&mut subject.cargo())?);
    }
    let rows = vec![
        Row::seconds(
            "From an edit of one rule to a release binary",
            mlir,
            release,
        )
        .at_least(10.0),
        Row::seconds("From that edit to a debug binary", None, debug),
        Row::seconds("build.rs alone, in a debug build", None, script),
        Row::seconds("Clean release build", None, clean_release),
        Row::seconds("Clean debug build", None, clean_debug),
    ];
    Ok(Table {
        name: "build",
        sides: ["MLIR", "drr"],
        rows,
    })
}

pub fn many_rules(subject: &Subject) -> Result<Table> {
    // This builds the dependencies, so that the timed builds are of the rules alone.
    subject.program("wide", &rules::wide(1))?;
    let time = |count| {
        subject.save(&rules::wide(count))?;
        seconds(subject.cargo().arg("--release"))
    };
    let (few, more, most) = (time(50)?, time(500)?, time(5000)?);
    let rows = vec![
        Row::seconds("Release build, 500 rules against 50", more, few).at_most(10.0),
        Row::seconds("Release build, 5,000 rules against 500", most, more).at_most(10.0),
    ];
    Ok(Table {
        name: "rules",
        sides: ["First", "Second"],
        rows,
    })
}
