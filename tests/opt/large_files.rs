//! A large file goes through the phases in pieces, which must make no difference.

use std::fs;
use std::process::Stdio;

use super::{RULES, run_in};

/// A limit on rewrites needs the file as a whole.
const WHOLE: &str = "--max-rewrites=999999999";

/// Enough functions for three pieces. Each line of `last` goes into the last function.
fn functions(last: &str) -> String {
    let function = |(index, extra)| {
        format!(
            "  func.func @f{index}(%r: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {{\n    \
             \"tf.AssignAddVariableOp\"(%r, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()\n    \
             // {}\n{extra}    return\n  }}\n",
            "padding ".repeat(1000)
        )
    };
    [""; 80]
        .into_iter()
        .chain([last])
        .enumerate()
        .map(function)
        .collect()
}

#[test]
fn the_outcome_is_that_of_the_whole_file() {
    let (folder, plain) = (tempfile::tempdir().unwrap(), functions(""));
    let module =
        |ops: &str| format!("#id = #d.id<1>\nmodule @m attributes {{d.id = #id}} {{\n{ops}}}\n");
    let constant = "  %c = \"tf.Const\"() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>\n";
    for (status, text) in [
        (0, module(&plain)),
        (0, plain.replace("\n  ", "\n").trim_start().to_owned()),
        (
            0,
            module(&format!(
                "{constant}{plain}  \"d.use\"(%c) : (tensor<i8>) -> ()\n"
            )),
        ),
        (0, module(&format!("{plain}  module {{\n{plain}  }}\n"))),
        (
            0,
            format!(
                "!t = i8\n{}",
                module(&functions(
                    "    \"d.op\"() {a = #d.of<!t>} : () -> () loc(\"here\")\n"
                ))
            ),
        ),
        (
            1,
            module(&functions("    \"d.op\"(%missing) : (i8) -> ()\n")),
        ),
        (1, module(&functions("    \"tf.AddV2\"() : () -> ()\n"))),
    ] {
        fs::write(folder.path().join("in.mlir"), &text).unwrap();
        let run = |input, stdin, option| {
            run_in(
                folder.path(),
                &[input, RULES, "--stats", option],
                stdin,
                Stdio::piped(),
            )
        };
        let whole = run("in.mlir", "", WHOLE);
        assert_eq!(whole.status, status, "{}", whole.stderr);
        assert!(run("in.mlir", "", "--threads=1") == whole);
        assert!(run("-", &text, "--threads=3").stdout == whole.stdout);

        let output = folder.path().join("out.mlir");
        fs::write(&output, "old").unwrap();
        assert_eq!(run("in.mlir", "", "-oout.mlir").stderr, whole.stderr);
        assert!(
            fs::read_to_string(output).unwrap() == if status == 0 { &whole.stdout } else { "old" }
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
