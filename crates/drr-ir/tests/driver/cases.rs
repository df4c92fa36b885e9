//! Each file in `cases/` names its rules and settings after `// with:`. What follows `// becomes`
//! is the expected program; without that line, nothing may change.

use std::fs;
use std::path::Path;

use drr_ir::{Document, Syntax};
use drr_runtime::Driver;

use crate::consistency::assert_consistent;
use crate::dialect::{Arithmetic, Ranked, driver, pattern, run};

#[test]
fn programs_are_as_expected() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/driver/cases");
    for entry in fs::read_dir(folder).unwrap() {
        check(&entry.unwrap().path());
    }
}

fn check(path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    let (input, expected) = text.split_once("// becomes").unwrap_or((&text, &text));
    let settings = input.lines().find_map(|line| line.strip_prefix("// with:"));
    let words = settings.unwrap().split_whitespace();
    let driver = words.fold(driver(&[]), |driver, word| match word {
        "folder" => driver.folder(&Arithmetic),
        "ranked" => driver.rules(&Ranked),
        "top-down" => driver.top_down(true),
        "no-fold" => driver.fold(false),
        "no-merge" => driver.merge_constants(false),
        "no-erase" => driver.erase_dead_ops(false),
        "five-rewrites" => driver.max_rewrites(5),
        rule => driver.pattern(pattern(rule)),
    });
    let mut document = Document::parse(input).unwrap();
    run(&driver, &mut document).unwrap();
    assert_consistent(&document.body);
    let found = document.to_text(Syntax::Short);
    let expected = Document::parse(expected).unwrap().to_text(Syntax::Short);
    assert!(
        found == expected,
        "{} gives\n{found}and not\n{expected}",
        path.display()
    );
}

#[test]
fn a_driver_without_rules_changes_nothing() {
    let mut document = Document::parse(
        include_str!("cases/unreachable_blocks.mlir")
            .split("// becomes")
            .next()
            .unwrap(),
    )
    .unwrap();
    let before = document.to_text(Syntax::Generic);
    run(&Driver::new(), &mut document).unwrap();
    assert_eq!(document.to_text(Syntax::Generic), before);
}
