// @generated from ControlFlow/IR/ControlFlowOps.td by `INSTA_UPDATE=always cargo test -p drr-codegen`.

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
            dialects: &["cf"],
            ops: &ops::OPS,
            types: &[],
            attributes: &[],
            enums: &[],
        };
    }
    mod ops {
        use super::*;
        pub const CF_BR: usize = 0;
        pub const CF_COND_BR: usize = 1;
        pub const CF_SWITCH: usize = 2;
        pub const CF_ASSERT: usize = 3;
        pub static OPS: [rt::OpDefinition; 4] = [
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::TERMINATOR)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[slots::VARIADIC_ANY_TYPE.named("destOperands")],
                successors: Some(1),
                syntax: rt::OpSyntax::Format(&formats::CF_BR),
                ..rt::OpDefinition::new("cf.br")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::TERMINATOR)
                    .union(rt::Traits::OPERAND_SEGMENTS)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::I1.named("condition"),
                    slots::VARIADIC_ANY_TYPE.named("trueDestOperands"),
                    slots::VARIADIC_ANY_TYPE.named("falseDestOperands"),
                ],
                attributes: &attributes::CF_COND_BR,
                successors: Some(2),
                syntax: rt::OpSyntax::Format(&formats::CF_COND_BR),
                ..rt::OpDefinition::new("cf.cond_br")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::TERMINATOR)
                    .union(rt::Traits::OPERAND_SEGMENTS)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[
                    slots::ANY_INTEGER.named("flag"),
                    slots::VARIADIC_ANY_TYPE.named("defaultOperands"),
                    slots::VARIADIC_ANY_TYPE.named("caseOperands"),
                ],
                attributes: &attributes::CF_SWITCH,
                successors: None,
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("cf.switch")
            },
            rt::OpDefinition {
                operands: &[slots::I1.named("arg")],
                attributes: &attributes::CF_ASSERT,
                syntax: rt::OpSyntax::Format(&formats::CF_ASSERT),
                ..rt::OpDefinition::new("cf.assert")
            },
        ];
    }
    mod attributes {
        use super::*;
        pub static CF_COND_BR: [rt::AttrSlot; 1] = [
            slots::OPTIONAL_ATTR_DENSE_I32_ARRAY_ATTR.named("branch_weights"),
        ];
        pub static CF_SWITCH: [rt::AttrSlot; 2] = [
            slots::OPTIONAL_ATTR_ANY_INT_ELEMENTS_ATTR.named("case_values"),
            slots::DENSE_I32_ARRAY_ATTR.named("case_operand_segments"),
        ];
        pub static CF_ASSERT: [rt::AttrSlot; 1] = [slots::STR_ATTR.named("msg")];
    }
    #[allow(clippy::declare_interior_mutable_const)]
    mod slots {
        use super::*;
        pub const VARIADIC_ANY_TYPE: rt::ValueSlot = rt::ValueSlot {
            arity: rt::Arity::Variadic,
            ..rt::ValueSlot::ANY
        };
        pub const I1: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const OPTIONAL_ATTR_DENSE_I32_ARRAY_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            ..rt::AttrSlot::ANY
        };
        pub const ANY_INTEGER: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const OPTIONAL_ATTR_ANY_INT_ELEMENTS_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            ..rt::AttrSlot::ANY
        };
        pub const DENSE_I32_ARRAY_ATTR: rt::AttrSlot = rt::AttrSlot {
            ..rt::AttrSlot::ANY
        };
        pub const STR_ATTR: rt::AttrSlot = rt::AttrSlot {
            ..rt::AttrSlot::ANY
        };
    }
    mod formats {
        use super::*;
        use rt::api::format::op_names::*;
        pub static CF_BR: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Successor(0)),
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
                AttrDict,
            ],
            ..OpFormat::EMPTY
        };
        pub static CF_COND_BR: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Group(
                    when(
                        &[Attribute(0)],
                        &[
                            Literal(" weights"),
                            Literal("("),
                            Value(0, Field::Integers(32)),
                            Literal(")"),
                        ],
                    ),
                ),
                Literal(", "),
                List(Successor(0)),
                Group(
                    when(
                        &[Operand(1)],
                        &[
                            Literal("("),
                            List(Operand(1)),
                            Literal(" : "),
                            List(OperandType(1)),
                            Literal(")"),
                        ],
                    ),
                ),
                Literal(", "),
                List(Successor(1)),
                Group(
                    when(
                        &[Operand(2)],
                        &[
                            Literal("("),
                            List(Operand(2)),
                            Literal(" : "),
                            List(OperandType(2)),
                            Literal(")"),
                        ],
                    ),
                ),
                AttrDict,
            ],
            implied: &[(OperandType(0), Built(snippets::i1_2))],
            ..OpFormat::EMPTY
        };
        pub static CF_ASSERT: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal(", "),
                Value(0, Field::String),
                AttrDict,
            ],
            implied: &[(OperandType(0), Built(snippets::i1_2))],
            ..OpFormat::EMPTY
        };
    }
}
