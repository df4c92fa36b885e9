//! Which updates of variables may be decomposed.
//!
//! The kernel of an update holds its variables' own locks, which no node can take. A decomposed
//! update holds a lock of ours instead, and that excludes only other decomposed updates. So the
//! variables that are updated together make a *group*, and a group is decomposed whole or not at
//! all: not if any other op may write one of its variables, save to initialize or restore it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::calls::Wiring;
use super::variables::{Access, Sets, Slot, Source, Variables};
use super::{Graph, Kind, NodeId};
use crate::node_def::Attributes;
use crate::ops::{HandleRole, Op, Role};
use crate::proto::schema::{attr_value, function_def};
use crate::values::data_type::DataType;

/// The number of a group, which is the same in all graphs of a file.
pub(crate) type Group = u32;

pub(super) struct Update {
    pub node: NodeId,
    pub group: Group,
    /// Why it must stay.
    pub obstacle: Option<Arc<str>>,
}

/// Finds the updates of all `graphs`, and what keeps each from being decomposed.
pub(crate) fn find(graphs: &mut [Graph]) {
    let mut ops = graphs.iter().flat_map(|graph| &graph.ops);
    if !ops.any(|op| op.handle_role == HandleRole::Updates) {
        return;
    }
    let variables = Variables::of(graphs);
    let updates = Survey::new(&variables).updates();
    // Only an assignment could change the shape, and an update without an obstacle meets none.
    let handles = (updates.iter().enumerate().skip(1)).flat_map(|(index, updates)| {
        let free = updates.iter().filter(|update| update.obstacle.is_none());
        free.map(move |update| (index, update.node))
    });
    let handles = handles.map(|(index, node)| (index, graphs[index].inputs(node)[0].wired));
    for (index, handle, ty) in variables.declared_types(handles.collect()) {
        graphs[index].values[handle].ty = ty;
    }
    for (graph, updates) in graphs.iter_mut().zip(updates) {
        graph.updates = updates;
    }
}

/// The groups of which rules decomposed some updates but not all, each with the reason to keep them.
pub(crate) fn unfinished(graphs: &[Graph]) -> FxHashMap<Group, String> {
    let updates = |is_locked| {
        graphs.iter().flat_map(move |graph| {
            let updates = graph.updates.iter().map(move |update| (graph, update));
            updates.filter(move |(_, update)| graph.nodes[update.node].is_locked == is_locked)
        })
    };
    let mut left = FxHashMap::default();
    for (graph, update) in updates(false).filter(|(_, update)| update.obstacle.is_none()) {
        left.entry(update.group).or_insert((graph, update.node));
    }
    let mixed = updates(true).filter_map(|(_, update)| left.remove_entry(&update.group));
    let explain = |graph: &Graph, node| {
        let node = graph.input.describe(node);
        format!("{node} may update the same variable, and no rule decomposes it")
    };
    (mixed.map(|(group, (graph, node))| (group, explain(graph, node)))).collect()
}

impl Graph {
    /// Keeps the updates of these groups from being decomposed.
    pub(crate) fn keep_updates(&mut self, groups: &FxHashMap<Group, String>) {
        for update in &mut self.updates {
            if let Some(reason) = groups.get(&update.group) {
                update.obstacle = Some(reason.as_str().into());
            }
        }
    }

    pub(super) fn update(&self, node: NodeId) -> Option<&Update> {
        let place = (self.updates).binary_search_by_key(&node, |update| update.node);
        Some(&self.updates[place.ok()?])
    }

    /// Whether several reads and writes in place of `root` would have to take the lock.
    pub(super) fn needs_lock(&self, root: NodeId) -> bool {
        let origin = self.nodes[root].origin;
        self.role(origin) == Some(Role::Writes) && !self.nodes[origin].is_locked
    }

    /// Whether the rewrite of `root`, which has built the nodes from `first` on, may add a read or
    /// a write. One alone is as exclusive as any kernel.
    pub(super) fn may_add_effect(&self, root: NodeId, first: usize) -> bool {
        let is_effect =
            |node: NodeId| self.nodes[node].kind == Kind::Op && self.role(node) != Some(Role::Pure);
        !self.needs_lock(root)
            || !(first..self.nodes.len()).map(NodeId::at).any(is_effect)
            || (self.update(self.nodes[root].origin)).is_some_and(|found| found.obstacle.is_none())
    }
}

