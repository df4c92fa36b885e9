//! Checking that a binary file is whole, so that the code that reads it need not.

use super::schema::{function_def, graph_def, library, map_entry, node_def};
use super::wire::{self, Payload};
use crate::error::Error;

/// The most that protocol buffers allow.
const MAX_FILE_SIZE: usize = i32::MAX as usize;

/// A message, and those inside it that hold a graph's structure.
struct Shape {
    name: &'static str,
    parts: &'static [(u32, Shape)],
}

const fn leaf(name: &'static str) -> Shape {
    Shape { name, parts: &[] }
}

const ATTRIBUTE: Shape = Shape {
    name: "an attribute",
    parts: &[(map_entry::VALUE, leaf("an attribute's value"))],
};
const NODE: Shape = Shape {
    name: "a node",
    parts: &[(node_def::ATTR, ATTRIBUTE)],
};
const FUNCTION: Shape = Shape {
    name: "a function",
    parts: &[
        (function_def::SIGNATURE, leaf("a function's signature")),
        (function_def::NODE_DEF, NODE),
        (function_def::RET, leaf("a function's result")),
    ],
};
const LIBRARY: Shape = Shape {
    name: "the function library",
    parts: &[(library::FUNCTION, FUNCTION)],
};
const GRAPH: Shape = Shape {
    name: "the file",
    parts: &[
        (graph_def::NODE, NODE),
        (graph_def::LIBRARY, LIBRARY),
        (graph_def::VERSIONS, leaf("the versions")),
    ],
};

pub(crate) fn check(file: &[u8]) -> Result<(), Error> {
    if file.len() > MAX_FILE_SIZE {
        return Err(Error::new("a GraphDef holds at most 2 GiB", None));
    }
    // The graph of a MetaGraph has the number of a GraphDef's library, and so on.
    let part = |message| (wire::fields(message).take(2)).find_map(|field| field.bytes_of(2));
    let is_graph = |graph| {
        let first = wire::fields(graph)
            .next()
            .and_then(|field| field.bytes_of(graph_def::NODE));
        first.is_some_and(|node| !wire::bytes(node, node_def::OP).is_empty())
    };
    if file.starts_with(&[1 << 3, 1]) && part(file).and_then(part).is_some_and(is_graph) {
        return Err(Error::new(super::is_saved_model(), None));
    } else if part(file).is_some_and(is_graph) {
        return Err(Error::new(super::is_meta_graph(), None));
    }
    check_message(file, file, &GRAPH).map_err(|cause| {
        let hint = match wire::fields(file)
            .next()
            .map(|field| (field.number, field.payload))
        {
            Some((1, Payload::Number(..))) => {
                "; an ONNX model starts like this, a GraphDef does not"
            }
            _ if file.trim_ascii_start().starts_with(b"node") => {
                "; a GraphDef in text is named .pbtxt"
            }
            _ => "",
        };
        Error::new(cause + hint, None)
    })
}

fn check_message(file: &[u8], message: &[u8], shape: &Shape) -> Result<(), String> {
    let offset = |part| wire::offset(file, part);
    for field in wire::try_fields(message) {
        let field = field.map_err(|malformed| {
            let state = if malformed.is_cut_off {
                "cut off"
            } else {
                "malformed"
            };
            format!(
                "{} is {state} in the field that starts at byte {}",
                shape.name,
                offset(malformed.rest)
            )
        })?;
        if let Some((number, part)) = shape.parts.iter().find(|part| part.0 == field.number) {
            let wrong = || {
                format!(
                    "the field at byte {} should be {}",
                    offset(field.encoded),
                    part.name
                )
            };
            check_message(file, field.bytes_of(*number).ok_or_else(wrong)?, part)?;
        }
    }
    Ok(())
}
