//! The face that rules see.

use drr_runtime::{Attr, EditAttributes, Ir, Name, ShapedTypes, Type};
use smallvec::SmallVec;

use super::{EdgeId, Graph, Kind, NodeId, Port, ValueId};
use crate::ops::{Role, Signature};
use crate::values::attribute;

impl Ir for Graph {
    type Op = NodeId;
    type Value = ValueId;
    type Location = ();

    fn ops(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len())
            .map(NodeId::at)
            .filter(|&node| matches!(self.nodes[node].kind, Kind::Op))
    }

    fn op_index(&self, op: NodeId) -> usize {
        op.index()
    }

    fn name(&self, op: NodeId) -> Name {
        self.nodes[op].op
    }

    fn operand_count(&self, op: NodeId) -> usize {
        self.nodes[op].inputs.len()
    }

    fn operand(&self, op: NodeId, index: usize) -> ValueId {
        self.edges[self.operand_edge(op, index)].value
    }

    fn result_count(&self, op: NodeId) -> usize {
        self.nodes[op].outputs.len()
    }

    fn result(&self, op: NodeId, index: usize) -> ValueId {
        self.nodes[op].outputs[index]
    }

    fn attributes(&self, op: NodeId) -> impl Iterator<Item = (Name, Attr)> {
        self.nodes[op].attributes.iter().copied()
    }

    fn is_property(&self, op: NodeId, name: Name) -> bool {
        let is_discardable = name.as_str().starts_with('_') || name.as_str() == "device";
        !is_discardable && self.attribute(op, name).is_some()
    }

    fn defining_op(&self, value: ValueId) -> Option<NodeId> {
        let producer = self.values[value].producer;
        (!matches!(self.nodes[producer].kind, Kind::Argument)).then_some(producer)
    }

    fn value_type(&self, value: ValueId) -> Type {
        self.values[value].ty
    }

    fn users(&self, value: ValueId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.values[value].newest_use, |&edge| {
            self.edges[edge].older
        })
        .map(|edge| self.edges[edge].user)
    }

    /// Refuses whatever a GraphDef cannot hold, such as an op of another dialect.
    fn create(
        &mut self,
        before: NodeId,
        name: Name,
        (): (),
        operands: &[ValueId],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Option<NodeId> {
        let signature = Signature::of(name.as_str().strip_prefix("tf.")?)?;
        let operand_types: SmallVec<[Type; 8]> = operands
            .iter()
            .map(|&value| self.value_type(value))
            .collect();
        signature.derived_attributes(&operand_types, result_types)?;
        let can_be_written = attributes
            .iter()
            .all(|&(_, value)| attribute::encode(value).is_some());
        if signature.role == Role::Structural || !can_be_written {
            return None;
        }

        if self.rewrite.is_none_or(|(root, _)| root != before) {
            self.rewrite = Some((before, self.nodes.len()));
        }
        let node = self.add_node(Kind::Op, name, Some(self.nodes[before].origin));
        self.nodes[node].signature = Some(signature);
        self.nodes[node].attributes = attributes.to_vec();
        for &operand in operands {
            self.add_input(node, operand, self.as_wired_to(before, operand));
        }
        for (index, &ty) in (0..).zip(result_types) {
            self.add_output(node, Port::Index(index), ty);
        }
        Some(node)
    }

    fn set_operand(&mut self, op: NodeId, index: usize, value: ValueId) {
        let edge = self.operand_edge(op, index);
        // An operand that only moves, or comes back, keeps the forwarder that it came through.
        let mut declared = self.nodes[op]
            .inputs
            .iter()
            .map(|&edge| self.edges[edge].declared);
        let leads_to_value = |&declared: &ValueId| {
            std::iter::successors(Some(declared), |&step| self.values[step].replacement).last()
                == Some(value)
        };
        self.edges[edge].wired = declared.find(leads_to_value).unwrap_or(value);
        self.unlink(edge);
        self.link(edge, value);
    }

    fn replace_uses(&mut self, old: ValueId, new: ValueId) {
        self.values[old].replacement = Some(self.as_wired_to(self.values[old].producer, new));
        while let Some(edge) = self.values[old].newest_use {
            self.unlink(edge);
            self.link(edge, new);
            self.update_mirroring(self.edges[edge].user);
        }
    }

    /// A graph has no program order.
    fn move_before(&mut self, _op: NodeId, _before: NodeId) {}

    fn erase(&mut self, op: NodeId) {
        let is_rolled_back = self.rewrite.is_some_and(|(_, first)| op.index() >= first);
        let replacements: Option<SmallVec<_>> = self
            .results(op)
            .map(|result| self.values[result].replacement)
            .collect();
        match replacements {
            Some(replacements) if !(is_rolled_back && replacements.is_empty()) => {
                self.splice(op, replacements)
            }
            _ => self.nodes[op].kind = Kind::Unused,
        }
        for index in 0..self.operand_count(op) {
            self.unlink(self.nodes[op].inputs[index]);
        }
    }

    /// An input node stays as it is, and equal constants may belong to different loops. A caller
    /// can also feed any `Const`, so one from the input is folded only where a rule had to look
    /// past the node it replaced, not where it merely expanded that node.
    fn may_fold(&self, op: NodeId) -> bool {
        let is_input_constant =
            |value| self.producer(value).is_constant() && !self.is_new(self.values[value].producer);
        let node = &self.nodes[op];
        self.is_new(op)
            && !node.is_constant()
            && (node.comes_from_several || !self.operands(op).any(is_input_constant))
    }

    /// A number for [`NodePlaces::get`](crate::NodePlaces::get).
    fn position(&self, op: NodeId) -> Option<usize> {
        let origin = self.nodes[op].origin.index();
        (origin < self.input_node_count).then_some(self.first_position + origin)
    }
}

impl EditAttributes for Graph {
    fn set_attribute(&mut self, op: NodeId, name: Name, value: Attr, _is_property: bool) {
        self.remove_attribute(op, name);
        self.nodes[op].attributes.push((name, value));
    }

    fn remove_attribute(&mut self, op: NodeId, name: Name) {
        let node = &mut self.nodes[op];
        node.attributes.retain(|&(key, _)| key != name);
        node.has_edited_attributes = true;
    }
}

impl ShapedTypes for Graph {}

impl Graph {
    fn operand_edge(&self, op: NodeId, index: usize) -> EdgeId {
        let node = &self.nodes[op];
        node.inputs[index ^ usize::from(node.is_mirrored)]
    }

    /// `value` by the name that `node` has for it, if it is an input. A caller may feed that name.
    fn as_wired_to(&self, node: NodeId, value: ValueId) -> ValueId {
        let mut edges = self.nodes[node]
            .inputs
            .iter()
            .map(|&edge| &self.edges[edge]);
        edges
            .find(|edge| edge.value == value)
            .map_or(value, |edge| edge.wired)
    }
}
