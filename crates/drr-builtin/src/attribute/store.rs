//! The table of the attributes that do not fit in a handle.
//!
//! A lasting entry is read with no lock. A leased one is counted, and its slot is used again.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;

use super::{Attr, AttrKind, Form, lease};
use crate::shared::Lifetime;

/// The first small attributes are made lasting even in a scope. They are the strides and the names
/// that every program repeats, and threads would contend for their counts.
const LASTING_BYTES: usize = 1 << 19;
const LARGEST_LASTING_DATA: usize = 256;
/// What an entry takes besides its data.
const ENTRY_BYTES: usize = 128;

const SHARD_COUNT: usize = 16;
const RECENT_SLOTS: usize = 4096;

static LASTING: boxcar::Vec<AttrKind<'static>> = boxcar::Vec::new();
static LASTING_SPENT: AtomicUsize = AtomicUsize::new(0);
/// One more than the lasting entry last found under each few bits of hash. A hit takes no lock.
static RECENT: [AtomicU32; RECENT_SLOTS] = [const { AtomicU32::new(0) }; RECENT_SLOTS];
static SHARDS: [Mutex<Shard>; SHARD_COUNT] = [const {
    Mutex::new(Shard {
        handles: HashTable::new(),
        slots: Vec::new(),
        free: Vec::new(),
    })
}; SHARD_COUNT];

/// The attributes whose hash selects it. Threads seldom want the same one, nor its cache line.
#[repr(align(64))]
struct Shard {
    /// Hashes are kept, so that growing the table never reads a large constant again.
    handles: HashTable<(u32, Attr)>,
    slots: Vec<Slot>,
    free: Vec<u32>,
}

#[derive(Default)]
struct Slot {
    /// Tells a handle to a freed entry from one to the slot's next entry.
    generation: u32,
    entry: Option<Box<Entry>>,
}

struct Entry {
    kind: AttrKind<'static>,
    hash: u32,
    holders: usize,
    pinned: Option<&'static AttrKind<'static>>,
}

pub(super) fn intern(kind: &AttrKind<'_>) -> Attr {
    let hash = kind.identity_hash();
    let recent = &RECENT[hash as usize % RECENT_SLOTS];
    if let Some(index) = recent.load(Ordering::Acquire).checked_sub(1)
        && LASTING[index as usize].is_same(kind)
    {
        return handle(Form::Lasting, kind, index.into());
    }
    // Another thread may free the parts, or find the new entry, as soon as the lock is given up.
    kind.for_each_part(retain);
    let (attribute, is_new) = find_or_add(kind, hash);
    if is_new && attribute.form() == Form::Lasting {
        kind.for_each_part(|part| _ = part.keep());
    } else if !is_new {
        kind.for_each_part(release);
    }
    match attribute.form() {
        Form::Lasting => recent.store(attribute.bits as u32 + 1, Ordering::Release),
        _ => lease::adopt(attribute, ENTRY_BYTES + kind.data_size().unwrap_or(0)),
    }
    attribute
}

/// A leased result has one more holder, the caller. The flag says whether it is new.
fn find_or_add(kind: &AttrKind<'_>, hash: u64) -> (Attr, bool) {
    let (number, hash) = ((hash >> 12) as usize % SHARD_COUNT, (hash >> 32) as u32);
    let shard = &mut *lock(number);
    let is_same = |&(other_hash, other): &(u32, Attr)| {
        other_hash == hash
            && match other.form() {
                Form::Lasting => lasting(other).is_same(kind),
                _ => (shard.slots[slot_of(other)].entry.as_ref())
                    .is_some_and(|entry| entry.kind.is_same(kind)),
            }
    };
    if let Some(&(_, known)) = shard.handles.find(widen(hash), is_same) {
        if known.form() == Form::Leased {
            shard.entry(known).holders += 1;
        }
        return (known, false);
    }
    let attribute = if is_lasting(kind) {
        let index = u32::try_from(LASTING.push(kind.store(Lifetime::Process)) + 1);
        handle(
            Form::Lasting,
            kind,
            u64::from(index.expect("fewer than 2^32 attributes last") - 1),
        )
    } else {
        let index = shard.free.pop().unwrap_or_else(|| {
            shard.slots.push(Slot::default());
            shard.slots.len() as u32 - 1
        });
        let slot = &mut shard.slots[index as usize];
        slot.entry = Some(Box::new(Entry {
            kind: kind.store(Lifetime::Counted),
            hash,
            holders: 1,
            pinned: None,
        }));
        let address = u64::from(index) * SHARD_COUNT as u64 + number as u64;
        handle(
            Form::Leased,
            kind,
            u64::from(slot.generation) << 32 | address,
        )
    };
    (shard.handles).insert_unique(widen(hash), (hash, attribute), |&(hash, _)| widen(hash));
    (attribute, true)
}

