//! Traits and interfaces, and what the runtime needs to know of an op's.

use super::cpp_name::{qualified, relative};
use super::{
    Argument, Arity, CppName, Declared, Op, TypeSource, effects, infer_result_types, stated, text,
};
use drr_tablegen::{Record, Records};

/// What the runtime needs to know of an op's traits. Each variant is named after the runtime's flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the runtime's flags carry the descriptions")]
pub enum Trait {
    Removable,
    RecursiveEffects,
    Constant,
    Terminator,
    Symbol,
    Isolated,
    Commutative,
    Involution,
    Idempotent,
    OperandSegments,
    ResultSegments,
    SameTypeOperands,
    SameOperandsAndResultType,
    SameOperandsShape,
    SameOperandsAndResultShape,
    SameOperandsElementType,
    SameOperandsAndResultElementType,
    BroadcastableResults,
    NoMemoryEffect,
    NoTerminator,
    GraphRegions,
    NoProperties,
}

const FLAGS: [(&str, Trait); 20] = [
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
    ("NoTerminator", Trait::NoTerminator),
    ("HasOnlyGraphRegion", Trait::GraphRegions),
    ("RegionKindInterface", Trait::GraphRegions),
];

/// A trait or an interface.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct TraitRecord<'r>(pub(crate) Record<'r>);

impl<'r> TraitRecord<'r> {
    pub(crate) fn all(records: &'r Records) -> impl Iterator<Item = Self> {
        records.derived_from("Trait").map(TraitRecord)
    }

    pub(crate) fn interfaces(records: &'r Records) -> impl Iterator<Item = Self> {
        records.derived_from("Interface").map(TraitRecord)
    }

    /// `None` for one that is no C++ class, such as a list or a predicate.
    pub(crate) fn cpp_name(self) -> Option<CppName> {
        let TraitClass { namespace, name } = self.class();
        (!name.is_empty()).then(|| CppName {
            namespace: namespace.to_owned(),
            name: name.to_owned(),
        })
    }

    /// The name, if the trait or interface is MLIR's own. A project's may have the same name and mean nothing.
    pub(crate) fn mlir_name(self) -> Option<&'r str> {
        self.class().mlir_name()
    }

    /// Whether it is a predicate on the whole op, type or attribute.
    pub(crate) fn is_predicate(self) -> bool {
        self.0.is_a("PredTrait")
    }

    /// A record may give part of the namespace with the name.
    pub(super) fn class(self) -> TraitClass<'r> {
        let namespace = relative(text(self.0, "cppNamespace"));
        let name = stated(self.0, "cppInterfaceName").unwrap_or_else(|| text(self.0, "trait"));
        let name = name.strip_suffix("::Trait").unwrap_or(name);
        let scope = || name[..name.find('<').unwrap_or(name.len())].rfind("::");
        match namespace.is_empty().then(scope).flatten() {
            Some(end) => TraitClass {
                namespace: relative(&name[..end]),
                name: &name[end + 2..],
            },
            None => TraitClass { namespace, name },
        }
    }
}

/// The C++ class of a trait. The name is empty if it has none.
#[derive(Clone, Copy)]
pub(super) struct TraitClass<'r> {
    namespace: &'r str,
    name: &'r str,
}

impl<'r> TraitClass<'r> {
    pub(super) fn mlir_name(self) -> Option<&'r str> {
        let is_own = matches!(
            self.namespace,
            "mlir" | "mlir::OpTrait" | "mlir::TypeTrait" | "mlir::AttributeTrait"
        );
        is_own.then_some(self.name)
    }

    pub(super) fn qualified(self) -> Option<String> {
        (!self.name.is_empty()).then(|| qualified(self.namespace, self.name))
    }
}

/// The traits of an op, a type or an attribute, with the members of lists and the bases of interfaces.
pub(crate) fn traits_of(owner: Record<'_>) -> Vec<TraitRecord<'_>> {
    let mut traits: Vec<_> = owner.defs("traits").map(TraitRecord).collect();
    let mut next = 0;
    while let Some(&TraitRecord(record)) = traits.get(next) {
        let members = record.defs("traits").chain(record.defs("baseInterfaces"));
        for member in members.map(TraitRecord) {
            if !traits.contains(&member) {
                traits.push(member);
            }
        }
        next += 1;
    }
    traits
}

pub(super) fn flags(op: &Op<'_>) -> Vec<Trait> {
    let flag = |&(name, _): &(&str, _)| {
        let known = FLAGS.iter().find(|(known, _)| *known == name);
        known.map(|&(_, flag)| flag)
    };
    let mut flags: Vec<_> = op.mlir_traits.iter().filter_map(flag).collect();
    flags.extend(effects::flags(op).iter().copied());
    let has_properties = super::OpRecord(op.record).has_properties();
    flags.extend((!has_properties).then_some(Trait::NoProperties));
    flags.sort();
    flags.dedup();
    flags
}

impl Op<'_> {
    /// Whether ODS adds the interface of this qualified C++ name. `None` where drr cannot tell.
    pub(crate) fn implies_interface(&self, name: &str) -> Option<bool> {
        match name {
            "mlir::InferTypeOpInterface" => self.infers_types(),
            "mlir::MemoryEffectOpInterface" => {
                let has_effect = |slot: &Declared<'_>| {
                    let mut effects = slot.variable.defs("decorators");
                    effects.any(|effect| {
                        text(effect, "baseEffectName").ends_with("MemoryEffects::Effect")
                    })
                };
                match self.operands.iter().chain(&self.results).any(has_effect) {
                    false if self.attributes.iter().any(has_effect) => None,
                    has_effects => Some(has_effects),
                }
            }
            // These depend on how the dialect stores properties, and on the op's format.
            "mlir::BytecodeOpInterface" | "mlir::OpAsmOpInterface" => None,
            _ => Some(false),
        }
    }

    fn infers_types(&self) -> Option<bool> {
        let Some(sources) = infer_result_types(self).filter(|sources| !sources.is_empty()) else {
            return Some(false);
        };
        // Rules also take a type from a first attribute or a variadic operand, which ODS does not.
        let is_ods = |source: &TypeSource<'_>| match *source {
            TypeSource::Argument(Argument::Operand(index)) => {
                self.definition.operands[index].arity == Arity::One
            }
            TypeSource::Argument(Argument::Attribute(_)) => {
                !self.has_trait("FirstAttrDerivedResultType")
            }
            _ => true,
        };
        sources.iter().all(is_ods).then_some(true)
    }
}
