//! The printer's buffer, with the text of the names, types and attributes that it has met.

use std::fmt;
use std::io::{self, Write};

use drr_runtime::{Aliases, Attr, Name, TextWriter, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ops::is_function;

const BUFFER_BYTES: usize = 1 << 16;
/// Cached text is padded to this length.
const SHORT_TEXT: usize = 32;
const LONGEST_CACHED_TEXT: usize = 1 << 12;
const MOST_CACHED_ATTRIBUTES: usize = 1 << 14;
const CACHE_BYTES: usize = 1 << 23;

#[derive(Clone, Copy)]
enum Kind {
    OpName,
    AttributeName,
    Type,
    OnlyResult,
    Attribute,
}

pub(crate) struct Output<'a> {
    buffer: Buffer<'a>,
    aliases: &'a Aliases,
    cache: Vec<u8>,
    /// For each [`Kind`], by the index of a handle: the start and the end of its text in `cache`.
    spans: [Vec<(u32, u32)>; 5],
    /// What stands for the index of an attribute, whose handle has none.
    attribute_numbers: FxHashMap<Attr, usize>,
    /// The names of results and of arguments, by number. Every function uses the same ones.
    value_names: [Vec<ValueName>; 2],
}

/// Padded text, whose last byte holds its length.
type ValueName = [u8; LENGTH_BYTE + 1];
const LENGTH_BYTE: usize = 15;

struct Buffer<'a> {
    bytes: Vec<u8>,
    sink: &'a mut dyn Write,
    flushes: usize,
    /// The length at which the bytes go to the sink.
    limit: usize,
    /// After the first failure, text is dropped.
    outcome: io::Result<()>,
}

impl<'a> Output<'a> {
    pub(super) fn new(sink: &'a mut dyn Write, aliases: &'a Aliases) -> Self {
        let buffer = Buffer {
            bytes: Vec::new(),
            sink,
            flushes: 0,
            limit: BUFFER_BYTES,
            outcome: Ok(()),
        };
        Self {
            buffer,
            aliases,
            cache: Vec::new(),
            spans: Default::default(),
            attribute_numbers: FxHashMap::default(),
            value_names: Default::default(),
        }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.buffer.flush();
        self.buffer.outcome
    }

    /// Keeps all text in the buffer until [`Output::release`], and gives the position.
    #[inline]
    pub(super) fn hold(&mut self) -> usize {
        self.buffer.limit = usize::MAX;
        self.position()
    }

