//! What a part of a snippet stands for before its context gives it a type.

use std::rc::Rc;

use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::Expr;
use crate::snippet::helper::Purpose;
use crate::snippet::syntax::{Lambda, Path};
use crate::snippet::ty::Ty;

#[derive(Clone)]
pub enum Operand<'r> {
    Typed(Typed<'r>),
    /// `$_builder`. Like the context, it has no value at run time.
    Builder,
    Context,
    /// `nullptr` or `std::nullopt`.
    Null,
    Braces(Vec<Operand<'r>>),
    Lambda(Rc<Lambda>, Scope<'r>),
    /// A name that neither the table nor the records know as a value.
    Unresolved(Rc<Path>),
    /// A call to a helper, whose result is whatever its context wants.
    Pending(Rc<PendingCall<'r>>),
    /// An iterator into `whole`, as the items from it on.
    Iterator {
        rest: Typed<'r>,
        whole: Expr,
    },
    /// The iterator past the end of this range.
    End(Expr),
    /// A variable that is declared without a value, or an out parameter. It is null until assigned.
    Output(String, CppType<'r>),
    /// One of MLIR's `m_…` matchers and its arguments.
    Matcher(Rc<Path>, Vec<Operand<'r>>),
}

#[derive(Clone)]
pub struct Typed<'r> {
    pub expr: Expr,
    pub class: Class<'r>,
}

pub struct PendingCall<'r> {
    pub stem: String,
    pub qualifier: String,
    pub purpose: Purpose,
    pub takes_builder: bool,
    pub arguments: Vec<Typed<'r>>,
}

impl<'r> Typed<'r> {
    pub fn new(expr: Expr, class: Class<'r>) -> Self {
        Typed { expr, class }
    }

    pub fn ty(&self) -> &Ty {
        self.expr.ty()
    }

    pub fn cpp_type(&self) -> CppType<'r> {
        CppType {
            ty: self.ty().clone(),
            class: self.class.clone(),
        }
    }

    pub fn map(self, change: impl FnOnce(Expr) -> Expr) -> Self {
        Typed {
            expr: change(self.expr),
            class: self.class,
        }
    }

    /// Whether it is known to be of this class of the table.
    pub fn is_a(&self, class: &str) -> bool {
        let own = self.class.builtin_name(self.ty().non_null());
        own.is_some_and(|own| crate::snippet::table::TABLE.derives(own, class))
    }
}

impl From<Expr> for Typed<'_> {
    fn from(expr: Expr) -> Self {
        Typed {
            expr,
            class: Class::Any,
        }
    }
}

impl From<Expr> for Operand<'_> {
    fn from(expr: Expr) -> Self {
        Operand::Typed(expr.into())
    }
}

impl<'r> From<Typed<'r>> for Operand<'r> {
    fn from(typed: Typed<'r>) -> Self {
        Operand::Typed(typed)
    }
}

impl<'r> Operand<'r> {
    /// The operand as a value, if it has a type of its own.
    pub fn typed(&self) -> Option<Typed<'r>> {
        match self {
            Operand::Typed(typed) => Some(typed.clone()),
            Operand::Output(name, declared) => {
                let variable = Expr::variable(name.clone(), declared.ty.clone().nullable());
                let value = if declared.ty.is_handle() {
                    variable
                } else {
                    variable.require()
                };
                Some(Typed::new(value, declared.class.clone()))
            }
            _ => None,
        }
    }

    /// Whether it is a C++ value that an attribute could be made of, and not an attribute already.
    pub fn is_plain_value(&self) -> bool {
        match self.typed() {
            Some(typed) => {
                !(typed.ty().is_in_ir() || matches!(typed.ty().non_null(), Ty::Attr | Ty::Unit))
            }
            None => matches!(self, Operand::Braces(items) if !items.is_empty()),
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Operand::Typed(typed) => typed.ty().to_string(),
            Operand::Output(_, declared) => declared.ty.to_string(),
            Operand::Builder => "the builder".to_owned(),
            Operand::Context => "the context".to_owned(),
            Operand::Null => "null".to_owned(),
            Operand::Braces(_) => "a braced list".to_owned(),
            Operand::Lambda(..) => "a lambda".to_owned(),
            Operand::Unresolved(path) => format!("`{path}`"),
            Operand::Pending(call) => format!("the result of `{}`", call.purpose.text()),
            Operand::Iterator { .. } | Operand::End(_) => "an iterator".to_owned(),
            Operand::Matcher(..) => "a matcher".to_owned(),
        }
    }
}

/// The placeholders and variables in sight. Lambdas keep the scope that they were written in.
#[derive(Clone, Default)]
pub struct Scope<'r>(Option<Rc<Binding<'r>>>);

struct Binding<'r> {
    name: String,
    operand: Operand<'r>,
    outer: Scope<'r>,
}

impl<'r> Scope<'r> {
    pub fn with(&self, name: &str, operand: Operand<'r>) -> Self {
        Scope(Some(Rc::new(Binding {
            name: name.to_owned(),
            operand,
            outer: self.clone(),
        })))
    }

    fn bindings(&self) -> impl Iterator<Item = &Binding<'r>> {
        std::iter::successors(self.0.as_deref(), |binding| binding.outer.0.as_deref())
    }

    /// The names of the variables that can still be assigned.
    pub fn outputs(&self) -> impl Iterator<Item = &str> {
        let outputs = self
            .bindings()
            .filter(|binding| matches!(binding.operand, Operand::Output(..)));
        outputs.map(|binding| binding.name.as_str())
    }

    pub fn get(&self, name: &str) -> Option<&Operand<'r>> {
        self.bindings()
            .find(|binding| binding.name == name)
            .map(|binding| &binding.operand)
    }
}
