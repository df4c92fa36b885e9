//! Types and attributes that a `TypeDef` or `AttrDef` declares.
//!
//! The runtime keeps them as text, so their parameters are read and written by their `assemblyFormat`.

use drr_tablegen::Record;

use super::ops::name_set;
use super::{Operand, Translator, Typed, enums};
use crate::ods::{AttrOrType, AttrOrTypeDef, Dialect, Parameter, Spelling};
use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::Expr;
use crate::snippet::names::accessor_suffix;
use crate::snippet::ty::{IntTy, Ty};

impl<'r> Translator<'_, 'r> {
    /// `Class::get(arguments)`. `None` unless the format and the parameters are ones that drr can write.
    pub(super) fn build_definition(
        &mut self,
        definition: Record<'r>,
        ty: &Ty,
        arguments: Vec<Operand<'r>>,
    ) -> Option<Expr> {
        let has_builder = AttrOrType(definition).has_default_builder();
        let definition = AttrOrType(definition).definition();
        let format = definition.spelling.as_ref()?;
        if arguments.len() != definition.parameters.len() || !has_builder {
            return None;
        }
        let texts = format.order.iter().map(|&position| {
            let declared = self.parameter_type(&definition.parameters[position]);
            let value = self
                .convert(arguments[position].clone(), &declared)
                .ok()?
                .expr;
            let is_owned = definition.parameters[position].cpp_type.ends_with("string");
            let function = match (&declared.class, &declared.ty) {
                (Class::Enum(info), _) => return Some(enums::spelling(*info, value)),
                (_, Ty::Int(IntTy::I8 | IntTy::U8)) => {
                    let byte = value.cast(&Ty::Int(IntTy::U8));
                    return Some(Expr::try_api("printed_byte", vec![byte], Ty::Str));
                }
                (_, Ty::Str) if is_owned => {
                    return Some(Expr::try_api("printed_words", vec![value], Ty::Str));
                }
                (_, Ty::Str) => "printed_string",
                (
                    Class::Any | Class::Builtin("Type" | "Attribute"),
                    Ty::Bool | Ty::Int(_) | Ty::Type | Ty::Attr,
                ) => "printed",
                (Class::Any, Ty::List(item)) if matches!(**item, Ty::Int(ty) if ty > IntTy::U8) => {
                    "printed_list"
                }
                _ => return None,
            };
            Some(Expr::api(function, vec![value], Ty::Str))
        });
        let texts = Expr::list(texts.collect::<Option<Vec<_>>>()?, Ty::Str);
        let function = if *ty == Ty::Type {
            "dialect_type"
        } else {
            "dialect_attr"
        };
        Some(Expr::api(
            function,
            vec![table(&definition, format), texts],
            ty.clone(),
        ))
    }

    /// The accessor of a parameter. `None` unless the format and the parameter are ones that drr can read.
    pub(super) fn definition_parameter(
        &mut self,
        definition: Record<'r>,
        value: Expr,
        accessor: &str,
    ) -> Option<Operand<'r>> {
        let wanted = accessor.strip_prefix("get")?;
        let definition = AttrOrType(definition).definition();
        let format = definition.spelling.as_ref()?;
        let place = format
            .order
            .iter()
            .position(|&at| accessor_suffix(&definition.parameters[at].name) == wanted)?;
        let declared = self.parameter_type(&definition.parameters[format.order[place]]);
        let text = Expr::try_api(
            "dialect_parameter",
            vec![value, table(&definition, format), Expr::index(place)],
            Ty::Str,
        );
        let parsed = match (&declared.class, &declared.ty) {
            (Class::Enum(info), _) => enums::from_spelling(*info, text).expr.require(),
            (_, Ty::Bool | Ty::Int(_)) => {
                Expr::try_api("parsed_integer", vec![text], Ty::I64).cast(&declared.ty)
            }
            (_, Ty::Str) => Expr::try_api("parsed_string", vec![text], Ty::Str),
            (Class::Builtin("Type"), _) => Expr::try_api("parsed_type", vec![text], Ty::Type),
            (Class::Builtin("Attribute"), _) => Expr::try_api("parsed_attr", vec![text], Ty::Attr),
            (Class::Any, Ty::List(item)) if **item == Ty::I64 => {
                Expr::try_api("parsed_list", vec![text], declared.ty.clone())
            }
            _ => return None,
        };
        Some(Typed::new(parsed, declared.class).into())
    }

    /// MLIR keeps a type or attribute opaque if it does not know its dialect.
    pub(super) fn is_opaque(&self, handle: Expr) -> Expr {
        Expr::api(
            "is_opaque",
            vec![handle, self.declared_dialects()],
            Ty::Bool,
        )
    }

    pub(super) fn declared_dialects(&self) -> Expr {
        name_set(Dialect::all(self.context.classes.records).map(|dialect| dialect.name))
    }

    fn parameter_type(&self, parameter: &Parameter) -> CppType<'r> {
        self.context.cpp_type(&parameter.cpp_type, &Ty::Unit)
    }
}

pub(super) fn is_instance(definition: Record<'_>, value: Expr) -> Expr {
    let definition = AttrOrType(definition);
    let mnemonic = Expr::string(definition.mnemonic());
    Expr::api(
        "has_mnemonic",
        vec![value, Expr::name(definition.dialect()), mnemonic],
        Ty::Bool,
    )
}

fn table(definition: &AttrOrTypeDef, spelling: &Spelling) -> Expr {
    let pieces = Expr::list(spelling.pieces.iter().map(Expr::string), Ty::Str);
    Expr::api(
        "dialect_format",
        vec![Expr::string(&definition.dialect), pieces],
        Ty::Table("DialectFormat"),
    )
}
