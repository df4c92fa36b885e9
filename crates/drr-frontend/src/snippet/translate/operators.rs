//! Unary, binary and conditional operators.

use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::ods::Enum;
use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::{Arithmetic, Comparison, Expr, ExprKind};
use crate::snippet::syntax::{Binary, Path, Syntax, Unary};
use crate::snippet::table::Callee;
use crate::snippet::ty::{IntTy, Ty};

impl<'r> Translator<'_, 'r> {
    pub(super) fn unary(&mut self, operator: Unary, syntax: &Syntax) -> Outcome<Operand<'r>> {
        let operand = self.operand(syntax)?;
        match operator {
            Unary::Not if operand.typed().is_some_and(|it| *it.ty() == Ty::ApInt) => {
                self.invoke(operand, "isZero", [])
            }
            Unary::Not => Ok(self.condition(operand)?.not().into()),
            Unary::Address => Ok(operand),
            Unary::Dereference => self.dereference(operand),
            Unary::Minus | Unary::Plus | Unary::Complement => {
                let typed = self.value(operand)?;
                self.sign_or_complement(operator, typed)
            }
        }
    }

    fn sign_or_complement(&mut self, operator: Unary, typed: Typed<'r>) -> Outcome<Operand<'r>> {
        if !typed.ty().is_number() {
            let symbol = match operator {
                Unary::Minus => "-",
                Unary::Complement => "~",
                _ => "+",
            };
            return self.overloaded(symbol, &[typed.into()]);
        }
        let ty = promoted(typed.ty());
        let value = typed.expr.cast(&ty);
        Ok(match (operator, value.kind(), &ty, &typed.class) {
            (Unary::Complement, _, _, Class::Enum(info)) => {
                let valid = Expr::int(Enum(*info).valid_bits().into(), IntTy::U64);
                Typed::new(arithmetic(Arithmetic::And, value.not(), valid), typed.class).into()
            }
            (Unary::Complement, _, Ty::Int(_), _) => value.not().into(),
            (Unary::Complement, ..) => return refuse("it applies `~` to a float"),
            (Unary::Minus, ExprKind::Float(bits), Ty::Float(ty), _) => {
                Expr::float(-f64::from_bits(*bits), *ty).into()
            }
            (Unary::Minus, _, Ty::Float(_), _) => Expr::api("negated", vec![value], ty).into(),
            (Unary::Minus, ..) => {
                arithmetic(Arithmetic::Subtract, Expr::index(0).cast(&ty), value).into()
            }
            _ => value.into(),
        })
    }

    pub(super) fn dereference(&mut self, operand: Operand<'r>) -> Outcome<Operand<'r>> {
        match operand {
            Operand::Iterator { rest, .. } => self.invoke(rest.into(), "front", []),
            Operand::Typed(typed) => Ok(typed.map(Expr::require).into()),
            _ => Ok(operand),
        }
    }

    pub(super) fn index(&mut self, range: &Syntax, index: &Syntax) -> Outcome<Operand<'r>> {
        let range = match self.operand(range)? {
            Operand::Iterator { rest, .. } => rest.into(),
            range => range,
        };
        let index = self.operand(index)?;
        self.invoke(range, "operator[]", [index])
    }

    pub(super) fn binary_syntax(
        &mut self,
        operator: Binary,
        left: &Syntax,
        right: &Syntax,
    ) -> Outcome<Operand<'r>> {
        let (left, right) = (self.operand(left)?, self.operand(right)?);
        match operator {
            Binary::Arithmetic(operator) => self.arithmetic(operator, left, right),
            Binary::Comparison(operator) => self.compare(operator, left, right).map(Operand::from),
        }
    }

    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: Operand<'r>,
        right: Operand<'r>,
    ) -> Outcome<Operand<'r>> {
        if let (Arithmetic::Add, Operand::Iterator { rest, whole }) = (operator, &left) {
            let rest = self.invoke(rest.clone().into(), "drop_front", [right])?;
            return Ok(Operand::Iterator {
                rest: self.value(rest)?,
                whole: whole.clone(),
            });
        }
        let (left, right) = self.value_pair(left, right)?;
        if !(left.ty().is_number() && right.ty().is_number()) {
            return self.overloaded(operator.symbol(), &[left.into(), right.into()]);
        }
        let is_shift = matches!(operator, Arithmetic::ShiftLeft | Arithmetic::ShiftRight);
        let common = common_number(left.ty(), right.ty());
        let allows_floats = matches!(
            operator,
            Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply | Arithmetic::Divide
        );
        if matches!(common, Ty::Float(_)) && !allows_floats {
            return refuse(format!("it applies `{}` to a float", operator.symbol()));
        }
        let (left_ty, right_ty) = if is_shift {
            (promoted(left.ty()), Ty::U64)
        } else {
            (common.clone(), common)
        };
        let class = if left.class == right.class {
            left.class
        } else {
            Class::Any
        };
        Ok(Typed::new(
            arithmetic(
                operator,
                left.expr.cast(&left_ty),
                right.expr.cast(&right_ty),
            ),
            class,
        )
        .into())
    }

    pub(super) fn compare(
        &mut self,
        operator: Comparison,
        left: Operand<'r>,
        right: Operand<'r>,
    ) -> Outcome<Expr> {
        if operator == Comparison::NotEqual {
            let equal = self.compare(Comparison::Equal, left, right)?;
            return Ok(match (equal.kind(), equal.operands()) {
                (ExprKind::Compare(Comparison::Equal), [left, right]) => {
                    left.clone().compare(operator, right.clone())
                }
                _ => equal.not(),
            });
        }
        match (operator, &left, &right) {
            (Comparison::Equal, Operand::Iterator { rest, whole }, Operand::End(end))
                if whole == end =>
            {
                return Ok(Expr::api("is_empty", vec![rest.expr.clone()], Ty::Bool));
            }
            (Comparison::Equal, Operand::Null, other)
            | (Comparison::Equal, other, Operand::Null) => {
                return Ok(self.condition(other.clone())?.not());
            }
            _ => {}
        }
        let (left, right) = self.value_pair(left, right)?;
        if left.ty().is_number() && right.ty().is_number() {
            let ty = if left.ty() == right.ty() {
                left.ty().clone()
            } else {
                common_number(left.ty(), right.ty())
            };
            return Ok(left.expr.cast(&ty).compare(operator, right.expr.cast(&ty)));
        }
        if operator == Comparison::Equal
            && let Some(common) = comparable(&left, &right)
        {
            let (left, right) = (
                self.convert(left.into(), &common)?,
                self.convert(right.into(), &common)?,
            );
            return Ok(left.expr.compare(operator, right.expr));
        }
        let result = self.overloaded(operator.symbol(), &[left.into(), right.into()])?;
        self.condition(result)
    }

    fn overloaded(&mut self, symbol: &str, operands: &[Operand<'r>]) -> Outcome<Operand<'r>> {
        let name = Path::simple(&format!("operator{symbol}"));
        self.table_call(Callee::Function, &name.last, operands)
            .unwrap_or_else(|| {
                let operands: Vec<String> = operands.iter().map(Operand::describe).collect();
                refuse(format!(
                    "it applies `{symbol}` to {}",
                    operands.join(" and ")
                ))
            })
    }

    /// Both operands as values. One without a type of its own takes the other's.
    fn value_pair(
        &mut self,
        left: Operand<'r>,
        right: Operand<'r>,
    ) -> Outcome<(Typed<'r>, Typed<'r>)> {
        // A helper's number is as wide as can be, so that comparing it with a literal loses nothing.
        let like = |typed: &Typed<'r>| CppType {
            ty: super::helpers::widened(typed.ty()),
            class: typed.class.clone(),
        };
        match (left.typed(), right.typed()) {
            (Some(left), Some(right)) => Ok((left, right)),
            (Some(left), None) => Ok((left.clone(), self.convert_declared(right, &like(&left))?)),
            (None, Some(right)) => Ok((self.convert_declared(left, &like(&right))?, right)),
            (None, None) => Ok((self.value(left)?, self.value(right)?)),
        }
    }

    pub(super) fn conditional(
        &mut self,
        [condition, then, otherwise]: &[Syntax; 3],
    ) -> Outcome<Operand<'r>> {
        let condition = self
            .operand(condition)
            .and_then(|operand| self.condition(operand))?;
        let (then, otherwise) = (self.operand(then)?, self.operand(otherwise)?);
        self.choose(condition, then, otherwise)
    }

    /// `condition ? then : otherwise`, with both branches brought to one type.
    pub(super) fn choose(
        &mut self,
        condition: Expr,
        then: Operand<'r>,
        otherwise: Operand<'r>,
    ) -> Outcome<Operand<'r>> {
        let nullable = |typed: Typed<'r>| typed.cpp_type().map(Ty::nullable);
        let common = match (then.typed(), otherwise.typed(), &then, &otherwise) {
            (Some(typed), _, _, Operand::Null) | (_, Some(typed), Operand::Null, _) => {
                nullable(typed)
            }
            (Some(then), Some(otherwise), ..) => common_type(&then, &otherwise),
            (Some(typed), ..) | (_, Some(typed), ..) => typed.cpp_type(),
            _ => self.value(then.clone())?.cpp_type(),
        };
        let (then, otherwise) = (
            self.convert(then, &common)?,
            self.convert(otherwise, &common)?,
        );
        Ok(Typed::new(condition.choose(then.expr, otherwise.expr), common.class).into())
    }
}

