//! Lowers Rust snippets, which may name the rule's symbols and take other Rust snippets as arguments.
//!
//! A snippet and those nested in it become one block of Rust, so that rustc infers the types between them.

use super::numbers::bare_number;
use super::result::{Made, Want};
use super::source::Subject;
use super::symbols::Found;
use super::syntax::{directive, named, span_of};
use super::{Checked, Lowering, Reported, all};
use crate::model::Test;
use crate::ods::{Constraint, Pred};
use crate::snippet::{
    Mention, Param, Placeholder, Request, Role, Ty, code_span, located, mentions, substituted,
};
use drr_tablegen::{Dag, DagArg, Diagnostic, Record, Span, Symbol};

/// A use of a `RustCall` or a `RustPred`.
pub(super) struct RustUse<'r> {
    pub(super) owner: Record<'r>,
    /// The name after the colon, which is `$_self`.
    pub(super) receiver: Option<Symbol<'r>>,
    pub(super) arguments: Vec<DagArg<'r>>,
    pub(super) span: Span,
}

/// What one of the block's numbered placeholders stands for.
enum Input<'r> {
    Name(Symbol<'r>),
    /// A pattern, a constant or a C++ call.
    Other(DagArg<'r>),
}

/// The Rust of a `RustCall`, of a `RustPred`, or of a constraint that is just one: its record and its code.
pub(super) fn rust_of(record: Record<'_>) -> Option<(Record<'_>, &str)> {
    if record.is_a("RustCall") {
        return Some((record, record.string("expression")?));
    }
    let predicate = Constraint(record).predicate().unwrap_or(record);
    match Pred::read(predicate)? {
        Pred::Rust(code) => Some((predicate, code)),
        _ => None,
    }
}

/// The rule's symbols that the record's Rust names.
pub(super) fn names_in(record: Record<'_>) -> Vec<&str> {
    let code = rust_of(record).map_or("", |(_, code)| code);
    let names = mentions(code)
        .into_iter()
        .filter_map(|(range, mention)| symbol_name(&code[range], mention));
    names.collect()
}

fn symbol_name(text: &str, mention: Mention) -> Option<&str> {
    text.strip_prefix('$')
        .filter(|name| mention == Mention::Unknown && !name.is_empty())
}

/// A `RustCall` that can be part of its user's block.
fn nested<'r>(argument: &DagArg<'r>) -> Option<RustUse<'r>> {
    let (owner, receiver, arguments) = match argument.value.as_dag() {
        Some(dag) if named(dag.name()).or(named(argument.name)).is_some() => return None,
        Some(dag) => (dag.operator().as_def()?, None, dag.args().collect()),
        None => (argument.value.as_def()?, named(argument.name), Vec::new()),
    };
    let is_directive = |inner: &DagArg<'r>| inner.value.as_dag().and_then(directive).is_some();
    let is_plain = owner.is_a("RustCall")
        && owner.int("numReturns") == Some(1)
        && !arguments.iter().any(is_directive);
    is_plain.then(|| RustUse {
        owner,
        receiver,
        arguments,
        span: span_of(argument),
    })
}

