//! The only way for a rule to edit the IR: all of its edits stand, or none.

mod setback;

use std::ops::{Deref, Range};

use smallvec::SmallVec;

use self::setback::RefusedEdit;
pub(crate) use self::setback::Setback;
use crate::adapter::NewOp;
use crate::op_table::OpTable;
use crate::{Attr, EditAttributes, Ir, Name, OpDefinition, Type};

/// Builds and edits ops for one rule at a time, and reads the IR through [`Deref`].
///
/// New ops go just before the root. If the rule then fails, every edit is undone.
pub struct Rewriter<'a, I: Ir> {
    pub(crate) ir: &'a mut I,
    pub(crate) root: I::Op,
    /// The rules that may fire. Others are refused, so that sets can interleave by benefit.
    pub(crate) window: Range<usize>,
    /// Whether a rule outside the window has matched.
    pub(crate) has_refused: bool,
    /// The rule whose edits stand.
    pub(crate) fired: usize,
    pub(crate) edits: Edits<I>,
    pub(crate) setback: Setback,
    table: &'a OpTable,
}

/// What the current rule has done so far. The buffers are reused from rule to rule.
pub(crate) struct Edits<I: Ir> {
    pub created: Vec<I::Op>,
    pub changes: Vec<(I::Op, Undo<I>)>,
    pub replaces_root: bool,
    pub has_new_regions: bool,
    picked_successors: Option<SmallVec<[usize; 2]>>,
    pub replacement: Vec<I::Value>,
    /// Whether the IR refused an edit whose method has no way to say so.
    is_spoilt: bool,
    operands: Vec<I::Value>,
    attributes: Vec<(Name, Attr)>,
}

/// How to take back a change to an op.
pub(crate) enum Undo<I: Ir> {
    Operand(usize, I::Value),
    /// The function stands in for the [`EditAttributes`] bound, which a rollback does not have.
    Attribute(OldAttribute, fn(&mut I, I::Op, OldAttribute)),
    /// The op's region with this index came from that op's region.
    Region(usize, (I::Op, usize)),
}

pub(crate) struct OldAttribute {
    pub name: Name,
    pub value: Option<Attr>,
    is_property: bool,
}

impl<I: Ir> Deref for Rewriter<'_, I> {
    type Target = I;

    #[inline]
    fn deref(&self) -> &I {
        self.ir
    }
}

impl<'a, I: Ir> Rewriter<'a, I> {
    pub(crate) fn new(ir: &'a mut I, table: &'a OpTable, root: I::Op, edits: Edits<I>) -> Self {
        Self {
            ir,
            root,
            window: 0..usize::MAX,
            has_refused: false,
            fired: 0,
            edits,
            setback: Setback::default(),
            table,
        }
    }

    /// The IR, for reading.
    #[inline]
    pub fn ir(&self) -> &I {
        self.ir
    }

    /// The op that the rule was matched on.
    #[inline]
    pub fn root(&self) -> I::Op {
        self.root
    }

    /// The ops that the rule has built so far, oldest first.
    #[inline]
    pub fn created(&self) -> &[I::Op] {
        &self.edits.created
    }

