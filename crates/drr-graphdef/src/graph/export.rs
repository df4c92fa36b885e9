//! From a [`Graph`] to encoded nodes: which new nodes are written, where, and under what names.

use std::cell::RefCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::attributes::Encoder;
use super::updates::Group;
use super::{EdgeId, Graph, Kind, NodeId, Port, Span, ValueId, ValueList, narrow};
use crate::proto::schema::node_def;
use crate::proto::wire;

/// Encodes what differs from the input, one input node at a time.
pub(crate) struct Exporter<'a> {
    pub(super) graph: &'a Graph,
    /// The decomposed updates that are written as they were read after all.
    restored: FxHashSet<NodeId>,
    /// The new node that is written instead of a replaced one, under its name.
    heirs: FxHashMap<NodeId, NodeId>,
    /// The nodes to encode, in order.
    schedule: Vec<NodeId>,
    /// Each edited input node, with the part of `schedule` that stands in its place.
    runs: VecDeque<(NodeId, Span)>,
    /// The number of input nodes that have had their turn.
    passed: usize,
    /// For each new node that is scheduled, the number at the end of its name.
    numbers: Vec<Option<NameNumber>>,
    encoder: RefCell<Encoder<'a>>,
}

type NameNumber = std::num::NonZeroU32;

impl<'a> Exporter<'a> {
    /// The updates of the `unfinished` groups stay as they were.
    pub fn new(graph: &'a Graph, unfinished: &FxHashMap<Group, String>) -> Self {
        let restored = (graph.updates.iter())
            .filter(|update| graph.nodes[update.node].is_locked)
            .filter(|update| unfinished.contains_key(&update.group));
        let mut exporter = Self {
            graph,
            restored: restored.map(|update| update.node).collect(),
            heirs: FxHashMap::default(),
            schedule: Vec::new(),
            runs: VecDeque::new(),
            passed: 0,
            encoder: RefCell::default(),
            numbers: vec![None; graph.nodes.len() - graph.caller.index() - 1],
        };
        let is_edited = |&node: &NodeId| exporter.is_edited(node);
        let edited: Vec<_> = graph.input_nodes().filter(is_edited).collect();
        for &node in &edited {
            exporter.find_heir(node);
        }
        let mut pending = Vec::new();
        for &node in &edited {
            let start = exporter.schedule.len();
            exporter.schedule(node, &mut pending);
            (exporter.runs).push_back((node, Span::of(start..exporter.schedule.len())));
        }
        exporter.number_new_nodes();
        exporter
    }

    /// Whether any node differs from the input.
    pub fn has_changes(&self) -> bool {
        !self.schedule.is_empty()
    }

    /// Appends the nodes that stand in place of the next input node, each as `field`, unless that
    /// node is unchanged.
    pub fn encode_next(&mut self, field: u32, out: &mut Vec<u8>) -> bool {
        let next = NodeId::at(self.passed);
        self.passed += 1;
        let Some((_, run)) = self.runs.pop_front_if(|run| run.0 == next) else {
            return false;
        };
        for &node in &self.schedule[run.range()] {
            wire::put_nested(out, field, |out| self.encode(node, out));
        }
        true
    }

    /// The new value of a function's `ret` entry at `index`, if it changes.
    pub fn returned(&self, index: usize) -> Option<Vec<u8>> {
        let value = self.graph.edges[*self.graph.returns.get(index)?].wired;
        self.is_respelled(value).then(|| {
            let mut text = Vec::new();
            self.spell(value, &mut text);
            text
        })
    }

    pub(super) fn kind(&self, node: NodeId) -> Kind {
        let entry = &self.graph.nodes[node];
        match entry.is_locked && self.restored.contains(&node) {
            true => Kind::Op,
            false => entry.kind,
        }
    }

    /// Whether `node` is an input node with its own op and control inputs.
    pub(super) fn is_original(&self, node: NodeId) -> bool {
        !self.graph.is_new(node) && !matches!(self.kind(node), Kind::Forwarder | Kind::Unlock)
    }

    fn is_edited(&self, node: NodeId) -> bool {
        let graph = self.graph;
        let is_rewired = |edge: EdgeId| {
            let wired = graph.edges[edge].wired;
            wired != graph.declared_value(edge) || self.is_respelled(wired)
        };
        !self.is_original(node)
            || graph.nodes[node].has_edited_attributes
            || (graph.nodes[node].inputs.range().map(EdgeId::at)).any(is_rewired)
    }

    /// In a function, an input names an output of its producer's op, which a rewrite may change.
    fn is_respelled(&self, value: ValueId) -> bool {
        let graph = self.graph;
        graph.input.function().is_some() && self.kind(graph.producer(value)) == Kind::Forwarder
    }

