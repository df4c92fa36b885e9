//! The custom syntax of TensorFlow's dialects.

mod device;
mod executor;

use drr_ir::syntax::{Omit, Printer, Registry, Types, require};
use drr_ir::{Body, Region};
use drr_runtime::{Attr, AttrClass, Ir, Type};

/// Adds the syntax of the dialects `tf_executor` and `tf_device`, which `drr opt` reads.
pub fn add_syntax(registry: &mut Registry) {
    for &(name, hook) in executor::HOOKS.iter().chain(device::HOOKS) {
        registry.add_op(name, hook);
    }
}

/// The types that the last op of `region` hands out.
fn yielded_types(body: &Body, region: Region) -> Types {
    let last = body
        .blocks(region)
        .last()
        .and_then(|&last| body.last_op(last));
    let values = last.into_iter().flat_map(|op| body.operands(op));
    values.map(|value| body.value_type(value)).collect()
}

/// Prints ` { … }`. TensorFlow writes out even the terminators that it could leave out.
fn print_body(printer: &mut Printer, region: Region, names_arguments: bool) {
    printer.text(" ");
    let (arguments, terminator) = (names_arguments, false);
    printer.region_omitting(
        region,
        Omit {
            arguments,
            terminator,
        },
    );
}

/// Prints ` "text"`.
fn print_string(printer: &mut Printer, string: Attr) -> Option<()> {
    require(string.class() == AttrClass::String && string.ty()? == Type::none())?;
    printer.text(" ");
    printer.attribute(string);
    Some(())
}
