use crate::{ROOT, drr, transcript};
use insta::assert_snapshot;
use std::fs;

const RULES: &str = "src/cli/template/rules.td";

#[test]
fn gen_prints_readable_rust() {
    assert_snapshot!(transcript(&drr(ROOT, &["gen", RULES])));
}

#[test]
fn a_file_as_windows_saves_it_elsewhere_gives_the_same_rust() {
    let folder = tempfile::Builder::new()
        .prefix("my rules é")
        .tempdir()
        .unwrap();
    let text = fs::read_to_string(format!("{ROOT}/{RULES}")).unwrap();
    let saved = format!(
        "\u{feff}{}",
        text.trim_end().replace('\n', "\r\n").replace("  ", "\t")
    );
    fs::write(folder.path().join("rules.td"), saved).unwrap();
    assert_eq!(
        transcript(&drr(folder.path(), &["gen", "rules.td"])),
        transcript(&drr(ROOT, &["gen", RULES]))
    );
}

#[test]
fn gen_loses_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("broken.td"), "def").unwrap();
    fs::write(folder.path().join("old.rs"), "old").unwrap();
    fs::copy(format!("{ROOT}/{RULES}"), folder.path().join("rules.td")).unwrap();
    assert_eq!(
        drr(&folder, &["gen", "broken.td", "-o", "old.rs"])
            .status
            .code(),
        Some(1)
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("old.rs")).unwrap(),
        "old"
    );
    assert_eq!(
        transcript(&drr(&folder, &["gen", "rules.td", "-o", "./rules.td"])),
        "error: the output would overwrite the input rules.td\n[exit 2]"
    );
}

#[test]
fn graph_draws_the_tree_and_a_rule() {
    assert_snapshot!("tree", transcript(&drr(ROOT, &["graph", RULES])));
    assert_snapshot!(
        "rule",
        transcript(&drr(ROOT, &["graph", RULES, "--rule", "AddNegation"]))
    );
    assert_eq!(
        transcript(&drr(ROOT, &["graph", RULES, "--rule", "AddNegate"])),
        format!("error: {RULES} has no rule `AddNegate`; did you mean `AddNegation`?\n[exit 2]")
    );
}

#[test]
fn defines_and_include_folders_reach_the_records() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    fs::write(
        folder.path().join("inner/part.td"),
        "#ifdef WANTED\ndef Found { int n = 3; }\n#endif\n",
    )
    .unwrap();
    fs::write(folder.path().join("main.td"), "include \"part.td\"\n").unwrap();
    let output = drr(
        &folder,
        &["dump-json", "main.td", "-I", "inner", "-DWANTED"],
    );
    let records: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(records["Found"]["n"], 3);
}

#[test]
fn completions_know_the_options() {
    let script = transcript(&drr(ROOT, &["completions", "bash"]));
    assert!(
        script.contains("--message-format")
            && script.contains("--explain")
            && script.ends_with("[exit 0]")
    );
}

#[test]
fn new_refuses_what_would_not_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("taken")).unwrap();
    fs::write(folder.path().join("taken/notes.txt"), "").unwrap();
    let attempts = [
        ["taken", ROOT],
        ["my rules", ROOT],
        ["build", ROOT],
        ["fine", "."],
    ];
    let messages = attempts
        .map(|[name, checkout]| transcript(&drr(&folder, &["new", name, "--path", checkout])));
    assert_snapshot!(messages.join("\n"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
