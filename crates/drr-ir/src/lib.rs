//! A compact MLIR-style IR with a parser and printer for MLIR text.

mod body;

pub use body::{Block, Body, Location, LocationKind, Op, OpParts, Region, Value};
