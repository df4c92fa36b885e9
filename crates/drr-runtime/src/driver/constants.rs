//! Hoisting constants, and finding the ones that repeat.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::Driver;
use super::worklist::Worklist;
use crate::definition::constant_attribute;
use crate::op_table::OpTable;
use crate::{Attr, Ir, Name, Traits, Type};

/// Constants with equal keys are merged.
#[derive(PartialEq, Eq)]
struct Key {
    /// The number of the region that the constant is hoisted in.
    scope: u32,
    /// The number of its dialect.
    dialect: u32,
    value: Attr,
    value_type: Type,
    /// The dictionary of the attributes by which a folder keeps constants apart.
    separators: Option<Attr>,
}

/// Most constants differ in their value or their type.
impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (
            self.value,
            self.value_type.index() ^ (self.scope as usize) << 16,
        )
            .hash(state);
        if let Some(separators) = self.separators {
            separators.hash(state);
        }
    }
}

/// Moves the first of each constant to the front of its scope, as MLIR's `OperationFolder` does.
///
/// `places` are those of the constants in the freshly seeded `worklist`. Returns the place of each
/// duplicate, with the constant that is kept instead.
#[inline(never)]
pub(super) fn merge_constants<I: Ir>(
    driver: &Driver<'_, I>,
    ir: &mut I,
    worklist: &Worklist<I>,
    places: &[usize],
) -> Vec<(usize, I::Op)> {
    if places.is_empty() {
        return Vec::new();
    }
    let table = &driver.plan().table;
    let mut kept = FxHashMap::default();
    kept.reserve(places.len());
    let mut scopes = Scopes::<I>::default();
    let mut dialects = Dialects::default();
    let mut duplicates = Vec::new();
    let mut last_site: Option<Site> = None;
    // The scope and the place of an op that would directly follow the constants leading its block.
    let mut after_leaders = None;
    for &place in places {
        let op = worklist.op_at(place);
        let (name, block) = (ir.name(op), ir.block_number(op));
        if last_site.is_none_or(|site| (site.name, site.block) != (name, block) || block.is_none())
        {
            last_site = Site::of(ir, table, op, &mut scopes, &mut dialects);
        }
        let Some(Site {
            attribute,
            scope,
            dialect,
            is_nested,
            ..
        }) = last_site
        else {
            continue;
        };
        let is_leaf = ir.result_count(op) == 1 && ir.operand_count(op) + ir.region_count(op) == 0;
        let Some(value) = ir
            .attribute(op, attribute)
            .filter(|_| is_leaf && ir.may_fold(op))
        else {
            continue;
        };
        let front = scopes.front(scope);
        let is_leader = op == front || (!is_nested && after_leaders == Some((scope, place)));
        if is_leader {
            after_leaders = Some((scope, place + 1));
        }
        let key = Key {
            scope: scope as u32,
            dialect,
            value,
            value_type: ir.value_type(ir.result(op, 0)),
            separators: separators(driver, ir, op),
        };
        match kept.entry(key) {
            Entry::Occupied(first) => {
                ir.forget_location(*first.get());
                duplicates.push((place, *first.get()));
            }
            Entry::Vacant(entry) => {
                entry.insert(op);
                if !is_leader {
                    ir.move_before(op, front);
                    ir.forget_location(op);
                    scopes.fronts[scope].1 = op;
                }
            }
        }
    }
    duplicates
}

/// What the constants with one name in one block have in common.
#[derive(Clone, Copy)]
struct Site {
    name: Name,
    block: Option<usize>,
    /// The attribute that holds the value.
    attribute: Name,
    scope: usize,
    dialect: u32,
    /// Whether they stand in a region inside the one that they are hoisted in.
    is_nested: bool,
}

