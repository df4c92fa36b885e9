//! Whether one program refines another, on given inputs or on all.

mod inputs;
mod rounding;
pub(crate) mod smt;
mod solver;

use drr_meaning::circuit::{Circuit, NodeId, Sort, Term};
use drr_meaning::encode::{Encoder, NoMeaning};
use drr_meaning::program::Program;
use drr_meaning::tensor::{Lane, Shape, Tensor, count};
use drr_meaning::{Meanings, Operation};
use drr_runtime::Name;

pub(crate) use self::inputs::{Inputs, Runner};
use self::rounding::Tolerance;
pub(crate) use self::solver::{Solved, Solver};
use crate::generate::Sample;

/// What a rule may assume, and what it may change.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'m> {
    pub meanings: &'m Meanings<'m>,
    pub has_poison: bool,
    pub changes_rounding: bool,
}

/// Two programs on the same inputs, as one circuit.
pub(crate) struct Comparison<'m> {
    circuit: Circuit<'m>,
    /// Each element of each argument.
    pub elements: Vec<Element>,
    pub before: Behaviour,
    pub after: Behaviour,
    /// The second program does what the first does not allow.
    differs: NodeId,
    /// The inputs are a test: the first program's behaviour is defined, and both are known.
    is_telling: NodeId,
    /// Whether floats are compared only roughly, and only where they are moderate.
    pub is_rough: bool,
}

/// The inputs of the circuit that make one element of an argument.
pub(crate) struct Element {
    pub sort: Sort,
    /// Floats are given by their bits too, so that each NaN is an input of its own.
    bits: NodeId,
    poison: Option<NodeId>,
}

/// What one program does.
pub(crate) struct Behaviour {
    /// Each result's shape, and the value of each element and whether it is poison.
    pub results: Vec<(Shape, Vec<(NodeId, NodeId)>)>,
    pub undefined: NodeId,
    pub trap: NodeId,
    pub unknowns: Vec<(Name, NodeId)>,
    choices: Vec<NodeId>,
}

/// Which program has no meaning.
pub(crate) enum Meaningless {
    Before(NoMeaning),
    After(NoMeaning),
}

/// One program's terms.
struct Run<'c, 'm> {
    encoder: Encoder<'c, 'm>,
    results: Vec<Tensor<'c>>,
}

impl<'m> Comparison<'m> {
    /// The choices that the first program is free to make are inputs, for a [`Runner`] to try.
    pub fn new(terms: Terms<'m>, sample: &Sample, after: &Program) -> Result<Self, Meaningless> {
        Self::build(terms, sample, after, &[None])
    }

    /// The programs differ only if they do for each of the first one's `choices`.
    fn build(
        terms: Terms<'m>,
        sample: &Sample,
        after: &Program,
        choices: &[Option<u64>],
    ) -> Result<Self, Meaningless> {
        let circuit = Circuit::default();
        let (arguments, elements) = arguments(&circuit, sample, terms.has_poison)?;
        let run = |program, fixed_choices| {
            let mut encoder = Encoder::new(&circuit, terms.meanings);
            encoder.fixed_choices = fixed_choices;
            let results = encoder.program(program, &arguments)?;
            Ok(Run { encoder, results })
        };
        let sources = choices.iter().map(|&choices| run(&sample.program, choices));
        let sources: Vec<_> = sources
            .collect::<Result<_, _>>()
            .map_err(Meaningless::Before)?;
        let (source, target) = (&sources[0], run(after, None).map_err(Meaningless::After)?);

        let tolerance = (terms.changes_rounding || source.encoder.may_round)
            .then(|| Tolerance::new(&source.encoder, &target.encoder))
            .flatten();
        let is_telling = |source| is_telling(source, &target, tolerance.as_ref());
        let differs = sources.iter().fold(circuit.bool(true), |all, source| {
            all & is_telling(source) & breaks(source, &target, tolerance.as_ref())
        });
        let (differs, is_telling) = (differs.id, is_telling(source).id);
        let (before, after, is_rough) =
            (source.behaviour(), target.behaviour(), tolerance.is_some());
        drop((sources, target));
        Ok(Self {
            circuit,
            elements,
            before,
            after,
            differs,
            is_telling,
            is_rough,
        })
    }

    /// Whether the first program has more than one right result on some inputs.
    pub fn has_source_choices(&self) -> bool {
        !self.before.choices.is_empty()
    }

