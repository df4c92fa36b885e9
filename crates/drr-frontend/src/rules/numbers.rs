//! Bare numbers, which are constants of any width: `(Iconst 0)`.
//!
//! In a result pattern a number takes the type that its place needs. That is read off the patterns around it before
//! they are lowered, since MLIR builds an op's arguments before the op.

use super::result::{Call, Made, Want};
use super::source::Subject;
use super::symbols::{Found, describe, split_index};
use super::syntax::{Directive, directive, named};
use super::{Binding, Checked, Lowering};
use crate::model::{Argument, Arity, OpId, OpSlot, Place, Term, TermKind, Test};
use crate::ods::{Constraint, Enum, Op, TypeSource, infer_result_types};
use crate::snippet::{Param, Placeholder, Request, Role, Ty};
use drr_tablegen::{Dag, DagArg, Diagnostic, Record, Span, Symbol};

/// Where the type that a place needs can be had.
#[derive(Clone)]
pub(super) enum TypeOrigin<'r> {
    /// That of a value which the rule has named.
    Named(Symbol<'r>),
    /// That of a result of the root.
    Replaced(OpId, usize),
    /// An argument of `returnType`.
    Listed(DagArg<'r>),
    /// The code, in the given record, of a buildable type.
    Built(Record<'r>, &'r str),
}

/// The number that an argument is. A `ConstantAttr` of a kind that has no builder, such as `APIntAttr`, is one too.
pub(crate) fn bare_number(argument: &DagArg<'_>) -> Option<i64> {
    argument.value.as_int().or_else(|| {
        let (kind, value) = Constraint(argument.value.as_def()?).constant_attribute()?;
        value
            .trim()
            .parse()
            .ok()
            .filter(|_| kind.constant_builder().is_none())
    })
}

/// The number that the C++ of a constant of this kind spells, if it is an integer or an enum's cases.
pub(super) fn spelt_number(kind: Record<'_>, code: &str) -> Option<i64> {
    let case = |path: &str| {
        let symbol = path.rsplit("::").next()?.trim();
        let case = Enum::held_by(kind)
            .cases()
            .find(|case| case.symbol == symbol)?;
        Some(case.value.cast_signed())
    };
    let cases = || (code.split('|')).try_fold(0, |bits, path| Some(bits | case(path)?));
    code.parse().ok().or_else(cases)
}

/// Which numbers an attribute or property can hold.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    None,
    /// Those of the one type that its builder gives.
    OneType,
    Scalars,
    ScalarsOrSplats,
}

fn holds(slot: Record<'_>) -> Holds {
    let kind = Constraint(slot);
    let class = kind.storage_class().unwrap_or("Attribute");
    match class.rsplit("::").next().unwrap_or(class) {
        _ if kind.is_integer_property() => Holds::OneType,
        "IntegerAttr" | "FloatAttr" | "BoolAttr" if kind.constant_builder().is_some() => {
            Holds::OneType
        }
        "IntegerAttr" | "FloatAttr" => Holds::Scalars,
        "Attribute"
        | "TypedAttr"
        | "ElementsAttr"
        | "DenseElementsAttr"
        | "DenseIntElementsAttr"
        | "DenseFPElementsAttr"
        | "DenseIntOrFPElementsAttr"
        | "SplatElementsAttr" => Holds::ScalarsOrSplats,
        _ => Holds::None,
    }
}

impl<'r> Lowering<'_, '_, 'r> {
    /// Requires an attribute to be the number, and gives what its name then stands for.
    pub(super) fn match_number(
        &mut self,
        number: i64,
        subject: Subject<'r>,
        span: Span,
    ) -> Checked<Found> {
        if *subject.found.ty.non_null() != Ty::Attr {
            let message = format!(
                "a number matches an attribute, but {} is {}",
                subject.label,
                describe(&subject.found.ty)
            );
            let error = self.at_slot(Diagnostic::error("kind-mismatch", message, span), &subject);
            return self.fail(error.note(format!(
                "match the op that gives the constant, as in `(SomeConstOp {number})`"
            )));
        }
        if let Some(declared) = subject.declared {
            self.expect_to_hold(declared.constraint, number, span)?;
        }
        let subject = self.present(subject, span, false);
        let outcome = self.context.snippets.translate(Request {
            code: &format!("__isNumber($_self, {})", literal(number)),
            owner: self.record,
            span,
            params: vec![Param {
                placeholder: Placeholder::SelfRef,
                ty: Ty::Attr,
                class: None,
                name: None,
            }],
            role: Role::Predicate,
            slot: None,
        });
        let test = Test::Holds(self.translated(outcome)?, vec![subject.found.place]);
        let wanted = format!("{} to be {number}", subject.label);
        let test = self.require(test, span, wanted).test;
        self.context.matchers.numbers.insert(test, number);
        Ok(subject.found)
    }

