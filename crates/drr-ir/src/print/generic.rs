//! The pieces of an op in the generic form.
//!
//! These are not methods of the printer. As arguments of their own, the output and the body are known
//! not to overlap the text, so the compiler keeps the buffer's length in a register.

use drr_runtime::{Attr, Ir, Name};

use super::numbering::Numbering;
use super::output::Output;
use crate::syntax::{Entries, OPAQUE_PROPERTIES};
use crate::{Body, Op, Value};

/// Prints the indentation, and `%name = ` if there are results.
#[inline(never)]
pub(super) fn results(
    output: &mut Output,
    body: &Body,
    numbering: &Numbering,
    op: Op,
    depth: usize,
) {
    output.indent(depth);
    let count = body.result_count(op);
    if count > 0 {
        numbering.write_definition(output, body.result(op, 0));
        if count > 1 {
            output.put(":");
            output.number(count as u32);
        }
        output.put(" = ");
    }
}

/// Prints `"name"(operands)[successors] <{properties}>`.
#[inline(never)]
pub(super) fn before_regions(output: &mut Output, body: &Body, numbering: &Numbering, op: Op) {
    output.open_op(body.name(op));
    list(output, body, op, |output, value| {
        numbering.write_use(output, body, value)
    });
    output.put(")");
    if let successors @ [_, ..] = body.successors(op) {
        output.put("[");
        output.list(successors, |output, &block| {
            numbering.write_label(output, block)
        });
        output.put("]");
    }
    match body.properties(op) {
        &[(name, properties)] if name == OPAQUE_PROPERTIES.get() => {
            output.put(" <");
            output.attribute(properties);
            output.put(">");
        }
        properties => dictionary(output, " <{", properties, "}>"),
    }
}

/// Prints ` {attributes} : (types) -> types`.
#[inline(never)]
pub(super) fn after_regions(output: &mut Output, body: &Body, op: Op) {
    dictionary(output, " {", body.discardable_attributes(op), "}");
    output.put(" : (");
    list(output, body, op, |output, value| {
        output.ty(body.value_type(value))
    });
    if body.result_count(op) == 1 {
        return output.only_result(body.value_type(body.result(op, 0)));
    }
    output.put(") -> (");
    output.list(body.results(op), |output, value| {
        output.ty(body.value_type(value))
    });
    output.put(")");
}

/// Writes something for each operand, with commas between.
#[inline(always)]
fn list(output: &mut Output, body: &Body, op: Op, write: impl Fn(&mut Output, Value)) {
    for (index, value) in body.operands(op).enumerate() {
        output.separator(index);
        write(output, value);
    }
}

/// Prints the `entries` in order of name between `open` and `close`, unless there are none.
#[inline(always)]
pub(super) fn dictionary(output: &mut Output, open: &str, entries: &[(Name, Attr)], close: &str) {
    if !entries.is_empty() {
        output.put(open);
        match entries.is_sorted_by(|a, b| a.0 <= b.0) {
            true => sorted_entries(output, entries),
            false => unsorted_entries(output, entries),
        }
        output.put(close);
    }
}

#[inline(never)]
fn unsorted_entries(output: &mut Output, entries: &[(Name, Attr)]) {
    let mut sorted = Entries::from_slice(entries);
    sorted.sort_by_key(|entry| entry.0);
    sorted_entries(output, &sorted);
}

#[inline(never)]
fn sorted_entries(output: &mut Output, entries: &[(Name, Attr)]) {
    // Properties without a name give way to any that a rule has set.
    let named = (entries.iter()).filter(|(name, _)| *name != OPAQUE_PROPERTIES.get());
    for (index, &(name, value)) in named.enumerate() {
        output.separator(index);
        output.identifier(name);
        if value != Attr::unit() {
            output.put(" = ");
            output.attribute(value);
        }
    }
}
