//! A small dialect `t`, with rules to choose from.

use std::num::NonZeroUsize;

use drr_ir::{Body, Document, Op, Value};
use drr_runtime::api::Clue;
use drr_runtime::{
    Arity, Attr, AttrSlot, DialectTable, Driver, FoldResult, FoldWhen, Folded, Folder, Ir, Name,
    OpDefinition, Pattern, Report, RewriteError, Rewriter, RuleInfo, RuleSet, RuleSetInfo,
    StaticName, Traits, Type, ValueSlot, smallvec,
};

const fn slot(name: &'static str, arity: Arity) -> ValueSlot {
    ValueSlot {
        name,
        arity,
        summary: "anything but f64",
        accepts: Some(|found| Some(found != Type::f64())),
    }
}

const ONE: &[ValueSlot] = &[slot("x", Arity::One)];
const TWO: &[ValueSlot] = &[slot("x", Arity::One), slot("y", Arity::One)];
const ANY: &[ValueSlot] = &[slot("xs", Arity::Variadic)];
const GROUPS: &[ValueSlot] = &[slot("x", Arity::Optional), slot("ys", Arity::Variadic)];

static VALUE: [AttrSlot; 1] = [AttrSlot {
    name: StaticName::new("value"),
    summary: "an integer",
    accepts: Some(|found| Some(found.as_i64().is_some())),
    ..AttrSlot::ANY
}];

const fn pure(name: &'static str, operands: &'static [ValueSlot], traits: Traits) -> OpDefinition {
    OpDefinition {
        traits: traits.union(Traits::REMOVABLE),
        operands,
        results: ONE,
        ..OpDefinition::new(name)
    }
}

const fn with_region(name: &'static str, traits: Traits) -> OpDefinition {
    OpDefinition {
        traits: traits.union(Traits::RECURSIVE_EFFECTS),
        regions: Some(1),
        ..pure(name, &[], Traits::NONE)
    }
}

const A: usize = 0;
const B: usize = 1;

pub static OPS: [OpDefinition; 12] = [
    pure("t.a", ONE, Traits::CONSTRAINED),
    pure("t.b", ONE, Traits::NONE),
    pure("t.c", ONE, Traits::SAME_OPERANDS_AND_RESULT_TYPE),
    pure("t.pack", GROUPS, Traits::OPERAND_SEGMENTS),
    pure("t.add", TWO, Traits::COMMUTATIVE),
    pure("t.sub", TWO, Traits::BROADCASTABLE_RESULTS),
    pure("t.neg", ONE, Traits::INVOLUTION),
    pure("t.abs", ONE, Traits::IDEMPOTENT),
    OpDefinition {
        attributes: &VALUE,
        ..pure("t.const", &[], Traits::CONSTANT)
    },
    OpDefinition {
        results: &[],
        ..pure("t.yield", ANY, Traits::TERMINATOR)
    },
    with_region("t.scope", Traits::NONE),
    with_region("t.island", Traits::ISOLATED),
];

static TABLE: DialectTable = DialectTable {
    ops: &OPS,
    ..DialectTable::EMPTY
};

/// The definitions, without rules.
pub struct Definitions;

impl RuleSet<Body> for Definitions {
    fn info(&self) -> &'static RuleSetInfo {
        static INFO: RuleSetInfo = RuleSetInfo::new("definitions", &TABLE);
        &INFO
    }

    fn rewrite(&self, _: &mut Rewriter<'_, Body>, _: usize, _: Op, _: &mut [bool]) -> bool {
        false
    }

    fn broken_constraint(&self, body: &Body, _: usize, op: Op) -> Option<&'static str> {
        (body.attribute(op, Name::new("broken"))).map(|_| "it is whole")
    }
}

/// Two rules on `t.a` in the shape of generated code, with room for a benefit between them.
pub struct Ranked;

