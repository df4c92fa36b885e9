//! Whether an op's memory effects let it go when it is unused.

use super::cpp_name::relative;
use super::{Constraint, Declared, Op, Trait, text};
use drr_tablegen::Record;

const INTERFACE: &str = "MemoryEffectOpInterface";
const READ: &str = "mlir::MemoryEffects::Read";
const ALLOCATE: &str = "mlir::MemoryEffects::Allocate";

/// What the definition says of the op's own effects, apart from those of its regions.
enum OwnEffects {
    /// It says nothing.
    Unstated,
    /// The op has none.
    Absent,
    /// The op at most reads memory, or acts on results that it allocates.
    Harmless,
    /// The op has other effects, or C++ decides them.
    MayMatter,
}

/// The flags by which the driver may erase the op, or merge it with an equal one.
pub(super) fn flags(op: &Op<'_>) -> &'static [Trait] {
    match (own_effects(op), op.has_trait("HasRecursiveMemoryEffects")) {
        (OwnEffects::MayMatter, _) | (OwnEffects::Unstated, false) => &[],
        (OwnEffects::Harmless, true) => &[Trait::RecursiveEffects],
        (OwnEffects::Harmless, false) => &[Trait::Removable],
        (OwnEffects::Absent, false) => &[Trait::Removable, Trait::NoMemoryEffect],
        (OwnEffects::Absent | OwnEffects::Unstated, true) => {
            &[Trait::RecursiveEffects, Trait::NoMemoryEffect]
        }
    }
}

fn own_effects(op: &Op<'_>) -> OwnEffects {
    let interfaces = || {
        let all = op.mlir_traits.iter();
        all.filter_map(|&(name, record)| (name == INTERFACE).then_some(record))
    };
    let lists = || interfaces().filter(|it| it.is_a("SideEffectsTraitBase"));
    let reads = |effect| is(effect, READ);
    let arguments = op.operands.iter().chain(&op.attributes);
    let is_harmless = lists().flat_map(|list| list.defs("effects")).all(reads)
        && arguments.flat_map(effects).all(reads)
        && op.results.iter().all(|result| {
            effects(result).any(|effect| is(effect, ALLOCATE)) || effects(result).all(reads)
        });

    // MLIR ignores the effects on an attribute that is no symbol.
    let symbols = op.attributes.iter().filter(|slot| is_symbol(slot));
    let subjects = op.operands.iter().chain(&op.results).chain(symbols);
    let has_effects = lists().any(|list| list.defs("effects").next().is_some())
        || subjects.flat_map(effects).next().is_some();
    let is_stated = has_effects || lists().next().is_some();
    let is_left_to_cpp = interfaces().any(|it| !is_stated || it.is_a("DeclareInterfaceMethods"));
    if is_left_to_cpp || !is_harmless {
        OwnEffects::MayMatter
    } else if has_effects {
        OwnEffects::Harmless
    } else if is_stated {
        OwnEffects::Absent
    } else {
        OwnEffects::Unstated
    }
}

/// The memory effects on one argument or result.
fn effects<'r>(slot: &Declared<'r>) -> impl Iterator<Item = Record<'r>> + use<'r> {
    let is_on_memory = |effect: &Record<'_>| {
        relative(text(*effect, "baseEffectName")) == "mlir::MemoryEffects::Effect"
    };
    slot.variable.defs("decorators").filter(is_on_memory)
}

fn is(effect: Record<'_>, class: &str) -> bool {
    relative(text(effect, "effect")) == class
}

fn is_symbol(slot: &Declared<'_>) -> bool {
    let kind = Constraint(slot.constraint).innermost().0;
    matches!(kind.name(), "SymbolRefAttr" | "FlatSymbolRefAttr")
}
