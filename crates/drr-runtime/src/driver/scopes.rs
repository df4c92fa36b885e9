//! Visiting blocks so that each is inside those that dominate it, without recursion.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::op_table::OpTable;
use crate::{Ir, Traits};

/// What the order of a block's ops means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    /// Each op runs after those before it.
    Sequential,
    /// Nothing, as in MLIR's graph regions.
    Graph,
    /// No branch leads to the block, or to one around it.
    Unreachable,
    /// The IR does not say where its blocks are.
    Unknown,
}

/// What is known about one block.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub number: Option<usize>,
    pub flow: Flow,
    pub needs_terminator: bool,
    /// How many isolated regions are around it. Its ops may use only values of the same depth.
    pub isolation: u32,
    /// The same, counting the regions of unknown ops too, which may be isolated.
    pub enclosure: u32,
}

/// Receives the blocks and ops of [`Scopes::walk`].
pub(super) trait Visitor<Op> {
    fn enter_block(&mut self, scope: Scope, ops: &[Op]);
    /// Comes before the op's regions.
    fn enter_op(&mut self, scope: Scope, op: Op, is_last: bool);
    /// Comes after the op's regions.
    fn leave_op(&mut self, scope: Scope, op: Op);
    /// Comes after all blocks that this one dominates.
    fn leave_block(&mut self, scope: Scope, ops: &[Op]);
}

/// The buffers of a walk.
pub(super) struct Scopes<I: Ir> {
    /// The ops of all regions that have been opened. A block is a range of them.
    ops: Vec<I::Op>,
    tasks: Vec<(Task, Scope, Range<usize>)>,
}

#[derive(Clone, Copy)]
enum Task {
    Enter,
    Visit,
    /// Goes on after the regions of the op before the range.
    Resume,
    Leave,
}

impl<I: Ir> Default for Scopes<I> {
    fn default() -> Self {
        Self {
            ops: Vec::new(),
            tasks: Vec::new(),
        }
    }
}

/// The traits that govern the regions of `owner`, or the outermost region.
pub(super) fn region_traits<I: Ir>(
    ir: &I,
    table: &OpTable,
    owner: Option<I::Op>,
) -> Option<Traits> {
    let definition = owner.and_then(|op| table.get(ir.name(op)).definition);
    definition.map_or_else(|| ir.region_traits(owner), |known| Some(known.traits))
}

impl<I: Ir> Scopes<I> {
    pub fn walk(&mut self, ir: &I, table: &OpTable, visitor: &mut impl Visitor<I::Op>) {
        self.ops.clear();
        self.ops.extend(ir.ops());
        let outside = Scope {
            number: None,
            flow: Flow::Sequential,
            needs_terminator: false,
            isolation: 0,
            enclosure: 0,
        };
        self.open(ir, table, None, outside, 0);
        while let Some((task, scope, range)) = self.tasks.pop() {
            match task {
                Task::Enter => visitor.enter_block(scope, &self.ops[range]),
                Task::Leave => visitor.leave_block(scope, &self.ops[range]),
                Task::Visit => self.visit(ir, table, scope, range, visitor),
                Task::Resume => {
                    visitor.leave_op(scope, self.ops[range.start - 1]);
                    self.tasks.push((Task::Visit, scope, range));
                }
            }
        }
    }

    /// Visits ops up to the first that has regions.
    fn visit(
        &mut self,
        ir: &I,
        table: &OpTable,
        scope: Scope,
        range: Range<usize>,
        visitor: &mut impl Visitor<I::Op>,
    ) {
        for place in range.clone() {
            let op = self.ops[place];
            visitor.enter_op(scope, op, place + 1 == range.end);
            if ir.region_count(op) != 0 {
                self.tasks.push((Task::Resume, scope, place + 1..range.end));
                let start = self.ops.len();
                self.ops.extend(ir.nested_ops(op));
                return self.open(ir, table, Some(op), scope, start);
            }
            visitor.leave_op(scope, op);
        }
    }

