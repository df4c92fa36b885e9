//! Running a driver over a body and the isolated bodies inside it, in parallel.
//!
//! These functions are not generic, so the driver is compiled here and not in every crate of rules.

use std::num::NonZeroUsize;

use drr_runtime::{Driver, Explanation, Report, RewriteError, Violation, Worker};

use super::Body;

impl Body {
    /// Rewrites this body and every isolated body inside it, on at most `threads` threads.
    ///
    /// The program, the report, the trace and the error are the same on any number of threads.
    ///
    /// ```
    /// use std::num::NonZeroUsize;
    ///
    /// use drr_ir::{Body, Document, Syntax};
    /// use drr_runtime::{Driver, Ir, Pattern};
    ///
    /// let drop_copy = Pattern::<Body>::new("DropCopy", "toy.copy", |rewriter, op| {
    ///     let input = rewriter.operands(op).next()?;
    ///     rewriter.replace_root(&[input])
    /// });
    /// // Generated sets join with `.rules(&set)`, and a dialect's folds with `.folder(&folder)`.
    /// let driver = Driver::new().pattern(drop_copy);
    ///
    /// let mut document = Document::parse(
    ///     r#"func.func @f(%x: i32) -> i32 {
    ///       %y = "toy.copy"(%x) : (i32) -> i32
    ///       return %y : i32
    ///     }"#,
    /// )?;
    /// let report = document.body.rewrite(&driver, NonZeroUsize::MIN)?;
    ///
    /// assert!(document.to_text(Syntax::Short).contains("return %arg0 : i32"));
    /// assert_eq!(report.never_fired().count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Driver::run`], for the first body that fails. Later ones may or may not be rewritten.
    pub fn rewrite(
        &mut self,
        driver: &Driver<'_, Body>,
        threads: NonZeroUsize,
    ) -> Result<Report, RewriteError> {
        let mut worker = driver.worker();
        self.rewrite_with(&mut worker, threads)?;
        Ok(worker.finish())
    }

    pub(crate) fn rewrite_with(
        &mut self,
        worker: &mut Worker<'_, Body>,
        threads: NonZeroUsize,
    ) -> Result<(), RewriteError> {
        let mut level = vec![self];
        while !level.is_empty() {
            worker.run_all(&mut level, Body::op_count, threads)?;
            level = level
                .into_iter()
                .flat_map(Body::enter_isolated_bodies)
                .collect();
        }
        Ok(())
    }

    /// [Verifies](Driver::verify) this body and every isolated body inside it. The faults are in
    /// the order of their positions.
    pub fn verify(&self, driver: &Driver<'_, Body>) -> Vec<Violation> {
        self.verify_with(&mut driver.worker())
    }

    pub(crate) fn verify_with(&self, worker: &mut Worker<'_, Body>) -> Vec<Violation> {
        let mut violations = Vec::new();
        let mut pending = vec![self];
        while let Some(body) = pending.pop() {
            violations.extend(worker.verify(body));
            pending.extend(body.isolated_bodies().rev());
        }
        violations.sort_by_key(|violation| violation.position);
        violations
    }

    /// [Explains](Driver::explain) a rule over this body and every isolated body inside it.
    pub fn explain(&mut self, driver: &Driver<'_, Body>, rule: &str) -> Option<Explanation> {
        let mut explanation = driver.explain(self, rule)?;
        let mut pending = Vec::from_iter(self.enter_isolated_bodies().rev());
        while let Some(body) = pending.pop() {
            explanation.merge(driver.explain(body, rule)?);
            pending.extend(body.enter_isolated_bodies().rev());
        }
        Some(explanation)
    }
}
