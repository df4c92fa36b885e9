//! A crate from `drr new`, through the edits that its author would make.

use crate::{ROOT, drr, transcript};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, UNIX_EPOCH};

/// Shared by every test that runs Cargo, so that the dependencies are built once.
const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/user-crates");

fn cargo(folder: &Path, arguments: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(arguments)
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", TARGET)
        .env("CARGO_TERM_COLOR", "never");
    transcript(
        &cargo
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .output()
            .unwrap(),
    )
}

#[track_caller]
fn assert_says(log: &str, wanted: &[&str]) {
    assert!(
        wanted.iter().all(|text| log.contains(text)),
        "wanted {wanted:?} in\n{log}"
    );
}

#[test]
fn a_new_crate_follows_its_rules() {
    let parent = tempfile::Builder::new()
        .prefix("with space")
        .tempdir()
        .unwrap();
    assert_says(
        &transcript(&drr(&parent, &["new", "my-rules", "--path", ROOT])),
        &["[exit 0]"],
    );
    let folder = parent.path().join("my-rules");
    let write = |path: &str, text: &str| fs::write(folder.join(path), text).unwrap();
    let run = || cargo(&folder, &["run", "--", "tests/example.mlir"]);

    let log = cargo(&folder, &["test"]);
    assert_says(&log, &["1 passed", "[exit 0]"]);
    assert!(!log.contains("warning"), "{log}");
    run();
    assert!(
        !run().contains("Compiling"),
        "a build without an edit does nothing"
    );

    let original = fs::read_to_string(folder.join("patterns/rules.td")).unwrap();
    write(
        "patterns/rules.td",
        &format!("{original}include \"more.td\"\n"),
    );
    write(
        "patterns/more.td",
        "def Undo : Pat<(SubOp $x, $y), (NegOp $z)>;\n",
    );
    assert_says(
        &run(),
        &[
            "error[unbound-symbol]",
            "patterns/more.td:1:39",
            "[exit 101]",
        ],
    );

    write(
        "patterns/more.td",
        "def Zero : Pat<(SubOp I32:$x, $y), (NegOp $y)>;\ndef : Pat<(SubOp F32:$x, $x), (NegOp $x)>;\n",
    );
    assert_says(
        &run(),
        &["warning[never-matches]", "\"calc.neg\"(%arg0)", "[exit 0]"],
    );

    follows_files_that_are_moved_into_place(&folder, run);

    // Text from a `.td` file stays text: in identifiers, strings, comments and Cargo's directives.
    write("patterns/more.td", include_str!("hostile.td"));
    let log = run();
    assert_says(&log, &["\"calc.q\\22\\0Auote\"(%arg1, %arg0)", "[exit 0]"]);
    assert!(
        !log.contains("warning: unused") && !log.contains("error: my-rules"),
        "{log}"
    );

    fs::rename(
        folder.join("patterns/rules.td"),
        folder.join("patterns/renamed.td"),
    )
    .unwrap();
    write(
        "build.rs",
        "fn main() { drr_build::compile(&[\"patterns/renamed.td\"], &[]).unwrap() }",
    );
    assert_says(&run(), &["couldn't read", "rules.rs", "[exit 101]"]);
}

/// Each file keeps an old time, as after `mv`, `tar` or `cp -p`.
fn follows_files_that_are_moved_into_place(folder: &Path, run: impl Fn() -> String) {
    let move_old_file = |path: &str, text: &str| {
        let (old, path) = (folder.with_file_name("old.td"), folder.join(path));
        fs::write(&old, text).unwrap();
        let file = fs::File::options().write(true).open(&old).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(1 << 30))
            .unwrap();
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::rename(old, path).unwrap();
    };
    // One folder holds `target/` in most crates, and the other does not exist yet.
    let script =
        "fn main() { drr_build::compile(&[\"patterns/rules.td\"], &[\"local\", \".\"]).unwrap() }";
    fs::write(folder.join("build.rs"), script).unwrap();
    for path in [
        "patterns/more.td",
        "more.td",
        "local/more.td",
        "local/mlir/IR/PatternBase.td",
    ] {
        assert_says(&run(), &["[exit 0]"]);
        assert!(!run().contains("Compiling"), "before {path}");
        let is_built_in = path.contains("mlir");
        let text = if is_built_in { "}" } else { "dump \"moved\";" };
        move_old_file(path, text);
        assert_says(&run(), &[&format!("{path}:1:")]);
    }
    fs::remove_dir_all(folder.join("local")).unwrap();
    fs::remove_file(folder.join("more.td")).unwrap();
}

#[test]
fn the_builder_applies_its_options() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rules.td");
    let loops = "#ifdef LOOP\ndef Swap : Pat<(SubOp $x, $y), (SubOp $y, $x)>;\n#endif\n";
    fs::write(&file, format!("include \"template/rules.td\"\n{loops}")).unwrap();
    let mut config = drr_build::Config::new();
    config
        .include(format!("{ROOT}/src/cli"))
        .deny_warnings(true)
        .runtime_path("crate::support");
    let text = config.generate(&file).unwrap();
    assert_says(&text, &["use crate::support as rt;"]);

    config
        .out_dir(folder.path().join("generated"))
        .compile(&[folder.path()])
        .unwrap();
    assert_eq!(
        fs::read_to_string(folder.path().join("generated/rules.rs")).unwrap(),
        text
    );

    assert_says(
        &config
            .define("LOOP")
            .generate(&file)
            .unwrap_err()
            .to_string(),
        &["error[endless-rewrite]"],
    );
    assert_eq!(
        config
            .runtime_path("a; b")
            .generate(&file)
            .unwrap_err()
            .to_string(),
        "the runtime's path, \"a; b\", is not a Rust path"
    );
}
