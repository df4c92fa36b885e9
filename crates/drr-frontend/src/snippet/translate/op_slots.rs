//! Tells the runtime's functions on attributes what the ops declare.

use indexmap::IndexMap;

use super::{Outcome, Translator, Typed};
use crate::ods::{OpRecord, traits_of};
use crate::snippet::classes::Class;
use crate::snippet::expr::{Comparison, Connective, Expr};
use crate::snippet::table::Slots;
use crate::snippet::ty::Ty;

impl<'r> Translator<'_, 'r> {
    /// Whether `value` is of the C++ class in which the op called `op` stores the attribute `slot`.
    /// It is taken to be where only C++ can tell, and the verifier then judges it.
    pub(super) fn fits_slot(&mut self, op: Expr, slot: Expr, value: Typed<'r>) -> Outcome<Expr> {
        let (classes, slots): (Vec<_>, Vec<_>) = self.slots_by_class().unzip();
        let table = Expr::api(
            "slot_classes",
            vec![Expr::list(slots, Ty::Str)],
            Ty::Table("SlotClasses"),
        );
        let number = Expr::api("slot_class", vec![op, slot, table], Ty::U64);
        let fits = self.share_all(
            vec![number.into(), value],
            Vec::new(),
            &mut |this, shared| {
                let mut tests = Vec::new();
                for (index, class) in classes.iter().enumerate() {
                    let is_other =
                        (shared[0].expr.clone()).compare(Comparison::NotEqual, Expr::index(index));
                    let test = this.isa(class, shared[1].expr.clone())?;
                    tests.push(Expr::logical(Connective::Or, [is_other, test]));
                }
                Ok(Expr::logical(Connective::And, tests).into())
            },
        )?;
        self.condition(fits)
    }

    /// Each class that drr can test for, with the names of the op and the slot wherever it is stored.
    fn slots_by_class(&self) -> impl Iterator<Item = (Class<'r>, Expr)> + use<'r> {
        let mut slots = IndexMap::<_, Vec<_>>::new();
        for op in OpRecord::all(self.context.classes.records).filter(|it| it.has_properties()) {
            for (name, slot) in op.attribute_slots().filter(|it| !it.1.is_property()) {
                let storage = slot.storage_class().unwrap_or_default().trim();
                let names = slots.entry(storage).or_default();
                names.push(format!("{} {name}", op.name()));
            }
        }
        let known = slots.into_iter().filter_map(|(storage, names)| {
            let stored = self.context.cpp_type(storage, &Ty::Unit);
            let is_tested = match stored.class {
                Class::Builtin(name) => name != "Attribute",
                Class::Definition(_) | Class::IntegerEnumAttr(_) => true,
                _ => false,
            };
            (is_tested && stored.ty == Ty::Attr)
                .then(|| (stored.class, Expr::string(names.join(" "))))
        });
        Vec::from_iter(known).into_iter()
    }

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
                    .filter(move |slot| slot.1.is_property() == kind)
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
