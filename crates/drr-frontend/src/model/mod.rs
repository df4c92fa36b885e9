//! The checked form of a `.td` file. It borrows nothing, and holds no mistakes for later stages to report.

mod matching;
mod rewrite;

pub use crate::ods::{Argument, Arity, AttrSlot, OpDefinition, OpId, Trait, ValueSlot};
pub use matching::{Check, Constant, Matchers, OpSlot, Place, PlaceId, Test, TestId, Variant};
pub use rewrite::{Action, Rewrite, Step, Term, TermKind};

use crate::ods::Declarations;
use crate::snippet::{FunctionId, Library};
use crate::syntax::Syntax;
use crate::verifier::Verifier;
use drr_tablegen::Span;
use std::sync::Arc;

/// The ops and rules of one `.td` file and what it includes.
pub struct RuleSet {
    /// The stem of the file.
    pub name: String,
    /// Indexed by [`OpId`].
    pub ops: Vec<OpDefinition>,
    /// The dialects, with their types, attributes and enums.
    pub declarations: Declarations,
    /// How the ops, types and attributes are written.
    pub syntax: Syntax,
    /// What the definitions ask of an op, as far as that needs no helper.
    pub verifier: Verifier,
    /// In the order they are tried: by falling benefit, then by record name.
    pub rules: Vec<Rule>,
    /// The `Meaning<>` records, in the order of the file. No program is rewritten by them.
    pub meanings: Vec<Rule>,
    /// The places and tests that the rules refer to.
    pub matchers: Matchers,
    /// The translated snippets. Sets that are analysed together share them.
    pub library: Arc<Library>,
    /// How many op constraints the input verifier leaves out, because they would need a helper.
    pub unverified_constraints: usize,
}

impl RuleSet {
    /// The definition of an op.
    pub fn op(&self, id: OpId) -> &OpDefinition {
        &self.ops[id.0]
    }

    /// Removes the meanings of each op for which one needs a helper, and gives those ops. Its other
    /// meanings may count on that one being tried first.
    pub fn drop_meanings_with_helpers(&mut self) -> Vec<OpId> {
        let needy = self.meanings.iter().filter(|rule| rule.needs_helper);
        let ops: Vec<_> = needy.map(|rule| rule.root).collect();
        self.meanings.retain(|rule| !ops.contains(&rule.root));
        ops
    }
}

/// One `Pattern` record.
pub struct Rule {
    /// The record's name, or `file:line` for an anonymous one.
    pub name: String,
    /// Whether the author left the rule unnamed.
    pub is_anonymous: bool,
    /// Where the rule is defined.
    pub span: Span,
    /// The defining file, named the same on every machine.
    pub file: String,
    /// The line of [`Rule::span`].
    pub line: usize,
    /// The lines of the comment just above it.
    pub comment: Vec<String>,
    /// The op that the rule replaces.
    pub root: OpId,
    /// The words by which a driver can turn it on and off.
    pub tags: Vec<String>,
    /// Whether it declares that its floats may round differently.
    pub changes_rounding: bool,
    /// The number of source ops plus `addBenefit`.
    pub benefit: i64,
    /// One for each order of the rule's `either`s, the written order first.
    pub variants: Vec<Variant>,
    /// What happens once a variant matches.
    pub rewrite: Rewrite,
    /// Whether the rule calls a method of the `Natives` trait.
    pub needs_helper: bool,
}

impl Rule {
    /// The ops that the rule's patterns match or build.
    pub(crate) fn ops(&self, matchers: &Matchers) -> impl Iterator<Item = OpId> {
        let checks = self.variants.iter().flat_map(|variant| &variant.checks);
        let matched = checks.filter_map(|check| match *matchers.test(check.test) {
            Test::Producer(_, kind) => Some(kind),
            _ => None,
        });
        let built = self
            .rewrite
            .steps
            .iter()
            .filter_map(|step| match step.action {
                Action::Build { kind, .. } | Action::BuildByHelper { kind, .. } => Some(kind),
                _ => None,
            });
        matched.chain(built).chain([self.root])
    }

    /// Every snippet that the rule calls directly, to match or to rewrite.
    pub fn functions(&self, matchers: &Matchers) -> Vec<FunctionId> {
        let mut functions: Vec<_> = self.rewrite.functions().collect();
        for variant in &self.variants {
            let mut places = variant.inputs.clone();
            for test in variant.checks.iter().map(|check| matchers.test(check.test)) {
                places.extend(test.places());
                functions.extend(match test {
                    Test::Constant(_, constant) => Some(matchers.builder(constant)),
                    _ => test.function(),
                });
            }
            let read = places
                .into_iter()
                .flat_map(|place| matchers.ancestors(place));
            functions.extend(read.filter_map(|place| match matchers.place(place) {
                Place::Attribute(_, default) => default,
                Place::Constant(function) => Some(function),
                _ => None,
            }));
        }
        functions
    }
}
