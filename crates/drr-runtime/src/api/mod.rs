//! What only generated code calls: the parts of its tables and matchers, and the functions of translated C++.
//!
//! The compiler's table of MLIR's API says which C++ name each function stands for. None of them panics: where the C++
//! would crash or assert, the result is `None`.

mod attributes;
mod cases;
mod dialects;
mod elements;
mod floats;
pub mod format;
mod integers;
mod numbers;
mod op_attributes;
mod ops;
mod quantized;
mod ranges;
mod shapes;
mod strings;
pub mod typed;
mod types;

use std::sync::OnceLock;

use drr_builtin::Scope;

pub use crate::definition::OpKinds;
pub use crate::rule_set::{Check, Clue, Hop};
pub use attributes::*;
pub use cases::Cases;
pub use dialects::*;
pub use elements::*;
pub use floats::*;
pub use integers::*;
pub use numbers::*;
pub use op_attributes::*;
pub use ops::*;
pub use quantized::*;
pub use ranges::*;
pub use shapes::*;
pub use strings::*;
pub use types::*;

/// A value that is computed on first use, and may fail.
pub struct Constant<T> {
    value: OnceLock<Option<T>>,
    compute: fn() -> Option<T>,
}

impl<T> Constant<T> {
    pub const fn new(compute: fn() -> Option<T>) -> Self {
        Self {
            value: OnceLock::new(),
            compute,
        }
    }

    #[inline]
    pub fn as_ref(&self) -> Option<&T> {
        self.value.get().unwrap_or_else(|| self.compute()).as_ref()
    }

    #[inline]
    pub fn get(&self) -> Option<T>
    where
        T: Copy,
    {
        self.as_ref().copied()
    }

    /// Out of line, or every use of a constant would hold the code for its first.
    #[cold]
    #[inline(never)]
    fn compute(&self) -> &Option<T> {
        self.value.get_or_init(|| Scope::lasting(self.compute))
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

/// Defines, for each name, a function that says whether a handle's kind or class matches a pattern.
macro_rules! class_tests {
    ($handle:ident.$method:ident(): $($name:ident => $pattern:pat,)*) => {$(
        #[inline]
        pub fn $name(handle: $handle) -> bool {
            matches!(handle.$method(), $pattern)
        }
    )*};
}
use class_tests;
