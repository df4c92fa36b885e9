//! The math dialect.

use super::arith::truth_type;
use crate::syntax::Registry;

pub(super) fn add(registry: &mut Registry) {
    for name in ["math.isfinite", "math.isinf", "math.isnan", "math.isnormal"] {
        registry.add_inference(name, |op| {
            op.set_types("result", &[truth_type(op.ty("operand")?)])
        });
    }
}
