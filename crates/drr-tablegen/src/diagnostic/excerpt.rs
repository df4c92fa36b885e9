//! Cuts source lines and messages down to what a person can read.

use std::borrow::Cow;
use std::ops::Range;

/// Lines up to this many bytes are shown whole.
const LINE_BYTES: usize = 240;
const MESSAGE_BYTES: usize = 2_000;

/// The part of `line` to show so that the byte at `focus` is visible.
pub fn window(line: &str, focus: usize) -> Range<usize> {
    if line.len() <= LINE_BYTES {
        return 0..line.len();
    }
    let start = line.floor_char_boundary(focus.saturating_sub(LINE_BYTES / 4));
    start..line.floor_char_boundary(start + LINE_BYTES / 2)
}

/// `message` without its middle, if it is long.
pub fn shorten(message: &str) -> Cow<'_, str> {
    if message.len() <= MESSAGE_BYTES {
        return Cow::Borrowed(message);
    }
    let head = message.floor_char_boundary(MESSAGE_BYTES / 8);
    let tail = message.ceil_char_boundary(message.len() - MESSAGE_BYTES / 8);
    Cow::Owned(format!("{}…{}", &message[..head], &message[tail..]))
}

/// The column of the byte at `offset` in `line`, in characters from 1.
pub fn column(line: &str, offset: usize) -> usize {
    line[..line.floor_char_boundary(offset)].chars().count() + 1
}
