//! Makes one function out of one request: checks it, translates it, and falls back on a helper.

use drr_tablegen::{Diagnostic, Record, Span};

use super::classes::{Class, CppType};
use super::expr::{Access, Expr};
use super::helper::Use;
use super::library::Draft;
use super::names::fingerprint;
use super::placeholder::{Mention, Placeholder, mentions};
use super::predicate::Predicate;
use super::rust;
use super::syntax::{Statement, Syntax};
use super::translate::{Context, Operand, Outcome, Refusal, Translator, Typed};
use super::ty::Ty;
use crate::ods::{Constraint, Pred};

/// A snippet to translate, and what its rule gives it and wants of it.
pub struct Request<'a, 'r> {
    /// The text.
    pub code: &'a str,
    /// The record that holds it, which names helpers and says whether the text is Rust.
    pub owner: Record<'r>,
    /// Where the rule uses it.
    pub span: Span,
    /// The values of the placeholders, whether or not the text mentions them.
    pub params: Vec<Param>,
    /// Where it stands in the rule.
    pub role: Role,
    /// The attribute or property that the result goes into. A plain C++ value is stored as its builder would.
    pub slot: Option<Record<'r>>,
}

/// The value of a placeholder.
#[derive(Clone, Debug)]
pub struct Param {
    /// Which placeholder.
    pub placeholder: Placeholder,
    /// Its type.
    pub ty: Ty,
    /// Its C++ type: an attribute's `storageType`, a property's `interfaceType`, or an op's class.
    pub class: Option<String>,
    /// The rule's symbol, which names a helper's parameter.
    pub name: Option<String>,
}

/// Where a snippet stands, which settles what it may do and must give.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Reads the IR and gives a boolean.
    Predicate,
    /// Gives a value that does not depend on the IR.
    Constant(Ty),
    /// Stands in a result pattern, and may build ops. Without a wanted type it keeps its own.
    Rewrite(Option<Ty>),
    /// Stands in a source pattern, and gives the tuple of this many out parameters, or fails.
    Match(usize),
}

/// Classes that say nothing about what a snippet does.
const GENERAL_CLASSES: &[&str] = &[
    "And",
    "Attr",
    "AttrConstraint",
    "CPred",
    "Concat",
    "Constraint",
    "NativeCodeCall",
    "NativeCodeCallVoid",
    "Pat",
    "Pattern",
    "PropConstraint",
    "RustCall",
    "RustPred",
    "Type",
    "TypeConstraint",
];

pub(super) struct Job<'a, 'r> {
    context: &'a Context<'r>,

    request: &'a Request<'a, 'r>,
}

/// A translator in which the placeholders are bound, and the parameters that hold them.
struct Frame<'a, 'r> {
    translator: Translator<'a, 'r>,
    inputs: Vec<(&'a Param, String, Expr)>,
}

impl<'a, 'r> Job<'a, 'r> {
    pub fn new(context: &'a Context<'r>, request: &'a Request<'a, 'r>) -> Self {
        Job { context, request }
    }

    pub fn check_alone(&self) -> Result<(), Diagnostic> {
        let Request { code, owner, .. } = self.request;
        self.check(code, *owner, is_rust(*owner))
    }

    pub fn snippet(&self) -> Result<Draft, Diagnostic> {
        let Request {
            code, owner, role, ..
        } = self.request;
        self.check_alone()?;
        let mut frame = self.frame();
        let wanted = match role {
            Role::Predicate => Some(Ty::Bool),
            Role::Constant(ty) => Some(ty.clone()),
            Role::Rewrite(ty) => ty.clone(),
            Role::Match(_) => Some(outputs_type(self.outputs())),
        };
        let translated = match role {
            _ if is_rust(*owner) => frame
                .translator
                .rust(code, wanted.clone().unwrap_or(Ty::Value))
                .map(Operand::from),
            Role::Match(_) => self.matching(&mut frame.translator, Vec::new()),
            _ => frame.translator.code(code),
        };
        let own_type = translated
            .as_ref()
            .ok()
            .and_then(Operand::typed)
            .map(|typed| typed.ty().clone());
        let result = match translated
            .and_then(|operand| self.deliver(&mut frame.translator, operand, wanted.as_ref()))
        {
            Ok(result) => result,
            Err(refusal) => {
                if let (Some(own), Some(wanted)) = (own_type, &wanted)
                    && is_other_kind(&own, wanted)
                {
                    return Err(self.error(
                        "snippet-type",
                        format!(
                            "this snippet gives {own}, but {} is needed",
                            wanted.non_null()
                        ),
                        *owner,
                    ));
                }
                frame = self.frame();
                let helper =
                    self.whole_snippet(&mut frame, code, self.helper_name(code, *owner), refusal);
                let delivered = self.deliver(&mut frame.translator, helper, wanted.as_ref());
                delivered.map_err(|Refusal(reason)| {
                    self.error(
                        "snippet-type",
                        format!("this snippet cannot be used: {reason}"),
                        *owner,
                    )
                })?
            }
        };
        Ok(self.draft(frame, code, result))
    }

