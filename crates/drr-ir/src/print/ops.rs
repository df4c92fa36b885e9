//! Prints regions, and ops in the generic form.

use drr_runtime::{Attr, Ir, Name, Type, TypeKind};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Syntax;
use super::numbering::{Counters, Numbering};
use super::output::Output;
use crate::document::LocationTable;
use crate::short_form::{OPAQUE_PROPERTIES, ShortForm};
use crate::{Block, Body, Document, Location, LocationKind, Op, Region, Value};

pub(super) type Entries = SmallVec<[(Name, Attr); 8]>;

/// Prints the ops of one body.
pub(super) struct Printer<'a, 'o> {
    pub(super) output: &'a mut Output<'o>,
    pub(super) body: &'a Body,
    pub(super) numbering: Numbering,
    locations: &'a LocationTable,
    syntax: Syntax,
}

/// Where in the text an op stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) depth: usize,
    pub(super) counters: Counters,
    /// The prefix that short forms leave out here, such as `func.`.
    pub(super) default_dialect: Option<&'static str>,
}

impl<'a, 'o> Printer<'a, 'o> {
    pub(super) fn new(output: &'a mut Output<'o>, document: &'a Document, syntax: Syntax) -> Self {
        let body = &document.body;
        Self {
            output,
            body,
            numbering: Numbering::new(body),
            locations: &document.locations,
            syntax,
        }
    }

    pub(super) fn top_level(&mut self, depth: usize) {
        let mut place = Place {
            depth,
            counters: Counters::default(),
            default_dialect: Some("builtin."),
        };
        self.numbering
            .number(self.body, self.body.root(), &mut place.counters);
        for op in self.body.ops() {
            self.op(op, place);
        }
    }

    /// Numbers the values of `region`, and calls `print` with the printer for its body, its blocks
    /// and the place of its ops.
    pub(super) fn enter(
        &mut self,
        region: Region,
        mut place: Place,
        print: &dyn Fn(&mut Printer<'_, 'o>, &[Block], Place),
    ) {
        if let Some(body) = self.body.isolated(region) {
            let (locations, syntax) = (self.locations, self.syntax);
            let mut inner = Printer {
                output: self.output,
                body,
                numbering: Numbering::new(body),
                locations,
                syntax,
            };
            return inner.enter(body.root(), place, print);
        }
        place.depth += 1;
        self.numbering
            .number(self.body, region, &mut place.counters);
        print(self, self.body.blocks(region), place);
    }

    /// Prints `{ blocks }`. `labels_entry` says whether the entry block needs its label.
    pub(super) fn blocks(&mut self, blocks: &[Block], place: Place, labels_entry: bool) {
        self.output.put("{");
        self.output.end_line();
        for (index, &block) in blocks.iter().enumerate() {
            if index > 0 || labels_entry {
                self.label(block, place.depth - 1);
            }
            for op in self.body.block_ops(block) {
                self.op(op, place);
            }
        }
        self.output.indent(place.depth - 1);
        self.output.put("}");
    }

    fn label(&mut self, block: Block, depth: usize) {
        self.output.indent(depth);
        self.numbering.write_label(self.output, block);
        let arguments = self.body.arguments(block);
        for (index, &argument) in arguments.iter().enumerate() {
            self.output.put(if index == 0 { "(" } else { ", " });
            self.argument(argument, &[]);
        }
        self.output
            .put(if arguments.is_empty() { ":" } else { "):" });
        self.output.end_line();
    }

    /// Prints `%name: type {attributes} loc(…)`.
    pub(super) fn argument(&mut self, argument: Value, attributes: &[(Name, Attr)]) {
        self.numbering.write_definition(self.output, argument);
        self.output.put(": ");
        self.output.ty(self.body.value_type(argument));
        self.dictionary(" {", attributes, "}");
        self.location(self.body.value_location(argument));
    }

    fn op(&mut self, op: Op, place: Place) {
        self.output.indent(place.depth);
        let result_count = self.body.result_count(op);
        if result_count > 0 {
            self.numbering
                .write_definition(self.output, self.body.result(op, 0));
            if result_count > 1 {
                self.output.put(":");
                self.output.number(result_count as u32);
            }
            self.output.put(" = ");
        }
        let form = (self.syntax == Syntax::Short)
            .then(|| ShortForm::of(self.body.name(op)))
            .flatten();
        if form
            .and_then(|form| self.short_op(op, form, place))
            .is_none()
        {
            self.generic_op(op, place);
        }
        self.location(self.body.location(op));
        self.output.end_line();
    }

