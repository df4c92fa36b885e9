//! Small pieces of text that messages share.

use std::fmt::{self, Display, Write};

/// How many bytes of a type or an attribute a message shows.
const SHOWN_BYTES: usize = 100;

/// "1 op", "2 ops".
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of the text of `value`. The rest is not even made, as a constant may be huge.
pub(super) fn abridged(value: impl Display) -> String {
    let mut start = Start(String::new());
    if write!(start, "{value}").is_err() {
        start.0.push('…');
    }
    start.0
}

/// The items with commas between them.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

struct Start(String);

impl Write for Start {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = text.floor_char_boundary(SHOWN_BYTES - self.0.len());
        self.0.push_str(&text[..end]);
        (end == text.len()).then_some(()).ok_or(fmt::Error)
    }
}
