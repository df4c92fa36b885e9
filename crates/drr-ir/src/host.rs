//! Small functions for `Meaning<>` rules and `drr verify` to run on.

use drr_meaning::{Host, Operation};
use drr_runtime::{Ir, StaticName, Type, Values};

use crate::{Block, Body, Location, Op, OpParts, Value};

/// No dialect defines it, so it asks for no function around it.
static RETURN: StaticName = StaticName::new("drr_ir.return");

/// Makes functions as [`Body`]s.
#[derive(Clone, Copy, Debug)]
pub struct BodyHost;

impl Host for BodyHost {
    type Ir = Body;

    fn function(&self, arguments: &[Type], returned: usize) -> Option<(Body, Values<Body>)> {
        let mut body = Body::new();
        let block = new_block(&mut body);
        let values = arguments
            .iter()
            .map(|&ty| body.add_argument(block, ty, Location::UNKNOWN));
        let values: Values<Body> = values.collect();
        let exit = OpParts {
            operands: &values[values.len() - returned..],
            ..OpParts::new(RETURN.get())
        };
        body.append_op(block, &exit)?;
        Some((body, values))
    }

    fn end_with_branch(
        &self,
        body: &mut Body,
        branch: &Operation,
        operands: &[Value],
        blocks: &[usize],
    ) -> Option<Op> {
        let entry = *body.blocks(body.root()).first()?;
        body.erase(body.last_op(entry)?);
        for _ in 0..=*blocks.iter().max()? {
            let block = new_block(body);
            body.append_op(block, &OpParts::new(RETURN.get()))?;
        }
        let successors: Vec<_> = blocks
            .iter()
            .map(|&block| body.blocks(body.root())[block + 1])
            .collect();
        let parts = OpParts {
            operands,
            result_types: &branch.result_types,
            properties: &branch.attributes,
            successors: &successors,
            ..OpParts::new(branch.name)
        };
        body.append_op(entry, &parts)
    }

    fn successors(&self, body: &Body, op: Op) -> Vec<usize> {
        let later = &body.blocks(body.root())[1..];
        let number = |block| later.iter().position(|other| other == block);
        Body::successors(body, op)
            .iter()
            .filter_map(number)
            .collect()
    }
}

fn new_block(body: &mut Body) -> Block {
    let block = body.add_block();
    body.append_block(body.root(), block);
    block
}
