//! Who keeps an attribute alive.
//!
//! Handles are plain copies, so nothing counts them. An IR that wants its memory back holds its
//! attributes in a [`Lease`], and opens a [`Scope`] around the work that makes new ones.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

use rustc_hash::FxHashSet;

use super::{Attr, Form, store};

/// Keeps attributes alive until it is dropped.
#[derive(Debug, Default)]
pub struct Lease(FxHashSet<Attr>);

impl Lease {
    /// Adds `attribute`, with all that is inside it.
    #[inline]
    pub fn hold(&mut self, attribute: Attr) {
        if attribute.form() == Form::Leased {
            self.hold_leased(attribute);
        }
    }

    #[inline(never)]
    fn hold_leased(&mut self, attribute: Attr) {
        if !self.0.contains(&attribute) {
            store::retain(attribute);
            self.0.insert(attribute);
        }
    }

    /// Whether it holds nothing that could be freed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<Attr> for Lease {
    fn from_iter<T: IntoIterator<Item = Attr>>(attributes: T) -> Self {
        let mut lease = Self::default();
        attributes
            .into_iter()
            .for_each(|attribute| lease.hold(attribute));
        lease
    }
}

impl Clone for Lease {
    fn clone(&self) -> Self {
        self.0.iter().copied().collect()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.drain().for_each(store::release);
    }
}

thread_local! {
    /// What the open scopes of this thread hold, the innermost's last.
    static HELD: RefCell<Vec<Attr>> = const { RefCell::new(Vec::new()) };
    /// The size of what the innermost scope holds, or `None` where new attributes are to last.
    static BYTES: Cell<Option<usize>> = const { Cell::new(None) };
}

/// While it is open, the attributes that this thread makes live only as long as it or a [`Lease`]
/// holds them. Scopes nest, and are dropped in the reverse order of their opening.
#[derive(Debug)]
pub struct Scope {
    start: usize,
    outer_bytes: Option<usize>,
    on_this_thread: PhantomData<*const ()>,
}

impl Scope {
    /// Opens a scope.
    #[must_use]
    pub fn open() -> Self {
        Self::with_bytes(Some(0))
    }

    /// Runs `work` as if no scope were open, so that what it makes lives as long as the process.
    pub fn lasting<T>(work: impl FnOnce() -> T) -> T {
        let _suspended = Self::with_bytes(None);
        work()
    }

    fn with_bytes(bytes: Option<usize>) -> Self {
        Self {
            start: HELD.with_borrow(Vec::len),
            outer_bytes: BYTES.replace(bytes),
            on_this_thread: PhantomData,
        }
    }

    /// About how much memory the attributes made since it was opened or cleared take.
    #[inline]
    pub fn bytes(&self) -> usize {
        BYTES.get().unwrap_or(0)
    }

    /// Closes the scope, and hands on the attributes made in it.
    pub fn into_lease(self) -> Lease {
        HELD.with_borrow(|held| held.iter().skip(self.start).copied().collect())
    }

    /// Lets go of the attributes made so far.
    pub fn clear(&mut self) {
        HELD.with_borrow_mut(|held| {
            held.drain(self.start.min(held.len())..)
                .for_each(store::release)
        });
        BYTES.set(Some(0));
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        self.clear();
        BYTES.set(self.outer_bytes);
    }
}

pub(super) fn is_in_scope() -> bool {
    BYTES.get().is_some()
}

/// Hands the caller's count on `attribute` to the innermost scope. Without one it is never given back.
pub(super) fn adopt(attribute: Attr, size: usize) {
    if let Some(bytes) = BYTES.get() {
        HELD.with_borrow_mut(|held| held.push(attribute));
        BYTES.set(Some(bytes + size));
    }
}
