//! Tests that compile rules and run them.
#![cfg(test)]

mod cases;
mod mlir;
mod random;
