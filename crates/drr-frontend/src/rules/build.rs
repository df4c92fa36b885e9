//! Lowers a pattern that builds an op, and finds the op's result types.

use super::fit::{are_disjoint, convert, required};
use super::numbers::bare_number;
use super::result::{Made, Want};
use super::symbols::{Binding, describe, item, slot_type, split_index};
use super::syntax::{Head, count, named, span_of};
use super::{Checked, Known, Lowering, all};
use crate::model::{Action, Argument, Arity, OpId, OpSlot, Place, Term, TermKind};
use crate::ods::{self, Op, TypeSource};
use crate::snippet::{Placeholder, Ty};
use drr_tablegen::{Dag, DagArg, Diagnostic, Span};

impl<'r> Lowering<'_, '_, 'r> {
    pub(super) fn build(&mut self, dag: Dag<'r>, kind: OpId, want: Want<'r>) -> Checked<Made> {
        let op = self.context.ops.get(kind);
        let definition = &op.definition;
        let span = dag.operator().span();
        let call = self.split_directives(dag)?;
        self.expect_argument_count(dag, op, call.arguments.len())?;
        let symbol = named(dag.name());
        let picked = symbol.and_then(|symbol| split_index(symbol.text).1);
        let replaces = want
            .replaces
            .filter(|_| picked.is_none() || definition.results.len() == 1);
        if let Some(types) = call
            .return_type
            .filter(|_| want.replaces.is_some() && picked.is_none())
        {
            let message = "an op that replaces the root takes the root's types, so it cannot have a `returnType`";
            return self.fail(Diagnostic::error(
                "misplaced-directive",
                message,
                types.operator().span(),
            ));
        }

        let result_type = self.result_origin(op, &call, want.place_type.as_ref());
        let wants = (definition.arguments.iter().zip(&call.arguments)).map(|(&slot, &argument)| {
            let place_type = self.argument_origin(op, &call, slot, result_type.as_ref());
            (
                argument,
                Want {
                    place_type,
                    ..Want::argument(op, slot)
                },
            )
        });
        let arguments = self.arguments(&wants.collect::<Vec<_>>())?;
        let location = self.location(call.location, span)?;
        let successors = call.successors.map(|dag| self.picked_successors(op, dag));
        let successors = successors.transpose()?;
        let needs_builder = op.has_own_builders() && !self.all_fit(op, &arguments);
        let types = match needs_builder {
            true => Ok(None),
            false => self.result_types(op, &arguments, call.return_type, replaces, span),
        };
        let has_inference = op.has_own_builders() || op.has_trait("InferTypeOpInterface");
        // An op that is given a bare number, or one from Rust, has the type that the number took.
        let is_number = |(slot, argument): (&Argument, &DagArg<'r>)| {
            let head = argument
                .value
                .as_dag()
                .map_or(argument.value, Dag::operator);
            let is_rust = head.as_def().is_some_and(|it| it.is_a("RustCall"));
            matches!(slot, Argument::Attribute(_))
                && (bare_number(argument).is_some() || (is_rust && !has_inference))
        };
        let has_number = definition
            .arguments
            .iter()
            .zip(&call.arguments)
            .any(is_number);
        let types = match (types, result_type) {
            (Ok(None), Some(origin)) if has_number && !needs_builder => {
                let parts = vec![self.origin_type(&origin, span)?.term];
                Ok(Some(Term {
                    kind: TermKind::Join(parts),
                    ty: Ty::Type.list(),
                }))
            }
            (types, _) => types,
        };
        let implied = match needs_builder {
            true => Vec::new(),
            false => self.agree_on_types(op, &arguments),
        };
        let action = match types {
            Ok(None) if has_inference => {
                self.by_helper(kind, location, arguments, needs_builder, span)?
            }
            _ => {
                let slots = self.fill_slots(op, arguments);
                let types = types?
                    .map_or_else(|| self.unknown_types(op, want.replaces.is_some(), span), Ok);
                let ((operands, attributes), types) = (slots?, types?);
                self.check_regions(op, symbol.is_some(), successors.is_some(), span)?;
                Action::Build {
                    kind,
                    location,
                    operands,
                    attributes,
                    types,
                }
            }
        };
        let mut known = self.known_results(op, &action);
        for (known, implied) in known.iter_mut().zip(implied) {
            if let Some((known, implied)) = known.as_mut().zip(implied) {
                known.take_in(implied);
            }
        }
        let mnemonic = definition.name.rsplit('.').next().unwrap_or_default();
        let whole = self.step(mnemonic, action, Ty::Op, span);
        let step = self.rewrite.steps.len() - 1;
        self.rewrite.steps[step].successors = successors;
        if matches!(
            self.rewrite.steps[step].action,
            Action::BuildByHelper { .. }
        ) {
            self.cite_last_step(&format!("the builder of {}", definition.def_name));
        }

        let mut index = (definition.results.len() == 1).then_some(0);
        if let Some(symbol) = symbol {
            index = self.result_index(symbol, kind, picked)?;
            self.name_last_step(split_index(symbol.text).0);
            self.bind(symbol, Binding::BuiltOp(step, kind, known.clone()))?;
        }
        Ok(match want.keeps_op && picked.is_none() {
            true => Made {
                class: Some(op.definition.cpp_class.to_string()),
                ..Made::new(whole, dag.span())
            },
            false => self.built_results(step, kind, index, &known, dag.span()),
        })
    }

