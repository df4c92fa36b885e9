//! `--rules FILE.td` and `--dialect FILE.td`, which build a crate in the cache.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

const RULES: &str = include_str!("../../src/cli/template/rules.td");
const INPUT: &str = r#"
func.func @f(%a: i32) -> i32 {
  %0 = "calc.neg"(%a) : (i32) -> i32
  %1 = "calc.neg"(%0) : (i32) -> i32
  return %1 : i32
}"#;

/// Every test shares one cache, and waives optimisation, so that the runtime is built once and quickly.
pub fn opt(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_drr"));
    command
        .arg("opt")
        .args(arguments)
        .current_dir(folder)
        .env(
            "XDG_CACHE_HOME",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
        )
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    command
}

/// A folder that has the same path in each run, so that the cache does not grow.
fn folder_with(name: &str, files: &[(&str, &str)]) -> std::path::PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_dir_all(&folder);
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn stderr(output: &Output) -> &str {
    str::from_utf8(&output.stderr).unwrap()
}

/// How often a successful run printed `text`, and whether it built first.
#[track_caller]
fn count(output: &Output, text: &str) -> (usize, bool) {
    assert!(output.status.success(), "{}", stderr(output));
    let printed = str::from_utf8(&output.stdout).unwrap();
    (
        printed.matches(text).count(),
        stderr(output).contains("note: building"),
    )
}

#[test]
fn a_file_is_built_once_and_again_when_what_it_reads_changes() {
    let ops = &RULES[..RULES.find("// -(-x)").unwrap()];
    // The time keeps an earlier run's program from being taken for this one.
    let root = format!(
        "// {:?}\ninclude \"calc.td\"\n",
        std::time::SystemTime::now()
    );
    let files = [
        ("my \"rules\".td", &*root),
        ("calc.td", RULES),
        ("-in.mlir", INPUT),
    ];
    let folder = folder_with("own files", &files);
    let run = |rules: &str| {
        let arguments = [
            "--rules",
            rules,
            "-I",
            "first",
            "--threads",
            "1",
            "--generic",
            "--",
            "-in.mlir",
        ];
        count(&opt(&folder, &arguments).output().unwrap(), "calc.neg")
    };

    let mut together = std::thread::scope(|scope| {
        let runs = [(); 2].map(|()| scope.spawn(|| run(files[0].0)));
        runs.map(|run| run.join().unwrap())
    });
    together.sort();
    assert_eq!(together, [(0, false), (0, true)]);
    assert_eq!(run("./my \"rules\".td"), (0, false));

    fs::create_dir(folder.join("first")).unwrap();
    fs::write(folder.join("first/calc.td"), ops).unwrap();
    assert_eq!(run(files[0].0), (2, true));
}

#[test]
fn dialects_verify_their_ops_and_change_nothing() {
    // Both files have a record `NegOp`, and a dialect's rules may need helpers.
    let other = RULES.replace("\"calc\"", "\"other\"")
        + r#"def : Pat<(SubOp $x, $y), (NativeCodeCall<"mine($0)"> $x)>;"#;
    let wrong = INPUT.replace("calc.neg", "other.add");
    let files = [
        ("a/ops.td", RULES),
        ("b/ops.td", &other),
        ("in.mlir", INPUT),
        ("wrong.mlir", &wrong),
    ];
    let folder = folder_with("own dialects", &files);
    let run = |input| {
        opt(
            &folder,
            &["--dialect", "a/ops.td", "--dialect", "b/ops.td", input],
        )
        .output()
        .unwrap()
    };
    assert_eq!(count(&run("in.mlir"), "calc.neg").0, 2);
    let refused = run("wrong.mlir");
    assert_eq!(refused.status.code(), Some(1));
    assert!(
        stderr(&refused).starts_with("wrong.mlir:3:8: error: "),
        "{}",
        stderr(&refused)
    );
}

#[test]
fn what_cannot_run_is_refused_before_any_build() {
    let needy =
        format!(r#"{RULES}def Mine : Pat<(SubOp $x, $y), (NativeCodeCall<"mine($0)"> $x)>;"#);
    let folder = folder_with("own refusals", &[("needy.td", &needy), ("plain.td", RULES)]);
    let refusal = |command: &mut Command| {
        let output = command.output().unwrap();
        (output.status.code().unwrap(), stderr(&output).to_owned())
    };
    let line = RULES.lines().count() + 1;
    assert_eq!(
        refusal(&mut opt(&folder, &["--rules", "needy.td", "-"])),
        (
            1,
            format!(
                "\
error: needy.td cannot run alone: it has 1 rule with C++ that must be written again in Rust
  needy.td:{line}: Mine needs `mine`
help: put the file in a crate from `drr new`; `drr natives needy.td` prints the helpers to write
"
            )
        )
    );
    let (status, text) = refusal(&mut opt(
        &folder,
        &["--rules", "plain.td,canonicalise", "-"],
    ));
    assert!(
        status == 2 && text.starts_with("error: there is no rule set `canonicalise`"),
        "{text}"
    );
    let (status, text) = refusal(&mut opt(&folder, &["--dialect", "absent.td", "-"]));
    assert!(
        status == 1 && text.starts_with("error[unreadable-file]: cannot read `absent.td`"),
        "{text}"
    );
    let (status, text) =
        refusal(opt(&folder, &["--rules", "plain.td", "-"]).env("CARGO", "absent"));
    assert!(
        status == 1 && text.contains("error: cannot run cargo"),
        "{text}"
    );
}

#[test]
#[ignore = "builds the shipped sets again, which takes a minute"]
fn a_file_runs_beside_shipped_sets_and_on_graphs() {
    let rules = r#"
        include "mlir/IR/PatternBase.td"
        include "tf_math_ops.td"
        def Exchange : Pat<(TF_AddV2Op $x, $y), (TF_SubOp $x, $y)>;"#;
    let folder = folder_with("own and shipped", &[("exchange.td", rules)]);
    let root = env!("CARGO_MANIFEST_DIR");
    for input in [
        "tests/opt/increment.mlir",
        "tests/graphdef/cases/momentum.pbtxt",
    ] {
        let (input, include) = (
            format!("{root}/{input}"),
            format!("{root}/patterns/include"),
        );
        let run = |rules| {
            opt(&folder, &["--rules", rules, "-I", &include, &input])
                .output()
                .unwrap()
        };
        assert_ne!(count(&run("decompose-resource-ops"), "AddV2\"").0, 0);
        assert_eq!(
            count(&run("decompose-resource-ops,exchange.td"), "AddV2\"").0,
            0
        );
    }
}
