//! `ArrayRef`'s methods and the algorithms on ranges. A range is anything that iterates by value.

use std::ops::Range;

use smallvec::SmallVec;

/// A list that a snippet or a helper returns. Make one with `collect()`, `smallvec!` or `vec.into()`.
pub type List<T> = SmallVec<[T; 4]>;

/// A splat can claim any length, so a walk over more items than this fails and does not run for hours.
const MAX_ITEMS: usize = 1 << 28;

/// The items at `0..length`, with constant-time length and indexing.
pub(super) struct Indexed<F> {
    indices: Range<usize>,
    read: F,
}

impl<T, F: Fn(usize) -> Option<T>> Indexed<F> {
    #[inline]
    pub fn new(length: usize, read: F) -> Self {
        Self {
            indices: 0..length,
            read,
        }
    }
}

impl<T, F: Fn(usize) -> Option<T>> Iterator for Indexed<F> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<T> {
        (self.read)(self.indices.nth(skipped)?)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

#[inline]
pub(super) fn bounded<T>(items: impl IntoIterator<Item = T>) -> Option<impl Iterator<Item = T>> {
    Some(items.into_iter()).filter(|items| items.size_hint().0 <= MAX_ITEMS)
}

#[inline]
fn known_length(items: &impl Iterator) -> Option<usize> {
    let (least, most) = items.size_hint();
    most.filter(|&most| most == least)
}

pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Option<List<T>> {
    let list: List<T> = bounded(items)?.take(MAX_ITEMS + 1).collect();
    (list.len() <= MAX_ITEMS).then_some(list)
}

pub fn nothing<T>() -> [T; 0] {
    []
}

pub fn list_of_optional<T>(item: Option<T>) -> impl Iterator<Item = T> {
    item.into_iter()
}

pub fn repeated<T: Clone>(count: u64, item: T) -> Option<impl Iterator<Item = T>> {
    Some(std::iter::repeat_n(item, usize::try_from(count).ok()?))
}

pub fn sequence<T: Ord>(start: T, end: T) -> Option<Range<T>> {
    (start <= end).then_some(start..end)
}

#[inline]
pub fn length<T>(items: impl IntoIterator<Item = T>) -> u64 {
    let items = items.into_iter();
    known_length(&items).unwrap_or_else(|| items.count()) as u64
}

/// Stops early, so that asking whether a value has one use does not count all of them.
#[inline]
pub fn has_length<T>(items: impl IntoIterator<Item = T>, wanted: u64) -> bool {
    length(take_front(items, wanted.saturating_add(1))) == wanted
}

#[inline]
pub fn is_empty<T>(items: impl IntoIterator<Item = T>) -> bool {
    first(items).is_none()
}

#[inline]
pub fn item<T>(items: impl IntoIterator<Item = T>, index: u64) -> Option<T> {
    items.into_iter().nth(usize::try_from(index).ok()?)
}

#[inline]
pub fn first<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    items.into_iter().next()
}

#[inline]
pub fn last<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    match known_length(&items) {
        Some(length) => items.nth(length.checked_sub(1)?),
        None => items.last(),
    }
}

#[inline]
pub fn only_item<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}

#[inline]
pub fn drop_front<T>(
    items: impl IntoIterator<Item = T>,
    count: u64,
) -> Option<impl Iterator<Item = T>> {
    let mut items = items.into_iter();
    if let Some(last_dropped) = count.checked_sub(1) {
        item(&mut items, last_dropped)?;
    }
    Some(items)
}

#[inline]
pub fn take_front<T>(items: impl IntoIterator<Item = T>, count: u64) -> impl Iterator<Item = T> {
    items
        .into_iter()
        .take(usize::try_from(count).unwrap_or(usize::MAX))
}

pub fn drop_back<T>(items: impl IntoIterator<Item = T>, count: u64) -> Option<List<T>> {
    let mut items = collect(items)?;
    items.truncate(items.len().checked_sub(usize::try_from(count).ok()?)?);
    Some(items)
}

