//! The IR trait, rewriter and driver that drr's generated rules run on.

mod attribute;
mod dense;
pub mod dialect_body;
mod interner;
mod name;
mod numbers;
mod text;
mod types;

pub use attribute::{Attr, AttrKind};
pub use dense::{DenseArray, DenseElements};
pub use name::{Name, StaticName};
pub use numbers::{ApFloat, ApInt, FloatKind};
pub use text::{Aliases, TextWriter};
pub use types::{DYNAMIC, Signedness, Type, TypeKind};
