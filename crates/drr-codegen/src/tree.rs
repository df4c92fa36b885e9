//! Merges the rules of each root op into one decision tree.
//!
//! The outcome equals trying the rules one at a time, best first. A rule that does not care about a
//! test comes after the whole switch, instead of being copied into each arm, so the tree grows with
//! the total size of the patterns. A rule may pass a better one only if no op can match both.

use drr_frontend::model::{OpId, Place, PlaceId, Rule, RuleSet, Test, TestId};
use drr_frontend::snippet::FunctionId;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A switch stops looking for further rules once it has stepped over this many. It keeps building linear.
const MAX_SKIPPED: usize = 16;
/// A block with more nodes than this is worth a [`Node::Shortlist`].
const MAX_SEQUENCE: usize = 8;

/// The matchers of a rule set.
pub struct Tree {
    /// Each op that has rules, in the order of definition.
    pub roots: Vec<(OpId, Block)>,
}

/// Nodes that run in order until one rewrites.
pub type Block = Vec<Node>;

/// A step of matching.
pub enum Node {
    /// Runs the block of the test that passes. The tests exclude each other.
    Switch(Vec<(TestId, Block)>),
    /// Tries a rule's rewrite. If that fails, matching goes on.
    Rewrite(Way),
    /// For rules whose order keeps them from sharing tests, as with many `either`s. `filter` ignores
    /// the order and nominates candidates, which then run in order.
    Shortlist {
        /// Ends in [`Node::Nominate`]s.
        filter: Block,
        /// The tests and the rewrite of each rule.
        candidates: Vec<Block>,
    },
    /// Adds a candidate to the enclosing shortlist.
    Nominate(usize),
}

/// One variant of one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Way {
    /// An index into [`RuleSet::rules`].
    pub rule: usize,
    /// An index into that rule's variants.
    pub variant: usize,
}

impl Tree {
    /// Builds the tree of each root op.
    pub fn new(set: &RuleSet) -> Tree {
        Tree::of(set, &set.rules)
    }

    /// The same for another of the set's lists of rules.
    pub fn of(set: &RuleSet, rules: &[Rule]) -> Tree {
        let mut builder = Builder {
            set,
            rules,
            questions: FxHashMap::default(),
        };
        let mut rows = std::collections::BTreeMap::<OpId, Vec<Row>>::new();
        for (rule, definition) in rules.iter().enumerate() {
            let ways =
                (0..definition.variants.len()).map(|variant| builder.row(Way { rule, variant }));
            rows.entry(definition.root).or_default().extend(ways);
        }
        Tree {
            roots: rows
                .into_iter()
                .map(|(root, rows)| (root, builder.ordered(rows)))
                .collect(),
        }
    }

    /// For each way, the tests that lead to it, in the order they run.
    pub fn paths(&self) -> FxHashMap<Way, Vec<TestId>> {
        fn walk(
            block: &Block,
            path: &mut Vec<TestId>,
            paths: &mut FxHashMap<Way, Vec<TestId>>,
            ways: &[Way],
        ) {
            for node in block {
                match node {
                    Node::Switch(arms) => {
                        for (test, arm) in arms {
                            path.push(*test);
                            walk(arm, path, paths, ways);
                            path.pop();
                        }
                    }
                    Node::Rewrite(way) => {
                        let known = paths.entry(*way).or_default();
                        let rest: Vec<_> = path
                            .iter()
                            .filter(|test| !known.contains(test))
                            .copied()
                            .collect();
                        known.extend(rest);
                    }
                    Node::Shortlist { filter, candidates } => {
                        walk(
                            filter,
                            path,
                            paths,
                            &candidates.iter().map(only_way).collect::<Vec<_>>(),
                        );
                        candidates
                            .iter()
                            .for_each(|candidate| walk(candidate, path, paths, ways));
                    }
                    Node::Nominate(candidate) => drop(paths.insert(ways[*candidate], path.clone())),
                }
            }
        }
        let mut paths = FxHashMap::default();
        self.roots
            .iter()
            .for_each(|(_, block)| walk(block, &mut Vec::new(), &mut paths, &[]));
        paths
    }
}

/// The rule at the end of a shortlist's candidate.
pub(crate) fn only_way(mut candidate: &Block) -> Way {
    loop {
        match &candidate[0] {
            Node::Switch(arms) => candidate = &arms[0].1,
            Node::Rewrite(way) => return *way,
            _ => unreachable!("a candidate is a chain of tests"),
        }
    }
}

