//! Running a comparison on concrete inputs: all of them, or likely ones.

use drr_meaning::Number;
use drr_meaning::circuit::{Machine, Sort};
use drr_runtime::{ApFloat, ApInt, Name};
use fastrand::Rng;

use super::Comparison;
use crate::generate::Draw;
use crate::generate::numbers::{Hints, bits_of};

/// Where the first program has more free choices than this, a difference is taken for one of them.
const MOST_CHOICES: usize = 12;

/// One input of a comparison.
#[derive(Clone, Debug)]
pub(crate) struct Inputs {
    /// The bits of each element, or `None` for poison.
    pub elements: Vec<Option<ApInt>>,
    /// A bit for each free choice of the second program.
    pub choices: u64,
}

pub(crate) struct Runner<'a, 'm> {
    comparison: &'a Comparison<'m>,
    machine: Machine<'m>,
    /// Whether any input so far was a test of the second program.
    pub has_compared: bool,
    /// An op whose meaning did not cover an input.
    pub unknown: Option<Name>,
}

impl<'a, 'm> Runner<'a, 'm> {
    pub fn new(comparison: &'a Comparison<'m>) -> Self {
        let unknowns = comparison
            .before
            .unknowns
            .iter()
            .chain(&comparison.after.unknowns);
        let mut roots = vec![comparison.differs, comparison.is_telling];
        roots.extend(unknowns.map(|&(_, when)| when));
        Self {
            comparison,
            machine: Machine::new(&comparison.circuit, &roots),
            has_compared: false,
            unknown: None,
        }
    }

    /// The values of both programs on `inputs`.
    pub fn observe(comparison: &'a Comparison<'m>, inputs: &Inputs) -> Machine<'m> {
        let roots: Vec<_> = comparison
            .before
            .nodes()
            .chain(comparison.after.nodes())
            .collect();
        let mut runner = Self::new(comparison);
        runner.machine = Machine::new(&comparison.circuit, &roots);
        runner.load(inputs);
        runner.machine.run();
        runner.machine
    }

    /// Whether the second program does what the first cannot do by any of its choices.
    pub fn fails(&mut self, inputs: &Inputs) -> bool {
        self.load(inputs);
        let choices = &self.comparison.before.choices;
        let fails = (0..1_u64 << choices.len().min(MOST_CHOICES)).all(|bits| {
            set_choices(&mut self.machine, choices, bits);
            self.machine.run();
            self.has_compared |= self.machine.holds(self.comparison.is_telling);
            let mut unknowns = self
                .comparison
                .before
                .unknowns
                .iter()
                .chain(&self.comparison.after.unknowns);
            let unknown = || Some(unknowns.find(|&&(_, when)| self.machine.holds(when))?.0);
            self.unknown = self.unknown.or_else(unknown);
            self.machine.holds(self.comparison.differs)
        });
        fails && choices.len() <= MOST_CHOICES
    }

    /// Tries each of the comparison's `count` inputs.
    pub fn try_all(&mut self, count: u64) -> Option<Inputs> {
        let mut inputs = self.zeros();
        for mut index in 0..count {
            for (value, element) in inputs.elements.iter_mut().zip(&self.comparison.elements) {
                let (width, has_poison) = (element.sort.width(), element.poison.is_some());
                let options = (1 << width) + u64::from(has_poison);
                let option = index % options;
                *value = (option >> width == 0).then(|| ApInt::from_u64(width, option));
                index /= options;
            }
            inputs.choices = index;
            if self.fails(&inputs) {
                return Some(inputs);
            }
        }
        None
    }

    /// Tries `count` inputs that are made from `hints` and from each other.
    pub fn try_some(&mut self, count: u64, rng: &mut Rng, hints: &mut Hints) -> Option<Inputs> {
        let (mut inputs, constants) = (self.zeros(), hints.known.len());
        for _ in 0..count {
            for (value, element) in inputs.elements.iter_mut().zip(&self.comparison.elements) {
                let number = match element.sort {
                    Sort::Float(kind) if self.comparison.is_rough && !rng.one_in(4) => {
                        Number::Float(ApFloat::from_f64(kind, f64::from(rng.i32(-10..=10)) / 4.0))
                    }
                    sort => hints.number(rng, sort),
                };
                let is_poison = element.poison.is_some() && rng.one_in(12);
                *value = (!is_poison).then(|| bits_of(&number));
                hints.known.push(number);
            }
            hints.known.truncate(constants);
            inputs.choices = rng.u64(..);
            if self.fails(&inputs) {
                return Some(inputs);
            }
        }
        None
    }

    /// Plainer inputs that fail too.
    pub fn simplify(&mut self, mut inputs: Inputs) -> Inputs {
        let elements = &self.comparison.elements;
        for (index, element) in elements.iter().enumerate().cycle().take(2 * elements.len()) {
            let mut accepts = |inputs: &mut Inputs, bits: ApInt| {
                let old = inputs.elements[index].replace(bits);
                let fails = self.fails(inputs);
                if !fails {
                    inputs.elements[index] = old;
                }
                fails
            };
            let plain = |value: i8| match element.sort {
                Sort::Float(kind) => bits_of(&Number::Float(ApFloat::from_f64(kind, value.into()))),
                sort => ApInt::from_i64(sort.width(), value.into()),
            };
            if [0, 1, -1, 2, -2, 3]
                .into_iter()
                .any(|value| accepts(&mut inputs, plain(value)))
            {
                continue;
            }
            let width = element.sort.width();
            for position in 0..width {
                let mask = !&ApInt::from_u64(width, 1).shl(position);
                if let Some(cleared) = inputs.elements[index].as_ref().map(|bits| bits & &mask) {
                    accepts(&mut inputs, cleared);
                }
            }
        }
        inputs
    }

    pub fn zeros(&self) -> Inputs {
        let elements = self.comparison.elements.iter();
        Inputs {
            elements: elements
                .map(|element| Some(ApInt::from_u64(element.sort.width(), 0)))
                .collect(),
            choices: 0,
        }
    }

    fn load(&mut self, inputs: &Inputs) {
        for (element, value) in self.comparison.elements.iter().zip(&inputs.elements) {
            if let Some(poison) = element.poison {
                self.machine.set(poison, Number::Bool(value.is_none()));
            }
            if let Some(bits) = value {
                self.machine
                    .set(element.bits, Number::Integer(bits.clone()));
            }
        }
        set_choices(
            &mut self.machine,
            &self.comparison.after.choices,
            inputs.choices,
        );
    }
}

fn set_choices(machine: &mut Machine<'_>, choices: &[usize], bits: u64) {
    for (index, &choice) in (0..).zip(choices) {
        machine.set(choice, Number::Bool(bits.unbounded_shr(index) & 1 == 1));
    }
}
