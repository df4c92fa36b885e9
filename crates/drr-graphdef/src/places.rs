//! Which node of the input a driver's position number stands for.

use std::fmt;
use std::sync::Arc;

use crate::error::{TextPosition, quoted};
use crate::graph::input::InputNodes;

/// The nodes of the input, by the [position](drr_runtime::Ir::position) of the ops that they are
/// or that replace them.
#[derive(Clone, Default)]
pub struct NodePlaces {
    graphs: Vec<Arc<InputNodes>>,
    /// Empty for a binary file.
    text_positions: Vec<TextPosition>,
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

    pub(crate) fn add_graph(&mut self, nodes: Arc<InputNodes>) {
        self.graphs.push(nodes);
    }

    pub(crate) fn node_count(&self) -> usize {
        (self.graphs.last()).map_or(0, |last| last.first_position + last.count())
    }

    /// The node at `position`.
    ///
    /// # Panics
    ///
    /// If `position` comes from another file.
    pub fn get(&self, position: usize) -> Place {
        let started = (self.graphs).partition_point(|graph| graph.first_position <= position);
        let graph = &self.graphs[started - 1];
        let text = |name| String::from_utf8_lossy(name).into_owned();
        Place {
            node: text(graph.name_at(position - graph.first_position)),
            function: graph.function_name().map(text),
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
