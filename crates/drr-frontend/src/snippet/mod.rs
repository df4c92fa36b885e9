//! Translates the C++ and Rust in `CPred`, `NativeCodeCall` and the other code fields to typed functions.
//!
//! Each snippet, at given parameter types, becomes one closed function that fails where C++ would crash.
//! C++ goes through `parse` and `translate`, which types it by `api.txt` and the ODS records.
//! What cannot be translated becomes a [`Helper`]: first a single call, and failing that the whole snippet.

mod classes;
mod expr;
mod helper;
mod library;
mod literal;
mod mistakes;
mod names;
mod parse;
mod placeholder;
mod predicate;
mod request;
mod rust;
mod shape;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod translate;
mod ty;

use drr_tablegen::{Diagnostic, Record, Records, Sources, Span};
use rustc_hash::FxHashMap;

use crate::ods::{Constraint, Pred};
use classes::Classes;
pub use expr::{Access, ApiCall, Arithmetic, Comparison, Connective, Effects, Expr, ExprKind};
pub use helper::{Helper, HelperType, Purpose, Signature, Use};
use library::Draft;
pub(crate) use library::LibraryBuilder;
pub use library::{Function, FunctionId, Library, Needs};
pub use names::Namespace;
pub use placeholder::Placeholder;
pub(crate) use placeholder::{Mention, mentions, substituted, variables};
use predicate::Predicate;
use request::Job;
pub(crate) use request::code_span;
pub use request::{Param, Request, Role};
pub(crate) use rust::located;
pub use rust::{RustCode, RustHost};
pub(crate) use syntax::{Binary, Syntax};
use translate::Context;
pub use ty::{FloatTy, IntTy, Ty};

/// Translates the snippets of one `.td` file as they are asked for.
pub struct Snippets<'r> {
    context: Context<'r>,
    builder: LibraryBuilder,
    known: FxHashMap<Key<'r>, FunctionId>,
}

/// What makes two requests the same.
#[derive(PartialEq, Eq, Hash)]
struct Key<'r> {
    owner: Record<'r>,
    code: String,
    params: Vec<(Placeholder, Ty, Option<String>)>,
    role: Role,
    slot: Option<Record<'r>>,
}

impl<'r> Key<'r> {
    fn new(request: &Request<'_, 'r>) -> Self {
        let params = request
            .params
            .iter()
            .map(|param| (param.placeholder, param.ty.clone(), param.class.clone()));
        Key {
            owner: request.owner,
            code: request.code.to_owned(),
            params: params.collect(),
            role: request.role.clone(),
            slot: request.slot,
        }
    }
}

impl<'r> Snippets<'r> {
    /// Nothing is read from the records until a snippet needs it.
    pub fn new(records: &'r Records, sources: &'r Sources) -> Self {
        Self::adding_to(LibraryBuilder::default(), records, sources)
    }

    /// Goes on with the functions of other files, so that equal ones are shared.
    pub(crate) fn adding_to(
        builder: LibraryBuilder,
        records: &'r Records,
        sources: &'r Sources,
    ) -> Self {
        Snippets {
            context: Context::new(Classes::new(records), sources),
            builder,
            known: FxHashMap::default(),
        }
    }

    /// Translates one snippet.
    ///
    /// The errors are a placeholder without a value, Rust that does not parse, and a result of the wrong kind.
    /// All else that cannot be translated becomes a helper.
    pub fn translate(&mut self, request: Request<'_, 'r>) -> Result<FunctionId, Diagnostic> {
        self.once(&request, |job| job.snippet())
    }

    /// Checks only the placeholders of a snippet, and its syntax if it is Rust.
    pub(crate) fn check(&self, request: Request<'_, 'r>) -> Result<(), Diagnostic> {
        Job::new(&self.context, &request).check_alone()
    }

    /// The mistakes in the declarations of the author's Rust types, and the warnings on the C++ so far.
    pub(crate) fn take_diagnostics(&self) -> Vec<Diagnostic> {
        self.context.diagnostics.take()
    }

    /// Translates the `predicate` of a constraint.
    pub fn constraint(
        &mut self,
        constraint: Record<'r>,
        span: Span,
        params: Vec<Param>,
    ) -> Result<FunctionId, Diagnostic> {
        let request = constraint_request(constraint, span, params);
        self.once(&request, |job| {
            let bad = |problem| {
                Diagnostic::error(
                    "bad-predicate",
                    format!("this constraint cannot be used: {problem}"),
                    span,
                )
            };
            job.constraint(&read_predicate(constraint).map_err(bad)?)
        })
    }

    /// Translates a constraint for the input verifier, unless it would need a helper.
    ///
    /// `op` is the op whose own constraint it is: its arguments are then placeholders, such as `$lhs`.
    pub(crate) fn closed_constraint(
        &mut self,
        constraint: Record<'r>,
        params: Vec<Param>,
        op: Option<Record<'r>>,
    ) -> Option<FunctionId> {
        let request = constraint_request(constraint, constraint.span(), params);
        let predicate = read_predicate(constraint).ok()?;
        let draft = Job::new(&self.context, &request).verifier_constraint(&predicate, op)?;
        Some(self.add(draft))
    }

