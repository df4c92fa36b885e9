//! The custom syntax of TensorFlow's dialects.

use drr_ir::syntax::{RETURN, Registry};

/// Adds the syntax that `drr opt` reads besides that of every tool.
pub fn add_syntax(registry: &mut Registry) {
    registry.add_op("tf_device.return", RETURN);
}
