//! The one question that a meaning answers.

use std::ops::Range;

use drr_runtime::{Attr, Ir, Name, Type};

/// Evaluates ops on constants. A function or closure with the signature of
/// [`evaluate`](Meaning::evaluate) is one.
pub trait Meaning: Sync {
    /// What `op` gives for `operands`.
    ///
    /// An operand is an integer, a float, or dense elements for a vector or tensor. It is never
    /// poison: an op with a poison operand gives poison.
    fn evaluate(&self, op: &Operation, operands: &[Attr]) -> Answer;
}

impl<F: Fn(&Operation, &[Attr]) -> Answer + Sync> Meaning for F {
    fn evaluate(&self, op: &Operation, operands: &[Attr]) -> Answer {
        self(op, operands)
    }
}

/// What an op does on some constants.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A constant of each result's type.
    Values(Vec<Attr>),
    /// The results may be replaced by anything, and so may all that is computed from them.
    Poison,
    /// The whole program may do anything.
    Undefined,
    /// The program stops, for the reason with this number. A rewrite must keep that.
    Trap(u32),
    /// A terminator goes on in another block.
    Branch {
        /// The index among the op's successors.
        successor: usize,
        /// The operands that the block gets as its arguments.
        operands: Range<usize>,
    },
    /// The meaning does not cover this op, or these operands.
    Unknown,
}

/// An op apart from any IR: all that its meaning may depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operation {
    /// The name with its dialect.
    pub name: Name,
    /// The type of each operand.
    pub operand_types: Vec<Type>,
    /// The attributes that it carries.
    pub attributes: Vec<(Name, Attr)>,
    /// The type of each result.
    pub result_types: Vec<Type>,
}

impl Operation {
    /// An op without attributes.
    pub fn new(name: impl Into<Name>, operand_types: &[Type], result_types: &[Type]) -> Self {
        Self {
            name: name.into(),
            operand_types: operand_types.to_vec(),
            attributes: Vec::new(),
            result_types: result_types.to_vec(),
        }
    }

    /// An op of an IR.
    pub fn of<I: Ir>(ir: &I, op: I::Op) -> Self {
        Self {
            name: ir.name(op),
            operand_types: ir.operands(op).map(|value| ir.value_type(value)).collect(),
            attributes: ir.attributes(op).collect(),
            result_types: ir.results(op).map(|value| ir.value_type(value)).collect(),
        }
    }

    /// The same op with one more attribute.
    #[must_use]
    pub fn with(mut self, name: impl Into<Name>, value: Attr) -> Self {
        self.attributes.push((name.into(), value));
        self
    }

    /// The attribute called `name`.
    pub fn attribute(&self, name: &str) -> Option<Attr> {
        let mut attributes = self.attributes.iter();
        attributes.find_map(|&(key, value)| (key.as_str() == name).then_some(value))
    }
}
