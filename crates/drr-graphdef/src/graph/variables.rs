//! Which handles of a file may name the same variable.
//!
//! Values that a handle can pass between are put in one set, across functions. That is coarse, but
//! takes linear time. Values that are not handles get sets too, and nobody asks about those.

use drr_runtime::Type;
use rustc_hash::FxHashMap;

use super::calls::{Calls, Wiring};
use super::{Graph, Kind, NodeId, Port, ValueId, narrow};
use crate::node_def::Attributes;
use crate::ops::HandleRole;
use crate::proto::schema::{attr_value, function_def, map_entry};
use crate::proto::wire;
use crate::values::data_type::DataType;

/// The `shared_name` that makes a new variable each time.
const ANONYMOUS: &[u8] = b"cd2c89b7-88b7-44c8-ad83-06c2a9158347";

/// A value of any graph of the file.
pub(super) type Slot = usize;

pub(super) struct Variables<'a> {
    pub graphs: &'a [Graph],
    pub calls: Calls<'a>,
    first_slots: Vec<Slot>,
    pub aliases: Sets,
    /// By slot.
    pub sources: Vec<Source>,
}

/// Where a value comes from, besides the other values of its set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Known,
    /// A caller feeds it, with a handle to any variable.
    Fed,
    /// A node computes it in some way.
    Unknown,
}

/// What a node does to the variable that one of its inputs may be a handle to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// It reads the variable, or hands it on within its set.
    Harmless,
    /// It is an update that rules can see.
    Update,
    Assign,
    Unknown,
}

impl<'a> Variables<'a> {
    pub fn of(graphs: &'a [Graph]) -> Self {
        let mut count = 0;
        let first_slots = graphs.iter().map(|graph| {
            count += graph.values.len();
            count - graph.values.len()
        });
        let mut variables = Self {
            graphs,
            calls: Calls::of(graphs),
            first_slots: first_slots.collect(),
            aliases: Sets::new(count),
            sources: vec![Source::Known; count],
        };
        let mut by_name = FxHashMap::default();
        for (index, graph) in graphs.iter().enumerate() {
            for value in graph.input_values() {
                let slot = variables.slot(index, value);
                if let Some(name) = graph.variable_name(value) {
                    variables
                        .aliases
                        .join(slot, *by_name.entry(name).or_insert(slot));
                } else if variables.follow_output(index, value).is_none() {
                    variables.sources[slot] = Source::Unknown;
                }
                if graph.is_fed_handle(value) {
                    variables.sources[slot] = Source::Fed;
                }
            }
        }
        (1..graphs.len()).for_each(|function| variables.follow_arguments(function));
        variables
    }

    pub fn slot(&self, graph: usize, value: ValueId) -> Slot {
        self.first_slots[graph] + value.index()
    }

    /// Each input of the input node `node`, with what happens to it.
    pub fn accesses(&self, index: usize, node: NodeId) -> impl Iterator<Item = (Slot, Access)> {
        let graph = &self.graphs[index];
        let inputs = graph.inputs(node);
        let call = self.calls.at(index, node);
        let passed = call.map_or(0..0, |call| call.passed_inputs(inputs.len()));
        inputs.iter().enumerate().map(move |(place, edge)| {
            let access = match graph.op(node).handle_role {
                HandleRole::Assigns if place == 0 => Access::Assign,
                HandleRole::Updates if graph.nodes[node].kind != Kind::Opaque => {
                    match DataType::of(graph.values[edge.wired].ty) {
                        Some(DataType::RESOURCE) => Access::Update,
                        _ => Access::Harmless,
                    }
                }
                HandleRole::Assigns | HandleRole::Updates => Access::Unknown,
                HandleRole::Unknown if !passed.contains(&place) => Access::Unknown,
                _ => Access::Harmless,
            };
            (self.slot(index, edge.wired), access)
        })
    }

    /// Those of `handles` whose variables all have one declared type, with the type of a handle to
    /// them. A function's arguments seldom state it.
    pub fn declared_types(&self, handles: Vec<(usize, ValueId)>) -> Vec<(usize, ValueId, Type)> {
        let mut types = FxHashMap::<Slot, Option<Type>>::default();
        for (index, graph) in self
            .graphs
            .iter()
            .enumerate()
            .filter(|_| !handles.is_empty())
        {
            for value in graph.input_values() {
                let (slot, node) = (self.slot(index, value), graph.producer(value));
                let is_foreign = self.sources[slot] != Source::Known
                    || graph.nodes[node].kind == Kind::Argument
                        && self.calls.callers[index].is_empty();
                if is_foreign || graph.op(node).handle_role == HandleRole::Creates {
                    let ty = Some(graph.values[value].ty).filter(|_| !is_foreign);
                    let known = types.entry(self.aliases.find(slot)).or_insert(ty);
                    known.take_if(|known| Some(*known) != ty);
                }
            }
        }
        let declared = |(index, handle)| {
            let ty = *types.get(&self.aliases.find(self.slot(index, handle)))?;
            Some((index, handle, ty?))
        };
        handles.into_iter().filter_map(declared).collect()
    }

