//! Cuts a large file between its functions, by the look of its lines.
//!
//! Each piece is read as a whole file: the text before the first function, a run of functions, and
//! the text after the last. Nothing here is trusted. A wrong cut makes a piece that does not parse.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use memchr::memmem;

/// The ops of this much text fit in a core's own cache, and outweigh the setting up of a parser.
const PIECE_BYTES: u64 = 1 << 18;
/// Every piece reads the head and the tail again, so they must be small beside it.
const LONGEST_FRAME: u64 = PIECE_BYTES / 16;
const SEARCH_BYTES: u64 = 1 << 14;
const READ_BYTES: usize = 1 << 16;

const FUNCTION_STARTS: [&[u8]; 2] = [b"func.func ", b"\"func.func\"("];

/// A file, or the text of one.
pub(super) trait Input: Read + Seek + Send {}

impl<T: Read + Seek + Send> Input for T {}

pub(super) struct Pieces<'a> {
    input: Mutex<&'a mut dyn Input>,
    head: Vec<u8>,
    tail: Vec<u8>,
    /// Where each piece starts, and where the last one ends.
    cuts: Vec<u64>,
}

impl<'a> Pieces<'a> {
    /// `None` unless the input has several pieces.
    pub(super) fn cut(input: &'a mut dyn Input) -> Option<Self> {
        let size = input.seek(SeekFrom::End(0)).ok()?;
        if size < 2 * PIECE_BYTES || size > crate::limits::INPUT_BYTES as u64 {
            return None;
        }
        let mut head = read(input, 0..LONGEST_FRAME)?;
        let indent = split_head(&mut head)?;
        let mut tail = read(input, size - LONGEST_FRAME..size)?;
        tail.drain(..tail_start(&tail, &indent)?);

        let end = size - tail.len() as u64;
        let starts = FUNCTION_STARTS.map(|start| [b"\n", &indent[..], start].concat());
        let mut cuts = vec![head.len() as u64];
        while let Some(cut) = next_function(input, cuts.last()? + PIECE_BYTES..end, &starts) {
            cuts.push(cut);
        }
        cuts.push(end);
        let input = Mutex::new(input);
        (cuts.len() > 2).then_some(Self {
            input,
            head,
            tail,
            cuts,
        })
    }

    pub(super) fn count(&self) -> usize {
        self.cuts.len() - 1
    }

    /// The file with only the functions of one piece.
    pub(super) fn open(&self, number: usize) -> impl io::BufRead {
        let range = self.cuts[number]..self.cuts[number + 1];
        BufReader::with_capacity(
            READ_BYTES,
            self.head
                .chain(Stretch {
                    pieces: self,
                    range,
                })
                .chain(&self.tail[..]),
        )
    }

    /// The file with `line` in place of all functions.
    pub(super) fn frame(&self, line: &str) -> Vec<u8> {
        [&self.head, line.as_bytes(), &self.tail].concat()
    }
}

struct Stretch<'a, 'b> {
    pieces: &'a Pieces<'b>,
    range: Range<u64>,
}

impl Read for Stretch<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut input = (self.pieces.input.lock()).unwrap_or_else(PoisonError::into_inner);
        input.seek(SeekFrom::Start(self.range.start))?;
        let count = (&mut *input)
            .take(self.range.end - self.range.start)
            .read(buffer)?;
        self.range.start += count as u64;
        Ok(count)
    }
}

/// Leaves in `text` what comes before the ops of the module, and returns their indentation.
fn split_head(text: &mut Vec<u8>) -> Option<Vec<u8>> {
    let lines = || text.split_inclusive(|&byte| byte == b'\n');
    let is_function = |line: &&[u8]| {
        FUNCTION_STARTS
            .iter()
            .any(|start| line.trim_ascii_start().starts_with(start))
    };
    let first = lines().find(is_function)?;
    let indent = first[..first.len() - first.trim_ascii_start().len()].to_vec();
    let is_inside =
        |line: &&[u8]| is_function(line) || !indent.is_empty() && line.starts_with(&indent);
    let length = lines()
        .take_while(|line| !is_inside(line))
        .map(<[u8]>::len)
        .sum();
    text.truncate(length);
    Some(indent)
}

/// The last brace in the first column closes the module, or the last function if there is no module.
fn tail_start(text: &[u8], indent: &[u8]) -> Option<usize> {
    let line = memmem::rfind(text, b"\n}")? + 1;
    Some(match indent {
        [] => memchr::memchr(b'\n', &text[line..]).map_or(text.len(), |end| line + end + 1),
        _ => line,
    })
}

/// The start of the first line in `range` that begins a function.
fn next_function(input: &mut dyn Input, range: Range<u64>, starts: &[Vec<u8>; 2]) -> Option<u64> {
    let overlap = starts.iter().map(Vec::len).max()? as u64;
    range
        .clone()
        .step_by(SEARCH_BYTES as usize)
        .find_map(|offset| {
            let text = read(
                input,
                offset..range.end.min(offset + SEARCH_BYTES + overlap),
            )?;
            let found = starts
                .iter()
                .filter_map(|start| memmem::find(&text, start))
                .min()?;
            Some(offset + found as u64 + 1)
        })
}

fn read(input: &mut dyn Input, range: Range<u64>) -> Option<Vec<u8>> {
    let mut text = vec![0; (range.end - range.start) as usize];
    input.seek(SeekFrom::Start(range.start)).ok()?;
    input.read_exact(&mut text).ok()?;
    Some(text)
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Read};

    use super::{PIECE_BYTES, Pieces};

    #[test]
    fn pieces_hold_whole_functions_between_the_head_and_the_tail() {
        for (head, indent, tail) in [
            (
                "#a = 1\r\nmodule @m {\r\n",
                "\t",
                "} loc(#b)\r\n#b = loc(unknown)\r\n",
            ),
            ("// No module.\n", "", "#b = loc(unknown)\n"),
        ] {
            let function = format!("{indent}func.func @f() {{\n{indent}  return\n{indent}}}\n");
            let functions = function.repeat(7 * PIECE_BYTES as usize / 2 / function.len());
            let mut input = Cursor::new([head, &functions, tail].concat());
            let pieces = Pieces::cut(&mut input).unwrap();
            let inside = |number| {
                let mut text = String::new();
                pieces.open(number).read_to_string(&mut text).unwrap();
                text.strip_prefix(head)
                    .unwrap()
                    .strip_suffix(tail)
                    .unwrap()
                    .to_owned()
            };
            let insides: Vec<_> = (0..pieces.count()).map(inside).collect();
            assert_eq!(insides.len(), 4);
            assert!(insides.iter().all(|inside| inside.starts_with(&function)));
            assert!(insides.concat() == functions);
        }
    }
}
