//! Integers of any width and floats of every format: storage, conversion and text.

mod float;
mod integer;
mod tiny_float;

pub use float::{ApFloat, FloatKind};
pub use integer::ApInt;
