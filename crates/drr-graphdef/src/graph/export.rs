//! From a [`Graph`] to encoded nodes: which new nodes are written, where, and under what names.

use std::borrow::Cow;
use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Graph, Kind, NodeId, Port, ValueId};
use crate::proto::schema::node_def;
use crate::proto::wire;

/// What differs from the input.
#[derive(Default)]
pub(crate) struct Changes {
    /// The encoded nodes that stand in place of an input node, by its index.
    pub nodes: FxHashMap<usize, Vec<Vec<u8>>>,
    /// The new value of a function's `ret` entry, by its index.
    pub returns: FxHashMap<usize, String>,
}

pub(crate) fn changes(graph: &Graph) -> Changes {
    let mut changes = Changes::default();
    let edited: Vec<NodeId> = (0..graph.input_node_count)
        .map(NodeId::at)
        .filter(|&node| graph.is_edited(node))
        .collect();
    let mut exporter = Exporter::new(graph, &edited);
    let groups: Vec<_> = edited.iter().map(|&node| exporter.schedule(node)).collect();
    exporter.name_new_nodes(groups.iter().flatten().copied());
    for (node, group) in edited.into_iter().zip(groups) {
        changes.nodes.insert(
            node.index(),
            group
                .into_iter()
                .map(|member| exporter.encode(member))
                .collect(),
        );
    }
    for (index, &edge) in graph.returns.iter().enumerate() {
        let value = graph.edges[edge].wired;
        if graph.is_respelled(value) {
            changes
                .returns
                .insert(index, exporter.spell(exporter.written_value(value)));
        }
    }
    changes
}

impl Graph {
    fn is_edited(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        matches!(node.kind, Kind::Forwarder(_))
            || node.has_edited_attributes
            || (node.inputs.iter().map(|&edge| &self.edges[edge]))
                .any(|edge| edge.wired != edge.declared || self.is_respelled(edge.wired))
    }

    /// In a function, an input names an output of its producer's op, which a rewrite may change.
    fn is_respelled(&self, value: ValueId) -> bool {
        self.is_function && matches!(self.producer(value).kind, Kind::Forwarder(_))
    }

    /// The one value that `node` passes on, if it is a forwarder that does nothing else.
    fn plain_source(&self, node: NodeId) -> Option<ValueId> {
        match &self.nodes[node].kind {
            Kind::Forwarder(sources) if self.nodes[node].controls.is_empty() => match sources[..] {
                [only] => Some(only),
                _ => None,
            },
            _ => None,
        }
    }

    /// `value`, past the new forwarders that need not be written.
    fn shortcut(&self, mut value: ValueId) -> ValueId {
        loop {
            let producer = self.values[value].producer;
            match self.plain_source(producer) {
                Some(source) if self.is_new(producer) => value = source,
                _ => return value,
            }
        }
    }

    /// The name of an input node or an argument.
    fn input_name(&self, index: usize) -> Cow<'_, str> {
        let node = &self.nodes[index];
        String::from_utf8_lossy(match node.kind {
            Kind::Argument => &node.encoded,
            _ => wire::bytes(&node.encoded, node_def::NAME),
        })
    }

    fn written_op(&self, node: NodeId) -> &'static str {
        match &self.nodes[node].kind {
            Kind::Forwarder(sources) => ["NoOp", "Identity", "IdentityN"][sources.len().min(2)],
            _ => self.nodes[node].op_name(),
        }
    }
}

struct Exporter<'a> {
    graph: &'a Graph,
    /// The new node that is written instead of a replaced one, under its name.
    heirs: FxHashMap<NodeId, NodeId>,
    is_scheduled: Vec<bool>,
    /// The names of the new nodes that are not heirs.
    names: FxHashMap<NodeId, String>,
}

impl<'a> Exporter<'a> {
    fn new(graph: &'a Graph, edited: &[NodeId]) -> Self {
        let mut exporter = Self {
            graph,
            heirs: FxHashMap::default(),
            is_scheduled: vec![false; graph.nodes.len()],
            names: FxHashMap::default(),
        };
        for &node in edited {
            let Some(source) = graph.plain_source(node) else {
                continue;
            };
            let heir = graph.values[graph.shortcut(source)].producer;
            if graph.nodes[heir].origin == node && graph.nodes[heir].outputs.len() == 1 {
                exporter.heirs.insert(node, heir);
                exporter.is_scheduled[heir.index()] = true;
            }
        }
        exporter
    }

