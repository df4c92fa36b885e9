//! Reads op definitions from their records.

use super::{
    Argument, Arity, AttrSlot, BlockSlot, Constraint, CppName, OpDefinition, OpId, Trait,
    TraitRecord, ValueSlot, text, traits, traits_of, written,
};
use drr_tablegen::{Dag, DagArg, Diagnostic, Record, RecordId, Records, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// Every op of a file.
pub(crate) struct Ops<'r> {
    pub(crate) all: Vec<Op<'r>>,
    by_record: FxHashMap<RecordId, OpId>,
    /// Definitions of a name that an earlier one has taken.
    redefinitions: FxHashMap<RecordId, OpId>,
}

/// An op with the records behind its definition.
pub(crate) struct Op<'r> {
    pub(crate) definition: OpDefinition,
    pub(crate) record: Record<'r>,
    pub(crate) operands: Vec<Declared<'r>>,
    pub(crate) attributes: Vec<Declared<'r>>,
    pub(crate) results: Vec<Declared<'r>>,
    pub(crate) traits: Vec<TraitRecord<'r>>,
    /// Those of `traits` that are MLIR's own, with their names.
    pub(super) mlir_traits: Vec<(&'r str, Record<'r>)>,
}

/// The constraint of a slot, and where the definition states it.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'r> {
    pub(crate) constraint: Record<'r>,
    pub(crate) span: Span,
    /// The `Arg` or `Res` around the constraint, or else the constraint.
    pub(super) variable: Record<'r>,
}

impl<'r> Ops<'r> {
    pub(crate) fn read(
        records: &'r Records,
        sources: &Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut ops = Ops {
            all: Vec::new(),
            by_record: FxHashMap::default(),
            redefinitions: FxHashMap::default(),
        };
        let mut by_name = FxHashMap::default();
        for OpRecord(record) in OpRecord::all(records).filter(|op| !op.0.has_errors()) {
            let before = diagnostics.len();
            let op = Op::read(record, sources, diagnostics);
            if diagnostics.len() > before {
                continue;
            }
            let next = OpId(ops.all.len());
            let id = *by_name.entry(op.definition.name.clone()).or_insert(next);
            if id == next {
                ops.by_record.insert(record.id(), id);
                ops.all.push(op);
            } else {
                ops.redefinitions.insert(record.id(), id);
            }
        }
        ops
    }

    pub(crate) fn get(&self, id: OpId) -> &Op<'r> {
        &self.all[id.0]
    }

    /// `None` for a definition with mistakes, or a redefinition.
    pub(crate) fn find(&self, record: Record<'_>) -> Option<OpId> {
        self.by_record.get(&record.id()).copied()
    }

    /// The earlier op with the same name in the IR.
    pub(crate) fn redefined_by(&self, record: Record<'_>) -> Option<&Op<'r>> {
        self.redefinitions.get(&record.id()).map(|&id| self.get(id))
    }
}

impl<'r> Op<'r> {
    pub(crate) fn read(
        record: Record<'r>,
        sources: &Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let (traits, span) = (traits_of(record), record.span());
        let region_slots = block_slots(record.dag("regions"), "VariadicRegion");
        let successor_slots = block_slots(record.dag("successors"), "VariadicSuccessor");
        let (mut trait_names, mut mlir_traits) = (Vec::new(), Vec::new());
        for it in &traits {
            let class = it.class();
            trait_names.extend(class.qualified());
            mlir_traits.extend(class.mlir_name().map(|name| (name, it.0)));
        }
        let mut op = Op {
            definition: OpDefinition {
                def_name: record.name().to_owned(),
                name: OpRecord(record).name(),
                dialect: OpRecord(record).dialect().to_owned(),
                cpp_class: OpRecord(record).cpp_name(),
                summary: text(record, "summary").to_owned(),
                span,
                place: format!(
                    "{}:{}",
                    sources.portable_name(span.file),
                    sources.line(span)
                ),
                arguments: Vec::new(),
                operands: Vec::new(),
                attributes: Vec::new(),
                results: Vec::new(),
                regions: fixed_count(&region_slots),
                successors: fixed_count(&successor_slots),
                region_slots,
                successor_slots,
                traits: Vec::new(),
                trait_names,
            },
            record,
            operands: Vec::new(),
            attributes: Vec::new(),
            results: Vec::new(),
            traits,
            mlir_traits,
        };
        let mut names = FxHashSet::default();
        for (field, operator) in [("arguments", "ins"), ("results", "outs")] {
            let Some(dag) = record.dag(field) else {
                continue;
            };
            if dag.operator().as_def().map(Record::name) != Some(operator) {
                let message = format!("`{field}` must start with `{operator}`");
                diagnostics.push(Diagnostic::error(
                    "bad-op-definition",
                    message,
                    dag.operator().span(),
                ));
            }
            for entry in dag.args() {
                if let Some(name) = entry.name.filter(|name| !names.insert(name.text)) {
                    let message = format!(
                        "`{}` has two arguments or results named `${}`",
                        record.name(),
                        name.text
                    );
                    diagnostics.push(Diagnostic::error("bad-op-definition", message, name.span));
                }
                diagnostics.extend(op.add_slot(&entry, field == "results", sources).err());
            }
        }
        op.definition.traits = traits::flags(&op);
        diagnostics.extend(op.check_segments());
        op
    }

