//! The Rust that people write against: a module for each dialect, with its ops and enums as types.

use super::names::{Names, Scope, TypeScope};
use super::shared::Shared;
use super::{number, optional};
use crate::snippet::{self, EnumPaths, docs};
use drr_frontend::model::RuleSet;
use drr_frontend::ods::{
    Argument, Arity, AttrSlot, CppName, EnumDefinition, OpDefinition, OpId, PlainValue, ValueSlot,
};
use drr_frontend::snippet::FunctionId;
use drr_frontend::verifier::ResultType;
use heck::ToUpperCamelCase;
use indexmap::IndexMap;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Writes the modules, and notes the functions that they name.
pub(super) struct TypedApi<'a> {
    shared: &'a Shared<'a>,
    /// By the name of the dialect.
    modules: IndexMap<&'a str, Module>,
    module_names: Scope,
    pub(super) enum_paths: EnumPaths,
    pub(super) functions: BTreeSet<FunctionId>,
}

struct Module {
    name: Ident,
    types: TypeScope,
    items: Vec<TokenStream>,
}

impl<'a> TypedApi<'a> {
    /// Adds every enum, since ops and helpers name them.
    pub(super) fn new(shared: &'a Shared<'a>) -> Self {
        let mut api = TypedApi {
            shared,
            modules: IndexMap::new(),
            module_names: Scope::of_modules(),
            enum_paths: EnumPaths::default(),
            functions: BTreeSet::new(),
        };
        for &definition in shared.enums.values() {
            let attribute = shared.usual_attribute(&definition.class);
            let module = api.module(shared.dialect_of(&definition.class));
            let (owner, name) = (
                module.name.clone(),
                module.types.claim(&definition.class.name),
            );
            module
                .items
                .push(enumeration(&name, definition, &attribute));
            api.enum_paths.insert(
                definition.class.clone(),
                quote!(dialect::#owner::#name),
                shared.names.enumeration(&definition.class),
            );
        }
        api
    }

    pub(super) fn add_op(&mut self, set: &'a RuleSet, id: OpId) {
        let op = set.op(id);
        let name = self.module(&op.dialect).types.claim(&op.cpp_class.name);
        let writer = OpWriter::new(set, id, &self.shared.names, &self.enum_paths);
        let items = writer.items(&name);
        self.functions
            .extend(
                writer
                    .result_types
                    .into_iter()
                    .flatten()
                    .filter_map(|it| match it {
                        ResultType::Built(function) => Some(*function),
                        ResultType::Argument(_) => None,
                    }),
            );
        self.module(&op.dialect).items.push(items);
    }

    pub(super) fn modules(&self) -> TokenStream {
        let modules = self
            .modules
            .iter()
            .map(|(dialect, Module { name, items, .. })| {
                let doc = docs::line(&format!("The ops and enums of {}.", docs::code(dialect)));
                quote! {
                    #doc
                    #[allow(missing_docs, non_camel_case_types, clippy::all, clippy::pedantic)]
                    pub mod #name {
                        use super::super::*;
                        #(#items)*
                    }
                }
            });
        modules.collect()
    }

    fn module(&mut self, dialect: &'a str) -> &mut Module {
        let dialect = if dialect.is_empty() {
            "global"
        } else {
            dialect
        };
        self.modules.entry(dialect).or_insert_with(|| Module {
            name: self.module_names.claim(dialect),
            types: TypeScope::new(),
            items: Vec::new(),
        })
    }
}

struct OpWriter<'a> {
    set: &'a RuleSet,
    op: &'a OpDefinition,
    /// The op's constant in `ops` and in `attributes`.
    constant: Ident,
    enum_paths: &'a EnumPaths,
    result_types: Option<&'a [ResultType]>,
    operands: Vec<Ident>,
    attributes: Vec<Ident>,
    results: Vec<Ident>,
    scope: Scope,
}

