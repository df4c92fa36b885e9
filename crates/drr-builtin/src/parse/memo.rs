//! Remembers what recent bracketed text meant. Programs repeat a few types and dictionaries.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

const SLOTS: usize = 2048;
const LONGEST_TEXT: usize = 1024;

/// A cache of bounded size for text that ends with its closing bracket. Such text means the same
/// whatever follows it, so finding it at the start of the input is enough, and its end need not be
/// searched for.
pub struct Memo<T> {
    /// For each slot, one more than its index in `entries`, or zero.
    slots: Vec<u16>,
    entries: Vec<(SmallVec<[u8; 32]>, T)>,
}

/// The slot for the text at the start of `input`, chosen by its part before the first `close`.
#[inline]
pub fn slot_of(input: &[u8], close: u8) -> Option<usize> {
    let length = memchr::memchr(close, &input[..input.len().min(LONGEST_TEXT)])?;
    Some(FxBuildHasher.hash_one(&input[..length]) as usize % SLOTS)
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            entries: Vec::new(),
        }
    }
}

impl<T: Clone> Memo<T> {
    /// The length and the meaning of the text at the start of `input`.
    #[inline]
    pub fn get(&self, slot: usize, input: &[u8]) -> Option<(usize, &T)> {
        let (text, value) = &self.entries[usize::from(self.slots.get(slot)?.checked_sub(1)?)];
        starts_with(input, text).then_some((text.len(), value))
    }

    pub fn insert(&mut self, slot: usize, text: &[u8], value: &T) {
        if text.len() > LONGEST_TEXT {
            return;
        }
        self.slots.resize(SLOTS, 0);
        if self.slots[slot] == 0 {
            self.entries.push((SmallVec::new(), value.clone()));
            self.slots[slot] = self.entries.len() as u16;
        }
        let entry = &mut self.entries[usize::from(self.slots[slot] - 1)];
        entry.0.clear();
        entry.0.extend_from_slice(text);
        entry.1.clone_from(value);
    }
}

/// Compares a word at a time, as a call to `memcmp` takes longer than most texts.
#[inline(always)]
fn starts_with(input: &[u8], text: &[u8]) -> bool {
    let Some(input) = input.get(..text.len()) else {
        return false;
    };
    let word =
        |bytes: &[u8], at: usize| u64::from_le_bytes(*bytes[at..].first_chunk().unwrap_or(&[0; 8]));
    let differing = |at| word(input, at) ^ word(text, at);
    match text.len() {
        length @ 8..=24 => differing(0) | differing(length / 2 - 4) | differing(length - 8) == 0,
        _ => input == text,
    }
}

/// Like [`slot_of`] for a short text, such as an op's name, with no call to search or to hash.
#[inline]
pub fn slot_of_short(input: &[u8], close: u8) -> Option<usize> {
    const ONES: u128 = u128::MAX / 0xFF;
    let Some(&chunk) = input.first_chunk() else {
        return slot_of(input, close);
    };
    let word = u128::from_le_bytes(chunk);
    let zero_where_closing = word ^ (ONES * u128::from(close));
    // The lowest set bit is the top bit of the first such byte.
    let marks = zero_where_closing.wrapping_sub(ONES) & !zero_where_closing & (ONES << 7);
    if marks == 0 {
        return slot_of(input, close);
    }
    Some(slot_of_number(word & (marks ^ (marks - 1))))
}

/// The slot for a text that is expected where `number` comes up.
#[inline]
pub fn slot_of_number(number: u128) -> usize {
    let mixed = number as u64 ^ ((number >> 64) as u64).rotate_left(29);
    (mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - SLOTS.ilog2())) as usize
}
