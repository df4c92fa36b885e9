//! Typed 4-byte indices, and the vectors that they index.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

pub(super) trait Handle: Copy {
    fn from_index(index: usize) -> Self;
    fn to_index(self) -> usize;
}

macro_rules! handles {
    ($($(#[$doc:meta])* $visibility:vis struct $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility struct $name(NonZeroU32);

        impl Handle for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(NonZeroU32::new(index as u32).unwrap_or(NonZeroU32::MIN))
            }

            #[inline]
            fn to_index(self) -> usize {
                self.0.get() as usize
            }
        }
    )*};
}

handles! {
    /// An operation in a [`Body`](super::Body).
    pub struct Op;
    /// A list of ops, with arguments.
    pub struct Block;
    /// A list of blocks.
    pub struct Region;
    pub(super) struct Extra;
}

/// A result of an op, or an argument of a block.
// It is twice the handle of its slot, plus one unless it is the first result of the op there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(NonZeroU32);

impl Op {
    /// A small number for indexing tables; see [`Body::op_index_limit`](super::Body::op_index_limit).
    #[inline]
    pub fn index(self) -> usize {
        self.to_index()
    }

    #[inline]
    pub(super) fn first_result(self) -> Value {
        Value(NonZeroU32::new(self.0.get() << 1).unwrap_or(NonZeroU32::MIN))
    }

    /// The value of a slot that holds no op.
    #[inline]
    pub(super) fn other_value(self) -> Value {
        Value(self.first_result().0 | 1)
    }
}

impl Value {
    /// A small number for indexing tables; see
    /// [`Body::value_index_limit`](super::Body::value_index_limit).
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize / 2
    }

    /// Whether the value's slot is that of its op.
    #[inline]
    pub(super) fn is_first_result(self) -> bool {
        self.0.get().is_multiple_of(2)
    }

    /// The slot, as the handle that an op in it would have.
    #[inline]
    pub(super) fn slot(self) -> Option<Op> {
        NonZeroU32::new(self.0.get() / 2).map(Op)
    }
}

impl Block {
    /// A small number for indexing tables; see
    /// [`Body::block_index_limit`](super::Body::block_index_limit).
    #[inline]
    pub fn index(self) -> usize {
        self.to_index()
    }
}

impl Region {
    pub(super) const FIRST: Self = Self(NonZeroU32::MIN);
}

/// A vector indexed by one kind of handle. No handle is zero, so the first entry is a spare.
#[derive(Clone, Debug)]
pub(super) struct Arena<H, T>(Vec<T>, PhantomData<H>);

impl<H, T: Default> Default for Arena<H, T> {
    fn default() -> Self {
        Self(vec![T::default()], PhantomData)
    }
}

impl<H: Handle, T> Arena<H, T> {
    #[inline]
    pub fn push(&mut self, item: T) -> H {
        let handle = H::from_index(self.0.len());
        self.0.push(item);
        handle
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut T> {
        self.0.iter_mut()
    }

    pub fn keep_room(&mut self, percent: usize) {
        keep_room(&mut self.0, percent);
    }
}

pub(super) fn keep_room<T>(items: &mut Vec<T>, percent: usize) {
    items.shrink_to(items.len() + items.len() * percent / 100);
}

impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        &self.0[handle.to_index()]
    }
}

impl<T> Arena<Op, T> {
    /// The slot of `value`.
    #[inline]
    pub fn of(&self, value: Value) -> &T {
        &self.0[value.index()]
    }

    #[inline]
    pub fn of_mut(&mut self, value: Value) -> &mut T {
        &mut self.0[value.index()]
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        &mut self.0[handle.to_index()]
    }
}
