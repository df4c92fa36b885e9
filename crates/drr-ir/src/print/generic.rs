//! The pieces of an op in the generic form.
//!
//! These are not methods of the printer. As arguments of their own, the output and the body are known
//! not to overlap the text, so the compiler keeps the buffer's length in a register.

use drr_runtime::{Attr, Ir, Name};

use super::numbering::Numbering;
use super::ops::is_function;
use super::output::Output;
use crate::syntax::{Entries, OPAQUE_PROPERTIES};
use crate::{Body, Op};

/// Prints all of an op that has no regions.
#[inline(never)]
pub(super) fn whole(output: &mut Output, body: &Body, numbering: &Numbering, op: Op, depth: usize) {
    results(output, body, numbering, op, depth);
    before_regions(output, body, numbering, op);
    after_regions(output, body, op);
}

/// Prints the indentation, and `%name = ` if there are results.
#[inline(always)]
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
#[inline(always)]
pub(super) fn before_regions(output: &mut Output, body: &Body, numbering: &Numbering, op: Op) {
    output.open_op(body.name(op));
    numbering.write_operands(output, body, op);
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
#[inline(always)]
pub(super) fn after_regions(output: &mut Output, body: &Body, op: Op) {
    dictionary(output, " {", body.discardable_attributes(op), "}");
    match signature_key(body, op) {
        Some(key) => output.signature(key, |output| signature(output, body, op)),
        None => signature(output, body, op),
    }
}

/// A number that only ops with the same signature share, unless the op has too many types for that.
#[inline(always)]
fn signature_key(body: &Body, op: Op) -> Option<u64> {
    const TYPE_BITS: u32 = 15;
    let ty = |value| body.value_type(value).index() as u64 + 1;
    let operand = |index| ty(body.operand(op, index));
    let count = body.operand_count(op);
    let [first, second, last] = match count {
        0 => [0; 3],
        // A processor cannot guess whether an op has one operand or two, so those share a path.
        1 | 2 => [operand(0), 0, operand(count - 1)],
        3 => [operand(0), operand(1), operand(2)],
        _ => return None,
    };
    let result = match body.result_count(op) {
        0 => 0,
        1 => ty(body.result(op, 0)),
        _ => return None,
    };
    let join = |key, part| key << TYPE_BITS | part;
    ((first | second | last | result) >> TYPE_BITS == 0).then(|| {
        [first, second, last, result]
            .into_iter()
            .fold(count as u64, join)
    })
}

#[inline(never)]
fn signature(output: &mut Output, body: &Body, op: Op) {
    let ty = |output: &mut Output, value| output.ty(body.value_type(value));
    output.put(" : (");
    output.list(body.operands(op), ty);
    output.put(") -> ");
    if body.result_count(op) == 1 && !is_function(body.value_type(body.result(op, 0))) {
        return ty(output, body.result(op, 0));
    }
    output.put("(");
    output.list(body.results(op), ty);
    output.put(")");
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
