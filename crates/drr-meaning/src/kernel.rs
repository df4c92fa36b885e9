//! One op's meaning, prepared for many elements.

use crate::circuit::{Circuit, Machine, NodeId, Sort};
use crate::encode::Encoder;
use crate::tensor::{Lane, Shape, Tensor};
use crate::{Meanings, Number, Operation};

/// The arithmetic of an op of `arith`, for a folder that walks the elements itself.
pub struct Kernel {
    machine: Machine<'static>,
    operands: Vec<NodeId>,
    result: NodeId,
    is_value: NodeId,
}

impl Kernel {
    /// `None` unless `op` has a built-in meaning, scalar types and one result.
    pub fn new(op: &Operation) -> Option<Self> {
        let meanings = Meanings::new();
        let circuit = Circuit::default();
        let operand = |&ty| {
            let (value, poison) = (circuit.input(Sort::of(ty)?), circuit.bool(false));
            Some(Tensor {
                shape: Shape::new(),
                lanes: vec![Lane { value, poison }],
            })
        };
        let operands: Vec<_> = op
            .operand_types
            .iter()
            .map(operand)
            .collect::<Option<_>>()?;
        let mut encoder = Encoder::new(&circuit, &meanings);
        let [result] = &encoder.op(op, &[], &operands).ok()?[..] else {
            return None;
        };
        let Lane { value, poison } = result.lanes[0];
        let fails = (encoder.unknowns.iter()).fold(poison, |any, &(_, unknown)| any | unknown);
        let is_value = !(fails | encoder.undefined) & encoder.trap.is_zero();
        Some(Self {
            machine: Machine::new(&circuit, &[value.id, is_value.id]).without_calls()?,
            operands: operands
                .iter()
                .map(|operand| operand.lanes[0].value.id)
                .collect(),
            result: value.id,
            is_value: is_value.id,
        })
    }

    /// The result, if it is a value and `operands` have the op's types.
    pub fn run(&mut self, operands: &[Number]) -> Option<Number> {
        (operands.len() == self.operands.len()).then_some(())?;
        for (&input, operand) in self.operands.iter().zip(operands) {
            (self.machine.get(input).sort() == operand.sort()).then_some(())?;
            self.machine.set(input, operand.clone());
        }
        self.machine.run();
        (self.machine.holds(self.is_value)).then(|| self.machine.get(self.result).clone())
    }
}
