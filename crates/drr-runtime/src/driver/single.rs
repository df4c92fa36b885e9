//! Applying one rule to one op, with none of the folding and erasing of a run.

use super::{Driver, Source};
use crate::rewriter::Edits;
use crate::{Ir, Rewriter, RuleSet};

#[doc(hidden)]
impl<I: Ir> Driver<'_, I> {
    /// Whether the first set's rule with this index fired on `op`, which is of the rule's root kind.
    ///
    /// `trail` gets a mark for each of the set's checks that passed.
    pub fn apply_rule(&self, ir: &mut I, op: I::Op, rule: usize, trail: &mut [bool]) -> bool {
        self.apply(ir, op, |set, rewriter| {
            rewriter.window = rule..rule + 1;
            set.rewrite(rewriter, set.info().rules[rule].root, op, trail)
        })
    }

    /// Whether a `Meaning<>` of the first set lowered `op`.
    pub fn apply_meaning(&self, ir: &mut I, op: I::Op) -> bool {
        self.apply(ir, op, |set, rewriter| set.lower(rewriter, op))
    }

    fn apply(
        &self,
        ir: &mut I,
        op: I::Op,
        rewrite: impl FnOnce(&dyn RuleSet<I>, &mut Rewriter<'_, I>) -> bool,
    ) -> bool {
        let Some(&Source::Set(set)) = self.sources.first() else {
            return false;
        };
        let table = &self.plan().table;
        ir.conform(|name| table.get(name).definition);
        let mut rewriter = Rewriter::new(ir, table, op, Edits::default());
        let has_fired = rewrite(set, &mut rewriter);
        let edits = rewriter.edits;
        if has_fired && edits.replaces_root {
            for (index, &value) in edits.replacement.iter().enumerate() {
                ir.replace_uses(ir.result(op, index), value);
            }
            ir.erase(op);
        }
        has_fired
    }
}
