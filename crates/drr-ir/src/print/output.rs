//! The printer's buffer, with the text of the names, types and attributes that it has met.

use std::fmt;
use std::io::{self, Write};

use drr_runtime::{Aliases, Attr, AttrClass, Name, TextWriter, Type};
use smallvec::SmallVec;

use super::cache::{Kind, TextCache};

const BUFFER_BYTES: usize = 1 << 16;

pub(crate) struct Output<'a> {
    buffer: Buffer<'a>,
    aliases: &'a Aliases,
    cache: TextCache,
    /// The names of results and of arguments, by number. Every function uses the same ones.
    value_names: [Vec<ValueName>; 2],
}

/// Padded text, whose last byte holds its length.
type ValueName = [u8; LENGTH_BYTE + 1];
const LENGTH_BYTE: usize = 15;

struct Buffer<'a> {
    bytes: Vec<u8>,
    /// Without one, all text stays in `bytes`.
    sink: Option<&'a mut dyn Write>,
    flushes: usize,
    /// The length at which the bytes go to the sink.
    limit: usize,
    /// After the first failure, text is dropped.
    outcome: io::Result<()>,
}

impl<'a> Output<'a> {
    /// Appends to `bytes`, which go to the `sink` from time to time.
    pub(super) fn new(
        bytes: Vec<u8>,
        sink: Option<&'a mut dyn Write>,
        aliases: &'a Aliases,
    ) -> Self {
        let buffer = Buffer {
            bytes,
            sink,
            flushes: 0,
            limit: BUFFER_BYTES,
            outcome: Ok(()),
        };
        Self {
            buffer,
            aliases,
            cache: TextCache::default(),
            value_names: Default::default(),
        }
    }

    /// Gives the text that no sink has taken.
    pub(super) fn finish(mut self) -> io::Result<Vec<u8>> {
        self.buffer.flush();
        self.buffer.outcome.map(|()| self.buffer.bytes)
    }

    /// Keeps all text in the buffer until [`Output::release`], and gives the position.
    #[inline]
    pub(super) fn hold(&mut self) -> usize {
        self.buffer.limit = usize::MAX;
        self.position()
    }

    #[inline]
    pub(super) fn release(&mut self) {
        if self.buffer.sink.is_some() {
            self.buffer.limit = BUFFER_BYTES;
        }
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

    #[inline(always)]
    pub(crate) fn truncate(&mut self, position: usize) {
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

    /// Appends an op's name as custom syntax has it.
    #[inline(always)]
    pub(super) fn bare_op(&mut self, name: Name) {
        self.cached(Kind::BareOpName, name.index(), move |this| {
            this.put(name.as_str())
        });
    }

    /// Appends the text that `write` gives for all ops with this `key`.
    #[inline(always)]
    pub(super) fn signature(&mut self, key: u64, write: impl FnOnce(&mut Self)) {
        match self.cache.signatures.get(key) {
            Some((padded, length)) => self.buffer.put_prefix(padded, length),
            None => self.new_signature(key, write),
        }
    }

    #[cold]
    #[inline(never)]
    fn new_signature(&mut self, key: u64, write: impl FnOnce(&mut Self)) {
        if let Some(start) = self.unflushed(write) {
            self.cache
                .signatures
                .insert(key, &self.buffer.bytes[start..]);
        }
    }

    #[inline(always)]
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
        // Integers seldom repeat, and are written sooner than they are looked up.
        if attribute.class() == AttrClass::Integer
            && !self.has_alias(attribute)
            && let Some((value, ty)) = attribute.as_i64().zip(attribute.ty())
            && ty.bit_width().is_some_and(|width| width > 1)
        {
            self.put(itoa::Buffer::new().format(value));
            self.put(" : ");
            return self.ty(ty);
        }
        self.other_attribute(attribute);
    }

    #[inline(never)]
    fn other_attribute(&mut self, attribute: Attr) {
        let write = move |this: &mut Self| this.write(|writer| writer.attribute(attribute));
        match self.cache.number(attribute) {
            Some(number) => self.cached(Kind::Attribute, number, write),
            None => write(self),
        }
    }

    #[inline]
    pub(crate) fn has_alias(&self, attribute: Attr) -> bool {
        self.aliases.attributes.contains_key(&attribute)
    }

    pub(crate) fn aliases(&self) -> &'a Aliases {
        self.aliases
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
        match self.cache.recent(kind, index) {
            Some((padded, length)) => self.buffer.put_prefix(padded, length),
            None => self.recall_or_write(kind, index, write),
        }
    }

    #[cold]
    #[inline(never)]
    fn recall_or_write(&mut self, kind: Kind, index: usize, write: impl FnOnce(&mut Self)) {
        if let Some(text) = self.cache.recall(kind, index) {
            return self.buffer.bytes.extend_from_slice(text);
        }
        if let Some(start) = self.unflushed(write) {
            self.cache.insert(kind, index, &self.buffer.bytes[start..]);
        }
    }

    /// Runs `write`, and gives the position of its text if all of that is still in the buffer.
    fn unflushed(&mut self, write: impl FnOnce(&mut Self)) -> Option<usize> {
        let (start, flushes) = (self.position(), self.buffer.flushes);
        write(self);
        (flushes == self.buffer.flushes).then_some(start)
    }
}

/// Each name is an earlier one with one more digit.
#[cold]
fn add_value_names(names: &mut Vec<ValueName>, is_argument: bool, last: u32) {
    const LENGTH_SHIFT: usize = 8 * LENGTH_BYTE;
    let prefix = match is_argument {
        true => u128::from(u32::from_le_bytes(*b"%arg")) | 4 << LENGTH_SHIFT,
        false => u128::from(b'%') | 1 << LENGTH_SHIFT,
    };
    for tens in names.len() / 10..=last as usize / 10 + 10 {
        let stem = match tens {
            0 => prefix,
            _ => u128::from_le_bytes(names[tens]),
        };
        let shift = 8 * (stem >> LENGTH_SHIFT);
        let name =
            |digit| (stem + (u128::from(digit) << shift) + (1 << LENGTH_SHIFT)).to_le_bytes();
        names.extend(b"0123456789".map(name));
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
        if self.bytes.len() >= self.limit {
            self.flush();
        }
    }

    #[cold]
    fn flush(&mut self) {
        let Some(sink) = &mut self.sink else {
            self.limit = usize::MAX;
            return;
        };
        if self.outcome.is_ok() {
            self.outcome = sink.write_all(&self.bytes);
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
