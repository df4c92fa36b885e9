use drr_ir::{Body, Document, Syntax};
use drr_runtime::{Attr, Driver, Enum, Ir, Pattern, Rewriter, RuleSet, Type};

use crate::rules::dialect::arith::{
    AddIOp, CmpIOp, CmpIPredicate, FastMathFlags, IntegerOverflowFlags,
};
use crate::rules::dialect::kit::{CountOp, JumpOp, Padding, WindowOp};
use crate::rules::{dialect, merge, ops};
use crate::{Helpers, doubling};

/// The generic form of the ops, after the driver has run on them and three arguments of type `i32`.
fn rewritten(driver: &Driver<'_, Body>, ops: &str) -> String {
    let source = format!("func.func @f(%a: i32, %b: i32, %c: i32) {{\n{ops}\nreturn\n}}");
    let mut document = Document::parse(&source).unwrap();
    document
        .body
        .rewrite(driver, std::num::NonZeroUsize::MIN)
        .unwrap();
    document.to_text(Syntax::Generic)
}

/// As [`rewritten`], with one pattern on the ops called `root`.
fn with_pattern(
    root: &str,
    ops: &str,
    rewrite: impl Fn(&mut Rewriter<'_, Body>, <Body as Ir>::Op) -> Option<()> + Sync,
) -> String {
    rewritten(
        &Driver::new()
            .rules(&dialect::Definitions)
            .pattern(Pattern::new("test", root, rewrite)),
        ops,
    )
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted} in\n{text}");
}

#[test]
fn a_builder_picks_among_the_successors_of_the_root() {
    let jumping = |fallback, cases: &'static [usize]| {
        let ops = r#""test.branch"(%a) [^one, ^two] : (i32) -> ()
                     ^one: return
                     ^two:"#;
        with_pattern("test.branch", ops, move |rewriter, op| {
            let (location, selector) = (rewriter.location(op), rewriter.operand(op, 0));
            JumpOp::build(rewriter, location, selector, None, fallback, cases)?;
            rewriter.replace_root(&[])
        })
    };
    assert_has(
        &jumping(1, &[0, 1]),
        r#""kit.jump"(%arg0)[^bb2, ^bb1, ^bb2] <{weight = 1 : i32}>"#,
    );
    assert_has(&jumping(0, &[2]), r#""test.branch"(%arg0)[^bb1, ^bb2]"#);
}

