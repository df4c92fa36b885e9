//! The ops that have a short form besides the generic one.

use drr_runtime::{Name, StaticName};

pub(crate) static ARGUMENT_ATTRIBUTES: StaticName = StaticName::new("arg_attrs");
pub(crate) static CALLEE: StaticName = StaticName::new("callee");
pub(crate) static FUNCTION_TYPE: StaticName = StaticName::new("function_type");
pub(crate) static RESULT_ATTRIBUTES: StaticName = StaticName::new("res_attrs");
pub(crate) static SYMBOL_NAME: StaticName = StaticName::new("sym_name");
pub(crate) static VALUE: StaticName = StaticName::new("value");
pub(crate) static VISIBILITY: StaticName = StaticName::new("sym_visibility");
/// Holds properties that are not a dictionary with entries. No attribute can have this name.
pub(crate) static OPAQUE_PROPERTIES: StaticName = StaticName::new("");

pub(crate) const VISIBILITIES: [&str; 3] = ["public", "private", "nested"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShortForm {
    Module,
    Function,
    Return,
    Call,
    Constant,
}

impl ShortForm {
    pub(crate) fn of(name: Name) -> Option<Self> {
        Some(match name.as_str() {
            "builtin.module" => Self::Module,
            "func.func" => Self::Function,
            "func.return" | "tf_device.return" => Self::Return,
            "func.call" => Self::Call,
            "arith.constant" => Self::Constant,
            _ => return None,
        })
    }

    /// Whether the attribute `name` is a property of the op, wherever the text puts it.
    pub(crate) fn is_inherent(self, name: Name) -> bool {
        matches!(
            (self, name.as_str()),
            (Self::Module | Self::Function, "sym_name" | "sym_visibility")
                | (
                    Self::Function | Self::Call,
                    "arg_attrs" | "res_attrs" | "no_inline"
                )
                | (Self::Function, "function_type")
                | (Self::Call, "callee")
                | (Self::Constant, "value")
        )
    }
}
