//! Program order as a linked list.

use super::{Index, grown};

/// The order of the ops in one block, for an IR that keeps them in a vector.
///
/// New ops can then go at the end of the vector, wherever they stand in the program.
///
/// ```
/// let mut order = drr_runtime::adapter::OpOrder::default();
/// order.push(0);
/// order.push(1);
/// order.insert_before(2, 1);
/// order.remove(0);
/// assert_eq!(order.iter().collect::<Vec<_>>(), [2, 1]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct OpOrder {
    /// What precedes the first op and follows the last, which closes the list to a ring.
    ends: Neighbors,
    links: Vec<Neighbors>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Neighbors {
    previous: Option<Index>,
    next: Option<Index>,
}

impl OpOrder {
    /// The ops, first to last.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.ends.next, |op| self.links[op.get()].next).map(Index::get)
    }

    /// Adds `op`, which is not in the list, at the end.
    #[inline]
    pub fn push(&mut self, op: usize) {
        self.insert(op, None);
    }

    /// Adds `op`, which is not in the list, just before `before`, which is.
    #[inline]
    pub fn insert_before(&mut self, op: usize, before: usize) {
        self.insert(op, Some(Index::new(before)));
    }

    /// Takes out `op`, which is in the list.
    #[inline]
    pub fn remove(&mut self, op: usize) {
        let Neighbors { previous, next } = self.links[op];
        self.neighbors(previous).next = next;
        self.neighbors(next).previous = previous;
    }

    #[inline]
    fn insert(&mut self, op: usize, next: Option<Index>) {
        let this = Some(Index::new(op));
        let previous = std::mem::replace(&mut self.neighbors(next).previous, this);
        self.neighbors(previous).next = this;
        *grown(&mut self.links, op) = Neighbors { previous, next };
    }

    #[inline]
    fn neighbors(&mut self, op: Option<Index>) -> &mut Neighbors {
        match op {
            Some(op) => &mut self.links[op.get()],
            None => &mut self.ends,
        }
    }
}
