//! Takes each piece of a large file through all phases while it is in the cache, on all cores.
//!
//! This gives the text that rewriting the file as a whole gives, or gives up. It reports nothing: any
//! fault, and any doubt about a piece's independence, leaves the file to be read as a whole.

use std::io::{self, Seek};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::OnceLock;

use drr_runtime::{Driver, Ir, Report, Worker};
use tempfile::SpooledTempFile;

use super::clock::{Clock, Phase};
use super::pieces::{Input, Pieces};
use super::progress::Progress;
use super::relay::{Relay, Sink};
use super::{Catalog, Failure, Job, output};
use crate::syntax::Registry;
use crate::{Body, Document, Op, Syntax};

/// Shows where the functions go in the printed frame.
const MARKER: &str = "\"drr.functions\"() : () -> ()\n";

/// Output that cannot be taken back waits until all is well, in memory up to this size.
const SPOOLED_BYTES: usize = 4 << 20;
/// More than the ops of a piece take, even after they have expanded.
const REUSED_BYTES: usize = 16 << 20;

/// Runs the job on `input` piece by piece. `None` if it is still to be run on the whole.
pub(super) fn run(
    job: &mut Job<'_>,
    catalog: &Catalog<Body>,
    registry: &Registry,
    syntax: Syntax,
    input: &mut dyn Input,
) -> Option<Result<(), Failure>> {
    let arguments = job.arguments();
    if arguments.trace || arguments.explain.is_some() || arguments.max_rewrites.is_some() {
        return None;
    }
    let pieces = &Pieces::cut(input)?;
    // glibc gives freed memory back to the kernel, to be cleared again for the next piece, unless the
    // program has shown that it frees blocks of that size.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(REUSED_BYTES)));
    let progress = Progress::start();
    let advance = |rewrites| progress.advance(rewrites);
    let driver = &job.driver(catalog).ok()?.progress(&advance);
    let verifier = (!arguments.no_verify).then(|| catalog.verifier(job.rule_sets()));
    let stream = Stream {
        pieces,
        registry,
        syntax,
        verifier: verifier.as_ref(),
        driver,
        has_locations: OnceLock::new(),
    };
    job.clock.end(Phase::Parse);

    // Giving up is an error here, so that the unfinished file is dropped.
    let threads = job.threads();
    let write = |sink: Sink<'_>| stream.run(threads, sink).ok_or(io::ErrorKind::Other.into());
    let mut spool = SpooledTempFile::new(SPOOLED_BYTES);
    let target = job
        .output_path()
        .map(output::target)
        .transpose()
        .ok()?
        .flatten();
    let is_spooled = target.is_none();
    let lanes = match target {
        Some(target) => output::replace(target, |file| write(file)),
        None => write(&mut spool),
    };
    let (reports, clocks): (Vec<_>, Vec<_>) = lanes.ok()?.into_iter().unzip();
    job.clock.end_shared(clocks.iter());
    reports.into_iter().for_each(|report| job.count(report));
    Some(match is_spooled {
        true => job.write_output(|sink| {
            spool
                .rewind()
                .and_then(|()| io::copy(&mut spool, sink))
                .map(drop)
        }),
        false => Ok(()),
    })
}

struct Stream<'a, 'i> {
    pieces: &'a Pieces<'i>,
    registry: &'a Registry,
    syntax: Syntax,
    verifier: Option<&'a Driver<'a, Body>>,
    driver: &'a Driver<'a, Body>,
    /// A document with no location prints none, not even those that rules name. So all must agree.
    has_locations: OnceLock<bool>,
}

/// What every piece's output starts and ends with.
struct Frame {
    opening: String,
    closing: String,
}

