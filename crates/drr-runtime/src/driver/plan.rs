//! Works out once, for each op name, what to try on such an op and in which order.

use std::cmp::Reverse;
use std::ops::Range;

use super::selection::{Selection, unknown_name};
use super::{Driver, RewriteError, RuleName, Source};
use crate::op_table::{
    ALWAYS, CONSTANT_OPERAND, FIRST_IS_CONSTANT, FIRST_NAME_BIT, Facts, OpEntry, OpTable,
    REPEATED_OPERAND, of_later_operands,
};
use crate::{Arity, AttrSlot, Clue, FoldWhen, Ir, Name, RuleSetInfo, Traits, ValueSlot};

#[derive(Default)]
pub(super) struct Plan {
    pub table: OpTable,
    steps: Vec<Step>,
    /// Every rule and fold. Statistics are kept by the index in this list.
    pub rules: Vec<RuleName>,
    /// For each of `rules`, whether it runs code that may get hold of any value.
    pub calls_code: Vec<bool>,
    /// For each of `rules`, whether it is turned off.
    pub is_off: Vec<bool>,
    /// A name that the driver was given, and that does not exist.
    pub mistake: Option<RewriteError>,
    /// For each source, the index in `rules` of its first rule.
    pub first_rules: Vec<usize>,
    /// The length that the longest trail needs.
    pub trail_len: usize,
    producer_bits: u32,
}

#[derive(Clone)]
pub(super) enum Step {
    Folder {
        folder: usize,
        when: FoldWhen,
        rule: usize,
    },
    TraitFold {
        rule: usize,
    },
    /// The rules of one source whose indices are in `window`.
    Rules {
        source: usize,
        kind: usize,
        window: Range<usize>,
    },
}

/// A rule in the list of those that are tried on one op name.
#[derive(Clone, Copy)]
struct Candidate {
    benefit: i64,
    is_off: bool,
    source: usize,
    kind: usize,
    index: usize,
}

/// What to try on one op name, before it is put in order.
#[derive(Clone, Default)]
struct Draft {
    folds: Vec<Step>,
    candidates: Vec<Candidate>,
}

impl Plan {
    pub fn new<I: Ir>(driver: &Driver<'_, I>) -> Self {
        let mut plan = Self::default();
        let mut drafts = Vec::new();
        let mut any_op = Vec::new();
        for (source, origin) in driver.sources.iter().enumerate() {
            plan.first_rules.push(plan.rules.len());
            match origin {
                Source::Set(set) => {
                    plan.add_set(&mut drafts, source, set.info(), &driver.selection)
                }
                Source::Pattern(pattern) => {
                    let is_off = !driver.selection.allows(&pattern.name, pattern.tags);
                    plan.add_rule(RuleName::hand_written(&pattern.name), true, is_off);
                    let candidate = Candidate {
                        benefit: pattern.benefit,
                        is_off,
                        source,
                        kind: 0,
                        index: 0,
                    };
                    match pattern.root {
                        Some(root) => {
                            plan.table.entry(root).1.needs |= ALWAYS;
                            draft(&mut drafts, root).candidates.push(candidate);
                        }
                        None => any_op.push(candidate),
                    }
                }
            }
        }
        plan.mistake = unknown_name(driver, &plan.table).map(RewriteError::unknown_name);
        if driver.fold {
            plan.add_folds(&mut drafts, driver);
        }
        let table = &mut plan.table;
        drafts.resize(table.entries.len() + 1, Draft::default());
        for (entry, draft) in table
            .entries
            .iter_mut()
            .chain([&mut table.other])
            .zip(drafts)
        {
            order_steps(&mut plan.steps, entry, draft, &any_op);
        }
        if !any_op.is_empty() {
            table
                .filters
                .iter_mut()
                .for_each(|filter| filter.needs |= ALWAYS);
        }
        plan
    }

    #[inline]
    pub fn steps(&self, entry: &OpEntry) -> &[Step] {
        &self.steps[entry.steps.start as usize..entry.steps.end as usize]
    }

    fn add_rule(&mut self, name: RuleName, calls_code: bool, is_off: bool) -> usize {
        self.rules.push(name);
        self.calls_code.push(calls_code);
        self.is_off.push(is_off);
        self.rules.len() - 1
    }