    /// How many different inputs there are, if that fits.
    pub fn input_count(&self) -> Option<u64> {
        let values = |element: &Element| {
            Some(1_u64.checked_shl(element.sort.width())? + u64::from(element.poison.is_some()))
        };
        let choices = 1_u64.checked_shl(self.after.choices.len() as u32)?;
        (self.elements.iter()).try_fold(choices, |count, element| {
            count.checked_mul(values(element)?)
        })
    }
}

fn arguments<'c>(
    circuit: &'c Circuit<'_>,
    sample: &Sample,
    has_poison: bool,
) -> Result<(Vec<Tensor<'c>>, Vec<Element>), Meaningless> {
    let (mut arguments, mut elements) = (Vec::new(), Vec::new());
    for (index, (&ty, shape)) in sample
        .program
        .arguments
        .iter()
        .zip(&sample.shapes)
        .enumerate()
    {
        let is_value = ty.is_tensor() || drr_meaning::tensor::static_shape(ty).is_some();
        let Some(sort) = Sort::of(ty.element_type_or_self()).filter(|_| is_value) else {
            let mut users = sample.program.instructions.iter();
            let user = users.find(|user| user.operands.contains(&index));
            let user = user.map_or_else(
                || Operation::new("func.return", &[ty], &[]),
                |user| user.op.clone(),
            );
            return Err(Meaningless::Before(NoMeaning::Missing(user)));
        };
        let lane = |_| {
            let bits = circuit.input(Sort::Integer(sort.width()));
            let poison = has_poison.then(|| circuit.input(Sort::Bool));
            elements.push(Element {
                sort,
                bits: bits.id,
                poison: poison.map(|poison| poison.id),
            });
            Lane {
                value: if let Sort::Float(kind) = sort {
                    bits.decode(kind)
                } else {
                    bits
                },
                poison: poison.unwrap_or_else(|| circuit.bool(false)),
            }
        };
        arguments.push(Tensor {
            shape: shape.clone(),
            lanes: (0..count(shape)).map(lane).collect(),
        });
    }
    Ok((arguments, elements))
}

fn is_telling<'c>(
    source: &Run<'c, '_>,
    target: &Run<'c, '_>,
    tolerance: Option<&Tolerance<'c>>,
) -> Term<'c> {
    let unknowns = source
        .encoder
        .unknowns
        .iter()
        .chain(&target.encoder.unknowns);
    let is_open = unknowns.fold(source.encoder.undefined, |any, &(_, unknown)| any | unknown);
    tolerance.map_or(!is_open, |tolerance| !is_open & tolerance.applies)
}

/// Whether `target` fails to refine `source`, whose behaviour is defined.
fn breaks<'c>(
    source: &Run<'c, '_>,
    target: &Run<'c, '_>,
    tolerance: Option<&Tolerance<'c>>,
) -> Term<'c> {
    let circuit = source.encoder.circuit;
    let mut has_value = circuit.bool(source.results.is_empty());
    let mut differs = circuit.bool(source.results.len() != target.results.len());
    for (old, new) in source.results.iter().zip(&target.results) {
        let is_alike = old.shape == new.shape && old.sort() == new.sort();
        for (a, b) in old.elements().zip(new.elements()) {
            let is_same = match tolerance {
                _ if !is_alike => circuit.bool(false),
                Some(tolerance) => tolerance.is_close(a.value, b.value),
                None => a.value.same(b.value),
            };
            has_value = has_value | !a.poison;
            differs = differs | !a.poison & (b.poison | !is_same);
        }
    }
    let stops_otherwise = target.encoder.undefined | !source.encoder.trap.same(target.encoder.trap);
    (source.encoder.trap.is_zero()).select(differs | has_value & stops_otherwise, stops_otherwise)
}

impl Run<'_, '_> {
    fn behaviour(&self) -> Behaviour {
        let result = |result: &Tensor<'_>| {
            let elements = result
                .elements()
                .map(|lane| (lane.value.id, lane.poison.id));
            (result.shape.clone(), elements.collect())
        };
        Behaviour {
            results: self.results.iter().map(result).collect(),
            undefined: self.encoder.undefined.id,
            trap: self.encoder.trap.id,
            unknowns: self
                .encoder
                .unknowns
                .iter()
                .map(|&(op, when)| (op, when.id))
                .collect(),
            choices: self
                .encoder
                .choices
                .iter()
                .map(|choice| choice.id)
                .collect(),
        }
    }
}

impl Behaviour {
    fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let elements = self.results.iter().flat_map(|(_, elements)| elements);
        let unknowns = self.unknowns.iter().map(|&(_, when)| when);
        (elements.flat_map(|&(value, poison)| [value, poison]))
            .chain(unknowns)
            .chain([self.undefined, self.trap])
    }
}
