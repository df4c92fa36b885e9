//! The names that the root file declares and uses.

use crate::source::Span;

/// What an editor needs to know about the root file, and [on request](crate::Options::index_includes) the others.
#[derive(Clone, Debug, Default)]
pub struct Index {
    /// The statements that declare something, in source order.
    pub declarations: Vec<Declaration>,
    /// Every use of a name, and every `include`.
    pub references: Vec<Reference>,
}

/// A statement that declares something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// Which statement it is.
    pub kind: DeclarationKind,
    /// The name as written, unless it is anonymous.
    pub name: Option<Span>,
    /// The first class or multiclass that it derives from.
    pub parent: Option<Span>,
    /// The statement, up to the block of a `multiclass` or `defset`.
    pub span: Span,
}

/// The keyword of a [`Declaration`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclarationKind {
    /// `class`
    Class,
    /// `multiclass`
    Multiclass,
    /// `def` or `defm`
    Def,
    /// `defvar` or `defset`
    Variable,
    /// `deftype`
    Type,
}

/// A use of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The use.
    pub span: Span,
    /// The name in its declaration, or the start of the included file.
    pub target: Span,
}
