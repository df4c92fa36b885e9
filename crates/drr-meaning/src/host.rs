//! Making small functions in the IR that a rule set runs on.

use drr_runtime::{Ir, Type, Values};

use crate::Operation;

/// Makes the functions on which rules are tried. `drr_ir::BodyHost` serves any rules whose helpers
/// are generic over the IR, so only helpers that need your own IR call for another.
pub trait Host: Sync {
    /// The IR that the rules run on.
    type Ir: Ir;

    /// A function with arguments of these types, and those arguments. Its only op returns the last
    /// `returned` of them. `None` if the IR lacks one of the types.
    fn function(&self, arguments: &[Type], returned: usize)
    -> Option<(Self::Ir, Values<Self::Ir>)>;

    /// Replaces the op that returns by a branch to new blocks. Equal numbers in `blocks` stand for
    /// one block. Without this, rules on branches stay unchecked.
    fn end_with_branch(
        &self,
        _ir: &mut Self::Ir,
        _branch: &Operation,
        _operands: &[<Self::Ir as Ir>::Value],
        _blocks: &[usize],
    ) -> Option<<Self::Ir as Ir>::Op> {
        None
    }

    /// For each successor of `op`, the number that [`end_with_branch`](Host::end_with_branch) had for its block.
    fn successors(&self, _ir: &Self::Ir, _op: <Self::Ir as Ir>::Op) -> Vec<usize> {
        Vec::new()
    }
}
