//! Finding files, and reading them however they were saved.

use std::fs;

use drr_tablegen::{Options, load};

use crate::{cases, load_text, rendered};

#[test]
fn line_endings_and_byte_order_marks_change_nothing() {
    for case in [cases("accepted"), cases("refused")].concat() {
        let text = fs::read_to_string(&case).unwrap();
        let outcome = |text: &str| {
            let loaded = load_text(case.file_name().unwrap().to_str().unwrap(), text);
            (loaded.records.to_json(), rendered(&loaded))
        };
        let clean = outcome(&text);
        for variant in [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            text.trim_end().to_owned(),
        ] {
            assert_eq!(outcome(&variant), clean, "{}", case.display());
        }
    }
}

#[test]
fn crlf_in_code_is_kept_on_request() {
    let text = "#define A\r\n#ifdef A\r\ndef A { code c = [{1\r\n2}]; }\r\n#endif\r\n";
    let options = Options {
        overlays: vec![("a.td".into(), text.into())],
        keep_crlf: true,
        ..Options::default()
    };
    let loaded = load("a.td".as_ref(), &options);
    assert_eq!(loaded.records.get("A").unwrap().string("c"), Some("1\r\n2"));
}

#[test]
fn includes_are_searched_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let (dir, root) = (
        folder.path().join("with space"),
        folder.path().join("root.td"),
    );
    fs::create_dir(&dir).unwrap();
    fs::write(
        &root,
        "def A {\ninclude \"a.td\"\ninclude \"b.td\" include \"c.td\" }",
    )
    .unwrap();
    fs::write(dir.join("a.td"), "int a_in_dir;").unwrap();
    fs::write(folder.path().join("a.td"), "int a_beside;").unwrap();
    fs::write(
        folder.path().join("b.td"),
        "#ifdef FLAG\nint b_beside;\n#endif",
    )
    .unwrap();
    let options = Options {
        include_dirs: vec![dir],
        defines: vec!["FLAG".into()],
        builtin_files: &[("b.td", "int b_builtin;"), ("c.td", "int c_builtin;")],
        ..Options::default()
    };
    let loaded = load(&root, &options);
    let fields: Vec<_> = loaded
        .records
        .get("A")
        .unwrap()
        .fields()
        .map(|(name, _)| name)
        .collect();
    assert_eq!(fields, ["a_in_dir", "b_beside", "c_builtin"]);
    assert_eq!(loaded.sources.disk_paths().count(), 3);
}

#[test]
fn only_an_endless_cycle_is_an_error() {
    let outcome = |first: &str, second: &str| {
        let overlays = vec![
            ("a.td".into(), first.to_owned()),
            ("b.td".into(), second.to_owned()),
        ];
        let loaded = load(
            "a.td".as_ref(),
            &Options {
                overlays,
                ..Options::default()
            },
        );
        loaded
            .diagnostics
            .iter()
            .map(|it| it.code)
            .collect::<Vec<_>>()
    };
    assert!(
        outcome(
            "#ifndef A\n#define A\ninclude \"b.td\"\ndef A;\n#endif",
            "include \"a.td\""
        )
        .is_empty()
    );
    assert_eq!(
        outcome("#define A\ninclude \"b.td\"\ndef A;", "include \"./a.td\""),
        ["include-cycle"]
    );
    assert_eq!(
        outcome("#ifndef A\ninclude \"b.td\"\n#endif", "include \"a.td\""),
        ["include-cycle"]
    );
}

#[test]
fn a_failure_in_an_included_class_is_blamed_on_its_user() {
    let options = Options {
        overlays: vec![(
            "a.td".into(),
            "include \"lib.td\"\ndef A { Even e = Even<3>; }".into(),
        )],
        builtin_files: &[(
            "lib.td",
            "class Even<int n> { assert !not(!and(n, 1)), \"it is odd\"; }",
        )],
        ..Options::default()
    };
    insta::assert_snapshot!(rendered(&load("a.td".as_ref(), &options)));
}

#[test]
fn other_encodings_change_nothing_or_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = |bytes: &[u8]| {
        let file = folder.path().join("saved.td");
        fs::write(&file, bytes).unwrap();
        let loaded = load(&file, &Options::default());
        (loaded.records.to_json(), rendered(&loaded))
    };
    let text = "// \u{e9}\r\ndef A { string s = \"\u{e9}\"; }";
    let clean = outcome(text.as_bytes());
    assert_eq!(clean.1, "");
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let units = format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect::<Vec<_>>();
        assert_eq!(outcome(&units), clean);
    }
    assert_eq!(
        outcome(b"// \xe9\ndef A { /* \xa9 */ string s = \"\xc3\xa9\"; }"),
        clean
    );
    let refused = outcome(b"def A { string s = \"\xe9\"; }").1;
    assert!(
        refused.starts_with("error[unreadable-file]: this text is not UTF-8"),
        "{refused}"
    );
}

#[test]
fn unreadable_files_are_errors() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["missing.td", ""] {
        let loaded = load(&folder.path().join(name), &Options::default());
        assert!(
            rendered(&loaded).starts_with("error[unreadable-file]: cannot read `"),
            "{name}"
        );
    }
}
