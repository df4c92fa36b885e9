//! Checks the operands of a bang operator, and finds the type of its result.

use super::{Evaluator, Terms};
use crate::store::node::{Kind, NodeId, Term};
use crate::store::operator::{MANY, Operator};
use crate::store::types::{Type, TypeId};
use crate::stream::Place;
use crate::syntax::{Rule, Syntax, syntax_error};

/// The values that may stand at one position of an operation.
#[derive(Clone, Copy)]
enum Wanted {
    Anything,
    Int,
    String,
    Dag,
    Record,
    List,
    ListOfStrings,
    ListOfPrintables,
    ListOrDag,
    ListOrInt,
    Sized,
    /// An index or a name.
    Key,
    Comparable,
}

impl Evaluator<'_> {
    pub(super) fn operation(&mut self, syntax: Syntax<'_>, expected: TypeId) -> Term {
        let place = syntax.place();
        let mut children = syntax.children();
        let name = children.required();
        let Some(operator) = Operator::parse(self.text(name)) else {
            let error = self.error(
                "unknown-operator",
                format!("there is no operator `{}`", self.text(name)),
                name.place(),
            );
            return self.reject(
                error.suggesting(self.text(name), crate::operator_names()),
                place,
            );
        };
        let written_type = children.optional(Rule::type_name);
        let syntaxes: Vec<Syntax<'_>> = children.collect();
        if let Some(problem) = shape_problem(operator, written_type.is_some(), &syntaxes) {
            return self.fail(
                "bad-operands",
                format!("`{}` {problem}", self.text(name)),
                name.place(),
            );
        }
        let inside = self.text(syntax).strip_suffix(')').unwrap_or_default();
        if inside.trim_end().ends_with(',') && operator != Operator::Cond {
            self.note_extension("takes no `,` after the last operand", name.place());
        }
        let errors = self.reporter.errors;
        let argument = written_type.map_or(TypeId::ANY, |ty| self.look_up_type(ty));
        if self.reporter.errors > errors {
            return NodeId::ERROR.at(place);
        }
        let mut operands = self.scoped(|this| this.operands(operator, &syntaxes, expected));
        self.add_defaults(operator, &mut operands, place);
        let ty = self.result_type(operator, argument, &mut operands, expected, syntax);
        self.build(Kind::Operation(operator, argument), ty, &operands, place)
    }

    fn operands(&mut self, operator: Operator, syntaxes: &[Syntax<'_>], expected: TypeId) -> Terms {
        let variables = operator.bound_variables();
        let outer = (self.is_speculative, self.follows_typed_operand);
        let mut operands = Terms::new();
        for (position, &syntax) in syntaxes.iter().enumerate() {
            if variables.contains(&position) {
                operands.push(NodeId::ERROR.at(syntax.place()));
                continue;
            }
            if position + 1 == syntaxes.len() {
                for position in variables.clone() {
                    operands[position] =
                        self.bound_variable(operator, position, syntaxes[position], &operands);
                }
            }
            self.is_speculative |=
                position > 0 && matches!(operator, Operator::If | Operator::Cond);
            self.follows_typed_operand |= position > 0
                && matches!(
                    operator,
                    Operator::ListConcat | Operator::ListRemove | Operator::Subst
                );
            let syntax = if syntax.rule() == Rule::case_value {
                syntax.children().required()
            } else {
                syntax
            };
            let operand = self.value(syntax, self.hint(operator, position, expected));
            let wanted = wanted(operator, position);
            operands.push(match self.unless_fits(wanted, self.store[operand].ty) {
                None => operand,
                Some(what) => {
                    let error =
                        self.mismatch(&format!("{what} for `{}`", operator.spelling()), operand);
                    self.reject(error, operand.place)
                }
            });
        }
        (self.is_speculative, self.follows_typed_operand) = outer;
        operands
    }

    fn add_defaults(&mut self, operator: Operator, operands: &mut Terms, place: Place) {
        if let (Operator::Range, &[mut end]) = (operator, &operands[..]) {
            if matches!(self.store.types[self.store[end].ty], Type::List(_)) {
                end = self.build(
                    Kind::Operation(Operator::Size, TypeId::ANY),
                    TypeId::INT,
                    &[end],
                    end.place,
                );
            }
            *operands = Terms::from_slice(&[self.make_int(0, place), end]);
        }
        let last = match (operator, operands.len()) {
            (Operator::Find, 2) => 0,
            (Operator::Range, 2) => 1,
            (Operator::Substr, 2) => i64::MAX,
            _ => return,
        };
        operands.push(self.make_int(last, place));
    }

    fn bound_variable(
        &mut self,
        operator: Operator,
        position: usize,
        syntax: Syntax<'_>,
        operands: &[Term],
    ) -> Term {
        let Some(identifier) = syntax.as_identifier() else {
            return self.reject(
                syntax_error(
                    self.stream,
                    syntax.place(),
                    "expected the name of a variable",
                ),
                syntax.place(),
            );
        };
        let ty = match (operator, position) {
            (Operator::Foldl, 2) => self.store[operands[0]].ty,
            _ => self
                .store
                .types
                .element(self.store[operands[1]].ty)
                .unwrap_or(TypeId::DAG),
        };
        let name = self.intern(identifier);
        if self
            .scopes
            .record()
            .is_some_and(|record| self.field_of(record, name).is_some())
        {
            self.note_extension(
                "does not let this variable have the name of a field",
                syntax.place(),
            );
        }
        self.declare_placeholder(identifier, ty)
    }

    fn hint(&self, operator: Operator, position: usize, expected: TypeId) -> TypeId {
        match (operator, position) {
            (Operator::ListConcat, _) | (Operator::ListRemove, 0) | (Operator::If, 1..) => expected,
            (Operator::Cond, _) if position % 2 == 1 => expected,
            (Operator::Foreach, 2) => self.store.types.element(expected).unwrap_or(TypeId::ANY),
            _ => TypeId::ANY,
        }
    }

    /// What is wanted, in words, unless a value of type `ty` will do.
    fn unless_fits(&self, wanted: Wanted, ty: TypeId) -> Option<&'static str> {
        let is_number = |ty| self.store.is_convertible(ty, TypeId::INT);
        let is_string = |ty| self.store.is_subtype(ty, TypeId::STRING);
        let is_record = self.store.is_subtype(ty, TypeId::RECORD);
        let element = self.store.types.element(ty);
        let (is_list, is_dag) = (element.is_some(), self.store.is_subtype(ty, TypeId::DAG));
        let (fits, what) = match wanted {
            Wanted::Anything => return None,
            Wanted::Int => (is_number(ty), "a number"),
            Wanted::String => (is_string(ty), "a string"),
            Wanted::Dag => (is_dag, "a dag"),
            Wanted::Record => (is_record, "a record"),
            Wanted::List => (is_list, "a list"),
            Wanted::ListOfStrings => (element.is_some_and(is_string), "a list of strings"),
            Wanted::ListOfPrintables => (
                element.is_some_and(|it| is_string(it) || is_number(it)),
                "a list of strings or numbers",
            ),
            Wanted::ListOrDag => (is_list || is_dag, "a list or a dag"),
            Wanted::ListOrInt => (is_list || is_number(ty), "a list or a number"),
            Wanted::Sized => (
                is_list || is_dag || is_string(ty),
                "a list, a dag or a string",
            ),
            Wanted::Key => (is_number(ty) || is_string(ty), "a number or a string"),
            Wanted::Comparable => (
                is_number(ty) || is_string(ty) || is_record,
                "a number, a string or a record",
            ),
        };
        (!fits).then_some(what)
    }

    /// Also replaces an operand that does not go with the others by an error.
    fn result_type(
        &mut self,
        operator: Operator,
        argument: TypeId,
        operands: &mut [Term],
        expected: TypeId,
        syntax: Syntax<'_>,
    ) -> TypeId {
        use Operator::*;
        let type_of = |this: &Self, operand: Term| this.store[operand].ty;
        let element_of = |this: &Self, list: Term| {
            this.store
                .types
                .element(this.store[list].ty)
                .unwrap_or(TypeId::ANY)
        };
        match operator {
            Add | And | Div | Empty | Exists | Find | Initialized | IsA | LogTwo | Mul | Not
            | Or | Shl | Size | Sra | Srl | Sub | Xor => TypeId::INT,
            GetDagName | GetDagOpName | Interleave | Repr | StrConcat | Substr | ToLower
            | ToUpper => TypeId::STRING,
            Con | Dag | SetDagArg | SetDagName | SetDagOp | SetDagOpName => TypeId::DAG,
            Match => TypeId::BIT,
            Eq | Ne | Ge | Gt | Le | Lt => {
                self.unify_all(TypeId::ANY, operands.iter_mut(), "like the other operand");
                TypeId::BIT
            }
            GetDagOp if argument == TypeId::ANY => TypeId::RECORD,
            Cast | GetDagArg | GetDagOp => argument,
            Instances => self.list_type(argument, syntax.place()),
            Range => self.store.types.list(TypeId::INT),
            Head => element_of(self, operands[0]),
            Tail => type_of(self, operands[0]),
            Subst => type_of(self, operands[2]),
            Filter => type_of(self, operands[1]),
            ListSplat => self.list_type(type_of(self, operands[0]), syntax.place()),
            ListFlatten => match element_of(self, operands[0]) {
                inner if matches!(self.store.types[inner], Type::List(_)) => inner,
                _ => type_of(self, operands[0]),
            },
            Foreach if type_of(self, operands[1]) == TypeId::DAG => TypeId::DAG,
            Foreach => self.list_type(type_of(self, operands[2]), syntax.place()),
            Foldl => {
                let start = type_of(self, operands[0]);
                self.unify_all(start, operands[4..].iter_mut(), "like the initial value")
            }
            If => self.unify_all(
                TypeId::ANY,
                operands[1..].iter_mut(),
                "like the other branch",
            ),
            Cond => self.unify_all(
                TypeId::ANY,
                operands[1..].iter_mut().step_by(2),
                "like the cases before it",
            ),
            ListConcat | ListRemove => {
                let is_list =
                    operator == ListConcat && matches!(self.store.types[expected], Type::List(_));
                self.unify_all(
                    if is_list { expected } else { TypeId::ANY },
                    operands.iter_mut(),
                    "like the other lists",
                )
            }
        }
    }

    fn unify_all<'t>(
        &mut self,
        mut common: TypeId,
        operands: impl Iterator<Item = &'t mut Term>,
        reason: &str,
    ) -> TypeId {
        for operand in operands {
            *operand = self.unify(&mut common, *operand, reason);
        }
        common
    }
}

