//! A source pattern as it is written, for the lints that concern its text more than its meaning.

use crate::ods::{Argument, Op, Ops};
use crate::rules::{Directive, directive};
use drr_tablegen::{Dag, DagArg};

/// The ops of a source pattern that has no mistakes, and their arguments. The root is first.
pub(super) struct Source<'a, 'r> {
    pub(super) ops: Vec<SourceOp<'a, 'r>>,
    pub(super) entries: Vec<Entry<'r>>,
    pub(super) eithers: Vec<Dag<'r>>,
}

pub(super) struct SourceOp<'a, 'r> {
    pub(super) dag: Dag<'r>,
    pub(super) op: &'a Op<'r>,
    /// The op that it is an operand of.
    pub(super) user: Option<usize>,
    /// How many arguments are written, with `either`s opened.
    pub(super) given: usize,
}

/// An argument of a source op, or an item of a `variadic` there.
pub(super) struct Entry<'r> {
    pub(super) argument: DagArg<'r>,
    pub(super) op: usize,
    pub(super) slot: Argument,
    pub(super) is_item: bool,
}

/// The op that a pattern starts with.
pub(super) fn op_of<'a, 'r>(ops: &'a Ops<'r>, dag: Dag<'r>) -> Option<&'a Op<'r>> {
    Some(ops.get(ops.find(dag.operator().as_def()?)?))
}

/// The argument's pattern, if it starts with this directive.
pub(super) fn as_directive<'r>(argument: &DagArg<'r>, wanted: Directive) -> Option<Dag<'r>> {
    argument
        .value
        .as_dag()
        .filter(|&dag| directive(dag) == Some(wanted))
}

impl<'a, 'r> Source<'a, 'r> {
    pub(super) fn of(ops: &'a Ops<'r>, dag: Dag<'r>) -> Self {
        let mut source = Source {
            ops: Vec::new(),
            entries: Vec::new(),
            eithers: Vec::new(),
        };
        source.add_op(ops, dag, None);
        source
    }

    /// An op, and those that it stands within.
    pub(super) fn enclosing(&self, op: usize) -> impl Iterator<Item = &SourceOp<'a, 'r>> {
        std::iter::successors(Some(&self.ops[op]), |inner| Some(&self.ops[inner.user?]))
    }

    fn add_op(&mut self, ops: &'a Ops<'r>, dag: Dag<'r>, user: Option<usize>) {
        let Some(op) = op_of(ops, dag) else { return };
        let mut arguments = Vec::new();
        for argument in dag.args() {
            match as_directive(&argument, Directive::Either) {
                Some(either) => {
                    self.eithers.push(either);
                    arguments.extend(either.args());
                }
                None => arguments.push(argument),
            }
        }
        let index = self.ops.len();
        self.ops.push(SourceOp {
            dag,
            op,
            user,
            given: arguments.len(),
        });
        for (argument, &slot) in arguments.into_iter().zip(&op.definition.arguments) {
            let items = as_directive(&argument, Directive::Variadic)
                .into_iter()
                .flat_map(Dag::args);
            for (argument, is_item) in
                std::iter::once((argument, false)).chain(items.map(|it| (it, true)))
            {
                let inner = argument.value.as_dag();
                self.entries.push(Entry {
                    argument,
                    op: index,
                    slot,
                    is_item,
                });
                if let Some(inner) = inner {
                    self.add_op(ops, inner, Some(index));
                }
            }
        }
    }
}
