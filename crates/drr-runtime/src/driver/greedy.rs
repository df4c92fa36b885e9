//! The iterations of the driver, and what each edit puts on the worklist.

use std::ops::ControlFlow;

use super::budget::Budget;
use super::constants::merge_constants;
use super::cse::merge_equal_ops;
use super::dead::{dead_cycles, is_dead};
use super::plan::Plan;
use super::steps::{Mode, try_steps};
use super::trace::Tracer;
use super::verify::{Changes, Rewrite, Verifier};
use super::walk::{Order, walk, walk_tree};
use super::worklist::{Wake, Worklist};
use super::{Driver, Report, RewriteError, Runaway, Violation};
use crate::rewriter::{Edits, Undo};
use crate::{Ir, Rewriter, Scope, Traits};

/// How many rewrites lie between two calls of the progress hook.
const PROGRESS_INTERVAL: u64 = 4096;
/// How many bytes of attributes rules may make before the unused ones are freed.
const FREED_BYTES: usize = 1 << 18;
/// How many bytes of constants rules may build before dead ops are erased out of turn.
const SWEPT_BYTES: usize = 1 << 20;
/// Both take a walk over the ops, so they also wait for this many bytes for each op.
const BYTES_PER_WALKED_OP: usize = 64;

/// Runs a [`Driver`] on one body after another, reusing its buffers. Use one on each thread.
pub struct Worker<'a, I: Ir> {
    pub(super) driver: &'a Driver<'a, I>,
    plan: &'a Plan,
    worklist: Worklist<I>,
    edits: Edits<I>,
    trail: Vec<bool>,
    /// The operands of the op that is being erased.
    operands: Vec<I::Value>,
    budget: Budget,
    tracer: Tracer<I>,
    verifier: Verifier<'a, I>,
    changes: Changes<I>,
    /// For each rule of the plan, how often it fired and at what [`Budget::work`] it last did.
    tallies: Vec<(u64, u64)>,
    rewrites: u64,
    /// The value of `rewrites` at which the progress hook or the rewrite limit is due.
    next_pause: u64,
    erased: u64,
    merged: u64,
    merged_ops: u64,
    /// What this iteration has left for a walk to find.
    unseen: Unseen,
    /// The size of the constants built since the last sweep. Unlike that of a [`Scope`], it does not
    /// depend on other threads.
    constant_bytes: usize,
    /// The place in the input of the last op that was rewritten and had one.
    position: Option<usize>,
}

/// The consequences of edits that the worklist has not heard of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Unseen {
    Nothing,
    /// Constants that are to be hoisted and merged. The ops that may match are still known.
    Constants,
    Anything,
}

/// Why a run ends before its fixed point.
enum Stop {
    AtLimit,
    Runaway(Runaway, u64),
}

impl<'a, I: Ir> Worker<'a, I> {
    pub(super) fn new(driver: &'a Driver<'a, I>) -> Self {
        let plan = driver.plan();
        Self {
            driver,
            plan,
            worklist: Worklist::default(),
            edits: Edits::default(),
            trail: vec![false; plan.trail_len],
            operands: Vec::new(),
            budget: Budget::default(),
            tracer: Tracer::default(),
            verifier: Verifier::new(driver, plan),
            changes: Changes::default(),
            tallies: vec![(0, 0); plan.rules.len()],
            rewrites: 0,
            next_pause: PROGRESS_INTERVAL.min(driver.max_rewrites.unwrap_or(u64::MAX)),
            erased: 0,
            merged: 0,
            merged_ops: 0,
            unseen: Unseen::Anything,
            constant_bytes: 0,
            position: None,
        }
    }

