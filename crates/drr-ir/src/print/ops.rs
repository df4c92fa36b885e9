//! Prints regions, and chooses the syntax of each op.

use drr_runtime::{Attr, Ir, Name, Type, TypeKind};
use smallvec::SmallVec;

use super::custom::PendingRegion;
use super::numbering::{Counters, Numbering};
use super::output::Output;
use super::{Syntax, generic};
use crate::document::LocationTable;
use crate::syntax::{Entry, Registry};
use crate::{Block, Body, Document, Location, Op, Region};

/// Prints the ops of one body. A hook calls it for each piece of an op's syntax.
pub struct Printer<'a, 'o> {
    pub(crate) output: &'a mut Output<'o>,
    pub(crate) body: &'a Body,
    pub(crate) registry: &'a Registry,
    pub(super) numbering: Numbering,
    locations: &'a LocationTable,
    syntax: Syntax,
    /// The op that a hook is printing, its place, and the regions that the hook has asked for.
    pub(crate) entry: &'a Entry,
    pub(super) place: Place,
    pub(super) pending: SmallVec<[PendingRegion; 2]>,
}

/// Where in the text an op stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) depth: usize,
    pub(super) counters: Counters,
    /// The dialect that custom syntax leaves out of names here.
    pub(super) default_dialect: Option<&'static str>,
}

impl<'a, 'o> Printer<'a, 'o> {
    pub(super) fn new(
        output: &'a mut Output<'o>,
        document: &'a Document,
        registry: &'a Registry,
        syntax: Syntax,
    ) -> Self {
        let body = &document.body;
        Self {
            output,
            body,
            numbering: Numbering::new(body),
            locations: &document.locations,
            syntax,
            registry,
            entry: registry.module(),
            place: Place::default(),
            pending: SmallVec::new(),
        }
    }

    pub(super) fn top_level(&mut self, depth: usize) {
        let mut place = Place {
            depth,
            counters: Counters::default(),
            default_dialect: Some("builtin"),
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
            let mut inner = Printer {
                output: self.output,
                body,
                numbering: Numbering::new(body),
                pending: SmallVec::new(),
                ..*self
            };
            return inner.enter(body.root(), place, print);
        }
        place.depth += 1;
        self.numbering
            .number(self.body, region, &mut place.counters);
        print(self, self.body.blocks(region), place);
    }

    /// Prints `{ blocks }`, without the op `hidden`. `labels_entry` says whether the entry block needs
    /// its label.
    pub(super) fn blocks(
        &mut self,
        blocks: &[Block],
        place: Place,
        labels_entry: bool,
        hidden: Option<Op>,
    ) {
        self.output.put("{");
        self.output.end_line();
        for (index, &block) in blocks.iter().enumerate() {
            if index > 0 || labels_entry {
                self.label(block, place.depth - 1);
            }
            for op in self.body.block_ops(block).filter(|&op| Some(op) != hidden) {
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
            self.numbering.write_definition(self.output, argument);
            self.output.put(": ");
            self.output.ty(self.body.value_type(argument));
            self.location(self.body, self.body.value_location(argument));
        }
        self.output
            .put(if arguments.is_empty() { ":" } else { "):" });
        self.output.end_line();
    }

    #[inline(always)]
    fn op(&mut self, op: Op, place: Place) {
        let entry = (self.syntax == Syntax::Short)
            .then(|| self.registry.entry(self.body.name(op)))
            .flatten()
            .filter(|entry| entry.has_syntax());
        if entry.is_none() && self.body.regions(op).is_empty() {
            generic::whole(self.output, self.body, &self.numbering, op, place.depth);
        } else {
            self.any_op(op, entry, place);
        }
        self.location(self.body, self.body.location(op));
        self.output.end_line();
    }

    #[inline(never)]
    fn any_op(&mut self, op: Op, entry: Option<&'a Entry>, place: Place) {
        generic::results(self.output, self.body, &self.numbering, op, place.depth);
        if entry
            .and_then(|entry| self.custom_op(op, entry, place))
            .is_none()
        {
            self.generic_op(op, place);
        }
    }

    #[inline(never)]
    pub(super) fn generic_op(&mut self, op: Op, place: Place) {
        generic::before_regions(self.output, self.body, &self.numbering, op);
        if !self.body.regions(op).is_empty() {
            self.regions(op, place);
        }
        generic::after_regions(self.output, self.body, op);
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
                    this.blocks(blocks, place, blocks.first().is_some_and(needs_label), None);
                },
            );
        }
        self.output.put(")");
    }

    /// Prints the `entries` in order of name between `open` and `close`, unless there are none.
    #[inline(always)]
    pub fn dictionary(&mut self, open: &str, entries: &[(Name, Attr)], close: &str) {
        generic::dictionary(self.output, open, entries, close);
    }

    #[inline]
    pub(super) fn location(&mut self, body: &Body, location: Location) {
        if !self.locations.is_empty() && location != Location::UNKNOWN {
            self.known_location(body, location);
        }
    }

    fn known_location(&mut self, body: &Body, location: Location) {
        self.output.put(" loc(");
        super::locations::write(self.output, self.locations, body, location);
        self.output.put(")");
    }
}

/// Such a type needs parentheses after `->`.
pub(super) fn is_function(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Function { .. })
}
