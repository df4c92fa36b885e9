//! From encoded nodes to a [`Graph`]: resolving the names of inputs.

use std::sync::Arc;

use drr_runtime::{Name, Type};
use rustc_hash::FxHashMap;

use super::input::InputNodes;
use super::{Graph, Kind, NodeId, OpId, Port, ValueId};
use crate::error::{quoted, text};
use crate::proto::schema::{function_def, map_entry, node_def};
use crate::proto::wire;

/// A fault in a node, by its index, or in the function around the nodes.
pub(crate) struct Fault {
    pub input: Arc<InputNodes>,
    pub node: Option<usize>,
    pub message: String,
}

/// `producer` is the version of the TensorFlow that wrote the file.
pub(crate) fn import(mut input: InputNodes, producer: u64) -> Result<Graph, Fault> {
    let indexed = input.index_names();
    let input = Arc::new(input);
    let fault = |node, message| Fault {
        input: input.clone(),
        node,
        message,
    };
    indexed.map_err(|(node, message)| fault(Some(node), message))?;
    let mut importer = Importer {
        graph: Graph::new(input.clone()),
        input: &input,
        arguments: FxHashMap::default(),
        unknown_outputs: FxHashMap::default(),
        ops: FxHashMap::default(),
        unknown_type: Type::unranked_tensor(Type::none()),
        connected: 0,
    };
    let in_node = |node: NodeId| move |message| fault(Some(node.index()), message);
    for node in importer.graph.input_nodes() {
        importer.declare_node(node).map_err(in_node(node))?;
    }
    importer.declare_arguments_and_caller();
    for node in importer.graph.input_nodes() {
        importer.connect(node).map_err(in_node(node))?;
    }
    if let Some(function) = input.function() {
        (importer.connect_returns(function)).map_err(|message| fault(None, message))?;
    }
    let mut graph = importer.graph;
    graph.infer_types(producer, importer.unknown_outputs.into_values().collect());
    graph.feed_everything();
    Ok(graph)
}

impl Graph {
    fn new(input: Arc<InputNodes>) -> Self {
        let caller = NodeId::at(input.count() + input.arguments().len());
        Self {
            nodes: Vec::with_capacity(caller.index() + 1),
            values: Vec::with_capacity(caller.index()),
            edges: Vec::with_capacity(caller.index()),
            input,
            caller,
            controls: Vec::new(),
            attributes: Vec::new(),
            ops: Vec::new(),
            built_ops: FxHashMap::default(),
            returns: Vec::new(),
            declared: FxHashMap::default(),
            bundles: FxHashMap::default(),
            updates: Vec::new(),
            has_frames: false,
            has_known_feeds: false,
            ignores_errors: false,
            rewrite: None,
        }
    }

    /// The nodes of the input, for the places of messages.
    pub(crate) fn input(&self) -> &Arc<InputNodes> {
        &self.input
    }
}

struct Importer<'a> {
    graph: Graph,
    input: &'a InputNodes,
    arguments: FxHashMap<&'a [u8], NodeId>,
    unknown_outputs: FxHashMap<(NodeId, Port), ValueId>,
    ops: FxHashMap<&'a [u8], OpId>,
    unknown_type: Type,
    /// The number of nodes that have their inputs.
    connected: usize,
}

impl<'a> Importer<'a> {
    fn declare_node(&mut self, node: NodeId) -> Result<(), String> {
        let name = wire::bytes(self.input.encoded(node), node_def::OP);
        let op = match self.ops.get(name) {
            Some(&op) => op,
            None if name.is_empty() => return Err("it has no op".to_owned()),
            None => {
                self.graph.has_frames |= matches!(name, b"Enter" | b"RefEnter");
                let op = self.graph.add_op(text(name, "its op")?);
                *self.ops.entry(name).or_insert(op)
            }
        };
        self.graph.add_node(Kind::Opaque, op, None);
        let outputs = (self.graph.signature(node)).map_or(&[][..], |signature| &signature.outputs);
        for (index, _) in (0..).zip(outputs) {
            (self.graph).add_output(node, Port::Index(index), self.unknown_type);
        }
        Ok(())
    }

