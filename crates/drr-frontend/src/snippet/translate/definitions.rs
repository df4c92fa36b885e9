//! Types and attributes that a `TypeDef` or `AttrDef` declares.
//!
//! The runtime keeps them as text, so their parameters are read and written by their `assemblyFormat`.

use drr_tablegen::Record;

use super::ops::name_set;
use super::{Operand, Outcome, Translator, Typed};
use crate::ods::format::{Absent, Parameter};
use crate::ods::{AttrOrType, Dialect};
use crate::snippet::classes::CppType;
use crate::snippet::expr::{Expr, ExprKind};
use crate::snippet::names::accessor_suffix;
use crate::snippet::ty::Ty;

impl<'r> Translator<'_, 'r> {
    /// `Class::get(arguments)`. `None` unless the format and the parameters are ones that drr can write.
    pub(super) fn build_definition(
        &mut self,
        definition: Record<'r>,
        ty: &Ty,
        arguments: Vec<Operand<'r>>,
    ) -> Option<Expr> {
        let parameters = &self.context.format(definition)?.parameters;
        // The format leaves out a parameter that holds an attribute's own type.
        if arguments.len() != parameters.len()
            || AttrOrType(definition).default_builder() != Some(parameters.len())
        {
            return None;
        }
        let stored = parameters
            .iter()
            .zip(arguments)
            .map(|(parameter, argument)| {
                let mut declared = self.parameter_type(parameter)?;
                if parameter.absent == Absent::Null && declared.ty.is_handle() {
                    declared.ty = declared.ty.non_null().clone().nullable();
                }
                let value = self.convert(argument, &declared).ok()?;
                let stored = self.if_present(value, |this, value| this.stored_parameter(value));
                self.convert_to(stored.ok()?.into(), Ty::Attr.nullable())
                    .ok()
            });
        let stored = Expr::list(stored.collect::<Option<Vec<_>>>()?, Ty::Attr.nullable());
        let built = Expr::try_api("defined_value", vec![table(definition), stored], Ty::Attr);
        Some(match ty {
            Ty::Type => Expr::try_api("type_value", vec![built], Ty::Type),
            _ => built,
        })
    }

    /// The accessor of a parameter. `None` unless the format and the parameter are ones that drr can read.
    pub(super) fn definition_parameter(
        &mut self,
        definition: Record<'r>,
        value: Expr,
        accessor: &str,
    ) -> Option<Operand<'r>> {
        let wanted = accessor
            .strip_prefix("get")
            .filter(|_| AttrOrType(definition).has_accessors())?;
        let parameters = &self.context.format(definition)?.parameters;
        let index = parameters
            .iter()
            .position(|it| accessor_suffix(&it.name) == wanted)?;
        let declared = self.parameter_type(&parameters[index])?;
        let value = match value.ty() {
            Ty::Type => Expr::api("type_attr", vec![value], Ty::Attr),
            _ => value,
        };
        let arguments = vec![table(definition), value, Expr::index(index)];
        let mut stored = Expr::try_api("defined_parameter", arguments, Ty::Attr.nullable());
        if parameters[index].absent != Absent::Null || declared.ty.item().is_some() {
            stored = stored.require();
        }
        let declared = declared.map(|ty| ty.non_null().clone());
        let read = self.if_present(stored.into(), |this, it| {
            this.read_property(it.expr, &declared)
        });
        Some(read.ok()?.into())
    }

    fn stored_parameter(&mut self, value: Typed<'r>) -> Outcome<Typed<'r>> {
        let stored = match value.ty() {
            Ty::Attr => value.expr,
            Ty::Type => Expr::api("type_attr", vec![value.expr], Ty::Attr),
            Ty::List(item) => {
                let (name, variable) = self.variable(None, item);
                let stored = self.stored_parameter(Typed::new(variable, value.class.clone()))?;
                let parameter = ExprKind::Closure(vec![(name, (**item).clone())]);
                let store = Expr::new(parameter, vec![stored.expr], Ty::Attr);
                let items = Expr::try_api("map_range", vec![value.expr, store], Ty::Attr.list());
                let array = self.template("$_builder.getArrayAttr($0)", &[("$0", items.into())])?;
                self.convert_to(array, Ty::Attr)?
            }
            _ => self.plain_attribute(value)?,
        };
        Ok(stored.into())
    }

    /// The runtime's table of the dialects' types that may be elements of vectors and of memrefs.
    pub(super) fn element_types(&self) -> Expr {
        let names = ["VectorElementTypeInterface", "MemRefElementTypeInterface"].map(|interface| {
            let types = self.declaring(&format!("mlir::{interface}"), &Ty::Type);
            let types = types
                .iter()
                .map(|&it| AttrOrType(it))
                .filter(|it| it.has_mnemonic());
            let names = types.map(|it| format!("{}.{}", it.dialect(), it.mnemonic()));
            Expr::string(Vec::from_iter(names).join(" "))
        });
        Expr::api("element_types", names.into(), Ty::Table("ElementTypes"))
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

    /// `None` if only C++ knows the default, so that drr can tell neither it nor an equal value.
    fn parameter_type(&self, parameter: &Parameter) -> Option<CppType<'r>> {
        let is_known = parameter.absent != Absent::Computed;
        let declared = self
            .context
            .cpp_type(parameter.cpp_type.as_ref()?, &Ty::Unit);
        Some(declared).filter(|declared| is_known && declared.ty != Ty::Unit)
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

fn table(definition: Record<'_>) -> Expr {
    let definition = AttrOrType(definition);
    let arguments = vec![
        Expr::new(ExprKind::DialectTable, Vec::new(), Ty::Unit),
        Expr::bool(definition.is_type()),
        Expr::string(definition.dialect()),
        Expr::string(definition.mnemonic()),
    ];
    Expr::try_api("definition", arguments, Ty::Table("Definition"))
}
