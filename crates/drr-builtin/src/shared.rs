//! The lists and texts inside an attribute.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

/// A slice or a string that is borrowed or counted, and cheap to clone either way.
///
/// Make one from a reference with `into`. One that comes out of an [`Attr`](crate::Attr) stays
/// readable after the attribute is freed.
pub struct Shared<'a, T: ?Sized>(Storage<'a, T>);

enum Storage<'a, T: ?Sized> {
    Borrowed(&'a T),
    Counted(Arc<dyn AsRef<T> + Send + Sync>),
}

/// How long a copy of an attribute's contents is to live.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lifetime {
    Process,
    Counted,
}

impl<T: ?Sized + 'static> Shared<'_, T> {
    pub(crate) fn counted(owner: impl AsRef<T> + Send + Sync + 'static) -> Self {
        Self(Storage::Counted(Arc::new(owner)))
    }

    pub(crate) fn store(&self, lifetime: Lifetime) -> Shared<'static, T>
    where
        T: Send + Sync,
        Box<T>: for<'a> From<&'a T>,
    {
        match (&self.0, lifetime) {
            (Storage::Borrowed(items), Lifetime::Process) => {
                Shared(Storage::Borrowed(Box::leak(Box::from(*items))))
            }
            (Storage::Borrowed(items), Lifetime::Counted) => Shared::counted(Box::from(*items)),
            // Readers then touch no counter that other threads share.
            (Storage::Counted(owner), Lifetime::Process) => {
                let owner = &**Box::leak(Box::new(Arc::clone(owner)));
                Shared(Storage::Borrowed(owner.as_ref()))
            }
            (Storage::Counted(owner), Lifetime::Counted) => {
                Shared(Storage::Counted(Arc::clone(owner)))
            }
        }
    }
}

impl<'a, T: ?Sized> From<&'a T> for Shared<'a, T> {
    #[inline]
    fn from(items: &'a T) -> Self {
        Self(Storage::Borrowed(items))
    }
}

impl<T: ?Sized> Deref for Shared<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match &self.0 {
            Storage::Borrowed(items) => items,
            Storage::Counted(owner) => (**owner).as_ref(),
        }
    }
}

impl<T: ?Sized> AsRef<T> for Shared<'_, T> {
    #[inline]
    fn as_ref(&self) -> &T {
        self
    }
}

impl<T: ?Sized> Clone for Shared<'_, T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(match &self.0 {
            Storage::Borrowed(items) => Storage::Borrowed(items),
            Storage::Counted(owner) => Storage::Counted(Arc::clone(owner)),
        })
    }
}

impl<T: ?Sized + PartialEq> PartialEq for Shared<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: ?Sized + Eq> Eq for Shared<'_, T> {}

impl<T: ?Sized + Hash> Hash for Shared<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for Shared<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl fmt::Display for Shared<'_, str> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl<'a, T: Copy> IntoIterator for Shared<'a, [T]> {
    type Item = T;
    type IntoIter = Items<'a, T>;

    #[inline]
    fn into_iter(self) -> Items<'a, T> {
        Items {
            range: 0..self.len(),
            items: self,
        }
    }
}

/// The items of a [`Shared`] slice, by value.
#[derive(Clone)]
pub struct Items<'a, T> {
    items: Shared<'a, [T]>,
    range: std::ops::Range<usize>,
}

impl<T: Copy> Iterator for Items<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<T> {
        self.range.nth(skipped).map(|index| self.items[index])
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.range.size_hint()
    }
}

impl<T: Copy> ExactSizeIterator for Items<'_, T> {}
