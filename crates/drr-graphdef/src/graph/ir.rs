//! The face that rules see.

use drr_runtime::{Attr, EditAttributes, Ir, Name, ShapedTypes, Traits, Type};

use super::{EdgeId, Graph, Kind, NodeId, OpId, Port, Span, ValueId};
use crate::ops::{Role, Signature};
use crate::values::attribute;
use crate::values::data_type::DataType;

impl Ir for Graph {
    type Op = NodeId;
    type Value = ValueId;
    type Location = ();

    fn ops(&self) -> impl Iterator<Item = NodeId> {
        let nodes = (0..self.nodes.len()).map(NodeId::at);
        nodes.filter(|&node| self.nodes[node].kind == Kind::Op)
    }

    #[inline]
    fn op_index(&self, op: NodeId) -> usize {
        op.index()
    }

    #[inline]
    fn name(&self, op: NodeId) -> Name {
        match self.nodes[op].kind {
            Kind::Op => self.op(op).visible,
            _ => self.op(op).hidden,
        }
    }

    #[inline]
    fn operand_count(&self, op: NodeId) -> usize {
        self.nodes[op].inputs.len()
    }

    #[inline]
    fn operand(&self, op: NodeId, index: usize) -> ValueId {
        self.edges[self.operand_edge(op, index)].value
    }

    #[inline]
    fn result_count(&self, op: NodeId) -> usize {
        self.nodes[op].outputs.len()
    }

    #[inline]
    fn result(&self, op: NodeId, index: usize) -> ValueId {
        ValueId::at(self.nodes[op].outputs.range().start + index)
    }

    fn attributes(&self, op: NodeId) -> impl Iterator<Item = (Name, Attr)> {
        (self.attributes[self.nodes[op].attributes.range()].iter()).copied()
    }

    fn is_property(&self, op: NodeId, name: Name) -> bool {
        let is_discardable = name.as_str().starts_with('_') || name.as_str() == "device";
        !is_discardable && self.attribute(op, name).is_some()
    }

    #[inline]
    fn defining_op(&self, value: ValueId) -> Option<NodeId> {
        let value = &self.values[value];
        (!value.is_fed && self.nodes[value.producer].kind == Kind::Op).then_some(value.producer)
    }

    #[inline]
    fn value_type(&self, value: ValueId) -> Type {
        self.values[value].ty
    }

    /// Any node of the input may be fetched, so the caller uses what no other node does.
    fn users(&self, value: ValueId) -> impl Iterator<Item = NodeId> {
        let value = &self.values[value];
        let is_fetched = value.is_kept && value.newest_use.is_none();
        std::iter::successors(value.newest_use, |&edge| self.edges[edge].older)
            .map(|edge| self.edges[edge].user)
            .chain(is_fetched.then_some(self.caller))
    }

