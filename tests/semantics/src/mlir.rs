//! Each folder of `mlir/` has `rules.td`, `in.mlir`, and what MLIR 22.1.8 makes of them: the program
//! in `expected.mlir`, or in `expected.txt` the attribute `r` of each `t.out` in turn.

use drr_ir::{Body, Document, Syntax};
use drr_runtime::{Driver, Ir, Name, RuleSet};
use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

include!(concat!(env!("OUT_DIR"), "/mlir.rs"));

fn check(folder: &str, rules: &dyn RuleSet<Body>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("mlir")
        .join(folder);
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    let mut document = Document::parse(read("in.mlir")).unwrap();
    let driver = Driver::new().rules(rules);
    assert_eq!(document.body.verify(&driver), []);
    document.body.rewrite(&driver, NonZeroUsize::MIN).unwrap();
    if folder.join("expected.txt").exists() {
        assert_eq!(answers(&document.body), read("expected.txt"));
    } else {
        let (found, wanted) = (document.to_text(Syntax::Short), read("expected.mlir"));
        assert!(
            found.trim_end() == wanted.trim_end(),
            "{found}\nwanted:\n{wanted}"
        );
    }
}

/// A line for each op of the module: its attribute `r`, or its name if no rule has rewritten it.
fn answers(body: &Body) -> String {
    let answer = |op| match body.attribute(op, Name::new("r")) {
        Some(answer) => format!("{answer}\n"),
        None => format!("{}\n", body.name(op)),
    };
    let ops = body.ops().flat_map(|module| body.nested_ops(module));
    ops.map(answer).collect()
}
