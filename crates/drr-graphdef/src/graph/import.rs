//! From encoded nodes to a [`Graph`]: resolving the names of inputs.

use bytes::Bytes;
use drr_runtime::{Name, StaticName, Type};
use rustc_hash::FxHashMap;

use super::{Graph, Kind, NodeId, Port, ValueId};
use crate::error::quoted;
use crate::ops::Signature;
use crate::proto::schema::{arg_def, function_def, map_entry, node_def, op_def};
use crate::proto::wire;

static FETCH: StaticName = StaticName::new("graphdef.fetch");
static ARGUMENT: StaticName = StaticName::new("graphdef.argument");

/// The parts of a file that make one graph.
pub(crate) struct Source<'a> {
    /// The buffer that the slices point into.
    pub file: &'a Bytes,
    pub nodes: Vec<&'a [u8]>,
    pub function: Option<&'a [u8]>,
    pub first_position: usize,
    /// The version of the TensorFlow that wrote the file.
    pub producer: u64,
}

/// A fault in a node, by its index in [`Source::nodes`], or in the function around them.
pub(crate) struct Fault {
    pub node: Option<usize>,
    pub message: String,
}

pub(crate) fn import(source: &Source<'_>) -> Result<Graph, Fault> {
    let mut importer = Importer {
        graph: Graph {
            nodes: Vec::with_capacity(source.nodes.len()),
            input_node_count: source.nodes.len(),
            first_position: source.first_position,
            is_function: source.function.is_some(),
            ..Graph::default()
        },
        file: source.file,
        nodes: FxHashMap::default(),
        arguments: FxHashMap::default(),
        unknown_outputs: FxHashMap::default(),
        ops: FxHashMap::default(),
        unknown_type: Type::unranked_tensor(Type::none()),
    };
    let in_node = |node| {
        move |message| Fault {
            node: Some(node),
            message,
        }
    };
    for (index, node) in source.nodes.iter().enumerate() {
        importer.declare_node(node).map_err(in_node(index))?;
    }
    if let Some(function) = source.function {
        importer.declare_arguments(function);
    }
    for (index, node) in source.nodes.iter().enumerate() {
        importer
            .connect(NodeId::at(index), node)
            .map_err(in_node(index))?;
    }
    if let Some(function) = source.function {
        importer
            .connect_returns(function)
            .map_err(|message| Fault {
                node: None,
                message,
            })?;
    }
    let mut graph = importer.graph;
    graph.infer_types(source.producer);
    graph.add_fetches();
    Ok(graph)
}

struct Importer<'a> {
    graph: Graph,
    file: &'a Bytes,
    nodes: FxHashMap<&'a str, NodeId>,
    arguments: FxHashMap<&'a str, NodeId>,
    unknown_outputs: FxHashMap<(NodeId, Port), ValueId>,
    ops: FxHashMap<&'a str, (Name, Option<&'static Signature>)>,
    unknown_type: Type,
}

impl<'a> Importer<'a> {
    fn declare_node(&mut self, encoded: &'a [u8]) -> Result<(), String> {
        let (mut name, mut op) = ("", "");
        for field in wire::fields(encoded) {
            if let Some(bytes) = field.bytes_of(node_def::NAME) {
                name = text(bytes, "its name")?;
            } else if let Some(bytes) = field.bytes_of(node_def::OP) {
                op = text(bytes, "its op")?;
            }
        }
        if name.is_empty() || op.is_empty() {
            return Err(format!(
                "it has no {}",
                if name.is_empty() { "name" } else { "op" }
            ));
        }
        let &mut (hidden_op, signature) = (self.ops.entry(op))
            .or_insert_with(|| (Name::new(&format!("graphdef.{op}")), Signature::of(op)));
        let node = self.graph.add_node(Kind::Opaque, hidden_op, None);
        if self.nodes.insert(name, node).is_some() {
            return Err("duplicate name: an earlier node has it too".to_owned());
        }
        self.graph.nodes[node].encoded = self.file.slice_ref(encoded);
        self.graph.nodes[node].signature = signature;
        self.graph.has_frames |= matches!(op, "Enter" | "RefEnter");
        for (index, _) in (0..).zip(signature.map_or(&[][..], |signature| &signature.outputs)) {
            self.graph
                .add_output(node, Port::Index(index), self.unknown_type);
        }
        Ok(())
    }

