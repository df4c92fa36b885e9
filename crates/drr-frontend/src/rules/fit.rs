//! Converts what a pattern gives to what its slot takes, or says why that cannot be.

use super::result::Made;
use super::symbols::{describe, item, split_index};
use super::{Checked, Known, Lowering};
use crate::model::{Term, TermKind};
use crate::snippet::Ty;
use drr_tablegen::{Diagnostic, Span};

/// The content of an optional term or the first item of a list.
pub(super) fn required(term: Term) -> Term {
    match term.kind {
        TermKind::Present(content) => *content,
        _ => Term {
            ty: item(&term.ty).clone(),
            kind: TermKind::Require(Box::new(term)),
        },
    }
}

/// `None` if no term of that type can be one of the wanted type.
pub(super) fn convert(term: Term, wanted: &Ty) -> Option<Term> {
    let kind = match (&term.ty, wanted) {
        (given, _) if given == wanted => return Some(term),
        (Ty::Nullable(content), _) if **content == *wanted => return Some(required(term)),
        (given, Ty::Nullable(content)) if *given == **content => TermKind::Present(Box::new(term)),
        (Ty::Tuple(members), Ty::List(content))
            if members.iter().all(|member| member == &**content) =>
        {
            let member = |index| Term {
                kind: TermKind::Member(Box::new(term.clone()), index),
                ty: (**content).clone(),
            };
            TermKind::Join((0..members.len()).map(member).collect())
        }
        (given, Ty::List(content)) if item(given) == &**content => TermKind::Join(vec![term]),
        _ => return None,
    };
    Some(Term {
        kind,
        ty: wanted.clone(),
    })
}

impl<'r> Lowering<'_, '_, 'r> {
    /// Fits values that the rewritten program will use.
    pub(super) fn fit_operand(
        &mut self,
        made: Made,
        wanted: &Ty,
        target: &str,
        slot: Option<Span>,
    ) -> Checked<Term> {
        if matches!(made.term.kind, TermKind::Input(input) if self.is_root_result(self.inputs[input]))
        {
            let message = format!(
                "{} is a result of the op that this rule replaces",
                subject(&made)
            );
            let error = self.at_binding(
                Diagnostic::error("root-result-reused", message, made.span),
                made.symbol.as_deref(),
            );
            return self
                .fail(error.note("it can give a new op its type or location, but cannot be used"));
        }
        self.fit(made, wanted, target, slot)
    }

    pub(super) fn fit(
        &mut self,
        made: Made,
        wanted: &Ty,
        target: &str,
        slot: Option<Span>,
    ) -> Checked<Term> {
        let given = &made.term.ty;
        let explain = |this: &Self, diagnostic| {
            let diagnostic = this.at_binding(diagnostic, made.symbol.as_deref());
            slot.into_iter().fold(diagnostic, |diagnostic, span| {
                diagnostic.label(span, "declared here")
            })
        };
        let Some(term) = convert(made.term.clone(), wanted) else {
            let is_several =
                matches!(given, Ty::Tuple(_) | Ty::Unit | Ty::Op) || *given == Ty::Value.list();
            let code = if is_several && *item(wanted) == Ty::Value {
                "value-count"
            } else {
                "kind-mismatch"
            };
            let wanted = describe(if matches!(wanted, Ty::Nullable(_)) {
                item(wanted)
            } else {
                wanted
            });
            let given_text = if *given == Ty::Op {
                "an op without results".to_owned()
            } else {
                describe(given)
            };
            let message = format!(
                "{} is {given_text}, but {target} takes {wanted}",
                subject(&made)
            );
            let mut error = explain(self, Diagnostic::error(code, message, made.span));
            if let Some(symbol) = made
                .symbol
                .as_ref()
                .filter(|_| self.has_several_results(&made.term))
            {
                error = error.note(format!("pick one result, as in `${symbol}__0`"));
            }
            return self.fail(error);
        };
        let is_guarded = |symbol: &String| self.survey.is_constrained(split_index(symbol).0);
        if matches!(
            (&term.kind, &made.term.kind),
            (TermKind::Require(_), TermKind::Input(_))
        ) && !made.symbol.as_ref().is_some_and(is_guarded)
        {
            let message = format!("{} may be absent, but {target} needs it", subject(&made));
            let warning = explain(
                self,
                Diagnostic::warning("maybe-absent", message, made.span),
            );
            self.diagnostics.push(warning.note(
                "the rule does not fire then; a constraint on the name says that this is meant",
            ));
        }
        Ok(term)
    }

    fn has_several_results(&self, term: &Term) -> bool {
        match term.kind {
            TermKind::Input(input) => matches!(
                self.context.matchers.place(self.inputs[input]),
                crate::model::Place::Results(_)
            ),
            TermKind::Join(_) => true,
            _ => matches!(term.ty, Ty::Tuple(_)),
        }
    }

    /// Warns if nothing that `made` can be meets `needed`.
    pub(super) fn warn_unless_compatible(
        &mut self,
        made: &Made,
        needed: Option<Known>,
        target: &str,
    ) {
        let Some((known, needed)) = made
            .known
            .as_ref()
            .zip(needed)
            .filter(|(known, needed)| are_disjoint(known, needed))
        else {
            return;
        };
        let message = format!(
            "{} is {}, but {target} must be {}",
            subject(made),
            known.written,
            needed.written
        );
        let warning = Diagnostic::warning("type-mismatch", message, made.span);
        self.warn_of_mismatch(warning, [known, &needed], made.span);
    }

    /// Adds `warning`, which stands at `place`, with a label for each constraint.
    pub(super) fn warn_of_mismatch(
        &mut self,
        mut warning: Diagnostic,
        sides: [&Known; 2],
        place: Span,
    ) {
        for Known { span, written, .. } in sides.into_iter().filter(|known| known.span != place) {
            warning = warning.label(*span, format!("{written} here"));
        }
        self.diagnostics.push(warning);
    }
}

pub(super) fn are_disjoint(first: &Known, second: &Known) -> bool {
    (first.cells & second.cells).is_empty()
}

pub(super) fn subject(made: &Made) -> String {
    made.symbol
        .as_ref()
        .map_or("this".to_owned(), |symbol| format!("`${symbol}`"))
}
