//! Peephole rules on the functions of `cranelift-codegen`.

mod editor;
mod instruction;

/// The rules of `patterns/simplify.td`.
pub mod simplify {
    include!(concat!(env!("OUT_DIR"), "/simplify.rs"));
}

pub use editor::Editor;
pub use instruction::{from_clif_type, to_clif_type};
