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

    /// Leaves out the time since the last phase ended.
    pub(super) fn skip(&mut self) {
        self.phase_start = Instant::now();
    }

    /// Divides the time since the last phase ended as the clocks of the `threads` divide theirs.
    pub(super) fn end_shared<'a>(&mut self, threads: impl Iterator<Item = &'a Clock>) {
        let mut shares = [0.0; 4];
        for clock in threads {
            std::iter::zip(&mut shares, clock.totals)
                .for_each(|(share, total)| *share += total.as_secs_f64());
        }
        let (now, sum) = (
            Instant::now(),
            shares.iter().sum::<f64>().max(f64::MIN_POSITIVE),
        );
        let elapsed = now - std::mem::replace(&mut self.phase_start, now);
        for (total, share) in std::iter::zip(&mut self.totals, shares) {
            *total += elapsed.mul_f64(share / sum);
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