    /// One result of a new op, or else all of them, or else the op itself.
    pub(super) fn built_results(
        &self,
        step: usize,
        kind: OpId,
        index: Option<usize>,
        known: &[Option<Known>],
        span: Span,
    ) -> Made {
        let op = self.context.ops.get(kind);
        let results = &op.definition.results;
        let result = |index: usize| Term {
            kind: TermKind::Result(step, kind, index),
            ty: slot_type(results[index].arity),
        };
        match index {
            Some(index) => Made {
                known: known[index].clone(),
                ..Made::new(result(index), span)
            },
            None if results.is_empty() => Made {
                class: Some(op.definition.cpp_class.to_string()),
                ..Made::new(
                    Term {
                        kind: TermKind::Step(step),
                        ty: Ty::Op,
                    },
                    span,
                )
            },
            None => Made::new(
                Term {
                    kind: TermKind::Join((0..results.len()).map(result).collect()),
                    ty: Ty::Value.list(),
                },
                span,
            ),
        }
    }

    /// What each result can be: its declared constraint, or the type that it copies if that says more.
    fn known_results(&mut self, op: &Op<'r>, action: &Action) -> Vec<Option<Known>> {
        let copied = |this: &Self, index: usize| {
            let Action::Build { types, .. } = action else {
                return None;
            };
            let source = types
                .children()
                .get(index)
                .filter(|_| types.children().len() == op.results.len())?;
            match (&source.kind, &source.children().first()?.kind) {
                (TermKind::TypeOf(_), TermKind::Input(input))
                    if !this.is_root_result(this.inputs[*input]) =>
                {
                    this.facts.get(&this.inputs[*input]).cloned()
                }
                _ => None,
            }
        };
        let known = |(index, result): (usize, &ods::Declared<'r>)| {
            let declared = self.known(result.constraint, result.span);
            Some(
                copied(self, index)
                    .filter(|copied| copied.cells.is_within(declared.cells))
                    .unwrap_or(declared),
            )
        };
        op.results.iter().enumerate().map(known).collect()
    }

    /// Whether the default builder takes these arguments as they are.
    fn all_fit(&mut self, op: &Op<'r>, arguments: &[Made]) -> bool {
        op.definition
            .arguments
            .iter()
            .zip(arguments)
            .all(|(&slot, made)| {
                let declared = op.declared(slot);
                let needed = self.known(declared.constraint, declared.span);
                let is_other_attribute = matches!(slot, Argument::Attribute(_))
                    && made
                        .known
                        .as_ref()
                        .is_some_and(|known| are_disjoint(known, &needed));
                let wanted = Want::argument(op, slot).ty.unwrap_or(Ty::Unit);
                convert(made.term.clone(), &wanted).is_some() && !is_other_attribute
            })
    }

