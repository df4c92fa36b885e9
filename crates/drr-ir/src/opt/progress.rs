//! A count of the rewrites so far, shown on a terminal once a run has lasted a second.

use std::io::IsTerminal;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::output::report;

const FIRST_DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);
const ERASE_LINE: &str = "\r\x1b[K";

pub(super) struct Progress(Mutex<State>);

struct State {
    rewrites: u64,
    next_update: Instant,
    is_shown: bool,
}

impl Progress {
    pub(super) fn start() -> Self {
        Self(Mutex::new(State {
            rewrites: 0,
            next_update: Instant::now() + FIRST_DELAY,
            is_shown: false,
        }))
    }

    pub(super) fn advance(&self, rewrites: u64) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        state.rewrites += rewrites;
        let now = Instant::now();
        if now >= state.next_update && std::io::stderr().is_terminal() {
            report(&format!("{ERASE_LINE}{} rewrites so far", state.rewrites));
            state.next_update = now + INTERVAL;
            state.is_shown = true;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.0.get_mut().is_ok_and(|state| state.is_shown) {
            report(ERASE_LINE);
        }
    }
}