    pub(super) fn data_inputs(&self, node: NodeId) -> ValueList {
        match self.is_original(node) {
            true => (self.graph.inputs(node).iter().map(|edge| edge.wired)).collect(),
            false => self.graph.wired_inputs(node),
        }
    }

    /// The one value that `node` passes on, if it is a forwarder that does nothing else.
    fn plain_source(&self, node: NodeId) -> Option<ValueId> {
        let (graph, entry) = (self.graph, &self.graph.nodes[node]);
        (entry.kind == Kind::Forwarder && entry.controls.len == 0 && entry.outputs.len == 1)
            .then(|| graph.values[graph.outputs(node).next()?].replacement)?
    }

    /// `value`, past the new forwarders that need not be written.
    fn shortcut(&self, mut value: ValueId) -> ValueId {
        loop {
            let producer = self.graph.producer(value);
            match self.plain_source(producer) {
                Some(source) if self.graph.is_new(producer) => value = source,
                _ => return value,
            }
        }
    }

    /// The node that a control edge from `node` comes from once it is written.
    fn written_control(&self, node: NodeId) -> NodeId {
        let graph = self.graph;
        (self.plain_source(node).filter(|_| graph.is_new(node)))
            .map(|source| graph.producer(self.shortcut(source)))
            .filter(|&source| graph.is_new(source))
            .unwrap_or(node)
    }

    fn find_heir(&mut self, node: NodeId) {
        let graph = self.graph;
        if let Some(source) = self.plain_source(node) {
            let heir = graph.producer(self.shortcut(source));
            if graph.nodes[heir].origin == node && graph.nodes[heir].outputs.len == 1 {
                self.heirs.insert(node, heir);
                *self.number_mut(heir) = Some(NameNumber::MIN);
            }
        }
    }

    fn number_mut(&mut self, node: NodeId) -> &mut Option<NameNumber> {
        &mut self.numbers[node.index() - self.graph.caller.index() - 1]
    }

    /// Schedules the new nodes that the input node `node` is the first to need, producers first,
    /// and then itself or its heir.
    fn schedule(&mut self, node: NodeId, pending: &mut Vec<(NodeId, bool)>) {
        let graph = self.graph;
        let last = self.heirs.get(&node).copied().unwrap_or(node);
        pending.push((last, false));
        while let Some((node, is_expanded)) = pending.pop() {
            if is_expanded {
                self.schedule.push(node);
                continue;
            }
            let is_last = pending.is_empty();
            if !is_last && self.number_mut(node).replace(NameNumber::MIN).is_some() {
                continue;
            }
            pending.push((node, true));
            let controls = match self.is_original(node) {
                true => &[],
                false => graph.controls(node),
            };
            let controls = controls.iter().map(|&other| self.written_control(other));
            let inputs = self.data_inputs(node).into_iter();
            let needed = controls.chain(inputs.map(|value| graph.producer(self.shortcut(value))));
            let needed = needed.rev().filter(|&other| graph.is_new(other));
            pending.extend(needed.map(|other| (other, false)));
        }
    }

    /// A new node is `origin/Op`, with a number if that is taken. No op has a slash in its name, so
    /// only the nodes of one origin and those of the input can clash.
    fn number_new_nodes(&mut self) {
        let graph = self.graph;
        let mut unnamed = self.schedule.clone();
        unnamed.retain(|&node| !self.has_origin_name(node));
        unnamed.sort_by_key(|&node| graph.nodes[node].origin);
        let taken = self.names_that_may_clash();
        let mut name = Vec::new();
        for nodes in unnamed.chunk_by(|&a, &b| graph.nodes[a].origin == graph.nodes[b].origin) {
            let mut counts = SmallVec::<[(&str, usize); 16]>::new();
            for &node in nodes {
                let op = self.written_op(node);
                let place = counts.iter().position(|&(other, _)| other == op);
                let place = place.unwrap_or_else(|| {
                    counts.push((op, 0));
                    counts.len() - 1
                });
                loop {
                    counts[place].1 += 1;
                    *self.number_mut(node) = NameNumber::new(narrow(counts[place].1));
                    if taken.is_empty() {
                        break;
                    }
                    name.clear();
                    self.name(node, &mut name);
                    if !taken.contains(&name[..]) {
                        break;
                    }
                }
            }
        }
    }

