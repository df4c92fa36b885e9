//! What ops compute.
//!
//! A [`Meaning`] evaluates an op on constants. [`Meanings`] joins the three sources of one: MLIR's
//! `arith`, which is built in, the `Meaning<>` rules of a `.td` file, and a Rust function. It is
//! also a [`Folder`](drr_runtime::Folder), and `drr-verify` judges rules by it.
//!
//! ```
//! use drr_meaning::{Answer, Meaning, Meanings, Operation};
//! use drr_runtime::{Attr, Type};
//!
//! let i8 = Type::integer(8);
//! let divide = Operation::new("arith.divsi", &[i8, i8], &[i8]);
//! let answer = |x, y| Meanings::new().evaluate(&divide, &[Attr::integer(i8, x), Attr::integer(i8, y)]);
//!
//! assert_eq!(answer(7, -2), Answer::Values(vec![Attr::integer(i8, -3)]));
//! assert_eq!(answer(-128, -1), Answer::Undefined);
//! ```

#[doc(hidden)]
pub mod arith;
mod call;
#[doc(hidden)]
pub mod circuit;
#[doc(hidden)]
pub mod encode;
mod fold;
mod host;
mod kernel;
mod meaning;
mod meanings;
mod number;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod tensor;

pub use host::Host;
pub use kernel::Kernel;
pub use meaning::{Answer, Meaning, Operation};
pub use meanings::Meanings;
pub use number::Number;
