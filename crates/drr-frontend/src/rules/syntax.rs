//! Tells the forms of pattern apart, and checks what all forms share.

use super::{Checked, Lowering, Reported};
use crate::model::OpId;
use crate::ods::{self, Argument, Arity, Constraint, Op, OpDefinition, OpRecord};
use drr_tablegen::{Dag, DagArg, Diagnostic, Record, Sources, Span, Symbol};

/// What a pattern starts with.
#[derive(Clone, Copy)]
pub(super) enum Head<'r> {
    Op(OpId),
    Native(Record<'r>),
    Directive(Directive),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Directive {
    Either,
    Variadic,
    ReplaceWithValue,
    Location,
    ReturnType,
    AddBenefit,
}

/// Each directive, its name, and where it belongs.
const DIRECTIVES: [(Directive, &str, &str); 6] = [
    (
        Directive::Either,
        "either",
        "it groups two operands of an op in the source pattern",
    ),
    (
        Directive::Variadic,
        "variadic",
        "it lists the values of an op's variadic operand",
    ),
    (
        Directive::ReplaceWithValue,
        "replaceWithValue",
        "it is a result pattern",
    ),
    (
        Directive::Location,
        "location",
        "it follows the arguments of a new op or a `NativeCodeCall`",
    ),
    (
        Directive::ReturnType,
        "returnType",
        "it follows the arguments of a new op",
    ),
    (
        Directive::AddBenefit,
        "addBenefit",
        "it is a rule's fifth argument, after the constraints and the supplemental patterns",
    ),
];

pub(super) fn operator_name(dag: Dag<'_>) -> Option<&str> {
    dag.operator().as_def().map(Record::name)
}

pub(crate) fn directive(dag: Dag<'_>) -> Option<Directive> {
    let name = operator_name(dag)?;
    DIRECTIVES
        .iter()
        .find(|(_, known, _)| *known == name)
        .map(|&(directive, ..)| directive)
}

/// Every name in a pattern, at any depth.
pub(super) fn symbols_in(dag: Dag<'_>) -> Vec<Symbol<'_>> {
    let mut symbols: Vec<_> = dag.name().into_iter().collect();
    for argument in dag.args() {
        symbols.extend(argument.name);
        symbols.extend(argument.value.as_dag().into_iter().flat_map(symbols_in));
    }
    symbols
}

/// A name that binds or refers to something: `$_` does neither.
pub(crate) fn named(symbol: Option<Symbol<'_>>) -> Option<Symbol<'_>> {
    symbol.filter(|symbol| symbol.text != "_")
}

/// The argument with its name, where the two stand side by side.
pub(crate) fn span_of(argument: &DagArg<'_>) -> Span {
    let value = argument.value.span();
    match argument.name {
        Some(name) if argument.value.is_unset() => name.span,
        Some(name) if name.span.file == value.file && name.span.start == value.end + 1 => {
            value.to(name.span)
        }
        _ => value,
    }
}

/// The name of the first argument that may be absent, among the first `count`.
fn first_optional(op: &OpDefinition, count: usize) -> Option<&str> {
    op.arguments[..count]
        .iter()
        .find_map(|&argument| match argument {
            Argument::Operand(slot) => {
                let operand = &op.operands[slot];
                (operand.arity == Arity::Optional).then_some(operand.name.as_str())
            }
            Argument::Attribute(slot) => {
                let attribute = &op.attributes[slot];
                (!attribute.required).then_some(attribute.name.as_str())
            }
        })
}

/// Adds the way to write it, if a syntax error is a name that stands for a whole result pattern.
pub(super) fn explain_bare_result(error: &mut Diagnostic, sources: &Sources) {
    let Some(span) = error.span().filter(|_| error.code == "syntax-error") else {
        return;
    };
    let (name, before) = (
        sources.slice(span),
        &sources.text(span.file)[..span.range().start],
    );
    let before = before.trim_end().trim_end_matches('[').trim_end();
    if name.starts_with('$')
        && before
            .strip_suffix(',')
            .is_some_and(|it| it.trim_end().ends_with(')'))
    {
        error.notes.push(format!("to replace the root with a value that it has matched, write `(replaceWithValue {name})`"));
    }
}

/// A number with its noun, as in "1 rule" and "2 rules".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl<'r> Lowering<'_, '_, 'r> {
    pub(super) fn head(&mut self, dag: Dag<'r>) -> Checked<Head<'r>> {
        let operator = dag.operator();
        let span = operator.span();
        if let Some(directive) = directive(dag) {
            return Ok(Head::Directive(directive));
        }
        let Some(record) = operator.as_def() else {
            return self.fail(Diagnostic::error(
                "not-a-pattern",
                "a pattern must start with an op or a `NativeCodeCall`",
                span,
            ));
        };
        if let Some(first) = self.context.ops.redefined_by(record) {
            let message = format!(
                "`{}` defines the op `{}` a second time",
                record.name(),
                first.definition.name
            );
            let error = Diagnostic::error("bad-op-definition", message, span)
                .label(record.span(), "defined here");
            return self.fail(error.label(first.definition.span, "and first here"));
        }
        if OpRecord::is_op(record) || record.has_errors() {
            return self.context.ops.find(record).map(Head::Op).ok_or(Reported);
        }
        if record.is_a("NativeCodeCall") {
            return Ok(Head::Native(record));
        }
        let message = format!(
            "`{}` is neither an op nor a `NativeCodeCall`",
            self.written(record)
        );
        let mut error =
            self.at_definition(Diagnostic::error("not-a-pattern", message, span), record);
        if Constraint(record).is_constraint() {
            error = error.note("a constraint goes before a name, as in `I32:$x`, or into the rule's list of constraints");
        }
        self.fail(error)
    }

    pub(super) fn misplaced<T>(&mut self, dag: Dag<'r>, directive: Directive) -> Checked<T> {
        self.poison(dag);
        let (_, name, home) = DIRECTIVES[directive as usize];
        let message = format!("`{name}` cannot stand here");
        self.fail(
            Diagnostic::error("misplaced-directive", message, dag.operator().span()).note(home),
        )
    }

    /// Refuses `(either:$x …)` and the like.
    pub(super) fn expect_unnamed(&mut self, dag: Dag<'r>) -> Checked<()> {
        let Some(symbol) = named(dag.name()) else {
            return Ok(());
        };
        self.poison(dag);
        let message = format!("`${}` has nothing to name here", symbol.text);
        self.fail(Diagnostic::error("misplaced-name", message, symbol.span))
    }

    /// Refuses `(Op …):$x`, which MLIR ignores.
    pub(super) fn expect_name_inside(&mut self, argument: &DagArg<'r>) -> Checked<()> {
        let Some(symbol) = named(argument.name) else {
            return Ok(());
        };
        if !self.survey.is_used(symbol.text) {
            return Ok(());
        }
        self.symbols
            .entry(symbol.text)
            .or_insert((super::Binding::Poisoned, symbol.span));
        let error = Diagnostic::error(
            "misplaced-name",
            "a name after a pattern binds nothing",
            symbol.span,
        );
        self.fail(error.note(format!(
            "write it after the op, as in `(SomeOp:${} …)`",
            symbol.text
        )))
    }

    pub(super) fn expect_argument_count(
        &mut self,
        dag: Dag<'r>,
        op: &Op<'r>,
        given: usize,
    ) -> Checked<()> {
        let (least, most) = (op.required_argument_count(), op.definition.arguments.len());
        if (least..=most).contains(&given) {
            return Ok(());
        }
        self.poison(dag);
        let range = if least == most {
            String::new()
        } else {
            format!("{least} to ")
        };
        let name = &op.definition.def_name;
        let message = format!(
            "`{name}` takes {range}{}, but the pattern has {given}",
            count(most, "argument")
        );
        let mut error = Diagnostic::error("argument-count", message, dag.span());
        if given < least
            && let Some(name) = first_optional(&op.definition, least)
        {
            error = error.note(format!(
                "`${name}` is optional, but others follow it; write `?` in its place"
            ));
        }
        self.fail(error.label(
            op.definition.span,
            format!("defined as {}", op.definition.signature()),
        ))
    }

    pub(super) fn written(&self, record: Record<'_>) -> String {
        ods::written(record, self.context.sources)
    }

    /// Points at a named record that the author can edit.
    pub(super) fn at_definition(&self, diagnostic: Diagnostic, record: Record<'_>) -> Diagnostic {
        if record.is_anonymous() || self.context.sources.is_builtin(record.span().file) {
            return diagnostic;
        }
        diagnostic.label(record.span(), "defined here")
    }
}
