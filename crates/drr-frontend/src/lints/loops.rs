//! Finds rules whose results are certain to set them off again.
//!
//! Each op that a rule builds is matched, symbolically, against the rules rooted at it. If one is
//! certain to fire there, the first rule leads to it. A cycle of such steps never ends.

use super::implies;
use crate::model::{
    Action, OpId, OpSlot, Place, PlaceId, Rewrite, Term, TermKind, Test, TestId, Trait,
};
use crate::rules::{Context, Lowered, with_origins};
use crate::snippet::{FunctionId, Ty};
use drr_tablegen::{Diagnostic, Span};
use rustc_hash::FxHashMap;

/// The lint stops after this many symbolic matches, so that huge sets are still checked quickly.
const MAX_MATCHES: usize = 500_000;

pub(super) fn check<'r>(
    context: &Context<'_, 'r>,
    rules: &[Lowered<'r>],
    commits: &[bool],
) -> Vec<Diagnostic> {
    let mut by_root = FxHashMap::<OpId, Vec<usize>>::default();
    for (index, lowered) in rules.iter().enumerate() {
        by_root.entry(lowered.rule.root).or_default().push(index);
    }
    let mut budget = MAX_MATCHES;
    let mut successors = vec![Vec::new(); rules.len()];
    for (index, lowered) in rules
        .iter()
        .enumerate()
        .filter(|&(index, _)| commits[index])
    {
        for (root, kind) in surviving_ops(context, &lowered.rule.rewrite) {
            let outcome = Outcome {
                context,
                lowered,
                root,
            };
            let candidates = by_root
                .get(&kind)
                .into_iter()
                .flatten()
                .take(budget)
                .inspect(|_| budget -= 1);
            let mut verdicts = candidates.map(|&next| (next, outcome.of_rule(&rules[next])));
            let first = verdicts.find(|&(_, verdict)| verdict > Verdict::NeedsOtherInput);
            if let Some((next, Verdict::Passes)) = first.filter(|&(next, _)| commits[next]) {
                successors[index].push((next, lowered.rule.rewrite.steps[root].span));
            }
        }
    }
    cycles(&successors)
        .iter()
        .map(|cycle| warning(context, rules, cycle))
        .collect()
}

/// The steps whose ops are not erased as dead before any rule sees them.
fn surviving_ops(context: &Context<'_, '_>, rewrite: &Rewrite) -> Vec<(usize, OpId)> {
    fn mark(term: &Term, used: &mut [bool]) {
        if let TermKind::Result(step, ..) = term.kind {
            used[step] = true;
        }
        term.children().iter().for_each(|child| mark(child, used));
    }
    let mut used = vec![false; rewrite.steps.len()];
    rewrite
        .replacement
        .iter()
        .for_each(|(term, _)| mark(term, &mut used));
    let mut survivors = Vec::new();
    for (index, step) in rewrite.steps.iter().enumerate().rev() {
        if let Action::Build { kind, operands, .. } = &step.action
            && (used[index] || !context.ops.get(*kind).definition.has(Trait::Removable))
        {
            operands.iter().for_each(|operand| mark(operand, &mut used));
            survivors.push((index, *kind));
        }
    }
    survivors
}

/// Disjoint cycles, each as its rules with the pattern by which each sets off the next.
fn cycles(successors: &[Vec<(usize, Span)>]) -> Vec<Vec<(usize, Span)>> {
    let mut visited = vec![false; successors.len()];
    let mut cycles = Vec::new();
    for start in 0..successors.len() {
        // A depth-first path of rules, each with the edge being followed.
        let mut path = vec![(start, 0)];
        if std::mem::replace(&mut visited[start], true) {
            continue;
        }
        let mut depths = FxHashMap::from_iter([(start, 0)]);
        while let Some(&(rule, edge)) = path.last() {
            let Some(&(next, _)) = successors[rule].get(edge) else {
                depths.remove(&rule);
                path.pop();
                continue;
            };
            if let Some(&depth) = depths.get(&next) {
                cycles.push(
                    path[depth..]
                        .iter()
                        .map(|&(rule, edge)| (rule, successors[rule][edge].1))
                        .collect(),
                );
                break;
            } else if std::mem::replace(&mut visited[next], true) {
                path[depths[&rule]].1 += 1;
            } else {
                depths.insert(next, path.len());
                path.push((next, 0));
            }
        }
    }
    cycles
}

