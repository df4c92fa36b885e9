//! Tests that an implementation of [`Ir`] keeps the promises that rules and the driver rely on.
//!
//! The suite knows no dialect. It reads a sample program, builds copies of the sample's own ops,
//! rewires, moves and erases them, and compares the whole program with what it expects after each
//! edit. So a good sample has every kind of op, attribute and type, and a value with several uses.
//! The time is quadratic in its size: a few dozen ops are enough.
//!
//! ```
//! use drr_runtime::{Ir, conformance};
//!
//! fn test(mut sample: impl Ir) {
//!     let coverage = conformance::check(&mut sample).unwrap();
//!     assert_eq!(coverage.refused, []);
//! }
//! ```

mod blocks;
mod edits;
mod rewrites;
mod snapshot;

use std::fmt;

use self::snapshot::Snapshot;
use crate::{EditAttributes, Ir, Name};

/// Runs the suite on a sample program. If it passes, the sample is the same program as before.
///
/// # Errors
///
/// The first broken promise, or that the sample has no op that the IR can build.
pub fn check<I: Ir>(sample: &mut I) -> Result<Coverage, Failure> {
    let original = Snapshot::take(sample, "before any edit")?;
    let mut coverage = Coverage::default();
    for place in 0..original.ops.len() {
        let entry = &original.ops[place];
        if entry.is_plain {
            let names = match edits::check_op(sample, &original, place)? {
                true => &mut coverage.copied,
                false => &mut coverage.refused,
            };
            if !names.contains(&entry.parts.name) {
                names.push(entry.parts.name);
            }
        }
    }
    if coverage.copied.is_empty() {
        let problem = "`create` built a copy of none of its ops, so no edit was tested";
        return Err(Failure::new("in the sample", problem));
    }
    blocks::check(sample, &original)?;
    rewrites::check(sample, &original)?;
    Ok(coverage)
}

/// Runs [`check`], and the tests of [`EditAttributes`] too.
///
/// # Errors
///
/// As for [`check`].
pub fn check_with_attribute_edits<I: EditAttributes>(sample: &mut I) -> Result<Coverage, Failure> {
    let coverage = check(sample)?;
    edits::check_attributes(sample)?;
    Ok(coverage)
}

/// The op names that the suite tried to build, in program order.
///
/// Ops with regions or successors are not among them. They are copied only if the IR offers that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Those that [`Ir::create`] built, on which every edit was tested.
    pub copied: Vec<Name>,
    /// Those that it refused. That is allowed, but a rule that builds one will never fire.
    pub refused: Vec<Name>,
}

/// A promise of the [`Ir`] trait that an implementation broke.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure {
    message: String,
}

impl Failure {
    fn new(when: &str, problem: impl fmt::Display) -> Self {
        Self {
            message: format!("{when}: {problem}"),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// Tests meet a failure through `unwrap`, which would otherwise escape its line breaks.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
