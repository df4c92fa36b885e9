//! Go to definition and hover, which both start from the name under the cursor.

use drr_frontend::Analysis;
use drr_tablegen::{Record, Reference, Span};
use lsp_types::{Hover, HoverContents, Location, MarkupContent, MarkupKind};

use crate::places::{self, Locator};

pub fn definition(analysis: &Analysis, offset: usize, locator: &Locator<'_>) -> Option<Location> {
    locator.location(&analysis.loaded.sources, name_at(analysis, offset)?.target)
}

pub fn hover(analysis: &Analysis, offset: usize) -> Option<Hover> {
    let name = name_at(analysis, offset)?;
    let value = describe(analysis, name);
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent {
            kind: MarkupKind::Markdown,
            value,
        }),
        range: Some(places::range(&analysis.loaded.sources, name.span)),
    })
}

/// The name that the cursor is in or directly after. A declaration refers to itself.
fn name_at(analysis: &Analysis, offset: usize) -> Option<Reference> {
    let index = &analysis.loaded.index;
    let symbols = analysis.symbol_uses.iter().map(|it| Reference {
        span: it.span,
        target: it.binding,
    });
    let declarations = index
        .declarations
        .iter()
        .filter_map(|it| it.name)
        .map(|span| Reference { span, target: span });
    let root = analysis.loaded.sources.root();
    symbols
        .chain(index.references.iter().copied())
        .chain(declarations)
        .filter(|name| {
            name.span.file == root && (name.span.start..=name.span.end).contains(&(offset as u32))
        })
        .min_by_key(|name| (name.span.end as usize == offset, name.span.range().len()))
}

fn describe(analysis: &Analysis, name: Reference) -> String {
    let (sources, records) = (&analysis.loaded.sources, &analysis.loaded.records);
    if let Some(symbol) = analysis
        .symbol_uses
        .iter()
        .find(|symbol| symbol.span == name.span)
    {
        return markdown(&format!("${}", symbol.name), &symbol.description);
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
            Some(op) => markdown(
                &format!("{written} \"{}\"\n{}", op.name, op.signature()),
                &op.summary,
            ),
            None => markdown(&def_heading(def), def.string("summary").unwrap_or_default()),
        };
    }
    match records.class(written).filter(is_meant) {
        Some(class) => markdown(&class_heading(class), ""),
        None if name.target.range().is_empty() => markdown(sources.name(name.target.file), ""),
        None => markdown(line_of(analysis, name.target), ""),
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

fn markdown(code: &str, prose: &str) -> String {
    // A `<` would start an HTML tag, and types are full of them.
    let prose = prose.trim().replace('<', "\\<");
    format!("```tablegen\n{code}\n```\n{prose}")
        .trim_end()
        .to_owned()
}
