//! Runs MLIR's verifier after the driver, and finds the rule behind a fault that only it can see.
#![expect(unsafe_code, reason = "it verifies through MLIR's C API")]

use drr_runtime::{Ir, RewriteError, RuleName, Violation};
use mlir_sys::mlirOperationVerify;
use rustc_hash::FxHashSet;

use crate::{Error, MlirIr, Op};

/// It completes a sentence that starts with an op's name.
pub(crate) const REJECTED: &str = "is rejected by MLIR's verifier";

impl MlirIr<'_> {
    /// Verifies the root. MLIR gives its reasons to the context's diagnostics.
    pub(crate) fn verify(mut self) -> Result<(), Error> {
        self.set_new_locations();
        // SAFETY: the root is live.
        match unsafe { mlirOperationVerify(self.root) } {
            true => Ok(()),
            false => Err(self.blame().map_or(Error::Invalid, Error::Rewrite)),
        }
    }

    /// Only the whole is verified while all is well, since that takes a fraction of the time.
    fn blame(&self) -> Option<RewriteError> {
        let (log, mut seen) = (self.rewritten.borrow(), FxHashSet::default());
        // The last entry for a handle is about the op that has it now.
        let live = (log.iter().rev())
            .filter(|(op, _)| seen.insert(*op) && self.ops.contains(op.0 as usize));
        let rewritten: Vec<(Op, &RuleName)> = live.map(|(op, rule)| (*op, rule)).collect();
        let users = rewritten.iter().flat_map(|&(op, rule)| {
            let users = self.results(op).flat_map(|result| self.users(result));
            users.map(move |user| (user, rule))
        });
        let users: Vec<_> = users
            .filter(|&(user, _)| self.is_inner(user) && seen.insert(user))
            .collect();
        let mut suspects = Vec::from_iter(rewritten.into_iter().rev().chain(users));
        // An op with regions also fails for any fault inside them.
        suspects.sort_by_key(|&(op, _)| self.region_count(op) != 0);
        // SAFETY: the op is live.
        let fails = |&(op, _): &(Op, _)| !unsafe { mlirOperationVerify(self.inner(op)) };
        let (op, rule) = suspects.into_iter().find(fails)?;
        let violation = Violation {
            position: self.position(op),
            message: format!("`{}` {REJECTED}", self.name(op)),
        };
        Some(RewriteError::invalid(violation, vec![rule.clone()]))
    }
}
