//! The preprocessed text of all files as one string, and the way back from it to the files.

use crate::source::{FileId, Span};

/// A range of bytes in the [`Stream`]. It is smaller than a [`Span`], and every value carries one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub start: u32,
    pub end: u32,
}

impl Place {
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    /// From the start of `self` to the end of `later`.
    pub fn to(self, later: Self) -> Self {
        Self {
            start: self.start,
            end: later.end.max(self.end),
        }
    }
}

/// What the parser reads: includes are spliced in; comments and disabled lines are left out.
/// So is the text between `[{` and `}]`, most of a typical file, which only the evaluator needs.
#[derive(Default)]
pub struct Stream {
    pub text: String,
    pub map: StreamMap,
}

impl Stream {
    pub fn slice(&self, place: Place) -> &str {
        &self.text[place.start as usize..place.end as usize]
    }

    /// Appends `text`, which lies at `origin`, and a line break so that it cannot join the next piece.
    pub fn push(&mut self, text: &str, origin: Span) {
        if !text.trim_ascii_start().is_empty() {
            self.map.pieces.push((self.text.len() as u32, origin));
            self.text.push_str(text);
            self.text.push('\n');
        }
    }
}

/// Finds the file and the bytes that a [`Place`] came from.
#[derive(Clone, Default)]
pub struct StreamMap {
    /// Where each piece starts in the stream, in ascending order.
    pieces: Vec<(u32, Span)>,
}

impl StreamMap {
    pub fn span(&self, place: Place) -> Span {
        let through_start = self
            .pieces
            .partition_point(|&(start, _)| start <= place.start);
        let (earlier, later) = self.pieces.split_at(through_start);
        // Most places lie within one piece, and need no second search.
        let further = match later.first() {
            Some(&(next, _)) if next <= place.end => {
                later.partition_point(|&(start, _)| start <= place.end)
            }
            _ => 0,
        };
        point(earlier, place.start).to(point(&self.pieces[..through_start + further], place.end))
    }
}

/// The empty span at `offset`, which lies in the last of `pieces`.
fn point(pieces: &[(u32, Span)], offset: u32) -> Span {
    let Some(&(start, origin)) = pieces.last() else {
        return Span::new(FileId::ROOT, 0..0);
    };
    let offset = origin.end.min(origin.start + (offset - start));
    Span {
        file: origin.file,
        start: offset,
        end: offset,
    }
}
