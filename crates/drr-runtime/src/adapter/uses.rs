//! Use lists in which every edit takes constant time.

use smallvec::SmallVec;

use super::{Index, grown};

/// Which ops use which values, in MLIR's order: the newest use first.
///
/// Removing a use from a plain vector means searching for it, which makes rewriting quadratic
/// as soon as one constant or argument has many uses.
///
/// ```
/// let mut uses = drr_runtime::adapter::UseLists::default();
/// uses.add_op(5, [0, 1]);
/// uses.add_op(6, [0]);
/// uses.set_operand(5, 1, 0);
/// assert_eq!(uses.of(0).collect::<Vec<_>>(), [(5, 1), (6, 0), (5, 0)]);
/// uses.remove_op(5);
/// assert_eq!(uses.users(0).collect::<Vec<_>>(), [6]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct UseLists {
    /// By value.
    newest: Vec<Option<Use>>,
    /// By op.
    operands: Vec<SmallVec<[Operand; 2]>>,
}

#[derive(Clone, Copy, Debug)]
struct Use {
    op: Index,
    operand: Index,
}

#[derive(Clone, Copy, Debug)]
struct Operand {
    value: Index,
    newer: Option<Use>,
    older: Option<Use>,
}

impl UseLists {
    /// Records the operands of `op`, which has none recorded.
    #[inline]
    pub fn add_op(&mut self, op: usize, operands: impl IntoIterator<Item = usize>) {
        grown(&mut self.operands, op);
        for (index, value) in operands.into_iter().enumerate() {
            let operand = self.link(op, index, value);
            self.operands[op].push(operand);
        }
    }

    /// Forgets the operands of `op`.
    #[inline]
    pub fn remove_op(&mut self, op: usize) {
        while let Some(operand) = self.operands[op].last().copied() {
            self.unlink(operand);
            self.operands[op].pop();
        }
    }

    /// Changes one operand of `op`.
    #[inline]
    pub fn set_operand(&mut self, op: usize, index: usize, value: usize) {
        self.unlink(self.operands[op][index]);
        self.operands[op][index] = self.link(op, index, value);
    }

    /// The number of operands of `op`.
    #[inline]
    pub fn operand_count(&self, op: usize) -> usize {
        self.operands[op].len()
    }

    /// One operand of `op`.
    #[inline]
    pub fn operand(&self, op: usize, index: usize) -> usize {
        self.operands[op][index].value.get()
    }

    /// The uses of `value`, each as an op and the index of its operand.
    #[inline]
    pub fn of(&self, value: usize) -> impl Iterator<Item = (usize, usize)> {
        let mut next = self.newest.get(value).copied().flatten();
        std::iter::from_fn(move || {
            let (op, index) = next.map(|at| (at.op.get(), at.operand.get()))?;
            next = self.operands[op][index].older;
            Some((op, index))
        })
    }

    /// The ops that use `value`, once for each use.
    #[inline]
    pub fn users(&self, value: usize) -> impl Iterator<Item = usize> {
        self.of(value).map(|(op, _)| op)
    }

    /// Makes the operand the newest use of `value`, and returns what to store for it.
    #[inline]
    fn link(&mut self, op: usize, index: usize, value: usize) -> Operand {
        let this = Use {
            op: Index::new(op),
            operand: Index::new(index),
        };
        let older = grown(&mut self.newest, value).replace(this);
        if let Some(older) = older {
            self.at(older).newer = Some(this);
        }
        Operand {
            value: Index::new(value),
            newer: None,
            older,
        }
    }

    #[inline]
    fn unlink(&mut self, operand: Operand) {
        match operand.newer {
            Some(newer) => self.at(newer).older = operand.older,
            None => self.newest[operand.value.get()] = operand.older,
        }
        if let Some(older) = operand.older {
            self.at(older).newer = operand.newer;
        }
    }

    #[inline]
    fn at(&mut self, at: Use) -> &mut Operand {
        &mut self.operands[at.op.get()][at.operand.get()]
    }
}
