//! Bad input, and input past a limit.

use std::io::{self, BufReader, Read};

use drr_ir::{Document, Syntax, limits};

use crate::reprint;

fn error_of(text: impl AsRef<[u8]>) -> String {
    reprint(text, Syntax::Short).unwrap_err()
}

/// Each line of the file is one input.
#[test]
fn each_fault_is_shown_in_place() {
    insta::assert_snapshot!(
        include_str!("errors.txt")
            .lines()
            .map(error_of)
            .collect::<String>()
    );
}

#[test]
fn only_a_function_needs_its_definitions_first() {
    let early_use = |text: String| {
        Document::parse(text)
            .unwrap()
            .early_use()
            .map(ToString::to_string)
    };
    let cycle = r#"%x = "a"(%x) : (i1) -> i1"#;
    assert_eq!(
        early_use(format!("func.func @f() {{ {cycle} }}")).unwrap(),
        "`%x` is used before it is defined"
    );
    assert_eq!(early_use(format!("module {{ {cycle} }}")), None);
    assert_eq!(
        early_use(format!(
            "func.func @f() {{ \"graph\"() ({{ {cycle} }}) : () -> () }}"
        )),
        None
    );
    assert_eq!(
        early_use(format!("func.func @f() {{ return ^unreached: {cycle} }}")),
        None
    );
}

#[test]
fn binary_input_is_named() {
    let inputs: [&[u8]; 3] = [b"ML\xEFR\x0DMLIR22\0", b"\0\0\0", b"\"\xFF\"() : () -> ()"];
    insta::assert_snapshot!(inputs.map(error_of).concat());
}

#[test]
fn columns_do_not_depend_on_how_the_file_was_saved() {
    for text in ["\"a\"() ?\n", "\n\n\"a\"() ?\n"] {
        assert_eq!(
            error_of(format!("\u{feff}{}", text.replace('\n', "\r\n"))),
            error_of(text)
        );
    }
}

#[test]
fn a_failed_read_is_not_the_end_of_the_input() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let error =
        Document::read(&mut BufReader::new(b"\"a\"() : () -> ()\n".chain(Broken))).unwrap_err();
    assert_eq!(error.message(), "cannot read on: the disk is gone");
}

#[test]
fn deep_nesting_is_refused_briefly() {
    let nestings = [
        ("#a = ", "["),
        ("#a = ", "{a = "),
        ("#a = ", "distinct[0]<"),
        ("#a = ", "\"s\" : tensor<f32, "),
        ("#a = ", "1 : tensor<f32, "),
        ("#a = ", "#a.b : memref<f32, "),
        ("#a = ", "dense<1> : tensor<f32, "),
        ("#a = affine_map<() -> ", "("),
        ("#a = loc(", "fused["),
        ("#a = loc(", "\"name\"("),
        ("!a = ", "tuple<"),
        ("!a = ", "("),
        ("", "\"a\"() ({"),
        ("", "module {"),
        ("", "func.func @f() {"),
    ];
    for (start, open) in nestings {
        let error = error_of(format!("{start}{}", open.repeat(20_000)));
        assert!(
            error.contains("exceeds the limit") && error.len() < 500,
            "{error}"
        );
    }
}

#[test]
fn nesting_up_to_the_limits_is_read_and_printed() {
    let nest = |open: &str, inside: &str, close: &str, depth| {
        format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
    };
    let attribute = nest("{a = ", "unit", "}", limits::ATTRIBUTE_DEPTH);
    let innermost = format!("\"a\"() {attribute} : () -> ()");
    for (open, close) in [("\"a\"() ({", "}) : () -> ()"), ("func.func @f() {", "}")] {
        let text = format!(
            "module {{ {} }}",
            nest(open, &innermost, close, limits::REGION_DEPTH - 1)
        );
        let printed = reprint(text, Syntax::Short).unwrap();
        assert_eq!(reprint(&printed, Syntax::Short), Ok(printed));
    }
}

#[test]
fn brackets_that_need_no_recursion_have_no_limit() {
    let (open, close) = ("[".repeat(20_000), "]".repeat(20_000));
    let attributes = format!(
        "a = #test.deep<{open}{close}>, b = dense<{open}1, 2{close}> : tensor<{}2xi8>",
        "1x".repeat(19_999)
    );
    let text = format!("module {{\n  \"a\"() {{{attributes}}} : () -> ()\n}}\n");
    assert_eq!(reprint(&text, Syntax::Short), Ok(text));
}

#[test]
fn short_text_cannot_stand_for_a_huge_value() {
    let chain = |count, link: &dyn Fn(usize) -> String| -> String {
        (1..count)
            .map(|level| format!("#a{level} = {}\n", link(level - 1)))
            .collect()
    };
    let texts = [
        format!(
            "#a0 = 1\n{}",
            chain(60, &|last| format!("[#a{last}, #a{last}]"))
        ),
        format!("#a0 = 1\n{}", chain(1000, &|last| format!("[#a{last}]"))),
        format!("#a = array<i65536: {}0>", "0, ".repeat(9000)),
        format!(
            "!f = () -> (!a.{})\n{}",
            "b".repeat(100_000),
            "\"a\"() : !f\n".repeat(1000)
        ),
    ];
    let messages = texts.map(|text| Document::parse(text).unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"), @"
    the expansion of this alias exceeds the limit of 64 MiB
    the nesting of types and attributes exceeds the limit of 256
    the storage for wide integers and expanded aliases exceeds the limit of 64 MiB
    the storage for wide integers and expanded aliases exceeds the limit of 64 MiB
    ");
}
