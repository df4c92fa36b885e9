//! Parses on threads that run ahead of the evaluator.
//!
//! The stream is cut into chunks, which the threads take in turn. No statement has a `def` or a
//! `class` inside it, so a line that starts with one is a safe place to cut.

use std::io;
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, SendError, SyncSender};
use std::thread::{self, Scope};

use super::{Statement, parse_statement, skip_whitespace};
use crate::limits;
use crate::stream::Stream;

/// Parsing takes twice as long as evaluating, so a third thread would only wait.
const THREADS: usize = 2;
const CHUNK_BYTES: usize = 8 << 10;
/// Few, so that a parser reuses the memory of the trees that are done with.
const BATCHES_AHEAD: usize = 4;

struct Batch {
    statements: Vec<Statement>,
    ends_chunk: bool,
}

/// All statements of a stream, in order. Dropping it ends the threads.
pub struct Statements {
    receivers: Vec<Receiver<Batch>>,
    /// The chunk that the next batch belongs to.
    chunk: usize,
    batch: std::vec::IntoIter<Statement>,
}

impl Statements {
    pub fn spawn<'scope>(
        scope: &'scope Scope<'scope, '_>,
        stream: &'scope Stream,
    ) -> io::Result<Self> {
        let chunks = chunks(&stream.text);
        let receivers = (0..THREADS.min(chunks.len())).map(|first| {
            let own: Vec<_> = chunks[first..].iter().step_by(THREADS).cloned().collect();
            let (sender, receiver) = mpsc::sync_channel(BATCHES_AHEAD);
            let parse = move || {
                own.into_iter()
                    .try_for_each(|chunk| parse_chunk(stream, chunk, &sender))
                    .is_ok()
            };
            thread::Builder::new()
                .stack_size(limits::PARSER_STACK)
                .spawn_scoped(scope, parse)?;
            Ok(receiver)
        });
        Ok(Self {
            receivers: receivers.collect::<io::Result<_>>()?,
            chunk: 0,
            batch: Vec::new().into_iter(),
        })
    }
}

impl Iterator for Statements {
    type Item = Statement;

    fn next(&mut self) -> Option<Statement> {
        while self.batch.as_slice().is_empty() {
            let batch = self.receivers.get(self.chunk % THREADS)?.recv().ok()?;
            self.chunk += usize::from(batch.ends_chunk);
            self.batch = batch.statements.into_iter();
        }
        self.batch.next()
    }
}

fn chunks(text: &str) -> Vec<Range<usize>> {
    let mut chunks = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let earliest = text.len().min(start + CHUNK_BYTES);
        let mut lines =
            memchr::memchr_iter(b'\n', &text.as_bytes()[earliest..]).map(|end| earliest + end + 1);
        let end = lines
            .find(|&line| text[line..].starts_with("def ") || text[line..].starts_with("class "));
        chunks.push(start..end.unwrap_or(text.len()));
        start = end.unwrap_or(text.len());
    }
    chunks
}

fn parse_chunk(
    stream: &Stream,
    chunk: Range<usize>,
    sender: &SyncSender<Batch>,
) -> Result<(), SendError<Batch>> {
    let mut offset = skip_whitespace(&stream.text, chunk.start);
    loop {
        // A chunk is as long as the file if there is no place to cut it.
        let batch_end = chunk.end.min(offset + 2 * CHUNK_BYTES);
        let mut statements = Vec::new();
        while offset < batch_end {
            let (statement, end) = parse_statement(stream, offset, chunk.end);
            statements.push(statement);
            offset = skip_whitespace(&stream.text, end);
        }
        let ends_chunk = offset >= chunk.end;
        sender.send(Batch {
            statements,
            ends_chunk,
        })?;
        if ends_chunk {
            return Ok(());
        }
    }
}
