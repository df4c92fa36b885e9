//! The time from a rules file to a binary.

use anyhow::Result;
use drr_peer::dialects::Dialect;
use drr_peer::reference::{Optimization, Reference};
use drr_peer::rules;

use crate::measure::{median, median_seconds, seconds, timed};
use crate::report::{Row, Table};
use crate::subject::Subject;

const DIALECT: Dialect = Dialect::Language;

/// The rules, with another constant in one of them.
fn edited(constant: u32) -> String {
    let text = rules::LANGUAGE.replace("IntMinValue<3>", &format!("IntMinValue<{constant}>"));
    assert_ne!(text, rules::LANGUAGE, "the edit must change a rule");
    text
}

pub fn edit(subject: &Subject, runs: u32) -> Result<Table> {
    let reference = Reference::new(DIALECT)?;
    let whole_cpp = timed(|| {
        reference.build_dialect()?;
        reference.build(rules::LANGUAGE, Optimization::Full)
    })?;
    subject.clean()?;
    subject.save(DIALECT, rules::LANGUAGE)?;
    subject.fetch()?;
    let clean_debug = seconds(&mut subject.cargo())?;
    let clean_release = seconds(subject.cargo().arg("--release"))?;
    let [script] = median_seconds([&mut subject.debug_build_script()?], runs)?;

    let [mut mlir, mut release, mut debug] = [const { Vec::new() }; 3];
    for constant in 4..4 + runs {
        mlir.push(timed(|| {
            reference.build(&edited(constant), Optimization::Full)
        })?);
        subject.save(DIALECT, &edited(constant))?;
        release.push(seconds(subject.cargo().arg("--release"))?);
        debug.push(seconds(&mut subject.cargo())?);
    }
    let [mlir, release, debug] = [mlir, release, debug].map(median);
    let rows = vec![
        Row::seconds(
            "From an edit of one rule to a release binary",
            mlir,
            release,
        )
        .at_least(20.0),
        Row::seconds("From that edit to a debug binary", None, debug),
        Row::seconds("build.rs alone, in a debug build", None, script),
        Row::seconds("Clean release build", None, clean_release),
        Row::seconds(
            "Clean debug build, against the whole C++ build",
            whole_cpp,
            clean_debug,
        )
        .at_least(2.0),
    ];
    Ok(Table {
        name: "build",
        sides: ["MLIR", "drr"],
        rows,
    })
}

pub fn many_rules(subject: &Subject) -> Result<Table> {
    // This builds the dependencies, so that the timed builds are of the rules alone.
    subject.program(DIALECT, &rules::wide(1))?;
    let time = |count| {
        subject.save(DIALECT, &rules::wide(count))?;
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
