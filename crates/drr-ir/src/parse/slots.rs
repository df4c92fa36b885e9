//! Numbers that stand for the names of values, so that the text of most names is never hashed.

use drr_builtin::parse::scanner::{is_name_byte, leading_digits};
use rustc_hash::FxHashMap;

const FAMILY_SHIFT: u32 = 30;
/// The family of `%arg12`. That of `%12` is zero.
const ARGUMENT: u32 = 1;
/// The family of all other names, which are numbered in order of appearance.
const NAMED: u32 = 2;

/// How far past twice their count the numbers of a family may go and still be kept in a vector.
const LONGEST_LEAP: usize = 64;

/// A family of names and a number in it. It stands for a name, whether or not that is defined yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slot(u32);

impl Slot {
    /// The slot and the length of a name such as `%12` or `%arg12` at the start of `text`.
    #[inline(always)]
    pub(super) fn numbered(text: &[u8]) -> Option<(Self, usize)> {
        let text: &[u8; 12] = match text.first_chunk() {
            Some(chunk) => chunk,
            None => &padded(text),
        };
        let is_argument = text.starts_with(b"%arg");
        let start = 1 + 3 * usize::from(is_argument);
        let (number, digits) = leading_digits(*text[start..].first_chunk()?)?;
        // `%01` is another name than `%1`.
        let is_plain = (text[0] == b'%') & ((digits == 1) | (text[start] != b'0'));
        let goes_on = is_argument & is_name_byte(*text.get(start + digits)?);
        let family = u32::from(is_argument) * ARGUMENT;
        (is_plain & !goes_on).then_some((Self(family << FAMILY_SHIFT | number), start + digits))
    }

    /// The slot of the name that was the one with this `index` to appear.
    pub(super) fn named(index: usize) -> Self {
        Self(NAMED << FAMILY_SHIFT | index as u32)
    }

    /// The index that [`Slot::named`] was given.
    pub(super) fn name_index(self) -> Option<usize> {
        (self.0 >> FAMILY_SHIFT == NAMED).then_some(self.number() as usize)
    }

    /// The name of a [numbered](Slot::numbered) slot, without its `%`.
    pub(super) fn numbered_name(self) -> String {
        match self.0 >> FAMILY_SHIFT {
            ARGUMENT => format!("arg{}", self.number()),
            _ => self.number().to_string(),
        }
    }

    #[inline(always)]
    fn number(self) -> u32 {
        self.0 % (1 << FAMILY_SHIFT)
    }

    #[inline(always)]
    fn family(self) -> usize {
        (self.0 >> FAMILY_SHIFT) as usize
    }
}

#[cold]
fn padded<const N: usize>(text: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| text.get(index).copied().unwrap_or(0))
}

/// A map that is a vector where the numbers follow each other. They need not start at zero.
pub(super) struct SlotMap<T> {
    runs: [Run<T>; 1 << (u32::BITS - FAMILY_SHIFT)],
    /// An entry here is hidden by one in a run.
    strays: FxHashMap<Slot, T>,
}

struct Run<T> {
    first: u32,
    entries: Vec<Option<T>>,
    insertions: usize,
}

impl<T> Default for SlotMap<T> {
    fn default() -> Self {
        let run = |_| Run {
            first: 0,
            entries: Vec::new(),
            insertions: 0,
        };
        Self {
            runs: std::array::from_fn(run),
            strays: FxHashMap::default(),
        }
    }
}

impl<T: Copy> SlotMap<T> {
    #[inline(always)]
    pub(super) fn get(&self, slot: Slot) -> Option<T> {
        let run = &self.runs[slot.family()];
        match run.entries.get(slot.0.wrapping_sub(run.first) as usize) {
            Some(&Some(entry)) => Some(entry),
            _ => self.stray(slot),
        }
    }

    #[cold]
    fn stray(&self, slot: Slot) -> Option<T> {
        self.strays.get(&slot).copied()
    }

    /// Returns the entry that it replaces.
    #[inline(always)]
    pub(super) fn insert(&mut self, slot: Slot, entry: T) -> Option<T> {
        let run = &mut self.runs[slot.family()];
        run.insertions += 1;
        if slot.0.wrapping_sub(run.first) as usize == run.entries.len() && self.strays.is_empty() {
            run.entries.push(Some(entry));
            return None;
        }
        self.insert_anywhere(slot, entry)
    }

    #[inline(never)]
    fn insert_anywhere(&mut self, slot: Slot, entry: T) -> Option<T> {
        let earlier = self.get(slot);
        let run = &mut self.runs[slot.family()];
        if run.entries.is_empty() {
            run.first = slot.0;
        }
        let index = slot.0.wrapping_sub(run.first) as usize;
        if index <= 2 * run.insertions + LONGEST_LEAP {
            run.entries.resize(run.entries.len().max(index + 1), None);
            run.entries[index] = Some(entry);
        } else {
            self.strays.insert(slot, entry);
        }
        earlier
    }
}
