//! `custom<Name>(…)`, written in Rust.

use drr_runtime::api::format::{Argument, Part};
use drr_runtime::{Attr, Name, Type};

use super::parse::{Reading, segment_attribute};
use super::print::Writing;
use crate::syntax::{Entries, OpView, Operand, Parser, Printer, Result};
use crate::{Block, Region, Value};

/// Reads and prints a `custom<Name>(…)`, in place of the C++ functions `parseName` and `printName`.
///
/// Both name an argument by its position between the parentheses. At the start of an optional group, a
/// `parse` that reads nothing says that the group is absent.
#[derive(Clone, Copy, Debug)]
pub struct DirectiveHook {
    /// Sets the arguments that the text has. The others stay absent or empty.
    pub parse: fn(&mut Parser, &mut Directive) -> Result<()>,
    /// Gives `None` for an op that the syntax cannot hold, which is then printed in the generic form.
    pub print: fn(&mut Printer, &DirectiveView) -> Option<()>,
}

/// The arguments of a directive that is being read.
///
/// A getter serves a `ref(…)`, and gives nothing for an argument of another kind. Setting an argument
/// of another kind is reported as an error in the input.
pub struct Directive<'d, 'a> {
    reading: &'d mut Reading<'a>,
    arguments: &'static [Argument],
    misused: Option<usize>,
}

/// The arguments of a directive that is being printed. A getter gives nothing for one of another kind.
pub struct DirectiveView<'d, 'a> {
    pub(super) writing: &'d Writing<'d, 'a>,
    pub(super) arguments: &'static [Argument],
}

fn part(arguments: &[Argument], index: usize) -> Option<Part> {
    match *arguments.get(index)? {
        Argument::Bind(part) | Argument::BindGroups(part, _) | Argument::Ref(part) => Some(part),
        Argument::Quoted(_) => None,
    }
}

fn text(arguments: &[Argument], index: usize) -> Option<&'static str> {
    match *arguments.get(index)? {
        Argument::Quoted(text) => Some(text),
        _ => None,
    }
}

impl<'d, 'a> Directive<'d, 'a> {
    pub(super) fn new(reading: &'d mut Reading<'a>, arguments: &'static [Argument]) -> Self {
        Self {
            reading,
            arguments,
            misused: None,
        }
    }

    pub(super) fn misused_argument(&self) -> Option<usize> {
        self.misused
    }

    /// The number of arguments.
    pub fn count(&self) -> usize {
        self.arguments.len()
    }

    /// Whether an argument is a `type(…)`.
    pub fn is_type(&self, index: usize) -> bool {
        is_type(part(self.arguments, index))
    }

    /// The operands of an argument.
    pub fn operands(&self, index: usize) -> &[Operand] {
        match part(self.arguments, index) {
            Some(Part::Operand(slot)) => self.reading.operands.get(slot),
            Some(Part::Operands) => self.reading.operands.all(),
            _ => &[],
        }
    }

    /// The types of a `type(…)`.
    pub fn types(&self, index: usize) -> &[Type] {
        part(self.arguments, index).map_or(&[], |part| self.reading.types.get(part))
    }

    /// An attribute or a property, or its default.
    pub fn attribute(&self, index: usize) -> Option<Attr> {
        match part(self.arguments, index)? {
            Part::Attribute(slot) => self.reading.attribute(slot),
            _ => None,
        }
    }

    /// The regions of an argument.
    pub fn regions(&self, index: usize) -> Vec<Region> {
        let wanted = part(self.arguments, index);
        let is_wanted = |own| {
            wanted == Some(Part::Region(own))
                || matches!(wanted, Some(Part::Regions(first)) if own >= first)
        };
        let regions = self.reading.regions.iter();
        regions
            .filter_map(|&(own, region)| is_wanted(own).then_some(region))
            .collect()
    }

    /// The successors of an argument.
    pub fn successors(&self, index: usize) -> Vec<Block> {
        let wanted = part(self.arguments, index);
        let is_wanted = |own| {
            wanted == Some(Part::Successor(own))
                || matches!(wanted, Some(Part::Successors(first)) if own >= first)
        };
        let successors = self.reading.successors.iter();
        successors
            .filter_map(|&(own, block)| is_wanted(own).then_some(block))
            .collect()
    }

