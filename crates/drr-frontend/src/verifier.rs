//! Translates what op definitions ask of an op: its constraints, the defaults of its attributes, and its result types.

use crate::ods::{self, Argument, Constraint, ConstraintId, Op, OpId, Ops, TypeSource};
use crate::snippet::{FunctionId, Param, Placeholder, Snippets, Ty};
use rustc_hash::FxHashMap;

/// The functions behind the definitions of a file's ops. None of them calls a helper.
#[derive(Default)]
pub struct Verifier {
    /// `None` where the constraint would need a helper.
    slots: FxHashMap<ConstraintId, Option<Test>>,
    defaults: FxHashMap<ConstraintId, Option<FunctionId>>,
    /// Indexed by [`OpId`].
    ops: Vec<Vec<OpConstraint>>,
    /// Indexed by [`OpId`].
    result_types: Vec<Option<Vec<ResultType>>>,
    /// The function that builds each buildable type.
    builders: FxHashMap<ConstraintId, Option<FunctionId>>,
    left_out: usize,
}

/// Where the type of a result comes from.
#[derive(Clone, Copy)]
pub enum ResultType {
    /// It is that of an argument. For a list it is that of the first value.
    Argument(Argument),
    /// A function without parameters builds it.
    Built(FunctionId),
}

/// A `PredOpTrait`, as a function of the op.
pub struct OpConstraint {
    /// The constraint in words.
    pub summary: String,
    /// Takes the op.
    pub function: FunctionId,
}

#[derive(Clone, Copy)]
enum Test {
    AlwaysHolds,
    Function(FunctionId),
}

impl Verifier {
    /// The test of a slot's types or attribute, if there is anything to test.
    pub fn accepts(&self, constraint: ConstraintId) -> Option<FunctionId> {
        match (*self.slots.get(&constraint)?)? {
            Test::AlwaysHolds => None,
            Test::Function(function) => Some(function),
        }
    }

    /// The function that builds the default of an attribute slot.
    pub fn default(&self, constraint: ConstraintId) -> Option<FunctionId> {
        *self.defaults.get(&constraint)?
    }

    /// The constraints that span several slots of an op.
    pub fn op_constraints(&self, op: OpId) -> &[OpConstraint] {
        &self.ops[op.0]
    }

    /// One for each result of an op, if its definition settles them all in these ways.
    pub fn result_types(&self, op: OpId) -> Option<&[ResultType]> {
        self.result_types[op.0].as_deref()
    }

    /// How many constraints are left out, because they would need a helper.
    pub(crate) fn left_out(&self) -> usize {
        self.left_out
    }

    pub(crate) fn translate<'r>(
        ops: &Ops<'r>,
        is_wanted: impl Fn(OpId) -> bool,
        snippets: &mut Snippets<'r>,
    ) -> Self {
        let mut verifier: Self = Default::default();
        for (index, op) in ops.all.iter().enumerate() {
            if !is_wanted(OpId(index)) {
                verifier.ops.push(Vec::new());
                verifier.result_types.push(None);
                continue;
            }
            for slot in op.operands.iter().chain(&op.results) {
                verifier.add_slot(Constraint(slot.constraint), Ty::Type, snippets);
            }
            for slot in &op.attributes {
                let constraint = Constraint(slot.constraint);
                verifier.add_slot(constraint, Ty::Attr, snippets);
                let default = || snippets.closed_constant(constraint.0, constraint.default_text()?);
                verifier
                    .defaults
                    .entry(constraint.id())
                    .or_insert_with(default);
            }
            verifier.add_op(op, snippets);
            verifier.add_result_types(op, snippets);
        }
        verifier
    }

    fn add_slot<'r>(&mut self, constraint: Constraint<'r>, ty: Ty, snippets: &mut Snippets<'r>) {
        let test = self.slots.entry(constraint.id()).or_insert_with(|| {
            let params = only_param(Placeholder::SelfRef, ty);
            let function = snippets.closed_constraint(constraint.0, params, None)?;
            Some(test(function, snippets))
        });
        self.left_out += usize::from(test.is_none());
    }

    fn add_result_types<'r>(&mut self, op: &Op<'r>, snippets: &mut Snippets<'r>) {
        let mut result_type = |source| match source {
            TypeSource::Argument(argument) => Some(ResultType::Argument(argument)),
            TypeSource::Built(kind, code) => {
                let build = || snippets.closed_snippet(kind, code, Vec::new(), Ty::Type);
                self.builders
                    .entry(Constraint(kind).id())
                    .or_insert_with(build)
                    .map(ResultType::Built)
            }
            TypeSource::Transformed(..) => None,
        };
        let types = ods::infer_result_types(op)
            .and_then(|all| all.into_iter().map(&mut result_type).collect());
        self.result_types.push(types);
    }

    fn add_op<'r>(&mut self, op: &Op<'r>, snippets: &mut Snippets<'r>) {
        let mut constraints = Vec::new();
        for predicate in op.traits.iter().filter(|it| it.is_predicate()) {
            let params = only_param(Placeholder::Op, Ty::Op);
            let function = snippets.closed_constraint(predicate.0, params, Some(op.record));
            match function.map(|function| test(function, snippets)) {
                Some(Test::Function(function)) => constraints.push(OpConstraint {
                    summary: Constraint(predicate.0).summary().to_owned(),
                    function,
                }),
                Some(Test::AlwaysHolds) => {}
                None => self.left_out += 1,
            }
        }
        self.ops.push(constraints);
    }
}

fn test(function: FunctionId, snippets: &Snippets<'_>) -> Test {
    match snippets.function(function).constant_truth() {
        Some(true) => Test::AlwaysHolds,
        _ => Test::Function(function),
    }
}

fn only_param(placeholder: Placeholder, ty: Ty) -> Vec<Param> {
    vec![Param {
        placeholder,
        ty,
        class: None,
        name: None,
    }]
}
