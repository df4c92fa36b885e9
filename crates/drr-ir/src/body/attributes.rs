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
    #[inline]
    pub(super) fn store_attributes(
        &mut self,
        properties: &[(Name, Attr)],
        discardable: &[(Name, Attr)],
    ) -> u32 {
        let Some(&filler) = properties.first().or(discardable.first()) else {
            return 0;
        };
        let len = properties.len() + discardable.len();
        let run = self.attributes.allocate(len, filler);
        let slots = &mut self.attributes.items[run.range()];
        for (slot, &entry) in slots.iter_mut().zip(properties.iter().chain(discardable)) {
            *slot = entry;
        }
        run.start
    }

    #[inline]
    pub(super) fn attribute_index(&self, op: Op, name: Name) -> Option<usize> {
        (self.all_attributes(op).iter()).position(|&(key, _)| key == name)
    }
}

impl EditAttributes for Body {
    /// An op that has [`Body::MAX_ATTRIBUTES`] gains no more.
    fn set_attribute(&mut self, op: Op, name: Name, value: Attr, is_property: bool) {
        let old = self.ops[op].attribute_run().range();
        if let Some(index) = self.attribute_index(op, name) {
            self.attributes.items[old.start + index].1 = value;
        } else if old.len() < Self::MAX_ATTRIBUTES {
            let data = &mut self.ops[op];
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
    }

    fn remove_attribute(&mut self, op: Op, name: Name) {
        if let Some(index) = self.attribute_index(op, name) {
            let data = &mut self.ops[op];
            self.attributes.items[data.attribute_run().range()][index..].rotate_left(1);
            data.property_count -= u16::from(index < data.property_count.into());
            data.attribute_count -= 1;
        }
    }
}
