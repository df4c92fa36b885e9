//! Source locations. Fusing only notes the parts; whoever prints a location flattens it.

use drr_runtime::Name;
use rustc_hash::FxHashSet;

use super::Body;

/// Where an op or an argument came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(u32);

/// A location that fusing does not take apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocationKind {
    /// One made by [`Location::opaque`].
    Opaque(u32),
    /// One that a rule named.
    Named(Name),
    /// One that was fused with metadata; see [`Body::noted_location`].
    Noted(Location),
}

const TAG_BITS: u32 = 2;
/// Its index counts from 1, as 0 is the unknown location.
const NOTED: u32 = 0;
const OPAQUE: u32 = 1;
const NAMED: u32 = 2;
const FUSED: u32 = 3;

impl Location {
    /// No location. Fusing leaves it out.
    pub const UNKNOWN: Self = Self(0);

    /// A location that the maker of the body keeps in a table of its own, at an index under 2³⁰.
    #[inline]
    pub fn opaque(index: u32) -> Self {
        Self::tagged(OPAQUE, index as usize)
    }

    /// The index that was given to [`Location::opaque`], if this location came from there.
    #[inline]
    pub fn as_opaque(self) -> Option<u32> {
        (self.tag() == OPAQUE).then_some(self.0 >> TAG_BITS)
    }

    #[inline]
    fn tagged(tag: u32, index: usize) -> Self {
        match u32::try_from(index << TAG_BITS) {
            Ok(bits) => Self(bits | tag),
            Err(_) => Self::UNKNOWN,
        }
    }

    #[inline]
    fn tag(self) -> u32 {
        self.0 & ((1 << TAG_BITS) - 1)
    }

    #[inline]
    fn index(self) -> usize {
        (self.0 >> TAG_BITS) as usize
    }
}

impl Body {
    /// The distinct locations that `location` was fused from, in order: none if it is unknown,
    /// and itself if it is not fused.
    pub fn location_parts(&self, location: Location) -> Vec<LocationKind> {
        let mut parts = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![location];
        while let Some(location) = pending.pop() {
            if !seen.insert(location) {
                continue;
            }
            let index = location.index();
            match location.tag() {
                OPAQUE => parts.push(LocationKind::Opaque(index as u32)),
                NAMED => parts.push(LocationKind::Named(self.location_names[index])),
                FUSED => pending.extend(self.fused_locations[index].iter().rev()),
                _ if location == Location::UNKNOWN => {}
                _ => parts.push(LocationKind::Noted(location)),
            }
        }
        parts
    }

    /// The metadata and the distinct parts of a location that was fused with metadata. As in MLIR,
    /// a part with the same metadata is taken apart.
    pub fn noted_location(&self, location: Location) -> Option<(Name, Vec<Location>)> {
        let note = |location| Some(self.location_names[self.noted_items(location).next()?.index()]);
        let outer = note(location)?;
        let (mut parts, mut pending) = (Vec::new(), vec![location]);
        let mut seen = FxHashSet::from_iter([Location::UNKNOWN]);
        while let Some(location) = pending.pop() {
            if !seen.insert(location) {
                continue;
            }
            if note(location) == Some(outer) {
                let start = pending.len();
                pending.extend(self.noted_items(location).skip(1));
                pending[start..].reverse();
            } else {
                parts.push(location);
            }
        }
        Some((outer, parts))
    }

    /// A location with metadata is a linked list in the table of pairs: its name, then its parts.
    pub(super) fn note_location(&mut self, parts: &[Location], note: Name) -> Location {
        let note = self.name_location(note);
        (parts.iter().rev().chain([&note])).fold(Location::UNKNOWN, |rest, &item| {
            self.fused_locations.push([item, rest]);
            Location::tagged(NOTED, self.fused_locations.len())
        })
    }

    fn noted_items(&self, mut list: Location) -> impl Iterator<Item = Location> {
        std::iter::from_fn(move || {
            let index = list
                .index()
                .checked_sub(1)
                .filter(|_| list.tag() == NOTED)?;
            let [item, rest] = self.fused_locations[index];
            list = rest;
            Some(item)
        })
    }

    #[inline]
    pub(super) fn fuse(&mut self, first: Location, second: Location) -> Location {
        if second == Location::UNKNOWN || second == first {
            first
        } else if first == Location::UNKNOWN {
            second
        } else {
            self.fused_locations.push([first, second]);
            Location::tagged(FUSED, self.fused_locations.len() - 1)
        }
    }

    pub(super) fn name_location(&mut self, name: Name) -> Location {
        // The names come from the rules, so there are few.
        let known = self.location_names.iter().position(|&known| known == name);
        let index = known.unwrap_or_else(|| {
            self.location_names.push(name);
            self.location_names.len() - 1
        });
        Location::tagged(NAMED, index)
    }
}
