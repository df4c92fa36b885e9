//! Runs the snippets of `cases/`, which the build script translates.

#![cfg(test)]

mod show;

use std::sync::Mutex;

use drr_ir::{Body, Document, Value};
use drr_runtime as rt;
use rt::{Driver, Ir, Pattern, Rewriter};
use show::Show;

type I = Body;

/// The snippet with its arguments, the expected outcome, and the code that gives the actual one.
type Case = (
    &'static str,
    &'static str,
    fn(&mut Rewriter<'_, I>, &[Value]) -> String,
);

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

use generated::dialect;
mod generated {
    include!(concat!(env!("OUT_DIR"), "/cases_dialect.rs"));
}

#[test]
fn snippets_give_their_expected_outcomes() {
    let mut wrong = Vec::new();
    for (line, expected, run) in CASES {
        let mut document = Document::parse(include_str!("../cases/input.mlir")).unwrap();
        let outcome = Mutex::new(None);
        let pattern = Pattern::new("case", "t.root", |rewriter: &mut Rewriter<'_, I>, op| {
            let values: Vec<Value> = rewriter.operands(op).collect();
            *outcome.lock().unwrap() = Some(run(rewriter, &values));
            None
        });
        Driver::new()
            .fold(false)
            .erase_dead_ops(false)
            .pattern(pattern)
            .run(&mut document.body)
            .unwrap();
        let outcome = outcome.into_inner().unwrap().unwrap();
        if outcome != *expected {
            wrong.push(format!(
                "{line}\n    gives {outcome}\n    and not {expected}"
            ));
        }
    }
    assert!(!CASES.is_empty());
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
