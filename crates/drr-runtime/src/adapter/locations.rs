//! Locations that are fused only for the ops that survive.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Index;

/// A handle to one of [`LazyLocations`]. The default is the unknown location.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LazyLocation(Option<Index>);

/// An IR's locations `L`, and the fusions that rules have asked for.
///
/// A fused location lists all of its parts. If a chain of `n` ops collapses step by step and each
/// step builds its list, that costs `n²`. Here a step only notes what it fuses.
///
/// ```
/// let mut locations = drr_runtime::adapter::LazyLocations::default();
/// let [a, b] = ["a", "b"].map(|name| locations.add(name.to_owned()));
/// let inner = locations.fuse(&[a, b]);
/// let outer = locations.fuse(&[b, inner, Default::default()]);
/// let resolved = locations.resolve(outer, |parts| parts.join("+"));
/// assert_eq!(resolved.as_deref(), Some("b+a"));
/// ```
#[derive(Clone, Debug)]
pub struct LazyLocations<L> {
    nodes: Vec<Node<L>>,
    parts: Vec<Index>,
}

#[derive(Clone, Debug)]
enum Node<L> {
    Known(L),
    /// A range of `parts`.
    Fused(Range<usize>),
}

impl<L> Default for LazyLocations<L> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            parts: Vec::new(),
        }
    }
}

impl<L: Clone> LazyLocations<L> {
    /// Makes a handle for one of the IR's locations.
    pub fn add(&mut self, location: L) -> LazyLocation {
        self.push(Node::Known(location))
    }

    /// Makes a handle that stands for all of `locations`.
    pub fn fuse(&mut self, locations: &[LazyLocation]) -> LazyLocation {
        if let [only] = locations {
            return *only;
        }
        let start = self.parts.len();
        self.parts
            .extend(locations.iter().filter_map(|location| location.0));
        if self.parts.len() == start {
            return LazyLocation::default();
        }
        self.push(Node::Fused(start..self.parts.len()))
    }

    /// The IR's location for a handle, or `None` for the unknown one.
    ///
    /// `fuse` is the IR's own way to fuse, and may be given what it returned before. Resolving
    /// handles in ascending order does the least work.
    pub fn resolve(&mut self, location: LazyLocation, fuse: impl FnOnce(Vec<L>) -> L) -> Option<L> {
        let root = location.0?;
        if let Node::Known(known) = &self.nodes[root.get()] {
            return Some(known.clone());
        }
        let mut parts = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![root];
        while let Some(index) = pending.pop() {
            if seen.insert(index) {
                match &self.nodes[index.get()] {
                    Node::Known(known) => parts.push(known.clone()),
                    Node::Fused(range) => pending.extend(self.parts[range.clone()].iter().rev()),
                }
            }
        }
        let fused = fuse(parts);
        self.nodes[root.get()] = Node::Known(fused.clone());
        Some(fused)
    }

    fn push(&mut self, node: Node<L>) -> LazyLocation {
        self.nodes.push(node);
        LazyLocation(Some(Index::new(self.nodes.len() - 1)))
    }
}
