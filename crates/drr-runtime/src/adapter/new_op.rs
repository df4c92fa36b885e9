//! The description of an op that needs more than [`Ir::create`] takes.

use crate::{Attr, Ir, Name, Type};

/// All that [`Ir::create_with`] is asked to build.
#[non_exhaustive]
pub struct NewOp<'a, I: Ir + ?Sized> {
    /// The name with its dialect.
    pub name: Name,
    /// The location.
    pub location: I::Location,
    /// The operands.
    pub operands: &'a [I::Value],
    /// The inherent attributes that the rule gave.
    pub attributes: &'a [(Name, Attr)],
    /// The defaults of the others, for an IR that stores them as MLIR does.
    pub defaults: &'a [(Name, Attr)],
    /// The type of each result.
    pub result_types: &'a [Type],
    /// The number of regions, which start empty.
    pub regions: usize,
    /// The blocks that it may branch to, as [`Ir::successor`] numbers them.
    pub successors: &'a [usize],
}
