//! Reads and prints ops by the tables that their `assemblyFormat` gives.
//!
//! What a format leaves to C++ is a hook that is looked up by name: a [`DirectiveHook`] for
//! `custom<Name>`, and an [`InferenceHook`] for types. Only an op that needs a missing one suffers.

mod awaited;
mod directive;
mod parse;
mod plain;
mod plan;
mod print;
mod types;

pub use self::directive::{Directive, DirectiveHook, DirectiveView};
pub(crate) use self::parse::parse;
pub(crate) use self::plan::{Formats, Plan};
pub(crate) use self::print::print;
pub use self::types::{Inference, InferenceHook};