    pub fn constraint(&self, predicate: &Predicate<'r>) -> Result<Draft, Diagnostic> {
        self.check_predicate(predicate)?;
        let (mut frame, mut spare) = (self.frame(), self.frame());
        let is_single = !matches!(predicate, Predicate::Logical(..));
        let body = frame
            .translator
            .predicate(predicate, &mut |part, record, refusal| {
                let code = part.text();
                let name = match record.is_anonymous() {
                    true if is_single => self.helper_name(&code, self.request.owner),
                    true => format!("{}_{}", self.title(self.request.owner), fingerprint(&code)),
                    false => self.helper_name(&code, record),
                };
                let helper = self.whole_snippet(&mut spare, &code, name, refusal);
                spare.translator.condition(helper)
            });
        let unusable = |Refusal(reason)| {
            self.error(
                "bad-predicate",
                format!("this constraint cannot be used: {reason}"),
                self.request.owner,
            )
        };
        Ok(self.draft(frame, &predicate.text(), body.map_err(unusable)?.into()))
    }

    pub fn verifier_constraint(
        &self,
        predicate: &Predicate<'r>,
        op: Option<Record<'r>>,
    ) -> Option<Draft> {
        predicate
            .try_visit(&mut |part| {
                if let Predicate::Rust { .. } = part {
                    self.check_predicate(part)
                } else {
                    Ok(())
                }
            })
            .ok()?;
        let mut frame = self.frame();
        if let (Some(op), Some((_, _, variable))) = (op, frame.inputs.first()) {
            let this = Typed::new(variable.clone(), Class::Op(op));
            frame.translator.bind("$_self", this.clone().into());
            frame.translator.this = Some(this);
        }
        let body = frame.translator.closed_predicate(predicate)?;
        let is_usable = op.is_some() || body.effects().access == Access::None;
        let summary = Constraint(self.request.owner).summary();
        is_usable.then(|| self.draft(frame, summary, body.into()))
    }

    pub fn constant(&self) -> Result<Draft, Diagnostic> {
        let Request { code, owner, .. } = self.request;
        self.check(code, *owner, false)?;
        if !Translator::is_buildable(*owner) {
            let message = format!(
                "{} has no `constBuilderCall`, so a constant of it cannot be built",
                self.describe(*owner)
            );
            return Err(self.error("not-buildable", message, *owner));
        }
        let mut frame = self.frame();
        let built = frame.translator.constant_attribute(*owner, code);
        let result = built.or_else(|refusal| {
            let whole = Translator::constant_text(*owner, code);
            let name = format!("{}_{}", self.title(*owner), fingerprint(&whole));
            frame.translator.convert(
                Translator::whole_snippet(&name, &whole, refusal, Vec::new()),
                &Ty::Attr.into(),
            )
        });
        let unusable = |Refusal(reason)| {
            self.error(
                "snippet-type",
                format!("this constant cannot be built: {reason}"),
                *owner,
            )
        };
        Ok(self.draft(frame, code, result.map_err(unusable)?))
    }

    pub fn op_builder(&self) -> Draft {
        let mut frame = self.frame();
        let arguments = frame
            .inputs
            .iter()
            .map(|(param, _, variable)| self.input(param, variable))
            .collect();
        let built = frame.translator.op_builder(self.request.owner, arguments);
        self.draft(frame, self.request.code, built)
    }

    /// A parameter as a helper is given it.
    fn input(&self, param: &Param, variable: &Expr) -> Typed<'r> {
        Typed::new(variable.clone(), self.class(param.class.as_deref()))
    }

