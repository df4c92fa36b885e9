//! C++'s implicit conversions, and construction by a type's name.

use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::snippet::classes::{Class, CppType, is_container};
use crate::snippet::expr::{Access, Expr, ExprKind};
use crate::snippet::syntax::Path;
use crate::snippet::ty::Ty;

impl<'r> Translator<'_, 'r> {
    /// The operand as a value of its own type.
    pub fn value(&mut self, operand: Operand<'r>) -> Outcome<Typed<'r>> {
        if let Some(typed) = operand.typed() {
            return Ok(typed);
        }
        if let Operand::Braces(items) = &operand
            && let Some(item) = item_type(items)
        {
            return self.convert(operand, &item.map(Ty::list));
        }
        refuse(format!("nothing tells the type of {}", operand.describe()))
    }

    /// The operand as the condition of an `if`.
    pub fn condition(&mut self, operand: Operand<'r>) -> Outcome<Expr> {
        match operand.typed() {
            Some(typed) if typed.ty().is_nullable() || typed.ty().is_handle() => {
                Ok(typed.expr.presence())
            }
            _ => self.convert_to(operand, Ty::Bool),
        }
    }

    pub fn convert_to(&mut self, operand: Operand<'r>, ty: Ty) -> Outcome<Expr> {
        Ok(self.convert(operand, &ty.into())?.expr)
    }

    /// Converts implicitly. A null fails at run time where none is wanted.
    pub fn convert(&mut self, operand: Operand<'r>, wanted: &CppType<'r>) -> Outcome<Typed<'r>> {
        if let Some(typed) = operand.typed() {
            return self.convert_typed(typed, wanted);
        }
        let expr = match (operand, wanted.ty.non_null()) {
            (Operand::Pending(call), _) => self.helper_call(&call, wanted),
            (Operand::Unresolved(path), _) => {
                let call = self.unknown_function(&path, Vec::new())?;
                self.convert(call, wanted)?.expr
            }
            (Operand::Null, ty) if wanted.ty.is_nullable() || ty.is_handle() => null_as(&wanted.ty),
            (Operand::Null, Ty::List(item)) => Expr::list([], (**item).clone()),
            (Operand::Braces(items), _) => return self.convert_braces(items, wanted),
            (operand, _) => {
                return refuse(format!("it gives {} for {}", operand.describe(), wanted.ty));
            }
        };
        Ok(Typed::new(expr, wanted.class.clone()))
    }

    /// Converts to the type of a declaration, which keeps a null handle as it is.
    pub(super) fn convert_declared(
        &mut self,
        operand: Operand<'r>,
        declared: &CppType<'r>,
    ) -> Outcome<Typed<'r>> {
        let may_be_null = matches!(operand, Operand::Null)
            || operand.typed().is_some_and(|it| it.ty().is_nullable());
        match may_be_null && declared.ty.is_handle() {
            true => self.convert(operand, &declared.clone().map(Ty::nullable)),
            false => self.convert(operand, declared),
        }
    }

    fn convert_braces(
        &mut self,
        mut items: Vec<Operand<'r>>,
        wanted: &CppType<'r>,
    ) -> Outcome<Typed<'r>> {
        let part = |ty: &Ty| CppType {
            ty: ty.clone(),
            class: wanted.class.clone(),
        };
        let is_list =
            |item: &Operand<'r>| item.typed().is_some_and(|item| item.ty().item().is_some());
        let expr = match (&wanted.ty, items.as_slice()) {
            (Ty::List(item), [only]) if is_list(only) && item.item().is_none() => {
                return self.convert(items.remove(0), wanted);
            }
            (Ty::List(item), _) => {
                let items = items
                    .into_iter()
                    .map(|operand| Ok(self.convert(operand, &part(item))?.expr));
                Expr::list(items.collect::<Outcome<Vec<_>>>()?, (**item).clone())
            }
            (Ty::Tuple(types), _) if types.len() == items.len() => {
                let items = items
                    .into_iter()
                    .zip(types)
                    .map(|(operand, ty)| self.convert_to(operand, ty.clone()));
                Expr::tuple(items.collect::<Outcome<_>>()?)
            }
            (ty, []) if ty.is_nullable() || ty.is_handle() => null_as(ty),
            (ty, []) if ty.is_number() => Expr::index(0).cast(ty),
            (Ty::Str, []) => Expr::string(""),
            (Ty::Nullable(inner), _) => self.convert_braces(items, &part(inner))?.expr.present(),
            (_, [_]) => return self.convert(items.remove(0), wanted),
            (ty, _) => return refuse(format!("it gives a braced list for {ty}")),
        };
        Ok(Typed::new(expr, wanted.class.clone()))
    }

    fn convert_typed(&mut self, typed: Typed<'r>, wanted: &CppType<'r>) -> Outcome<Typed<'r>> {
        let from = typed.ty().clone();
        if from == wanted.ty {
            return Ok(typed);
        }
        let part = |ty: &Ty| CppType {
            ty: ty.clone(),
            class: wanted.class.clone(),
        };
        let expr = typed.expr.clone();
        let converted = match (&from, &wanted.ty) {
            (_, Ty::Unit) => expr.then(Expr::unit()),
            (Ty::Nullable(_), Ty::Nullable(inner)) => {
                return self
                    .if_present(typed, |this, value| this.convert_typed(value, &part(inner)));
            }
            (Ty::Nullable(_), _) => return self.convert_typed(typed.map(Expr::require), wanted),
            (_, Ty::Nullable(inner)) => {
                return Ok(self.convert_typed(typed, &part(inner))?.map(Expr::present));
            }
            (from, to) if from.is_number() && to.is_number() => expr.cast(to),
            (Ty::Str, Ty::Name) => Expr::api("name", vec![expr], Ty::Name),
            (Ty::Name, Ty::Str) => Expr::api("name_text", vec![expr], Ty::Str),
            (Ty::Attr, Ty::Str | Ty::Name) if typed.is_a("StringAttr") => {
                return self.convert_typed(
                    Expr::try_api("string_value", vec![expr], Ty::Str).into(),
                    wanted,
                );
            }
            (Ty::Op, Ty::Value) => {
                Expr::try_api_with(Access::Read, "only_result", vec![expr], Ty::Value)
            }
            (Ty::Op, Ty::List(item)) if **item == Ty::Value => {
                Expr::api_with(Access::Read, "results", vec![expr], wanted.ty.clone())
            }
            (Ty::List(from), Ty::List(to)) if (**from == Ty::Value && **to == Ty::Type) => {
                Expr::api_with(Access::Read, "value_types", vec![expr], wanted.ty.clone())
            }
            (Ty::List(_), Ty::List(_)) if *expr.kind() == ExprKind::List => {
                let items = expr
                    .operands()
                    .iter()
                    .map(|item| Typed::new(item.clone(), typed.class.clone()).into());
                return self.convert_braces(items.collect(), wanted);
            }
            (Ty::Tuple(items), Ty::List(item))
                if *expr.kind() == ExprKind::Tuple && items[0] == **item =>
            {
                return self.convert_braces(
                    expr.operands().iter().cloned().map(Operand::from).collect(),
                    wanted,
                );
            }
            (Ty::List(_) | Ty::Op | Ty::Tuple(_), Ty::Tuple(types)) => {
                return self.several_results(typed, types);
            }
            (_, Ty::List(item)) if from == **item => return Ok(singleton(typed)),
            (_, Ty::List(item)) if from.item().is_none() => match self.range(typed.clone()) {
                Ok(range) if *range.ty() == wanted.ty => return Ok(range),
                _ => return self.convert_typed(typed, &part(item)).map(singleton),
            },
            (from, to) => return refuse(format!("it gives {from} for {to}")),
        };
        Ok(Typed::new(
            converted,
            if from.is_number() {
                wanted.class.clone()
            } else {
                Class::Any
            },
        ))
    }

    /// MLIR takes the results of a `NativeCodeCall` that declares several by indexing what it gives.
    fn several_results(&mut self, given: Typed<'r>, types: &[Ty]) -> Outcome<Typed<'r>> {
        let tuple = self.share(None, given, |this, given| {
            let items = types.iter().enumerate().map(|(position, ty)| {
                let code = match given.ty() {
                    Ty::Op => format!("$0->getResult({position})"),
                    Ty::Tuple(_) => format!("std::get<{position}>($0)"),
                    _ => format!("$0[{position}]"),
                };
                let item = this.template(&code, &[("$0", given.clone().into())])?;
                this.convert_to(item, ty.clone())
            });
            Ok(Expr::tuple(items.collect::<Outcome<_>>()?).into())
        })?;
        self.value(tuple)
    }

    /// The items of a list, or of an attribute or type that C++ can iterate over.
    pub(super) fn range(&mut self, typed: Typed<'r>) -> Outcome<Typed<'r>> {
        let typed = typed.map(Expr::require);
        if typed.ty().item().is_some() {
            return Ok(typed);
        }
        let ty = typed.ty().clone();
        match self.table_method(&typed.into(), &Path::simple("operator_range").last, &[]) {
            Some(items) => self.value(items?),
            None => refuse(format!("it iterates over {ty}")),
        }
    }

    /// Translates `T{items}`.
    pub(super) fn construct_braced(
        &mut self,
        ty: &Path,
        items: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        let is_range = is_container(ty.name())
            || self
                .context
                .classes
                .resolve(ty)
                .is_some_and(|it| it.ty.item().is_some());
        self.call_name(
            ty,
            if is_range {
                vec![Operand::Braces(items)]
            } else {
                items
            },
        )
    }

    /// Translates `T(arguments)`, if `path` names a type.
    pub(super) fn construct(
        &mut self,
        path: &Path,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        if matches!(path.name(), "Builder" | "OpBuilder") && matches!(arguments, [Operand::Context])
        {
            return Some(Ok(Operand::Builder));
        }
        let Some(ty) = self.context.classes.resolve(path) else {
            let [only] = arguments else { return None };
            let is_deduced = is_container(path.name()) && path.last.arguments.is_empty();
            return is_deduced.then(|| self.deduced_list(only.clone()).map(Operand::from));
        };
        Some(match (arguments, ty.ty.item()) {
            ([only], _) if !matches!(only, Operand::Braces(_)) => {
                self.explicit_cast(path, only.clone())
            }
            ([only], _) => self.convert(only.clone(), &ty).map(Operand::from),
            ([Operand::Iterator { rest, whole }, Operand::End(end)], _) if whole == end => {
                self.convert(rest.clone().into(), &ty).map(Operand::from)
            }
            ([count, item], Some(item_ty)) => self.repeated(count.clone(), item.clone(), item_ty),
            ([], _) if ty.ty.is_handle() => Ok(Typed::new(Expr::null(ty.ty), ty.class).into()),
            _ => self
                .convert(Operand::Braces(arguments.to_vec()), &ty)
                .map(Operand::from),
        })
    }

    fn deduced_list(&mut self, operand: Operand<'r>) -> Outcome<Typed<'r>> {
        let typed = self.value(operand)?.map(Expr::require);
        Ok(if typed.ty().item().is_some() {
            typed
        } else {
            singleton(typed)
        })
    }

    fn repeated(&mut self, count: Operand<'r>, item: Operand<'r>, ty: &Ty) -> Outcome<Operand<'r>> {
        let arguments = vec![
            self.convert_to(count, Ty::U64)?,
            self.convert_to(item, ty.clone())?,
        ];
        Ok(Expr::try_api("repeated", arguments, ty.clone().list()).into())
    }

    /// Translates `(T)value`, `T(value)` and `static_cast<T>(value)`.
    pub(super) fn explicit_cast(
        &mut self,
        path: &Path,
        value: Operand<'r>,
    ) -> Outcome<Operand<'r>> {
        let Some(ty) = self.context.classes.resolve(path) else {
            return refuse(format!("it converts to `{path}`, which drr does not know"));
        };
        let is_count = value
            .typed()
            .is_some_and(|it| matches!(it.ty(), Ty::Int(_)));
        let converted = match &ty.ty {
            Ty::Bool => self.condition(value)?,
            Ty::List(item) if is_count && matches!(path.name(), "SmallVector" | "vector") => {
                return self.repeated(value, Operand::Braces(Vec::new()), item);
            }
            _ => self.convert_declared(value, &ty)?.expr,
        };
        Ok(Typed::new(converted, ty.class).into())
    }
}

fn singleton(item: Typed<'_>) -> Typed<'_> {
    let ty = item.ty().clone();
    item.map(|item| Expr::list([item], ty))
}

fn null_as(ty: &Ty) -> Expr {
    let null = Expr::null(ty.clone());
    if ty.is_nullable() {
        null
    } else {
        null.require()
    }
}

/// The type that C++ deduces for the items of a braced list.
pub(super) fn item_type<'r>(items: &[Operand<'r>]) -> Option<CppType<'r>> {
    let first = items.iter().find_map(Operand::typed)?;
    Some(CppType {
        ty: first.ty().non_null().clone(),
        class: first.class,
    })
}