    /// The operands and the attributes, with those left out as absent.
    fn fill_slots(&mut self, op: &Op<'r>, arguments: Vec<Made>) -> Checked<(Vec<Term>, Vec<Term>)> {
        let definition = &op.definition;
        let mut given = arguments.into_iter();
        let terms = definition.arguments.iter().map(|&slot| {
            let ty = Want::argument(op, slot).ty.unwrap_or(Ty::Unit);
            let Some(made) = given.next() else {
                return Ok(Term {
                    kind: TermKind::Absent,
                    ty,
                });
            };
            let declared = op.declared(slot);
            let target = match definition.argument_name(slot) {
                "" => format!("this operand of `{}`", definition.def_name),
                name => format!("`{name}` of `{}`", definition.def_name),
            };
            let term = match slot {
                Argument::Operand(_) => {
                    self.fit_operand(made.clone(), &ty, &target, Some(declared.span))?
                }
                Argument::Attribute(index) if definition.attributes[index].required => {
                    let term = self.fit(made.clone(), &Ty::Attr, &target, Some(declared.span))?;
                    Term {
                        kind: TermKind::Present(Box::new(term)),
                        ty,
                    }
                }
                Argument::Attribute(_) => {
                    self.fit(made.clone(), &ty, &target, Some(declared.span))?
                }
            };
            let needed = self.known(declared.constraint, declared.span);
            self.warn_unless_compatible(&made, Some(needed), &target);
            Ok(term)
        });
        Ok(all(terms)?
            .into_iter()
            .partition(|term| *item(&term.ty) == Ty::Value))
    }

    /// `as_given` passes arguments that only one of the op's own builders can take.
    fn by_helper(
        &mut self,
        kind: OpId,
        location: Term,
        mut arguments: Vec<Made>,
        as_given: bool,
        span: Span,
    ) -> Checked<Action> {
        let op = self.context.ops.get(kind);
        let definition = &op.definition;
        if !as_given {
            // With the op's own parameter types, one helper serves every rule that builds it.
            let (operands, attributes) = self.fill_slots(op, arguments)?;
            let argument = |&slot: &Argument| match slot {
                Argument::Operand(index) => operands[index].clone(),
                Argument::Attribute(index) if definition.attributes[index].required => {
                    required(attributes[index].clone())
                }
                Argument::Attribute(index) => attributes[index].clone(),
            };
            arguments = definition
                .arguments
                .iter()
                .map(|slot| Made::new(argument(slot), span))
                .collect();
        }
        let param = |(index, (made, &slot)): (usize, (&Made, &Argument))| {
            let name = Some(definition.argument_name(slot))
                .filter(|name| !name.is_empty())
                .map(str::to_owned);
            crate::snippet::Param {
                name,
                class: None,
                ..made.param(Placeholder::Index(index))
            }
        };
        let mut params = vec![Made::new(location.clone(), span).param(Placeholder::Loc)];
        params.extend(
            arguments
                .iter()
                .zip(&definition.arguments)
                .enumerate()
                .map(param),
        );
        let function = self.context.snippets.op_builder(op.record, params, span);
        let arguments = [location]
            .into_iter()
            .chain(arguments.into_iter().map(|made| made.term))
            .collect();
        Ok(Action::BuildByHelper {
            kind,
            function,
            arguments,
        })
    }

    /// The list of result types, if anything but a helper can give it.
    fn result_types(
        &mut self,
        op: &Op<'r>,
        arguments: &[Made],
        directive: Option<Dag<'r>>,
        replaces: Option<(OpId, usize)>,
        span: Span,
    ) -> Checked<Option<Term>> {
        let parts = if let Some(directive) = directive {
            self.listed_types(op, directive)?
        } else if let Some((root, first)) = replaces.filter(|_| op.type_of_all_results().is_none())
        {
            let root_op = self.place(Place::Root);
            let replaced = (first..first + op.results.len()).map(|index| {
                let result = self.matched_result(OpSlot {
                    op: root_op,
                    kind: root,
                    index,
                });
                type_of(self.input(result.place, &format!("replaced{index}"), result.ty))
            });
            replaced.collect()
        } else {
            let Some(sources) = ods::infer_result_types(op) else {
                return Ok(None);
            };
            match all(sources
                .iter()
                .map(|source| self.inferred_type(op, source, arguments, span)))?
            .into_iter()
            .collect()
            {
                Some(types) => types,
                None => {
                    return Ok(Some(Term {
                        kind: TermKind::Join(Vec::new()),
                        ty: Ty::Type.list(),
                    }));
                }
            }
        };
        Ok(Some(Term {
            kind: TermKind::Join(parts),
            ty: Ty::Type.list(),
        }))
    }