/// Folds what is common in constants, such as `-1` and `A | B`.
fn arithmetic(operator: Arithmetic, left: Expr, right: Expr) -> Expr {
    if let (ExprKind::Int(a), ExprKind::Int(b), Ty::Int(ty)) =
        (left.kind(), right.kind(), left.ty())
    {
        match operator {
            Arithmetic::Add => return Expr::int(a + b, *ty),
            Arithmetic::Subtract => return Expr::int(a - b, *ty),
            Arithmetic::Or => return Expr::int(a | b, *ty),
            _ => {}
        }
    }
    let ty = left.ty().clone();
    Expr::new(ExprKind::Arithmetic(operator), vec![left, right], ty)
}

fn promoted(ty: &Ty) -> Ty {
    common_number(ty, &Ty::Bool)
}

/// C++'s usual arithmetic conversions. Within integers and floats, the later variant wins.
fn common_number(left: &Ty, right: &Ty) -> Ty {
    left.max(right).max(&Ty::Int(IntTy::I32)).clone()
}

fn common_type<'r>(left: &Typed<'r>, right: &Typed<'r>) -> CppType<'r> {
    let ty = match (left.ty().non_null(), right.ty().non_null()) {
        (left, right) if left != right && left.is_number() && right.is_number() => {
            common_number(left, right)
        }
        (Ty::Op, Ty::Value) => Ty::Value,
        (Ty::Attr, list @ Ty::List(_)) => list.clone(),
        (left, _) => left.clone(),
    };
    CppType {
        ty: if left.ty().is_nullable() || right.ty().is_nullable() {
            ty.nullable()
        } else {
            ty
        },
        class: if left.class == right.class {
            left.class.clone()
        } else {
            Class::Any
        },
    }
}

/// The type at which Rust's `==` means what C++'s does, if there is one.
fn comparable<'r>(left: &Typed<'r>, right: &Typed<'r>) -> Option<CppType<'r>> {
    let mut common = common_type(left, right);
    match (left.ty().non_null(), right.ty().non_null()) {
        (Ty::Op, Ty::Value) | (Ty::Value, Ty::Op) => {}
        (Ty::Name | Ty::Str, Ty::Name | Ty::Str) if left.ty() == right.ty() => {}
        (Ty::Name, Ty::Str) | (Ty::Str, Ty::Name) => common.ty = Ty::Name,
        (Ty::Attr, Ty::Str | Ty::Name) | (Ty::Str | Ty::Name, Ty::Attr) => common.ty = Ty::Str,
        (left, right) if left.is_number() && right.is_number() => {}
        (left, right) if left == right && left.is_handle() => {}
        _ => return None,
    }
    Some(common)
}