    fn declare_arguments(&mut self, function: &'a [u8]) {
        let signature = wire::bytes(function, function_def::SIGNATURE);
        let types = super::typing::argument_types(function);
        for (argument, ty) in wire::repeated(signature, op_def::INPUT_ARG).zip(types) {
            let name = wire::bytes(argument, arg_def::NAME);
            let node = self.graph.add_node(Kind::Argument, ARGUMENT.get(), None);
            self.graph.nodes[node].encoded = self.file.slice_ref(name);
            let port = Port::Suffix(Name::new(""));
            let value = self.graph.add_output(node, port, ty);
            self.unknown_outputs.insert((node, port), value);
            self.arguments
                .extend(str::from_utf8(name).map(|name| (name, node)));
        }
    }

    fn connect(&mut self, node: NodeId, encoded: &'a [u8]) -> Result<(), String> {
        for input in wire::repeated(encoded, node_def::INPUT) {
            let input = text(input, "an input")?;
            let in_input = |cause| format!("input {} {cause}", quoted(input));
            if let Some(name) = input.strip_prefix('^') {
                let control = self.find(name).map_err(in_input)?;
                self.graph.nodes[node].controls.push(control);
            } else {
                let value = self.resolve(input).map_err(in_input)?;
                self.graph.add_input(node, value, value);
            }
        }
        Ok(())
    }

    fn connect_returns(&mut self, function: &'a [u8]) -> Result<(), String> {
        for entry in wire::repeated(function, function_def::RET) {
            let result = text(wire::bytes(entry, map_entry::VALUE), "a result")?;
            let value = self
                .resolve(result)
                .map_err(|cause| format!("result {} {cause}", quoted(result)))?;
            let fetch = self.graph.add_node(Kind::Fetch, FETCH.get(), None);
            let edge = self.graph.add_input(fetch, value, value);
            self.graph.returns.push(edge);
        }
        for entry in wire::repeated(function, function_def::CONTROL_RET) {
            let name = text(wire::bytes(entry, map_entry::VALUE), "a control result")?;
            self.find(name)
                .map_err(|cause| format!("control result {} {cause}", quoted(name)))?;
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Result<NodeId, String> {
        let node = self.nodes.get(name).or_else(|| self.arguments.get(name));
        node.copied()
            .ok_or_else(|| format!("is dangling: no node is named {}", quoted(name)))
    }

    /// The value that `node:1` names, or in a function `node:output:0` or `argument`.
    fn resolve(&mut self, input: &str) -> Result<ValueId, String> {
        let (name, suffix) = input.split_at(input.find(':').unwrap_or(input.len()));
        // A node may share an argument's name, because only an argument is named without a suffix.
        let node = match self.arguments.get(name) {
            Some(&argument) if suffix.is_empty() => argument,
            _ => self.find(name)?,
        };
        let producer = &self.graph.nodes[node];
        let missing = || format!("names no output of the op {}", quoted(producer.op_name()));
        let index = match (self.graph.is_function, producer.signature) {
            (false, _) if suffix.is_empty() => Some(0),
            (false, _) => Some(suffix[1..].parse().map_err(|_| missing())?),
            (true, Some(signature)) => {
                let output = suffix
                    .strip_suffix(":0")
                    .unwrap_or(suffix)
                    .trim_start_matches(':');
                let found = (0..)
                    .zip(&signature.outputs)
                    .find(|(_, known)| known.name == output);
                Some(found.ok_or_else(missing)?.0)
            }
            (true, None) => None,
        };
        if let (Some(index), Some(_)) = (index, producer.signature) {
            return producer
                .outputs
                .get(index as usize)
                .copied()
                .ok_or_else(missing);
        }
        let port = index.map_or_else(|| Port::Suffix(Name::new(suffix)), Port::Index);
        let add = || self.graph.add_output(node, port, self.unknown_type);
        Ok(*self.unknown_outputs.entry((node, port)).or_insert_with(add))
    }
}

impl Graph {
    /// Gives a use to each output that has none, since a caller may fetch it.
    fn add_fetches(&mut self) {
        for value in (0..self.values.len()).map(ValueId::at) {
            if self.values[value].newest_use.is_none()
                && matches!(self.producer(value).kind, Kind::Op)
            {
                let fetch = self.add_node(Kind::Fetch, FETCH.get(), None);
                self.add_input(fetch, value, value);
            }
        }
    }
}

fn text<'a>(bytes: &'a [u8], subject: &str) -> Result<&'a str, String> {
    str::from_utf8(bytes).map_err(|_| format!("{subject} is not UTF-8"))
}
