//! The directives of LLVM's FileCheck that the rule tests use, so that they run without LLVM:
//! `CHECK` and its `-LABEL`, `-NEXT`, `-SAME`, `-DAG` and `-NOT`, with `{{regex}}`, `[[NAME:regex]]`
//! and `[[NAME]]`. An ignored test gives the same files to FileCheck itself.

use std::collections::HashMap;
use std::ops::Range;

use regex_lite::{Regex, escape};

struct Check<'a> {
    line: usize,
    kind: &'a str,
    pattern: &'a str,
}

/// The first check line of `source` that `output` fails, and why.
pub fn file_check(source: &str, output: &str) -> Result<(), String> {
    let checks: Vec<_> = (1..).zip(source.lines()).filter_map(parse).collect();
    assert!(!checks.is_empty(), "there are no check lines");
    let mut matcher = Matcher {
        output,
        position: 0,
        variables: HashMap::new(),
    };
    let mut blocks = checks.chunk_by(|_, next| next.kind != "-LABEL").peekable();
    while let Some(block) = blocks.next() {
        let end = match blocks.peek() {
            Some(next) => {
                matcher
                    .require(&next[0], matcher.position..output.len())?
                    .start
            }
            None => output.len(),
        };
        matcher.check_block(block, end)?;
    }
    Ok(())
}

fn parse((line, text): (usize, &str)) -> Option<Check<'_>> {
    let (kind, pattern) = text.trim().strip_prefix("// CHECK")?.split_once(": ")?;
    Some(Check {
        line,
        kind,
        pattern,
    })
}

struct Matcher<'a> {
    output: &'a str,
    position: usize,
    variables: HashMap<String, &'a str>,
}

impl Matcher<'_> {
    fn check_block(&mut self, block: &[Check<'_>], end: usize) -> Result<(), String> {
        let mut forbidden = Vec::new();
        for group in block.chunk_by(|one, next| one.kind == "-DAG" && next.kind == "-DAG") {
            if group[0].kind == "-NOT" {
                forbidden.push(&group[0]);
                continue;
            }
            let found = self.match_group(group, end)?;
            self.forbid(&std::mem::take(&mut forbidden), found.start)?;
            self.position = found.end;
        }
        self.forbid(&forbidden, end)
    }

    /// The text that one check, or a run of `-DAG` checks, covers.
    fn match_group(&mut self, group: &[Check<'_>], end: usize) -> Result<Range<usize>, String> {
        let (mut first, mut last) = (end, self.position);
        for check in group {
            let found = self.require(check, self.position..end)?;
            let lines = self.output[self.position..found.start]
                .matches('\n')
                .count();
            match (check.kind, lines) {
                ("" | "-LABEL" | "-DAG", _) | ("-SAME", 0) | ("-NEXT", 1) => {}
                _ => return Err(failure(check, &format!("matches {lines} lines further on"))),
            }
            (first, last) = (first.min(found.start), last.max(found.end));
        }
        Ok(first..last)
    }

    fn forbid(&mut self, checks: &[&Check<'_>], end: usize) -> Result<(), String> {
        match checks
            .iter()
            .find(|check| self.find(check, self.position..end).is_some())
        {
            Some(check) => Err(failure(check, "matches")),
            None => Ok(()),
        }
    }

    fn require(&mut self, check: &Check<'_>, within: Range<usize>) -> Result<Range<usize>, String> {
        self.find(check, within)
            .ok_or_else(|| failure(check, "does not match"))
    }

    fn find(&mut self, check: &Check<'_>, within: Range<usize>) -> Option<Range<usize>> {
        let regex = self.regex(check.pattern);
        let captures = regex.captures_at(&self.output[..within.end], within.start)?;
        for name in regex.capture_names().flatten() {
            self.variables
                .insert(name.to_owned(), captures.name(name)?.as_str());
        }
        Some(captures.get(0)?.range())
    }

    fn regex(&self, pattern: &str) -> Regex {
        let part = Regex::new(r"\{\{(.*?)\}\}|\[\[(\w+):(.*?)\]\]|\[\[(\w+)\]\]|.").unwrap();
        let text = part.replace_all(pattern, |part: &regex_lite::Captures<'_>| {
            match (part.get(1), part.get(2), part.get(4)) {
                // In FileCheck, a negated class stops at the end of the line.
                (Some(regex), _, _) => format!("(?:{})", regex.as_str().replace("[^", r"[^\n")),
                (_, Some(name), _) => format!("(?P<{}>{})", name.as_str(), &part[3]),
                (_, _, Some(name)) => escape(self.variables[name.as_str()]),
                _ => escape(&part[0]),
            }
        });
        Regex::new(&text).unwrap()
    }
}

fn failure(check: &Check<'_>, reason: &str) -> String {
    format!(
        "{}: CHECK{}: {} {reason}",
        check.line, check.kind, check.pattern
    )
}

#[test]
fn each_directive_can_fail() {
    let output = "f:\n%0 = a\n%1 = b %0\ng:\nc %1\n";
    let passes = |checks: &[&str]| {
        let lines: Vec<_> = checks
            .iter()
            .map(|check| format!("// CHECK{check}"))
            .collect();
        file_check(&lines.join("\n"), output).is_ok()
    };
    assert!(passes(&[
        "-DAG: [[B:%.*]] = b",
        "-DAG: {{a|z}}",
        "-NOT: a",
        ": c",
        "-SAME: [[B]]"
    ]));
    assert!(!passes(&[": b", ": a"]));
    assert!(!passes(&[": f:", "-NEXT: b"]));
    assert!(!passes(&[": a", "-SAME: b"]));
    assert!(!passes(&[": f:", "-NOT: b", ": c"]));
    assert!(!passes(&[": g:", "-NOT: c"]));
    assert!(!passes(&["-DAG: b", "-DAG: z"]));
    assert!(!passes(&[": [[A:%.*]] = a", ": c [[A]]"]));
    assert!(!passes(&["-LABEL: f:", ": c", "-LABEL: g:"]));
}
