//! Diagnostics in the editor's form.

use drr_frontend::Analysis;
use drr_tablegen::{Diagnostic, Severity, Sources, Span};
use lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString};

use crate::places::{self, Locator};

pub fn convert(analysis: &Analysis, locator: &Locator<'_>) -> Vec<lsp::Diagnostic> {
    let sources = &analysis.loaded.sources;
    analysis
        .loaded
        .diagnostics
        .iter()
        .map(|diagnostic| convert_one(sources, diagnostic, locator))
        .collect()
}

fn convert_one(
    sources: &Sources,
    diagnostic: &Diagnostic,
    locator: &Locator<'_>,
) -> lsp::Diagnostic {
    let anchor = anchor(sources, diagnostic);
    let mut message = match diagnostic.span().filter(|span| span.file != sources.root()) {
        Some(span) => format!(
            "in {}: {}",
            sources.portable_name(span.file),
            diagnostic.message
        ),
        None => diagnostic.message.clone(),
    };
    for note in &diagnostic.notes {
        message.extend(["\n", note]);
    }
    let others = diagnostic
        .labels
        .iter()
        .filter(|label| Some(label.span) != anchor || !label.message.is_empty());
    let related = others.filter_map(|label| {
        let message = if label.primary {
            &diagnostic.message
        } else {
            &label.message
        };
        Some(DiagnosticRelatedInformation {
            location: locator.location(sources, label.span)?,
            message: message.clone(),
        })
    });
    lsp::Diagnostic {
        range: anchor
            .map(|span| places::range(sources, span))
            .unwrap_or_default(),
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(diagnostic.code.to_owned())),
        source: Some("drr".to_owned()),
        message,
        related_information: Some(related.collect()),
        ..Default::default()
    }
}

/// Where in the document to show it: at its first label there, or else at the `include` that leads to it.
fn anchor(sources: &Sources, diagnostic: &Diagnostic) -> Option<Span> {
    let includes = std::iter::successors(diagnostic.span(), |span| sources.included_at(span.file));
    diagnostic
        .labels
        .iter()
        .map(|label| label.span)
        .chain(includes)
        .find(|span| span.file == sources.root())
}
