//! Works out a new op's result types from its traits and buildable types.

use super::{Argument, Arity, Op, TraitRecord};
use drr_tablegen::Record;

/// Where the type of one result comes from.
#[derive(Clone)]
pub(crate) enum TypeSource<'r> {
    /// The type of an argument. For a list it is that of the first value.
    Argument(Argument),
    /// Code with no input, in the given record.
    Built(Record<'r>, &'r str),
    /// Code, in the given trait, that takes another type as `$_self`.
    Transformed(Record<'r>, &'r str, Box<TypeSource<'r>>),
}

/// One source for each result, or `None` if the definition does not settle them all.
pub(crate) fn infer_result_types<'r>(op: &Op<'r>) -> Option<Vec<TypeSource<'r>>> {
    let definition = &op.definition;
    if definition
        .results
        .iter()
        .any(|result| result.arity != Arity::One)
    {
        return None;
    }
    if let Some(source) = op.type_of_all_results() {
        return Some(vec![source; definition.results.len()]);
    }
    let buildable = |result: &super::Declared<'r>| {
        let code = result
            .constraint
            .string("builderCall")
            .filter(|code| !code.is_empty())?;
        Some(TypeSource::Built(result.constraint, code))
    };
    let mut sources: Vec<_> = op.results.iter().map(buildable).collect();
    // A result may follow from another, so each round can settle one more.
    for _ in 0..sources.len() {
        for index in 0..sources.len() {
            if sources[index].is_none() {
                sources[index] = from_relations(op, &definition.results[index].name, &sources);
            }
        }
    }
    sources.into_iter().collect()
}

fn from_relations<'r>(
    op: &Op<'r>,
    result: &str,
    known: &[Option<TypeSource<'r>>],
) -> Option<TypeSource<'r>> {
    let definition = &op.definition;
    let source_of = |name: &str| {
        let is_typed = |argument: Argument| match argument {
            Argument::Operand(slot) => definition.operands[slot].arity != Arity::Optional,
            Argument::Attribute(slot) => definition.attributes[slot].required,
        };
        let mut arguments = definition.arguments.iter().copied();
        match arguments.find(|&argument| definition.argument_name(argument) == name) {
            Some(argument) => is_typed(argument).then_some(TypeSource::Argument(argument)),
            None => known[definition
                .results
                .iter()
                .position(|slot| slot.name == name)?]
            .clone(),
        }
    };
    op.traits.iter().find_map(|&TraitRecord(relation)| {
        if relation.is_a("AllTypesMatch") {
            let names = || relation.list("values").filter_map(|name| name.as_str());
            names()
                .any(|name| name == result)
                .then(|| names().find_map(source_of))?
        } else if relation.is_a("TypesMatchWith") && relation.string("rhs") == Some(result) {
            let input = source_of(relation.string("lhs")?)?;
            Some(TypeSource::Transformed(
                relation,
                relation.string("transformer")?,
                Box::new(input),
            ))
        } else {
            None
        }
    })
}

impl<'r> Op<'r> {
    /// The source that a trait gives to every result. MLIR prefers it even to the types of the replaced op.
    pub(crate) fn type_of_all_results(&self) -> Option<TypeSource<'r>> {
        let operands = &self.definition.operands;
        let argument = if self.has_trait("SameOperandsAndResultType") {
            let first = |arity| operands.iter().position(|slot| slot.arity == arity);
            Argument::Operand(first(Arity::One).or_else(|| first(Arity::Variadic))?)
        } else if self.has_trait("FirstAttrDerivedResultType") && !self.attributes.is_empty() {
            Argument::Attribute(0)
        } else {
            return None;
        };
        let is_fixed = self
            .definition
            .results
            .iter()
            .all(|result| result.arity == Arity::One);
        is_fixed.then_some(TypeSource::Argument(argument))
    }
}
