//! Whether a program's types can all be true when it runs.
//!
//! Each op is valid alone. But behind a `tensor<*xi8>` stands a value of one shape, and a later op may declare a
//! result that does not follow from it. A rule that brings the two together would be blamed for that.

use drr_meaning::program::Instruction;
use drr_meaning::tensor::{Shape, broadcast, has_type, sized, static_shape};
use drr_runtime::Traits;

use super::sketch::static_type;
use super::{Generator, Sample};

pub(super) fn are_consistent(generator: &Generator<'_>, sample: &Sample) -> bool {
    let mut shapes = sample.shapes.clone();
    for Instruction { op, operands, .. } in &sample.program.instructions {
        let definition = generator.definitions[&op.name];
        let constant = (definition.traits.has(Traits::CONSTANT))
            .then(|| {
                op.attribute(definition.constant_attribute()?.as_str())?
                    .as_dense()
            })
            .flatten();
        let natural = match &constant {
            Some(elements) => static_shape(elements.ty()),
            None => broadcast(operands.iter().map(|&operand| &shapes[operand][..])),
        };
        let is_bound = constant.is_some() || definition.traits.has(Traits::BROADCASTABLE_RESULTS);
        let mut running = op.clone();
        for (ty, &operand) in running.operand_types.iter_mut().zip(operands) {
            *ty = sized(*ty, &shapes[operand]);
        }
        for ty in &mut running.result_types {
            let shape = match natural.clone().filter(|shape| has_type(shape, *ty)) {
                Some(shape) => shape,
                None if is_bound && ty.is_tensor() => return false,
                None => Shape::from(static_type(*ty, 2).shape().unwrap_or_default()),
            };
            *ty = sized(*ty, &shape);
            shapes.push(shape);
        }
        if !(generator.is_possible)(&running) {
            return false;
        }
    }
    true
}
