//! Reads and type-checks MLIR's op definitions and rewrite rules.
//!
//! [`analyze`] goes from a file's name to a [`model::RuleSet`] and every diagnostic. All of a user's
//! mistakes are found here, so that generating code cannot fail.

mod agreement;
mod analysis;
pub mod builtin;
mod domain;
mod lints;
pub mod model;
pub mod ods;
pub mod outline;
mod rules;
pub mod snippet;
pub mod syntax;
pub mod verifier;

pub use analysis::{Analysis, analyze, analyze_together, check, load};
pub use drr_tablegen::{Diagnostic, Loaded, Options, Severity, suggest};
pub use lints::{Levels, WARNINGS, Warning};
pub use rules::{SymbolUse, count, split_index};
