//! The `assemblyFormat` of ops, types and attributes: read, checked, and resolved to slots.

mod definition;
mod field;
mod model;
mod op;
mod relations;
mod spacing;
mod tree;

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

/// The formats of a file that have no mistakes.
#[derive(Default)]
pub(crate) struct Formats {
    /// Indexed by [`OpId`](super::OpId).
    pub(crate) ops: Vec<Option<OpFormat>>,
    /// The types and attributes whose syntax needs no C++.
    pub(crate) definitions: FxHashMap<RecordId, DefinitionFormat>,
}

impl Formats {
    pub(crate) fn read<'r>(
        records: &'r Records,
        ops: &Ops<'r>,
        sources: &Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let classes = Classes::new(records, sources);
        let mut formats = Self::default();
        for op in &ops.all {
            let format = op::read(op, &classes).map_err(|mistake| diagnostics.push(mistake));
            formats.ops.push(format.unwrap_or_default());
        }
        let definitions = AttrOrType::types(records).chain(AttrOrType::attributes(records));
        for declared in definitions.filter(|it| it.has_mnemonic() && !it.0.has_errors()) {
            match definition::read(declared, &classes) {
                Ok(format) => (formats.definitions).extend(format.map(|it| (declared.0.id(), it))),
                Err(mistake) => diagnostics.push(mistake),
            }
        }
        formats
    }
}
