//! The `assemblyFormat` of ops, types and attributes: read, checked, and resolved to slots.

mod definition;
mod field;
mod model;
mod op;
mod relations;
mod spacing;
mod tree;

pub(super) use definition::affixes;
pub use model::{
    Absent, Argument, Body, Class, Code, DefinitionFormat, Field, OpFormat, Parameter,
    ParameterStep, Part, Quoting, Relation, Step,
};
pub use relations::Source;
pub(crate) use relations::resolve;

use drr_tablegen::{Diagnostic, RecordId, Records, Sources};
use rustc_hash::FxHashMap;

use super::{AttrOrType, Ops};
use field::Classes;

/// The types and attributes whose syntax needs no C++.
pub(crate) type DefinitionFormats = FxHashMap<RecordId, DefinitionFormat>;

/// The format of each op that has one without mistakes.
pub(crate) fn of_ops<'r>(
    records: &'r Records,
    sources: &Sources,
    ops: &Ops<'r>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Option<OpFormat>> {
    let classes = Classes::new(records, sources);
    let read = |op| op::read(op, &classes).map_err(|mistake| diagnostics.push(mistake));
    ops.all
        .iter()
        .map(read)
        .map(Result::unwrap_or_default)
        .collect()
}

pub(crate) fn of_definitions(
    records: &Records,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> DefinitionFormats {
    let (classes, mut formats) = (Classes::new(records, sources), DefinitionFormats::default());
    let definitions = AttrOrType::types(records).chain(AttrOrType::attributes(records));
    for declared in definitions.filter(|it| it.has_mnemonic() && !it.0.has_errors()) {
        match definition::read(declared, &classes) {
            Ok(format) => formats.extend(format.map(|it| (declared.0.id(), it))),
            Err(mistake) => diagnostics.push(mistake),
        }
    }
    // Only C++ knows where such a parameter ends, so its holder is text too.
    loop {
        let holds_text = |format: &DefinitionFormat| {
            let mut held = format
                .parameters
                .iter()
                .filter_map(|it| stripped(&it.field));
            held.any(|record| !formats.contains_key(&record))
        };
        let holders = formats.iter().filter(|(_, format)| holds_text(format));
        let holders: Vec<_> = holders.map(|(&record, _)| record).collect();
        if holders.is_empty() {
            return formats;
        }
        holders.iter().for_each(|record| _ = formats.remove(record));
    }
}

fn stripped(field: &Field) -> Option<RecordId> {
    match field {
        Field::Stripped(record) => Some(*record),
        Field::List(item) => stripped(item),
        _ => None,
    }
}
