//! Finds the uses of a name across the project, and renames them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use drr_tablegen::{Reference, Sources, Span};
use serde_json::{Value, json};

use crate::compile_commands::identity;
use crate::navigation::{name_at, names};
use crate::places::{self, Locator};
use crate::workspace::{View, Workspace};

/// A declared name, in terms that hold across analyses.
struct Subject {
    name: String,
    declared_at: (PathBuf, u32),
    /// A rule's `$name`, which no other file can use.
    is_symbol: bool,
    is_builtin: bool,
}

struct Use {
    bytes: Range<usize>,
    range: lsp_types::Range,
    is_declaration: bool,
}

/// The uses in one file, by where they start.
struct FileUses {
    text: String,
    uses: BTreeMap<usize, Use>,
}

#[derive(Default)]
struct Found {
    files: BTreeMap<PathBuf, FileUses>,
    /// The files that were analysed to find them, each with the errors in it and what it includes.
    roots: Vec<(PathBuf, usize)>,
    read: HashSet<PathBuf>,
}

pub fn references(
    workspace: &mut Workspace,
    uri: &str,
    position: lsp_types::Position,
    wants_declaration: bool,
    locator: &Locator<'_>,
) -> Option<Value> {
    let (_, found) = find(workspace, uri, position, locator)?;
    let mut locations = Vec::new();
    for (path, file) in &found.files {
        let uses = file
            .uses
            .values()
            .filter(|it| wants_declaration || !it.is_declaration);
        let uri = spelling(workspace, path);
        locations.extend(uses.map(|it| json!({ "uri": uri, "range": it.range })));
    }
    Some(locations.into())
}

/// The range of the name that a rename would start from.
pub fn prepare_rename(view: &View, offset: usize) -> Option<lsp_types::Range> {
    let name = name_at(view, offset).filter(|name| !name.target.range().is_empty())?;
    let sources = view.sources();
    (!sources.is_builtin(name.target.file))
        .then(|| places::range(sources, bare(sources, name.span)))
}

/// The `WorkspaceEdit`, or why there is none.
pub fn rename(
    workspace: &mut Workspace,
    uri: &str,
    position: lsp_types::Position,
    new: &str,
    locator: &Locator<'_>,
) -> Result<Value, String> {
    let (subject, found) = find(workspace, uri, position, locator)
        .ok_or("there is no name here that is written out where it is declared")?;
    let (old, new) = (
        &subject.name,
        new.strip_prefix('$')
            .filter(|_| subject.is_symbol)
            .unwrap_or(new),
    );
    let is_name = new
        .chars()
        .all(|it| it.is_ascii_alphanumeric() || it == '_')
        && new.contains(|it: char| it.is_ascii_alphabetic());
    if !is_name {
        return Err(format!("`{new}` is not a name"));
    }
    if subject.is_builtin {
        return Err(format!("`{old}` is built in"));
    }
    if let Some(path) = found
        .files
        .keys()
        .find(|path| !workspace.project.owns(path, &places::path(uri)))
    {
        return Err(format!(
            "`{old}` stands in {}, which is outside the workspace",
            path.display()
        ));
    }
    if new != old
        && workspace
            .view(uri)
            .is_some_and(|view| is_taken(view, &subject, new))
    {
        return Err(format!("the statement has the name `{new}` already"));
    }
    // That finds a clash, and a use that is computed, as in `!cast<Op>("Add" # kind)`.
    let edited: Vec<_> = found
        .files
        .iter()
        .map(|(path, file)| (path.clone(), file.with(new)))
        .collect();
    for (root, errors) in &found.roots {
        let Some(view) = workspace
            .view_through(root, root, &edited)
            .filter(|view| view.errors() > *errors)
        else {
            continue;
        };
        let mut messages = view
            .analysis
            .loaded
            .diagnostics
            .iter()
            .filter(|it| it.is_error())
            .map(|it| &*it.message);
        let cause = messages
            .clone()
            .find(|it| it.contains(old) || it.contains(new))
            .or(messages.next());
        return Err(format!(
            "that would break {}: {}",
            root.display(),
            cause.unwrap_or_default()
        ));
    }
    let changes = found.files.iter().filter_map(|(path, file)| {
        let edits = file
            .uses
            .values()
            .map(|it| json!({ "range": it.range, "newText": new }));
        Some((spelling(workspace, path)?, edits.collect()))
    });
    Ok(json!({ "changes": changes.collect::<serde_json::Map<_, _>>() }))
}

