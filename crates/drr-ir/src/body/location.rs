//! Source locations. Fusing only notes the parts; whoever prints a location flattens it.

use drr_runtime::Name;
use rustc_hash::FxHashSet;

use super::Body;

/// Where an op or an argument came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location(u32);

/// A location that is not fused from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocationKind {
    /// One made by [`Location::opaque`].
    Opaque(u32),
    /// One that a rule named.
    Named(Name),
}

const TAG_BITS: u32 = 2;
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
                _ => {}
            }
        }
        parts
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
