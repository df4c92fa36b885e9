//! Many short lists in one vector.

use std::ops::Range;

/// The place of one list in a [`Pool`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub start: u32,
    pub len: u32,
}

impl Run {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// A freed list is reused for the next one of the same length.
#[derive(Clone, Debug)]
pub(super) struct Pool<T> {
    pub items: Vec<T>,
    /// For each length, the starts of the freed lists.
    free: Vec<Vec<u32>>,
}

/// Longer lists are too rare for their lengths to recur.
const LONGEST_REUSED: usize = 64;

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<T: Copy> Pool<T> {
    /// Makes room for `len` items, which hold `filler` or stale items until they are written.
    #[inline]
    pub fn allocate(&mut self, len: usize, filler: T) -> Run {
        let start = self
            .free
            .get_mut(len)
            .and_then(Vec::pop)
            .unwrap_or_else(|| {
                let start = self.items.len();
                self.items.resize(start + len, filler);
                start as u32
            });
        Run {
            start,
            len: len as u32,
        }
    }

    /// Stores a list of one item, and returns where.
    #[inline]
    pub fn add_one(&mut self, item: T) -> u32 {
        let Some(start) = self.free.get_mut(1).and_then(Vec::pop) else {
            self.items.push(item);
            return self.items.len() as u32 - 1;
        };
        self.items[start as usize] = item;
        start
    }

    #[inline]
    pub fn release(&mut self, run: Run) {
        let len = run.len as usize;
        if (1..=LONGEST_REUSED).contains(&len) {
            if self.free.len() <= len {
                self.free.resize_with(len + 1, Vec::new);
            }
            self.free[len].push(run.start);
        }
    }
}
