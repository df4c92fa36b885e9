//! The examples in `docs/tablegen.md`.

use std::path::Path;

use drr_tablegen::{Options, load};

#[test]
fn each_code_has_an_example_that_produces_it() {
    let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/tablegen.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("example.td");
    std::fs::write(folder.path().join("latin1.td"), b"defvar s = \"\xe9\";").unwrap();
    let codes_of = |section: &str| {
        let example = section
            .split("```tablegen\n")
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap();
        std::fs::write(&path, example).unwrap();
        Vec::from_iter(
            load(&path, &Options::default())
                .diagnostics
                .iter()
                .map(|it| it.code),
        )
    };
    let mut sections = manual.split("\n### ");
    assert_eq!(codes_of(sections.next().unwrap()), [""; 0]);
    for section in sections {
        assert_eq!(codes_of(section), [section.lines().next().unwrap()]);
    }
    for case in crate::cases("refused") {
        for diagnostic in crate::load_case(&case).diagnostics {
            assert!(
                manual.contains(&format!("\n### {}\n", diagnostic.code)),
                "{}",
                diagnostic.code
            );
        }
    }
}