fn warning(
    context: &Context<'_, '_>,
    rules: &[Lowered<'_>],
    cycle: &[(usize, Span)],
) -> Diagnostic {
    let name = |position: usize| &rules[cycle[position % cycle.len()].0].rule.name;
    let (first, span) = cycle[0];
    let message = match cycle.len() {
        1 => format!("`{}` never ends: this op always matches it again", name(0)),
        _ => format!(
            "`{}` never ends: this op always matches `{}`, which leads back to it",
            name(0),
            name(1)
        ),
    };
    let mut warning = Diagnostic::warning("endless-rewrite", message, span);
    for (position, &(_, span)) in cycle.iter().enumerate().skip(1).take(8) {
        warning = warning.label(
            span,
            format!("and this one always matches `{}`", name(position + 1)),
        );
    }
    with_origins(
        warning.note("add a constraint that the new op does not meet"),
        rules[first].record,
        context.sources,
    )
}

/// Ordered so that a variant's verdict is the least of its tests', and a rule's the greatest of its variants'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Fails,
    /// It takes more structure than the first rule asked for, so the plainest input fails.
    NeedsOtherInput,
    Unknown,
    Passes,
}

/// What a place of the second rule holds after the first has fired.
#[derive(Clone, PartialEq)]
enum Image {
    Matched(PlaceId),
    TypeOf(PlaceId),
    Op(usize),
    Result(usize, usize),
    Constant(FunctionId),
    List(Vec<Image>),
    Absent,
}

/// The IR that a rule leaves behind, seen from one op that it has built.
struct Outcome<'a, 'c, 'r> {
    context: &'a Context<'c, 'r>,
    lowered: &'a Lowered<'r>,
    root: usize,
}

