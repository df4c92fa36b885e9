//! Lowers result patterns to steps, and decides which of them replace the root.

use super::numbers::{TypeOrigin, bare_number};
use super::rust::RustUse;
use super::symbols::{Binding, describe, slot_type, split_index};
use super::syntax::{Directive, Head, count, directive, named, operator_name, span_of};
use super::{Checked, Known, Lowering, Reported, all};
use crate::model::{Action, Argument, Arity, OpId, OpSlot, Place, Step, Term, TermKind};
use crate::ods::OpRecord;
use crate::ods::{Constraint, Op};
use crate::snippet::{Param, Placeholder, Request, Role, Ty};
use drr_tablegen::{Dag, DagArg, Diagnostic, Record, Span};

/// What a pattern or a name gives, with what checks and messages need to know of it.
#[derive(Clone)]
pub(super) struct Made {
    pub(super) term: Term,
    pub(super) span: Span,
    pub(super) symbol: Option<String>,
    /// Its C++ class, if that says more than its type.
    pub(super) class: Option<String>,
    pub(super) known: Option<Known>,
}

impl Made {
    pub(super) fn new(term: Term, span: Span) -> Made {
        Made {
            term,
            span,
            symbol: None,
            class: None,
            known: None,
        }
    }

    pub(super) fn param(&self, placeholder: Placeholder) -> Param {
        Param {
            placeholder,
            ty: self.term.ty.clone(),
            class: self.class.clone(),
            name: self.symbol.clone(),
        }
    }
}

/// What the surroundings of a pattern ask of it.
#[derive(Clone, Default)]
pub(super) struct Want<'r> {
    /// The type that a snippet's result is converted to.
    pub(super) ty: Option<Ty>,
    /// The attribute or property that the result goes into.
    pub(super) slot: Option<Record<'r>>,
    /// A builder that we cannot see may take any other type too.
    pub(super) is_lenient: bool,
    /// A snippet takes the result, and so sees an op where others see its results.
    pub(super) keeps_op: bool,
    /// The first of the root's results that the pattern replaces.
    pub(super) replaces: Option<(OpId, usize)>,
    /// The type that the value needs, or a number in this attribute.
    pub(super) place_type: Option<TypeOrigin<'r>>,
}

impl<'r> Want<'r> {
    pub(super) fn of(ty: Ty) -> Self {
        Want {
            ty: Some(ty),
            ..Want::default()
        }
    }

    pub(super) fn argument(op: &Op<'r>, argument: Argument) -> Self {
        let want = match argument {
            Argument::Operand(index) => Want::of(slot_type(op.definition.operands[index].arity)),
            Argument::Attribute(index) => Want {
                slot: Some(op.attributes[index].constraint),
                ..Want::of(Ty::Attr.nullable())
            },
        };
        Want {
            is_lenient: op.has_own_builders(),
            ..want
        }
    }
}

/// A pattern's arguments, and the directives that follow them.
pub(super) struct Call<'r> {
    pub(super) arguments: Vec<DagArg<'r>>,
    pub(super) location: Option<Dag<'r>>,
    pub(super) return_type: Option<Dag<'r>>,
    pub(super) successors: Option<Dag<'r>>,
}

impl<'r> Lowering<'_, '_, 'r> {
    /// `root` is `None` if the source pattern is too broken to tell.
    pub(super) fn result_patterns(&mut self, root: Option<OpId>) -> Checked<()> {
        let survey = self.survey;
        let root = root.ok_or(Reported)?;
        let offsets = self.replacement_offsets(root)?;
        let patterns = survey
            .results
            .iter()
            .zip(offsets)
            .chain(survey.supplemental.iter().zip(std::iter::repeat(None)));
        let lowered = patterns.map(|(&dag, offset)| match offset {
            Some(index) => self.replacement(dag, root, index),
            // A call whose result nothing reads is there for what it does.
            None if named(dag.name()).is_none() => self.pattern(dag, Want::of(Ty::Unit)).map(drop),
            None => self.pattern(dag, Want::default()).map(drop),
        });
        all(lowered).map(drop)
    }

