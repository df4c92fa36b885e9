//! `assemblyFormat` beside the C++ that `mlir-tblgen` makes of it.
//!
//! `formats/short.mlir` and `formats/generic.mlir` are what that C++ prints for `formats/input.mlir`.

use std::fs;
use std::process::Command;

use anyhow::Result;
use drr_ir::limits::{ATTRIBUTE_DEPTH, REGION_DEPTH};
use drr_ir::syntax::Registry;
use drr_ir::{SourceText, Syntax};
use drr_peer::reference::Llvm;
use drr_peer::{forms, package_path, run, work_folder};
use drr_runtime::{Attr, Type};

const MARKER: &str = "// -----\n";
const REFUSED: &str = "refused\n";
const FORMS: [(&str, Syntax); 2] = [("short", Syntax::Short), ("generic", Syntax::Generic)];

fn read(name: &str) -> Result<String> {
    Ok(fs::read_to_string(package_path(&format!(
        "formats/{name}.mlir"
    )))?)
}

fn reprint(registry: &Registry, text: &str, syntax: Syntax) -> String {
    let part = |part| match registry.parse(part) {
        Ok(document) => registry.to_text(&document, syntax),
        Err(_) => REFUSED.to_owned(),
    };
    text.split(MARKER)
        .map(part)
        .collect::<Vec<_>>()
        .join(MARKER)
}

#[track_caller]
fn assert_same_lines(ours: &str, expected: &str) {
    for (number, (ours, expected)) in ours.lines().zip(expected.lines()).enumerate() {
        assert_eq!(ours, expected, "in line {}", number + 1);
    }
    assert_eq!(ours.lines().count(), expected.lines().count());
}

#[test]
fn every_directive_is_read_and_printed_as_mlir_does() -> Result<()> {
    let registry = forms::registry();
    for (form, syntax) in FORMS {
        for input in ["input", form] {
            assert_same_lines(&reprint(&registry, &read(input)?, syntax), &read(form)?);
        }
    }
    Ok(())
}

/// The ops of `text`, printed in their custom syntax where that is possible.
fn short_ops(registry: &Registry, text: &str) -> Vec<String> {
    let document = registry
        .parse(text)
        .unwrap_or_else(|error| panic!("{error} in {text}"));
    let short = registry.to_text(&document, Syntax::Short);
    let again = registry
        .parse(&short)
        .unwrap_or_else(|error| panic!("{error} in {short}"));
    let generic = |document| registry.to_text(document, Syntax::Generic);
    assert_eq!(generic(&again), generic(&document));
    short
        .lines()
        .filter_map(|line| line.strip_prefix("  "))
        .map(str::to_owned)
        .collect()
}

#[test]
fn an_op_that_its_format_cannot_hold_is_printed_generically() {
    let values = "%0:3 = forms.source : i32, f32, index\n";
    for op in [
        // A type that the text leaves out is not the one that a reader would fill in.
        r#"%1 = "forms.add"(%0#0, %0#1) : (i32, f32) -> i32"#,
        r#"%1 = "forms.less"(%0#0, %0#0) : (i32, i32) -> i8"#,
        r#"%1 = "forms.tuple"(%0#0) : (i32) -> tuple<f32>"#,
        r#""forms.halves"(%0#0, %0#0) : (i32, i32) -> ()"#,
        // The counts are wrong.
        r#""forms.swapped"(%0#0) : (i32) -> ()"#,
        r#""forms.maybe"() <{operandSegmentSizes = array<i32: 1, 0>, resultSegmentSizes = array<i32: 0, 0>}> : () -> ()"#,
        r#""forms.groups"(%0#0) <{sizes = array<i32: 2>}> : (i32) -> ()"#,
        // An attribute is missing, or of another kind or type.
        r#""forms.prop_dict"() <{c = 1 : i32}> : () -> ()"#,
        r#""forms.prop_dict"() <{a = 1 : i64, c = 1 : i32}> : () -> ()"#,
        r#""forms.nested"(%0#0) <{n = "one"}> : (i32) -> ()"#,
        // MLIR's printer drops `n` with its group.
        r#""forms.nested"() <{n = 1 : i32}> : () -> ()"#,
        // A reader would take `b` for `a`, `y` for `x`, and the `:` for part of `mode`.
        r#""forms.vague"() <{b = 1 : i32, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()"#,
        r#""forms.vague"(%0#0) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()"#,
        r#""forms.vague"() <{mode = #forms<mode slow>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()"#,
        // MLIR's parser refuses an empty list of types.
        r#""forms.source"() : () -> ()"#,
    ] {
        assert_eq!(
            short_ops(&forms::registry(), &format!("{values}{op}"))[1],
            op
        );
    }
}

#[test]
fn an_optional_attribute_is_kept_though_it_has_its_default() {
    let op = "forms.defaults n = 3 end";
    assert_eq!(short_ops(&forms::registry(), op), [op]);
}

#[test]
fn an_op_does_not_take_the_results_of_the_next_for_its_operands() {
    let text = "\"forms.yield\"() : () -> ()\n%0 = forms.source : i1\nforms.yield";
    assert_eq!(
        short_ops(&forms::registry(), text),
        Vec::from_iter(text.lines())
    );
}

