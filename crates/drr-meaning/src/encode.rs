//! From a program to the terms for what it does.

use drr_runtime::{ApInt, Name, Type};

use crate::call::{Call, STATUS, TRAP_WIDTH};
use crate::circuit::{Circuit, Sort, Term};
use crate::meanings::Source;
use crate::program::Program;
use crate::tensor::{
    Lane, MAX_LANES, Shape, Tensor, broadcast, count, has_type, sized, static_shape,
};
use crate::{Meaning, Meanings, Number, Operation, arith};

/// `Meaning<>` rules that nest deeper than this lower an op to itself.
const MAX_DEPTH: usize = 32;

/// Why a program cannot be evaluated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoMeaning {
    /// Nothing says what this op computes.
    Missing(Operation),
    /// The op's meaning makes no sense at its types.
    IllTyped(Operation),
}

/// Evaluates ops, and gathers what they do besides giving results.
pub struct Encoder<'c, 'm> {
    pub circuit: &'c Circuit<'m>,
    meanings: &'m Meanings<'m>,
    /// Whether behaviour is undefined before any trap.
    pub undefined: Term<'c>,
    /// The number of the first trap plus one, or zero.
    pub trap: Term<'c>,
    /// When the meaning of an op does not say what it gives.
    pub unknowns: Vec<(Name, Term<'c>)>,
    /// The inputs that stand for each free choice, such as the sign of a zero under `nsz`.
    pub choices: Vec<Term<'c>>,
    /// If set, the choices are these bits and not inputs.
    pub fixed_choices: Option<u64>,
    /// Whether an op has a flag that lets it round differently.
    pub may_round: bool,
    /// Whether an op makes an integer of a float, so that rounding can decide anything.
    pub leaves_floats: bool,
    /// Every element of every value.
    pub seen: Vec<Lane<'c>>,
    depth: usize,
}

impl<'c, 'm> Encoder<'c, 'm> {
    pub fn new(circuit: &'c Circuit<'m>, meanings: &'m Meanings<'m>) -> Self {
        Self {
            circuit,
            meanings,
            undefined: circuit.bool(false),
            trap: circuit.constant(Number::Integer(ApInt::from_u64(TRAP_WIDTH, 0))),
            unknowns: Vec::new(),
            choices: Vec::new(),
            fixed_choices: None,
            may_round: false,
            leaves_floats: false,
            seen: Vec::new(),
            depth: 0,
        }
    }

    /// What `program` returns, or else where it branches to.
    pub fn program(
        &mut self,
        program: &Program,
        arguments: &[Tensor<'c>],
    ) -> Result<Vec<Tensor<'c>>, NoMeaning> {
        let mut values = arguments.to_vec();
        for instruction in &program.instructions {
            let operands = instruction.operands.iter().map(|&id| values[id].clone());
            let operands: Vec<_> = operands.collect();
            let results = self.op(&instruction.op, &instruction.successors, &operands)?;
            if !instruction.successors.is_empty() {
                return Ok(results);
            }
            values.extend(results);
        }
        self.seen
            .extend(values.iter().flat_map(|value| &value.lanes));
        Ok((program.returned.iter().map(|&id| values[id].clone())).collect())
    }

    pub(crate) fn op(
        &mut self,
        op: &Operation,
        successors: &[usize],
        operands: &[Tensor<'c>],
    ) -> Result<Vec<Tensor<'c>>, NoMeaning> {
        let missing = || NoMeaning::Missing(op.clone());
        let ill_typed = || NoMeaning::IllTyped(op.clone());
        if self.depth == 0 && !self.meanings.broadcasts(op.name) && has_unequal_twins(op, operands)
        {
            return Err(ill_typed());
        }
        let shape = broadcast(operands.iter().map(|operand| &operand.shape[..]));
        let op = &with_sizes(op, operands, shape.as_deref());
        let results = match self.meanings.source(op).ok_or_else(missing)? {
            Source::Function(meaning) => {
                return (self.call(meaning, op, successors, operands)).ok_or_else(missing);
            }
            _ if !successors.is_empty() => return Err(missing()),
            Source::Constant(value) => {
                vec![Tensor::constant(self.circuit, value).ok_or_else(missing)?]
            }
            Source::BuiltIn => self.elementwise(op, operands, &shape.ok_or_else(ill_typed)?)?,
            Source::Lowered(_) if self.depth == MAX_DEPTH => return Err(missing()),
            Source::Lowered(program) => {
                self.depth += 1;
                let results = self.program(&program, operands);
                self.depth -= 1;
                results.map_err(|cause| match cause {
                    NoMeaning::IllTyped(_) => ill_typed(),
                    missing => missing,
                })?
            }
        };
        // Inside a `Meaning<>`, an op that broadcasts has the type of its first operand.
        let fit = |(result, &ty): (Tensor<'c>, &Type)| {
            let result = stretched(result, ty);
            let is_shaped_right = self.depth > 0 || has_type(&result.shape, ty);
            (Sort::of(ty.element_type_or_self()) == Some(result.sort()) && is_shaped_right)
                .then_some(result)
        };
        let results = results.into_iter().zip(&op.result_types).map(fit);
        let results: Vec<_> = results.map_while(|result| result).collect();
        (results.len() == op.result_types.len())
            .then_some(results)
            .ok_or_else(ill_typed)
    }

    /// A truth value that the program is free to choose.
    pub(crate) fn choose(&mut self) -> Term<'c> {
        let index = self.choices.len() as u32;
        self.choices.push(match self.fixed_choices {
            Some(bits) => self.circuit.bool(bits.unbounded_shr(index) & 1 == 1),
            None => self.circuit.input(Sort::Bool),
        });
        self.choices[index as usize]
    }

