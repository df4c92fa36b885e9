//! Values and operations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dialects::is_registered;
use super::{Indexed, List, only_item};
use crate::{
    Arity, Attr, AttrSlot, Ir, Name, OpDefinition, Rewriter, Traits, Type, ValueSlot, Values,
};

#[inline]
pub fn value_type<I: Ir>(ir: &I, value: I::Value) -> Type {
    ir.value_type(value)
}

#[inline]
pub fn value_types<I: Ir>(
    ir: &I,
    values: impl IntoIterator<Item = I::Value>,
) -> impl Iterator<Item = Type> {
    values.into_iter().map(|value| ir.value_type(value))
}

#[inline]
pub fn defining_op<I: Ir>(ir: &I, value: I::Value) -> Option<I::Op> {
    ir.defining_op(value)
}

#[inline]
pub fn is_result<I: Ir>(ir: &I, value: I::Value) -> bool {
    ir.defining_op(value).is_some()
}

pub fn result_number<I: Ir>(ir: &I, value: I::Value) -> Option<u32> {
    ir.results(ir.defining_op(value)?)
        .position(|result| result == value)?
        .try_into()
        .ok()
}

pub fn value_location<I: Ir>(ir: &I, value: I::Value) -> I::Location {
    ir.value_location(value)
}

#[inline]
pub fn users<I: Ir>(ir: &I, value: I::Value) -> impl Iterator<Item = I::Op> {
    ir.users(value)
}

pub fn op_users<I: Ir>(ir: &I, op: I::Op) -> impl Iterator<Item = I::Op> {
    ir.results(op).flat_map(|result| ir.users(result))
}

#[inline]
pub fn op_name<I: Ir>(ir: &I, op: I::Op) -> Name {
    ir.name(op)
}

pub fn op_location<I: Ir>(ir: &I, op: I::Op) -> I::Location {
    ir.location(op)
}

pub fn unknown_location<I: Ir>(_: &I) -> I::Location {
    I::Location::default()
}

pub fn fuse_locations<I: Ir>(
    rewriter: &mut Rewriter<'_, I>,
    locations: impl IntoIterator<Item = I::Location>,
) -> I::Location {
    rewriter.fuse_locations(&List::from_iter(locations))
}

pub fn parent<I: Ir>(ir: &I, op: I::Op) -> Option<I::Op> {
    ir.enclosing_op(op)
}

pub fn ancestors<I: Ir>(ir: &I, op: I::Op) -> impl Iterator<Item = I::Op> {
    std::iter::successors(ir.enclosing_op(op), |&op| ir.enclosing_op(op))
}

pub fn is_proper_ancestor<I: Ir>(ir: &I, outer: I::Op, inner: I::Op) -> bool {
    ancestors(ir, inner).any(|op| op == outer)
}

#[inline]
pub fn operands<I: Ir>(ir: &I, op: I::Op) -> impl Iterator<Item = I::Value> {
    Indexed::new(ir.operand_count(op), move |index| {
        Some(ir.operand(op, index))
    })
}

#[inline]
pub fn operand<I: Ir>(ir: &I, op: I::Op, index: u32) -> Option<I::Value> {
    operands(ir, op).nth(index as usize)
}

#[inline]
pub fn results<I: Ir>(ir: &I, op: I::Op) -> impl Iterator<Item = I::Value> {
    Indexed::new(ir.result_count(op), move |index| Some(ir.result(op, index)))
}

#[inline]
pub fn result<I: Ir>(ir: &I, op: I::Op, index: u32) -> Option<I::Value> {
    results(ir, op).nth(index as usize)
}

#[inline]
pub fn only_result<I: Ir>(ir: &I, op: I::Op) -> Option<I::Value> {
    only_item(results(ir, op))
}

pub fn region_count<I: Ir>(ir: &I, op: I::Op) -> u32 {
    ir.region_count(op) as u32
}

pub fn region<I: Ir>(ir: &I, op: I::Op, index: u32) -> Option<(I::Op, u32)> {
    (index < region_count(ir, op)).then_some((op, index))
}

/// Fails unless the target is an empty region of a new op.
pub fn take_body<I: Ir>(
    rewriter: &mut Rewriter<'_, I>,
    target: (I::Op, u32),
    source: (I::Op, u32),
) -> Option<()> {
    rewriter.move_region((source.0, source.1 as usize), (target.0, target.1 as usize))
}

pub fn successor_count<I: Ir>(ir: &I, op: I::Op) -> u32 {
    ir.successor_count(op) as u32
}

pub fn set_operand<I: Ir>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    index: u32,
    value: I::Value,
) -> Option<()> {
    operand(rewriter.ir(), op, index)?;
    rewriter.set_operand(op, index as usize, value)
}

/// Names from a `.td` file, such as those of its dialects.
pub struct NameSet(pub(super) FxHashSet<Name>);

