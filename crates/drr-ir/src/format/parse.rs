//! Reads an op by its format.

use drr_builtin::parse::error::quoted;
use drr_runtime::api::format::{
    self, Argument, Group, Part, Step, eat_literal, is_at_literal, is_at_type,
};
use drr_runtime::{Arity, Attr, Name, Traits, Type, ValueSlot};
use smallvec::SmallVec;

use super::directive::Directive;
use super::plan::{Plan, Segments, first_step};
use super::types::{Implied, Inference, Lists, SlotTypes, arity, implied};
use crate::syntax::{Draft, Operand, Operands, Parser, Result, Types};
use crate::{Block, ParseError, Region};

/// What has been read of an op. Its attributes are in the draft.
pub(super) struct Reading<'a> {
    pub(super) plan: &'a Plan,
    pub(super) op: &'a mut Draft,
    pub(super) operands: Lists<Operand>,
    pub(super) types: SlotTypes,
    /// Each with its index in the op.
    pub(super) regions: SmallVec<[(usize, Region); 2]>,
    pub(super) successors: SmallVec<[(usize, Block); 2]>,
}

/// Reads what follows the op's name.
#[inline]
pub(crate) fn parse(parser: &mut Parser, op: &mut Draft, plan: &Plan) -> Result<()> {
    if let Some(plain) = &plan.plain {
        let start = parser.reader.scanner.position;
        if plain.parse(parser, op)?.is_some() {
            return Ok(());
        }
        parser.reader.scanner.position = start;
        op.properties.clear();
        op.attributes.clear();
    }
    parse_any(parser, op, plan)
}

#[inline(never)]
fn parse_any(parser: &mut Parser, op: &mut Draft, plan: &Plan) -> Result<()> {
    let mut reading = Reading {
        plan,
        op,
        operands: Lists::new(plan.definition.operands.len()),
        types: SlotTypes::new(plan.definition),
        regions: SmallVec::new(),
        successors: SmallVec::new(),
    };
    reading.steps(parser, plan.format.steps)?;
    reading.finish(parser)
}

