// @generated from Func/IR/FuncOps.td by `INSTA_UPDATE=always cargo test -p drr-codegen`.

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
        #[inline]
        pub fn types_match_with_3(ty: rt::Type) -> Option<rt::api::List<rt::Type>> {
            api::collect(api::function_inputs(api::dyn_cast(ty, api::is_function)?)?)
        }
        #[inline]
        pub fn types_match_with_4(ty: rt::Type) -> Option<rt::api::List<rt::Type>> {
            api::collect(api::function_results(api::dyn_cast(ty, api::is_function)?)?)
        }
    }
    pub mod dialect {
        use super::*;
        pub static TABLE: rt::DialectTable = rt::DialectTable {
            dialects: &["func"],
            ops: &ops::OPS,
            types: &[],
            attributes: &[],
            enums: &[],
        };
    }
    mod ops {
        use super::*;
        pub const FUNC_FUNC: usize = 0;
        pub const FUNC_RETURN: usize = 1;
        pub const FUNC_CALL: usize = 2;
        pub const FUNC_CONSTANT: usize = 3;
        pub const FUNC_CALL_INDIRECT: usize = 4;
        pub static OPS: [rt::OpDefinition; 5] = [
            rt::OpDefinition {
                traits: rt::Traits::SYMBOL.union(rt::Traits::ISOLATED),
                attributes: &attributes::FUNC_FUNC,
                regions: Some(1),
                syntax: rt::OpSyntax::Cpp,
                ..rt::OpDefinition::new("func.func")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::TERMINATOR)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                operands: &[slots::VARIADIC_ANY_TYPE.named("operands")],
                syntax: rt::OpSyntax::Format(&formats::FUNC_RETURN),
                ..rt::OpDefinition::new("func.return")
            },
            rt::OpDefinition {
                operands: &[slots::VARIADIC_ANY_TYPE.named("operands")],
                results: &[slots::VARIADIC_ANY_TYPE.named("")],
                attributes: &attributes::FUNC_CALL,
                syntax: rt::OpSyntax::Format(&formats::FUNC_CALL),
                ..rt::OpDefinition::new("func.call")
            },
            rt::OpDefinition {
                traits: rt::Traits::REMOVABLE
                    .union(rt::Traits::CONSTANT)
                    .union(rt::Traits::NO_MEMORY_EFFECT),
                results: &[slots::ANY_TYPE.named("")],
                attributes: &attributes::FUNC_CONSTANT,
                syntax: rt::OpSyntax::Format(&formats::FUNC_CONSTANT),
                ..rt::OpDefinition::new("func.constant")
            },
            rt::OpDefinition {
                traits: rt::Traits::CONSTRAINED,
                operands: &[
                    slots::FUNCTION_TYPE.named("callee"),
                    slots::VARIADIC_ANY_TYPE.named("callee_operands"),
                ],
                results: &[slots::VARIADIC_ANY_TYPE.named("results")],
                attributes: &attributes::FUNC_CALL_INDIRECT,
                syntax: rt::OpSyntax::Format(&formats::FUNC_CALL_INDIRECT),
                ..rt::OpDefinition::new("func.call_indirect")
            },
        ];
    }
    mod attributes {
        use super::*;
        pub static FUNC_FUNC: [rt::AttrSlot; 6] = [
            slots::SYMBOL_NAME_ATTR.named("sym_name"),
            slots::TYPE_ATTR_OF_FUNCTION_TYPE.named("function_type"),
            slots::OPTIONAL_ATTR_STR_ATTR.named("sym_visibility"),
            slots::OPTIONAL_ATTR_DICT_ARRAY_ATTR.named("arg_attrs"),
            slots::OPTIONAL_ATTR_DICT_ARRAY_ATTR.named("res_attrs"),
            slots::UNIT_ATTR.named("no_inline"),
        ];
        pub static FUNC_CALL: [rt::AttrSlot; 4] = [
            slots::FLAT_SYMBOL_REF_ATTR.named("callee"),
            slots::OPTIONAL_ATTR_DICT_ARRAY_ATTR.named("arg_attrs"),
            slots::OPTIONAL_ATTR_DICT_ARRAY_ATTR.named("res_attrs"),
            slots::UNIT_ATTR.named("no_inline"),
        ];
        pub static FUNC_CONSTANT: [rt::AttrSlot; 1] = [
            slots::FLAT_SYMBOL_REF_ATTR.named("value"),
        ];
        pub static FUNC_CALL_INDIRECT: [rt::AttrSlot; 2] = [
            slots::OPTIONAL_ATTR_DICT_ARRAY_ATTR.named("arg_attrs"),
            slots::OPTIONAL_ATTR_DICT_ARRAY_ATTR.named("res_attrs"),
        ];
    }
    #[allow(clippy::declare_interior_mutable_const)]
    mod slots {
        use super::*;
        pub const SYMBOL_NAME_ATTR: rt::AttrSlot = rt::AttrSlot {
            ..rt::AttrSlot::ANY
        };
        pub const TYPE_ATTR_OF_FUNCTION_TYPE: rt::AttrSlot = rt::AttrSlot {
            ..rt::AttrSlot::ANY
        };
        pub const OPTIONAL_ATTR_STR_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            ..rt::AttrSlot::ANY
        };
        pub const OPTIONAL_ATTR_DICT_ARRAY_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            ..rt::AttrSlot::ANY
        };
        pub const UNIT_ATTR: rt::AttrSlot = rt::AttrSlot {
            required: false,
            optional: true,
            ..rt::AttrSlot::ANY
        };
        pub const VARIADIC_ANY_TYPE: rt::ValueSlot = rt::ValueSlot {
            arity: rt::Arity::Variadic,
            ..rt::ValueSlot::ANY
        };
        pub const FLAT_SYMBOL_REF_ATTR: rt::AttrSlot = rt::AttrSlot {
            ..rt::AttrSlot::ANY
        };
        pub const ANY_TYPE: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
        pub const FUNCTION_TYPE: rt::ValueSlot = rt::ValueSlot {
            ..rt::ValueSlot::ANY
        };
    }
    mod formats {
        use super::*;
        use rt::api::format::op_names::*;
        pub static FUNC_RETURN: OpFormat = OpFormat {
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
        pub static FUNC_CALL: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                Value(0, Field::Attribute(Class::Symbol)),
                Literal("("),
                List(Operand(0)),
                Literal(")"),
                AttrDict,
                Literal(" : "),
                FunctionType(OperandType(0), ResultTypes),
            ],
            ..OpFormat::EMPTY
        };
        pub static FUNC_CONSTANT: OpFormat = OpFormat {
            steps: &[
                AttrDict,
                Literal(" "),
                Value(0, Field::Attribute(Class::Symbol)),
                Literal(" : "),
                List(ResultTypes),
            ],
            ..OpFormat::EMPTY
        };
        pub static FUNC_CALL_INDIRECT: OpFormat = OpFormat {
            steps: &[
                Literal(" "),
                List(Operand(0)),
                Literal("("),
                List(Operand(1)),
                Literal(")"),
                AttrDict,
                Literal(" : "),
                List(OperandType(0)),
            ],
            implied: &[
                (
                    OperandType(1),
                    DerivedList(OperandType(0), snippets::types_match_with_3),
                ),
                (
                    ResultType(0),
                    DerivedList(OperandType(0), snippets::types_match_with_4),
                ),
            ],
            ..OpFormat::EMPTY
        };
    }
}
