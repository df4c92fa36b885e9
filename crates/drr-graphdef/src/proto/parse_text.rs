//! From the text format to the binary one.
//!
//! `prost-reflect` parses. A scan of the brackets goes before it, because it has no limit on
//! nesting and keeps no positions, and so that it holds one node at a time.

use std::ops::Range;

use miette::Diagnostic;
use prost::Message;
use prost_reflect::DynamicMessage;

use super::{MAX_NESTING, schema};
use crate::error::{Error, TextPosition, shortened};

/// A text file as binary, with where its nodes stood.
pub(crate) struct Converted {
    pub encoded: Vec<u8>,
    pub positions: NodePositions,
}

#[derive(Default)]
pub(crate) struct NodePositions {
    pub graph: Vec<TextPosition>,
    /// The nodes of all functions, in the file's order.
    pub functions: Vec<TextPosition>,
}

pub(crate) fn to_binary(text: &str) -> Result<Converted, Error> {
    let outline = Outline::scan(text, |_| Ok(()))?;
    let mut encoded = Vec::new();
    for part in outline.parts {
        let message =
            DynamicMessage::parse_text_format(schema::GRAPH_DEF.clone(), &text[part.clone()])
                .map_err(|error| {
                    let label = error.labels().and_then(|mut labels| labels.next());
                    let offset = label.map_or(text[..part.end].trim_end().len(), |label| {
                        part.start + label.offset()
                    });
                    Error::in_text(text, offset, shortened(&error.to_string()))
                })?;
        message
            .encode(&mut encoded)
            .expect("a vector grows as needed");
    }
    Ok(Converted {
        encoded,
        positions: outline.positions,
    })
}

/// Fails if a string of `text`, in which bytes that are not text have been replaced, had one.
#[cfg(feature = "opt")]
pub(crate) fn check_strings_intact(text: &str) -> Result<(), Error> {
    const MESSAGE: &str =
        "this string is not UTF-8; save the file as UTF-8, or write the byte as \\ooo";
    let check = |string: Range<usize>| match text[string.clone()].find(char::REPLACEMENT_CHARACTER)
    {
        Some(offset) => Err(Error::in_text(text, string.start + offset, MESSAGE)),
        None => Ok(()),
    };
    Outline::scan(text, check).map(drop)
}

#[derive(Default)]
struct Outline {
    /// The text, cut before each top-level field that follows a message.
    parts: Vec<Range<usize>>,
    positions: NodePositions,
}

impl Outline {
    fn scan(
        text: &str,
        visit_string: impl Fn(Range<usize>) -> Result<(), Error>,
    ) -> Result<Outline, Error> {
        let bytes = text.as_bytes();
        let mut outline = Outline::default();
        let mut cursor = TextPosition::START;
        // The field names of the open messages. Each item of `node: [{}, {}]` gets the same name.
        let mut open: Vec<Range<usize>> = Vec::new();
        let mut name = 0..0;
        let mut offset = text.len() - text.trim_start_matches('\u{feff}').len();
        let (mut part_start, mut follows_message) = (offset, false);
        while let Some(&byte) = bytes.get(offset) {
            let start = offset;
            offset += 1;
            match byte {
                b'"' | b'\'' => {
                    offset = string_end(bytes, offset, byte).min(bytes.len());
                    visit_string(start..offset)?;
                }
                b'#' => {
                    offset = memchr::memchr2(b'\n', b'\r', &bytes[offset..])
                        .map_or(bytes.len(), |length| offset + length);
                    // The format would take all the lines after it for part of the comment.
                    if matches!(bytes[offset..], [b'\r', next, ..] if next != b'\n') {
                        let message = "a carriage return alone does not end a comment; save the file with LF or CRLF line ends";
                        return Err(Error::in_text(text, offset, message));
                    }
                }
                b'{' | b'<' => {
                    if open.len() == MAX_NESTING {
                        let message = format!("messages nest more than {MAX_NESTING} deep");
                        return Err(Error::in_text(text, start, message));
                    }
                    let positions = match (open.len(), &bytes[name.clone()]) {
                        (0, b"node") => Some(&mut outline.positions.graph),
                        (2, b"node_def") => Some(&mut outline.positions.functions),
                        _ => None,
                    };
                    if let Some(positions) = positions {
                        let is_first_item = name.start > cursor.offset || positions.is_empty();
                        let place = if is_first_item { name.start } else { start };
                        cursor = cursor.advanced(text, place.max(cursor.offset));
                        positions.push(cursor);
                    }
                    open.push(name.clone());
                }
                b'}' | b'>' => {
                    name = open.pop().unwrap_or(name);
                    follows_message = open.is_empty();
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                    let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
                    offset += bytes[offset..].iter().take_while(is_word).count();
                    name = start..offset;
                    let refusal = match &bytes[name.clone()] {
                        _ if !open.is_empty() => None,
                        b"meta_info_def" | b"graph_def" => Some(super::is_meta_graph()),
                        b"saved_model_schema_version" | b"meta_graphs" => {
                            Some(super::is_saved_model())
                        }
                        _ => None,
                    };
                    refusal.map_or(Ok(()), |message| Err(Error::in_text(text, start, message)))?;
                    if open.is_empty() && std::mem::take(&mut follows_message) {
                        outline.parts.push(part_start..start);
                        part_start = start;
                    }
                }
                _ => {}
            }
        }
        outline.parts.push(part_start..bytes.len());
        Ok(outline)
    }
}

/// The offset after the string whose content starts at `offset`.
fn string_end(bytes: &[u8], mut offset: usize, quote: u8) -> usize {
    while let Some(&byte) = bytes.get(offset) {
        offset += if byte == b'\\' { 2 } else { 1 };
        if byte == quote || byte == b'\n' {
            break;
        }
    }
    offset
}