    /// The names of the input that are another node's, a slash and one more word. They are few.
    fn names_that_may_clash(&self) -> FxHashSet<&'a [u8]> {
        let input = &*self.graph.input;
        let may_clash = |name: &&[u8]| {
            memchr::memrchr(b'/', name).is_some_and(|slash| input.find(&name[..slash]).is_some())
        };
        let nodes = self.graph.input_nodes().chain(input.arguments());
        let nodes = nodes.take_while(|_| self.has_changes());
        nodes
            .map(|node| input.name(node))
            .filter(may_clash)
            .collect()
    }

    pub(super) fn has_origin_name(&self, node: NodeId) -> bool {
        let origin = self.graph.nodes[node].origin;
        origin == node || self.heirs.get(&origin) == Some(&node)
    }

    fn written_op(&self, node: NodeId) -> &'static str {
        let entry = &self.graph.nodes[node];
        let passing = |count: usize| ["NoOp", "Identity", "IdentityN"][count.min(2)];
        match self.kind(node) {
            Kind::Forwarder => passing(entry.outputs.len()),
            Kind::Gate => passing(entry.inputs.len()),
            Kind::Mutex => "MutexV2",
            Kind::Lock => "MutexLock",
            Kind::Unlock => "ConsumeMutexLock",
            _ => self.graph.op(node).name,
        }
    }

    pub(super) fn name(&self, node: NodeId, out: &mut Vec<u8>) {
        let graph = self.graph;
        out.extend_from_slice(graph.input.name(graph.nodes[node].origin));
        if !self.has_origin_name(node) {
            out.push(b'/');
            out.extend_from_slice(self.written_op(node).as_bytes());
            let number = self.numbers[node.index() - graph.caller.index() - 1];
            if let Some(number @ 2..) = number.map(NameNumber::get) {
                out.push(b'_');
                out.extend_from_slice(itoa::Buffer::new().format(number - 1).as_bytes());
            }
        }
    }

    /// The output of a written node that `value` is.
    fn spell(&self, value: ValueId, out: &mut Vec<u8>) {
        let graph = self.graph;
        let value = &graph.values[self.shortcut(value)];
        let producer = *self.heirs.get(&value.producer).unwrap_or(&value.producer);
        self.name(producer, out);
        let mut buffer = itoa::Buffer::new();
        let parts = match (value.port, graph.signature(producer)) {
            (Port::Suffix(suffix), _) => [suffix.as_str(), "", ""],
            (Port::Index(index), Some(signature)) if graph.input.function().is_some() => {
                match self.kind(producer) {
                    Kind::Forwarder => [":output:", buffer.format(index), ""],
                    _ => [":", signature.outputs[index as usize].name, ":0"],
                }
            }
            (Port::Index(0), _) => return,
            (Port::Index(index), _) => [":", buffer.format(index), ""],
        };
        for part in parts {
            out.extend_from_slice(part.as_bytes());
        }
    }

    fn encode(&self, node: NodeId, out: &mut Vec<u8>) {
        let graph = self.graph;
        wire::put_nested(out, node_def::NAME, |out| self.name(node, out));
        wire::put_bytes(out, node_def::OP, self.written_op(node).as_bytes());
        for value in self.data_inputs(node) {
            wire::put_nested(out, node_def::INPUT, |out| self.spell(value, out));
        }
        let origin = graph.input.encoded(graph.nodes[node].origin);
        if self.is_original(node) {
            let inputs = wire::repeated(origin, node_def::INPUT);
            for control in inputs.filter(|input| input.starts_with(b"^")) {
                wire::put_bytes(out, node_def::INPUT, control);
            }
        } else {
            self.encode_controls(node, out);
        }
        let mut last_written = node_def::INPUT;
        if !self.is_original(node) || graph.nodes[node].has_edited_attributes {
            self.encode_attributes(node, &mut self.encoder.borrow_mut(), out);
            last_written = node_def::ATTR;
        }
        if self.has_origin_name(node) {
            for field in wire::fields(origin).filter(|field| field.number > last_written) {
                out.extend_from_slice(field.encoded);
            }
        }
    }

    fn encode_controls(&self, node: NodeId, out: &mut Vec<u8>) {
        let mut controls = self.graph.controls(node).iter();
        let output = match self.kind(node) {
            Kind::Lock => Some(":resource:0"),
            Kind::Unlock => Some(":mutex_lock:0"),
            _ => None,
        };
        if let Some(output) = output
            && let Some(&source) = controls.next()
        {
            wire::put_nested(out, node_def::INPUT, |out| {
                self.name(source, out);
                if self.graph.input.function().is_some() {
                    out.extend_from_slice(output.as_bytes());
                }
            });
        }
        for &control in controls {
            wire::put_nested(out, node_def::INPUT, |out| {
                out.push(b'^');
                self.name(self.written_control(control), out);
            });
        }
    }
}
