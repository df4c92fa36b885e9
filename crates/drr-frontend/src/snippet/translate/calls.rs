//! Decides what a call means: a form of its own, an entry of the table, something the records declare, or a helper.

use std::rc::Rc;

use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::{Comparison, Expr, ExprKind};
use crate::snippet::syntax::{Path, Segment, Syntax};
use crate::snippet::table::{Callee, TABLE};
use crate::snippet::ty::{FloatTy, Ty};

impl<'r> Translator<'_, 'r> {
    pub(super) fn call_syntax(
        &mut self,
        callee: &Syntax,
        arguments: &[Syntax],
    ) -> Outcome<Operand<'r>> {
        let mut arguments = self.operands(arguments)?;
        match callee {
            Syntax::Name(path)
                if !path.qualifiers.is_empty() || self.scope.get(path.name()).is_none() =>
            {
                self.call_name(path, arguments)
            }
            Syntax::Call(functor, _) if is_equal_to(functor) && arguments.len() == 2 => self
                .compare(Comparison::Equal, arguments.remove(0), arguments.remove(0))
                .map(Operand::from),
            _ => self
                .operand(callee)
                .and_then(|callee| self.apply(callee, arguments, None)),
        }
    }

    pub(super) fn call_name(
        &mut self,
        path: &Path,
        arguments: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        let known = (path
            .is_in_library()
            .then(|| self.library_function(path, &arguments))
            .flatten())
        .or_else(|| self.construct(path, &arguments))
        .or_else(|| self.static_member(path, &arguments))
        .or_else(|| self.enum_function(path, &arguments))
        .or_else(|| {
            let op = self.this.clone().filter(|_| path.qualifiers.is_empty())?;
            self.known_method(&op.into(), &path.last, &arguments)
        });
        known.unwrap_or_else(|| self.unknown_function(path, arguments))
    }

    fn library_function(
        &mut self,
        path: &Path,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let classes = path.last.arguments.as_slice();
        if let [value] = arguments
            && let Some(cast) = self.cast_function(path.name(), classes, value)
        {
            return Some(cast);
        }
        Some(match (path.name(), classes, arguments) {
            ("static_cast", [ty], [value]) => self.explicit_cast(ty, value.clone()),
            ("begin" | "end" | "adl_begin" | "adl_end", _, [range]) => {
                self.invoke(range.clone(), path.name().trim_start_matches("adl_"), [])
            }
            ("next", _, [iterator]) => self.template("$0 + 1", &[("$0", iterator.clone())]),
            (name, ..)
                if name.starts_with("__")
                    && let Some(result) = self.intrinsic(&path.last, arguments) =>
            {
                result
            }
            // Only a helper gives a `FailureOr`.
            (test @ ("succeeded" | "failed"), _, [Operand::Typed(outcome)])
                if outcome.ty().is_nullable() =>
            {
                let present = outcome.expr.clone().presence();
                Ok(if test == "failed" {
                    present.not()
                } else {
                    present
                }
                .into())
            }
            ("move", _, [value]) => Ok(value.clone()),
            ("make_pair" | "make_tuple" | "pair" | "tuple", ..) if !arguments.is_empty() => {
                let items = arguments
                    .iter()
                    .map(|item| Ok(self.value(item.clone())?.expr));
                items
                    .collect::<Outcome<_>>()
                    .map(|items| Expr::tuple(items).into())
            }
            ("get", [position], [tuple]) => field(tuple.typed()?, position.name().parse().ok()?)?,
            ("matchPattern", _, [subject, matcher]) => self
                .match_pattern(subject.clone(), matcher)
                .map(Operand::from),
            (name, ..) if name.starts_with("m_") || name.ends_with("_predicate_matcher") => {
                Ok(Operand::Matcher(Rc::new(path.clone()), arguments.to_vec()))
            }
            _ if path.qualifiers.iter().any(|outer| outer.text == "std") => {
                return self.table_call(Callee::Static("std"), &path.last, arguments);
            }
            _ => return self.table_call(Callee::Function, &path.last, arguments),
        })
    }

    fn static_member(
        &mut self,
        path: &Path,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let owner = path.parent()?;
        if path.name() == "create"
            && let Some(built) = self.arith_constant(owner.name(), arguments)
        {
            return Some(built);
        }
        if owner.name() == "numeric_limits" {
            let ty = self
                .context
                .classes
                .resolve(owner.last.arguments.first()?)?
                .ty;
            return numeric_limit(&ty, path.name()).map(|limit| Ok(limit.into()));
        }
        let CppType { ty, class } = self.context.classes.resolve(&owner)?;
        self.member_of(CppType { ty, class }, &path.last, arguments)
    }

    /// The classes that only C++ derives from `arith::ConstantOp`.
    fn arith_constant(
        &mut self,
        class: &str,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let is_type =
            |operand: &Operand<'r>| operand.typed().is_some_and(|typed| *typed.ty() == Ty::Type);
        let value = match (class, arguments.get(2..)?) {
            ("ConstantIndexOp", [_]) => "$_builder.getIndexAttr($2)",
            ("ConstantIntOp", [first, _]) if is_type(first) => "IntegerAttr::get($2, $3)",
            ("ConstantIntOp", [_, _]) => "IntegerAttr::get(IntegerType::get($3), $2)",
            ("ConstantFloatOp", [_, _]) => "FloatAttr::get($2, $3)",
            _ => return None,
        };
        self.context.classes.records.get("Arith_ConstantOp")?;
        let placeholders: Vec<_> = ["$0", "$1", "$2", "$3"]
            .into_iter()
            .zip(arguments.iter().cloned())
            .collect();
        Some(self.template(
            &format!("arith::ConstantOp::create($0, $1, {value})"),
            &placeholders,
        ))
    }

    fn member_of(
        &mut self,
        owner: CppType<'r>,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let own: Vec<_> = arguments
            .iter()
            .filter(|it| !matches!(it, Operand::Context | Operand::Builder))
            .cloned()
            .collect();
        let built = match (&owner.class, name.text.as_str()) {
            (Class::Op(op), "create") => return Some(self.create_op(*op, own)),
            (Class::Op(op), "getOperationName") => {
                return Some(Ok(Expr::string(super::ops::op_name(*op)).into()));
            }
            (Class::Definition(definition), "get") => {
                self.build_definition(*definition, &owner.ty, own)?
            }
            (Class::IntegerEnumAttr(info), "get") => self
                .integer_enum_attribute(*info, own.first()?.clone())
                .ok()?,
            (Class::Builtin(class), "get") if let Some(float) = TABLE.class(class)?.float_name => {
                float_type(float)
            }
            (Class::Builtin(class), _) => {
                return self.table_call(Callee::Static(class), name, arguments);
            }
            (_, _) if owner.ty == Ty::ApInt => {
                return self.table_call(Callee::Static("APInt"), name, arguments);
            }
            (_, _) if owner.ty == Ty::ApFloat => {
                return self.table_call(Callee::Static("APFloat"), name, arguments);
            }
            _ => return None,
        };
        Some(Ok(Typed::new(built, owner.class).into()))
    }

    /// A name that is no variable: a constant of the table, or else one that only C++ knows.
    pub(super) fn constant(&mut self, path: &Path) -> Outcome<Operand<'r>> {
        let known = match path.parent() {
            Some(_) if !path.is_in_library() => self.static_member(path, &[]),
            _ if path.name().starts_with(char::is_uppercase) => {
                self.table_call(Callee::Function, &path.last, &[])
            }
            _ => None,
        };
        known.unwrap_or_else(|| Ok(Operand::Unresolved(Rc::new(path.clone()))))
    }

    pub(super) fn method_syntax(
        &mut self,
        object: &Syntax,
        through_pointer: bool,
        name: &Segment,
        arguments: &[Syntax],
    ) -> Outcome<Operand<'r>> {
        let mut receiver = self.operand(object)?;
        if through_pointer {
            receiver = self.dereference(receiver)?;
        }
        let arguments = self.operands(arguments)?;
        self.known_method(&receiver, name, &arguments)
            .unwrap_or_else(|| self.unknown_method(receiver, name, arguments))
    }

    /// Calls a method that must be known.
    pub(super) fn invoke<const N: usize>(
        &mut self,
        receiver: Operand<'r>,
        name: &str,
        arguments: [Operand<'r>; N],
    ) -> Outcome<Operand<'r>> {
        let called = self.known_method(&receiver, &Path::simple(name).last, &arguments);
        called.unwrap_or_else(|| refuse(format!("it applies `{name}` to {}", receiver.describe())))
    }

    fn known_method(
        &mut self,
        receiver: &Operand<'r>,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        if name.text == "getContext" && !matches!(receiver, Operand::Pending(_)) {
            return Some(Ok(Operand::Context));
        }
        if matches!(receiver, Operand::Builder)
            && let Some(built) = self.builder_template(name, arguments)
        {
            return Some(built);
        }
        let Some(typed) = receiver.typed() else {
            return self.table_method(receiver, name, arguments);
        };
        (self.declared_method(&typed, name, arguments))
            .or_else(|| self.template_method(&typed, name, arguments))
            .or_else(|| self.table_method(receiver, name, arguments))
            .or_else(|| self.inherited_method(typed, name, arguments))
    }

    /// The builder's templates: `create<Op>`, `getType<T>`, `getAttr<T>` and `modifyOpInPlace`.
    fn builder_template(
        &mut self,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let member = match name.text.as_str() {
            "modifyOpInPlace" => {
                return Some(self.apply(
                    arguments.get(1)?.clone(),
                    Vec::new(),
                    Some(&Ty::Unit.into()),
                ));
            }
            "create" => "create",
            "getType" | "getAttr" => "get",
            _ => return None,
        };
        let class = name.arguments.first()?;
        let qualifiers = class
            .qualifiers
            .iter()
            .chain([&class.last])
            .cloned()
            .collect();
        let arguments = std::iter::once(&Operand::Builder)
            .filter(|_| member == "create")
            .chain(arguments);
        Some(self.call_name(
            &Path {
                qualifiers,
                last: Path::simple(member).last,
            },
            arguments.cloned().collect(),
        ))
    }

    /// The accessors that ODS generates.
    fn declared_method(
        &mut self,
        typed: &Typed<'r>,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let value = typed.clone().map(Expr::require);
        match (&typed.class, value.ty().is_handle(), arguments) {
            (Class::Op(op), true, _) => self.op_accessor(*op, value.expr, &name.text, arguments),
            (Class::Definition(definition), true, []) => self
                .definition_parameter(*definition, value.expr, &name.text)
                .map(Ok),
            (Class::IntegerEnumAttr(info), true, []) if name.text == "getValue" => {
                Some(Ok(Typed::new(
                    Expr::try_api("integer_bits", vec![value.expr], Ty::U64),
                    Class::Enum(*info),
                )
                .into()))
            }
            _ => None,
        }
    }

    /// The methods that a value has by way of a conversion: an op is its result, and some attributes are ranges.
    fn inherited_method(
        &mut self,
        typed: Typed<'r>,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let typed = typed.map(Expr::require);
        match (typed.ty(), name.text.as_str()) {
            (Ty::Tuple(_), "first") => field(typed, 0),
            (Ty::Tuple(_), "second") => field(typed, 1),
            (Ty::List(_), "begin") => Some(Ok(Operand::Iterator {
                whole: typed.expr.clone(),
                rest: typed,
            })),
            (Ty::List(_), "end") => Some(Ok(Operand::End(typed.expr))),
            (Ty::Op, _) => {
                let result = self.convert_to(typed.into(), Ty::Value).ok()?;
                self.known_method(&result.into(), name, arguments)
            }
            (Ty::Attr, _) if typed.is_a("StringAttr") => {
                let text = self.convert_to(typed.into(), Ty::Str).ok()?;
                self.known_method(&text.into(), name, arguments)
            }
            (Ty::Attr | Ty::Type, _) => {
                let items = self.range(typed).ok()?;
                self.known_method(&items.into(), name, arguments)
            }
            _ => None,
        }
    }
}

