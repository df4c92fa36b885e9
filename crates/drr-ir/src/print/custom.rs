//! Prints ops in a custom syntax: what a hook can ask of the printer.
//!
//! A hook may give up after it has written text, so nothing leaves the buffer while it runs, and its
//! regions are only noted. They are printed, once, when the hook has succeeded.

use std::ops::Range;

use drr_runtime::{Attr, AttrKind, Ir, Name, Type};
use smallvec::SmallVec;

use super::ops::{Place, Printer, is_function};
use crate::syntax::{Entries, Entry, OPERAND_SEGMENT_SIZES, Types, require};
use crate::{Block, Body, Op, Region, Value};

/// An op that is being printed. A hook takes its attributes, regions and successors out of it.
#[derive(Debug)]
pub struct OpView<'a> {
    /// The op in [`Printer::body`].
    pub op: Op,
    /// The operands.
    pub operands: SmallVec<[Value; 8]>,
    /// The type of each operand.
    pub operand_types: Types,
    /// The type of each result.
    pub result_types: Types,
    /// The inherent and the discardable attributes that are still to be printed.
    pub attributes: Entries,
    /// The regions that are still to be printed.
    pub regions: &'a [Region],
    /// The successors that are still to be printed.
    pub successors: &'a [Block],
}

/// What to leave out of a region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Omit {
    /// The entry block's arguments, which the syntax has named already.
    pub arguments: bool,
    /// The op's [implicit terminator](crate::syntax::OpHook::terminator), if it is bare.
    pub terminator: bool,
}

/// A region that is to be printed at a position in the buffer. With no `Omit`, it is inline.
pub(super) type PendingRegion = (usize, Region, Option<Omit>);

impl OpView<'_> {
    /// The attribute called `name`, if it is still to be printed.
    #[inline]
    pub fn get(&self, name: impl Into<Name>) -> Option<Attr> {
        let name = name.into();
        (self.attributes.iter()).find_map(|&(key, value)| (key == name).then_some(value))
    }

    /// Takes the attribute called `name`, so that [`Printer::attr_dict`] leaves it out.
    #[inline]
    pub fn take(&mut self, name: impl Into<Name>) -> Option<Attr> {
        let name = name.into();
        let index = self.attributes.iter().position(|entry| entry.0 == name)?;
        Some(self.attributes.remove(index).1)
    }

    /// Takes the attribute called `name` if it is a unit attribute, and says whether it was.
    pub fn take_flag(&mut self, name: impl Into<Name>) -> bool {
        let name = name.into();
        self.get(name) == Some(Attr::unit()) && self.take(name).is_some()
    }

    /// Takes `operandSegmentSizes`, and gives the operands of each of the `N` slots as indices.
    pub fn take_segments<const N: usize>(&mut self) -> Option<[Range<usize>; N]> {
        let sizes = self.take(OPERAND_SEGMENT_SIZES.get())?.as_dense_array()?;
        require(sizes.len() == N && sizes.element_type() == Type::integer(32))?;
        let (mut ranges, mut end) = ([const { 0..0 }; N], 0);
        for (index, range) in ranges.iter_mut().enumerate() {
            *range = end..end + usize::try_from(sizes.i64(index)?).ok()?;
            end = range.end;
        }
        (end == self.operands.len()).then_some(ranges)
    }

    /// Takes the regions, if there are `N`.
    pub fn take_regions<const N: usize>(&mut self) -> Option<[Region; N]> {
        std::mem::take(&mut self.regions).try_into().ok()
    }
}