impl RuleSet<Body> for Ranked {
    fn info(&self) -> &'static RuleSetInfo {
        const fn rule(name: &'static str, benefit: i64, clues: &'static [Clue]) -> RuleInfo {
            RuleInfo {
                name,
                root: A,
                benefit,
                file: "ranked.td",
                line: 1,
                tags: &[],
                calls_code: false,
                clues,
                paths: &[],
            }
        }
        static INFO: RuleSetInfo = RuleSetInfo {
            rules: &[
                rule("High", 2, &[Clue::FirstProducer(B)]),
                rule("Low", 0, &[]),
            ],
            ..RuleSetInfo::new("ranked", &TABLE)
        };
        &INFO
    }

    fn rewrite(&self, rewriter: &mut Rewriter<'_, Body>, _: usize, op: Op, _: &mut [bool]) -> bool {
        let is_high = producer(rewriter, op, "t.b").is_some();
        is_high && rewriter.attempt(0, |rewriter| rename(rewriter, "u.high"))
            || rewriter.attempt(1, |rewriter| rename(rewriter, "u.low"))
    }

    fn broken_constraint(&self, _: &Body, _: usize, _: Op) -> Option<&'static str> {
        None
    }
}

/// Adds constants, and drops an added zero. It cannot build a negative constant.
pub struct Arithmetic;

impl Folder<Body> for Arithmetic {
    fn ops(&self) -> Vec<(Name, FoldWhen)> {
        vec![(Name::new("t.add"), FoldWhen::ConstantOperand)]
    }

    fn fold(
        &self,
        rewriter: &mut Rewriter<'_, Body>,
        op: Op,
        constants: &[Option<Attr>],
    ) -> Option<Folded<Body>> {
        Some(smallvec![match constants[1]?.as_i64()? {
            0 => FoldResult::Value(rewriter.operand(op, 0)),
            right => FoldResult::Constant(Attr::i64(constants[0]?.as_i64()? + right)),
        }])
    }

    fn materialize(
        &self,
        rewriter: &mut Rewriter<'_, Body>,
        value: Attr,
        result_type: Type,
        location: drr_ir::Location,
    ) -> Option<Op> {
        let attributes = [(Name::new("value"), value)];
        let op = rewriter.create(
            Name::new("t.const"),
            location,
            &[],
            &attributes,
            &[result_type],
        );
        op.filter(|_| value.as_i64() >= Some(0))
    }

    fn separates_constants(&self, attribute: Name) -> bool {
        attribute.as_str() == "device"
    }
}

