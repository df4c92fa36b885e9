//! `drr check --portable` beside `mlir-tblgen`.
//!
//! Each line of `portable/lines.txt` is TableGen that drr accepts, after what MLIR makes of it: it is
//! `handled`, it is `refused`, its C++ is `broken`, or that compiles and does something `wrong`.

use crate::{ROOT, drr, transcript};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const OPS: &str = include_str!("portable/ops.td");

/// Writes each line to a file `N.td`, and gives their verdicts.
fn write_lines(folder: &Path) -> Vec<&'static str> {
    fs::write(folder.join("ops.td"), OPS).unwrap();
    let lines = include_str!("portable/lines.txt").lines().enumerate();
    let verdicts = lines.map(|(index, line)| {
        let (verdict, text) = line.split_once(": ").unwrap();
        fs::write(
            folder.join(format!("{index}.td")),
            format!("include \"ops.td\"\n{text}\n"),
        )
        .unwrap();
        verdict
    });
    verdicts.collect()
}

#[test]
fn all_but_what_is_handled_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let verdicts = write_lines(folder.path());
    let files: Vec<_> = (0..verdicts.len())
        .map(|index| format!("{index}.td"))
        .collect();
    let allowed = drr_frontend::WARNINGS.join(",");
    let mut arguments = vec!["check", "--portable", "--allow", &allowed];
    arguments.extend(files.iter().map(String::as_str));
    let output = drr(&folder, &arguments);
    let (passed, errors) = (
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    for (file, verdict) in files.iter().zip(verdicts) {
        let has_passed = passed
            .lines()
            .any(|line| line.starts_with(&format!("{file}:")));
        assert_eq!(has_passed, verdict == "handled", "{file}\n{errors}");
    }
    assert_eq!(
        errors.matches("error[").count(),
        errors.matches("error[not-portable]").count()
    );
    insta::assert_snapshot!(errors);
}

fn llvm_folder(which: &str) -> PathBuf {
    let output = Command::new("llvm-config-22")
        .arg(which)
        .output()
        .expect("LLVM 22 is installed");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

fn mlir_tblgen(generator: &str, file: &Path, include_dirs: &[&Path]) -> Output {
    let mut command = Command::new(llvm_folder("--bindir").join("mlir-tblgen"));
    for dir in include_dirs {
        command.arg("-I").arg(dir);
    }
    command.arg(generator).arg(file).output().unwrap()
}

#[test]
#[ignore = "needs MLIR 22 and g++"]
fn the_verdicts_are_those_of_mlir_tblgen_and_the_cpp_compiler() {
    let (folder, include) = (tempfile::tempdir().unwrap(), llvm_folder("--includedir"));
    let folder = folder.path();
    let verdicts = write_lines(folder);
    let generate =
        |generator, name: &str| mlir_tblgen(generator, &folder.join(name), &[folder, &include]);
    let headers = [
        "IR/PatternMatch",
        "IR/OpImplementation",
        "Bytecode/BytecodeOpInterface",
        "Interfaces/InferTypeOpInterface",
    ];
    let mut unit = headers
        .map(|name| format!("#include \"mlir/{name}.h\"\n"))
        .concat();
    unit += "using namespace mlir;\n#define GET_OP_CLASSES\n";
    unit += &String::from_utf8(generate("-gen-op-decls", "ops.td").stdout).unwrap();
    for (index, &verdict) in verdicts.iter().enumerate() {
        let output = generate("-gen-rewriters", &format!("{index}.td"));
        assert_eq!(
            !output.status.success(),
            verdict == "refused",
            "line {}",
            index + 1
        );
        fs::write(folder.join(format!("rule{index}.inc")), output.stdout).unwrap();
        unit += &format!("namespace rule{index} {{\n#include \"rule{index}.inc\"\n}}\n");
    }
    fs::write(folder.join("unit.cpp"), unit).unwrap();
    let mut compiler = Command::new("g++");
    compiler
        .args(["-std=c++17", "-fsyntax-only", "-w", "unit.cpp", "-I"])
        .arg(&include);
    let errors = transcript(&compiler.current_dir(folder).output().unwrap());
    for (index, &verdict) in verdicts.iter().enumerate() {
        let is_blamed = errors
            .lines()
            .any(|line| line.starts_with(&format!("rule{index}.inc:")) && line.contains("error"));
        assert_eq!(
            is_blamed,
            verdict == "broken",
            "line {}\n{errors}",
            index + 1
        );
    }
}

/// What `mlir-tblgen` takes without a word, and gets wrong, is told by these words.
const MISCOMPILED: [&str; 9] = [
    "C++",
    "compares only",
    "never tries",
    "wraps the benefit",
    "needs a list",
    "single values",
    "cannot take a location",
    "no builder",
    "does not convert",
];

#[test]
#[ignore = "needs MLIR 22"]
fn every_case_of_ours_is_refused_just_if_mlir_tblgen_refuses_it() {
    let (include, root) = (llvm_folder("--includedir"), Path::new(ROOT));
    let (mut compared, mut differences) = (0, Vec::new());
    for folder in [
        "tests/compiler/mistakes",
        "tests/semantics/cases",
        "tests/peer/rules",
        "patterns",
    ] {
        let (folder, shipped) = (root.join(folder), root.join("patterns/include"));
        let files = fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        for file in files.filter(|file| file.extension().is_some_and(|it| it == "td")) {
            let dirs = [&*folder, &shipped, &include];
            let options = drr_frontend::Options {
                include_dirs: dirs.map(Path::to_owned).into(),
                ..Default::default()
            };
            let levels = drr_frontend::Levels {
                portable: true,
                ..Default::default()
            };
            let diagnostics = drr_frontend::check(&file, &options, &levels)
                .loaded
                .diagnostics;
            let errors: Vec<_> = diagnostics.iter().filter(|it| it.is_error()).collect();
            if errors.iter().any(|it| it.code != "not-portable") {
                continue;
            }
            let output = mlir_tblgen("-gen-rewriters", &file, &dirs);
            let agrees = match output.status.success() {
                true => errors
                    .iter()
                    .all(|it| MISCOMPILED.iter().any(|words| it.message.contains(words))),
                false => !errors.is_empty(),
            };
            let said = || String::from_utf8_lossy(&output.stderr);
            differences.extend((!agrees).then(|| {
                format!(
                    "{}: {:?}\n{}",
                    file.display(),
                    errors.first().map(|it| &it.message),
                    said()
                )
            }));
            compared += 1;
        }
    }
    assert!(
        differences.is_empty() && compared > 50,
        "{}",
        differences.join("\n")
    );
}