    fn add_slot(
        &mut self,
        entry: &DagArg<'r>,
        is_result: bool,
        sources: &Sources,
    ) -> Result<(), Diagnostic> {
        let span = entry.value.span();
        let mistake = |message: &str| Diagnostic::error("bad-op-definition", message, span);
        let wrong_kind = || match is_result {
            true => mistake("a result must be a type constraint"),
            false => mistake("an argument must be a type constraint, an attribute or a property"),
        };
        let variable = entry.value.as_def().ok_or_else(wrong_kind)?;
        let constraint = match variable.is_a("OpVariable") {
            true => variable.def("constraint").ok_or_else(wrong_kind)?,
            false => variable,
        };
        let declared = Declared {
            constraint,
            span,
            variable,
        };
        let name = entry.name.map_or("", |name| name.text).to_owned();
        let written = written(constraint, sources);
        let constraint = Constraint(constraint);
        let summary = constraint.summary().to_owned();
        let definition = &mut self.definition;
        if constraint.is_on_types() {
            let slot = ValueSlot {
                name,
                arity: constraint.arity(),
                written,
                summary,
                constraint: constraint.id(),
            };
            if is_result {
                definition.results.push(slot);
                self.results.push(declared);
            } else {
                definition
                    .arguments
                    .push(Argument::Operand(definition.operands.len()));
                definition.operands.push(slot);
                self.operands.push(declared);
            }
        } else if is_result || !(constraint.is_attribute() || constraint.is_property()) {
            return Err(wrong_kind());
        } else if name.is_empty() {
            return Err(mistake(
                "an attribute or a property needs a name, as in `I32Attr:$name`",
            ));
        } else {
            definition
                .arguments
                .push(Argument::Attribute(definition.attributes.len()));
            definition.attributes.push(AttrSlot {
                name,
                required: constraint.is_required(),
                optional: constraint.is_optional(),
                is_property: constraint.is_property(),
                enumeration: constraint.enumeration(),
                plain: constraint.plain_value(),
                written,
                summary,
                constraint: constraint.id(),
            });
            self.attributes.push(declared);
        }
        Ok(())
    }

    /// With several slots of variable size, only a trait can say where each begins.
    fn check_segments(&self) -> impl Iterator<Item = Diagnostic> {
        let definition = &self.definition;
        let sides = [
            (
                "Operand",
                &definition.operands,
                &self.operands,
                Trait::OperandSegments,
            ),
            (
                "Result",
                &definition.results,
                &self.results,
                Trait::ResultSegments,
            ),
        ];
        sides
            .into_iter()
            .filter_map(|(side, slots, declared, segments)| {
                let variable = slots
                    .iter()
                    .zip(declared)
                    .filter(|(slot, _)| slot.arity != Arity::One);
                let (_, second) = variable.into_iter().nth(1)?;
                let same_size = format!("SameVariadic{side}Size");
                (!definition.has(segments) && !self.has_trait(&same_size)).then(|| {
                    let message = format!(
                        "`{}` has several {}s of variable size",
                        definition.def_name,
                        side.to_lowercase()
                    );
                    Diagnostic::error("bad-op-definition", message, second.span).note(format!(
                        "add the trait `AttrSized{side}Segments` or `{same_size}`"
                    ))
                })
            })
    }

    /// Whether the op has MLIR's own trait or interface of this C++ name.
    pub(crate) fn has_trait(&self, name: &str) -> bool {
        self.mlir_traits.iter().any(|&(own, _)| own == name)
    }

