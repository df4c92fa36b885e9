//! Carries what is known of types across the traits that tie them together.

use super::fit::subject;
use super::result::Made;
use super::{Known, Lowering};
use crate::model::{OpSlot, Place, PlaceId};
use crate::ods::{Agreement, Argument, Op};
use drr_tablegen::Diagnostic;

impl Known {
    /// What follows for a type that agrees with this one.
    fn across(&self, agreement: Agreement) -> Known {
        let cells = match agreement {
            Agreement::Exact => self.cells,
            Agreement::Compatible => self.cells.with_compatible_shapes(),
            Agreement::Elements => self.cells.with_any_shape(),
        };
        Known {
            cells,
            ..self.clone()
        }
    }

    /// Says whether `other` has narrowed it. A contradiction is left to those who report it.
    pub(super) fn take_in(&mut self, other: Known) -> bool {
        let cells = self.cells & other.cells;
        let narrows = cells != self.cells && !cells.is_empty();
        if narrows {
            *self = Known { cells, ..other };
        }
        narrows
    }
}

impl<'r> Lowering<'_, '_, 'r> {
    /// Spreads the facts about the matched values through the matched ops.
    pub(super) fn spread_type_facts(&mut self) {
        let mut groups: Vec<(Agreement, Vec<PlaceId>)> = Vec::new();
        for (op, kind) in self.matched_ops.clone() {
            let slot = |index| OpSlot { op, kind, index };
            for group in self.context.ops.get(kind).type_groups() {
                let operands = group.operands.into_iter().map(slot).map(Place::Operand);
                let results = group.results.into_iter().map(slot).map(Place::Result);
                let places = operands.chain(results).map(|place| self.place(place));
                groups.push((group.agreement, places.collect()));
            }
        }
        let pairs = self.same_places.iter();
        groups.extend(pairs.map(|pair| (Agreement::Exact, pair.to_vec())));
        // Each round that changes anything takes cells away, so this ends.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (agreement, places) in &groups {
                for (from, to) in places.iter().zip(places.iter().cycle().skip(1)) {
                    let implied = self.facts.get(from).map(|known| known.across(*agreement));
                    if let Some((known, implied)) = self.facts.get_mut(to).zip(implied) {
                        has_changed |= known.take_in(implied);
                    }
                }
            }
        }
    }

    /// Warns of operands of a new op that cannot agree as its traits demand, and returns what they
    /// imply for each result.
    pub(super) fn agree_on_types(&mut self, op: &Op<'r>, arguments: &[Made]) -> Vec<Option<Known>> {
        let definition = &op.definition;
        let mut results = vec![None; definition.results.len()];
        for group in op.type_groups() {
            let given = definition.arguments.iter().zip(arguments);
            let mut members = given.filter_map(|(&slot, made)| match slot {
                Argument::Operand(index) if group.operands.contains(&index) => {
                    Some((made, made.known.as_ref()?))
                }
                _ => None,
            });
            let Some((_, first)) = members.next() else {
                continue;
            };
            let mut shared = first.across(group.agreement);
            for (made, known) in members {
                if (shared.cells & known.cells).is_empty() {
                    let (name, kind) = (
                        &definition.def_name,
                        match group.agreement {
                            Agreement::Elements => "element type",
                            _ => "type",
                        },
                    );
                    let message = format!(
                        "{} is {}, but `{name}` needs operands of one {kind}, and another is {}",
                        subject(made),
                        known.written,
                        shared.written
                    );
                    self.warn_of_mismatch(
                        Diagnostic::warning("type-mismatch", message, made.span),
                        [known, &shared],
                        made.span,
                    );
                    break;
                }
                shared.take_in(known.across(group.agreement));
            }
            for index in group.results {
                let mut declared = self.known(op.results[index].constraint, op.results[index].span);
                if declared.take_in(shared.clone()) {
                    results[index] = Some(declared);
                }
            }
        }
        results
    }
}
