//! The process-wide tables behind [`Name`](crate::Name) and [`Type`](crate::Type).

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const RECENT_SLOTS: usize = 4096;
/// The handle of an attribute holds that of its type, beside a few bits of its own.
const MOST_ENTRIES: usize = 1 << 27;

/// An append-only set whose entries live as long as the process. An id is an index plus one.
pub(crate) struct Interner<T> {
    entries: boxcar::Vec<T>,
    /// The id last interned under each few bits of hash. A hit here takes no lock and writes
    /// nothing, so threads that ask for the same few things never contend.
    recent: [AtomicU32; RECENT_SLOTS],
    /// Hashes are kept, so that growing the table never reads an entry again.
    ids: Mutex<HashTable<(u32, NonZeroU32)>>,
}

impl<T> Interner<T> {
    pub(crate) const fn new() -> Self {
        Self {
            entries: boxcar::Vec::new(),
            recent: [const { AtomicU32::new(0) }; RECENT_SLOTS],
            ids: Mutex::new(HashTable::new()),
        }
    }

    #[inline]
    pub(crate) fn get(&self, id: NonZeroU32) -> &T {
        &self.entries[index_of(id)]
    }

    /// The id of the entry that `is_same` accepts. If there is none, `make` builds it, under the
    /// lock: it must not intern into this table.
    #[inline]
    pub(crate) fn intern(
        &self,
        hash: u64,
        is_same: impl Fn(&T) -> bool,
        make: impl FnOnce() -> T,
    ) -> NonZeroU32 {
        let recent = &self.recent[hash as usize % RECENT_SLOTS];
        if let Some(id) = NonZeroU32::new(recent.load(Ordering::Acquire))
            && is_same(self.get(id))
        {
            return id;
        }
        let id = self.find_or_add(hash, is_same, make);
        recent.store(id.get(), Ordering::Release);
        id
    }

    #[cold]
    fn find_or_add(
        &self,
        hash: u64,
        is_same: impl Fn(&T) -> bool,
        make: impl FnOnce() -> T,
    ) -> NonZeroU32 {
        let mut ids = self.ids.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = (hash ^ hash >> 32) as u32;
        // The table reads both the lowest and the highest bits.
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let entry = ids.entry(
            widen(hash),
            |&(other, id)| other == hash && is_same(self.get(id)),
            |&(other, _)| widen(other),
        );
        let add = || {
            let id = Some(self.entries.push(make()) + 1).filter(|&id| id < MOST_ENTRIES);
            let id = id.and_then(|id| NonZeroU32::new(id as u32));
            (hash, id.expect("fewer than 2^27 values are interned"))
        };
        entry.or_insert_with(add).get().1
    }
}

#[inline]
pub(crate) fn index_of(id: NonZeroU32) -> usize {
    id.get() as usize - 1
}

#[inline]
pub(crate) fn hash_of(key: impl Hash) -> u64 {
    FxBuildHasher.hash_one(key)
}

pub(crate) fn keep_slice<T: Copy>(items: &[T]) -> &'static [T] {
    Box::leak(items.into())
}

pub(crate) fn keep_str(text: &str) -> &'static str {
    Box::leak(text.into())
}