impl<'r> Lowering<'_, '_, 'r> {
    /// Adds the step that runs a `RustCall`.
    pub(super) fn rust_call(
        &mut self,
        call: RustUse<'r>,
        location: Option<Dag<'r>>,
        want: &Want<'r>,
    ) -> Checked<Made> {
        let mut inputs = Vec::new();
        let mut code = self.block(&call, &mut inputs)?;
        let others = inputs.iter().filter_map(|input| match input {
            Input::Other(argument) => Some(*argument),
            Input::Name(_) => None,
        });
        let mut others = self.snippet_arguments(others.collect())?.into_iter();
        let values = all(inputs.iter().map(|input| match input {
            Input::Name(symbol) => self.made(*symbol),
            Input::Other(_) => others.next().ok_or(Reported),
        }));
        self.forget_uses_without_a_place();
        let mut values = values?;

        let mut want = want.clone();
        let sees_ir =
            code.contains("$_builder") || values.iter().any(|made| made.term.ty.is_in_ir());
        if want.ty.is_none() && !sees_ir && !code.contains("$_ir") {
            want.ty = Some(Ty::Attr);
        }
        if want.ty == Some(Ty::Unit) {
            code = format!("let _ = {{\n{code}}};\n");
        }
        if let Some(ty) = want.ty.as_ref().filter(|ty| *ty.non_null() == Ty::Attr) {
            let place = self.attribute_type(&want, call.span)?;
            let argument = place
                .as_ref()
                .map_or("None".to_owned(), |_| format!("Some(${})", values.len()));
            values.extend(place);
            let present = if *ty == Ty::Attr { "?" } else { "" };
            let conversion = format!("rt::api::IntoAttr::into_attr(__value, {argument})?{present}");
            let conversion = located(&conversion, call.owner, call.span, self.context.sources);
            code = format!("let __value = {{\n{code}}};\n{conversion}");
        }
        let inputs = values
            .into_iter()
            .enumerate()
            .map(|(index, made)| (Placeholder::Index(index), made));
        let made = self.snippet(
            call.owner,
            &code,
            inputs.collect(),
            location,
            &want,
            call.span,
        )?;
        if call.owner.is_anonymous() {
            self.cite_last_step(rust_of(call.owner).map_or("", |(_, code)| code));
        }
        Ok(made)
    }

    /// Requires a `RustPred` that stands before a name in the source pattern, and gives what the name stands for.
    pub(super) fn inline_rust(
        &mut self,
        owner: Record<'r>,
        subject: Subject<'r>,
        span: Span,
    ) -> Checked<Found> {
        let (_, code) = rust_of(owner).ok_or(Reported)?;
        let subject = self.present(subject, span, false);
        let wanted = format!("{} to pass {}", subject.label, self.written(owner));
        let code = located(code, owner, span, self.context.sources);
        self.require_rust(
            owner,
            &code,
            vec![(Placeholder::SelfRef, subject.found.clone())],
            span,
            wanted,
        )?;
        Ok(subject.found)
    }

    /// Requires a `RustPred`, or a constraint that is one, from the rule's list.
    pub(super) fn rust_constraint(&mut self, usage: RustUse<'r>) -> Checked<()> {
        let mut inputs = Vec::new();
        let code = self.block(&usage, &mut inputs)?;
        let found = all(inputs.iter().map(|input| match input {
            Input::Name(symbol) => self.found(*symbol),
            Input::Other(argument) => self.fail(Diagnostic::error(
                "not-a-constraint",
                "a Rust constraint takes only names from the source pattern, numbers and `RustCall`s",
                span_of(argument),
            )),
        }));
        self.forget_uses_without_a_place();
        let (owner, _) = rust_of(usage.owner).ok_or(Reported)?;
        let names = usage.arguments.iter().filter_map(|argument| argument.name);
        let names: Vec<_> = usage
            .receiver
            .into_iter()
            .chain(names)
            .map(|symbol| format!("`${}`", symbol.text))
            .collect();
        let wanted = match names.is_empty() {
            true => format!("{} to hold", self.written(usage.owner)),
            false => format!(
                "{} to hold for {}",
                self.written(usage.owner),
                names.join(", ")
            ),
        };
        let entities = (0..).map(Placeholder::Index).zip(found?).collect();
        self.require_rust(owner, &code, entities, usage.span, wanted)
    }

    fn require_rust(
        &mut self,
        owner: Record<'r>,
        code: &str,
        entities: Vec<(Placeholder, Found)>,
        span: Span,
        wanted: String,
    ) -> Checked<()> {
        let places = entities.iter().map(|(_, found)| found.place).collect();
        let params = entities
            .into_iter()
            .map(|(placeholder, found)| param(placeholder, found.ty))
            .collect();
        let request = Request {
            code,
            owner,
            span,
            params,
            role: Role::Predicate,
            slot: None,
        };
        let outcome = self.context.snippets.translate(request);
        let function = self.translated(outcome)?;
        self.require(Test::Holds(function, places), span, wanted);
        Ok(())
    }

