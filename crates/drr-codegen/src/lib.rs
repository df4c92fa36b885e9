//! Turns checked rewrite rules into a decision tree and Rust source.

pub mod snippet;
