//! Giving the nodes of one rewrite the control edges that stand in for program order.
//!
//! The replaced node ran once, after all of its inputs and before whatever waited for it. Its
//! replacement keeps to that:
//!
//! - Every new node runs after the control inputs of the replaced node, and of the nodes that the
//!   rule looked through.
//! - Reads and writes of variables also wait for the data inputs, and keep the rule's order. They
//!   do so across variables, because two handles may name the same one.
//! - If they are several and replace an update, they hold a lock. It is taken only when all inputs
//!   are there, so its holder never waits for a node that needs it.
//! - The replaced node becomes a forwarder that waits for the last write.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{Graph, Kind, NodeId, NodeList, ValueId, ValueList};
use crate::ops::{HandleRole, Role};
use crate::values::data_type::DataType;

/// How many bypassed nodes have their control inputs collected, and how many inputs each may have.
/// Beyond that the replacement waits for a bypassed value itself, which is as safe but keeps it
/// from being pruned.
const MAX_BYPASSED: usize = 16;

/// More control inputs than this are passed on as one `NoOp`. Along a chain of rewrites they would
/// otherwise add up.
const MAX_COPIED_CONTROLS: usize = 4;

impl Graph {
    /// Turns `root`, whose outputs have their replacements, into a forwarder.
    pub(super) fn splice(&mut self, root: NodeId) {
        let first = match self.rewrite.take() {
            Some((replaced, first)) if replaced == root => first,
            _ => self.nodes.len(),
        };
        let (built, taken) = self.needed_nodes(first, root);
        let mut waits = self.bypassed_waits(root, &taken);
        let (pure, effects): (NodeList, NodeList) =
            (built.iter().copied()).partition(|&node| self.role(node) == Some(Role::Pure));
        self.hold_back(root, &pure, &waits, &taken);

        let origin = self.nodes[root].origin;
        let mut kind = Kind::Forwarder;
        if !effects.is_empty() {
            waits.extend(self.gates(root, &taken));
            if effects.len() > 1 && self.needs_lock(root) {
                let mutex = self.add_helper(root, Kind::Mutex, &waits);
                let lock = self.add_helper(root, Kind::Lock, &[mutex]);
                waits = self.chain(&effects, smallvec![lock]);
                waits.insert(0, lock);
                self.nodes[origin].is_locked = true;
                kind = Kind::Unlock;
            } else {
                waits = self.chain(&effects, waits);
            }
        } else if !built.is_empty() {
            waits.clear();
        }
        self.set_controls(root, &waits);
        self.nodes[root].kind = kind;
    }

    fn add_helper(&mut self, root: NodeId, kind: Kind, controls: &[NodeId]) -> NodeId {
        let root = self.nodes[root];
        let node = self.add_node(kind, root.op, Some(root.origin));
        self.set_controls(node, controls);
        node
    }

    /// Makes those of the `pure` nodes that take only older values wait. The others follow them.
    fn hold_back(&mut self, root: NodeId, pure: &[NodeId], waits: &[NodeId], taken: &[ValueId]) {
        let mut frame = None;
        for &node in pure {
            let inputs = self.inputs(node);
            if inputs.is_empty() && waits.is_empty() && self.has_frames {
                // Only an edge from inside a loop puts a constant there.
                let inside = (taken.iter().copied()).find(|&value| !self.is_always_ready(value));
                let gates = frame.get_or_insert_with(|| self.gates(root, inside.as_slice()));
                self.set_controls(node, gates);
            } else if (inputs.iter()).all(|edge| taken.binary_search(&edge.wired).is_ok()) {
                self.set_controls(node, waits);
            }
        }
    }

    /// Orders reads and writes after `barrier`, and returns what is left to wait for at the end.
    fn chain(&mut self, effects: &[NodeId], mut barrier: NodeList) -> NodeList {
        let mut reads = NodeList::new();
        for &node in effects {
            if self.role(node) == Some(Role::Reads) {
                self.set_controls(node, &barrier);
                reads.push(node);
            } else {
                self.set_controls(node, if reads.is_empty() { &barrier } else { &reads });
                reads.clear();
                barrier = smallvec![node];
            }
        }
        // A read after the last write feeds a replacement, which the forwarder takes anyway.
        if !reads.is_empty() {
            barrier.clear();
        }
        barrier
    }

