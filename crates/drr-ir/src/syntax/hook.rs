//! The syntax of a whole op, written in Rust.

use super::{Draft, OpView, Parser, Printer, Result};

/// Reads and prints one op, in place of the C++ behind `hasCustomAssemblyFormat`.
///
/// Both functions start after the op's name, and stop before its `loc(…)`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct OpHook {
    pub(crate) parse: fn(&mut Parser, &mut Draft) -> Result<()>,
    pub(crate) print: fn(&mut Printer, &mut OpView) -> Option<()>,
    pub(crate) inherent: &'static [&'static str],
    pub(crate) default_dialect: Option<&'static str>,
    pub(crate) terminator: Option<&'static str>,
    pub(crate) is_single_block: bool,
    pub(crate) isolation: Isolation,
}

/// What the regions of an op share with their surroundings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Isolation {
    /// They see the values around them.
    Open,
    /// They have names of their own.
    Names,
    /// They have names of their own, and the outermost has a body of its own.
    Body,
}

impl OpHook {
    /// `print` may give `None` at any point, for an op that the syntax cannot hold. What it wrote is
    /// then taken back, and the op is printed in the generic form. So it is if `print` leaves an
    /// attribute, a region or a successor in the [`OpView`].
    pub const fn new(
        parse: fn(&mut Parser, &mut Draft) -> Result<()>,
        print: fn(&mut Printer, &mut OpView) -> Option<()>,
    ) -> Self {
        Self {
            parse,
            print,
            inherent: &[],
            default_dialect: None,
            terminator: None,
            is_single_block: false,
            isolation: Isolation::Open,
        }
    }

    /// Names the op's own attributes, which are properties wherever the text puts them. Those that a
    /// registered definition declares need not be named.
    pub const fn inherent(mut self, names: &'static [&'static str]) -> Self {
        self.inherent = names;
        self
    }

    /// Ops directly inside this one may leave out the prefix of `dialect`.
    pub const fn default_dialect(mut self, dialect: &'static str) -> Self {
        self.default_dialect = Some(dialect);
        self
    }

    /// A region that is written has a block, even if it is written `{}`.
    pub const fn single_block(mut self) -> Self {
        self.is_single_block = true;
        self
    }

    /// Each region ends in the op called `name`, which the text may leave out if it is bare.
    pub const fn terminator(mut self, name: &'static str) -> Self {
        self.terminator = Some(name);
        self.single_block()
    }

    /// The regions see no value from outside, so they may use its name again.
    pub const fn isolated(mut self) -> Self {
        self.isolation = Isolation::Names;
        self
    }
}
