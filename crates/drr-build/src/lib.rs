//! Compiles MLIR's declarative rewrite rules from `build.rs`.
//!
//! Depend on `drr-runtime`, and on this crate as a build dependency. Then one call turns each `.td`
//! file of a folder into a Rust file of the same stem in `OUT_DIR`:
//!
//! ```no_run
//! fn main() -> Result<(), drr_build::Error> {
//!     drr_build::compile(&["patterns"], &[])
//! }
//! ```
//!
//! Include the one for `patterns/rules.td` as a module:
//!
//! ```text
//! mod rules {
//!     include!(concat!(env!("OUT_DIR"), "/rules.rs"));
//! }
//! ```
//!
//! It holds `Rules`, which a `drr_runtime::Driver` applies, and `Natives`, the trait of the helpers
//! that the rules call. Cargo runs the script again when a file that was read changes. A mistake fails
//! the build with its diagnostic, and warnings appear as Cargo's own. [`Config`] has the options.

mod cargo;
mod config;
mod error;
mod output;
mod warnings;
mod watch;

pub use config::Config;
pub use error::Error;

use std::path::Path;

/// Compiles `.td` files with the default [`Config`].
///
/// An input is a file, or a folder that stands for the `.td` files directly in it. `includes` are
/// searched before the folder of the including file and the built-in files.
pub fn compile<P: AsRef<Path>>(inputs: &[P], includes: &[P]) -> Result<(), Error> {
    includes
        .iter()
        .fold(&mut Config::new(), Config::include)
        .compile(inputs)
}
