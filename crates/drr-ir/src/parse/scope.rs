//! The names of values inside one function or module.

use std::collections::BTreeMap;

use drr_runtime::{Ir, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::slots::{Slot, SlotMap};
use crate::{Body, Value};
use drr_builtin::parse::error::{ParseError, Result, quoted};

/// The name of a value in the text, such as `%x#1`, before its type is known.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub(super) slot: Slot,
    /// The result in `%x#1`, or where the name is defined, the count in `%x:2`.
    pub(super) number: u32,
    pub(crate) offset: u32,
}

#[derive(Clone, Copy)]
struct Definition {
    first: Value,
    count: u32,
    region: u32,
}

struct ForwardUse {
    placeholder: Value,
    offset: u32,
    /// The earliest region with such a use.
    region: u32,
}

pub(super) struct Scope {
    definitions: SlotMap<Definition>,
    slots_by_name: FxHashMap<SmallVec<[u8; 16]>, Slot>,
    /// The keys of `slots_by_name`, in the order of their slots.
    names: Vec<SmallVec<[u8; 16]>>,
    /// Whether each region, numbered in order of opening, is still open. Closing one hides its
    /// definitions without visiting them.
    is_open: Vec<bool>,
    region: u32,
    forward_uses: BTreeMap<(Slot, u32), ForwardUse>,
    /// Whether the outermost region is in a function's entry block, where order is known to matter.
    pub(super) is_in_entry_block: bool,
    early_use: Option<ParseError>,
}

impl Scope {
    pub(super) fn new() -> Self {
        Self {
            definitions: SlotMap::default(),
            slots_by_name: FxHashMap::default(),
            names: Vec::new(),
            is_open: vec![true],
            region: 0,
            forward_uses: BTreeMap::new(),
            is_in_entry_block: false,
            early_use: None,
        }
    }

    /// Returns the enclosing region, for [`Self::close_region`].
    pub(super) fn open_region(&mut self) -> u32 {
        self.is_open.push(true);
        std::mem::replace(&mut self.region, self.is_open.len() as u32 - 1)
    }

    pub(super) fn close_region(&mut self, enclosing: u32) {
        self.is_open[self.region as usize] = false;
        self.region = enclosing;
    }

    /// Notes that the current region goes on with another block.
    pub(super) fn end_block(&mut self) {
        self.is_in_entry_block &= self.region != 0;
    }

    /// Fails if a value was used and never defined. Gives the first use that comes before a
    /// definition in a function's entry block.
    pub(super) fn finish(&mut self) -> Result<Option<ParseError>> {
        match self.forward_uses.iter().min_by_key(|(_, used)| used.offset) {
            Some((&(slot, _), used)) => Err(self.error(slot, used.offset, "is not defined")),
            None => Ok(self.early_use.take()),
        }
    }

    /// The slot of a name that has no [numbered](Slot::numbered) one.
    pub(super) fn named_slot(&mut self, name: &[u8]) -> Slot {
        if let Some(&slot) = self.slots_by_name.get(name) {
            return slot;
        }
        let slot = Slot::named(self.names.len());
        self.slots_by_name.insert(SmallVec::from_slice(name), slot);
        self.names.push(SmallVec::from_slice(name));
        slot
    }

    /// What `operand`, which was read in the scope `outer`, is in this one.
    pub(super) fn adopt(&mut self, operand: Operand, outer: &Self) -> Operand {
        let slot = (outer.name(operand.slot)).map_or(operand.slot, |name| self.named_slot(name));
        Operand { slot, ..operand }
    }

    /// The name in `slot`, unless it is a numbered one.
    fn name(&self, slot: Slot) -> Option<&[u8]> {
        Some(&self.names[slot.name_index()?])
    }

    /// The value that `used` means, if it is defined by now.
    #[inline(always)]
    pub(super) fn lookup(&self, body: &Body, used: Operand) -> Option<Value> {
        self.definition(used.slot)?.result(body, used.number)
    }

