//! Interned names of ops, attributes, dialects and symbols.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::interner::{Interner, hash_of, index_of, keep_str};

static NAMES: Interner<&'static str> = Interner::new();

/// An interned string. Equality compares handles, and order compares the text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(NonZeroU32);

impl Name {
    /// Interns `text`.
    pub fn new(text: &str) -> Self {
        Self::of_bytes(text.as_bytes(), || keep_str(text))
    }

    /// A known name is found with no check of its bytes.
    #[inline]
    pub(crate) fn of_ascii(bytes: &[u8]) -> Self {
        Self::of_bytes(bytes, || keep_str(&String::from_utf8_lossy(bytes)))
    }

    #[inline]
    fn of_bytes(bytes: &[u8], keep: impl FnOnce() -> &'static str) -> Self {
        Self(NAMES.intern(hash_of(bytes), |known| known.as_bytes() == bytes, keep))
    }

    /// The text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        NAMES.get(self.0)
    }

    /// A small number unique to this name, for side tables. It varies from run to run.
    #[inline]
    pub fn index(self) -> usize {
        index_of(self.0)
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

/// A name for a `static`, interned on first use.
#[derive(Debug)]
pub struct StaticName {
    text: &'static str,
    id: AtomicU32,
}

impl StaticName {
    /// Wraps `text` without interning it yet.
    pub const fn new(text: &'static str) -> Self {
        Self {
            text,
            id: AtomicU32::new(0),
        }
    }

    /// The interned name.
    #[inline]
    pub fn get(&self) -> Name {
        match NonZeroU32::new(self.id.load(Ordering::Acquire)) {
            Some(id) => Name(id),
            None => self.intern(),
        }
    }

    /// The text.
    pub const fn as_str(&self) -> &'static str {
        self.text
    }

    #[cold]
    fn intern(&self) -> Name {
        let name = Name::new(self.text);
        self.id.store(name.0.get(), Ordering::Release);
        name
    }
}
