//! The time that each phase takes.

use std::fmt;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub(super) enum Phase {
    Parse,
    Verify,
    Rewrite,
    Print,
}

/// Each phase starts where the last one ended, so the phases add up to the whole run.
pub(super) struct Clock {
    phase_start: Instant,
    totals: [Duration; 4],
}

impl Clock {
    pub(super) fn start() -> Self {
        Self {
            phase_start: Instant::now(),
            totals: Default::default(),
        }
    }

    pub(super) fn end(&mut self, phase: Phase) {
        let now = Instant::now();
        self.totals[phase as usize] += now - std::mem::replace(&mut self.phase_start, now);
    }
}

/// One line of JSON.
impl fmt::Display for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [parse, verify, rewrite, print] = self.totals.map(|total| total.as_secs_f64());
        writeln!(
            formatter,
            r#"{{"parse_s": {parse:.6}, "verify_s": {verify:.6}, "rewrite_s": {rewrite:.6}, "print_s": {print:.6}}}"#
        )
    }
}
