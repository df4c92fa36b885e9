//! The comment `// drr: allow(CODE, …)`, which turns warnings off in the statement after it.

use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};

/// One such comment, with what it covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// The codes that it lists.
    pub codes: Vec<Span>,
    /// The statement with all that it governs, or the name in an `include`.
    pub statement: Span,
}

impl Allowance {
    /// Whether the diagnostic has one of the codes, and points into the statement or a file that it includes.
    pub fn covers(&self, diagnostic: &Diagnostic, sources: &Sources) -> bool {
        let is_inside = |span: Span| {
            self.statement.to(span) == self.statement && span.file == self.statement.file
        };
        self.codes
            .iter()
            .any(|&code| sources.slice(code) == diagnostic.code)
            && diagnostic.labels.iter().any(|label| {
                std::iter::successors(Some(label.span), |span| sources.included_at(span.file))
                    .any(is_inside)
            })
    }
}

/// The codes in the text after a `//`, if it is an allowance. `span` is that of the text.
pub(crate) fn codes(text: &str, span: Span) -> Option<Vec<Span>> {
    let list = text
        .trim_start()
        .strip_prefix("drr:")?
        .trim_start()
        .strip_prefix("allow(")?;
    let mut start = span.end as usize - list.len();
    let codes = list.split_once(')')?.0.split(',').map(|item| {
        let code = start + item.len() - item.trim_start().len();
        start += item.len() + 1;
        Span::new(span.file, code..code + item.trim().len())
    });
    Some(codes.collect())
}
