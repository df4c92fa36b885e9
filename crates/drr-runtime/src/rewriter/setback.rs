//! Why the result side of a matched rule came to nothing.

use std::fmt;

use crate::Name;

/// What has gone wrong in the current rule. It is noted only on the way out, for explanations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setback {
    /// The snippet or helper that failed, and its line in the `.td` file.
    pub snippet: Option<(&'static str, u32)>,
    pub edit: Option<RefusedEdit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RefusedEdit {
    Op(Name),
    Successors(Name),
    Attribute(Name),
    Region,
    ValueCount,
    UsesRoot,
}

impl fmt::Display for RefusedEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Op(name) => write!(f, "the IR refuses to build this {name}"),
            Self::Successors(name) => write!(f, "the root lacks the successors for {name}"),
            Self::Attribute(name) => write!(f, "the IR refuses the attribute {name}"),
            Self::Region => f.write_str("the region cannot be moved"),
            Self::ValueCount => {
                f.write_str("the result has another number of values than the root")
            }
            Self::UsesRoot => f.write_str("the result uses the op that it replaces"),
        }
    }
}
