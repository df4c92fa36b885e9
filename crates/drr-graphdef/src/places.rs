//! Which node of the input a driver's position number stands for.

use std::fmt;

use bytes::Bytes;

use crate::error::{TextPosition, quoted};
use crate::proto::schema::node_def;
use crate::proto::wire;

/// The nodes of the input, by the [position](drr_runtime::Ir::position) of the ops that they are
/// or that replace them.
#[derive(Default)]
pub struct NodePlaces {
    nodes: Vec<Bytes>,
    /// Empty for a binary file.
    text_positions: Vec<TextPosition>,
    /// The name of each function, after the position of its first node.
    functions: Vec<(usize, String)>,
}

/// A node of the input. `Display` names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The node's name.
    pub node: String,
    /// The function that holds it, if the main graph does not.
    pub function: Option<String>,
    /// Where it starts, in a text file.
    pub position: Option<TextPosition>,
}

impl NodePlaces {
    pub(crate) fn new(text_positions: Vec<TextPosition>) -> Self {
        Self {
            text_positions,
            ..Self::default()
        }
    }

    /// Adds the nodes of the next graph, and returns the position of its first.
    pub(crate) fn add_graph(
        &mut self,
        function: Option<String>,
        nodes: impl Iterator<Item = Bytes>,
    ) -> usize {
        let first = self.nodes.len();
        self.functions.extend(function.map(|name| (first, name)));
        self.nodes.extend(nodes);
        first
    }

    /// The node at `position`.
    ///
    /// # Panics
    ///
    /// If `position` comes from another file.
    pub fn get(&self, position: usize) -> Place {
        let started = self
            .functions
            .partition_point(|&(first, _)| first <= position);
        Place {
            node: String::from_utf8_lossy(wire::bytes(&self.nodes[position], node_def::NAME))
                .into_owned(),
            function: self.functions[..started]
                .last()
                .map(|(_, name)| name.clone()),
            position: self.text_positions.get(position).copied(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.node.as_str() {
            "" => f.write_str("a node")?,
            name => write!(f, "node {}", quoted(name))?,
        }
        match &self.function {
            Some(function) => write!(f, " of function {}", quoted(function)),
            None => Ok(()),
        }
    }
}
