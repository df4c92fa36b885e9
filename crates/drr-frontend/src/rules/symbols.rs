//! What a rule's `$names` stand for.

use super::result::Made;
use super::syntax::count;
use super::{Checked, Known, Lowering, Reported};
use crate::model::{Arity, OpId, OpSlot, Place, PlaceId, Term, TermKind};
use crate::snippet::Ty;
use drr_tablegen::{Diagnostic, Span, Symbol, suggest};

/// One place where a rule writes a `$name`, for editors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymbolUse {
    /// The name without its `$`.
    pub name: String,
    /// This use.
    pub span: Span,
    /// Where the name is bound.
    pub binding: Span,
    /// What it stands for, as in "a value: I32".
    pub description: String,
}

#[derive(Clone)]
pub(super) enum Binding {
    Found(Found),
    MatchedOp(PlaceId, OpId),
    /// The step that builds an op, and what is known of each result.
    BuiltOp(usize, OpId, Vec<Option<Known>>),
    Computed(Box<Made>),
    Poisoned,
}

/// Something that the source pattern has matched.
#[derive(Clone)]
pub(super) struct Found {
    pub(super) place: PlaceId,
    pub(super) ty: Ty,
    /// Its C++ class, if that says more than `ty`.
    pub(super) class: Option<String>,
}

/// Splits `name__2` into the name and the result's index.
pub fn split_index(text: &str) -> (&str, Option<usize>) {
    match text.rsplit_once("__") {
        Some((name, digits))
            if !name.is_empty()
                && !digits.is_empty()
                && digits.bytes().all(|b| b.is_ascii_digit()) =>
        {
            (name, Some(digits.parse().unwrap_or(usize::MAX)))
        }
        _ => (text, None),
    }
}

/// The type of an optional's content or of a list's items.
pub(super) fn item(ty: &Ty) -> &Ty {
    match ty {
        Ty::Nullable(inner) | Ty::List(inner) => inner,
        _ => ty,
    }
}

pub(super) fn slot_type(arity: Arity) -> Ty {
    match arity {
        Arity::One => Ty::Value,
        Arity::Optional => Ty::Value.nullable(),
        Arity::Variadic => Ty::Value.list(),
    }
}

/// A type in the words of a message.
pub(super) fn describe(ty: &Ty) -> String {
    match (ty, item(ty)) {
        (Ty::Nullable(_), Ty::Value) => "an optional value".into(),
        (Ty::Nullable(_), Ty::Attr) => "an optional attribute".into(),
        (Ty::List(_), Ty::Value) => "a list of values".into(),
        (Ty::Tuple(members), _) => count(members.len(), "value"),
        _ => ty.to_string(),
    }
}

impl<'r> Lowering<'_, '_, 'r> {
    /// Binds a name that must be new.
    pub(super) fn bind(&mut self, symbol: Symbol<'r>, binding: Binding) -> Checked<()> {
        let name = split_index(symbol.text).0;
        match self.symbols.get(name) {
            None | Some((Binding::Poisoned, _)) => {
                self.symbols.insert(name, (binding, symbol.span));
                self.note_use(symbol);
                Ok(())
            }
            Some(&(_, first)) => {
                let error = Diagnostic::error(
                    "rebound-symbol",
                    format!("`${name}` is already bound"),
                    symbol.span,
                );
                self.fail(error.label(first, "first bound here"))
            }
        }
    }

    pub(super) fn binding(&mut self, symbol: Symbol<'r>) -> Checked<(Binding, Option<usize>)> {
        let (name, index) = split_index(symbol.text);
        match self.symbols.get(name) {
            Some((Binding::Poisoned, _)) => Err(Reported),
            Some((binding, _)) => {
                let binding = binding.clone();
                self.note_use(symbol);
                Ok((binding, index))
            }
            None => {
                let error = self.unbound(name, symbol.span);
                self.fail(error)
            }
        }
    }