impl<'a> Printer<'a, '_> {
    /// Prints `op` from its name on, or prints nothing and gives `None`.
    #[inline]
    pub(super) fn custom_op(&mut self, op: Op, entry: &'a Entry, place: Place) -> Option<()> {
        let start = self.output.hold();
        (self.entry, self.place) = (entry, place);
        let outcome = self.custom_text(op, entry, place);
        self.output.release();
        if outcome.is_some() && self.pending.is_empty() {
            return outcome;
        }
        self.finish_custom_op(start, outcome)
    }

    #[inline]
    fn custom_text(&mut self, op: Op, entry: &Entry, place: Place) -> Option<()> {
        let body = self.body;
        // One dictionary holds both kinds, and the names must tell them apart again.
        let is_inherent = |&(name, _): &(Name, Attr)| entry.is_inherent(name);
        require(body.properties(op).iter().all(is_inherent))?;
        require(!body.discardable_attributes(op).iter().any(is_inherent))?;
        match entry.dialect_and_mnemonic {
            Some((dialect, mnemonic)) if Some(dialect) == place.default_dialect => {
                self.text(mnemonic)
            }
            _ => self.output.bare_op(entry.name),
        }
        let plan = self.registry.plan(entry).filter(|_| entry.hook.is_none());
        if let Some(plain) = plan.and_then(|plan| plan.plain.as_ref()) {
            let start = self.output.position();
            match plain.print(self, op) {
                Some(()) => return Some(()),
                None => self.output.truncate(start),
            }
        }
        self.viewed_op(op, entry)
    }

    #[inline(never)]
    fn viewed_op(&mut self, op: Op, entry: &Entry) -> Option<()> {
        let mut view = self.view(op);
        match entry.hook {
            Some(hook) => (hook.print)(self, &mut view)?,
            None => crate::format::print(self, &mut view, self.registry.plan(entry)?)?,
        }
        require(view.attributes.is_empty() && view.regions.is_empty() && view.successors.is_empty())
    }

    #[inline(never)]
    fn finish_custom_op(&mut self, start: usize, outcome: Option<()>) -> Option<()> {
        let (pending, entry) = (std::mem::take(&mut self.pending), self.entry);
        let reads_back =
            |&(_, region, omit): &PendingRegion| self.reads_back(region, omit.unwrap_or_default());
        if outcome.is_none() || !pending.iter().all(reads_back) {
            self.output.truncate(start);
            return None;
        }
        let place = Place {
            default_dialect: entry.default_dialect,
            ..self.place
        };
        let first = pending.first()?.0;
        let (text, mut done) = (self.output.split_off(first), 0);
        for (position, region, omit) in pending {
            self.output.put_bytes(&text[done..position - first]);
            done = position - first;
            self.enter(region, place, &|this, blocks, place| match omit {
                Some(omit) => this.custom_blocks(blocks, place, entry, omit),
                None => this.first_op(blocks, place),
            });
        }
        self.output.put_bytes(&text[done..]);
        Some(())
    }

    /// Whether the parser, which adds a missing block or terminator, would give `region` again.
    fn reads_back(&self, region: Region, omit: Omit) -> bool {
        let (body, blocks) = contents(self.body, region);
        let last_name = |block| body.last_op(block).map(|op| body.name(op));
        match (blocks, self.entry.terminator) {
            ([], _) => !self.entry.is_single_block,
            (&[.., last], Some(terminator)) if last_name(last) != Some(terminator) => false,
            (&[first, _, ..], _) => !omit.arguments || body.last_op(first).is_some(),
            _ => true,
        }
    }

    fn custom_blocks(&mut self, blocks: &[Block], place: Place, owner: &Entry, omit: Omit) {
        let body = self.body;
        let needs_label = |&entry: &Block| match body.arguments(entry) {
            [] => body.last_op(entry).is_none() && !(owner.is_single_block && blocks.len() == 1),
            _ => !omit.arguments,
        };
        let hidden = match *blocks {
            [block] if omit.terminator => self.implicit_terminator(block, owner),
            _ => None,
        };
        self.blocks(
            blocks,
            place,
            blocks.first().is_some_and(needs_label),
            hidden,
        );
    }

    fn first_op(&mut self, blocks: &[Block], mut place: Place) {
        place.depth -= 1;
        if let Some(op) = blocks
            .first()
            .and_then(|&it| self.body.block_ops(it).next())
        {
            self.generic_op(op, place);
        }
    }

    /// The last op of `block`, if the parser would add its like.
    fn implicit_terminator(&self, block: Block, owner: &Entry) -> Option<Op> {
        let (body, name) = (self.body, owner.terminator?);
        let op = body.last_op(block)?;
        let is_empty = |&region: &Region| {
            matches!(*body.blocks(region), [only]
                if body.arguments(only).is_empty() && body.last_op(only).is_none())
        };
        let is_bare = body.operand_count(op) + body.result_count(op) == 0
            && body.attributes(op).next().is_none()
            && body.successors(op).is_empty()
            && body.regions(op).len() == self.registry.region_count(name)
            && body.regions(op).iter().all(is_empty);
        let is_only =
            || (body.block_ops(block)).all(|other| other == op || body.name(other) != name);
        (is_bare && is_only()).then_some(op)
    }

    /// The body that holds the op, for a syntax that depends on what is inside its regions.
    pub fn body(&self) -> &'a Body {
        self.body
    }

    /// A view of another op of [`Printer::body`].
    #[inline]
    pub fn view(&self, op: Op) -> OpView<'a> {
        let body = self.body;
        let mut view = OpView {
            op,
            operands: SmallVec::new(),
            operand_types: Types::new(),
            result_types: Types::new(),
            attributes: Entries::new(),
            regions: body.regions(op),
            successors: body.successors(op),
        };
        for value in body.operands(op) {
            view.operands.push(value);
            view.operand_types.push(body.value_type(value));
        }
        (body.results(op)).for_each(|value| view.result_types.push(body.value_type(value)));
        (body.attributes(op)).for_each(|entry| view.attributes.push(entry));
        view
    }
}

