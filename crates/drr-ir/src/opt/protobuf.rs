//! Telling a protocol buffer of TensorFlow from MLIR text, by its first bytes.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use super::Job;

/// The fields that a GraphDef, a MetaGraph or a SavedModel in text starts with.
const FIRST_FIELDS: [&str; 8] = [
    "node",
    "library",
    "versions",
    "debug_info",
    "meta_info_def",
    "graph_def",
    "meta_graphs",
    "saved_model_schema_version",
];

/// The two formats of a protocol buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protobuf {
    /// The wire format.
    Binary,
    /// The text format.
    Text,
}

impl Protobuf {
    /// The format of a file that starts with `head`, if it is a GraphDef or holds one. No MLIR text
    /// starts in these ways.
    pub fn of(head: &[u8]) -> Option<Self> {
        if is_binary(head) {
            return Some(Self::Binary);
        }
        // This drops a byte order mark, and the other half of each character of UTF-16.
        let ascii = head.iter().filter(|byte| (1..0x80).contains(*byte));
        let text: String = ascii.map(|&byte| char::from(byte)).collect();
        let mut lines = text.lines().map(str::trim_start);
        let line = lines.find(|line| !line.is_empty() && !line.starts_with('#'))?;
        let mut rests = FIRST_FIELDS
            .iter()
            .filter_map(|field| line.strip_prefix(field));
        (rests.any(|rest| rest.is_empty() || rest.trim_start().starts_with(['{', '<', ':'])))
            .then_some(Self::Text)
    }
}

impl Job<'_> {
    /// The first bytes of the input, which stay to be read. A named pipe has none to show.
    pub fn peek(&self) -> Vec<u8> {
        match self.input_path() {
            Some(path) => head_of(path),
            None => (io::stdin().lock().fill_buf().map(<[u8]>::to_vec)).unwrap_or_default(),
        }
    }
}

/// The first bytes of a regular file. A fault is left for the real read to report.
pub(super) fn head_of(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(8 << 10).read_to_end(&mut head));
    }
    head
}

/// Whether the tag of a second field, which is a control character, stands where one is due.
fn is_binary(head: &[u8]) -> bool {
    const FIRST: u8 = 0x0a;
    const SECOND: u8 = 0x12;
    let after_length = |rest| Some(split_varint(rest)?.1);
    match head {
        // A library, the versions of an empty graph, or the version of a SavedModel.
        [SECOND, ..] | [0x22, _, 0x08, ..] | [0x08, ..] => true,
        [FIRST, rest @ ..] => match after_length(rest) {
            Some([SECOND, ..]) => true,
            // The op after the name of a node.
            Some([FIRST, rest @ ..]) => {
                split_varint(rest).is_some_and(|(length, rest)| rest.get(length) == Some(&SECOND))
            }
            _ => false,
        },
        _ => false,
    }
}

fn split_varint(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, rest) = bytes.split_at(bytes.iter().take(5).position(|&byte| byte < 0x80)? + 1);
    let add = |value: usize, &digit: &u8| value << 7 | usize::from(digit & 0x7f);
    Some((digits.iter().rev().fold(0, add), rest))
}

#[cfg(test)]
mod tests {
    use clap::{Args, FromArgMatches};

    use super::Protobuf;
    use crate::opt::{Arguments, Failure, Tool};

    #[test]
    fn a_tool_for_mlir_alone_names_the_format() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "node { name: 'a' op: 'NoOp' }").unwrap();
        let path = file.path().to_str().unwrap();
        let matches =
            Arguments::augment_args(clap::Command::new("t")).get_matches_from(["t", path]);
        let message = format!(
            "{path} is a TensorFlow GraphDef, and this tool reads only MLIR; run `drr opt --rules FILE.td` \
             on the file, or give the tool the `GraphDefFormat` of the crate drr-graphdef"
        );
        let outcome = Tool::new("t").try_run(&Arguments::from_arg_matches(&matches).unwrap());
        assert_eq!(outcome, Err(Failure::input(message)));
    }

    #[test]
    fn mlir_text_is_no_protobuf() {
        let blank_lines = format!("{}module {{}}", "\n".repeat(20));
        for text in [
            "",
            "\"a.b\"() : () -> ()",
            "#a = 1\nnode.op {}",
            "// node {",
            &blank_lines,
        ] {
            assert_eq!(Protobuf::of(text.as_bytes()), None, "{text}");
        }
    }
}