    /// Rewrites `ir` until no rule applies.
    ///
    /// # Errors
    ///
    /// As for [`Driver::run`].
    pub fn run(&mut self, ir: &mut I) -> Result<(), RewriteError> {
        self.driver.check()?;
        let has_work = !self.driver.sources.is_empty() || !self.driver.folders.is_empty();
        let Some(first) = ir.ops().next().filter(|_| has_work && !self.is_at_limit()) else {
            return Ok(());
        };
        ir.conform(|name| self.plan.table.get(name).definition);
        let edits = std::mem::take(&mut self.edits);
        let mut rewriter = Rewriter::new(ir, &self.plan.table, first, edits);
        self.tracer.forget_names();
        (self.position, self.constant_bytes) = (None, 0);
        // A helper's panic must close the scope, so it cannot be a field.
        let mut made = I::LEASES_ATTRIBUTES.then(Scope::open);
        let outcome = self.iterate(&mut rewriter, &mut made);
        self.edits = rewriter.edits;
        if made.take().is_some_and(|made| made.bytes() > 0) {
            ir.release_attributes();
        }
        ir.trim();
        let fault = self.changes.conclude(&mut self.verifier, ir);
        match outcome {
            ControlFlow::Continue(()) | ControlFlow::Break(Stop::AtLimit) => {
                fault.map_or(Ok(()), |(violation, rules)| {
                    let rules = rules.iter().map(|&rule| self.plan.rules[rule].clone());
                    Err(RewriteError::invalid(violation, rules.collect()))
                })
            }
            ControlFlow::Break(Stop::Runaway(kind, since)) => {
                let rules = self.plan.rules.iter().zip(&self.tallies);
                let recent = rules.filter(|(_, (_, last))| *last > since);
                let rules = recent.map(|(rule, _)| rule.clone()).collect();
                Err(RewriteError::endless(kind, rules, self.position))
            }
        }
    }

    /// [`Driver::verify`], which gets faster as the worker sees more bodies.
    pub fn verify(&mut self, ir: &I) -> Vec<Violation> {
        self.verifier.verify(ir)
    }

    /// The counts over all runs.
    pub fn finish(self) -> Report {
        let counts = self.tallies.iter().map(|&(count, _)| count);
        Report {
            counts: self.plan.rules.iter().cloned().zip(counts).collect(),
            erased_ops: self.erased,
            merged_constants: self.merged,
            merged_ops: self.merged_ops,
            reached_limit: self.is_at_limit(),
        }
    }

    /// Adds the counts of another worker of the same driver.
    pub(super) fn absorb(&mut self, report: &Report) {
        for ((total, _), (_, count)) in self.tallies.iter_mut().zip(&report.counts) {
            *total += count;
        }
        self.erased += report.erased_ops;
        self.merged += report.merged_constants;
        self.merged_ops += report.merged_ops;
    }

    fn is_at_limit(&self) -> bool {
        self.driver.max_rewrites == Some(self.rewrites)
    }

    /// The counts of the edits that call for another iteration. Merged constants can make ops equal.
    fn edit_counts(&self) -> (u64, u64, Option<u64>) {
        (
            self.rewrites,
            self.erased,
            self.driver.cse.then_some(self.merged),
        )
    }

    fn iterate(
        &mut self,
        rewriter: &mut Rewriter<'_, I>,
        made: &mut Option<Scope>,
    ) -> ControlFlow<Stop> {
        let mut is_first = true;
        self.unseen = Unseen::Anything;
        loop {
            if self.driver.cse {
                self.merged_ops += merge_equal_ops(rewriter.ir, &self.plan.table);
            }
            let before = self.edit_counts();
            let size = self.seed(rewriter.ir);
            if std::mem::take(&mut is_first) {
                self.budget.start(size, self.driver.patience);
            }
            if let Some((kind, since)) = self.budget.begin_iteration(size.0) {
                return ControlFlow::Break(Stop::Runaway(kind, since));
            }
            // Seeding again is simpler than taking the blocks' ops off the worklist.
            if self.driver.erase_dead_ops && rewriter.ir.erase_unreachable_blocks() {
                self.unseen = Unseen::Anything;
                continue;
            }
            self.unseen = Unseen::Nothing;
            self.note_unseen(
                Unseen::Anything,
                self.driver.cse || self.worklist.has_active_parents() || rewriter.may_have_cycles(),
            );
            self.drain(rewriter, made)?;
            if self.driver.erase_dead_ops && rewriter.may_have_cycles() {
                for op in dead_cycles(rewriter.ir, &self.plan.table) {
                    rewriter.ir.erase(op);
                    self.erased += 1;
                }
            }
            if before == self.edit_counts() || self.is_settled(rewriter) {
                return ControlFlow::Continue(());
            }
        }
    }

