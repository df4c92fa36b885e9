//! Tests that compile rules and run them.
#![cfg(test)]

mod authoring;
mod cases;
mod mlir;
mod random;
