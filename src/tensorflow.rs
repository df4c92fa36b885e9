//! The part of the TensorFlow rule sets that DRR cannot say: types, constants, placement and folding.

mod constants;
mod context {
    include!(concat!(env!("OUT_DIR"), "/context.rs"));
}
mod datasets;
mod fold;
mod inference;
mod natives;
mod placement;
mod shapes;
mod syntax;
mod types;
mod variables;

pub use fold::TensorFlowFolder;
pub use natives::Helpers;
pub use syntax::add_syntax;
