//! Lambdas, their statements, and variables.

use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::{Expr, ExprKind};
use crate::snippet::syntax::{Declarator, Statement, Syntax};
use crate::snippet::ty::Ty;

type Continuation<'c, 'a, 'r> =
    &'c mut dyn FnMut(&mut Translator<'a, 'r>, Operand<'r>) -> Outcome<Operand<'r>>;

impl<'a, 'r> Translator<'a, 'r> {
    /// Evaluates `value` once, and lets `rest` refer to it any number of times.
    pub(super) fn share(
        &mut self,
        hint: Option<&str>,
        value: Typed<'r>,
        rest: impl FnOnce(&mut Self, Typed<'r>) -> Outcome<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        if value.expr.is_trivial() {
            return rest(self, value);
        }
        let (name, variable) = self.variable(hint, value.ty());
        let result = rest(self, Typed::new(variable, value.class))?;
        self.after(ExprKind::Let(Some(name)), value.expr, result)
    }

    /// Shares each of `values`, and gives `rest` those in `shared` followed by them.
    pub(super) fn share_all(
        &mut self,
        mut values: Vec<Typed<'r>>,
        mut shared: Vec<Typed<'r>>,
        rest: &mut dyn FnMut(&mut Self, Vec<Typed<'r>>) -> Outcome<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        if values.is_empty() {
            return rest(self, shared);
        }
        self.share(None, values.remove(0), |this, value| {
            shared.push(value);
            this.nested(|this| this.share_all(values, shared, rest))
        })
    }

