//! An op's definition, as data that outlives the records.

use super::{ConstraintId, CppName, EnumAttr, Trait};
use drr_tablegen::Span;

/// An op's place among those of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OpId(pub usize);

/// An op as ODS defines it.
pub struct OpDefinition {
    /// The name of the `def`.
    pub def_name: String,
    /// The name in the IR, such as `arith.addi`.
    pub name: String,
    /// The name of its dialect.
    pub dialect: String,
    /// The C++ class: a `def Dialect_NameOp` gives `NameOp`.
    pub cpp_class: CppName,
    /// The one-line description.
    pub summary: String,
    /// The name of the `def` in its file.
    pub span: Span,
    /// The `file:line` of the `def`, the same on every machine.
    pub place: String,
    /// Operands and attributes in the order that rules list them.
    pub arguments: Vec<Argument>,
    /// The operand slots.
    pub operands: Vec<ValueSlot>,
    /// The attribute and property slots.
    pub attributes: Vec<AttrSlot>,
    /// The result slots.
    pub results: Vec<ValueSlot>,
    /// The region slots.
    pub region_slots: Vec<BlockSlot>,
    /// The successor slots.
    pub successor_slots: Vec<BlockSlot>,
    /// The number of regions, unless it varies.
    pub regions: Option<usize>,
    /// The number of successors, unless it varies.
    pub successors: Option<usize>,
    /// The traits that the driver and the verifier act on, sorted.
    pub traits: Vec<Trait>,
    /// The qualified C++ names of all its traits and interfaces, as in `mlir::OpTrait::IsCommutative`.
    pub trait_names: Vec<String>,
}

impl OpDefinition {
    /// The arguments and results on one line, as in `(AnyType:$lhs, I32Attr:$n) -> (AnyType:$out)`.
    pub fn signature(&self) -> String {
        let describe = |constraint: &str, name: &str| match name {
            "" => constraint.to_owned(),
            _ => format!("{constraint}:${name}"),
        };
        let value = |slot: &ValueSlot| describe(&slot.written, &slot.name);
        let argument = |argument: &Argument| match *argument {
            Argument::Operand(slot) => value(&self.operands[slot]),
            Argument::Attribute(slot) => {
                describe(&self.attributes[slot].written, &self.attributes[slot].name)
            }
        };
        let arguments: Vec<_> = self.arguments.iter().map(argument).collect();
        let results: Vec<_> = self.results.iter().map(value).collect();
        format!("({}) -> ({})", arguments.join(", "), results.join(", "))
    }

    /// The name of an argument, which is empty for an unnamed operand.
    pub fn argument_name(&self, argument: Argument) -> &str {
        match argument {
            Argument::Operand(slot) => &self.operands[slot].name,
            Argument::Attribute(slot) => &self.attributes[slot].name,
        }
    }

    /// Whether an attribute divides the operands or the results among their slots.
    pub fn has_segments(&self) -> bool {
        self.has(Trait::OperandSegments) || self.has(Trait::ResultSegments)
    }

    /// Whether `name` is that of the op or of its dialect.
    pub fn is_or_is_in(&self, name: &str) -> bool {
        self.name == name || self.dialect == name
    }

    /// Whether the op has a trait.
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }
}

/// An entry of `arguments`, as an index into the slots of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// One of [`OpDefinition::operands`].
    Operand(usize),
    /// One of [`OpDefinition::attributes`].
    Attribute(usize),
}

/// How many values a slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

/// A declared operand or result.
pub struct ValueSlot {
    /// The name without its `$`; may be empty.
    pub name: String,
    /// How many values it holds.
    pub arity: Arity,
    /// The constraint as the author would write it.
    pub written: String,
    /// The constraint in words.
    pub summary: String,
    /// The constraint on each value's type.
    pub constraint: ConstraintId,
}

/// A declared attribute or property.
pub struct AttrSlot {
    /// The name without its `$`.
    pub name: String,
    /// Whether a valid op always carries it.
    pub required: bool,
    /// Whether it stays absent if it is not given. Otherwise MLIR fills in its default.
    pub optional: bool,
    /// Whether it is a `Property`, which C++ stores as a plain value.
    pub is_property: bool,
    /// The constraint as the author would write it.
    pub written: String,
    /// The constraint in words.
    pub summary: String,
    /// The constraint on the attribute.
    pub constraint: ConstraintId,
    /// The enum that it holds.
    pub enumeration: Option<EnumAttr>,
    /// The plain value that it holds.
    pub plain: Option<PlainValue>,
}

/// The kinds of attribute and property that hold one plain value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its attribute")]
pub enum PlainValue {
    Unit,
    Bool,
    I32,
    I64,
    F32,
    F64,
    Text,
    Type,
}

/// A declared region or successor.
pub struct BlockSlot {
    /// The name without its `$`; may be empty.
    pub name: String,
    /// Whether it stands for any number of them.
    pub is_variadic: bool,
    /// The least number of blocks in a region.
    pub min_blocks: usize,
    /// The greatest number of blocks in a region, if there is one.
    pub max_blocks: Option<usize>,
    /// Where it is declared.
    pub span: Span,
}
