//! Reads and type-checks MLIR's op definitions and rewrite rules.

pub mod builtin;
pub mod snippet;
