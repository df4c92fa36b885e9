//! The static description of the rules, which the driver and `--explain` read.

use super::{Emitter, number};
use crate::tree::{Tree, Way};
use drr_frontend::model::{
    Action, Arity, OpId, Place, PlaceId, Rule, TermKind, Test, TestId, Variant,
};
use drr_frontend::snippet::Ty;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

impl Emitter<'_> {
    /// The ops that rules match or build.
    pub(super) fn named_kinds(&self) -> BTreeSet<OpId> {
        let rules = || self.set.rules.iter().chain(&self.set.meanings);
        let mut kinds: BTreeSet<_> = rules().map(|rule| rule.root).collect();
        kinds.extend(
            self.set
                .matchers
                .tests()
                .filter_map(|(_, test)| match test {
                    Test::Producer(_, kind) => Some(*kind),
                    _ => None,
                }),
        );
        for rewrite in rules().map(|rule| &rule.rewrite) {
            kinds.extend(rewrite.steps.iter().filter_map(|step| match step.action {
                Action::Build { kind, .. } => Some(kind),
                _ => None,
            }));
            kinds.extend(rewrite.terms().iter().filter_map(|term| match term.kind {
                TermKind::Result(_, kind, _) => Some(kind),
                _ => None,
            }));
        }
        kinds
    }

    pub(super) fn info(&self, tree: &Tree) -> TokenStream {
        let paths = tree.paths();
        let rules = self
            .set
            .rules
            .iter()
            .enumerate()
            .map(|(index, rule)| self.rule_info(index, rule, &paths));
        let matchers = &self.set.matchers;
        let checks: Vec<_> = matchers
            .tests()
            .map(|(id, test)| {
                let (wanted, subjects) = (
                    matchers.wanted(id),
                    test.places()
                        .into_iter()
                        .filter_map(|place| self.hops(place)),
                );
                let producer =
                    matches!(test, Test::Producer(..)).then(|| quote!(rt::api::Hop::Producer));
                let subjects = subjects.map(|hops| quote!(&[#(#hops,)* #producer]));
                quote!(rt::api::Check { wanted: #wanted, subjects: &[#(#subjects),*] })
            })
            .collect();
        let (name, count) = (&self.set.name, number(checks.len()));
        let meanings = self.meanings_field();
        quote! {
            pub use info::INFO;
            mod info {
                use super::*;
                /// A flag for each check that has passed.
                #[allow(dead_code)]
                pub type Trail = [bool; #count];
                /// The ops and rules of this set.
                pub static INFO: rt::RuleSetInfo = rt::RuleSetInfo {
                    rules: &[#(#rules),*],
                    checks: &[#(#checks),*],
                    #meanings
                    ..rt::RuleSetInfo::new(#name, &dialect::TABLE)
                };
            }
        }
    }

    fn rule_info(
        &self,
        index: usize,
        rule: &Rule,
        paths: &FxHashMap<Way, Vec<TestId>>,
    ) -> TokenStream {
        let paths = rule
            .variants
            .iter()
            .enumerate()
            .map(|(variant, Variant { checks, .. })| {
                let step = |&test: &TestId| {
                    let line = checks
                        .iter()
                        .find(|check| check.test == test)
                        .map_or(rule.line, |check| check.line);
                    let (test, line) = (number(test.0), number(line));
                    quote!((#test, #line))
                };
                let steps = paths[&Way {
                    rule: index,
                    variant,
                }]
                    .iter()
                    .map(step);
                quote!(&[#(#steps),*])
            });
        let clues = rule
            .variants
            .iter()
            .map(|variant| self.clue(rule.root, variant));
        let clues = clues.collect::<Option<Vec<_>>>().unwrap_or_default();
        let (name, root, file, line) = (
            &rule.name,
            self.kind(rule.root),
            &rule.file,
            number(rule.line),
        );
        let benefit = Literal::i64_unsuffixed(rule.benefit);
        let tags = &rule.tags;
        let functions = rule.functions(&self.set.matchers).into_iter();
        let calls_code =
            (functions.map(|function| self.set.library.function(function))).any(|function| {
                function.body.effects().builds
                    || function
                        .result()
                        .contains(|ty| matches!(ty, Ty::Value | Ty::Op))
            });
        quote!(rt::RuleInfo {
            name: #name,
            root: #root,
            benefit: #benefit,
            file: #file,
            line: #line,
            tags: &[#(#tags),*],
            calls_code: #calls_code,
            clues: &[#(#clues),*],
            paths: &[#(#paths),*],
        })
    }

    /// What must hold for the root's operands, so that the driver can skip the ops where it does not.
    fn clue(&self, root: OpId, variant: &Variant) -> Option<TokenStream> {
        let matchers = &self.set.matchers;
        let is_root_operand = |mut id| loop {
            match matchers.place(id) {
                Place::Operand(slot) => return matchers.place(slot.op) == Place::Root,
                Place::Item(inner, _) | Place::Content(inner) | Place::OptionalProducer(inner) => {
                    id = inner
                }
                _ => return false,
            }
        };
        // Two empty lists are equal too, and a value is equal to itself.
        let single_slot = |id| match matchers.place(id) {
            Place::Operand(slot) if is_root_operand(id) => {
                (self.set.op(slot.kind).operands[slot.index].arity == Arity::One)
                    .then_some(slot.index)
            }
            _ => None,
        };
        let mut tests = variant.checks.iter().map(|check| matchers.test(check.test));
        tests.find_map(|test| match *test {
            Test::Producer(value, kind) if is_root_operand(value) => {
                let kind = self.kind(kind);
                let (first, later) = (
                    quote!(rt::api::Clue::FirstProducer(#kind)),
                    quote!(rt::api::Clue::LaterProducer(#kind)),
                );
                let follows_a_value = |slot: usize| {
                    self.set.op(root).operands[..slot]
                        .iter()
                        .any(|earlier| earlier.arity == Arity::One)
                };
                Some(match single_slot(value) {
                    Some(0) => first,
                    Some(slot) if follows_a_value(slot) => later,
                    _ => quote!(#first, #later),
                })
            }
            Test::Native(function, op) if is_root_operand(op) => {
                let function = self.set.library.function(function);
                function
                    .matches_only_constants()
                    .then(|| quote!(rt::api::Clue::ConstantOperand))
            }
            Test::Equal(left, right) => (single_slot(left)? != single_slot(right)?)
                .then(|| quote!(rt::api::Clue::RepeatedOperand)),
            _ => None,
        })
    }

    /// The way from the root to a place, if the IR holds it.
    fn hops(&self, id: PlaceId) -> Option<Vec<TokenStream>> {
        let matchers = &self.set.matchers;
        let mut hops = match matchers.parent(id) {
            Some(parent) => self.hops(parent)?,
            None => Vec::new(),
        };
        let hop = match matchers.place(id) {
            Place::Root | Place::Content(_) | Place::Results(_) => return Some(hops),
            Place::Output(..) | Place::Constant(_) => return None,
            Place::Producer(_) | Place::OptionalProducer(_) => quote!(Producer),
            Place::Type(_) => quote!(Type),
            Place::Item(list, item) => {
                let Place::Operand(slot) = matchers.place(list) else {
                    return None;
                };
                hops.pop();
                let (slot, item) = (number(slot.index), number(item));
                quote!(Operand(#slot, #item))
            }
            Place::Operand(slot) => {
                let index = number(slot.index);
                match self.set.op(slot.kind).operands[slot.index].arity {
                    Arity::One => quote!(Operand(#index, 0)),
                    _ => quote!(Operands(#index)),
                }
            }
            Place::Result(slot) => {
                let index = number(slot.index);
                quote!(Result(#index))
            }
            Place::Attribute(slot, _) => {
                let index = number(slot.index);
                quote!(Attribute(#index))
            }
        };
        hops.push(quote!(rt::api::Hop::#hop));
        Some(hops)
    }
}
