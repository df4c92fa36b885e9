//! Converts between paths and spans on our side, and URIs and UTF-16 positions on the editor's.

use std::fs;
use std::path::{Path, PathBuf};

use drr_tablegen::{FileId, Sources, Span};
use lsp_types::{Location, Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::workspace::View;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// Editors escape more or less than they should, so this takes any text. A document that is no file,
/// such as `untitled:1`, gets a path that no file has.
pub fn path(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file:") else {
        return Path::new("/unsaved").join(utf8_percent_encode(uri, NON_ALPHANUMERIC).to_string());
    };
    let after_host = |rest: &'_ str| rest.find('/').map(|start| rest.len() - start);
    let length = rest
        .strip_prefix("//")
        .and_then(after_host)
        .unwrap_or(rest.len());
    percent_decode_str(&rest[rest.len() - length..])
        .decode_utf8_lossy()
        .into_owned()
        .into()
}

pub fn uri(path: &Path) -> Option<Uri> {
    let path = std::path::absolute(path).ok()?;
    format!("file://{}", utf8_percent_encode(path.to_str()?, ESCAPED))
        .parse()
        .ok()
}

/// The byte at `position`, or the end of its line.
pub fn offset(view: &View, position: Position) -> usize {
    let sources = view.sources();
    let line = sources.line_range(view.file, position.line as usize);
    let mut units = 0;
    let found = sources.text(view.file)[line.clone()]
        .char_indices()
        .find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
    found.map_or(line.end, |(offset, _)| line.start + offset)
}

pub fn range(sources: &Sources, span: Span) -> Range {
    let position = |offset: u32| {
        let line = sources.line_index(span.file, offset as usize);
        let before =
            &sources.text(span.file)[sources.line_range(span.file, line).start..offset as usize];
        Position::new(line as u32, before.encode_utf16().count() as u32)
    };
    Range::new(position(span.start), position(span.end))
}

/// Gives any span a location that an editor can open.
pub struct Locator<'a> {
    builtin_dir: &'a Path,
}

impl<'a> Locator<'a> {
    pub fn new(builtin_dir: &'a Path) -> Self {
        Self { builtin_dir }
    }

    pub fn location(&self, sources: &Sources, span: Span) -> Option<Location> {
        Some(Location::new(
            uri(&self.path(sources, span.file)?)?,
            range(sources, span),
        ))
    }

    pub fn path(&self, sources: &Sources, file: FileId) -> Option<PathBuf> {
        let on_disk = sources.path(file).map(Path::to_owned);
        on_disk.or_else(|| self.write_builtin(sources, file))
    }

    fn write_builtin(&self, sources: &Sources, file: FileId) -> Option<PathBuf> {
        let (path, text) = (
            self.builtin_dir.join(sources.portable_name(file)),
            sources.text(file),
        );
        if fs::read(&path)
            .ok()
            .is_none_or(|written| written != text.as_bytes())
        {
            fs::create_dir_all(path.parent()?)
                .and_then(|()| fs::write(&path, text))
                .ok()?;
        }
        Some(path)
    }
}
