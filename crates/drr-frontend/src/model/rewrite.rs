//! The result side of a rule, as straight-line steps.

use super::OpId;
use crate::snippet::{FunctionId, Ty};
use drr_tablegen::Span;

/// What a rule does once it has matched.
#[derive(Default)]
pub struct Rewrite {
    /// What the matcher hands over: a name for readers, and the type.
    pub inputs: Vec<(String, Ty)>,
    /// Run in order. If one fails, the rewrite is undone.
    pub steps: Vec<Step>,
    /// Values or lists of values that replace the root's results, each with the pattern that gave it.
    pub replacement: Vec<(Term, Span)>,
    /// Whether the new ops that replace the root get its discardable attributes.
    pub keeps_attributes: bool,
}

/// An action, whose outcome later steps read as [`TermKind::Step`].
pub struct Step {
    /// The author's symbol, or else a word for what is made.
    pub name: String,
    /// What to do.
    pub action: Action,
    /// The pattern that asks for it.
    pub span: Span,
    /// For a snippet or a helper: what an explanation calls it, and its line.
    pub source: Option<(String, usize)>,
    /// For a new branch: the indices of the root's successors that it takes, unless it takes all.
    pub successors: Option<Vec<usize>>,
}

/// What a step does.
pub enum Action {
    /// Creates an op.
    Build {
        /// Which op.
        kind: OpId,
        /// Its location.
        location: Term,
        /// For each operand slot, a value, an optional value or a list.
        operands: Vec<Term>,
        /// For each attribute slot, an optional attribute.
        attributes: Vec<Term>,
        /// The list of result types.
        types: Term,
    },
    /// Creates an op through its helper.
    BuildByHelper {
        /// Which op.
        kind: OpId,
        /// The helper.
        function: FunctionId,
        /// The location, then the op's arguments.
        arguments: Vec<Term>,
    },
    /// Runs a snippet.
    Call(FunctionId, Vec<Term>),
    /// Fuses the locations of ops.
    OpLocation(Vec<Term>),
    /// Fuses locations, and a name if there is one.
    Location(Vec<Term>, Option<String>),
}

/// A side-effect-free expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// How it is computed.
    pub kind: TermKind,
    /// What it gives.
    pub ty: Ty,
}

/// The forms of [`Term`].
#[derive(Clone, Debug, PartialEq)]
pub enum TermKind {
    /// One of [`Rewrite::inputs`].
    Input(usize),
    /// The outcome of an earlier step.
    Step(usize),
    /// A result slot of an op that an earlier step made.
    Result(usize, OpId, usize),
    /// A member of a tuple.
    Member(Box<Term>, usize),
    /// An attribute that is the same everywhere.
    Constant(FunctionId),
    /// The type of a value, or the types of a list or of an optional value.
    TypeOf(Box<Term>),
    /// The location of a value or an op.
    LocationOf(Box<Term>),
    /// The content of an optional term or the first item of a list. Without one the rewrite fails.
    Require(Box<Term>),
    /// An optional term that holds something.
    Present(Box<Term>),
    /// An optional term that holds nothing.
    Absent,
    /// A list made of items, optional items and lists.
    Join(Vec<Term>),
}

impl Term {
    /// The terms that this one is computed from.
    pub fn children(&self) -> &[Term] {
        match &self.kind {
            TermKind::Member(inner, _)
            | TermKind::TypeOf(inner)
            | TermKind::LocationOf(inner)
            | TermKind::Require(inner)
            | TermKind::Present(inner) => std::slice::from_ref(inner),
            TermKind::Join(parts) => parts,
            _ => &[],
        }
    }
}

impl Action {
    /// The terms that the action reads.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Action::Build {
                location,
                operands,
                attributes,
                types,
                ..
            } => [location]
                .into_iter()
                .chain(operands)
                .chain(attributes)
                .chain([types])
                .collect(),
            Action::BuildByHelper {
                arguments: terms, ..
            }
            | Action::Call(_, terms)
            | Action::OpLocation(terms)
            | Action::Location(terms, _) => terms.iter().collect(),
        }
    }
}

impl Rewrite {
    /// Every term and subterm.
    pub fn terms(&self) -> Vec<&Term> {
        let mut terms: Vec<_> = self
            .steps
            .iter()
            .flat_map(|step| step.action.terms())
            .collect();
        terms.extend(self.replacement.iter().map(|(term, _)| term));
        let mut next = 0;
        while let Some(&term) = terms.get(next) {
            terms.extend(term.children());
            next += 1;
        }
        terms
    }

    /// The snippets that the rewrite calls.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> {
        let called = self.steps.iter().filter_map(|step| match step.action {
            Action::BuildByHelper { function, .. } | Action::Call(function, _) => Some(function),
            _ => None,
        });
        called.chain(self.terms().into_iter().filter_map(|term| match term.kind {
            TermKind::Constant(function) => Some(function),
            _ => None,
        }))
    }
}