    /// The nodes from `first` on that a replacement of `root` or a write needs, oldest first, and
    /// the older values that these take, sorted.
    fn needed_nodes(&self, first: usize, root: NodeId) -> (NodeList, ValueList) {
        let mut is_needed: SmallVec<[bool; 64]> = smallvec![false; self.nodes.len() - first];
        let mut taken = ValueList::new();
        let mut built = NodeList::new();
        let mut take = |value: ValueId, is_needed: &mut [bool]| {
            match self.producer(value).index().checked_sub(first) {
                Some(offset) => is_needed[offset] = true,
                None => taken.push(value),
            };
        };
        for value in (self.outputs(root)).filter_map(|value| self.values[value].replacement) {
            take(value, &mut is_needed);
        }
        for node in (first..self.nodes.len()).rev().map(NodeId::at) {
            let writes = self.nodes[node].kind == Kind::Op && self.role(node) == Some(Role::Writes);
            if writes || is_needed[node.index() - first] {
                built.push(node);
                for edge in self.inputs(node) {
                    take(edge.wired, &mut is_needed);
                }
            }
        }
        built.reverse();
        taken.sort_unstable();
        taken.dedup();
        (built, taken)
    }

    /// What `root` waited for, other than through the sorted values `taken`.
    fn bypassed_waits(&mut self, root: NodeId, taken: &[ValueId]) -> NodeList {
        let mut waits = NodeList::new();
        // These may come from an effect, a branch, a loop or a feed.
        let mut values = ValueList::new();
        let mut seen = FxHashSet::default();
        let mut pending: NodeList = smallvec![root];
        while let Some(node) = pending.pop() {
            waits.extend(self.bundled_controls(root, node));
            for value in self.wired_inputs(node) {
                if taken.binary_search(&value).is_ok() || !seen.insert(value) {
                    continue;
                }
                if seen.len() <= MAX_BYPASSED && self.can_go_round(value) {
                    pending.push(self.producer(value));
                } else {
                    values.push(value);
                }
            }
        }
        waits.sort_unstable();
        waits.dedup();
        waits.extend(self.gates(root, &values));
        if waits.len() > MAX_COPIED_CONTROLS {
            waits = smallvec![self.add_helper(root, Kind::Gate, &waits)];
        }
        waits
    }

    fn can_go_round(&self, value: ValueId) -> bool {
        let producer = self.producer(value);
        let is_passive = match self.nodes[producer].kind {
            Kind::Op | Kind::Unused => self.role(producer) == Some(Role::Pure),
            kind => kind == Kind::Forwarder,
        };
        is_passive && !self.values[value].is_fed && self.inputs(producer).len() <= MAX_BYPASSED
    }

    /// The control inputs of `node`, or one node that waits for them all.
    fn bundled_controls(&mut self, root: NodeId, node: NodeId) -> NodeList {
        if self.controls(node).len() <= MAX_COPIED_CONTROLS {
            return self.controls(node).into();
        }
        if let Some(&bundle) = self.bundles.get(&node) {
            return smallvec![bundle];
        }
        let bundle = self.add_helper(root, Kind::Gate, &[]);
        self.nodes[bundle].controls = self.nodes[node].controls;
        self.bundles.insert(node, bundle);
        smallvec![bundle]
    }

    /// Nodes that run when `values` are ready.
    ///
    /// The producer itself will do only if rules see it. A control edge fires on either branch of
    /// a `Switch`, and makes the producer run even if a caller feeds the value.
    fn gates(&mut self, root: NodeId, values: &[ValueId]) -> NodeList {
        let mut gates = NodeList::new();
        let mut tensors = ValueList::new();
        for &value in values {
            if self.is_always_ready(value) {
                continue;
            }
            let seen = self.seen_through(value);
            self.values[seen].is_kept = true;
            let producer = self.producer(value);
            let is_visible = matches!(self.nodes[producer].kind, Kind::Op | Kind::Forwarder);
            if is_visible && !self.values[value].is_fed {
                gates.push(producer);
            } else if DataType::of(self.values[value].ty) == Some(DataType::RESOURCE) {
                // Tools follow a handle through `Identity`, and take any other op for a use.
                gates.push(self.add_gate(root, &[value]));
            } else {
                tensors.push(value);
            }
        }
        if !tensors.is_empty() {
            gates.push(self.add_gate(root, &tensors));
        }
        gates.dedup();
        gates
    }

    fn add_gate(&mut self, root: NodeId, values: &[ValueId]) -> NodeId {
        let gate = self.add_helper(root, Kind::Gate, &[]);
        for &value in values {
            self.add_input(gate, value);
        }
        gate
    }

    /// Whether nothing has to run before `value` exists, as for a handle or a plain constant.
    ///
    /// That is not so for an argument, because TensorFlow inlines functions, nor for a placeholder,
    /// which an import may map to any tensor.
    fn is_always_ready(&self, value: ValueId) -> bool {
        let (node, op) = (
            &self.nodes[self.producer(value)],
            self.op(self.producer(value)),
        );
        (op.is_constant() || op.handle_role == HandleRole::Creates)
            && node.kind != Kind::Forwarder
            && node.controls.len == 0
    }
}