    /// The last values replace the root's results. Gives, for each pattern that does, the first result that it replaces.
    fn replacement_offsets(&mut self, root: OpId) -> Checked<Vec<Option<usize>>> {
        let definition = &self.context.ops.get(root).definition;
        let patterns = &self.survey.results;
        let needed = definition.results.len();
        let mut offsets = vec![None; patterns.len()];
        let mut missing = needed;
        let too = |message: String, span| {
            Diagnostic::error("replacement-count", message, span)
                .label(definition.span, format!("has {}", count(needed, "result")))
        };
        for (&dag, offset) in patterns.iter().zip(&mut offsets).rev() {
            let values = self.value_count(dag)?;
            if values > missing && missing > 0 {
                let (name, left) = (&definition.def_name, count(missing, "result"));
                return self.fail(too(
                    format!(
                        "this gives {values} values, but would replace only {left} of `{name}`"
                    ),
                    dag.span(),
                ));
            }
            if values > 0 && missing > 0 {
                missing -= values;
                *offset = Some(missing);
            }
        }
        if missing > 0 {
            let span = patterns.last().map_or(self.record.span(), |dag| dag.span());
            let given = count(needed - missing, "value");
            return self.fail(too(
                format!(
                    "`{}` has {}, but the rule gives {given}",
                    definition.def_name,
                    count(needed, "result")
                ),
                span,
            ));
        }
        Ok(offsets)
    }

    fn value_count(&mut self, dag: Dag<'r>) -> Checked<usize> {
        if dag
            .name()
            .is_some_and(|symbol| split_index(symbol.text).1.is_some())
        {
            return Ok(1);
        }
        let record = dag.operator().as_def();
        match (
            record.and_then(|record| self.context.ops.find(record)),
            record.and_then(|record| record.int("numReturns")),
        ) {
            (Some(kind), _) => Ok(self.context.ops.get(kind).definition.results.len()),
            (_, Some(_)) => self.return_count(dag),
            _ => Ok(1),
        }
    }

    fn return_count(&mut self, dag: Dag<'r>) -> Checked<usize> {
        const MAX_RETURNS: usize = 64;
        let returns = dag
            .operator()
            .as_def()
            .and_then(|record| record.int("numReturns"))
            .unwrap_or(1);
        match usize::try_from(returns) {
            Ok(returns) if returns <= MAX_RETURNS => Ok(returns),
            _ => {
                let message =
                    format!("a `NativeCodeCall` gives 0 to {MAX_RETURNS} values, not {returns}");
                self.fail(Diagnostic::error(
                    "rule-too-large",
                    message,
                    dag.operator().span(),
                ))
            }
        }
    }

    fn replacement(&mut self, dag: Dag<'r>, root: OpId, index: usize) -> Checked<()> {
        let arity = self.root_result_arity(root, index);
        let values = self.value_count(dag)?;
        let made = self.pattern(
            dag,
            Want {
                replaces: Some((root, index)),
                place_type: (values == 1 && arity == Arity::One)
                    .then_some(TypeOrigin::Replaced(root, index)),
                ..Want::of(slot_type(arity))
            },
        )?;
        if values == 1 {
            let op = self.place(Place::Root);
            let result = self.place(Place::Result(OpSlot {
                op,
                kind: root,
                index,
            }));
            self.warn_unless_compatible(
                &made,
                self.facts.get(&result).cloned(),
                "the result that it replaces",
            );
        }
        // The length of a variadic operand is checked when the rule fires.
        let is_operand_list = matches!(made.term.kind, TermKind::Input(input)
            if matches!(self.context.matchers.place(self.inputs[input]), Place::Operand(_)));
        let is_one = values == 1
            && arity == Arity::One
            && !(is_operand_list && made.term.ty == Ty::Value.list());
        let is_variadic_result =
            matches!(made.term.kind, TermKind::Result(..)) && made.term.ty == Ty::Value.list();
        let ty = if is_one && !is_variadic_result {
            Ty::Value
        } else {
            Ty::Value.list()
        };
        let span = made.span;
        let term = self.fit_operand(made, &ty, "the replacement", None)?;
        self.rewrite.replacement.push((term, span));
        Ok(())
    }