    pub(crate) fn undefined_if(&mut self, condition: Term<'c>) {
        self.undefined = self.undefined | condition & self.trap.is_zero();
    }

    /// `code` is the trap's number plus one, or zero.
    pub(crate) fn trap_with(&mut self, code: Term<'c>) {
        self.trap = self.trap.is_zero().select(code, self.trap);
    }

    fn elementwise(
        &mut self,
        op: &Operation,
        operands: &[Tensor<'c>],
        shape: &[i64],
    ) -> Result<Vec<Tensor<'c>>, NoMeaning> {
        let missing = || NoMeaning::Missing(op.clone());
        let sorts = op
            .result_types
            .iter()
            .map(|ty| Sort::of(ty.element_type_or_self()));
        let sorts: Vec<_> = sorts.collect::<Option<_>>().ok_or_else(missing)?;
        let lanes = match operands.iter().all(|operand| operand.lanes.len() == 1) {
            true => 1,
            false => Some(count(shape))
                .filter(|&count| count <= MAX_LANES)
                .ok_or_else(missing)?,
        };
        let empty = Tensor {
            shape: shape.into(),
            lanes: Vec::new(),
        };
        let mut results = vec![empty; sorts.len()];
        for index in 0..lanes {
            let operands: Vec<_> = operands
                .iter()
                .map(|operand| operand.at(shape, index))
                .collect();
            let lanes = arith::evaluate(self, op, &operands, &sorts);
            let lanes = lanes.filter(|lanes| lanes.len() == sorts.len());
            let lanes = lanes.ok_or_else(|| NoMeaning::IllTyped(op.clone()))?;
            for (result, lane) in results.iter_mut().zip(lanes) {
                result.lanes.push(lane);
            }
        }
        Ok(results)
    }

    fn call(
        &mut self,
        meaning: &'m dyn Meaning,
        op: &Operation,
        successors: &[usize],
        operands: &[Tensor<'c>],
    ) -> Option<Vec<Tensor<'c>>> {
        let layout = |&ty: &Type| Some((static_shape(ty)?, Sort::of(ty.element_type_or_self())?));
        let layouts: Vec<_> = match successors {
            [] => op.result_types.iter().map(layout).collect::<Option<_>>()?,
            _ => vec![(Shape::new(), Sort::Destination)],
        };
        let shapes = operands.iter().map(|operand| &operand.shape);
        let mut shapes = shapes.chain(layouts.iter().map(|(shape, _)| shape));
        shapes
            .all(|shape| count(shape) <= MAX_LANES)
            .then_some(())?;

        let lanes = || operands.iter().flat_map(Tensor::elements);
        let has_poison = lanes().fold(self.circuit.bool(false), |any, lane| any | lane.poison);
        let is_skipped = has_poison | self.undefined | !self.trap.is_zero();
        let inputs = [is_skipped]
            .into_iter()
            .chain(lanes().map(|lane| lane.value));
        let call = Call {
            meaning,
            op: op.clone(),
            successors: successors.to_vec(),
            inputs: inputs.map(|term| term.id).collect(),
        };
        let sorts = (layouts.iter()).flat_map(|(shape, sort)| vec![*sort; count(shape)]);
        let sorts: Vec<_> = STATUS.into_iter().chain(sorts).collect();
        let outputs = self.circuit.call(call, &sorts);
        let (&[unknown, undefined, poison, trap], values) = outputs.split_first_chunk()?;
        self.unknowns.push((op.name, unknown));
        self.undefined_if(undefined);
        if !successors.is_empty() {
            self.undefined_if(has_poison);
        }
        self.trap_with(trap);
        let is_float = |sort| matches!(sort, Sort::Float(_));
        self.leaves_floats |= operands.iter().any(|operand| is_float(operand.sort()))
            && layouts.iter().any(|&(_, sort)| !is_float(sort));

        let poison = poison | has_poison;
        let mut lanes = values.iter().map(|&value| Lane { value, poison });
        let tensor = |(shape, _): (Shape, Sort)| Tensor {
            lanes: lanes.by_ref().take(count(&shape)).collect(),
            shape,
        };
        Some(layouts.into_iter().map(tensor).collect())
    }
}

/// Whether two operands of one declared shape, which leaves sizes open, turn out to have different ones.
fn has_unequal_twins(op: &Operation, operands: &[Tensor<'_>]) -> bool {
    let typed = || op.operand_types.iter().zip(operands);
    typed().any(|(a, first)| {
        typed().any(|(b, second)| {
            a.shape() == b.shape() && a.is_tensor() == b.is_tensor() && first.shape != second.shape
        })
    })
}

/// `op` with the sizes that its types leave open: the operands' own, and their broadcast `shape`.
fn with_sizes(op: &Operation, operands: &[Tensor<'_>], shape: Option<&[i64]>) -> Operation {
    let mut op = op.clone();
    for (ty, operand) in op.operand_types.iter_mut().zip(operands) {
        *ty = sized(*ty, &operand.shape);
    }
    for ty in &mut op.result_types {
        if let Some(shape) = shape.filter(|shape| !operands.is_empty() && has_type(shape, *ty)) {
            *ty = sized(*ty, shape);
        }
    }
    op
}

/// A single element stands for all those of a static type.
fn stretched(mut value: Tensor<'_>, ty: Type) -> Tensor<'_> {
    if let Some(shape) = static_shape(ty).filter(|_| value.shape.is_empty()) {
        value.shape = shape;
    }
    value
}
