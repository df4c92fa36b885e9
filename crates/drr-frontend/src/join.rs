//! Doing two things at once.

use std::thread;

/// That of a usual main thread, for which the limits on snippets are set.
const STACK_BYTES: usize = 8 << 20;

/// Runs `second` on another thread, or afterwards if the system has none to give.
pub(crate) fn join<A, B: Send>(first: impl FnOnce() -> A, second: impl Fn() -> B + Sync) -> (A, B) {
    thread::scope(|scope| {
        let helper = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, &second);
        let first = first();
        match helper.map(|helper| helper.join()) {
            Ok(outcome) => (
                first,
                outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            ),
            Err(_) => (first, second()),
        }
    })
}