    fn after(
        &mut self,
        binding: ExprKind,
        value: Expr,
        result: Operand<'r>,
    ) -> Outcome<Operand<'r>> {
        let result = self.value(result)?;
        let ty = result.ty().clone();
        Ok(result
            .map(|result| Expr::new(binding, vec![value, result], ty))
            .into())
    }

    /// Applies `change` to a nullable value, and passes a null on.
    pub(super) fn if_present(
        &mut self,
        value: Typed<'r>,
        change: impl FnOnce(&mut Self, Typed<'r>) -> Outcome<Typed<'r>>,
    ) -> Outcome<Typed<'r>> {
        if !value.ty().is_nullable() {
            return change(self, value);
        }
        let result = self.share(None, value, |this, value| {
            let changed = change(this, value.clone().map(Expr::require))?;
            let null = Expr::null(changed.ty().clone());
            Ok(changed
                .map(|changed| value.expr.presence().choose(changed.present(), null))
                .into())
        })?;
        self.value(result)
    }

    /// Calls a lambda, or a function by its name.
    pub(super) fn apply(
        &mut self,
        callee: Operand<'r>,
        arguments: Vec<Operand<'r>>,
        wanted: Option<&CppType<'r>>,
    ) -> Outcome<Operand<'r>> {
        match callee {
            Operand::Unresolved(path) => self.call_name(&path, arguments),
            Operand::Lambda(lambda, scope) if lambda.parameters.len() == arguments.len() => {
                let declared = lambda
                    .result
                    .as_ref()
                    .and_then(|result| self.context.classes.resolve(result));
                let result = declared.as_ref().or(wanted);
                self.within(scope, |this| {
                    this.pass(&lambda.parameters, &arguments, &lambda.body, result)
                })
            }
            _ => refuse(format!("it calls {}", callee.describe())),
        }
    }

    fn pass(
        &mut self,
        parameters: &[Declarator],
        arguments: &[Operand<'r>],
        body: &[Statement],
        result: Option<&CppType<'r>>,
    ) -> Outcome<Operand<'r>> {
        let Some((parameter, later)) = parameters.split_first() else {
            return self.body(body, result);
        };
        self.declare(parameter, arguments[0].clone(), &mut |this, _| {
            this.pass(later, &arguments[1..], body, result)
        })
    }

    /// The callee as a closure of one parameter.
    pub(super) fn closure(
        &mut self,
        callee: Operand<'r>,
        parameter: &CppType<'r>,
        wanted: Option<&CppType<'r>>,
    ) -> Outcome<Typed<'r>> {
        let hint = match &callee {
            Operand::Lambda(lambda, _) => lambda.parameters.first().map(|first| first.name.clone()),
            _ => None,
        };
        let (name, variable) = self.variable(hint.as_deref(), &parameter.ty);
        let result = self.apply(
            callee,
            vec![Typed::new(variable, parameter.class.clone()).into()],
            wanted,
        )?;
        let result = match wanted {
            Some(wanted) if wanted.ty == Ty::Bool => self.condition(result)?.into(),
            Some(wanted) => self.convert(result, wanted)?,
            None => self.value(result)?.map(Expr::require),
        };
        Ok(result.map(|body| closure(name, &parameter.ty, body)))
    }

    fn declare(
        &mut self,
        declarator: &Declarator,
        mut value: Operand<'r>,
        rest: Continuation<'_, 'a, 'r>,
    ) -> Outcome<Operand<'r>> {
        if let Some((name, current, copied)) = self.copy_assignable(&declarator.name, &value) {
            let result = self.nested(|this| this.declare(declarator, copied, rest))?;
            return self.after(ExprKind::Let(Some(name)), current, result);
        }
        if let Some(declared) = self.context.classes.resolve(&declarator.ty) {
            let converted = self.convert_declared(value, &declared)?;
            // A use that is declared as its owner still has the methods of a use.
            let is_use = converted.class == Class::Builtin("OpOperand");
            value = Typed::new(
                converted.expr,
                if is_use {
                    converted.class
                } else {
                    declared.class
                },
            )
            .into();
        }
        let mut bound = |this: &mut Self, value: Operand<'r>| {
            let scope = this.scope.with(&declarator.name, value.clone());
            this.nested(|this| this.within(scope, |this| rest(this, value)))
        };
        match value {
            Operand::Lambda(..) | Operand::Builder | Operand::Context | Operand::Matcher(..) => {
                bound(self, value)
            }
            Operand::Iterator { .. } | Operand::End(_) => bound(self, value),
            _ => {
                let value = self.value(value)?;
                self.share(Some(&declarator.name), value, |this, variable| {
                    bound(this, variable.into())
                })
            }
        }
    }

    /// Finds a variable that may yet be assigned, and that `value` is or captures by value. Gives the name for a copy
    /// of it, its value now, and `value` in terms of the copy.
    fn copy_assignable(
        &mut self,
        hint: &str,
        value: &Operand<'r>,
    ) -> Option<(String, Expr, Operand<'r>)> {
        let mut copy = |output: &Operand<'r>| {
            let Operand::Output(original, declared) = output else {
                return None;
            };
            let current = Expr::variable(original.clone(), declared.ty.clone().nullable());
            let (name, _) = self.variable(Some(hint), current.ty());
            let copy = Operand::Output(name.clone(), declared.clone()).typed()?;
            Some((name, current, Operand::from(copy)))
        };
        let Operand::Lambda(lambda, scope) = value else {
            return copy(value);
        };
        scope
            .outputs()
            .filter(|variable| lambda.copies(variable))
            .find_map(|variable| {
                let (name, current, copy) = copy(scope.get(variable)?)?;
                Some((
                    name,
                    current,
                    Operand::Lambda(lambda.clone(), scope.with(variable, copy)),
                ))
            })
    }

    /// Declares a variable that is null until `rest` assigns it.
    pub fn output(
        &mut self,
        hint: Option<&str>,
        declared: CppType<'r>,
        rest: impl FnOnce(&mut Self, Operand<'r>) -> Outcome<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        if declared.ty.contains(|ty| ty.item().is_some()) {
            return refuse("it fills a list in place");
        }
        let (name, _) = self.variable(hint, &declared.ty);
        let null = Expr::null(declared.ty.clone());
        let result = self.nested(|this| rest(this, Operand::Output(name.clone(), declared)))?;
        self.after(ExprKind::LetMutable(name), null, result)
    }

    /// Stores a value in an output, and is true.
    pub(super) fn assign(&mut self, target: &Operand<'r>, value: Operand<'r>) -> Outcome<Expr> {
        let Operand::Output(name, declared) = target else {
            return refuse("it assigns to a variable that already has a value");
        };
        let value = self.convert(value, &declared.clone().map(Ty::nullable))?;
        Ok(Expr::new(
            ExprKind::Assign(name.clone()),
            vec![value.expr],
            Ty::Bool,
        ))
    }

    /// The value that the statements return.
    pub(super) fn body(
        &mut self,
        statements: &[Statement],
        result: Option<&CppType<'r>>,
    ) -> Outcome<Operand<'r>> {
        let Some((first, later)) = statements.split_first() else {
            return Ok(Expr::unit().into());
        };
        let rest = |this: &mut Self| this.nested(|this| this.body(later, result));
        match first {
            Statement::Return(None) => Ok(Expr::unit().into()),
            Statement::Return(Some(value)) => match (self.operand(value)?, result) {
                (value, Some(result)) if result.ty == Ty::Bool => {
                    self.condition(value).map(Operand::from)
                }
                (value, Some(result)) => self.convert_declared(value, result).map(Operand::from),
                (value, None) => Ok(value),
            },
            Statement::Evaluate(syntax) => {
                let effect = self
                    .operand(syntax)
                    .and_then(|operand| self.convert_to(operand, Ty::Unit))?;
                let next = rest(self)?;
                self.after(ExprKind::Let(None), effect, next)
            }
            Statement::Assign(name, syntax) => {
                let (target, value) = (self.placeholder(name)?, self.operand(syntax)?);
                let (effect, next) = (self.assign(&target, value)?, rest(self)?);
                self.after(ExprKind::Let(None), effect, next)
            }
            Statement::Declare(declarator, Some(syntax)) => {
                let value = self.operand(syntax)?;
                self.declare(declarator, value, &mut |this, _| rest(this))
            }
            Statement::Declare(declarator, None) => {
                match self.context.classes.resolve(&declarator.ty) {
                    Some(declared) => {
                        self.output(Some(&declarator.name), declared, |this, output| {
                            this.within(this.scope.with(&declarator.name, output), rest)
                        })
                    }
                    None => refuse(format!(
                        "it declares a `{}`, which drr does not know",
                        declarator.ty
                    )),
                }
            }
            Statement::If { .. } => self.branch(first, later, result),
            Statement::For { item, range, body } => self.search(item, range, body, later, result),
        }
    }

    fn branch(
        &mut self,
        head: &Statement,
        later: &[Statement],
        result: Option<&CppType<'r>>,
    ) -> Outcome<Operand<'r>> {
        let Statement::If {
            declared,
            condition,
            then,
            otherwise,
        } = head
        else {
            return self.body(later, result);
        };
        let outer = self.scope.clone();
        let mut branches = |this: &mut Self, condition| {
            let condition = this.condition(condition)?;
            if !may_return(std::slice::from_ref(head)) {
                let (then, otherwise) = (
                    this.nested(|this| this.body(then, None))?,
                    this.nested(|this| this.body(otherwise, None))?,
                );
                let effect = this
                    .choose(condition, then, otherwise)
                    .and_then(|effect| this.value(effect))?;
                let next = this.continued(&[], later, &outer, result)?;
                return this.after(ExprKind::Let(None), effect.expr, next);
            }
            let then = this.continued(then, later, &outer, result)?;
            let otherwise = this.continued(otherwise, later, &outer, result)?;
            this.choose(condition, then, otherwise)
        };
        let condition = self.operand(condition)?;
        match declared {
            Some(declarator) => self.declare(declarator, condition, &mut branches),
            None => branches(self, condition),
        }
    }

    /// A branch of an `if`, followed by what comes after the `if` unless the branch returns.
    fn continued(
        &mut self,
        branch: &[Statement],
        later: &[Statement],
        outer: &super::Scope<'r>,
        result: Option<&CppType<'r>>,
    ) -> Outcome<Operand<'r>> {
        if always_returns(branch) {
            return self.nested(|this| this.body(branch, result));
        }
        let next =
            self.nested(|this| this.within(outer.clone(), |this| this.body(later, result)))?;
        self.unless_returned(branch, next, result)
    }

    /// What the statements return, or `next` if they run to their end.
    fn unless_returned(
        &mut self,
        statements: &[Statement],
        next: Operand<'r>,
        result: Option<&CppType<'r>>,
    ) -> Outcome<Operand<'r>> {
        if statements.is_empty() {
            return Ok(next);
        }
        // Each path that runs to the end repeats `next`, so only a small one may be repeated.
        if may_return(statements)
            && next
                .typed()
                .is_none_or(|next| next.expr.size() > MAX_REPEATED_SIZE)
        {
            return refuse("it returns from the middle of a nested block");
        }
        let mut statements = statements.to_vec();
        statements.push(Statement::Return(Some(Syntax::Placeholder(
            NEXT.to_owned(),
        ))));
        self.nested(|this| {
            this.within(this.scope.with(NEXT, next), |this| {
                this.body(&statements, result)
            })
        })
    }

    /// A range `for`, which runs until its body returns.
    fn search(
        &mut self,
        item: &Declarator,
        range: &Syntax,
        body: &[Statement],
        later: &[Statement],
        result: Option<&CppType<'r>>,
    ) -> Outcome<Operand<'r>> {
        let range = self
            .operand(range)
            .and_then(|range| self.value(range))
            .and_then(|range| self.range(range))?;
        let next = self
            .nested(|this| this.body(later, result))
            .and_then(|next| self.value(next))?;
        if next.ty().is_nullable() {
            return refuse("a loop returns a value that may be null");
        }
        let item_ty = range.ty().item().cloned().unwrap_or(Ty::Unit);
        let (name, variable) = self.variable(Some(&item.name), &item_ty);
        let found = next.cpp_type().map(Ty::nullable);
        let step = self.declare(
            item,
            Typed::new(variable, range.class).into(),
            &mut |this, _| {
                this.unless_returned(body, Expr::null(found.ty.clone()).into(), Some(&found))
            },
        )?;
        let step = closure(name, &item_ty, self.convert(step, &found)?.expr);
        let returned = Expr::try_api("find_map", vec![range.expr, step], found.ty);
        self.share(Some("returned"), returned.into(), |_, returned| {
            Ok(next
                .map(|next| {
                    returned
                        .expr
                        .clone()
                        .presence()
                        .choose(returned.expr.require(), next)
                })
                .into())
        })
    }
}

const MAX_REPEATED_SIZE: usize = 32;

/// The name that stands for what follows a block.
const NEXT: &str = "$_next";

fn closure(parameter: String, ty: &Ty, body: Expr) -> Expr {
    let result = body.ty().clone();
    Expr::new(
        ExprKind::Closure(vec![(parameter, ty.clone())]),
        vec![body],
        result,
    )
}

fn always_returns(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::If {
            then, otherwise, ..
        } => always_returns(then) && always_returns(otherwise),
        _ => matches!(statement, Statement::Return(_)),
    })
}

fn may_return(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::If {
            then, otherwise, ..
        } => may_return(then) || may_return(otherwise),
        Statement::For { body, .. } => may_return(body),
        _ => matches!(statement, Statement::Return(_)),
    })
}
