//! Turns what only C++ defines into calls of helpers.

use std::rc::Rc;
use std::sync::Arc;

use super::functions::{Declaration, Parameter};
use super::operand::PendingCall;
use super::{Context, Operand, Outcome, Refusal, Translator, Typed, refuse};
use crate::ods::{Constraint, Enum};
use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::{Access, Expr, ExprKind};
use crate::snippet::helper::{HelperType, Purpose, Signature};
use crate::snippet::names::identifier;
use crate::snippet::placeholder::{Mention, Placeholder, mentions};
use crate::snippet::syntax::{Path, Segment};
use crate::snippet::ty::{FloatTy, IntTy, Ty};

impl<'r> Translator<'_, 'r> {
    pub(super) fn unknown_function(
        &mut self,
        path: &Path,
        arguments: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        // `get` and `create` say nothing without their class.
        let name = match path.parent() {
            Some(class) if matches!(path.name(), "get" | "create") => {
                format!("{}_{}", path.last, class.last)
            }
            _ => path.last.to_string(),
        };
        let qualifier = path.own_qualifiers().collect::<Vec<_>>().join("_");
        let purpose = Purpose::Function(path.to_string());
        if self.refuses_helpers {
            return self.pending(&name, qualifier, purpose, arguments);
        }
        let Context {
            classes, functions, ..
        } = self.context;
        let declarations = functions.declared(classes, path);
        if !declarations.is_empty() {
            let mut calls = declarations
                .into_iter()
                .filter_map(|it| self.declared_call(&name, it, &arguments));
            return match calls.next() {
                Some(call) => Ok(call.into()),
                None => refuse(format!("its arguments fit no declaration of `{path}`")),
            };
        }
        let result = functions.used_as(classes.records, path, arguments.len());
        let call = self.pending(&name, qualifier, purpose, arguments)?;
        match result {
            Some(result) => self.convert(call, &result).map(Operand::from),
            None => Ok(call),
        }
    }

    /// `None` if the arguments do not fit the declaration.
    fn declared_call(
        &mut self,
        name: &str,
        declaration: &Declaration<'r>,
        given: &[Operand<'r>],
    ) -> Option<Typed<'r>> {
        let Declaration {
            path,
            parameters,
            result,
        } = declaration;
        if given.len() != parameters.len() {
            return None;
        }
        let (mut arguments, mut declared_names) = (Vec::new(), Vec::new());
        for (parameter, argument) in parameters.iter().zip(given) {
            if let Parameter::Value(ty, name) = parameter {
                let value = self.convert(argument.clone(), ty).ok()?.expr;
                arguments.push(Typed::new(value.cast(&widened(&ty.ty)), ty.class.clone()));
                declared_names.push(name.clone());
            }
        }
        let call = PendingCall {
            stem: identifier(name),
            qualifier: path.own_qualifiers().collect::<Vec<_>>().join("_"),
            purpose: Purpose::Function(path.to_string()),
            takes_builder: parameters
                .iter()
                .any(|it| matches!(it, Parameter::Rewriter)),
            arguments,
        };
        let signature = Signature {
            access: self.access(call.takes_builder || result.ty == Ty::Unit),
            declared_names,
            ..self.signature(&call, result)
        };
        Some(Typed::new(
            called(signature, &call, &result.ty),
            result.class.clone(),
        ))
    }

    pub(super) fn unknown_method(
        &mut self,
        receiver: Operand<'r>,
        name: &Segment,
        mut arguments: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        self.note_slip(&receiver, &name.text);
        let class = match (&receiver, receiver.typed()) {
            (Operand::Builder, _) => "Builder".to_owned(),
            (_, Some(typed)) => {
                let root = || {
                    typed
                        .class
                        .builtin_name(typed.ty().non_null())
                        .map(str::to_owned)
                };
                typed
                    .class
                    .cpp_name()
                    .or_else(root)
                    .unwrap_or_else(|| typed.ty().word())
            }
            _ => return refuse(format!("nothing tells the type of {}", receiver.describe())),
        };
        let class = class.trim_start_matches("::").trim_start_matches("mlir::");
        let (qualifier, own) = class.rsplit_once("::").unwrap_or(("", class));
        arguments.insert(
            0,
            receiver
                .typed()
                .map_or(receiver, |typed| typed.map(Expr::require).into()),
        );
        let purpose = Purpose::Function(format!("{class}::{name}"));
        self.pending(
            &format!("{own}_{name}"),
            qualifier.to_owned(),
            purpose,
            arguments,
        )
    }

    pub(super) fn pending(
        &mut self,
        name: &str,
        qualifier: String,
        purpose: Purpose,
        arguments: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        let takes_builder = arguments
            .iter()
            .any(|argument| matches!(argument, Operand::Builder));
        let own = arguments
            .into_iter()
            .filter(|argument| !matches!(argument, Operand::Builder | Operand::Context));
        let arguments = own
            .map(|argument| self.helper_argument(argument))
            .collect::<Outcome<_>>()?;
        Ok(Operand::Pending(Rc::new(PendingCall {
            stem: identifier(name),
            qualifier,
            purpose,
            takes_builder,
            arguments,
        })))
    }

    pub(super) fn helper_argument(&mut self, argument: Operand<'r>) -> Outcome<Typed<'r>> {
        let typed = match argument {
            Operand::Output(..) => {
                return refuse("it passes an out parameter to a function that drr does not know");
            }
            Operand::Unresolved(path) if !path.qualifiers.is_empty() => {
                return Ok(Expr::string(path.name()).into());
            }
            other => self.value(other)?,
        };
        if typed
            .ty()
            .non_null()
            .item()
            .is_some_and(|item| item.item().is_some())
        {
            return refuse("it passes a list of lists");
        }
        let ty = match (typed.expr.kind(), typed.ty()) {
            (ExprKind::Int(value), _)
                if i64::try_from(*value).is_ok() && typed.class == Class::Any =>
            {
                Ty::I64
            }
            (ExprKind::List, Ty::List(item)) => widened(item).list(),
            (_, ty) => widened(ty),
        };
        let class = typed.class.clone();
        Ok(Typed::new(self.convert_to(typed.into(), ty)?, class))
    }

    /// The call, now that its context has asked for `result`.
    pub(super) fn helper_call(&self, call: &PendingCall<'r>, result: &CppType<'r>) -> Expr {
        called(self.signature(call, result), call, &result.ty)
    }

    fn signature(&self, call: &PendingCall<'r>, result: &CppType<'r>) -> Signature {
        let may_build =
            result.ty == Ty::Unit || result.ty.contains(|ty| matches!(ty, Ty::Value | Ty::Op));
        let parameters = call
            .arguments
            .iter()
            .map(|it| helper_type(it.ty().clone(), &it.class));
        Signature {
            stem: call.stem.clone(),
            qualifier: call.qualifier.clone(),
            purpose: call.purpose.clone(),
            access: self.access(call.takes_builder || may_build),
            parameters: parameters.collect(),
            result: helper_type(widened(&result.ty), &result.class),
            declared_names: Vec::new(),
        }
    }

    fn access(&self, wants_rewriter: bool) -> Access {
        match wants_rewriter && self.allowed >= Access::Rewrite {
            true => Access::Rewrite,
            false => Access::Read,
        }
    }

    /// Asks a helper whether the value is of a class that only C++ defines.
    pub(super) fn class_helper(&self, class: &Class<'r>, value: Expr) -> Expr {
        let class = class.cpp_name().unwrap_or_default();
        let class = class.trim_start_matches("::").trim_start_matches("mlir::");
        let (qualifier, own) = class.rsplit_once("::").unwrap_or(("", class));
        let call = PendingCall {
            stem: identifier(&format!("is_{own}")),
            qualifier: qualifier.to_owned(),
            purpose: Purpose::Class(class.to_owned()),
            takes_builder: false,
            arguments: vec![value.into()],
        };
        self.helper_call(&call, &Ty::Bool.into())
    }

    /// One helper for a whole snippet, which takes `arguments`.
    pub fn whole_snippet(
        name: &str,
        code: &str,
        refusal: Refusal,
        arguments: Vec<Typed<'r>>,
    ) -> Operand<'r> {
        Operand::Pending(Rc::new(PendingCall {
            stem: identifier(name),
            qualifier: String::new(),
            purpose: Purpose::Snippet {
                code: code.trim().to_owned(),
                reason: refusal.0,
            },
            takes_builder: mentions(code)
                .iter()
                .any(|(_, mention)| *mention == Mention::Builder),
            arguments,
        }))
    }

    /// The builder of an op that drr cannot build itself.
    pub fn op_builder(
        &mut self,
        op: drr_tablegen::Record<'r>,
        arguments: Vec<Typed<'r>>,
    ) -> Typed<'r> {
        let call = PendingCall {
            stem: identifier(&format!("build_{}", op.name())),
            qualifier: String::new(),
            purpose: Purpose::Builder(super::ops::op_name(op)),
            takes_builder: true,
            arguments,
        };
        Typed::new(self.helper_call(&call, &Ty::Op.into()), Class::Op(op))
    }

    /// The values of the placeholders that the code mentions: `$_self`, `$_op`, `$_loc`, and then by number.
    pub fn mentioned(&mut self, code: &str) -> Outcome<Vec<(Placeholder, Expr)>> {
        let mentions = mentions(code);
        let named = [Placeholder::SelfRef, Placeholder::Op, Placeholder::Loc];
        let numbered = (0..)
            .map(Placeholder::Index)
            .take_while(|index| self.scope.get(&index.to_string()).is_some());
        let placeholders: Vec<Placeholder> = named.into_iter().chain(numbered).collect();
        let mut values = Vec::new();
        for placeholder in placeholders {
            let is_mentioned = mentions
                .iter()
                .any(|(_, mention)| mention.covers(placeholder));
            if let Some(operand) = self
                .scope
                .get(&placeholder.to_string())
                .filter(|_| is_mentioned)
            {
                values.push((placeholder, self.value(operand.clone())?.expr));
            }
        }
        Ok(values)
    }

    /// The result type of a helper that nothing asks a type of, judged by its name and arguments.
    pub fn default_result(operand: &Operand<'r>) -> Ty {
        let Operand::Pending(call) = operand else {
            return Ty::Attr;
        };
        let named = |words: &[&str]| {
            call.stem
                .rsplit('_')
                .next()
                .is_some_and(|last| words.contains(&last))
        };
        if named(&["attr", "attribute"]) {
            Ty::Attr
        } else if named(&["type"]) && !call.stem.ends_with("of_type") {
            Ty::Type
        } else if call.takes_builder {
            Ty::Value
        } else {
            Ty::Attr
        }
    }
}

fn called(signature: Signature, call: &PendingCall<'_>, result: &Ty) -> Expr {
    let arguments = call.arguments.iter().map(|it| it.expr.clone()).collect();
    let declared = signature.result.ty.clone();
    Expr::new(ExprKind::Helper(Arc::new(signature)), arguments, declared).cast(result)
}

fn helper_type(ty: Ty, class: &Class<'_>) -> HelperType {
    let enumeration = match (ty.non_null(), class) {
        (Ty::Attr, &(Class::Definition(kind) | Class::IntegerEnumAttr(kind))) => {
            Constraint(kind).enumeration()
        }
        (&Ty::U64, &Class::Enum(info)) => Some(Enum(info).as_integer()),
        _ => None,
    };
    HelperType { ty, enumeration }
}

/// Helpers take and give 64-bit numbers, so that calls with other widths share one method.
pub(super) fn widened(ty: &Ty) -> Ty {
    match ty {
        Ty::Int(IntTy::U64) => Ty::U64,
        Ty::Int(_) => Ty::I64,
        Ty::Float(_) => Ty::Float(FloatTy::F64),
        _ => ty.clone(),
    }
}