    /// What a name from the source pattern stands for. An op stands for its results, if it has any.
    pub(super) fn found(&mut self, symbol: Symbol<'r>) -> Checked<Found> {
        match self.binding(symbol)? {
            (Binding::MatchedOp(op, kind), index) => {
                let definition = &self.context.ops.get(kind).definition;
                Ok(
                    match (
                        self.result_index(symbol, kind, index)?,
                        definition.results.len(),
                    ) {
                        (Some(index), _) => self.matched_result(OpSlot { op, kind, index }),
                        (None, 0) => self.whole_op(op, kind),
                        (None, _) => Found {
                            place: self.place(Place::Results(op)),
                            ty: Ty::Value.list(),
                            class: None,
                        },
                    },
                )
            }
            (Binding::Found(found), None) => Ok(found),
            _ => self.not_indexable(symbol),
        }
    }

    /// What any name stands for on the result side.
    pub(super) fn made(&mut self, symbol: Symbol<'r>) -> Checked<Made> {
        let name = split_index(symbol.text).0;
        let made = match self.symbols.get(name) {
            Some((Binding::BuiltOp(..) | Binding::Computed(_), _)) => match self.binding(symbol)? {
                (Binding::BuiltOp(step, kind, known), index) => {
                    let index = self.result_index(symbol, kind, index)?;
                    self.built_results(step, kind, index, &known, symbol.span)
                }
                (Binding::Computed(made), Some(index)) => self.member(*made, index, symbol)?,
                (Binding::Computed(made), None) => *made,
                _ => return Err(Reported),
            },
            _ => {
                let found = self.found(symbol)?;
                let known = self.facts.get(&found.place).cloned();
                let term = self.input(found.place, symbol.text, found.ty);
                Made {
                    class: found.class,
                    known,
                    ..Made::new(term, symbol.span)
                }
            }
        };
        Ok(Made {
            span: symbol.span,
            symbol: Some(symbol.text.to_owned()),
            ..made
        })
    }

    /// A name of the source pattern as MLIR's C++ declares it: an op, an attribute, or a range even of one operand.
    pub(super) fn variable(&mut self, name: &str, span: Span) -> Option<Made> {
        let found = match self.symbols.get(name)?.0 {
            Binding::Found(ref found) => found.clone(),
            Binding::MatchedOp(place, kind) => self.whole_op(place, kind),
            _ => return None,
        };
        let mut term = self.input(found.place, name, found.ty);
        if *item(&term.ty) == Ty::Value && term.ty != Ty::Value.list() {
            term = Term {
                kind: TermKind::Join(vec![term]),
                ty: Ty::Value.list(),
            };
        }
        Some(Made {
            class: found.class,
            symbol: Some(name.to_owned()),
            ..Made::new(term, span)
        })
    }

    fn whole_op(&self, place: PlaceId, kind: OpId) -> Found {
        Found {
            place,
            ty: Ty::Op,
            class: Some(self.context.ops.get(kind).definition.cpp_class.to_string()),
        }
    }

    pub(super) fn member(&mut self, made: Made, index: usize, symbol: Symbol<'r>) -> Checked<Made> {
        match &made.term.ty {
            Ty::Tuple(members) if index < members.len() => {
                let ty = members[index].clone();
                Ok(Made::new(
                    Term {
                        kind: TermKind::Member(Box::new(made.term), index),
                        ty,
                    },
                    symbol.span,
                ))
            }
            Ty::Tuple(members) => {
                let message = format!(
                    "the call gives {}, so there is no `${}`",
                    count(members.len(), "value"),
                    symbol.text
                );
                self.fail(
                    Diagnostic::error("result-index", message, symbol.span)
                        .note("indices start at 0"),
                )
            }
            _ if index == 0 => Ok(made),
            _ => self.not_indexable(symbol),
        }
    }

