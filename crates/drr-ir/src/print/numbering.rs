//! The names of values and blocks in printed text.
//!
//! As in MLIR, a region's values are numbered before those of the regions in it, and regions side
//! by side use the same numbers.

use std::hint::select_unpredictable;

use drr_runtime::Ir;

use super::output::Output;
use crate::{Block, Body, Op, Region, Value};

/// Marks the number of an entry block's argument, `%arg3`.
const ARGUMENT: u32 = 1 << 31;
/// Marks the number of one of several results, `%3#1`.
const GROUPED: u32 = 1 << 30;

/// The first numbers that no enclosing region uses.
#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    values: u32,
    arguments: u32,
}

impl Counters {
    /// The number that argument `index` of the next entry block gets.
    pub(super) fn argument(self, index: usize) -> u32 {
        self.arguments + index as u32
    }
}

pub(super) struct Numbering {
    values: Vec<u32>,
    blocks: Vec<u32>,
}

impl Numbering {
    pub(super) fn new(body: &Body) -> Self {
        body.prefetch();
        Self {
            values: vec![0; body.value_index_limit()],
            blocks: vec![0; body.block_index_limit()],
        }
    }

    /// Numbers what `region` itself defines, and advances the `counters` past that.
    pub(super) fn number(&mut self, body: &Body, region: Region, counters: &mut Counters) {
        let next = |counter: &mut u32| std::mem::replace(counter, *counter + 1);
        for (position, &block) in (0..).zip(body.blocks(region)) {
            self.blocks[block.index()] = position;
            for argument in body.arguments(block) {
                self.values[argument.index()] = match position {
                    0 => next(&mut counters.arguments) | ARGUMENT,
                    _ => next(&mut counters.values),
                };
            }
            for op in body.block_ops(block) {
                match body.result_count(op) {
                    0 => {}
                    1 => self.values[body.result(op, 0).index()] = next(&mut counters.values),
                    _ => {
                        let number = next(&mut counters.values) | GROUPED;
                        body.results(op)
                            .for_each(|result| self.values[result.index()] = number);
                    }
                }
            }
        }
    }

    /// Writes the name of `value`, without the number of its result.
    #[inline(always)]
    pub(super) fn write_definition(&self, output: &mut Output<'_>, value: Value) {
        let number = self.values[value.index()];
        output.value_name(number & ARGUMENT != 0, number & !(ARGUMENT | GROUPED));
    }

    #[inline(always)]
    pub(super) fn write_use(&self, output: &mut Output<'_>, body: &Body, value: Value) {
        self.write_definition(output, value);
        if self.values[value.index()] & GROUPED != 0
            && let Some((_, index)) = body.result_of(value)
        {
            output.put("#");
            output.number(index as u32);
        }
    }

    /// Writes the operands of `op`, with commas between them.
    #[inline(always)]
    pub(super) fn write_operands(&self, output: &mut Output<'_>, body: &Body, op: Op) {
        // A processor cannot guess whether an op has one operand or two. So one is written twice, and
        // the second taken back.
        if let count @ (1 | 2) = body.operand_count(op) {
            self.write_use(output, body, body.operand(op, 0));
            let middle = output.position();
            output.put(", ");
            self.write_use(output, body, body.operand(op, count - 1));
            return output.truncate(select_unpredictable(count == 1, middle, output.position()));
        }
        self.write_any_operands(output, body, op);
    }

    #[inline(never)]
    fn write_any_operands(&self, output: &mut Output<'_>, body: &Body, op: Op) {
        output.list(body.operands(op), |output, value| {
            self.write_use(output, body, value)
        });
    }

    pub(super) fn write_label(&self, output: &mut Output<'_>, block: Block) {
        output.put("^bb");
        output.number(self.blocks[block.index()]);
    }
}