    fn declare_arguments_and_caller(&mut self) {
        let op = self.graph.add_op("caller");
        let types = super::typing::argument_types(self.input.function().unwrap_or_default());
        for ty in types {
            let node = self.graph.add_node(Kind::Argument, op, None);
            self.graph.add_output(node, Port::Suffix(Name::new("")), ty);
            self.arguments.insert(self.input.name(node), node);
        }
        self.graph.add_node(Kind::Opaque, op, None);
    }

    fn connect(&mut self, node: NodeId) -> Result<(), String> {
        for input in wire::repeated(self.input.encoded(node), node_def::INPUT) {
            let connected = match input {
                [b'^', name @ ..] => self.find(name).map(|control| {
                    let graph = &mut self.graph;
                    graph.nodes[node].controls.push(graph.controls.len());
                    graph.controls.push(control);
                }),
                _ => self.resolve(input).map(|value| {
                    let edge = self.graph.add_input(node, value);
                    self.graph.link(edge, value);
                }),
            };
            connected.or_else(|cause| blame("input", input, &cause))?;
        }
        self.connected += 1;
        Ok(())
    }

    fn connect_returns(&mut self, function: &'a [u8]) -> Result<(), String> {
        for entry in wire::repeated(function, function_def::RET) {
            let result = wire::bytes(entry, map_entry::VALUE);
            let value = (self.resolve(result)).or_else(|cause| blame("result", result, &cause))?;
            let edge = self.graph.add_input(self.graph.caller, value);
            self.graph.link(edge, value);
            self.graph.returns.push(edge);
        }
        for entry in wire::repeated(function, function_def::CONTROL_RET) {
            let name = wire::bytes(entry, map_entry::VALUE);
            (self.find(name)).or_else(|cause| blame("control result", name, &cause))?;
        }
        Ok(())
    }

    fn find(&self, name: &[u8]) -> Result<NodeId, String> {
        // An input mostly names a node just before, whose name is in the cache, as the table is not.
        let mut recent = (self.connected.saturating_sub(4)..self.connected).map(NodeId::at);
        let node = recent
            .find(|&node| self.input.name(node) == name)
            .or_else(|| self.input.find(name))
            .or_else(|| self.arguments.get(name).copied());
        node.ok_or_else(|| {
            let name = quoted(&String::from_utf8_lossy(name));
            format!("is dangling: no node is named {name}")
        })
    }

    /// The value that `node:1` names, or in a function `node:output:0` or `argument`.
    fn resolve(&mut self, input: &[u8]) -> Result<ValueId, String> {
        let (name, suffix) = input.split_at(memchr::memchr(b':', input).unwrap_or(input.len()));
        // A node may share an argument's name, because only an argument is named without a suffix.
        let node = match self.arguments.get(name) {
            Some(&argument) if suffix.is_empty() => argument,
            _ => self.find(name)?,
        };
        let graph = &mut self.graph;
        let (op, signature) = (graph.op(node).name, graph.signature(node));
        let missing = || format!("names no output of the op {}", quoted(op));
        let suffix = str::from_utf8(suffix).map_err(|_| missing())?;
        let index = match (self.input.function(), signature) {
            _ if graph.nodes[node].kind == Kind::Argument && suffix.is_empty() => {
                return graph.outputs(node).next().ok_or_else(missing);
            }
            (None, _) if suffix.is_empty() => Some(0),
            (None, _) => Some(suffix[1..].parse().map_err(|_| missing())?),
            (Some(_), Some(signature)) => {
                let output = suffix.strip_suffix(":0").unwrap_or(suffix);
                let output = output.trim_start_matches(':');
                let mut outputs = (0..).zip(&signature.outputs);
                let found = outputs.find(|(_, known)| known.name == output);
                Some(found.ok_or_else(missing)?.0)
            }
            (Some(_), None) => None,
        };
        if let (Some(index), Some(_)) = (index, signature) {
            return graph.outputs(node).nth(index as usize).ok_or_else(missing);
        }
        let port = index.map_or_else(|| Port::Suffix(Name::new(suffix)), Port::Index);
        let add = || graph.add_value(node, port, self.unknown_type);
        Ok(*self.unknown_outputs.entry((node, port)).or_insert_with(add))
    }
}

fn blame<T>(subject: &str, name: &[u8], cause: &str) -> Result<T, String> {
    let name = quoted(&String::from_utf8_lossy(name));
    Err(format!("{subject} {name} {cause}"))
}
