//! Telling long rewriting from endless rewriting, without a clock.
//!
//! An iteration can use up the ops that it started with only once, so each of those counts as
//! progress. The worklist is a stack, so a runaway stays on its own new ops and makes none. The
//! limits therefore apply to the stretch since the last progress, which keeps them small even in a
//! huge body, and lets a finite rewrite of any length through.

use super::Runaway;
use crate::rewriter::Edits;
use crate::{Attr, Ir, Type};

/// The bounds on the part of the work limit that grows with the square of the body's size.
const QUADRATIC_WORK: (u64, u64) = (500_000, 16_000_000);
/// The work limit also grows by this for each op and operand, as one value may have every use.
const WORK_PER_ITEM: u64 = 8;
/// How many ops a body may gain without progress.
const GROWTH: u64 = 250_000;
/// How many times its first size a body may reach, on top of `GROWTH`.
const TOTAL_GROWTH_FACTOR: u64 = 256;
/// How many ops all iterations together may walk, besides those of `FREE_ITERATIONS`.
const WALKED_OPS: u64 = 64_000_000;
const FREE_ITERATIONS: u64 = 32;
/// The iteration limit for a small body, which also gets a few for each op.
const SMALL_BODY_ITERATIONS: u64 = 1_000;

/// Without progress, ever larger attributes and types may add up to this many
/// bytes, unless there are no more than `FREE_RECORDS` of them.
const RECORD_BYTES: u64 = 128 << 20;
const FREE_RECORDS: u64 = 8;

/// A runaway, with the value of [`Budget::work`] after which the rules to blame have fired.
type Verdict = Option<(Runaway, u64)>;

#[derive(Default)]
pub(super) struct Budget {
    /// Counts rewrites, new ops, their operands, and replaced uses. It never goes back.
    pub work: u64,
    pub ops: u64,
    has_progressed: bool,
    work_at_progress: u64,
    ops_at_progress: u64,
    work_at_start: u64,
    records: Records,
    iterations: u64,
    walked_ops: u64,
    max_work: u64,
    max_growth: u64,
    max_ops: u64,
    max_iterations: u64,
    patience: u64,
}

/// The attributes and types since the last progress that were larger than all before them.
#[derive(Default)]
struct Records {
    count: u64,
    largest: u64,
    bytes: u64,
}

impl Budget {
    /// Sets the limits for a body with these numbers of ops and operands.
    pub fn start(&mut self, (ops, operands): (usize, usize), patience: u32) {
        let (ops, size, patience) = (ops as u64, (ops + operands) as u64, u64::from(patience));
        let quadratic = (2 * size).saturating_pow(2);
        let max_work = quadratic.clamp(QUADRATIC_WORK.0, QUADRATIC_WORK.1) + WORK_PER_ITEM * size;
        *self = Self {
            work: self.work,
            work_at_start: self.work,
            max_work: max_work.saturating_mul(patience),
            max_growth: GROWTH * patience,
            max_ops: (GROWTH + TOTAL_GROWTH_FACTOR * ops).saturating_mul(patience),
            max_iterations: (SMALL_BODY_ITERATIONS + 4 * ops).saturating_mul(patience),
            patience,
            ..Self::default()
        };
    }

    pub fn begin_iteration(&mut self, ops: usize) -> Verdict {
        self.ops = ops as u64;
        self.note_progress();
        self.iterations += 1;
        self.walked_ops += self.ops;
        let has_walked_enough = self.iterations > FREE_ITERATIONS * self.patience
            && self.walked_ops > WALKED_OPS * self.patience;
        (has_walked_enough || self.iterations > self.max_iterations)
            .then(|| self.blame(Runaway::Iterations, self.work_at_start))
    }

    #[inline]
    pub fn note_created(&mut self, operands: usize) {
        self.work += 1 + operands as u64;
        self.ops += 1;
    }

    #[inline]
    pub fn note_erased(&mut self, was_seeded: bool) {
        self.ops = self.ops.saturating_sub(1);
        self.has_progressed |= was_seeded;
    }

    pub fn note_progress(&mut self) {
        self.work_at_progress = self.work;
        self.ops_at_progress = self.ops;
        self.records = Records::default();
    }

    /// Call it after each rewrite. Progress counts only
    /// afterwards, so that no single rewrite can pass a limit either.
    #[inline]
    pub fn check<I: Ir>(&mut self, ir: &I, edits: &Edits<I>) -> Verdict {
        if self.work - self.work_at_progress > self.max_work
            || self.ops > self.max_ops.min(self.ops_at_progress + self.max_growth)
        {
            self.has_progressed = false;
            return Some(self.verdict());
        }
        if self.take_progress() {
            None
        } else {
            self.check_sizes(ir, edits)
        }
    }

    /// Starts a new stretch, if an op has been used up in this one.
    #[inline]
    pub fn take_progress(&mut self) -> bool {
        let has_progressed = std::mem::take(&mut self.has_progressed);
        if has_progressed {
            self.note_progress();
        }
        has_progressed
    }

    #[inline(never)]
    fn check_sizes<I: Ir>(&mut self, ir: &I, edits: &Edits<I>) -> Verdict {
        let changed = edits.changes.iter().map(|&(op, _)| op);
        let changed = changed.filter(|_| !edits.replaces_root);
        let mut size = 0;
        for op in edits.created.iter().copied().chain(changed) {
            let attributes = ir.attributes(op).map(|(_, value)| attribute_bytes(value));
            let types = ir.results(op).map(|value| type_bytes(ir.value_type(value)));
            size = attributes.chain(types).fold(size, usize::max);
        }
        let (records, size) = (&mut self.records, size as u64);
        if size > records.largest {
            records.count += 1;
            records.largest = size;
            records.bytes += size;
        }
        (records.count > FREE_RECORDS && records.bytes > RECORD_BYTES * self.patience)
            .then(|| self.blame(Runaway::Growth, self.work_at_progress))
    }

    #[cold]
    fn verdict(&self) -> (Runaway, u64) {
        if self.ops > self.max_ops {
            self.blame(Runaway::Growth, self.work_at_start)
        } else if self.ops > self.ops_at_progress + self.max_growth / 16 {
            self.blame(Runaway::Growth, self.work_at_progress)
        } else {
            self.blame(Runaway::Cycle, self.work_at_progress)
        }
    }

    /// The rules that only led up to the runaway are silent in the second half of its stretch.
    fn blame(&self, kind: Runaway, start: u64) -> (Runaway, u64) {
        (kind, start.midpoint(self.work))
    }
}

/// The size of the attribute's own list or text. What it refers to is shared.
fn attribute_bytes(attribute: Attr) -> usize {
    (attribute.as_type()).map_or_else(|| attribute.data_size(), type_bytes)
}

fn type_bytes(ty: Type) -> usize {
    ty.shape().map_or(0, size_of_val)
}