    /// The snippet's code, after that of those nested in it, with `inputs` as its numbered placeholders.
    fn block(&mut self, usage: &RustUse<'r>, inputs: &mut Vec<Input<'r>>) -> Checked<String> {
        let (owner, code) = rust_of(usage.owner).ok_or(Reported)?;
        self.check_rust(owner, code, usage)?;
        let mut block = String::new();
        let mut spellings = Vec::new();
        for (position, argument) in usage.arguments.iter().enumerate() {
            spellings.push(
                match (bare_number(argument), nested(argument), argument.name) {
                    (Some(number), ..) => format!("({number}_i64)"),
                    (_, Some(inner), _) => {
                        block += &format!(
                            "let __nested_{position} = {{\n{}}};\n",
                            self.block(&inner, inputs)?
                        );
                        let uses = mentions(code)
                            .into_iter()
                            .filter(|(_, it)| it.covers(Placeholder::Index(position)));
                        format!(
                            "__nested_{position}{}",
                            if uses.count() > 1 { ".clone()" } else { "" }
                        )
                    }
                    (.., Some(symbol)) if argument.value.is_unset() => {
                        placeholder(inputs, Input::Name(symbol))
                    }
                    _ => placeholder(inputs, Input::Other(*argument)),
                },
            );
        }
        let written = code_span(owner).unwrap_or(usage.span);
        let start = self
            .context
            .sources
            .slice(written)
            .find(code)
            .map(|offset| written.start as usize + offset);
        let own = substituted(code, |range, mention| match mention {
            Mention::One(Placeholder::Index(position)) => spellings.get(position).cloned(),
            Mention::Pack(first) => Some(spellings.get(first..)?.join(", ")),
            Mention::One(Placeholder::SelfRef) => {
                Some(placeholder(inputs, Input::Name(usage.receiver?)))
            }
            _ => {
                let text = symbol_name(&code[range.clone()], mention)?;
                let span = start.map_or(written, |start| {
                    Span::new(written.file, start + range.start..start + range.end)
                });
                Some(placeholder(inputs, Input::Name(Symbol { text, span })))
            }
        });
        Ok(block + &located(&own, owner, usage.span, self.context.sources))
    }

    /// Checks the placeholders and the syntax of one snippet, so that a mistake is reported where it is written.
    fn check_rust(&mut self, owner: Record<'r>, code: &str, usage: &RustUse<'r>) -> Checked<()> {
        let own = [
            usage.receiver.map(|_| Placeholder::SelfRef),
            Some(Placeholder::Loc).filter(|_| owner.is_a("RustCall")),
        ];
        let placeholders = (0..usage.arguments.len())
            .map(Placeholder::Index)
            .chain(own.into_iter().flatten());
        let outcome = self.context.snippets.check(Request {
            code: &substituted(code, |range, mention| {
                symbol_name(&code[range], mention).map(|name| format!("__{name}"))
            }),
            owner,
            span: usage.span,
            params: placeholders
                .map(|placeholder| param(placeholder, Ty::Unit))
                .collect(),
            role: Role::Predicate,
            slot: None,
        });
        outcome.or_else(|diagnostic| self.fail(diagnostic))
    }

    /// A name in code that TableGen has pasted together stands nowhere that an editor could rename it.
    fn forget_uses_without_a_place(&mut self) {
        let sources = self.context.sources;
        self.uses
            .retain(|usage| !sources.slice(usage.span).starts_with(['"', '[']));
    }
}

/// Adds an input, and gives its placeholder.
fn placeholder<'r>(inputs: &mut Vec<Input<'r>>, input: Input<'r>) -> String {
    inputs.push(input);
    format!("${}", inputs.len() - 1)
}

fn param(placeholder: Placeholder, ty: Ty) -> Param {
    Param {
        placeholder,
        ty,
        class: None,
        name: None,
    }
}
