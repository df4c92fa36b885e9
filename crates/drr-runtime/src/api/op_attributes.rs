//! The attributes of operations. MLIR tells inherent ones, discardable ones and properties apart.

use rustc_hash::FxHashMap;

use super::List;
use crate::definition::constant_attribute;
use crate::{Attr, EditAttributes, Ir, Name, OpDefinition, Rewriter, Traits};

/// Some attribute slots of some ops, by their names.
pub struct OpSlots(FxHashMap<Name, Vec<Name>>);

/// Each line has an op's name, and then those of its slots.
pub fn op_slots(lines: impl IntoIterator<Item = &'static str>) -> OpSlots {
    let entry = |line: &str| {
        let mut names = line.split_whitespace().map(Name::new);
        Some((names.next()?, names.collect()))
    };
    OpSlots(lines.into_iter().filter_map(entry).collect())
}

impl OpSlots {
    #[inline]
    fn of<I: Ir>(&self, ir: &I, op: I::Op) -> Option<&[Name]> {
        self.0.get(&ir.name(op)).map(Vec::as_slice)
    }
}

/// The C++ class of each attribute slot, as a number, by the names of the op and of the slot.
pub struct SlotClasses(FxHashMap<(Name, Name), u64>);

/// Each text has the slots of one class, as words that are an op's name and a slot's in turn.
pub fn slot_classes(classes: impl IntoIterator<Item = &'static str>) -> SlotClasses {
    let mut slots = FxHashMap::default();
    for (class, text) in (0..).zip(classes) {
        let mut names = text.split_whitespace().map(Name::new);
        while let Some(slot) = names.next().zip(names.next()) {
            slots.insert(slot, class);
        }
    }
    SlotClasses(slots)
}

/// A number that no class has, if the op has no such slot.
pub fn slot_class(op: Name, slot: Name, classes: &SlotClasses) -> u64 {
    classes.0.get(&(op, slot)).copied().unwrap_or(u64::MAX)
}

/// Whether `name` is that of a `Property`, which the IR stores as an attribute and C++ does not.
fn is_plain_property(definition: Option<&OpDefinition>, name: Name) -> bool {
    let mut slots = definition.into_iter().flat_map(|known| known.attributes);
    slots.any(|slot| slot.is_property && slot.name.get() == name)
}

/// The attribute or property in a declared slot.
#[inline]
pub fn attribute<I: Ir>(ir: &I, op: I::Op, name: Name) -> Option<Attr> {
    ir.attribute(op, name)
}

#[inline]
pub fn visible_attribute<I: Ir>(
    ir: &I,
    op: I::Op,
    name: Name,
    properties: &OpSlots,
) -> Option<Attr> {
    match properties.of(ir, op) {
        Some(hidden) if hidden.contains(&name) => discardable_attribute(ir, op, name),
        _ => ir.attribute(op, name),
    }
}

/// Sorted by name, as MLIR keeps them.
pub fn visible_attributes<I: Ir>(ir: &I, op: I::Op, properties: &OpSlots) -> List<(Name, Attr)> {
    let hidden = properties.of(ir, op).unwrap_or_default();
    sorted(ir.attributes(op).filter(|(name, _)| !hidden.contains(name)))
}

/// `None` if the op can have no such attribute, and `Some(None)` if it can but does not.
pub fn inherent_attribute<I: Ir>(
    ir: &I,
    op: I::Op,
    name: Name,
    inherent: &OpSlots,
) -> Option<Option<Attr>> {
    let is_inherent = (inherent.of(ir, op))
        .map_or_else(|| ir.is_property(op, name), |names| names.contains(&name));
    is_inherent.then(|| ir.attribute(op, name))
}

pub fn discardable_attribute<I: Ir>(ir: &I, op: I::Op, name: Name) -> Option<Attr> {
    (ir.discardable_attributes(op)).find_map(|(key, value)| (key == name).then_some(value))
}

pub fn discardable_attributes<I: Ir>(ir: &I, op: I::Op) -> List<(Name, Attr)> {
    sorted(ir.discardable_attributes(op))
}

fn sorted(entries: impl Iterator<Item = (Name, Attr)>) -> List<(Name, Attr)> {
    let mut entries = List::from_iter(entries);
    entries.sort_by_key(|&(name, _)| name);
    entries
}

/// The value of a `ConstantLike` op, or null.
#[inline]
pub fn constant_value<I: Ir>(ir: &I, op: I::Op, values: &OpSlots) -> Option<Attr> {
    let name = match values.of(ir, op) {
        Some(names) => *names.first()?,
        None => ir
            .traits(op)?
            .has(Traits::CONSTANT)
            .then(|| constant_attribute(None))?,
    };
    ir.attribute(op, name)
}

/// Sets the attribute or property in a declared slot.
pub fn set_attribute<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    name: Name,
    value: Attr,
) {
    rewriter.set_attribute(op, name, value);
}

/// Empties a declared slot.
pub fn remove_attribute<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    name: Name,
) -> Option<Attr> {
    let old = rewriter.attribute(op, name);
    rewriter.remove_attribute(op, name);
    old
}

/// Unless the value `fits` the class of its slot, it empties that, as MLIR does.
pub fn set_visible_attribute<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    name: Name,
    value: Attr,
    fits: bool,
) {
    match is_plain_property(rewriter.definition(rewriter.name(op)), name) {
        true => _ = rewriter.set_discardable(op, name, Some(value)),
        false if fits => rewriter.set_attribute(op, name, value),
        false => _ = remove_attribute(rewriter, op, name),
    }
}

pub fn remove_visible_attribute<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    name: Name,
) -> Option<Attr> {
    match is_plain_property(rewriter.definition(rewriter.name(op)), name) {
        true => remove_discardable_attribute(rewriter, op, name),
        false => remove_attribute(rewriter, op, name),
    }
}

/// Does nothing if the op can have no such attribute.
pub fn set_inherent_attribute<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    name: Name,
    value: Attr,
    fits: bool,
) {
    let definition = rewriter.definition(rewriter.name(op));
    if !fits {
        rewriter.remove_attribute(op, name);
    } else if definition.map_or_else(
        || rewriter.is_property(op, name),
        |known| known.is_inherent(name),
    ) {
        rewriter.set_attribute(op, name, value);
    }
}

/// Fails on the name of an inherent attribute that is absent, which the IR would take it for.
pub fn set_discardable_attribute<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    name: Name,
    value: Attr,
) -> Option<()> {
    let is_inherent = rewriter
        .definition(rewriter.name(op))
        .is_some_and(|known| known.is_inherent(name));
    (!is_inherent || rewriter.attribute(op, name).is_some())
        .then(|| _ = rewriter.set_discardable(op, name, Some(value)))
}

pub fn remove_discardable_attribute<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    name: Name,
) -> Option<Attr> {
    rewriter.set_discardable(op, name, None)
}

/// Replaces the discardable attributes. Inherent ones change only if `new` names them.
pub fn replace_attributes<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    new: impl IntoIterator<Item = (Name, Attr)>,
    fits: impl IntoIterator<Item = bool>,
) {
    replace_discardable_attributes(rewriter, op, []);
    for ((name, value), fits) in new.into_iter().zip(fits) {
        set_visible_attribute(rewriter, op, name, value, fits);
    }
}

pub fn replace_discardable_attributes<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    new: impl IntoIterator<Item = (Name, Attr)>,
) -> Option<()> {
    for (name, _) in discardable_attributes(rewriter.ir(), op) {
        rewriter.set_discardable(op, name, None);
    }
    (new.into_iter())
        .try_for_each(|(name, value)| set_discardable_attribute(rewriter, op, name, value))
}
