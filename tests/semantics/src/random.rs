//! The build script writes random rules and compiles those that the checker accepts: once merged into
//! one tree, and once each on its own. That this module builds shows that accepted rules give valid Rust.

use drr_ir::{Body, Document, Syntax};
use drr_runtime::{Driver, RuleSet};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;

include!(concat!(env!("OUT_DIR"), "/random.rs"));

#[test]
fn the_tree_picks_the_rule_that_trying_them_in_turn_would() {
    let (merged, singles) = (merged::Rules::new(()), singles());
    // Random rules loop, so both sides stop after the same number of rewrites. They mix up types, too.
    let driver = || Driver::new().max_rewrites(12).verify_changes(false);
    let together = driver().rules(&merged);
    let in_turn = singles
        .iter()
        .fold(driver(), |driver, rule| driver.rules(&**rule));
    let mut fired = BTreeSet::new();
    for seed in 0..1500 {
        let input = program(&mut Rng::with_seed(seed));
        let [first, second] = [&together, &in_turn].map(|driver| {
            let mut document = Document::parse(&input).unwrap();
            let report = document.body.rewrite(driver, NonZeroUsize::MIN).unwrap();
            let counts: Vec<_> = merged::INFO
                .rules
                .iter()
                .map(|rule| report.count(rule.name))
                .collect();
            (document.to_text(Syntax::Generic), counts)
        });
        assert_eq!(first, second, "on\n{input}");
        fired.extend((0..singles.len()).filter(|&rule| first.1[rule] > 0));
    }
    assert!(
        singles.len() >= 60 && fired.len() >= 30,
        "{} of {} rules fired",
        fired.len(),
        singles.len()
    );
}

fn program(rng: &mut Rng) -> String {
    let mut values = vec![("%a".to_owned(), "i32"), ("%b".to_owned(), "f32")];
    let mut text = "func.func @main(%a: i32, %b: f32) {\n".to_owned();
    for number in 0..rng.usize(2..10) {
        let attribute = |name: &str, rng: &mut Rng| format!("<{{{name} = {} : i32}}>", rng.u8(..4));
        let (op, arity, properties) = match rng.u8(..10) {
            0 => ("flip", 1, String::new()),
            1..=3 => ("mix", 2, String::new()),
            4 | 5 => ("scale", 1, attribute("factor", rng)),
            6 => ("hint", 1, attribute(["level", "step"][rng.usize(..2)], rng)),
            7 => ("shift", rng.usize(1..3), String::new()),
            8 => ("pack", rng.usize(1..4), String::new()),
            _ => ("split", 1, String::new()),
        };
        let recent = &values[values.len().saturating_sub(3)..];
        let (operands, types): (Vec<_>, Vec<_>) = (0..arity)
            .map(|_| recent[rng.usize(..recent.len())].clone())
            .unzip();
        let ty = if op == "flip" {
            types[0]
        } else if op == "shift" || rng.bool() {
            "i32"
        } else {
            "f32"
        };
        let results: Vec<_> = (0..if op == "split" { 2 } else { 1 })
            .map(|index| format!("%v{number}_{index}"))
            .collect();
        let (names, result_types) = (results.join(", "), vec![ty; results.len()].join(", "));
        let (operands, types) = (operands.join(", "), types.join(", "));
        text += &format!(
            "  {names} = \"kit.{op}\"({operands}) {properties} : ({types}) -> ({result_types})\n"
        );
        values.extend(results.into_iter().map(|name| (name, ty)));
    }
    text + "  return\n}\n"
}