    /// Whether another iteration would change nothing, found without walking the body.
    ///
    /// Every op that could pass its filter has been tried since it last changed, so only those
    /// that survived that can match now.
    #[inline(never)]
    fn is_settled(&mut self, rewriter: &mut Rewriter<'_, I>) -> bool {
        let has_lost_blocks = self.unseen < Unseen::Anything
            && self.driver.erase_dead_ops
            && rewriter.ir.erase_unreachable_blocks();
        self.note_unseen(Unseen::Anything, has_lost_blocks);
        if self.unseen > Unseen::Nothing {
            return false;
        }
        // Probing uses the survivors up.
        (self.unseen, rewriter.has_refused) = (Unseen::Anything, false);
        while !rewriter.has_refused
            && let Some(op) = self.worklist.pop_survivor()
        {
            let (plan, trail) = (self.plan, &mut self.trail);
            let entry = plan.table.get(rewriter.name(op));
            rewriter.root = op;
            try_steps(self.driver, plan, rewriter, entry, trail, Mode::Probe);
        }
        !rewriter.has_refused
    }

    #[inline]
    fn note_unseen(&mut self, unseen: Unseen, is_so: bool) {
        if is_so {
            self.unseen = self.unseen.max(unseen);
        }
    }

    /// Returns the numbers of ops and operands.
    #[inline(never)]
    fn seed(&mut self, ir: &mut I) -> (usize, usize) {
        let (driver, table) = (self.driver, &self.plan.table);
        let order = if driver.top_down {
            Order::Pre
        } else {
            Order::Post
        };
        let wake = match self.unseen {
            Unseen::Anything => Wake::ByFilter,
            _ => Wake::Survivors,
        };
        let census = self.worklist.seed(ir, table, order, wake);
        let duplicates = if driver.merge_constants {
            merge_constants(driver, ir, &self.worklist, &census.constants)
        } else {
            Vec::new()
        };
        // Ancestors and the users of duplicates are pushed out of turn, so from the first of
        // those on, the walk is played again.
        let replay_from = match duplicates.first() {
            _ if self.worklist.has_active_parents() => 0,
            Some(&(place, _)) => place,
            None => census.ops,
        };
        let replayed = self.worklist.split_off(replay_from);
        let mut next = 0;
        for (place, kept) in duplicates {
            let place = place - replay_from;
            self.worklist.requeue(ir, &replayed[next..place]);
            let (_, op) = replayed[place];
            self.replace_uses(ir, ir.result(op, 0), ir.result(kept, 0));
            self.erase(ir, op);
            self.merged += 1;
            next = place + 1;
        }
        self.worklist.requeue(ir, &replayed[next..]);
        if driver.top_down {
            self.worklist.reverse();
        }
        (census.ops, census.operands)
    }

