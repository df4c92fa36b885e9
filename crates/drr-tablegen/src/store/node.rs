//! Values, and operations that still wait for a variable.

use std::ops::{Index, Range};

use super::Store;
use super::names::Name;
use super::operator::Operator;
use super::record::RecordId;
use super::types::TypeId;
use crate::stream::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(u32);

impl NodeId {
    pub const UNSET: Self = Self(0);
    pub const ERROR: Self = Self(1);

    pub fn bit(set: bool) -> Self {
        Self(2 + u32::from(set))
    }

    pub fn at(self, place: Place) -> Term {
        Term { node: self, place }
    }
}

/// A node, and where it was written. The place is not in the node, so that uses can share nodes.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub node: NodeId,
    pub place: Place,
}

impl Term {
    pub fn is_unset(self) -> bool {
        self.node == NodeId::UNSET
    }

    pub fn is_error(self) -> bool {
        self.node == NodeId::ERROR
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Unset,
    /// Stands for a mistake that was already reported.
    Error,
    Bit(bool),
    Int(i64),
    String(Name),
    /// A string that was written as `[{ … }]`.
    Code(Name),
    Def(RecordId),
    /// Operands: the bits, lowest first.
    Bits,
    /// Operands: the elements.
    List,
    /// Operands: pairs of a value and its name or `?`, the operator's pair first.
    Dag,
    /// A field, a loop variable, or a template argument under its qualified name.
    Variable(Name),
    /// The name of an anonymous record, which changes if a loop makes the record again.
    AnonymousName(Name),
    /// `x{n}`
    BitOf(u32),
    /// `x.name`
    Field(Name),
    /// `x[i]`
    Element,
    /// `x[i, j]`; the second operand lists the indices.
    Slice,
    /// `i...j` in a slice.
    InclusiveRange,
    /// `Class<…>`. Operands: one [`Kind::Argument`] each.
    Instance(RecordId),
    /// The value for the template argument at `index`.
    Argument {
        index: u32,
        named: bool,
    },
    /// A bang operator, with the `<type>` after its name or else [`TypeId::ANY`].
    Operation(Operator, TypeId),
}

#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub ty: TypeId,
    first_operand: u32,
    operand_count: u32,
    /// Roughly the bytes that it takes to write the node out.
    pub weight: u32,
    pub depth: u16,
    /// Whether a variable or an operation is left in it. Substitution skips all other nodes.
    pub open: bool,
    pub has_error: bool,
}

impl Node {
    fn leaf(kind: Kind, ty: TypeId) -> Self {
        use Kind::*;
        let closed = matches!(
            kind,
            Unset
                | Error
                | Bit(_)
                | Int(_)
                | String(_)
                | Code(_)
                | Def(_)
                | Bits
                | List
                | Dag
                | Argument { .. }
        );
        let (open, has_error) = (!closed, kind == Error);
        Self {
            kind,
            ty,
            first_operand: 0,
            operand_count: 0,
            weight: 8,
            depth: 0,
            open,
            has_error,
        }
    }

    /// The indices to give to [`Store::operand`].
    pub fn operands(&self) -> Range<usize> {
        self.first_operand as usize..(self.first_operand + self.operand_count) as usize
    }
}

/// The nodes that the constants of [`NodeId`] stand for.
pub(super) fn constants() -> Vec<Node> {
    vec![
        Node::leaf(Kind::Unset, TypeId::ANY),
        Node::leaf(Kind::Error, TypeId::ANY),
        Node::leaf(Kind::Bit(false), TypeId::BIT),
        Node::leaf(Kind::Bit(true), TypeId::BIT),
    ]
}

impl Index<Term> for Store {
    type Output = Node;

    fn index(&self, term: Term) -> &Node {
        &self.nodes[term.node.0 as usize]
    }
}

impl Store {
    pub fn add_node(&mut self, kind: Kind, ty: TypeId, operands: &[Term]) -> NodeId {
        let mut node = Node::leaf(kind, ty);
        node.first_operand = self.operands.len() as u32;
        node.operand_count = operands.len() as u32;
        match kind {
            Kind::String(text) | Kind::Code(text) | Kind::Variable(text) | Kind::Field(text) => {
                node.weight += self.names[text].len() as u32;
            }
            Kind::Def(record) => node.weight += 32 + self.record_name(record).len() as u32,
            _ => {}
        }
        for &operand in operands {
            let operand = &self[operand];
            node.weight = node.weight.saturating_add(operand.weight);
            node.depth = node.depth.max(operand.depth.saturating_add(1));
            node.open |= operand.open;
            node.has_error |= operand.has_error;
        }
        self.operands.extend_from_slice(operands);
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn operand(&self, index: usize) -> Term {
        self.operands[index]
    }

    pub fn operands(&self, term: Term) -> &[Term] {
        &self.operands[self[term].operands()]
    }

    pub fn as_name(&self, term: Term) -> Option<Name> {
        match self[term].kind {
            Kind::String(text) | Kind::Code(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_str(&self, term: Term) -> Option<&str> {
        self.as_name(term).map(|name| &self.names[name])
    }

    /// The number that an `int`, a `bit` or fully known `bits` stand for.
    pub fn as_int(&self, term: Term) -> Option<i64> {
        match self[term].kind {
            Kind::Int(value) => Some(value),
            Kind::Bit(set) => Some(i64::from(set)),
            Kind::Bits => self
                .operands(term)
                .iter()
                .rev()
                .try_fold(0, |high: i64, &bit| {
                    let Kind::Bit(set) = self[bit].kind else {
                        return None;
                    };
                    Some(high << 1 | i64::from(set))
                }),
            _ => None,
        }
    }

    pub fn as_def(&self, term: Term) -> Option<RecordId> {
        match self[term].kind {
            Kind::Def(record) => Some(record),
            _ => None,
        }
    }

    pub fn as_list(&self, term: Term) -> Option<&[Term]> {
        (self[term].kind == Kind::List).then(|| self.operands(term))
    }

    /// The pairs of a value and its name, the operator's first.
    pub fn as_dag(&self, term: Term) -> Option<&[[Term; 2]]> {
        (self[term].kind == Kind::Dag).then(|| self.operands(term).as_chunks().0)
    }
}
