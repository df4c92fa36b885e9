//! What becomes of a dataset.

use drr_runtime::{Attr, Ir};

use super::context::dialect::{func, tf};

/// How many uses are followed. Past that anything may happen to the dataset.
const MAX_USES: usize = 256;

/// Whether some op may go on reading `dataset` after one of its elements has failed.
pub(super) fn may_ignore_errors<I: Ir>(ir: &I, dataset: I::Value) -> bool {
    let mut pending = vec![dataset];
    let mut uses = 0;
    while let Some(value) = pending.pop() {
        for user in ir.users(value) {
            uses += 1;
            let ignores_errors = matches!(
                ir.name(user).as_str(),
                tf::IgnoreErrorsDatasetOp::NAME | tf::ExperimentalIgnoreErrorsDatasetOp::NAME
            );
            let passes_on = |op| ir.results(op).filter(|&result| is_dataset(ir, result));
            if uses > MAX_USES || ignores_errors || is_unseen(ir, user, value) {
                return true;
            }
            pending.extend(passes_on(user));
            if ir.result_count(user) == 0 {
                pending.extend(ir.parent(user).into_iter().flat_map(passes_on));
            }
        }
    }
    false
}

/// Whether `user` takes `dataset` to a function or a region, or back to a caller in the module.
fn is_unseen<I: Ir>(ir: &I, user: I::Op, dataset: I::Value) -> bool {
    let name = ir.name(user).as_str();
    if name == func::ReturnOp::NAME {
        let function = ir.enclosing_op(user);
        let visibility = function.and_then(|op| ir.attribute(op, "sym_visibility".into()));
        return visibility.and_then(Attr::as_str) == Some("private");
    }
    // The function of a dataset gets the elements of the first operand, not the operand.
    let is_source =
        name.contains("Dataset") && ir.operands(user).skip(1).all(|other| other != dataset);
    let names_function = (ir.attributes(user)).any(|(_, value)| is_function(value));
    !is_source && (names_function || ir.region_count(user) != 0)
}

fn is_function(value: Attr) -> bool {
    let is_symbol = |value: Attr| matches!(value.kind(), drr_runtime::AttrKind::SymbolRef { .. });
    is_symbol(value) || (value.as_array()).is_some_and(|items| items.iter().copied().any(is_symbol))
}

fn is_dataset<I: Ir>(ir: &I, value: I::Value) -> bool {
    super::types::is_variant(ir.value_type(value))
}
