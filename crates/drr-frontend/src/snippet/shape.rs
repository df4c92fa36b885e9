//! Recognises common shapes of C++ in its syntax tree, for stages that reason about code without running it.

use super::parse;
use super::syntax::{Path, Statement, Syntax, Unary};
use super::ty::FloatTy;

impl Syntax {
    /// The code, if it is one expression.
    pub(crate) fn expression(code: &str) -> Option<Syntax> {
        match <[_; 1]>::try_from(parse::snippet(code)?) {
            Ok([Statement::Return(value)]) => value,
            _ => None,
        }
    }

    pub(crate) fn is_placeholder(&self, name: &str) -> bool {
        matches!(self, Syntax::Placeholder(own) if own == name)
    }

    /// The object, name and arguments of a method call.
    pub(crate) fn as_method(&self) -> Option<(&Syntax, &str, &[Syntax])> {
        match self {
            Syntax::Method {
                object,
                name,
                arguments,
                ..
            } => Some((object, &name.text, arguments)),
            _ => None,
        }
    }

    /// The object of a call of this method that has no arguments.
    pub(crate) fn object_of(&self, method: &str) -> Option<&Syntax> {
        let (object, name, arguments) = self.as_method()?;
        (name == method && arguments.is_empty()).then_some(object)
    }

    /// The template arguments and the arguments of a call of this function of MLIR or LLVM.
    pub(crate) fn as_call_of(&self, function: &str) -> Option<(&[Path], &[Syntax])> {
        let Syntax::Call(callee, arguments) = self else {
            return None;
        };
        match &**callee {
            Syntax::Name(path) if path.is_in_library() && path.name() == function => {
                Some((&path.last.arguments, arguments))
            }
            _ => None,
        }
    }

    /// The class of `cast<Class>($_self)` or `isa<Class>($_self)`, without MLIR's namespace.
    pub(crate) fn class_of_self(&self, function: &str) -> Option<String> {
        match self.as_call_of(function)? {
            ([class], [subject]) if subject.is_placeholder("$_self") => Some(class.to_string()),
            _ => None,
        }
    }

    pub(crate) fn as_bool(&self) -> Option<bool> {
        match self {
            Syntax::Name(path) if path.qualifiers.is_empty() => path.name().parse().ok(),
            _ => None,
        }
    }

    /// The value of an integer literal of a signed type.
    pub(crate) fn as_integer(&self) -> Option<i64> {
        match self {
            Syntax::Integer(value, ty) if ty.is_signed() => i64::try_from(*value).ok(),
            Syntax::Unary(Unary::Minus, inner) => inner.as_integer().map(i64::wrapping_neg),
            _ => None,
        }
    }

    /// The value of a `double` literal.
    pub(crate) fn as_double(&self) -> Option<f64> {
        match self {
            Syntax::Float(value, FloatTy::F64) => Some(*value),
            Syntax::Unary(Unary::Minus, inner) => inner.as_double().map(|value| -value),
            _ => None,
        }
    }

    /// Whether this is `success(matchPattern($_self->getResult(0), m_Constant(…)))`.
    pub(super) fn matches_only_constants(&self) -> bool {
        let recognise = || {
            let test = self.as_call_of("success")?.1.first()?;
            let [value, matcher] = test.as_call_of("matchPattern")?.1 else {
                return None;
            };
            matcher.as_call_of("m_Constant")?;
            let (op, method, _) = value.as_method()?;
            Some(method == "getResult" && op.is_placeholder("$_self"))
        };
        recognise() == Some(true)
    }
}