/// Tokens. No method writes a space of its own, unless it says so.
impl Printer<'_, '_> {
    /// Writes `text` as it is.
    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        self.output.put(text);
    }

    /// Starts a line, `levels` deeper than the op.
    pub fn newline(&mut self, levels: usize) {
        self.text("\n");
        self.output.indent(self.place.depth + levels);
    }

    /// Writes an integer with no type.
    pub fn integer(&mut self, value: i64) {
        self.text(itoa::Buffer::new().format(value));
    }

    /// Writes `@name`, if `name` is a plain string.
    pub fn symbol(&mut self, name: Attr) -> Option<()> {
        let AttrKind::String { bytes, ty: None } = name.kind() else {
            return None;
        };
        let name = str::from_utf8(&bytes).ok()?;
        self.text("@");
        self.output.write(|writer| writer.identifier(name));
        Some(())
    }

    /// Writes the `items` with commas between them.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            self.output.separator(index);
            write(self, item);
        }
    }
}

/// Types and attributes.
impl Printer<'_, '_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        self.output.ty(ty);
    }

    /// Writes the `types` with commas between them.
    #[inline]
    pub fn types(&mut self, types: &[Type]) {
        self.list(types, |this, &ty| this.ty(ty));
    }

    /// Writes what follows `->`: one type, or any number in parentheses.
    pub fn result_types(&mut self, types: &[Type]) {
        match *types {
            [only] if !is_function(only) => self.ty(only),
            _ => {
                self.text("(");
                self.types(types);
                self.text(")");
            }
        }
    }

    /// Writes ` -> types`, unless there are none.
    pub fn arrow_types(&mut self, types: &[Type]) {
        if !types.is_empty() {
            self.text(" -> ");
            self.result_types(types);
        }
    }

    /// Writes `(inputs) -> results`.
    pub fn function_type(&mut self, inputs: &[Type], results: &[Type]) {
        self.text("(");
        self.types(inputs);
        self.text(") -> ");
        self.result_types(results);
    }

    /// Writes ` : (types) -> types` for all operands and results of `op`.
    pub fn signature(&mut self, op: &OpView) {
        self.text(" : ");
        self.function_type(&op.operand_types, &op.result_types);
    }

    /// Writes an attribute.
    #[inline]
    pub fn attribute(&mut self, value: Attr) {
        self.output.attribute(value);
    }

    /// Writes an attribute without its `: type`.
    pub fn attribute_without_type(&mut self, value: Attr) {
        (self.output).write(|writer| writer.attribute_value(value).map(drop));
    }

    /// Takes the attributes that are left, and writes ` {name = value, …}` unless there are none.
    #[inline]
    pub fn attr_dict(&mut self, op: &mut OpView) {
        self.dictionary(" {", &op.attributes, "}");
        op.attributes.clear();
    }

    /// Like [`Printer::attr_dict`], but writes ` attributes {name = value, …}`.
    pub fn keyword_attr_dict(&mut self, op: &mut OpView) {
        self.dictionary(" attributes {", &op.attributes, "}");
        op.attributes.clear();
    }
}