impl<'a> OpWriter<'a> {
    fn new(set: &'a RuleSet, id: OpId, names: &Names, enum_paths: &'a EnumPaths) -> Self {
        let op = set.op(id);
        let mut scope = Scope::reserving(&[
            "op",
            "location",
            "reader",
            "result_types",
            "stored_attributes",
        ]);
        let mut values = |slots: &[ValueSlot], unnamed: &str| {
            let hints = slots.iter().map(|slot| {
                if slot.name.is_empty() {
                    unnamed
                } else {
                    &slot.name
                }
            });
            hints.map(|hint| scope.claim(hint)).collect::<Vec<_>>()
        };
        let (operands, results) = (
            values(&op.operands, "operand"),
            values(&op.results, "result"),
        );
        OpWriter {
            set,
            op,
            constant: names.constant(op),
            enum_paths,
            result_types: set.verifier.result_types(id),
            attributes: op
                .attributes
                .iter()
                .map(|slot| scope.claim(&slot.name))
                .collect(),
            operands,
            results,
            scope,
        }
    }

    fn items(&self, name: &Ident) -> TokenStream {
        let (op, constant) = (self.op, &self.constant);
        let separator = if op.summary.is_empty() { "" } else { ": " };
        let summary = docs::line(&format!(
            "{}{separator}{}",
            docs::code(&op.name),
            docs::plain(&op.summary)
        ));
        let place = docs::line(&format!("({})", docs::code(&op.place)));
        let arguments = op.arguments.iter().map(|&argument| match argument {
            Argument::Operand(slot) => {
                value_field(&self.operands[slot], &op.operands[slot], slot, "operand")
            }
            Argument::Attribute(slot) => self.attribute_field(slot),
        });
        let results = (self.results.iter().zip(&op.results).enumerate())
            .map(|(index, (name, slot))| value_field(name, slot, index, "result"));
        let (fields, reads): (Vec<_>, Vec<_>) = arguments.chain(results).unzip();
        let reader = if fields.is_empty() {
            quote!(_)
        } else {
            quote!(reader)
        };
        let builder = self.builder();
        let text = &op.name;
        quote! {
            #summary
            #place
            pub struct #name<I: rt::api::typed::Handles = ()> {
                pub op: I::Op,
                #(pub #fields,)*
            }

            impl #name {
                pub const NAME: &'static str = #text;
            }

