//! `isa`, `cast` and `dyn_cast` in each spelling, and the methods that take a class as a template argument.

use std::rc::Rc;

use super::calls::float_type;
use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::{Access, ApiCall, Comparison, Connective, Expr, ExprKind};
use crate::snippet::syntax::{Path, Segment};
use crate::snippet::table::{Body, TABLE};
use crate::snippet::ty::Ty;

#[derive(Clone, Copy, PartialEq)]
enum Cast {
    Isa,
    Checked,
    Dynamic,
}

impl<'r> Translator<'_, 'r> {
    /// `None` if `name` is no cast.
    pub(super) fn cast_function(
        &mut self,
        name: &str,
        classes: &[Path],
        value: &Operand<'r>,
    ) -> Option<Outcome<Operand<'r>>> {
        let (cast, allows_null) = match name {
            "isa" | "IsaPred" => (Cast::Isa, false),
            "isa_and_nonnull" | "isa_and_present" => (Cast::Isa, true),
            "cast" | "CastTo" => (Cast::Checked, false),
            "cast_or_null" | "cast_if_present" => (Cast::Checked, true),
            "dyn_cast" => (Cast::Dynamic, false),
            "dyn_cast_or_null" | "dyn_cast_if_present" => (Cast::Dynamic, true),
            _ => return None,
        };
        classes.first()?;
        Some(self.cast(cast, allows_null, classes, value.clone()))
    }

    fn cast(
        &mut self,
        cast: Cast,
        allows_null: bool,
        classes: &[Path],
        value: Operand<'r>,
    ) -> Outcome<Operand<'r>> {
        let value = match (value.typed(), self.context.classes.resolve(&classes[0])) {
            (None, Some(target)) if allows_null => {
                self.convert(value, &target.ty.nullable().into())?
            }
            (None, Some(target)) => self.convert(value, &target.ty.into())?,
            _ => self.value(value)?,
        };
        let value = if allows_null {
            value
        } else {
            value.map(Expr::require)
        };
        if cast != Cast::Isa {
            return self
                .if_present(value, |this, value| this.downcast(cast, &classes[0], value))
                .map(Operand::from);
        }
        let test_all = |this: &mut Self, value: Typed<'r>| {
            let tests = classes.iter().map(|class| {
                let class = this.class_for(class, value.ty().non_null())?;
                this.isa(&class, value.expr.clone().require())
            });
            let any = Expr::logical(Connective::Or, tests.collect::<Outcome<Vec<_>>>()?);
            Ok(if value.ty().is_nullable() {
                value.expr.presence().and(any)
            } else {
                any
            }
            .into())
        };
        if classes.len() == 1 && !value.ty().is_nullable() {
            return test_all(self, value);
        }
        self.share(None, value, test_all)
    }

    fn downcast(&mut self, cast: Cast, path: &Path, value: Typed<'r>) -> Outcome<Typed<'r>> {
        let class = self.class_for(path, value.ty())?;
        let narrowed = self.narrow(&class, value)?;
        Ok(if cast == Cast::Checked {
            narrowed.map(Expr::require)
        } else {
            narrowed
        })
    }

    /// The value if it is of the class, or else null.
    pub(super) fn narrow(&mut self, class: &Class<'r>, value: Typed<'r>) -> Outcome<Typed<'r>> {
        if let Class::Builtin(name) = class
            && let Some(builtin) = TABLE.class(name)
        {
            if value.is_a(name) && builtin.test.is_none() && builtin.float_name.is_none() {
                return Ok(Typed::new(value.expr.present(), class.clone()));
            }
            if let Some(Body::Runtime {
                function,
                access: Access::None,
                fallible: false,
                ..
            }) = builtin.test
            {
                let ty = value.ty().clone().nullable();
                let test = Expr::new(ExprKind::ApiFunction(function), Vec::new(), Ty::Bool);
                return Ok(Typed::new(
                    Expr::api("dyn_cast", vec![value.expr, test], ty),
                    class.clone(),
                ));
            }
        }
        let narrowed = self.share(None, value, |this, value| {
            let null = Expr::null(value.ty().clone());
            Ok(this
                .isa(class, value.expr.clone())?
                .choose(value.expr.present(), null)
                .into())
        })?;
        Ok(Typed::new(self.value(narrowed)?.expr, class.clone()))
    }

    /// The class that `path` names, which must be one that a `ty` can have.
    pub(super) fn class_for(&mut self, path: &Path, ty: &Ty) -> Outcome<Class<'r>> {
        let is_typed_value = path.name() == "TypedValue";
        match self.context.classes.resolve(path) {
            Some(CppType { ty: own, class }) if own == *ty && ty.is_handle() && !is_typed_value => {
                Ok(class)
            }
            None if ty.is_handle() => Ok(Class::Unknown(Rc::new(path.clone()))),
            _ => refuse(format!("it casts {ty} to `{path}`")),
        }
    }

    pub(super) fn isa(&mut self, class: &Class<'r>, value: Expr) -> Outcome<Expr> {
        Ok(match class {
            Class::Builtin(name) => match TABLE
                .class(name)
                .map(|class| (class.float_name, class.test))
            {
                Some((Some(float), _)) => value.compare(Comparison::Equal, float_type(float)),
                Some((
                    _,
                    Some(Body::Runtime {
                        function,
                        access,
                        fallible,
                        ..
                    }),
                )) => {
                    let call = ApiCall {
                        function,
                        access,
                        fallible,
                        type_argument: None,
                    };
                    Expr::new(ExprKind::Api(call), vec![value], Ty::Bool)
                }
                Some((_, Some(Body::Definition(code)))) => {
                    let test = self.share(None, value.into(), |this, value| {
                        this.template(code, &[("$_self", value.into())])
                    })?;
                    self.condition(test)?
                }
                _ => value.then(Expr::bool(true)),
            },
            Class::Op(op) => super::ops::is_op(*op, value),
            Class::Definition(definition) => super::definitions::is_instance(*definition, value),
            Class::IntegerEnumAttr(info) => super::enums::is_integer_attribute(*info, value),
            Class::Interface(_) if *value.ty() == Ty::Op => {
                self.has_trait(&class.cpp_name().unwrap_or_default(), value)?
            }
            _ => self.class_helper(class, value),
        })
    }

    /// Methods such as `getDefiningOp<Op>()`. `None` if `name` is none of them.
    pub(super) fn template_method(
        &mut self,
        receiver: &Typed<'r>,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let class = name.arguments.first()?;
        let plain = match (name.text.as_str(), receiver.ty().non_null()) {
            ("hasTrait", Ty::Op | Ty::Type | Ty::Attr) => {
                return Some(
                    self.resolve_trait(class)
                        .and_then(|name| self.has_trait(&name, receiver.expr.clone().require()))
                        .map(Operand::from),
                );
            }
            ("getParentOfType", Ty::Op) => {
                return Some(self.parent_of_type(class, receiver.clone()));
            }
            ("getValues" | "getSplatValue", Ty::Attr) => {
                return self.elements_as(name, class, receiver);
            }
            ("getAsRange", Ty::Attr) => return Some(self.items_as(class, receiver.clone(), "")),
            ("getAsValueRange", Ty::Attr) => {
                return Some(self.items_as(class, receiver.clone(), ".getValue()"));
            }
            (bound @ ("value_begin" | "value_end"), Ty::Attr) => {
                let code = format!(
                    "$0.getValues<{class}>().{}()",
                    bound.trim_start_matches("value_")
                );
                return Some(self.template(&code, &[("$0", receiver.clone().into())]));
            }
            ("getDefiningOp", Ty::Value) => "getDefiningOp",
            ("getAttrOfType" | "hasAttrOfType", Ty::Op) => "getAttr",
            ("getAs", Ty::Attr) => "get",
            (cast, _) => {
                return self.cast_function(cast, &name.arguments, &receiver.clone().into());
            }
        };
        let found = self.table_method(
            &receiver.clone().into(),
            &Path::simple(plain).last,
            arguments,
        )?;
        let cast = if name.text == "hasAttrOfType" {
            Cast::Isa
        } else {
            Cast::Dynamic
        };
        Some(found.and_then(|found| self.cast(cast, true, &name.arguments, found)))
    }

    fn parent_of_type(&mut self, class: &Path, op: Typed<'r>) -> Outcome<Operand<'r>> {
        let class = self.class_for(class, &Ty::Op)?;
        let (name, parent) = self.variable(Some("parent"), &Ty::Op);
        let found = self.narrow(&class, parent.into())?.expr;
        let search = Expr::new(
            ExprKind::Closure(vec![(name, Ty::Op)]),
            vec![found],
            Ty::Op.nullable(),
        );
        let ancestors = Expr::api_with(
            Access::Read,
            "ancestors",
            vec![op.expr.require()],
            Ty::Op.list(),
        );
        Ok(Typed::new(
            Expr::try_api("find_map", vec![ancestors, search], Ty::Op.nullable()),
            class,
        )
        .into())
    }

    /// `getValues` or `getSplatValue` for a class of attributes, to which each element is cast. `None` for other types.
    fn elements_as(
        &mut self,
        name: &Segment,
        class: &Path,
        elements: &Typed<'r>,
    ) -> Option<Outcome<Operand<'r>>> {
        let wanted = self.context.classes.resolve(class)?;
        if wanted.ty != Ty::Attr || class.name() == "Attribute" {
            return None;
        }
        // All elements are of one class, so the first tells, and the rest are still read on demand.
        let code =
            format!("if (!$0.empty()) cast<{class}>($0.getValues<Attribute>()[0]); return $0;");
        let checked = self.share(None, elements.clone(), |this, elements| {
            this.template(&code, &[("$0", elements.into())])
        });
        self.table_method(&checked.ok()?, name, &[])
    }

    fn items_as(&mut self, class: &Path, array: Typed<'r>, accessor: &str) -> Outcome<Operand<'r>> {
        let code = format!(
            "map_range(cast<ArrayAttr>($0), [](Attribute item) {{ return cast<{class}>(item){accessor}; }})"
        );
        self.template(&code, &[("$0", array.into())])
    }
}
