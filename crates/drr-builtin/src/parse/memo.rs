//! Remembers what recent bracketed text meant. Programs repeat a few types and dictionaries.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

const SLOTS: usize = 2048;
const LONGEST_TEXT: usize = 1024;

/// A cache of bounded size for text that ends with its closing bracket. Such text means the same
/// whatever follows it, so finding it at the start of the input is enough, and its end need not be
/// searched for.
pub struct Memo<T> {
    /// For each slot, one more than its index in `entries`, or zero.
    slots: Vec<u16>,
    entries: Vec<(Vec<u8>, T)>,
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
        input.starts_with(text).then_some((text.len(), value))
    }

    pub fn insert(&mut self, slot: usize, text: &[u8], value: &T) {
        if text.len() > LONGEST_TEXT {
            return;
        }
        self.slots.resize(SLOTS, 0);
        if self.slots[slot] == 0 {
            self.entries.push((Vec::new(), value.clone()));
            self.slots[slot] = self.entries.len() as u16;
        }
        let entry = &mut self.entries[usize::from(self.slots[slot] - 1)];
        text.clone_into(&mut entry.0);
        entry.1.clone_from(value);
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
    let text = word & (marks ^ (marks - 1));
    let mixed =
        (text as u64 ^ ((text >> 64) as u64).rotate_left(29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    Some((mixed >> (u64::BITS - SLOTS.ilog2())) as usize)
}
