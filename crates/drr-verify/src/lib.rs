//! Finds the rewrite rules that change what a program computes.
//!
//! For each rule, a [`Verifier`] makes small programs that the source pattern matches, applies the
//! generated rewriter once, and evaluates both programs. In a crate whose `build.rs` compiles
//! `patterns/rules.td`, that takes one line:
//!
//! ```text
//! #[test]
//! fn rules_hold() {
//!     Verifier::new(&rules::Rules::new(Helpers), outline!("rules")).assert_all_hold();
//! }
//! ```
//!
//! Ops get their meanings from MLIR's `arith`, from `Meaning<>` rules, or from a
//! [function](Verifier::meaning). drr's `docs/verify.md` is the manual.

mod compiler;
mod generate;
mod judge;
#[doc(hidden)]
pub mod outline;
mod process;
#[cfg(test)]
mod reference;
mod report;
mod search;
mod subject;
mod text;
#[cfg(feature = "tool")]
#[doc(hidden)]
pub mod tool;
mod verifier;

pub use drr_meaning::{Answer, Host, Meaning, Operation};
pub use outline::Outline;
pub use report::{Finding, Report, RuleReport, Verdict};
pub use verifier::{Error, Verifier};

/// The [`Outline`] of the rules that this crate's `build.rs` compiles from the file with this stem.
#[macro_export]
macro_rules! outline {
    ($stem:literal) => {{
        #[allow(unused_imports)]
        use $crate::outline::{Fact::*, Outline, Rule, Spot::*};
        &include!(concat!(env!("OUT_DIR"), "/", $stem, ".outline"))
    }};
}