    /// `None` if the argument that should give the type does not fit its slot, which is reported with the slots.
    fn inferred_type(
        &mut self,
        op: &Op<'r>,
        source: &TypeSource<'r>,
        arguments: &[Made],
        span: Span,
    ) -> Checked<Option<Term>> {
        let (owner, code, input) = match source {
            TypeSource::Built(owner, code) => (*owner, *code, None),
            TypeSource::Transformed(owner, code, input) => {
                match self.inferred_type(op, input, arguments, span)? {
                    Some(input) => (*owner, *code, Some(input)),
                    None => return Ok(None),
                }
            }
            TypeSource::Argument(slot) => {
                let given = op
                    .definition
                    .arguments
                    .iter()
                    .zip(arguments)
                    .find(|(known, _)| *known == slot);
                let Some(term) = given.map(|(_, made)| made.term.clone()) else {
                    return Ok(None);
                };
                let one = if *item(&term.ty) == term.ty {
                    term
                } else {
                    required(term)
                };
                match (slot, &one.ty) {
                    (Argument::Operand(_), Ty::Value) => return Ok(Some(type_of(one))),
                    (Argument::Attribute(_), Ty::Attr) => (op.record, TYPE_OF_ATTRIBUTE, Some(one)),
                    _ => return Ok(None),
                }
            }
        };
        let inputs = input
            .into_iter()
            .map(|term| (Placeholder::SelfRef, Made::new(term, span)))
            .collect();
        let made = self.snippet(owner, code, inputs, None, &Want::of(Ty::Type), span)?;
        self.name_last_step("ty");
        Ok(Some(made.term))
    }

    fn listed_types(&mut self, op: &Op<'r>, directive: Dag<'r>) -> Checked<Vec<Term>> {
        let results = &op.definition.results;
        let given = directive.args().len();
        let is_fixed = results.iter().all(|result| result.arity == Arity::One);
        let least = results
            .iter()
            .filter(|result| result.arity == Arity::One)
            .count();
        if given < least || (is_fixed && given > least) {
            let (name, results) = (&op.definition.def_name, count(least, "result"));
            let message = format!(
                "`{name}` has {results}, but `returnType` lists {}",
                count(given, "type")
            );
            return self.fail(
                Diagnostic::error("directive-arguments", message, directive.span())
                    .label(op.definition.span, "defined here"),
            );
        }
        let types = directive.args().enumerate().map(|(index, argument)| {
            let made = self.listed_type(&argument, is_fixed)?;
            if is_fixed {
                let needed = self.known(op.results[index].constraint, op.results[index].span);
                self.warn_unless_compatible(
                    &made,
                    Some(needed),
                    &format!("the result of `{}`", op.definition.def_name),
                );
            }
            Ok(made.term)
        });
        all(types)
    }

    pub(super) fn listed_type(&mut self, argument: &DagArg<'r>, is_single: bool) -> Checked<Made> {
        let span = span_of(argument);
        let one_type = Want::of(Ty::Type);
        if let Some(code) = argument.value.as_str() {
            return self.snippet(self.record, code, Vec::new(), None, &one_type, span);
        }
        if let Some(dag) = argument.value.as_dag() {
            return match self.head(dag)? {
                Head::Native(_) => {
                    let made = self.pattern(dag, one_type)?;
                    Ok(Made::new(
                        self.fit(made, &Ty::Type, "`returnType`", None)?,
                        span,
                    ))
                }
                _ => self.fail(Diagnostic::error(
                    "directive-arguments",
                    "only a `NativeCodeCall` can be nested in `returnType`",
                    span,
                )),
            };
        }
        let made = self
            .arguments(&[(*argument, Want::of(Ty::Value))])?
            .remove(0);
        let term = match &made.term.ty {
            Ty::Type => made.term.clone(),
            ty if *item(ty) == Ty::Value && (*ty == Ty::Value || !is_single) => {
                type_of(made.term.clone())
            }
            ty if *item(ty) == Ty::Attr => {
                let attribute = convert(made.term.clone(), &Ty::Attr).unwrap_or(made.term);
                let inputs = vec![(Placeholder::SelfRef, Made::new(attribute, span))];
                return self.snippet(
                    self.record,
                    "::llvm::cast<::mlir::TypedAttr>($_self).getType()",
                    inputs,
                    None,
                    &one_type,
                    span,
                );
            }
            ty if *ty == Ty::Value.nullable() => {
                type_of(self.fit(made.clone(), &Ty::Value, "`returnType`", None)?)
            }
            ty => {
                let message = format!(
                    "this is {}, but `returnType` takes the type of one value",
                    describe(ty)
                );
                return self.fail(self.at_binding(
                    Diagnostic::error("value-count", message, span),
                    made.symbol.as_deref(),
                ));
            }
        };
        Ok(Made { term, ..made })
    }

