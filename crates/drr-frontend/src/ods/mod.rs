//! Reads op definitions from their records.

mod inference;
mod traits;
mod verifier;

pub(crate) use inference::{TypeSource, infer_result_types};
pub(crate) use verifier::Verifiers;

use crate::join::join;
use crate::model::{Argument, Arity, AttrSlot, OpDefinition, OpId, Trait, ValueSlot};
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
    pub(crate) traits: Vec<Record<'r>>,
}

/// The constraint of a slot, and where the definition states it.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'r> {
    pub(crate) constraint: Record<'r>,
    pub(crate) span: Span,
    variable: Record<'r>,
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
        let sound: Vec<_> = records
            .derived_from("Op")
            .filter(|record| !record.has_errors())
            .collect();
        let read = |records: &[Record<'r>]| {
            let mut mistakes = Vec::new();
            let ops = records.iter().filter_map(|&record| {
                let before = mistakes.len();
                let op = Op::read(record, sources, &mut mistakes);
                (mistakes.len() == before).then_some(op)
            });
            (ops.collect::<Vec<_>>(), mistakes)
        };
        let (front, back) = sound.split_at(sound.len() / 2);
        let (front, back) = join(|| read(front), || read(back));
        diagnostics.extend(front.1.into_iter().chain(back.1));
        ops.all.reserve(sound.len());
        for op in front.0.into_iter().chain(back.0) {
            let record = op.record;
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
        let mnemonic = record.string("opName").unwrap_or_default();
        let name = match record
            .def("opDialect")
            .and_then(|dialect| dialect.string("name"))
        {
            None | Some("") => mnemonic.to_owned(),
            Some(dialect) => format!("{dialect}.{mnemonic}"),
        };
        let mut op = Op {
            definition: OpDefinition {
                def_name: record.name().to_owned(),
                name,
                summary: record
                    .string("summary")
                    .unwrap_or_default()
                    .trim()
                    .to_owned(),
                span: record.span(),
                arguments: Vec::new(),
                operands: Vec::new(),
                attributes: Vec::new(),
                results: Vec::new(),
                regions: fixed_count(record.dag("regions"), "VariadicRegion"),
                successors: fixed_count(record.dag("successors"), "VariadicSuccessor"),
                traits: Vec::new(),
                constraints: Vec::new(),
            },
            record,
            operands: Vec::new(),
            attributes: Vec::new(),
            results: Vec::new(),
            traits: traits::flatten(record),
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
        let summary = constraint.string("summary").unwrap_or_default().to_owned();
        let definition = &mut self.definition;
        if constraint.is_a("TypeConstraint") {
            let slot = ValueSlot {
                name,
                arity: arity(constraint),
                written,
                summary,
                accepts: None,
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
        } else if is_result || !(constraint.is_a("Attr") || constraint.is_a("Property")) {
            return Err(wrong_kind());
        } else if name.is_empty() {
            return Err(mistake(
                "an attribute or a property needs a name, as in `I32Attr:$name`",
            ));
        } else {
            let required = is_required(constraint);
            definition
                .arguments
                .push(Argument::Attribute(definition.attributes.len()));
            definition.attributes.push(AttrSlot {
                name,
                required,
                written,
                summary,
                accepts: None,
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

    /// Whether the op has the trait or interface of this C++ name.
    pub(crate) fn has_trait(&self, name: &str) -> bool {
        self.traits
            .iter()
            .any(|&record| traits::cpp_name(record) == name)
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

    /// The qualified C++ class: a `def Dialect_NameOp` gives `NameOp`.
    pub(crate) fn cpp_class(&self) -> String {
        let name = self.record.name();
        let class = match name.split_once('_') {
            Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
            _ => name,
        };
        match self.record.string("cppNamespace").unwrap_or_default() {
            "" => class.to_owned(),
            namespace => format!("{namespace}::{class}"),
        }
    }
}

/// The C++ for the value that stands in for an absent attribute or property, if that is not null.
pub(crate) fn default_text(constraint: Record<'_>) -> Option<&str> {
    let is_unit = storage_class(constraint).is_some_and(|class| class.ends_with("UnitAttr"));
    constraint
        .string("defaultValue")
        .filter(|text| !text.is_empty() && !is_unit)
}

/// Whether every op must hold this attribute or property.
pub(crate) fn is_required(constraint: Record<'_>) -> bool {
    !constraint.bit("isOptional") && default_text(constraint).is_none()
}

/// The C++ type that snippets see for an attribute or a property.
pub(crate) fn storage_class(constraint: Record<'_>) -> Option<&str> {
    let field = if constraint.is_a("PropConstraint") {
        "interfaceType"
    } else {
        "storageType"
    };
    constraint
        .string(field)
        .map(str::trim)
        .filter(|class| !class.is_empty())
}

/// A record as a message names it: by its name, or by the text that made it.
pub(crate) fn written(record: Record<'_>, sources: &Sources) -> String {
    const MAX_LENGTH: usize = 60;
    if !record.is_anonymous() {
        return record.name().to_owned();
    }
    let text = sources.slice(record.span());
    match record.classes().next_back() {
        Some(class) if text.len() > MAX_LENGTH || text.contains('\n') => format!("{class}<…>"),
        _ => text.to_owned(),
    }
}

fn arity(constraint: Record<'_>) -> Arity {
    if constraint.is_a("Variadic") {
        Arity::Variadic
    } else if constraint.is_a("Optional") {
        Arity::Optional
    } else {
        Arity::One
    }
}

fn fixed_count(dag: Option<Dag<'_>>, variadic_class: &str) -> Option<usize> {
    let Some(dag) = dag else { return Some(0) };
    let is_variadic = |entry: DagArg<'_>| {
        entry
            .value
            .as_def()
            .is_some_and(|record| record.is_a(variadic_class))
    };
    (!dag.args().any(is_variadic)).then(|| dag.args().len())
}
