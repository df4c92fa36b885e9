//! No command in the docs goes unrun.
//!
//! `.ci/run` runs every `sh` block, and a test runs every `console` block. These tests find the
//! commands that stand anywhere else.

use crate::docs::{blocks, page, pages};
use crate::{ROOT, drr, transcript};
use serde_json::Value;
use std::fs;
use std::process::Command;

const SHELLS: [&str; 6] = ["", "bash", "shell", "zsh", "fish", "powershell"];
const PROGRAMS: [&str; 8] = [
    "$", "cargo", "drr", "cmake", "apt-get", "pip", "python3", "git",
];

/// The words of a command, without the variables that it sets first.
fn words(command: &str) -> Vec<&str> {
    command
        .split_whitespace()
        .skip_while(|word| word.contains('='))
        .collect()
}

#[test]
fn blocks_of_commands_are_in_a_language_that_is_run() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let fences = text.lines().filter(|line| line.trim().starts_with("```"));
        for fence in fences.step_by(2) {
            let language = fence.strip_prefix("```");
            assert!(
                language.is_some_and(|language| !SHELLS.contains(&language)),
                "{}: {fence:?} must start its line, and say `sh`, `console` or what else it holds",
                page.display()
            );
        }
        for (_, block) in blocks(&page, "text") {
            let is_command = |line: &&str| {
                let words = words(line);
                words.len() > 1 && PROGRAMS.contains(&words[0])
            };
            assert_eq!(block.lines().find(is_command), None, "{}", page.display());
        }
    }
}

#[test]
fn commands_in_the_text_are_run_or_name_what_exists() {
    let mut run = fs::read_to_string(page(".ci/run")).unwrap();
    for page in pages() {
        let shown = blocks(&page, "sh")
            .into_iter()
            .chain(blocks(&page, "console"));
        run.extend(shown.map(|(_, block)| block));
    }
    let metadata = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--format-version", "1"])
        .current_dir(ROOT)
        .output();
    let metadata: Value = serde_json::from_slice(&metadata.unwrap().stdout).unwrap();

    let mut unrun = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for span in text.split("```").step_by(2).flat_map(code_spans) {
            let is_covered = match words(span)[..] {
                ["drr", command, ref arguments @ ..] => takes(command, arguments),
                ["cargo", "test", ref arguments @ ..] => selects_tests(&metadata, arguments),
                ["cargo", "fuzz", ..] => run.contains("cargo check --manifest-path fuzz/"),
                // Two words name a command, and give none.
                [program, _, _, ..] if PROGRAMS.contains(&program) => run.contains(span),
                _ => true,
            };
            unrun.extend((!is_covered).then(|| format!("{}: {span}", page.display())));
        }
    }
    assert!(
        unrun.is_empty(),
        "put these in an `sh` or a `console` block: {unrun:#?}"
    );
}

fn code_spans(prose: &str) -> impl Iterator<Item = &str> {
    prose.split('`').skip(1).step_by(2)
}

/// Whether `drr` has the command, and the command each option of a synopsis.
fn takes(command: &str, arguments: &[&str]) -> bool {
    let help = drr(ROOT, &[command, "--help"]);
    let text = transcript(&help);
    let known: Vec<_> = text.split([' ', ',', '\n', '[', ']', '=']).collect();
    // What stands in quotes is another program's.
    let own = arguments.join(" ");
    let own: Vec<_> = own.split('\'').step_by(2).collect();
    let mut options = own
        .iter()
        .flat_map(|part| part.split([' ', '[', ']', '=']))
        .filter(|word| word.len() > 1 && word.starts_with('-'));
    help.status.success() && options.all(|option| known.contains(&option))
}

/// Whether the arguments of `cargo test` select a part of what `.ci/run` tests.
fn selects_tests(metadata: &Value, mut arguments: &[&str]) -> bool {
    let packages = || metadata["packages"].as_array().unwrap().iter();
    loop {
        let (exists, rest) = match arguments {
            [] => return true,
            ["-p", name, rest @ ..] => (packages().any(|package| package["name"] == *name), rest),
            ["--test", name, rest @ ..] => {
                let mut targets =
                    packages().flat_map(|package| package["targets"].as_array().unwrap());
                (targets.any(|target| target["name"] == *name), rest)
            }
            ["--" | "--ignored" | "--nocapture", rest @ ..] => (true, rest),
            [filter, rest @ ..] => (!filter.starts_with('-'), rest),
        };
        if !exists {
            return false;
        }
        arguments = rest;
    }
}
