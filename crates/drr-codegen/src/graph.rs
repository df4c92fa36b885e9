//! Pictures of a rule and of a decision tree, in Graphviz's DOT.

use crate::tree::{Block, Node, Tree, only_way};
use drr_frontend::model::{
    Action, Argument, OpId, Place, PlaceId, Rule, RuleSet, Term, TermKind, Test, TestId, Trait,
};
use drr_frontend::snippet::Ty;
use rustc_hash::FxHashSet;

const OLD_OP: &str = r##"shape=box, style="rounded,filled", fillcolor="#fde2c8""##;
const NEW_OP: &str = r##"shape=box, style="rounded,filled", fillcolor="#d3ecd3""##;
const CALL: &str = r##"shape=box, style="rounded,filled,dashed", fillcolor="#e4e9f7""##;
const NAME: &str = "shape=plaintext, height=0.25";
const NOTE: &str =
    r##"shape=note, style=filled, fillcolor="#fffbd9", fontsize=10, margin="0.25,0.08""##;
const DASHED: &str = "style=dashed";

/// A rule as two dataflow graphs: what it matches, and what it leaves.
pub fn rule_graph(set: &RuleSet, rule: &Rule) -> String {
    let mut dot = Dot::new(&format!("{} (benefit {})", rule.name, rule.benefit), "TB");
    dot.cluster("before", |dot| draw_source(dot, set, rule));
    dot.cluster("after", |dot| draw_result(dot, set, rule));
    dot.finish()
}

/// The decision tree of each root op. Dashed edges are taken, in their order, when no rule before them has fired.
pub fn tree_graph(set: &RuleSet) -> String {
    let mut dot = Dot::new(&set.name, "LR");
    for (root, block) in &Tree::new(set).roots {
        let node = dot.fresh_node(&set.op(*root).name, OLD_OP);
        draw_block(&mut dot, set, &node, block);
    }
    dot.finish()
}

fn draw_block(dot: &mut Dot, set: &RuleSet, parent: &str, block: &Block) {
    let mut pending = vec![(parent.to_owned(), block)];
    while let Some((parent, block)) = pending.pop() {
        for (position, node) in block.iter().enumerate() {
            let heads = match node {
                Node::Switch(arms) => {
                    let tests = arms
                        .iter()
                        .map(|(test, arm)| draw_tests(dot, set, *test, arm));
                    let tests: Vec<_> = tests.collect();
                    pending.extend(tests.iter().cloned().rev());
                    tests.into_iter().map(|(head, _)| head).collect()
                }
                Node::Rewrite(way) => vec![dot.fresh_node(&set.rules[way.rule].name, NEW_OP)],
                Node::Shortlist { filter, candidates } => {
                    let head = dot.fresh_node("shortlist, then try in order", CALL);
                    for (number, candidate) in candidates.iter().enumerate() {
                        let label = format!(
                            "candidate {number}: {}",
                            set.rules[only_way(candidate).rule].name
                        );
                        let node = dot.fresh_node(&label, NAME);
                        dot.edge(&head, &node, "", DASHED);
                        pending.push((node, candidate));
                    }
                    pending.push((head.clone(), filter));
                    vec![head]
                }
                Node::Nominate(candidate) => {
                    vec![dot.fresh_node(&format!("nominate {candidate}"), NAME)]
                }
            };
            let (label, style) = if position == 0 {
                (String::new(), "")
            } else {
                (format!("else ({position})"), DASHED)
            };
            heads
                .iter()
                .for_each(|head| dot.edge(&parent, head, &label, style));
        }
    }
}

/// One node for a test and those that follow it without a choice. Gives the node and what comes after them.
fn draw_tests<'a>(
    dot: &mut Dot,
    set: &RuleSet,
    first: TestId,
    mut block: &'a Block,
) -> (String, &'a Block) {
    let mut lines = vec![set.matchers.wanted(first)];
    while let [Node::Switch(arms)] = &block[..]
        && let [(test, rest)] = &arms[..]
    {
        lines.push(set.matchers.wanted(*test));
        block = rest;
    }
    (dot.fresh_node(&lines.join("\n"), NOTE), block)
}

fn draw_source(dot: &mut Dot, set: &RuleSet, rule: &Rule) {
    let (matchers, variant) = (&set.matchers, &rule.variants[0]);
    let tests = || variant.checks.iter().map(|check| matchers.test(check.test));
    let node = |place: PlaceId| format!("old{}", place.0);
    let mut ops: Vec<(PlaceId, OpId)> = matchers
        .find_place(Place::Root)
        .map(|root| (root, rule.root))
        .into_iter()
        .collect();
    ops.extend(tests().filter_map(|test| match *test {
        Test::Producer(value, kind) => Some((matchers.find_place(Place::Producer(value))?, kind)),
        _ => None,
    }));
    // The op whose operand a place is, or is part of, and the name of that operand.
    let user = |place: PlaceId| {
        matchers
            .ancestors(place)
            .find_map(|place| match matchers.place(place) {
                Place::Operand(slot) => Some((
                    slot.op,
                    set.op(slot.kind).operands[slot.index].name.as_str(),
                )),
                Place::Attribute(slot, _) => Some((
                    slot.op,
                    set.op(slot.kind).attributes[slot.index].name.as_str(),
                )),
                _ => None,
            })
    };
    for &(op, kind) in &ops {
        dot.node(&node(op), &set.op(kind).name, OLD_OP);
        if let Some((user, slot)) = user(op) {
            dot.edge(&node(op), &node(user), slot, "");
        }
    }
    for (&place, (name, _)) in variant.inputs.iter().zip(&rule.rewrite.inputs) {
        let is_op = matches!(
            matchers.place(place),
            Place::Root | Place::Producer(_) | Place::Result(_) | Place::Results(_)
        );
        if let Some((user, slot)) = user(place).filter(|_| !is_op) {
            dot.node(&node(place), &format!("${name}"), NAME);
            dot.edge(
                &node(place),
                &node(user),
                if slot == name { "" } else { slot },
                "",
            );
        }
    }
    let conditions = variant.checks.iter().filter(|check| {
        !check.is_formality && !matches!(matchers.test(check.test), Test::Producer(..))
    });
    let conditions: Vec<_> = conditions
        .map(|check| format!("wants {}", matchers.wanted(check.test)))
        .collect();
    if let Some(&(root, _)) = ops.first().filter(|_| !conditions.is_empty()) {
        let note = dot.fresh_node(&conditions.join("\n"), NOTE);
        dot.edge(&node(root), &note, "", "style=dotted, arrowhead=none");
    }
}