pub fn name_set(names: impl IntoIterator<Item = &'static str>) -> NameSet {
    NameSet(names.into_iter().map(Name::new).collect())
}

/// For each op that is known to have or to lack a trait, which it is.
pub struct TraitTable(FxHashMap<Name, bool>);

/// Each text is the names of ops, with spaces between them.
pub fn trait_table(with: &str, without: &str) -> TraitTable {
    let entries = [(with, true), (without, false)].into_iter();
    let entries = entries.flat_map(|(names, has)| {
        names
            .split_whitespace()
            .map(move |name| (Name::new(name), has))
    });
    TraitTable(entries.collect())
}

/// An op of an unregistered dialect has no traits. Fails on another that the `.td` file does not define.
#[inline]
pub fn op_has_trait<I: Ir>(
    ir: &I,
    op: I::Op,
    table: &TraitTable,
    dialects: &NameSet,
) -> Option<bool> {
    let name = ir.name(op);
    let is_unregistered = || {
        !is_registered(
            name.as_str().split('.').next().unwrap_or_default(),
            dialects,
        )
    };
    table
        .0
        .get(&name)
        .copied()
        .or_else(|| is_unregistered().then_some(false))
}

/// Whether the op is `ConstantLike`, as its shape or the IR may tell where the `.td` file does not.
#[inline]
pub fn is_constant_op<I: Ir>(
    ir: &I,
    op: I::Op,
    table: &TraitTable,
    dialects: &NameSet,
) -> Option<bool> {
    if ir.operand_count(op) > 0 || ir.result_count(op) != 1 {
        return Some(false);
    }
    let by_ir = || Some(ir.traits(op)?.has(Traits::CONSTANT));
    (table.0.get(&ir.name(op)).copied())
        .or_else(by_ir)
        .or_else(|| op_has_trait(ir, op, table, dialects))
}

/// As much of an op's definition as its accessors and its builder need.
pub struct OpLayout(OpDefinition);

/// `operands` and `results` have a character for each slot: `1`, `?` or `*`. A leading `#` means segment sizes.
pub fn op_layout(
    name: &'static str,
    operands: &str,
    results: &str,
    attributes: impl IntoIterator<Item = &'static str>,
) -> OpLayout {
    let slots = |marks: &str| {
        let arity = |mark| match mark {
            '1' => Arity::One,
            '?' => Arity::Optional,
            _ => Arity::Variadic,
        };
        let slot = |mark| ValueSlot {
            arity: arity(mark),
            ..ValueSlot::ANY
        };
        &*Vec::leak(marks.trim_start_matches('#').chars().map(slot).collect())
    };
    let segments = |marks: &str, flag| {
        if marks.starts_with('#') {
            flag
        } else {
            Traits::NONE
        }
    };
    let attribute = |name| AttrSlot {
        required: false,
        ..AttrSlot::ANY.named(name)
    };
    OpLayout(OpDefinition {
        traits: segments(operands, Traits::OPERAND_SEGMENTS)
            .union(segments(results, Traits::RESULT_SEGMENTS)),
        operands: slots(operands),
        results: slots(results),
        attributes: Vec::leak(attributes.into_iter().map(attribute).collect()),
        ..OpDefinition::new(name)
    })
}

pub fn operand_group<I: Ir>(ir: &I, op: I::Op, layout: &OpLayout, slot: u64) -> Values<I> {
    layout.0.operand_values(ir, op, slot as usize)
}

pub fn result_group<I: Ir>(ir: &I, op: I::Op, layout: &OpLayout, slot: u64) -> Values<I> {
    layout.0.result_values(ir, op, slot as usize)
}

/// Builds an op from one list for each operand slot and one item for each attribute slot.
pub fn build_op<I: Ir>(
    rewriter: &mut Rewriter<'_, I>,
    layout: &OpLayout,
    location: I::Location,
    operands: impl IntoIterator<Item = List<I::Value>>,
    attributes: impl IntoIterator<Item = Option<Attr>>,
    types: impl IntoIterator<Item = Type>,
) -> Option<I::Op> {
    let groups = List::from_iter(operands);
    let operands: List<&[I::Value]> = groups.iter().map(List::as_slice).collect();
    rewriter.build(
        &layout.0,
        location,
        &operands,
        &List::from_iter(attributes),
        &List::from_iter(types),
    )
}

/// Builds an op from flat lists, as ODS's most general builder does.
pub fn create_op<I: Ir>(
    rewriter: &mut Rewriter<'_, I>,
    name: Name,
    location: I::Location,
    types: impl IntoIterator<Item = Type>,
    operands: impl IntoIterator<Item = I::Value>,
) -> Option<I::Op> {
    rewriter.create(
        name,
        location,
        &List::from_iter(operands),
        &[],
        &List::from_iter(types),
    )
}
