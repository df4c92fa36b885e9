//! What the driver knows about each op name, in a vector indexed by the name.

use std::ops::Range;

use crate::{Name, OpDefinition, Traits};

/// One [`OpEntry`] for every name.
#[derive(Debug, Default)]
pub(crate) struct OpTable {
    pub entries: Vec<OpEntry>,
    /// The entry of all names past the end of `entries`.
    pub other: OpEntry,
}

/// What is known about the ops with one name.
#[derive(Clone, Debug, Default)]
pub(crate) struct OpEntry {
    /// The bits that such an op adds to the producer mask of its users.
    pub produces: u64,
    /// A rule or a fold can apply only if the op's producer mask has one of these bits.
    pub wants: u64,
    pub traits: Traits,
    pub definition: Option<&'static OpDefinition>,
    /// The place of its steps in the driver's plan.
    pub steps: Range<u32>,
}

impl OpTable {
    #[inline]
    pub fn get(&self, name: Name) -> &OpEntry {
        self.entries.get(name.index()).unwrap_or(&self.other)
    }
}
