//! From an op's trait records to what the runtime needs to know of them.

use super::{Declared, Op};
use crate::model::Trait;
use drr_tablegen::Record;

const FLAGS: [(&str, Trait); 18] = [
    ("HasRecursiveMemoryEffects", Trait::RecursiveEffects),
    ("ConstantLike", Trait::Constant),
    ("IsTerminator", Trait::Terminator),
    ("SymbolOpInterface", Trait::Symbol),
    ("FunctionOpInterface", Trait::Symbol),
    ("IsIsolatedFromAbove", Trait::Isolated),
    ("IsCommutative", Trait::Commutative),
    ("IsInvolution", Trait::Involution),
    ("IsIdempotent", Trait::Idempotent),
    ("AttrSizedOperandSegments", Trait::OperandSegments),
    ("AttrSizedResultSegments", Trait::ResultSegments),
    ("SameTypeOperands", Trait::SameTypeOperands),
    (
        "SameOperandsAndResultType",
        Trait::SameOperandsAndResultType,
    ),
    ("SameOperandsShape", Trait::SameOperandsShape),
    (
        "SameOperandsAndResultShape",
        Trait::SameOperandsAndResultShape,
    ),
    ("SameOperandsElementType", Trait::SameOperandsElementType),
    (
        "SameOperandsAndResultElementType",
        Trait::SameOperandsAndResultElementType,
    ),
    ("ResultsBroadcastableShape", Trait::BroadcastableResults),
];

/// An op's traits with each `TraitList` opened.
pub(super) fn flatten(op: Record<'_>) -> Vec<Record<'_>> {
    let mut traits: Vec<_> = op.defs("traits").collect();
    let mut next = 0;
    while let Some(&record) = traits.get(next) {
        for member in record.defs("traits") {
            if !traits.contains(&member) {
                traits.push(member);
            }
        }
        next += 1;
    }
    traits
}

/// The name of a trait or an interface in C++. Those of MLIR itself come without a namespace.
pub(super) fn cpp_name(record: Record<'_>) -> &str {
    let name = record
        .string("cppInterfaceName")
        .or_else(|| record.string("trait"))
        .unwrap_or_default();
    name.strip_prefix("::mlir::OpTrait::").unwrap_or(name)
}

pub(super) fn flags(op: &Op<'_>) -> Vec<Trait> {
    let flag = |&record: &Record<'_>| {
        let name = cpp_name(record);
        FLAGS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, flag)| flag)
    };
    let mut flags: Vec<_> = op.traits.iter().filter_map(flag).collect();
    flags.extend(is_removable(op).then_some(Trait::Removable));
    flags.sort();
    flags.dedup();
    flags
}

/// Whether the op states its memory effects, and at most reads memory or acts on results that it allocates.
fn is_removable(op: &Op<'_>) -> bool {
    fn effects<'r>(slot: &Declared<'r>) -> impl Iterator<Item = Record<'r>> {
        slot.variable
            .defs("decorators")
            .filter(|decorator| decorator.is_a("MemoryEffect"))
    }
    let reads = |effect: Record<'_>| effect.is_a("MemRead");
    let allocates = |effect: Record<'_>| effect.is_a("MemAlloc");
    let lists = || {
        op.traits
            .iter()
            .filter(|record| record.is_a("MemoryEffects"))
    };
    let arguments = || op.operands.iter().chain(&op.attributes);

    let is_stated = lists().next().is_some()
        || arguments()
            .chain(&op.results)
            .flat_map(effects)
            .next()
            .is_some();
    is_stated
        && lists().flat_map(|list| list.defs("effects")).all(reads)
        && arguments().flat_map(effects).all(reads)
        && op
            .results
            .iter()
            .all(|result| effects(result).any(allocates) || effects(result).all(reads))
}
