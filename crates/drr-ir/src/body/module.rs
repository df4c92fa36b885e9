//! Running a driver over a body and the isolated bodies inside it, in parallel.
//!
//! These functions are not generic, so the driver is compiled here and not in every crate of rules.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use drr_runtime::{Driver, Explanation, Report, RewriteError, Violation};

use super::Body;

/// Starting a thread costs about as much as rewriting this many ops.
const OPS_PER_THREAD: usize = 8192;
/// Small bodies are handed out in batches of about this many ops, to keep the lock quiet.
const OPS_PER_BATCH: usize = 1024;

impl Body {
    /// Rewrites this body and every isolated body inside it, on at most `threads` threads.
    ///
    /// The program, the report, the trace and the error are the same on any number of threads.
    ///
    /// # Errors
    ///
    /// For the first body whose rewriting does not end. Later ones may or may not be rewritten.
    pub fn rewrite(
        &mut self,
        driver: &Driver<'_, Body>,
        threads: NonZeroUsize,
    ) -> Result<Report, RewriteError> {
        let mut worker = driver.worker();
        let mut report = Report::default();
        let mut level = vec![self];
        while !level.is_empty() {
            let ops: usize = level.iter().map(|body| body.op_count).sum();
            let threads = threads.get().min(level.len()).min(ops / OPS_PER_THREAD);
            if threads > 1 && !driver.is_sequential() {
                let batch = (level.len() * OPS_PER_BATCH).div_ceil(ops);
                report.merge(rewrite_in_parallel(driver, &mut level, batch, threads)?);
            } else {
                level.iter_mut().try_for_each(|body| worker.run(body))?;
            }
            level = level
                .into_iter()
                .flat_map(Body::isolated_bodies_mut)
                .collect();
        }
        report.merge(worker.finish());
        Ok(report)
    }

    /// [Verifies](Driver::verify) this body and every isolated body inside it. The faults are in
    /// the order of their positions.
    pub fn verify(&self, driver: &Driver<'_, Body>) -> Vec<Violation> {
        let mut violations = Vec::new();
        let mut pending = vec![self];
        while let Some(body) = pending.pop() {
            violations.extend(driver.verify(body));
            pending.extend(body.isolated_bodies().rev());
        }
        violations.sort_by_key(|violation| violation.position);
        violations
    }

    /// [Explains](Driver::explain) a rule over this body and every isolated body inside it.
    pub fn explain(&mut self, driver: &Driver<'_, Body>, rule: &str) -> Option<Explanation> {
        let mut explanation = driver.explain(self, rule)?;
        let mut pending = Vec::from_iter(self.isolated_bodies_mut().rev());
        while let Some(body) = pending.pop() {
            explanation.merge(driver.explain(body, rule)?);
            pending.extend(body.isolated_bodies_mut().rev());
        }
        Some(explanation)
    }
}

/// Batches go out in order, and a failure only withholds later ones. So the first body that
/// fails is always reached.
fn rewrite_in_parallel(
    driver: &Driver<'_, Body>,
    bodies: &mut [&mut Body],
    batch: usize,
    threads: usize,
) -> Result<Report, RewriteError> {
    let batches = Mutex::new(Some(bodies.chunks_mut(batch).enumerate()));
    let lock = || batches.lock().unwrap_or_else(PoisonError::into_inner);
    let next_batch = || lock().as_mut()?.next();
    let work = || {
        let mut worker = driver.worker();
        while let Some((number, batch)) = next_batch() {
            if let Err(error) = batch.iter_mut().try_for_each(|body| worker.run(body)) {
                *lock() = None;
                return Err((number, error));
            }
        }
        Ok(worker.finish())
    };
    let mut outcomes = std::thread::scope(|scope| {
        // If the system has no thread to give, the others do its share.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut outcomes = vec![work()];
        for helper in helpers {
            outcomes.push((helper.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        outcomes
    });
    outcomes.sort_by_key(|outcome| outcome.as_ref().err().map(|&(number, _)| number));
    let mut total = Report::default();
    for outcome in outcomes {
        total.merge(outcome.map_err(|(_, error)| error)?);
    }
    Ok(total)
}
