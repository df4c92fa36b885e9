//! Giving the nodes of one rewrite the control edges that stand in for program order.
//!
//! The replaced node ran once, after all of its inputs and before whatever waited for it. Its
//! replacement keeps to that:
//!
//! - Every new node runs after the control inputs of the replaced node, and of the nodes that the
//!   rule looked through.
//! - Reads and writes of variables also wait for the data inputs, and keep the rule's order. They
//!   do so across variables, because two handles may name the same one.
//! - The replaced node becomes a forwarder that waits for the last write.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Graph, Kind, NodeId, ValueId};
use crate::ops::Role;
use crate::values::data_type::DataType;

/// How far up the control inputs of bypassed nodes are collected. Beyond that the replacement
/// waits for a bypassed value itself, which is as safe but keeps it from being pruned.
const MAX_BYPASS_DEPTH: usize = 8;

impl Graph {
    pub(super) fn splice(&mut self, root: NodeId, replacements: SmallVec<[ValueId; 2]>) {
        let first = match self.rewrite.take() {
            Some((replaced, first)) if replaced == root => first,
            _ => self.nodes.len(),
        };
        let (built, taken) = self.needed_nodes(first, &replacements);
        let bypassed = self.bypassed(root, &taken);
        let mut waits = bypassed.controls;
        waits.extend(self.gates(root, &bypassed.values));
        for &node in &built {
            self.nodes[node].comes_from_several =
                bypassed.has_ops || self.nodes[root].comes_from_several;
        }

        let (pure, effects): (Vec<_>, Vec<_>) =
            (built.iter()).partition(|&&node| self.nodes[node].role() == Some(Role::Pure));
        self.hold_back(root, &pure, &waits, &taken);
        self.nodes[root].controls = if built.is_empty() {
            waits
        } else if effects.is_empty() {
            Vec::new()
        } else {
            waits.extend(self.gates(root, &taken));
            self.chain(&effects, waits)
        };
        self.nodes[root].kind = Kind::Forwarder(replacements);
    }

    /// Makes those of the `pure` nodes that take only older values wait. The others follow them.
    fn hold_back(&mut self, root: NodeId, pure: &[NodeId], waits: &[NodeId], taken: &[ValueId]) {
        let mut frame = None;
        for &node in pure {
            let inputs = self.wired_inputs(node);
            if inputs.is_empty() && waits.is_empty() && self.has_frames {
                // Only an edge from inside a loop puts a constant there.
                let inside = taken
                    .iter()
                    .copied()
                    .find(|&value| !self.is_always_ready(value));
                self.nodes[node].controls = frame
                    .get_or_insert_with(|| self.gates(root, inside.as_slice()))
                    .clone();
            } else if inputs
                .iter()
                .all(|value| taken.binary_search(value).is_ok())
            {
                self.nodes[node].controls = waits.to_vec();
            }
        }
    }

    /// Orders reads and writes after `barrier`, and returns what is left to wait for at the end.
    fn chain(&mut self, effects: &[NodeId], mut barrier: Vec<NodeId>) -> Vec<NodeId> {
        let mut reads = Vec::new();
        for &node in effects {
            self.nodes[node].controls = if self.nodes[node].role() == Some(Role::Reads) {
                reads.push(node);
                barrier.clone()
            } else {
                let earlier = std::mem::replace(&mut barrier, vec![node]);
                if reads.is_empty() {
                    earlier
                } else {
                    std::mem::take(&mut reads)
                }
            };
        }
        // A read after the last write feeds a replacement, which the forwarder takes anyway.
        if reads.is_empty() {
            barrier
        } else {
            Vec::new()
        }
    }

    /// The nodes from `first` on that a replacement or a write needs, oldest first, and the older
    /// values that these take.
    fn needed_nodes(&self, first: usize, replacements: &[ValueId]) -> (Vec<NodeId>, Vec<ValueId>) {
        let mut is_needed = vec![false; self.nodes.len() - first];
        let mut taken = Vec::new();
        let mut built = Vec::new();
        let mut take = |value: ValueId, is_needed: &mut [bool]| match self.values[value]
            .producer
            .index()
            .checked_sub(first)
        {
            Some(offset) => is_needed[offset] = true,
            None => taken.push(value),
        };
        for &value in replacements {
            take(value, &mut is_needed);
        }
        for node in (first..self.nodes.len()).rev().map(NodeId::at) {
            let writes = matches!(self.nodes[node].kind, Kind::Op)
                && self.nodes[node].role() == Some(Role::Writes);
            if writes || is_needed[node.index() - first] {
                built.push(node);
                for value in self.wired_inputs(node) {
                    take(value, &mut is_needed);
                }
            }
        }
        built.reverse();
        taken.sort_unstable();
        taken.dedup();
        (built, taken)
    }

    /// What `root` waited for, other than through the sorted values `taken`.
    fn bypassed(&self, root: NodeId, taken: &[ValueId]) -> Bypassed {
        let mut bypassed = Bypassed::default();
        let mut seen = FxHashSet::default();
        let mut pending = vec![(root, 0)];
        while let Some((node, depth)) = pending.pop() {
            bypassed.controls.extend(&self.nodes[node].controls);
            for value in self.wired_inputs(node) {
                if taken.binary_search(&value).is_ok() || !seen.insert(value) {
                    continue;
                }
                let producer = self.producer(value);
                let is_pure_op = matches!(producer.kind, Kind::Op | Kind::Unused)
                    && producer.role() == Some(Role::Pure);
                bypassed.has_ops |= is_pure_op;
                if (is_pure_op || matches!(producer.kind, Kind::Forwarder(_)))
                    && depth < MAX_BYPASS_DEPTH
                {
                    pending.push((self.values[value].producer, depth + 1));
                } else {
                    bypassed.values.push(value);
                }
            }
        }
        bypassed.controls.sort_unstable();
        bypassed.controls.dedup();
        bypassed
    }

    /// Adds nodes that run when `values` are ready.
    ///
    /// A control edge from a value's producer would not do. It fires on either branch of a
    /// `Switch`, and makes the producer run even if a caller feeds the value.
    fn gates(&mut self, root: NodeId, values: &[ValueId]) -> Vec<NodeId> {
        // Tools follow a handle through `Identity`, and take any other op for a use of the variable.
        let (handles, tensors): (SmallVec<[ValueId; 2]>, SmallVec<[ValueId; 2]>) = (values
            .iter()
            .copied())
        .filter(|&value| !self.is_always_ready(value))
        .partition(|&value| DataType::of(self.values[value].ty) == Some(DataType::RESOURCE));
        let (op, origin) = (self.nodes[root].op, self.nodes[root].origin);
        (handles
            .chunks(1)
            .chain((!tensors.is_empty()).then_some(&tensors[..])))
        .map(|values| self.add_node(Kind::Forwarder(values.into()), op, Some(origin)))
        .collect()
    }

    /// Whether nothing has to run before `value` exists, as for a handle or a plain constant.
    fn is_always_ready(&self, value: ValueId) -> bool {
        let producer = self.producer(value);
        match producer.kind {
            Kind::Argument => true,
            Kind::Forwarder(_) => false,
            _ => {
                producer.signature.is_some()
                    && producer.inputs.is_empty()
                    && producer.controls.is_empty()
            }
        }
    }
}

#[derive(Default)]
struct Bypassed {
    controls: Vec<NodeId>,
    /// Values that may come from an effect, a branch or a loop.
    values: Vec<ValueId>,
    /// Whether the replacement goes round an op.
    has_ops: bool,
}
