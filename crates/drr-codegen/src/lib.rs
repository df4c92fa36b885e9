//! Turns checked rewrite rules into a decision tree and Rust source.
//!
//! [`generate`] gives the text of a module, and [`tree_graph`] a picture of the same tree. Nothing here
//! can fail on a rule set that the frontend has accepted.

mod generate;
mod graph;
mod identifier;
mod outline;
mod print;
mod rust;
pub mod snippet;
mod tree;

pub use generate::{HEADER, RuntimePath, Settings, generate, generate_together, skeleton};
pub use graph::{rule_graph, tree_graph};
pub use outline::outline;
