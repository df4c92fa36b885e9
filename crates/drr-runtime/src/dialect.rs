//! All that the op definitions of some `.td` files declare, as one table that generated code fills in.

use crate::format::{DefinitionFormat, Parameter, ParameterStep};
use crate::{EnumDefinition, OpDefinition};

/// The ops, types, attributes and enums of one or more dialects.
#[derive(Debug)]
pub struct DialectTable {
    /// The names of the dialects.
    pub dialects: &'static [&'static str],
    /// The ops. An index into this list is called a kind.
    pub ops: &'static [OpDefinition],
    /// The `TypeDef`s.
    pub types: &'static [&'static AttrOrTypeDef],
    /// The `AttrDef`s.
    pub attributes: &'static [&'static AttrOrTypeDef],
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
    /// Whether it is a type.
    pub is_type: bool,
    /// The syntax of its parameters, unless some of that is C++.
    #[doc(hidden)]
    pub format: Option<DefinitionFormat>,
}

#[doc(hidden)]
impl AttrOrTypeDef {
    pub const fn attribute(dialect: &'static str, mnemonic: &'static str) -> Self {
        Self {
            dialect,
            mnemonic,
            is_type: false,
            format: None,
        }
    }

    pub const fn ty(dialect: &'static str, mnemonic: &'static str) -> Self {
        Self {
            is_type: true,
            ..Self::attribute(dialect, mnemonic)
        }
    }

    #[must_use]
    pub const fn written(
        self,
        parameters: &'static [Parameter],
        steps: &'static [ParameterStep],
    ) -> Self {
        let format = Some(DefinitionFormat { parameters, steps });
        Self { format, ..self }
    }
}
