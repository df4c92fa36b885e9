//! The three sources of meaning as one.

use drr_runtime::{Attr, Driver, Name, OpDefinition, RuleSet, RuleSetInfo, Traits};
use rustc_hash::FxHashMap;

use crate::circuit::{Circuit, Machine};
use crate::encode::Encoder;
use crate::program::Program;
use crate::tensor::{Tensor, constant_of, sized};
use crate::{Answer, Host, Meaning, Number, Operation, arith};

/// The meanings of a dialect. For each op, the first of these that applies decides:
///
/// 1. a `Meaning<>` rule that matches it;
/// 2. the built-in meaning of `arith`, and of a constant op whose value has the op's type;
/// 3. the Rust function.
///
/// As a [`Folder`](drr_runtime::Folder), it folds the rule sets' pure ops on constants.
#[derive(Default)]
pub struct Meanings<'a> {
    pub(crate) ops: FxHashMap<Name, Defined>,
    sets: Vec<Box<dyn Lower + 'a>>,
    function: Option<Box<dyn Meaning + 'a>>,
}

/// An op that a rule set defines.
pub(crate) struct Defined {
    pub definition: &'static OpDefinition,
    /// The sets that have a `Meaning<>` for it.
    lowered_by: Vec<usize>,
}

/// Where an op's meaning comes from.
pub(crate) enum Source<'a> {
    Lowered(Program),
    Constant(Attr),
    BuiltIn,
    Function(&'a dyn Meaning),
}

impl<'a> Meanings<'a> {
    /// The built-in meanings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the ops and the `Meaning<>` rules of `set`, which run on functions that `host` makes.
    #[must_use]
    pub fn rules<H: Host + 'a>(mut self, host: H, set: &'a dyn RuleSet<H::Ir>) -> Self {
        let info = set.info();
        for definition in info.ops {
            self.ops.entry(definition.name.get()).or_insert(Defined {
                definition,
                lowered_by: Vec::new(),
            });
        }
        for &kind in info.meanings {
            let defined = self.ops.entry(info.ops[kind].name.get());
            defined.and_modify(|defined| defined.lowered_by.push(self.sets.len()));
        }
        let driver = Driver::new().rules(set);
        self.sets.push(Box::new(Lowerer { host, driver }));
        self
    }

    /// Sets the Rust function, which is asked about every op that has no other meaning.
    #[must_use]
    pub fn function(mut self, function: impl Meaning + 'a) -> Self {
        self.function = Some(Box::new(function));
        self
    }

    /// Whether a set defines an op that has a `Meaning<>` or a built-in meaning, other than a constant.
    pub fn has_any(set: &RuleSetInfo) -> bool {
        !set.meanings.is_empty() || set.ops.iter().any(|op| arith::is_built_in(op.name.get()))
    }

    /// Whether ops with this name may have a meaning, other than as constants.
    pub fn covers(&self, name: Name) -> bool {
        self.function.is_some() || self.is_lowered(name) || arith::is_built_in(name)
    }

    pub(crate) fn broadcasts(&self, name: Name) -> bool {
        (self.ops.get(&name))
            .is_some_and(|op| op.definition.traits.has(Traits::BROADCASTABLE_RESULTS))
    }

    fn is_lowered(&self, name: Name) -> bool {
        (self.ops.get(&name)).is_some_and(|defined| !defined.lowered_by.is_empty())
    }

    pub(crate) fn source(&self, op: &Operation) -> Option<Source<'_>> {
        let mut sets = (self.ops.get(&op.name).into_iter()).flat_map(|defined| &defined.lowered_by);
        let lowered = sets.find_map(|&set| self.sets[set].lower(op));
        (lowered.map(Source::Lowered))
            .or_else(|| self.value_of_constant(op).map(Source::Constant))
            .or_else(|| arith::is_built_in(op.name).then_some(Source::BuiltIn))
            .or_else(|| self.function.as_deref().map(Source::Function))
    }

    fn value_of_constant(&self, op: &Operation) -> Option<Attr> {
        let name = match self.ops.get(&op.name) {
            _ if op.name.as_str() == "arith.constant" => Name::new("value"),
            Some(Defined { definition, .. }) if definition.traits.has(Traits::CONSTANT) => {
                definition.constant_attribute()?
            }
            _ => return None,
        };
        let value = op.attribute(name.as_str())?;
        let (&[result], ty) = (&op.result_types[..], value.ty()?) else {
            return None;
        };
        (ty == sized(result, ty.shape().unwrap_or_default())).then_some(value)
    }

    fn answer(&self, op: &Operation, operands: &[Attr]) -> Option<Answer> {
        if let Source::Function(function) = self.source(op)? {
            return Some(function.evaluate(op, operands));
        }
        let circuit = Circuit::default();
        let operands = operands
            .iter()
            .map(|&value| Tensor::constant(&circuit, value));
        let operands: Vec<_> = operands.collect::<Option<_>>()?;
        let mut encoder = Encoder::new(&circuit, self);
        encoder.fixed_choices = Some(0);
        let results = encoder.op(op, &[], &operands).ok()?;

        let everything: Vec<_> = (0..circuit.nodes().len()).collect();
        let mut machine = Machine::new(&circuit, &everything);
        machine.run();
        let mut lanes = results.iter().flat_map(|result| &result.lanes);
        if encoder
            .unknowns
            .iter()
            .any(|(_, when)| machine.holds(when.id))
        {
            return None;
        } else if machine.holds(encoder.undefined.id) {
            return Some(Answer::Undefined);
        } else if let Some(code) = machine.get(encoder.trap.id).as_trap() {
            return Some(Answer::Trap(code));
        } else if lanes.any(|lane| machine.holds(lane.poison.id)) {
            return Some(Answer::Poison);
        }
        let value = |(result, &ty): (&Tensor<'_>, _)| {
            let numbers = result.lanes.iter().map(|lane| machine.get(lane.value.id));
            constant_of(sized(ty, &result.shape), numbers)
        };
        let values = results.iter().zip(&op.result_types).map(value);
        values.collect::<Option<_>>().map(Answer::Values)
    }
}

/// The answer is [`Answer::Poison`] if any element of any result is.
impl Meaning for Meanings<'_> {
    fn evaluate(&self, op: &Operation, operands: &[Attr]) -> Answer {
        self.answer(op, operands).unwrap_or(Answer::Unknown)
    }
}

impl Number {
    /// The number of the trap that a value of [`Encoder::trap`] stands for.
    #[doc(hidden)]
    pub fn as_trap(&self) -> Option<u32> {
        let Self::Integer(code) = self else {
            return None;
        };
        code.to_u64()?.checked_sub(1)?.try_into().ok()
    }
}

/// A rule set's `Meaning<>` rules, without the type of its IR.
trait Lower: Sync {
    fn lower(&self, op: &Operation) -> Option<Program>;
}

struct Lowerer<'a, H: Host> {
    host: H,
    driver: Driver<'a, H::Ir>,
}

impl<H: Host> Lower for Lowerer<'_, H> {
    fn lower(&self, op: &Operation) -> Option<Program> {
        let mut built = Program::of(op.clone()).build(&self.host)?;
        let has_fired = self.driver.apply_meaning(&mut built.ir, built.ops[0]);
        has_fired.then(|| built.read(&self.host))?
    }
}
