//! Errors, warnings and notes, with the places that they concern.

mod excerpt;
mod json;
mod text;

use crate::source::{Sources, Span};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is accepted, but probably not what its author meant.
    Warning,
    /// Information that the input asked for.
    Note,
}

/// A place that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// The text to underline.
    pub span: Span,
    /// What to say beside it. It may be empty.
    pub message: String,
    /// Whether this is the mistake itself, as opposed to its context.
    pub primary: bool,
}

/// An edit that may mend what a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    /// What it does, as a command.
    pub title: String,
    /// The text to replace.
    pub span: Span,
    /// What to put there.
    pub replacement: String,
}

/// One message for the author of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable kebab-case name for this kind of message.
    pub code: &'static str,
    /// What is wrong, in one line.
    pub message: String,
    /// The primary label, then the secondary ones.
    pub labels: Vec<Label>,
    /// Advice, shown below the source lines.
    pub notes: Vec<String>,
    /// Each with the text that must stand there, if that is not certain.
    fixes: Vec<(Fix, Option<String>)>,
}

impl Diagnostic {
    /// A diagnostic that concerns no particular place.
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity,
            code,
            message: message.into(),
            labels: Vec::new(),
            notes: Vec::new(),
            fixes: Vec::new(),
        }
    }

    /// An error at `span`.
    pub fn error(code: &'static str, message: impl Into<String>, span: Span) -> Self {
        Self::new(Severity::Error, code, message).at(span)
    }

    /// A warning at `span`.
    pub fn warning(code: &'static str, message: impl Into<String>, span: Span) -> Self {
        Self::new(Severity::Warning, code, message).at(span)
    }

    /// An error for what drr accepts and MLIR does not. `refuses` follows "mlir-tblgen".
    pub fn not_portable(refuses: &str, span: Span) -> Self {
        Self::error("not-portable", format!("mlir-tblgen {refuses}"), span)
    }

    pub(crate) fn at(mut self, span: Span) -> Self {
        self.labels.push(Label {
            span,
            message: String::new(),
            primary: true,
        });
        self
    }

    /// Adds a secondary label.
    #[must_use]
    pub fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label {
            span,
            message: message.into(),
            primary: false,
        });
        self
    }

    /// Adds a note.
    #[must_use]
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Adds a note with the candidate that `wrong` is most likely a misspelling of, if there is one.
    #[must_use]
    pub fn suggesting<'a>(
        self,
        wrong: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match suggest(wrong, candidates) {
            Some(name) => self
                .note(format!("did you mean `{name}`?"))
                .respelling(wrong, name),
            None => self,
        }
    }

    /// Offers to write `right` for the `wrong` that the primary label points at.
    #[must_use]
    pub fn respelling(mut self, wrong: &str, right: &str) -> Self {
        let fix = self.span().map(|span| Fix {
            title: format!("write `{right}`"),
            span,
            replacement: right.to_owned(),
        });
        self.fixes
            .extend(fix.map(|fix| (fix, Some(wrong.to_owned()))));
        self
    }

    /// Offers an edit.
    #[must_use]
    pub fn fix(
        mut self,
        title: impl Into<String>,
        span: Span,
        replacement: impl Into<String>,
    ) -> Self {
        let (title, replacement) = (title.into(), replacement.into());
        self.fixes.push((
            Fix {
                title,
                span,
                replacement,
            },
            None,
        ));
        self
    }

    /// The edits on offer. A misspelt name that was computed, and not written out, has none.
    pub fn fixes<'a>(&'a self, sources: &'a Sources) -> impl Iterator<Item = Fix> + 'a {
        self.fixes.iter().filter_map(|(fix, wrong)| {
            let mut fix = fix.clone();
            if let Some(wrong) = wrong {
                let written = sources.slice(fix.span);
                let name = written.trim_start_matches(['"', '$']);
                let start = fix.span.end as usize - name.len();
                (name.trim_end_matches('"') == wrong).then_some(())?;
                fix.span = Span::new(fix.span.file, start..start + wrong.len());
            }
            (!sources.is_builtin(fix.span.file)).then_some(fix)
        })
    }

    /// The span of the primary label.
    pub fn span(&self) -> Option<Span> {
        self.labels
            .iter()
            .find(|label| label.primary)
            .map(|label| label.span)
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The candidate that `wrong` is most likely a misspelling of.
///
/// ```
/// assert_eq!(drr_tablegen::suggest("AdOp", ["SubOp", "AddOp"]), Some("AddOp"));
/// assert_eq!(drr_tablegen::suggest("Reshape", ["SubOp", "AddOp"]), None);
/// ```
pub fn suggest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes quadratic time, and nobody types a name this long.
    if wrong.len() > 128 {
        return None;
    }
    let tolerance = (wrong.len() / 3).clamp(1, 4);
    let folded = wrong.to_lowercase();
    candidates
        .into_iter()
        .filter(|&name| name != wrong && name.len().abs_diff(wrong.len()) <= tolerance)
        .map(|name| (strsim::osa_distance(&folded, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= tolerance && distance < wrong.len())
        .min()
        .map(|(_, name)| name)
}
