//! Which nodes run which functions of the library, and how values get in and out.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::input::signature;
use super::{Graph, NodeId, Port, ValueId};
use crate::node_def::Attributes;
use crate::proto::schema::{
    arg_def, attr_value, function_def, list_value, map_entry, name_attr_list, op_def,
};
use crate::proto::wire;

/// The calls between the graphs of a file. A graph is known by its index.
pub(super) struct Calls<'a> {
    /// For each graph, its nodes that name functions.
    by_node: Vec<FxHashMap<NodeId, Call>>,
    /// For each graph, the nodes that name it, in the order of the file.
    pub callers: Vec<Vec<(usize, NodeId)>>,
    /// For each graph, what it returns under each name, in the order of its signature.
    results: Vec<Vec<(&'a [u8], Option<ValueId>)>>,
}

pub(super) struct Call {
    /// Each function, and whether the node's outputs may be its results.
    pub callees: SmallVec<[(usize, bool); 2]>,
    pub wiring: Wiring,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Wiring {
    /// The inputs from this one on are the arguments, and the outputs are the results.
    Direct(usize),
    /// Inputs, arguments, the body's results and outputs all correspond.
    Loop,
    /// These inputs are the last arguments. The others, and the results, are a dataset's elements.
    Captures(Range<usize>),
    Unknown,
}

impl<'a> Calls<'a> {
    pub fn of(graphs: &'a [Graph]) -> Self {
        let names = graphs.iter().map(|graph| graph.input.function_name());
        let functions: FxHashMap<_, _> = (names.enumerate())
            .filter_map(|(index, name)| Some((name?, index)))
            .collect();
        let mut calls = Self {
            by_node: Vec::new(),
            callers: vec![Vec::new(); graphs.len()],
            results: graphs.iter().map(results).collect(),
        };
        for (index, graph) in graphs.iter().enumerate() {
            let mut by_node = FxHashMap::default();
            for node in graph.input_nodes().take_while(|_| !functions.is_empty()) {
                let Some(call) = Call::at(graph, node, &functions, graphs) else {
                    continue;
                };
                for &(callee, _) in &call.callees {
                    calls.callers[callee].push((index, node));
                }
                by_node.insert(node, call);
            }
            calls.by_node.push(by_node);
        }
        calls
    }

    pub fn at(&self, graph: usize, node: NodeId) -> Option<&Call> {
        self.by_node[graph].get(&node)
    }

    /// The graphs that the nodes of `graph` name.
    pub fn callees(&self, graph: usize) -> impl Iterator<Item = usize> {
        (self.by_node[graph].values()).flat_map(|call| call.callees.iter().map(|callee| callee.0))
    }

    /// What `function` returns for the output `port` of a node that calls it.
    pub fn result(&self, function: usize, port: Port) -> Option<ValueId> {
        let results = &self.results[function];
        let by_name = || {
            let Port::Suffix(suffix) = port else {
                return None;
            };
            let name = suffix.as_str().strip_prefix(':')?.strip_suffix(":0")?;
            results.iter().find(|result| result.0 == name.as_bytes())
        };
        match port.list_index() {
            Some(index) => results.get(index)?.1,
            None => by_name()?.1,
        }
    }
}

impl Port {
    /// Its place among the outputs of an op whose one output is a list called `output`.
    pub(super) fn list_index(self) -> Option<usize> {
        match self {
            Self::Index(index) => Some(index as usize),
            Self::Suffix(suffix) => suffix.as_str().strip_prefix(":output:")?.parse().ok(),
        }
    }
}

impl Call {
    fn at(
        graph: &Graph,
        node: NodeId,
        functions: &FxHashMap<&[u8], usize>,
        graphs: &[Graph],
    ) -> Option<Self> {
        let (op, input_count) = (graph.op(node), graph.inputs(node).len());
        let mut wiring = match op.name {
            "PartitionedCall" | "StatefulPartitionedCall" => Wiring::Direct(0),
            "If" | "StatelessIf" | "Case" | "StatelessCase" => Wiring::Direct(1),
            "While" | "StatelessWhile" => Wiring::Loop,
            _ => (op.signature)
                .and_then(|signature| signature.listed_inputs(input_count))
                .map_or(Wiring::Unknown, Wiring::Captures),
        };
        let mut callees = SmallVec::new();
        if let Some(&function) = functions.get(op.name.as_bytes()) {
            callees.push((function, true));
            // A result that is called `output` would be taken for the first of a list.
            let mut names = result_names(&graphs[function]).skip(1);
            if !names.any(|name| name == b"output") {
                wiring = Wiring::Direct(0);
            }
        }
        let attributes = Attributes::of_node(graph.input.encoded(node));
        let mut pending: SmallVec<[_; 8]> = (attributes.iter())
            .map(|(name, value)| (Some(name), value))
            .collect();
        while let Some((name, value)) = pending.pop() {
            let listed = wire::repeated(value, attr_value::LIST)
                .flat_map(|list| wire::repeated(list, list_value::FUNC));
            for function in wire::repeated(value, attr_value::FUNC).chain(listed) {
                if let Some(&callee) = functions.get(wire::bytes(function, name_attr_list::NAME)) {
                    callees.push((callee, name != Some("cond")));
                    // It is a parameter of another function, which may do anything with it.
                    if name.is_none() || functions.contains_key(op.name.as_bytes()) {
                        wiring = Wiring::Unknown;
                    }
                }
                let parameters = Attributes::of_map(function, name_attr_list::ATTR);
                pending.extend(parameters.iter().map(|(_, value)| (None, value)));
            }
        }
        let fits = |&(callee, _): &(usize, bool)| {
            let arguments = graphs[callee].input.arguments().len();
            match &wiring {
                Wiring::Direct(first) => first + arguments == input_count,
                Wiring::Loop => arguments == input_count,
                Wiring::Captures(inputs) => arguments >= inputs.len(),
                Wiring::Unknown => true,
            }
        };
        if !callees.iter().all(fits) {
            wiring = Wiring::Unknown;
        }
        (!callees.is_empty()).then_some(Self { callees, wiring })
    }

    /// Those of the node's `count` inputs that are the last arguments of each callee.
    pub fn passed_inputs(&self, count: usize) -> Range<usize> {
        match &self.wiring {
            Wiring::Direct(first) => *first..count,
            Wiring::Loop => 0..count,
            Wiring::Captures(inputs) => inputs.clone(),
            Wiring::Unknown => 0..0,
        }
    }

    /// Whether the results of its functions go nowhere but to the node's outputs.
    pub fn returns_results(&self) -> bool {
        matches!(self.wiring, Wiring::Direct(_) | Wiring::Loop)
    }
}

fn result_names(graph: &Graph) -> impl Iterator<Item = &[u8]> {
    let function = graph.input.function().unwrap_or_default();
    wire::repeated(signature(function), op_def::OUTPUT_ARG)
        .map(|result| wire::bytes(result, arg_def::NAME))
}

fn results(graph: &Graph) -> Vec<(&[u8], Option<ValueId>)> {
    let function = graph.input.function().unwrap_or_default();
    let entries = wire::repeated(function, function_def::RET).zip(&graph.returns);
    let returned: FxHashMap<_, _> = entries
        .map(|(entry, &edge)| (wire::bytes(entry, map_entry::KEY), graph.edges[edge].wired))
        .collect();
    (result_names(graph).map(|name| (name, returned.get(name).copied()))).collect()
}
