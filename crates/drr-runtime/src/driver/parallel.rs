//! Rewriting independent bodies on several threads.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use super::{Driver, RewriteError, Worker};
use crate::{Ir, Name};

/// Starting a thread costs about as much as rewriting this many ops.
const OPS_PER_THREAD: usize = 8192;
/// Small bodies are handed out in batches of about this many ops, to keep the lock quiet.
const OPS_PER_BATCH: usize = 1024;
/// As much as a main thread has, so that an input passes or fails alike on any thread.
const STACK_BYTES: usize = 8 << 20;

impl<I: Ir> Driver<'_, I> {
    /// Calls `work` with a worker of its own on this thread and on `threads - 1` others.
    ///
    /// If the system has no thread to give there are fewer calls, so they must share the work out
    /// as they go.
    pub fn on_threads<'a, T: Send>(
        &'a self,
        threads: usize,
        work: impl Fn(Worker<'a, I>) -> T + Sync,
    ) -> Vec<T> {
        let work = || work(self.worker());
        std::thread::scope(|scope| {
            let spawn = |_| {
                std::thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, work)
                    .ok()
            };
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            let mut outcomes = vec![work()];
            for helper in helpers {
                let outcome = helper.join();
                outcomes.push(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            outcomes
        })
    }

    /// Whether a rule or a fold may be tried on an op with this name.
    pub fn has_rules_for(&self, op: Name) -> bool {
        let plan = self.plan();
        !plan.steps(plan.table.get(op)).is_empty()
    }
}

impl<I: Ir + Send> Worker<'_, I> {
    /// Rewrites each of `bodies`, on at most `threads` threads. `op_count` estimates a body's size.
    ///
    /// The programs, the counts, the trace and the error are the same on any number of threads.
    ///
    /// # Errors
    ///
    /// For the first body whose rewriting does not end. Later ones may or may not be rewritten.
    pub fn run_all(
        &mut self,
        bodies: &mut [&mut I],
        op_count: impl Fn(&I) -> usize,
        threads: NonZeroUsize,
    ) -> Result<(), RewriteError> {
        let driver = self.driver;
        let ops: usize = bodies.iter().map(|body| op_count(body)).sum();
        let threads = threads.get().min(bodies.len()).min(ops / OPS_PER_THREAD);
        if threads <= 1 || driver.is_sequential() {
            return bodies.iter_mut().try_for_each(|body| self.run(body));
        }
        // Batches go out in order, and a failure only withholds later ones. So the first body
        // that fails is always reached.
        let batch = (bodies.len() * OPS_PER_BATCH).div_ceil(ops);
        let batches = Mutex::new(Some(bodies.chunks_mut(batch).enumerate()));
        let lock = || batches.lock().unwrap_or_else(PoisonError::into_inner);
        let next_batch = || lock().as_mut()?.next();
        let mut outcomes = driver.on_threads(threads, |mut worker| {
            while let Some((number, batch)) = next_batch() {
                if let Err(error) = batch.iter_mut().try_for_each(|body| worker.run(body)) {
                    *lock() = None;
                    return Err((number, error));
                }
            }
            Ok(worker.finish())
        });
        outcomes.sort_by_key(|outcome| outcome.as_ref().err().map(|&(number, _)| number));
        for outcome in outcomes {
            self.absorb(&outcome.map_err(|(_, error)| error)?);
        }
        Ok(())
    }
}
