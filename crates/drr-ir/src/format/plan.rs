//! What a registry knows of formats, and what is worked out once for each op that has one.

use drr_runtime::api::format::{Argument, Body, Definitions, OpFormat, Part, Step};
use drr_runtime::{Attr, DialectTable, Name, OpDefinition, OpSyntax, StaticName, Traits};
use rustc_hash::FxHashMap;

use super::plain::Plain;
use super::{DirectiveHook, InferenceHook};
use crate::dialects;
use crate::syntax::{Entry, OPERAND_SEGMENT_SIZES, Registry};

static RESULT_SEGMENT_SIZES: StaticName = StaticName::new("resultSegmentSizes");

#[derive(Clone, Debug, Default)]
pub(crate) struct Formats {
    /// By dialect and name.
    directives: FxHashMap<(Name, Name), DirectiveHook>,
    inferences: FxHashMap<Name, InferenceHook>,
    pub(crate) definitions: Definitions,
}

impl Registry {
    /// Gives the ops, types and attributes of `table` the syntax of their `assemblyFormat`. An op with
    /// an [`OpHook`](crate::syntax::OpHook) keeps that.
    pub fn add_dialect(&mut self, table: &'static DialectTable) {
        self.formats.definitions.add(table);
        // A bare definition of a well-known op says nothing against its syntax.
        for definition in table
            .ops
            .iter()
            .filter(|it| !matches!(it.syntax, OpSyntax::Generic))
        {
            dialects::attach(self, definition.name.get());
            let entry = self.entry_mut(definition.name.get());
            entry.definition = Some(definition);
            entry.plan.take();
            if !definition.traits.has(Traits::NO_PROPERTIES) {
                let segments = [
                    (Traits::OPERAND_SEGMENTS, &OPERAND_SEGMENT_SIZES),
                    (Traits::RESULT_SEGMENTS, &RESULT_SEGMENT_SIZES),
                ];
                let segments = segments
                    .into_iter()
                    .filter(|it| definition.traits.has(it.0));
                let names = definition.attributes.iter().map(|slot| &slot.name);
                entry.add_inherent(names.chain(segments.map(|it| it.1)).map(StaticName::get));
                let filled = definition.attributes.iter().filter(|slot| !slot.optional);
                let defaults =
                    filled.filter_map(|slot| Some((slot.name.get(), slot.default?()?.keep())));
                entry.defaults = defaults.collect();
            }
            if let (OpSyntax::Format(format), None) = (definition.syntax, entry.hook) {
                entry.default_dialect = format.default_dialect;
                entry.is_single_block = format.body != Body::Free;
                entry.terminator = match format.body {
                    Body::Terminated(name) => Some(Name::new(name)),
                    _ => None,
                };
            }
        }
    }

    /// Supplies `custom<name>` to the formats of `dialect`, or of all dialects if that is empty.
    pub fn add_directive(&mut self, dialect: &str, name: &str, hook: DirectiveHook) {
        let key = (Name::new(dialect), Name::new(name));
        self.formats.directives.insert(key, hook);
        self.forget_plans();
    }

    /// Supplies the types that the format of the op called `op` leaves to C++.
    pub fn add_inference(&mut self, op: &str, hook: InferenceHook) {
        self.formats.inferences.insert(Name::new(op), hook);
        self.entry_mut(Name::new(op)).plan.take();
    }

    /// The plan of an op that has a format. It is made at the op's first use, since a program uses few
    /// of a dialect's ops.
    #[inline]
    pub(crate) fn plan<'a>(&self, entry: &'a Entry) -> Option<&'a Plan> {
        let make = || match (entry.definition?, entry.definition?.syntax) {
            (definition, OpSyntax::Format(format)) => {
                Some(Plan::new(definition, format, &self.formats).into())
            }
            _ => None,
        };
        entry.plan.get_or_init(make).as_deref()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(super) definition: &'static OpDefinition,
    pub(super) format: &'static OpFormat,
    /// One for each attribute slot.
    pub(super) attributes: Vec<Slot>,
    directives: Vec<(&'static str, DirectiveHook)>,
    /// The attribute slots that divide a `VariadicOfVariadic`.
    pub(super) group_sizes: Vec<usize>,
    /// The operand and result slots whose types the text has.
    pub(super) known_types: Vec<Part>,
    pub(super) inference: Option<InferenceHook>,
    pub(super) operand_segments: Segments,
    pub(super) result_segments: Segments,
    pub(super) has_prop_dict: bool,
    pub(crate) plain: Option<Plain>,
    /// The regions that the op has even if the text leaves them out.
    pub(super) fixed_regions: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub(super) name: Name,
    pub(super) default: Option<Attr>,
    /// Whether the format has it outside the dictionaries.
    pub(super) is_bound: bool,
    pub(super) is_property: bool,
}

/// The attribute that divides the operands or the results among their slots.
#[derive(Clone, Copy, Debug)]
pub(super) enum Segments {
    None,
    /// The text lists each slot apart.
    Implied(Name),
    /// The text has one list, so the attribute is in its dictionary.
    Written(Name),
}

