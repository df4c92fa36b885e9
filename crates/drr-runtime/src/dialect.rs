//! All that the op definitions of some `.td` files declare, as one table that generated code fills in.

use crate::{EnumDefinition, OpDefinition};

/// The ops, types, attributes and enums of one or more dialects.
#[derive(Debug)]
pub struct DialectTable {
    /// The names of the dialects.
    pub dialects: &'static [&'static str],
    /// The ops. An index into this list is called a kind.
    pub ops: &'static [OpDefinition],
    /// The `TypeDef`s.
    pub types: &'static [AttrOrTypeDef],
    /// The `AttrDef`s.
    pub attributes: &'static [AttrOrTypeDef],
    /// The enums and flag sets.
    pub enums: &'static [&'static EnumDefinition],
}

impl DialectTable {
    /// A table that declares nothing.
    pub const EMPTY: Self = Self {
        dialects: &[],
        ops: &[],
        types: &[],
        attributes: &[],
        enums: &[],
    };
}

/// A type or an attribute that a dialect defines.
#[derive(Debug)]
pub struct AttrOrTypeDef {
    /// The name of the dialect.
    pub dialect: &'static str,
    /// What follows the dialect's name in MLIR text.
    pub mnemonic: &'static str,
    /// The names of the parameters, in the order of their declaration.
    pub parameters: &'static [&'static str],
}

impl AttrOrTypeDef {
    /// One without parameters.
    pub const fn new(dialect: &'static str, mnemonic: &'static str) -> Self {
        Self {
            dialect,
            mnemonic,
            parameters: &[],
        }
    }
}
