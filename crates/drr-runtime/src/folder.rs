//! The hook through which a dialect folds its ops.

use smallvec::SmallVec;

use crate::{Attr, Ir, Name, Rewriter, Type};

/// A dialect's `fold` methods and its `materializeConstant`.
///
/// The driver folds an op before it tries rules on it, and never folds a constant.
pub trait Folder<I: Ir>: Sync {
    /// The ops to call [`Folder::fold`] on, and when.
    fn ops(&self) -> Vec<(Name, FoldWhen)>;

    /// Computes what replaces each result of `op`, or returns `None`, which undoes any edit.
    ///
    /// `constants` has the value of each operand that a constant op defines. To fold in place,
    /// edit `op` through `rewriter` and return an empty list.
    fn fold(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        op: I::Op,
        constants: &[Option<Attr>],
    ) -> Option<Folded<I>>;

    /// Builds a constant op for a [`FoldResult::Constant`]. `None` abandons the fold.
    ///
    /// [`Rewriter::root`] is the folded op.
    fn materialize(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        value: Attr,
        result_type: Type,
        location: I::Location,
    ) -> Option<I::Op>;

    /// Whether constants that differ in this attribute, such as a device, must not be merged.
    ///
    /// Otherwise, as in MLIR, only their dialect, value and type count.
    fn separates_constants(&self, _attribute: Name) -> bool {
        false
    }
}

/// When an op is worth passing to [`Folder::fold`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldWhen {
    /// Only if a constant op defines one of its operands, which lets the driver skip most ops.
    ConstantOperand,
    /// Whatever its operands are.
    Always,
}

/// One [`FoldResult`] for each result of a folded op.
pub type Folded<I> = SmallVec<[FoldResult<<I as Ir>::Value>; 2]>;

/// What replaces one result of a folded op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldResult<V> {
    /// A value that exists already.
    Value(V),
    /// A constant, which [`Folder::materialize`] turns into an op.
    Constant(Attr),
}