    /// What stands in place of the input node `node`: the new nodes that it is the first to
    /// need, producers first, and then itself or its heir.
    fn schedule(&mut self, node: NodeId) -> Vec<NodeId> {
        let graph = self.graph;
        let mut group = Vec::new();
        let mut pending = vec![(self.heirs.get(&node).copied().unwrap_or(node), false)];
        while let Some((node, is_expanded)) = pending.pop() {
            if is_expanded {
                group.push(node);
                continue;
            }
            let is_last = group.is_empty() && pending.is_empty();
            if !is_last && std::mem::replace(&mut self.is_scheduled[node.index()], true) {
                continue;
            }
            pending.push((node, true));
            let inputs = graph
                .wired_inputs(node)
                .into_iter()
                .map(|value| graph.values[graph.shortcut(value)].producer);
            let needed = graph.nodes[node].controls.iter().copied().chain(inputs);
            pending.extend(
                needed
                    .rev()
                    .filter(|&other| graph.is_new(other))
                    .map(|other| (other, false)),
            );
        }
        group
    }

    /// A new node is `origin/Op`, with a number if that is taken.
    fn name_new_nodes(&mut self, nodes: impl Iterator<Item = NodeId>) {
        let graph = self.graph;
        let unnamed: Vec<_> = nodes.filter(|&node| !self.has_origin_name(node)).collect();
        if unnamed.is_empty() {
            return;
        }
        let mut taken: FxHashSet<_> = (0..graph.nodes.len())
            .filter(|&index| !graph.is_new(NodeId::at(index)))
            .map(|index| graph.input_name(index))
            .collect();
        let mut counts = FxHashMap::<_, usize>::default();
        for node in unnamed {
            let (origin, op) = (graph.nodes[node].origin, graph.written_op(node));
            let count = counts.entry((origin, op)).or_default();
            let name = loop {
                let mut name = format!("{}/{op}", graph.input_name(origin.index()));
                if *count > 0 {
                    let _ = write!(name, "_{count}");
                }
                *count += 1;
                if taken.insert(name.clone().into()) {
                    break name;
                }
            };
            self.names.insert(node, name);
        }
    }

    fn has_origin_name(&self, node: NodeId) -> bool {
        let origin = self.graph.nodes[node].origin;
        origin == node || self.heirs.get(&origin) == Some(&node)
    }

    fn name(&self, node: NodeId) -> Cow<'_, str> {
        match self.names.get(&node) {
            Some(name) => name.into(),
            None => self.graph.input_name(self.graph.nodes[node].origin.index()),
        }
    }

    /// The output of a written node that `value` is.
    fn written_value(&self, value: ValueId) -> ValueId {
        let value = self.graph.shortcut(value);
        let heir = self.heirs.get(&self.graph.values[value].producer);
        heir.map_or(value, |&heir| self.graph.nodes[heir].outputs[0])
    }

    fn spell(&self, value: ValueId) -> String {
        let producer = self.graph.producer(value);
        let name = self.name(self.graph.values[value].producer);
        match (self.graph.values[value].port, producer.signature) {
            (Port::Suffix(suffix), _) => format!("{name}{}", suffix.as_str()),
            (Port::Index(index), Some(signature)) if self.graph.is_function => {
                match producer.kind {
                    Kind::Forwarder(_) => format!("{name}:output:{index}"),
                    _ => format!("{name}:{}:0", signature.outputs[index as usize].name),
                }
            }
            (Port::Index(0), _) => name.into_owned(),
            (Port::Index(index), _) => format!("{name}:{index}"),
        }
    }

    fn encode(&self, id: NodeId) -> Vec<u8> {
        let graph = self.graph;
        let node = &graph.nodes[id];
        let mut out = Vec::with_capacity(256);
        wire::put_bytes(&mut out, node_def::NAME, self.name(id).as_bytes());
        wire::put_bytes(&mut out, node_def::OP, graph.written_op(id).as_bytes());
        for value in graph.wired_inputs(id) {
            wire::put_bytes(
                &mut out,
                node_def::INPUT,
                self.spell(self.written_value(value)).as_bytes(),
            );
        }
        for &control in &node.controls {
            wire::put_bytes(
                &mut out,
                node_def::INPUT,
                format!("^{}", self.name(control)).as_bytes(),
            );
        }
        let has_own_attributes = graph.is_new(id)
            || node.has_edited_attributes
            || matches!(node.kind, Kind::Forwarder(_));
        if has_own_attributes {
            graph.write_attributes(id, self.has_origin_name(id), &mut out);
        }
        if self.has_origin_name(id) {
            let last_written = if has_own_attributes {
                node_def::ATTR
            } else {
                node_def::INPUT
            };
            let fields = wire::fields(&graph.nodes[node.origin].encoded);
            for field in fields.filter(|field| field.number > last_written) {
                out.extend_from_slice(field.encoded);
            }
        }
        out
    }
}