    /// Joins an output to the values that it is a copy of, or fails if it is none.
    fn follow_output(&mut self, index: usize, value: ValueId) -> Option<()> {
        let graph = &self.graphs[index];
        let (node, port) = (graph.producer(value), graph.values[value].port);
        let (slot, inputs) = (self.slot(index, value), graph.inputs(node));
        let nth_input = || inputs.get(port.list_index()?).map(std::slice::from_ref);
        let copied = match (graph.op(node).handle_role, self.calls.at(index, node)) {
            _ if graph.nodes[node].kind == Kind::Argument => &[],
            (HandleRole::Creates, _) => &[],
            (HandleRole::Forwards | HandleRole::Placeholder, _) => inputs.get(..1).unwrap_or(&[]),
            (HandleRole::Merges, _) if port == Port::Index(0) => inputs,
            (HandleRole::ForwardsEach, _) => nth_input()?,
            (_, Some(call)) if call.returns_results() && call.wiring != Wiring::Loop => {
                for &(callee, _) in &call.callees {
                    let result = self.calls.result(callee, port)?;
                    self.aliases.join(slot, self.slot(callee, result));
                }
                &[]
            }
            (_, Some(call)) if call.wiring == Wiring::Loop => nth_input()?,
            _ => return None,
        };
        for edge in copied {
            self.aliases.join(slot, self.slot(index, edge.wired));
        }
        Some(())
    }

    /// Joins the arguments of `function` to what each caller passes. If nothing calls it, the
    /// format says that they differ unless they have the same `resource_arg_unique_id`.
    fn follow_arguments(&mut self, function: usize) {
        let graph = &self.graphs[function];
        let arguments = graph.input.arguments().flat_map(|node| graph.outputs(node));
        let slots: Vec<_> = arguments.map(|value| self.slot(function, value)).collect();
        let mut by_id = FxHashMap::default();
        let encoded = graph.input.function().unwrap_or_default();
        for entry in wire::repeated(encoded, function_def::RESOURCE_ARG_UNIQUE_ID) {
            if let Some(&slot) = slots.get(wire::varint(entry, map_entry::KEY) as usize) {
                let id = wire::varint(entry, map_entry::VALUE);
                self.aliases.join(slot, *by_id.entry(id).or_insert(slot));
            }
        }
        for &(caller, node) in &self.calls.callers[function] {
            let Some(call) = self.calls.at(caller, node) else {
                continue;
            };
            let inputs = self.graphs[caller].inputs(node);
            let passed = &inputs[call.passed_inputs(inputs.len())];
            let (others, last) = slots.split_at(slots.len() - passed.len());
            for &slot in others {
                self.sources[slot] = Source::Unknown;
            }
            let is_body = call.wiring == Wiring::Loop && call.callees.contains(&(function, true));
            for (place, (&slot, edge)) in (0..).zip(last.iter().zip(passed)) {
                self.aliases.join(slot, self.slot(caller, edge.wired));
                if is_body && let Some(result) = self.calls.result(function, Port::Index(place)) {
                    self.aliases.join(slot, self.slot(function, result));
                }
            }
        }
    }
}

impl Graph {
    pub(super) fn input_values(&self) -> impl Iterator<Item = ValueId> {
        let values = (0..self.values.len()).map(ValueId::at);
        values.take_while(|&value| !self.is_new(self.producer(value)))
    }

    /// The name of the variable, if a `VarHandleOp` gives `value`. All that have none share the
    /// empty one. Containers do not count, because the default one depends on the session.
    pub(super) fn variable_name(&self, value: ValueId) -> Option<&[u8]> {
        let node = self.producer(value);
        (self.op(node).handle_role == HandleRole::Creates).then_some(())?;
        let attributes = Attributes::of_node(self.input.encoded(node));
        let name = attributes.message("shared_name", attr_value::STRING);
        Some(name.unwrap_or_default()).filter(|&name| name != ANONYMOUS)
    }

    fn is_fed_handle(&self, value: ValueId) -> bool {
        let entry = &self.values[value];
        let is_placeholder = self.op(entry.producer).handle_role == HandleRole::Placeholder;
        (is_placeholder || entry.is_fed && self.has_known_feeds)
            && DataType::of(entry.ty).is_none_or(|data_type| data_type == DataType::RESOURCE)
    }
}

/// Disjoint sets of slots.
#[derive(Clone)]
pub(super) struct Sets {
    parents: Vec<std::cell::Cell<u32>>,
}

impl Sets {
    fn new(count: usize) -> Self {
        let parents = (0..narrow(count)).map(std::cell::Cell::new).collect();
        Self { parents }
    }

    /// The lowest slot of the set.
    pub fn find(&self, mut slot: Slot) -> Slot {
        loop {
            let parent = self.parents[slot].get() as usize;
            if parent == slot {
                return slot;
            }
            self.parents[slot].set(self.parents[parent].get());
            slot = self.parents[parent].get() as usize;
        }
    }

    pub fn join(&self, left: Slot, right: Slot) {
        let (left, right) = (self.find(left), self.find(right));
        self.parents[left.max(right)].set(narrow(left.min(right)));
    }
}
