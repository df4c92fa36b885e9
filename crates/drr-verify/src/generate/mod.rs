//! Makes valid programs of a source pattern's shape. Guards are left to the real matcher.

mod attributes;
mod genes;
pub(crate) mod numbers;
mod pattern;
mod shapes;
mod sketch;
pub(crate) mod types;

use std::rc::Rc;

use drr_meaning::Operation;
use drr_meaning::program::Program;
use drr_meaning::tensor::Shape;
use drr_runtime::{Name, OpDefinition, Traits};
use rustc_hash::FxHashMap;

pub(crate) use self::genes::{Draw, Genes, Liberty};
use self::numbers::Hints;
use self::pattern::Pattern;
use self::types::Types;
use crate::outline::Rule;
use crate::subject::Subject;

/// The ops of a rule set by name.
pub(crate) type Definitions = FxHashMap<Name, &'static OpDefinition>;

/// What the user knows of valid ops beyond their definitions.
pub(crate) type OpFilter<'a> = dyn Fn(&Operation) -> bool + Sync + 'a;

/// A program, with the sizes that its arguments have when it runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sample {
    pub program: Program,
    pub shapes: Vec<Shape>,
}

/// Makes the programs of one rule.
pub(crate) struct Generator<'a> {
    subject: &'a dyn Subject,
    definitions: &'a Definitions,
    is_possible: &'a OpFilter<'a>,
    patterns: Vec<Rc<Pattern>>,
    /// The numbers in the rule's text.
    pub hints: Hints,
    strings: Vec<&'static str>,
    types: Types,
    constant_ops: Vec<&'static OpDefinition>,
    /// The ops that a guard may look for behind an operand.
    other_ops: Vec<&'static OpDefinition>,
    validity: FxHashMap<Operation, bool>,
    attribute_kinds: attributes::Kinds,
}

impl<'a> Generator<'a> {
    /// The error says why no program can be made.
    pub fn new(
        subject: &'a dyn Subject,
        definitions: &'a Definitions,
        is_possible: &'a OpFilter<'a>,
        rule: &Rule,
    ) -> Result<Self, String> {
        let patterns = rule
            .variants
            .iter()
            .map(|facts| Pattern::new(definitions, rule.root, facts).map(Rc::new));
        let hints = Hints::of_literals(rule.literals);
        let strings = rule
            .literals
            .iter()
            .filter_map(|text| text.strip_prefix('"')?.strip_suffix('"'));
        let strings: Vec<_> = strings.collect();
        let gives_values = |op: &&OpDefinition| {
            !op.results.is_empty() && (op.regions, op.successors) == (Some(0), Some(0))
        };
        let ops = subject.info().ops.iter().filter(gives_values);
        let (constant_ops, mut other_ops): (Vec<_>, Vec<_>) =
            ops.partition(|op| op.traits.has(Traits::CONSTANT));
        other_ops.retain(|op| !op.name.as_str().starts_with("drr."));
        let is_named = |op: &&OpDefinition| strings.contains(&op.name.as_str());
        if other_ops.iter().any(is_named) {
            other_ops.retain(is_named);
        }
        Ok(Self {
            subject,
            definitions,
            is_possible,
            patterns: patterns.collect::<Result<_, _>>()?,
            types: Types::new(subject.info().table, &hints),
            hints,
            strings,
            constant_ops,
            other_ops,
            validity: FxHashMap::default(),
            attribute_kinds: attributes::Kinds::default(),
        })
    }

    /// The ops of the source pattern.
    pub fn ops(&self) -> impl Iterator<Item = &'static OpDefinition> {
        self.patterns[0].ops.iter().copied()
    }

    /// The program that `genes` stand for, unless its types do not fit together.
    pub fn sample(&mut self, genes: &mut Genes) -> Option<Sample> {
        sketch::draw(self, genes).filter(|sample| shapes::are_consistent(self, sample))
    }

    fn is_valid(&mut self, op: &Operation, successors: &[usize]) -> bool {
        if let Some(&is_valid) = self.validity.get(op) {
            return is_valid;
        }
        let mut program = Program::of(op.clone());
        program.returned.clear();
        program.instructions[0].successors = successors.to_vec();
        let is_valid = (self.is_possible)(op) && self.subject.fault(&program).is_none();
        self.validity.insert(op.clone(), is_valid);
        is_valid
    }
}