    fn unknown_types(&mut self, op: &Op<'r>, is_replacement: bool, span: Span) -> Checked<Term> {
        let message = format!(
            "nothing gives the result types of this `{}`",
            op.definition.def_name
        );
        let reason = match is_replacement {
            true => {
                "it has no trait that settles them, and replaces the root with only one of its results"
            }
            false => "it has no trait that settles them, and does not replace the root",
        };
        let error = Diagnostic::error("unknown-result-type", message, span)
            .label(op.definition.span, reason);
        self.fail(error.note("add `(returnType $value)` after its arguments"))
    }

    fn root_successors(&self) -> Option<usize> {
        let &(_, root) = self.matched_ops.first()?;
        self.context.ops.get(root).definition.successors
    }

    /// The indices in `(successor 1, 0)`.
    fn picked_successors(&mut self, op: &Op<'r>, dag: Dag<'r>) -> Checked<Vec<usize>> {
        let available = self.root_successors();
        let index = |argument: DagArg<'r>| {
            let index = argument
                .value
                .as_int()
                .and_then(|index| usize::try_from(index).ok());
            index
                .filter(|&index| available.is_none_or(|count| index < count))
                .ok_or(span_of(&argument))
        };
        let (message, span) = match (
            dag.args().map(index).collect::<Result<Vec<_>, _>>(),
            op.definition.successors,
        ) {
            (Err(span), _) => {
                let has =
                    available.map(|given| format!(", which has {}", count(given, "successor")));
                (
                    format!(
                        "`successor` takes indices, from 0, of the successors of the root{}",
                        has.unwrap_or_default()
                    ),
                    span,
                )
            }
            (Ok(indices), Some(needed)) if needed != indices.len() => {
                let (name, needed) = (&op.definition.def_name, count(needed, "successor"));
                (
                    format!("`{name}` has {needed}, but this lists {}", indices.len()),
                    dag.span(),
                )
            }
            (Ok(indices), _) => return Ok(indices),
        };
        self.fail(Diagnostic::error("directive-arguments", message, span))
    }

    /// Checks that a new op can get the successors and the blocks that it needs.
    fn check_regions(
        &mut self,
        op: &Op<'r>,
        is_named: bool,
        has_picked: bool,
        span: Span,
    ) -> Checked<()> {
        let mut regions = op.definition.region_slots.iter();
        let definition = &op.definition;
        if let Some((needed, given)) = definition.successors.zip(self.root_successors())
            && needed > 0
            && needed != given
            && !has_picked
        {
            let (name, needed) = (&definition.def_name, count(needed, "successor"));
            let message = format!("`{name}` needs {needed}, but the root has {given}");
            let error = Diagnostic::error("incomplete-op", message, span)
                .label(definition.span, "declared here");
            return self.fail(match given {
                0 => error,
                _ => error.note("pick among the root's by their indices, as in `(successor 0)` after the arguments"),
            });
        }
        // A snippet that is given the op may move blocks into it, and the run verifies that one did.
        let Some(place) = regions
            .find(|region| region.min_blocks > 0 && !is_named)
            .map(|region| region.span)
        else {
            return Ok(());
        };
        let message = format!(
            "`{}` needs a region with a body, which a rule cannot give it",
            op.definition.def_name
        );
        match op.has_own_builders() {
            true => self.diagnostics.push(
                Diagnostic::warning("incomplete-op", message, span).label(place, "declared here"),
            ),
            false => {
                return self.fail(
                    Diagnostic::error("incomplete-op", message, span).label(place, "declared here"),
                );
            }
        }
        Ok(())
    }
}

const TYPE_OF_ATTRIBUTE: &str = "::llvm::isa<::mlir::TypeAttr>($_self) ? ::llvm::cast<::mlir::TypeAttr>($_self).getValue() \
    : ::llvm::cast<::mlir::TypedAttr>($_self).getType()";

fn type_of(values: Term) -> Term {
    let ty = if values.ty == Ty::Value {
        Ty::Type
    } else {
        Ty::Type.list()
    };
    Term {
        kind: TermKind::TypeOf(Box::new(values)),
        ty,
    }
}
