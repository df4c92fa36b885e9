// @generated from SCF/IR/SCFOps.td by `INSTA_UPDATE=always cargo test -p drr-codegen`.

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
        static CONSTANT_0: api::Constant<rt::Type> = api::Constant::new(|| Some(
            api::signless_type(1_u32)?,
        ));
        #[inline]
        pub fn i1_2() -> Option<rt::Type> {
            CONSTANT_0.get()
        }
    }
    pub mod dialect {
        use super::*;
        pub static TABLE: rt::DialectTable = rt::DialectTable {
            dialects: &["scf"],
            ops: &ops::OPS,
            types: &[],
            attributes: &[],
            enums: &[],
        };
    }
    mod ops {
        use super::*;
        pub const SCF_EXECUTE_REGION: usize = 0;
        pub const SCF_INDEX_SWITCH: usize = 2;
        pub const SCF_FOR: usize = 4;
        pub const SCF_FORALL: usize = 6;
        pub const SCF_YIELD: usize = 7;
        pub const SCF_CONDITION: usize = 8;
        pub const SCF_REDUCE: usize = 9;
        pub const SCF_REDUCE_RETURN: usize = 10;
        pub static OPS: [rt::OpDefinition; 12] = [
            rt::OpDefinition {
                traits: rt::Traits::RECURSIVE_EFFECTS
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                results: &[slots::VARIADIC_ANY_TYPE.named("")],
                attributes: &attributes::SCF_EXECUTE_REGION,
                regions: Some(1),
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("scf.execute_region")
            },
            rt::OpDefinition {
                traits: rt::Traits::RECURSIVE_EFFECTS
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[slots::I1.named("condition")],
                results: &[slots::VARIADIC_ANY_TYPE.named("results")],
                regions: Some(2),
                region_blocks: &[(1, Some(1)), (0, Some(1))],
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("scf.if")
            },
            rt::OpDefinition {
                traits: rt::Traits::RECURSIVE_EFFECTS
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[slots::INDEX.named("arg")],
                results: &[slots::VARIADIC_ANY_TYPE.named("results")],
                attributes: &attributes::SCF_INDEX_SWITCH,
                regions: None,
                region_blocks: &[(1, Some(1)), (0, None)],
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("scf.index_switch")
            },
            rt::OpDefinition {
                traits: rt::Traits::RECURSIVE_EFFECTS
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[slots::VARIADIC_ANY_TYPE.named("inits")],
                results: &[slots::VARIADIC_ANY_TYPE.named("results")],
                regions: Some(2),
                region_blocks: &[(1, Some(1)), (1, Some(1))],
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("scf.while")
            },
            rt::OpDefinition {
                traits: rt::Traits::RECURSIVE_EFFECTS
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::CONSTRAINED),
                operands: &[
                    slots::ANY_SIGNLESS_INTEGER_OR_INDEX.named("lowerBound"),
                    slots::ANY_SIGNLESS_INTEGER_OR_INDEX.named("upperBound"),
                    slots::ANY_SIGNLESS_INTEGER_OR_INDEX.named("step"),
                    slots::VARIADIC_ANY_TYPE.named("initArgs"),
                ],
                results: &[slots::VARIADIC_ANY_TYPE.named("results")],
                attributes: &attributes::SCF_FOR,
                regions: Some(1),
                region_blocks: &[(1, Some(1))],
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("scf.for")
            },
            rt::OpDefinition {
                traits: rt::Traits::RECURSIVE_EFFECTS
                    .union(rt::Traits::OPERAND_SEGMENTS)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::VARIADIC_INDEX.named("lowerBound"),
                    slots::VARIADIC_INDEX.named("upperBound"),
                    slots::VARIADIC_INDEX.named("step"),
                    slots::VARIADIC_ANY_TYPE.named("initVals"),
                ],
                results: &[slots::VARIADIC_ANY_TYPE.named("results")],
                regions: Some(1),
                region_blocks: &[(1, Some(1))],
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("scf.parallel")
            },
            rt::OpDefinition {
                traits: rt::Traits::RECURSIVE_EFFECTS
                    .union(rt::Traits::OPERAND_SEGMENTS)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::VARIADIC_INDEX.named("dynamicLowerBound"),
                    slots::VARIADIC_INDEX.named("dynamicUpperBound"),
                    slots::VARIADIC_INDEX.named("dynamicStep"),
                    slots::VARIADIC_ANY_RANKED_TENSOR.named("outputs"),
                ],
                results: &[slots::VARIADIC_ANY_TYPE.named("results")],
                attributes: &attributes::SCF_FORALL,
                regions: Some(1),
                region_blocks: &[(1, Some(1))],
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("scf.forall")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::TERMINATOR)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[slots::VARIADIC_ANY_TYPE.named("results")],
                syntax: rt::OpSyntax::Format(&formats::SCF_YIELD),
                ..rt::OpDefinition::new("scf.yield")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::TERMINATOR)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::I1.named("condition"),
                    slots::VARIADIC_ANY_TYPE.named("args"),
                ],
                syntax: rt::OpSyntax::Format(&formats::SCF_CONDITION),
                ..rt::OpDefinition::new("scf.condition")
            },
            rt::OpDefinition {
                traits: rt::Traits::RECURSIVE_EFFECTS
                    .union(rt::Traits::TERMINATOR)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[slots::VARIADIC_ANY_TYPE.named("operands")],
                regions: None,
                region_blocks: &[(0, None)],
                syntax: rt::OpSyntax::Format(&formats::SCF_REDUCE),
                ..rt::OpDefinition::new("scf.reduce")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::TERMINATOR)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[slots::ANY_TYPE.named("result")],
                syntax: rt::OpSyntax::Format(&formats::SCF_REDUCE_RETURN),
                ..rt::OpDefinition::new("scf.reduce.return")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::TERMINATOR)
                    .union(rt::Traits::NO_MEMORY_EFFECT)
                    .union(rt::Traits::NO_TERMINATOR)
                    .union(rt::Traits::GRAPH_REGIONS),
                regions: Some(1),
                region_blocks: &[(1, Some(1))],
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("scf.forall.in_parallel")
            },
        ];
    }
    mod attributes {
        use super::*;
        pub static SCF_EXECUTE_REGION: [rt::AttrSlot; 1] = [
            slots::UNIT_ATTR.named("no_inline"),
        ];
        pub static SCF_INDEX_SWITCH: [rt::AttrSlot; 1] = [
            slots::DENSE_I64_ARRAY_ATTR.named("cases"),
        ];
        pub static SCF_FOR: [rt::AttrSlot; 1] = [slots::UNIT_ATTR.named("unsignedCmp")];
        pub static SCF_FORALL: [rt::AttrSlot; 4] = [
            slots::DENSE_I64_ARRAY_ATTR.named("staticLowerBound"),
            slots::DENSE_I64_ARRAY_ATTR.named("staticUpperBound"),
            slots::DENSE_I64_ARRAY_ATTR.named("staticStep"),
            slots::OPTIONAL_ATTR_DEVICE_MAPPING_ARRAY_ATTR.named("mapping"),
        ];
    }
    #[allow(clippy::declare_interior_mutable_const)]
    mod slots {
        use super::*;
        pub const VARIADIC_ANY_TYPE: rt::ValueSlot = rt::ValueSlot {
            arity: rt::Arity::Variadic,
            ..rt::ValueSlot::ANY
        };
        pub const UNIT_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            ..rt::AttrSlot::ANY
        };
        pub const I1: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const INDEX: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const DENSE_I64_ARRAY_ATTR: rt::AttrSlot = rt::AttrSlot {
            ..rt::AttrSlot::ANY
        };
        pub const ANY_SIGNLESS_INTEGER_OR_INDEX: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const VARIADIC_INDEX: rt::ValueSlot = rt::ValueSlot {
            arity: rt::Arity::Variadic,
            ..rt::ValueSlot::ANY
        };
        pub const VARIADIC_ANY_RANKED_TENSOR: rt::ValueSlot = rt::ValueSlot {
            arity: rt::Arity::Variadic,
            ..rt::ValueSlot::ANY
        };
        pub const OPTIONAL_ATTR_DEVICE_MAPPING_ARRAY_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            ..rt::AttrSlot::ANY
        };
        pub const ANY_TYPE: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
    }
    mod formats {
        use super::*;
        use rt::api::format::op_names::*;
        pub static SCF_YIELD: OpFormat = OpFormat {
            steps: &[
                AttrDict,
                Group(
                    when(
                        &[Operand(0)],
                        &[
                            Literal(" "),
                            List(Operand(0)),
                            Literal(" : "),
                            List(OperandType(0)),
                        ],
                    ),
                ),
            ],
            ..OpFormat::EMPTY
        };
        pub static SCF_CONDITION: OpFormat = OpFormat {
            steps: &[
                Literal("("),
                List(Operand(0)),
                Literal(")"),
                AttrDict,
                Group(
                    when(
                        &[Operand(1)],
                        &[
                            Literal(" "),
                            List(Operand(1)),
                            Literal(" : "),
                            List(OperandType(1)),
                        ],
                    ),
                ),
            ],
            implied: &[(OperandType(0), Built(snippets::i1_2))],
            ..OpFormat::EMPTY
        };
        pub static SCF_REDUCE: OpFormat = OpFormat {
            steps: &[
                Group(
                    when(
                        &[Operand(0)],
                        &[
                            Literal("("),
                            List(Operand(0)),
                            Literal(" : "),
                            List(OperandType(0)),
                            Literal(")"),
                        ],
                    ),
                ),
                Literal(" "),
                List(Regions(0)),
                AttrDict,
            ],
            ..OpFormat::EMPTY
        };
        pub static SCF_REDUCE_RETURN: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
            ],
            ..OpFormat::EMPTY
        };
    }
}
