//! Operations on lists. They need the list's length, but not yet the values of its elements.

use super::{Call, Folded, Stall, known};
use crate::eval::substitute::Substitution;
use crate::eval::{Evaluator, Terms};
use crate::limits;
use crate::store::node::{Kind, Term};
use crate::store::operator::Operator;
use crate::store::types::{Type, TypeId};
use crate::stream::Place;

impl Evaluator<'_> {
    pub(super) fn element(&self, list: Term, index: Term) -> Folded {
        let (elements, number) = (known(self.store.as_list(list))?, self.int(index)?);
        usize::try_from(number)
            .ok()
            .and_then(|number| elements.get(number))
            .copied()
            .ok_or_else(|| {
                let message = format!(
                    "there is no element {number} in a list of {}",
                    elements.len()
                );
                Stall::Latent(Box::new(self.error("out-of-range", message, index.place)))
            })
    }

    pub(super) fn fold_slice(&mut self, call: Call<'_>) -> Folded {
        let (list, indices) = (call.operands[0], self.elements(call.operands[1])?);
        known(self.store.as_list(list))?;
        let elements = indices
            .iter()
            .map(|&index| self.element(list, index))
            .collect::<Result<Terms, _>>()?;
        Ok(self.list_like(self.store[list].ty, &elements, call.place))
    }

    pub(super) fn fold_head_or_tail(&mut self, operator: Operator, call: Call<'_>) -> Folded {
        let list = call.operands[0];
        let Some((&head, tail)) = known(self.store.as_list(list))?.split_first() else {
            return Err(self.fault(
                format!("`{}` needs a list that is not empty", operator.spelling()),
                call.place,
            ));
        };
        if operator == Operator::Head {
            return Ok(head);
        }
        Ok(self.list_like(self.store[list].ty, &Terms::from_slice(tail), call.place))
    }

    pub(super) fn fold_listconcat(&mut self, call: Call<'_>) -> Folded {
        let elements = self.concatenated(call.operands, call.place)?;
        // The first list's type decides, as it shows in which instances count as the same.
        let first = self.store[call.operands[0]].ty;
        let is_untyped = self.store.types.element(first) == Some(TypeId::ANY);
        Ok(self.list_like(
            if is_untyped { call.ty } else { first },
            &elements,
            call.place,
        ))
    }

    pub(super) fn fold_listflatten(&mut self, call: Call<'_>) -> Folded {
        let (outer, lists) = (call.operands[0], self.elements(call.operands[0])?);
        let inner = self.store.types.element(self.store[outer].ty);
        let Some(inner) = inner.filter(|&it| matches!(self.store.types[it], Type::List(_))) else {
            return Ok(outer);
        };
        let elements = self.concatenated(&lists, call.place)?;
        Ok(self.list_like(inner, &elements, call.place))
    }

    pub(super) fn fold_listremove(&mut self, call: Call<'_>) -> Folded {
        let (mut elements, unwanted) = (
            self.elements(call.operands[0])?,
            self.elements(call.operands[1])?,
        );
        known(
            self.spend(elements.len() * unwanted.len(), call.place)
                .then_some(()),
        )?;
        elements.retain(|&mut element| {
            !unwanted
                .iter()
                .any(|&it| self.compare(element, it).is_some_and(|order| order.is_eq()))
        });
        Ok(self.list_like(self.store[call.operands[0]].ty, &elements, call.place))
    }

    pub(super) fn fold_listsplat(&mut self, call: Call<'_>) -> Folded {
        let (value, count) = (call.operands[0], self.int(call.operands[1])?);
        let count = usize::try_from(count)
            .map_err(|_| self.fault("a count cannot be negative", call.place))?;
        self.require_within(limits::LIST_LENGTH, count, call.place)?;
        Ok(self.make_list(&vec![value; count], self.store[value].ty, call.place))
    }

    pub(super) fn fold_range(&mut self, call: Call<'_>) -> Folded {
        let [start, end, step] = [0, 1, 2].map(|index| self.int(call.operands[index]));
        let (start, end, step) = (start?, end?, step?);
        if step == 0 {
            return Err(self.fault("the step of a range cannot be 0", call.place));
        }
        let is_empty = start == end || (start < end) != (step > 0);
        let count = if is_empty {
            0
        } else {
            start.abs_diff(end).div_ceil(step.unsigned_abs())
        };
        self.progression(start, step, count, call.place)
    }

    pub(super) fn fold_inclusive_range(&mut self, call: Call<'_>) -> Folded {
        let (first, last) = (self.int(call.operands[0])?, self.int(call.operands[1])?);
        self.progression(
            first,
            if first <= last { 1 } else { -1 },
            first.abs_diff(last).saturating_add(1),
            call.place,
        )
    }

    pub(super) fn fold_foreach(&mut self, call: Call<'_>) -> Folded {
        if self.store[call.operands[1]].kind == Kind::Dag {
            return Ok(self.map_dag(call.operands[1], call));
        }
        let mut elements = self.elements(call.operands[1])?;
        for element in &mut elements {
            *element = self.apply(&call.operands[..1], &[*element], call);
        }
        Ok(self.list_like(call.ty, &elements, call.place))
    }

    pub(super) fn fold_filter(&mut self, call: Call<'_>) -> Folded {
        let mut kept = Terms::new();
        for element in self.elements(call.operands[1])? {
            let test = self.apply(&call.operands[..1], &[element], call);
            if test.is_error() {
                return Ok(test);
            }
            if self.int(test)? != 0 {
                kept.push(element);
            }
        }
        Ok(self.list_like(call.ty, &kept, call.place))
    }

    pub(super) fn fold_foldl(&mut self, call: Call<'_>) -> Folded {
        let elements = self.elements(call.operands[1])?.into_iter();
        Ok(elements.fold(call.operands[0], |sum, element| {
            self.apply(&call.operands[2..4], &[sum, element], call)
        }))
    }

    /// The last operand of `call`, with `values` for its `variables`.
    pub(super) fn apply(&mut self, variables: &[Term], values: &[Term], call: Call<'_>) -> Term {
        let mut substitution = Substitution::of_values(&self.store, variables, values);
        self.resolve(call.operands[call.operands.len() - 1], &mut substitution)
    }

    pub(super) fn elements(&mut self, list: Term) -> Result<Terms, Stall> {
        let elements = Terms::from_slice(known(self.store.as_list(list))?);
        known(self.spend(elements.len(), list.place).then_some(elements))
    }

    fn concatenated(&mut self, lists: &[Term], place: Place) -> Result<Terms, Stall> {
        let lengths = lists
            .iter()
            .map(|&list| known(self.store.as_list(list)).map(<[Term]>::len));
        let length = lengths.sum::<Result<usize, _>>()?;
        self.require_within(limits::LIST_LENGTH, length, place)?;
        Ok(lists
            .iter()
            .flat_map(|&list| self.store.operands(list))
            .copied()
            .collect())
    }

    fn progression(&mut self, start: i64, step: i64, count: u64, place: Place) -> Folded {
        self.require_within(
            limits::LIST_LENGTH,
            usize::try_from(count).unwrap_or(usize::MAX),
            place,
        )?;
        let numbers = std::iter::successors(Some(start), |number| Some(number.wrapping_add(step)));
        let elements: Terms = numbers
            .take(count as usize)
            .map(|number| self.make_int(number, place))
            .collect();
        Ok(self.make_list(&elements, TypeId::INT, place))
    }

    /// A list of the list type `ty`.
    fn list_like(&mut self, ty: TypeId, elements: &[Term], place: Place) -> Term {
        self.make_list(
            elements,
            self.store.types.element(ty).unwrap_or(TypeId::ANY),
            place,
        )
    }
}