/// Within a statement a second meaning for a name is no error: two `$x` ask for equal values, and a variable hides a def.
fn is_taken(view: &View, subject: &Subject, new: &str) -> bool {
    let sources = view.sources();
    let uses: BTreeSet<_> = names(view)
        .filter(|name| subject.is_meant_by(sources, name))
        .map(|name| name.span)
        .collect();
    let statements = view
        .analysis
        .loaded
        .index
        .declarations
        .iter()
        .map(|it| it.span);
    let with_uses: Vec<_> = statements
        .filter(|&it| {
            uses.range(at(it, it.start)..at(it, it.end))
                .next()
                .is_some()
        })
        .collect();
    names(view).any(|Reference { span, .. }| {
        sources.slice(bare(sources, span)) == new
            && sources.slice(span).starts_with('$') == subject.is_symbol
            && with_uses
                .iter()
                .any(|it| it.file == span.file && it.range().contains(&span.range().start))
    })
}

fn at(span: Span, offset: u32) -> Span {
    Span {
        start: offset,
        end: offset,
        ..span
    }
}

fn find(
    workspace: &mut Workspace,
    uri: &str,
    position: lsp_types::Position,
    locator: &Locator<'_>,
) -> Option<(Subject, Found)> {
    let view = workspace.view(uri)?;
    let subject = Subject::at(view, places::offset(view, position))?;
    let mut found = Found::default();
    found.add(view, &subject, locator);
    if !subject.is_symbol {
        for path in workspace.files_with(&subject.name, &places::path(uri)) {
            if !found.read.contains(&identity(&path))
                && let Some(view) = workspace.best_view(&path)
            {
                found.add(&view, &subject, locator);
            }
        }
    }
    Some((subject, found))
}

impl Subject {
    fn at(view: &View, offset: usize) -> Option<Self> {
        let (sources, Reference { span, target }) = (view.sources(), name_at(view, offset)?);
        let name = sources.slice(bare(sources, span));
        (name == sources.slice(bare(sources, target))).then(|| Self {
            name: name.to_owned(),
            declared_at: place(sources, target),
            is_symbol: sources.slice(span).starts_with('$'),
            is_builtin: sources.is_builtin(target.file),
        })
    }

    fn is_meant_by(&self, sources: &Sources, name: &Reference) -> bool {
        name.target.start == self.declared_at.1
            && sources.slice(bare(sources, name.span)) == self.name
            && place(sources, name.target) == self.declared_at
    }
}

impl Found {
    fn add(&mut self, view: &View, subject: &Subject, locator: &Locator<'_>) {
        let sources = view.sources();
        self.read.extend(
            sources
                .files()
                .filter_map(|file| sources.path(file))
                .map(identity),
        );
        let errors = view
            .analysis
            .loaded
            .diagnostics
            .iter()
            .filter(|it| it.is_error());
        self.roots.push((view.root().to_owned(), errors.count()));
        for name in names(view).filter(|name| subject.is_meant_by(sources, name)) {
            let Some(path) = locator.path(sources, name.span.file) else {
                continue;
            };
            let file = self
                .files
                .entry(identity(&path))
                .or_insert_with(|| FileUses {
                    text: sources.text(name.span.file).to_owned(),
                    uses: BTreeMap::new(),
                });
            let span = bare(sources, name.span);
            let (bytes, range) = (span.range(), places::range(sources, span));
            file.uses.insert(
                bytes.start,
                Use {
                    bytes,
                    range,
                    is_declaration: name.span == name.target,
                },
            );
        }
    }
}

impl FileUses {
    fn with(&self, new: &str) -> String {
        let mut text = self.text.clone();
        for found in self.uses.values().rev() {
            text.replace_range(found.bytes.clone(), new);
        }
        text
    }
}

/// A symbol without its `$` and its `__1`.
fn bare(sources: &Sources, span: Span) -> Span {
    let Some(symbol) = sources.slice(span).strip_prefix('$') else {
        return span;
    };
    let start = span.start as usize + 1;
    Span::new(
        span.file,
        start..start + drr_frontend::split_index(symbol).0.len(),
    )
}

fn place(sources: &Sources, span: Span) -> (PathBuf, u32) {
    let path = sources.path(span.file);
    (
        path.map_or_else(|| sources.name(span.file).into(), identity),
        span.start,
    )
}

fn spelling(workspace: &Workspace, path: &Path) -> Option<String> {
    let open = workspace.uri_of(path).map(str::to_owned);
    open.or_else(|| Some(places::uri(path)?.to_string()))
}
