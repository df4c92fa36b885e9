//! Compares each line of the API table with the C++ that it stands for, on edge inputs.
//!
//! The build script makes *probes* of the lines: C++ expressions that both g++ and drr are given. A probe must have the
//! same value and type on both sides. Where the C++ is invalid, drr's translation must fail, which stops a rule.
//! `DRR_PROBES=TEXT` runs only the probes whose code or line holds that text.

mod inputs;
mod reference;
mod values;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Mutex;

use drr_ir::syntax::Registry;
use drr_ir::Body;
use drr_runtime as rt;
use inputs::{Inputs, ITEM_END};
use reference::Reference;
use rt::{Driver, Pattern, Rewriter};
use values::{Case, Program};

type I = Body;
type Translation = fn(&mut Rewriter<'_, I>, &Case<'_>) -> Option<String>;

struct Probe {
    line: &'static str,
    inputs: &'static [&'static str],
    code: &'static str,
    small: &'static [usize],
    edits: bool,
    /// `None` where drr leaves the call to a helper.
    run: Option<Translation>,
}

include!(concat!(env!("OUT_DIR"), "/probes.rs"));

use generated::dialect;
mod generated {
    include!(concat!(env!("OUT_DIR"), "/dialect.rs"));
}

/// What the reference prints for a failed precondition, assertion or trap, and for an input past drr's limits.
const INVALID: &str = "invalid";
const PAST_LIMIT: &str = "past a limit";

#[test]
#[ignore = "needs g++ and libMLIR 22"]
fn each_line_of_the_api_table_agrees_with_cpp() {
    let reference = Reference::build();
    let mut registry = Registry::new();
    registry.add_dialect(&dialect::TABLE);
    let mut document = registry
        .parse(include_str!("../../table/program.mlir"))
        .unwrap();
    let program = Program::new(&document.body, registry);
    let inputs = classified_inputs(&reference, &program);
    let filter = std::env::var("DRR_PROBES").unwrap_or_default();
    let is_wanted = |probe: &Probe| {
        probe.run.is_some() && (probe.code.contains(&filter) || probe.line.contains(&filter))
    };
    let cases = cases(&inputs, is_wanted);
    let expected = reference.evaluate(&cases);

    let (mut report, mut compared) = (String::new(), BTreeSet::new());
    let results: Vec<_> = cases.iter().zip(&expected).collect();
    for results in results.chunk_by(|((left, _), _), ((right, _), _)| left == right) {
        let probe = &PROBES[results[0].0 .0];
        let texts: Vec<&str> = results
            .iter()
            .map(|((_, inputs), _)| inputs.as_str())
            .collect();
        // The driver undoes the edits of a pattern that fails, so each case that edits has a run of its own.
        let batches = texts.chunks(if probe.edits { 1 } else { texts.len() });
        let actual = batches.flat_map(|batch| evaluate(probe, batch, &mut document.body, &program));
        let mut differences = Vec::new();
        for (((_, inputs), expected), actual) in results.iter().zip(actual) {
            let value =
                Some(expected.as_str()).filter(|text| ![INVALID, PAST_LIMIT].contains(text));
            if value.is_some() {
                compared.insert(results[0].0 .0);
            }
            if value != actual.as_deref() {
                let (inputs, actual) = (
                    inputs.replace('\t', " | ").replace(ITEM_END, "; "),
                    actual.unwrap_or("a failure".into()),
                );
                differences.push(format!("    {inputs}  =>  C++ {expected}, drr {actual}\n"));
            }
        }
        if !differences.is_empty() {
            let examples: String = differences
                .iter()
                .step_by(differences.len().div_ceil(3))
                .map(String::as_str)
                .collect();
            write!(
                report,
                "{} {:?}: {} differ, in `{}`\n{examples}",
                probe.code,
                probe.inputs,
                differences.len(),
                probe.line
            )
            .unwrap();
        }
    }
    for (_, probe) in PROBES
        .iter()
        .enumerate()
        .filter(|(number, probe)| is_wanted(probe) && !compared.contains(number))
    {
        writeln!(
            report,
            "{} {:?}: no input is valid",
            probe.code, probe.inputs
        )
        .unwrap();
    }
    let lines: BTreeSet<&str> = compared
        .iter()
        .map(|&number| PROBES[number].line)
        .filter(|line| !line.is_empty())
        .collect();
    let count = |outcome| expected.iter().filter(|text| *text == outcome).count();
    println!(
        "{} lines, {} probes, {} cases, of which {} are invalid and {} past a limit",
        lines.len(),
        compared.len(),
        cases.len(),
        count(INVALID),
        count(PAST_LIMIT)
    );
    assert!(report.is_empty(), "\n{report}");
}

