//! Prints an op by its format, if the text would give the same op back.

use std::ops::Range;

use drr_runtime::api::format::{self, Field, Group, Part, Step};
use drr_runtime::{Arity, Attr, Name, Type, ValueSlot};
use smallvec::SmallVec;

use super::awaited::Awaited;
use super::directive::DirectiveView;
use super::plan::{Plan, Segments, any_part, any_step, first_step};
use super::types::{Implied, Inference, SlotTypes, arity, implied};
use crate::syntax::{Entries, OpView, Printer, require};
use crate::{Block, Region, Value};

/// An op with its operands, results and attributes in their slots.
pub(super) struct Writing<'d, 'a> {
    plan: &'d Plan,
    /// Its attributes are those for `attr-dict`.
    pub(super) op: &'d OpView<'a>,
    /// Those for `prop-dict`.
    pub(super) properties: Entries,
    attributes: SmallVec<[Option<Attr>; 4]>,
    operand_ends: Ends,
    result_ends: Ends,
}

/// Where each slot ends. It is empty if each has one value.
type Ends = SmallVec<[usize; 8]>;

/// Prints what follows the op's name.
#[inline(never)]
pub(crate) fn print(printer: &mut Printer, op: &mut OpView, plan: &Plan) -> Option<()> {
    let definition = plan.definition;
    require(
        definition
            .regions
            .is_none_or(|count| count == op.regions.len()),
    )?;
    require(
        definition
            .successors
            .is_none_or(|count| count == op.successors.len()),
    )?;
    let operand_ends = ends(
        definition.operands,
        op.operands.len(),
        plan.operand_segments,
        op,
    )?;
    let result_ends = ends(
        definition.results,
        op.result_types.len(),
        plan.result_segments,
        op,
    )?;
    let mut attributes = SmallVec::new();
    for slot in &plan.attributes {
        let value = op.get(slot.name);
        if value.is_some() && (slot.is_bound || value == slot.default) {
            op.take(slot.name);
        } else if value.is_some() && slot.is_property {
            // MLIR does not look for a property in `attr-dict`.
            require(plan.has_prop_dict)?;
        }
        attributes.push(value);
    }
    let mut properties = Entries::new();
    if plan.has_prop_dict {
        let inherent = printer.body().properties(op.op).iter();
        properties.extend(inherent.filter_map(|&(name, _)| Some((name, op.take(name)?))));
    }
    let writing = Writing {
        plan,
        op,
        properties,
        attributes,
        operand_ends,
        result_ends,
    };
    writing.check_types(printer)?;
    let mut awaited = Awaited::default();
    writing.steps(printer, plan.format.steps, &mut awaited)?;
    require(awaited.accepts_next_op(printer, op))?;
    op.attributes.clear();
    (op.regions, op.successors) = (&[], &[]);
    Some(())
}

#[inline]
fn ends(
    slots: &'static [ValueSlot],
    count: usize,
    segments: Segments,
    op: &mut OpView,
) -> Option<Ends> {
    let sizes = match segments {
        Segments::None if slots.iter().all(|slot| slot.arity == Arity::One) => {
            return (count == slots.len()).then(Ends::new);
        }
        Segments::None => None,
        Segments::Implied(name) => Some(op.take(name)),
        Segments::Written(name) => Some(op.get(name)),
    };
    let mut ends = format::slot_sizes(slots, count, sizes)?;
    (1..ends.len()).for_each(|slot| ends[slot] += ends[slot - 1]);
    Some(ends)
}

#[inline]
fn range(ends: &[usize], slot: usize) -> Range<usize> {
    match ends.get(slot) {
        None => slot..slot + 1,
        Some(&end) => slot.checked_sub(1).map_or(0, |before| ends[before])..end,
    }
}

impl Writing<'_, '_> {
    #[inline]
    pub(super) fn operands(&self, part: Part) -> &[Value] {
        match part {
            Part::Operand(slot) => &self.op.operands[range(&self.operand_ends, slot)],
            Part::Operands => &self.op.operands,
            _ => &[],
        }
    }

    #[inline]
    pub(super) fn types(&self, part: Part) -> &[Type] {
        match part {
            Part::OperandType(slot) => &self.op.operand_types[range(&self.operand_ends, slot)],
            Part::OperandTypes => &self.op.operand_types,
            Part::ResultType(slot) => &self.op.result_types[range(&self.result_ends, slot)],
            Part::ResultTypes => &self.op.result_types,
            _ => &[],
        }
    }

    pub(super) fn regions(&self, part: Part) -> &[Region] {
        let found = match part {
            Part::Region(index) => self.op.regions.get(index..=index),
            Part::Regions(first) => self.op.regions.get(first..),
            _ => None,
        };
        found.unwrap_or_default()
    }

    pub(super) fn successors(&self, part: Part) -> &[Block] {
        let found = match part {
            Part::Successor(index) => self.op.successors.get(index..=index),
            Part::Successors(first) => self.op.successors.get(first..),
            _ => None,
        };
        found.unwrap_or_default()
    }

