//! Follows includes and `#ifdef`s, and drops comments, to give the parser one [`Stream`].

mod finder;
mod scanner;

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::Options;
use crate::allowance::Allowance;
use crate::diagnostic::Diagnostic;
use crate::index::Reference;
use crate::limits::{self, Limit};
use crate::source::{FileId, Sources, Span};
use crate::stream::Stream;
use finder::Finder;
pub use finder::read_bytes;
use scanner::{Directive, Event, Scanner};

pub struct Preprocessed {
    pub sources: Sources,
    pub stream: Stream,
    pub diagnostics: Vec<Diagnostic>,
    /// The includes of the files that the index covers.
    pub includes: Vec<Reference>,
    /// Those that stand before an `include`.
    pub allowances: Vec<Allowance>,
    /// The other `// drr: allow(…)` comments, in order.
    pub allowing_comments: Vec<AllowingComment>,
    /// Whether no text is missing. If some is, an unknown name is probably not a further mistake.
    pub is_complete: bool,
}

pub struct AllowingComment {
    /// Where it would stand in the stream.
    pub offset: u32,
    pub codes: Vec<Span>,
}

pub fn preprocess(root: &Path, options: &Options) -> Preprocessed {
    let mut preprocessor = Preprocessor {
        output: Preprocessed {
            sources: Sources::new(options.keep_crlf),
            stream: Stream::default(),
            diagnostics: Vec::new(),
            includes: Vec::new(),
            allowances: Vec::new(),
            allowing_comments: Vec::new(),
            is_complete: true,
        },
        finder: Finder::new(options),
        macros: options.defines.iter().cloned().collect(),
        indexes_includes: options.index_includes,
        open_files: Vec::new(),
        includes: 0,
        bytes: 0,
    };
    match preprocessor
        .finder
        .root(&mut preprocessor.output.sources, root)
    {
        Ok(file) => preprocessor.run(file),
        Err(error) => preprocessor.output.diagnostics.push(error),
    }
    preprocessor.output
}

struct Preprocessor<'a> {
    output: Preprocessed,
    finder: Finder<'a>,
    macros: FxHashSet<String>,
    indexes_includes: bool,
    /// The root first.
    open_files: Vec<OpenFile>,
    includes: usize,
    bytes: usize,
}

struct OpenFile {
    file: FileId,
    /// Where to go on reading.
    offset: usize,
    conditionals: Vec<Conditional>,
    /// How many macros were defined when the file was opened.
    macros_before: usize,
}

struct Conditional {
    opened_at: Span,
    is_enabled: bool,
    /// Whether the lines after an `#else` would be enabled; `None` after the `#else`.
    otherwise: Option<bool>,
}

impl OpenFile {
    fn is_enabled(&self) -> bool {
        self.conditionals
            .last()
            .is_none_or(|conditional| conditional.is_enabled)
    }
}

