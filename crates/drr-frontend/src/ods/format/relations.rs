//! The types that a format leaves out, and how they follow from the others.

use rustc_hash::FxHashSet;

use super::field::builder;
use super::model::{Code, OpFormat, Part, Relation};
use crate::ods::{Arity, Op, OpDefinition, stated, text};

/// Where the types of a slot come from. `F` is what the caller has made of a piece of C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source<F> {
    /// The types of another part.
    Same(Part),
    /// A function of nothing.
    Built(F),
    /// A function of another part's type.
    Derived(Part, F),
    /// The element type of another part, once for each element.
    Elements(Part),
}

pub(crate) struct Resolution<F> {
    /// Each needs only the written types and those before it.
    pub(crate) implied: Vec<(Part, Source<F>)>,
    /// The operands and results whose types follow from nothing.
    pub(crate) open: Vec<Part>,
}

pub(super) fn read(op: &Op<'_>) -> Vec<Relation> {
    let definition = &op.definition;
    let named = |name: &str| {
        let operand = (definition.operands.iter()).position(|slot| slot.name == name);
        let result = || (definition.results.iter()).position(|slot| slot.name == name);
        let attribute = || (definition.attributes.iter()).position(|slot| slot.name == name);
        (operand.map(Part::OperandType))
            .or_else(|| result().map(Part::ResultType))
            .or_else(|| attribute().map(Part::Attribute))
    };
    let mut relations = Vec::new();
    for it in &op.traits {
        let record = it.0;
        let pair = |from, to| Some((named(text(record, from))?, named(text(record, to))?));
        relations.extend(match it.mlir_name() {
            Some("SameOperandsAndResultType") => Some(Relation::Equal(typed(definition).collect())),
            Some("SameTypeOperands") => {
                let operands = typed(definition).take(definition.operands.len());
                Some(Relation::Equal(operands.collect()))
            }
            _ if record.is_a("AllTypesMatch") => {
                let names = record.list("values").filter_map(|name| name.as_str());
                Some(Relation::Equal(names.filter_map(named).collect()))
            }
            _ if record.is_a("TypesMatchWith") => pair("lhs", "rhs").and_then(|(from, to)| {
                let text = stated(record, "transformer")?.to_owned();
                let owner = record.id();
                Some(Relation::Derived(from, to, Code { owner, text }))
            }),
            _ if record.is_a("ShapedTypeMatchesElementCountAndTypes") => {
                pair("shaped", "elements").map(|(from, to)| Relation::Elements(from, to))
            }
            _ => None,
        });
    }
    for (part, slot) in typed(definition).zip(op.operands.iter().chain(&op.results)) {
        relations.extend(builder(slot.constraint).map(|code| Relation::Built(part, code)));
    }
    relations
}

/// Puts the relations in an order in which they can be applied.
///
/// `translate` is told whether the code takes a type, and whether it may give a list. It refuses
/// code that cannot run.
pub(crate) fn resolve<F>(
    op: &OpDefinition,
    format: &OpFormat,
    mut translate: impl FnMut(&Code, Option<Arity>) -> Option<F>,
) -> Resolution<F> {
    let mut known: FxHashSet<Part> = format.written_types.iter().copied().collect();
    known.extend((0..op.attributes.len()).map(Part::Attribute));
    let mut implied = Vec::new();
    let mut waiting: Vec<&Relation> = format.relations.iter().collect();
    loop {
        let before = waiting.len();
        waiting.retain(|relation| {
            let Some(found) = apply(op, relation, &known, &mut translate) else {
                return true;
            };
            known.extend(found.iter().map(|(part, _)| *part));
            implied.extend(found);
            false
        });
        if waiting.len() == before {
            let open = typed(op).filter(|part| !known.contains(part)).collect();
            return Resolution { implied, open };
        }
    }
}

/// What one relation settles, or `None` while its input is not known.
fn apply<F>(
    op: &OpDefinition,
    relation: &Relation,
    known: &FxHashSet<Part>,
    translate: &mut impl FnMut(&Code, Option<Arity>) -> Option<F>,
) -> Option<Vec<(Part, Source<F>)>> {
    // Nothing but the text says how many values a list of results has.
    let is_counted = |part| !matches!(part, Part::ResultType(_)) || arity(op, part) == Arity::One;
    let (target, source) = match *relation {
        Relation::Equal(ref parts) => {
            let sources = parts.iter().filter(|part| known.contains(part));
            let &from = sources.min_by_key(|&&part| arity(op, part) != Arity::One)?;
            let targets = parts.iter().filter(|part| !known.contains(part));
            return Some(targets.map(|&part| (part, Source::Same(from))).collect());
        }
        Relation::Built(to, _) | Relation::Derived(_, to, _) | Relation::Elements(_, to)
            if known.contains(&to) =>
        {
            return Some(Vec::new());
        }
        Relation::Derived(from, ..) | Relation::Elements(from, _) if !known.contains(&from) => {
            return None;
        }
        Relation::Built(to, _) if !is_counted(to) => (to, None),
        Relation::Built(to, ref code) => (to, translate(code, None).map(Source::Built)),
        Relation::Derived(from, to, ref code) if is_identity(code) => {
            (to, Some(Source::Same(from)))
        }
        Relation::Derived(from, to, ref code) => {
            let function = translate(code, Some(arity(op, from)));
            (to, function.map(|function| Source::Derived(from, function)))
        }
        Relation::Elements(from, to) => (to, Some(Source::Elements(from))),
    };
    Some(source.map(|source| (target, source)).into_iter().collect())
}

/// For a list, the identity is usually spelt as a range over it.
fn is_identity(code: &Code) -> bool {
    let text: String = code.text.split_whitespace().collect();
    text == "$_self"
        || text.trim_start_matches("::") == "llvm::make_range($_self.begin(),$_self.end())"
}

/// The types of each operand slot, then of each result slot.
fn typed(op: &OpDefinition) -> impl Iterator<Item = Part> + use<> {
    let operands = (0..op.operands.len()).map(Part::OperandType);
    operands.chain((0..op.results.len()).map(Part::ResultType))
}

/// How many values, types, regions or successors a part has. An attribute has one if it is required.
pub(super) fn arity(op: &OpDefinition, part: Part) -> Arity {
    let single_unless = |varies, arity| if varies { arity } else { Arity::One };
    match part {
        Part::Operand(slot) | Part::OperandType(slot) => op.operands[slot].arity,
        Part::ResultType(slot) => op.results[slot].arity,
        Part::Attribute(slot) => single_unless(!op.attributes[slot].required, Arity::Optional),
        Part::Region(slot) => single_unless(op.region_slots[slot].is_variadic, Arity::Variadic),
        Part::Successor(slot) => {
            single_unless(op.successor_slots[slot].is_variadic, Arity::Variadic)
        }
        _ => Arity::Variadic,
    }
}