fn is_lasting(kind: &AttrKind<'_>) -> bool {
    let Some(size) = kind.data_size().filter(|_| lease::is_in_scope()) else {
        return true;
    };
    let spend = |spent| Some(spent + ENTRY_BYTES + size).filter(|&spent| spent <= LASTING_BYTES);
    size <= LARGEST_LASTING_DATA
        && LASTING_SPENT
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend)
            .is_ok()
}

#[inline]
pub(super) fn lasting(attribute: Attr) -> &'static AttrKind<'static> {
    &LASTING[attribute.bits as usize]
}

#[inline(never)]
pub(super) fn read_leased<T>(attribute: Attr, look: impl FnOnce(&AttrKind<'static>) -> T) -> T {
    look(&lock(shard_of(attribute)).entry(attribute).kind)
}

/// The entry of a stored attribute, which from now on is never freed.
#[inline]
pub(super) fn pin(attribute: Attr) -> &'static AttrKind<'static> {
    if attribute.form() == Form::Lasting {
        return lasting(attribute);
    }
    let mut shard = lock(shard_of(attribute));
    let Entry { kind, pinned, .. } = shard.entry(attribute);
    pinned.get_or_insert_with(|| Box::leak(Box::new(kind.clone())))
}

pub(super) fn retain(attribute: Attr) {
    if attribute.form() == Form::Leased {
        lock(shard_of(attribute)).entry(attribute).holders += 1;
    }
}

pub(super) fn release(attribute: Attr) {
    // Rules can nest arrays deeper than the stack would go.
    let mut pending = smallvec::SmallVec::<[Attr; 8]>::from_elem(attribute, 1);
    while let Some(attribute) = pending.pop() {
        if attribute.form() == Form::Leased
            && let Some(freed) = lock(shard_of(attribute)).release(attribute)
        {
            freed.kind.for_each_part(|part| pending.push(part));
        }
    }
}

impl Shard {
    fn entry(&mut self, attribute: Attr) -> &mut Entry {
        let slot = &mut self.slots[slot_of(attribute)];
        let is_current = u64::from(slot.generation) == attribute.bits >> 32;
        (slot.entry.as_mut().filter(|_| is_current)).expect(
            "this attribute was freed with its document, or once no op held it; `Attr::keep` prevents that",
        )
    }

    /// Takes one holder away, and returns the entry if that was the last.
    fn release(&mut self, attribute: Attr) -> Option<Box<Entry>> {
        let entry = self.entry(attribute);
        entry.holders -= 1;
        if entry.holders > 0 || entry.pinned.is_some() {
            return None;
        }
        let hash = widen(entry.hash);
        self.handles
            .find_entry(hash, |&(_, other)| other == attribute)
            .ok()?
            .remove();
        self.free.push(slot_of(attribute) as u32);
        let slot = &mut self.slots[slot_of(attribute)];
        slot.generation = slot.generation.wrapping_add(1);
        slot.entry.take()
    }
}

fn handle(form: Form, kind: &AttrKind<'_>, bits: u64) -> Attr {
    Attr::pack(form, kind.class() as u32, bits)
}

fn lock(number: usize) -> MutexGuard<'static, Shard> {
    SHARDS[number]
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}

fn shard_of(attribute: Attr) -> usize {
    attribute.bits as usize % SHARD_COUNT
}

fn slot_of(attribute: Attr) -> usize {
    attribute.bits as u32 as usize / SHARD_COUNT
}

/// The table reads both the lowest and the highest bits.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
