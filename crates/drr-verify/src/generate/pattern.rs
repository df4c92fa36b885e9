//! A source pattern's facts, with the parts that must be the same merged.

use drr_runtime::{Name, OpDefinition};
use rustc_hash::FxHashMap;

use super::Definitions;
use crate::outline::{Fact, Spot};

pub(super) struct Pattern {
    pub ops: Vec<&'static OpDefinition>,
    /// For a spot, a lesser one that is the same. So a result stands for the operands that it is.
    same: FxHashMap<Spot, Spot>,
    facts: &'static [Fact],
}

/// What defines an operand.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// An op of the pattern, and the result slot if the pattern names one.
    Op(usize, Option<usize>),
    Matched,
    Open,
}

impl Pattern {
    pub fn new(
        definitions: &Definitions,
        root: &str,
        facts: &'static [Fact],
    ) -> Result<Self, String> {
        let mut pattern = Self {
            ops: Vec::new(),
            same: FxHashMap::default(),
            facts,
        };
        let producers: Vec<_> = pattern.producers().collect();
        for name in [root]
            .into_iter()
            .chain(producers.iter().map(|producer| producer.2))
        {
            match definitions.get(&Name::new(name)) {
                Some(&op) if op.regions == Some(0) => pattern.ops.push(op),
                _ => {
                    return Err(format!(
                        "`{name}` has regions, which the search cannot fill"
                    ));
                }
            }
        }
        // Where two ops are one, so are their operands, and then the ops that define those.
        loop {
            let before = pattern.same.len();
            for fact in facts {
                if let &Fact::Same(a, b) = fact {
                    pattern.merge(a, b);
                }
            }
            for &(a, first, name) in &producers {
                for &(b, second, other_name) in &producers {
                    if name == other_name && pattern.class(a) == pattern.class(b) {
                        pattern.merge(Spot::Op(first), Spot::Op(second));
                    }
                }
            }
            if pattern.same.len() == before {
                return Ok(pattern);
            }
        }
    }

    /// The one spot that stands for all that are the same as `spot`.
    pub fn class(&self, spot: Spot) -> Spot {
        let op = |op| match self.same.get(&Spot::Op(op)).map(|&other| self.class(other)) {
            Some(Spot::Op(other)) => other,
            _ => op,
        };
        let spot = match spot {
            Spot::Op(index) => return Spot::Op(op(index)),
            Spot::Result(index, slot) => Spot::Result(op(index), slot),
            Spot::Attribute(index, slot) => Spot::Attribute(op(index), slot),
            Spot::Operands(index, slot) => Spot::Operands(op(index), slot),
            Spot::Operand(index, slot, item) => match self.class(Spot::Operands(index, slot)) {
                Spot::Operands(index, slot) => Spot::Operand(index, slot, item),
                _ => Spot::Operand(op(index), slot, item),
            },
        };
        self.same
            .get(&spot)
            .map_or(spot, |&other| self.class(other))
    }

    /// What defines the operands of a class.
    pub fn origin(&self, class: Spot) -> Origin {
        if let Spot::Result(op, slot) = class {
            return Origin::Op(op, Some(slot));
        }
        let producer = self
            .producers()
            .find(|&(spot, ..)| self.class(spot) == class);
        let is_matched =
            |fact: &Fact| matches!(*fact, Fact::Matched(spot) if self.class(spot) == class);
        match producer.map(|(_, op, _)| self.class(Spot::Op(op))) {
            Some(Spot::Op(op)) => Origin::Op(op, None),
            _ if self.facts.iter().any(is_matched) => Origin::Matched,
            _ => Origin::Open,
        }
    }

    /// How many operands the slots of a class have, if the pattern says.
    pub fn length(&self, class: Spot) -> Option<usize> {
        self.facts.iter().find_map(|fact| match *fact {
            Fact::Length(spot, length) if self.class(spot) == class => Some(length),
            _ => None,
        })
    }

    /// The number that the attributes of a class hold, if the pattern says.
    pub fn number(&self, class: Spot) -> Option<i64> {
        self.facts.iter().find_map(|fact| match *fact {
            Fact::Number(spot, number) if self.class(spot) == class => Some(number),
            _ => None,
        })
    }

    /// Each operand that an op defines, with that op's number and name.
    fn producers(&self) -> impl Iterator<Item = (Spot, usize, &'static str)> + use<> {
        let producers = self.facts.iter().filter_map(|fact| match *fact {
            Fact::Producer(spot, name) => Some((spot, name)),
            _ => None,
        });
        producers
            .zip(1..)
            .map(|((spot, name), op)| (spot, op, name))
    }

    fn merge(&mut self, a: Spot, b: Spot) {
        let (a, b) = (self.class(a), self.class(b));
        if a != b {
            self.same.insert(a.max(b), a.min(b));
        }
    }
}
