//! The nodes of one graph as the file has them.

use std::hash::BuildHasher;

use bytes::Bytes;
use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::FxBuildHasher;

use super::{NodeId, Span};
use crate::error::{quoted, text};
use crate::proto::schema::{arg_def, function_def, graph_def, node_def, op_def};
use crate::proto::wire;

pub(crate) struct InputNodes {
    /// The whole file, or one `FunctionDef`.
    message: Bytes,
    is_function: bool,
    /// The number of nodes in the graphs before this one.
    pub first_position: usize,
    nodes: Vec<Span>,
    /// Those of the nodes, and then those of the arguments.
    names: Vec<Span>,
    by_name: HashTable<NodeId>,
}

impl InputNodes {
    pub fn new(message: Bytes, is_function: bool, first_position: usize) -> Self {
        let span = |part: &[u8]| {
            // An absent field is empty, and points elsewhere.
            let start = (part.first()).map_or(0, |_| wire::offset(&message, part));
            Span::of(start..start + part.len())
        };
        let field = match is_function {
            true => function_def::NODE_DEF,
            false => graph_def::NODE,
        };
        let (nodes, mut names): (Vec<_>, Vec<_>) = wire::repeated(&message, field)
            .map(|node| (span(node), span(wire::bytes(node, node_def::NAME))))
            .unzip();
        if is_function {
            let arguments = wire::repeated(signature(&message), op_def::INPUT_ARG);
            names.extend(arguments.map(|argument| span(wire::bytes(argument, arg_def::NAME))));
        }
        Self {
            by_name: HashTable::with_capacity(nodes.len()),
            message,
            is_function,
            first_position,
            nodes,
            names,
        }
    }

    /// Lets [`InputNodes::find`] find the nodes. An error has the index of the faulty one.
    pub(super) fn index_names(&mut self) -> Result<(), (usize, String)> {
        let name_of = |node: &NodeId| &self.message[self.names[node.index()].range()];
        let hash_of = |node: &NodeId| FxBuildHasher.hash_one(name_of(node));
        (0..self.nodes.len()).try_for_each(|index| {
            let node = NodeId::at(index);
            let name = name_of(&node);
            let is_namesake = |other: &NodeId| name_of(other) == name;
            let fault = match self.by_name.entry(hash_of(&node), is_namesake, hash_of) {
                _ if name.is_empty() => Err("it has no name".to_owned()),
                Entry::Occupied(_) => Err("duplicate name: an earlier node has it too".to_owned()),
                Entry::Vacant(entry) => text(name, "its name").map(|_| _ = entry.insert(node)),
            };
            fault.map_err(|message| (index, message))
        })
    }

    /// The number of nodes.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// The encoded `FunctionDef`, unless this is the main graph.
    pub fn function(&self) -> Option<&[u8]> {
        self.is_function.then_some(&self.message)
    }

    pub fn function_name(&self) -> Option<&[u8]> {
        Some(wire::bytes(signature(self.function()?), op_def::NAME))
    }

    pub fn name_at(&self, index: usize) -> &[u8] {
        &self.message[self.names[index].range()]
    }

    /// The name of a node or an argument.
    pub(super) fn name(&self, node: NodeId) -> &[u8] {
        self.name_at(node.index())
    }

    /// The `NodeDef`.
    pub(super) fn encoded(&self, node: NodeId) -> &[u8] {
        &self.message[self.nodes[node.index()].range()]
    }

    pub(super) fn arguments(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (self.nodes.len()..self.names.len()).map(NodeId::at)
    }

    pub(super) fn find(&self, name: &[u8]) -> Option<NodeId> {
        let is_it = |&node: &NodeId| self.name(node) == name;
        (self.by_name.find(FxBuildHasher.hash_one(name), is_it)).copied()
    }

    /// A node or an argument, in the words of a message.
    pub(super) fn describe(&self, node: NodeId) -> String {
        let quote = |name| quoted(&String::from_utf8_lossy(name));
        let noun = match node.index() < self.count() {
            true => "node",
            false => "argument",
        };
        let name = quote(self.name(node));
        match self.function_name() {
            Some(function) => format!("{noun} {name} of function {}", quote(function)),
            None => format!("{noun} {name}"),
        }
    }
}

/// The `OpDef` of an encoded `FunctionDef`.
pub(super) fn signature(function: &[u8]) -> &[u8] {
    wire::bytes(function, function_def::SIGNATURE)
}