impl Reading<'_> {
    fn steps(&mut self, parser: &mut Parser, steps: &[Step]) -> Result<()> {
        for step in steps {
            match *step {
                Step::Literal(literal) => eat_literal(&mut parser.reader.scanner, literal)?,
                Step::Newline => {}
                Step::List(part @ Part::Region(_) | part @ Part::Regions(_)) => {
                    self.regions(parser, part)?
                }
                Step::List(part) => self.list(parser, part)?,
                Step::AttrDict => parser.attr_dict(&mut self.op.attributes)?,
                Step::Group(ref group) => self.group(parser, group)?,
                Step::Clauses(clauses) => self.clauses(parser, clauses)?,
                Step::Custom(name, arguments) => self.custom(parser, name, arguments)?,
                _ => self.other_step(parser, step)?,
            }
        }
        Ok(())
    }

    /// These hold no region, so their large frames stay out of the recursion.
    #[inline(never)]
    fn other_step(&mut self, parser: &mut Parser, step: &Step) -> Result<()> {
        match *step {
            Step::Groups(part, sizes) => self.groups(parser, part, sizes)?,
            Step::StrippedType(part, definition) => {
                let ty = definition.read_stripped(&mut parser.reader)?.as_type();
                self.types.set(part, ty.as_slice());
            }
            Step::FunctionType(inputs, results) => {
                let (first, second) = parser.function_type()?;
                self.types.set(inputs, &first);
                self.types.set(results, &second);
            }
            Step::OptionalValue(_, field) if !field.is_next(&mut parser.reader) => {}
            Step::Value(slot, field) | Step::OptionalValue(slot, field) => {
                self.set_attribute(slot, field.read(&mut parser.reader)?);
            }
            Step::Flag(slot) => self.set_attribute(slot, Attr::unit()),
            Step::KeywordAttrDict => parser.keyword_attr_dict(&mut self.op.attributes)?,
            Step::PropDict => self.properties(parser)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn set_attribute(&mut self, slot: usize, value: Attr) {
        self.op.set(self.plan.attributes[slot].name, value);
    }

    pub(super) fn attribute(&self, slot: usize) -> Option<Attr> {
        let slot = &self.plan.attributes[slot];
        find(self.op, slot.name).or(slot.default)
    }

    #[inline(never)]
    fn list(&mut self, parser: &mut Parser, part: Part) -> Result<()> {
        let arity = arity(self.plan.definition, part);
        match part {
            Part::Operand(slot) if arity == Arity::Variadic => {
                self.operands.set(Some(slot), &parser.operands()?)
            }
            Part::Operand(_) if arity == Arity::Optional && parser.peek() != b'%' => {}
            Part::Operand(slot) => self.operands.set(Some(slot), &[parser.operand()?]),
            Part::Operands => self.operands.set(None, &parser.operands()?),
            Part::Successor(index) => self.successors.push((index, parser.successor()?)),
            Part::Successors(first) => {
                let (mut index, mut has_more) = (first, parser.peek() == b'^');
                while has_more {
                    self.successors.push((index, parser.successor()?));
                    (index, has_more) = (index + 1, parser.eat(","));
                }
            }
            _ if arity == Arity::One => {
                let ty = self.ty(parser, part, 0)?;
                self.types.set(part, &[ty]);
            }
            _ => {
                let (mut types, mut has_more) =
                    (Types::new(), is_at_type(&mut parser.reader.scanner));
                while has_more {
                    types.push(self.ty(parser, part, types.len())?);
                    has_more = arity == Arity::Variadic && parser.eat(",");
                }
                self.types.set(part, &types);
            }
        }
        Ok(())
    }

    /// Reads one of the types of `part`. That of an operand is usually known, and quick to recognise.
    #[inline]
    fn ty(&self, parser: &mut Parser, part: Part, index: usize) -> Result<Type> {
        let operand = match part {
            Part::OperandType(slot) => self.operands.get(slot).get(index),
            _ => self.operands.all().get(index),
        };
        match operand {
            Some(&operand) => parser.type_of(operand),
            None => parser.ty(),
        }
    }

    fn regions(&mut self, parser: &mut Parser, part: Part) -> Result<()> {
        let (mut index, is_list) = match part {
            Part::Regions(first) => (first, true),
            Part::Region(index) => (index, false),
            _ => return Ok(()),
        };
        let mut has_more = !is_list || parser.is_at("{");
        while has_more {
            self.regions.push((index, parser.region(&[])?));
            (index, has_more) = (index + 1, is_list && parser.eat(","));
        }
        Ok(())
    }

    /// Reads `(a, b), (), (c)`.
    fn groups(&mut self, parser: &mut Parser, part: Part, sizes_slot: usize) -> Result<()> {
        let (mut operands, mut types, mut sizes) = (Operands::new(), Types::new(), Vec::new());
        let mut has_more = parser.peek() == b'(';
        while has_more {
            let before = operands.len();
            parser.list("(", ")", |parser| match part {
                Part::Operand(_) => parser.operand().map(|operand| operands.push(operand)),
                _ => parser.ty().map(|ty| types.push(ty)),
            })?;
            sizes.push((operands.len() - before) as i32);
            has_more = parser.eat(",") && parser.peek() == b'(';
        }
        if let Part::Operand(slot) = part {
            self.operands.set(Some(slot), &operands);
            self.set_attribute(sizes_slot, Attr::i32_array(&sizes));
        }
        self.types.set(part, &types);
        Ok(())
    }

    fn properties(&mut self, parser: &mut Parser) -> Result<()> {
        let (offset, first) = (parser.offset(), self.op.properties.len());
        if parser.eat("<") {
            parser.reader.outer_dictionary(&mut self.op.properties)?;
            parser.expect(">")?;
        }
        let is_allowed = |name: Name| {
            let segments = [self.plan.operand_segments, self.plan.result_segments];
            self.plan
                .attributes
                .iter()
                .any(|slot| slot.name == name && !slot.is_bound)
                || segments
                    .iter()
                    .any(|it| matches!(*it, Segments::Written(own) if own == name))
        };
        match self.op.properties[first..]
            .iter()
            .find(|entry| !is_allowed(entry.0))
        {
            Some((name, _)) => Err(parser.error(
                offset,
                format!("{} does not belong among these properties", quoted(name)),
            )),
            None => Ok(()),
        }
    }

    fn group(&mut self, parser: &mut Parser, group: &Group<Step, Part>) -> Result<()> {
        let is_next = match first_step(group.then) {
            Some(first @ &Step::Custom(name, arguments)) => {
                let start = parser.offset();
                self.custom(parser, name, arguments)?;
                if parser.offset() != start {
                    let mut halves = group.then.split(|step| std::ptr::eq(step, first));
                    return self.steps(parser, halves.next_back().unwrap_or_default());
                }
                false
            }
            Some(Step::Literal(literal)) => is_at_literal(&mut parser.reader.scanner, literal),
            Some(Step::Value(_, field) | Step::OptionalValue(_, field)) => {
                field.is_next(&mut parser.reader)
            }
            Some(Step::List(Part::Operand(_))) => parser.peek() == b'%',
            Some(Step::List(Part::Region(_) | Part::Regions(_))) => parser.is_at("{"),
            Some(Step::List(Part::Successor(_) | Part::Successors(_))) => parser.peek() == b'^',
            Some(Step::Groups(..)) => parser.peek() == b'(',
            _ => false,
        };
        self.steps(parser, if is_next { group.then } else { group.otherwise })
    }

    fn clauses(&mut self, parser: &mut Parser, clauses: &[&[Step]]) -> Result<()> {
        let mut seen = SmallVec::<[usize; 8]>::new();
        loop {
            let next =
                clauses
                    .iter()
                    .enumerate()
                    .find_map(|(index, clause)| match first_step(clause)? {
                        Step::Literal(keyword)
                            if is_at_literal(&mut parser.reader.scanner, keyword) =>
                        {
                            Some((index, keyword))
                        }
                        _ => None,
                    });
            let Some((index, keyword)) = next else {
                return Ok(());
            };
            if seen.contains(&index) {
                let offset = parser.offset();
                return Err(parser.error(
                    offset,
                    format!("the clause `{}` is given twice", keyword.trim()),
                ));
            }
            seen.push(index);
            self.steps(parser, clauses[index])?;
        }
    }

    fn custom(
        &mut self,
        parser: &mut Parser,
        name: &str,
        arguments: &'static [Argument],
    ) -> Result<()> {
        let offset = parser.offset();
        let Some(hook) = self.plan.directive(name) else {
            return Err(self.missing_hook(offset, &format!("`custom<{name}>`"), "add_directive"));
        };
        let mut directive = Directive::new(self, arguments);
        (hook.parse)(parser, &mut directive)?;
        match directive.misused_argument() {
            Some(index) => Err(parser.error(offset, format!("the hook for `custom<{name}>` sets its argument {index} to the wrong kind of thing"))),
            None => Ok(()),
        }
    }

    #[cold]
    fn missing_hook(&self, offset: u32, hook: &str, method: &str) -> ParseError {
        let op = self.plan.definition.name.get();
        ParseError::new(
            offset,
            format!("`{op}` leaves {hook} to C++, and there is no hook for that"),
        )
        .with_help(format!(
            "write the op in the generic form, or supply the hook with `Registry::{method}`"
        ))
    }

    #[cold]
    fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.op.offset, message)
    }

    #[inline(never)]
    fn finish(&mut self, parser: &mut Parser) -> Result<()> {
        if !self.op.attributes.is_empty() {
            self.check_dictionary()?;
        }
        if self.plan.fixed_regions + self.regions.len() + self.successors.len() > 0 {
            self.place_blocks(parser);
        }
        self.split_operands()?;
        self.imply_types()?;
        if !self.plan.format.open.is_empty() {
            self.infer_types(parser)?;
        }
        let definition = self.plan.definition;
        for (index, slot) in definition.operands.iter().enumerate() {
            let operands = self.operands.get(index);
            self.check_count(slot, operands.len(), "operand")?;
            parser.resolve_all(operands, self.types.operands.get(index), self.op)?;
        }
        if !self.types.results.is_one_list {
            for (slot, count) in definition.results.iter().zip(self.types.results.sizes()) {
                self.check_count(slot, count, "result")?;
            }
        }
        self.types
            .results
            .in_order()
            .for_each(|ty| self.op.result_types.push(ty));
        if let Segments::Implied(name) = self.plan.operand_segments {
            self.op.set(name, segment_attribute(self.operands.sizes()));
        }
        if let Segments::Implied(name) = self.plan.result_segments {
            self.op
                .set(name, segment_attribute(self.types.results.sizes()));
        }
        self.fill_group_sizes();
        match definition.traits.has(Traits::NO_PROPERTIES) {
            true => self.move_properties_to_dictionary(),
            false => Ok(()),
        }
    }

    fn move_properties_to_dictionary(&mut self) -> Result<()> {
        for (name, value) in std::mem::take(&mut self.op.properties) {
            if find(self.op, name).is_some() {
                return Err(self.error(format!("the attribute `{name}` is given twice")));
            }
            self.op.attributes.push((name, value));
        }
        Ok(())
    }

    /// MLIR would keep such an entry as a discardable attribute, beside the property.
    fn check_dictionary(&self) -> Result<()> {
        let mut properties = self.plan.attributes.iter().filter(|slot| slot.is_property);
        match properties.find(|slot| self.op.attributes.iter().any(|entry| entry.0 == slot.name)) {
            Some(slot) => Err(self.error(format!(
                "the property `{}` cannot be set in the attribute dictionary",
                slot.name
            ))),
            None => Ok(()),
        }
    }

    fn place_blocks(&mut self, parser: &mut Parser) {
        for index in 0..self.plan.fixed_regions {
            if !self.regions.iter().any(|&(own, _)| own == index) {
                self.regions.push((index, parser.empty_region()));
            }
        }
        self.regions.sort_by_key(|&(index, _)| index);
        self.successors.sort_by_key(|&(index, _)| index);
        self.op
            .regions
            .extend(self.regions.iter().map(|&(_, region)| region));
        self.op
            .successors
            .extend(self.successors.iter().map(|&(_, block)| block));
    }

    /// Divides `operands` and `type(operands)` among the slots.
    fn split_operands(&mut self) -> Result<()> {
        let count = self.operands.all().len();
        if self.operands.is_one_list {
            let segments = self
                .plan
                .operand_segments
                .name()
                .map(|name| find(self.op, name));
            let Some(sizes) = format::slot_sizes(self.plan.definition.operands, count, segments)
            else {
                let name = self.plan.definition.name.get();
                return Err(self.error(format!(
                    "the operands, {count} in number, do not fit those of `{name}`"
                )));
            };
            self.operands.split(sizes.into_iter());
        }
        let types = &mut self.types.operands;
        if types.is_one_list && !types.split(self.operands.sizes()) {
            let types = types.all().len();
            return Err(self.error(format!(
                "the number of operands is {count}, but of types {types}"
            )));
        }
        Ok(())
    }

    fn imply_types(&mut self) -> Result<()> {
        let definition = self.plan.definition;
        for &(target, source) in self.plan.format.implied {
            let count = match target {
                Part::OperandType(slot) => Some(self.operands.get(slot).len()),
                _ => (arity(definition, target) == Arity::One).then_some(1),
            };
            match implied(
                source,
                count,
                |part| self.types.get(part),
                |slot| self.attribute(slot),
            ) {
                Some(Implied::Each(ty)) if count.is_none_or(|count| count == 1) => {
                    self.types.set(target, &[ty])
                }
                Some(Implied::Each(ty)) => self
                    .types
                    .set(target, &Types::from_elem(ty, count.unwrap_or(1))),
                Some(Implied::List(types)) => self.types.set(target, &types),
                None => {
                    let (slot, kind) = match target {
                        Part::OperandType(slot) => (&definition.operands[slot], "operand"),
                        Part::ResultType(slot) => (&definition.results[slot], "result"),
                        _ => continue,
                    };
                    return Err(self.error(format!(
                        "the type of {} does not follow from what is written",
                        describe(slot, kind)
                    )));
                }
            };
        }
        Ok(())
    }

    fn infer_types(&mut self, parser: &mut Parser) -> Result<()> {
        let Some(hook) = self.plan.inference else {
            let missing = |this: &Self| {
                this.missing_hook(
                    this.op.offset,
                    "the inference of its types",
                    "add_inference",
                )
            };
            return self.take_known_types(parser).ok_or_else(|| missing(self));
        };
        let op = &*self.op;
        let mut inference = Inference {
            definition: self.plan.definition,
            types: &mut self.types,
            attribute: &|name| find(op, name),
            body: parser.body(),
            regions: &op.regions,
        };
        hook(&mut inference).ok_or_else(|| {
            self.error("the other types of this op do not follow from what is written")
        })
    }

    /// An operand that is defined by now can only have the type of its definition.
    fn take_known_types(&mut self, parser: &Parser) -> Option<()> {
        for &part in self.plan.format.open {
            let Part::OperandType(slot) = part else {
                return None;
            };
            let types = self
                .operands
                .get(slot)
                .iter()
                .map(|&it| parser.known_type(it));
            self.types.set(part, &types.collect::<Option<Types>>()?);
        }
        Some(())
    }

    #[inline]
    fn check_count(&self, slot: &ValueSlot, count: usize, kind: &str) -> Result<()> {
        let wanted = match slot.arity {
            Arity::One if count != 1 => "one",
            Arity::Optional if count > 1 => "at most one",
            _ => return Ok(()),
        };
        Err(self.error(format!(
            "{} needs {wanted} value, but has {count}",
            describe(slot, kind)
        )))
    }

    /// A `VariadicOfVariadic` that the text leaves out has no groups.
    fn fill_group_sizes(&mut self) {
        for &slot in &self.plan.group_sizes {
            if self.attribute(slot).is_none() {
                self.set_attribute(slot, Attr::i32_array(&[]));
            }
        }
    }
}

fn find(op: &Draft, name: Name) -> Option<Attr> {
    let mut entries = op.properties.iter().chain(&op.attributes);
    entries.find_map(|&(own, value)| (own == name).then_some(value))
}

pub(super) fn segment_attribute(sizes: impl Iterator<Item = usize>) -> Attr {
    Attr::i32_array(
        &sizes
            .map(|size| size as i32)
            .collect::<SmallVec<[i32; 8]>>(),
    )
}

fn describe(slot: &ValueSlot, kind: &str) -> String {
    match slot.name {
        "" => format!("an unnamed {kind}"),
        name => format!("the {kind} `${name}`"),
    }
}