    fn class(&self, name: Option<&str>) -> Class<'r> {
        name.map_or(Class::Any, |name| {
            self.context.cpp_type(name, &Ty::Attr).class
        })
    }

    fn outputs(&self) -> Vec<&'a Param> {
        self.request
            .params
            .iter()
            .filter(|param| self.is_output(param))
            .collect()
    }

    fn is_output(&self, param: &Param) -> bool {
        matches!(
            (&self.request.role, param.placeholder),
            (Role::Match(_), Placeholder::Index(_))
        )
    }

    fn frame(&self) -> Frame<'a, 'r> {
        let allowed = if let Role::Rewrite(_) = self.request.role {
            Access::EditAttributes
        } else {
            Access::Read
        };
        let mut translator = Translator::new(self.context, allowed);
        let params = self
            .request
            .params
            .iter()
            .filter(|param| !self.is_output(param));
        let declare = |param: &'a Param| {
            let (name, variable) = translator.variable(None, &param.ty);
            (param, name, variable)
        };
        let inputs: Vec<_> = params.map(declare).collect();
        for (param, _, variable) in &inputs {
            let value = translator.with_class(variable.clone(), param.class.as_deref());
            match (param.placeholder, &param.name) {
                (Placeholder::Variable(_), Some(name)) => translator.bind(name, value.into()),
                (placeholder, _) => translator.bind(&placeholder.to_string(), value.into()),
            }
        }
        Frame { translator, inputs }
    }

    /// Declares the out parameters one by one, runs the snippet, and gives their values if it succeeded.
    fn matching(
        &self,
        translator: &mut Translator<'a, 'r>,
        mut declared: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        let outputs = self.outputs();
        let Some(param) = outputs.get(declared.len()) else {
            let verdict = translator
                .code(self.request.code)
                .and_then(|verdict| translator.condition(verdict))?;
            let values = declared
                .into_iter()
                .zip(&outputs)
                .map(|(output, param)| translator.deliver_output(output, &param.ty));
            let values = Expr::tuple(values.collect::<Outcome<_>>()?);
            return Ok(Expr::try_api("ensure", vec![verdict], Ty::Unit)
                .then(values)
                .into());
        };
        let ty: CppType<'r> = match &param.class {
            Some(class) => self.context.cpp_type(class, &param.ty),
            None => param.ty.clone().into(),
        };
        translator.output(Some("output"), ty, |translator, output| {
            translator.bind(&param.placeholder.to_string(), output.clone());
            declared.push(output);
            self.matching(translator, declared)
        })
    }

    /// Brings a result to the wanted type.
    fn deliver(
        &self,
        translator: &mut Translator<'a, 'r>,
        operand: Operand<'r>,
        wanted: Option<&Ty>,
    ) -> Outcome<Typed<'r>> {
        let result = match (wanted, self.request.slot) {
            (Some(Ty::Bool), _) => translator.condition(operand)?.into(),
            (Some(wanted), slot) if *wanted.non_null() == Ty::Attr && operand.is_plain_value() => {
                let stored = match slot {
                    Some(slot) => translator.stored(slot, operand)?,
                    None => translator
                        .value(operand)
                        .and_then(|value| translator.plain_attribute(value))?
                        .into(),
                };
                translator.convert(stored.into(), &wanted.clone().into())?
            }
            // A helper may give null only to an attribute that can be absent.
            (Some(wanted), Some(slot)) if matches!(operand, Operand::Pending(_)) => {
                let slot = Constraint(slot);
                let holds_enum = slot.enumeration().is_some();
                // It can name an enum's default, and so needs no null for that.
                let needs_value = slot.is_required() || holds_enum && slot.default_text().is_some();
                let given = CppType {
                    ty: if needs_value {
                        wanted.non_null()
                    } else {
                        wanted
                    }
                    .clone(),
                    class: self.class(slot.storage_class().filter(|_| holds_enum)),
                };
                let attribute = translator.convert(operand, &given)?;
                translator.convert(attribute.into(), &wanted.clone().into())?
            }
            (Some(wanted), _) => translator.convert(operand, &wanted.clone().into())?,
            (None, _) => match &operand {
                Operand::Pending(_) | Operand::Unresolved(_) => {
                    let ty = Translator::default_result(&operand);
                    translator.convert(operand, &ty.into())?
                }
                _ => translator.value(operand)?,
            },
        };
        Ok(Typed::new(translator.checked(result.expr)?, result.class))
    }

    fn whole_snippet(
        &self,
        frame: &mut Frame<'a, 'r>,
        code: &str,
        name: String,
        refusal: Refusal,
    ) -> Operand<'r> {
        let mentions = mentions(code);
        let is_mentioned = |param: &Param| {
            matches!(param.placeholder, Placeholder::Variable(_))
                || mentions
                    .iter()
                    .any(|(_, mention)| mention.covers(param.placeholder))
        };
        let mut inputs: Vec<_> = frame
            .inputs
            .iter()
            .filter(|(param, ..)| is_mentioned(param))
            .collect();
        inputs.sort_by_key(|(param, ..)| param.placeholder);
        Translator::whole_snippet(
            &name,
            code,
            refusal,
            inputs
                .into_iter()
                .map(|(param, _, value)| self.input(param, value))
                .collect(),
        )
    }

    /// A `def` has one text, so its name is enough. A class can make many, and a fingerprint tells them apart.
    fn helper_name(&self, code: &str, owner: Record<'r>) -> String {
        if !owner.is_anonymous() && !owner.is_a("Pattern") {
            return owner.name().to_owned();
        }
        let called = match self.context.parse(code).as_deref() {
            Some([Statement::Return(Some(Syntax::Call(callee, _)))]) => match &**callee {
                Syntax::Name(path) => Some(path.name().to_owned()),
                _ => None,
            },
            _ => None,
        };
        let title = own_class(owner)
            .map(str::to_owned)
            .or(called)
            .unwrap_or_else(|| "snippet".to_owned());
        format!("{title}_{}", fingerprint(code))
    }

    fn title(&self, record: Record<'r>) -> &'r str {
        let general = if self.request.role == Role::Predicate {
            "predicate"
        } else {
            "compute"
        };
        if record.is_anonymous() {
            own_class(record).unwrap_or(general)
        } else {
            record.name()
        }
    }

    fn describe(&self, record: Record<'r>) -> String {
        if record.is_anonymous() {
            "this attribute".to_owned()
        } else {
            format!("`{}`", record.name())
        }
    }

    fn draft(&self, frame: Frame<'a, 'r>, code: &str, result: Typed<'r>) -> Draft {
        let Request {
            owner, span, role, ..
        } = self.request;
        // A named snippet stands at its definition, unless that is in a library.
        let is_local =
            !owner.is_anonymous() && owner.span().file == span.file && !owner.is_a("Pattern");
        let span = if is_local { owner.span() } else { *span };
        Draft {
            name_hint: self.title(*owner).to_owned(),
            origin: Use {
                code: code.trim().to_owned(),
                place: format!(
                    "{}:{}",
                    self.context.sources.portable_name(span.file),
                    self.context.sources.line(span)
                ),
            },
            parameters: frame
                .inputs
                .iter()
                .map(|(param, name, _)| (name.clone(), param.ty.clone()))
                .collect(),
            symbols: frame
                .inputs
                .iter()
                .map(|(param, ..)| param.name.clone())
                .collect(),
            result_class: result
                .class
                .cpp_name()
                .filter(|_| matches!(role, Role::Rewrite(_))),
            body: result.expr,
        }
    }

    fn check_predicate(&self, predicate: &Predicate<'r>) -> Result<(), Diagnostic> {
        predicate.try_visit(&mut |part| match part {
            Predicate::Cpp { code, record } => self.check(code, *record, false),
            Predicate::Rust {
                code,
                subject,
                record,
            } => {
                self.check_placeholders(&code.replace("$_self", subject), *record, true)?;
                self.check_rust(code, *record)
            }
            Predicate::Concat {
                prefix,
                suffix,
                record,
                ..
            } => self.check(&format!("{prefix} {suffix}"), *record, false),
            Predicate::Logical(..) | Predicate::Not(_) => Ok(()),
        })
    }

    fn check(&self, code: &str, owner: Record<'r>, is_rust: bool) -> Result<(), Diagnostic> {
        self.check_placeholders(code, owner, is_rust)?;
        if is_rust {
            self.check_rust(code, owner)
        } else {
            Ok(())
        }
    }

    fn check_rust(&self, code: &str, owner: Record<'r>) -> Result<(), Diagnostic> {
        let mut placeholders: Vec<Placeholder> = self
            .request
            .params
            .iter()
            .map(|param| param.placeholder)
            .collect();
        placeholders.sort();
        rust::check_syntax(code, &placeholders).map_err(|problem| {
            let span = code_span(owner).unwrap_or(self.request.span);
            Diagnostic::error(
                "rust-syntax",
                format!("this Rust does not parse: {problem}"),
                span,
            )
        })
    }

    fn check_placeholders(
        &self,
        code: &str,
        owner: Record<'r>,
        is_rust: bool,
    ) -> Result<(), Diagnostic> {
        let params = || {
            self.request
                .params
                .iter()
                .filter(|param| !(is_rust && self.is_output(param)))
        };
        let count = params()
            .filter(|param| matches!(param.placeholder, Placeholder::Index(_)))
            .count();
        for (range, mention) in mentions(code) {
            let text = &code[range];
            let problem = match mention {
                Mention::Builder => continue,
                Mention::Context if !is_rust => continue,
                Mention::Ir if is_rust => continue,
                Mention::State if is_rust && self.context.rust_host.state.is_some() => continue,
                Mention::State if is_rust => "but no `def : RustState<\"Type\">;` gives it a type".to_owned(),
                Mention::Unknown if is_rust && text.len() > 1 => {
                    "but only a `RustPred` that stands alone in the rule's list of constraints can name symbols".to_owned()
                }
                Mention::Pack(first) if first <= count => continue,
                Mention::One(placeholder)
                    if params().any(|param| param.placeholder == placeholder) =>
                {
                    continue;
                }
                Mention::One(Placeholder::Index(_)) | Mention::Pack(_) => match count {
                    0 => "but it is given no numbered argument".to_owned(),
                    1 => "but it is given only `$0`".to_owned(),
                    _ => format!("but it is given only `$0` to `${}`", count - 1),
                },
                Mention::One(_) => "which has no value here".to_owned(),
                Mention::Context | Mention::Ir | Mention::State | Mention::Unknown => {
                    "which is not a placeholder".to_owned()
                }
            };
            return Err(self.error(
                "bad-placeholder",
                format!("the snippet uses `{text}`, {problem}"),
                owner,
            ));
        }
        Ok(())
    }

    /// An error at the use, with a label at the code if that is written elsewhere.
    fn error(&self, code: &'static str, message: String, owner: Record<'r>) -> Diagnostic {
        let span = self.request.span;
        let error = Diagnostic::error(code, message, span);
        let is_within = |other: Span| {
            other.file == span.file && span.start <= other.start && other.end <= span.end
        };
        match code_span(owner) {
            Some(written)
                if !is_within(written) && !self.context.sources.is_builtin(written.file) =>
            {
                error.label(written, "the snippet is written here")
            }
            _ => error,
        }
    }
}