/// Each line has a probe, but for those that only serve other lines.
#[test]
fn no_line_of_the_api_table_lacks_a_probe() {
    let table = include_str!("../../../../crates/drr-frontend/src/snippet/api.txt");
    let probed: BTreeSet<&str> = PROBES
        .iter()
        .filter(|probe| probe.run.is_some())
        .map(|probe| probe.line)
        .collect();
    let serves = |line: &str| {
        let name = line.split('(').next().filter(|name| name.starts_with("__"));
        name.is_some_and(|name| {
            table
                .lines()
                .any(|user| !user.starts_with(name) && user.contains(name))
        })
    };
    let lines = table
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let missed: Vec<&str> = lines
        .filter(|line| !probed.contains(line) && !serves(line))
        .collect();
    assert_eq!(missed, [""; 0]);
}

/// The inputs, with those of each class as MLIR's `isa` picks them.
fn classified_inputs(reference: &Reference, program: &Program) -> Inputs {
    let values: BTreeSet<_> = program
        .values
        .iter()
        .map(|(name, _)| name.clone())
        .collect();
    let mut inputs = Inputs::new(
        Vec::from_iter(values),
        program.ops.iter().map(|(name, _)| name.clone()).collect(),
    );
    let class = |probe: &Probe| {
        let class = probe.code.strip_prefix("isa<")?.strip_suffix(">($0)")?;
        Some(class).filter(|class| probe.inputs != [*class])
    };
    let cases = cases(&inputs, |probe| class(probe).is_some());
    for ((probe, input), verdict) in cases.iter().zip(reference.evaluate(&cases)) {
        if let (Some(class), "true") = (class(&PROBES[*probe]), verdict.as_str()) {
            inputs.add(class, input);
        }
    }
    inputs
}

fn cases(inputs: &Inputs, is_wanted: impl Fn(&Probe) -> bool) -> Vec<(usize, String)> {
    let probes = PROBES
        .iter()
        .enumerate()
        .filter(|(_, probe)| is_wanted(probe));
    probes
        .flat_map(|(number, probe)| {
            inputs
                .cases(probe)
                .into_iter()
                .map(move |case| (number, case))
        })
        .collect()
}

fn evaluate(
    probe: &Probe,
    cases: &[&str],
    body: &mut Body,
    program: &Program,
) -> Vec<Option<String>> {
    let results = Mutex::new(Vec::new());
    let pattern = Pattern::new("probe", "u.root", |rewriter: &mut Rewriter<'_, I>, _| {
        let run = |inputs: &&str| {
            probe.run?(
                rewriter,
                &Case {
                    inputs: inputs.split('\t').collect(),
                    program,
                },
            )
        };
        *results.lock().unwrap() = cases.iter().map(run).collect();
        None
    });
    let definitions = generated::Rules::new(());
    Driver::new()
        .rules(&definitions)
        .fold(false)
        .merge_constants(false)
        .erase_dead_ops(false)
        .pattern(pattern)
        .run(body)
        .unwrap();
    let results = results.into_inner().unwrap();
    assert_eq!(results.len(), cases.len());
    results
}