impl Segments {
    fn new(definition: &OpDefinition, needed_by: Traits, name: Name, is_one_list: bool) -> Self {
        match (definition.traits.has(needed_by), is_one_list) {
            (false, _) => Self::None,
            (true, false) => Self::Implied(name),
            (true, true) => Self::Written(name),
        }
    }

    pub(super) fn name(self) -> Option<Name> {
        match self {
            Self::None => None,
            Self::Implied(name) | Self::Written(name) => Some(name),
        }
    }
}

impl Plan {
    #[cold]
    fn new(
        definition: &'static OpDefinition,
        format: &'static OpFormat,
        formats: &Formats,
    ) -> Self {
        let name = definition.name.get();
        let dialect = Name::new(name.as_str().split('.').next().unwrap_or_default());
        let (mut bound, mut directives, mut group_sizes) = (Vec::new(), Vec::new(), Vec::new());
        any_step(format.steps, &mut |step| {
            any_part(step, &mut |part| {
                bound.push(part);
                false
            });
            match *step {
                Step::Custom(directive, arguments) => {
                    let hook = |dialect| formats.directives.get(&(dialect, Name::new(directive)));
                    let hook = hook(dialect).or_else(|| hook(Name::new("")));
                    directives.extend(hook.map(|&hook| (directive, hook)));
                    group_sizes.extend(arguments.iter().filter_map(|argument| match *argument {
                        Argument::BindGroups(_, sizes) => Some(sizes),
                        _ => None,
                    }));
                }
                Step::Groups(_, sizes) => group_sizes.push(sizes),
                _ => {}
            }
            false
        });
        let attributes = definition
            .attributes
            .iter()
            .enumerate()
            .map(|(index, slot)| Slot {
                name: slot.name.get(),
                // An optional attribute that has its default is still another op than one without it.
                default: (slot.default.filter(|_| !slot.optional))
                    .and_then(|build| Some(build()?.keep())),
                is_bound: bound.contains(&Part::Attribute(index)) || group_sizes.contains(&index),
                is_property: slot.is_property,
            });
        let fixed_regions = bound.iter().map(|part| match *part {
            Part::Region(index) => index + 1,
            _ => 0,
        });
        let operands = (0..definition.operands.len())
            .map(|slot| (Part::OperandType(slot), Part::OperandTypes));
        let results =
            (0..definition.results.len()).map(|slot| (Part::ResultType(slot), Part::ResultTypes));
        let written = operands
            .chain(results)
            .filter(|(one, all)| bound.contains(one) || bound.contains(all));
        let results_are_one_list = bound.contains(&Part::ResultTypes)
            || format
                .open
                .iter()
                .any(|it| matches!(it, Part::ResultType(_)));
        let mut plan = Self {
            plain: None,
            definition,
            format,
            attributes: attributes.collect(),
            directives,
            group_sizes,
            known_types: written.map(|(one, _)| one).collect(),
            inference: formats
                .inferences
                .get(&name)
                .copied()
                .filter(|_| !format.open.is_empty()),
            operand_segments: Segments::new(
                definition,
                Traits::OPERAND_SEGMENTS,
                OPERAND_SEGMENT_SIZES.get(),
                bound.contains(&Part::Operands),
            ),
            result_segments: Segments::new(
                definition,
                Traits::RESULT_SEGMENTS,
                RESULT_SEGMENT_SIZES.get(),
                results_are_one_list,
            ),
            has_prop_dict: bound.contains(&Part::Properties),
            fixed_regions: fixed_regions.max().unwrap_or(0),
        };
        plan.plain = Plain::new(&plan);
        plan
    }

    pub(super) fn directive(&self, name: &str) -> Option<DirectiveHook> {
        let found = self.directives.iter().find(|(own, _)| *own == name);
        found.map(|&(_, hook)| hook)
    }
}

/// Whether `test` holds for a step, be it inside a group or a clause.
pub(super) fn any_step(steps: &[Step], test: &mut impl FnMut(&Step) -> bool) -> bool {
    steps.iter().any(|step| match step {
        Step::Group(group) => any_step(group.then, test) || any_step(group.otherwise, test),
        Step::Clauses(clauses) => clauses.iter().any(|clause| any_step(clause, test)),
        _ => test(step),
    })
}

/// Whether `test` holds for a part that the step itself reads and prints.
pub(super) fn any_part(step: &Step, test: &mut impl FnMut(Part) -> bool) -> bool {
    match *step {
        Step::List(part) | Step::Groups(part, _) | Step::StrippedType(part, _) => test(part),
        Step::FunctionType(inputs, results) => test(inputs) || test(results),
        Step::Value(slot, _) | Step::OptionalValue(slot, _) | Step::Flag(slot) => {
            test(Part::Attribute(slot))
        }
        Step::PropDict => test(Part::Properties),
        Step::Custom(_, arguments) => arguments.iter().any(|argument| match *argument {
            Argument::Bind(part) | Argument::BindGroups(part, _) => test(part),
            Argument::Ref(_) | Argument::Quoted(_) => false,
        }),
        _ => false,
    }
}

/// The first step that reads something.
pub(super) fn first_step(steps: &[Step]) -> Option<&Step> {
    steps.iter().find(|step| match step {
        Step::Literal(literal) => !literal.trim_ascii().is_empty(),
        Step::Newline => false,
        _ => true,
    })
}