struct Survey<'a> {
    variables: &'a Variables<'a>,
    groups: Sets,
    /// Each update with its graph and its first handle, in the order of the file.
    updates: Vec<(usize, NodeId, Slot)>,
    /// Whether the group that a slot leads has an update and no obstacle yet.
    is_open: Vec<bool>,
    obstacles: FxHashMap<Slot, Arc<str>>,
}

impl<'a> Survey<'a> {
    fn new(variables: &'a Variables<'a>) -> Self {
        let mut survey = Self {
            variables,
            groups: variables.aliases.clone(),
            updates: Vec::new(),
            is_open: vec![false; variables.sources.len()],
            obstacles: FxHashMap::default(),
        };
        for (graph, node) in survey.nodes() {
            if variables.graphs[graph].op(node).handle_role == HandleRole::Updates
                && let handles @ [first, ..] = &survey.handles(graph, node)[..]
            {
                (handles.iter()).for_each(|&handle| survey.groups.join(*first, handle));
                survey.updates.push((graph, node, *first));
            }
        }
        survey
    }

    fn updates(mut self) -> Vec<Vec<Update>> {
        let fed = self.sets_from(Source::Fed);
        if !fed.is_empty() {
            self.join_what_may_be_fed(&fed);
        }
        for &(_, _, handle) in &self.updates {
            self.is_open[self.groups.find(handle)] = true;
        }
        self.check_other_writers();
        self.check_sources();
        self.check_updates(&fed);

        let mut updates = Vec::from_iter(self.variables.graphs.iter().map(|_| Vec::new()));
        for &(graph, node, handle) in &self.updates {
            let group = self.groups.find(handle);
            updates[graph].push(Update {
                node,
                group: super::narrow(group),
                obstacle: self.obstacles.get(&group).cloned(),
            });
        }
        updates
    }