impl Outcome<'_, '_, '_> {
    fn of_rule(&self, next: &Lowered<'_>) -> Verdict {
        let variants = next.rule.variants.iter().map(|variant| {
            let checks = variant.checks.iter().filter(|check| !check.is_formality);
            checks
                .map(|check| self.of_test(check.test).unwrap_or(Verdict::Unknown))
                .min()
                .unwrap_or(Verdict::Passes)
        });
        variants.max().unwrap_or(Verdict::Fails)
    }

    fn of_test(&self, id: TestId) -> Option<Verdict> {
        let matchers = &self.context.matchers;
        let decided = |passes| {
            Some(if passes {
                Verdict::Passes
            } else {
                Verdict::Fails
            })
        };
        let test = matchers.test(id);
        let images = test
            .places()
            .into_iter()
            .map(|place| self.of_place(place))
            .collect::<Option<Vec<_>>>()?;
        match (test, &images[..]) {
            (&Test::Producer(_, kind), &[Image::Result(step, _)]) => {
                decided(self.build(step)?.0 == kind)
            }
            (&Test::Producer(_, kind), &[Image::Matched(value)]) => match matchers.place(value) {
                Place::Result(slot) => decided(slot.kind == kind),
                _ => Some(self.as_before(&Test::Producer(value, kind), Verdict::NeedsOtherInput)),
            },
            (&Test::Length(_, length), [Image::List(items)]) => decided(items.len() == length),
            (&Test::Length(_, length), &[Image::Matched(list)]) => {
                Some(self.as_before(&Test::Length(list, length), Verdict::NeedsOtherInput))
            }
            (Test::Present(_) | Test::Absent(_), [Image::Absent | Image::Result(..)]) => {
                decided(matches!(test, Test::Absent(_)) == (images[0] == Image::Absent))
            }
            (Test::Present(_), &[Image::Matched(place)])
                if matches!(matchers.place(place), Place::Content(_)) =>
            {
                decided(true)
            }
            (Test::Equal(..), [left, right]) if left == right => decided(true),
            (Test::Equal(..), &[Image::Matched(left), Image::Matched(right)]) => {
                Some(self.as_before(
                    &Test::Equal(left.min(right), left.max(right)),
                    Verdict::NeedsOtherInput,
                ))
            }
            (Test::Equal(..), [Image::Result(..), _] | [_, Image::Result(..)]) => decided(false),
            (_, [Image::Constant(function)])
                if self.context.constants.get(&id) == Some(function) =>
            {
                decided(true)
            }
            (Test::Constant(_, constant), &[Image::Matched(place)]) => {
                Some(self.as_before(&Test::Constant(place, constant.clone()), Verdict::Unknown))
            }
            // Only a test of a type or an attribute has the same answer after a rewrite; a use count does not.
            (&Test::Holds(function, _), &[Image::TypeOf(subject) | Image::Matched(subject)]) => {
                let accepted = *self.context.accepted.get(&id)?;
                if self.lowered.facts[0]
                    .get(&subject)
                    .is_some_and(|known| known.cells.is_within(accepted))
                {
                    return decided(true);
                }
                let place = if images[0] == Image::TypeOf(subject) {
                    matchers.find_place(Place::Type(subject))?
                } else {
                    subject
                };
                Some(self.as_before(&Test::Holds(function, vec![place]), Verdict::Unknown))
            }
            _ => None,
        }
    }

    /// What the first rule's own match says of a test on its places.
    fn as_before(&self, test: &Test, otherwise: Verdict) -> Verdict {
        let matchers = &self.context.matchers;
        let mut checks = self.lowered.rule.variants[0].checks.iter();
        if matchers
            .find_test(test)
            .is_some_and(|test| implies(self.context, self.lowered, 0, test))
        {
            Verdict::Passes
        } else if checks.any(|check| matchers.test(check.test).excludes(test)) {
            Verdict::Fails
        } else {
            otherwise
        }
    }

    fn of_place(&self, id: PlaceId) -> Option<Image> {
        let matchers = &self.context.matchers;
        let place = matchers.place(id);
        let matched = |place| matchers.find_place(place).map(Image::Matched);
        let parent = match matchers.parent(id) {
            Some(parent) => self.of_place(parent)?,
            None => Image::Op(self.root),
        };
        match (place, parent) {
            (Place::Root, root) => Some(root),
            (Place::Constant(function), _) => Some(Image::Constant(function)),
            (Place::Producer(_), Image::Result(step, _)) => Some(Image::Op(step)),
            (Place::Producer(_), Image::Matched(value)) => match matchers.place(value) {
                Place::Result(slot) => Some(Image::Matched(slot.op)),
                _ => matched(Place::Producer(value)),
            },
            (Place::Operand(slot), Image::Op(step)) => self.of_term(
                self.build(step)
                    .filter(|build| build.0 == slot.kind)?
                    .1
                    .get(slot.index)?,
            ),
            (Place::Attribute(slot, default), Image::Op(step)) => {
                match (
                    self.of_term(
                        self.build(step)
                            .filter(|build| build.0 == slot.kind)?
                            .2
                            .get(slot.index)?,
                    )?,
                    default,
                ) {
                    (Image::Absent, Some(default)) => Some(Image::Constant(default)),
                    (image, _) => Some(image),
                }
            }
            (Place::Result(slot), Image::Op(step)) => Some(Image::Result(step, slot.index)),
            (Place::Operand(slot), Image::Matched(op)) => {
                matched(Place::Operand(OpSlot { op, ..slot }))
            }
            (Place::Result(slot), Image::Matched(op)) => {
                matched(Place::Result(OpSlot { op, ..slot }))
            }
            (Place::Attribute(slot, default), Image::Matched(op)) => {
                matched(Place::Attribute(OpSlot { op, ..slot }, default))
            }
            (Place::Item(_, index), Image::List(items)) => items.get(index).cloned(),
            (Place::Item(_, index), Image::Matched(list)) => matched(Place::Item(list, index)),
            (Place::Content(_), Image::Matched(holder)) => {
                matched(Place::Content(holder)).or(Some(Image::Matched(holder)))
            }
            (Place::Content(_), content) => Some(content),
            (Place::Type(_), Image::Matched(value)) => Some(Image::TypeOf(value)),
            (Place::Type(_), Image::Result(step, index)) => {
                self.of_term(self.build(step)?.3.children().get(index)?)
            }
            _ => None,
        }
    }

    fn of_term(&self, term: &Term) -> Option<Image> {
        match &term.kind {
            TermKind::Input(input) => {
                Some(Image::Matched(self.lowered.rule.variants[0].inputs[*input]))
            }
            TermKind::Result(step, _, index) => Some(Image::Result(*step, *index)),
            TermKind::Constant(function) => Some(Image::Constant(*function)),
            TermKind::Absent => Some(Image::Absent),
            TermKind::Present(content) => self.of_term(content),
            TermKind::TypeOf(value) => match self.of_term(value)? {
                Image::Matched(value) => Some(Image::TypeOf(value)),
                _ => None,
            },
            TermKind::Join(parts) => {
                let items = |part: &Term| match (self.of_term(part)?, &part.ty) {
                    (Image::List(items), _) => Some(items),
                    (item, Ty::Value) => Some(vec![item]),
                    _ => None,
                };
                Some(Image::List(
                    parts
                        .iter()
                        .map(items)
                        .collect::<Option<Vec<_>>>()?
                        .concat(),
                ))
            }
            _ => None,
        }
    }

    /// The kind, operands, attributes and types of the op that a step builds.
    fn build(&self, step: usize) -> Option<(OpId, &[Term], &[Term], &Term)> {
        match &self.lowered.rule.rewrite.steps[step].action {
            Action::Build {
                kind,
                operands,
                attributes,
                types,
                ..
            } => Some((*kind, operands, attributes, types)),
            _ => None,
        }
    }
}
