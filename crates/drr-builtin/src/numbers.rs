//! Integers of any width and floats of every format: storage, conversion, text and arithmetic.

mod float;
mod float_arithmetic;
mod integer;
mod integer_arithmetic;
mod tiny_float;

pub use float::{ApFloat, FloatKind, Rounding};
pub use integer::ApInt;
