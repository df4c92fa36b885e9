//! Comparisons with `mlir-opt`.

use std::io::{Seek, Write};
use std::process::Command;

use drr_ir::Syntax;
use drr_runtime::{ApFloat, FloatKind};

use crate::{files, reprint};

/// The generic form of `text`, as MLIR prints it.
fn mlir_opt(text: &str, flags: &[&str]) -> String {
    let prefix = Command::new("llvm-config-22")
        .arg("--prefix")
        .output()
        .unwrap()
        .stdout;
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(text.as_bytes()).unwrap();
    input.rewind().unwrap();
    let output = Command::new(format!(
        "{}/bin/mlir-opt",
        String::from_utf8(prefix).unwrap().trim()
    ))
    .args(["--allow-unregistered-dialect", "--mlir-print-op-generic"])
    .args(flags)
    .stdin(input)
    .output()
    .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs mlir-opt 22"]
fn mlir_reads_our_output_as_it_reads_the_input() {
    for (path, text) in files("canonical") {
        let expected = mlir_opt(&text, &[]);
        for syntax in [Syntax::Short, Syntax::Generic] {
            assert_eq!(
                mlir_opt(&reprint(&text, syntax).unwrap(), &[]),
                expected,
                "{path:?}"
            );
        }
        let with_locations = |text: &str| mlir_opt(text, &["--mlir-print-debuginfo"]);
        let located = with_locations(&text);
        let ours = reprint(&located, Syntax::Generic).unwrap();
        assert_eq!(with_locations(&ours), with_locations(&located), "{path:?}");
    }
}

#[test]
#[ignore = "needs mlir-opt 22"]
fn mlir_agrees_on_the_value_of_floats_in_every_format() {
    let spread = |index: u128| index.wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835);
    let op = |kind: FloatKind, text: String| {
        format!(
            "\"demo.float\"() {{a = {text} : {}}} : () -> ()\n",
            kind.name()
        )
    };
    // MLIR does not keep the invalid encodings of `f80`.
    let kinds = FloatKind::ALL
        .iter()
        .filter(|&&kind| kind != FloatKind::F80);
    let values =
        kinds.flat_map(|&kind| (0..256).map(move |index| ApFloat::from_bits(kind, spread(index))));
    let text: String = values
        .map(|value| op(value.kind(), format!("{:#X}", value.bits())))
        .collect();
    assert_eq!(
        mlir_opt(&reprint(&text, Syntax::Generic).unwrap(), &[]),
        mlir_opt(&text, &[])
    );
}
