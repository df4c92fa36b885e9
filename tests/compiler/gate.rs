//! `drr check` as the gate of a build.

use crate::docs::{blocks, page};
use crate::{ROOT, drr, transcript};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const KIT: &str = "include \"kit.inc\"\n";
const DROPS: &str = "def : Pat<(Flip (Scale $x, $n)), (Spin $x)>;\n";
const SHADOWED: &str =
    "def A : Pat<(Fold $x), (Spin $x)>;\ndef B : Pat<(Fold I32:$x), (Flip $x)>;\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::Builder::new().prefix("a $ #").tempdir().unwrap();
    for (name, text) in files
        .iter()
        .chain(&[("kit.inc", include_str!("mistakes/kit.inc"))])
    {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Each diagnostic as `level code file:line`, and then the status.
fn check(folder: &TempDir, arguments: &str) -> Vec<String> {
    let arguments = format!("check --message-format json {arguments}");
    let output = drr(folder, &Vec::from_iter(arguments.split(' ')));
    let describe = |line: &str| {
        let diagnostic: Value = serde_json::from_str(line).unwrap();
        let span = &diagnostic["spans"][0];
        let text = format!(
            "{} {} {}:{}",
            diagnostic["level"], diagnostic["code"]["code"], span["file_name"], span["line_start"]
        );
        text.replace('"', "")
    };
    let lines = str::from_utf8(&output.stdout)
        .unwrap()
        .lines()
        .map(describe);
    lines
        .chain([output.status.code().unwrap().to_string()])
        .collect()
}

#[test]
fn many_files_give_each_diagnostic_once_and_in_order() {
    let shared = format!("{KIT}{DROPS}");
    let second = format!("include \"shared.td\"\n{SHADOWED}");
    let folder = folder_with(&[
        ("shared.td", &shared),
        ("a.td", "include \"shared.td\""),
        ("b.td", &second),
        ("c.td", "def;;"),
    ]);
    assert_eq!(
        check(&folder, "a.td b.td"),
        [
            "warning unused-attribute shared.td:2",
            "warning shadowed-rule b.td:3",
            "0"
        ]
    );
    assert_eq!(
        check(&folder, "c.td a.td"),
        [
            "error syntax-error c.td:1",
            "warning unused-attribute shared.td:2",
            "1"
        ]
    );
    assert_eq!(
        check(
            &folder,
            "a.td b.td --deny-warnings --allow unused-attribute"
        ),
        ["error shadowed-rule b.td:3", "1"]
    );
    assert_eq!(
        check(
            &folder,
            "b.td --deny-warnings --allow unused-attribute,shadowed-rule"
        ),
        ["0"]
    );
    assert_eq!(check(&folder, "a.td --allow syntax-error"), ["2"]);
}

#[test]
fn a_comment_allows_a_warning_in_one_statement() {
    let allow = "// drr: allow(shadowed-rule, unused-attribute)\n";
    let cases = [
        (format!("{allow}// Why.\n\n{DROPS}"), None),
        (
            format!("{allow}foreach i = [1] in {{\ndef X;\n{DROPS}}}"),
            None,
        ),
        (
            format!("multiclass M {{ {DROPS} }}\n{allow}defm : M;"),
            None,
        ),
        (format!("{allow}include \"part.td\""), None),
        (format!("{allow}def X;\n{DROPS}"), Some(4)),
        (format!("{allow}include \"empty.td\"\n{DROPS}"), Some(4)),
        (format!("def X; {allow}{DROPS}"), Some(3)),
        (format!("// drr: allow(shadowed-rule)\n{DROPS}"), Some(3)),
    ];
    for (text, line) in cases {
        let folder = folder_with(&[
            ("a.td", &format!("{KIT}{text}")),
            ("part.td", DROPS),
            ("empty.td", ""),
        ]);
        let warning = line.map(|line| format!("warning unused-attribute a.td:{line}"));
        assert_eq!(
            check(&folder, "a.td"),
            Vec::from_iter(warning.into_iter().chain(["0".into()])),
            "{text}"
        );
    }
}

#[test]
fn build_scripts_allow_warnings_and_leave_out_those_of_dependencies() {
    let files = [
        (
            "own/a.td",
            &*format!("{KIT}include \"theirs.td\"\n{SHADOWED}"),
        ),
        ("theirs.td", DROPS),
    ];
    let folder = folder_with(&files);
    let mut config = drr_build::Config::new();
    config.include(&folder).deny_warnings(true);
    let outcome = |config: &mut drr_build::Config| {
        config
            .generate(folder.path().join("own/a.td"))
            .map(drop)
            .map_err(|it| it.to_string())
    };
    let refusal = outcome(&mut config).unwrap_err();
    assert!(
        refusal.contains("error[shadowed-rule]") && !refusal.contains("unused-attribute"),
        "{refusal}"
    );
    assert_eq!(outcome(config.allow("shadowed-rule")), Ok(()));
    assert_eq!(
        outcome(config.allow("shadowed-rules")).unwrap_err(),
        "there is no warning `shadowed-rules`; did you mean `shadowed-rule`?"
    );
}

#[test]
fn the_shipped_sets_add_no_warning_to_a_build() {
    let files = fs::read_dir(page("patterns"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files: Vec<_> = files
        .filter(|file| file.is_file())
        .map(|file| file.display().to_string())
        .collect();
    let mut arguments = vec!["check", "--deny-warnings"];
    arguments.extend(files.iter().map(String::as_str));
    let output = drr(ROOT, &arguments);
    assert!(output.status.success(), "{}", transcript(&output));
}

#[test]
fn compile_commands_give_the_includes_and_the_depfile_lists_them() {
    let entry = "--- !FileInfo:\n  filepath: \"../lib/a.td\"\n  includes: \"..;\"\n";
    let files = [
        ("build/list.yml", &*entry.repeat(2)),
        ("lib/a.td", KIT),
        ("lib/unlisted.td", KIT),
        ("bad.yml", "a: b"),
    ];
    let folder = folder_with(&files);
    assert_eq!(
        check(&folder, "lib/unlisted.td --compile-commands build/list.yml"),
        ["0"]
    );
    assert_eq!(
        check(&folder, "lib/a.td --depfile a.d"),
        ["error include-not-found lib/a.td:1", "1"]
    );
    assert!(!folder.path().join("a.d").exists());
    assert_eq!(check(&folder, "lib/a.td -I . --depfile kit.inc"), ["2"]);

    assert_eq!(
        check(&folder, "--compile-commands build/list.yml --depfile a.d"),
        ["0"]
    );
    let escaped = folder
        .path()
        .canonicalize()
        .unwrap()
        .display()
        .to_string()
        .replace("a $ #", r"a\ $$\ \#");
    let files = ["../kit.inc", "../lib/a.td", "list.yml"]
        .map(|file| format!(" \\\n  {escaped}/build/{file}"));
    assert_eq!(
        fs::read_to_string(folder.path().join("a.d")).unwrap(),
        format!("a.d:{}\n", files.concat())
    );
    assert_eq!(
        transcript(&drr(&folder, &["check", "--compile-commands", "bad.yml"])),
        "error: cannot read bad.yml: its entry 1 has no `filepath`\n[exit 1]"
    );
}

#[test]
#[ignore = "needs MLIR 22, CMake and Ninja"]
fn the_recipes_for_cmake_and_pre_commit_fail_once_an_include_is_wrong() {
    let manual = page("docs/cpp-projects.md");
    let read = |name: &str| fs::read_to_string(page("docs/cpp-project").join(name)).unwrap();
    assert!(read("CMakeLists.txt").ends_with(&blocks(&manual, "cmake")[0].1));
    let hook = blocks(&manual, "yaml").remove(0).1;
    let hook = hook
        .lines()
        .find_map(|line| line.trim().strip_prefix("entry: "))
        .unwrap();

    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("include")).unwrap();
    for name in ["CMakeLists.txt", "Rules.td", "include/CalcOps.td"] {
        fs::write(folder.path().join(name), read(name)).unwrap();
    }
    let tools = Path::new(env!("CARGO_BIN_EXE_drr")).parent().unwrap();
    let run = |command: &str, wanted: &[&str]| {
        let search_path = format!("{}:{}", tools.display(), std::env::var("PATH").unwrap());
        let output = Command::new("sh")
            .args(["-c", command])
            .env("PATH", search_path)
            .current_dir(&folder)
            .output();
        let log = transcript(&output.unwrap());
        assert!(
            wanted.iter().all(|text| log.contains(text)),
            "wanted {wanted:?} in\n{log}"
        );
    };
    run(
        "cmake -B build -G Ninja -DMLIR_DIR=$(llvm-config-22 --prefix)/lib/cmake/mlir",
        &["[exit 0]"],
    );
    run("cmake --build build", &["1 rule", "Rules.inc", "[exit 0]"]);
    run("cmake --build build", &["no work to do"]);
    run(hook, &["[exit 0]"]);
    fs::write(
        folder.path().join("include/CalcOps.td"),
        read("include/CalcOps.td") + "#define MERGE\n",
    )
    .unwrap();
    for command in ["cmake --build build", "cmake --build build", hook] {
        run(command, &["error[unused-attribute]", "[exit 1]"]);
    }
}
