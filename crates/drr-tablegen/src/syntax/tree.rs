//! The syntax tree of one statement, as a flat array.

use pest::Token;
use pest::iterators::Pairs;
use smallvec::SmallVec;

use super::{Rule, is_space};
use crate::limits;
use crate::stream::Place;

/// The nodes in pre-order.
pub struct Tree(Vec<Node>);

#[derive(Clone, Copy)]
struct Node {
    rule: Rule,
    place: Place,
    /// The number of nodes in its subtree, itself included.
    size: u32,
}

impl Tree {
    /// The tree of `pairs`, which were parsed from `text[start..]`; `None` if it is nested too deeply.
    pub(super) fn new(pairs: Pairs<'_, Rule>, text: &str, start: usize) -> Option<Self> {
        let tokens = pairs.tokens();
        let mut nodes: Vec<Node> = Vec::with_capacity(tokens.len() / 2);
        let mut open: SmallVec<[usize; 32]> = SmallVec::new();
        let mut depth = 0;
        let nests = |rule| usize::from(matches!(rule, Rule::value | Rule::type_name));
        for token in tokens {
            match token {
                Token::Start { rule, pos } => {
                    depth += nests(rule);
                    if depth > limits::NESTING.most {
                        return None;
                    }
                    open.push(nodes.len());
                    nodes.push(Node {
                        rule,
                        place: Place::new(start + pos.pos(), 0),
                        size: 0,
                    });
                }
                Token::End { rule, pos } => {
                    depth -= nests(rule);
                    let index = open.pop()?;
                    let size = nodes.len() - index;
                    let node = &mut nodes[index];
                    // A token has taken in the space after it.
                    let own = &text.as_bytes()[node.place.start as usize..start + pos.pos()];
                    node.place.end = node.place.start
                        + own
                            .iter()
                            .rposition(|&byte| !is_space(byte.into()))
                            .map_or(0, |last| last as u32 + 1);
                    node.size = size as u32;
                }
            }
        }
        Some(Self(nodes))
    }

    pub fn rule(&self) -> Rule {
        self.0[0].rule
    }

    pub fn place(&self) -> Place {
        self.0[0].place
    }

    pub fn root(&self) -> Syntax<'_> {
        Syntax(&self.0)
    }
}

/// A node with its subtree.
#[derive(Clone, Copy)]
pub struct Syntax<'t>(&'t [Node]);

impl<'t> Syntax<'t> {
    pub fn rule(self) -> Rule {
        self.0[0].rule
    }

    pub fn place(self) -> Place {
        self.0[0].place
    }

    pub fn children(self) -> Children<'t> {
        Children(&self.0[1..])
    }

    /// The first child of this rule.
    pub fn child(self, rule: Rule) -> Option<Self> {
        self.children().find(|child| child.rule() == rule)
    }

    /// The identifier, if that is all that this value consists of.
    pub fn as_identifier(self) -> Option<Self> {
        self.child(Rule::identifier).filter(|_| self.0.len() == 2)
    }
}

#[derive(Clone, Default)]
pub struct Children<'t>(&'t [Node]);

impl<'t> Children<'t> {
    /// The next child, which the grammar guarantees.
    pub fn required(&mut self) -> Syntax<'t> {
        self.next().expect("the grammar requires another child")
    }

    /// The next child, if it is of this rule.
    pub fn optional(&mut self, rule: Rule) -> Option<Syntax<'t>> {
        if self.peek_rule() == Some(rule) {
            self.next()
        } else {
            None
        }
    }

    pub fn peek_rule(&self) -> Option<Rule> {
        self.0.first().map(|node| node.rule)
    }
}

impl<'t> Iterator for Children<'t> {
    type Item = Syntax<'t>;

    fn next(&mut self) -> Option<Syntax<'t>> {
        let (child, rest) = self.0.split_at(self.0.first()?.size as usize);
        self.0 = rest;
        Some(Syntax(child))
    }
}