            impl<I: rt::Ir> #name<I> {
                pub fn cast(ir: &I, op: I::Op) -> Option<Self> {
                    let #reader = rt::api::typed::Reader::new(&ops::OPS[ops::#constant], ir, op)?;
                    Some(Self { op, #(#reads),* })
                }
                #builder
            }
        }
    }

    /// The declaration of a view's field, and its value.
    fn attribute_field(&self, index: usize) -> (TokenStream, TokenStream) {
        let (name, slot, position) = (
            &self.attributes[index],
            &self.op.attributes[index],
            number(index),
        );
        let ty = self.attribute_type(slot, quote!(&'static str));
        if slot.plain == Some(PlainValue::Unit) {
            (quote!(#name: bool), quote!(#name: reader.flag(#position)))
        } else if slot.required || self.set.verifier.default(slot.constraint).is_some() {
            (
                quote!(#name: #ty),
                quote!(#name: reader.attribute(#position)?),
            )
        } else {
            (
                quote!(#name: Option<#ty>),
                quote!(#name: reader.optional_attribute(#position)?),
            )
        }
    }

    fn attribute_type(&self, slot: &AttrSlot, text: TokenStream) -> TokenStream {
        let enumeration = slot
            .enumeration
            .as_ref()
            .and_then(|it| self.enum_paths.ty(it));
        enumeration.unwrap_or_else(|| match slot.plain {
            None => quote!(rt::Attr),
            Some(PlainValue::Unit | PlainValue::Bool) => quote!(bool),
            Some(PlainValue::I32) => quote!(i32),
            Some(PlainValue::I64) => quote!(i64),
            Some(PlainValue::F32) => quote!(f32),
            Some(PlainValue::F64) => quote!(f64),
            Some(PlainValue::Text) => text,
            Some(PlainValue::Type) => quote!(rt::Type),
        })
    }

    fn builder(&self) -> TokenStream {
        let (op, constant) = (self.op, &self.constant);
        let (mut operands, mut attributes) = (Vec::new(), Vec::new());
        let (mut parameters, types) = self.result_parameters();
        for &argument in &op.arguments {
            let (list, (parameter, value)) = match argument {
                Argument::Operand(slot) => (
                    &mut operands,
                    operand_parameter(&self.operands[slot], op.operands[slot].arity),
                ),
                Argument::Attribute(slot) => (&mut attributes, self.attribute_parameter(slot)),
            };
            parameters.push(parameter);
            list.push(value);
        }
        let is_flat = op.operands.iter().all(|slot| slot.arity == Arity::One) && !op.has_segments();
        let body = if !op.successor_slots.is_empty() {
            let (successors, picked) = self.successor_parameters();
            parameters.extend(successors);
            // Nothing may fail between the choice and the op that it is meant for.
            quote! {
                let (stored_attributes, result_types): (&[_], &[_]) = (&[#(#attributes),*], #types);
                rewriter.pick_successors(#picked);
                rewriter.build(&ops::OPS[ops::#constant], location, &[#(#operands),*], stored_attributes, result_types)
            }
        } else if is_flat && attributes.is_empty() {
            let operands = &self.operands;
            quote!(rewriter.create(ops::OPS[ops::#constant].name.get(), location, &[#(#operands),*], &[], #types))
        } else {
            quote!(rewriter.build(&ops::OPS[ops::#constant], location, &[#(#operands),*], &[#(#attributes),*], #types))
        };
        quote! {
            pub fn build(rewriter: &mut rt::Rewriter<'_, I>, location: I::Location, #(#parameters),*) -> Option<I::Op> {
                #body
            }
        }
    }

    /// The parameters that choose among the root's successors, and the slice of all their indices.
    fn successor_parameters(&self) -> (Vec<TokenStream>, TokenStream) {
        let mut scope = self.scope.clone();
        let slots = self.op.successor_slots.iter().map(|slot| {
            let name = scope.claim(if slot.name.is_empty() {
                "successor"
            } else {
                &slot.name
            });
            match slot.is_variadic {
                true => (quote!(#name: &[usize]), quote!(#name)),
                false => (quote!(#name: usize), quote!(&[#name][..])),
            }
        });
        let (parameters, slices): (Vec<_>, Vec<_>) = slots.unzip();
        (parameters, quote!(&[#(#slices),*].concat()))
    }

    /// The parameters for the result types that the definition does not settle, and the slice of all of them.
    fn result_parameters(&self) -> (Vec<TokenStream>, TokenStream) {
        if let Some(sources) = self.result_types {
            let types = sources.iter().map(|source| self.result_type(*source));
            return (Vec::new(), quote!(&[#(#types),*]));
        }
        if self.op.results.iter().any(|slot| slot.arity != Arity::One) {
            return (
                vec![quote!(result_types: &[rt::Type])],
                quote!(result_types),
            );
        }
        let mut scope = self.scope.clone();
        let names: Vec<_> = self
            .results
            .iter()
            .map(|name| scope.claim(&format!("{name}_type")))
            .collect();
        (
            names.iter().map(|name| quote!(#name: rt::Type)).collect(),
            quote!(&[#(#names),*]),
        )
    }

    fn result_type(&self, source: ResultType) -> TokenStream {
        match source {
            ResultType::Built(function) => {
                let build = snippet::path(&self.set.library, function);
                quote!(#build()?)
            }
            ResultType::Argument(Argument::Operand(slot)) => {
                let name = &self.operands[slot];
                match self.op.operands[slot].arity {
                    Arity::One => quote!(rewriter.value_type(#name)),
                    Arity::Optional => quote!(rewriter.value_type(#name?)),
                    Arity::Variadic => quote!(rewriter.value_type(*#name.first()?)),
                }
            }
            ResultType::Argument(Argument::Attribute(slot)) => {
                let (_, stored) = self.attribute_parameter(slot);
                quote!(#stored.and_then(|it| it.as_type().or(it.ty()))?)
            }
        }
    }

    /// A builder's parameter, and the optional attribute that it gives.
    fn attribute_parameter(&self, index: usize) -> (TokenStream, TokenStream) {
        let (name, slot) = (&self.attributes[index], &self.op.attributes[index]);
        if slot.plain == Some(PlainValue::Unit) {
            return (quote!(#name: bool), quote!(#name.then(rt::Attr::unit)));
        }
        let ty = self.attribute_type(slot, quote!(&str));
        let (parameter, value) = match slot.required {
            true => (quote!(#name: #ty), optional(Some(name))),
            false => (quote!(#name: Option<#ty>), quote!(#name)),
        };
        let (list, index) = (&self.constant, number(index));
        (
            parameter,
            quote!(rt::api::typed::stored(&attributes::#list[#index], #value)?),
        )
    }
}

/// The declaration of a view's field, and its value. `side` is `operand` or `result`.
fn value_field(
    name: &Ident,
    slot: &ValueSlot,
    index: usize,
    side: &str,
) -> (TokenStream, TokenStream) {
    let (ty, method) = match slot.arity {
        Arity::One => (quote!(I::Value), format_ident!("{side}")),
        Arity::Optional => (quote!(Option<I::Value>), format_ident!("optional_{side}")),
        Arity::Variadic => (
            quote!(rt::SmallVec<[I::Value; 4]>),
            format_ident!("{side}s"),
        ),
    };
    let index = number(index);
    (quote!(#name: #ty), quote!(#name: reader.#method(#index)))
}

/// A builder's parameter, and the slice of its values.
fn operand_parameter(name: &Ident, arity: Arity) -> (TokenStream, TokenStream) {
    match arity {
        Arity::One => (quote!(#name: I::Value), quote!(&[#name])),
        Arity::Optional => (quote!(#name: Option<I::Value>), quote!(#name.as_slice())),
        Arity::Variadic => (quote!(#name: &[I::Value]), quote!(#name)),
    }
}

fn enumeration(name: &Ident, definition: &EnumDefinition, attribute: &TokenStream) -> TokenStream {
    let doc = docs::line(&match definition.summary.as_str() {
        "" => format!(
            "The C++ {}.",
            docs::code(&CppName::to_string(&definition.class))
        ),
        summary => docs::plain(summary),
    });
    let (declaration, from_number, number) =
        match definition.flags.is_some() || definition.cases.is_empty() {
            true => (
                flag_set(name, definition),
                quote!(
                    Self::ATTRIBUTE
                        .definition
                        .allows(number)
                        .then_some(Self(number))
                ),
                quote!(self.0),
            ),
            false => {
                let (declaration, arms) = cases(name, definition);
                (
                    declaration,
                    quote!(Some(match number { #arms _ => return None })),
                    quote!(self as u64),
                )
            }
        };
    quote! {
        #doc
        #declaration

        impl rt::Enum for #name {
            const ATTRIBUTE: rt::EnumAttr = #attribute;
            fn from_number(number: u64) -> Option<Self> { #from_number }
            fn number(self) -> u64 { #number }
        }
    }
}

fn flag_set(name: &Ident, definition: &EnumDefinition) -> TokenStream {
    let mut scope = Scope::reserving(&[]);
    let flags = definition.cases.iter().map(|case| {
        let (flag, bits) = (
            scope.claim_constant(&case.symbol),
            Literal::u64_unsuffixed(case.value),
        );
        quote!(pub const #flag: Self = Self(#bits);)
    });
    quote! {
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct #name(u64);

        impl #name { #(#flags)* }

        rt::flag_set!(#name);
    }
}

/// The enum, and the arms that turn a number into its case. A second name for a number is a constant.
fn cases(name: &Ident, definition: &EnumDefinition) -> (TokenStream, TokenStream) {
    let (mut scope, mut firsts) = (TypeScope::of_variants(), FxHashMap::default());
    let (mut variants, mut aliases, mut arms) = (Vec::new(), Vec::new(), TokenStream::new());
    for case in &definition.cases {
        let variant = scope.claim(&case.symbol.to_upper_camel_case());
        let value = Literal::u64_unsuffixed(case.value);
        let first = firsts.entry(case.value).or_insert_with(|| variant.clone());
        if *first == variant {
            variants.push(quote!(#variant = #value));
            arms.extend(quote!(#value => Self::#variant,));
        } else {
            aliases.push(quote!(pub const #variant: Self = Self::#first;));
        }
    }
    let aliases = (!aliases.is_empty())
        .then(|| quote!(#[allow(non_upper_case_globals)] impl #name { #(#aliases)* }));
    let declaration = quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u64)]
        pub enum #name { #(#variants),* }

        #aliases
    };
    (declaration, arms)
}
