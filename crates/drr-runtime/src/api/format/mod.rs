//! Each `assemblyFormat` as a table that generated code fills in.
//!
//! The formats of types and attributes are interpreted here. Those of ops need an IR, and so are
//! interpreted by `drr-ir`.

mod definition;
mod field;
mod hook;
mod known;

use smallvec::SmallVec;

pub use self::definition::{Absent, DefinitionFormat, Parameter, ParameterStep};
pub use self::field::{Class, Field, eat_literal, is_at_literal, is_at_type};
pub use self::hook::{ParameterHook, ParameterParser};
pub use self::known::Definitions;
use crate::definition::Layout;
use crate::{Attr, AttrOrTypeDef, Type, ValueSlot, api};

/// How an op is written beside the generic form.
#[derive(Clone, Copy, Debug)]
pub enum OpSyntax {
    /// In no other way.
    Generic,
    /// As C++ says, so only a hook can read it.
    Cpp,
    /// As its `assemblyFormat` says.
    Format(&'static OpFormat),
}

/// The syntax of an op.
#[derive(Debug)]
pub struct OpFormat {
    /// What follows the op's name.
    pub steps: &'static [Step],
    /// The types that the text leaves out. Each needs only those before it.
    pub implied: &'static [(Part, Source)],
    /// The other types, which only C++ or a hook can work out.
    pub open: &'static [Part],
    /// What each region holds even if the text leaves it out.
    pub body: Body,
    /// The dialect whose name the ops in its regions may leave out.
    pub default_dialect: Option<&'static str>,
}

impl OpFormat {
    /// Nothing after the op's name.
    pub const EMPTY: Self = Self {
        steps: &[],
        implied: &[],
        open: &[],
        body: Body::Free,
        default_dialect: None,
    };
}

/// What a region holds even if the text leaves it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Nothing.
    Free,
    /// A block.
    Block,
    /// A block that ends with the op of this name.
    Terminated(&'static str),
}

/// One element of an op's format.
#[derive(Debug)]
pub enum Step {
    /// At most one token, with the spaces that are printed around it.
    Literal(&'static str),
    /// A line break in the output.
    Newline,
    /// Operands, types, regions or successors, with commas.
    List(Part),
    /// The operands or types of a `VariadicOfVariadic`, and the attribute that has the sizes.
    Groups(Part, usize),
    /// One type of this definition, without its dialect and mnemonic.
    StrippedType(Part, &'static AttrOrTypeDef),
    /// `(inputs) -> results`
    FunctionType(Part, Part),
    /// An attribute or a property.
    Value(usize, Field),
    /// An attribute that is absent unless it comes next.
    OptionalValue(usize, Field),
    /// A unit attribute that the keyword of its group or clause stands for.
    Flag(usize),
    /// `attr-dict`
    AttrDict,
    /// `attr-dict-with-keyword`
    KeywordAttrDict,
    /// `prop-dict`
    PropDict,
    /// `custom<Name>(arguments)`
    Custom(&'static str, &'static [Argument]),
    /// `(then) : (otherwise)?`
    Group(Group<Step, Part>),
    /// `oilist`. Each clause starts with its keyword.
    Clauses(&'static [&'static [Step]]),
}

/// An optional group of steps `S`, whose anchor is made of `A`s.
#[derive(Debug)]
pub struct Group<S: 'static, A: 'static> {
    /// Read if its first token comes next.
    pub then: &'static [S],
    /// Read if not.
    pub otherwise: &'static [S],
    /// The branch that holds these is printed if any is present.
    pub anchor: &'static [A],
    /// Whether the anchor is in `otherwise`.
    pub is_inverted: bool,
}

/// A group with one branch.
pub const fn when<S, A>(anchor: &'static [A], then: &'static [S]) -> Group<S, A> {
    Group {
        then,
        otherwise: &[],
        anchor,
        is_inverted: false,
    }
}

/// A group with one branch, which stands for the absence of its anchor.
pub const fn unless<S, A>(anchor: &'static [A], then: &'static [S]) -> Group<S, A> {
    Group {
        is_inverted: true,
        ..when(anchor, then)
    }
}

impl<S, A> Group<S, A> {
    /// The group with a second branch.
    #[must_use]
    pub const fn otherwise(self, otherwise: &'static [S]) -> Self {
        Self { otherwise, ..self }
    }
}

/// Something of an op that a format can bind. An index counts the slots of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The operands of one slot.
    Operand(usize),
    /// `operands`
    Operands,
    /// The types of one operand slot.
    OperandType(usize),
    /// `type(operands)`
    OperandTypes,
    /// The types of one result slot.
    ResultType(usize),
    /// `type(results)`
    ResultTypes,
    /// An attribute or a property.
    Attribute(usize),
    /// `attr-dict`
    Attributes,
    /// `prop-dict`
    Properties,
    /// One region.
    Region(usize),
    /// All regions from this one on.
    Regions(usize),
    /// One successor.
    Successor(usize),
    /// All successors from this one on.
    Successors(usize),
}

/// An argument of a `custom` directive.
#[derive(Clone, Copy, Debug)]
pub enum Argument {
    /// The directive reads and prints it.
    Bind(Part),
    /// A `VariadicOfVariadic`, and the attribute that has its sizes.
    BindGroups(Part, usize),
    /// `ref(…)`: something that was read earlier.
    Ref(Part),
    /// C++ in quotes.
    Quoted(&'static str),
}

/// Where types that the text leaves out come from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// The types of another part.
    Same(Part),
    /// The only type that the constraint allows.
    Built(fn() -> Option<Type>),
    /// A function of another part's type.
    Derived(Part, fn(Type) -> Option<Type>),
    /// A list that is a function of another part's type.
    DerivedList(Part, fn(Type) -> Option<api::List<Type>>),
    /// The element type of another part, once for each element.
    Elements(Part),
}

/// How many of `count` values each slot has, if they fit. `segments` is `Some` if an attribute must
/// give the sizes, and holds that attribute.
pub fn slot_sizes(
    slots: &'static [ValueSlot],
    count: usize,
    segments: Option<Option<Attr>>,
) -> Option<SmallVec<[usize; 8]>> {
    let layout = Layout {
        slots,
        count,
        segments,
    };
    layout.fits().then(|| layout.sizes().collect())
}

/// The names that the generated formats of ops use without a prefix.
pub mod op_names {
    pub use super::{
        Argument::*, Body, Class, Field, OpFormat, Part::*, Source::*, Step::*, unless, when,
    };
}

/// The names that the generated formats of types and attributes use without a prefix.
pub mod definition_names {
    pub use super::{Absent::*, Class, Field, Parameter, ParameterStep::*, unless, when};
}
