//! Endless rewriting stops and names its rules. Long rewriting succeeds.

use std::iter::repeat_n;

use drr_ir::Document;
use drr_runtime::{Attr, Ir, Name, Pattern, Report, RewriteError, Runaway};

use crate::consistency::assert_consistent;
use crate::dialect::{chain, driver, run};

fn rewrite(rules: &[&str], text: &str) -> Result<Report, RewriteError> {
    let mut document = Document::parse(text).unwrap();
    let outcome = run(&driver(rules), &mut document);
    assert_consistent(&document.body);
    outcome
}

#[test]
fn a_cycle_names_only_its_own_rules() {
    let text = chain("f", ["t.c"]);
    let error = rewrite(&["CToA", "AToB", "BToA"], &text).unwrap_err();
    assert_eq!(
        error.to_string(),
        "rewriting does not end: it goes round in a cycle through AToB, BToA"
    );
    assert_eq!(error.position(), text.find("\"t.c"));
}

#[test]
fn growth_stops() {
    let error = rewrite(&["Grow"], &chain("f", ["t.a"])).unwrap_err();
    assert_eq!(
        error.to_string(),
        "rewriting does not end: the program keeps growing through Grow"
    );
}

#[test]
fn an_operand_list_that_doubles_stops() {
    let error = rewrite(&["Widen"], &chain("f", ["t.pack"])).unwrap_err();
    assert_eq!(error.rules()[0].name, "Widen");
}

#[test]
fn an_attribute_that_keeps_growing_stops() {
    let error = rewrite(&["Lengthen"], &chain("f", [r#"t.a {text = ""}"#])).unwrap_err();
    assert_eq!(
        error.to_string(),
        "rewriting does not end: the program keeps growing through Lengthen"
    );
}

#[test]
fn a_cycle_that_needs_an_iteration_for_each_step_stops() {
    // Each rule enables the other, but edits an op that does not put the other's root on the worklist.
    let toggle = |name, root, from: Option<Attr>| {
        Pattern::<drr_ir::Body>::new(name, root, move |rewriter, _| {
            let (first, flag) = (rewriter.ops().next()?, Name::new("flag"));
            (rewriter.attribute(first, flag) == from).then(|| match from {
                None => rewriter.set_attribute(first, flag, Attr::unit()),
                Some(_) => rewriter.remove_attribute(first, flag),
            })
        })
    };
    let driver = driver(&[])
        .pattern(toggle("Set", "t.a", None))
        .pattern(toggle("Clear", "t.b", Some(Attr::unit())));
    let mut document = Document::parse(chain("f", ["t.c", "t.a", "t.b"])).unwrap();
    let error = run(&driver, &mut document).unwrap_err();
    assert_eq!(
        (error.runaway().unwrap(), error.rules().len()),
        (Runaway::Iterations, 2)
    );
}

#[test]
fn a_long_chain_collapses() {
    let report = rewrite(&["AOfA"], &chain("f", repeat_n("t.a", 50_000))).unwrap();
    assert_eq!(report.count("AOfA"), 49_999);
}

#[test]
fn a_long_chain_collapses_however_many_dead_ops_it_leaves() {
    let report = rewrite(&["AOfAWithLitter"], &chain("f", repeat_n("t.a", 20_000))).unwrap();
    assert_eq!(report.count("AOfAWithLitter"), 19_999);
}

#[test]
fn every_op_expands_fiftyfold() {
    let report = rewrite(&["Expand"], &chain("f", repeat_n("t.a", 6_000))).unwrap();
    assert_eq!(report.count("Expand"), 6_000);
}

#[test]
fn quadratic_rewriting_ends() {
    let ops = repeat_n("t.a", 400).chain(repeat_n("t.b", 400));
    let report = rewrite(&["BubbleA"], &chain("f", ops)).unwrap();
    assert_eq!(report.count("BubbleA"), 400 * 400);
}

#[test]
fn rewriting_may_take_hundreds_of_iterations() {
    let ops = ["t.a {mark}"].into_iter().chain(repeat_n("t.a", 300));
    assert_eq!(
        rewrite(&["Spread"], &chain("f", ops))
            .unwrap()
            .count("Spread"),
        300
    );
}
