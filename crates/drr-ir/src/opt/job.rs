//! One run of a tool: the steps that do not depend on the file format.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use drr_runtime::{Driver, Explanation, Ir, Report, RewriteError, TraceEntry, Violation};

use super::clock::{Clock, Phase};
use super::output::{replace_file, report};
use super::progress::Progress;
use super::{Arguments, Catalog};
use crate::limits;

/// How many ops that fail verification get a message of their own.
const MOST_VIOLATIONS: usize = 20;

/// Why a run failed, as whole lines for standard error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Bad input, output that cannot be written, or rewriting that fails. Exit status 1.
    Input(String),
    /// Arguments that make no sense. Exit status 2.
    Usage(String),
}

impl Failure {
    /// Prints the failure, if there is one, and gives the process's exit status.
    pub fn exit_code(outcome: Result<(), Self>) -> ExitCode {
        let (text, status) = match outcome {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Self::Input(text)) => (text, 1),
            Err(Self::Usage(text)) => (text, 2),
        };
        report(&text);
        ExitCode::from(status)
    }

    /// A [`Failure::Input`] with the one line `error: message`.
    pub fn input(message: impl Display) -> Self {
        Self::Input(format!("error: {message}\n"))
    }

    /// A [`Failure::Usage`] with the one line `error: message`.
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(format!("error: {message}\n"))
    }
}

/// All the bodies of a parsed input.
pub trait Program<I: Ir> {
    /// The ops that break their definitions, in order; see [`Driver::verify`].
    fn verify(&self, driver: &Driver<'_, I>) -> Vec<Violation>;

    /// [`Driver::explain`], merged over the bodies.
    fn explain(&mut self, driver: &Driver<'_, I>, rule: &str) -> Option<Explanation>;

    /// Rewrites every body, on at most `threads` threads.
    fn rewrite(
        &mut self,
        driver: &Driver<'_, I>,
        threads: NonZeroUsize,
    ) -> Result<Report, RewriteError>;
}

/// Turns the [positions](Ir::position) of ops into words.
pub trait Places: Sync {
    /// A short name for the place, such as `step.mlir:12:5`.
    fn place(&self, position: usize) -> String;

    /// The lines of an error about the op at `position`.
    fn render_error(&self, position: usize, message: &str) -> String {
        format!("{}: error: {message}\n", self.place(position))
    }
}

/// A run in progress. A [`Format`](super::Format) reads the input, and then calls
/// [`Job::transform`] and [`Job::write_output`]. What it does before the first counts as parsing,
/// and what it does after as printing.
pub struct Job<'a> {
    arguments: &'a Arguments,
    selected: Vec<&'a str>,
    pub(super) clock: Clock,
    report: Option<Report>,
    /// Over all parts of the input so far, and in words.
    explanation: Option<(Explanation, String)>,
}

impl<'a> Job<'a> {
    pub(super) fn new(arguments: &'a Arguments, selected: Vec<&'a str>, clock: Clock) -> Self {
        Self {
            arguments,
            selected,
            clock,
            report: None,
            explanation: None,
        }
    }

    /// The command line.
    pub fn arguments(&self) -> &'a Arguments {
        self.arguments
    }

    /// The names of the sets to apply, each once.
    pub fn rule_sets(&self) -> &[&'a str] {
        &self.selected
    }

    /// What messages call the input.
    pub fn input_name(&self) -> String {
        self.input_path()
            .map_or("<stdin>".to_owned(), |path| path.display().to_string())
    }

