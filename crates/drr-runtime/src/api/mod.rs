//! The functions that translated C++ snippets call.
//!
//! The compiler's table of MLIR's API says which C++ name each one stands for. None of them panics: where the C++
//! would crash or assert, the result is `None`. Apart from [`List`], they are meant for generated code.

#![expect(
    missing_docs,
    reason = "each function is described by the C++ that the API table maps to it"
)]

mod attributes;
mod dialects;
mod elements;
mod floats;
mod integers;
mod ops;
mod quantized;
mod ranges;
mod shapes;
mod strings;
mod types;

use std::sync::LazyLock;

pub use attributes::*;
pub use dialects::*;
pub use elements::*;
pub use floats::*;
pub use integers::*;
pub use ops::*;
pub use quantized::*;
pub use ranges::*;
pub use shapes::*;
pub use strings::*;
pub use types::*;

/// A value that is computed on first use, and may fail.
pub struct Constant<T>(LazyLock<Option<T>>);

impl<T> Constant<T> {
    pub const fn new(compute: fn() -> Option<T>) -> Self {
        Self(LazyLock::new(compute))
    }

    #[inline]
    pub fn as_ref(&self) -> Option<&T> {
        self.0.as_ref()
    }

    #[inline]
    pub fn get(&self) -> Option<T>
    where
        T: Copy,
    {
        LazyLock::get(&self.0).map_or_else(|| self.compute(), |value| *value)
    }

    /// Out of line, or every use of a constant would hold the code for its first.
    #[cold]
    #[inline(never)]
    fn compute(&self) -> Option<T>
    where
        T: Copy,
    {
        *self.0
    }
}

#[inline]
pub fn dyn_cast<T: Copy>(value: T, is_of_class: fn(T) -> bool) -> Option<T> {
    is_of_class(value).then_some(value)
}

#[inline]
pub fn ensure(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Defines, for each name, a function that says whether a handle's kind matches a pattern.
macro_rules! class_tests {
    ($handle:ty: $($name:ident => $pattern:pat,)*) => {$(
        #[inline]
        pub fn $name(handle: $handle) -> bool {
            matches!(handle.kind(), $pattern)
        }
    )*};
}
use class_tests;