    fn nodes(&self) -> impl Iterator<Item = (usize, NodeId)> + use<'a> {
        let graphs = self.variables.graphs.iter().enumerate();
        graphs.flat_map(|(index, graph)| graph.input_nodes().map(move |node| (index, node)))
    }

    fn handles(&self, graph: usize, update: NodeId) -> SmallVec<[Slot; 4]> {
        let accesses = self.variables.accesses(graph, update);
        (accesses.filter_map(|(slot, access)| (access == Access::Update).then_some(slot))).collect()
    }

    /// The sets of aliases that have a value from `source`.
    fn sets_from(&self, source: Source) -> FxHashSet<Slot> {
        let slots = self.variables.sources.iter().enumerate();
        (slots.filter(|&(_, &other)| other == source))
            .map(|(slot, _)| self.variables.aliases.find(slot))
            .collect()
    }

    /// Notes why the group of `slot` must stay: the words before and after the name of `node`.
    fn obstruct(&mut self, slot: Slot, (graph, node): (usize, NodeId), words: [&str; 2]) {
        let group = self.groups.find(slot);
        if std::mem::take(&mut self.is_open[group]) {
            let node = self.variables.graphs[graph].input.describe(node);
            let reason = words.join(&node);
            self.obstacles.insert(group, reason.into());
        }
    }

    /// A fed handle may name any variable of its element type, and so may one of unknown source
    /// that a fed one could have turned into. If such a handle is written, those are one group.
    fn join_what_may_be_fed(&self, fed: &FxHashSet<Slot>) {
        let variables = self.variables;
        let unknown = self.sets_from(Source::Unknown);
        let mut written = Vec::new();
        let mut open_types = FxHashMap::default();
        for (index, node) in self.nodes() {
            let graph = &variables.graphs[index];
            let accesses = variables.accesses(index, node).zip(graph.inputs(node));
            for ((slot, access), edge) in accesses {
                let set = variables.aliases.find(slot);
                let is_handle = DataType::of(graph.values[edge.wired].ty)
                    .map_or(fed.contains(&set), |found| found == DataType::RESOURCE);
                if is_handle && access != Access::Harmless {
                    let attributes = Attributes::of_node(graph.input.encoded(node));
                    let content = attributes.data_type("dtype").or(attributes.data_type("T"));
                    written.extend(content.map(|content| (slot, content.number())));
                    if fed.contains(&set) || unknown.contains(&set) {
                        open_types.extend(content.map(|content| (content.number(), slot)));
                    }
                }
            }
        }
        for (slot, content) in written {
            (self.groups).join(slot, *open_types.get(&content).unwrap_or(&slot));
        }
    }

    fn check_updates(&mut self, fed: &FxHashSet<Slot>) {
        let variables = self.variables;
        let is_lockless = self.lockless_graphs();
        for place in 0..self.updates.len() {
            let (graph, node, first) = self.updates[place];
            let mut sets = self.handles(graph, node);
            (sets.iter_mut()).for_each(|slot| *slot = variables.aliases.find(*slot));
            sets.sort_unstable();
            let may_be_one =
                |pair: &[Slot]| pair[0] == pair[1] || pair.iter().any(|set| fed.contains(set));
            if sets.windows(2).any(may_be_one) {
                let words = ["two handles of ", " may name one variable"];
                self.obstruct(first, (graph, node), words);
            }
            let attributes = Attributes::of_node(variables.graphs[graph].input.encoded(node));
            if is_lockless[graph] || forbids_locks(&attributes) {
                let words = [
                    "",
                    " may run under XLA or on one thread, where it can take no lock",
                ];
                self.obstruct(first, (graph, node), words);
            }
        }
    }

    /// For each graph, whether it may run where no lock can be taken.
    fn lockless_graphs(&self) -> Vec<bool> {
        let Variables { graphs, calls, .. } = self.variables;
        let is_lockless = |&function: &usize| {
            let encoded = graphs[function].input.function().unwrap_or_default();
            forbids_locks(&Attributes::of_map(encoded, function_def::ATTR))
                || calls.callers[function].iter().any(|&(caller, node)| {
                    (calls.at(caller, node)).is_none_or(|call| call.wiring == Wiring::Unknown)
                        || forbids_locks(&Attributes::of_node(graphs[caller].input.encoded(node)))
                })
        };
        let starts = (1..graphs.len()).filter(is_lockless);
        reach(graphs.len(), starts, |graph| calls.callees(graph))
    }

    fn check_other_writers(&mut self) {
        let variables = self.variables;
        let Variables { graphs, calls, .. } = variables;
        // An update that an earlier run has decomposed is still part of a step.
        let is_update =
            |op: &Op| op.handle_role == HandleRole::Updates || op.name == "ConsumeMutexLock";
        let has_updates = reach(
            graphs.len(),
            (0..graphs.len()).filter(|&graph| graphs[graph].ops.iter().any(is_update)),
            |graph| calls.callers[graph].iter().map(|caller| caller.0),
        );
        let mut initialized = FxHashSet::default();
        for (index, graph) in graphs.iter().enumerate() {
            let is_in_step = std::cell::LazyCell::new(|| {
                graph.nodes_run_with(|node| match calls.at(index, node) {
                    Some(call) => call.callees.iter().any(|callee| has_updates[callee.0]),
                    None => is_update(graph.op(node)),
                })
            });
            for node in graph.input_nodes() {
                for (slot, access) in variables.accesses(index, node) {
                    let is_writer = match access {
                        Access::Harmless | Access::Update => false,
                        _ if !self.is_open[self.groups.find(slot)] => false,
                        Access::Unknown => true,
                        Access::Assign => {
                            let starts = graph.restores(node)
                                || index == 0 && graph.initializes(node, &mut initialized);
                            !starts || is_in_step[node.index()]
                        }
                    };
                    if is_writer {
                        let words = ["", " may write the same variable, and takes no lock"];
                        self.obstruct(slot, (index, node), words);
                    }
                }
            }
            let loses_results = |&&(caller, node): &&(usize, NodeId)| {
                (calls.at(caller, node)).is_some_and(|call| !call.returns_results())
            };
            if let Some(&caller) = calls.callers[index].iter().find(loses_results) {
                for edge in graph.inputs(graph.caller) {
                    let words = ["", " may hand the variable on to any op"];
                    self.obstruct(variables.slot(index, edge.wired), caller, words);
                }
            }
        }
    }

    fn check_sources(&mut self) {
        let variables = self.variables;
        for (index, graph) in variables.graphs.iter().enumerate() {
            for value in graph.input_values() {
                let slot = variables.slot(index, value);
                if variables.sources[slot] == Source::Unknown {
                    let words = ["the handle from ", " may name any variable"];
                    self.obstruct(slot, (index, graph.producer(value)), words);
                }
            }
        }
    }
}

