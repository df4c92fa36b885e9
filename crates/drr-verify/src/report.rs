//! The verdicts, and how they read.

use std::fmt;

use drr_runtime::Attr;

use crate::outline::Rule;
use crate::text::{counted, list};

/// What was found of each rule, in the order of the file. `Display` gives what `drr verify` prints.
#[derive(Debug)]
pub struct Report {
    /// One for each rule that was checked.
    pub rules: Vec<RuleReport>,
}

/// What was found of one rule.
#[derive(Debug)]
pub struct RuleReport {
    pub(crate) rule: &'static Rule,
    /// Whether it is right.
    pub verdict: Verdict,
}

/// Whether a rule keeps what programs compute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing was found, in as much as the text says was tried.
    Holds(String),
    /// It does not.
    Wrong(Finding),
    /// The search could not tell, for this reason.
    Unchecked(String),
}

/// The smallest program found that a rule gets wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What the rule does, in words that follow its name.
    pub problem: String,
    /// A `func.func`.
    pub before: String,
    /// The same once it is rewritten, unless the compiler gave no program.
    pub after: Option<String>,
    /// An attribute or `poison` for each argument, unless the result is invalid whatever they are.
    pub inputs: Vec<String>,
    /// What each of the two programs gives on the inputs.
    pub results: Option<[String; 2]>,
}

impl Report {
    /// Panics with the findings and the reasons, unless every rule holds.
    #[track_caller]
    pub fn assert_all_hold(&self) {
        self.assert(|verdict| matches!(verdict, Verdict::Holds(_)));
    }

    /// Panics with the findings if a rule is wrong. Rules may be unchecked.
    #[track_caller]
    pub fn assert_none_wrong(&self) {
        self.assert(|verdict| !matches!(verdict, Verdict::Wrong(_)));
    }

    /// How many rules have each verdict, in one line.
    pub fn summary(&self) -> String {
        let count = |word| {
            self.rules
                .iter()
                .filter(|rule| rule.verdict.word() == word)
                .count()
        };
        let verb = if count("holds") == 1 { "holds" } else { "hold" };
        let (holds, wrong, unchecked) = (count("holds"), count("wrong"), count("unchecked"));
        format!(
            "{}: {holds} {verb}, {wrong} wrong, {unchecked} unchecked",
            counted(self.rules.len(), "rule")
        )
    }

    #[track_caller]
    fn assert(&self, is_fine: fn(&Verdict) -> bool) {
        let others = self.rules.iter().filter(|rule| !is_fine(&rule.verdict));
        let text: String = others.map(RuleReport::to_string).collect();
        assert!(text.is_empty(), "\n{text}{}", self.summary());
    }
}

impl RuleReport {
    /// The name of the rule, or `FILE:LINE` if it has none.
    pub fn name(&self) -> &'static str {
        self.rule.name
    }
}

impl Verdict {
    /// `holds`, `wrong` or `unchecked`.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Holds(_) => "holds",
            Self::Wrong(_) => "wrong",
            Self::Unchecked(_) => "unchecked",
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.iter().try_for_each(|rule| rule.fmt(f))?;
        writeln!(f, "{}", self.summary())
    }
}

/// One line, or for a wrong rule an error in the manner of `drr check`.
impl fmt::Display for RuleReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rule {
            name, file, line, ..
        } = self.rule;
        let finding = match &self.verdict {
            Verdict::Holds(text) | Verdict::Unchecked(text) => {
                return writeln!(f, "{}: {name}: {text}", self.verdict.word());
            }
            Verdict::Wrong(finding) => finding,
        };
        let [start, marked, end] = self.rule.excerpt;
        let column = start.chars().count() + 1;
        let margin = " ".repeat(line.to_string().len());
        let indent: String = start
            .chars()
            .map(|mark| if mark == '\t' { mark } else { ' ' })
            .collect();
        writeln!(f, "error[wrong-rule]: `{name}` {}", finding.problem)?;
        writeln!(
            f,
            "{margin} ┌─ {file}:{line}:{column}\n{margin} │\n{line} │ {start}{marked}{end}"
        )?;
        writeln!(
            f,
            "{margin} │ {indent}{}\n",
            "^".repeat(marked.chars().count().max(1))
        )?;
        // The rest is an MLIR file.
        write!(
            f,
            "{}{}",
            finding.before,
            finding.after.as_deref().unwrap_or_default()
        )?;
        if let Some([before, after]) = &finding.results {
            let inputs = finding.inputs.iter().enumerate();
            let inputs =
                list(inputs.map(|(index, input)| format!("%arg{index} = {}", explained(input))));
            if !inputs.is_empty() {
                writeln!(f, "// With {inputs}")?;
            }
            writeln!(
                f,
                "// @before gives {}\n// @after gives {}",
                explained(before),
                explained(after)
            )?;
        }
        writeln!(f)
    }
}

/// MLIR writes some floats by their bits.
fn explained(value: &str) -> String {
    match value.parse().ok().and_then(Attr::as_f64) {
        Some(number) if value.starts_with("0x") => format!("{value} ({number:?})"),
        _ => value.to_owned(),
    }
}
