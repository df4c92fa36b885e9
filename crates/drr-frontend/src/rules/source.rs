//! Lowers the source pattern to tests, and binds its names.

use super::symbols::{Binding, Found, describe, item, slot_type, split_index};
use super::syntax::{Directive, Head, count, directive, named, span_of};
use super::{Checked, Lowering, Reported, all};
use crate::model::{Argument, Arity, OpId, OpSlot, Place, PlaceId, Test};
use crate::ods::{Constraint, Declared};
use crate::snippet::{Param, Placeholder, Request, Role, Ty};
use drr_tablegen::{Dag, DagArg, Diagnostic, Record, Span, Symbol};

/// A matched operand or attribute, with what messages say of it.
#[derive(Clone)]
pub(super) struct Subject<'r> {
    pub(super) found: Found,
    /// Such as "`lhs` of kit.mix".
    pub(super) label: String,
    pub(super) declared: Option<Declared<'r>>,
}

/// Names on operands and attributes wait until every op has its name, since they may refer to one.
type Leaves<'r> = Vec<(Symbol<'r>, Found)>;

impl<'r> Lowering<'_, '_, 'r> {
    pub(super) fn source_pattern(&mut self, dag: Dag<'r>) -> Checked<OpId> {
        let mut leaves = Vec::new();
        let root = match self.head(dag) {
            Ok(Head::Op(kind)) => {
                let root = self.place(Place::Root);
                self.matched_ops.push((root, kind));
                self.match_op(dag, root, kind, &mut leaves).map(|()| kind)
            }
            Ok(Head::Directive(directive)) => self.misplaced(dag, directive),
            Ok(Head::Native(_)) => self.fail(Diagnostic::error(
                "not-a-pattern",
                "a source pattern must start with an op",
                dag.operator().span(),
            )),
            Err(reported) => Err(reported),
        };
        let bound = all(leaves
            .into_iter()
            .map(|(symbol, found)| self.bind_leaf(symbol, found)));
        if root.is_err() || bound.is_err() {
            self.poison(dag);
        }
        bound.and(root)
    }

    fn match_op(
        &mut self,
        dag: Dag<'r>,
        op: PlaceId,
        kind: OpId,
        leaves: &mut Leaves<'r>,
    ) -> Checked<()> {
        let definition = self.context.ops.get(kind);
        for (index, &declared) in definition.results.iter().enumerate() {
            let place = self.place(Place::Result(OpSlot { op, kind, index }));
            self.declare(place, declared);
        }
        let name = named(dag.name()).map_or(Ok(()), |symbol| self.bind_op(symbol, op, kind));
        let arguments = self.ungroup(dag, kind)?;
        self.expect_argument_count(dag, definition, arguments.len())?;

        let slots = &definition.definition.arguments;
        let matched = all(arguments
            .iter()
            .map(|(position, argument)| match slots[*position] {
                Argument::Operand(index) => {
                    let subject = self.operand(OpSlot { op, kind, index });
                    self.match_operand(argument, subject, leaves)
                }
                Argument::Attribute(index) => {
                    self.match_attribute(argument, OpSlot { op, kind, index }, leaves)
                }
            }));
        let omitted = all(slots[arguments.len()..]
            .iter()
            .map(|&slot| self.match_omitted(op, kind, slot, dag.span())));
        name.and(matched).and(omitted).map(drop)
    }

    /// Each argument, with the position in the op that it matches once `either`s are opened and perhaps swapped.
    fn ungroup(&mut self, dag: Dag<'r>, kind: OpId) -> Checked<Vec<(usize, DagArg<'r>)>> {
        let mut arguments = Vec::new();
        for argument in dag.args() {
            let position = arguments.len();
            match argument
                .value
                .as_dag()
                .and_then(|inner| Some((inner, directive(inner)?)))
            {
                Some((either, Directive::Either)) => {
                    self.check_either(either, kind, position)?;
                    self.eithers_left -= 1;
                    let swap = usize::from(self.swaps >> self.eithers_left & 1 == 1);
                    arguments.extend(
                        [position + swap, position + 1 - swap]
                            .into_iter()
                            .zip(either.args()),
                    );
                }
                Some((inner, other)) if other != Directive::Variadic => {
                    return self.misplaced(inner, other);
                }
                _ => arguments.push((position, argument)),
            }
        }
        Ok(arguments)
    }

