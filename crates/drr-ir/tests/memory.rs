//! The memory of attributes comes back. This is a program of its own, so that it can count the heap.

use std::num::NonZeroUsize;

use drr_ir::{Body, Document, Op, Syntax};
use drr_runtime::{
    Attr, DialectTable, Driver, Ir, Name, OpDefinition, Pattern, Rewriter, RuleSet, RuleSetInfo,
    Traits, Type,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

fn heap_bytes() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// Says that an unused `other.spare` can go.
struct Spare;

impl RuleSet<Body> for Spare {
    fn info(&self) -> &'static RuleSetInfo {
        static OPS: [OpDefinition; 1] = [OpDefinition {
            traits: Traits::REMOVABLE,
            ..OpDefinition::new("other.spare")
        }];
        static TABLE: DialectTable = DialectTable {
            ops: &OPS,
            ..DialectTable::EMPTY
        };
        static INFO: RuleSetInfo = RuleSetInfo::new("spare", &TABLE);
        &INFO
    }

    fn rewrite(&self, _: &mut Rewriter<'_, Body>, _: usize, _: Op, _: &mut [bool]) -> bool {
        false
    }

    fn broken_constraint(&self, _: &Body, _: usize, _: Op) -> Option<&'static str> {
        None
    }
}

/// Replaces a `toy.count` by one whose numbers are one less, until the first is zero. Each step also
/// leaves a dead op, which the driver would not get to before the end.
fn count_down<'a>(observe: impl Fn() + Sync + Send + 'a) -> Driver<'a, Body> {
    Driver::new().rules(&Spare).pattern(Pattern::<Body>::new(
        "CountDown",
        "toy.count",
        move |rewriter, op| {
            let name = Name::new("numbers");
            let old = rewriter
                .attribute(op, name)?
                .as_dense()
                .filter(|old| old.i64(0) > Some(0))?;
            let numbers: Vec<_> = old
                .integers()
                .map_while(|number| Some(number.to_i64()? - 1))
                .collect();
            let new = Attr::dense_i64(old.ty(), &numbers)?;
            observe();
            rewriter.create(
                "other.spare".into(),
                rewriter.location(op),
                &[],
                &[(name, new)],
                &[],
            )?;
            rewriter.create(
                rewriter.name(op),
                rewriter.location(op),
                &[],
                &[(name, new)],
                &[],
            )?;
            rewriter.replace_root(&[])
        },
    ))
}

fn rewrite(driver: &Driver<'_, Body>, numbers: &[i64], others: &str) -> String {
    let ty = Type::tensor(&[numbers.len() as i64], Type::integer(64));
    let text = format!(
        "func.func @f() {{\n\"toy.count\"() <{{numbers = dense<{numbers:?}> : {ty}}}> : () -> ()\n\
         \"toy.other\"() {{{others}}} : () -> ()\nreturn\n}}"
    );
    let mut document = Document::parse(text).unwrap();
    document.body.rewrite(driver, NonZeroUsize::MIN).unwrap();
    document.to_text(Syntax::Short)
}

#[test]
fn neither_many_programs_nor_one_long_run_pile_up_constants() {
    let driver = count_down(|| {});
    let run = |seeds: std::ops::Range<i64>| {
        for seed in seeds {
            let others = format!(
                "a = {seed}, b = [{seed}, \"{seed}\"], c = array<i64: {seed}>, d = {seed} : i256"
            );
            let text = rewrite(&driver, &[2, seed + 2], &others);
            assert!(text.contains(&format!("dense<[0, {seed}]>")), "{text}");
        }
        heap_bytes()
    };
    let (early, late) = (run(1..1000), run(1000..4000));
    assert!(late < early + 50_000, "{early} bytes grew to {late}");

    let numbers = Vec::from_iter(200..2248);
    let bounded = count_down(|| assert!(heap_bytes() < late + (3 << 19)));
    assert!(rewrite(&bounded, &numbers, "").contains("dense<\"0x00000000000000000100"));
}
