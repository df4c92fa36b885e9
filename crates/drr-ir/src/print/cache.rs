//! The text of the names, types and attributes that the printer has met.

use std::ops::Range;

use drr_runtime::Attr;
use rustc_hash::FxHashMap;

/// For each [`Kind`].
const RECENT_TEXTS: usize = 256;
const PADDED_BYTES: usize = 48;
const LONGEST_TEXT: usize = 1 << 12;
const MOST_ATTRIBUTES: usize = 1 << 14;
const MOST_BYTES: usize = 1 << 23;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    OpName,
    BareOpName,
    AttributeName,
    Type,
    OnlyResult,
    Attribute,
}

const KINDS: usize = Kind::Attribute as usize + 1;

/// Texts by their kind and the index of a handle.
pub(super) struct TextCache {
    /// Each index has one place here, where it ousts another. Only short texts get in.
    recent: Box<[Recent; KINDS * RECENT_TEXTS]>,
    spans: FxHashMap<(Kind, usize), Range<usize>>,
    bytes: Vec<u8>,
    /// What stands for the index of an attribute, whose handle has none.
    attribute_numbers: FxHashMap<Attr, usize>,
}

#[derive(Clone, Copy)]
struct Recent {
    padded: [u8; PADDED_BYTES],
    /// One more than the index, so that zero is no text.
    key: u32,
    length: u8,
}

impl Default for TextCache {
    fn default() -> Self {
        let empty = Recent {
            padded: [0; PADDED_BYTES],
            key: 0,
            length: 0,
        };
        let recent = vec![empty; KINDS * RECENT_TEXTS].try_into();
        Self {
            recent: recent.ok().expect("the lengths agree"),
            spans: FxHashMap::default(),
            bytes: Vec::new(),
            attribute_numbers: FxHashMap::default(),
        }
    }
}

impl TextCache {
    /// A padded text with its length.
    #[inline(always)]
    pub(super) fn recent(&self, kind: Kind, index: usize) -> Option<(&[u8; PADDED_BYTES], usize)> {
        let recent = &self.recent[place(kind, index)];
        (recent.key == index as u32 + 1).then_some((&recent.padded, recent.length.into()))
    }

    /// A text that is not among the recent ones.
    pub(super) fn recall(&mut self, kind: Kind, index: usize) -> Option<&[u8]> {
        let text = &self.bytes[self.spans.get(&(kind, index))?.clone()];
        let recent = &mut self.recent[place(kind, index)];
        if let Some(start) = recent.padded.get_mut(..text.len()) {
            start.copy_from_slice(text);
            (recent.key, recent.length) = (index as u32 + 1, text.len() as u8);
        }
        Some(text)
    }

    pub(super) fn insert(&mut self, kind: Kind, index: usize, text: &[u8]) {
        let start = self.bytes.len();
        if text.len() <= LONGEST_TEXT && start <= MOST_BYTES {
            self.bytes.extend_from_slice(text);
            self.spans.insert((kind, index), start..self.bytes.len());
        }
    }

    /// The index for `attribute`, unless too many others have one.
    #[inline]
    pub(super) fn number(&mut self, attribute: Attr) -> Option<usize> {
        match self.attribute_numbers.len() {
            MOST_ATTRIBUTES => self.attribute_numbers.get(&attribute).copied(),
            next => Some(*self.attribute_numbers.entry(attribute).or_insert(next)),
        }
    }
}

#[inline(always)]
fn place(kind: Kind, index: usize) -> usize {
    kind as usize * RECENT_TEXTS + index % RECENT_TEXTS
}
