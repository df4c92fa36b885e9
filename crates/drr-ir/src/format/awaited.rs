//! Finds printed text that a reader would take for something that the op leaves out.

use drr_builtin::parse::reader::Reader;
use drr_builtin::parse::scanner::{Scanner, is_word_byte};
use drr_runtime::api::format::{Field, Part, Step};
use drr_runtime::{Attr, AttrClass, AttrKind, Ir};
use smallvec::SmallVec;

use crate::syntax::{Entry, OpView, Printer};

/// What has been left out since the last token.
#[derive(Default)]
pub(super) struct Awaited {
    steps: SmallVec<[&'static Step; 4]>,
    /// Whether the last token ends an attribute that could have a `: type`.
    type_suffix: bool,
}

impl Awaited {
    #[inline]
    pub(super) fn leave_out(&mut self, step: &'static Step) {
        self.steps.push(step);
    }

    /// Notes the `text` that `field` has written for `value`.
    pub(super) fn after_value(&mut self, field: Field, value: Attr, text: &[u8]) {
        self.type_suffix = (matches!(field, Field::Attribute(_)) || text.starts_with(b"#"))
            && matches!(value.class(), AttrClass::Dialect | AttrClass::String)
            && matches!(
                value.kind(),
                AttrKind::Dialect { ty: None, .. } | AttrKind::String { ty: None, .. }
            );
    }

    /// Whether `text`, which comes next, is read as what it is. Nothing is awaited after it.
    #[inline]
    pub(super) fn accepts(&mut self, text: &[u8]) -> bool {
        if self.steps.is_empty() && !self.type_suffix {
            return true;
        }
        let is_taken = self.takes(text.trim_ascii_start());
        self.steps.clear();
        self.type_suffix = false;
        !is_taken
    }

    /// The same for the next op, which starts with its results, or else maybe with its name in quotes.
    #[inline]
    pub(super) fn accepts_next_op(&self, printer: &Printer, op: &OpView) -> bool {
        let body = printer.body();
        let next = (!self.steps.is_empty()).then(|| body.next_op(op.op));
        next.flatten().is_none_or(|next| {
            let is_bare =
                || (printer.registry.entry(body.name(next))).is_some_and(Entry::has_syntax);
            match body.result_count(next) {
                0 => is_bare() || !self.takes(b"\""),
                _ => !self.takes(b"%"),
            }
        })
    }

    fn takes(&self, text: &[u8]) -> bool {
        self.type_suffix && text.starts_with(b":")
            || self.steps.iter().any(|step| starts(step, text))
    }
}

#[inline]
fn starts(step: &Step, text: &[u8]) -> bool {
    let is_at = |token: &[u8]| match (token, text.strip_prefix(token)) {
        (&[first, ..], Some(&[next, ..])) => !(is_word_byte(first) && is_word_byte(next)),
        (_, rest) => rest.is_some() && !token.is_empty(),
    };
    match *step {
        Step::Literal(literal) => is_at(literal.as_bytes().trim_ascii()),
        Step::List(Part::Operand(_) | Part::Operands) => is_at(b"%"),
        Step::List(Part::Region(_) | Part::Regions(_)) | Step::AttrDict => is_at(b"{"),
        Step::List(Part::Successor(_) | Part::Successors(_)) => is_at(b"^"),
        Step::Groups(..) => is_at(b"("),
        Step::KeywordAttrDict => is_at(b"attributes"),
        Step::PropDict => is_at(b"<"),
        _ if matches!(text, [b':' | b',' | b'%' | b')' | b']' | b'>', ..]) => false,
        Step::List(_) => starts_value(
            Field::Attribute(drr_runtime::api::format::Class::Type),
            text,
        ),
        Step::Value(_, field) | Step::OptionalValue(_, field) => starts_value(field, text),
        _ => false,
    }
}

#[cold]
fn starts_value(field: Field, text: &[u8]) -> bool {
    // No first token is longer, and a constant may be very long.
    let mut start = &text[..text.len().min(256)];
    field.is_next(&mut Reader::new(Scanner::new(&mut start, 0)))
}
