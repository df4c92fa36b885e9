//! The limits on MLIR text. Input past one is refused with a [`ParseError`](crate::ParseError).

pub use drr_builtin::limits::{
    ALIAS_EXPANSION_BYTES, ATTRIBUTE_DEPTH, IMPLIED_BYTES, INPUT_BYTES, INTEGER_TYPE_BITS,
    INTEGER_VALUE_BITS,
};

/// How deep regions nest.
pub const REGION_DEPTH: usize = 256;