impl Stream<'_, '_> {
    /// Returns the counts, and the time of each phase on each thread.
    fn run(&self, threads: NonZeroUsize, sink: Sink<'_>) -> Option<Vec<(Report, Clock)>> {
        let frame = self.frame()?;
        sink.write_all(frame.opening.as_bytes()).ok()?;
        let threads = threads.get().min(self.pieces.count());
        let relay = Relay::new(sink, self.pieces.count(), threads);
        let lanes = self.driver.on_threads(threads, |worker| {
            let mut lane = Lane::new(self, worker);
            while let Some((turn, buffer)) = relay.take() {
                lane.clock.skip();
                let text = lane.transform(turn.number, buffer)?;
                let functions = frame.inside(&text)?;
                turn.deliver(text, functions)?;
                lane.clock.end(Phase::Print);
            }
            Some((lane.worker.finish(), lane.clock))
        });
        relay.finish()?.write_all(frame.closing.as_bytes()).ok()?;
        lanes.into_iter().collect()
    }

    fn frame(&self) -> Option<Frame> {
        let document = self.registry.parse(self.pieces.frame(MARKER)).ok()?;
        let body = &document.body;
        let ops = all_ops(body);
        let is_module = |&op: &Op| body.name(op) == self.registry.module().name;
        let (_marker, around) = ops.split_last()?;
        if !around.iter().all(is_module) {
            return None;
        }
        let text = self.registry.to_text(&document, self.syntax);
        let (opening, closing) = text.split_once(MARKER)?;
        let opening = opening.trim_end_matches(' ').to_owned();
        Some(Frame {
            opening,
            closing: closing.to_owned(),
        })
    }

    /// Whether nothing outside the functions can be rewritten, moved or given a number.
    fn is_independent(&self, document: &Document) -> bool {
        let body = &document.body;
        let is_inert = |op| body.result_count(op) == 0 && !self.driver.has_rules_for(body.name(op));
        all_ops(body).into_iter().all(is_inert)
    }
}

/// What one thread keeps from piece to piece.
struct Lane<'a, 'i> {
    stream: &'a Stream<'a, 'i>,
    verifier: Option<Worker<'a, Body>>,
    worker: Worker<'a, Body>,
    clock: Clock,
}

impl<'a, 'i> Lane<'a, 'i> {
    fn new(stream: &'a Stream<'a, 'i>, worker: Worker<'a, Body>) -> Self {
        Self {
            stream,
            clock: Clock::start(),
            verifier: stream.verifier.map(Driver::worker),
            worker,
        }
    }

    /// Gives the piece's output, in `buffer`.
    fn transform(&mut self, number: usize, buffer: Vec<u8>) -> Option<Vec<u8>> {
        let Stream {
            pieces,
            registry,
            syntax,
            ..
        } = *self.stream;
        let mut document = registry.read(&mut pieces.open(number)).ok()?;
        self.clock.end(Phase::Parse);
        let is_valid = |verifier| {
            document.early_use().is_none() && document.body.verify_with(verifier).is_empty()
        };
        if !self.stream.is_independent(&document) || !self.verifier.as_mut().is_none_or(is_valid) {
            return None;
        }
        self.clock.end(Phase::Verify);
        document
            .body
            .rewrite_with(&mut self.worker, NonZeroUsize::MIN)
            .ok()?;
        self.clock.end(Phase::Rewrite);
        let has_locations = !document.locations.is_empty();
        let agrees = *self.stream.has_locations.get_or_init(|| has_locations) == has_locations;
        agrees.then(|| registry.append(&document, syntax, buffer))
    }
}

impl Frame {
    /// Where in the output of a piece its functions are.
    fn inside(&self, text: &[u8]) -> Option<Range<usize>> {
        let start = self.opening.len();
        let functions =
            (text.strip_prefix(self.opening.as_bytes()))?.strip_suffix(self.closing.as_bytes())?;
        Some(start..start + functions.len())
    }
}

/// The ops outside all functions, each before those inside it.
fn all_ops(body: &Body) -> Vec<Op> {
    let mut ops = Vec::from_iter(body.ops());
    let mut next = 0;
    while let Some(&op) = ops.get(next) {
        ops.extend(body.nested_ops(op));
        next += 1;
    }
    ops
}
