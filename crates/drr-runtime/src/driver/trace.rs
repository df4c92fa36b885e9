//! Each rewrite as a small diff.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::RuleName;
use super::describe::{abridged, listed};
use crate::rewriter::Undo;
use crate::{Attr, Ir, Name, Rewriter};

/// One rewrite or fold, as given to [`Driver::trace`](super::Driver::trace).
#[derive(Clone, Copy, Debug)]
pub struct TraceEntry<'a> {
    /// Its number from 1. It is the last that a rewrite limit of this number lets through.
    pub number: u64,
    /// The rule that fired.
    pub rule: &'a RuleName,
    /// The [position](Ir::position) of the matched op, if that is from the input.
    pub position: Option<usize>,
    /// A line for each removed (`-`) and added (`+`) op, then what replaces each result.
    ///
    /// Values are numbered in the order in which the trace of one body first shows them.
    pub diff: &'a str,
}

impl TraceEntry<'_> {
    /// A heading and the diff. `locate` turns a position into words, such as `step.mlir:12`.
    pub fn render(&self, locate: &dyn Fn(usize) -> String) -> String {
        let place = self.position.map(|at| format!(" at {}", locate(at)));
        let place = place.unwrap_or_default();
        format!("#{} {}{place}\n{}", self.number, self.rule, self.diff)
    }
}

pub(super) struct Tracer<I: Ir> {
    names: FxHashMap<I::Value, usize>,
    next_name: usize,
}

/// The parts of an op that a rule can change in place.
struct Parts<I: Ir> {
    operands: Vec<I::Value>,
    attributes: Vec<(Name, Attr)>,
}

impl<I: Ir> Default for Tracer<I> {
    fn default() -> Self {
        Self {
            names: FxHashMap::default(),
            next_name: 0,
        }
    }
}

impl<I: Ir> Tracer<I> {
    pub fn forget_names(&mut self) {
        *self = Self::default();
    }

    /// Shows `observer` the edits that are pending in `rewriter`.
    #[cold]
    pub fn report(
        &mut self,
        rewriter: &Rewriter<'_, I>,
        number: u64,
        rule: &RuleName,
        observer: &dyn Fn(&TraceEntry<'_>),
    ) {
        let (ir, edits, root) = (rewriter.ir(), &rewriter.edits, rewriter.root);
        // A new op may have the handle of an erased one.
        for result in edits.created.iter().flat_map(|&op| ir.results(op)) {
            self.names.remove(&result);
        }
        let mut changed = Vec::new();
        for &(op, _) in &edits.changes {
            let is_replaced = op == root && edits.replaces_root;
            if !is_replaced && !changed.contains(&op) && !edits.created.contains(&op) {
                changed.push(op);
            }
        }
        let mut diff = String::new();
        for &op in edits
            .replaces_root
            .then_some(&root)
            .into_iter()
            .chain(&changed)
        {
            _ = writeln!(diff, "- {}", self.op(ir, op, Parts::before(rewriter, op)));
        }
        for &op in edits.created.iter().chain(&changed) {
            _ = writeln!(diff, "+ {}", self.op(ir, op, Parts::of(ir, op)));
        }
        if edits.replaces_root {
            for (old, &new) in ir.results(root).zip(&edits.replacement) {
                _ = writeln!(diff, "  {} is now {}", self.value(old), self.value(new));
            }
        }
        observer(&TraceEntry {
            number,
            rule,
            position: ir.position(root),
            diff: &diff,
        });
    }

    fn op(&mut self, ir: &I, op: I::Op, mut parts: Parts<I>) -> String {
        let operands = listed(parts.operands.iter().map(|&value| self.value(value)));
        let mut text = listed(ir.results(op).map(|value| self.value(value)));
        let equals = if text.is_empty() { "" } else { " = " };
        _ = write!(text, "{equals}{}({operands})", ir.name(op).as_str());
        if !parts.attributes.is_empty() {
            parts.attributes.sort_by_key(|(name, _)| name.as_str());
            let entries = (parts.attributes.iter())
                .map(|(name, value)| format!("{} = {}", name.as_str(), abridged(value)));
            _ = write!(text, " {{{}}}", listed(entries));
        }
        if ir.result_count(op) != 0 {
            let types = ir.results(op).map(|value| abridged(ir.value_type(value)));
            _ = write!(text, " : {}", listed(types));
        }
        text
    }

    fn value(&mut self, value: I::Value) -> String {
        let name = self.names.entry(value).or_insert_with(|| {
            self.next_name += 1;
            self.next_name - 1
        });
        format!("%{name}")
    }
}

impl<I: Ir> Parts<I> {
    fn of(ir: &I, op: I::Op) -> Self {
        Self {
            operands: ir.operands(op).collect(),
            attributes: ir.attributes(op).collect(),
        }
    }

    /// The parts of `op` without the pending changes.
    fn before(rewriter: &Rewriter<'_, I>, op: I::Op) -> Self {
        let mut parts = Self::of(rewriter.ir(), op);
        let changes = rewriter.edits.changes.iter().rev();
        for (_, undo) in changes.filter(|(changed, _)| *changed == op) {
            match undo {
                Undo::Operand(index, value) => parts.operands[*index] = *value,
                Undo::Region(..) => {}
                Undo::Attribute(old, _) => {
                    parts.attributes.retain(|&(name, _)| name != old.name);
                    (parts.attributes).extend(old.value.map(|value| (old.name, value)));
                }
            }
        }
        parts
    }
}
