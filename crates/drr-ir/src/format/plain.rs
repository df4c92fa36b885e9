//! A quicker way for the formats that most ops of a program have.
//!
//! A plain format has a few single operands and results, and nothing that needs a hook. So its values
//! fit in arrays, and its text cannot be read in two ways.

use drr_runtime::api::format::{
    Field, Group, ParameterStep, Part, Source, Step, eat_literal, is_at_literal,
};
use drr_runtime::{Arity, Attr, AttrClass, Ir, Name, Traits, Type};

use super::plan::{Plan, Segments};
use super::print::write_field;
use crate::Op;
use crate::syntax::{Draft, Entries, Operand, Parser, Printer, Result, require};

/// Operands and results together. An index into their types counts the operands first.
const MOST_VALUES: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct Plain {
    steps: Vec<PlainStep>,
    implied: Vec<(usize, Rule)>,
    /// The inherent attributes that go in `attr-dict`, with their defaults.
    unbound: Vec<(Name, Option<Attr>)>,
    operands: usize,
    results: usize,
}

#[derive(Clone, Debug)]
enum PlainStep {
    Literal(Text),
    Operand(usize),
    Type(usize),
    Value(Name, Field),
    /// ``(`keyword` $value^)?``, with the value's default.
    Keyword(Text, Name, Field, Option<Attr>),
    AttrDict,
}

#[derive(Clone, Copy, Debug)]
enum Rule {
    Same(usize),
    Constant(Type),
    Derived(usize, fn(Type) -> Option<Type>),
    OfAttribute(Name),
}

