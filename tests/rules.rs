//! The shipped rule sets: the FileCheck lines of `tests/rules/`, and TensorFlow's kernels.

#[path = "support/file_check.rs"]
mod file_check;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use drr::{NamedRuleSet, TensorFlowFolder};
use drr_ir::syntax::Registry;
use drr_ir::{Body, Syntax};
use drr_runtime::{Driver, Report};

#[test]
fn outputs_match_their_check_lines() {
    for case in cases() {
        let (output, _) = rewrite(&case, case.rule_sets());
        if let Err(failure) = file_check::file_check(&case.text, &output) {
            panic!("{}:{failure}\n{output}", case.path.display());
        }
    }
}

#[test]
#[ignore = "needs LLVM 22's FileCheck"]
fn file_check_itself_agrees() {
    let prefix = Command::new("llvm-config-22")
        .arg("--prefix")
        .output()
        .unwrap()
        .stdout;
    let file_check = Path::new(str::from_utf8(&prefix).unwrap().trim()).join("bin/FileCheck");
    let output = tempfile::NamedTempFile::new().unwrap();
    for case in cases() {
        fs::write(&output, rewrite(&case, case.rule_sets()).0).unwrap();
        let status = Command::new(&file_check)
            .arg(&case.path)
            .arg("--input-file")
            .arg(output.path())
            .status();
        assert!(status.unwrap().success(), "{}", case.path.display());
    }
}

#[test]
fn every_rule_fires_in_some_case() {
    let fired: Vec<_> = cases()
        .flat_map(|case| rewrite(&case, case.rule_sets()).1.counts)
        .filter_map(|(rule, count)| (count > 0).then_some(rule.name))
        .collect();
    let idle: Vec<_> = drr::rule_sets::<Body>()
        .iter()
        .flat_map(|set| set.rules.info().rules)
        .map(|rule| rule.name)
        .filter(|rule| !fired.iter().any(|name| name == rule))
        .collect();
    assert_eq!(idle, [""; 0]);
}

#[test]
fn all_sets_together_reach_a_fixed_point() {
    for mut case in cases() {
        case.text = rewrite(&case, drr::rule_sets()).0;
        let (_, report) = rewrite(&case, drr::rule_sets());
        assert_eq!(report.rewrites(), 0, "{}", case.path.display());
    }
}

#[test]
#[cfg(feature = "cli")]
#[ignore = "needs Python with TensorFlow, named by DRR_PYTHON"]
fn rewritten_programs_agree_with_the_kernels() {
    let python =
        std::env::var_os("DRR_PYTHON").expect("DRR_PYTHON must name a Python with TensorFlow");
    let status = Command::new(python)
        .args(["tests/tensorflow/compare.py", env!("CARGO_BIN_EXE_drr")])
        .status();
    assert!(status.unwrap().success());
}

struct Case {
    path: PathBuf,
    text: String,
}

impl Case {
    /// The sets that its `RUN` line names.
    fn rule_sets(&self) -> Vec<NamedRuleSet<Body>> {
        let (_, command) = self.text.split_once("// RUN: drr opt --rules ").unwrap();
        let names: Vec<_> = command.split_once(' ').unwrap().0.split(',').collect();
        let mut sets = drr::rule_sets();
        sets.retain(|set| names.contains(&set.name.as_str()));
        assert_eq!(sets.len(), names.len(), "no such set in {names:?}");
        sets
    }
}

fn cases() -> impl Iterator<Item = Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules");
    fs::read_dir(folder).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        Case { path, text }
    })
}

/// Rewrites the case, which must be valid before and after.
fn rewrite(case: &Case, sets: Vec<NamedRuleSet<Body>>) -> (String, Report) {
    let folder = TensorFlowFolder::default();
    let driver = sets
        .iter()
        .fold(Driver::new(), |driver, set| driver.rules(&*set.rules));
    let driver = driver.folder(&folder);
    let verify = |body: &Body| {
        let messages: Vec<_> = body
            .verify(&driver)
            .into_iter()
            .map(|violation| violation.message)
            .collect();
        assert_eq!(messages, [""; 0], "{}", case.path.display());
    };
    let mut registry = Registry::new();
    drr::add_syntax(&mut registry);
    let mut document = registry.parse(&case.text).unwrap();
    verify(&document.body);
    let report = document.body.rewrite(&driver, NonZeroUsize::MIN).unwrap();
    verify(&document.body);
    (registry.to_text(&document, Syntax::Short), report)
}
