//! Source files, and places in them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::UTF_8;

/// One of the files in [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

impl FileId {
    pub(crate) const ROOT: Self = Self(0);
}

/// A range of bytes in [`Sources::text`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The file that holds the bytes.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The span of `bytes` in `file`.
    pub fn new(file: FileId, bytes: Range<usize>) -> Self {
        Self {
            file,
            start: bytes.start as u32,
            end: bytes.end as u32,
        }
    }

    /// The smallest span that covers both, or `self` if they lie in different files.
    #[must_use]
    pub fn to(self, other: Self) -> Self {
        if self.file != other.file {
            return self;
        }
        Self {
            file: self.file,
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    /// The bytes, for slicing.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Every file that was read. Texts have no byte order mark, and their lines end in `\n` alone
/// unless [`Options::keep_crlf`](crate::Options::keep_crlf) is set.
#[derive(Debug)]
pub struct Sources {
    files: Vec<File>,
    absent_paths: BTreeSet<PathBuf>,
    keeps_crlf: bool,
    /// Whether a file had bytes that are not of its encoding. Each became U+FFFD.
    has_lost_bytes: bool,
}

/// Where a file's text came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Provenance {
    Disk(PathBuf),
    Overlay(PathBuf),
    Builtin(&'static str),
}

#[derive(Debug)]
struct File {
    provenance: Provenance,
    name: String,
    portable_name: String,
    text: String,
    /// For each byte that was dropped, the offset in `text` of the byte after it.
    dropped: Vec<u32>,
    had_byte_order_mark: bool,
    included_at: Option<Span>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Sources {
    pub(crate) fn new(keeps_crlf: bool) -> Self {
        Self {
            files: Vec::new(),
            absent_paths: BTreeSet::new(),
            keeps_crlf,
            has_lost_bytes: false,
        }
    }

    /// The file that was given to [`load`](crate::load).
    pub fn root(&self) -> FileId {
        FileId::ROOT
    }

    /// All files, in the order in which they were first read.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The name to show in diagnostics.
    pub fn name(&self, file: FileId) -> &str {
        &self.file(file).name
    }

    /// A name that is the same on every machine: as written in the `include`, or the root's file name.
    pub fn portable_name(&self, file: FileId) -> &str {
        &self.file(file).portable_name
    }

    /// The file's path, unless it is built in.
    pub fn path(&self, file: FileId) -> Option<&Path> {
        match &self.file(file).provenance {
            Provenance::Disk(path) | Provenance::Overlay(path) => Some(path),
            Provenance::Builtin(_) => None,
        }
    }

    /// Whether the file is one of [`Options::builtin_files`](crate::Options::builtin_files).
    pub fn is_builtin(&self, file: FileId) -> bool {
        self.path(file).is_none()
    }

    /// The `include` that first read the file.
    pub fn included_at(&self, file: FileId) -> Option<Span> {
        self.file(file).included_at
    }

    /// Every file that was read from disk.
    pub fn disk_paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter_map(|file| match &file.provenance {
            Provenance::Disk(path) => Some(path.as_path()),
            Provenance::Overlay(_) | Provenance::Builtin(_) => None,
        })
    }

    /// Every place where an include was looked for in vain. A new file there would be read instead.
    pub fn absent_paths(&self) -> impl Iterator<Item = &Path> {
        self.absent_paths.iter().map(PathBuf::as_path)
    }

    /// The whole text of a file.
    pub fn text(&self, file: FileId) -> &str {
        &self.file(file).text
    }

    /// The text under a span.
    pub fn slice(&self, span: Span) -> &str {
        &self.text(span.file)[span.range()]
    }

    /// The line on which a span starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.line_index(span.file, span.start as usize) + 1
    }

    /// The line that holds a byte, counted from 0.
    pub fn line_index(&self, file: FileId, offset: usize) -> usize {
        self.line_starts(file)
            .partition_point(|&start| start as usize <= offset)
            - 1
    }

    /// The bytes of a line without its ending. A line past the last is empty.
    pub fn line_range(&self, file: FileId, index: usize) -> Range<usize> {
        let starts = self.line_starts(file);
        let length = self.text(file).len();
        let start = starts.get(index).map_or(length, |&start| start as usize);
        let end = starts
            .get(index + 1)
            .map_or(length, |&next| next as usize - 1);
        start..end - usize::from(self.text(file)[start..end].ends_with('\r'))
    }

    pub(crate) fn had_byte_order_mark(&self, file: FileId) -> bool {
        self.file(file).had_byte_order_mark
    }

    pub(crate) fn has_lost_bytes(&self) -> bool {
        self.has_lost_bytes
    }

    /// The offset that a byte has in the file as it was saved, if that was as UTF-8.
    pub(crate) fn saved_offset(&self, file: FileId, offset: u32) -> usize {
        offset as usize
            + self
                .file(file)
                .dropped
                .partition_point(|&next| next <= offset)
    }

    pub(crate) fn add(
        &mut self,
        provenance: Provenance,
        portable_name: &str,
        saved: Vec<u8>,
        included_at: Option<Span>,
    ) -> FileId {
        let name = match &provenance {
            Provenance::Disk(path) | Provenance::Overlay(path) => path.display().to_string(),
            Provenance::Builtin(name) => format!("<built-in>/{name}"),
        };
        let (decoded, encoding, has_lost_bytes) = UTF_8.decode(&saved);
        self.has_lost_bytes |= has_lost_bytes;
        // A byte that is not UTF-8 becomes three, so only a mark makes the text shorter.
        let mark = if encoding == UTF_8 {
            saved.len().saturating_sub(decoded.len())
        } else {
            0
        };
        let had_byte_order_mark = mark > 0 || encoding != UTF_8;
        let (text, dropped) = normalize(decoded.into_owned(), self.keeps_crlf);
        let dropped = std::iter::repeat_n(0, mark).chain(dropped).collect();
        self.files.push(File {
            provenance,
            name,
            portable_name: portable_name.to_owned(),
            text,
            dropped,
            had_byte_order_mark,
            included_at,
            line_starts: OnceLock::new(),
        });
        FileId(self.files.len() as u32 - 1)
    }

    pub(crate) fn add_absent(&mut self, path: &Path) {
        self.absent_paths.insert(path.to_owned());
    }

    fn file(&self, file: FileId) -> &File {
        &self.files[file.0 as usize]
    }

    fn line_starts(&self, file: FileId) -> &[u32] {
        let file = self.file(file);
        file.line_starts.get_or_init(|| {
            let ends = memchr::memchr_iter(b'\n', file.text.as_bytes());
            std::iter::once(0)
                .chain(ends.map(|end| end as u32 + 1))
                .collect()
        })
    }
}

/// Drops the `\r` of each `\r\n`, unless they are kept, and says where they were.
/// A `\r` on its own ends a line too, and becomes `\n`.
fn normalize(saved: String, keeps_crlf: bool) -> (String, Vec<u32>) {
    let mut bytes = saved.into_bytes();
    let (paired, lone): (Vec<_>, Vec<_>) =
        memchr::memchr_iter(b'\r', &bytes).partition(|&at| bytes.get(at + 1) == Some(&b'\n'));
    lone.into_iter().for_each(|at| bytes[at] = b'\n');
    let returns = paired.into_iter().filter(|_| !keeps_crlf);
    let mut dropped: Vec<u32> = returns.map(|at| at as u32).collect();
    // The text moves within its buffer, as a second one would cost more in page faults than all of this.
    for earlier in 0..dropped.len() {
        let at = dropped[earlier] as usize;
        let next = dropped
            .get(earlier + 1)
            .map_or(bytes.len(), |&next| next as usize);
        bytes.copy_within(at + 1..next, at - earlier);
        dropped[earlier] -= earlier as u32;
    }
    bytes.truncate(bytes.len() - dropped.len());
    (
        String::from_utf8(bytes).expect("only whole characters were dropped"),
        dropped,
    )
}
