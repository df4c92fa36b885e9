//! `docs/own-ir.md`, followed from an empty folder.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const TUTORIAL: &str = include_str!("../../../../docs/own-ir.md");

/// Rules that ask for more than a circuit offers, and what the tutorial says they give.
const TOO_DEMANDING: [(&str, &str); 2] = [
    (
        r#"def Mark : NativeCodeCallVoid<"$0.getDefiningOp()->setAttr(\"mark\", $_builder.getUnitAttr())">;
           def : Pattern<(AndGate $a, $a), [(Mark $a), (replaceWithValue $a)]>;"#,
        "a rule sets or removes attributes, which `Circuit` cannot do",
    ),
    (
        r#"def Bus : NativeCodeCall<"RankedTensorType::get({8}, $0.getType())">;
           def Split : Op<Gate_Dialect, "split"> { let arguments = (ins I1:$a); let results = (outs AnyType:$r); }
           def : Pat<(AndGate $a, $a), (NotGate (Split $a, (returnType (Bus $a))))>;"#,
        "a rule builds tensor, vector or memref types, which `Circuit` does not have",
    ),
];

/// Each line with the word `wrong` has one mistake for rustc to find.
const BAD_RUST: &str = r#"
def : Pat<(AndGate $a, $a), (replaceWithValue $a), [(RustPred<[{
  let text = "on two
    lines";
  let uses = $_ir.users($a).wrong_method(); // a comment of the author's own, which is so long that rustc would cut off whatever came after it on this line
  text.len() > uses
}]>)]>;
def : Pat<(OrGate $a, $a), (replaceWithValue $a), [(RustPred<"wrong_name > 0 && $_ir.users($a).count() > 1 && $_ir.users($a).count() < 100 && $_ir.users($a).count() != 50 && $_ir.users($a).count() != 51">)]>;
def : Pat<(OrGate $a, (NotGate $a)), (replaceWithValue $a), [(RustPred<[{
  let uses = $_ir.users($a).count();
  let wrong_result = uses; wrong_result
}]>)]>;
def Inner : RustCall<"$0.wrong_field">;
def : Pat<(AndGate $a, (NotGate $a)), (replaceWithValue $a), [(RustPred<"$0"> (Inner $a))]>;
"#;

#[test]
fn the_tutorial_works_and_mistakes_are_compile_errors() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("src")).unwrap();
    fs::copy(format!("{CHECKOUT}/Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    let mut printed = None;
    let pieces: Vec<_> = TUTORIAL.split("```").collect();
    for piece in pieces.chunks_exact(2) {
        let caption = piece[0].trim_end().lines().last().unwrap();
        let (_, text) = piece[1].split_once('\n').unwrap();
        if caption.ends_with("prints") {
            printed = Some(text.replace('\r', ""));
        } else {
            let text = text.replace("../drr", &CHECKOUT.replace('\\', "/"));
            fs::write(folder.join(caption.trim_matches('`')), text).unwrap();
        }
    }

    let run = cargo(folder, "run");
    assert_eq!(String::from_utf8_lossy(&run.stderr), "");
    assert_eq!(String::from_utf8(run.stdout).ok(), printed);
    let test = String::from_utf8(cargo(folder, "test").stdout).unwrap();
    assert!(test.contains("1 passed; 0 failed"), "{test}");

    let rules = fs::read_to_string(folder.join("simplify.td")).unwrap();
    for (rule, message) in TOO_DEMANDING {
        assert!(TUTORIAL.contains(message));
        fs::write(folder.join("simplify.td"), format!("{rules}{rule}")).unwrap();
        let log = String::from_utf8(cargo(folder, "build").stderr).unwrap();
        assert!(
            log.starts_with(&format!("error[E0277]: {message}\n")),
            "{log}"
        );
    }

    let rules = rules + BAD_RUST;
    fs::write(folder.join("simplify.td"), &rules).unwrap();
    let log = String::from_utf8(cargo(folder, "build").stderr).unwrap();
    for (line, number) in rules.lines().zip(1..) {
        let mut words = line.split(|mark: char| !mark.is_alphabetic() && mark != '_');
        if let Some(word) = words.find(|word| word.starts_with("wrong")) {
            let place = format!("// simplify.td:{number}");
            let is_cited = |shown: &str| shown.contains(word) && shown.ends_with(&place);
            assert!(log.lines().any(is_cited), "{word} {place}\n{log}");
        }
    }
}

fn cargo(folder: &Path, command: &str) -> Output {
    Command::new(env!("CARGO"))
        .args([command, "--quiet", "--color=never"])
        .current_dir(folder)
        // Every test that runs Cargo shares this folder, so that the dependencies are built once.
        .env(
            "CARGO_TARGET_DIR",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/user-crates"),
        )
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .output()
        .unwrap()
}