impl Preprocessor<'_> {
    fn run(&mut self, root: FileId) {
        self.open(root);
        while let Some(open) = self.open_files.last_mut() {
            let mut scanner =
                Scanner::new(open.file, self.output.sources.text(open.file), open.offset);
            let event = if open.is_enabled() {
                scanner.copy_text(&mut self.output.stream)
            } else {
                scanner.skip_text()
            };
            open.offset = scanner.offset();
            match event {
                Ok(Event::Directive(directive, span)) => self.apply(directive, span),
                Ok(Event::Include(quoted)) => self.include(quoted),
                Ok(Event::Allow(codes)) => {
                    let offset = self.output.stream.text.len() as u32;
                    self.output
                        .allowing_comments
                        .push(AllowingComment { offset, codes });
                }
                Ok(Event::End) => self.close(),
                Err(error) => self.lose_text(error),
            }
        }
    }

    fn open(&mut self, file: FileId) {
        self.bytes += self.output.sources.text(file).len();
        let macros_before = self.macros.len();
        self.open_files.push(OpenFile {
            file,
            offset: 0,
            conditionals: Vec::new(),
            macros_before,
        });
    }

    fn close(&mut self) {
        if let Some(conditional) = self
            .open_files
            .pop()
            .and_then(|mut it| it.conditionals.pop())
        {
            let message = "this has no `#endif` in the same file";
            self.lose_text(Diagnostic::error(
                "bad-directive",
                message,
                conditional.opened_at,
            ));
        }
    }

    fn apply(&mut self, directive: Directive, span: Span) {
        let open = self
            .open_files
            .last_mut()
            .expect("a directive comes from an open file");
        let is_enabled = open.is_enabled();
        let problem = match directive {
            Directive::Define(name) => {
                if is_enabled {
                    self.macros
                        .insert(self.output.sources.slice(name).to_owned());
                }
                return;
            }
            Directive::If { name, is_defined } => {
                let holds = self.macros.contains(self.output.sources.slice(name)) == is_defined;
                return open.conditionals.push(Conditional {
                    opened_at: span,
                    is_enabled: is_enabled && holds,
                    otherwise: Some(is_enabled && !holds),
                });
            }
            Directive::Else => match open.conditionals.last_mut() {
                Some(conditional) => match conditional.otherwise.take() {
                    Some(otherwise) => return conditional.is_enabled = otherwise,
                    None => "this conditional already has an `#else`",
                },
                None => "this `#else` has no `#ifdef` or `#ifndef`",
            },
            Directive::Endif => match open.conditionals.pop() {
                Some(_) => return,
                None => "this `#endif` has no `#ifdef` or `#ifndef`",
            },
        };
        self.report(Diagnostic::error("bad-directive", problem, span));
    }

    fn include(&mut self, quoted: Span) {
        let offset = self.output.stream.text.len() as u32;
        while let Some(comment) = self
            .output
            .allowing_comments
            .pop_if(|it| it.offset == offset)
        {
            self.output.allowances.push(Allowance {
                codes: comment.codes,
                statement: quoted,
            });
        }
        self.includes += 1;
        let counts = [
            (self.includes, limits::INCLUDES),
            (self.open_files.len(), limits::INCLUDE_DEPTH),
            (self.bytes, limits::SOURCE_BYTES),
        ];
        if let Some(&(_, limit)) = counts.iter().find(|(count, limit)| *count > limit.most) {
            return self.stop(limit, quoted);
        }
        let file = match self.finder.include(&mut self.output.sources, quoted) {
            Ok(file) => file,
            Err(error) => return self.lose_text(error),
        };
        if self.indexes_includes || quoted.file == FileId::ROOT {
            self.output.includes.push(Reference {
                span: quoted,
                target: Span::new(file, 0..0),
            });
        }
        match self.cycle(file, quoted) {
            Some(error) => self.report(error),
            None => self.open(file),
        }
    }

    /// A file may include itself, as long as a conditional can end the repetition.
    fn cycle(&self, file: FileId, quoted: Span) -> Option<Diagnostic> {
        let first = self.open_files.iter().rposition(|open| open.file == file)?;
        let cycle = &self.open_files[first..];
        let is_conditional = cycle.iter().any(|open| !open.conditionals.is_empty());
        if is_conditional && cycle[0].macros_before < self.macros.len() {
            return None;
        }
        let sources = &self.output.sources;
        let message = format!(
            "`{}` includes itself without end",
            sources.portable_name(file)
        );
        let steps = cycle[1..]
            .iter()
            .filter_map(|open| sources.included_at(open.file));
        let error = steps.fold(
            Diagnostic::error("include-cycle", message, quoted),
            |error, step| error.label(step, "by way of this include"),
        );
        Some(
            error.note(
                "remove the include, or guard the file with `#ifndef`, `#define` and `#endif`",
            ),
        )
    }

    fn lose_text(&mut self, error: Diagnostic) {
        self.output.is_complete = false;
        self.report(error);
    }

    fn report(&mut self, error: Diagnostic) {
        match error.span() {
            Some(span) if self.output.diagnostics.len() == limits::DIAGNOSTICS.most => {
                self.stop(limits::DIAGNOSTICS, span);
            }
            _ if self.output.diagnostics.contains(&error) => {}
            _ => self.output.diagnostics.push(error),
        }
    }

    fn stop(&mut self, limit: Limit, span: Span) {
        self.output.diagnostics.push(limit.exceeded(span));
        self.output.stream = Stream::default();
        self.open_files.clear();
    }
}
