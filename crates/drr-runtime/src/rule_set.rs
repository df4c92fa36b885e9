//! The interface between the driver and the code generated from one `.td` file.

use crate::{DialectTable, Ir, OpDefinition, Rewriter};

/// The compiled rules of one `.td` file. Generated code implements this.
pub trait RuleSet<I: Ir>: Sync {
    /// The tables that describe the ops and rules.
    fn info(&self) -> &'static RuleSetInfo;

    /// Tries the rules rooted at `op`, best first, until [`Rewriter::attempt`] returns true.
    ///
    /// `kind` is the op's index in [`RuleSetInfo::ops`]. On passing check `i` of
    /// [`RuleSetInfo::checks`], the matcher sets `trail[i]`, from which explanations are made.
    fn rewrite(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        kind: usize,
        op: I::Op,
        trail: &mut [bool],
    ) -> bool;

    /// Applies the first `Meaning<>` that matches `op`. No driver's run calls this.
    fn lower(&self, _rewriter: &mut Rewriter<'_, I>, _op: I::Op) -> bool {
        false
    }

    /// The summary of the first constraint on the whole op, such as `AllTypesMatch`, that it breaks.
    ///
    /// It is asked only about ops with [`Traits::CONSTRAINED`](crate::Traits::CONSTRAINED).
    fn broken_constraint(&self, ir: &I, kind: usize, op: I::Op) -> Option<&'static str>;
}

impl<I: Ir> RuleSet<I> for &dyn RuleSet<I> {
    fn info(&self) -> &'static RuleSetInfo {
        (**self).info()
    }

    fn rewrite(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        kind: usize,
        op: I::Op,
        trail: &mut [bool],
    ) -> bool {
        (**self).rewrite(rewriter, kind, op, trail)
    }

    fn lower(&self, rewriter: &mut Rewriter<'_, I>, op: I::Op) -> bool {
        (**self).lower(rewriter, op)
    }

    fn broken_constraint(&self, ir: &I, kind: usize, op: I::Op) -> Option<&'static str> {
        (**self).broken_constraint(ir, kind, op)
    }
}

/// The ops and rules of a [`RuleSet`].
#[derive(Debug)]
pub struct RuleSetInfo {
    /// The name of the set.
    pub name: &'static str,
    /// All that the file's op definitions declare.
    pub table: &'static DialectTable,
    /// The ops of the table. An index into this list is called a kind.
    pub ops: &'static [OpDefinition],
    /// The rules, by falling benefit and then in MLIR's order of registration.
    pub rules: &'static [RuleInfo],
    /// The tests in the decision tree.
    pub checks: &'static [Check],
    /// The kinds of the ops that have a `Meaning<>`.
    pub meanings: &'static [usize],
}

impl RuleSetInfo {
    /// A set without rules.
    pub const fn new(name: &'static str, table: &'static DialectTable) -> Self {
        Self {
            name,
            table,
            ops: table.ops,
            rules: &[],
            checks: &[],
            meanings: &[],
        }
    }
}

/// One rule of a [`RuleSet`].
#[derive(Debug)]
pub struct RuleInfo {
    /// The name of its record.
    pub name: &'static str,
    /// The kind of the op that it replaces.
    pub root: usize,
    /// Of two rules that match, the one with the higher benefit fires.
    pub benefit: i64,
    /// The `.td` file that it stands in.
    pub file: &'static str,
    /// Its line in that file.
    pub line: u32,
    /// The words by which a driver can turn it on and off.
    pub tags: &'static [&'static str],
    /// Whether a snippet or helper gives it values, builds ops or sets operands, which may break dominance.
    pub calls_code: bool,
    /// If not empty, the rule matches only where one of these holds. The driver skips other ops.
    pub clues: &'static [Clue],
    /// For each order of its `either`s, the checks that lead to it, each with its `.td` line.
    pub paths: &'static [&'static [(u32, u32)]],
}

/// Something about an op's operands that the driver can tell at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    /// An op of this kind defines the first.
    FirstProducer(usize),
    /// An op of this kind defines another than the first.
    LaterProducer(usize),
    /// A constant op defines one of them.
    ConstantOperand,
    /// Two of them are the same value.
    RepeatedOperand,
}

/// One test in a decision tree.
#[derive(Debug)]
pub struct Check {
    /// What the test asks for, worded to follow "wanted".
    pub wanted: &'static str,
    /// The ways from the root to the things that it tests.
    pub subjects: &'static [&'static [Hop]],
}

/// One step from an op or a value to something that a [`Check`] tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    /// From an op to all values in an operand slot.
    Operands(u16),
    /// From an op to one value, by operand slot and place in that slot.
    Operand(u16, u16),
    /// From a value to the op that defines it.
    Producer,
    /// From an op to the attribute in a slot.
    Attribute(u16),
    /// From an op to the values in a result slot.
    Result(u16),
    /// From values to their types.
    Type,
}