    /// Works through the worklist until it is empty.
    #[inline(never)]
    fn drain(
        &mut self,
        rewriter: &mut Rewriter<'_, I>,
        made: &mut Option<Scope>,
    ) -> ControlFlow<Stop> {
        let (driver, plan) = (self.driver, self.plan);
        let table = &plan.table;
        while let Some(popped) = self.worklist.pop(rewriter.ir, table) {
            let (ir, op) = (&mut *rewriter.ir, popped.op);
            if is_dead(ir, table, op) && driver.erase_dead_ops {
                self.erase(ir, op);
                self.erased += 1;
                continue;
            }
            self.note_unseen(Unseen::Constants, popped.is_new_constant);
            let entry = table.get(ir.name(op));
            rewriter.root = op;
            match try_steps(
                driver,
                plan,
                rewriter,
                entry,
                &mut self.trail,
                Mode::Rewrite,
            ) {
                Some(rule) => {
                    // The new ops stand before the root, and so maybe among hoisted constants.
                    let is_constant = entry.traits_of(rewriter.ir, op).has(Traits::CONSTANT);
                    self.note_unseen(Unseen::Constants, is_constant);
                    self.commit(rewriter, rule)?;
                    if let Some(made) = made
                        && (made.bytes() > FREED_BYTES || self.constant_bytes > SWEPT_BYTES)
                    {
                        self.free_attributes(rewriter.ir, made);
                    }
                }
                None => self.worklist.add_survivor(rewriter.ir, op),
            }
        }
        let has_skipped_constant = self.worklist.take_skipped_constant();
        self.note_unseen(Unseen::Constants, has_skipped_constant);
        ControlFlow::Continue(())
    }

    #[cold]
    fn free_attributes(&mut self, ir: &mut I, made: &mut Scope) {
        let least = self.budget.ops as usize * BYTES_PER_WALKED_OP;
        let sweeps = self.constant_bytes > least.max(SWEPT_BYTES);
        if sweeps {
            self.constant_bytes = 0;
            self.sweep(ir);
        }
        if sweeps || made.bytes() > least {
            made.clear();
            ir.release_attributes();
        }
    }

    /// Makes the edits of a rule final.
    #[inline]
    fn commit(&mut self, rewriter: &mut Rewriter<'_, I>, rule: usize) -> ControlFlow<Stop> {
        self.rewrites += 1;
        if let Some(observer) = self.driver.trace {
            (self.tracer).report(rewriter, self.rewrites, &self.plan.rules[rule], observer);
        }
        let (ir, edits, root) = (&mut *rewriter.ir, &mut rewriter.edits, rewriter.root);
        self.position = ir.position(root).or(self.position);
        if self.driver.verify_changes {
            let rewrite = Rewrite {
                ir: &*ir,
                edits: &*edits,
                root,
                rule,
                position: self.position,
            };
            self.changes.note(&mut self.verifier, ir, &rewrite);
        }
        if edits.has_new_regions {
            self.worklist.activate_parents();
        }
        self.budget.work += 1;
        self.note_unseen(Unseen::Anything, edits.has_new_regions);
        // A fold by traits only permutes the root's operands.
        let is_trait_fold = || self.plan.rules[rule].is_fold && !self.plan.calls_code[rule];
        if !edits.changes.is_empty() && !is_trait_fold() {
            self.note_changes(ir, edits);
        }
        for &op in &edits.created {
            let operands = ir.operand_count(op);
            self.budget.note_created(operands);
            if I::LEASES_ATTRIBUTES && operands == 0 {
                self.constant_bytes += ir.attributes(op).map(|it| it.1.data_size()).sum::<usize>();
            }
            self.worklist.push(ir, op);
        }
        if edits.replaces_root {
            for (index, &value) in edits.replacement.iter().enumerate() {
                self.replace_uses(ir, ir.result(root, index), value);
            }
            self.erase(ir, root);
        } else {
            self.queue_changed(ir, root, edits);
        }
        let tally = &mut self.tallies[rule];
        *tally = (tally.0 + 1, self.budget.work);
        let verdict = self.budget.check(ir, edits);
        edits.clear();
        if let Some((kind, since)) = verdict
            && !self.progresses_by_sweeping(ir)
        {
            return ControlFlow::Break(Stop::Runaway(kind, since));
        }
        if self.rewrites == self.next_pause {
            return self.pause();
        }
        ControlFlow::Continue(())
    }

