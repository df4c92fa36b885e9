//! Checking where an op stands: terminators at the ends of blocks, and operands that dominate it.

use rustc_hash::FxHashMap;

use crate::driver::scopes::{Flow, Scope, Visitor};
use crate::op_table::OpTable;
use crate::{Ir, Traits};

/// The values that the op being visited may use, each with the isolation of its block.
#[derive(Default)]
pub(super) struct Visible {
    /// By the index of an op, for its results.
    results: Vec<Option<u32>>,
    /// By the number of a block, for its arguments.
    arguments: FxHashMap<usize, u32>,
}

/// Where an op stands.
pub(super) struct Place<'a> {
    visible: &'a Visible,
    scope: Scope,
    is_last: bool,
}

/// Keeps [`Visible`] up to date during a walk, and shows each op with its place to a function.
pub(super) struct Tracker<'a, I, F> {
    ir: &'a I,
    visible: &'a mut Visible,
    check: F,
}

impl Visible {
    pub fn tracker<'a, I: Ir, F>(&'a mut self, ir: &'a I, check: F) -> Tracker<'a, I, F>
    where
        F: FnMut(I::Op, Place<'_>),
    {
        Tracker {
            ir,
            visible: self,
            check,
        }
    }
}

impl<I: Ir, F> Tracker<'_, I, F> {
    #[inline]
    fn mark(&mut self, op: I::Op, isolation: Option<u32>) {
        let (results, index) = (&mut self.visible.results, self.ir.op_index(op));
        if index >= results.len() {
            results.resize(index + 1 + index / 2, None);
        }
        results[index] = isolation;
    }
}

impl<I: Ir, F: FnMut(I::Op, Place<'_>)> Visitor<I::Op> for Tracker<'_, I, F> {
    fn enter_block(&mut self, scope: Scope, ops: &[I::Op]) {
        (self.visible.arguments).extend(scope.number.map(|number| (number, scope.isolation)));
        if scope.flow != Flow::Sequential {
            ops.iter()
                .for_each(|&op| self.mark(op, Some(scope.isolation)));
        }
    }

    #[inline]
    fn enter_op(&mut self, scope: Scope, op: I::Op, is_last: bool) {
        let place = Place {
            visible: self.visible,
            scope,
            is_last,
        };
        (self.check)(op, place);
    }

    #[inline]
    fn leave_op(&mut self, scope: Scope, op: I::Op) {
        self.mark(op, Some(scope.isolation));
    }

    fn leave_block(&mut self, scope: Scope, ops: &[I::Op]) {
        if let Some(number) = scope.number {
            self.visible.arguments.remove(&number);
        }
        ops.iter().for_each(|&op| self.mark(op, None));
    }
}

impl Place<'_> {
    /// The error completes a sentence that starts with the op's name.
    #[inline]
    pub fn check<I: Ir>(&self, ir: &I, table: &OpTable, op: I::Op) -> Result<(), String> {
        let scope = self.scope;
        match (is_terminator(ir, table, op), self.is_last) {
            (Some(true), false) if scope.number.is_some() => {
                return Err("must be the last op of its block".into());
            }
            (Some(false), true) if scope.needs_terminator => {
                return Err("ends its block, but is not a terminator".into());
            }
            _ => {}
        }
        if scope.flow == Flow::Unreachable {
            return Ok(());
        }
        for (index, value) in ir.operands(op).enumerate() {
            let isolation = match ir.defining_op(value) {
                Some(producer) => (self.visible.results.get(ir.op_index(producer)))
                    .and_then(|&isolation| isolation),
                None => match ir.argument_block(value) {
                    Some(block) if Some(block) != scope.number => {
                        self.visible.arguments.get(&block).copied()
                    }
                    _ => continue,
                },
            };
            if isolation != Some(scope.isolation) {
                return Err(match isolation {
                    Some(_) => format!("takes operand #{index} from outside an isolated region"),
                    None => format!("is not dominated by its operand #{index}"),
                });
            }
        }
        Ok(())
    }
}

/// `None` for an op of which nothing is known.
#[inline]
pub(super) fn is_terminator<I: Ir>(ir: &I, table: &OpTable, op: I::Op) -> Option<bool> {
    if ir.successor_count(op) != 0 {
        return Some(true);
    }
    let traits = table.get(ir.name(op)).definition.map(|known| known.traits);
    Some(traits.or_else(|| ir.traits(op))?.has(Traits::TERMINATOR))
}
