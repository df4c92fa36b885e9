//! Checking ops against their definitions.

use std::fmt;

use rustc_hash::FxHashSet;

use super::describe::{abridged, counted, listed};
use super::walk::{Order, walk};
use super::{Driver, Source};
use crate::definition::Layout;
use crate::{Arity, DYNAMIC, Ir, Name, OpDefinition, Traits, Type};

/// An op that breaks its definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The op's [position](Ir::position).
    pub position: Option<usize>,
    /// The op's name, and the first thing that is wrong with it.
    pub message: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Violation {}

impl<I: Ir> Driver<'_, I> {
    /// Checks each op that one of the rule sets defines, and returns the faulty ones in order.
    pub fn verify(&self, ir: &I) -> Vec<Violation> {
        let table = &self.plan().table;
        let mut violations = Vec::new();
        let mut passed = PassedSignatures::default();
        walk(ir, Order::Pre, |op| {
            let entry = table.get(ir.name(op));
            let Some(definition) = entry.definition else {
                return;
            };
            let (source, kind) = entry.defined_by;
            let fault = passed.check(ir, definition, op).err().or_else(|| {
                let Source::Set(set) = self.sources[source as usize] else {
                    return None;
                };
                let summary = set.broken_constraint(ir, kind as usize, op)?;
                Some(format!("breaks the constraint that {summary}"))
            });
            violations.extend(fault.map(|fault| Violation {
                position: ir.position(op),
                message: format!("`{}` {fault}", definition.name.as_str()),
            }));
        });
        violations
    }
}

/// How many signatures to remember. Past that, a program has too few repeats to gain.
const REMEMBERED_SIGNATURES: usize = 4096;

/// Programs repeat themselves, and [`check_op`] reads only an op's name, counts, types and attributes.
#[derive(Default)]
struct PassedSignatures {
    passed: FxHashSet<Box<[usize]>>,
    current: Vec<usize>,
}

impl PassedSignatures {
    fn check<I: Ir>(&mut self, ir: &I, definition: &OpDefinition, op: I::Op) -> Result<(), String> {
        let signature = &mut self.current;
        signature.clear();
        signature.extend([
            ir.name(op).index(),
            ir.operand_count(op),
            ir.result_count(op),
            ir.region_count(op),
            ir.successor_count(op),
        ]);
        signature.extend(ir.operands(op).map(|value| ir.value_type(value).index()));
        signature.extend(ir.results(op).map(|value| ir.value_type(value).index()));
        for (name, value) in ir.attributes(op) {
            signature.extend([name.index(), value.index()]);
        }
        if !self.passed.contains(&signature[..]) {
            check_op(ir, definition, op)?;
            if self.passed.len() < REMEMBERED_SIGNATURES {
                self.passed.insert(signature[..].into());
            }
        }
        Ok(())
    }
}

/// The error completes a sentence that starts with the op's name.
fn check_op<I: Ir>(ir: &I, definition: &OpDefinition, op: I::Op) -> Result<(), String> {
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
    for slot in definition.attributes {
        let (name, summary) = (slot.name.as_str(), slot.summary);
        match ir.attribute(op, slot.name.get()) {
            None if slot.required => return Err(format!("needs the attribute `{name}`")),
            Some(value)
                if slot
                    .accepts
                    .is_some_and(|accepts| accepts(value) != Some(true)) =>
            {
                let value = abridged(value);
                return Err(format!(
                    "needs attribute `{name}` to be {summary}, but it is {value}"
                ));
            }
            _ => {}
        }
    }
    for (required, covers_results, relation, what) in TYPE_TRAITS {
        if definition.traits.has(required) {
            let count = if covers_results { usize::MAX } else { 0 };
            let types = || operands().chain(results().take(count));
            if let Some(first) = types().next()
                && !types().all(|other| other == first)
                && !relation(&Vec::from_iter(types()))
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

fn have_one_element_type(types: &[Type]) -> bool {
    (types.windows(2)).all(|pair| pair[0].element_type_or_self() == pair[1].element_type_or_self())
}

/// All or none are shaped, and the ranks and sizes that are known agree.
fn have_compatible_shapes(types: &[Type]) -> bool {
    let shaped = types.iter().filter(|ty| is_shaped(**ty)).count();
    let shapes: Vec<_> = types.iter().filter_map(|ty| ty.shape()).collect();
    let rank = shapes.first().map_or(0, |shape| shape.len());
    (shaped == 0 || shaped == types.len())
        && shapes.iter().all(|shape| shape.len() == rank)
        && (0..rank).all(|axis| agree(shapes.iter().map(|shape| shape[axis])))
}

/// MLIR's `verifyCompatibleOperandBroadcast`, over the ranked types.
fn broadcasts(operands: impl Iterator<Item = Type>, results: impl Iterator<Item = Type>) -> bool {
    let shapes: smallvec::SmallVec<[_; 4]> = operands.filter_map(Type::shape).collect();
    let results: smallvec::SmallVec<[_; 2]> = results.filter_map(Type::shape).collect();
    let rank = shapes.iter().map(|shape| shape.len()).max().unwrap_or(0);
    let size = |shape: &[i64], back: usize| shape.iter().rev().nth(back).copied();
    (0..rank).all(|back| {
        let sizes = shapes.iter().filter_map(|shape| size(shape, back));
        let mut stretching = sizes.filter(|&size| size != 1).peekable();
        let unit = stretching.peek().is_none().then_some(1);
        let outputs = results.iter().filter_map(|shape| size(shape, back));
        agree(stretching.chain(unit).chain(outputs))
    }) && results.iter().all(|shape| shape.len() >= rank)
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
