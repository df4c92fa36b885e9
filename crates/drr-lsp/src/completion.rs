//! Completion. The statement being typed rarely parses, so the context comes from its text.

use std::collections::{BTreeMap, HashMap};

use drr_frontend::Analysis;
use drr_tablegen::Span;
use lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionList, CompletionTextEdit, Documentation,
    TextEdit,
};

use crate::navigation::{class_heading, def_heading};
use crate::places;
use crate::workspace::View;

pub fn complete(view: &View, offset: usize) -> CompletionList {
    let (analysis, sources) = (&view.analysis, view.sources());
    let before = sources.text(view.file)[..offset].trim_end_matches(is_word_character);
    let start = before.len() - usize::from(before.ends_with(['$', '!']));
    let typed = Span::new(view.file, start..offset);
    let wanted = sources.slice(typed).to_lowercase();
    let is_wanted = |name: &str| is_subsequence(&wanted, name);
    let mut items = match before.trim_end().chars().next_back() {
        _ if before.ends_with('$') => symbols(analysis, typed),
        _ if before.ends_with('!') => drr_tablegen::operator_names()
            .map(|name| item(name, Kind::OPERATOR, None))
            .collect(),
        previous => records(analysis, previous == Some('('), is_wanted),
    };
    items.retain(|item| is_wanted(&item.label));
    let range = places::range(sources, typed);
    for item in &mut items {
        item.text_edit = Some(CompletionTextEdit::Edit(TextEdit::new(
            range,
            item.label.clone(),
        )));
    }
    CompletionList {
        is_incomplete: false,
        items,
    }
}

/// The other `$names` of the statement around `typed`.
fn symbols(analysis: &Analysis, typed: Span) -> Vec<CompletionItem> {
    let text = analysis.loaded.sources.text(typed.file);
    let cursor = typed.start as usize;
    let starts = text.match_indices("def").map(|(at, _)| at).filter(|&at| {
        !text[..at].ends_with(|previous| is_word_character(previous) || previous == '$')
            && !text[at + 3..].starts_with(is_word_character)
    });
    let start = starts
        .clone()
        .take_while(|&at| at < cursor)
        .last()
        .unwrap_or(0);
    let end = starts.clone().find(|&at| at > cursor).unwrap_or(text.len());
    let descriptions: HashMap<u32, &str> = (analysis.symbol_uses.iter())
        .filter(|symbol| symbol.span.file == typed.file)
        .map(|symbol| (symbol.span.start, symbol.description.as_str()))
        .collect();
    let mut found: BTreeMap<&str, Option<&str>> = BTreeMap::new();
    for at in text[start..end]
        .match_indices('$')
        .map(|(at, _)| start + at)
        .filter(|&at| at != cursor)
    {
        let length = text[at + 1..]
            .find(|next| !is_word_character(next))
            .unwrap_or(text.len() - at - 1);
        // `$0` and `$_self` are placeholders of snippets, and `$_` binds nothing.
        if text[at + 1..].starts_with(|first: char| first.is_ascii_alphabetic()) {
            let description = found.entry(&text[at..=at + length]).or_default();
            *description = description.or(descriptions.get(&(at as u32)).copied());
        }
    }
    found
        .into_iter()
        .map(|(name, description)| item(name, Kind::VARIABLE, description.map(str::to_owned)))
        .collect()
}

/// Named defs and classes. Ops come first where a dag's operator goes, and constraints elsewhere.
fn records(
    analysis: &Analysis,
    is_operator: bool,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<CompletionItem> {
    let records = &analysis.loaded.records;
    let ops: HashMap<&str, _> = analysis
        .rule_set
        .ops
        .iter()
        .map(|op| (op.def_name.as_str(), op))
        .collect();
    let defs = records
        .defs()
        .filter(|def| !def.is_anonymous() && !def.is_a("Pattern"));
    let candidates = defs
        .map(|def| (def, false))
        .chain(records.classes().map(|class| (class, true)));
    let candidates = candidates
        .filter(|(record, _)| !record.name().starts_with('_') && is_wanted(record.name()));
    let items = candidates.map(|(record, is_class)| {
        let (kind, detail, is_likely) = match ops.get(record.name()) {
            _ if is_class => (
                Kind::CLASS,
                class_heading(record),
                !is_operator && record.is_a("Constraint"),
            ),
            Some(op) => (Kind::FUNCTION, op.signature(), is_operator),
            None => (
                Kind::CONSTANT,
                def_heading(record),
                !is_operator && record.is_a("Constraint"),
            ),
        };
        let summary = record
            .string("summary")
            .filter(|summary| !summary.is_empty());
        CompletionItem {
            documentation: summary.map(|summary| Documentation::String(summary.trim().to_owned())),
            sort_text: Some(format!("{}{}", u8::from(!is_likely), record.name())),
            ..item(record.name(), kind, Some(detail))
        }
    });
    items.collect()
}

fn item(label: &str, kind: Kind, detail: Option<String>) -> CompletionItem {
    CompletionItem {
        label: label.to_owned(),
        kind: Some(kind),
        detail,
        ..Default::default()
    }
}

/// The loosest match that editors use, so that the list stays complete as the author types on.
fn is_subsequence(lowercase: &str, name: &str) -> bool {
    let mut rest = name.bytes();
    lowercase
        .bytes()
        .all(|wanted| rest.any(|byte| byte.to_ascii_lowercase() == wanted))
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