    pub(super) fn pattern(&mut self, dag: Dag<'r>, want: Want<'r>) -> Checked<Made> {
        let made = self.head(dag).and_then(|head| match head {
            Head::Op(kind) => self.build(dag, kind, want),
            Head::Native(call) => self.call(dag, call, want),
            Head::Directive(Directive::ReplaceWithValue) => self.existing_value(dag),
            Head::Directive(Directive::Variadic)
                if want.ty == Some(Ty::Value.list()) || want.keeps_op =>
            {
                self.joined(dag)
            }
            Head::Directive(Directive::Variadic)
                if want.replaces.is_none()
                    && want.ty.as_ref().is_some_and(|ty| *ty != Ty::Unit) =>
            {
                let message =
                    "`variadic` gives a list of values, but this argument is not variadic";
                self.fail(Diagnostic::error(
                    "value-count",
                    message,
                    dag.operator().span(),
                ))
            }
            Head::Directive(directive) => self.misplaced(dag, directive),
        });
        if made.is_err() {
            self.poison_bindings(dag);
        }
        made
    }

    /// Unlike [`Lowering::poison`], leaves the names that the pattern only reads, so that each misuse is reported.
    fn poison_bindings(&mut self, dag: Dag<'r>) {
        if let Some(symbol) = dag.name() {
            self.symbols
                .entry(split_index(symbol.text).0)
                .or_insert((Binding::Poisoned, symbol.span));
        }
        dag.args()
            .filter_map(|argument| argument.value.as_dag())
            .for_each(|inner| self.poison_bindings(inner));
    }

    fn existing_value(&mut self, dag: Dag<'r>) -> Checked<Made> {
        self.expect_unnamed(dag)?;
        let mut names = dag.args().map(|argument| argument.name);
        match (names.next().flatten(), names.next()) {
            (Some(symbol), None) => self.made(symbol),
            _ => self.fail(Diagnostic::error(
                "directive-arguments",
                "`replaceWithValue` takes one name",
                dag.span(),
            )),
        }
    }

    fn joined(&mut self, dag: Dag<'r>) -> Checked<Made> {
        let items: Vec<_> = dag
            .args()
            .map(|argument| (argument, Want::of(Ty::Value)))
            .collect();
        let items = self.arguments(&items)?;
        let parts = all(items
            .into_iter()
            .map(|made| self.fit_operand(made, &Ty::Value.list(), "an item of `variadic`", None)))?;
        let made = Made::new(
            Term {
                kind: TermKind::Join(parts),
                ty: Ty::Value.list(),
            },
            dag.span(),
        );
        named(dag.name()).map_or(Ok(()), |symbol| {
            self.bind(symbol, Binding::Computed(Box::new(made.clone())))
        })?;
        Ok(made)
    }

    /// Nested patterns come first, as in MLIR, so an argument may name what a later one builds.
    pub(super) fn arguments(&mut self, arguments: &[(DagArg<'r>, Want<'r>)]) -> Checked<Vec<Made>> {
        let nested = |(argument, want): &(DagArg<'r>, Want<'r>)| {
            let dag = argument.value.as_dag()?;
            Some(
                self.expect_name_inside(argument)
                    .and(self.pattern(dag, want.clone())),
            )
        };
        let nested: Vec<_> = arguments.iter().map(nested).collect();
        all(arguments
            .iter()
            .zip(nested)
            .map(|((argument, want), made)| made.unwrap_or_else(|| self.leaf(argument, want))))
    }