/// A literal, and a padded copy that is quicker to print.
#[derive(Clone, Debug)]
struct Text(&'static str, [u8; 16]);

impl Text {
    fn new(text: &'static str) -> Option<Self> {
        let mut padded = [0; 16];
        padded
            .get_mut(..text.len())?
            .copy_from_slice(text.as_bytes());
        Some(Self(text, padded))
    }

    #[inline(always)]
    fn print(&self, printer: &mut Printer) {
        printer.output.put_padded(&self.1, self.0.len());
    }
}

impl Rule {
    #[inline(always)]
    fn apply(self, types: &[Type; MOST_VALUES], properties: &[(Name, Attr)]) -> Option<Type> {
        match self {
            Rule::Same(from) => Some(types[from]),
            Rule::Constant(ty) => Some(ty),
            Rule::Derived(from, derive) => derive(types[from]),
            Rule::OfAttribute(name) => find(properties, name)?.ty(),
        }
    }
}

impl Plain {
    /// `None` unless the format is plain.
    pub(super) fn new(plan: &Plan) -> Option<Self> {
        let Plan {
            definition, format, ..
        } = *plan;
        let (operands, results) = (definition.operands.len(), definition.results.len());
        let mut slots = definition.operands.iter().chain(definition.results);
        require(operands + results <= MOST_VALUES && slots.all(|slot| slot.arity == Arity::One))?;
        require(definition.regions == Some(0) && definition.successors == Some(0))?;
        require(format.open.is_empty() && !definition.traits.has(Traits::NO_PROPERTIES))?;
        require(matches!(
            (plan.operand_segments, plan.result_segments),
            (Segments::None, Segments::None)
        ))?;
        require(plan.attributes.iter().all(|slot| !slot.is_property))?;
        let index = |part| match part {
            Part::OperandType(slot) => Some(slot),
            Part::ResultType(slot) => Some(operands + slot),
            _ => None,
        };
        let rule = |&(target, source): &(Part, Source)| {
            let rule = match source {
                Source::Same(Part::Attribute(slot)) => {
                    Rule::OfAttribute(plan.attributes[slot].name)
                }
                Source::Same(from) => Rule::Same(index(from)?),
                Source::Built(build) => Rule::Constant(build()?),
                Source::Derived(from, derive) => Rule::Derived(index(from)?, derive),
                _ => return None,
            };
            Some((index(target)?, rule))
        };
        let step = |step: &Step| {
            Some(match *step {
                Step::Literal(text) => PlainStep::Literal(Text::new(text)?),
                Step::List(Part::Operand(slot)) => PlainStep::Operand(slot),
                Step::List(part) => PlainStep::Type(index(part)?),
                Step::Value(slot, field)
                    if (is_closed(field) || matches!(field, Field::Attribute(_)))
                        && definition.attributes[slot].required =>
                {
                    PlainStep::Value(plan.attributes[slot].name, field)
                }
                Step::Group(Group {
                    then: &[Step::Literal(keyword), Step::Value(slot, field)],
                    otherwise: [],
                    is_inverted: false,
                    ..
                }) if is_closed(field) && !keyword.trim().is_empty() => {
                    let slot = &plan.attributes[slot];
                    PlainStep::Keyword(Text::new(keyword)?, slot.name, field, slot.default)
                }
                Step::AttrDict => PlainStep::AttrDict,
                _ => return None,
            })
        };
        let steps: Vec<_> = format.steps.iter().map(step).collect::<Option<_>>()?;
        require((0..steps.len()).all(|first| is_told_apart(&steps[first..])))?;
        let unbound = plan.attributes.iter().filter(|slot| !slot.is_bound);
        Some(Self {
            steps,
            unbound: unbound.map(|slot| (slot.name, slot.default)).collect(),
            implied: format.implied.iter().map(rule).collect::<Option<_>>()?,
            operands,
            results,
        })
    }

    /// `None` if a type does not follow from the others, which the general way can explain.
    #[inline]
    pub(super) fn parse(&self, parser: &mut Parser, op: &mut Draft) -> Result<Option<()>> {
        let mut operands = [None::<Operand>; MOST_VALUES];
        let mut types = [Type::none(); MOST_VALUES];
        for step in &self.steps {
            match *step {
                PlainStep::Literal(Text(text, _)) => eat_literal(&mut parser.reader.scanner, text)?,
                PlainStep::Operand(slot) => operands[slot] = Some(parser.operand()?),
                PlainStep::Type(index) => {
                    types[index] = match operands[index].or(operands[0]) {
                        Some(operand) => parser.type_of(operand)?,
                        None => parser.ty()?,
                    };
                }
                PlainStep::Value(name, field) => op.set(name, field.read(&mut parser.reader)?),
                PlainStep::Keyword(Text(keyword, _), name, field, _) => {
                    let scanner = &mut parser.reader.scanner;
                    if keyword.as_bytes().trim_ascii_start().first() == Some(&scanner.peek())
                        && is_at_literal(scanner, keyword)
                    {
                        eat_literal(scanner, keyword)?;
                        op.set(name, field.read(&mut parser.reader)?);
                    }
                }
                PlainStep::AttrDict => parser.attr_dict(&mut op.attributes)?,
            }
        }
        for &(target, rule) in &self.implied {
            let Some(ty) = rule.apply(&types, &op.properties) else {
                return Ok(None);
            };
            types[target] = ty;
        }
        for (&operand, &ty) in operands.iter().flatten().zip(&types) {
            op.operands.push(parser.resolve(operand, ty)?);
        }
        for &ty in &types[self.operands..][..self.results] {
            op.result_types.push(ty);
        }
        Ok(Some(()))
    }

    /// Prints what follows the name of an op whose properties are all inherent. `None` leaves the op
    /// to the general way.
    #[inline]
    pub(crate) fn print(&self, printer: &mut Printer, op: Op) -> Option<()> {
        let body = printer.body();
        require(body.operand_count(op) == self.operands && body.result_count(op) == self.results)?;
        require(body.regions(op).is_empty() && body.successors(op).is_empty())?;
        let mut types = [Type::none(); MOST_VALUES];
        for (ty, value) in types.iter_mut().zip(body.operands(op)) {
            *ty = body.value_type(value);
        }
        for (ty, value) in types[self.operands..].iter_mut().zip(body.results(op)) {
            *ty = body.value_type(value);
        }
        let properties = body.properties(op);
        require(
            self.implied
                .iter()
                .all(|&(target, rule)| rule.apply(&types, properties) == Some(types[target])),
        )?;
        let find = |name| find(properties, name);
        let mut left = properties.len();
        for step in &self.steps {
            match *step {
                PlainStep::Literal(ref text) => text.print(printer),
                PlainStep::Operand(slot) => printer.operand(body.operand(op, slot)),
                PlainStep::Type(index) => printer.ty(types[index]),
                PlainStep::Value(name, field) => {
                    let value = find(name)?;
                    require(!matches!(field, Field::Attribute(_)) || is_number(printer, value))?;
                    write_field(printer, field, value)?;
                    left -= 1;
                }
                PlainStep::Keyword(ref keyword, name, field, default) => {
                    let Some(value) = find(name) else { continue };
                    left -= 1;
                    if Some(value) != default {
                        keyword.print(printer);
                        write_field(printer, field, value)?;
                    }
                }
                PlainStep::AttrDict if self.unbound.is_empty() => {
                    printer.dictionary(" {", body.discardable_attributes(op), "}")
                }
                PlainStep::AttrDict => left -= self.print_unbound(printer, op),
            }
        }
        require(left == 0)
    }

    /// Prints `attr-dict`, and says how many properties that accounts for.
    #[inline(never)]
    fn print_unbound(&self, printer: &mut Printer, op: Op) -> usize {
        let body = printer.body();
        let (mut entries, mut count) = (Entries::from_slice(body.discardable_attributes(op)), 0);
        for &(name, default) in &self.unbound {
            if let Some(value) = find(body.properties(op), name) {
                count += 1;
                if Some(value) != default {
                    entries.push((name, value));
                }
            }
        }
        printer.dictionary(" {", &entries, "}");
        count
    }
}

#[inline]
fn find(entries: &[(Name, Attr)], name: Name) -> Option<Attr> {
    (entries.iter()).find_map(|&(own, value)| (own == name).then_some(value))
}

/// Whether `value` is printed as a number or `dense<…>`, which neither starts like a dictionary nor
/// waits for a type.
#[inline]
fn is_number(printer: &Printer, value: Attr) -> bool {
    matches!(
        value.class(),
        AttrClass::Integer | AttrClass::Float | AttrClass::Dense
    ) && !printer.output.has_alias(value)
}

/// Whether the text of a value never takes a `: type` after it.
fn is_closed(field: Field) -> bool {
    match field {
        Field::Attribute(_) => false,
        Field::Stripped(definition) => definition
            .format
            .as_ref()
            .is_some_and(|format| matches!(format.steps, [ParameterStep::Literal("<"), ..])),
        _ => true,
    }
}

/// Whether a reader can tell that the first step is absent from the token after it.
fn is_told_apart(steps: &[PlainStep]) -> bool {
    let token = |step: &PlainStep| match step {
        PlainStep::Literal(text) | PlainStep::Keyword(text, ..) => Some(text.0.trim()),
        PlainStep::AttrDict => Some("{"),
        PlainStep::Operand(_) => Some("%"),
        PlainStep::Type(_) | PlainStep::Value(..) => None,
    };
    let [
        first @ (PlainStep::Keyword(..) | PlainStep::AttrDict),
        later @ ..,
    ] = steps
    else {
        return true;
    };
    for step in later.iter().filter(|step| token(step) != Some("")) {
        if let (PlainStep::AttrDict, PlainStep::Value(_, Field::Attribute(_))) = (first, step) {
            // Only a number is printed this way.
            break;
        }
        if token(step).is_none_or(|own| Some(own) == token(first)) {
            return false;
        }
        if matches!(step, PlainStep::Literal(_) | PlainStep::Operand(_)) {
            break;
        }
    }
    true
}