#[test]
fn sets_share_their_definitions_and_helpers() {
    assert!(std::ptr::eq(merge::INFO.table, ops::INFO.table));
    assert!(std::ptr::eq(
        merge::INFO.table,
        RuleSet::<Body>::info(&dialect::Definitions).table
    ));
    let (merge, ops) = (merge::Rules::new(Helpers), ops::Rules::new(Helpers));
    let text = rewritten(
        &Driver::new().rules(&merge).rules(&ops),
        r#"%one = "arith.constant"() <{value = 1 : i32}> : () -> i32
           %two = "arith.constant"() <{value = 2 : i32}> : () -> i32
           %0 = "arith.muli"(%a, %one) : (i32, i32) -> i32
           %1 = "arith.addi"(%0, %two) <{overflowFlags = #arith.overflow<nsw, nuw>}> : (i32, i32) -> i32
           %2 = "arith.subi"(%1, %one) <{overflowFlags = #arith.overflow<nuw>}> : (i32, i32) -> i32
           %3 = "arith.xori"(%b, %2) : (i32, i32) -> i32
           "test.use"(%3) : (i32) -> ()"#,
    );
    assert!(!text.contains("muli"), "{text}");
    assert_has(
        &text,
        r#""arith.addi"(%arg0, %2) <{overflowFlags = #arith.overflow<nuw>}>"#,
    );
    assert_has(&text, r#""arith.xori"(%3, %arg1)"#);
}

#[test]
fn a_helper_gets_and_gives_an_optional_enum() {
    let rules = ops::Rules::new(Helpers);
    let pads = |inner: &str| {
        let ops = format!(
            r#"%0 = "kit.pad"(%a) {inner} : (i32) -> i32
               %1 = "kit.pad"(%0) : (i32) -> i32
               "test.use"(%1) : (i32) -> ()"#
        );
        rewritten(&Driver::new().rules(&rules), &ops)
    };
    assert_has(
        &pads(""),
        r#"%0 = "kit.pad"(%arg0) : (i32) -> i32
    "test.use"(%0)"#,
    );
    assert_has(
        &pads(r#"<{padding = #kit<padding "on self">}>"#),
        r#"<{padding = #kit<padding "on self">}> : (i32) -> i32
    "test.use"(%0)"#,
    );
}

#[test]
fn a_pattern_needs_no_op_name() {
    let text = rewritten(
        &Driver::new()
            .rules(&dialect::Definitions)
            .pattern(doubling()),
        r#"%two = "arith.constant"() <{value = 2 : i32}> : () -> i32
           %0 = "arith.muli"(%a, %two) <{overflowFlags = #arith.overflow<nsw>}> : (i32, i32) -> i32
           "test.use"(%0) : (i32) -> ()"#,
    );
    assert_has(
        &text,
        r#""arith.addi"(%arg0, %arg0) <{overflowFlags = #arith.overflow<nsw>}> : (i32, i32) -> i32"#,
    );
}

#[test]
fn a_view_reads_what_the_builder_wrote() {
    let text = with_pattern(
        "test.seed",
        r#""test.seed"(%a, %b, %c) : (i32, i32, i32) -> ()"#,
        |rewriter, seed| {
            let [a, b, c] = [0, 1, 2].map(|index| rewriter.operand(seed, index));
            let (location, types) = (
                rewriter.location(seed),
                [Type::bool(), Type::f32(), Type::f64()],
            );
            let list = Some(Attr::array(&[]));
            let full = WindowOp::build(
                rewriter,
                location,
                &types,
                a,
                Some(b),
                &[c, a],
                -3,
                Some(2),
                Some("x"),
                true,
                Some(Padding::Same),
                list,
            )?;
            let bare = WindowOp::build(
                rewriter,
                location,
                &types[..1],
                a,
                None,
                &[],
                4,
                None,
                None,
                false,
                None,
                None,
            )?;

            let view = WindowOp::cast(rewriter.ir(), full).unwrap();
            assert_eq!(
                (view.op, view.op_2, view.ty, &view.rest[..]),
                (full, a, Some(b), &[c, a][..])
            );
            assert_eq!(
                (view.size, view.stride, view.label, view.exact),
                (-3, 2, Some("x"), true)
            );
            assert_eq!((view.padding, view.location_2), (Some(Padding::Same), list));
            assert_eq!((view.out, view.more.len()), (rewriter.result(full, 0), 2));
            let view = WindowOp::cast(rewriter.ir(), bare).unwrap();
            assert_eq!(
                (view.ty, view.stride, view.label, view.exact, view.padding),
                (None, 7, None, false, None)
            );
            rewriter.replace_root(&[])
        },
    );
    assert_has(
        &text,
        r#""kit.window"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0>, size = 4 : i64, stride = 7 : i32}> : (i32) -> i1"#,
    );
    assert_has(
        &text,
        r#"<{exact, label = "x", location = [], operandSegmentSizes = array<i32: 1, 1, 2>, padding = #kit<padding same>, size = -3 : i64"#,
    );
}

#[test]
fn a_builder_knows_the_result_types_that_the_definition_settles() {
    let text = with_pattern(
        "test.seed",
        r#"%0:2 = "test.seed"(%a) : (i32) -> (i64, i1)
        "test.use"(%0#0, %0#1) : (i64, i1) -> ()"#,
        |rewriter, seed| {
            let (location, a) = (rewriter.location(seed), rewriter.operand(seed, 0));
            let sum = AddIOp::build(rewriter, location, a, a, None)?;
            let count = CountOp::build(rewriter, location, rewriter.result(sum, 0))?;
            let less = CmpIOp::build(rewriter, location, Type::bool(), CmpIPredicate::Slt, a, a)?;
            rewriter.replace_root(&[rewriter.result(count, 0), rewriter.result(less, 0)])
        },
    );
    assert_has(
        &text,
        "<{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32",
    );
    assert_has(&text, r#""kit.count"(%0) : (i32) -> i64"#);
    assert_has(&text, "<{predicate = 2 : i64}> : (i32, i32) -> i1");
}

#[test]
fn a_view_refuses_an_op_that_does_not_fit() {
    let source = r#"%0 = "test.value"() : () -> i32
        %1 = "arith.addi"(%0) : (i32) -> i32
        %2 = "arith.addi"(%0, %0) <{overflowFlags = 3 : i32}> : (i32, i32) -> i32
        %3 = "arith.subi"(%0, %0) : (i32, i32) -> i32
        %4 = "arith.addi"(%0, %0) : (i32, i32) -> i32
        "test.use"(%1, %2, %3, %4) : (i32, i32, i32, i32) -> ()"#;
    let flags = std::sync::Mutex::new(Vec::new());
    with_pattern("test.use", source, |rewriter, user| {
        let ir = rewriter.ir();
        let views = ir
            .operands(user)
            .map(|value| AddIOp::cast(ir, ir.defining_op(value)?));
        *flags.lock().unwrap() = views.map(|view| Some(view?.overflow_flags)).collect();
        None
    });
    assert_eq!(
        flags.into_inner().unwrap(),
        [None, None, None, Some(IntegerOverflowFlags::NONE)]
    );
}

/// The spellings are those that `mlir-opt` prints.
#[test]
fn enums_turn_into_attributes_and_back() {
    let both = IntegerOverflowFlags::NSW | IntegerOverflowFlags::NUW;
    assert_eq!(both.to_attr().to_string(), "#arith.overflow<nsw, nuw>");
    assert_eq!(
        IntegerOverflowFlags::from_attr("#arith.overflow< nuw,nsw >".parse().unwrap()),
        Some(both)
    );
    assert!(both.contains(IntegerOverflowFlags::NUW) && (both - both).is_empty());
    assert_eq!(
        FastMathFlags::FAST.to_attr().to_string(),
        "#arith.fastmath<fast>"
    );
    assert_eq!(
        format!("{:?}", FastMathFlags::NNAN | FastMathFlags::NINF),
        "nnan,ninf"
    );
    assert_eq!(FastMathFlags::from_attr(both.to_attr()), None);
    assert_eq!(IntegerOverflowFlags::from_number(4), None);
    assert_eq!(
        CmpIPredicate::from_attr(Attr::i64(2)),
        Some(CmpIPredicate::Slt)
    );
    assert_eq!(
        (Padding::Equal, Padding::Self2.text().as_ref()),
        (Padding::Same, "on self")
    );
}

#[test]
fn the_manual_quotes_this_crate() {
    let sources = [
        include_str!("../build.rs"),
        include_str!("lib.rs"),
        include_str!("../patterns/merge.td"),
        include_str!("../patterns/include/kit.td"),
    ];
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let blocks = include_str!("../../../docs/rust.md")
        .split("```")
        .skip(1)
        .step_by(2);
    let quoted: Vec<_> = blocks
        .filter_map(|block| {
            block
                .strip_prefix("rust\n")
                .or(block.strip_prefix("tablegen\n"))
        })
        .collect();
    assert!(!quoted.is_empty());
    for block in quoted {
        assert!(
            sources
                .iter()
                .any(|source| words(source).contains(&words(block))),
            "{block}"
        );
    }
}
