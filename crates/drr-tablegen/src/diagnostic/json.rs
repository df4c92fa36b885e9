//! Diagnostics in the JSON shape of rustc's.

use serde_json::{Value, json};

use super::excerpt::{column, shorten, window};
use super::{Diagnostic, Label, Severity};
use crate::source::Sources;

impl Diagnostic {
    /// The diagnostic as one line of JSON, in the shape of `rustc --error-format json`.
    pub fn to_json(&self, sources: &Sources) -> String {
        let level = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        let spans: Vec<Value> = self
            .labels
            .iter()
            .map(|label| span(sources, label))
            .collect();
        let child = |level: &str, message: &str, spans: &[Value]| {
            json!({
                "message": shorten(message),
                "code": null,
                "level": level,
                "spans": spans,
                "children": [],
                "rendered": null,
            })
        };
        let notes = self.notes.iter().map(|note| child("note", note, &[]));
        let fixes = self.fixes(sources).map(|fix| {
            let label = Label {
                span: fix.span,
                message: String::new(),
                primary: true,
            };
            let mut span = span(sources, &label);
            span["suggested_replacement"] = fix.replacement.into();
            span["suggestion_applicability"] = "MaybeIncorrect".into();
            child("help", &fix.title, &[span])
        });
        json!({
            "$message_type": "diagnostic",
            "message": shorten(&self.message),
            "code": { "code": self.code, "explanation": null },
            "level": level,
            "spans": spans,
            "children": notes.chain(fixes).collect::<Vec<_>>(),
            "rendered": self.render(sources, false),
        })
        .to_string()
    }
}

fn span(sources: &Sources, label: &Label) -> Value {
    let file = label.span.file;
    let locate = |offset: u32| {
        let index = sources.line_index(file, offset as usize);
        let range = sources.line_range(file, index);
        (
            index + 1,
            offset as usize - range.start,
            &sources.text(file)[range],
        )
    };
    let (line_start, start, first_line) = locate(label.span.start);
    let (line_end, end, last_line) = locate(label.span.end);
    let lines = (line_start..=line_end).map(|number| {
        let line = &sources.text(file)[sources.line_range(file, number - 1)];
        let start = if number == line_start { start } else { 0 };
        let end = if number == line_end { end } else { line.len() };
        let kept = window(line, start);
        let shown = &line[kept.clone()];
        json!({
            "text": shown,
            "highlight_start": column(shown, start - kept.start),
            "highlight_end": column(shown, end - kept.start),
        })
    });
    json!({
        "file_name": sources.name(file),
        "byte_start": sources.saved_offset(file, label.span.start),
        "byte_end": sources.saved_offset(file, label.span.end),
        "line_start": line_start,
        "line_end": line_end,
        "column_start": column(first_line, start),
        "column_end": column(last_line, end),
        "is_primary": label.primary,
        "text": lines.collect::<Vec<_>>(),
        "label": (!label.message.is_empty()).then(|| shorten(&label.message)),
        "suggested_replacement": null,
        "suggestion_applicability": null,
        "expansion": null,
    })
}
