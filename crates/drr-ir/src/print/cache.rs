//! The text of the names, types and attributes that the printer has met.

use std::ops::Range;

use drr_runtime::Attr;
use rustc_hash::FxHashMap;

const SHORT_BYTES: usize = 32;
const SIGNATURE_BYTES: usize = 80;
const LONGEST_TEXT: usize = 1 << 12;
const MOST_ATTRIBUTES: usize = 1 << 14;
const MOST_BYTES: usize = 1 << 23;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    OpName,
    BareOpName,
    AttributeName,
    Type,
    Attribute,
}

/// Texts by their kind and the index of a handle.
#[derive(Default)]
pub(super) struct TextCache {
    recent: RecentTexts<SHORT_BYTES>,
    pub(super) signatures: RecentTexts<SIGNATURE_BYTES>,
    spans: FxHashMap<u64, Range<usize>>,
    bytes: Vec<u8>,
    /// What stands for the index of an attribute, whose handle has none.
    attribute_numbers: FxHashMap<Attr, usize>,
}

impl TextCache {
    /// A padded text with its length.
    #[inline(always)]
    pub(super) fn recent(&self, kind: Kind, index: usize) -> Option<(&[u8; SHORT_BYTES], usize)> {
        self.recent.get(key(kind, index))
    }

    /// A text that is not among the recent ones.
    pub(super) fn recall(&mut self, kind: Kind, index: usize) -> Option<&[u8]> {
        let text = &self.bytes[self.spans.get(&key(kind, index))?.clone()];
        self.recent.insert(key(kind, index), text);
        Some(text)
    }

    pub(super) fn insert(&mut self, kind: Kind, index: usize, text: &[u8]) {
        let start = self.bytes.len();
        if text.len() <= LONGEST_TEXT && start <= MOST_BYTES {
            self.bytes.extend_from_slice(text);
            self.spans.insert(key(kind, index), start..self.bytes.len());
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
fn key(kind: Kind, index: usize) -> u64 {
    (kind as u64) << u32::BITS | index as u64
}

const PLACES: usize = 512;

/// Texts of up to `N` bytes, padded so that they are quick to copy. Each key has one place, where it
/// ousts another.
pub(super) struct RecentTexts<const N: usize>(Box<[Recent<N>; PLACES]>);

#[derive(Clone, Copy)]
struct Recent<const N: usize> {
    padded: [u8; N],
    key: u64,
    length: u8,
}

impl<const N: usize> Default for RecentTexts<N> {
    fn default() -> Self {
        let empty = Recent {
            padded: [0; N],
            key: u64::MAX,
            length: 0,
        };
        Self(
            vec![empty; PLACES]
                .try_into()
                .ok()
                .expect("the lengths agree"),
        )
    }
}

impl<const N: usize> RecentTexts<N> {
    /// A padded text with its length.
    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<(&[u8; N], usize)> {
        let recent = &self.0[place(key)];
        (recent.key == key).then_some((&recent.padded, recent.length.into()))
    }

    pub(super) fn insert(&mut self, key: u64, text: &[u8]) {
        let recent = &mut self.0[place(key)];
        if let Some(start) = recent.padded.get_mut(..text.len()) {
            start.copy_from_slice(text);
            (recent.key, recent.length) = (key, text.len() as u8);
        }
    }
}

#[inline(always)]
fn place(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - PLACES.ilog2())) as usize
}