    /// The number as an argument in a result pattern: an attribute for an op, and an `int64_t` for a snippet.
    pub(super) fn number(&mut self, number: i64, want: &Want<'r>, span: Span) -> Checked<Made> {
        let Some(slot) = want.slot else {
            if want.ty.is_some() {
                let error = Diagnostic::error(
                    "kind-mismatch",
                    "a number is an attribute, but a value is needed here",
                    span,
                );
                return self.fail(error.note(format!(
                    "build an op that gives the constant, as in `(SomeConstOp {number})`"
                )));
            }
            return self.snippet(self.record, &literal(number), Vec::new(), None, want, span);
        };
        self.expect_to_hold(slot, number, span)?;
        let Some(ty) = self.attribute_type(want, span)? else {
            let error = Diagnostic::error(
                "unknown-result-type",
                "nothing gives the type of this number",
                span,
            );
            return self
                .fail(error.note("add `(returnType $value)` after the arguments of its op"));
        };
        let code = format!("__numberAttr($0, {})", literal(number));
        let made = self.snippet(
            self.record,
            &code,
            vec![(Placeholder::Index(0), ty)],
            None,
            &Want::of(Ty::Attr),
            span,
        )?;
        self.cite_last_step(&format!("the number {number}"));
        self.name_last_step("number");
        Ok(made)
    }

    fn expect_to_hold(&mut self, slot: Record<'r>, number: i64, span: Span) -> Checked<()> {
        let width = Constraint(slot)
            .value_width()
            .filter(|width| (1..64).contains(width));
        let is_integer = Constraint(slot)
            .storage_class()
            .is_some_and(|class| class.ends_with("IntegerAttr"));
        let message = match (holds(slot), width) {
            (Holds::None, _) => format!("`{}` holds no number", self.written(slot)),
            (Holds::OneType, Some(width))
                if is_integer && number >> width != 0 && number >> (width - 1) != -1 =>
            {
                format!("{number} does not fit `{}`", self.written(slot))
            }
            _ => return Ok(()),
        };
        self.fail(Diagnostic::error("kind-mismatch", message, span))
    }

    /// The type that a number in this attribute's place must have, if the rule tells it.
    pub(super) fn attribute_type(&mut self, want: &Want<'r>, span: Span) -> Checked<Option<Made>> {
        let (code, input) = match (want.slot.map(|slot| (slot, holds(slot))), &want.place_type) {
            (Some((slot, Holds::OneType)), _) => (
                "cast<TypedAttr>($0).getType()",
                self.constant(slot, "0", span)?,
            ),
            (Some((_, Holds::Scalars)), Some(origin)) => {
                ("getElementTypeOrSelf($0)", self.origin_type(origin, span)?)
            }
            (Some((_, Holds::ScalarsOrSplats)), Some(origin)) => {
                return self.origin_type(origin, span).map(Some);
            }
            _ => return Ok(None),
        };
        let input = Made {
            class: None,
            ..input
        };
        let made = self.snippet(
            self.record,
            code,
            vec![(Placeholder::Index(0), input)],
            None,
            &Want::of(Ty::Type),
            span,
        )?;
        self.name_last_step("ty");
        Ok(Some(made))
    }