pub fn take_back<T>(
    items: impl IntoIterator<Item = T>,
    count: u64,
) -> Option<impl Iterator<Item = T>> {
    let items = collect(items)?;
    let dropped = (items.len() as u64).saturating_sub(count);
    drop_front(items, dropped)
}

pub fn slice<T>(items: impl IntoIterator<Item = T>, start: u64, count: u64) -> Option<List<T>> {
    collect(take_front(drop_front(items, start)?, count))
        .filter(|items| items.len() as u64 == count)
}

pub fn reverse<T>(items: impl IntoIterator<Item = T>) -> Option<impl Iterator<Item = T>> {
    Some(collect(items)?.into_iter().rev())
}

pub fn concat<T>(
    left: impl IntoIterator<Item = T>,
    right: impl IntoIterator<Item = T>,
) -> Option<impl Iterator<Item = T>> {
    bounded(left.into_iter().chain(right))
}

#[inline]
pub fn lists_equal<T: PartialEq>(
    left: impl IntoIterator<Item = T>,
    right: impl IntoIterator<Item = T>,
) -> Option<bool> {
    Some(bounded(left)?.eq(right))
}

pub fn all_equal<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Option<bool> {
    let mut items = bounded(items)?;
    Some(
        items
            .next()
            .is_none_or(|first| items.all(|item| item == first)),
    )
}

pub fn is_sorted<T: PartialOrd>(items: impl IntoIterator<Item = T>) -> Option<bool> {
    Some(bounded(items)?.is_sorted_by(|earlier, later| {
        later.partial_cmp(earlier) != Some(std::cmp::Ordering::Less)
    }))
}

/// The items from the first that equals its successor on.
pub fn adjacent_find<T: PartialEq>(
    items: impl IntoIterator<Item = T>,
) -> Option<impl Iterator<Item = T>> {
    let items = collect(items)?;
    let start = items
        .windows(2)
        .position(|pair| pair[0] == pair[1])
        .unwrap_or(items.len());
    Some(items.into_iter().skip(start))
}

/// The first result of `step` that is not null.
#[inline]
pub fn find_map<T, U>(
    items: impl IntoIterator<Item = T>,
    mut step: impl FnMut(T) -> Option<Option<U>>,
) -> Option<Option<U>> {
    for item in bounded(items)? {
        if let Some(found) = step(item)? {
            return Some(Some(found));
        }
    }
    Some(None)
}

#[inline]
pub fn any_of<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Option<bool>,
) -> Option<bool> {
    Some(find_map(items, |item| Some(test(item)?.then_some(())))?.is_some())
}

#[inline]
pub fn all_of<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Option<bool>,
) -> Option<bool> {
    Some(!any_of(items, |item| Some(!test(item)?))?)
}

pub fn count_if<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Option<bool>,
) -> Option<i64> {
    bounded(items)?.map(|item| test(item).map(i64::from)).sum()
}

/// The items from the first that passes on.
pub fn find_if<T: Clone>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Option<bool>,
) -> Option<List<T>> {
    let mut items = bounded(items)?;
    let found = find_map(&mut items, |item| Some(test(item.clone())?.then_some(item)))?;
    collect(found.into_iter().chain(items))
}

pub fn filter<T: Clone>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Option<bool>,
) -> Option<List<T>> {
    let mut kept = List::new();
    for item in bounded(items)? {
        kept.extend(test(item.clone())?.then_some(item));
    }
    Some(kept)
}

pub fn map_range<T, U>(
    items: impl IntoIterator<Item = T>,
    change: impl FnMut(T) -> Option<U>,
) -> Option<List<U>> {
    bounded(items)?.map(change).collect()
}

pub fn sum(items: impl IntoIterator<Item = i64>) -> Option<i64> {
    Some(bounded(items)?.fold(0, i64::wrapping_add))
}

pub fn product(items: impl IntoIterator<Item = i64>) -> Option<i64> {
    Some(bounded(items)?.fold(1, i64::wrapping_mul))
}
