//! The names of values and blocks in printed text.
//!
//! As in MLIR, a region's values are numbered before those of the regions in it, and regions side
//! by side use the same numbers.

use drr_runtime::Ir;

use super::output::Output;
use crate::{Block, Body, Region, Value};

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

    pub(super) fn write_label(&self, output: &mut Output<'_>, block: Block) {
        output.put("^bb");
        output.number(self.blocks[block.index()]);
    }
}
