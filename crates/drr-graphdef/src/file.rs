//! A whole GraphDef: finding its graphs, and writing it back around their changes.

use std::fmt;
use std::io::{self, BufWriter, Write};

use bytes::Bytes;

use crate::Graph;
use crate::error::{Error, TextPosition, quoted};
use crate::graph::export::{self, Changes};
use crate::graph::import::{self, Fault, Source};
use crate::proto::parse_text::{self, NodePositions};
use crate::proto::schema::{
    function_def, graph_def, library, map_entry, node_def, op_def, version_def,
};
use crate::proto::wire::{self, Rope};
use crate::proto::{framing, print_text};

/// A TensorFlow `GraphDef`: the main graph, the function library, and whatever else the file held.
pub struct GraphDef {
    /// The input, in the binary format.
    encoded: Bytes,
    /// The main graph, then the functions.
    graphs: Vec<Graph>,
    outlines: Vec<Outline>,
    /// Where each node stood in a text file, by its position number.
    positions: Vec<TextPosition>,
}

struct Outline {
    function: Option<String>,
    first_position: usize,
}

/// Which node of the input an op is or comes from. `Display` names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The node's name.
    pub node: String,
    /// The function that holds it, if the main graph does not.
    pub function: Option<String>,
    /// Where it starts, in a text file.
    pub position: Option<TextPosition>,
}

impl GraphDef {
    /// Reads the binary format of a `.pb` file. It keeps the buffer and copies no large constant.
    pub fn from_binary(encoded: impl Into<Bytes>) -> Result<Self, Error> {
        Self::read(encoded.into(), NodePositions::default())
    }

