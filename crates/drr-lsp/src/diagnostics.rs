//! Diagnostics and their quick fixes, in the editor's form.

use drr_tablegen::{Diagnostic, Severity, Span};
use lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString};
use serde_json::{Value, json};

use crate::client::Client;
use crate::places::{self, Locator};
use crate::workspace::View;

/// The diagnostics that concern the file, each with where to show it: at its first label there, or
/// else at the `include` that leads to it.
pub fn of(view: &View) -> impl Iterator<Item = (&Diagnostic, Span)> {
    let sources = view.sources();
    view.analysis
        .loaded
        .diagnostics
        .iter()
        .filter_map(move |diagnostic| {
            let includes =
                std::iter::successors(diagnostic.span(), |span| sources.included_at(span.file));
            let start = (view.file == sources.root()).then(|| Span::new(view.file, 0..0));
            let mut places = diagnostic
                .labels
                .iter()
                .map(|label| label.span)
                .chain(includes)
                .chain(start);
            Some((diagnostic, places.find(|span| span.file == view.file)?))
        })
}

pub fn all(view: &View, client: Client, locator: &Locator<'_>) -> Vec<lsp::Diagnostic> {
    of(view)
        .map(|(diagnostic, anchor)| convert(view, diagnostic, anchor, client, locator))
        .collect()
}

/// The `CodeAction`s for the diagnostics that touch `range`.
pub fn quick_fixes(
    view: &View,
    uri: &str,
    range: lsp::Range,
    client: Client,
    locator: &Locator<'_>,
) -> Vec<Value> {
    let sources = view.sources();
    let (start, end) = (
        places::offset(view, range.start),
        places::offset(view, range.end),
    );
    let mut actions: Vec<Value> = Vec::new();
    for (diagnostic, anchor) in
        of(view).filter(|(_, it)| it.range().start <= end && start <= it.range().end)
    {
        for fix in diagnostic
            .fixes(sources)
            .filter(|fix| fix.span.file == view.file)
        {
            let edit = json!({ "changes": { uri: [{ "range": places::range(sources, fix.span), "newText": fix.replacement }] } });
            if actions.iter().all(|action| action["edit"] != edit) {
                actions.push(json!({
                    "title": fix.title,
                    "kind": lsp::CodeActionKind::QUICKFIX,
                    "diagnostics": [convert(view, diagnostic, anchor, client, locator)],
                    "edit": edit,
                }));
            }
        }
    }
    actions
}

fn convert(
    view: &View,
    diagnostic: &Diagnostic,
    anchor: Span,
    client: Client,
    locator: &Locator<'_>,
) -> lsp::Diagnostic {
    let sources = view.sources();
    let mut message = match diagnostic.span().filter(|span| span.file != view.file) {
        Some(span) => format!(
            "in {}: {}",
            sources.portable_name(span.file),
            diagnostic.message
        ),
        None => diagnostic.message.clone(),
    };
    let mut related = Vec::new();
    for label in diagnostic
        .labels
        .iter()
        .filter(|label| label.span != anchor || !label.message.is_empty())
    {
        if client.shows_related_places {
            let message = if label.primary {
                &diagnostic.message
            } else {
                &label.message
            };
            let location = locator.location(sources, label.span);
            related.extend(location.map(|location| DiagnosticRelatedInformation {
                location,
                message: message.clone(),
            }));
        } else if !label.primary {
            let (file, line) = (
                sources.portable_name(label.span.file),
                sources.line(label.span),
            );
            message += &format!("\n{file}:{line}: {}", label.message);
        }
    }
    for note in &diagnostic.notes {
        message.extend(["\n", note]);
    }
    lsp::Diagnostic {
        range: places::range(sources, anchor),
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(diagnostic.code.to_owned())),
        source: Some("drr".to_owned()),
        message,
        related_information: client.shows_related_places.then_some(related),
        ..Default::default()
    }
}