    fn add_set(
        &mut self,
        drafts: &mut Vec<Draft>,
        source: usize,
        info: &'static RuleSetInfo,
        selection: &Selection,
    ) {
        self.trail_len = self.trail_len.max(info.checks.len());
        for (kind, definition) in info.ops.iter().enumerate() {
            let (entry, filter) = self.table.entry(definition.name.get());
            if entry.definition.is_none() {
                entry.definition = Some(definition);
                entry.defined_by = (source as u32, kind as u32);
                entry.traits = definition.traits;
                entry.needs_completing = definition.least_regions() != 0
                    || definition.successors != Some(0)
                    || definition.attributes.iter().any(AttrSlot::stores_default);
                filter.add_traits(definition.traits);
            }
        }
        for (index, rule) in info.rules.iter().enumerate() {
            let is_off = !selection.allows(rule.name, rule.tags);
            self.add_rule(RuleName::generated(rule), rule.calls_code, is_off);
            let root = info.ops[rule.root].name.get();
            let needs = (rule.clues.iter())
                .map(|clue| match *clue {
                    Clue::FirstProducer(kind) => self.producer_bit(info.ops[kind].name.get()),
                    Clue::LaterProducer(kind) => {
                        of_later_operands(self.producer_bit(info.ops[kind].name.get()))
                    }
                    Clue::ConstantOperand => CONSTANT_OPERAND,
                    Clue::RepeatedOperand => REPEATED_OPERAND,
                })
                .reduce(|all, bit| all | bit);
            self.table.entry(root).1.needs |= needs.unwrap_or(ALWAYS);
            draft(drafts, root).candidates.push(Candidate {
                benefit: rule.benefit,
                is_off,
                source,
                kind: rule.root,
                index,
            });
        }
    }

    fn add_folds<I: Ir>(&mut self, drafts: &mut Vec<Draft>, driver: &Driver<'_, I>) {
        for (folder, hook) in driver.folders.iter().enumerate() {
            for (name, when) in hook.ops() {
                let needs = match when {
                    FoldWhen::ConstantOperand => CONSTANT_OPERAND,
                    FoldWhen::Always => ALWAYS,
                };
                self.add_fold(drafts, name, needs, |rule| Step::Folder {
                    folder,
                    when,
                    rule,
                });
            }
        }
        for index in 0..self.table.entries.len() {
            let Some(definition) = self.table.entries[index].definition else {
                continue;
            };
            let (name, traits) = (definition.name.get(), definition.traits);
            let mut needs = 0;
            if traits.has(Traits::COMMUTATIVE) {
                let is_single = |slot: &ValueSlot| slot.arity == Arity::One;
                needs |= match definition.operands {
                    pair @ [_, _] if pair.iter().all(is_single) => FIRST_IS_CONSTANT,
                    _ => CONSTANT_OPERAND,
                };
            }
            if traits.has(Traits::INVOLUTION) {
                needs |= self.producer_bit(name);
            }
            if traits.has(Traits::IDEMPOTENT) {
                needs |= self.producer_bit(name) | REPEATED_OPERAND;
            }
            if needs != 0 {
                self.add_fold(drafts, name, needs, |rule| Step::TraitFold { rule });
            }
        }
    }

    fn add_fold(
        &mut self,
        drafts: &mut Vec<Draft>,
        name: Name,
        needs: Facts,
        step: impl FnOnce(usize) -> Step,
    ) {
        let (entry, filter) = self.table.entry(name);
        if entry.traits.has(Traits::CONSTANT) {
            return;
        }
        filter.needs |= needs;
        let folds = &mut draft(drafts, name).folds;
        let rule = match folds.first() {
            Some(Step::Folder { rule, .. }) => *rule,
            _ => self.add_rule(RuleName::fold(name), false, false),
        };
        let step = step(rule);
        self.calls_code[rule] |= matches!(step, Step::Folder { .. });
        folds.push(step);
    }

    /// Names share bits once those run out, which only makes the seeding test less sharp.
    fn producer_bit(&mut self, name: Name) -> Facts {
        let (_, filter) = self.table.entry(name);
        if filter.gives >> FIRST_NAME_BIT == 0 {
            let place = self.producer_bits % (Facts::BITS / 2 - FIRST_NAME_BIT);
            filter.gives |= 1 << (FIRST_NAME_BIT + place);
            self.producer_bits += 1;
        }
        filter.gives >> FIRST_NAME_BIT << FIRST_NAME_BIT
    }
}

fn draft(drafts: &mut Vec<Draft>, name: Name) -> &mut Draft {
    drafts.resize(drafts.len().max(name.index() + 1), Draft::default());
    &mut drafts[name.index()]
}

/// Neighbours from one set become one step, so that a set on its own costs one call.
fn order_steps(steps: &mut Vec<Step>, entry: &mut OpEntry, mut draft: Draft, any_op: &[Candidate]) {
    let start = steps.len() as u32;
    steps.append(&mut draft.folds);
    draft.candidates.extend(any_op);
    (draft.candidates).sort_by_key(|candidate| Reverse(candidate.benefit));
    let runs = (draft.candidates).chunk_by(|a, b| (a.source, a.is_off) == (b.source, b.is_off));
    for run in runs.filter(|run| !run[0].is_off) {
        steps.push(Step::Rules {
            source: run[0].source,
            kind: run[0].kind,
            window: run[0].index..run[run.len() - 1].index + 1,
        });
    }
    entry.steps = start..steps.len() as u32;
}