    /// The result that a name picks: the one written, or the op's only one.
    pub(super) fn result_index(
        &mut self,
        symbol: Symbol<'r>,
        kind: OpId,
        index: Option<usize>,
    ) -> Checked<Option<usize>> {
        let definition = &self.context.ops.get(kind).definition;
        let results = definition.results.len();
        if index.is_none_or(|index| index < results) {
            return Ok(index.or((results == 1).then_some(0)));
        }
        let message = format!(
            "`{}` has {}, so there is no `${}`",
            definition.def_name,
            count(results, "result"),
            symbol.text
        );
        let error = Diagnostic::error("result-index", message, symbol.span)
            .label(definition.span, "defined here");
        self.fail(error.note("indices start at 0"))
    }

    pub(super) fn matched_result(&mut self, slot: OpSlot) -> Found {
        let ty = slot_type(self.context.ops.get(slot.kind).definition.results[slot.index].arity);
        Found {
            place: self.place(Place::Result(slot)),
            ty,
            class: None,
        }
    }

    /// A matched place as the rewrite sees it.
    pub(super) fn input(&mut self, place: PlaceId, name: &str, ty: Ty) -> Term {
        // Two names can share a place in one variant and not in the next, so the name counts too.
        let same = |(&known, (known_name, _)): (&PlaceId, &(String, Ty))| {
            known == place && known_name == name
        };
        let index = self
            .inputs
            .iter()
            .zip(&self.rewrite.inputs)
            .position(same)
            .unwrap_or_else(|| {
                self.inputs.push(place);
                self.rewrite.inputs.push((name.to_owned(), ty.clone()));
                self.inputs.len() - 1
            });
        Term {
            kind: TermKind::Input(index),
            ty,
        }
    }

    /// Adds a label at the place that binds a name.
    pub(super) fn at_binding(&self, diagnostic: Diagnostic, symbol: Option<&str>) -> Diagnostic {
        match symbol.and_then(|text| self.symbols.get(split_index(text).0)) {
            Some(&(_, span)) if diagnostic.span() != Some(span) => {
                diagnostic.label(span, "bound here")
            }
            _ => diagnostic,
        }
    }

    pub(super) fn not_indexable<T>(&mut self, symbol: Symbol<'r>) -> Checked<T> {
        let name = split_index(symbol.text).0;
        let message = format!(
            "`${}` picks a result, but `${name}` does not name an op",
            symbol.text
        );
        self.fail(self.at_binding(
            Diagnostic::error("result-index", message, symbol.span),
            Some(name),
        ))
    }

    fn unbound(&self, name: &str, span: Span) -> Diagnostic {
        if let Some(later) = self.survey.result_binding(name) {
            let error = Diagnostic::error(
                "unbound-symbol",
                format!("`${name}` does not exist yet"),
                span,
            );
            return error.label(later, "it is only made here");
        }
        let error = Diagnostic::error("unbound-symbol", format!("`${name}` is not bound"), span);
        let names: Vec<_> = self.symbols.keys().copied().collect();
        match suggest(name, names.iter().copied()) {
            _ if name == "_" => {
                error.note("`$_` skips an argument of the source pattern, and cannot be read")
            }
            Some(close) => error
                .label(self.symbols[close].1, format!("did you mean `${close}`?"))
                .respelling(name, close),
            None if names.is_empty() => error,
            None => error.note(format!("the rule binds `${}`", names.join("`, `$"))),
        }
    }

    pub(super) fn note_use(&mut self, symbol: Symbol<'r>) {
        let name = split_index(symbol.text).0;
        let Some((binding, span)) = self.symbols.get(name) else {
            return;
        };
        let op = |kind: &OpId| {
            let definition = &self.context.ops.get(*kind).definition;
            format!("the op {} {}", definition.def_name, definition.signature())
        };
        let description = match binding {
            Binding::Found(found) => match self.facts.get(&found.place) {
                Some(known) => format!("{}: {}", describe(&found.ty), known.written),
                None => describe(&found.ty),
            },
            Binding::MatchedOp(_, kind) | Binding::BuiltOp(_, kind, _) => op(kind),
            Binding::Computed(made) => describe(&made.term.ty),
            Binding::Poisoned => return,
        };
        self.uses.push(SymbolUse {
            name: name.to_owned(),
            span: symbol.span,
            binding: *span,
            description,
        });
    }
}
