use crate::snippet::FunctionId;
use drr_tablegen::Span;

/// An index into [`RuleSet::ops`](super::RuleSet::ops).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OpId(pub usize);

/// An op as ODS defines it.
pub struct OpDefinition {
    /// The name of the `def`.
    pub def_name: String,
    /// The name in the IR, such as `arith.addi`.
    pub name: String,
    /// The one-line description.
    pub summary: String,
    /// The name of the `def` in its file.
    pub span: Span,
    /// Operands and attributes in the order that rules list them.
    pub arguments: Vec<Argument>,
    /// The operand slots.
    pub operands: Vec<ValueSlot>,
    /// The attribute and property slots.
    pub attributes: Vec<AttrSlot>,
    /// The result slots.
    pub results: Vec<ValueSlot>,
    /// The number of regions, unless it varies.
    pub regions: Option<usize>,
    /// The number of successors, unless it varies.
    pub successors: Option<usize>,
    /// The traits that the driver and the verifier act on, sorted.
    pub traits: Vec<Trait>,
    /// The constraints that span several slots.
    pub constraints: Vec<OpConstraint>,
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
    /// The verifier's test of each value's type, if there is anything to test.
    pub accepts: Option<FunctionId>,
}

/// A declared attribute or property.
pub struct AttrSlot {
    /// The name without its `$`.
    pub name: String,
    /// Whether a valid op always carries it.
    pub required: bool,
    /// The constraint as the author would write it.
    pub written: String,
    /// The constraint in words.
    pub summary: String,
    /// The verifier's test of the attribute, if there is anything to test.
    pub accepts: Option<FunctionId>,
}

/// A `PredOpTrait`, as a function of the op.
pub struct OpConstraint {
    /// The constraint in words.
    pub summary: String,
    /// Takes the op.
    pub function: FunctionId,
}

/// What the runtime needs to know of an op's traits. Each variant is named after the runtime's flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the runtime's flags carry the descriptions")]
pub enum Trait {
    Removable,
    RecursiveEffects,
    Constant,
    Terminator,
    Symbol,
    Isolated,
    Commutative,
    Involution,
    Idempotent,
    OperandSegments,
    ResultSegments,
    SameTypeOperands,
    SameOperandsAndResultType,
    SameOperandsShape,
    SameOperandsAndResultShape,
    SameOperandsElementType,
    SameOperandsAndResultElementType,
    BroadcastableResults,
}
