//! The tables by which ops, types and attributes are read and printed.

use super::names::Scope;
use super::number;
use super::shared::Shared;
use crate::snippet;
use drr_frontend::model::RuleSet;
use drr_frontend::ods::format::{
    Absent, Argument, Body, Field, ParameterStep, Part, Quoting, Source, Step,
};
use drr_frontend::ods::{AttrOrTypeDef, EnumAttr, OpDefinition, RecordId};
use drr_frontend::snippet::{FunctionId, Ty};
use drr_frontend::syntax::OpSyntax;
use indexmap::IndexMap;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

/// The expression for an enum in its attribute.
type Enums<'e> = &'e dyn Fn(&EnumAttr) -> Option<TokenStream>;

/// The modules `formats` and `definitions`, and how other tables refer to them.
pub(super) struct Formats {
    /// The `syntax` of each op that has any.
    pub(super) ops: Vec<Option<TokenStream>>,
    pub(super) types: Vec<TokenStream>,
    pub(super) attributes: Vec<TokenStream>,
    pub(super) modules: TokenStream,
    pub(super) functions: BTreeSet<FunctionId>,
}

impl Formats {
    pub(super) fn new(shared: &Shared<'_>, enums: Enums<'_>) -> Self {
        let types = shared.types.iter().map(|&(set, it)| (set, it, Kind::Type));
        let attributes = shared
            .attributes
            .iter()
            .map(|&(set, it)| (set, it, Kind::Attribute));
        let all = types.chain(attributes);
        let mut scope = Scope::new();
        let names = all
            .clone()
            .map(|(_, it, kind)| (key(it, kind), scope.claim_constant(&it.class.name)));
        let mut writer = Writer {
            set: shared.first,
            enums,
            definitions: names.collect(),
            functions: BTreeSet::new(),
        };
        // Most ops share their format with others. The key is the text of its value.
        let (mut formats, mut scope) = (IndexMap::new(), Scope::new());
        let ops = shared.ops.values().map(|&(set, id)| {
            let op = set.op(id);
            writer.set = set;
            let value = match set.syntax.op(id) {
                OpSyntax::Generic => return None,
                syntax => writer.op(op, syntax),
            };
            let Some(value) = value else {
                return Some(quote!(rt::OpSyntax::Cpp));
            };
            let (name, _) = formats
                .entry(value.to_string())
                .or_insert_with(|| (scope.claim_constant(&op.name), value));
            Some(quote!(rt::OpSyntax::Format(&formats::#name)))
        });
        let ops = ops.collect();
        let formats = formats
            .values()
            .map(|(name, value)| quote!(pub static #name: OpFormat = #value;));
        let definitions = all.map(|(set, it, kind)| {
            writer.set = set;
            writer.definition(it, kind)
        });
        let definitions: Vec<_> = definitions.collect();
        let references = |wanted| {
            let names = writer
                .definitions
                .iter()
                .filter(|((kind, ..), _)| *kind == wanted);
            names.map(|(_, name)| quote!(&definitions::#name)).collect()
        };
        Self {
            ops,
            types: references(Kind::Type),
            attributes: references(Kind::Attribute),
            modules: quote! {
                /// The `assemblyFormat`s of ops, each named after the first that has it.
                mod formats {
                    use super::*;
                    use rt::api::format::op_names::*;
                    #(#formats)*
                }

                /// The types and attributes.
                mod definitions {
                    use super::*;
                    use rt::api::format::definition_names::*;
                    #(#definitions)*
                }
            },
            functions: writer.functions,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Type,
    Attribute,
}

/// What identifies a definition in any of the sets.
type Key<'a> = (Kind, &'a str, &'a str);

fn key(definition: &AttrOrTypeDef, kind: Kind) -> Key<'_> {
    (kind, &definition.dialect, &definition.mnemonic)
}

struct Writer<'a> {
    /// The set that defines what is being written.
    set: &'a RuleSet,
    enums: Enums<'a>,
    definitions: IndexMap<Key<'a>, Ident>,
    functions: BTreeSet<FunctionId>,
}

impl Writer<'_> {
    fn op(&mut self, op: &OpDefinition, syntax: &OpSyntax) -> Option<TokenStream> {
        let OpSyntax::Format {
            format,
            implied,
            open,
        } = syntax
        else {
            return None;
        };
        let steps = self.steps(op, &format.steps)?;
        let mut fields = vec![quote!(steps: #steps)];
        if !implied.is_empty() {
            let implied = implied.iter().map(|&(target, source)| {
                let (target, source) = (part(op, target), self.source(op, source));
                quote!((#target, #source))
            });
            fields.push(quote!(implied: &[#(#implied),*]));
        }
        if !open.is_empty() {
            let open = open.iter().map(|&it| part(op, it));
            fields.push(quote!(open: &[#(#open),*]));
        }
        fields.extend(match &format.body {
            Body::Free => None,
            Body::Block => Some(quote!(body: Body::Block)),
            Body::Terminated(name) => Some(quote!(body: Body::Terminated(#name))),
        });
        fields.extend(
            format
                .default_dialect
                .iter()
                .map(|name| quote!(default_dialect: Some(#name))),
        );
        let rest = (fields.len() < 5).then(|| quote!(..OpFormat::EMPTY));
        Some(quote!(OpFormat { #(#fields,)* #rest }))
    }

    fn source(&mut self, op: &OpDefinition, source: Source<FunctionId>) -> TokenStream {
        match source {
            Source::Same(from) => call("Same", [part(op, from)]),
            Source::Elements(from) => call("Elements", [part(op, from)]),
            Source::Built(function) => call("Built", [self.function(function)]),
            Source::Derived(from, function) => {
                let is_single = *self.set.library.function(function).result() == Ty::Type;
                let name = if is_single { "Derived" } else { "DerivedList" };
                call(name, [part(op, from), self.function(function)])
            }
        }
    }

    fn steps(&mut self, op: &OpDefinition, steps: &[Step]) -> Option<TokenStream> {
        let steps = steps
            .iter()
            .map(|step| self.step(op, step))
            .collect::<Option<Vec<_>>>()?;
        Some(quote!(&[#(#steps),*]))
    }

    fn step(&mut self, op: &OpDefinition, step: &Step) -> Option<TokenStream> {
        Some(match *step {
            Step::Literal(ref text) if text == "\n" => quote!(Newline),
            Step::Literal(ref text) => quote!(Literal(#text)),
            Step::List(it) => call("List", [part(op, it)]),
            Step::Groups(it, sizes) => call("Groups", [part(op, it), index(sizes)]),
            Step::StrippedType(it, record) => {
                call("StrippedType", [part(op, it), self.reference(record)?])
            }
            Step::FunctionType(inputs, results) => {
                call("FunctionType", [part(op, inputs), part(op, results)])
            }
            Step::Attribute(slot, ref field) => call("Value", [index(slot), self.field(field)?]),
            Step::OptionalAttribute(slot, ref field) => {
                call("OptionalValue", [index(slot), self.field(field)?])
            }
            Step::Flag(slot) => call("Flag", [index(slot)]),
            Step::Attributes => quote!(AttrDict),
            Step::KeywordAttributes => quote!(KeywordAttrDict),
            Step::Properties => quote!(PropDict),
            Step::Custom(ref name, ref arguments) => {
                let arguments = arguments.iter().map(|argument| match *argument {
                    Argument::Bind(it) => call("Bind", [part(op, it)]),
                    Argument::BindGroups(it, sizes) => {
                        call("BindGroups", [part(op, it), index(sizes)])
                    }
                    Argument::Ref(it) => call("Ref", [part(op, it)]),
                    Argument::Text(ref text) => quote!(Quoted(#text)),
                });
                quote!(Custom(#name, &[#(#arguments),*]))
            }
            Step::Group {
                ref then,
                ref otherwise,
                ref anchor,
                is_inverted,
            } => {
                let second = self.steps(op, otherwise)?;
                let second = (!otherwise.is_empty()).then_some(second);
                group(
                    anchor.iter().map(|&it| part(op, it)),
                    &self.steps(op, then)?,
                    second,
                    is_inverted,
                )
            }
            Step::Clauses(ref clauses) => {
                let clauses = clauses
                    .iter()
                    .map(|it| self.steps(op, it))
                    .collect::<Option<Vec<_>>>()?;
                quote!(Clauses(&[#(#clauses),*]))
            }
        })
    }

    fn field(&mut self, field: &Field) -> Option<TokenStream> {
        let width = |name, &width: &u32| call(name, [index(width as usize)]);
        let mut around = |name, inner| self.field(inner).map(|inner| call(name, [quote!(&#inner)]));
        let variant = match field {
            Field::List(item) => around("List", item)?,
            Field::Array(item) => around("Array", item)?,
            Field::Optional(inner) => around("Optional", inner)?,
            Field::Explicit(inner) => around("Explicit", inner)?,
            Field::Named(name, inner) => {
                let inner = self.field(inner)?;
                quote!(Named(#name, &#inner))
            }
            Field::Attribute(class) => {
                let class = format_ident!("{class:?}");
                quote!(Attribute(Class::#class))
            }
            Field::Typed(code) => call("Typed", [self.function(self.set.syntax.builder(code)?)]),
            Field::String => quote!(String),
            Field::SymbolName => quote!(SymbolName),
            Field::Bool => quote!(Bool),
            Field::Unit => quote!(Unit),
            Field::Signed(bits) => width("Signed", bits),
            Field::Unsigned(bits) => width("Unsigned", bits),
            Field::Integers(bits) => width("Integers", bits),
            Field::Floats(bits) => width("Floats", bits),
            Field::Enum(held, Quoting::Bare) => call("Enum", [(self.enums)(held)?]),
            Field::Enum(held, Quoting::OneToken) => call("Keyword", [(self.enums)(held)?]),
            Field::Enum(held, Quoting::OneCase) => call("Case", [(self.enums)(held)?]),
            Field::Stripped(record) => call("Stripped", [self.reference(*record)?]),
        };
        Some(quote!(Field::#variant))
    }

    fn definition(&mut self, definition: &AttrOrTypeDef, kind: Kind) -> TokenStream {
        let new = match kind {
            Kind::Type => quote!(ty),
            Kind::Attribute => quote!(attribute),
        };
        let (dialect, mnemonic) = (&definition.dialect, &definition.mnemonic);
        let mut value = quote!(rt::AttrOrTypeDef::#new(#dialect, #mnemonic));
        if let Some(format) = self.set.syntax.definition(definition.record) {
            let parameters = format.parameters.iter().map(|parameter| {
                let (name, mut field) = (&parameter.name, self.field(&parameter.field)?);
                if parameter.is_streamed {
                    field = quote!(Field::Streamed(&#field));
                }
                let absent = match &parameter.absent {
                    Absent::Required => quote!(Required),
                    Absent::Null | Absent::Computed => quote!(Null),
                    Absent::Number(value) => {
                        let value = Literal::i64_unsuffixed(*value);
                        quote!(Number(#value))
                    }
                    Absent::Text(text) => quote!(Text(#text)),
                };
                Some(quote!(Parameter(#name, #field, #absent)))
            });
            if let Some(parameters) = parameters.collect::<Option<Vec<_>>>() {
                let steps = parameter_steps(&format.steps);
                value = quote!(#value.written(&[#(#parameters),*], #steps));
            }
        }
        let name = &self.definitions[&key(definition, kind)];
        quote!(pub static #name: rt::AttrOrTypeDef = #value;)
    }

    fn reference(&self, record: RecordId) -> Option<TokenStream> {
        let declared = &self.set.declarations;
        let types = declared.types.iter().map(|it| (it, Kind::Type));
        let mut all = types.chain(declared.attributes.iter().map(|it| (it, Kind::Attribute)));
        let (definition, kind) = all.find(|(it, _)| it.record == record)?;
        let name = &self.definitions[&key(definition, kind)];
        Some(quote!(&definitions::#name))
    }

    fn function(&mut self, id: FunctionId) -> TokenStream {
        self.functions.insert(id);
        snippet::path(&self.set.library, id)
    }
}

fn parameter_steps(steps: &[ParameterStep]) -> TokenStream {
    let indices = |members: &[usize]| members.iter().map(|&it| index(it)).collect::<Vec<_>>();
    let steps = steps.iter().map(|step| match step {
        ParameterStep::Literal(text) => quote!(Literal(#text)),
        ParameterStep::Values(space, members) => {
            let members = indices(members);
            quote!(Values(#space, &[#(#members),*]))
        }
        ParameterStep::Struct(space, members) => {
            let members = indices(members);
            quote!(Struct(#space, &[#(#members),*]))
        }
        ParameterStep::Group {
            then,
            otherwise,
            anchor,
            is_inverted,
        } => {
            let second = (!otherwise.is_empty()).then(|| parameter_steps(otherwise));
            group(
                indices(anchor).into_iter(),
                &parameter_steps(then),
                second,
                *is_inverted,
            )
        }
    });
    quote!(&[#(#steps),*])
}

fn group(
    anchor: impl Iterator<Item = TokenStream>,
    then: &TokenStream,
    otherwise: Option<TokenStream>,
    is_inverted: bool,
) -> TokenStream {
    let start = if is_inverted {
        quote!(unless)
    } else {
        quote!(when)
    };
    let otherwise = otherwise.map(|steps| quote!(.otherwise(#steps)));
    quote!(Group(#start(&[#(#anchor),*], #then) #otherwise))
}

/// A list of regions or successors is the last of its kind, so the runtime knows it by its start.
fn part(op: &OpDefinition, part: Part) -> TokenStream {
    let (name, slot) = match part {
        Part::Operand(slot) => ("Operand", slot),
        Part::OperandType(slot) => ("OperandType", slot),
        Part::ResultType(slot) => ("ResultType", slot),
        Part::Attribute(slot) => ("Attribute", slot),
        Part::Region(slot) if op.region_slots[slot].is_variadic => ("Regions", slot),
        Part::Region(slot) => ("Region", slot),
        Part::Regions => ("Regions", 0),
        Part::Successor(slot) if op.successor_slots[slot].is_variadic => ("Successors", slot),
        Part::Successor(slot) => ("Successor", slot),
        Part::Successors => ("Successors", 0),
        Part::Operands => return quote!(Operands),
        Part::OperandTypes => return quote!(OperandTypes),
        Part::ResultTypes => return quote!(ResultTypes),
        Part::Attributes => return quote!(Attributes),
        Part::Properties => return quote!(Properties),
    };
    call(name, [index(slot)])
}

fn call<const N: usize>(name: &str, arguments: [TokenStream; N]) -> TokenStream {
    let name = format_ident!("{name}");
    quote!(#name(#(#arguments),*))
}

fn index(value: usize) -> TokenStream {
    let value = number(value);
    quote!(#value)
}
