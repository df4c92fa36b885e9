//! What MLIR asks of `arith`'s ops in C++, beyond their definitions.

use drr_runtime::{Signedness, Type};

use crate::Operation;

/// What `op` needs and lacks, in words that follow its name. Ops of other dialects lack nothing.
pub fn fault(op: &Operation) -> Option<&'static str> {
    let name = op.name.as_str().strip_prefix("arith.")?;
    let &result = op.result_types.first()?;
    let to = result.element_type_or_self();
    let Some(from) = op.operand_types.first().map(|ty| ty.element_type_or_self()) else {
        let has_sign = to
            .integer_layout()
            .is_some_and(|(_, sign)| sign != Signedness::Signless);
        return has_sign.then_some("needs a signless type");
    };
    let index = Type::index_type();
    let (holds, need) = match name {
        "extsi" | "extui" | "extf" | "scaling_extf" => (
            from.bit_width() < to.bit_width(),
            "needs a result wider than its operand",
        ),
        "trunci" | "truncf" | "scaling_truncf" => (
            from.bit_width() > to.bit_width(),
            "needs a result narrower than its operand",
        ),
        "bitcast" => (
            from.bit_width() == to.bit_width(),
            "needs a result as wide as its operand",
        ),
        "index_cast" | "index_castui" => (
            (from == index) != (to == index),
            "needs `index` on exactly one side",
        ),
        "addui_extended" => (
            op.result_types.last()?.element_type_or_self() == Type::bool(),
            "needs an overflow bit of `i1`",
        ),
        _ => (true, ""),
    };
    if !holds {
        return Some(need);
    }
    let is_cast = op.operand_types.len() == 1 && name != "negf";
    if is_cast && result.is_tensor() && result.shape().is_none() {
        return Some("needs a ranked type");
    }
    let has_one_condition = name == "select" && op.operand_types[0] == Type::bool();
    let mut types =
        (op.operand_types.iter().skip(has_one_condition.into())).chain(&op.result_types);
    let container = |ty: Type| ty.with_element_type(index);
    let is_elementwise = types.all(|&ty| container(ty) == container(result));
    (!is_elementwise).then_some("needs operands and results of one shape")
}
