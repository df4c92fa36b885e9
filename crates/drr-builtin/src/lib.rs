//! MLIR's builtin types, attributes and numbers, with their parser and printer. It knows nothing of
//! ops or of any IR.
//!
//! A [`Name`], a [`Type`] and an [`Attr`] are small handles that compare as integers and need no
//! context. `parse` reads MLIR text, and `Display` writes it.
//!
//! ```
//! use drr_builtin::{Attr, Type};
//!
//! let ty: Type = "tensor<2 x i32>".parse()?;
//! assert_eq!(ty, Type::tensor(&[2], Type::integer(32)));
//!
//! let pair = Attr::dense_i64(ty, &[1, 2]).unwrap();
//! assert_eq!(pair.to_string(), "dense<[1, 2]> : tensor<2xi32>");
//! # Ok::<(), drr_builtin::ParseError>(())
//! ```

mod attribute;
mod broadcast;
mod dense;
#[doc(hidden)]
pub mod dialect_body;
mod interner;
pub mod limits;
mod name;
mod numbers;
/// The scanner and the reader, on which a parser of ops is built.
#[doc(hidden)]
pub mod parse;
mod shared;
mod text;
mod types;

pub use attribute::{Attr, AttrClass, AttrKind, Lease, Scope};
pub use broadcast::broadcast_shapes;
pub use dense::{DenseArray, DenseElements};
pub use name::{Name, StaticName};
pub use numbers::{ApFloat, ApInt, FloatKind, Rounding};
pub use parse::error::ParseError;
pub use shared::Shared;
pub use text::{Aliases, TextWriter};
pub use types::{DYNAMIC, Signedness, Type, TypeKind};