    #[inline]
    pub(super) fn attribute(&self, slot: usize) -> Option<Attr> {
        self.attributes[slot].or(self.plan.attributes[slot].default)
    }

    /// The sizes of the groups of a `VariadicOfVariadic`, if they add up.
    pub(super) fn group_sizes(&self, part: Part, slot: usize) -> Option<Vec<usize>> {
        let array = self.attribute(slot)?.as_dense_array()?;
        require(array.element_type() == Type::integer(32))?;
        let sizes = (0..array.len()).map(|index| usize::try_from(array.i64(index)?).ok());
        let count = self.operands(part).len() + self.types(part).len();
        sizes
            .collect::<Option<Vec<_>>>()
            .filter(|sizes| sizes.iter().sum::<usize>() == count)
    }

    /// Whether the types that the text leaves out are those that a reader would fill in.
    #[inline]
    fn check_types(&self, printer: &Printer) -> Option<()> {
        let Plan {
            definition, format, ..
        } = *self.plan;
        for &(target, source) in format.implied {
            let actual = self.types(target);
            let is_counted =
                matches!(target, Part::OperandType(_)) || arity(definition, target) == Arity::One;
            let count = is_counted.then_some(actual.len());
            require(
                match implied(
                    source,
                    count,
                    |part| self.types(part),
                    |slot| self.attribute(slot),
                )? {
                    Implied::Each(ty) => {
                        actual.iter().all(|&own| own == ty) && (is_counted || actual.len() == 1)
                    }
                    Implied::List(types) => *actual == *types,
                },
            )?;
        }
        let is_moot =
            |&part: &Part| matches!(part, Part::OperandType(_)) && self.types(part).is_empty();
        match format.open.iter().all(is_moot) && self.plan.inference.is_none() {
            true => Some(()),
            false => self.check_inference(printer),
        }
    }

    #[inline(never)]
    fn check_inference(&self, printer: &Printer) -> Option<()> {
        let Plan {
            definition, format, ..
        } = *self.plan;
        let mut types = SlotTypes::new(definition);
        for part in self
            .plan
            .known_types
            .iter()
            .copied()
            .chain(format.implied.iter().map(|it| it.0))
        {
            types.set(part, self.types(part));
        }
        let slots = self.plan.attributes.iter().zip(&self.attributes);
        let attribute = |name: Name| *slots.clone().find(|(slot, _)| slot.name == name)?.1;
        self.plan.inference?(&mut Inference {
            definition,
            types: &mut types,
            attribute: &attribute,
            body: printer.body(),
            regions: self.op.regions,
        })?;
        require(
            types
                .operands
                .in_order()
                .eq(self.op.operand_types.iter().copied()),
        )?;
        require(
            types
                .results
                .in_order()
                .eq(self.op.result_types.iter().copied()),
        )
    }

    fn steps(
        &self,
        printer: &mut Printer,
        steps: &'static [Step],
        awaited: &mut Awaited,
    ) -> Option<()> {
        for step in steps {
            let start = printer.output.position();
            let is_written = match *step {
                Step::Literal(literal) => {
                    printer.text(literal);
                    if literal == " " {
                        continue;
                    }
                    true
                }
                Step::List(part) => self.list(printer, part)?,
                Step::AttrDict => {
                    printer.dictionary(" {", &self.op.attributes, "}");
                    !self.op.attributes.is_empty()
                }
                Step::Group(ref group) => {
                    self.group(printer, group, awaited)?;
                    continue;
                }
                Step::Clauses(clauses) => {
                    for clause in clauses {
                        if self.has_any(printer, clause) {
                            self.steps(printer, clause, awaited)?;
                        }
                    }
                    continue;
                }
                _ => self.other_step(printer, step)?,
            };
            if !is_written {
                awaited.leave_out(step);
                continue;
            }
            require(awaited.accepts(match step {
                // The text of a region comes later.
                Step::List(Part::Region(_) | Part::Regions(_)) => b"{",
                _ => printer.output.since(start),
            }))?;
            if let Step::Value(slot, field) | Step::OptionalValue(slot, field) = *step {
                awaited.after_value(field, self.attribute(slot)?, printer.output.since(start));
            }
        }
        Some(())
    }