/// The number of nodes in a block, at any depth.
pub(crate) fn weight(block: &[Node]) -> usize {
    let below = |node: &Node| match node {
        Node::Switch(arms) => arms.iter().map(|(_, arm)| weight(arm)).sum(),
        Node::Shortlist { filter, candidates } => {
            weight(filter) + candidates.iter().map(|block| weight(block)).sum::<usize>()
        }
        Node::Rewrite(_) | Node::Nominate(_) => 0,
    };
    block.len() + block.iter().map(below).sum::<usize>()
}

/// What tests that can share a switch have in common.
#[derive(PartialEq, Eq, Hash)]
enum Question<'a> {
    Producer(PlaceId),
    Length(PlaceId),
    Constant(PlaceId, &'a str),
    Gives(FunctionId, &'a [PlaceId]),
    Other(TestId),
}

/// A way with the tests that it has yet to pass.
#[derive(Clone)]
struct Row {
    way: Way,
    /// Its number in a shortlist.
    candidate: usize,
    pending: Vec<Pending>,
}

#[derive(Clone)]
struct Pending {
    test: TestId,
    question: usize,
    keeps_order: bool,
    /// The tests that make its places readable.
    needs: Vec<TestId>,
}

impl Row {
    fn ready(&self) -> impl Iterator<Item = &Pending> {
        let is_pending = |test: &TestId| self.pending.iter().any(|other| other.test == *test);
        let is_ready = move |(position, pending): &(usize, &Pending)| {
            *position == 0 || (!pending.keeps_order && !pending.needs.iter().any(is_pending))
        };
        self.pending
            .iter()
            .enumerate()
            .filter(is_ready)
            .map(|(_, pending)| pending)
    }

    fn answer(&self, question: usize) -> Option<TestId> {
        let is_asked = self
            .pending
            .iter()
            .any(|pending| pending.question == question);
        is_asked
            .then(|| self.ready().find(|pending| pending.question == question))?
            .map(|pending| pending.test)
    }
}

/// Rows that go into one node.
enum Group {
    Done(Row),
    Asks(usize, Vec<Row>),
}

struct Builder<'a> {
    set: &'a RuleSet,
    rules: &'a [Rule],
    questions: FxHashMap<Question<'a>, usize>,
}

impl<'a> Builder<'a> {
    fn row(&mut self, way: Way) -> Row {
        let matchers = &self.set.matchers;
        let checks = &self.rules[way.rule].variants[way.variant].checks;
        // Structure is the cheapest to test and the likeliest to fail, so it goes first where it can.
        let (mut structure, mut rest) = (Vec::<Pending>::new(), Vec::new());
        for check in checks {
            let question = match matchers.test(check.test) {
                Test::Producer(value, _) => Question::Producer(*value),
                Test::Length(list, _) => Question::Length(*list),
                Test::Constant(attribute, constant) => {
                    Question::Constant(*attribute, &constant.family)
                }
                Test::Gives(function, places, _) => Question::Gives(*function, places),
                _ => Question::Other(check.test),
            };
            let is_structure = matches!(question, Question::Producer(_) | Question::Length(_));
            let next = self.questions.len();
            let question = *self.questions.entry(question).or_insert(next);
            let needs = matchers.prerequisites(check.test, checks);
            let is_early = is_structure
                && needs
                    .iter()
                    .all(|need| structure.iter().any(|early| early.test == *need));
            let pending = if is_early { &mut structure } else { &mut rest };
            pending.push(Pending {
                test: check.test,
                question,
                keeps_order: check.keeps_order,
                needs,
            });
        }
        structure.append(&mut rest);
        Row {
            way,
            candidate: 0,
            pending: structure,
        }
    }

    fn ordered(&self, rows: Vec<Row>) -> Block {
        let fallback = (rows.len() > MAX_SEQUENCE).then(|| rows.clone());
        let groups = self.group_in_order(rows.into());
        if let Some(rows) = fallback.filter(|_| groups.len() > MAX_SEQUENCE) {
            let filter = group_freely(
                rows.iter()
                    .enumerate()
                    .map(|(number, row)| self.movable_part(row, number))
                    .collect(),
            );
            if filter.len() * 2 < groups.len() {
                let candidates = rows
                    .into_iter()
                    .map(|row| self.ordered(vec![row]))
                    .collect();
                return vec![Node::Shortlist {
                    filter: unordered(filter),
                    candidates,
                }];
            }
        }
        let node = |group| match group {
            Group::Done(row) => Node::Rewrite(row.way),
            Group::Asks(question, rows) => switch(question, rows, |rows| self.ordered(rows)),
        };
        groups.into_iter().map(node).collect()
    }

