//! Lets a decision tree switch on constant attributes, whose handles are only known at run time.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::Attr;

/// A list of distinct constants, built on first use.
#[derive(Debug)]
pub struct Cases {
    builders: &'static [fn() -> Option<Attr>],
    positions: OnceLock<FxHashMap<Attr, usize>>,
}

impl Cases {
    /// The constants that `builders` give.
    pub const fn new(builders: &'static [fn() -> Option<Attr>]) -> Self {
        Self {
            builders,
            positions: OnceLock::new(),
        }
    }

    /// The position of `attribute` in the list, or `usize::MAX`.
    pub fn position(&self, attribute: Attr) -> usize {
        let positions = self.positions.get_or_init(|| {
            let built = self.builders.iter().enumerate();
            built
                .filter_map(|(position, build)| Some((build()?.keep(), position)))
                .collect()
        });
        positions.get(&attribute).copied().unwrap_or(usize::MAX)
    }
}