    /// Says whether it wrote a token.
    #[inline(never)]
    fn other_step(&self, printer: &mut Printer, step: &Step) -> Option<bool> {
        match *step {
            Step::Newline => {
                printer.newline(0);
                return Some(false);
            }
            Step::Groups(part, sizes) => {
                let mut start = 0;
                printer.list(self.group_sizes(part, sizes)?, |printer, size| {
                    printer.text("(");
                    printer.operands(
                        self.operands(part)
                            .get(start..start + size)
                            .unwrap_or_default(),
                    );
                    printer.types(
                        self.types(part)
                            .get(start..start + size)
                            .unwrap_or_default(),
                    );
                    printer.text(")");
                    start += size;
                });
            }
            Step::StrippedType(part, definition) => {
                write_field(
                    printer,
                    Field::Stripped(definition),
                    Attr::of_type(*self.types(part).first()?),
                )?;
            }
            Step::FunctionType(inputs, results) => {
                printer.function_type(self.types(inputs), self.types(results))
            }
            Step::OptionalValue(slot, _) if self.attributes[slot].is_none() => return Some(false),
            Step::Value(slot, syntax) | Step::OptionalValue(slot, syntax) => {
                write_field(printer, syntax, self.attribute(slot)?)?;
            }
            Step::Flag(slot) => {
                require(self.attributes[slot] == Some(Attr::unit()))?;
                return Some(false);
            }
            Step::KeywordAttrDict => {
                printer.dictionary(" attributes {", &self.op.attributes, "}");
                return Some(!self.op.attributes.is_empty());
            }
            Step::PropDict => {
                printer.text(" ");
                printer.dictionary("<{", &self.properties, "}>");
                return Some(!self.properties.is_empty());
            }
            Step::Custom(name, arguments) => {
                let view = DirectiveView {
                    writing: self,
                    arguments,
                };
                (self.plan.directive(name)?.print)(printer, &view)?;
            }
            _ => {}
        }
        Some(true)
    }

    /// Says whether it wrote a token.
    #[inline]
    fn list(&self, printer: &mut Printer, part: Part) -> Option<bool> {
        let count = match part {
            Part::Operand(_) | Part::Operands => {
                let operands = self.operands(part);
                printer.operands(operands);
                return Some(!operands.is_empty());
            }
            Part::Region(_) | Part::Regions(_) => {
                printer.list(self.regions(part), |printer, &region| {
                    printer.region(region)
                });
                self.regions(part).len()
            }
            Part::Successor(_) | Part::Successors(_) => {
                printer.list(self.successors(part), |printer, &block| {
                    printer.successor(block)
                });
                self.successors(part).len()
            }
            _ => {
                let types = self.types(part);
                printer.types(types);
                // MLIR cannot read an empty list of types.
                require(!types.is_empty() || arity(self.plan.definition, part) == Arity::Optional)?;
                types.len()
            }
        };
        require(count > 0 || arity(self.plan.definition, part) != Arity::One).map(|()| count > 0)
    }

    #[inline]
    fn group(
        &self,
        printer: &mut Printer,
        group: &'static Group<Step, Part>,
        awaited: &mut Awaited,
    ) -> Option<()> {
        let is_present = group
            .anchor
            .iter()
            .any(|&part| self.is_present(printer, part));
        if is_present == group.is_inverted {
            require(!self.has_any(printer, group.then))?;
            awaited.leave_out(first_step(group.then)?);
            return self.steps(printer, group.otherwise, awaited);
        }
        // A reader knows the branch only by its first token.
        let starts = match *first_step(group.then)? {
            Step::OptionalValue(slot, _) => self.attributes[slot].is_some(),
            Step::List(part @ Part::Operand(_)) => self.is_present(printer, part),
            _ => true,
        };
        require(starts && !self.has_any(printer, group.otherwise))?;
        self.steps(printer, group.then, awaited)
    }

    /// Whether anything would be lost without these steps.
    #[inline]
    fn has_any(&self, printer: &Printer, steps: &[Step]) -> bool {
        any_step(steps, &mut |step| match *step {
            Step::Groups(part, sizes) => self
                .group_sizes(part, sizes)
                .is_none_or(|it| !it.is_empty()),
            _ => any_part(step, &mut |part| self.is_present(printer, part)),
        })
    }

    #[inline]
    fn is_present(&self, printer: &Printer, part: Part) -> bool {
        match part {
            Part::Attribute(slot) => self.attributes[slot]
                .is_some_and(|value| Some(value) != self.plan.attributes[slot].default),
            Part::Attributes => !self.op.attributes.is_empty(),
            Part::Properties => !self.properties.is_empty(),
            Part::Operand(_) | Part::Operands => !self.operands(part).is_empty(),
            Part::Region(_) => self
                .regions(part)
                .iter()
                .any(|&it| printer.block_count(it) > 0),
            Part::Regions(_) => !self.regions(part).is_empty(),
            Part::Successor(_) | Part::Successors(_) => !self.successors(part).is_empty(),
            _ => !self.types(part).is_empty(),
        }
    }
}

#[inline]
pub(super) fn write_field(printer: &mut Printer, syntax: Field, value: Attr) -> Option<()> {
    match syntax {
        // The printer remembers this text.
        Field::Attribute(class) => class.holds(value).then(|| printer.attribute(value)),
        Field::Stripped(definition) if definition.format.is_none() => {
            let has_hook = printer.registry.formats.definitions.has_hook(definition);
            (printer.output)
                .try_write(|out, aliases| definition.write_stripped(value, has_hook, out, aliases))
        }
        _ => printer
            .output
            .try_write(|out, aliases| syntax.write(value, out, aliases)),
    }
}
