//! Which warnings are wanted.

use drr_tablegen::{Diagnostic, Loaded, Severity, suggest};

/// The code of every warning.
pub const WARNINGS: &[&str] = &[
    "ambiguous-order",
    "constant-on-left",
    "cpp-syntax",
    "endless-rewrite",
    "ignored-constraint",
    "incomplete-op",
    "maybe-absent",
    "misspelt-method",
    "never-matches",
    "shadowed-rule",
    "type-mismatch",
    "unknown-warning",
    "unused-attribute",
];

/// The code of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning(&'static str);

impl std::str::FromStr for Warning {
    type Err = String;

    fn from_str(code: &str) -> Result<Self, String> {
        let known = WARNINGS.iter().find(|known| **known == code);
        known.map(|known| Warning(known)).ok_or_else(|| {
            match suggest(code, WARNINGS.iter().copied()) {
                Some(close) => format!("there is no warning `{code}`; did you mean `{close}`?"),
                None => format!(
                    "there is no warning `{code}`; there are {}",
                    WARNINGS.join(", ")
                ),
            }
        })
    }
}

/// What to report beyond the errors and the usual warnings, and what to leave out.
#[derive(Clone, Debug, Default)]
pub struct Levels {
    /// Warnings to leave out.
    pub allowed: Vec<Warning>,
    /// Warnings to give that are off by default.
    pub wanted: Vec<Warning>,
    /// Whether to make an error of what `mlir-tblgen` 22 would refuse or miscompile.
    pub portable: bool,
}

impl Levels {
    pub(super) fn wants(&self, code: &'static str) -> bool {
        self.wanted.contains(&Warning(code))
    }

    /// Drops the warnings that these levels or a comment allow.
    pub(crate) fn apply(&self, diagnostics: &mut Vec<Diagnostic>, loaded: &Loaded) {
        let sources = &loaded.sources;
        for &span in loaded.allowances.iter().flat_map(|it| &it.codes) {
            let code = sources.slice(span);
            if !WARNINGS.contains(&code) {
                let message = format!("there is no warning `{code}`");
                let warning = Diagnostic::warning("unknown-warning", message, span);
                diagnostics.push(warning.suggesting(code, WARNINGS.iter().copied()));
            }
        }
        diagnostics.retain(|diagnostic| {
            let is_allowed = || {
                self.allowed.contains(&Warning(diagnostic.code))
                    || loaded
                        .allowances
                        .iter()
                        .any(|it| it.covers(diagnostic, sources))
            };
            diagnostic.severity != Severity::Warning || !is_allowed()
        });
    }
}