    /// No filter looks at attributes. But an op that has lost a use may be dead, and a root that stays
    /// may match again.
    #[inline(never)]
    fn note_changes(&mut self, ir: &I, edits: &Edits<I>) {
        self.note_unseen(Unseen::Anything, !edits.replaces_root);
        for (op, undo) in &edits.changes {
            self.note_unseen(Unseen::Anything, !matches!(undo, Undo::Attribute(..)));
            let is_constant = self.plan.table.traits(ir, *op).has(Traits::CONSTANT);
            self.note_unseen(Unseen::Constants, is_constant);
        }
    }

    /// A rule that replaces its root does not get here: in MLIR, the driver never hears of the
    /// attributes that its snippets set.
    #[inline(never)]
    fn queue_changed(&mut self, ir: &I, root: I::Op, edits: &Edits<I>) {
        if self.worklist.remove(ir, root) {
            self.budget.note_progress();
        }
        for &(op, _) in &edits.changes {
            self.worklist.push(ir, op);
        }
    }

    /// A run is not given up while there are dead ops to erase.
    #[cold]
    fn progresses_by_sweeping(&mut self, ir: &mut I) -> bool {
        self.sweep(ir);
        self.budget.take_progress()
    }

    /// Erases dead ops out of turn. While a long chain collapses, those that it has used up wait far
    /// down the stack, with their constants.
    fn sweep(&mut self, ir: &mut I) {
        let mut ops = Vec::new();
        if self.driver.erase_dead_ops {
            walk(ir, Order::Post, |op| ops.push(op));
        }
        for op in ops.into_iter().rev() {
            if ir.region_count(op) == 0 && is_dead(ir, &self.plan.table, op) {
                self.erase(ir, op);
                self.erased += 1;
            }
        }
    }

    #[cold]
    fn pause(&mut self) -> ControlFlow<Stop> {
        if self.is_at_limit() {
            return ControlFlow::Break(Stop::AtLimit);
        }
        if let Some(observer) = self.driver.progress {
            observer(PROGRESS_INTERVAL);
        }
        let limit = self.driver.max_rewrites.unwrap_or(u64::MAX);
        self.next_pause = limit.min(self.rewrites + PROGRESS_INTERVAL);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn replace_uses(&mut self, ir: &mut I, old: I::Value, new: I::Value) {
        for user in ir.users(old) {
            self.budget.work += 1;
            self.worklist.push(ir, user);
        }
        ir.replace_uses(old, new);
    }

    #[inline(never)]
    fn erase(&mut self, ir: &mut I, op: I::Op) {
        if self.worklist.has_active_parents() && ir.region_count(op) != 0 {
            return self.erase_tree(ir, op);
        }
        for operand in ir.operands(op) {
            if let Some(producer) = ir.defining_op(operand)
                && !self.worklist.is_pending(ir, producer)
                && has_one_user_at_most(ir.users(operand).filter(|&user| user != op))
            {
                self.worklist.push(ir, producer);
            }
        }
        self.budget.note_erased(self.worklist.remove(ir, op));
        ir.erase(op);
    }

    /// Erases an op with regions. As in MLIR, its nested ops go first, from last to first.
    #[inline(never)]
    fn erase_tree(&mut self, ir: &mut I, root: I::Op) {
        let mut ops = Vec::new();
        walk_tree(ir, root, Order::Pre, &mut |op| ops.push(op));
        let inside: rustc_hash::FxHashSet<_> = ops.iter().copied().collect();
        self.operands.clear();
        for &op in ops.iter().rev() {
            let is_outside = |&value: &I::Value| {
                (ir.defining_op(value)).is_some_and(|producer| !inside.contains(&producer))
            };
            self.operands.extend(ir.operands(op).filter(is_outside));
            self.budget.note_erased(self.worklist.remove(ir, op));
        }
        ir.erase(root);
        for &operand in &self.operands {
            if let Some(producer) = ir.defining_op(operand)
                && has_one_user_at_most(ir.users(operand))
            {
                self.worklist.push(ir, producer);
            }
        }
    }
}

#[inline]
fn has_one_user_at_most<Op: Eq>(mut users: impl Iterator<Item = Op>) -> bool {
    users
        .next()
        .is_none_or(|first| users.all(|user| user == first))
}
