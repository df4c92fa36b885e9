//! Tells the runtime's functions on attributes what the ops declare.

use super::Translator;
use crate::ods::{OpRecord, traits_of};
use crate::snippet::expr::Expr;
use crate::snippet::table::Slots;
use crate::snippet::ty::Ty;

impl Translator<'_, '_> {
    /// The runtime's table of these slots. Each line has an op's name, and then those of its slots.
    pub(super) fn slots_of_ops(&self, wanted: Slots) -> Expr {
        let line = |op: OpRecord<'_>| {
            let slots = Vec::from_iter(op.attribute_slots());
            let has = |name| {
                traits_of(op.0)
                    .iter()
                    .any(|it| it.mlir_name() == Some(name))
            };
            let of_kind = |kind| {
                slots
                    .iter()
                    .filter(move |slot| slot.1 == kind)
                    .map(|slot| slot.0)
            };
            let names: Vec<_> = match (wanted, &slots[..]) {
                (Slots::Properties, _) => {
                    Some(Vec::from_iter(of_kind(true))).filter(|it| !it.is_empty())?
                }
                (Slots::Inherent, _) => {
                    let operands = has("AttrSizedOperandSegments").then_some("operandSegmentSizes");
                    let results = has("AttrSizedResultSegments").then_some("resultSegmentSizes");
                    of_kind(false).chain(operands).chain(results).collect()
                }
                (Slots::ConstantValue, _) if !has("ConstantLike") => return None,
                (Slots::ConstantValue, [(only, _)]) => vec![only],
                (Slots::ConstantValue, _) => vec!["value"],
            };
            Some(Expr::string(format!("{} {}", op.name(), names.join(" "))))
        };
        let mut tables = self.context.op_sets.borrow_mut();
        let table = tables
            .entry(format!("slots {wanted:?}"))
            .or_insert_with(|| {
                let lines = OpRecord::all(self.context.classes.records).filter_map(line);
                Expr::api(
                    "op_slots",
                    vec![Expr::list(lines, Ty::Str)],
                    Ty::Table("OpSlots"),
                )
            });
        table.clone()
    }
}
