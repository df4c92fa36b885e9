//! Use lists agree with operands after any rewrite, and a failed rewrite leaves no trace.

use std::collections::HashMap;
use std::sync::Mutex;

use drr_ir::{Body, Document, Op, Syntax, Value};
use drr_runtime::{Attr, Ir, Name, Pattern, Rewriter, Type};
use fastrand::Rng;

use crate::dialect::{Arithmetic, build, driver, run};

const SEEDS: u64 = 200;

#[test]
fn use_lists_survive_random_rewrites() {
    let mut rewrites = 0;
    for seed in 0..SEEDS {
        let (mut document, random) = random_case(seed);
        let pattern = Pattern::any_op("Random", |rewriter, op| {
            let random = &mut *random.lock().unwrap();
            edit_randomly(rewriter, op, random);
            (random.u8(..3) == 0).then_some(())
        });
        let driver = driver(&["AOfA"]).folder(&Arithmetic).pattern(pattern);
        let driver = driver.top_down(seed % 2 == 0).max_rewrites(seed);
        rewrites += run(&driver, &mut document).unwrap().rewrites();
        assert_consistent(&document.body);
        let text = document.to_text(Syntax::Generic);
        assert_eq!(
            Document::parse(&text).unwrap().to_text(Syntax::Generic),
            text
        );
    }
    assert!(rewrites > 10 * SEEDS);
}

/// The driver skips ops and whole walks that it expects to do nothing. A second run would show it wrong.
#[test]
fn a_finished_run_leaves_nothing_to_do() {
    for seed in 0..SEEDS {
        let (mut document, _) = random_case(seed);
        let single_use = Pattern::new(
            "SingleUse",
            "t.neg",
            |rewriter: &mut Rewriter<'_, Body>, op| {
                let value = rewriter.operand(op, 0);
                (rewriter.users(value).count() == 1).then_some(())?;
                rewriter.replace_root(&[value])
            },
        );
        let driver = driver(&["AOfA"]).folder(&Arithmetic).pattern(single_use);
        run(&driver, &mut document).unwrap();
        let once = document.to_text(Syntax::Generic);
        run(&driver, &mut document).unwrap();
        assert_eq!(document.to_text(Syntax::Generic), once, "seed {seed}");
    }
}

#[test]
fn rollbacks_restore_the_program() {
    for seed in 0..SEEDS {
        let (mut document, random) = random_case(seed);
        let before = document.to_text(Syntax::Generic);
        let pattern = Pattern::any_op("Random", |rewriter, op| {
            edit_randomly(rewriter, op, &mut random.lock().unwrap());
            None
        });
        let driver = driver(&[]).pattern(pattern).fold(false);
        run(
            &driver.merge_constants(false).erase_dead_ops(false),
            &mut document,
        )
        .unwrap();
        assert_consistent(&document.body);
        assert_eq!(document.to_text(Syntax::Generic), before, "seed {seed}");
    }
}

/// Checks that every operand is a live value, whose list has exactly its uses.
pub fn assert_consistent(body: &Body) {
    let mut ops = Vec::new();
    let mut uses: HashMap<Value, Vec<usize>> = HashMap::new();
    let mut regions = vec![body.root()];
    while let Some(region) = regions.pop() {
        for &block in body.blocks(region) {
            uses.extend(
                body.arguments(block)
                    .iter()
                    .map(|&value| (value, Vec::new())),
            );
            assert_eq!(body.block_ops(block).last(), body.last_op(block));
            for op in body.block_ops(block) {
                assert_eq!(body.block(op), block);
                assert!(
                    body.results(op)
                        .all(|value| body.defining_op(value) == Some(op))
                );
                uses.extend(body.results(op).map(|value| (value, Vec::new())));
                regions.extend(body.regions(op));
                ops.push(op);
            }
        }
    }
    assert_eq!(ops.len(), body.op_count());
    ops.sort_by_key(|op| op.index());
    for &op in &ops {
        for operand in body.operands(op) {
            uses.get_mut(&operand)
                .expect("a live value")
                .push(op.index());
        }
    }
    for (value, expected) in uses {
        let mut users = Vec::from_iter(body.users(value).map(Op::index));
        users.sort_unstable();
        assert_eq!(users, expected);
    }
    body.isolated_bodies().for_each(assert_consistent);
}

/// A function with constants, ops of two results and maybe regions, and the rest of its random numbers.
fn random_case(seed: u64) -> (Document, Mutex<Rng>) {
    let mut random = Rng::with_seed(seed);
    let mut values = vec!["%x".to_owned()];
    let mut text = "func.func @f(%x: i64) {\n".to_owned();
    for number in 0..40 {
        let [x, y] = [(); 2].map(|()| random.choice(&values).unwrap().clone());
        let op = match random.u8(..6 + u8::from(seed.is_multiple_of(3))) {
            0 => format!(
                r#" = "t.const"() <{{value = {}}}> : () -> i64"#,
                random.u8(..3)
            ),
            1 => format!(r#" = "t.add"({x}, {y}) : (i64, i64) -> i64"#),
            2 => format!(r#" = "t.a"({x}) {{k0, k1 = 1}} : (i64) -> i64"#),
            3 => format!(r#" = "u.effect"({x}, {y}, {x}) <{{k2}}> : (i64, i64, i64) -> i64"#),
            4 => format!(r#" = "t.neg"({x}) : (i64) -> i64"#),
            6 => format!(
                r#" = "t.scope"() ({{
                  %c = "t.const"() <{{value = 1}}> : () -> i64
                  %s = "t.sub"({x}, %c) : (i64, i64) -> i64
                  "t.yield"(%s, {y}) : (i64, i64) -> ()
                }}) : () -> i64"#
            ),
            _ => {
                values.push(format!("%v{number}#1"));
                format!(r#":2 = "u.pair"({x}) : (i64) -> (i64, i64)"#)
            }
        };
        text += &format!("%v{number}{op}\n");
        values.push(format!("%v{number}#0"));
    }
    text += "return\n}";
    (Document::parse(text).unwrap(), Mutex::new(random))
}

/// Makes a few edits of every kind, with values that dominate `op`.
fn edit_randomly(rewriter: &mut Rewriter<'_, Body>, op: Op, random: &mut Rng) -> Option<()> {
    let mut values = Vec::from_iter(rewriter.operands(op));
    for _ in 0..random.u8(..6) {
        let value = *random.choice(&values)?;
        let key = Name::new(&format!("k{}", random.u8(..4)));
        let edited = rewriter
            .defining_op(value)
            .filter(|_| random.bool())
            .unwrap_or(op);
        match random.u8(..5) {
            0 => values.push(build(rewriter, "t.a", &[value])?),
            1 => {
                let (name, types) = (Name::new("u.pair"), [Type::integer(64); 2]);
                let pair = rewriter.create(name, rewriter.location(op), &values, &[], &types)?;
                values.push(rewriter.result(pair, 1));
            }
            2 => rewriter.set_operand(op, random.usize(..2), value)?,
            3 => rewriter.set_attribute(edited, key, Attr::i64(random.i64(0..3))),
            _ => rewriter.remove_attribute(edited, key),
        }
    }
    let results = rewriter
        .results(op)
        .map(|_| random.choice(&values).copied());
    let replacement: Vec<_> = results.collect::<Option<_>>()?;
    (!replacement.is_empty() && random.bool()).then(|| rewriter.replace_root(&replacement))?
}
