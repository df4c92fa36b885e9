//! Arithmetic and comparisons.

use std::cmp::Ordering;

use super::{Call, Folded, known};
use crate::eval::Evaluator;
use crate::store::node::{NodeId, Term};
use crate::store::operator::Operator;

impl Evaluator<'_> {
    pub(super) fn fold_arithmetic(&mut self, operator: Operator, call: Call<'_>) -> Folded {
        let mut left = self.int(call.operands[0])?;
        for &operand in &call.operands[1..] {
            let right = self.int(operand)?;
            left =
                apply(operator, left, right).map_err(|problem| self.fault(problem, call.place))?;
        }
        Ok(self.make_int(left, call.place))
    }

    pub(super) fn fold_unary(&mut self, operator: Operator, call: Call<'_>) -> Folded {
        let result = match (operator, self.int(call.operands[0])?) {
            (Operator::Not, value) => i64::from(value == 0),
            (_, value @ 1..) => value.ilog2().into(),
            (_, value) => return Err(self.fault(format!("{value} has no logarithm"), call.place)),
        };
        Ok(self.make_int(result, call.place))
    }

    pub(super) fn fold_comparison(&mut self, operator: Operator, call: Call<'_>) -> Folded {
        let order = known(self.compare(call.operands[0], call.operands[1]))?;
        let holds = match operator {
            Operator::Eq => order.is_eq(),
            Operator::Ne => order.is_ne(),
            Operator::Lt => order.is_lt(),
            Operator::Le => order.is_le(),
            Operator::Gt => order.is_gt(),
            _ => order.is_ge(),
        };
        Ok(NodeId::bit(holds).at(call.place))
    }

    /// Compares two numbers, two strings or two defs.
    pub(super) fn compare(&mut self, left: Term, right: Term) -> Option<Ordering> {
        let store = &self.store;
        self.usage.steps += store[left].weight.min(store[right].weight) as usize / 128;
        let numbers = || Some(store.as_int(left)?.cmp(&store.as_int(right)?));
        let strings = || Some(store.as_str(left)?.cmp(store.as_str(right)?));
        let defs = || Some(store.as_def(left)?.cmp(&store.as_def(right)?));
        numbers().or_else(strings).or_else(defs)
    }
}

fn apply(operator: Operator, left: i64, right: i64) -> Result<i64, &'static str> {
    let distance = || {
        u32::try_from(right)
            .ok()
            .filter(|&it| it < 64)
            .ok_or("a shift must be by 0 to 63 bits")
    };
    Ok(match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Sub => left.wrapping_sub(right),
        Operator::Mul => left.wrapping_mul(right),
        Operator::Div if right == 0 => return Err("this divides by zero"),
        Operator::Div => left
            .checked_div(right)
            .ok_or("this quotient does not fit in 64 bits")?,
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Shl => left << distance()?,
        Operator::Sra => left >> distance()?,
        Operator::Srl => (left.cast_unsigned() >> distance()?).cast_signed(),
        _ => left ^ right,
    })
}
