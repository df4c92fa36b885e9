//! Enums that the records declare. At run time a case is its number.

use drr_tablegen::Record;

use super::{Operand, Outcome, Translator, Typed};
use crate::ods::{Enum, EnumCase};
use crate::snippet::classes::Class;
use crate::snippet::expr::Expr;
use crate::snippet::syntax::Path;
use crate::snippet::ty::{IntTy, Ty};

impl<'r> Translator<'_, 'r> {
    /// `Enum::Case`.
    pub(super) fn enum_case(&self, path: &Path) -> Option<Typed<'r>> {
        let Class::Enum(info) = self.context.classes.resolve(&path.parent()?)?.class else {
            return None;
        };
        let case = Enum(info).cases().find(|case| case.symbol == path.name())?;
        Some(Typed::new(number(&case), Class::Enum(info)))
    }

    /// `stringifyEnum(case)` and `symbolizeEnum(text)`, under the names that ODS gives them.
    pub(super) fn enum_function(
        &mut self,
        path: &Path,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let [argument] = arguments else { return None };
        if let Some(Typed {
            expr,
            class: Class::Enum(info),
        }) = argument.typed()
            && ["stringifyEnum", Enum(info).stringifier()].contains(&path.name())
        {
            return Some(Ok(spelling(info, expr).into()));
        }
        let mut owner = path.clone();
        owner.last.text = path.name().strip_prefix("symbolize")?.to_owned();
        let Class::Enum(info) = self
            .context
            .classes
            .resolve(owner.last.arguments.first().unwrap_or(&owner))?
            .class
        else {
            return None;
        };
        let text = self.convert_to(argument.clone(), Ty::Str).ok()?;
        let case = Expr::api("enum_symbol", vec![text, cases(info)], Ty::U64.nullable());
        Some(Ok(Typed::new(case, Class::Enum(info)).into()))
    }

    pub fn integer_enum_attribute(
        &mut self,
        info: Record<'r>,
        value: Operand<'r>,
    ) -> Outcome<Expr> {
        let value = self.convert_to(value, Ty::I64)?;
        Ok(Expr::try_api(
            "integer_attr",
            vec![storage_type(info), value],
            Ty::Attr,
        ))
    }
}

pub(super) fn is_integer_attribute(info: Record<'_>, attribute: Expr) -> Expr {
    Expr::api(
        "is_enum_integer",
        vec![attribute, storage_type(info), cases(info)],
        Ty::Bool,
    )
}

pub(super) fn spelling(info: Record<'_>, value: Expr) -> Expr {
    Expr::try_api("enum_text", vec![value, cases(info)], Ty::Str)
}

fn storage_type(info: Record<'_>) -> Expr {
    Expr::try_api(
        "signless_type",
        vec![Expr::int(Enum(info).width().into(), IntTy::U32)],
        Ty::Type,
    )
}

fn number(case: &EnumCase) -> Expr {
    Expr::int(case.value.into(), IntTy::U64)
}

/// The runtime's table of the cases.
pub(super) fn cases(info: Record<'_>) -> Expr {
    let pair = |case: EnumCase| Expr::tuple(vec![Expr::string(&case.text), number(&case)]);
    let cases = Expr::list(
        Enum(info).cases().map(pair),
        Ty::Tuple(vec![Ty::Str, Ty::U64]),
    );
    let table = Ty::Table("EnumCases");
    match Enum(info).flags() {
        Some(flags) => Expr::api(
            "bit_enum_cases",
            vec![
                cases,
                Expr::string(flags.separator),
                Expr::bool(flags.groups_first),
            ],
            table,
        ),
        None => Expr::api("enum_cases", vec![cases], table),
    }
}