/// Where the code of a predicate or a call is written.
pub(crate) fn code_span(owner: Record<'_>) -> Option<Span> {
    Pred::code_span(owner).or_else(|| Some(owner.field("expression")?.span()))
}

pub(super) fn is_rust(owner: Record<'_>) -> bool {
    owner.is_a("RustCall") || owner.is_a("RustPred")
}

fn own_class(record: Record<'_>) -> Option<&str> {
    record
        .classes()
        .rev()
        .find(|class| !class.starts_with('_'))
        .filter(|class| !GENERAL_CLASSES.contains(class))
}

fn outputs_type(outputs: Vec<&Param>) -> Ty {
    if outputs.is_empty() {
        Ty::Unit
    } else {
        Ty::Tuple(outputs.into_iter().map(|param| param.ty.clone()).collect())
    }
}

/// Whether no C++ conversion could bridge the two, so that the rule is mistaken and a helper would hide it.
fn is_other_kind(own: &Ty, wanted: &Ty) -> bool {
    let kind = |ty: &Ty| match ty.non_null().item().unwrap_or(ty.non_null()) {
        Ty::Op => Ty::Value,
        ty if ty.is_handle() || *ty == Ty::Unit => ty.clone(),
        _ => Ty::Attr,
    };
    let is_one_for_many = matches!(wanted, Ty::Tuple(_));
    !is_one_for_many && *wanted != Ty::Unit && *wanted != Ty::Bool && kind(own) != kind(wanted)
}