    /// The file to write, or `None` for standard output.
    pub fn output_path(&self) -> Option<&'a Path> {
        self.arguments.output.as_deref().and_then(file_path)
    }

    /// Reads the whole input.
    pub fn read_input(&self) -> Result<Vec<u8>, Failure> {
        let limit = limits::INPUT_BYTES as u64;
        let too_large = || io::Error::other("its size exceeds the limit of 2 GiB");
        let read = || {
            let mut bytes = Vec::new();
            let input: Box<dyn Read> =
                match self.input_path().map(std::fs::File::open).transpose()? {
                    Some(file) => {
                        let size = Some(file.metadata()?.len()).filter(|&size| size <= limit);
                        bytes.try_reserve_exact(size.ok_or_else(too_large)? as usize)?;
                        Box::new(file)
                    }
                    None => Box::new(io::stdin().lock()),
                };
            let size = input.take(limit + 1).read_to_end(&mut bytes)?;
            (size as u64 <= limit)
                .then_some(bytes)
                .ok_or_else(too_large)
        };
        read().map_err(|error| self.unreadable(&error))
    }

    /// A driver with the sets and settings of the command line, but without its reports.
    pub fn driver<'c, I: Ir>(&self, catalog: &'c Catalog<I>) -> Result<Driver<'c, I>, Failure> {
        let arguments = self.arguments;
        let mut driver = catalog
            .driver(&self.selected)
            .top_down(arguments.top_down)
            .cse(arguments.cse)
            .fold(!arguments.no_fold)
            .verify_changes(!arguments.no_verify)
            .patience(arguments.patience.get());
        if let Some(names) = &arguments.only {
            driver = driver.only(names.iter().filter(|name| !name.is_empty()));
        }
        driver = (arguments.disable.iter()).fold(driver, |driver, name| driver.disable(name));
        driver.check().map_err(Failure::usage)?;
        Ok(driver)
    }

    /// Prints the line `note: message` on standard error.
    pub fn note(&self, message: impl Display) {
        report(&format!("note: {message}\n"));
    }

    /// Verifies, explains and rewrites `program` as the command line asks.
    pub fn transform<I: Ir>(
        &mut self,
        catalog: &Catalog<I>,
        program: &mut dyn Program<I>,
        places: &dyn Places,
    ) -> Result<(), Failure> {
        self.clock.end(Phase::Parse);
        let violations = match self.arguments.no_verify {
            true => Vec::new(),
            false => program.verify(&catalog.verifier(&self.selected)),
        };
        self.clock.end(Phase::Verify);
        if !violations.is_empty() {
            return Err(self.invalid(&violations, places));
        }
        let outcome = self.rewrite(catalog, program, places);
        self.clock.end(Phase::Rewrite);
        outcome
    }

    /// Gives `write` the output, which is not buffered. A file is replaced only if it succeeds.
    pub fn write_output(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let Some(path) = self.output_path() else {
            let mut stdout = io::stdout().lock();
            let outcome = write(&mut stdout).and_then(|()| stdout.flush());
            return outcome.map_err(|error| {
                Failure::input(format!("cannot write to standard output: {error}"))
            });
        };
        replace_file(path, write)
            .map_err(|error| Failure::input(format!("cannot write {}: {error}", path.display())))
    }

    /// Prints the reports that the command line asks for.
    pub(super) fn finish(mut self) {
        if let Some((_, text)) = &self.explanation {
            report(text);
        }
        if let Some(total) = &self.report {
            if self.arguments.stats {
                report(&total.statistics());
            }
            if total.reached_limit {
                self.note("`--max-rewrites` stopped the rewriting early");
            }
        }
        self.clock.end(Phase::Print);
        if self.arguments.timing {
            report(&self.clock.to_string());
        }
    }

    pub(super) fn threads(&self) -> NonZeroUsize {
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.arguments.threads.unwrap_or_else(cores)
    }

    pub(super) fn count(&mut self, counts: Report) {
        self.report.get_or_insert_default().merge(counts);
    }

    pub(super) fn input_path(&self) -> Option<&'a Path> {
        file_path(&self.arguments.input)
    }

    pub(super) fn unreadable(&self, error: &io::Error) -> Failure {
        Failure::input(format!("cannot read {}: {error}", self.input_name()))
    }

    fn rewrite<I: Ir>(
        &mut self,
        catalog: &Catalog<I>,
        program: &mut dyn Program<I>,
        places: &dyn Places,
    ) -> Result<(), Failure> {
        let arguments = self.arguments;
        let locate = |position| places.place(position);
        let trace = |entry: &TraceEntry<'_>| report(&entry.render(&locate));
        let progress = Progress::start();
        let advance = |rewrites| progress.advance(rewrites);
        let mut driver = self.driver(catalog)?;
        if let Some(explanation) = arguments
            .explain
            .as_ref()
            .and_then(|rule| program.explain(&driver, rule))
        {
            let mut total = explanation;
            if let Some((earlier, _)) = self.explanation.take() {
                let latest = std::mem::replace(&mut total, earlier);
                total.merge(latest);
            }
            let text = total.render(&locate);
            self.explanation = Some((total, text));
        }
        if let Some(limit) = arguments.max_rewrites {
            driver = driver.max_rewrites(
                limit.saturating_sub(self.report.as_ref().map_or(0, Report::rewrites)),
            );
        }
        driver = if arguments.trace {
            driver.trace(&trace)
        } else {
            driver.progress(&advance)
        };
        match program.rewrite(&driver, self.threads()) {
            Ok(counts) => self.count(counts),
            Err(error) => {
                return Err(Failure::Input(self.render_error(
                    error.position(),
                    &error.to_string(),
                    places,
                )));
            }
        }
        Ok(())
    }

    fn invalid(&self, violations: &[Violation], places: &dyn Places) -> Failure {
        let shown = violations.iter().take(MOST_VIOLATIONS);
        let mut text: String = shown
            .map(|fault| self.render_error(fault.position, &fault.message, places))
            .collect();
        if violations.len() > MOST_VIOLATIONS {
            text += &format!(
                "note: these are the first {MOST_VIOLATIONS} of {} ops that fail verification\n",
                violations.len()
            );
        }
        Failure::Input(text)
    }

    fn render_error(&self, position: Option<usize>, message: &str, places: &dyn Places) -> String {
        match position {
            Some(position) => places.render_error(position, message),
            None => format!("{}: error: {message}\n", self.input_name()),
        }
    }
}

/// `-` stands for a standard stream.
fn file_path(path: &Path) -> Option<&Path> {
    Some(path).filter(|path| path.as_os_str() != "-")
}
