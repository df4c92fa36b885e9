//! Hands out the pieces of a file to threads, and writes their results in order.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(super) type Sink<'a> = &'a mut (dyn Write + Send);

/// A thread leaves its result here and goes on, so it seldom waits for a slower one.
pub(super) struct Relay<'a> {
    state: Mutex<State<'a>>,
    changed: Condvar,
    count: usize,
    /// How many pieces may be taken and not yet written, which bounds the memory.
    lead: usize,
}

struct State<'a> {
    /// The thread that is writing has taken it out.
    sink: Option<Sink<'a>>,
    taken: usize,
    written: usize,
    finished: BTreeMap<usize, (Vec<u8>, Range<usize>)>,
    spare_buffers: Vec<Vec<u8>>,
    has_failed: bool,
}

/// The duty to deliver one piece. Dropping it unfinished, as a panic does, fails the whole run.
pub(super) struct Turn<'r, 'a> {
    relay: &'r Relay<'a>,
    pub(super) number: usize,
    is_done: bool,
}

impl<'a> Relay<'a> {
    pub(super) fn new(sink: Sink<'a>, count: usize, threads: usize) -> Self {
        let state = State {
            sink: Some(sink),
            taken: 0,
            written: 0,
            finished: BTreeMap::new(),
            spare_buffers: Vec::new(),
            has_failed: false,
        };
        Self {
            state: Mutex::new(state),
            changed: Condvar::new(),
            count,
            lead: 2 * threads,
        }
    }

    /// The next piece with an empty buffer, unless all are taken or one has failed.
    pub(super) fn take(&self) -> Option<(Turn<'_, 'a>, Vec<u8>)> {
        let is_ahead =
            |state: &mut State<'_>| !state.has_failed && state.taken >= state.written + self.lead;
        let mut state = self.changed.wait_while(self.lock(), is_ahead).ok()?;
        if state.has_failed || state.taken == self.count {
            return None;
        }
        let turn = Turn {
            relay: self,
            number: state.taken,
            is_done: false,
        };
        state.taken += 1;
        Some((turn, state.spare_buffers.pop().unwrap_or_default()))
    }

    /// The sink, if every piece has been written to it.
    pub(super) fn finish(self) -> Option<Sink<'a>> {
        let state = self.state.into_inner().ok()?;
        state.sink.filter(|_| state.written == self.count)
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Turn<'_, '_> {
    /// Has the `part` of `text` written, by this thread unless another is writing or is still to deliver
    /// an earlier piece.
    pub(super) fn deliver(mut self, text: Vec<u8>, part: Range<usize>) -> Option<()> {
        let mut state = self.relay.lock();
        state.finished.insert(self.number, (text, part));
        if let Some(sink) = state.sink.take() {
            let mut next = state.written;
            while let Some((mut text, part)) = state.finished.remove(&next) {
                drop(state);
                sink.write_all(&text[part]).ok()?;
                text.clear();
                next += 1;
                state = self.relay.lock();
                state.written = next;
                state.spare_buffers.push(text);
                self.relay.changed.notify_all();
            }
            state.sink = Some(sink);
        }
        self.is_done = true;
        Some(())
    }
}

impl Drop for Turn<'_, '_> {
    fn drop(&mut self) {
        if !self.is_done {
            self.relay.lock().has_failed = true;
            self.relay.changed.notify_all();
        }
    }
}
