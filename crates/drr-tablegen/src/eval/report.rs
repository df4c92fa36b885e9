//! Reports mistakes, each once, with the statements that led to them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::Evaluator;
use crate::diagnostic::Diagnostic;
use crate::index::Reference;
use crate::limits::{self, Limit};
use crate::source::Span;
use crate::store::names::Name;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::record::{Origin, RecordId};
use crate::store::types::{Type, TypeId};
use crate::stream::Place;
use crate::syntax::{FLOAT_HELP, KEYWORDS, Syntax, starts_with_float, syntax_error};

pub struct Reporter {
    pub diagnostics: Vec<Diagnostic>,
    /// What `llvm-tblgen` would refuse, by where it starts in the stream.
    pub extensions: BTreeMap<u32, Diagnostic>,
    /// How many errors occurred, repetitions included.
    pub errors: usize,
    /// Names whose declarations had syntax errors.
    pub broken_names: FxHashSet<Name>,
    /// Whether all declarations were read, so that an unknown name is a mistake of its own.
    pub knows_all_names: bool,
    /// The code, the place and the outermost cause of each error.
    seen: BTreeSet<(&'static str, Option<Span>, Option<u32>)>,
}

impl Reporter {
    pub fn new(knows_all_names: bool) -> Self {
        Self {
            diagnostics: Vec::new(),
            extensions: BTreeMap::new(),
            errors: 0,
            broken_names: FxHashSet::default(),
            knows_all_names,
            seen: BTreeSet::new(),
        }
    }
}

/// Something that is under way while terms from elsewhere are evaluated.
#[derive(Clone, Copy)]
pub struct Context {
    pub activity: Activity,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Inheriting(RecordId),
    Instantiating(RecordId),
    Finishing(RecordId),
    Expanding(Origin),
}

impl Evaluator<'_> {
    pub(super) fn span(&self, place: Place) -> Span {
        self.stream.map.span(place)
    }

    pub(super) fn error(
        &self,
        code: &'static str,
        message: impl Into<String>,
        place: Place,
    ) -> Diagnostic {
        Diagnostic::error(code, message, self.span(place))
    }

    /// Reports `error`, and gives the value to go on with.
    pub(super) fn reject(&mut self, error: Diagnostic, place: Place) -> Term {
        self.report(error);
        NodeId::ERROR.at(place)
    }

    pub(super) fn fail(
        &mut self,
        code: &'static str,
        message: impl Into<String>,
        place: Place,
    ) -> Term {
        self.reject(self.error(code, message, place), place)
    }