    fn leaf(&mut self, argument: &DagArg<'r>, want: &Want<'r>) -> Checked<Made> {
        let span = span_of(argument);
        if let Some(number) = bare_number(argument) {
            return self.number(number, want, span);
        }
        let record = argument.value.as_def();
        match (record, argument.name) {
            (None, Some(symbol)) if argument.value.is_unset() => self.made(symbol),
            (None, None)
                if argument.value.is_unset() && matches!(want.ty, Some(Ty::Nullable(_))) =>
            {
                Ok(Made::new(
                    Term {
                        kind: TermKind::Absent,
                        ty: want.ty.clone().unwrap_or(Ty::Unit),
                    },
                    span,
                ))
            }
            (Some(record), _) if record.has_errors() => Err(Reported),
            (Some(owner), name) if owner.is_a("RustCall") => {
                let call = RustUse {
                    owner,
                    receiver: named(name),
                    arguments: Vec::new(),
                    span,
                };
                self.rust_call(call, None, want)
            }
            (Some(call), name) if call.is_a("NativeCodeCall") => {
                let receiver = named(name).map(|symbol| self.made(symbol)).transpose()?;
                let inputs = receiver
                    .into_iter()
                    .map(|made| (Placeholder::SelfRef, made))
                    .collect();
                self.snippet(
                    call,
                    call.string("expression").unwrap_or_default(),
                    inputs,
                    None,
                    want,
                    span,
                )
            }
            (Some(record), Some(symbol)) if Constraint(record).is_on_types() => {
                let warning = Diagnostic::warning(
                    "ignored-constraint",
                    "a constraint has no effect in a result pattern",
                    argument.value.span(),
                );
                self.diagnostics
                    .push(warning.note("move it to the source pattern"));
                self.made(symbol)
            }
            _ => match record.and_then(|record| Constraint(record).constant(want.slot)) {
                Some((attribute, value)) => self.constant(attribute, &value, span),
                None => {
                    let text = record
                        .map_or_else(|| argument.value.to_string(), |record| self.written(record));
                    let error = Diagnostic::error(
                        "not-a-pattern",
                        format!("`{text}` cannot be an argument in a result pattern"),
                        span,
                    );
                    self.fail(error.note("give a name, a nested pattern, or a constant such as `ConstantAttr<I32Attr, \"1\">`"))
                }
            },
        }
    }

    pub(super) fn constant(
        &mut self,
        attribute: Record<'r>,
        value: &str,
        span: Span,
    ) -> Checked<Made> {
        let outcome = self.context.snippets.constant(attribute, value, span);
        let function = self.translated(outcome)?;
        let term = Term {
            kind: TermKind::Constant(function),
            ty: self.context.snippets.function(function).result().clone(),
        };
        let class = Constraint(attribute).storage_class().map(str::to_owned);
        Ok(Made {
            class,
            known: Some(self.known(attribute, span)),
            ..Made::new(term, span)
        })
    }

    fn call(&mut self, dag: Dag<'r>, call: Record<'r>, want: Want<'r>) -> Checked<Made> {
        let parts = self.split_directives(dag)?;
        if let Some(types) = parts.return_type {
            return self.misplaced(types, Directive::ReturnType);
        }
        let symbol = named(dag.name());
        let want = match self.return_count(dag)? {
            0 => Want::of(Ty::Unit),
            1 if want.ty.is_some() => want,
            1 => symbol
                .and_then(|symbol| self.want_of_later_use(symbol.text))
                .unwrap_or(want),
            returns => Want::of(Ty::Tuple(vec![Ty::Value; returns])),
        };
        let made = match call.is_a("RustCall") {
            true => {
                let usage = RustUse {
                    owner: call,
                    receiver: None,
                    arguments: parts.arguments,
                    span: dag.span(),
                };
                self.rust_call(usage, parts.location, &want)?
            }
            false => self.cpp_call(dag, call, parts, &want)?,
        };

        let Some(symbol) = symbol else {
            return Ok(made);
        };
        if made.term.ty == Ty::Unit {
            return self.expect_unnamed(dag).map(|()| made);
        }
        let (name, index) = split_index(symbol.text);
        self.name_last_step(name);
        self.bind(symbol, Binding::Computed(Box::new(made.clone())))?;
        index.map_or(Ok(made.clone()), |index| self.member(made, index, symbol))
    }

    fn cpp_call(
        &mut self,
        dag: Dag<'r>,
        call: Record<'r>,
        parts: Call<'r>,
        want: &Want<'r>,
    ) -> Checked<Made> {
        let arguments = self.snippet_arguments(parts.arguments)?;
        let mut inputs: Vec<_> = arguments
            .into_iter()
            .enumerate()
            .map(|(index, made)| (Placeholder::Index(index), made))
            .collect();
        let mut seen = rustc_hash::FxHashSet::default();
        for (offset, name) in
            super::survey::cpp_variables(call).filter(|&(_, name)| seen.insert(name))
        {
            let variable = self.variable(name, dag.span());
            inputs.extend(variable.map(|made| (Placeholder::Variable(offset), made)));
        }
        let code = call.string("expression").unwrap_or_default();
        self.snippet(call, code, inputs, parts.location, want, dag.span())
    }

