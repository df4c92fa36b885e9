//! Go to definition and hover, which both start from the name under the cursor.

use drr_frontend::Analysis;
use drr_tablegen::{Record, Reference, Span};
use lsp_types::{Hover, HoverContents, Location, MarkupContent, MarkupKind};

use crate::client::Client;
use crate::places::{self, Locator};
use crate::workspace::View;

pub fn definition(view: &View, offset: usize, locator: &Locator<'_>) -> Option<Location> {
    locator.location(view.sources(), name_at(view, offset)?.target)
}

pub fn hover(view: &View, offset: usize, client: Client) -> Option<Hover> {
    let name = name_at(view, offset)?;
    let (code, prose) = describe(&view.analysis, name);
    let (kind, value) = match client.shows_markdown {
        // A `<` would start an HTML tag, and types are full of them.
        true => (
            MarkupKind::Markdown,
            format!(
                "```tablegen\n{code}\n```\n{}",
                prose.trim().replace('<', "\\<")
            ),
        ),
        false => (MarkupKind::PlainText, format!("{code}\n{}", prose.trim())),
    };
    let value = value.trim_end().to_owned();
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value }),
        range: Some(places::range(view.sources(), name.span)),
    })
}

/// Every name in every file of the analysis. A declaration refers to itself.
pub fn names(view: &View) -> impl Iterator<Item = Reference> {
    let index = &view.analysis.loaded.index;
    let symbols = view.analysis.symbol_uses.iter().map(|it| Reference {
        span: it.span,
        target: it.binding,
    });
    let statements = index.declarations.iter().filter_map(|it| it.name);
    // A field or a template argument is known only through its uses.
    let others = index
        .references
        .iter()
        .map(|it| it.target)
        .filter(|it| !it.range().is_empty());
    let declarations = statements
        .chain(others)
        .map(|span| Reference { span, target: span });
    symbols
        .chain(index.references.iter().copied())
        .chain(declarations)
}

/// The name that the cursor is in or directly after.
pub fn name_at(view: &View, offset: usize) -> Option<Reference> {
    names(view)
        .filter(|name| {
            name.span.file == view.file
                && (name.span.start..=name.span.end).contains(&(offset as u32))
        })
        .min_by_key(|name| (name.span.end as usize == offset, name.span.range().len()))
}

/// A line or two of code, and prose.
fn describe(analysis: &Analysis, name: Reference) -> (String, &str) {
    let (sources, records) = (&analysis.loaded.sources, &analysis.loaded.records);
    if let Some(symbol) = analysis
        .symbol_uses
        .iter()
        .find(|symbol| symbol.span == name.span)
    {
        return (format!("${}", symbol.name), &symbol.description);
    }
    let written = sources.slice(name.span);
    let is_meant = |record: &Record<'_>| record.span() == name.target;
    if let Some(def) = records.get(written).filter(is_meant) {
        return match analysis
            .rule_set
            .ops
            .iter()
            .find(|op| op.def_name == written)
        {
            Some(op) => (
                format!("{written} \"{}\"\n{}", op.name, op.signature()),
                &op.summary,
            ),
            None => (def_heading(def), def.string("summary").unwrap_or_default()),
        };
    }
    match records.class(written).filter(is_meant) {
        Some(class) => (class_heading(class), ""),
        None if name.target.range().is_empty() => (sources.name(name.target.file).to_owned(), ""),
        None => (line_of(analysis, name.target).to_owned(), ""),
    }
}

pub fn def_heading(def: Record<'_>) -> String {
    let class = def.classes().rfind(|class| !class.starts_with('_'));
    format!(
        "def {}{}",
        def.name(),
        class.map(|class| format!(" : {class}")).unwrap_or_default()
    )
}

pub fn class_heading(class: Record<'_>) -> String {
    let parameters: Vec<String> = class
        .parameters()
        .map(|(name, ty)| format!("{ty} {name}"))
        .collect();
    if parameters.is_empty() {
        return format!("class {}", class.name());
    }
    format!("class {}<{}>", class.name(), parameters.join(", "))
}

/// The start of the line that holds `span`.
fn line_of(analysis: &Analysis, span: Span) -> &str {
    let sources = &analysis.loaded.sources;
    let line =
        sources.text(span.file)[sources.line_range(span.file, sources.line(span) - 1)].trim();
    &line[..line.floor_char_boundary(200)]
}
