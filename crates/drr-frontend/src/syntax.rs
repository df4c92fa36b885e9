//! Translates the C++ that formats rely on: the types that the text of an op leaves out.

use drr_tablegen::{Diagnostic, RecordId, Records, Sources};
use rustc_hash::FxHashMap;

use crate::ods::format::{
    self, Code, DefinitionFormat, DefinitionFormats, Field, OpFormat, Part, Source, Step,
};
use crate::ods::{Arity, OpId, Ops};
use crate::snippet::{FunctionId, Param, Placeholder, Snippets, Ty};

/// How the ops, types and attributes of a file are written. No function in it calls a helper.
#[derive(Default)]
pub struct Syntax {
    /// Indexed by [`OpId`].
    ops: Vec<OpSyntax>,
    definitions: DefinitionFormats,
    /// By the code, and whether it takes a type. `None` where it would need a helper.
    functions: FxHashMap<(String, bool), Option<FunctionId>>,
}

/// How an op is written.
pub enum OpSyntax {
    /// Only in the generic form.
    Generic,
    /// As C++ says.
    Cpp,
    /// As its `assemblyFormat` says.
    Format {
        /// The format.
        format: OpFormat,
        /// The types that the text leaves out. Each needs only those before it.
        implied: Vec<(Part, Source<FunctionId>)>,
        /// The other types, which only C++ can work out.
        open: Vec<Part>,
    },
}

impl Syntax {
    /// How an op is written.
    pub fn op(&self, op: OpId) -> &OpSyntax {
        &self.ops[op.0]
    }

    /// The format of a type or an attribute, unless some of it is C++.
    pub fn definition(&self, record: RecordId) -> Option<&DefinitionFormat> {
        self.definitions.get(&record)
    }

    /// The function that builds the type of a [`Field::Typed`].
    pub fn builder(&self, code: &Code) -> Option<FunctionId> {
        *self.functions.get(&(code.text.clone(), false))?
    }

    pub(crate) fn translate<'r>(
        records: &'r Records,
        sources: &Sources,
        ops: &Ops<'r>,
        snippets: &mut Snippets<'r>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let formats = format::of_ops(records, sources, ops, diagnostics);
        let mut functions = FxHashMap::default();
        // `input` is the arity of `$_self`.
        let mut translate = |code: &Code, input: Option<Arity>| {
            if input == Some(Arity::Variadic) {
                return None;
            }
            let function = functions.entry((code.text.clone(), input.is_some()));
            *function.or_insert_with(|| type_function(code, input.is_some(), records, snippets))
        };
        let syntax = ops
            .all
            .iter()
            .zip(formats)
            .map(|(op, format)| match format {
                Some(format)
                    if all_builders(&format.steps, &mut |code| translate(code, None).is_some()) =>
                {
                    let resolution = format::resolve(&op.definition, &format, &mut translate);
                    OpSyntax::Format {
                        format,
                        implied: resolution.implied,
                        open: resolution.open,
                    }
                }
                _ if op.has_own_syntax() => OpSyntax::Cpp,
                _ => OpSyntax::Generic,
            });
        Self {
            ops: syntax.collect(),
            definitions: format::of_definitions(records, sources, diagnostics),
            functions,
        }
    }
}

/// A function of a type may also give a list of them.
fn type_function<'r>(
    code: &Code,
    takes_type: bool,
    records: &'r Records,
    snippets: &mut Snippets<'r>,
) -> Option<FunctionId> {
    let input = takes_type.then_some(Param {
        placeholder: Placeholder::SelfRef,
        ty: Ty::Type,
        class: None,
        name: None,
    });
    let results = [Some(Ty::Type), takes_type.then(|| Ty::Type.list())];
    results.into_iter().flatten().find_map(|result| {
        let params = input.iter().cloned().collect();
        snippets.closed_snippet(records.record(code.owner), &code.text, params, result)
    })
}

/// Whether `test` holds for the type of each attribute that leaves it out.
fn all_builders(steps: &[Step], test: &mut dyn FnMut(&Code) -> bool) -> bool {
    steps.iter().all(|step| match step {
        Step::Attribute(_, Field::Typed(code)) | Step::OptionalAttribute(_, Field::Typed(code)) => {
            test(code)
        }
        Step::Group {
            then, otherwise, ..
        } => all_builders(then, test) && all_builders(otherwise, test),
        Step::Clauses(clauses) => clauses.iter().all(|clause| all_builders(clause, test)),
        _ => true,
    })
}
