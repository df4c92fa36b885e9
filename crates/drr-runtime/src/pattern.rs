//! Rules written by hand in Rust.

use crate::{Ir, Name, Rewriter};

type Rewrite<'a, I> = dyn Fn(&mut Rewriter<'_, I>, <I as Ir>::Op) -> Option<()> + Sync + 'a;

/// A hand-written rule, which competes with generated ones by benefit.
///
/// Its function returns `None` if it does not apply, which undoes its edits. A function that
/// returns `Some` without an edit counts as not having applied.
pub struct Pattern<'a, I: Ir> {
    pub(crate) name: String,
    pub(crate) root: Option<Name>,
    pub(crate) benefit: i64,
    pub(crate) tags: &'a [&'a str],
    pub(crate) needs_definition: bool,
    pub(crate) rewrite: Box<Rewrite<'a, I>>,
}

impl<'a, I: Ir> Pattern<'a, I> {
    /// A rule called `name`, with benefit 1, for the ops called `root`.
    ///
    /// If the driver's sets define ops of that dialect, `root` must be one of them, unless the
    /// pattern is [`for_undefined_op`](Self::for_undefined_op).
    pub fn new(
        name: &str,
        root: &str,
        rewrite: impl Fn(&mut Rewriter<'_, I>, I::Op) -> Option<()> + Sync + 'a,
    ) -> Self {
        Self {
            root: Some(Name::new(root)),
            ..Self::any_op(name, rewrite)
        }
    }

    /// A rule called `name`, with benefit 1, that is tried on every op.
    pub fn any_op(
        name: &str,
        rewrite: impl Fn(&mut Rewriter<'_, I>, I::Op) -> Option<()> + Sync + 'a,
    ) -> Self {
        Self {
            name: name.to_owned(),
            root: None,
            benefit: 1,
            tags: &[],
            needs_definition: true,
            rewrite: Box::new(rewrite),
        }
    }

    /// The same rule, for another driver.
    pub fn by_ref(&self) -> Pattern<'_, I> {
        Pattern {
            name: self.name.clone(),
            rewrite: Box::new(&self.rewrite),
            ..*self
        }
    }

    /// Sets the benefit. A generated rule's is the number of ops that it matches, plus `addBenefit`.
    #[must_use]
    pub fn benefit(self, benefit: i64) -> Self {
        Self { benefit, ..self }
    }

    /// Sets the tags by which the driver can turn it [on and off](crate::Driver::disable).
    #[must_use]
    pub fn tags(self, tags: &'a [&'a str]) -> Self {
        Self { tags, ..self }
    }

    /// Says that the root is no slip of the pen, though its dialect's `.td` file lacks it.
    #[must_use]
    pub fn for_undefined_op(self) -> Self {
        Self {
            needs_definition: false,
            ..self
        }
    }
}
