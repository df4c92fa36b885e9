//! The limits on the text of types and attributes. Input past one is refused with a [`ParseError`](crate::ParseError).

/// The size of one input in bytes. Source offsets are kept in 31 bits.
pub const INPUT_BYTES: usize = (1 << 31) - 1;

/// How deep types, attributes, locations and affine expressions nest, also through aliases.
pub const ATTRIBUTE_DEPTH: usize = 256;

/// The bytes that the aliases inside one alias definition stand for.
pub const ALIAS_EXPANSION_BYTES: usize = 64 << 20;

/// The width of an integer type, as in MLIR.
pub const INTEGER_TYPE_BITS: u32 = (1 << 24) - 1;

/// The width of an integer constant. Decimal text takes time quadratic in it.
pub const INTEGER_VALUE_BITS: u32 = 1 << 16;

/// The storage that short text may imply, over the whole input: integers wider than 128 bits, and
/// long aliases that stand for an op's properties or signature.
pub const IMPLIED_BYTES: usize = 64 << 20;
