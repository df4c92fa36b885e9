//! Computes an operation once its operands allow it.

mod dag;
mod list;
mod number;
mod record;
mod string;

use super::{Evaluator, Pass};
use crate::diagnostic::Diagnostic;
use crate::limits::Limit;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::operator::Operator;
use crate::store::types::TypeId;
use crate::stream::Place;

/// An operation with its operands.
#[derive(Clone, Copy)]
struct Call<'c> {
    operands: &'c [Term],
    /// The type of the result.
    ty: TypeId,
    place: Place,
}

/// Why an operation has no value.
enum Stall {
    /// An operand is not known yet, or is not of a kind that the operation works on.
    Waiting,
    /// The operands are wrong.
    Fault(Box<Diagnostic>),
    /// The operands are wrong, but as in `llvm-tblgen` that only matters if a def needs the value.
    Latent(Box<Diagnostic>),
}

type Folded = Result<Term, Stall>;

/// Waits for what is not there.
fn known<T>(value: Option<T>) -> Result<T, Stall> {
    value.ok_or(Stall::Waiting)
}

impl Evaluator<'_> {
    /// The value of a node with these operands if it has one yet, and else the node.
    pub(super) fn build(
        &mut self,
        kind: Kind,
        ty: TypeId,
        operands: &[Term],
        place: Place,
    ) -> Term {
        if let Some(value) = self.try_fold(kind, ty, operands, place) {
            return value;
        }
        // The known operands at the end of `!add(x, 1, 2)` need not wait for `x`.
        if matches!(kind, Kind::Operation(operator, _) if operator.is_associative())
            && let Some(last_open) = operands
                .iter()
                .rposition(|&operand| self.store[operand].open)
            && let (waiting, known @ [_, _, ..]) = operands.split_at(last_open + 1)
            && let Some(value) = self.try_fold(kind, ty, known, place)
        {
            return self.make(kind, ty, &[waiting, &[value]].concat(), place);
        }
        self.make(kind, ty, operands, place)
    }

    pub(super) fn try_fold(
        &mut self,
        kind: Kind,
        ty: TypeId,
        operands: &[Term],
        place: Place,
    ) -> Option<Term> {
        match self.fold(
            kind,
            Call {
                operands,
                ty,
                place,
            },
        ) {
            Ok(value) => Some(value),
            Err(Stall::Fault(error)) if !self.is_speculative => Some(self.reject(*error, place)),
            // `llvm-tblgen` does not check these two.
            Err(Stall::Fault(error))
                if !matches!(kind, Kind::Operation(Operator::Head | Operator::Tail, _)) =>
            {
                let refuses = format!("evaluates this branch too, and fails: {}", error.message);
                self.note_extension(&refuses, place);
                None
            }
            Err(_) => None,
        }
    }

    fn fold(&mut self, kind: Kind, call: Call<'_>) -> Folded {
        let decisive = match kind {
            Kind::List | Kind::Dag | Kind::Bits | Kind::Argument { .. } => {
                return Err(Stall::Waiting);
            }
            Kind::Operation(Operator::If | Operator::Cond, _) => &call.operands[..1],
            _ => call.operands,
        };
        if decisive.iter().any(|operand| operand.is_error()) {
            return Ok(NodeId::ERROR.at(call.place));
        }
        match kind {
            Kind::Instance(class) => known(self.instantiate(class, call.operands, call.place)),
            Kind::Field(name) => self.fold_field(name, call),
            Kind::Element => self.element(call.operands[0], call.operands[1]),
            Kind::Slice => self.fold_slice(call),
            Kind::InclusiveRange => self.fold_inclusive_range(call),
            Kind::BitOf(index) => Ok(self.bit_of(call.operands[0], index as usize)),
            Kind::Operation(operator, argument) => self.fold_operation(operator, argument, call),
            _ => Err(Stall::Waiting),
        }
    }

    fn fold_operation(&mut self, operator: Operator, argument: TypeId, call: Call<'_>) -> Folded {
        use Operator::*;
        match operator {
            Add | And | Div | Mul | Or | Shl | Sra | Srl | Sub | Xor => {
                self.fold_arithmetic(operator, call)
            }
            Not | LogTwo => self.fold_unary(operator, call),
            Eq | Ne | Ge | Gt | Le | Lt => self.fold_comparison(operator, call),
            If => {
                let condition = self.int(call.operands[0])?;
                Ok(call.operands[if condition == 0 { 2 } else { 1 }])
            }
            Cond => self.fold_cond(call),
            Initialized => {
                let value = known(Some(call.operands[0]).filter(|&it| !self.store[it].open))?;
                Ok(self.make_int((!value.is_unset()).into(), call.place))
            }
            Size | Empty => {
                let size = self.size(call.operands[0])? as i64;
                Ok(self.make_int(
                    if operator == Size {
                        size
                    } else {
                        (size == 0).into()
                    },
                    call.place,
                ))
            }
            Cast => self.fold_cast(call),
            Exists => self.fold_exists(argument, call),
            Instances => self.fold_instances(argument, call),
            IsA => self.fold_isa(argument, call),
            Find => self.fold_find(call),
            Interleave => self.fold_interleave(call),
            Match => self.fold_match(call),
            Repr => self.fold_repr(call),
            StrConcat => self.fold_strconcat(call),
            Subst => self.fold_subst(call),
            Substr => self.fold_substr(call),
            ToLower => self.fold_case(str::to_ascii_lowercase, call),
            ToUpper => self.fold_case(str::to_ascii_uppercase, call),
            Filter => self.fold_filter(call),
            Foldl => self.fold_foldl(call),
            Foreach => self.fold_foreach(call),
            Head | Tail => self.fold_head_or_tail(operator, call),
            ListConcat => self.fold_listconcat(call),
            ListFlatten => self.fold_listflatten(call),
            ListRemove => self.fold_listremove(call),
            ListSplat => self.fold_listsplat(call),
            Range => self.fold_range(call),
            Con => self.fold_con(call),
            Dag => self.fold_dag(call),
            GetDagArg | GetDagName | GetDagOp | GetDagOpName => {
                self.fold_dag_getter(operator, call)
            }
            SetDagArg | SetDagName | SetDagOp | SetDagOpName => {
                self.fold_dag_setter(operator, call)
            }
        }
    }

    fn fold_cond(&mut self, call: Call<'_>) -> Folded {
        for &[test, value] in call.operands.as_chunks().0 {
            if test.is_error() {
                return Ok(test);
            }
            if self.int(test)? != 0 {
                return Ok(self.convert(value, call.ty).unwrap_or(value));
            }
        }
        Err(self.fault("no case of this `!cond` holds", call.place))
    }

    fn size(&self, value: Term) -> Result<usize, Stall> {
        let arguments = || self.store.as_dag(value).map(|pairs| pairs.len() - 1);
        let length = self.store.as_list(value).map(<[Term]>::len);
        known(
            length
                .or_else(arguments)
                .or_else(|| self.store.as_str(value).map(str::len)),
        )
    }

    fn int(&self, value: Term) -> Result<i64, Stall> {
        known(self.store.as_int(value))
    }

    fn fault(&self, message: impl Into<String>, place: Place) -> Stall {
        Stall::Fault(Box::new(self.error("invalid-operation", message, place)))
    }

    fn require_within(&mut self, limit: Limit, amount: usize, place: Place) -> Result<(), Stall> {
        known(self.within(limit, amount, place).then_some(()))
    }

    /// Reports why `term`, which is `what`, has no value although nothing more will become known.
    pub(super) fn report_unresolved(&mut self, what: &str, term: Term) {
        if self.store[term].has_error {
            self.reporter.errors += 1;
            return;
        }
        let culprit = self.first_obstacle(term);
        let (node, operands) = (self.store[culprit], self.store.operands(culprit).to_vec());
        let outer = std::mem::replace(&mut self.pass, Pass::Final(None));
        let stall = self.fold(
            node.kind,
            Call {
                operands: &operands,
                ty: node.ty,
                place: culprit.place,
            },
        );
        self.pass = outer;
        if let Err(Stall::Fault(error) | Stall::Latent(error)) = stall {
            return self.report(*error);
        }
        let reason = match node.kind {
            Kind::Variable(name) => format!(
                "`{}` is unset or depends on itself",
                self.store.unqualified(name)
            ),
            Kind::Unset => "it is `?`".to_owned(),
            Kind::Field(name) => format!("there is no value for `.{}`", &self.store.names[name]),
            _ if operands.iter().any(|operand| operand.is_unset()) => {
                "an operand here is `?`".to_owned()
            }
            _ => "this does not work on the values that it is given".to_owned(),
        };
        self.fail(
            "unresolved-value",
            format!("{what} has no value, because {reason}"),
            culprit.place,
        );
    }

    /// The first part of `term` that is stuck by itself, and not because it waits for another part.
    fn first_obstacle(&self, mut term: Term) -> Term {
        loop {
            let operands = self.store.operands(term);
            let needed = match self.store[term].kind {
                Kind::Operation(Operator::If, _) => &operands[..1],
                Kind::Operation(operator, _) if !operator.bound_variables().is_empty() => {
                    &operands[1..2]
                }
                _ => operands,
            };
            match needed.iter().find(|&&operand| self.store[operand].open) {
                Some(&operand) => term = operand,
                None => return term,
            }
        }
    }
}
