//! Bookkeeping that an [`Ir`](crate::Ir) needs for rewriting in linear time, and often lacks.
//!
//! Ops and values are named by small numbers here, such as their places in a vector.

mod locations;
mod new_op;
mod order;
mod uses;

pub use self::locations::{LazyLocation, LazyLocations};
pub use self::new_op::NewOp;
pub use self::order::OpOrder;
pub use self::uses::UseLists;
pub use crate::driver::SharedDriver;
use crate::{Name, Traits};

/// The [traits that govern the regions](crate::Ir::region_traits) of MLIR's function and module.
pub fn mlir_region_traits(owner: Name) -> Option<Traits> {
    match owner.as_str() {
        "func.func" => Some(Traits::ISOLATED),
        "builtin.module" => Some(
            Traits::GRAPH_REGIONS
                .union(Traits::NO_TERMINATOR)
                .union(Traits::ISOLATED),
        ),
        _ => None,
    }
}

/// The item at `index`, after growing `items` to have one.
#[inline]
fn grown<T: Clone + Default>(items: &mut Vec<T>, index: usize) -> &mut T {
    if index >= items.len() {
        items.resize(index + 1, T::default());
    }
    &mut items[index]
}

/// An index in half the space of a `usize`, with room for `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Index(std::num::NonZeroU32);

impl Index {
    #[inline]
    fn new(index: usize) -> Self {
        let number = u32::try_from(index + 1)
            .ok()
            .and_then(std::num::NonZero::new);
        Self(number.expect("an index is below 2^32 - 1"))
    }

    #[inline]
    fn get(self) -> usize {
        self.0.get() as usize - 1
    }
}
