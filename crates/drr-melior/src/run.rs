//! The two ways to run rules: as a function and as a pass.
#![expect(
    unsafe_code,
    reason = "a pass gets its op and reports errors through MLIR's C API"
)]

use std::ffi::CString;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use drr_runtime::{Report, RewriteError};
use melior::dialect::DialectHandle;
use melior::ir::operation::OperationLike;
use melior::ir::r#type::TypeId;
use melior::ir::{Module, OperationRef};
use melior::pass::{ExternalPass, Pass, create_external};

use crate::MlirIr;

/// Lets `apply` rewrite `module`, and then runs MLIR's verifier.
///
/// ```
/// # use drr_melior::MlirIr;
/// # use drr_runtime::{Driver, Ir, Pattern};
/// # fn simplify(module: &mut melior::ir::Module) -> Result<(), drr_melior::Error> {
/// let report = drr_melior::rewrite(module, |ir| {
///     let and_self = Pattern::<MlirIr>::new("AndSelf", "arith.andi", |rewriter, op| {
///         let [x, y] = [0, 1].map(|index| rewriter.operand(op, index));
///         (x == y).then(|| rewriter.replace_root(&[x]))?
///     });
///     Driver::new().pattern(and_self).run(ir)
/// })?;
/// # Ok(())
/// # }
/// ```
///
/// # Errors
///
/// If rewriting does not end or the result is invalid. The module keeps the edits made so far.
pub fn rewrite(
    module: &mut Module<'_>,
    apply: impl FnOnce(&mut MlirIr<'_>) -> Result<Report, RewriteError>,
) -> Result<Report, Error> {
    let mut ir = MlirIr::new(module);
    let report = apply(&mut ir).map_err(Error::Rewrite)?;
    ir.verify().map(|()| report)
}

/// A pass called `name` that lets `apply` rewrite the inside of whatever op it is run on.
///
/// Under `func.func`, MLIR runs it on several functions at once. `dialects` are those whose ops
/// the rules build; MLIR loads them first. If `apply` fails or panics, or MLIR's verifier rejects
/// what rules have changed, the pass emits an error and fails.
pub fn pass(
    name: &str,
    dialects: &[DialectHandle],
    apply: impl Fn(&mut MlirIr<'_>) -> Result<Report, RewriteError> + Send + Sync + 'static,
) -> Pass {
    // MLIR destroys passes from C++, where a panic in the destructor of `apply` must not arrive.
    let apply = Arc::new(QuietDrop(Some(apply)));
    let run = move |op: OperationRef<'_, '_>, pass: ExternalPass<'_>| {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            // SAFETY: until it returns, a pass alone may touch the inside of its op.
            let mut ir = unsafe { MlirIr::from_raw(op.to_raw()) };
            let outcome = match apply.0.as_ref()?(&mut ir) {
                Err(error) => Err(Error::Rewrite(error)),
                // The pass manager's own verifier would not know the rule.
                Ok(_) if !ir.rewritten.get_mut().is_empty() => ir.verify(),
                Ok(_) => Ok(()),
            };
            Some(outcome.map_err(|error| error.to_string()))
        }));
        let message = match outcome {
            Ok(Some(Err(message))) => message,
            Ok(_) => return,
            Err(payload) => {
                let text = (payload.downcast_ref::<String>().map(String::as_str))
                    .or_else(|| payload.downcast_ref::<&str>().copied());
                let message = format!("a rule panicked: {}", text.unwrap_or("no message"));
                drop(QuietDrop(Some(payload)));
                message
            }
        };
        let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
        // SAFETY: the location belongs to a live context, and MLIR copies the message.
        unsafe { mlir_sys::mlirEmitError(op.location().to_raw(), message.as_ptr()) };
        pass.signal_failure();
    };
    // MLIR tells passes apart by an address that is never used again.
    let id = TypeId::create(Box::leak(Box::new(0_u64)));
    create_external(run, id, name, name, "Applies rewrite rules", "", dialects)
}

/// Why [`rewrite`] failed.
#[derive(Debug)]
pub enum Error {
    /// Rewriting did not end, or the rules that the error names left the module invalid.
    Rewrite(RewriteError),
    /// MLIR's verifier rejected an op that no rule has built, edited or given a new op's result, and gave its reasons to the context's diagnostics.
    Invalid,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rewrite(error) => error.fmt(f),
            Self::Invalid => f.write_str("MLIR's verifier rejects the rewritten module"),
        }
    }
}

impl std::error::Error for Error {}

/// Drops its contents without letting a panic out.
struct QuietDrop<T>(Option<T>);

impl<T> Drop for QuietDrop<T> {
    fn drop(&mut self) {
        let contents = self.0.take();
        // Dropping the payload of that panic could panic in turn.
        std::mem::forget(catch_unwind(AssertUnwindSafe(|| drop(contents))));
    }
}
