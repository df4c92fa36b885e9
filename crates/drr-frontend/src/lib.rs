//! Reads and type-checks MLIR's op definitions and rewrite rules.

pub mod builtin;
