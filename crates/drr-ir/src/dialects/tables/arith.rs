// @generated from Arith/IR/ArithOps.td by `INSTA_UPDATE=always cargo test -p drr-codegen`.

#[allow(unused_imports)]
pub use drr_generated::*;
#[allow(dead_code, unused_imports)]
mod drr_generated {
    pub(super) use ::drr_runtime as rt;
    #[allow(
        dead_code,
        clippy::too_many_arguments,
        clippy::type_complexity,
        clippy::wrong_self_convention
    )]
    pub trait Natives<I: rt::Ir> {}
    #[allow(
        unused,
        clippy::all,
        clippy::pedantic,
        invalid_nan_comparisons,
        unused_comparisons
    )]
    mod snippets {
        use super::*;
        use rt::api;
        static CONSTANT_1: api::Constant<rt::api::Definition> = api::Constant::new(|| Some(
            api::definition(&dialect::TABLE, false, "arith", "overflow")?,
        ));
        static CONSTANT_2: api::Constant<rt::Attr> = api::Constant::new(|| Some(
            api::defined_value(
                CONSTANT_1.as_ref()?,
                [Some(api::integer_attr(api::signless_type(32_u32)?, 0_i64)?)],
            )?,
        ));
        static CONSTANT_3: api::Constant<rt::api::Definition> = api::Constant::new(|| Some(
            api::definition(&dialect::TABLE, false, "arith", "fastmath")?,
        ));
        static CONSTANT_4: api::Constant<rt::Attr> = api::Constant::new(|| Some(
            api::defined_value(
                CONSTANT_3.as_ref()?,
                [Some(api::integer_attr(api::signless_type(32_u32)?, 0_i64)?)],
            )?,
        ));
        static CONSTANT_7: api::Constant<rt::Type> = api::Constant::new(|| Some(
            api::signless_type(1_u32)?,
        ));
        static CONSTANT_8: api::Constant<rt::api::ElementTypes> = api::Constant::new(|| Some(
            api::element_types("", ""),
        ));
        #[inline]
        pub fn default_valued_attr_2() -> Option<rt::Attr> {
            CONSTANT_2.get()
        }
        #[inline]
        pub fn default_valued_attr_4() -> Option<rt::Attr> {
            CONSTANT_4.get()
        }
        #[inline]
        pub fn types_match_with_2(ty: rt::Type) -> Option<rt::Type> {
            Some(
                if api::is_shaped(ty) {
                    api::with_element_type(
                        (if api::is_shaped(ty) { Some(ty) } else { None::<rt::Type> })?,
                        CONSTANT_7.get()?,
                        CONSTANT_8.as_ref()?,
                    )?
                } else {
                    CONSTANT_7.get()?
                },
            )
        }
    }
    pub mod dialect {
        use super::*;
        pub static TABLE: rt::DialectTable = rt::DialectTable {
            dialects: &["arith"],
            ops: &ops::OPS,
            types: &[],
            attributes: &[
                &definitions::FAST_MATH_FLAGS_ATTR,
                &definitions::INTEGER_OVERFLOW_FLAGS_ATTR,
            ],
            enums: &[
                &enums::CMP_I_PREDICATE,
                &enums::CMP_F_PREDICATE,
                &enums::ATOMIC_RMW_KIND,
                &enums::ROUNDING_MODE,
                &enums::INTEGER_OVERFLOW_FLAGS,
                &enums::FAST_MATH_FLAGS,
            ],
        };
    }
    mod ops {
        use super::*;
        pub const ARITH_ADDI: usize = 0;
        pub const ARITH_SUBI: usize = 1;
        pub const ARITH_MULI: usize = 2;
        pub const ARITH_SHLI: usize = 3;
        pub const ARITH_FLOORDIVSI: usize = 4;
        pub const ARITH_DIVSI: usize = 5;
        pub const ARITH_SHRSI: usize = 8;
        pub const ARITH_MULSI_EXTENDED: usize = 11;
        pub const ARITH_DIVUI: usize = 12;
        pub const ARITH_SHRUI: usize = 15;
        pub const ARITH_ADDUI_EXTENDED: usize = 22;
        pub const ARITH_ADDF: usize = 23;
        pub const ARITH_MULF: usize = 24;
        pub const ARITH_MAXIMUMF: usize = 25;
        pub const ARITH_MINIMUMF: usize = 26;
        pub const ARITH_MAXNUMF: usize = 27;
        pub const ARITH_MINNUMF: usize = 28;
        pub const ARITH_SUBF: usize = 29;
        pub const ARITH_DIVF: usize = 30;
        pub const ARITH_REMF: usize = 31;
        pub const ARITH_NEGF: usize = 32;
        pub const ARITH_CMPI: usize = 33;
        pub const ARITH_CMPF: usize = 34;
        pub const ARITH_CONSTANT: usize = 36;
        pub const ARITH_EXTSI: usize = 37;
        pub const ARITH_TRUNCI: usize = 45;
        pub const ARITH_EXTF: usize = 46;
        pub const ARITH_TRUNCF: usize = 47;
        pub const ARITH_SCALING_EXTF: usize = 49;
        pub const ARITH_SCALING_TRUNCF: usize = 50;
        pub static OPS: [rt::OpDefinition; 51] = [
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                attributes: &attributes::ARITH_ADDI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDI),
                ..rt::OpDefinition::new("arith.addi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                attributes: &attributes::ARITH_SUBI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDI),
                ..rt::OpDefinition::new("arith.subi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                attributes: &attributes::ARITH_MULI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDI),
                ..rt::OpDefinition::new("arith.muli")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                attributes: &attributes::ARITH_SHLI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDI),
                ..rt::OpDefinition::new("arith.shli")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.floordivsi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                attributes: &attributes::ARITH_DIVSI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_DIVSI),
                ..rt::OpDefinition::new("arith.divsi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.ceildivsi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.remsi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                attributes: &attributes::ARITH_SHRSI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_DIVSI),
                ..rt::OpDefinition::new("arith.shrsi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.maxsi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.minsi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("low"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("high"),
                ],
                syntax: rt::OpSyntax::Format(&formats::ARITH_MULSI_EXTENDED),
                ..rt::OpDefinition::new("arith.mulsi_extended")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                attributes: &attributes::ARITH_DIVUI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_DIVSI),
                ..rt::OpDefinition::new("arith.divui")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.ceildivui")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.remui")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                attributes: &attributes::ARITH_SHRUI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_DIVSI),
                ..rt::OpDefinition::new("arith.shrui")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.maxui")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.minui")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("low"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("high"),
                ],
                syntax: rt::OpSyntax::Format(&formats::ARITH_MULSI_EXTENDED),
                ..rt::OpDefinition::new("arith.mului_extended")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::IDEMPOTENT)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.andi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::IDEMPOTENT)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.ori")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_FLOORDIVSI),
                ..rt::OpDefinition::new("arith.xori")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("sum"),
                    slots::BOOL_LIKE.named("overflow"),
                ],
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDUI_EXTENDED),
                ..rt::OpDefinition::new("arith.addui_extended")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_ADDF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDF),
                ..rt::OpDefinition::new("arith.addf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_MULF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDF),
                ..rt::OpDefinition::new("arith.mulf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_MAXIMUMF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDF),
                ..rt::OpDefinition::new("arith.maximumf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_MINIMUMF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDF),
                ..rt::OpDefinition::new("arith.minimumf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_MAXNUMF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDF),
                ..rt::OpDefinition::new("arith.maxnumf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::COMMUTATIVE)
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_MINNUMF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDF),
                ..rt::OpDefinition::new("arith.minnumf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_SUBF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDF),
                ..rt::OpDefinition::new("arith.subf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_DIVF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDF),
                ..rt::OpDefinition::new("arith.divf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_REMF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_ADDF),
                ..rt::OpDefinition::new("arith.remf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_TYPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[slots::FLOAT_LIKE.named("operand")],
                results: &[slots::FLOAT_LIKE.named("result")],
                attributes: &attributes::ARITH_NEGF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_NEGF),
                ..rt::OpDefinition::new("arith.negf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_TYPE_OPERANDS)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("lhs"),
                    slots::SIGNLESS_INTEGER_OR_INDEX_LIKE.named("rhs"),
                ],
                results: &[slots::BOOL_LIKE.named("result")],
                attributes: &attributes::ARITH_CMPI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_CMPI),
                ..rt::OpDefinition::new("arith.cmpi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_TYPE_OPERANDS)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[
                    slots::FLOAT_LIKE.named("lhs"),
                    slots::FLOAT_LIKE.named("rhs"),
                ],
                results: &[slots::BOOL_LIKE.named("result")],
                attributes: &attributes::ARITH_CMPF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_CMPF),
                ..rt::OpDefinition::new("arith.cmpf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[
                    slots::BOOL_LIKE.named("condition"),
                    slots::ANY_TYPE.named("true_value"),
                    slots::ANY_TYPE.named("false_value"),
                ],
                results: &[slots::ANY_TYPE.named("result")],
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("arith.select")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::CONSTANT)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                results: &[slots::ANY_TYPE.named("result")],
                attributes: &attributes::ARITH_CONSTANT,
                syntax: rt::OpSyntax::Format(&formats::ARITH_CONSTANT),
                ..rt::OpDefinition::new("arith.constant")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("in")],
                results: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("out")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTSI),
                ..rt::OpDefinition::new("arith.extsi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("in")],
                results: &[slots::FLOAT_LIKE.named("out")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTSI),
                ..rt::OpDefinition::new("arith.sitofp")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::FLOAT_LIKE.named("in")],
                results: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("out")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTSI),
                ..rt::OpDefinition::new("arith.fptosi")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("in")],
                results: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("out")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTSI),
                ..rt::OpDefinition::new("arith.extui")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("in")],
                results: &[slots::FLOAT_LIKE.named("out")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTSI),
                ..rt::OpDefinition::new("arith.uitofp")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::FLOAT_LIKE.named("in")],
                results: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("out")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTSI),
                ..rt::OpDefinition::new("arith.fptoui")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::INDEX_CAST_TYPE_CONSTRAINT.named("in")],
                results: &[slots::INDEX_CAST_TYPE_CONSTRAINT.named("out")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTSI),
                ..rt::OpDefinition::new("arith.index_cast")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::INDEX_CAST_TYPE_CONSTRAINT.named("in")],
                results: &[slots::INDEX_CAST_TYPE_CONSTRAINT.named("out")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTSI),
                ..rt::OpDefinition::new("arith.index_castui")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("in")],
                results: &[slots::SIGNLESS_FIXED_WIDTH_INTEGER_LIKE.named("out")],
                attributes: &attributes::ARITH_TRUNCI,
                syntax: rt::OpSyntax::Format(&formats::ARITH_TRUNCI),
                ..rt::OpDefinition::new("arith.trunci")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::FLOAT_LIKE.named("in")],
                results: &[slots::FLOAT_LIKE.named("out")],
                attributes: &attributes::ARITH_EXTF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTF),
                ..rt::OpDefinition::new("arith.extf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::FLOAT_LIKE.named("in")],
                results: &[slots::FLOAT_LIKE.named("out")],
                attributes: &attributes::ARITH_TRUNCF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_TRUNCF),
                ..rt::OpDefinition::new("arith.truncf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::SAME_OPERANDS_AND_RESULT_SHAPE)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[slots::BITCAST_TYPE_CONSTRAINT.named("in")],
                results: &[slots::BITCAST_TYPE_CONSTRAINT.named("out")],
                syntax: rt::OpSyntax::Format(&formats::ARITH_EXTSI),
                ..rt::OpDefinition::new("arith.bitcast")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[
                    slots::FLOAT_LIKE.named("in"),
                    slots::FLOAT_LIKE.named("scale"),
                ],
                results: &[slots::FLOAT_LIKE.named("out")],
                attributes: &attributes::ARITH_SCALING_EXTF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_SCALING_EXTF),
                ..rt::OpDefinition::new("arith.scaling_extf")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[
                    slots::FLOAT_LIKE.named("in"),
                    slots::FLOAT_LIKE.named("scale"),
                ],
                results: &[slots::FLOAT_LIKE.named("out")],
                attributes: &attributes::ARITH_SCALING_TRUNCF,
                syntax: rt::OpSyntax::Format(&formats::ARITH_SCALING_TRUNCF),
                ..rt::OpDefinition::new("arith.scaling_truncf")
            },
        ];
    }
    mod attributes {
        use super::*;
        pub static ARITH_ADDI: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR.named("overflowFlags"),
        ];
        pub static ARITH_SUBI: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR.named("overflowFlags"),
        ];
        pub static ARITH_MULI: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR.named("overflowFlags"),
        ];
        pub static ARITH_SHLI: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR.named("overflowFlags"),
        ];
        pub static ARITH_DIVSI: [rt::AttrSlot; 1] = [slots::UNIT_ATTR.named("isExact")];
        pub static ARITH_SHRSI: [rt::AttrSlot; 1] = [slots::UNIT_ATTR.named("isExact")];
        pub static ARITH_DIVUI: [rt::AttrSlot; 1] = [slots::UNIT_ATTR.named("isExact")];
        pub static ARITH_SHRUI: [rt::AttrSlot; 1] = [slots::UNIT_ATTR.named("isExact")];
        pub static ARITH_ADDF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_MULF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_MAXIMUMF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_MINIMUMF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_MAXNUMF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_MINNUMF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_SUBF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_DIVF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_REMF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_NEGF: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_CMPI: [rt::AttrSlot; 1] = [
            slots::ARITH_CMP_I_PREDICATE_ATTR.named("predicate"),
        ];
        pub static ARITH_CMPF: [rt::AttrSlot; 2] = [
            slots::ARITH_CMP_F_PREDICATE_ATTR.named("predicate"),
            slots::DEFAULT_VALUED_ATTR_2.named("fastmath"),
        ];
        pub static ARITH_CONSTANT: [rt::AttrSlot; 1] = [
            slots::TYPED_ATTR_INTERFACE.named("value"),
        ];
        pub static ARITH_TRUNCI: [rt::AttrSlot; 1] = [
            slots::DEFAULT_VALUED_ATTR.named("overflowFlags"),
        ];
        pub static ARITH_EXTF: [rt::AttrSlot; 1] = [
            slots::OPTIONAL_ATTR_ARITH_FAST_MATH_ATTR.named("fastmath"),
        ];
        pub static ARITH_TRUNCF: [rt::AttrSlot; 2] = [
            slots::OPTIONAL_ATTR_ARITH_ROUNDING_MODE_ATTR.named("roundingmode"),
            slots::OPTIONAL_ATTR_ARITH_FAST_MATH_ATTR.named("fastmath"),
        ];
        pub static ARITH_SCALING_EXTF: [rt::AttrSlot; 1] = [
            slots::OPTIONAL_ATTR_ARITH_FAST_MATH_ATTR.named("fastmath"),
        ];
        pub static ARITH_SCALING_TRUNCF: [rt::AttrSlot; 2] = [
            slots::OPTIONAL_ATTR_ARITH_ROUNDING_MODE_ATTR.named("roundingmode"),
            slots::OPTIONAL_ATTR_ARITH_FAST_MATH_ATTR.named("fastmath"),
        ];
    }
    #[allow(clippy::declare_interior_mutable_const)]
    mod slots {
        use super::*;
        pub const SIGNLESS_INTEGER_OR_INDEX_LIKE: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const DEFAULT_VALUED_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            default: Some(snippets::default_valued_attr_2),
            enumeration: Some(
                &enums::INTEGER_OVERFLOW_FLAGS.in_attribute("arith", "overflow<", ">"),
            ),
            ..rt::AttrSlot::ANY
        };
        pub const UNIT_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            ..rt::AttrSlot::ANY
        };
        pub const BOOL_LIKE: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const FLOAT_LIKE: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const DEFAULT_VALUED_ATTR_2: rt::AttrSlot = rt::AttrSlot {
            required: false,
            default: Some(snippets::default_valued_attr_4),
            enumeration: Some(
                &enums::FAST_MATH_FLAGS.in_attribute("arith", "fastmath<", ">"),
            ),
            ..rt::AttrSlot::ANY
        };
        pub const ARITH_CMP_I_PREDICATE_ATTR: rt::AttrSlot = rt::AttrSlot {
            enumeration: Some(&enums::CMP_I_PREDICATE.in_integer()),
            ..rt::AttrSlot::ANY
        };
        pub const ARITH_CMP_F_PREDICATE_ATTR: rt::AttrSlot = rt::AttrSlot {
            enumeration: Some(&enums::CMP_F_PREDICATE.in_integer()),
            ..rt::AttrSlot::ANY
        };
        pub const ANY_TYPE: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const TYPED_ATTR_INTERFACE: rt::AttrSlot = rt::AttrSlot {
            ..rt::AttrSlot::ANY
        };
        pub const SIGNLESS_FIXED_WIDTH_INTEGER_LIKE: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const INDEX_CAST_TYPE_CONSTRAINT: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const OPTIONAL_ATTR_ARITH_FAST_MATH_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            enumeration: Some(
                &enums::FAST_MATH_FLAGS.in_attribute("arith", "fastmath<", ">"),
            ),
            ..rt::AttrSlot::ANY
        };
        pub const OPTIONAL_ATTR_ARITH_ROUNDING_MODE_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            enumeration: Some(&enums::ROUNDING_MODE.in_integer()),
            ..rt::AttrSlot::ANY
        };
        pub const BITCAST_TYPE_CONSTRAINT: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
    }
    mod formats {
        use super::*;
        use rt::api::format::op_names::*;
        pub static ARITH_ADDI: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                Group(
                    when(
                        &[Attribute(0)],
                        &[
                            Literal(" overflow"),
                            Value(
                                0,
                                Field::Stripped(&definitions::INTEGER_OVERFLOW_FLAGS_ATTR),
                            ),
                        ],
                    ),
                ),
                AttrDict,
                Literal(" : "),
                List(ResultType(0)),
            ],
            implied: &[
                (OperandType(0), Same(ResultType(0))),
                (OperandType(1), Same(ResultType(0))),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_FLOORDIVSI: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                AttrDict,
                Literal(" : "),
                List(ResultType(0)),
            ],
            implied: &[
                (OperandType(0), Same(ResultType(0))),
                (OperandType(1), Same(ResultType(0))),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_DIVSI: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                Group(when(&[Attribute(0)], &[Literal(" exact"), Flag(0)])),
                AttrDict,
                Literal(" : "),
                List(ResultType(0)),
            ],
            implied: &[
                (OperandType(0), Same(ResultType(0))),
                (OperandType(1), Same(ResultType(0))),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_MULSI_EXTENDED: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
            ],
            implied: &[
                (OperandType(1), Same(OperandType(0))),
                (ResultType(0), Same(OperandType(0))),
                (ResultType(1), Same(OperandType(0))),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_ADDUI_EXTENDED: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                AttrDict,
                Literal(" : "),
                List(ResultType(0)),
                Literal(", "),
                List(ResultType(1)),
            ],
            implied: &[
                (OperandType(0), Same(ResultType(0))),
                (OperandType(1), Same(ResultType(0))),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_ADDF: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                Group(
                    when(
                        &[Attribute(0)],
                        &[
                            Literal(" fastmath"),
                            Value(0, Field::Stripped(&definitions::FAST_MATH_FLAGS_ATTR)),
                        ],
                    ),
                ),
                AttrDict,
                Literal(" : "),
                List(ResultType(0)),
            ],
            implied: &[
                (OperandType(0), Same(ResultType(0))),
                (OperandType(1), Same(ResultType(0))),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_NEGF: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Group(
                    when(
                        &[Attribute(0)],
                        &[
                            Literal(" fastmath"),
                            Value(0, Field::Stripped(&definitions::FAST_MATH_FLAGS_ATTR)),
                        ],
                    ),
                ),
                AttrDict,
                Literal(" : "),
                List(ResultType(0)),
            ],
            implied: &[(OperandType(0), Same(ResultType(0)))],
            ..OpFormat::EMPTY
        };
        pub static ARITH_CMPI: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                Value(0, Field::Keyword(enums::CMP_I_PREDICATE.in_integer())),
                Literal(", "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
            ],
            implied: &[
                (OperandType(1), Same(OperandType(0))),
                (ResultType(0), Derived(OperandType(0), snippets::types_match_with_2)),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_CMPF: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                Value(0, Field::Keyword(enums::CMP_F_PREDICATE.in_integer())),
                Literal(", "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                Group(
                    when(
                        &[Attribute(1)],
                        &[
                            Literal(" fastmath"),
                            Value(1, Field::Stripped(&definitions::FAST_MATH_FLAGS_ATTR)),
                        ],
                    ),
                ),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
            ],
            implied: &[
                (OperandType(1), Same(OperandType(0))),
                (ResultType(0), Derived(OperandType(0), snippets::types_match_with_2)),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_CONSTANT: OpFormat = OpFormat {
            steps: &[AttrDict, Literal(" "), Value(0, Field::Attribute(Class::Any))],
            implied: &[(ResultType(0), Same(Attribute(0)))],
            ..OpFormat::EMPTY
        };
        pub static ARITH_EXTSI: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
                Literal(" to "),
                List(ResultType(0)),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_TRUNCI: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Group(
                    when(
                        &[Attribute(0)],
                        &[
                            Literal(" overflow"),
                            Value(
                                0,
                                Field::Stripped(&definitions::INTEGER_OVERFLOW_FLAGS_ATTR),
                            ),
                        ],
                    ),
                ),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
                Literal(" to "),
                List(ResultType(0)),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_EXTF: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Group(
                    when(
                        &[Attribute(0)],
                        &[
                            Literal(" fastmath"),
                            Value(0, Field::Stripped(&definitions::FAST_MATH_FLAGS_ATTR)),
                        ],
                    ),
                ),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
                Literal(" to "),
                List(ResultType(0)),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_TRUNCF: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Group(
                    when(
                        &[Attribute(0)],
                        &[
                            Literal(" "),
                            OptionalValue(
                                0,
                                Field::Keyword(enums::ROUNDING_MODE.in_integer()),
                            ),
                        ],
                    ),
                ),
                Group(
                    when(
                        &[Attribute(1)],
                        &[
                            Literal(" fastmath"),
                            Value(1, Field::Stripped(&definitions::FAST_MATH_FLAGS_ATTR)),
                        ],
                    ),
                ),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
                Literal(" to "),
                List(ResultType(0)),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_SCALING_EXTF: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                Group(
                    when(
                        &[Attribute(0)],
                        &[
                            Literal(" fastmath"),
                            Value(0, Field::Stripped(&definitions::FAST_MATH_FLAGS_ATTR)),
                        ],
                    ),
                ),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
                Literal(", "),
                List(OperandType(1)),
                Literal(" to "),
                List(ResultType(0)),
            ],
            ..OpFormat::EMPTY
        };
        pub static ARITH_SCALING_TRUNCF: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal(", "),
                List(Operand(1)),
                Group(
                    when(
                        &[Attribute(0)],
                        &[
                            Literal(" "),
                            OptionalValue(
                                0,
                                Field::Keyword(enums::ROUNDING_MODE.in_integer()),
                            ),
                        ],
                    ),
                ),
                Group(
                    when(
                        &[Attribute(1)],
                        &[
                            Literal(" fastmath"),
                            Value(1, Field::Stripped(&definitions::FAST_MATH_FLAGS_ATTR)),
                        ],
                    ),
                ),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
                Literal(", "),
                List(OperandType(1)),
                Literal(" to "),
                List(ResultType(0)),
            ],
            ..OpFormat::EMPTY
        };
    }
    mod definitions {
        use super::*;
        use rt::api::format::definition_names::*;
        pub static FAST_MATH_FLAGS_ATTR: rt::AttrOrTypeDef = rt::AttrOrTypeDef::attribute(
                "arith",
                "fastmath",
            )
            .written(
                &[
                    Parameter(
                        "value",
                        Field::Enum(enums::FAST_MATH_FLAGS.in_integer()),
                        Required,
                    ),
                ],
                &[Literal("<"), Values("", &[0]), Literal(">")],
            );
        pub static INTEGER_OVERFLOW_FLAGS_ATTR: rt::AttrOrTypeDef = rt::AttrOrTypeDef::attribute(
                "arith",
                "overflow",
            )
            .written(
                &[
                    Parameter(
                        "value",
                        Field::Enum(enums::INTEGER_OVERFLOW_FLAGS.in_integer()),
                        Required,
                    ),
                ],
                &[Literal("<"), Values("", &[0]), Literal(">")],
            );
    }
    mod enums {
        use super::rt;
        pub static CMP_I_PREDICATE: rt::EnumDefinition = rt::EnumDefinition {
            name: "CmpIPredicate",
            width: 64,
            cases: &[
                ("eq", 0),
                ("ne", 1),
                ("slt", 2),
                ("sle", 3),
                ("sgt", 4),
                ("sge", 5),
                ("ult", 6),
                ("ule", 7),
                ("ugt", 8),
                ("uge", 9),
            ],
            flags: None,
        };
        pub static CMP_F_PREDICATE: rt::EnumDefinition = rt::EnumDefinition {
            name: "CmpFPredicate",
            width: 64,
            cases: &[
                ("false", 0),
                ("oeq", 1),
                ("ogt", 2),
                ("oge", 3),
                ("olt", 4),
                ("ole", 5),
                ("one", 6),
                ("ord", 7),
                ("ueq", 8),
                ("ugt", 9),
                ("uge", 10),
                ("ult", 11),
                ("ule", 12),
                ("une", 13),
                ("uno", 14),
                ("true", 15),
            ],
            flags: None,
        };
        pub static ATOMIC_RMW_KIND: rt::EnumDefinition = rt::EnumDefinition {
            name: "AtomicRMWKind",
            width: 64,
            cases: &[
                ("addf", 0),
                ("addi", 1),
                ("andi", 2),
                ("assign", 3),
                ("maximumf", 4),
                ("maxnumf", 5),
                ("maxs", 6),
                ("maxu", 7),
                ("minimumf", 8),
                ("minnumf", 9),
                ("mins", 10),
                ("minu", 11),
                ("mulf", 12),
                ("muli", 13),
                ("ori", 14),
                ("xori", 15),
            ],
            flags: None,
        };
        pub static ROUNDING_MODE: rt::EnumDefinition = rt::EnumDefinition {
            name: "RoundingMode",
            width: 32,
            cases: &[
                ("to_nearest_even", 0),
                ("downward", 1),
                ("upward", 2),
                ("toward_zero", 3),
                ("to_nearest_away", 4),
            ],
            flags: None,
        };
        pub static INTEGER_OVERFLOW_FLAGS: rt::EnumDefinition = rt::EnumDefinition {
            name: "IntegerOverflowFlags",
            width: 32,
            cases: &[("none", 0), ("nsw", 1), ("nuw", 2)],
            flags: Some(rt::FlagSyntax {
                separator: ", ",
                groups_first: true,
                quoted: false,
            }),
        };
        pub static FAST_MATH_FLAGS: rt::EnumDefinition = rt::EnumDefinition {
            name: "FastMathFlags",
            width: 32,
            cases: &[
                ("none", 0),
                ("reassoc", 1),
                ("nnan", 2),
                ("ninf", 4),
                ("nsz", 8),
                ("arcp", 16),
                ("contract", 32),
                ("afn", 64),
                ("fast", 127),
            ],
            flags: Some(rt::FlagSyntax {
                separator: ",",
                groups_first: true,
                quoted: false,
            }),
        };
    }
}
