//! Runs a job on MLIR text.

use std::fs::{self, File};
use std::io::{BufReader, Cursor, Seek};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::LazyLock;

use drr_runtime::{Driver, Explanation, Report, RewriteError, Violation};

use super::clock::Phase;
use super::{Catalog, Failure, Job, Places, Program, stream};
use crate::syntax::Registry;
use crate::{Body, Document, Locations, ParseError, SourceText, Syntax};

const SPLIT_MARKER: &str = "// -----";

/// Gives the input's text, which only messages need.
type Source<'a> = &'a (dyn Fn() -> &'a SourceText<'a> + Sync);

pub(super) fn run(
    job: &mut Job<'_>,
    catalog: &Catalog<Body>,
    registry: &Registry,
) -> Result<(), Failure> {
    let arguments = job.arguments();
    let syntax = if arguments.generic {
        Syntax::Generic
    } else {
        Syntax::Short
    };
    let locations = if arguments.print_locations {
        Locations::All
    } else {
        Locations::Written
    };
    let is_plain = !arguments.split_input_file && locations == Locations::Written;
    let name = job.input_name();
    let document = if let Some(path) = job.input_path().filter(|path| is_plain && path.is_file()) {
        let path = path.to_owned();
        let mut file = File::open(&path).map_err(|error| job.unreadable(&error))?;
        if let Some(outcome) = stream::run(job, catalog, registry, syntax, &mut file) {
            return outcome;
        }
        file.rewind().map_err(|error| job.unreadable(&error))?;
        // Reading the file again for a message keeps its text out of memory in the usual case.
        let source = LazyLock::new(|| SourceText::new(name, fs::read(path).unwrap_or_default()));
        let parsed = registry.read(&mut BufReader::new(file));
        transform(job, catalog, parsed, &|| &source)?
    } else {
        let source = SourceText::new(name, job.read_input()?);
        if arguments.split_input_file {
            return run_parts(job, catalog, registry, &source, locations, syntax);
        }
        let text = &mut Cursor::new(source.bytes());
        if is_plain && let Some(outcome) = stream::run(job, catalog, registry, syntax, text) {
            return outcome;
        }
        let parsed = registry.parse_part(&source, 0..source.bytes().len(), locations);
        transform(job, catalog, parsed, &|| &source)?
    };
    job.write_output(|sink| registry.print(&document, syntax, sink))
}

/// As in `mlir-opt`, a part that fails does not stop the others, and standard output gets them.
fn run_parts(
    job: &mut Job<'_>,
    catalog: &Catalog<Body>,
    registry: &Registry,
    source: &SourceText<'_>,
    locations: Locations,
    syntax: Syntax,
) -> Result<(), Failure> {
    let (mut texts, mut errors) = (Vec::new(), String::new());
    for part in parts(source.bytes()) {
        match transform(
            job,
            catalog,
            registry.parse_part(source, part, locations),
            &|| source,
        ) {
            Ok(document) => texts.push(registry.to_text(&document, syntax)),
            Err(Failure::Input(text)) => {
                texts.push(String::new());
                errors += &text;
            }
            Err(usage) => return Err(usage),
        }
        job.clock.end(Phase::Print);
    }
    if errors.is_empty() || job.output_path().is_none() {
        job.write_output(|sink| {
            sink.write_all(texts.join(&format!("{SPLIT_MARKER}\n")).as_bytes())
        })?;
    }
    if errors.is_empty() {
        Ok(())
    } else {
        Err(Failure::Input(errors))
    }
}

/// A part starts with its marker, which it reads as a comment.
fn parts(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let ends = memchr::memmem::find_iter(text, SPLIT_MARKER).chain([text.len()]);
    ends.map(move |end| std::mem::replace(&mut start, end)..end)
}

fn transform(
    job: &mut Job<'_>,
    catalog: &Catalog<Body>,
    parsed: Result<Document, ParseError>,
    source: Source<'_>,
) -> Result<Document, Failure> {
    job.clock.end(Phase::Parse);
    let mut document = parsed.map_err(|error| Failure::Input(source().render(&error)))?;
    if let Some(error) = document.early_use().filter(|_| !job.arguments().no_verify) {
        return Err(Failure::Input(source().render(error)));
    }
    job.transform(catalog, &mut document.body, &source)?;
    Ok(document)
}

impl Program<Body> for Body {
    fn verify(&self, driver: &Driver<'_, Body>) -> Vec<Violation> {
        Body::verify(self, driver)
    }

    fn explain(&mut self, driver: &Driver<'_, Body>, rule: &str) -> Option<Explanation> {
        Body::explain(self, driver, rule)
    }

    fn rewrite(
        &mut self,
        driver: &Driver<'_, Body>,
        threads: NonZeroUsize,
    ) -> Result<Report, RewriteError> {
        Body::rewrite(self, driver, threads)
    }
}

impl Places for Source<'_> {
    fn place(&self, position: usize) -> String {
        self().place(position)
    }

    fn render_error(&self, position: usize, message: &str) -> String {
        self().render_at(position, message)
    }
}
