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

/// Compiles files into one, and gives its text or the error.
fn together(config: &mut drr_build::Config, files: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let start = "include \"mlir/IR/PatternBase.td\"\ndef D : Dialect { let name = \"d\"; }";
        fs::write(folder.path().join(name), format!("{start}\n{text}\n")).unwrap();
    }
    match config
        .out_dir(&folder)
        .include_file("all.rs")
        .compile(&[&folder])
    {
        Ok(()) => fs::read_to_string(folder.path().join("all.rs")).unwrap(),
        Err(error) => error
            .to_string()
            .replace(&format!("{}/", folder.path().display()), ""),
    }
}

#[test]
fn files_in_one_include_file_must_define_a_name_alike() {
    let op = |ty| format!("def AOp : Op<D, \"a\"> {{ let arguments = (ins {ty}:$x); }}");
    let outcome = |second| {
        together(
            &mut drr_build::Config::new(),
            &[("a.td", &op("I32")), ("b.td", &op(second))],
        )
    };
    assert_eq!(
        outcome("I32").matches("OpDefinition::new(\"d.a\")").count(),
        1
    );
    insta::assert_snapshot!(outcome("I64"));
}

#[test]
fn a_large_dialect_has_types_for_the_ops_in_use() {
    let ops = "foreach n = 0-200 in def N # n # Op : Op<D, \"n\" # n>;\ndef : Pat<(N1Op), (N2Op)>;";
    let typed = |config: &mut drr_build::Config| {
        together(config, &[("a.td", ops)])
            .matches("pub const NAME")
            .count()
    };
    assert_eq!(typed(&mut drr_build::Config::new()), 2);
    assert_eq!(typed(drr_build::Config::new().typed_ops(&["d.n7"])), 3);
    assert_eq!(typed(drr_build::Config::new().typed_ops(&["d"])), 201);
    assert_eq!(
        together(
            drr_build::Config::new().typed_ops(&["d.m"]),
            &[("a.td", ops)]
        ),
        "`typed_ops` names \"d.m\", which is no op or dialect of the files"
    );
}

#[test]
fn each_cpp_function_is_one_helper() {
    let rules = r#"
        class DOp<string name, dag inputs> : Op<D, name> { let arguments = inputs; let results = (outs AnyType); }
        def AOp : DOp<"a", (ins AnyType:$x)>;
        def KOp : DOp<"k", (ins AnyType:$x, I32Attr:$n)>;
        class Holds<string test> : Constraint<CPred<test>>;
        def : Pat<(KOp $x, $n), (AOp $x), [(Holds<"succeeded(asInt($0)) && asInt($0)->isAllOnes()"> $n)]>;
        def : Pat<(AOp (KOp $x, $n)), (AOp $x), [(Holds<"*asInt($0) == 1"> $n)]>;
        def : Pat<(AOp:$r (AOp $x)), (AOp $x), [(Holds<"bits($0) > 0"> $x), (Holds<"bits($0) > bits($1)"> $r, $x)]>;"#;
    let text = together(&mut drr_build::Config::new(), &[("a.td", rules)]);
    let natives = text
        .split_once("pub trait Natives")
        .unwrap()
        .1
        .split_once("mod snippets")
        .unwrap()
        .0;
    let helpers: Vec<_> = natives
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("fn "))
        .collect();
    assert_eq!(
        helpers,
        [
            "fn as_int(&self, ir: &I, n: rt::Attr) -> Option<Option<rt::ApInt>>;",
            "fn bits(&self, ir: &I, x: I::Value) -> Option<i64>;",
        ]
    );
}