pub(super) fn float_type(name: &str) -> Expr {
    Expr::try_api("float_type", vec![Expr::string(name)], Ty::Type)
}

fn is_equal_to(functor: &Syntax) -> bool {
    matches!(functor, Syntax::Name(path) if path.name() == "equal_to")
}

fn field(tuple: Typed<'_>, position: usize) -> Option<Outcome<Operand<'_>>> {
    let Ty::Tuple(items) = tuple.ty() else {
        return None;
    };
    let ty = items.get(position)?.clone();
    Some(Ok(Expr::new(
        ExprKind::Field(position),
        vec![tuple.expr],
        ty,
    )
    .into()))
}

fn numeric_limit(ty: &Ty, name: &str) -> Option<Expr> {
    Some(match (ty, name) {
        (Ty::Int(ty), "max") => Expr::int(ty.largest(), *ty),
        (Ty::Int(ty), "min" | "lowest") => Expr::int(ty.largest() + 1, *ty),
        (Ty::Float(ty), _) => {
            let pick = |single: f32, double: f64| {
                if *ty == FloatTy::F32 {
                    single.into()
                } else {
                    double
                }
            };
            let value = match name {
                "max" => pick(f32::MAX, f64::MAX),
                "lowest" => pick(f32::MIN, f64::MIN),
                "min" => pick(f32::MIN_POSITIVE, f64::MIN_POSITIVE),
                "epsilon" => pick(f32::EPSILON, f64::EPSILON),
                "infinity" => f64::INFINITY,
                "quiet_NaN" => f64::NAN,
                _ => return None,
            };
            Expr::float(value, *ty)
        }
        _ => return None,
    })
}
