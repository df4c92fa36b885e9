//! Operations on dags.

use super::{Call, Folded, Stall, known};
use crate::eval::{Evaluator, Terms};
use crate::limits;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::operator::Operator;
use crate::store::types::TypeId;

impl Evaluator<'_> {
    pub(super) fn fold_con(&mut self, call: Call<'_>) -> Folded {
        let length = call
            .operands
            .iter()
            .map(|&dag| self.pairs(dag).map(<[_]>::len))
            .sum::<Result<usize, _>>()?;
        self.require_within(limits::LIST_LENGTH, length, call.place)?;
        let mut joined = vec![[NodeId::UNSET.at(call.place); 2]];
        for &dag in call.operands {
            let pairs = self.pairs(dag)?;
            let ([operator, name], [earlier, earlier_name]) = (pairs[0], joined[0]);
            if operator.is_error() {
                return Ok(operator);
            }
            known((!self.store[operator].open).then_some(()))?;
            if !operator.is_unset()
                && !earlier.is_unset()
                && self.store[operator].kind != self.store[earlier].kind
            {
                let error = self.error(
                    "invalid-operation",
                    "`!con` needs dags with the same operator",
                    operator.place,
                );
                return Err(Stall::Fault(Box::new(
                    error.label(self.span(earlier.place), "an earlier dag has this one"),
                )));
            }
            let first_set = |first: Term, second| if first.is_unset() { second } else { first };
            joined[0] = [first_set(earlier, operator), first_set(earlier_name, name)];
            joined.extend_from_slice(&pairs[1..]);
        }
        Ok(self.make(Kind::Dag, TypeId::DAG, joined.as_flattened(), call.place))
    }

    pub(super) fn fold_dag(&mut self, call: Call<'_>) -> Folded {
        let unset = NodeId::UNSET.at(call.place);
        let mut list_or_unset =
            |list: Term| (!list.is_unset()).then(|| self.elements(list)).transpose();
        let (values, names) = match (
            list_or_unset(call.operands[1])?,
            list_or_unset(call.operands[2])?,
        ) {
            (Some(values), Some(names)) if values.len() == names.len() => (values, names),
            (Some(values), None) => (values.clone(), Terms::from_elem(unset, values.len())),
            (None, Some(names)) => (
                names
                    .iter()
                    .map(|name| NodeId::UNSET.at(name.place))
                    .collect(),
                names,
            ),
            (Some(_), Some(_)) => {
                return Err(self.fault("`!dag` needs as many names as arguments", call.place));
            }
            (None, None) => return Err(Stall::Waiting),
        };
        known(
            names
                .iter()
                .all(|&name| !self.store[name].open)
                .then_some(()),
        )?;
        let pairs = values.into_iter().zip(names).flat_map(<[Term; 2]>::from);
        let operands: Terms = [call.operands[0], unset].into_iter().chain(pairs).collect();
        Ok(self.make(Kind::Dag, TypeId::DAG, &operands, call.place))
    }

    pub(super) fn fold_dag_getter(&mut self, operator: Operator, call: Call<'_>) -> Folded {
        let position = match operator {
            Operator::GetDagOp | Operator::GetDagOpName => 0,
            _ => self.argument_position(call)?,
        };
        let [value, name] = self.pairs(call.operands[0])?[position];
        let fits = self.store.is_convertible(self.store[value].ty, call.ty);
        match operator {
            Operator::GetDagName | Operator::GetDagOpName => Ok(name),
            _ if fits => Ok(value),
            Operator::GetDagArg => Ok(NodeId::UNSET.at(call.place)),
            _ if self.store[value].open => Err(Stall::Waiting),
            _ => Err(Stall::Fault(Box::new(self.type_mismatch(call.ty, value)))),
        }
    }

    pub(super) fn fold_dag_setter(&mut self, operator: Operator, call: Call<'_>) -> Folded {
        let position = match operator {
            Operator::SetDagOp | Operator::SetDagOpName => 0,
            _ => self.argument_position(call)?,
        };
        let mut pairs = self.pairs(call.operands[0])?.to_vec();
        let new = call.operands[call.operands.len() - 1];
        match operator {
            Operator::SetDagArg => pairs[position][0] = new,
            _ if self.store[new].open => return Err(Stall::Waiting),
            Operator::SetDagOp => pairs[0] = [new, NodeId::UNSET.at(new.place)],
            _ => pairs[position][1] = new,
        }
        Ok(self.make(Kind::Dag, TypeId::DAG, pairs.as_flattened(), call.place))
    }

    /// `!foreach` on a dag changes its operator and its arguments, and goes into those that are dags.
    pub(super) fn map_dag(&mut self, dag: Term, call: Call<'_>) -> Term {
        let mut operands = Terms::from_slice(self.store.operands(dag));
        for (position, value) in operands.iter_mut().enumerate().step_by(2) {
            *value = if position > 0 && self.store[*value].kind == Kind::Dag {
                self.deeper(dag.place, |this| this.map_dag(*value, call))
                    .unwrap_or(*value)
            } else {
                self.apply(&call.operands[..1], &[*value], call)
            };
        }
        self.make(Kind::Dag, TypeId::DAG, &operands, dag.place)
    }

    /// The position among the dag's pairs of the argument that the second operand picks.
    fn argument_position(&mut self, call: Call<'_>) -> Result<usize, Stall> {
        let (arguments, key) = (&self.pairs(call.operands[0])?[1..], call.operands[1]);
        let index = match self.store.as_name(key) {
            Some(wanted) => arguments
                .iter()
                .position(|&[_, name]| self.store.as_name(name) == Some(wanted)),
            None => usize::try_from(self.int(key)?)
                .ok()
                .filter(|&index| index < arguments.len()),
        };
        if self.store.as_name(key).is_some() {
            self.usage.steps += arguments.len() / 8;
        }
        index.map(|index| index + 1).ok_or_else(|| {
            let message = format!("the dag has no argument {}", self.store.show(key));
            Stall::Fault(Box::new(self.error("out-of-range", message, key.place)))
        })
    }

    fn pairs(&self, dag: Term) -> Result<&[[Term; 2]], Stall> {
        known(self.store.as_dag(dag))
    }
}