/// What is wrong with the number or the form of the operands.
fn shape_problem(operator: Operator, has_type: bool, operands: &[Syntax<'_>]) -> Option<String> {
    let (least, most) = operator.operand_counts().into_inner();
    let is_case_value = |operand: &Syntax<'_>| operand.rule() == Rule::case_value;
    let problem = if has_type && !operator.takes_type() {
        "takes no `<type>`"
    } else if !has_type && operator.takes_type() && operator != Operator::GetDagOp {
        "needs a `<type>` after its name"
    } else if operator == Operator::Cond {
        let has_cases = !operands.is_empty()
            && operands
                .chunks(2)
                .all(|case| case.get(1).is_some_and(is_case_value));
        if has_cases {
            return None;
        } else {
            "takes cases of the form `test: value`"
        }
    } else if operands.iter().any(is_case_value) {
        "takes no `:` between its operands"
    } else if (least..=most).contains(&operands.len()) {
        return None;
    } else {
        let count = match most {
            MANY => format!("{least} or more operands"),
            1 if least == 1 => "1 operand".to_owned(),
            _ if least == most => format!("{least} operands"),
            _ => format!("{least} to {most} operands"),
        };
        return Some(format!("takes {count}, not {}", operands.len()));
    };
    Some(problem.to_owned())
}

fn wanted(operator: Operator, position: usize) -> Wanted {
    use Operator::*;
    match (operator, position) {
        (Add | And | Div | LogTwo | Mul | Not | Or | Shl | Sra | Srl | Sub | Xor, _)
        | (If, 0)
        | (Find | Filter, 2)
        | (ListSplat | Range | Substr, 1..) => Wanted::Int,
        (Cond, _) if position.is_multiple_of(2) => Wanted::Int,
        (Exists | Find | Instances | Match | StrConcat | Substr | ToLower | ToUpper, _)
        | (Interleave | SetDagOpName, 1)
        | (SetDagName, 2) => Wanted::String,
        (Con, _)
        | (
            GetDagArg | GetDagName | GetDagOp | GetDagOpName | SetDagArg | SetDagName | SetDagOp
            | SetDagOpName,
            0,
        ) => Wanted::Dag,
        (SetDagOp, 1) => Wanted::Record,
        (Head | ListConcat | ListFlatten | ListRemove | Tail, _) | (Dag | Filter | Foldl, 1) => {
            Wanted::List
        }
        (Dag, 2) => Wanted::ListOfStrings,
        (Interleave, 0) => Wanted::ListOfPrintables,
        (Foreach, 1) => Wanted::ListOrDag,
        (Range, 0) => Wanted::ListOrInt,
        (Empty | Size, _) => Wanted::Sized,
        (Ge | Gt | Le | Lt, _) | (GetDagArg | SetDagArg | SetDagName, 1) => Wanted::Key,
        (GetDagName, 1) => Wanted::Int,
        (Eq | Ne, _) => Wanted::Comparable,
        _ => Wanted::Anything,
    }
}
