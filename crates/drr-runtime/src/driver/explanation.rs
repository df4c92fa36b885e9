//! Why a rule fires or does not, with like cases grouped.

use std::cmp::Reverse;
use std::fmt::Write;

use super::RuleName;
use super::describe::counted;

/// How many cases there may be before further refusals share one.
const SHOWN_CASES: usize = 20;
/// How many different findings a case shows.
const SHOWN_FINDINGS: usize = 4;
/// How many places a finding shows.
const SHOWN_PLACES: usize = 3;

/// What happens to each op of the input that one rule is rooted at.
///
/// It comes from [`Driver::explain`](super::Driver::explain).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    rule: RuleName,
    root: &'static str,
    cases: Vec<Case>,
}

/// The ops with one outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Case {
    outcome: Outcome,
    count: u64,
    /// The first few different findings.
    findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Fires,
    Fails {
        wanted: &'static str,
        line: u32,
    },
    /// All checks pass, but the result cannot be built.
    Abandoned,
    /// Likewise, and the IR says why.
    Refused(String),
    /// Likewise, at this snippet or helper, perhaps because one of its edits was refused.
    SnippetFails {
        snippet: &'static str,
        line: u32,
        reason: Option<String>,
    },
    Off,
    LosesTo(RuleName),
    Dead,
}

/// The ops in which a failed check found the same.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Finding {
    found: String,
    count: u64,
    /// The first few.
    positions: Vec<usize>,
}

impl Explanation {
    pub(super) fn new(rule: RuleName, root: &'static str) -> Self {
        Self {
            rule,
            root,
            cases: Vec::new(),
        }
    }

    /// The number of ops that the rule is rooted at.
    pub fn candidates(&self) -> u64 {
        self.cases.iter().map(|case| case.count).sum()
    }

    /// The number of those on which it is the rule that fires.
    pub fn fires(&self) -> u64 {
        let fires = (self.cases.iter()).find(|case| case.outcome == Outcome::Fires);
        fires.map_or(0, |case| case.count)
    }

    /// Adds the cases of the same rule in another body.
    pub fn merge(&mut self, other: Explanation) {
        for case in other.cases {
            self.add_case(case);
        }
    }

    /// The cases, most frequent first. `locate` turns a position into words, such as `step.mlir:12`.
    pub fn render(&self, locate: &dyn Fn(usize) -> String) -> String {
        let (rule, root) = (&self.rule, self.root);
        if self.cases.is_empty() {
            return format!("{rule} is rooted at {root}, which the input does not have\n");
        }
        let candidates = counted(self.candidates(), "such op");
        let mut text = format!("{rule} is rooted at {root}; the input has {candidates}\n");
        let mut cases = Vec::from_iter(&self.cases);
        cases.sort_by_key(|case| Reverse(case.count));
        for case in cases {
            let (count, outcome) = (counted(case.count, "op"), self.outcome(&case.outcome));
            _ = writeln!(text, "  {count}: {outcome}");
            for finding in &case.findings {
                finding.render(&mut text, locate);
            }
            let shown: u64 = case.findings.iter().map(|finding| finding.count).sum();
            if shown < case.count {
                let rest = counted(case.count - shown, "op");
                _ = writeln!(text, "    found something else in {rest}");
            }
        }
        text
    }

    fn outcome(&self, outcome: &Outcome) -> String {
        match (outcome, self.rule.place) {
            (Outcome::Fires, _) => "it fires".into(),
            (Outcome::Fails { wanted, line }, place) => {
                let file = place.map_or("", |(file, _)| file);
                format!("{file}:{line} wanted {wanted}")
            }
            (Outcome::Abandoned, Some(_)) => {
                "it matches, but its result needs a value or an attribute that is absent".into()
            }
            (Outcome::Abandoned, None) => "its function declines".into(),
            (Outcome::Refused(reason), _) => format!("it matches, but {reason}"),
            (
                Outcome::SnippetFails {
                    snippet,
                    line,
                    reason,
                },
                place,
            ) => {
                let file = place.map_or("", |(file, _)| file);
                let reason = reason.as_ref().map(|reason| format!(": {reason}"));
                format!(
                    "it matches, but `{snippet}` at {file}:{line} fails{}",
                    reason.unwrap_or_default()
                )
            }
            (Outcome::Off, _) => "it matches, but it is turned off".into(),
            (Outcome::LosesTo(winner), _) => format!("it matches, but {winner} wins"),
            (Outcome::Dead, _) => "it matches, but the op is unused and is erased first".into(),
        }
    }

    pub(super) fn add(&mut self, outcome: Outcome, found: String, position: Option<usize>) {
        let finding = Finding {
            found,
            count: 1,
            positions: Vec::from_iter(position),
        };
        self.add_case(Case {
            outcome,
            count: 1,
            findings: vec![finding],
        });
    }

    fn add_case(&mut self, mut new: Case) {
        // Each op may have a refusal of its own, and a list of them all would help nobody.
        if matches!(
            new.outcome,
            Outcome::Refused(_)
                | Outcome::SnippetFails {
                    reason: Some(_),
                    ..
                }
        ) && self.cases.len() >= SHOWN_CASES
            && self.cases.iter().all(|case| case.outcome != new.outcome)
        {
            new.outcome = Outcome::Refused("the IR refuses it for yet another reason".into());
        }
        let Some(case) = (self.cases.iter_mut()).find(|case| case.outcome == new.outcome) else {
            return self.cases.push(new);
        };
        case.count += new.count;
        for new in new.findings {
            if let Some(old) = case.findings.iter_mut().find(|old| old.found == new.found) {
                old.count += new.count;
                let room = SHOWN_PLACES - old.positions.len();
                old.positions.extend(new.positions.iter().take(room));
            } else if case.findings.len() < SHOWN_FINDINGS {
                case.findings.push(new);
            }
        }
    }
}

impl Finding {
    fn render(&self, text: &mut String, locate: &dyn Fn(usize) -> String) {
        let mut indent = "    ";
        if !self.found.is_empty() {
            _ = writeln!(text, "{indent}found {}", self.found);
            indent = "      ";
        }
        for &position in &self.positions {
            _ = writeln!(text, "{indent}at {}", locate(position));
        }
        let more = self.count - self.positions.len() as u64;
        if more > 0 && !self.positions.is_empty() {
            _ = writeln!(text, "{indent}and {more} more");
        }
    }
}
