//! The examples in the README and in `docs/`.

use crate::ROOT;
use drr_frontend::{Diagnostic, Levels, Options, Severity, WARNINGS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The fenced blocks of one language, each with the heading above it.
pub fn blocks(page: &Path, language: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(page).unwrap();
    let (mut blocks, mut heading, mut lines) = (Vec::new(), "", text.lines());
    while let Some(line) = lines.next() {
        if line.starts_with('#') {
            heading = line.trim_start_matches(['#', ' ']);
        } else if let Some(found) = line.strip_prefix("```") {
            let body: String = lines
                .by_ref()
                .take_while(|line| *line != "```")
                .flat_map(|line| [line, "\n"])
                .collect();
            blocks.extend((found == language).then(|| (heading.to_owned(), body)));
        }
    }
    blocks
}

pub fn page(name: &str) -> PathBuf {
    Path::new(ROOT).join(name)
}

pub fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir(page("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([page("README.md")])
}

/// The codes that an example gives after the ops of the language page. A heading that is a code turns that warning on.
fn codes(heading: &str, example: &str) -> Vec<&'static str> {
    let ops = blocks(&page("docs/language.md"), "tablegen").remove(0).1;
    let options = Options {
        overlays: vec![("example.td".into(), ops + example)],
        ..Options::default()
    };
    let wanted = heading.parse().into_iter().collect();
    let analysis = drr_frontend::check(
        Path::new("example.td"),
        &options,
        &Levels {
            wanted,
            ..Levels::default()
        },
    );
    let code = |diagnostic: &Diagnostic| {
        let can_be_allowed =
            diagnostic.severity != Severity::Warning || WARNINGS.contains(&diagnostic.code);
        assert!(can_be_allowed, "add `{}` to WARNINGS", diagnostic.code);
        diagnostic.code
    };
    analysis.loaded.diagnostics.iter().map(code).collect()
}

#[test]
fn the_language_examples_are_clean() {
    let examples = blocks(&page("docs/language.md"), "tablegen");
    assert!(examples.len() > 1);
    for (heading, example) in &examples[1..] {
        assert_eq!(codes(heading, example), [""; 0], "under {heading}");
    }
}

#[test]
fn each_diagnostic_example_gives_its_code() {
    let examples = blocks(&page("docs/diagnostics.md"), "tablegen");
    assert!(!examples.is_empty());
    for (code, example) in examples {
        assert_eq!(codes(&code, &example), [code]);
    }
}

#[cfg(unix)]
#[test]
fn console_examples_print_what_they_show() {
    let tools = Path::new(env!("CARGO_BIN_EXE_drr")).parent().unwrap();
    let search_path = format!("{}:{}", tools.display(), std::env::var("PATH").unwrap());
    let mut ran = 0;
    for page in pages() {
        for (_, block) in blocks(&page, "console") {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let mut shell = Command::new("sh");
                shell
                    .args(["-c", &format!("exec 2>&1; {command}")])
                    .current_dir(ROOT)
                    .env("PATH", &search_path);
                let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
                assert_eq!(
                    printed.trim_end(),
                    expected.trim_end(),
                    "{}: {command}",
                    page.display()
                );
                ran += 1;
            }
        }
    }
    assert!(ran > 0);
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(
                link.contains("://") || page.with_file_name(link).exists(),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn the_snippet_examples_give_their_codes_or_none() {
    let examples = blocks(&page("docs/snippets.md"), "tablegen");
    assert!(!examples.is_empty());
    for (heading, example) in examples {
        let is_code = heading.starts_with(char::is_lowercase);
        let expected = Vec::from_iter(is_code.then_some(heading.as_str()));
        assert_eq!(codes(&heading, &example), expected, "under {heading}");
    }
}