    /// Whether C++ that we cannot see may build the op.
    pub(crate) fn has_own_builders(&self) -> bool {
        self.record.defs("builders").next().is_some()
    }

    pub(crate) fn declared(&self, argument: Argument) -> Declared<'r> {
        match argument {
            Argument::Operand(slot) => self.operands[slot],
            Argument::Attribute(slot) => self.attributes[slot],
        }
    }

    /// How many arguments a rule must list. The rest are optional or have defaults.
    pub(crate) fn required_argument_count(&self) -> usize {
        let definition = &self.definition;
        let is_required = |argument: &Argument| match *argument {
            Argument::Operand(slot) => definition.operands[slot].arity != Arity::Optional,
            Argument::Attribute(slot) => definition.attributes[slot].required,
        };
        definition
            .arguments
            .iter()
            .rposition(is_required)
            .map_or(0, |last| last + 1)
    }
}

/// An `Op` record, for what can be told without reading its slots.
#[derive(Clone, Copy)]
pub(crate) struct OpRecord<'r>(pub(crate) Record<'r>);

impl<'r> OpRecord<'r> {
    pub(crate) fn all(records: &'r Records) -> impl Iterator<Item = Self> {
        records.derived_from("Op").map(OpRecord)
    }

    pub(crate) fn is_op(record: Record<'_>) -> bool {
        record.is_a("Op")
    }

    /// The name in the IR.
    pub(crate) fn name(self) -> String {
        let mnemonic = self.0.string("opName").unwrap_or_default();
        match self.dialect() {
            "" => mnemonic.to_owned(),
            dialect => format!("{dialect}.{mnemonic}"),
        }
    }

    pub(crate) fn cpp_name(self) -> CppName {
        let class = match self.0.name().split_once('_') {
            Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
            _ => self.0.name(),
        };
        CppName::within(self.0, class)
    }

    /// The name and the constraint of each attribute or property.
    pub(crate) fn attribute_slots(self) -> impl Iterator<Item = (&'r str, Constraint<'r>)> {
        let entries = self.0.dag("arguments").into_iter().flat_map(Dag::args);
        entries.filter_map(|entry| {
            let variable = entry.value.as_def()?;
            let wrapped = variable
                .def("constraint")
                .filter(|_| variable.is_a("OpVariable"));
            let constraint = Constraint(wrapped.unwrap_or(variable));
            (!constraint.is_on_types()).then_some((entry.name?.text, constraint))
        })
    }

    /// Whether C++ holds its attributes in fields of their own classes, and not in a dictionary.
    pub(crate) fn has_properties(self) -> bool {
        let dialect = self.0.def("opDialect");
        dialect.is_none_or(|it| it.bit("usePropertiesForAttributes"))
    }

    fn dialect(self) -> &'r str {
        self.0.def("opDialect").map_or("", |it| text(it, "name"))
    }
}

fn block_slots(dag: Option<Dag<'_>>, variadic_class: &str) -> Vec<BlockSlot> {
    let slot = |entry: DagArg<'_>| {
        let kind = entry.value.as_def();
        let (min_blocks, max_blocks) = kind.map_or((0, None), block_bounds);
        BlockSlot {
            name: entry.name.map_or("", |name| name.text).to_owned(),
            is_variadic: kind.is_some_and(|kind| kind.is_a(variadic_class)),
            min_blocks,
            max_blocks,
            span: entry.value.span(),
        }
    };
    dag.into_iter().flat_map(Dag::args).map(slot).collect()
}

/// The number that bounds a region's blocks stands in no field, only at the end of its predicate.
fn block_bounds(region: Record<'_>) -> (usize, Option<usize>) {
    let count = || {
        let code = Constraint(region).predicate()?.string("predExpr")?;
        let mut numbers = code.rsplit(|character: char| !character.is_ascii_digit());
        numbers.find_map(|digits| digits.parse().ok())
    };
    let least = region.is_a("SizedRegion") || region.is_a("MinSizedRegion");
    let most = region.is_a("SizedRegion") || region.is_a("MaxSizedRegion");
    (
        least.then(count).flatten().unwrap_or(0),
        most.then(count).flatten(),
    )
}

fn fixed_count(slots: &[BlockSlot]) -> Option<usize> {
    (!slots.iter().any(|slot| slot.is_variadic)).then_some(slots.len())
}
