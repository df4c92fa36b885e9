//! What the search must know of a rule set, and running it does not need. `drr-build` writes it to
//! a file of its own, which only [`outline!`](crate::outline!) includes.

/// The shapes of a set's rules. [`outline!`](crate::outline!) gives it.
#[derive(Debug)]
pub struct Outline {
    /// In the order of the set's own rules.
    #[doc(hidden)]
    pub rules: &'static [Rule],
    /// The dialects that declare that they have poison.
    #[doc(hidden)]
    pub dialects_with_poison: &'static [&'static str],
    /// The ops whose `Meaning<>` was left out, since it needs a helper.
    #[doc(hidden)]
    pub meanings_left_out: &'static [&'static str],
}

#[doc(hidden)]
#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub file: &'static str,
    pub line: usize,
    /// The text of that line before the rule's name, of the name, and after it.
    pub excerpt: [&'static str; 3],
    pub root: &'static str,
    /// What the source pattern asks of a program's structure, for each order of its `either`s.
    pub variants: &'static [&'static [Fact]],
    /// The numbers and strings in the rule and in its snippets.
    pub literals: &'static [&'static str],
    pub changes_rounding: bool,
    /// The helpers that were taken out of the generated code, with the rule's rewrite.
    pub missing_helpers: &'static [&'static str],
}

/// A part of a source pattern. The root is op 0, and each [`Fact::Producer`] adds the next.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Spot {
    Op(usize),
    /// An op and a slot.
    Result(usize, usize),
    /// An op, and a slot that is optional or variadic.
    Operands(usize, usize),
    /// An op, a slot and a place in it.
    Operand(usize, usize, usize),
    Attribute(usize, usize),
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Fact {
    /// An op with this name defines the operand.
    Producer(Spot, &'static str),
    /// A `NativeCodeCall` matches the op that defines the operand, which is mostly a constant.
    Matched(Spot),
    /// A slot has this many operands.
    Length(Spot, usize),
    Same(Spot, Spot),
    /// An attribute holds this number, or the enum's case that has it.
    Number(Spot, i64),
}