    pub(super) fn snippet_arguments(&mut self, arguments: Vec<DagArg<'r>>) -> Checked<Vec<Made>> {
        let open = Want {
            keeps_op: true,
            ..Want::default()
        };
        let arguments: Vec<_> = arguments
            .into_iter()
            .map(|argument| (argument, open.clone()))
            .collect();
        let arguments = self.arguments(&arguments)?;
        if let Some(void) = arguments.iter().find(|made| made.term.ty == Ty::Unit) {
            return self.fail(Diagnostic::error(
                "value-count",
                "this call gives nothing, so it cannot be an argument",
                void.span,
            ));
        }
        Ok(arguments)
    }

    /// A helper's result has no declared type, so it takes the type of the slot that its name goes into.
    fn want_of_later_use(&self, name: &str) -> Option<Want<'r>> {
        self.survey.result_side.iter().find_map(|&dag| {
            let is_use = |argument: DagArg<'r>| {
                argument.value.is_unset() && argument.name.is_some_and(|symbol| symbol.text == name)
            };
            let position = dag.args().position(is_use)?;
            if directive(dag).is_some() {
                return Some(Want::of(Ty::Value));
            }
            let op = self
                .context
                .ops
                .get(self.context.ops.find(dag.operator().as_def()?)?);
            Some(Want::argument(op, *op.definition.arguments.get(position)?))
        })
    }

    /// Adds the step that runs a snippet.
    pub(super) fn snippet(
        &mut self,
        owner: Record<'r>,
        code: &str,
        mut inputs: Vec<(Placeholder, Made)>,
        location: Option<Dag<'r>>,
        want: &Want<'r>,
        span: Span,
    ) -> Checked<Made> {
        if code.contains("$_loc") {
            inputs.push((
                Placeholder::Loc,
                Made::new(self.location(location, span)?, span),
            ));
        }
        let mut translate = |ty: Option<Ty>, slot| {
            let params = inputs
                .iter()
                .map(|(placeholder, made)| made.param(*placeholder))
                .collect();
            self.context.snippets.translate(Request {
                code,
                owner,
                span,
                params,
                role: Role::Rewrite(ty),
                slot,
            })
        };
        let mut outcome = translate(want.ty.clone(), want.slot);
        if want.is_lenient {
            outcome = outcome.or_else(|error| translate(None, None).map_err(|_| error));
        }
        let function = self.translated(outcome)?;
        let translation = self.context.snippets.function(function);
        let (ty, class) = (
            translation.result().clone(),
            translation.result_class().map(str::to_owned),
        );
        let terms = inputs.into_iter().map(|(_, made)| made.term).collect();
        let name = if owner.is_anonymous() || owner == self.record {
            "computed"
        } else {
            owner.name()
        };
        let term = self.step(name, Action::Call(function, terms), ty, span);
        let is_named = !owner.is_anonymous() && owner.is_a("NativeCodeCall");
        self.cite_last_step(if is_named { owner.name() } else { code });
        Ok(Made {
            class,
            ..Made::new(term, span)
        })
    }

    /// Says what explanations call the last step if it fails.
    pub(super) fn cite_last_step(&mut self, text: &str) {
        const SHOWN_CHARACTERS: usize = 60;
        let mut text = Vec::from_iter(text.split_whitespace()).join(" ");
        if let Some((end, _)) = text.char_indices().nth(SHOWN_CHARACTERS) {
            text.replace_range(end.., "…");
        }
        if let Some(step) = self.rewrite.steps.last_mut() {
            // A pattern from a class stands in another place, and the rule's file is the one shown.
            let is_near = step.span.file == self.record.span().file;
            let span = if is_near {
                step.span
            } else {
                self.record.span()
            };
            step.source = Some((text, self.context.sources.line(span)));
        }
    }

    pub(super) fn split_directives(&mut self, dag: Dag<'r>) -> Checked<Call<'r>> {
        let mut call = Call {
            arguments: Vec::new(),
            location: None,
            return_type: None,
            successors: None,
        };
        for argument in dag.args() {
            if let Some(inner) = argument.value.as_dag()
                && operator_name(inner) == Some("successor")
                && OpRecord::is_op(dag.operator().as_def().unwrap_or(self.record))
                && call.successors.is_none()
            {
                call.successors = Some(inner);
                continue;
            }
            let nested = argument
                .value
                .as_dag()
                .and_then(|inner| Some((inner, directive(inner)?)));
            let (inner, place) = match nested {
                Some((inner, Directive::Location)) => (inner, &mut call.location),
                Some((inner, Directive::ReturnType)) => (inner, &mut call.return_type),
                Some((inner, other @ (Directive::Either | Directive::AddBenefit))) => {
                    return self.misplaced(inner, other);
                }
                _ => {
                    if let Some((early, kind)) = call
                        .location
                        .or(call.return_type)
                        .and_then(|dag| Some((dag, directive(dag)?)))
                    {
                        return self.misplaced(early, kind);
                    }
                    call.arguments.push(argument);
                    continue;
                }
            };
            self.expect_unnamed(inner)?;
            if let Some(first) = place.replace(inner) {
                let error = Diagnostic::error(
                    "misplaced-directive",
                    "this directive is given twice",
                    inner.operator().span(),
                );
                return self.fail(error.label(first.span(), "first given here"));
            }
        }
        Ok(call)
    }

    /// The location that a directive asks for, or else that of all matched ops.
    pub(super) fn location(&mut self, directive: Option<Dag<'r>>, span: Span) -> Checked<Term> {
        let Some(dag) = directive else {
            return Ok(self.default_location(span));
        };
        let (mut parts, mut text) = (Vec::new(), None);
        let mistake = |span| {
            Diagnostic::error(
                "directive-arguments",
                "`location` takes names and at most one string",
                span,
            )
        };
        for argument in dag.args() {
            match (argument.value.as_str(), argument.name) {
                (Some(string), _) if text.is_none() => text = Some(string.to_owned()),
                (None, Some(symbol)) => {
                    let made = self.made(symbol)?;
                    let term = match &made.term.ty {
                        Ty::Value | Ty::Op => made.term,
                        ty if *super::symbols::item(ty) == Ty::Value => {
                            super::fit::required(made.term)
                        }
                        ty => {
                            let message = format!(
                                "`${}` is {}, which has no location",
                                symbol.text,
                                describe(ty)
                            );
                            return self.fail(self.at_binding(
                                Diagnostic::error("kind-mismatch", message, symbol.span),
                                Some(symbol.text),
                            ));
                        }
                    };
                    parts.push(Term {
                        kind: TermKind::LocationOf(Box::new(term)),
                        ty: Ty::Location,
                    });
                }
                _ => return self.fail(mistake(span_of(&argument))),
            }
        }
        match (parts.len(), &text) {
            (0, None) => self.fail(mistake(dag.span())),
            _ => Ok(self.step(
                "location",
                Action::Location(parts, text),
                Ty::Location,
                dag.span(),
            )),
        }
    }

    fn default_location(&mut self, span: Span) -> Term {
        let step = self.default_location.unwrap_or_else(|| {
            let ops = self.matched_ops.clone().into_iter();
            let ops = ops
                .map(|(op, kind)| {
                    let class = &self.context.ops.get(kind).definition.cpp_class;
                    self.input(op, &class.name, Ty::Op)
                })
                .collect();
            self.step("location", Action::OpLocation(ops), Ty::Location, span);
            self.rewrite.steps.len() - 1
        });
        self.default_location = Some(step);
        Term {
            kind: TermKind::Step(step),
            ty: Ty::Location,
        }
    }

    pub(super) fn step(&mut self, name: &str, action: Action, ty: Ty, span: Span) -> Term {
        self.rewrite.steps.push(Step {
            name: name.to_owned(),
            action,
            span,
            source: None,
            successors: None,
        });
        Term {
            kind: TermKind::Step(self.rewrite.steps.len() - 1),
            ty,
        }
    }

    pub(super) fn name_last_step(&mut self, name: &str) {
        if let Some(step) = self.rewrite.steps.last_mut() {
            name.clone_into(&mut step.name);
        }
    }
}
