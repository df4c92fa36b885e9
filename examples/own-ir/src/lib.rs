//! A small IR, and rules that simplify it.

pub mod editor;
pub mod ir;

use drr_runtime::{Driver, RewriteError};

/// The rules of `patterns/simplify.td`.
pub mod rules {
    include!(concat!(env!("OUT_DIR"), "/simplify.rs"));
}

/// Applies the rules until none matches, and removes the instructions that are left unused.
pub fn simplify(function: ir::Function) -> Result<ir::Function, RewriteError> {
    let mut editor = editor::Editor::new(function);
    let rules = rules::Rules::new(());
    Driver::new().rules(&rules).run(&mut editor)?;
    Ok(editor.finish())
}
