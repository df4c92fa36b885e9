//! The printer's buffer, with the text of the names, types and attributes that it has met.

use std::fmt;
use std::io::{self, Write};

use drr_runtime::{Aliases, Attr, Name, TextWriter, Type};

const BUFFER_BYTES: usize = 1 << 16;
/// Cached text is padded to this length.
const SHORT_TEXT: usize = 32;
const LONGEST_CACHED_TEXT: usize = 1 << 12;
const CACHE_BYTES: usize = 1 << 23;

#[derive(Clone, Copy)]
enum Kind {
    OpName,
    AttributeName,
    Type,
    Attribute,
}

pub(super) struct Output<'a> {
    buffer: Buffer<'a>,
    aliases: &'a Aliases,
    cache: Vec<u8>,
    /// For each [`Kind`], by the index of a handle: the start and the end of its text in `cache`.
    spans: [Vec<(u32, u32)>; 4],
}

struct Buffer<'a> {
    bytes: Vec<u8>,
    sink: &'a mut dyn Write,
    flushes: usize,
    /// After the first failure, text is dropped.
    outcome: io::Result<()>,
}

impl<'a> Output<'a> {
    pub(super) fn new(sink: &'a mut dyn Write, aliases: &'a Aliases) -> Self {
        let buffer = Buffer {
            bytes: Vec::new(),
            sink,
            flushes: 0,
            outcome: Ok(()),
        };
        Self {
            buffer,
            aliases,
            cache: Vec::new(),
            spans: Default::default(),
        }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.buffer.flush();
        self.buffer.outcome
    }

    /// Appends a short text.
    #[inline(always)]
    pub(super) fn put(&mut self, text: &str) {
        self.buffer.bytes.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub(super) fn number(&mut self, number: u32) {
        let (mut rest, mut digits, mut length) = (number, 0_u128, 0);
        while rest > 0 || length == 0 {
            digits = digits << 8 | u128::from(b'0' + (rest % 10) as u8);
            (rest, length) = (rest / 10, length + 1);
        }
        self.buffer.put_prefix(&digits.to_le_bytes(), length);
    }

    #[inline]
    pub(super) fn indent(&mut self, depth: usize) {
        let bytes = &mut self.buffer.bytes;
        match 2 * depth {
            length @ ..=16 => self.buffer.put_prefix(&[b' '; 16], length),
            length => bytes.resize(bytes.len() + length, b' '),
        }
    }

    #[inline]
    pub(super) fn end_line(&mut self) {
        self.put("\n");
        self.buffer.flush_if_full();
    }

    /// Appends text of any length.
    pub(super) fn format(&mut self, write: impl FnOnce(&mut dyn fmt::Write) -> fmt::Result) {
        write(&mut self.buffer).expect("the buffer takes any text");
    }

    pub(super) fn write(&mut self, write: impl FnOnce(&mut TextWriter<'_>) -> fmt::Result) {
        let aliases = self.aliases;
        self.format(|text| write(&mut TextWriter::new(text, aliases)));
    }

    #[inline]
    pub(super) fn quoted_name(&mut self, name: Name) {
        self.cached(Kind::OpName, name.index(), |writer| {
            writer.string(name.as_str().as_bytes())
        });
    }

    #[inline]
    pub(super) fn identifier(&mut self, name: Name) {
        self.cached(Kind::AttributeName, name.index(), |writer| {
            writer.identifier(name.as_str())
        });
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type) {
        self.cached(Kind::Type, ty.index(), |writer| writer.ty(ty));
    }

    #[inline]
    pub(super) fn attribute(&mut self, attribute: Attr) {
        self.cached(Kind::Attribute, attribute.index(), |writer| {
            writer.attribute(attribute)
        });
    }

    /// Appends the `items` with commas between them.
    #[inline(always)]
    pub(super) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(", ");
                self.buffer.flush_if_full();
            }
            write(self, item);
        }
    }

    #[inline(always)]
    fn cached(
        &mut self,
        kind: Kind,
        index: usize,
        write: impl Fn(&mut TextWriter<'_>) -> fmt::Result,
    ) {
        match self.spans[kind as usize].get(index) {
            Some(&(start, end)) if end > 0 => {
                let (text, length) = (&self.cache[start as usize..], (end - start) as usize);
                match text.first_chunk::<SHORT_TEXT>() {
                    Some(chunk) if length <= SHORT_TEXT => self.buffer.put_prefix(chunk, length),
                    _ => self.buffer.bytes.extend_from_slice(&text[..length]),
                }
            }
            _ => self.write_and_cache(kind, index, &write),
        }
    }

    #[cold]
    fn write_and_cache(
        &mut self,
        kind: Kind,
        index: usize,
        write: &dyn Fn(&mut TextWriter<'_>) -> fmt::Result,
    ) {
        let (start, flushes) = (self.buffer.bytes.len(), self.buffer.flushes);
        self.write(write);
        let text = self.buffer.bytes.get(start..).unwrap_or_default();
        if flushes != self.buffer.flushes
            || text.len() > LONGEST_CACHED_TEXT
            || self.cache.len() > CACHE_BYTES
        {
            return;
        }
        let spans = &mut self.spans[kind as usize];
        if spans.len() <= index {
            spans.resize(index + 1, (0, 0));
        }
        spans[index] = (
            self.cache.len() as u32,
            (self.cache.len() + text.len()) as u32,
        );
        self.cache.extend_from_slice(text);
        self.cache
            .resize(self.cache.len() + SHORT_TEXT.saturating_sub(text.len()), 0);
    }
}

impl Buffer<'_> {
    /// Appends `length` bytes of `chunk`. A copy of fixed size needs no call to `memcpy`.
    #[inline(always)]
    fn put_prefix<const N: usize>(&mut self, chunk: &[u8; N], length: usize) {
        let end = self.bytes.len() + length;
        self.bytes.extend_from_slice(chunk);
        self.bytes.truncate(end);
    }

    #[inline]
    fn flush_if_full(&mut self) {
        if self.bytes.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    #[cold]
    fn flush(&mut self) {
        if self.outcome.is_ok() {
            self.outcome = self.sink.write_all(&self.bytes);
        }
        self.bytes.clear();
        self.flushes += 1;
    }
}

impl fmt::Write for Buffer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes.extend_from_slice(text.as_bytes());
        self.flush_if_full();
        Ok(())
    }
}
