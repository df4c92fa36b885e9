//! Turns what only C++ defines into calls of helpers.

use std::rc::Rc;
use std::sync::Arc;

use super::operand::PendingCall;
use super::{Operand, Outcome, Refusal, Translator, Typed, refuse};
use crate::snippet::classes::Class;
use crate::snippet::expr::{Access, Expr, ExprKind};
use crate::snippet::helper::{Purpose, Signature};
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
        self.pending(
            &name,
            qualifier,
            Purpose::Function(path.to_string()),
            arguments,
        )
    }

    pub(super) fn unknown_method(
        &mut self,
        receiver: Operand<'r>,
        name: &Segment,
        mut arguments: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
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

    pub(super) fn helper_argument(&mut self, argument: Operand<'r>) -> Outcome<Expr> {
        let typed = match argument {
            Operand::Output(..) => {
                return refuse("it passes an out parameter to a function that drr does not know");
            }
            Operand::Unresolved(path) if !path.qualifiers.is_empty() => {
                return Ok(Expr::string(path.name()));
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
        self.convert_to(typed.into(), ty)
    }

    /// The call, now that its context has asked for `result`.
    pub(super) fn helper_call(&self, call: &PendingCall, result: &Ty) -> Expr {
        let declared = widened(result);
        let may_build =
            declared == Ty::Unit || declared.contains(|ty| matches!(ty, Ty::Value | Ty::Op));
        let rewrites = self.allowed >= Access::Rewrite && (call.takes_builder || may_build);
        let signature = Signature {
            stem: call.stem.clone(),
            qualifier: call.qualifier.clone(),
            purpose: call.purpose.clone(),
            access: if rewrites {
                Access::Rewrite
            } else {
                Access::Read
            },
            parameters: call
                .arguments
                .iter()
                .map(|argument| argument.ty().clone())
                .collect(),
            result: declared.clone(),
        };
        Expr::new(
            ExprKind::Helper(Arc::new(signature)),
            call.arguments.clone(),
            declared,
        )
        .cast(result)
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
            arguments: vec![value],
        };
        self.helper_call(&call, &Ty::Bool)
    }

    /// One helper for a whole snippet, which takes `arguments`.
    pub fn whole_snippet(
        name: &str,
        code: &str,
        refusal: Refusal,
        arguments: Vec<Expr>,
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
    pub fn op_builder(&mut self, op: drr_tablegen::Record<'r>, arguments: Vec<Expr>) -> Typed<'r> {
        let call = PendingCall {
            stem: identifier(&format!("build_{}", op.name())),
            qualifier: String::new(),
            purpose: Purpose::Builder(super::ops::op_name(op)),
            takes_builder: true,
            arguments,
        };
        Typed::new(self.helper_call(&call, &Ty::Op), Class::Op(op))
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

/// Helpers take and give 64-bit numbers, so that calls with other widths share one method.
pub(super) fn widened(ty: &Ty) -> Ty {
    match ty {
        Ty::Int(IntTy::U64) => Ty::U64,
        Ty::Int(_) => Ty::I64,
        Ty::Float(_) => Ty::Float(FloatTy::F64),
        _ => ty.clone(),
    }
}
