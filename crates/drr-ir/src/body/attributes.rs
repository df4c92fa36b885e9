//! The properties and discardable attributes of ops.

use drr_runtime::{Attr, EditAttributes, Name};

use super::pool::Run;
use super::{Body, Op, OpData};

impl OpData {
    #[inline]
    pub(super) fn attribute_run(&self) -> Run {
        Run {
            start: self.attributes_start,
            len: self.attribute_count.into(),
        }
    }
}

impl Body {
    /// The most properties and discardable attributes that one op can have together.
    pub const MAX_ATTRIBUTES: usize = u16::MAX as usize;

    /// The inherent attributes of `op`, in the order in which they were given.
    #[inline]
    pub fn properties(&self, op: Op) -> &[(Name, Attr)] {
        &self.all_attributes(op)[..self.ops[op].property_count.into()]
    }

    /// The other attributes of `op`, in the order in which they were given.
    #[inline]
    pub fn discardable_attributes(&self, op: Op) -> &[(Name, Attr)] {
        &self.all_attributes(op)[self.ops[op].property_count.into()..]
    }

    #[inline]
    pub(super) fn all_attributes(&self, op: Op) -> &[(Name, Attr)] {
        &self.attributes.items[self.ops[op].attribute_run().range()]
    }

    /// Returns where they start.
    #[inline(always)]
    pub(super) fn store_attributes(
        &mut self,
        properties: &[(Name, Attr)],
        discardable: &[(Name, Attr)],
    ) -> u32 {
        match (properties, discardable) {
            ([], []) => 0,
            (&[only], []) => {
                self.lease.hold(only.1);
                self.attributes.add_one(only)
            }
            (&[filler, ..], _) | (_, &[filler, ..]) => {
                self.store_several(properties, discardable, filler)
            }
        }
    }

    #[inline(never)]
    fn store_several(
        &mut self,
        properties: &[(Name, Attr)],
        discardable: &[(Name, Attr)],
        filler: (Name, Attr),
    ) -> u32 {
        let len = properties.len() + discardable.len();
        let run = self.attributes.allocate(len, filler);
        let slots = &mut self.attributes.items[run.range()];
        for (slot, &entry) in slots.iter_mut().zip(properties.iter().chain(discardable)) {
            self.lease.hold(entry.1);
            *slot = entry;
        }
        run.start
    }

    #[inline]
    pub(super) fn attribute_index(&self, op: Op, name: Name) -> Option<usize> {
        (self.all_attributes(op).iter()).position(|&(key, _)| key == name)
    }
}

impl Body {
    /// An op that has [`Body::MAX_ATTRIBUTES`] gains no more.
    pub(super) fn add_attribute(&mut self, op: Op, name: Name, value: Attr, is_property: bool) {
        let data = &mut self.ops[op];
        let old = data.attribute_run().range();
        if old.len() == Self::MAX_ATTRIBUTES {
            return;
        }
        self.lease.hold(value);
        let new = self.attributes.allocate(old.len() + 1, (name, value));
        self.attributes.release(data.attribute_run());
        self.attributes.items.copy_within(old, new.start as usize);
        let slots = &mut self.attributes.items[new.range()];
        slots[usize::from(data.attribute_count)] = (name, value);
        if is_property {
            slots[data.property_count.into()..].rotate_right(1);
            data.property_count += 1;
        }
        data.attributes_start = new.start;
        data.attribute_count += 1;
    }

    pub(super) fn release_unused_attributes(&mut self) {
        let in_regions = self
            .regions
            .iter()
            .flat_map(|region| region.blocks.iter().copied());
        let ops = in_regions
            .chain(self.surroundings)
            .flat_map(|block| self.block_ops(block));
        self.lease = ops
            .flat_map(|op| self.all_attributes(op))
            .map(|entry| entry.1)
            .collect();
    }

    /// Makes the discardable attribute at `index` among all a property.
    pub(super) fn promote_attribute(&mut self, op: Op, index: usize) {
        let data = &mut self.ops[op];
        let slots = &mut self.attributes.items[data.attribute_run().range()];
        slots[data.property_count.into()..=index].rotate_right(1);
        data.property_count += 1;
    }

    fn replace_attribute(&mut self, op: Op, index: usize, value: Option<Attr>) {
        let data = &mut self.ops[op];
        let slots = &mut self.attributes.items[data.attribute_run().range()];
        if let Some(value) = value {
            self.lease.hold(value);
            slots[index].1 = value;
        } else {
            slots[index..].rotate_left(1);
            data.property_count -= u16::from(index < data.property_count.into());
            data.attribute_count -= 1;
        }
    }
}

impl EditAttributes for Body {
    /// The ops around a body are only copies.
    fn accepts_attribute(&mut self, op: Op, _name: Name, _value: Attr) -> bool {
        !self.is_surrounding(op)
    }

    fn set_attribute(&mut self, op: Op, name: Name, value: Attr, is_property: bool) {
        match self.attribute_index(op, name) {
            Some(index) if !is_property || index < self.properties(op).len() => {
                self.replace_attribute(op, index, Some(value));
            }
            _ => self.add_attribute(op, name, value, is_property),
        }
    }

    fn remove_attribute(&mut self, op: Op, name: Name) {
        if let Some(index) = self.attribute_index(op, name) {
            self.replace_attribute(op, index, None);
        }
    }

    fn set_discardable(&mut self, op: Op, name: Name, value: Option<Attr>) -> bool {
        let place = (self.discardable_attributes(op).iter()).position(|&(key, _)| key == name);
        match (place, value) {
            (Some(place), _) => {
                self.replace_attribute(op, self.properties(op).len() + place, value)
            }
            (None, Some(value)) => self.add_attribute(op, name, value, false),
            (None, None) => {}
        }
        true
    }
}
