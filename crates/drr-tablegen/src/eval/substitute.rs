//! Replaces variables by values, and folds what then can be.

use smallvec::SmallVec;

use super::{Evaluator, Pass, Terms};
use crate::store::Store;
use crate::store::names::Name;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::operator::Operator;
use crate::store::record::{Check, Parameter, RecordId};
use crate::store::types::TypeId;

/// Values for variables.
#[derive(Clone, Default)]
pub struct Substitution {
    bindings: SmallVec<[Binding; 8]>,
    /// A record whose fields are bound too, each on first use.
    record: Option<RecordId>,
    /// An anonymous name, and the one that takes its place.
    renaming: Option<(Name, Name)>,
    /// The variables of the enclosing `!foreach`, `!filter` and `!foldl` operations.
    shadowed: SmallVec<[Name; 4]>,
    /// Whether a variable was met that is unbound, or whose value has such a variable.
    met_unknown: bool,
}

#[derive(Clone, Copy)]
struct Binding {
    name: Name,
    value: Term,
    state: State,
}

/// A bound value may use other bound variables, as a default uses earlier arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unresolved,
    /// A use of the variable now is part of a cycle, and stays a variable.
    Resolving,
    Resolved,
}

impl Substitution {
    /// `arguments` are [`Kind::Argument`]s. The other parameters take their defaults.
    pub fn of_arguments(store: &Store, parameters: &[Parameter], arguments: &[Term]) -> Self {
        let bindings = parameters.iter().map(|parameter| Binding {
            name: parameter.name,
            value: parameter
                .default
                .unwrap_or(NodeId::ERROR.at(parameter.declared_at)),
            state: State::Unresolved,
        });
        let mut substitution = Self {
            bindings: bindings.collect(),
            ..Self::default()
        };
        for &argument in arguments {
            if let Kind::Argument { index, .. } = store[argument].kind {
                substitution.bindings[index as usize].value = store.operands(argument)[0];
            }
        }
        substitution
    }

    pub fn of_fields(record: RecordId, renaming: Option<(Name, Name)>) -> Self {
        Self {
            record: Some(record),
            renaming,
            ..Self::default()
        }
    }

    /// Binds the variables of an operation to values that are to be taken as they are.
    pub fn of_values(store: &Store, variables: &[Term], values: &[Term]) -> Self {
        let mut substitution = Self::default();
        for (&variable, &value) in variables.iter().zip(values) {
            substitution.bind_term(store, variable, value);
        }
        for binding in &mut substitution.bindings {
            binding.state = State::Resolved;
        }
        substitution
    }

    pub fn bind(&mut self, name: Name, value: Term) {
        self.bindings.retain(|binding| binding.name != name);
        self.bindings.push(Binding {
            name,
            value,
            state: State::Unresolved,
        });
    }

    pub fn bind_term(&mut self, store: &Store, variable: Term, value: Term) {
        if let Kind::Variable(name) = store[variable].kind {
            self.bind(name, value);
        }
    }

    pub fn len(&self) -> usize {
        self.bindings.len()
    }
}