impl Site {
    /// `None` if `op` is no constant.
    #[inline(never)]
    fn of<I: Ir>(
        ir: &I,
        table: &OpTable,
        op: I::Op,
        scopes: &mut Scopes<I>,
        dialects: &mut Dialects,
    ) -> Option<Self> {
        let (name, anchor) = (ir.name(op), scope_anchor(ir, table, op));
        (table.traits(ir, op).has(Traits::CONSTANT)).then_some(())?;
        Some(Self {
            name,
            block: ir.block_number(op),
            attribute: constant_attribute(table.get(name).definition),
            scope: scopes.find(ir, anchor)?,
            dialect: dialects.number(name) as u32,
            is_nested: anchor != op,
        })
    }
}

/// The value of `op`, if it is a constant.
#[inline]
pub(super) fn constant_value<I: Ir>(ir: &I, table: &OpTable, op: I::Op) -> Option<Attr> {
    let entry = table.get(ir.name(op));
    (entry.traits_of(ir, op).has(Traits::CONSTANT) && ir.result_count(op) == 1)
        .then(|| ir.attribute(op, constant_attribute(entry.definition)))?
}

/// The ancestor of `op`, or `op`, that stands directly in the region that it is hoisted in.
fn scope_anchor<I: Ir>(ir: &I, table: &OpTable, mut op: I::Op) -> I::Op {
    while let Some(parent) = ir.parent(op) {
        let definition = table.get(ir.name(parent)).definition;
        let traits = definition.map(|definition| definition.traits);
        let traits = traits.or_else(|| ir.traits(parent));
        if traits.is_none_or(|traits| traits.has(Traits::ISOLATED)) {
            break;
        }
        op = parent;
    }
    op
}

#[inline]
fn separators<I: Ir>(driver: &Driver<'_, I>, ir: &I, op: I::Op) -> Option<Attr> {
    if driver.folders.is_empty() {
        return None;
    }
    let separates = |name| (driver.folders.iter()).any(|folder| folder.separates_constants(name));
    let entries: Vec<_> = (ir.attributes(op).filter(|&(name, _)| separates(name))).collect();
    (!entries.is_empty()).then(|| Attr::dictionary(&entries))
}

/// Numbers the regions that constants are hoisted in. A region is known by its first op.
struct Scopes<I: Ir> {
    /// For each region, the op under which `by_front` has it, and its first op now. Those differ
    /// only for the `current` one, so that hoisting costs no hashing.
    fronts: Vec<(I::Op, I::Op)>,
    by_front: FxHashMap<I::Op, usize>,
    current: usize,
}

impl<I: Ir> Default for Scopes<I> {
    fn default() -> Self {
        Self {
            fronts: Vec::new(),
            by_front: FxHashMap::default(),
            current: 0,
        }
    }
}

impl<I: Ir> Scopes<I> {
    #[inline]
    fn find(&mut self, ir: &I, anchor: I::Op) -> Option<usize> {
        let front = ir.region_front(anchor)?;
        if self
            .fronts
            .get(self.current)
            .is_none_or(|&(_, current)| current != front)
        {
            self.switch_to(front);
        }
        Some(self.current)
    }

    #[inline(never)]
    fn switch_to(&mut self, front: I::Op) {
        if let Some((filed, now)) = self.fronts.get_mut(self.current) {
            self.by_front.remove(&std::mem::replace(filed, *now));
            self.by_front.insert(*now, self.current);
        }
        self.current = *self.by_front.entry(front).or_insert_with(|| {
            self.fronts.push((front, front));
            self.fronts.len() - 1
        });
    }

    fn front(&self, scope: usize) -> I::Op {
        self.fronts[scope].1
    }
}

/// Numbers the dialects of constant ops, of which there are few.
#[derive(Default)]
struct Dialects(Vec<(Name, usize)>);

impl Dialects {
    fn number(&mut self, name: Name) -> usize {
        if let Some(&(_, number)) = self.0.iter().find(|&&(known, _)| known == name) {
            return number;
        }
        let dialect = |name: Name| name.as_str().split('.').next();
        let sibling = (self.0.iter()).find(|&&(known, _)| dialect(known) == dialect(name));
        let number = sibling.map_or(self.0.len(), |&(_, number)| number);
        self.0.push((name, number));
        number
    }
}