type Rewrite = fn(&mut Rewriter<'_, Body>, Op) -> Option<()>;

/// The rule called `name`.
pub fn pattern(name: &str) -> Pattern<'static, Body> {
    let (root, rewrite): (_, Rewrite) = match name {
        "AToB" => ("t.a", |rewriter, _| rename(rewriter, "t.b")),
        "BToA" => ("t.b", |rewriter, _| rename(rewriter, "t.a")),
        "BToC" => ("t.b", |rewriter, _| rename(rewriter, "t.c")),
        "CToA" => ("t.c", |rewriter, _| rename(rewriter, "t.a")),
        "AOfB" => ("t.a", |rewriter, op| {
            producer(rewriter, op, "t.b")?;
            rename(rewriter, "t.b")
        }),
        "AOfA" => ("t.a", |rewriter, op| {
            let input = rewriter.operand(producer(rewriter, op, "t.a")?, 0);
            replace(rewriter, "t.a", &[input])
        }),
        "AOfAWithLitter" => ("t.a", |rewriter, op| {
            let input = rewriter.operand(producer(rewriter, op, "t.a")?, 0);
            (0..20).try_for_each(|_| build(rewriter, "t.b", &[input]).map(drop))?;
            replace(rewriter, "t.a", &[input])
        }),
        "Grow" => ("t.a", |rewriter, op| {
            let inner = build(rewriter, "t.b", &[rewriter.operand(op, 0)])?;
            replace(rewriter, "t.a", &[inner])
        }),
        "Widen" => ("t.pack", |rewriter, op| {
            let twice = Vec::from_iter(rewriter.operands(op).chain(rewriter.operands(op)));
            replace(rewriter, "t.pack", &twice)
        }),
        "Lengthen" => ("t.a", |rewriter, op| {
            let old = rewriter.attribute(op, Name::new("text"))?.as_bytes()?;
            let new = Attr::string([old, &[b'x'; 1 << 20]].concat());
            rewriter.set_attribute(op, Name::new("text"), new);
            Some(())
        }),
        "Expand" => ("t.a", |rewriter, op| {
            let start = rewriter.operand(op, 0);
            let end = (0..50).try_fold(start, |value, _| build(rewriter, "t.b", &[value]))?;
            rewriter.replace_root(&[end])
        }),
        "BubbleA" => ("t.b", |rewriter, op| {
            let input = rewriter.operand(producer(rewriter, op, "t.a")?, 0);
            let inner = build(rewriter, "t.b", &[input])?;
            replace(rewriter, "t.a", &[inner])
        }),
        "Spread" => ("t.a", |rewriter, op| {
            rewriter.attribute(producer(rewriter, op, "t.a")?, Name::new("mark"))?;
            rewriter.set_attribute(op, Name::new("mark"), Attr::unit());
            Some(())
        }),
        "Abandon" => ("t.a", |rewriter, op| {
            let other = build(rewriter, "t.b", &[rewriter.operand(op, 0)])?;
            rewriter.set_operand(op, 0, other)?;
            rewriter.set_attribute(op, Name::new("new"), Attr::unit());
            rewriter.set_attribute(op, Name::new("old"), Attr::i64(2));
            rewriter.remove_attribute(op, Name::new("kept"));
            rewriter.replace_root(&[other])?;
            None
        }),
        "WrapRoot" => ("t.a", |rewriter, op| {
            replace(rewriter, "t.b", &[rewriter.result(op, 0)])
        }),
        "KeepRoot" => ("t.a", |rewriter, op| {
            rewriter.replace_root(&[rewriter.result(op, 0)])
        }),
        "EraseUsed" => ("t.a", |rewriter, _| rewriter.replace_root(&[])),
        "NoEdit" => ("t.a", |_, _| Some(())),
        "Pack" => ("t.sub", |rewriter, op| {
            let operands = Vec::from_iter(rewriter.operands(op));
            let location = rewriter.fused_location(&[op, producer(rewriter, op, "t.a")?, op]);
            let groups = [&[][..], &operands];
            let new = rewriter.build(&OPS[3], location, &groups, &[], &[Type::integer(64)])?;
            rewriter.replace_root(&[rewriter.result(new, 0)])
        }),
        _ => panic!("no rule is called {name}"),
    };
    Pattern::new(name, root, rewrite)
}

/// A driver with the definitions and these rules.
pub fn driver(rules: &[&str]) -> Driver<'static, Body> {
    let driver = Driver::new().rules(&Definitions);
    (rules.iter()).fold(driver, |driver, name| driver.pattern(pattern(name)))
}

/// Rewrites on one thread.
pub fn run(driver: &Driver<'_, Body>, document: &mut Document) -> Result<Report, RewriteError> {
    document.body.rewrite(driver, NonZeroUsize::MIN)
}

/// The text of a function that passes its argument through these unary ops.
pub fn chain(name: &str, ops: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = format!("func.func @{name}(%0: i64) -> i64 {{\n");
    let mut last = 0;
    for op in ops {
        let (op, attributes) = op.as_ref().split_once(' ').unwrap_or((op.as_ref(), ""));
        text += &format!(
            "%{} = \"{op}\"(%{last}) {attributes} : (i64) -> i64\n",
            last + 1
        );
        last += 1;
    }
    text + &format!("return %{last} : i64\n}}\n")
}

pub fn build(rewriter: &mut Rewriter<'_, Body>, name: &str, operands: &[Value]) -> Option<Value> {
    let location = rewriter.location(rewriter.root());
    let op = rewriter.create(
        Name::new(name),
        location,
        operands,
        &[],
        &[Type::integer(64)],
    )?;
    Some(rewriter.result(op, 0))
}

fn replace(rewriter: &mut Rewriter<'_, Body>, name: &str, operands: &[Value]) -> Option<()> {
    let value = build(rewriter, name, operands)?;
    rewriter.replace_root(&[value])
}

fn rename(rewriter: &mut Rewriter<'_, Body>, name: &str) -> Option<()> {
    replace(rewriter, name, &[rewriter.operand(rewriter.root(), 0)])
}

pub fn producer(body: &Body, op: Op, name: &str) -> Option<Op> {
    (body.defining_op(body.operand(op, 0))).filter(|&op| body.name(op).as_str() == name)
}