    /// As [`translate`](Self::translate) for a `result` that depends on nothing but the `params`, unless
    /// that would need a helper.
    pub(crate) fn closed_snippet(
        &mut self,
        owner: Record<'r>,
        code: &str,
        params: Vec<Param>,
        result: Ty,
    ) -> Option<FunctionId> {
        let request = Request {
            code,
            owner,
            span: owner.span(),
            params,
            role: Role::Constant(result),
            slot: None,
        };
        let draft = Job::new(&self.context, &request).snippet().ok()?;
        self.add_if_closed(draft)
    }

    /// As [`constant`](Self::constant), unless that would need a helper or the IR.
    pub(crate) fn closed_constant(&mut self, kind: Record<'r>, value: &str) -> Option<FunctionId> {
        let request = constant_request(kind, value, kind.span());
        let draft = Job::new(&self.context, &request).constant().ok()?;
        self.add_if_closed(draft)
    }

    fn add_if_closed(&mut self, draft: Draft) -> Option<FunctionId> {
        let effects = draft.body.effects();
        (!effects.helper && effects.access == Access::None).then(|| self.add(draft))
    }

    /// Builds the attribute that stores the C++ `value` in an attribute or property of this kind.
    ///
    /// The result is nullable if the builder can give null, as that of `UnitAttr` does for `false`.
    pub fn constant(
        &mut self,
        kind: Record<'r>,
        value: &str,
        span: Span,
    ) -> Result<FunctionId, Diagnostic> {
        let request = constant_request(kind, value, span);
        self.once(&request, |job| job.constant())
    }

    /// Calls the helper that stands for an op's C++ builder. The first parameter is the location.
    pub fn op_builder(&mut self, op: Record<'r>, params: Vec<Param>, span: Span) -> FunctionId {
        let request = Request {
            code: op.name(),
            owner: op,
            span,
            params,
            role: Role::Rewrite(Some(Ty::Op)),
            slot: None,
        };
        self.add(Job::new(&self.context, &request).op_builder())
    }

    /// The function with this id.
    pub fn function(&self, id: FunctionId) -> &Function {
        self.builder.library.function(id)
    }

    /// The mistakes in the file's `CppFunction` records.
    pub(crate) fn bad_signatures(&self) -> Vec<Diagnostic> {
        self.context.functions.mistakes(&self.context.classes)
    }

    pub(crate) fn into_builder(self) -> LibraryBuilder {
        self.builder
    }

    /// Names the helpers, which takes all of them.
    pub fn finish(self) -> Library {
        self.builder.finish()
    }

    fn add(&mut self, draft: Draft) -> FunctionId {
        self.builder.add(draft)
    }

    fn warn_of_mistakes(&self, request: &Request<'_, 'r>, code: &str) {
        let (owner, sources) = (request.owner, self.context.sources);
        let holders = [Some(owner), Constraint(owner).predicate()]
            .into_iter()
            .flatten();
        let places = holders
            .filter_map(Pred::code_span)
            .chain([request.span, owner.span()]);
        let places: Vec<Span> = places.collect();
        let slips = self.context.slips.take();
        let slips = slips
            .iter()
            .filter_map(|slip| mistakes::slip_warning(slip, &places, sources));
        let is_rust = |part: &Predicate<'r>| {
            if matches!(part, Predicate::Rust { .. }) {
                Err(())
            } else {
                Ok(())
            }
        };
        let is_cpp = !request::is_rust(owner)
            && read_predicate(owner).is_ok_and(|it| it.try_visit(&mut { is_rust }).is_ok());
        let syntax = is_cpp
            .then(|| mistakes::syntax_warning(code, &places, sources))
            .flatten();
        self.context
            .diagnostics
            .borrow_mut()
            .extend(slips.chain(syntax));
    }

    fn once(
        &mut self,
        request: &Request<'_, 'r>,
        translate: impl FnOnce(Job<'_, 'r>) -> Result<Draft, Diagnostic>,
    ) -> Result<FunctionId, Diagnostic> {
        let key = Key::new(request);
        if let Some(&id) = self.known.get(&key) {
            return Ok(id);
        }
        self.context.slips.take();
        let draft = translate(Job::new(&self.context, request))?;
        if draft.body.effects().helper {
            self.warn_of_mistakes(request, &draft.origin.code);
        }
        let id = self.add(draft);
        self.known.insert(key, id);
        Ok(id)
    }
}

fn constant_request<'a, 'r>(kind: Record<'r>, value: &'a str, span: Span) -> Request<'a, 'r> {
    Request {
        code: value,
        owner: kind,
        span,
        params: Vec::new(),
        role: Role::Constant(Ty::Attr),
        slot: Some(kind),
    }
}

fn constraint_request(
    constraint: Record<'_>,
    span: Span,
    mut params: Vec<Param>,
) -> Request<'static, '_> {
    // A property's predicate sees its C++ value, and not the attribute that stores it.
    if let Some(class) = Constraint(constraint).property_class() {
        for param in params
            .iter_mut()
            .filter(|param| param.placeholder == Placeholder::SelfRef)
        {
            param.class = Some(class.to_owned());
        }
    }
    Request {
        code: "",
        owner: constraint,
        span,
        params,
        role: Role::Predicate,
        slot: None,
    }
}

fn read_predicate(constraint: Record<'_>) -> Result<Predicate<'_>, String> {
    match Constraint(constraint).predicate() {
        Some(predicate) => Predicate::read(predicate),
        None => Ok(Predicate::Logical(Connective::And, Vec::new())),
    }
}