    /// The value that `used` means, or a placeholder for it. It must have the type `ty`.
    #[inline(always)]
    pub(super) fn resolve(&mut self, body: &mut Body, used: Operand, ty: Type) -> Result<Value> {
        match self.lookup(body, used) {
            Some(value) if body.value_type(value) == ty => Ok(value),
            _ => self.resolve_any(body, used, ty),
        }
    }

    #[inline(never)]
    fn resolve_any(&mut self, body: &mut Body, used: Operand, ty: Type) -> Result<Value> {
        let value = match self.definition(used.slot) {
            Some(definition) => self.result(body, definition, used)?,
            None => {
                let forward = self
                    .forward_uses
                    .entry((used.slot, used.number))
                    .or_insert_with(|| ForwardUse {
                        placeholder: body.placeholder(ty),
                        offset: used.offset,
                        region: self.region,
                    });
                forward.region = forward.region.min(self.region);
                forward.placeholder
            }
        };
        self.check_type(used, ty, body.value_type(value))
            .map(|()| value)
    }

    /// Gives a name to `first` and the results after it, `defined.number` in all.
    #[inline(always)]
    pub(super) fn define(&mut self, body: &mut Body, defined: Operand, first: Value) -> Result<()> {
        let definition = Definition {
            first,
            count: defined.number,
            region: self.region,
        };
        let earlier = self.definitions.insert(defined.slot, definition);
        if earlier.is_some_and(|earlier| self.is_open[earlier.region as usize]) {
            return Err(self.error(defined.slot, defined.offset, "is defined twice"));
        }
        if self.forward_uses.is_empty() {
            return Ok(());
        }
        self.resolve_forward_uses(body, defined.slot, definition)
    }

    #[cold]
    fn resolve_forward_uses(
        &mut self,
        body: &mut Body,
        slot: Slot,
        definition: Definition,
    ) -> Result<()> {
        let uses: Vec<_> = self
            .forward_uses
            .extract_if((slot, 0)..=(slot, u32::MAX), |_, _| true)
            .collect();
        for ((_, number), forward) in uses {
            if forward.region < definition.region {
                return Err(self.error(
                    slot,
                    forward.offset,
                    "is used outside the region that defines it",
                ));
            }
            let used = Operand {
                slot,
                number,
                offset: forward.offset,
            };
            let value = self.result(body, definition, used)?;
            self.check_type(
                used,
                body.value_type(forward.placeholder),
                body.value_type(value),
            )?;
            if self.is_in_entry_block && definition.region == 0 && self.early_use.is_none() {
                self.early_use =
                    Some(self.error(slot, forward.offset, "is used before it is defined"));
            }
            body.resolve_placeholder(forward.placeholder, value);
        }
        Ok(())
    }

    #[inline(always)]
    fn definition(&self, slot: Slot) -> Option<Definition> {
        let definition = self.definitions.get(slot);
        definition.filter(|definition| self.is_open[definition.region as usize])
    }

    fn result(&self, body: &Body, definition: Definition, used: Operand) -> Result<Value> {
        let missing = || {
            self.error(
                used.slot,
                used.offset,
                &format!("has no result #{}", used.number),
            )
        };
        definition.result(body, used.number).ok_or_else(missing)
    }

    fn check_type(&self, used: Operand, wanted: Type, found: Type) -> Result<()> {
        if wanted == found {
            return Ok(());
        }
        let fault = format!(
            "is used as {}, but its type is {}",
            quoted(wanted),
            quoted(found)
        );
        Err(self.error(used.slot, used.offset, &fault))
    }

    #[cold]
    fn error(&self, slot: Slot, offset: u32, fault: &str) -> ParseError {
        let name = match self.name(slot) {
            Some(name) => String::from_utf8_lossy(name).into_owned(),
            None => slot.numbered_name(),
        };
        ParseError::new(
            offset,
            format!("{} {fault}", quoted(format_args!("%{name}"))),
        )
    }
}

impl Definition {
    #[inline]
    fn result(self, body: &Body, number: u32) -> Option<Value> {
        if number == 0 {
            return Some(self.first);
        }
        let (op, first) = body.result_of(self.first).filter(|_| number < self.count)?;
        Some(body.result(op, first + number as usize))
    }
}