    /// Refuses whatever a GraphDef cannot hold, such as an op of another dialect, and what
    /// [`Ir::refusal`] speaks of.
    fn create(
        &mut self,
        before: NodeId,
        name: Name,
        (): (),
        operands: &[ValueId],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Option<NodeId> {
        let op = self.buildable_op(name)?;
        let signature = self.ops[op].signature?;
        let operand_types = operands.iter().map(|&value| self.value_type(value));
        signature.derive_attributes(operand_types, result_types.iter().copied(), |_, _| {})?;
        let can_be_written = attributes
            .iter()
            .all(|&(_, value)| attribute::encode(value).is_some());
        if self.nodes[before].kind != Kind::Op || !can_be_written {
            return None;
        }

        let first = match self.rewrite {
            Some((root, first)) if root == before => first,
            _ => self.rewrite.insert((before, self.nodes.len())).1,
        };
        if signature.role != Role::Pure && !self.may_add_effect(before, first) {
            return None;
        }
        let node = self.add_node(Kind::Op, op, Some(self.nodes[before].origin));
        let start = self.attributes.len();
        self.attributes.extend_from_slice(attributes);
        self.nodes[node].attributes = Span::of(start..self.attributes.len());
        for &operand in operands {
            let edge = self.add_input(node, self.as_wired_to(before, operand));
            self.link(edge, operand);
        }
        for (index, &ty) in (0..).zip(result_types) {
            self.add_output(node, Port::Index(index), ty);
        }
        Some(node)
    }

    fn set_operand(&mut self, op: NodeId, index: usize, value: ValueId) {
        let edge = self.operand_edge(op, index);
        self.declared.entry(edge).or_insert(self.edges[edge].wired);
        // An operand that only moves, or comes back, keeps the forwarder that it came through.
        let edges = self.nodes[op].inputs.range().map(EdgeId::at);
        let wired = (edges.map(|edge| self.declared_value(edge)))
            .find(|&declared| self.seen_through(declared) == value);
        self.edges[edge].wired = wired.unwrap_or(value);
        self.unlink(edge);
        self.link(edge, value);
    }

    /// The users of a value that may be fed go on seeing only that value.
    fn replace_uses(&mut self, old: ValueId, new: ValueId) {
        let root = self.producer(old);
        // The rewriter cannot tell that a rule gives back a result of its root, if that may be fed.
        if self.producer(new) == root {
            return;
        }
        self.values[old].replacement = Some(self.as_wired_to(root, new));
        self.values[new].is_kept |= self.values[old].is_kept;
        if !self.values[old].is_fed {
            self.move_uses(old, new);
        } else if DataType::of(self.value_type(old)) != DataType::of(self.value_type(new)) {
            // The rule is wrong, and the verifier must see that at the users.
            self.values[old].ty = self.value_type(new);
        }
    }

    /// A graph has no program order.
    fn move_before(&mut self, _op: NodeId, _before: NodeId) {}

    fn erase(&mut self, op: NodeId) {
        let is_rolled_back = self.rewrite.is_some_and(|(_, first)| op.index() >= first);
        let is_replaced = match self.result_count(op) {
            0 => !is_rolled_back,
            _ => (self.outputs(op)).all(|result| self.values[result].replacement.is_some()),
        };
        if is_replaced {
            self.splice(op);
        } else {
            self.nodes[op].kind = Kind::Unused;
        }
        for edge in self.nodes[op].inputs.range() {
            self.unlink(EdgeId::at(edge));
        }
    }

    /// An input node stays as it is, and equal constants may belong to different loops.
    #[inline]
    fn may_fold(&self, op: NodeId) -> bool {
        self.is_new(op) && !self.op(op).is_constant()
    }

    /// Nodes stand in any order.
    fn region_traits(&self, _owner: Option<NodeId>) -> Option<Traits> {
        None
    }

    /// A number for [`NodePlaces::get`](crate::NodePlaces::get).
    fn position(&self, op: NodeId) -> Option<usize> {
        let origin = self.nodes[op].origin.index();
        (origin < self.input.count()).then_some(self.input.first_position + origin)
    }

    fn describe_argument(&self, value: ValueId) -> String {
        let producer = self.producer(value);
        let node = self.input.describe(self.nodes[producer].origin);
        match self.nodes[producer].kind {
            Kind::Argument => node,
            Kind::Opaque => format!("{node}, which rules do not see"),
            _ => format!("{node}, which may be fed"),
        }
    }

    fn refusal(&self, op: NodeId) -> Option<String> {
        if self.ignores_errors && self.op(op).name == "BatchDatasetV2" {
            return Some("a dataset of this file ignores errors".to_owned());
        }
        Some(
            self.update(self.nodes[op].origin)?
                .obstacle
                .as_deref()?
                .to_owned(),
        )
    }
}

impl EditAttributes for Graph {
    fn set_attribute(&mut self, op: NodeId, name: Name, value: Attr, _is_property: bool) {
        self.remove_attribute(op, name);
        let span = &mut self.nodes[op].attributes;
        if span.range().end != self.attributes.len() {
            self.attributes.extend_from_within(span.range());
        }
        span.push(self.attributes.len());
        self.attributes.push((name, value));
    }

    fn remove_attribute(&mut self, op: NodeId, name: Name) {
        let node = &mut self.nodes[op];
        let attributes = &mut self.attributes[node.attributes.range()];
        if let Some(index) = attributes.iter().position(|&(key, _)| key == name) {
            attributes[index..].rotate_left(1);
            node.attributes.len -= 1;
        }
        node.has_edited_attributes = true;
    }
}

impl ShapedTypes for Graph {}

impl Graph {
    fn buildable_op(&mut self, name: Name) -> Option<OpId> {
        if let Some(&op) = self.built_ops.get(&name) {
            return Some(op);
        }
        let text = name.as_str().strip_prefix("tf.")?;
        // After an error the fused dataset goes on at another element than the two that it replaces.
        let loses_elements = self.ignores_errors && text == "MapAndBatchDataset";
        if Signature::of(text)?.role == Role::Structural || loses_elements {
            return None;
        }
        let op = self.add_op(text);
        Some(*self.built_ops.entry(name).or_insert(op))
    }

    #[inline]
    fn operand_edge(&self, op: NodeId, index: usize) -> EdgeId {
        let node = &self.nodes[op];
        EdgeId::at(node.inputs.range().start + (index ^ usize::from(node.is_mirrored)))
    }

    /// What `edge` named at first.
    pub(super) fn declared_value(&self, edge: EdgeId) -> ValueId {
        (self.declared.get(&edge).copied()).unwrap_or(self.edges[edge].wired)
    }

    pub(super) fn move_uses(&mut self, old: ValueId, new: ValueId) {
        while let Some(edge) = self.values[old].newest_use {
            self.unlink(edge);
            self.link(edge, new);
            self.update_mirroring(self.edges[edge].user);
        }
    }

    /// `value` by the name that `node` has for it, if it is an input, and so after the same waits.
    fn as_wired_to(&self, node: NodeId, value: ValueId) -> ValueId {
        let edge = self.inputs(node).iter().find(|edge| edge.value == value);
        edge.map_or(value, |edge| edge.wired)
    }
}

/// Tells each graph whether some dataset of the file goes on after an error. A dataset can get
/// from any graph to any other.
pub(crate) fn note_ignored_errors(graphs: &mut [Graph]) {
    let mut ops = graphs.iter().flat_map(|graph| &graph.ops);
    let ignores_errors = ops.any(|op| op.name.ends_with("IgnoreErrorsDataset"));
    for graph in graphs {
        graph.ignores_errors = ignores_errors;
    }
}
