//! Checking one op against its definition.

use drr_builtin::broadcast_shapes;
use smallvec::SmallVec;

use crate::definition::Layout;
use crate::driver::describe::{abridged, counted, listed};
use crate::{Arity, Attr, AttrSlot, DYNAMIC, Ir, Name, OpDefinition, Traits, Type, TypeKind};

/// Checks all that follows from the op's name, counts, types and segment sizes. The error completes
/// a sentence that starts with the op's name.
#[inline(never)]
pub(super) fn check_signature<I: Ir>(
    ir: &I,
    definition: &OpDefinition,
    op: I::Op,
) -> Result<(), String> {
    check_count(definition.regions, ir.region_count(op), "region")?;
    check_count(definition.successors, ir.successor_count(op), "successor")?;
    let operands = || ir.operands(op).map(|value| ir.value_type(value));
    let results = || ir.results(op).map(|value| ir.value_type(value));
    let (operand_layout, result_layout) = (
        definition.operand_layout(ir, op),
        definition.result_layout(ir, op),
    );
    check_values(
        &operand_layout,
        definition.operand_segments(),
        operands(),
        "operand",
    )?;
    check_values(
        &result_layout,
        definition.result_segments(),
        results(),
        "result",
    )?;
    for (required, covers_results, relation, what) in TYPE_TRAITS {
        if definition.traits.has(required) {
            let count = if covers_results { usize::MAX } else { 0 };
            let types = || operands().chain(results().take(count));
            if let Some(first) = types().next()
                && !types().all(|other| other == first)
                && !relation(&SmallVec::<[_; 8]>::from_iter(types()))
            {
                return Err(format!("needs {what}, but has {}", list_types(types())));
            }
        }
    }
    if definition.traits.has(Traits::BROADCASTABLE_RESULTS) && !broadcasts(operands(), results()) {
        let (operands, results) = (list_types(operands()), list_types(results()));
        return Err(format!(
            "needs operands that broadcast to its result, but has ({operands}) -> {results}"
        ));
    }
    Ok(())
}

#[inline]
pub(super) fn check_attributes<I: Ir>(
    ir: &I,
    definition: &OpDefinition,
    op: I::Op,
) -> Result<(), String> {
    for slot in definition.attributes {
        let value = ir.attribute(op, slot.name.get());
        let is_accepted = |value| {
            slot.accepts
                .is_none_or(|accepts| accepts(value) == Some(true))
        };
        if !value.map_or(!slot.required, is_accepted) {
            return Err(describe_attribute(slot, value));
        }
    }
    Ok(())
}

#[cold]
fn describe_attribute(slot: &AttrSlot, value: Option<Attr>) -> String {
    let (name, summary) = (slot.name.as_str(), slot.summary);
    match value.map(abridged) {
        Some(value) => format!("needs attribute `{name}` to be {summary}, but it is {value}"),
        None => format!("needs the attribute `{name}`"),
    }
}

fn check_count(wanted: Option<usize>, found: usize, noun: &str) -> Result<(), String> {
    match wanted {
        Some(wanted) if wanted != found => Err(format!(
            "needs {}, but has {found}",
            counted(wanted as u64, noun)
        )),
        _ => Ok(()),
    }
}

fn check_values(
    layout: &Layout,
    segments: Option<Name>,
    mut types: impl Iterator<Item = Type>,
    noun: &str,
) -> Result<(), String> {
    if !layout.fits() {
        return Err(describe_misfit(layout, segments, noun));
    }
    for (index, (slot, size)) in layout.slots.iter().zip(layout.sizes()).enumerate() {
        for found in types.by_ref().take(size) {
            if slot
                .accepts
                .is_some_and(|accepts| accepts(found) != Some(true))
            {
                let name = match slot.name {
                    "" => format!("#{index}"),
                    name => format!("`{name}`"),
                };
                let (summary, found) = (slot.summary, abridged(found));
                return Err(format!(
                    "needs {noun} {name} to be {summary}, but it is {found}"
                ));
            }
        }
    }
    Ok(())
}

fn describe_misfit(layout: &Layout, segments: Option<Name>, noun: &str) -> String {
    let (count, fixed) = (layout.count, layout.fixed_count());
    let varying = layout.slots.len() - fixed;
    if let Some(name) = segments {
        let found = (layout.segments.flatten()).map_or("missing".into(), abridged);
        let (values, groups) = (counted(count as u64, noun), layout.slots.len());
        let name = name.as_str();
        return format!(
            "needs `{name}` to divide its {values} among its {groups} declared ones, \
             but it is {found}"
        );
    }
    let fixed_values = counted(fixed as u64, noun);
    let has_optional = layout
        .slots
        .iter()
        .any(|slot| slot.arity == Arity::Optional);
    let wanted = match varying {
        0 => fixed_values,
        _ if has_optional => format!("{fixed} or {}", counted((fixed + varying) as u64, noun)),
        1 => format!("at least {fixed_values}"),
        _ => format!("{fixed_values} and {varying} more groups of equal size"),
    };
    format!("needs {wanted}, but has {count}")
}