    /// Plans the visit of the regions of `owner`, whose ops are those from `start` on.
    fn open(&mut self, ir: &I, table: &OpTable, owner: Option<I::Op>, outer: Scope, start: usize) {
        let (ops, tasks) = (&self.ops, &mut self.tasks);
        let Some((&first, &last)) = ops.get(start).zip(ops.last()) else {
            return;
        };
        let traits = region_traits(ir, table, owner);
        let has = |wanted| traits.map(|traits| traits.has(wanted));
        let number = ir.block_number(first);
        let is_straight = || {
            let branches = |&op: &I::Op| {
                ir.successor_count(op) != 0 || table.traits(ir, op).has(Traits::TERMINATOR)
            };
            owner.is_none() && !ops[start..ops.len() - 1].iter().any(branches)
        };
        let flow = match outer.flow {
            Flow::Unreachable => Flow::Unreachable,
            _ if number.is_none() && !is_straight() => Flow::Unknown,
            _ if has(Traits::GRAPH_REGIONS) == Some(false) => Flow::Sequential,
            _ => Flow::Graph,
        };
        let lone = Scope {
            number,
            flow,
            needs_terminator: number.is_some() && has(Traits::NO_TERMINATOR) == Some(false),
            isolation: outer.isolation + u32::from(has(Traits::ISOLATED) == Some(true)),
            enclosure: outer.enclosure + u32::from(has(Traits::ISOLATED) != Some(false)),
        };
        // The tasks are listed in the order in which they are to run, and then turned round.
        let planned = tasks.len();
        if number == ir.block_number(last) {
            let steps = [Task::Enter, Task::Visit, Task::Leave];
            tasks.extend(steps.map(|task| (task, lone, start..ops.len())));
        } else {
            let mut end = start;
            let blocks: Vec<_> = ops[start..]
                .chunk_by(|&a, &b| ir.block_number(a) == ir.block_number(b))
                .map(|block| {
                    end += block.len();
                    end - block.len()..end
                })
                .collect();
            let region = |block: &Range<usize>| ir.region_front(ops[block.start]);
            for blocks in blocks.chunk_by(|a, b| region(a) == region(b)) {
                plan_region(ir, ops, blocks, lone, tasks);
            }
        }
        tasks[planned..].reverse();
    }
}

/// Lists the tasks for the blocks of one region, of which a single one would have the scope `lone`.
fn plan_region<I: Ir>(
    ir: &I,
    ops: &[I::Op],
    blocks: &[Range<usize>],
    lone: Scope,
    tasks: &mut Vec<(Task, Scope, Range<usize>)>,
) {
    let number = |block: &Range<usize>| ir.block_number(ops[block.start]);
    let places: FxHashMap<_, _> = blocks.iter().map(number).zip(0..).collect();
    let successors: Vec<Vec<usize>> = (blocks.iter())
        .map(|block| {
            let last = ops[block.end - 1];
            let targets = (0..ir.successor_count(last)).map(|index| ir.successor(last, index));
            targets
                .filter_map(|target| places.get(&target).copied())
                .collect()
        })
        .collect();
    let dominators = immediate_dominators(&successors);
    let mut children = vec![Vec::new(); blocks.len()];
    let mut pending = Vec::new();
    for (block, dominator) in dominators.iter().enumerate().rev() {
        match dominator {
            Some(dominator) if block != 0 => children[*dominator].push((Task::Enter, block)),
            _ => pending.push((Task::Enter, block)),
        }
    }
    while let Some((task, block)) = pending.pop() {
        let range = &blocks[block];
        let scope = Scope {
            number: number(range),
            flow: match (dominators[block], lone.flow) {
                (None, _) => Flow::Unreachable,
                (_, Flow::Graph) if blocks.len() > 1 => Flow::Sequential,
                (_, flow) => flow,
            },
            needs_terminator: lone.needs_terminator || blocks.len() > 1,
            ..lone
        };
        tasks.push((task, scope, range.clone()));
        if matches!(task, Task::Enter) {
            tasks.push((Task::Visit, scope, range.clone()));
            pending.push((Task::Leave, block));
            pending.append(&mut children[block]);
        }
    }
}

/// For each block the nearest one on all ways to it from block 0, or `None` if there is no way.
/// Block 0 gets itself. This is the iteration of Cooper, Harvey and Kennedy.
fn immediate_dominators(successors: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut predecessors = vec![Vec::new(); successors.len()];
    let mut finished = Vec::new();
    let mut open = vec![(0, successors[0].iter())];
    while let Some((block, targets)) = open.last_mut() {
        let Some(&target) = targets.next() else {
            finished.extend(open.pop().map(|(block, _)| block));
            continue;
        };
        predecessors[target].push(*block);
        if target != 0 && predecessors[target].len() == 1 {
            open.push((target, successors[target].iter()));
        }
    }
    let mut rank = vec![0; successors.len()];
    for (place, &block) in finished.iter().enumerate() {
        rank[block] = place;
    }
    // Meeting the later predecessors first keeps a ladder of early exits linear.
    for list in &mut predecessors {
        list.sort_unstable_by_key(|&block| rank[block]);
    }
    let mut dominators = vec![None; successors.len()];
    dominators[0] = Some(0);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &block in finished.iter().rev().skip(1) {
            let meet = |mut first: usize, mut second: usize| {
                while first != second {
                    let lower = if rank[first] < rank[second] {
                        &mut first
                    } else {
                        &mut second
                    };
                    *lower = dominators[*lower].unwrap_or(0);
                }
                first
            };
            let known = predecessors[block].iter().copied();
            let dominator = known
                .filter(|&other| dominators[other].is_some())
                .reduce(meet);
            has_changed |= std::mem::replace(&mut dominators[block], dominator) != dominator;
        }
    }
    dominators
}
