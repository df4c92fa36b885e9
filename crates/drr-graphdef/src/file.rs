//! A whole GraphDef: finding its graphs, and writing it back around their changes.

use std::io::{self, BufWriter, Write};

use bytes::Bytes;
use drr_runtime::Driver;

use crate::error::{Error, quoted};
use crate::graph::export::Exporter;
use crate::graph::import::{self, Fault};
use crate::graph::input::InputNodes;
use crate::graph::{ir, updates};
use crate::proto::parse_text::{self, NodePositions};
use crate::proto::schema::{function_def, graph_def, library, map_entry, version_def};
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
    feeds: Option<Vec<String>>,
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

    /// Says which nodes of the main graph are fed besides its placeholders. Call it before
    /// rewriting: until then any node may be, so no rule goes round a node or reads a constant.
    ///
    /// A name is that of a node, or of one output such as `split:1`. It fails if there is no such.
    pub fn set_feeds(&mut self, names: &[impl AsRef<str>]) -> Result<(), Error> {
        let names = || names.iter().map(AsRef::as_ref);
        (self.graphs[0].set_feeds(names())).map_err(|message| Error::new(message, None))?;
        if names().next().is_some() {
            updates::find(&mut self.graphs);
        }
        self.feeds = Some(names().map(str::to_owned).collect());
        Ok(())
    }

    /// Lets the reports of `driver` agree with the output, at the cost of a run on a copy.
    ///
    /// If rules decompose only some updates of a variable, all of them are written as they were
    /// read. This finds those updates beforehand, so that no rule fires on them.
    pub fn rehearse(&mut self, driver: &Driver<'_, Graph>) -> Result<(), Error> {
        let mut copy = Self::from_binary(self.encoded.clone())?;
        if let Some(feeds) = &self.feeds {
            copy.set_feeds(feeds)?;
        }
        // Rewriting that does not end is for the real run to report.
        if copy
            .graphs
            .iter_mut()
            .all(|graph| driver.run(graph).is_ok())
        {
            let unfinished = updates::unfinished(&copy.graphs);
            (self.graphs.iter_mut()).for_each(|graph| graph.keep_updates(&unfinished));
        }
        Ok(())
    }

    /// How many more rewrites `driver` makes if only the placeholders are fed. It uses up the graph,
    /// so write that first.
    pub fn count_waiting_rewrites(mut self, driver: &Driver<'_, Graph>) -> u64 {
        let main = &mut self.graphs[0];
        let outcome = main
            .set_feeds(std::iter::empty())
            .ok()
            .and_then(|()| driver.run(main).ok());
        outcome.map_or(0, |report| report.rewrites())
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
        let mut places = NodePlaces::new([positions.graph, positions.functions].concat());
        let mut messages = vec![(encoded.clone(), false)];
        let mut producer = 0;
        for field in wire::fields(&encoded) {
            if let Some(versions) = field.bytes_of(graph_def::VERSIONS) {
                producer = wire::varint(versions, version_def::PRODUCER);
            } else if let Some(functions) = field.bytes_of(graph_def::LIBRARY) {
                let functions = wire::repeated(functions, library::FUNCTION);
                messages.extend(functions.map(|function| (encoded.slice_ref(function), true)));
            }
        }
        let mut graphs = Vec::new();
        for (message, is_function) in messages {
            let input = InputNodes::new(message, is_function, places.node_count());
            let graph =
                import::import(input, producer).map_err(|fault| locate(fault, &mut places))?;
            places.add_graph(graph.input().clone());
            graphs.push(graph);
        }
        updates::find(&mut graphs);
        ir::note_ignored_errors(&mut graphs);
        Ok(Self {
            encoded,
            graphs,
            places,
            feeds: None,
        })
    }

    /// Calls `write` with the pieces of each top-level field of the output.
    fn for_each_field(&self, mut write: impl FnMut(&[&[u8]]) -> io::Result<()>) -> io::Result<()> {
        let unfinished = updates::unfinished(&self.graphs);
        let export = |graph| Exporter::new(graph, &unfinished);
        let mut main = export(&self.graphs[0]);
        let mut functions = self.graphs[1..].iter().map(export);
        let mut nodes = Vec::new();
        for field in wire::fields(&self.encoded) {
            nodes.clear();
            if field.number == graph_def::NODE && main.encode_next(field.number, &mut nodes) {
                write(&[&nodes])?;
            } else if let Some(library) = field.bytes_of(graph_def::LIBRARY)
                && let Some(library) = edited_library(library, &mut functions)
            {
                write(&Vec::from_iter(library.pieces.iter().map(|piece| &**piece)))?;
            } else {
                write(&[field.encoded])?;
            }
        }
        Ok(())
    }
}

const BUFFER_SIZE: usize = 1 << 16;

/// The `library` field, if one of its functions changed.
fn edited_library<'a>(
    encoded: &'a [u8],
    exporters: &mut impl Iterator<Item = Exporter<'a>>,
) -> Option<Rope<'a>> {
    let mut content = Rope::default();
    let mut is_edited = false;
    for field in wire::fields(encoded) {
        if let Some(function) = field.bytes_of(library::FUNCTION)
            && let Some(exporter) = exporters.next().filter(Exporter::has_changes)
        {
            is_edited = true;
            content.push_message(library::FUNCTION, edited_function(function, exporter));
        } else {
            content.push(field.encoded);
        }
    }
    let mut field = Rope::default();
    field.push_message(graph_def::LIBRARY, content);
    is_edited.then_some(field)
}

fn edited_function<'a>(encoded: &'a [u8], mut exporter: Exporter<'_>) -> Rope<'a> {
    let mut content = Rope::default();
    let mut returns = 0..;
    for field in wire::fields(encoded) {
        let mut edited = Vec::new();
        if field.number == function_def::NODE_DEF {
            exporter.encode_next(field.number, &mut edited);
        } else if let Some(entry) = field.bytes_of(function_def::RET)
            && let Some(value) = returns.next().and_then(|index| exporter.returned(index))
        {
            wire::put_nested(&mut edited, field.number, |out| {
                wire::put_bytes(out, map_entry::KEY, wire::bytes(entry, map_entry::KEY));
                wire::put_bytes(out, map_entry::VALUE, &value);
            });
        }
        match edited.is_empty() {
            true => content.push(field.encoded),
            false => content.push(edited),
        }
    }
    content
}

fn locate(fault: Fault, places: &mut NodePlaces) -> Error {
    let Some(index) = fault.node else {
        let name = String::from_utf8_lossy(fault.input.function_name().unwrap_or_default());
        return Error::new(
            format!("function {}: {}", quoted(&name), fault.message),
            None,
        );
    };
    let position = fault.input.first_position + index;
    places.add_graph(fault.input);
    let place = places.get(position);
    Error::new(format!("{place}: {}", fault.message), place.position)
}