/// Values, successors and regions.
impl Printer<'_, '_> {
    /// Writes the name of a value.
    #[inline]
    pub fn operand(&mut self, value: Value) {
        self.numbering.write_use(self.output, self.body, value);
    }

    /// Writes the names of the `values` with commas between them.
    #[inline]
    pub fn operands(&mut self, values: &[Value]) {
        self.list(values, |this, &value| this.operand(value));
    }

    /// Writes `%a, %b : type, type`, unless there are no `values`.
    pub fn typed_operands(&mut self, values: &[Value]) {
        if !values.is_empty() {
            self.operands(values);
            self.text(" : ");
            self.list(values, |this, &value| this.ty(this.type_of(value)));
        }
    }

    /// The type of a value.
    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.body.value_type(value)
    }

    /// Whether `op` is the last of its block. If not, a syntax that ends in an empty list of operands
    /// would take the results of the next op for them.
    pub fn is_last(&self, op: &OpView) -> bool {
        self.body.last_op(self.body.block(op.op)) == Some(op.op)
    }

    /// Writes the label of a block.
    pub fn successor(&mut self, block: Block) {
        self.numbering.write_label(self.output, block);
    }

    /// The number of blocks in `region`.
    pub fn block_count(&self, region: Region) -> usize {
        contents(self.body, region).1.len()
    }

    /// The types of the arguments of the entry block of `region`, or `None` if it has no block.
    pub fn entry_types(&self, region: Region) -> Option<Types> {
        let (body, blocks) = contents(self.body, region);
        let arguments = body.arguments(*blocks.first()?).iter();
        Some(arguments.map(|&value| body.value_type(value)).collect())
    }

    /// Writes the name that argument `index` of an entry block has, in any region of the op.
    pub fn argument_name(&mut self, index: usize) {
        (self.output).value_name(true, self.place.counters.argument(index));
    }

    /// Writes `%name: type {attributes} loc(…)` for argument `index` of the entry block of `region`.
    pub fn argument(
        &mut self,
        region: Region,
        index: usize,
        attributes: &[(Name, Attr)],
    ) -> Option<()> {
        let (body, blocks) = contents(self.body, region);
        let value = *body.arguments(*blocks.first()?).get(index)?;
        self.argument_name(index);
        self.text(": ");
        self.ty(body.value_type(value));
        self.dictionary(" {", attributes, "}");
        self.location(body, body.value_location(value));
        Some(())
    }

    /// Writes `{ blocks }`, without a bare implicit terminator.
    pub fn region(&mut self, region: Region) {
        let (arguments, terminator) = (false, true);
        self.region_omitting(
            region,
            Omit {
                arguments,
                terminator,
            },
        );
    }

    /// Like [`Printer::region`], where the syntax has named the entry block's arguments already.
    pub fn region_without_arguments(&mut self, region: Region) {
        let (arguments, terminator) = (true, true);
        self.region_omitting(
            region,
            Omit {
                arguments,
                terminator,
            },
        );
    }

    /// Writes `{ blocks }`.
    pub fn region_omitting(&mut self, region: Region, omit: Omit) {
        self.pending
            .push((self.output.position(), region, Some(omit)));
    }

    /// Writes the first op of `region` in the generic form, without its results and its location.
    pub fn inline_region(&mut self, region: Region) {
        self.pending.push((self.output.position(), region, None));
    }
}

/// The blocks of `region`, and the body that they are in.
pub(crate) fn contents(body: &Body, region: Region) -> (&Body, &[Block]) {
    match body.isolated(region) {
        Some(inner) => (inner, inner.blocks(inner.root())),
        None => (body, body.blocks(region)),
    }
}