#[test]
fn a_missing_hook_is_named_and_its_op_is_printed_generically() {
    let mut registry = Registry::new();
    registry.add_dialect(&forms::TABLE);
    let cases = [
        (
            "forms.noted notes",
            r#""forms.noted"() : () -> ()"#,
            "`forms.noted` leaves `custom<Notes>`",
            "add_directive",
        ),
        (
            "%1 = forms.tuple %0 : i1",
            r#"%1 = "forms.tuple"(%0) : (i1) -> tuple<i1>"#,
            "`forms.tuple` leaves the inference of its types",
            "add_inference",
        ),
    ];
    for (short, generic, subject, method) in cases {
        let error = registry
            .parse(format!("%0 = forms.source : i1 {short}"))
            .err()
            .unwrap();
        assert_eq!(
            error.message(),
            format!("{subject} to C++, and there is no hook for that")
        );
        let help = format!(
            "write the op in the generic form, or supply the hook with `Registry::{method}`"
        );
        assert_eq!(error.help(), Some(&*help));
        assert_eq!(
            short_ops(&registry, &format!("%0 = forms.source : i1 {generic}"))[1],
            generic
        );
    }
}

#[test]
fn without_its_hook_a_value_is_text_and_only_a_bare_form_is_refused() {
    let mut registry = Registry::new();
    registry.add_dialect(&forms::TABLE);
    let op = "%0 = forms.spread by #forms<gap 2 dozen> {k} : <2x?xf32>";
    assert_eq!(short_ops(&registry, op), [op]);

    let error = registry
        .parse("%0 = forms.spread by 2 : <f32>")
        .err()
        .unwrap();
    assert_eq!(error.message(), "expected `#forms.gap`, found `2`");
    let help = "its syntax is C++: write it with its dialect and mnemonic, or supply the hook with `Registry::add_attribute`";
    assert_eq!(error.help(), Some(help));
}

#[test]
fn a_hook_cannot_give_text_that_would_not_read_back() {
    let mut registry = Registry::new();
    registry.add_type("other.open", |_| Ok("<".to_owned()));
    let error = registry.parse("!alias = !other.open<>").err().unwrap();
    let message = "the hook of `!other.open` gave brackets or quotes that do not pair up";
    assert_eq!(error.message(), message);
}

#[test]
fn mistakes_in_the_text_are_shown_in_place() -> Result<()> {
    let (registry, input) = (forms::registry(), read("input")?);
    let rendered = |part: &str| {
        Some(SourceText::new("part", part.as_bytes()).render(&registry.parse(part).err()?))
    };
    insta::assert_snapshot!(input.split(MARKER).filter_map(rendered).collect::<String>());
    Ok(())
}

#[test]
fn a_value_has_parameters_and_is_built_from_them() {
    let definition = |mnemonic| {
        let mut all = forms::TABLE.types.iter().chain(forms::TABLE.attributes);
        all.find(|it| it.mnemonic == mnemonic).unwrap()
    };
    let (boxed, range) = (definition("box"), definition("range"));
    let item = Some(Attr::of_type(Type::f32()));
    let one = boxed.build(&[item, Some(Attr::i32(1))]).unwrap();
    assert_eq!(one.to_string(), "!forms.box<f32>");
    assert_eq!(boxed.build(&[item, None]), Some(one));
    assert_eq!(boxed.parameters(one), Some(vec![item, Some(Attr::i32(1))]));
    assert_eq!(boxed.build(&[None, None]), None);
    assert_eq!(boxed.build(&[Some(Attr::unit()), None]), None);
    assert_eq!(range.parameters(one), None);

    let parameters = range.parameters("#forms.range<0x10, -1>".parse().unwrap());
    assert_eq!(
        parameters,
        Some(vec![Some(Attr::i64(16)), Some(Attr::i64(-1)), None])
    );
}

#[test]
fn the_deepest_nesting_fits_the_stack() {
    let nest = |open: &str, core: &str, close: &str, depth| {
        format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
    };
    let regions = |depth| nest("forms.cases first {} rest {", "", "}", depth);
    let types = |depth| {
        format!(
            "%0 = forms.source : {}",
            nest("!forms.box<", "i1", ">", depth)
        )
    };
    let registry = forms::registry();
    for text in [regions(REGION_DEPTH - 1), types(ATTRIBUTE_DEPTH / 2)] {
        assert!(!short_ops(&registry, &text).is_empty());
    }
    for text in [regions(REGION_DEPTH + 1), types(ATTRIBUTE_DEPTH + 1)] {
        let error = registry.parse(text).err().unwrap();
        assert!(error.message().contains("exceeds the limit"), "{error}");
    }
}

#[test]
fn aliases_cannot_blow_a_value_up() {
    let (long, uses) = ("x".repeat(1 << 18), ["!long"; 1000].join(", "));
    let text = format!("!long = !other<\"{long}\">\n!row = !forms.row<{uses}>");
    let error = forms::registry().parse(text).err().unwrap();
    assert!(
        error.message().ends_with("exceeds the limit of 64 MiB"),
        "{error}"
    );
}

#[test]
#[ignore = "needs MLIR 22 and g++"]
fn the_expected_texts_are_those_of_mlir() -> Result<()> {
    let (ops, source) = (
        package_path("formats/forms.td"),
        package_path("formats/forms.cpp"),
    );
    let program = Llvm::find()?.dialect_program(&ops, &source)?;
    for (form, _) in FORMS {
        for input in ["input", form] {
            let input = package_path(&format!("formats/{input}.mlir"));
            let output =
                String::from_utf8(run(Command::new(&program).arg(input).arg(form))?.stdout)?;
            // MLIR lists a block's predecessors in a comment.
            let lines = output
                .lines()
                .map(|line| line.split("  // ").next().unwrap_or(line));
            let text: String = lines.flat_map(|line| [line, "\n"]).collect();
            fs::write(work_folder("formats")?.join(format!("{form}.mlir")), &text)?;
            assert_same_lines(&text, &read(form)?);
        }
    }
    Ok(())
}
