//! `drr opt` on GraphDefs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[path = "graphdef/feeds.rs"]
mod feeds;
#[path = "graphdef/formats.rs"]
mod formats;
#[path = "graphdef/signatures.rs"]
mod signatures;
#[path = "graphdef/updates.rs"]
mod updates;

const DRR: &str = env!("CARGO_BIN_EXE_drr");
const DECOMPOSE: &str = "--rules=decompose-resource-ops";

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/graphdef")
        .join(name)
}

/// A folder to run `drr opt` in, with one file.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), content).unwrap();
        Self(folder)
    }

    fn with_momentum() -> Self {
        Self::with("in.pbtxt", fs::read(data("cases/momentum.pbtxt")).unwrap())
    }

    /// The exit status and standard error.
    fn run(&self, arguments: &[&str]) -> (i32, String) {
        let output = Command::new(DRR)
            .arg("opt")
            .args(arguments)
            .current_dir(&self.0)
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    /// The file `target`, after a run that must succeed.
    fn convert(&self, options: &str, source: &str, target: &str) -> Vec<u8> {
        let arguments = Vec::from_iter(options.split(' ').chain([source, "-o", target]));
        assert_eq!(self.run(&arguments), (0, String::new()));
        self.read(target)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

/// A node in text. Inputs are separated by spaces, and attributes are as [`attribute`] gives them.
fn node(name: &str, op: &str, inputs: &str, attributes: &str) -> String {
    let inputs = inputs
        .split_whitespace()
        .map(|input| format!("input: '{input}' "));
    format!(
        "node {{ name: '{name}' op: '{op}' {}{attributes} }}\n",
        String::from_iter(inputs)
    )
}

fn attribute(name: &str, value: &str) -> String {
    format!("attr {{ key: '{name}' value {{ {value} }} }} ")
}

/// A node whose type attribute, by either of its names, is `DT_FLOAT`.
fn float_node(name: &str, op: &str, inputs: &str, attributes: &str) -> String {
    let has_dtype =
        op.contains("Var") || matches!(op, "Const" | "Placeholder") || op.contains("Scatter");
    let float = attribute(if has_dtype { "dtype" } else { "T" }, "type: DT_FLOAT");
    node(name, op, inputs, &(float + attributes))
}

fn constant(name: &str, value: f32, inputs: &str) -> String {
    let tensor = format!("tensor {{ dtype: DT_FLOAT tensor_shape {{}} float_val: {value} }}");
    float_node(name, "Const", inputs, &attribute("value", &tensor))
}

/// A short line for each node, and for each other part of a function, of a GraphDef in text.
fn listing(text: &[u8]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for line in str::from_utf8(text).unwrap().lines().map(str::trim) {
        match (line, lines.last_mut()) {
            ("node {" | "node_def {" | "ret {" | "control_ret {" | "library {", _) => {
                lines.push(line.to_owned())
            }
            (_, last) => *last.unwrap() += &format!(" {line}"),
        }
    }
    let shortenings = [
        ("node { name: ", ""),
        ("node_def { name: ", ""),
        (" op: ", " = "),
        (" input: ", " "),
        (" attr { key: ", " | "),
        (" value { ", "="),
        (" }", ""),
        ("dtype: DT_", ""),
        ("type: DT_", ""),
        ("\"", ""),
    ];
    let shorten = |line| {
        shortenings
            .iter()
            .fold(line, |line: String, (long, short)| {
                line.replace(long, short)
            })
    };
    lines.into_iter().map(shorten).collect()
}

/// Each case has its options in its first line. Its snapshot marks changed nodes with `+`.
#[test]
fn cases_give_their_snapshots_in_both_formats() {
    for entry in fs::read_dir(data("cases")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let rules = text.lines().next().unwrap().replace("# ", "");
        let scratch = Scratch::with("in.pbtxt", &text);
        let before = scratch.convert("--rules=", "in.pbtxt", "same.pbtxt");
        let after = scratch.convert(&rules, "in.pbtxt", "out.pbtxt");

        let binary = scratch.convert("--rules=", "in.pbtxt", "in.pb");
        assert_eq!(scratch.convert("--rules=", "in.pb", "same.pb"), binary);
        let rewritten = scratch.convert(&rules, "in.pb", "out.pb");
        assert_eq!(scratch.convert("--rules=", "out.pb", "back.pbtxt"), after);
        assert_eq!(
            scratch.convert(&rules, "out.pb", "out.pb"),
            rewritten,
            "not a fixed point"
        );

        let before = listing(&before);
        let mark = |line| {
            format!(
                "{} {line}\n",
                if before.contains(&line) { ' ' } else { '+' }
            )
        };
        let snapshot: String = listing(&after).into_iter().map(mark).collect();
        let name = path.file_stem().unwrap().to_str().unwrap();
        insta::with_settings!({ snapshot_path => data("snapshots"), prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, snapshot, &rules);
        });
    }
}

#[test]
fn a_fault_in_text_gets_a_caret_and_leaves_the_old_output() {
    let scratch = Scratch::with(
        "a b.pbtxt",
        "\u{feff}# größe\r\nnode {\tname: 'é' po: 'Neg' }\r\n",
    );
    let before = scratch.read("a b.pbtxt");
    let message = "a b.pbtxt:2:18: error: field 'po' not found for message 'NodeDef'
  node {    name: 'é' po: 'Neg' }
                      ^
";
    assert_eq!(
        scratch.run(&["a b.pbtxt", "-o", "a b.pbtxt"]),
        (1, message.to_owned())
    );
    assert_eq!(scratch.read("a b.pbtxt"), before);
}

#[test]
fn a_cut_off_binary_file_is_refused() {
    let whole = Scratch::with_momentum().convert("--rules=", "in.pbtxt", "in.pb");
    let message = "cut.pb: error: the file is cut off in the field that starts at byte 0\n";
    assert_eq!(
        Scratch::with("cut.pb", &whole[..9]).run(&["cut.pb"]),
        (1, message.to_owned())
    );
}

#[test]
fn nodes_are_verified_against_their_definitions() {
    let text = "node { name: 'x' op: 'Custom' }
node { name: 'y' op: 'Sqrt' input: 'x' attr { key: 'T' value { type: DT_BOOL } } }";
    let scratch = Scratch::with("in.pbtxt", text);
    scratch.convert("--no-verify", "in.pbtxt", "in.pb");
    let message = "in.pb: error: node `y`: `tf.Sqrt` needs operand `x` to be tensor of float or complex, \
                   but it is tensor<*xi1>\n";
    assert_eq!(scratch.run(&["in.pb"]), (1, message.to_owned()));
}

#[test]
fn reports_name_nodes() {
    let scratch = Scratch::with_momentum();
    let (_, trace) = scratch.run(&[DECOMPOSE, "in.pbtxt", "--trace"]);
    assert!(
        trace
            .lines()
            .next()
            .unwrap()
            .ends_with(" at in.pbtxt:19:1 (node `update`)"),
        "{trace}"
    );
    scratch.convert("--rules=", "in.pbtxt", "in.pb");
    let (_, explanation) = scratch.run(&[
        DECOMPOSE,
        "in.pb",
        "--explain=DecomposeResourceApplyMomentumOpNesterov",
    ]);
    assert!(
        explanation.contains("in.pb (node `update`)"),
        "{explanation}"
    );
}

#[test]
fn mlir_and_graphdefs_are_not_converted() {
    let refusal = |from, to| {
        (
            2,
            format!("error: {from} cannot be converted to the format of {to}\n"),
        )
    };
    assert_eq!(
        Scratch::with_momentum().run(&["in.pbtxt", "-o", "out.mlir"]),
        refusal("in.pbtxt", "out.mlir")
    );
    assert_eq!(
        Scratch::with("in.mlir", "").run(&["in.mlir", "-o", "out.pb"]),
        refusal("in.mlir", "out.pb")
    );
}

#[test]
#[ignore = "needs Python with TensorFlow, named by DRR_PYTHON"]
fn tensorflow_computes_the_same_after_rewriting() {
    let python = std::env::var_os("DRR_PYTHON").expect("DRR_PYTHON names a Python with TensorFlow");
    let mut judge = Command::new(python)
        .arg(data("compare.py"))
        .arg(DRR)
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let signatures: String = drr_graphdef::known_ops()
        .map(|(op, signature)| format!("{op} {signature}\n"))
        .collect();
    judge
        .stdin
        .take()
        .unwrap()
        .write_all(signatures.as_bytes())
        .unwrap();
    assert!(judge.wait().unwrap().success());
}
