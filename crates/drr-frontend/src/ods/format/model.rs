//! What a checked format says. The runtime's `format` module has the same shape.

use drr_tablegen::RecordId;

use crate::ods::EnumAttr;

/// The syntax of an op.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpFormat {
    /// What follows the op's name.
    pub steps: Vec<Step>,
    /// The operands and results whose types the text gives.
    pub written_types: Vec<Part>,
    /// What the traits and constraints say of the other types.
    pub relations: Vec<Relation>,
    /// What each region holds even if the text leaves it out.
    pub body: Body,
    /// The dialect whose name the ops in its regions may leave out.
    pub default_dialect: Option<String>,
}

/// What a region holds even if the text leaves it out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Body {
    /// Nothing.
    Free,
    /// A block.
    Block,
    /// A block that ends with the op of this name.
    Terminated(String),
}

/// One element of an op's format.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// At most one token, with the white space that is printed around it.
    Literal(String),
    /// Operands, types, regions or successors, with commas.
    List(Part),
    /// The operands or types of a `VariadicOfVariadic`, and the attribute that has the sizes.
    Groups(Part, usize),
    /// One type of this `TypeDef`, without its dialect and mnemonic.
    StrippedType(Part, RecordId),
    /// `(inputs) -> results`
    FunctionType(Part, Part),
    /// An attribute or a property.
    Attribute(usize, Field),
    /// An attribute that is absent unless it comes next.
    OptionalAttribute(usize, Field),
    /// A unit attribute that the keyword of its group or clause stands for.
    Flag(usize),
    /// `attr-dict`
    Attributes,
    /// `attr-dict-with-keyword`
    KeywordAttributes,
    /// `prop-dict`
    Properties,
    /// `custom<Name>(arguments)`
    Custom(String, Vec<Argument>),
    /// `(then) : (otherwise)?`
    Group {
        /// Read if its first token comes next.
        then: Vec<Step>,
        /// Read if not.
        otherwise: Vec<Step>,
        /// The branch that holds these is printed if any is present.
        anchor: Vec<Part>,
        /// Whether the anchor is in `otherwise`.
        is_inverted: bool,
    },
    /// `oilist`. Each clause starts with its keyword.
    Clauses(Vec<Vec<Step>>),
}

/// Something of an op that a format can bind. An index counts the slots of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(
    missing_docs,
    reason = "a singular is one slot, and a plural is all of them"
)]
pub enum Part {
    Operand(usize),
    Operands,
    OperandType(usize),
    OperandTypes,
    ResultType(usize),
    ResultTypes,
    Attribute(usize),
    Attributes,
    Properties,
    Region(usize),
    Regions,
    Successor(usize),
    Successors,
}

/// An argument of a `custom` directive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// The directive reads and prints it.
    Bind(Part),
    /// A `VariadicOfVariadic`, and the attribute that has its sizes.
    BindGroups(Part, usize),
    /// `ref(…)`: something that was read earlier.
    Ref(Part),
    /// C++ in quotes.
    Text(String),
}

/// How types that the text leaves out follow from others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// All have one type.
    Equal(Vec<Part>),
    /// The constraint allows only this type.
    Built(Part, Code),
    /// The first part's type is `$_self`, and the code gives the second's.
    Derived(Part, Part, Code),
    /// The second part has a value for each element of the first's shaped type.
    Elements(Part, Part),
}

/// C++ that gives a type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// The record that holds it.
    pub owner: RecordId,
    /// The text.
    pub text: String,
}

/// The syntax of one attribute, property or parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// An attribute as it is written in a dictionary.
    Attribute(Class),
    /// A number or a string, without the type that this code gives.
    Typed(Code),
    /// A string.
    String,
    /// `@name`, stored as a string.
    SymbolName,
    /// A signed integer of this width.
    Signed(u32),
    /// An unsigned integer of this width.
    Unsigned(u32),
    /// `true` or `false`
    Bool,
    /// `unit` or `unit_absent`
    Unit,
    /// A case of an enum, or a set of flags.
    Enum(EnumAttr, Quoting),
    /// `name<value>`
    Named(String, Box<Field>),
    /// A type or an attribute of this definition, without its dialect and mnemonic.
    Stripped(RecordId),
    /// Any number, with commas.
    List(Box<Field>),
    /// `[items]`, stored as an array.
    Array(Box<Field>),
    /// `[items]`, stored as a dense array of integers of this width.
    Integers(u32),
    /// `[items]`, stored as a dense array of floats of this width.
    Floats(u32),
    /// `none` or the value, stored as an array of at most one.
    Optional(Box<Field>),
    /// `none` or `some<value>`, stored as an array of at most one.
    Explicit(Box<Field>),
}

/// The kinds of attribute that can be told by their first token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are those of MLIR's classes")]
pub enum Class {
    Any,
    Array,
    Dialect,
    Dictionary,
    String,
    Symbol,
    Type,
    Unit,
}

/// How a set of flags is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quoting {
    /// As one token, which is a string unless it is a single bit.
    OneToken,
    /// As one token, which is a string unless it is a case.
    OneCase,
    /// As keywords with the separator.
    Bare,
}

/// The syntax of a type or an attribute after its mnemonic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefinitionFormat {
    /// The parameters in their declared order, without one that holds the attribute's own type.
    pub parameters: Vec<Parameter>,
    /// What follows the mnemonic.
    pub steps: Vec<ParameterStep>,
}

/// A parameter of a type or an attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// The name without its `$`.
    pub name: String,
    /// Its C++ type, unless the author's C++ converts or compares it.
    pub cpp_type: Option<String>,
    /// Its syntax.
    pub field: Field,
    /// Whether it is a byte or a `std::string` that can be read as MLIR prints it: bare.
    pub is_streamed: bool,
    /// What it is when the text leaves it out.
    pub absent: Absent,
}

/// What a parameter is when the text leaves it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Absent {
    /// It cannot be left out.
    Required,
    /// Null, or an empty list.
    Null,
    /// This integer, boolean or enum case.
    Number(i64),
    /// This string.
    Text(String),
    /// Something that only C++ can compute.
    Computed,
}

/// One element of the format of a type or an attribute. An index counts the parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParameterStep {
    /// At most one token, with the white space that is printed before it.
    Literal(String),
    /// Values with commas, after this white space: one variable, or `params`.
    Values(&'static str, Vec<usize>),
    /// `name = value` in any order, after this white space.
    Struct(&'static str, Vec<usize>),
    /// `(then) : (otherwise)?`
    Group {
        /// Read if its first token comes next.
        then: Vec<ParameterStep>,
        /// Read if not.
        otherwise: Vec<ParameterStep>,
        /// The branch that holds these is printed if any is present.
        anchor: Vec<usize>,
        /// Whether the anchor is in `otherwise`.
        is_inverted: bool,
    },
}