    #[cold]
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        if self.usage.is_exhausted {
            return;
        }
        if diagnostic.is_error() {
            self.reporter.errors += 1;
            let mut causes = self
                .contexts
                .iter()
                .filter(|it| it.activity != Activity::Expanding(Origin::Foreach));
            let cause = causes.next().map(|context| context.place.start);
            if !self
                .reporter
                .seen
                .insert((diagnostic.code, diagnostic.span(), cause))
            {
                // Writing the message was work too, and a loop may repeat it without end.
                self.usage.steps += 100 + diagnostic.message.len();
                return;
            }
        }
        let diagnostic = match diagnostic.span() {
            Some(span) if self.reporter.diagnostics.len() == limits::DIAGNOSTICS.most => {
                self.usage.is_exhausted = true;
                limits::DIAGNOSTICS.exceeded(span)
            }
            _ => self.with_causes(diagnostic),
        };
        self.reporter.diagnostics.push(diagnostic);
    }

    /// Notes that LLVM's own TableGen `refuses` what stands at `place`.
    #[cold]
    pub(super) fn note_extension(&mut self, refuses: &str, place: Place) {
        let extensions = &self.reporter.extensions;
        if extensions.len() < limits::DIAGNOSTICS.most && !extensions.contains_key(&place.start) {
            let error = self.with_causes(Diagnostic::not_portable(refuses, self.span(place)));
            self.reporter.extensions.insert(place.start, error);
        }
    }

    #[cold]
    pub(super) fn exceed(&mut self, limit: Limit, place: Place) {
        self.report(limit.exceeded(self.span(place)));
        self.usage.is_exhausted = true;
        self.reporter.errors += 1;
    }

    /// Labels the outermost contexts. If an included class fails, its user gets the primary label.
    fn with_causes(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let Some(outermost) = self.contexts.first() else {
            return diagnostic;
        };
        let user_file = self.span(outermost.place).file;
        let mut spans = self.contexts.iter().map(|context| self.span(context.place));
        if let Some(failure) = diagnostic.span().filter(|span| span.file != user_file)
            && let Some(user) = spans.rfind(|span| span.file == user_file)
        {
            diagnostic.labels[0].span = user;
            diagnostic = diagnostic.label(failure, "it fails here");
        }
        for context in self.contexts.iter().take(3) {
            let span = self.span(context.place);
            if diagnostic.labels.iter().all(|label| label.span != span) {
                let name = |record| self.store.record_name(record);
                let message = match context.activity {
                    Activity::Inheriting(class) | Activity::Instantiating(class) => {
                        format!("in this use of `{}`", name(class))
                    }
                    Activity::Finishing(_) => "in this def".to_owned(),
                    Activity::Expanding(Origin::Foreach) => {
                        "in the iteration for this value".to_owned()
                    }
                    Activity::Expanding(Origin::Defm) => "in this use of the multiclass".to_owned(),
                };
                diagnostic = diagnostic.label(span, message);
            }
        }
        diagnostic
    }

    pub(super) fn in_context<T>(
        &mut self,
        activity: Activity,
        place: Place,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.contexts.push(Context { activity, place });
        let result = work(self);
        self.contexts.pop();
        result
    }

    /// Reports that `identifier` names no `what`, suggesting one of `candidates`.
    pub(super) fn report_unknown(
        &mut self,
        what: &str,
        identifier: Syntax<'_>,
        candidates: &[Name],
    ) {
        let (name, text, place) = (
            self.intern(identifier),
            self.text(identifier),
            identifier.place(),
        );
        if KEYWORDS.contains(&text) {
            return self.report(syntax_error(
                self.stream,
                place,
                format!("expected a {what}, found `{text}`"),
            ));
        }
        if !self.reporter.knows_all_names || self.reporter.broken_names.contains(&name) {
            self.reporter.errors += 1;
            return;
        }
        self.spend(candidates.len() * 10, place);
        if starts_with_float(text) {
            let error = syntax_error(
                self.stream,
                place,
                format!("expected a value, found `{text}`"),
            );
            return self.report(error.note(FLOAT_HELP));
        }
        let error = self.error(
            "unknown-name",
            format!("there is no {what} named `{text}`"),
            place,
        );
        let error = if let Some(&class) = self.store.classes.get(&name) {
            let error = error.label(self.span(self.store[class].name.place), "this is a class");
            error.note(format!(
                "`{text}<…>` gives an instance of the class, and `def` derives from it"
            ))
        } else if let Some(multiclass) = self.multiclasses.get(&name) {
            error.label(
                self.span(multiclass.declared_at),
                "this is a multiclass, which is used with `defm`",
            )
        } else if let Some(&def) = self.store.defs.get(&name) {
            error.label(self.span(self.store[def].name.place), "this is a def")
        } else {
            error.suggesting(
                text,
                candidates
                    .iter()
                    .map(|&candidate| &self.store.names[candidate]),
            )
        };
        self.report(error);
    }

    /// Reports that none of `owners` has the field `name`.
    pub(super) fn report_unknown_field(&mut self, owners: &[RecordId], name: Name, place: Place) {
        if owners.iter().any(|&owner| self.store[owner].is_incomplete) {
            self.reporter.errors += 1;
            return;
        }
        let text = &self.store.names[name];
        let owner = match owners {
            &[owner]
                if !self.store[owner].anonymous
                    && self.store.as_name(self.store[owner].name).is_some() =>
            {
                format!("`{}`", self.store.record_name(owner))
            }
            _ => "the record".to_owned(),
        };
        let fields = owners.iter().flat_map(|&owner| &self.store[owner].fields);
        let mut error = self
            .error(
                "unknown-field",
                format!("{owner} has no field named `{text}`"),
                place,
            )
            .suggesting(text, fields.map(|field| &self.store.names[field.name]));
        if let &[owner] = owners {
            error = error.label(
                self.span(self.store[owner].name.place),
                "the record is defined here",
            );
        }
        self.report(error);
    }

    pub(super) fn report_duplicate(&mut self, name: Name, place: Place, earlier: Place) {
        let error = self.error(
            "duplicate-name",
            format!("`{}` is already defined", &self.store.names[name]),
            place,
        );
        self.report(if earlier == place {
            error
        } else {
            error.label(self.span(earlier), "first defined here")
        });
    }

    /// The error for `value` standing where `wanted` is needed.
    pub(super) fn mismatch(&self, wanted: &str, value: Term) -> Diagnostic {
        let error = self.error(
            "type-mismatch",
            format!("expected {wanted}, found {}", self.describe(value)),
            value.place,
        );
        match self
            .store
            .as_def(value)
            .filter(|&def| !self.store[def].anonymous)
        {
            Some(def) => error.label(self.span(self.store[def].name.place), "it is defined here"),
            None => error,
        }
    }

    pub(super) fn type_mismatch(&self, wanted: TypeId, value: Term) -> Diagnostic {
        self.mismatch(&self.describe_type(wanted), value)
    }

    pub(super) fn describe_type(&self, ty: TypeId) -> String {
        match ty {
            TypeId::RECORD => "a record".to_owned(),
            _ => format!("`{}`", self.store.show_type(ty)),
        }
    }

    /// A short value itself, and for any other its type.
    pub(super) fn describe(&self, value: Term) -> String {
        let node = &self.store[value];
        let ty = self.describe_type(node.ty);
        match (node.kind, &self.store.types[node.ty]) {
            (Kind::Unset, _) => "`?`".to_owned(),
            (Kind::Def(def), _) if self.store[def].anonymous => format!("an instance of {ty}"),
            (Kind::Def(_), Type::Record(classes)) if classes.is_empty() => {
                format!("`{}`, which has no class", self.store.show(value))
            }
            (Kind::Def(_), _) => format!("`{}` of class {ty}", self.store.show(value)),
            (Kind::Int(number), _) => format!("the `int` {number}"),
            _ => ty,
        }
    }

    /// Notes for editors that the name at `place` is declared at `target`.
    pub(super) fn refer(&mut self, place: Place, target: Place) {
        if self.is_indexed {
            self.index.references.push(Reference {
                span: self.span(place),
                target: self.span(target),
            });
        }
    }
}
