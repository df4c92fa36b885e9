//! `matchPattern` and MLIR's `m_…` matchers.

use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::snippet::expr::{Access, Connective, Expr};
use crate::snippet::syntax::Path;
use crate::snippet::table::{Callee, Slots};
use crate::snippet::ty::Ty;

impl<'r> Translator<'_, 'r> {
    pub(super) fn match_pattern(
        &mut self,
        subject: Operand<'r>,
        matcher: &Operand<'r>,
    ) -> Outcome<Expr> {
        let Operand::Matcher(path, arguments) = matcher else {
            return refuse(format!("it matches against {}", matcher.describe()));
        };
        let subject = self.value(subject)?;
        // A null attribute matches nothing, but a null value or op is dereferenced.
        let subject = if *subject.ty().non_null() == Ty::Attr {
            subject
        } else {
            subject.map(Expr::require)
        };
        let matched = self.nested(|this| {
            this.share(None, subject, |this, subject| {
                this.matcher(subject, path, arguments).map(Operand::from)
            })
        })?;
        self.condition(matched)
    }

    fn matcher(
        &mut self,
        subject: Typed<'r>,
        path: &Path,
        arguments: &[Operand<'r>],
    ) -> Outcome<Expr> {
        match (path.name(), subject.ty().non_null(), arguments) {
            ("m_Any", _, []) => Ok(Expr::bool(true)),
            ("m_Any", _, [output]) => self.assign(output, subject.into()),
            ("m_Val", _, [value]) => self.test("$0 == $1", [subject.into(), value.clone()]),
            (_, Ty::Value, _) => {
                let op = self.invoke(subject.into(), "getDefiningOp", [])?;
                self.when_present(op, |this, op| this.matcher(op, path, arguments))
            }
            ("m_Op", Ty::Op, _) => self.op_matcher(subject, path, arguments),
            ("m_Attr", Ty::Op, [name]) => {
                self.test("$0->hasAttr($1)", [subject.into(), name.clone()])
            }
            ("m_Attr", Ty::Op, [name, output]) => {
                let attribute = self.invoke(subject.into(), "getAttr", [name.clone()])?;
                self.when_present(attribute, |this, attribute| this.capture(output, attribute))
            }
            (_, Ty::Op, _) => self.constant_matcher(subject, path, arguments),
            (_, Ty::Attr, _) => self.when_present(subject.into(), |this, value| {
                this.attribute_matcher(value, path, arguments)
            }),
            (_, ty, _) => refuse(format!("it matches a pattern against {ty}")),
        }
    }

    fn constant_matcher(
        &mut self,
        op: Typed<'r>,
        path: &Path,
        arguments: &[Operand<'r>],
    ) -> Outcome<Expr> {
        let operands = vec![
            op.expr.clone(),
            self.ops_by_trait("mlir::OpTrait::ConstantLike"),
            self.declared_dialects(),
        ];
        let is_constant = Expr::try_api_with(Access::Read, "is_constant_op", operands, Ty::Bool);
        // The matchers of numbers look at the result's type too.
        let number = match path.name() {
            "m_Constant" if arguments.is_empty() => return Ok(is_constant),
            "m_Constant" => "Type",
            name if name.to_lowercase().contains("float") => {
                "FloatType, VectorType, RankedTensorType"
            }
            _ => "IntegerType, IndexType, VectorType, RankedTensorType",
        };
        let has_type = self.template(
            &format!("isa<{number}>($0->getResult(0).getType())"),
            &[("$0", op.clone().into())],
        )?;
        let operands = vec![op.expr, self.slots_of_ops(Slots::ConstantValue)];
        let value = Expr::api_with(
            Access::Read,
            "constant_value",
            operands,
            Ty::Attr.nullable(),
        );
        // A constant whose value only its C++ knows stops the rule.
        let matched = self.share(None, value.require().into(), |this, value| {
            this.attribute_matcher(value, path, arguments)
                .map(Operand::from)
        })?;
        Ok(Expr::logical(
            Connective::And,
            [
                is_constant,
                self.condition(has_type)?,
                self.condition(matched)?,
            ],
        ))
    }

    fn op_matcher(
        &mut self,
        op: Typed<'r>,
        path: &Path,
        arguments: &[Operand<'r>],
    ) -> Outcome<Expr> {
        let Some(class) = path.last.arguments.first() else {
            let [name] = arguments else {
                return refuse("`m_Op` names no op");
            };
            return self.test("$0->getName() == $1", [op.into(), name.clone()]);
        };
        let class = self.class_for(class, &Ty::Op)?;
        let mut tests = vec![self.isa(&class, op.expr.clone())?];
        if !arguments.is_empty() {
            tests.push(self.test(
                "$0->getNumOperands() == $1",
                [op.clone().into(), Expr::index(arguments.len()).into()],
            )?);
        }
        for (position, matcher) in arguments.iter().enumerate() {
            let operand = self.invoke(
                op.expr.clone().into(),
                "getOperand",
                [Expr::index(position).into()],
            )?;
            tests.push(self.match_pattern(operand, matcher)?);
        }
        Ok(Expr::logical(Connective::And, tests))
    }

    fn attribute_matcher(
        &mut self,
        attribute: Typed<'r>,
        path: &Path,
        arguments: &[Operand<'r>],
    ) -> Outcome<Expr> {
        let scalar = |function, ty: Ty| {
            Operand::from(Expr::api(
                function,
                vec![attribute.expr.clone()],
                ty.nullable(),
            ))
        };
        let (integer, float) = (
            scalar("constant_integer", Ty::ApInt),
            scalar("constant_float", Ty::ApFloat),
        );
        match (path.name(), arguments) {
            ("m_Constant", []) => Ok(Expr::bool(true)),
            ("m_Constant", [output]) => self.capture(output, attribute),
            ("m_ConstantInt", [output]) => {
                self.when_present(integer, |this, value| this.assign(output, value.into()))
            }
            ("m_ConstantFloat", [output]) => {
                self.when_present(float, |this, value| this.assign(output, value.into()))
            }
            (
                name @ ("constant_int_predicate_matcher" | "constant_float_predicate_matcher"),
                [test],
            ) => self.when_present(
                if name.contains("_int_") {
                    integer
                } else {
                    float
                },
                |this, value| {
                    let result =
                        this.apply(test.clone(), vec![value.into()], Some(&Ty::Bool.into()))?;
                    this.condition(result)
                },
            ),
            _ => {
                let arguments: Vec<_> = std::iter::once(attribute.into())
                    .chain(arguments.iter().cloned())
                    .collect();
                match self.table_call(Callee::Function, &path.last, &arguments) {
                    Some(result) => self.condition(result?),
                    None => refuse(format!("drr does not know the matcher `{path}`")),
                }
            }
        }
    }

    /// Stores the attribute, if it is of the output's class.
    fn capture(&mut self, output: &Operand<'r>, attribute: Typed<'r>) -> Outcome<Expr> {
        let is_fitting = match output {
            Operand::Output(_, declared) if declared.class != Default::default() => {
                self.isa(&declared.class, attribute.expr.clone())?
            }
            _ => Expr::bool(true),
        };
        Ok(is_fitting.and(self.assign(output, attribute.into())?))
    }

    fn when_present(
        &mut self,
        value: Operand<'r>,
        test: impl FnOnce(&mut Self, Typed<'r>) -> Outcome<Expr>,
    ) -> Outcome<Expr> {
        let value = self.value(value)?;
        let result = self.share(None, value, |this, value| {
            Ok(value
                .expr
                .clone()
                .presence()
                .and(test(this, value.map(Expr::require))?)
                .into())
        })?;
        self.condition(result)
    }

    fn test(&mut self, code: &str, [first, second]: [Operand<'r>; 2]) -> Outcome<Expr> {
        let result = self.template(code, &[("$0", first), ("$1", second)])?;
        self.condition(result)
    }
}
