//! Runs drr's rules on real MLIR, through [melior](https://docs.rs/melior).
//!
//! Everything here needs the feature `mlir-22`, and with it an installation of MLIR 22. `rewrite`
//! applies rules to a module, `pass` makes a pass of them, and `MlirIr` is the [`Ir`] that both
//! hand to the driver.
//!
//! [`Ir`]: drr_runtime::Ir
#![cfg(feature = "mlir-22")]

mod convert;
mod ffi;
mod ir;
mod module;
mod run;
mod verify;

pub use melior;

pub use self::module::{MlirIr, Op, Value};
pub use self::run::{Error, pass, rewrite};
