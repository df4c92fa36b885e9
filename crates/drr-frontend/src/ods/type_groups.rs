//! The operands and results of an op whose types its traits tie together.

use super::{Arity, Op, TraitRecord, ValueSlot};

/// How the types in a group agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Agreement {
    /// They are one type.
    Exact,
    /// They may differ in how much of their shape is known.
    Compatible,
    /// They have one element type.
    Elements,
}

/// Slots that hold one value each, of types that agree.
pub(crate) struct TypeGroup {
    pub(crate) agreement: Agreement,
    pub(crate) operands: Vec<usize>,
    pub(crate) results: Vec<usize>,
}

/// Each trait, how its types agree, and whether it covers the results.
const TRAITS: [(&str, Agreement, bool); 4] = [
    ("SameTypeOperands", Agreement::Exact, false),
    ("SameOperandsAndResultType", Agreement::Compatible, true),
    ("SameOperandsElementType", Agreement::Elements, false),
    (
        "SameOperandsAndResultElementType",
        Agreement::Elements,
        true,
    ),
];

impl Op<'_> {
    /// These slots, and those that traits give their type, directly or through others.
    pub(crate) fn same_type(&self, operands: &[usize], results: &[usize]) -> TypeGroup {
        let mut groups = self.type_groups();
        groups.retain(|group| group.agreement != Agreement::Elements);
        let (mut operands, mut results) = (operands.to_vec(), results.to_vec());
        let shares = |left: &[usize], right: &[usize]| left.iter().any(|slot| right.contains(slot));
        while let Some(next) = groups
            .iter()
            .position(|it| shares(&it.operands, &operands) || shares(&it.results, &results))
        {
            let group = groups.swap_remove(next);
            operands.extend(group.operands);
            results.extend(group.results);
        }
        TypeGroup {
            agreement: Agreement::Compatible,
            operands,
            results,
        }
    }

    pub(crate) fn type_groups(&self) -> Vec<TypeGroup> {
        let group = |agreement, has_results: bool, is_named: &dyn Fn(&str) -> bool| {
            let members = |slots: &[ValueSlot]| -> Vec<_> {
                let is_member = |slot: &ValueSlot| slot.arity == Arity::One && is_named(&slot.name);
                (0..slots.len())
                    .filter(|&index| is_member(&slots[index]))
                    .collect()
            };
            TypeGroup {
                agreement,
                operands: members(&self.definition.operands),
                results: members(if has_results {
                    &self.definition.results
                } else {
                    &[]
                }),
            }
        };
        let of_trait = |&record: &TraitRecord<'_>| {
            if record.0.is_a("AllTypesMatch") {
                let is_listed = |name: &str| {
                    record
                        .0
                        .list("values")
                        .any(|value| value.as_str() == Some(name))
                };
                return Some(group(Agreement::Exact, true, &is_listed));
            }
            let name = record.mlir_name()?;
            let &(_, agreement, has_results) = TRAITS.iter().find(|(known, ..)| *known == name)?;
            Some(group(agreement, has_results, &|_| true))
        };
        self.traits.iter().filter_map(of_trait).collect()
    }
}