    fn check_either(&mut self, either: Dag<'r>, kind: OpId, position: usize) -> Checked<()> {
        self.expect_unnamed(either)?;
        if either.args().len() != 2 {
            let message = format!("`either` takes 2 operands, but has {}", either.args().len());
            return self.fail(Diagnostic::error(
                "directive-arguments",
                message,
                either.span(),
            ));
        }
        let op = self.context.ops.get(kind);
        let definition = &op.definition;
        let (problem, culprit) = match definition.arguments.get(position..position + 2) {
            Some(&[Argument::Operand(a), Argument::Operand(b)])
                if definition.operands[a].arity != definition.operands[b].arity =>
            {
                (
                    "`either` cannot swap operands that hold different numbers of values",
                    Argument::Operand(b),
                )
            }
            Some(
                &[attribute @ Argument::Attribute(_), _] | &[_, attribute @ Argument::Attribute(_)],
            ) => (
                "`either` swaps operands, but covers an attribute here",
                attribute,
            ),
            _ => return Ok(()),
        };
        let error = Diagnostic::error("directive-arguments", problem, either.span());
        self.fail(error.label(op.declared(culprit).span, "declared here"))
    }

    fn operand(&mut self, slot: OpSlot) -> Subject<'r> {
        let op = self.context.ops.get(slot.kind);
        let (operand, declared) = (&op.definition.operands[slot.index], op.operands[slot.index]);
        let place = self.place(Place::Operand(slot));
        self.declare(place, declared);
        let label = match operand.name.as_str() {
            "" => format!("operand {} of {}", slot.index, op.definition.name),
            name => format!("`{name}` of {}", op.definition.name),
        };
        Subject {
            found: Found {
                place,
                ty: slot_type(operand.arity),
                class: None,
            },
            label,
            declared: Some(declared),
        }
    }

    /// The attribute as an optional place. Its default is translated only now, when a rule can reach it.
    fn attribute(&mut self, slot: OpSlot) -> Checked<Subject<'r>> {
        let op = self.context.ops.get(slot.kind);
        let declared = op.attributes[slot.index];
        let default = Constraint(declared.constraint)
            .default_text()
            .map(|text| {
                self.context
                    .snippets
                    .constant(declared.constraint, text, declared.span)
            })
            .map(|outcome| self.translated(outcome))
            .transpose()?;
        let place = self.place(Place::Attribute(slot, default));
        self.declare(place, declared);
        let class = Constraint(declared.constraint)
            .storage_class()
            .map(str::to_owned);
        let label = format!(
            "`{}` of {}",
            op.definition.attributes[slot.index].name, op.definition.name
        );
        Ok(Subject {
            found: Found {
                place,
                ty: Ty::Attr.nullable(),
                class,
            },
            label,
            declared: Some(declared),
        })
    }

    /// Requires an optional subject to hold something, and gives that.
    pub(super) fn present(
        &mut self,
        subject: Subject<'r>,
        span: Span,
        is_formality: bool,
    ) -> Subject<'r> {
        let Ty::Nullable(content) = subject.found.ty else {
            return subject;
        };
        let holder = subject.found.place;
        self.require(
            Test::Present(holder),
            span,
            format!("{} to be present", subject.label),
        )
        .is_formality = is_formality;
        let place = self.place(Place::Content(holder));
        self.inherit(place, holder);
        Subject {
            found: Found {
                place,
                ty: *content,
                class: subject.found.class,
            },
            ..subject
        }
    }

    fn match_operand(
        &mut self,
        argument: &DagArg<'r>,
        subject: Subject<'r>,
        leaves: &mut Leaves<'r>,
    ) -> Checked<()> {
        let Some(dag) = argument.value.as_dag() else {
            return self.match_leaf(argument, subject, leaves);
        };
        self.expect_name_inside(argument)?;
        let head = self.head(dag)?;
        if let Head::Directive(directive) = head {
            return match directive {
                Directive::Variadic => self.match_items(dag, subject, leaves),
                _ => self.misplaced(dag, directive),
            };
        }
        if let Ty::List(_) = subject.found.ty {
            let message = format!(
                "{} is a list of values, but this pattern matches one",
                subject.label
            );
            let error = self.at_slot(
                Diagnostic::error("value-count", message, dag.span()),
                &subject,
            );
            return self.fail(error.note("match its items with `(variadic …)`"));
        }
        let subject = self.present(subject, dag.span(), false);
        match head {
            Head::Op(kind) => self.match_producer(dag, kind, &subject, leaves),
            Head::Native(call) => self.match_native(dag, call, subject, leaves),
            Head::Directive(_) => Err(Reported),
        }
    }

    fn match_producer(
        &mut self,
        dag: Dag<'r>,
        kind: OpId,
        subject: &Subject<'r>,
        leaves: &mut Leaves<'r>,
    ) -> Checked<()> {
        let definition = &self.context.ops.get(kind).definition;
        let (value, span) = (subject.found.place, dag.operator().span());
        if definition.results.is_empty() {
            let message = format!(
                "`{}` has no result, so it cannot define an operand",
                definition.def_name
            );
            return self.fail(
                Diagnostic::error("value-count", message, span)
                    .label(definition.span, "defined here"),
            );
        }
        self.require(
            Test::Producer(value, kind),
            span,
            format!("{} to come from {}", subject.label, definition.name),
        );
        let op = self.place(Place::Producer(value));
        self.match_op(dag, op, kind, leaves)?;
        self.matched_ops.push((op, kind));

        let picked =
            named(dag.name()).and_then(|symbol| Some((symbol, split_index(symbol.text).1?)));
        let Some(index) = picked
            .map(|(_, index)| index)
            .or((definition.results.len() == 1).then_some(0))
        else {
            return Ok(());
        };
        let result = self.matched_result(OpSlot { op, kind, index });
        self.share_facts(value, result.place, &subject.label, span);
        match picked {
            Some((symbol, _)) if definition.results.len() > 1 => {
                let wanted = format!(
                    "{} to be result {index} of {}",
                    subject.label, definition.name
                );
                self.require_equal(&result, &subject.found, symbol, wanted)
            }
            _ => Ok(()),
        }
    }

    fn match_items(
        &mut self,
        dag: Dag<'r>,
        subject: Subject<'r>,
        leaves: &mut Leaves<'r>,
    ) -> Checked<()> {
        if !matches!(subject.found.ty, Ty::List(_)) {
            let message = format!(
                "`variadic` matches a list, but {} is {}",
                subject.label,
                describe(&subject.found.ty)
            );
            return self.fail(self.at_slot(
                Diagnostic::error("value-count", message, dag.operator().span()),
                &subject,
            ));
        }
        let (whole, length) = (subject.found.place, dag.args().len());
        self.require(
            Test::Length(whole, length),
            dag.span(),
            format!("{} to have {}", subject.label, count(length, "value")),
        );
        leaves.extend(named(dag.name()).map(|symbol| (symbol, subject.found.clone())));
        let items = dag.args().enumerate().map(|(index, argument)| {
            let place = self.place(Place::Item(whole, index));
            self.inherit(place, whole);
            let found = Found {
                place,
                ty: Ty::Value,
                class: None,
            };
            let label = format!("item {index} of {}", subject.label);
            self.match_operand(
                &argument,
                Subject {
                    found,
                    label,
                    declared: subject.declared,
                },
                leaves,
            )
        });
        all(items).map(drop)
    }

    /// A `NativeCodeCall` takes the defining op as `$_self`, and fills its arguments.
    fn match_native(
        &mut self,
        dag: Dag<'r>,
        call: Record<'r>,
        subject: Subject<'r>,
        leaves: &mut Leaves<'r>,
    ) -> Checked<()> {
        self.expect_unnamed(dag)?;
        if let Some(nested) = dag.args().find_map(|argument| argument.value.as_dag()) {
            let message = "a `NativeCodeCall` in a source pattern takes only names and constraints";
            return self.fail(Diagnostic::error("not-a-pattern", message, nested.span()));
        }
        let code = call.string("expression").unwrap_or_default();
        let span = dag.operator().span();
        if !code.contains("$_self") {
            let message =
                "a `NativeCodeCall` in a source pattern must look at the defining op, `$_self`";
            return self
                .fail(self.at_definition(Diagnostic::error("not-a-pattern", message, span), call));
        }
        let output = |(index, argument): (usize, DagArg<'r>)| {
            let constraint = argument
                .value
                .as_def()
                .filter(|&record| super::constraints::constrains_attributes(record));
            Param {
                placeholder: Placeholder::Index(index),
                ty: if constraint.is_some() {
                    Ty::Attr
                } else {
                    Ty::Value
                },
                class: constraint
                    .and_then(|record| Constraint(record).property_class())
                    .map(str::to_owned),
                name: named(argument.name).map(|symbol| symbol.text.to_owned()),
            }
        };
        let outputs: Vec<_> = dag.args().enumerate().map(output).collect();
        let mut params = vec![Param {
            placeholder: Placeholder::SelfRef,
            ty: Ty::Op,
            class: None,
            name: None,
        }];
        params.extend(outputs.iter().cloned());
        let request = Request {
            code,
            owner: call,
            span,
            params,
            role: Role::Match(outputs.len()),
            slot: None,
        };
        let outcome = self.context.snippets.translate(request);
        let function = self.translated(outcome)?;

        let place = self.place(Place::OptionalProducer(subject.found.place));
        let label = format!("the op that defines {}", subject.label);
        let producer = Subject {
            found: Found {
                place,
                ty: Ty::Op.nullable(),
                class: None,
            },
            label,
            declared: None,
        };
        let producer = self.present(producer, span, false);
        let call_name = self.written(call);
        let wanted = format!("{} to pass {call_name}", producer.label);
        let test = self
            .require(Test::Native(function, producer.found.place), span, wanted)
            .test;
        let matched = dag.args().zip(outputs).enumerate().map(
            |(index, (argument, Param { ty, class, .. }))| {
                let found = Found {
                    place: self.place(Place::Output(test, index)),
                    ty,
                    class,
                };
                let label = format!("output {index} of {call_name}");
                self.match_leaf(
                    &argument,
                    Subject {
                        found,
                        label,
                        declared: None,
                    },
                    leaves,
                )
            },
        );
        all(matched).map(drop)
    }

    fn match_attribute(
        &mut self,
        argument: &DagArg<'r>,
        slot: OpSlot,
        leaves: &mut Leaves<'r>,
    ) -> Checked<()> {
        let op = self.context.ops.get(slot.kind);
        let declared = op.attributes[slot.index];
        if let Some(dag) = argument.value.as_dag() {
            let message = format!(
                "`${}` is an attribute, and only an operand can match a nested pattern",
                op.definition.attributes[slot.index].name
            );
            return self.fail(
                Diagnostic::error("kind-mismatch", message, dag.span())
                    .label(declared.span, "declared here"),
            );
        }
        let symbol = named(argument.name);
        if argument.value.is_unset()
            && !symbol.is_some_and(|symbol| self.survey.is_used(split_index(symbol.text).0))
        {
            // The name still counts for suggestions and editors, though nothing reads its place.
            let place = self.place(Place::Attribute(slot, None));
            self.declare(place, declared);
            leaves.extend(symbol.map(|symbol| {
                (
                    symbol,
                    Found {
                        place,
                        ty: Ty::Attr,
                        class: None,
                    },
                )
            }));
            return Ok(());
        }
        let mut subject = self.attribute(slot)?;
        if op.definition.attributes[slot.index].required
            || Constraint(declared.constraint).default_text().is_some()
        {
            subject = self.present(subject, span_of(argument), true);
        }
        self.match_leaf(argument, subject, leaves)
    }

    /// A rule that leaves an argument out knows nothing of it, so it matches only where the argument makes no difference.
    fn match_omitted(
        &mut self,
        op: PlaceId,
        kind: OpId,
        argument: Argument,
        span: Span,
    ) -> Checked<()> {
        let subject = match argument {
            Argument::Operand(index) => self.operand(OpSlot { op, kind, index }),
            Argument::Attribute(index) => self.attribute(OpSlot { op, kind, index })?,
        };
        let (place, label) = (subject.found.place, subject.label);
        match self.context.matchers.place(place) {
            Place::Attribute(_, Some(default)) => {
                let default = self.place(Place::Constant(default));
                self.require(
                    Test::Equal(place, default),
                    span,
                    format!("{label} to have its default"),
                )
            }
            _ => self.require(Test::Absent(place), span, format!("{label} to be absent")),
        };
        Ok(())
    }

    fn match_leaf(
        &mut self,
        argument: &DagArg<'r>,
        subject: Subject<'r>,
        leaves: &mut Leaves<'r>,
    ) -> Checked<()> {
        let found = match argument.value.is_unset() {
            true => subject.found,
            false => self.inline_constraint(argument, subject)?,
        };
        leaves.extend(named(argument.name).map(|symbol| (symbol, found)));
        Ok(())
    }

    fn bind_op(&mut self, symbol: Symbol<'r>, op: PlaceId, kind: OpId) -> Checked<()> {
        let (name, index) = split_index(symbol.text);
        self.result_index(symbol, kind, index)?;
        let Some(&(Binding::MatchedOp(first, first_kind), first_span)) = self.symbols.get(name)
        else {
            return self.bind(symbol, Binding::MatchedOp(op, kind));
        };
        self.note_use(symbol);
        if first_kind != kind || self.context.matchers.place(first) == Place::Root {
            let cause = Some((first_span, "first bound here".to_owned()));
            self.never_matches(
                &format!("`${name}` names two ops that cannot be the same"),
                symbol.span,
                cause,
            );
        }
        self.require(
            Test::Equal(first.min(op), first.max(op)),
            symbol.span,
            format!("both `${name}` to be the same op"),
        );
        Ok(())
    }

    fn bind_leaf(&mut self, symbol: Symbol<'r>, found: Found) -> Checked<()> {
        let (name, index) = split_index(symbol.text);
        if !self.symbols.contains_key(name) {
            return match index {
                None => self.bind(symbol, Binding::Found(found)),
                Some(_) => self.not_indexable(symbol),
            };
        }
        let first = self.found(symbol)?;
        self.require_equal(
            &first,
            &found,
            symbol,
            format!("both `${}` to be the same", symbol.text),
        )?;
        if found.ty == Ty::Value && self.is_root_result(first.place) {
            self.never_matches("an op cannot use its own result", symbol.span, None);
        }
        if found.ty == *item(&found.ty) {
            self.share_facts(first.place, found.place, &format!("`${name}`"), symbol.span);
            if let Some((binding @ Binding::Found(_), _)) =
                self.symbols.get_mut(name).filter(|_| first.ty != found.ty)
            {
                *binding = Binding::Found(found);
            }
        }
        Ok(())
    }

    fn require_equal(
        &mut self,
        first: &Found,
        second: &Found,
        symbol: Symbol<'r>,
        wanted: String,
    ) -> Checked<()> {
        let (a, b) = (first.place, second.place);
        let holds = |holder: &Ty, content: &Ty| holder != content && item(holder) == content;
        let picks_a_result = split_index(symbol.text).1.is_some();
        let test = match (&first.ty, &second.ty) {
            (x, y) if x == y => Test::Equal(a.min(b), a.max(b)),
            (x @ Ty::Nullable(_), y) if holds(x, y) => Test::Contains(a, b),
            (x, y @ Ty::Nullable(_)) if holds(y, x) => Test::Contains(b, a),
            (x @ Ty::List(_), y) if holds(x, y) && picks_a_result => Test::Contains(a, b),
            (x, y) => {
                let message = format!(
                    "`${}` is {} here, but {} where it is bound",
                    symbol.text,
                    describe(y),
                    describe(x)
                );
                return self.fail(self.at_binding(
                    Diagnostic::error("kind-mismatch", message, symbol.span),
                    Some(symbol.text),
                ));
            }
        };
        self.require(test, symbol.span, wanted);
        Ok(())
    }

    pub(super) fn is_root_result(&self, place: PlaceId) -> bool {
        let matchers = &self.context.matchers;
        let is_result = matches!(matchers.place(place), Place::Result(_) | Place::Results(_));
        is_result
            && matchers
                .parent(place)
                .is_some_and(|op| matchers.place(op) == Place::Root)
    }

    pub(super) fn at_slot(&self, diagnostic: Diagnostic, subject: &Subject<'r>) -> Diagnostic {
        subject
            .declared
            .iter()
            .fold(diagnostic, |diagnostic, declared| {
                diagnostic.label(declared.span, "declared here")
            })
    }

    pub(super) fn root_result_arity(&self, root: OpId, index: usize) -> Arity {
        self.context.ops.get(root).definition.results[index].arity
    }
}