fn draw_result(dot: &mut Dot, set: &RuleSet, rule: &Rule) {
    let rewrite = &rule.rewrite;
    for (index, step) in rewrite.steps.iter().enumerate() {
        let node = format!("new{index}");
        let (kind, arguments): (_, Vec<_>) = match &step.action {
            Action::Build {
                kind,
                operands,
                attributes,
                ..
            } => {
                let term = |argument: &Argument| match *argument {
                    Argument::Operand(slot) => &operands[slot],
                    Argument::Attribute(slot) => &attributes[slot],
                };
                (*kind, set.op(*kind).arguments.iter().map(term).collect())
            }
            Action::BuildByHelper {
                kind, arguments, ..
            } => (*kind, arguments.iter().skip(1).collect()),
            Action::Call(function, arguments)
                if *set.library.function(*function).result() != Ty::Type =>
            {
                dot.node(&node, &set.library.function(*function).name, CALL);
                arguments
                    .iter()
                    .for_each(|term| draw_term(dot, set, rule, term, &node, ""));
                continue;
            }
            _ => continue,
        };
        let op = set.op(kind);
        dot.node(&node, &op.name, NEW_OP);
        let order_matters = arguments.len() > 1 && !op.has(Trait::Commutative);
        for (term, &argument) in arguments.into_iter().zip(&op.arguments) {
            draw_term(
                dot,
                set,
                rule,
                term,
                &node,
                if order_matters {
                    op.argument_name(argument)
                } else {
                    ""
                },
            );
        }
    }
    if rewrite.replacement.is_empty() && rewrite.steps.is_empty() {
        dot.fresh_node("nothing", NAME);
    }
    if !rewrite.replacement.is_empty() {
        let users = dot.fresh_node(&format!("the users of {}", set.op(rule.root).name), NAME);
        rewrite
            .replacement
            .iter()
            .for_each(|(term, _)| draw_term(dot, set, rule, term, &users, ""));
    }
}

/// Draws the edges into one slot of `user`. Types and locations would only clutter the dataflow.
fn draw_term(dot: &mut Dot, set: &RuleSet, rule: &Rule, term: &Term, user: &str, slot: &str) {
    let source = match term.kind {
        _ if matches!(term.ty, Ty::Location | Ty::Type) => return,
        TermKind::Input(input) => {
            let node = format!("input{input}");
            dot.node(&node, &format!("${}", rule.rewrite.inputs[input].0), NAME);
            node
        }
        TermKind::Step(step) | TermKind::Result(step, ..) => format!("new{step}"),
        TermKind::Constant(function) => {
            dot.fresh_node(&set.library.function(function).origin.code, NAME)
        }
        _ => {
            return term
                .children()
                .iter()
                .for_each(|child| draw_term(dot, set, rule, child, user, slot));
        }
    };
    dot.edge(&source, user, slot, "");
}

/// The text of a graph under construction.
struct Dot {
    text: String,
    nodes: FxHashSet<String>,
}

impl Dot {
    fn new(title: &str, direction: &str) -> Dot {
        let title = quoted(title);
        let font = "fontname=Helvetica";
        let text = format!(
            "digraph {{\n  graph [label={title}, labelloc=t, rankdir={direction}, ranksep=0.3, {font}];\n  node [{font}, fontsize=11];\n  edge [{font}, fontsize=9];\n"
        );
        Dot {
            text,
            nodes: FxHashSet::default(),
        }
    }

    fn cluster(&mut self, name: &str, draw: impl FnOnce(&mut Dot)) {
        self.text +=
            &format!("  subgraph cluster_{name} {{\n  graph [label={name}, color=gray];\n");
        draw(self);
        self.text += "  }\n";
    }

    fn node(&mut self, id: &str, label: &str, style: &str) {
        if self.nodes.insert(id.to_owned()) {
            self.text += &format!("  {id} [label={}, {style}];\n", quoted(label));
        }
    }

    fn fresh_node(&mut self, label: &str, style: &str) -> String {
        let id = format!("n{}", self.nodes.len());
        self.node(&id, label, style);
        id
    }

    fn edge(&mut self, from: &str, to: &str, label: &str, style: &str) {
        let label = Some(label)
            .filter(|label| !label.is_empty())
            .map(|label| format!("label={}", quoted(label)));
        let attributes: Vec<_> = label
            .as_deref()
            .into_iter()
            .chain(Some(style).filter(|style| !style.is_empty()))
            .collect();
        self.text += &match attributes.is_empty() {
            true => format!("  {from} -> {to};\n"),
            false => format!("  {from} -> {to} [{}];\n", attributes.join(", ")),
        };
    }

    fn finish(self) -> String {
        self.text + "}\n"
    }
}

/// Graphviz reads escapes and HTML entities in a label.
fn quoted(text: &str) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace('\n', "\\n");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}
