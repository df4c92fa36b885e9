//! What the driver knows about each op name, in a vector indexed by the name.

use std::ops::Range;

use crate::{Ir, Name, OpDefinition, Traits};

/// The bit that every op has in its producer mask.
pub(crate) const ANY_PRODUCER: u64 = 1;
/// The bit that says that a constant op defines an operand. The higher bits stand for op names.
pub(crate) const CONSTANT_PRODUCER: u64 = 2;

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
    /// The driver's source that `definition` is from, and the op's kind there.
    pub defined_by: (u32, u32),
    /// The place of its steps in the driver's plan.
    pub steps: Range<u32>,
}

impl OpTable {
    #[inline]
    pub fn get(&self, name: Name) -> &OpEntry {
        self.entries.get(name.index()).unwrap_or(&self.other)
    }

    pub fn entry(&mut self, name: Name) -> &mut OpEntry {
        let len = self.entries.len().max(name.index() + 1);
        self.entries.resize_with(len, OpEntry::default);
        &mut self.entries[name.index()]
    }

    #[inline]
    pub fn traits<I: Ir>(&self, ir: &I, op: I::Op) -> Traits {
        self.get(ir.name(op)).traits_of(ir, op)
    }
}

impl OpEntry {
    /// The traits of `op`, which has this entry's name.
    #[inline]
    pub fn traits_of<I: Ir>(&self, ir: &I, op: I::Op) -> Traits {
        match self.definition {
            Some(_) => self.traits,
            None => ir.traits(op).unwrap_or(self.traits),
        }
    }
}