    #[inline]
    pub(super) fn release(&mut self) {
        self.buffer.limit = BUFFER_BYTES;
    }

    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.buffer.bytes.len()
    }

    /// The text from a [position](Self::position) on.
    #[inline]
    pub(crate) fn since(&self, position: usize) -> &[u8] {
        &self.buffer.bytes[position..]
    }

    pub(super) fn truncate(&mut self, position: usize) {
        self.buffer.bytes.truncate(position);
    }

    /// Takes back the text from `position` on.
    pub(super) fn split_off(&mut self, position: usize) -> SmallVec<[u8; 64]> {
        let text = SmallVec::from_slice(&self.buffer.bytes[position..]);
        self.truncate(position);
        text
    }

    pub(super) fn put_bytes(&mut self, text: &[u8]) {
        self.buffer.bytes.extend_from_slice(text);
    }

    /// Appends a short text.
    #[inline(always)]
    pub(super) fn put(&mut self, text: &str) {
        self.buffer.bytes.extend_from_slice(text.as_bytes());
    }

    /// Appends the first `length` bytes of `padded`, which is quicker than [`put`](Self::put).
    #[inline(always)]
    pub(crate) fn put_padded(&mut self, padded: &[u8; 16], length: usize) {
        self.buffer.put_prefix(padded, length);
    }

    /// Appends `%3` or `%arg3`.
    #[inline(always)]
    pub(super) fn value_name(&mut self, is_argument: bool, number: u32) {
        let names = &mut self.value_names[usize::from(is_argument)];
        if names.len() <= number as usize {
            add_value_names(names, is_argument, number);
        }
        let name = &names[number as usize];
        self.buffer.put_prefix(name, name[LENGTH_BYTE].into());
    }

    pub(super) fn number(&mut self, number: u32) {
        self.put(itoa::Buffer::new().format(number));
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

    /// Appends text that may turn out not to exist, in which case the caller takes it back.
    pub(crate) fn try_write(
        &mut self,
        write: impl FnOnce(&mut dyn fmt::Write, &Aliases) -> fmt::Result,
    ) -> Option<()> {
        write(&mut self.buffer, self.aliases).ok()
    }

    pub(crate) fn write(&mut self, write: impl FnOnce(&mut TextWriter<'_>) -> fmt::Result) {
        let aliases = self.aliases;
        self.format(|text| write(&mut TextWriter::new(text, aliases)));
    }

    /// Appends `"name"(`.
    #[inline(always)]
    pub(super) fn open_op(&mut self, name: Name) {
        self.cached(Kind::OpName, name.index(), move |this| {
            this.write(|writer| writer.string(name.as_str().as_bytes()));
            this.put("(");
        });
    }

    /// Appends `) -> type`, the end of a signature with one result.
    #[inline(always)]
    pub(super) fn only_result(&mut self, ty: Type) {
        self.cached(Kind::OnlyResult, ty.index(), move |this| {
            let (open, close) = if is_function(ty) {
                (") -> (", ")")
            } else {
                (") -> ", "")
            };
            this.put(open);
            this.ty(ty);
            this.put(close);
        });
    }

    #[inline]
    pub(super) fn identifier(&mut self, name: Name) {
        self.cached(Kind::AttributeName, name.index(), move |this| {
            this.write(|writer| writer.identifier(name.as_str()))
        });
    }

    #[inline(always)]
    pub(super) fn ty(&mut self, ty: Type) {
        self.cached(Kind::Type, ty.index(), move |this| {
            this.write(|writer| writer.ty(ty))
        });
    }

    #[inline]
    pub(super) fn attribute(&mut self, attribute: Attr) {
        let next = self.attribute_numbers.len();
        if next >= MOST_CACHED_ATTRIBUTES && !self.attribute_numbers.contains_key(&attribute) {
            return self.write(|writer| writer.attribute(attribute));
        }
        let number = *self.attribute_numbers.entry(attribute).or_insert(next);
        self.cached(Kind::Attribute, number, move |this| {
            this.write(|writer| writer.attribute(attribute))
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
            self.separator(index);
            write(self, item);
        }
    }

    /// Appends what goes before the item of a list at `index`.
    #[inline(always)]
    pub(super) fn separator(&mut self, index: usize) {
        if index > 0 {
            self.put(", ");
            self.buffer.flush_if_full();
        }
    }

    #[inline(always)]
    fn cached(&mut self, kind: Kind, index: usize, write: impl FnOnce(&mut Self)) {
        match self.spans[kind as usize].get(index) {
            Some(&(start, end)) if end > 0 => {
                let (text, length) = (&self.cache[start as usize..], (end - start) as usize);
                match text.first_chunk::<SHORT_TEXT>() {
                    Some(chunk) if length <= SHORT_TEXT => self.buffer.put_prefix(chunk, length),
                    _ => self.buffer.bytes.extend_from_slice(&text[..length]),
                }
            }
            _ => self.write_and_cache(kind, index, write),
        }
    }

    #[cold]
    #[inline(never)]
    fn write_and_cache(&mut self, kind: Kind, index: usize, write: impl FnOnce(&mut Self)) {
        let (start, flushes) = (self.buffer.bytes.len(), self.buffer.flushes);
        write(self);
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

#[cold]
fn add_value_names(names: &mut Vec<ValueName>, is_argument: bool, last: u32) {
    let prefix = if is_argument { "%arg" } else { "%" };
    names.extend((names.len()..=last as usize).map(|number| {
        let (mut name, mut buffer) = (ValueName::default(), itoa::Buffer::new());
        let digits = buffer.format(number);
        let length = prefix.len() + digits.len();
        name[..prefix.len()].copy_from_slice(prefix.as_bytes());
        name[prefix.len()..length].copy_from_slice(digits.as_bytes());
        name[LENGTH_BYTE] = length as u8;
        name
    }));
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
        if self.bytes.len() >= self.limit {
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