impl Evaluator<'_> {
    pub(super) fn resolve_record(&mut self, record: RecordId, substitution: &mut Substitution) {
        let name = self.store[record].name;
        self.spend(
            self.store[record].fields.len() / 4 + self.store[record].checks.len(),
            name.place,
        );
        self.store[record].name = self.resolve(name, substitution).node.at(name.place);
        for index in 0..self.store[record].fields.len() {
            let old = self.store[record].fields[index].value;
            let new = self.resolve(old, substitution);
            if new.node != old.node {
                self.set_field(record, index, new);
            }
        }
        for index in 0..self.store[record].checks.len() {
            self.store[record].checks[index] =
                self.resolve_check(self.store[record].checks[index], substitution);
        }
    }

    pub(super) fn resolve_check(&mut self, check: Check, substitution: &mut Substitution) -> Check {
        let condition = check
            .condition
            .map(|condition| self.resolve(condition, substitution));
        Check {
            condition,
            message: self.resolve(check.message, substitution),
            ..check
        }
    }

    #[inline]
    pub(super) fn resolve(&mut self, term: Term, substitution: &mut Substitution) -> Term {
        if self.store[term].open {
            self.resolve_open(term, substitution)
        } else {
            term
        }
    }

    fn resolve_open(&mut self, term: Term, substitution: &mut Substitution) -> Term {
        let resolved = self.deeper(term.place, |this| match this.store[term].kind {
            Kind::Variable(name) if substitution.shadowed.contains(&name) => term,
            Kind::Variable(name) => {
                let value = this.bound_value(name, substitution).unwrap_or(term);
                substitution.met_unknown =
                    substitution.met_unknown || this.has_free_variable(value);
                value
            }
            Kind::AnonymousName(_) if this.pass == Pass::Early => term,
            Kind::AnonymousName(name) => {
                let name = substitution
                    .renaming
                    .filter(|(old, _)| *old == name)
                    .map_or(name, |(_, new)| new);
                this.make(Kind::String(name), TypeId::STRING, &[], term.place)
            }
            _ => this.resolve_operands(term, substitution),
        });
        resolved.unwrap_or(NodeId::ERROR.at(term.place))
    }

    fn bound_value(&mut self, name: Name, substitution: &mut Substitution) -> Option<Term> {
        self.usage.steps += substitution.len() / 8;
        let index = substitution
            .bindings
            .iter()
            .position(|binding| binding.name == name)
            .or_else(|| {
                let field = self.field_of(substitution.record?, name);
                let value = field.filter(|field| !field.value.is_unset())?.value;
                substitution.bindings.push(Binding {
                    name,
                    value,
                    state: State::Unresolved,
                });
                Some(substitution.len() - 1)
            })?;
        let Binding { value, state, .. } = substitution.bindings[index];
        match state {
            State::Resolving => return None,
            State::Unresolved if self.store[value].open => {}
            _ => return Some(value),
        }
        substitution.bindings[index].state = State::Resolving;
        // The value was written outside the operations that surround this use of it.
        let shadowed = std::mem::take(&mut substitution.shadowed);
        let was_speculative = self.is_speculative;
        self.is_speculative &= substitution.record.is_none();
        let value = self.resolve(value, substitution);
        self.is_speculative = was_speculative;
        substitution.shadowed = shadowed;
        substitution.bindings[index] = Binding {
            name,
            value,
            state: State::Resolved,
        };
        Some(value)
    }

    fn resolve_operands(&mut self, term: Term, substitution: &mut Substitution) -> Term {
        let node = self.store[term];
        let mut operands = Terms::from_slice(self.store.operands(term));
        self.usage.steps += operands.len() / 4;
        let was_speculative = self.is_speculative;
        let mut must_wait = false;
        match node.kind {
            Kind::Operation(Operator::If, _) => {
                operands[0] = self.resolve(operands[0], substitution);
                if let Some(condition) = self.store.as_int(operands[0]) {
                    return self
                        .resolve(operands[if condition == 0 { 2 } else { 1 }], substitution);
                }
                self.is_speculative = true;
                self.resolve_each(&mut operands[1..], substitution);
            }
            Kind::Operation(Operator::Cond, _) => self.resolve_cases(&mut operands, substitution),
            Kind::Operation(operator @ (Operator::And | Operator::Or), _) => {
                let decisive = if operator == Operator::And { 0 } else { -1 };
                let decided = operands.iter_mut().position(|operand| {
                    *operand = self.resolve(*operand, substitution);
                    self.store.as_int(*operand) == Some(decisive)
                });
                operands.truncate(decided.map_or(usize::MAX, |index| index + 1));
            }
            Kind::Operation(operator, _) if !operator.bound_variables().is_empty() => {
                self.resolve_binder(operator, &mut operands, substitution);
            }
            Kind::Bits => self.resolve_bits(&mut operands, substitution),
            Kind::Instance(_) => {
                let met_earlier = std::mem::take(&mut substitution.met_unknown);
                self.resolve_each(&mut operands, substitution);
                // `llvm-tblgen` puts off `Class<!head([1, x])>` although it needs no `x`.
                must_wait = substitution.met_unknown && self.pass == Pass::Early;
                substitution.met_unknown |= met_earlier;
            }
            _ => self.resolve_each(&mut operands, substitution),
        }
        self.is_speculative = was_speculative;
        let is_same = operands.iter().map(|it| it.node).eq(self
            .store
            .operands(term)
            .iter()
            .map(|it| it.node));
        match is_same {
            false if must_wait => self.make(node.kind, node.ty, &operands, term.place),
            false => self.build(node.kind, node.ty, &operands, term.place),
            true if self.pass == Pass::Early && !matches!(node.kind, Kind::Instance(_)) => term,
            true => self
                .try_fold(node.kind, node.ty, &operands, term.place)
                .unwrap_or(term),
        }
    }

    fn resolve_each(&mut self, terms: &mut [Term], substitution: &mut Substitution) {
        for term in terms {
            *term = self.resolve(*term, substitution);
        }
    }

    /// Like `llvm-tblgen`, this evaluates the cases that are not taken too; but they cannot fail.
    fn resolve_cases(&mut self, operands: &mut [Term], substitution: &mut Substitution) {
        let (tests_are_speculative, mut is_reachable) = (self.is_speculative, true);
        let mut is_first_candidate = Vec::with_capacity(operands.len() / 2);
        for test in operands.iter_mut().step_by(2) {
            self.is_speculative = tests_are_speculative || !is_reachable;
            *test = self.resolve(*test, substitution);
            let truth = self.store.as_int(*test);
            is_first_candidate.push(is_reachable && truth.is_some_and(|truth| truth != 0));
            is_reachable &= truth == Some(0);
        }
        for (value, is_taken) in operands[1..].iter_mut().step_by(2).zip(is_first_candidate) {
            self.is_speculative = tests_are_speculative || !is_taken;
            *value = self.resolve(*value, substitution);
        }
    }

    fn resolve_binder(
        &mut self,
        operator: Operator,
        operands: &mut [Term],
        substitution: &mut Substitution,
    ) {
        let outer = substitution.shadowed.len();
        let mut variables = SmallVec::<[Name; 2]>::new();
        let last = operands.len() - 1;
        for (position, operand) in operands.iter_mut().enumerate() {
            if let (true, Kind::Variable(name)) = (
                operator.bound_variables().contains(&position),
                self.store[*operand].kind,
            ) {
                variables.push(name);
                continue;
            }
            if position == last {
                substitution.shadowed.append(&mut variables);
            }
            *operand = self.resolve(*operand, substitution);
        }
        substitution.shadowed.truncate(outer);
    }

    fn resolve_bits(&mut self, bits: &mut [Term], substitution: &mut Substitution) {
        // Neighbours are usually bits of the same value.
        let mut previous: Option<(NodeId, Term)> = None;
        for bit in bits {
            let (whole, index) = match self.store[*bit].kind {
                Kind::BitOf(index) => (self.store.operands(*bit)[0], index as usize),
                _ => (*bit, 0),
            };
            let known = previous.filter(|(node, _)| *node == whole.node);
            let resolved = known.map_or_else(
                || self.resolve(whole, substitution),
                |(_, resolved)| resolved,
            );
            previous = Some((whole.node, resolved));
            if resolved.node != whole.node {
                let new = self.bit_of(resolved, index);
                // A bit of an unset field stays a reference to it.
                if !(new.is_unset() && substitution.record.is_some()) {
                    *bit = new;
                }
            }
        }
    }

    pub(super) fn has_free_variable(&mut self, term: Term) -> bool {
        self.uses_variable(term, None, &mut Vec::new())
    }

    pub(super) fn mentions(&mut self, term: Term, variable: Term) -> bool {
        self.uses_variable(term, Some(self.store[variable].kind), &mut Vec::new())
    }

    /// Whether `term` uses `wanted`, or without one any variable, that is not `bound` around or in it.
    fn uses_variable(&mut self, term: Term, wanted: Option<Kind>, bound: &mut Vec<Kind>) -> bool {
        let node = self.store[term];
        let variables = match node.kind {
            _ if !node.open || !self.spend(1 + node.operands().len() / 4, term.place) => {
                return false;
            }
            Kind::Variable(_) | Kind::AnonymousName(_) => {
                return wanted.is_none_or(|it| it == node.kind) && !bound.contains(&node.kind);
            }
            Kind::Operation(operator, _) => operator.bound_variables(),
            _ => 0..0,
        };
        let outer = bound.len();
        let is_used = node.operands().enumerate().any(|(position, index)| {
            if index + 1 == node.operands().end {
                let variables = &self.store.operands(term)[variables.clone()];
                bound.extend(variables.iter().map(|&variable| self.store[variable].kind));
            }
            !variables.contains(&position)
                && self.uses_variable(self.store.operand(index), wanted, bound)
        });
        bound.truncate(outer);
        is_used
    }
}
