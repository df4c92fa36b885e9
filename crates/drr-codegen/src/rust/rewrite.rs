//! Translates the result side of a rule to one function.

use super::names::Scope;
use super::slots::{Side, Slot};
use super::{Emitter, number};
use crate::snippet::{self, docs};
use drr_frontend::model::{Action, OpId, Rule, Step, Term, TermKind};
use drr_frontend::snippet::{FunctionId, Ty};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

/// Clippy's default limit on parameters.
const MANY_PARAMETERS: usize = 7;

impl Emitter<'_> {
    pub(super) fn rewrite_needs_natives(&self, rule: &Rule) -> bool {
        rule.rewrite
            .functions()
            .any(|function| self.set.library.function(function).needs_helper())
    }

    pub(super) fn rewrite_function(&self, rule: &Rule, name: &Ident) -> TokenStream {
        let rewrite = &rule.rewrite;
        let (mut inputs_read, mut steps_read) = (
            vec![false; rewrite.inputs.len()],
            vec![false; rewrite.steps.len()],
        );
        for term in rewrite.terms() {
            match term.kind {
                TermKind::Input(input) => inputs_read[input] = true,
                TermKind::Step(step) | TermKind::Result(step, ..) => steps_read[step] = true,
                _ => {}
            }
        }
        let mut scope = Scope::new();
        let mut variable = |(hint, is_read): (&String, &bool)| {
            format_ident!("{}{}", if *is_read { "" } else { "_" }, scope.claim(hint))
        };
        let inputs: Vec<_> = rewrite
            .inputs
            .iter()
            .map(|(name, _)| name)
            .zip(&inputs_read)
            .map(&mut variable)
            .collect();
        let steps: Vec<_> = rewrite
            .steps
            .iter()
            .map(|step| &step.name)
            .zip(&steps_read)
            .map(&mut variable)
            .collect();
        let writer = Writer {
            emitter: self,
            inputs: &inputs,
            steps: &steps,
        };

        let statements =
            rewrite
                .steps
                .iter()
                .zip(&steps)
                .zip(&steps_read)
                .map(|((step, name), is_read)| {
                    let value = writer.action(step);
                    let pick = step.successors.as_ref().map(|indices| {
                        let indices = indices.iter().copied().map(number);
                        quote!(rewriter.pick_successors(&[#(#indices),*]);)
                    });
                    let binding = is_read.then(|| quote!(let #name =));
                    quote!(#pick #binding #value;)
                });
        let replacement = writer.slice_of(
            &rewrite
                .replacement
                .iter()
                .map(|(term, _)| term)
                .collect::<Vec<_>>(),
        );
        let replace = match rewrite.keeps_attributes {
            true => quote!(replace_root_keeping_attributes),
            false => quote!(replace_root),
        };
        let types = rewrite.inputs.iter().map(|(_, ty)| snippet::rust_type(ty));
        let natives = self
            .rewrite_needs_natives(rule)
            .then(|| quote!(natives: &impl Natives<I>,));
        let parameter_count = 1 + usize::from(natives.is_some()) + inputs.len();
        let allow = (parameter_count > MANY_PARAMETERS)
            .then(|| quote!(#[allow(clippy::too_many_arguments)]));
        let place = docs::code(&format!("{}:{}", rule.file, rule.line));
        let title = match rule.is_anonymous {
            true => format!("The rule at {place}."),
            false => format!("{}, at {place}.", docs::code(&rule.name)),
        };
        let comment = rule.comment.iter().map(|line| docs::plain(line));
        let doc = comment.chain([title]).map(|line| docs::line(&line));
        let capabilities = &self.capabilities;
        quote! {
            #(#doc)*
            #[inline(never)]
            #allow
            pub(super) fn #name<I: #capabilities>(rewriter: &mut rt::Rewriter<'_, I>, #natives #(#inputs: #types),*) -> Option<()> {
                #(#statements)*
                rewriter.#replace(#replacement)
            }
        }
    }
}

struct Writer<'a> {
    emitter: &'a Emitter<'a>,
    inputs: &'a [Ident],
    steps: &'a [Ident],
}

impl Writer<'_> {
    fn action(&self, step: &Step) -> TokenStream {
        match &step.action {
            Action::Build {
                kind,
                location,
                operands,
                attributes,
                types,
            } => {
                let (definition, location, types) = (
                    self.emitter.definition(*kind),
                    self.value(location),
                    self.slice_of(&[types]),
                );
                if let Some(attributes) = self.flat_attributes(*kind, attributes) {
                    let operands = self.slice_of(&operands.iter().collect::<Vec<_>>());
                    return quote!(rewriter.create(#definition.name.get(), #location, #operands, &[#(#attributes),*], #types)?);
                }
                let operands = operands.iter().map(|term| self.slice_of(&[term]));
                let attributes = attributes.iter().map(|term| self.value(term));
                quote!(rewriter.build(&#definition, #location, &[#(#operands),*], &[#(#attributes),*], #types)?)
            }
            Action::BuildByHelper {
                function,
                arguments,
                ..
            }
            | Action::Call(function, arguments) => {
                let call = self.call(*function, arguments);
                let blame = step.source.as_ref().map(|(text, line)| {
                    let line = number(*line);
                    quote!(.or_else(|| rewriter.failed(#text, #line)))
                });
                quote!(#call #blame?)
            }
            Action::OpLocation(ops) => {
                let ops = ops.iter().map(|op| self.value(op));
                quote!(rewriter.fused_location(&[#(#ops),*]))
            }
            Action::Location(parts, name) => {
                let parts = parts.iter().map(|part| self.value(part));
                match name {
                    Some(name) if parts.len() == 0 => quote!(rewriter.named_location(#name)),
                    Some(note) => quote!(rewriter.fuse_locations_with(&[#(#parts),*], #note)),
                    None => quote!(rewriter.fuse_locations(&[#(#parts),*])),
                }
            }
        }
    }

    /// The named attributes of a new op, if they are known now. That spares the runtime a pass over the definition.
    fn flat_attributes(&self, kind: OpId, attributes: &[Term]) -> Option<Vec<TokenStream>> {
        if self.emitter.set.op(kind).has_segments() {
            return None;
        }
        let given = attributes
            .iter()
            .enumerate()
            .filter(|(_, term)| term.kind != TermKind::Absent);
        let named = given.map(|(slot, term)| {
            let TermKind::Present(attribute) = &term.kind else {
                return None;
            };
            let (name, attribute) = (
                self.emitter.attribute_name(kind, slot),
                self.value(attribute),
            );
            Some(quote!((#name, #attribute)))
        });
        named.collect()
    }

    fn call(&self, function: FunctionId, arguments: &[Term]) -> TokenStream {
        let arguments: Vec<_> = arguments.iter().map(|term| self.argument(term)).collect();
        snippet::call(
            &self.emitter.set.library,
            function,
            quote!(rewriter),
            quote!(natives),
            &arguments,
        )
    }

    /// A term in the form that a parameter takes.
    fn argument(&self, term: &Term) -> TokenStream {
        match term.ty {
            Ty::List(_) => self.slice_of(&[term]),
            _ => self.value(term),
        }
    }

    /// A slice of the items in some terms.
    fn slice_of(&self, terms: &[&Term]) -> TokenStream {
        let mut parts = Vec::new();
        terms.iter().for_each(|term| flatten(term, &mut parts));
        if !parts
            .iter()
            .any(|part| matches!(part.ty, Ty::List(_) | Ty::Nullable(_)))
        {
            let items = parts.iter().map(|part| self.value(part));
            return quote!(&[#(#items),*]);
        }
        let slices: Vec<_> = parts
            .iter()
            .map(|part| {
                let value = self.value(part);
                match (&part.ty, &part.kind) {
                    (Ty::List(_), TermKind::Input(_)) => value,
                    (Ty::List(_), _) => quote!(&#value[..]),
                    (Ty::Nullable(_), _) => quote!(#value.as_slice()),
                    _ => quote!([#value].as_slice()),
                }
            })
            .collect();
        match &slices[..] {
            [slice] => slice.clone(),
            _ => quote!(&[#(#slices),*].concat()),
        }
    }

    fn value(&self, term: &Term) -> TokenStream {
        match &term.kind {
            TermKind::Input(input) => self.inputs[*input].to_token_stream(),
            TermKind::Step(step) => self.steps[*step].to_token_stream(),
            &TermKind::Result(step, kind, index) => self.emitter.read_slot(&Slot {
                side: Side::Result,
                op: &self.steps[step].to_token_stream(),
                kind,
                index,
            }),
            TermKind::Member(tuple, index) => {
                let (tuple, index) = (self.value(tuple), number(*index));
                quote!(#tuple.#index)
            }
            TermKind::Constant(function) => {
                let call = self.call(*function, &[]);
                quote!(#call?)
            }
            TermKind::TypeOf(values) if values.ty == Ty::Value => {
                let value = self.value(values);
                quote!(rewriter.value_type(#value))
            }
            TermKind::TypeOf(values) => {
                let values = self.slice_of(&[values]);
                quote!(rewriter.value_types(#values))
            }
            TermKind::LocationOf(subject) => {
                let (method, subject) = (
                    if subject.ty == Ty::Op {
                        quote!(location)
                    } else {
                        quote!(value_location)
                    },
                    self.value(subject),
                );
                quote!(rewriter.#method(#subject))
            }
            TermKind::Require(holder) if matches!(holder.ty, Ty::List(_)) => {
                let items = self.slice_of(&[holder]);
                quote!(*<[_]>::first(#items)?)
            }
            TermKind::Require(holder) => {
                let holder = self.value(holder);
                quote!(#holder?)
            }
            TermKind::Present(content) => {
                let content = self.value(content);
                quote!(Some(#content))
            }
            TermKind::Absent => quote!(None),
            TermKind::Join(_) => self.slice_of(&[term]),
        }
    }
}

/// The pieces of a list, without the wrappers that change nothing about its items.
fn flatten<'a>(term: &'a Term, parts: &mut Vec<&'a Term>) {
    match term.kind {
        TermKind::Join(_) | TermKind::Present(_) | TermKind::Absent => term
            .children()
            .iter()
            .for_each(|child| flatten(child, parts)),
        _ => parts.push(term),
    }
}
