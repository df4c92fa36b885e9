//! Converts between plain C++ values and the attributes that store them.
//!
//! The runtime holds a property as the attribute that MLIR's generic form shows for it.

use drr_tablegen::Record;

use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::ods::Constraint;
use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::{Expr, ExprKind};
use crate::snippet::ty::{FloatTy, IntTy, Ty};

impl<'r> Translator<'_, 'r> {
    /// A value of the C++ class named by `class`. A property is read out of its attribute.
    pub fn with_class(&mut self, value: Expr, class: Option<&str>) -> Typed<'r> {
        let own = value
            .ty()
            .non_null()
            .item()
            .unwrap_or(value.ty().non_null())
            .clone();
        let Some(declared) = class.map(|class| self.context.cpp_type(class, &own)) else {
            return value.into();
        };
        if declared.ty == own {
            return Typed::new(value, declared.class);
        }
        if *value.ty().non_null() != Ty::Attr {
            return value.into();
        }
        let read = self.if_present(value.clone().into(), |this, stored| {
            this.read_property(stored.expr, &declared)
        });
        read.unwrap_or_else(|_| value.into())
    }

    pub(super) fn read_property(
        &mut self,
        stored: Expr,
        declared: &CppType<'r>,
    ) -> Outcome<Typed<'r>> {
        let value = match (&declared.ty, &declared.class) {
            (Ty::List(item) | Ty::Nullable(item), _) => {
                let (name, variable) = self.variable(None, &Ty::Attr);
                let read = self.read_property(
                    variable,
                    &CppType {
                        ty: (**item).clone(),
                        class: declared.class.clone(),
                    },
                )?;
                let read = Expr::new(
                    ExprKind::Closure(vec![(name, Ty::Attr)]),
                    vec![read.expr],
                    (**item).clone(),
                );
                let items = Expr::try_api("property_items", vec![stored], Ty::Attr.list());
                let items = Expr::try_api("map_range", vec![items, read], (**item).clone().list());
                if declared.ty.is_nullable() {
                    Expr::api("first", vec![items], declared.ty.clone())
                } else {
                    items
                }
            }
            (_, Class::Enum(info)) => Expr::try_api(
                "property_enum",
                vec![stored, super::enums::cases(*info)],
                Ty::U64,
            ),
            (Ty::Bool, _) => Expr::try_api("property_flag", vec![stored], Ty::Bool),
            (Ty::Int(_), _) => {
                Expr::try_api("integer_value_signed", vec![stored], Ty::I64).cast(&declared.ty)
            }
            (Ty::Float(_), _) => {
                Expr::try_api("float_value_f64", vec![stored], Ty::Float(FloatTy::F64))
                    .cast(&declared.ty)
            }
            (Ty::Attr, _) => stored,
            (Ty::Type, _) => Expr::try_api("type_value", vec![stored], Ty::Type),
            (Ty::Str, _) => Expr::try_api("string_value", vec![stored], Ty::Str),
            _ => return refuse("it reads a property of a type that drr does not know"),
        };
        Ok(Typed::new(value, declared.class.clone()))
    }

    /// The attribute that stores a plain value in an argument of an op, as the op's builders would make it.
    pub fn stored(&mut self, slot: Record<'r>, value: Operand<'r>) -> Outcome<Typed<'r>> {
        if Constraint(slot).is_on_properties() {
            return self.stored_property(slot, value).map(Typed::from);
        }
        match Constraint(slot).constant_builder() {
            Some(code) => {
                let build = |this: &mut Self, value| this.template(code, &[("$0", value)]);
                let built = match value.typed() {
                    Some(typed) if code.matches("$0").count() > 1 => {
                        self.share(None, typed, |this, it| build(this, it.into()))
                    }
                    _ => build(self, value),
                };
                self.convert_declared(built?, &Ty::Attr.into())
            }
            None if Constraint(slot).is_enum_case() => {
                self.integer_enum_attribute(slot, value).map(Typed::from)
            }
            None => refuse(format!("`{}` has no `constBuilderCall`", slot.name())),
        }
    }

    pub fn is_buildable(kind: Record<'r>) -> bool {
        let kind = Constraint(kind);
        kind.is_on_properties() || kind.is_enum_case() || kind.constant_builder().is_some()
    }

    /// The C++ that builds a constant. MLIR pastes the value in as text, so it may be several arguments.
    pub fn constant_text(kind: Record<'r>, value: &str) -> String {
        Constraint(kind)
            .constant_builder()
            .map_or_else(|| value.to_owned(), |code| code.replace("$0", value))
    }

    pub fn constant_attribute(&mut self, kind: Record<'r>, value: &str) -> Outcome<Typed<'r>> {
        let built = self.template(&Self::constant_text(kind, value), &[])?;
        let attribute = match Constraint(kind).constant_builder() {
            Some(_) => self.convert_declared(built, &Ty::Attr.into())?,
            None => self.stored(kind, built)?,
        };
        let is_surely_present = *attribute.expr.kind() == ExprKind::Present;
        let expr = if is_surely_present {
            attribute.expr.require()
        } else {
            attribute.expr
        };
        Ok(Typed::new(self.checked(expr)?, attribute.class))
    }

    /// The value of an out parameter, as the type that the rule binds.
    pub fn deliver_output(&mut self, output: Operand<'r>, ty: &Ty) -> Outcome<Expr> {
        let value = self.value(output)?.map(Expr::require);
        if *ty == Ty::Attr && *value.ty() != Ty::Attr {
            self.plain_attribute(value)
        } else {
            Ok(value.expr)
        }
    }

    fn stored_property(&mut self, property: Record<'r>, value: Operand<'r>) -> Outcome<Expr> {
        let property = Constraint(property);
        let declared = self
            .context
            .cpp_type(property.property_class().unwrap_or_default(), &Ty::Unit);
        let value = self.convert(value, &declared)?;
        match (property.attribute_form(), &declared.ty) {
            (Some(form), _) => Ok(self.stored(form, value.into())?.expr),
            (_, Ty::Bool) if !property.is_integer_property() => {
                Ok(Expr::api("unit_property", vec![value.expr], Ty::Attr))
            }
            (_, Ty::List(_)) if property.is_dense_array_property() => {
                let built = self.template("convertToAttribute($0)", &[("$0", value.into())])?;
                self.convert_to(built, Ty::Attr)
            }
            _ => self.plain_attribute(value),
        }
    }

    /// The attribute for a plain value, by its type alone.
    pub fn plain_attribute(&mut self, value: Typed<'r>) -> Outcome<Expr> {
        let code = match (value.ty(), &value.class) {
            (Ty::Nullable(_), _) => {
                "$0 ? $_builder.getArrayAttr({convertToAttribute(*$0)}) : $_builder.getArrayAttr({})"
            }
            (Ty::List(_), _) => {
                "$_builder.getArrayAttr(map_range($0, [](auto item) { return convertToAttribute(item); }))"
            }
            (_, Class::Enum(info)) => return self.integer_enum_attribute(*info, value.into()),
            (Ty::Int(ty), _) => {
                let width = Expr::int(ty.bits().into(), IntTy::U32);
                let ty = Expr::try_api("signless_type", vec![width], Ty::Type);
                return Ok(Expr::try_api(
                    "integer_attr",
                    vec![ty, value.expr.cast(&Ty::I64)],
                    Ty::Attr,
                ));
            }
            (Ty::Bool | Ty::Str | Ty::Float(_), _) => "convertToAttribute($0)",
            (ty, _) => return refuse(format!("it gives {ty} for an attribute")),
        };
        let built = self.share(None, value, |this, value| {
            this.template(code, &[("$0", value.into())])
        })?;
        self.convert_to(built, Ty::Attr)
    }
}