impl Graph {
    /// Whether `assign` is the first that names its variable. Every variable needs one such.
    fn initializes<'a>(&'a self, assign: NodeId, initialized: &mut FxHashSet<&'a [u8]>) -> bool {
        (self.variable_name(self.inputs(assign)[0].wired))
            .is_some_and(|name| initialized.insert(name))
    }

    /// Whether the value of `assign` comes from a checkpoint, as a `Saver` wires it.
    fn restores(&self, assign: NodeId) -> bool {
        let source =
            |node: NodeId, index: usize| Some(self.producer(self.inputs(node).get(index)?.wired));
        let copies = std::iter::successors(source(assign, 1), |&node| {
            source(node, 0).filter(|_| self.op(node).name == "Identity")
        });
        (copies.take(3)).any(|node| self.op(node).name.starts_with("Restore"))
    }

    /// For each input node, whether some target runs both it and one of the chosen nodes.
    fn nodes_run_with(&self, is_chosen: impl Fn(NodeId) -> bool) -> Vec<bool> {
        let count = self.caller.index() + 1;
        let sources = |node: usize| {
            let node = NodeId::at(node);
            let producers = self
                .inputs(node)
                .iter()
                .map(|edge| self.producer(edge.wired));
            let sources = producers.chain(self.controls(node).iter().copied());
            sources
                .filter(|&source| !self.is_new(source))
                .map(NodeId::index)
        };
        let mut links: Vec<_> = (0..count)
            .flat_map(|node| sources(node).map(move |source| [source, node].map(super::narrow)))
            .collect();
        links.sort_unstable();
        let users = |node: usize| {
            let rest = &links[links.partition_point(|link| (link[0] as usize) < node)..];
            let own = rest.iter().take_while(move |link| link[0] as usize == node);
            own.map(|link| link[1] as usize)
        };
        let chosen = self.input_nodes().filter(|&node| is_chosen(node));
        let is_target = reach(count, chosen.map(NodeId::index), users);
        // A call runs the whole of a function.
        let is_whole = self.input.function().is_some() && is_target.contains(&true);
        reach(
            count,
            (0..count).filter(|&node| is_whole || is_target[node]),
            sources,
        )
    }
}

/// For each of `count` items, whether `next` leads to it from one of `starts`.
fn reach<Next: Iterator<Item = usize>>(
    count: usize,
    starts: impl Iterator<Item = usize>,
    next: impl Fn(usize) -> Next,
) -> Vec<bool> {
    let mut is_reached = vec![false; count];
    let mut pending = Vec::new();
    for start in starts {
        pending.push(start);
        while let Some(item) = pending.pop() {
            if !std::mem::replace(&mut is_reached[item], true) {
                pending.extend(next(item));
            }
        }
    }
    is_reached
}

/// Whether a node or a function with these attributes is compiled by XLA, which has no locks, or
/// has its nodes run one after another, so that a second lock would wait for ever.
fn forbids_locks(attributes: &Attributes<'_>) -> bool {
    let is_named =
        |name| (attributes.message(name, attr_value::STRING)).is_some_and(|text| !text.is_empty());
    let names_device = |kind| memchr::memmem::find(attributes.device, kind).is_some();
    attributes.flag("_XlaMustCompile")
        || attributes.flag("_XlaCompile")
        || ["_tpu_replicate", "_replication_info", "_xla_compile_id"]
            .into_iter()
            .any(is_named)
        || !attributes.device.is_empty() && (names_device(b"XLA_") || names_device(b"TPU"))
        || ["executor_type", "_executor"].into_iter().any(is_named)
        || attributes.is_false("use_inter_op_parallelism")
}