fn list_types(types: impl Iterator<Item = Type>) -> String {
    abridged(listed(types.map(abridged)))
}

type Relation = fn(&[Type]) -> bool;

/// Each trait, whether it covers the results, what it asks of types that differ, and its words.
const TYPE_TRAITS: [(Traits, bool, Relation, &str); 6] = [
    (
        Traits::SAME_TYPE_OPERANDS,
        false,
        |_| false,
        "operands of one type",
    ),
    (
        Traits::SAME_OPERANDS_AND_RESULT_TYPE,
        true,
        |types| have_one_element_type(types) && have_compatible_shapes(types),
        "operands and results of one type",
    ),
    (
        Traits::SAME_OPERANDS_SHAPE,
        false,
        have_compatible_shapes,
        "operands of one shape",
    ),
    (
        Traits::SAME_OPERANDS_AND_RESULT_SHAPE,
        true,
        have_compatible_shapes,
        "operands and results of one shape",
    ),
    (
        Traits::SAME_OPERANDS_ELEMENT_TYPE,
        false,
        have_one_element_type,
        "operands of one element type",
    ),
    (
        Traits::SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE,
        true,
        have_one_element_type,
        "operands and results of one element type",
    ),
];

/// Whether two types differ at most in which of their ranks and sizes are known.
pub(super) fn differ_only_in_exactness(first: Type, second: Type) -> bool {
    let unshaped = |ty: Type| match *ty.kind() {
        TypeKind::RankedTensor { encoding, .. } => Some((true, encoding, None)),
        TypeKind::UnrankedTensor { .. } => Some((true, None, None)),
        TypeKind::MemRef {
            layout,
            memory_space,
            ..
        } => Some((false, layout, memory_space)),
        TypeKind::UnrankedMemRef { memory_space, .. } => Some((false, None, memory_space)),
        _ => None,
    };
    unshaped(first).is_some()
        && unshaped(first) == unshaped(second)
        && have_one_element_type(&[first, second])
        && have_compatible_shapes(&[first, second])
}

fn have_one_element_type(types: &[Type]) -> bool {
    (types.windows(2)).all(|pair| pair[0].element_type_or_self() == pair[1].element_type_or_self())
}

/// All or none are shaped, and the ranks and sizes that are known agree.
fn have_compatible_shapes(types: &[Type]) -> bool {
    let shaped = types.iter().filter(|ty| is_shaped(**ty)).count();
    let shapes: SmallVec<[_; 8]> = types.iter().filter_map(|ty| ty.shape()).collect();
    let rank = shapes.first().map_or(0, |shape| shape.len());
    (shaped == 0 || shaped == types.len())
        && shapes.iter().all(|shape| shape.len() == rank)
        && (0..rank).all(|axis| agree(shapes.iter().map(|shape| shape[axis])))
}

/// MLIR's `verifyCompatibleOperandBroadcast`, over the ranked types.
fn broadcasts(operands: impl Iterator<Item = Type>, results: impl Iterator<Item = Type>) -> bool {
    let mut has_unranked = false;
    let shape = operands
        .inspect(|&ty| has_unranked |= is_shaped(ty) && ty.shape().is_none())
        .filter_map(Type::shape)
        .try_fold(SmallVec::new(), |shape, other| {
            broadcast_shapes(&shape, other)
        });
    // An operand of unknown rank may have any size where the others have 1.
    let fits = |(&size, &result): (&i64, &i64)| {
        has_unranked && size == 1 || agree([size, result].into_iter())
    };
    shape.is_some_and(|shape| {
        results.filter_map(Type::shape).all(|result| {
            result.len() >= shape.len() && shape.iter().rev().zip(result.iter().rev()).all(fits)
        })
    })
}

/// Whether the sizes that are known are equal.
fn agree(sizes: impl Iterator<Item = i64>) -> bool {
    let mut known = sizes.filter(|&size| size != DYNAMIC);
    known
        .next()
        .is_none_or(|first| known.all(|size| size == first))
}

fn is_shaped(ty: Type) -> bool {
    ty.element_type_or_self() != ty
}
