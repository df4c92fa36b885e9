//! Diagnostics as text, with the source lines that they point at.

use std::collections::BTreeMap;
use std::ops::Range;

use codespan_reporting::diagnostic as report;
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, termcolor::Buffer};

use super::excerpt::{column, shorten, window};
use super::{Diagnostic, Severity};
use crate::source::{FileId, Sources};

/// A label that covers more lines than this is shown on its first line only.
const LABEL_LINES: usize = 8;

impl Diagnostic {
    /// The diagnostic as a terminal shows it, ending in a blank line. Long lines are cut.
    pub fn render(&self, sources: &Sources, color: bool) -> String {
        let excerpts = Excerpts::new(self, sources);
        let severity = match self.severity {
            Severity::Error => report::Severity::Error,
            Severity::Warning => report::Severity::Warning,
            Severity::Note => report::Severity::Note,
        };
        let labels = self.labels.iter().map(|label| {
            let style = if label.primary {
                report::LabelStyle::Primary
            } else {
                report::LabelStyle::Secondary
            };
            let range = excerpts.0[&label.span.file].shown_range(label.span.range());
            report::Label::new(style, label.span.file, range).with_message(shorten(&label.message))
        });
        let report = report::Diagnostic::new(severity)
            .with_code(self.code)
            .with_message(shorten(&self.message))
            .with_labels_iter(labels)
            .with_notes_iter(self.notes.iter().map(|note| shorten(note).into_owned()));
        let mut buffer = if color {
            Buffer::ansi()
        } else {
            Buffer::no_color()
        };
        term::emit_to_write_style(&mut buffer, &term::Config::default(), &excerpts, &report)
            .expect("the excerpts cover every label, and a buffer takes any text");
        String::from_utf8_lossy(buffer.as_slice()).into_owned()
    }
}

/// Stands in for the source files, holding only the lines near labels.
struct Excerpts<'a>(BTreeMap<FileId, Excerpt<'a>>);

struct Excerpt<'a> {
    sources: &'a Sources,
    file: FileId,
    text: String,
    lines: Vec<Line>,
}

struct Line {
    /// The line's index in the file.
    index: usize,
    /// The bytes of the file that are shown.
    kept: Range<usize>,
    /// Where those bytes start in the excerpt.
    kept_at: usize,
    /// The whole line in the excerpt, with ellipses and line break.
    shown: Range<usize>,
}

impl<'a> Excerpts<'a> {
    fn new(diagnostic: &Diagnostic, sources: &'a Sources) -> Self {
        // For each line to show, the byte that must be visible.
        let mut wanted: BTreeMap<FileId, BTreeMap<usize, Option<usize>>> = BTreeMap::new();
        for label in &diagnostic.labels {
            let (file, range) = (label.span.file, label.span.range());
            let lines = wanted.entry(file).or_default();
            let first = sources.line_index(file, range.start);
            lines.entry(first).or_default().get_or_insert(range.start);
            // Two lines past a label keep the renderer from taking a gap for a run of lines.
            for index in first..=last_line(sources, file, &range) + 2 {
                lines.entry(index).or_default();
            }
        }
        let excerpts = wanted.into_iter().map(|(file, lines)| {
            let mut excerpt = Excerpt {
                sources,
                file,
                text: String::new(),
                lines: Vec::new(),
            };
            for (index, focus) in lines {
                excerpt.push_line(index, focus);
            }
            (file, excerpt)
        });
        Self(excerpts.collect())
    }

    fn line(&self, file: FileId, index: usize) -> Result<&Line, Error> {
        let lines = &self.0[&file].lines;
        lines.get(index).ok_or(Error::LineTooLarge {
            given: index,
            max: lines.len(),
        })
    }
}

fn last_line(sources: &Sources, file: FileId, range: &Range<usize>) -> usize {
    let first = sources.line_index(file, range.start);
    let last = sources.line_index(file, range.end);
    if last < first + LABEL_LINES {
        last
    } else {
        first
    }
}

impl Excerpt<'_> {
    fn push_line(&mut self, index: usize, focus: Option<usize>) {
        let range = self.sources.line_range(self.file, index);
        let line = &self.sources.text(self.file)[range.clone()];
        let kept = window(
            line,
            focus.map_or(0, |focus| focus.saturating_sub(range.start)),
        );
        let start = self.text.len();
        if kept.start > 0 {
            self.text.push('…');
        }
        let kept_at = self.text.len();
        // A control character would reach the terminal as a command.
        let visible = |c: char| {
            if c.is_ascii_control() && c != '\t' {
                '?'
            } else {
                c
            }
        };
        self.text.extend(line[kept.clone()].chars().map(visible));
        self.text
            .push_str(if kept.end < line.len() { "…\n" } else { "\n" });
        let kept = range.start + kept.start..range.start + kept.end;
        self.lines.push(Line {
            index,
            kept,
            kept_at,
            shown: start..self.text.len(),
        });
    }

    fn shown_range(&self, range: Range<usize>) -> Range<usize> {
        let first = self.sources.line_index(self.file, range.start);
        let last = last_line(self.sources, self.file, &range);
        self.shown_offset(first, range.start)..self.shown_offset(last, range.end)
    }

    fn shown_offset(&self, index: usize, offset: usize) -> usize {
        let line = &self.lines[self.lines.partition_point(|line| line.index < index)];
        let within = offset.clamp(line.kept.start, line.kept.end) - line.kept.start;
        self.text.floor_char_boundary(line.kept_at + within)
    }
}

impl<'a> Files<'a> for Excerpts<'_> {
    type FileId = FileId;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, file: FileId) -> Result<&'a str, Error> {
        Ok(self.0[&file].sources.name(file))
    }

    fn source(&'a self, file: FileId) -> Result<&'a str, Error> {
        Ok(&self.0[&file].text)
    }

    fn line_index(&'a self, file: FileId, offset: usize) -> Result<usize, Error> {
        Ok(self.0[&file]
            .lines
            .partition_point(|line| line.shown.end <= offset))
    }

    fn line_number(&'a self, file: FileId, index: usize) -> Result<usize, Error> {
        Ok(self.line(file, index)?.index + 1)
    }

    fn column_number(&'a self, file: FileId, index: usize, offset: usize) -> Result<usize, Error> {
        let (sources, line) = (self.0[&file].sources, self.line(file, index)?);
        let range = sources.line_range(file, line.index);
        let within = line.kept.start - range.start + offset.saturating_sub(line.kept_at);
        Ok(column(&sources.text(file)[range], within))
    }

    fn line_range(&'a self, file: FileId, index: usize) -> Result<Range<usize>, Error> {
        Ok(self.line(file, index)?.shown.clone())
    }
}
