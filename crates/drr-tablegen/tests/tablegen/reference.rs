//! Comparisons with `llvm-tblgen --dump-json`.

use std::path::{Path, PathBuf};
use std::process::Command;

use drr_tablegen::{Options, load};
use serde_json::Value;

use crate::{cases, rendered, td_files};

fn llvm_prefix() -> PathBuf {
    let output = Command::new("llvm-config-22")
        .arg("--prefix")
        .output()
        .expect("LLVM 22 is installed");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// Returns whether `llvm-tblgen` accepts the file.
fn compare(prefix: &Path, file: &Path) -> bool {
    let include_dirs = vec![file.parent().unwrap().to_owned(), prefix.join("include")];
    let mut command = Command::new(prefix.join("bin/llvm-tblgen"));
    for dir in &include_dirs {
        command.arg("-I").arg(dir);
    }
    let output = command.arg("--dump-json").arg(file).output().unwrap();
    let loaded = load(
        file,
        &Options {
            include_dirs,
            keep_crlf: true,
            ..Options::default()
        },
    );
    assert_eq!(
        !loaded.has_errors() && loaded.extensions.is_empty(),
        output.status.success(),
        "{}\n{}{:?}",
        file.display(),
        rendered(&loaded),
        loaded.extensions
    );
    if !output.status.success() {
        return false;
    }
    let mut expected: Value = serde_json::from_slice(&output.stdout).unwrap();
    let actual: Value = serde_json::from_str(&loaded.records.to_json()).unwrap();
    for (name, record) in expected.as_object_mut().unwrap() {
        record.as_object_mut().map(|record| record.remove("!locs"));
        assert_eq!(actual[name], *record, "{name} in {}", file.display());
    }
    assert!(actual == expected, "{} has extra records", file.display());
    true
}

#[test]
#[ignore = "needs llvm-tblgen 22"]
fn the_cases_match_llvm_tblgen() {
    let prefix = llvm_prefix();
    assert!(cases("accepted").iter().all(|case| compare(&prefix, case)));
    let others = [cases("refused"), cases("extensions")].concat();
    assert!(others.iter().all(|case| !compare(&prefix, case)));
}

#[test]
#[ignore = "needs llvm-tblgen 22 and the include files of LLVM and MLIR"]
fn the_include_trees_match_llvm_tblgen() {
    let prefix = llvm_prefix();
    let accepted = td_files(&prefix.join("include"))
        .iter()
        .filter(|file| compare(&prefix, file))
        .count();
    assert!(accepted >= 314, "only {accepted} files were compared");
}