    /// Asks, each time, that question of the best row which the most rows can share.
    fn group_in_order(&self, mut rows: VecDeque<Row>) -> Vec<Group> {
        let mut groups = Vec::new();
        while let Some(first) = rows.front() {
            let mut best: Option<(usize, Vec<usize>)> = None;
            // A lone row keeps the order of its tests.
            for pending in first
                .ready()
                .take(if rows.len() == 1 { 1 } else { usize::MAX })
            {
                let sharers = self.sharers(&rows, pending.question);
                if best
                    .as_ref()
                    .is_none_or(|(_, most)| sharers.len() > most.len())
                {
                    best = Some((pending.question, sharers));
                }
            }
            let Some((question, sharers)) = best else {
                groups.extend(rows.pop_front().map(Group::Done));
                continue;
            };
            let seen = rows.drain(..=sharers[sharers.len() - 1]).enumerate();
            let (taken, skipped): (Vec<_>, Vec<_>) =
                seen.partition(|(position, _)| sharers.binary_search(position).is_ok());
            skipped
                .into_iter()
                .rev()
                .for_each(|(_, row)| rows.push_front(row));
            groups.push(Group::Asks(
                question,
                taken.into_iter().map(|(_, row)| row).collect(),
            ));
        }
        groups
    }

    /// The positions of the rows that can go under a question now.
    fn sharers(&self, rows: &VecDeque<Row>, question: usize) -> Vec<usize> {
        let (mut sharers, mut skipped) = (Vec::new(), Vec::<&Row>::new());
        for (position, row) in rows.iter().enumerate() {
            if row.answer(question).is_some()
                && skipped.iter().all(|better| self.are_disjoint(row, better))
            {
                sharers.push(position);
            } else if skipped.len() < MAX_SKIPPED {
                skipped.push(row);
            } else {
                break;
            }
        }
        sharers
    }

    fn are_disjoint(&self, first: &Row, second: &Row) -> bool {
        let test = |pending: &Pending| self.set.matchers.test(pending.test);
        first
            .pending
            .iter()
            .any(|a| second.pending.iter().any(|b| test(a).excludes(test(b))))
    }

    /// The row without the tests that run the author's code or read its outputs.
    fn movable_part(&self, row: &Row, candidate: usize) -> Row {
        let matchers = &self.set.matchers;
        let is_movable = |pending: &&Pending| {
            let mut read = matchers
                .test(pending.test)
                .places()
                .into_iter()
                .flat_map(|place| matchers.ancestors(place));
            !pending.keeps_order
                && !read.any(|place| matches!(matchers.place(place), Place::Output(..)))
        };
        Row {
            way: row.way,
            candidate,
            pending: row.pending.iter().filter(is_movable).cloned().collect(),
        }
    }
}

/// Puts each row under its most popular question, whatever the order of the rows.
fn group_freely(rows: Vec<Row>) -> Vec<Group> {
    let mut popularity = FxHashMap::<usize, usize>::default();
    for pending in rows.iter().flat_map(Row::ready) {
        *popularity.entry(pending.question).or_default() += 1;
    }
    let (mut groups, mut asked) = (Vec::new(), IndexMap::<usize, Vec<Row>>::new());
    for row in rows {
        match row
            .ready()
            .map(|pending| pending.question)
            .min_by_key(|question| std::cmp::Reverse(popularity[question]))
        {
            Some(question) => asked.entry(question).or_default().push(row),
            None => groups.push(Group::Done(row)),
        }
    }
    groups.extend(
        asked
            .into_iter()
            .map(|(question, rows)| Group::Asks(question, rows)),
    );
    groups
}

fn unordered(groups: Vec<Group>) -> Block {
    let node = |group| match group {
        Group::Done(row) => Node::Nominate(row.candidate),
        Group::Asks(question, rows) => switch(question, rows, |rows| unordered(group_freely(rows))),
    };
    groups.into_iter().map(node).collect()
}

fn switch(question: usize, rows: Vec<Row>, build: impl Fn(Vec<Row>) -> Block) -> Node {
    let mut arms = IndexMap::<TestId, Vec<Row>>::new();
    for mut row in rows {
        let test = row
            .answer(question)
            .expect("the row was grouped by this question");
        row.pending.retain(|pending| pending.test != test);
        arms.entry(test).or_default().push(row);
    }
    Node::Switch(
        arms.into_iter()
            .map(|(test, rows)| (test, build(rows)))
            .collect(),
    )
}
