//! drr beside MLIR 22, on the same rules.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::Result;
use drr_peer::canonical::{first_difference, functions};
use drr_peer::dialects::Dialect;
use drr_peer::program::{Kind, generate};
use drr_peer::reference::{Llvm, Optimization, Reference};
use drr_peer::{checkout, executable, package_path, rules, run, work_folder};

const PEER_OPT: &str = env!("CARGO_BIN_EXE_peer-opt");

static REFERENCE: LazyLock<Reference> =
    LazyLock::new(|| Reference::new(Dialect::Language).unwrap());
static MLIR_LANGUAGE: LazyLock<PathBuf> = LazyLock::new(|| {
    REFERENCE
        .program(rules::LANGUAGE, Optimization::Full)
        .unwrap()
});

#[test]
fn every_rule_fires_on_the_random_programs() -> Result<()> {
    let input = save("coverage.mlir", &random_programs())?;
    let stats = String::from_utf8(run(Command::new(PEER_OPT).arg(input).arg("--stats"))?.stderr)?;
    assert!(stats.contains(" 0 of "), "{stats}");
    Ok(())
}

#[test]
#[ignore = "needs MLIR 22 and g++"]
fn programs_are_rewritten_as_mlir_does() -> Result<()> {
    let kinds = [Kind::Expanding, Kind::Peepholes, Kind::NoMatch, Kind::Mixed];
    let programs = kinds.map(|kind| generate(kind, 10, 200, 1));
    for program in programs.iter().chain([&random_programs()]) {
        let input = save("programs.mlir", program)?;
        for order in [&[][..], &["--top-down"]] {
            assert_agrees(Command::new(PEER_OPT), &input, order)?;
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs MLIR 22 and g++"]
fn rules_mean_the_same_with_either_set_of_include_files() -> Result<()> {
    let program = executable(&[
        "--package",
        "drr-peer",
        "--features",
        "includes",
        "--bin",
        "includes-opt",
    ])?;
    let with_rules = |set: &str| {
        let mut command = Command::new(&program);
        command.args(["--rules", set]);
        command
    };
    assert_agrees(
        with_rules("mlir-language"),
        &save("includes.mlir", &random_programs())?,
        &[],
    )?;

    let input = save("probes.mlir", &probes()?)?;
    let mlir = REFERENCE.program(rules::SWEEP, Optimization::None)?;
    let expected = output(Command::new(mlir).arg(&input).arg("--locations"))?;
    assert!(
        expected.lines().count() < fs::read_to_string(&input)?.lines().count(),
        "MLIR accepted no probe"
    );
    for set in ["built-in-sweep", "mlir-sweep"] {
        let found = reprinted(with_rules(set).arg(&input), &input)?;
        let [expected, found] =
            [&expected, &found].map(|text| text.lines().collect::<BTreeSet<_>>());
        let only = |side: &BTreeSet<&str>, other| {
            Vec::from_iter(side.difference(other).copied()).join("\n")
        };
        assert!(
            expected == found,
            "{set}: only MLIR left\n{}\nonly drr left\n{}",
            only(&expected, &found),
            only(&found, &expected)
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs MLIR 22"]
fn the_built_in_files_have_every_public_name() -> Result<()> {
    let llvm = Llvm::find()?;
    let built_in = checkout().join("crates/drr-frontend/include");
    let mut files = 0;
    for folder in ["mlir/IR", "mlir/Interfaces"] {
        for entry in fs::read_dir(built_in.join(folder))? {
            let name = Path::new(folder).join(entry?.file_name());
            let names = |root: &Path| -> Result<_> {
                let mut command = llvm.tool("llvm-tblgen");
                Ok(public_names(&output(
                    command.arg("-I").arg(root).arg(root.join(&name)),
                )?))
            };
            let (wanted, found) = (names(&llvm.include_folder())?, names(&built_in)?);
            let missing: Vec<_> = wanted.difference(&found).collect();
            assert!(
                !wanted.is_empty() && missing.is_empty(),
                "{} lacks {missing:?}",
                name.display()
            );
            files += 1;
        }
    }
    assert!(files > 0);
    Ok(())
}

fn random_programs() -> String {
    generate(Kind::Random, 1000, 60, 1)
}

/// Rewrites `input` by `language.td` on both sides, and shows the first function that comes out differently.
fn assert_agrees(mut drr: Command, input: &Path, flags: &[&str]) -> Result<()> {
    let expected = output(
        Command::new(&*MLIR_LANGUAGE)
            .arg(input)
            .arg("--locations")
            .args(flags),
    )?;
    let found = reprinted(drr.arg(input).args(flags), input)?;
    if let Some(index) = first_difference(&expected, &found) {
        let [input, expected, found] = [&fs::read_to_string(input)?, &expected, &found]
            .map(|text| functions(text).nth(index).map(str::to_owned));
        let [input, expected, found] = [input, expected, found].map(Option::unwrap_or_default);
        panic!("with {flags:?}, the function{input}\nbecomes in MLIR{expected}\nand in drr{found}");
    }
    Ok(())
}

/// What `drr` prints, once MLIR has verified it and printed it in its own way.
fn reprinted(drr: &mut Command, input: &Path) -> Result<String> {
    let path = input.with_extension("out");
    run(drr.args(["--print-locations", "-o"]).arg(&path))?;
    output(
        Command::new(&*MLIR_LANGUAGE)
            .args(["--no-rewrite", "--locations"])
            .arg(path),
    )
}

/// A function that puts each question of `sweep.td` to each sample type or attribute.
fn probes() -> Result<String> {
    let llvm = Llvm::find()?;
    let mut command = llvm.tool("llvm-tblgen");
    command
        .arg("--dump-json")
        .arg("-I")
        .arg(llvm.include_folder())
        .arg("-I")
        .arg(package_path("rules"));
    let records: serde_json::Value =
        serde_json::from_str(&output(command.arg(package_path("rules/sweep.td")))?)?;
    let questions = records
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(|(_, record)| record["question"].as_str());

    let types: Vec<_> = include_str!("../rules/sweep.types").lines().collect();
    let attributes = include_str!("../rules/sweep.attributes").lines();
    let mut body = String::new();
    for question in questions {
        let samples: Vec<_> = match question.split(' ').next() {
            Some("type") => (0..types.len()).map(|index| (index, "unit")).collect(),
            Some("attribute") => attributes.clone().map(|attribute| (0, attribute)).collect(),
            _ => vec![(0, "unit")],
        };
        body.extend(samples.iter().map(|&(index, attribute)| {
            let ty = types[index];
            format!("\"peer.probe\"(%a{index}) <{{attribute = {attribute}, question = {question:?}}}> : ({ty}) -> ()\n")
        }));
    }
    let arguments: Vec<_> = types
        .iter()
        .enumerate()
        .map(|(index, ty)| format!("%a{index}: {ty}"))
        .collect();
    Ok(format!(
        "module {{\nfunc.func @probes({}) {{\n{body}return\n}}\n}}\n",
        arguments.join(", ")
    ))
}

/// Each class and def in a listing of `llvm-tblgen`, alone and with each of its fields, and the template arguments
/// of each class in order. Names that start with an underscore are private.
fn public_names(listing: &str) -> BTreeSet<String> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut names = BTreeSet::new();
    let mut owner = None;
    for line in listing.lines() {
        if let Some((keyword @ ("class" | "def"), rest)) = line.split_once(' ') {
            let name = rest.split(|c| !is_name(c)).next().unwrap_or_default();
            owner = (!name.starts_with('_') && !name.starts_with("anonymous_"))
                .then(|| format!("{keyword} {name}"));
            let mut arguments = Vec::new();
            for rest in rest.split(&format!(" {name}:")).skip(1) {
                arguments.extend(
                    rest.split_once(" = ")
                        .map(|(name, _)| name)
                        .filter(|name| name.chars().all(is_name)),
                );
            }
            names.extend(
                owner
                    .as_ref()
                    .map(|owner| format!("{owner}<{}>", arguments.join(", "))),
            );
        } else if let (Some(owner), Some(declaration)) = (&owner, line.strip_prefix("  "))
            && let [ty, field, "=", ..] = declaration.split(' ').collect::<Vec<_>>()[..]
            && ty.starts_with(is_name)
        {
            names.insert(format!("{owner}.{field}"));
        }
    }
    names
}

fn output(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(run(command)?.stdout)?)
}

fn save(name: &str, text: &str) -> Result<PathBuf> {
    let path = work_folder("tests")?.join(name);
    fs::write(&path, text)?;
    Ok(path)
}
