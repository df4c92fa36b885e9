//! What is read is printed, and means the same.

use std::fmt::Write;

use drr_ir::{Document, Locations, OpParts, SourceText, Syntax};
use drr_runtime::{Ir, Name};

use crate::{files, reprint};

#[test]
fn canonical_files_print_as_they_are_also_by_way_of_the_generic_form() {
    for (path, text) in files("canonical") {
        assert_eq!(
            reprint(&text, Syntax::Short).as_ref(),
            Ok(&text),
            "{path:?}"
        );
        let generic = reprint(&text, Syntax::Generic).unwrap();
        assert!(generic.contains("\"builtin.module\"()"));
        assert_eq!(reprint(generic, Syntax::Short), Ok(text), "{path:?}");
    }
}

#[test]
fn other_spellings_print_canonically() {
    for (path, text) in files("rewritten") {
        let printed = reprint(text, Syntax::Short).unwrap();
        assert_eq!(reprint(&printed, Syntax::Short).as_ref(), Ok(&printed));
        insta::assert_snapshot!(path.file_stem().unwrap().to_str(), printed);
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    for (path, text) in files("canonical") {
        let variants = [
            text.replace('\n', "\r\n").into_bytes(),
            format!("\u{feff}{text}").into_bytes(),
            text.replace("\n  \"", "\n\t\"").into_bytes(),
            text.trim_end().into(),
            format!("// a lone carriage return\r{text}").into_bytes(),
            format!("// naïve 日本語\n{text}// the end").into_bytes(),
            [b"// caf\xE9\n", text.as_bytes()].concat(),
            Vec::from_iter(
                format!("\u{feff}{text}")
                    .encode_utf16()
                    .flat_map(u16::to_le_bytes),
            ),
            Vec::from_iter(
                format!("\u{feff}{text}")
                    .encode_utf16()
                    .flat_map(u16::to_be_bytes),
            ),
        ];
        for variant in variants {
            assert_eq!(
                reprint(variant, Syntax::Short).as_ref(),
                Ok(&text),
                "{path:?}"
            );
        }
    }
}

#[test]
fn a_carriage_return_is_a_line_end_only_in_a_crlf_file() {
    let plain = "module {\n  \"a\"() {b = #c.d<\n>} : () -> ()\n}\n";
    assert_eq!(
        reprint(plain.replace('\n', "\r\n"), Syntax::Short).unwrap(),
        plain
    );
    let mixed = plain.replace("<\n", "<\r\n");
    assert_eq!(reprint(&mixed, Syntax::Short), Ok(mixed));
}

#[test]
fn sparse_indices_keep_their_count() {
    let texts = [
        "sparse<[[0, 0], [0, 0]], [5, 6]> : tensor<2x2xi8>",
        "sparse<[1, 1], [5, 6]> : tensor<2xi8>",
        "sparse<[[], []], [5, 6]> : tensor<i8>",
    ];
    for text in texts {
        assert_eq!(drr_ir::parse_attribute(text).unwrap().to_string(), text);
    }
}

#[test]
fn booleans_are_read_packed_or_not_and_printed_as_a_list() {
    let list = format!("dense<[true{}]> : tensor<104xi1>", ", false".repeat(103));
    for zero_bytes in [12, 103] {
        let raw = format!(
            "dense<\"0x01{}\"> : tensor<104xi1>",
            "00".repeat(zero_bytes)
        );
        assert_eq!(drr_ir::parse_attribute(&raw).unwrap().to_string(), list);
    }
}

#[test]
fn an_empty_file_is_an_empty_module() {
    assert_eq!(reprint("", Syntax::Short).unwrap(), "module {\n}\n");
    let generic = reprint("// nothing", Syntax::Generic).unwrap();
    assert_eq!(generic, "\"builtin.module\"() ({\n^bb0:\n}) : () -> ()\n");
}

/// The parser's window moves every 64 KiB or so, here in the middle of all kinds of text.
#[test]
fn long_input_reads_the_same_across_windows() {
    let mut text = "module {\n  %0 = \"test.start\"() : () -> i32\n".to_owned();
    for index in 1..1500 {
        let (previous, lines) = (index - 1, "(a) ->\n".repeat(index % 40));
        let attributes =
            format!("a = #test.long<{lines}>, b = dense<[{index}, 0]> : tensor<2xi32>");
        writeln!(
            text,
            "  %{index} = \"test.step\"(%{previous}) {{{attributes}}} : (i32) -> i32"
        )
        .unwrap();
    }
    text += "}\n";
    assert_eq!(
        reprint(text.replace(", ", ",\n"), Syntax::Short).as_ref(),
        Ok(&text)
    );
    let broken = text.replace("(%1498)", "(%x)");
    let error = Document::parse(&broken).unwrap_err();
    assert_eq!(Some(error.offset() as usize), broken.find("%x"));
}

#[test]
fn aliases_of_aliases_are_not_expanded() {
    let mut text = "#a0 = [1]\n".to_owned();
    (1..=20).for_each(|level| writeln!(text, "#a{level} = [#a{0}, #a{0}]", level - 1).unwrap());
    text += "\"test.use\"() {a = #a20} : () -> ()";
    let printed = reprint(&text, Syntax::Short).unwrap();
    assert!(
        printed.len() < 4 * text.len() && printed.contains("{a = "),
        "{printed}"
    );
}

#[test]
fn spacing_does_not_decide_whether_an_alias_is_kept() {
    let text = |spaces| format!("#a ={}2 \"b\"() {{c = #a}} : () -> ()", " ".repeat(spaces));
    assert_eq!(
        reprint(text(1000), Syntax::Short).unwrap(),
        reprint(text(1), Syntax::Short).unwrap()
    );
}

#[test]
fn all_locations_can_be_filled_in() {
    let text = "\"a\"() : () -> () loc(\"kept\")\n  %0 = \"b\"() : () -> i1";
    let source = SourceText::new("my \"file\"", text.as_bytes());
    let document = drr_ir::syntax::Registry::new()
        .parse_part(&source, 0..text.len(), Locations::All)
        .unwrap();
    insta::assert_snapshot!(document.to_text(Syntax::Short), @r#"
    module {
      "a"() : () -> () loc("kept")
      %0 = "b"() : () -> i1 loc("my \22file\22":2:8)
    }
    "#);
}

#[test]
fn a_fused_location_lists_each_known_part_once() {
    let locations = [
        "loc(\"x\")",
        "loc(unknown)",
        "",
        "loc(\"x\")",
        "loc(\"y\":1:2)",
    ];
    let mut document = Document::parse(
        locations
            .map(|location| format!("\"a\"() : () -> () {location}\n"))
            .concat(),
    )
    .unwrap();
    let body = &mut document.body;
    let ops: Vec<_> = body.ops().collect();
    let parts = OpParts {
        location: body.fused_location(&ops),
        ..OpParts::new(Name::new("new"))
    };
    body.append_op(body.block(ops[0]), &parts).unwrap();
    let printed = document.to_text(Syntax::Short);
    assert!(
        printed.ends_with("\"new\"() : () -> () loc(fused[\"x\", \"y\":1:2])\n}\n"),
        "{printed}"
    );
}

#[test]
fn a_dialects_text_is_equal_whatever_its_spacing_and_aliases_and_prints_as_first_written() {
    let text = |second: &str| {
        format!(
            "!t = tensor<4xf32>\nmodule {{\n  %0 = \"a.b\"() : () -> !spelled.box<!t,1>\n  \"a.c\"(%0) : ({second}) -> ()\n}}\n"
        )
    };
    // Another document's spelling has no bearing on this one.
    drr_ir::parse_type("!spelled.box< tensor<4xf32> , 1 >").unwrap();
    assert_eq!(
        reprint(text("!spelled.box<tensor<4 x f32>, 1>"), Syntax::Short),
        Ok(text("!spelled.box<!t,1>"))
    );
}
