//! Each `.td` file in the case folders, against the snapshot beside it.

use std::fmt::Write;
use std::path::Path;

use crate::{cases, load_case, load_text, rendered};

fn assert_snapshot(case: &Path, text: &str) {
    insta::with_settings!({
        snapshot_path => case.parent().unwrap(),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(case.file_stem().unwrap().to_str().unwrap(), text);
    });
}

#[test]
fn accepted_files_give_their_records() {
    for case in [cases("accepted"), cases("extensions")].concat() {
        let loaded = load_case(&case);
        assert_eq!(rendered(&loaded), "");
        let mut text = String::new();
        for def in loaded.records.defs() {
            writeln!(text, "{} {:?}", def.name(), Vec::from_iter(def.classes())).unwrap();
            def.fields()
                .for_each(|(name, value)| writeln!(text, "  {name} = {value}").unwrap());
        }
        assert_snapshot(&case, &text);
    }
}

#[test]
fn refused_files_give_all_their_errors() {
    for case in cases("refused") {
        assert_snapshot(&case, &rendered(&load_case(&case)));
    }
}

#[test]
fn a_large_file_keeps_its_order_and_its_errors() {
    let broken = |n: &usize| n % 7 == 3;
    let defs = (0..2_999).map(|n| {
        format!(
            "def Number{n} : A<{}\n",
            if broken(&n) { "" } else { "1>;" }
        )
    });
    let loaded = load_text(
        "large.td",
        &format!(
            "class A<int n>;\nif 1 then {{\n{}}}",
            defs.collect::<String>()
        ),
    );
    let names = (0..2_999)
        .filter(|n| !broken(n))
        .map(|n| format!("Number{n}"));
    assert!(loaded.records.defs().map(|def| def.name()).eq(names));
    let errors = loaded
        .diagnostics
        .iter()
        .map(|it| (loaded.sources.line(it.span().unwrap()), it.message.as_str()));
    assert!(
        errors.eq((0..2_999)
            .filter(broken)
            .map(|n| (n + 3, "expected a value or `>`, found `def`")))
    );
}

/// An editor sees a file in every state of being typed.
#[test]
fn files_cut_short_are_handled() {
    for case in [cases("accepted"), cases("refused")].concat() {
        let text = std::fs::read_to_string(case).unwrap();
        for (end, _) in text.char_indices().step_by(23) {
            let loaded = load_text("cut.td", &text[..end]);
            assert!(
                loaded.diagnostics.iter().all(|it| it.span().is_some()),
                "{}",
                rendered(&loaded)
            );
            serde_json::from_str::<serde_json::Value>(&loaded.records.to_json()).unwrap();
        }
    }
}

#[test]
fn json_diagnostics_have_the_shape_of_rustcs() {
    let loaded = load_text("a.td", "\u{feff}class Real;\r\n/* é */ def A : Rael;\r\n");
    let json: serde_json::Value =
        serde_json::from_str(&loaded.diagnostics[0].to_json(&loaded.sources)).unwrap();
    insta::assert_snapshot!(serde_json::to_string_pretty(&json).unwrap());
}

#[test]
fn a_json_span_has_each_of_its_lines() {
    let loaded = load_text("a.td", "def A { int n = [1,\n  2,\n  3]; }");
    let json: serde_json::Value =
        serde_json::from_str(&loaded.diagnostics[0].to_json(&loaded.sources)).unwrap();
    let line = |text, start, end| serde_json::json!({ "text": text, "highlight_start": start, "highlight_end": end });
    let lines = [
        line("def A { int n = [1,", 17, 20),
        line("  2,", 1, 5),
        line("  3]; }", 1, 5),
    ];
    assert_eq!(json["spans"][0]["text"].as_array().unwrap(), &lines);
}

#[test]
fn a_float_is_explained() {
    for float in ["2.5", "2e-3", "2e3", "-1E+3", "1.0e5"] {
        let text = rendered(&load_text(
            "a.td",
            &format!("class A<string s>; def : A<{float}>;"),
        ));
        assert!(text.contains("= TableGen has no floats"), "{text}");
    }
}