    #[inline]
    fn generic_op(&mut self, op: Op, place: Place) {
        let body = self.body;
        self.output.open_op(body.name(op));
        self.operands(op);
        self.output.put(")");
        if let successors @ [_, ..] = body.successors(op) {
            self.output.put("[");
            self.output.list(successors, |output, &block| {
                self.numbering.write_label(output, block)
            });
            self.output.put("]");
        }
        match body.properties(op) {
            &[(name, properties)] if name == OPAQUE_PROPERTIES.get() => {
                self.output.put(" <");
                self.output.attribute(properties);
                self.output.put(">");
            }
            properties => self.dictionary(" <{", properties, "}>"),
        }
        if !body.regions(op).is_empty() {
            self.regions(op, place);
        }
        self.dictionary(" {", body.discardable_attributes(op), "}");
        self.signature(op);
    }

    #[inline(never)]
    fn regions(&mut self, op: Op, place: Place) {
        for (index, &region) in self.body.regions(op).iter().enumerate() {
            self.output.put(if index == 0 { " (" } else { ", " });
            self.enter(
                region,
                Place {
                    default_dialect: None,
                    ..place
                },
                &|this, blocks, place| {
                    let body = this.body;
                    let needs_label =
                        |&entry| !body.arguments(entry).is_empty() || body.last_op(entry).is_none();
                    this.blocks(blocks, place, blocks.first().is_some_and(needs_label));
                },
            );
        }
        self.output.put(")");
    }

    /// This and `types_of` run for every op, and the closure of [`Output::list`] would not be inlined.
    #[inline(always)]
    pub(super) fn operands(&mut self, op: Op) {
        let (body, numbering) = (self.body, &self.numbering);
        for (index, value) in body.operands(op).enumerate() {
            self.output.separator(index);
            numbering.write_use(self.output, body, value);
        }
    }

    #[inline(always)]
    pub(super) fn types_of(&mut self, values: impl Iterator<Item = Value>) {
        for (index, value) in values.enumerate() {
            self.output.separator(index);
            self.output.ty(self.body.value_type(value));
        }
    }

    /// Prints ` : (types) -> types`.
    #[inline(always)]
    pub(super) fn signature(&mut self, op: Op) {
        let body = self.body;
        self.output.put(" : (");
        self.types_of(body.operands(op));
        if body.result_count(op) == 1 {
            return self.output.only_result(body.value_type(body.result(op, 0)));
        }
        self.output.put(") -> (");
        self.types_of(body.results(op));
        self.output.put(")");
    }

    /// Prints the `entries` in order of name between `open` and `close`, unless there are none.
    #[inline(always)]
    pub(super) fn dictionary(&mut self, open: &str, entries: &[(Name, Attr)], close: &str) {
        if !entries.is_empty() {
            self.output.put(open);
            self.entries(entries);
            self.output.put(close);
        }
    }

    fn entries(&mut self, entries: &[(Name, Attr)]) {
        let mut sorted;
        let mut entries = entries;
        if !entries.is_sorted_by_key(|(name, _)| name.as_str()) {
            sorted = Entries::from_slice(entries);
            sorted.sort_by_key(|entry| entry.0);
            entries = &sorted;
        }
        // Properties without a name give way to any that a rule has set.
        let named = entries
            .iter()
            .filter(|(name, _)| *name != OPAQUE_PROPERTIES.get());
        self.output.list(named, |output, &(name, value)| {
            output.identifier(name);
            if value != Attr::unit() {
                output.put(" = ");
                output.attribute(value);
            }
        });
    }

    #[inline]
    fn location(&mut self, location: Location) {
        if !self.locations.is_empty() && location != Location::UNKNOWN {
            self.known_location(location);
        }
    }

    fn known_location(&mut self, location: Location) {
        self.output.put(" loc(");
        match location.as_opaque() {
            Some(index) => self
                .output
                .put(self.locations.get(index).unwrap_or("unknown")),
            None => self.fused_location(location),
        }
        self.output.put(")");
    }

    /// As MLIR does, this leaves out unknown and repeated parts.
    fn fused_location(&mut self, location: Location) {
        let mut seen = FxHashSet::from_iter([Some("unknown"), None]);
        let mut parts = self.body.location_parts(location);
        parts.retain(|part| match *part {
            LocationKind::Opaque(index) => seen.insert(self.locations.get(index)),
            LocationKind::Named(_) => true,
        });
        let (open, close) = match parts.len() {
            0 => ("unknown", ""),
            1 => ("", ""),
            _ => ("fused[", "]"),
        };
        self.output.put(open);
        self.output.list(parts, |output, part| match part {
            LocationKind::Opaque(index) => {
                output.put(self.locations.get(index).unwrap_or_default())
            }
            LocationKind::Named(name) => {
                output.write(|writer| writer.string(name.as_str().as_bytes()))
            }
        });
        self.output.put(close);
    }
}

/// Such a type needs parentheses after `->`.
pub(super) fn is_function(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Function { .. })
}