    pub(super) fn origin_type(&mut self, origin: &TypeOrigin<'r>, span: Span) -> Checked<Made> {
        let value = match origin {
            TypeOrigin::Listed(argument) => return self.listed_type(argument, true),
            TypeOrigin::Built(owner, code) => {
                return self.snippet(*owner, code, Vec::new(), None, &Want::of(Ty::Type), span);
            }
            TypeOrigin::Named(symbol) => {
                let uses = self.uses.len();
                let made = self.made(*symbol)?;
                self.uses.truncate(uses);
                self.fit_operand(made, &Ty::Value, "this operand", None)?
            }
            &TypeOrigin::Replaced(kind, index) => {
                let op = self.place(Place::Root);
                let result = self.matched_result(OpSlot { op, kind, index });
                self.input(result.place, &format!("replaced{index}"), result.ty)
            }
        };
        Ok(Made::new(
            Term {
                kind: TermKind::TypeOf(Box::new(value)),
                ty: Ty::Type,
            },
            span,
        ))
    }

    /// The type of the one result of a new op, by what stands in and around its pattern.
    pub(super) fn result_origin(
        &self,
        op: &Op<'r>,
        call: &Call<'r>,
        around: Option<&TypeOrigin<'r>>,
    ) -> Option<TypeOrigin<'r>> {
        let [result] = &op.definition.results[..] else {
            return None;
        };
        let listed = call.return_type.and_then(|types| types.args().next());
        let built = || match infer_result_types(op)?.pop()? {
            TypeSource::Built(owner, code) => Some(TypeOrigin::Built(owner, code)),
            _ => None,
        };
        (listed.map(TypeOrigin::Listed))
            .or_else(|| self.operand_origin(op, &call.arguments, &op.same_type(&[], &[0]).operands))
            .or_else(built)
            .or_else(|| around.cloned())
            .filter(|_| result.arity == Arity::One)
    }

    /// The type that an argument of a new op needs. An attribute takes that of the result, or else of the first operand.
    pub(super) fn argument_origin(
        &self,
        op: &Op<'r>,
        call: &Call<'r>,
        slot: Argument,
        result: Option<&TypeOrigin<'r>>,
    ) -> Option<TypeOrigin<'r>> {
        let Argument::Operand(index) = slot else {
            return (result.cloned()).or_else(|| self.operand_origin(op, &call.arguments, &[0]));
        };
        let (tied, declared) = (op.same_type(&[index], &[]), op.declared(slot).constraint);
        let built = declared
            .string("builderCall")
            .filter(|code| !code.is_empty());
        (built.map(|code| TypeOrigin::Built(declared, code)))
            .or_else(|| self.operand_origin(op, &call.arguments, &tied.operands))
            .or_else(|| result.cloned().filter(|_| tied.results.contains(&0)))
    }

    /// The type of the first of these operands whose pattern tells it.
    fn operand_origin(
        &self,
        op: &Op<'r>,
        arguments: &[DagArg<'r>],
        tied: &[usize],
    ) -> Option<TypeOrigin<'r>> {
        let mut given = op.definition.arguments.iter().zip(arguments);
        given.find_map(|(&slot, argument)| {
            let Argument::Operand(index) = slot else {
                return None;
            };
            let is_tied =
                op.definition.operands[index].arity == Arity::One && tied.contains(&index);
            is_tied.then(|| self.pattern_origin(argument))?
        })
    }

    fn pattern_origin(&self, argument: &DagArg<'r>) -> Option<TypeOrigin<'r>> {
        let Some(dag) = argument.value.as_dag() else {
            let symbol = named(argument.name).filter(|_| argument.value.is_unset())?;
            let (binding, _) = self.symbols.get(split_index(symbol.text).0)?;
            return (!matches!(binding, Binding::Poisoned)).then_some(TypeOrigin::Named(symbol));
        };
        let op = self
            .context
            .ops
            .get(self.context.ops.find(dag.operator().as_def()?)?);
        let is_return_type = |inner: &Dag<'r>| directive(*inner) == Some(Directive::ReturnType);
        let call = Call {
            arguments: dag.args().collect(),
            location: None,
            successors: None,
            return_type: dag
                .args()
                .filter_map(|inner| inner.value.as_dag())
                .find(is_return_type),
        };
        self.result_origin(op, &call, None)
    }
}

/// The number as C++, where the least has no literal.
fn literal(number: i64) -> String {
    format!("int64_t({}ull)", number.cast_unsigned())
}