    /// The C++ of an argument in quotes.
    pub fn text(&self, index: usize) -> Option<&'static str> {
        text(self.arguments, index)
    }

    /// The op's attribute dictionary, for `attr-dict` and `prop-dict`. Inherent entries become properties.
    pub fn dictionary(&mut self) -> &mut Entries {
        &mut self.reading.op.attributes
    }

    /// Sets the operands of an argument.
    pub fn set_operands(&mut self, index: usize, operands: &[Operand]) {
        match self.bound(index) {
            Some(Part::Operand(slot)) => self.reading.operands.set(Some(slot), operands),
            _ => self.misused = Some(index),
        }
    }

    /// Says how the operands of a `VariadicOfVariadic` fall into groups.
    pub fn set_group_sizes(&mut self, index: usize, sizes: &[usize]) {
        match self.arguments.get(index) {
            Some(&Argument::BindGroups(_, slot)) => {
                self.reading
                    .set_attribute(slot, segment_attribute(sizes.iter().copied()));
            }
            _ => self.misused = Some(index),
        }
    }

    /// Sets the types of a `type(…)`.
    pub fn set_types(&mut self, index: usize, types: &[Type]) {
        if !self
            .bound(index)
            .is_some_and(|part| self.reading.types.set(part, types))
        {
            self.misused = Some(index);
        }
    }

    /// Sets an attribute or a property.
    pub fn set_attribute(&mut self, index: usize, value: Attr) {
        match self.bound(index) {
            Some(Part::Attribute(slot)) => self.reading.set_attribute(slot, value),
            _ => self.misused = Some(index),
        }
    }

    /// Sets the regions of an argument.
    pub fn set_regions(&mut self, index: usize, regions: &[Region]) {
        match (self.bound(index), regions) {
            (Some(Part::Region(first)), [] | [_]) | (Some(Part::Regions(first)), _) => {
                self.reading
                    .regions
                    .extend((first..).zip(regions.iter().copied()));
            }
            _ => self.misused = Some(index),
        }
    }

    /// Sets the successors of an argument.
    pub fn set_successors(&mut self, index: usize, successors: &[Block]) {
        match (self.bound(index), successors) {
            (Some(Part::Successor(first)), [_]) | (Some(Part::Successors(first)), _) => {
                self.reading
                    .successors
                    .extend((first..).zip(successors.iter().copied()));
            }
            _ => self.misused = Some(index),
        }
    }

    fn bound(&self, index: usize) -> Option<Part> {
        part(self.arguments, index).filter(|_| !matches!(self.arguments[index], Argument::Ref(_)))
    }
}

impl<'a> DirectiveView<'_, 'a> {
    /// The number of arguments.
    pub fn count(&self) -> usize {
        self.arguments.len()
    }

    /// Whether an argument is a `type(…)`.
    pub fn is_type(&self, index: usize) -> bool {
        is_type(part(self.arguments, index))
    }

    /// The whole op, with the attributes that are left for its dictionary.
    pub fn op(&self) -> &OpView<'a> {
        self.writing.op
    }

    /// The operands of an argument.
    pub fn operands(&self, index: usize) -> &[Value] {
        part(self.arguments, index).map_or(&[], |part| self.writing.operands(part))
    }

    /// How the operands of a `VariadicOfVariadic` fall into groups.
    pub fn group_sizes(&self, index: usize) -> Option<Vec<usize>> {
        match *self.arguments.get(index)? {
            Argument::BindGroups(part, slot) => self.writing.group_sizes(part, slot),
            _ => None,
        }
    }

    /// The types of a `type(…)`.
    pub fn types(&self, index: usize) -> &[Type] {
        part(self.arguments, index).map_or(&[], |part| self.writing.types(part))
    }

    /// An attribute or a property, or its default.
    pub fn attribute(&self, index: usize) -> Option<Attr> {
        match part(self.arguments, index)? {
            Part::Attribute(slot) => self.writing.attribute(slot),
            _ => None,
        }
    }

    /// The regions of an argument.
    pub fn regions(&self, index: usize) -> &[Region] {
        part(self.arguments, index).map_or(&[], |part| self.writing.regions(part))
    }

    /// The successors of an argument.
    pub fn successors(&self, index: usize) -> &[Block] {
        part(self.arguments, index).map_or(&[], |part| self.writing.successors(part))
    }

    /// The C++ of an argument in quotes.
    pub fn text(&self, index: usize) -> Option<&'static str> {
        text(self.arguments, index)
    }

    /// The entries of an `attr-dict` or a `prop-dict`, all of which the hook must print.
    pub fn dictionary(&self, index: usize) -> &[(Name, Attr)] {
        match part(self.arguments, index) {
            Some(Part::Attributes) => &self.writing.op.attributes,
            Some(Part::Properties) => &self.writing.properties,
            _ => &[],
        }
    }
}

fn is_type(part: Option<Part>) -> bool {
    matches!(
        part,
        Some(Part::OperandType(_) | Part::OperandTypes | Part::ResultType(_) | Part::ResultTypes)
    )
}