    /// The definition that one of the driver's rule sets gives for ops called `name`.
    #[inline]
    pub fn definition(&self, name: Name) -> Option<&'static OpDefinition> {
        self.table.get(name).definition
    }

    /// Runs the result side of a matched rule, given by its index in
    /// [`RuleSetInfo::rules`](crate::RuleSetInfo::rules).
    ///
    /// True means that its edits stand and matching is over. False leaves the IR as it was.
    #[inline]
    pub fn attempt(&mut self, rule: usize, rewrite: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        if rule < self.window.start || rule >= self.window.end {
            self.has_refused = true;
            return false;
        }
        let succeeded = rewrite(self).is_some();
        self.conclude(rule, succeeded)
    }

    /// Builds an op from its flat operands and its inherent attributes.
    ///
    /// It gets the defaults and the empty regions that its definition declares. If that declares
    /// successors, they are the root's, or those that were [picked](Rewriter::pick_successors).
    #[inline]
    pub fn create(
        &mut self,
        name: Name,
        location: I::Location,
        operands: &[I::Value],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Option<I::Op> {
        if self.table.get(name).needs_completing || self.edits.picked_successors.is_some() {
            return self.create_complete(name, location, operands, attributes, result_types);
        }
        let (ir, root) = (&mut *self.ir, self.root);
        let op = ir.create(root, name, location, operands, attributes, result_types);
        self.note_created(name, op)
    }

    /// Makes the successors of the next new op those of the root with these indices, in this order.
    pub fn pick_successors(&mut self, indices: &[usize]) {
        self.edits.picked_successors = Some(SmallVec::from_slice(indices));
    }

    #[inline(never)]
    fn create_complete(
        &mut self,
        name: Name,
        location: I::Location,
        operands: &[I::Value],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Option<I::Op> {
        let (definition, root) = (self.definition(name), self.root);
        let declared = definition.and_then(|op| op.successors);
        let count = self.successor_count(root);
        let picked = (self.edits.picked_successors.take())
            .unwrap_or_else(|| (0..count).filter(|_| declared != Some(0)).collect());
        let of_root = |index| (index < count).then(|| self.successor(root, index))?;
        let successors = (picked
            .into_iter()
            .map(of_root)
            .collect::<Option<SmallVec<[_; 4]>>>())
        .filter(|blocks| declared.is_none_or(|declared| declared == blocks.len()))
        .or_else(|| self.refuse(RefusedEdit::Successors(name)))?;
        let is_given = |name| attributes.iter().any(|&(given, _)| given == name);
        let slots = definition.into_iter().flat_map(|op| op.attributes);
        let defaults: SmallVec<[_; 4]> = slots
            .filter(|slot| !is_given(slot.name.get()))
            .filter_map(|slot| Some((slot.name.get(), slot.stored_default()?)))
            .collect();
        let new = NewOp {
            name,
            location,
            operands,
            attributes,
            defaults: &defaults,
            result_types,
            regions: definition.map_or(0, OpDefinition::least_regions),
            successors: &successors,
        };
        let op = self.ir.create_with(root, &new);
        let op = self.note_created(name, op)?;
        self.edits.has_new_regions |= self.ir.region_count(op) != 0;
        Some(op)
    }

    /// Moves the blocks of a region into an empty region of a new op, as MLIR's `takeBody` does.
    /// Each region is given by its op and its index there.
    ///
    /// It fails if the target is not empty or not new, or if the IR cannot move regions.
    pub fn move_region(&mut self, source: (I::Op, usize), target: (I::Op, usize)) -> Option<()> {
        let exists = |(op, index)| index < self.region_count(op);
        let mut around = std::iter::successors(Some(target.0), |&op| self.parent(op));
        let may_move = exists(source)
            && exists(target)
            && self.edits.created.contains(&target.0)
            && !around.any(|op| op == source.0);
        if !(may_move && self.ir.move_region(source, target)) {
            return self.refuse(RefusedEdit::Region);
        }
        let undo = Undo::Region(target.1, source);
        self.edits.changes.push((target.0, undo));
        Some(())
    }

    /// Builds an op from the values of each operand slot and the attribute of each attribute slot.
    ///
    /// It adds the segment sizes that the op needs. Result slots of varying size get equal shares.
    #[inline(never)]
    pub fn build(
        &mut self,
        definition: &OpDefinition,
        location: I::Location,
        operands: &[&[I::Value]],
        attributes: &[Option<Attr>],
        result_types: &[Type],
    ) -> Option<I::Op> {
        let mut flat = std::mem::take(&mut self.edits.operands);
        flat.clear();
        flat.extend(operands.iter().copied().flatten());
        let mut named = std::mem::take(&mut self.edits.attributes);
        named.clear();
        for (slot, value) in definition.attributes.iter().zip(attributes) {
            named.extend(value.map(|value| (slot.name.get(), value)));
        }
        if let Some(name) = definition.operand_segments() {
            let sizes = operands.iter().map(|values| values.len());
            named.push((name, crate::definition::segment_attribute(sizes)));
        }
        if let Some(name) = definition.result_segments() {
            named.push((name, definition.equal_result_segments(result_types.len())));
        }
        let op = self.create(definition.name.get(), location, &flat, &named, result_types);
        self.edits.operands = flat;
        self.edits.attributes = named;
        op
    }

    /// Replaces the results of the root and erases it, once the rule has succeeded.
    ///
    /// An empty list erases a root that is unused. It fails if the number of values is wrong or
    /// one of them is a result of the root.
    #[inline(never)]
    pub fn replace_root(&mut self, values: &[I::Value]) -> Option<()> {
        let (ir, root) = (&*self.ir, self.root);
        if values.len() != ir.result_count(root) && !(values.is_empty() && ir.is_unused(root)) {
            return self.refuse(RefusedEdit::ValueCount);
        }
        self.edits.replacement.clear();
        for &value in values {
            if ir.defining_op(value) == Some(root) {
                self.edits.replaces_root = false;
                return self.refuse(RefusedEdit::UsesRoot);
            }
            self.edits.replacement.push(value);
        }
        self.edits.replaces_root = true;
        Some(())
    }

    /// Changes an operand of any op. It fails if the op has no such operand.
    pub fn set_operand(&mut self, op: I::Op, index: usize, value: I::Value) -> Option<()> {
        let old = (index < self.operand_count(op)).then(|| self.operand(op, index))?;
        if old != value {
            self.edits.changes.push((op, Undo::Operand(index, old)));
            self.ir.set_operand(op, index, value);
        }
        Some(())
    }

    /// One location that stands for all of `locations`.
    #[inline]
    pub fn fuse_locations(&mut self, locations: &[I::Location]) -> I::Location {
        self.ir.fuse_locations(locations)
    }

    /// One location that stands for those of all `ops`.
    #[inline(never)]
    pub fn fused_location(&mut self, ops: &[I::Op]) -> I::Location {
        self.ir.fused_location(ops)
    }

    /// Like [`Rewriter::fuse_locations`], with `note` as its metadata.
    pub fn fuse_locations_with(&mut self, locations: &[I::Location], note: &str) -> I::Location {
        self.ir.fuse_locations_with(locations, note)
    }

    /// A location that is only a name.
    pub fn named_location(&mut self, name: &str) -> I::Location {
        self.ir.named_location(name)
    }

    #[inline(never)]
    fn note_created(&mut self, name: Name, op: Option<I::Op>) -> Option<I::Op> {
        let op = op.or_else(|| self.refuse(RefusedEdit::Op(name)))?;
        self.edits.created.push(op);
        Some(op)
    }

    #[cold]
    fn refuse<T>(&mut self, edit: RefusedEdit) -> Option<T> {
        self.setback.edit = Some(edit);
        None
    }

    /// Makes the rule fail, for an edit whose method has no way to say that it was refused.
    fn spoil(&mut self, attribute: Name) {
        self.edits.is_spoilt = true;
        self.refuse::<()>(RefusedEdit::Attribute(attribute));
    }

    /// Notes which snippet of the rule has failed, for explanations.
    #[doc(hidden)]
    #[cold]
    pub fn failed<T>(&mut self, snippet: &'static str, line: u32) -> Option<T> {
        self.setback.snippet = Some((snippet, line));
        None
    }

    #[inline(never)]
    fn conclude(&mut self, rule: usize, succeeded: bool) -> bool {
        let edits = &self.edits;
        let stands = succeeded
            && !edits.is_spoilt
            && if edits.replaces_root {
                edits.created.is_empty() || !self.is_root_used_by_new_op()
            } else {
                !edits.changes.is_empty()
            };
        if stands {
            self.fired = rule;
        } else {
            if succeeded && edits.replaces_root && !edits.is_spoilt {
                self.refuse::<()>(RefusedEdit::UsesRoot);
            }
            self.roll_back();
        }
        stands
    }

    /// Replacing the root would then make a new op use its own result.
    #[inline]
    fn is_root_used_by_new_op(&self) -> bool {
        for result in self.results(self.root) {
            for user in self.users(result) {
                if self.edits.created.contains(&user) {
                    return true;
                }
            }
        }
        false
    }

    #[cold]
    pub(crate) fn roll_back(&mut self) {
        while let Some((op, undo)) = self.edits.changes.pop() {
            match undo {
                Undo::Operand(index, value) => self.ir.set_operand(op, index, value),
                Undo::Attribute(old, restore) => restore(self.ir, op, old),
                Undo::Region(index, source) => _ = self.ir.move_region((op, index), source),
            }
        }
        while let Some(op) = self.edits.created.pop() {
            self.ir.erase(op);
        }
        self.edits.clear();
    }
}

impl<I: EditAttributes> Rewriter<'_, I> {
    /// Adds or replaces an attribute of any op. One that the op's definition declares is inherent.
    ///
    /// If the IR cannot hold the attribute, the rule fails.
    pub fn set_attribute(&mut self, op: I::Op, name: Name, value: Attr) {
        if !self.ir.accepts_attribute(op, name, value) {
            return self.spoil(name);
        }
        let is_declared = self.definition(self.name(op)).is_some_and(|definition| {
            definition.is_inherent(name)
                || (definition.attributes.iter()).any(|slot| slot.name.get() == name)
        });
        self.remember_attribute(op, name, Some(value));
        self.ir.set_attribute(op, name, value, is_declared);
    }

    /// Removes an attribute from any op that has it.
    pub fn remove_attribute(&mut self, op: I::Op, name: Name) {
        if self.may_remove(op, name) {
            self.remember_attribute(op, name, None);
            self.ir.remove_attribute(op, name);
        }
    }

    /// Sets a discardable attribute of any op, or removes it for `None`, and returns the old one.
    /// An inherent attribute of that name stays as it is.
    ///
    /// If the IR cannot hold the attribute, the rule fails.
    pub fn set_discardable(&mut self, op: I::Op, name: Name, value: Option<Attr>) -> Option<Attr> {
        let old = (self.ir.discardable_attributes(op)).find(|&(key, _)| key == name);
        let old = old.map(|(_, value)| value);
        if old == value {
            return old;
        }
        let is_accepted =
            (value.or(old)).is_some_and(|value| self.ir.accepts_attribute(op, name, value));
        if is_accepted && self.ir.set_discardable(op, name, value) {
            let old = OldAttribute {
                name,
                value: old,
                is_property: false,
            };
            let restore = |ir: &mut I, op, old: OldAttribute| {
                ir.set_discardable(op, old.name, old.value);
            };
            self.edits.changes.push((op, Undo::Attribute(old, restore)));
        } else {
            self.spoil(name);
        }
        old
    }

    /// Like [`Rewriter::replace_root`], and copies the root's discardable attributes to the new ops
    /// that replace it, unless they have their own. For a root without results, that is the last.
    #[inline(never)]
    pub fn replace_root_keeping_attributes(&mut self, values: &[I::Value]) -> Option<()> {
        let kept = SmallVec::<[_; 4]>::from_iter(self.ir.discardable_attributes(self.root));
        for (name, value) in kept {
            let last = self.created().last().copied().filter(|_| values.is_empty());
            let producers = values.iter().filter_map(|&value| self.defining_op(value));
            let heirs = producers
                .chain(last)
                .filter(|op| self.created().contains(op));
            for op in SmallVec::<[_; 2]>::from_iter(heirs) {
                let is_inherent =
                    (self.definition(self.name(op))).is_some_and(|known| known.is_inherent(name));
                if !is_inherent && self.attribute(op, name).is_none() {
                    self.set_attribute(op, name, value);
                }
            }
        }
        self.replace_root(values)
    }

    /// Whether the op has the attribute, and a rollback could put it back.
    fn may_remove(&mut self, op: I::Op, name: Name) -> bool {
        let Some(value) = self.attribute(op, name) else {
            return false;
        };
        let is_accepted = self.ir.accepts_attribute(op, name, value);
        if !is_accepted {
            self.spoil(name);
        }
        is_accepted
    }

    fn remember_attribute(&mut self, op: I::Op, name: Name, new: Option<Attr>) {
        // A rollback erases the newest op anyway, and rules mostly edit that one.
        if self.edits.created.last() == Some(&op) {
            return;
        }
        let value = self.attribute(op, name);
        if value == new {
            return;
        }
        let old = OldAttribute {
            name,
            value,
            is_property: self.is_property(op, name),
        };
        let restore = |ir: &mut I, op, old: OldAttribute| match old.value {
            Some(value) => ir.set_attribute(op, old.name, value, old.is_property),
            None => ir.remove_attribute(op, old.name),
        };
        self.edits.changes.push((op, Undo::Attribute(old, restore)));
    }
}

impl<I: Ir> Default for Edits<I> {
    fn default() -> Self {
        Self {
            created: Vec::new(),
            changes: Vec::new(),
            replaces_root: false,
            has_new_regions: false,
            picked_successors: None,
            replacement: Vec::new(),
            is_spoilt: false,
            operands: Vec::new(),
            attributes: Vec::new(),
        }
    }
}

impl<I: Ir> Edits<I> {
    #[inline]
    pub fn clear(&mut self) {
        self.created.clear();
        self.changes.clear();
        self.is_spoilt = false;
        self.has_new_regions = false;
        self.picked_successors = None;
        self.replaces_root = false;
    }
}
