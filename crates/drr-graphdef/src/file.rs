//! A whole GraphDef: finding its graphs, and writing it back around their changes.

use std::io::{self, BufWriter, Write};

use bytes::Bytes;

use crate::error::{Error, quoted};
use crate::graph::export::{self, Changes};
use crate::graph::import::{self, Fault, Source};
use crate::proto::parse_text::{self, NodePositions};
use crate::proto::schema::{function_def, graph_def, library, map_entry, op_def, version_def};
use crate::proto::wire::{self, Rope};
use crate::proto::{framing, print_text};
use crate::{Graph, NodePlaces};

/// A TensorFlow `GraphDef`: the main graph, the function library, and whatever else the file held.
pub struct GraphDef {
    /// The input, in the binary format.
    encoded: Bytes,
    /// The main graph, then the functions.
    graphs: Vec<Graph>,
    places: NodePlaces,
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

    /// The graphs, with the nodes that the positions in a driver's reports stand for.
    pub fn graphs_and_places(&mut self) -> (&mut [Graph], &NodePlaces) {
        (&mut self.graphs, &self.places)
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
        let mut graphs = Vec::new();
        let mut places = NodePlaces::new([positions.graph, positions.functions].concat());
        let producer = wire::varint(
            wire::bytes(&encoded, graph_def::VERSIONS),
            version_def::PRODUCER,
        );
        let functions = wire::repeated(&encoded, graph_def::LIBRARY)
            .flat_map(|functions| wire::repeated(functions, library::FUNCTION));
        for function in std::iter::once(None).chain(functions.map(Some)) {
            let nodes: Vec<_> = match function {
                None => wire::repeated(&encoded, graph_def::NODE).collect(),
                Some(function) => wire::repeated(function, function_def::NODE_DEF).collect(),
            };
            let shared = nodes.iter().map(|node| encoded.slice_ref(node));
            let first_position = places.add_graph(function.map(function_name), shared);
            let source = Source {
                file: &encoded,
                nodes,
                function,
                first_position,
                producer,
            };
            graphs.push(import::import(&source).map_err(|fault| locate(fault, &source, &places))?);
        }
        Ok(Self {
            encoded,
            graphs,
            places,
        })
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

fn locate(fault: Fault, source: &Source<'_>, places: &NodePlaces) -> Error {
    let Some(index) = fault.node else {
        let name = quoted(&source.function.map(function_name).unwrap_or_default());
        return Error::new(format!("function {name}: {}", fault.message), None);
    };
    let place = places.get(source.first_position + index);
    Error::new(format!("{place}: {}", fault.message), place.position)
}