    /// Reads the text format of a `.pbtxt` file.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let converted = parse_text::to_binary(text)?;
        Self::read(converted.encoded.into(), converted.positions)
    }

    /// The main graph, then each function of the library.
    pub fn graphs(&self) -> &[Graph] {
        &self.graphs
    }

    /// The graphs, for a driver to rewrite.
    pub fn graphs_mut(&mut self) -> &mut [Graph] {
        &mut self.graphs
    }

    /// The node that a position in a driver's report or error stands for.
    ///
    /// # Panics
    ///
    /// If `position` does not come from one of [`GraphDef::graphs`].
    pub fn place(&self, position: usize) -> Place {
        let index = self
            .outlines
            .partition_point(|outline| outline.first_position <= position)
            - 1;
        let outline = &self.outlines[index];
        Place {
            node: self.graphs[index]
                .input_name(position - outline.first_position)
                .into_owned(),
            function: outline.function.clone(),
            position: self.positions.get(position).copied(),
        }
    }

    /// Writes the binary format. Whatever no rule touched is written as the bytes that were read.
    pub fn write_binary(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(BUFFER_SIZE, out);
        self.for_each_field(|pieces| pieces.iter().try_for_each(|piece| out.write_all(piece)))?;
        out.flush()
    }

    /// Writes the text format, laid out as TensorFlow does.
    ///
    /// It fails with [`io::ErrorKind::InvalidData`] on a field that is malformed or has no known name.
    pub fn write_text(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(BUFFER_SIZE, out);
        self.for_each_field(|pieces| match pieces {
            [whole] => print_text::print(whole, &mut out),
            _ => print_text::print(&pieces.concat(), &mut out),
        })?;
        out.flush()
    }

    fn read(encoded: Bytes, positions: NodePositions) -> Result<Self, Error> {
        framing::check(&encoded)?;
        let mut file = Self {
            encoded: encoded.clone(),
            graphs: Vec::new(),
            outlines: Vec::new(),
            positions: [positions.graph, positions.functions].concat(),
        };
        let producer = wire::varint(
            wire::bytes(&encoded, graph_def::VERSIONS),
            version_def::PRODUCER,
        );
        let functions = wire::repeated(&encoded, graph_def::LIBRARY)
            .flat_map(|functions| wire::repeated(functions, library::FUNCTION));
        let mut first_position = 0;
        for function in std::iter::once(None).chain(functions.map(Some)) {
            let nodes = match function {
                None => wire::repeated(&encoded, graph_def::NODE).collect(),
                Some(function) => wire::repeated(function, function_def::NODE_DEF).collect(),
            };
            let source = Source {
                file: &encoded,
                nodes,
                function,
                first_position,
                producer,
            };
            let graph = import::import(&source).map_err(|fault| file.error(&source, fault))?;
            file.graphs.push(graph);
            file.outlines.push(Outline {
                function: function.map(function_name),
                first_position,
            });
            first_position += source.nodes.len();
        }
        Ok(file)
    }

    fn error(&self, source: &Source<'_>, fault: Fault) -> Error {
        let function = source.function.map(function_name);
        let Some(index) = fault.node else {
            let name = quoted(&function.unwrap_or_default());
            return Error::new(format!("function {name}: {}", fault.message), None);
        };
        let place = Place {
            node: String::from_utf8_lossy(wire::bytes(source.nodes[index], node_def::NAME))
                .into_owned(),
            function,
            position: self.positions.get(source.first_position + index).copied(),
        };
        Error::new(format!("{place}: {}", fault.message), place.position)
    }

    /// Calls `write` with the pieces of each top-level field of the output.
    fn for_each_field(&self, mut write: impl FnMut(&[Bytes]) -> io::Result<()>) -> io::Result<()> {
        let mut main = export::changes(&self.graphs[0]);
        let mut functions = self.graphs[1..].iter().map(export::changes);
        let mut indices = 0..;
        for field in wire::fields(&self.encoded) {
            let replacement =
                (field.number == graph_def::NODE).then(|| main.nodes.remove(&indices.next()?));
            let library = field
                .bytes_of(graph_def::LIBRARY)
                .and_then(|library| self.edited_library(library, &mut functions));
            if let Some(nodes) = replacement.flatten() {
                write(&[wire::repeated_field(graph_def::NODE, &nodes).into()])?;
            } else if let Some(library) = library {
                write(&library.pieces)?;
            } else {
                write(&[self.encoded.slice_ref(field.encoded)])?;
            }
        }
        Ok(())
    }

    /// The `library` field, if one of its functions changed.
    fn edited_library(
        &self,
        encoded: &[u8],
        changes: &mut impl Iterator<Item = Changes>,
    ) -> Option<Rope> {
        let mut content = Rope::default();
        let mut is_edited = false;
        for field in wire::fields(encoded) {
            let function = field
                .bytes_of(library::FUNCTION)
                .and_then(|function| Some((function, changes.next()?)));
            match function {
                Some((function, changes)) if !changes.nodes.is_empty() => {
                    is_edited = true;
                    content
                        .push_message(library::FUNCTION, self.edited_function(function, changes));
                }
                _ => content.push(self.encoded.slice_ref(field.encoded)),
            }
        }
        let mut field = Rope::default();
        field.push_message(graph_def::LIBRARY, content);
        is_edited.then_some(field)
    }

    fn edited_function(&self, encoded: &[u8], mut changes: Changes) -> Rope {
        let mut content = Rope::default();
        let (mut node_indices, mut return_indices) = (0.., 0..);
        for field in wire::fields(encoded) {
            let replacement = match field.number {
                function_def::NODE_DEF => node_indices
                    .next()
                    .and_then(|index| changes.nodes.remove(&index)),
                function_def::RET => return_indices.next().and_then(|index| {
                    let value = changes.returns.remove(&index)?;
                    let key = wire::bytes(field.bytes_of(function_def::RET)?, map_entry::KEY);
                    let mut entry = Vec::new();
                    wire::put_bytes(&mut entry, map_entry::KEY, key);
                    wire::put_bytes(&mut entry, map_entry::VALUE, value.as_bytes());
                    Some(vec![entry])
                }),
                _ => None,
            };
            match replacement {
                Some(messages) => content.push(wire::repeated_field(field.number, &messages)),
                None => content.push(self.encoded.slice_ref(field.encoded)),
            }
        }
        content
    }
}

const BUFFER_SIZE: usize = 1 << 16;

fn function_name(function: &[u8]) -> String {
    let signature = wire::bytes(function, function_def::SIGNATURE);
    String::from_utf8_lossy(wire::bytes(signature, op_def::NAME)).into_owned()
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {}", quoted(&self.node))?;
        match &self.function {
            Some(function) => write!(f, " of function {}", quoted(function)),
            None => Ok(()),
        }
    }
}
