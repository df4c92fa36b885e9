//! Statements, and the blocks that they govern.

use std::rc::Rc;

use super::Evaluator;
use super::expand::{Entry, Loop, Multiclass};
use crate::allowance::Allowance;
use crate::index::{Declaration, DeclarationKind};
use crate::limits;
use crate::source::FileId;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::operator::Operator;
use crate::store::record::Check;
use crate::store::types::{Type, TypeId};
use crate::stream::Place;
use crate::syntax::{Broken, Governs, Rule, Statement, Syntax, syntax_error};

/// Whether statements are evaluated. Those under a broken statement are only checked for syntax.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Evaluate,
    Skip,
}

impl Evaluator<'_> {
    pub(super) fn evaluate_file(&mut self) {
        while self.next_statement(Mode::Evaluate) {}
    }

    /// Returns whether there was one.
    fn next_statement(&mut self, mode: Mode) -> bool {
        let Some(statement) = self.statements.next().filter(|_| !self.usage.is_exhausted) else {
            return false;
        };
        match statement {
            Statement::Parsed(tree) if mode == Mode::Evaluate => {
                self.commented_statement(tree.root())
            }
            Statement::Parsed(tree) => self.skip(tree.root()),
            Statement::Broken(broken) => self.broken_statement(*broken),
            Statement::Excessive(limit, place) => self.exceed(limit, place),
        }
        true
    }

    /// A comment before the statement or within it covers all that the statement governs.
    fn commented_statement(&mut self, syntax: Syntax<'_>) {
        let Place { start, end } = syntax.place();
        let count = self
            .comments_ahead
            .partition_point(|comment| comment.offset <= end);
        let (comments, later) = self.comments_ahead.split_at(count);
        (self.comments_ahead, self.read_until) = (later, end);
        self.statement(syntax);
        for comment in comments {
            self.allowances.push(Allowance {
                codes: comment.codes.clone(),
                statement: self.span(Place {
                    start,
                    end: self.read_until,
                }),
            });
        }
    }

    fn statement(&mut self, syntax: Syntax<'_>) {
        self.is_indexed = self.indexes_includes || self.span(syntax.place()).file == FileId::ROOT;
        self.index_declaration(syntax);
        match syntax.rule() {
            Rule::def => self.def(syntax),
            Rule::class => self.class(syntax),
            Rule::defm => self.defm(syntax),
            Rule::defvar => self.defvar(syntax),
            Rule::deftype => self.deftype(syntax),
            Rule::let_in => self.let_in(syntax),
            Rule::foreach => self.foreach(syntax),
            Rule::if_then => self.if_then(syntax),
            Rule::multiclass => self.multiclass(syntax),
            Rule::defset => self.defset(syntax),
            Rule::assert | Rule::dump => {
                let check = self.check(syntax);
                self.add_entry(Entry::Check(check));
            }
            rule => {
                let problem = match rule {
                    Rule::open => {
                        "a block must follow `let … in`, `foreach … in`, `if … then` or the like"
                    }
                    Rule::close => "this `}` closes nothing",
                    _ => "this `else` follows no `if`",
                };
                // After another syntax error, this one is most likely of our own making.
                if self
                    .reporter
                    .diagnostics
                    .iter()
                    .all(|earlier| earlier.code != "syntax-error")
                {
                    self.report(syntax_error(self.stream, syntax.place(), problem));
                }
                if rule == Rule::open {
                    self.nested(syntax.place(), |this| {
                        this.rest_of_block(syntax.place(), Mode::Evaluate)
                    });
                }
            }
        }
    }

    fn skip(&mut self, syntax: Syntax<'_>) {
        let name = syntax.child(Rule::name).unwrap_or(syntax);
        if let Some(identifier) = name.child(Rule::identifier) {
            let name = self.intern(identifier);
            self.reporter.broken_names.insert(name);
        }
        match syntax.rule() {
            Rule::open => self.nested(syntax.place(), |this| {
                this.rest_of_block(syntax.place(), Mode::Skip)
            }),
            Rule::let_in | Rule::foreach | Rule::if_then => {
                self.governed(syntax.place(), Mode::Skip)
            }
            _ => {}
        }
    }

    fn broken_statement(&mut self, broken: Broken) {
        self.report(broken.error);
        if let Some(place) = broken.name {
            let name = self.store.names.intern(self.stream.slice(place));
            self.reporter.broken_names.insert(name);
        }
        match broken.governs {
            Governs::Nothing => {}
            Governs::NextStatement => self.governed(broken.keyword, Mode::Skip),
            Governs::RestOfBlock => self.nested(broken.keyword, |this| {
                this.rest_of_block(broken.keyword, Mode::Skip)
            }),
        }
    }

    /// The statement or block that follows the one at `header`.
    fn governed(&mut self, header: Place, mode: Mode) {
        self.nested(header, |this| {
            if let Some(open) = this.take_statement(Rule::open) {
                this.rest_of_block(open, mode);
            } else if this.next_is(Rule::close) || !this.next_statement(mode) {
                this.report(syntax_error(
                    this.stream,
                    header,
                    "expected a statement or a block after this",
                ));
            }
        });
    }

    fn rest_of_block(&mut self, open: Place, mode: Mode) {
        while self.take_statement(Rule::close).is_none() {
            if !self.next_statement(mode) {
                return self.report(syntax_error(
                    self.stream,
                    open,
                    "this block has no closing `}`",
                ));
            }
        }
    }

    fn nested(&mut self, place: Place, work: impl FnOnce(&mut Self)) {
        self.usage.nesting += 1;
        if self.within(limits::NESTING, self.usage.nesting, place) {
            self.scoped(work);
        }
        self.usage.nesting -= 1;
    }

    fn next_is(&mut self, rule: Rule) -> bool {
        matches!(self.statements.peek(), Some(Statement::Parsed(tree)) if tree.rule() == rule)
    }

    fn take_statement(&mut self, rule: Rule) -> Option<Place> {
        match self.next_is(rule).then(|| self.statements.next())? {
            Some(Statement::Parsed(tree)) => Some(tree.place()),
            _ => None,
        }
    }

    /// The entries that the statements after `header` give.
    fn collect_governed(&mut self, header: Place) -> Vec<Entry> {
        self.collectors.push(Vec::new());
        self.governed(header, Mode::Evaluate);
        self.collectors.pop().unwrap_or_default()
    }

    pub(super) fn defvar(&mut self, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        children.required();
        let identifier = children.required();
        let name = self.new_name(identifier);
        let value = self.value(children.required(), TypeId::ANY);
        self.declare(name, value, identifier.place());
    }

    fn deftype(&mut self, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        children.required();
        let identifier = children.required();
        let (name, ty) = (
            self.new_name(identifier),
            self.look_up_type(children.required()),
        );
        let class = self
            .store
            .classes
            .get(&name)
            .map(|&class| self.store[class].name.place);
        if let Some(earlier) = class.or(self.scopes.aliases.get(&name).map(|alias| alias.1)) {
            return self.report_duplicate(name, identifier.place(), earlier);
        }
        if matches!(self.store.types[ty], Type::Record(_)) {
            self.note_extension("has no `deftype` of a class", identifier.place());
        }
        self.scopes.aliases.insert(name, (ty, identifier.place()));
    }

    /// An `assert` or a `dump`.
    pub(super) fn check(&mut self, syntax: Syntax<'_>) -> Check {
        let mut children = syntax.children();
        children.required();
        let condition = (syntax.rule() == Rule::assert)
            .then(|| self.typed_value(children.required(), TypeId::INT));
        let message = self.value(children.required(), TypeId::ANY);
        Check {
            condition,
            message,
            place: syntax.child(Rule::value).unwrap_or(syntax).place(),
        }
    }

    fn let_in(&mut self, syntax: Syntax<'_>) {
        let outer = self.lets.len();
        for assignment in syntax
            .children()
            .filter(|child| child.rule() == Rule::assignment)
        {
            let assignment = self.assignment(assignment, None);
            self.lets.push(assignment);
        }
        self.governed(syntax.place(), Mode::Evaluate);
        self.lets.truncate(outer);
    }

    fn foreach(&mut self, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        children.required();
        let identifier = children.required();
        let list = self.iteration_list(children.required());
        let element = self
            .store
            .types
            .element(self.store[list].ty)
            .unwrap_or(TypeId::ANY);
        let entries = self.scoped(|this| {
            this.declare_placeholder(identifier, element);
            this.collect_governed(syntax.place())
        });
        let variable = Some(self.intern(identifier));
        self.add_entry(Entry::Loop(Loop {
            variable,
            list,
            entries,
        }));
    }

    /// A branch is a loop over a list that has one element if the branch is taken, and none if not.
    fn if_then(&mut self, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        children.required();
        let condition = self.typed_value(children.required(), TypeId::INT);
        let place = condition.place;
        let once = self.make_list(&[NodeId::bit(true).at(place)], TypeId::BIT, place);
        let never = self.make_list(&[], TypeId::BIT, place);
        let branch = |this: &mut Self, header: Place, [taken, otherwise]: [Term; 2]| {
            let entries = this.collect_governed(header);
            let choice = Kind::Operation(Operator::If, TypeId::ANY);
            let list = this.build(
                choice,
                this.store[once].ty,
                &[condition, taken, otherwise],
                place,
            );
            this.add_entry(Entry::Loop(Loop {
                variable: None,
                list,
                entries,
            }));
        };
        branch(self, syntax.place(), [once, never]);
        if let Some(keyword) = self.take_statement(Rule::keyword_else) {
            branch(self, keyword, [never, once]);
        }
    }

    fn multiclass(&mut self, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        children.required();
        let identifier = children.required();
        let (name, declared_at) = (self.new_name(identifier), identifier.place());
        self.require_top_level(identifier, "multiclass");
        let multiclass = self.scoped(|this| {
            let prefix = format!("{}::", this.text(identifier));
            let own_name = this.declare_own_name(&prefix, declared_at);
            let outer_name = this.multiclass_name.replace(own_name);
            let declarations = children
                .optional(Rule::parameters)
                .into_iter()
                .flat_map(Syntax::children);
            let parameters = declarations.map(|it| this.parameter(&prefix, it)).collect();
            let mut entries = Vec::new();
            for parent in children
                .optional(Rule::parents)
                .into_iter()
                .flat_map(Syntax::children)
            {
                this.expand_multiclass(parent, own_name, &mut entries);
            }
            if children.optional(Rule::no_body).is_none() {
                entries.append(&mut this.collect_governed(syntax.place()));
            }
            this.multiclass_name = outer_name;
            Multiclass {
                declared_at,
                own_name,
                parameters,
                entries,
            }
        });
        match self.multiclasses.get(&name) {
            Some(earlier) => self.report_duplicate(name, declared_at, earlier.declared_at),
            None => drop(self.multiclasses.insert(name, Rc::new(multiclass))),
        }
    }

    /// A class or multiclass is declared once, so no loop or multiclass may repeat it.
    pub(super) fn require_top_level(&mut self, identifier: Syntax<'_>, keyword: &str) {
        if !self.collectors.is_empty() {
            let message =
                format!("a {keyword} cannot be declared inside `foreach`, `if` or `multiclass`");
            self.fail("misplaced-statement", message, identifier.place());
        }
    }

    fn defset(&mut self, syntax: Syntax<'_>) {
        let mut children = syntax.children();
        children.required();
        let (type_name, identifier) = (children.required(), children.required());
        let (ty, name) = (self.look_up_type(type_name), self.new_name(identifier));
        if !matches!(self.store.types[ty], Type::List(_) | Type::Any) {
            self.fail(
                "type-mismatch",
                "the type of a `defset` must be a `list<…>`",
                type_name.place(),
            );
        }
        let element = self.store.types.element(ty).unwrap_or(TypeId::ANY);
        self.defsets.push((element, Vec::new()));
        self.governed(syntax.place(), Mode::Evaluate);
        let members = self
            .defsets
            .pop()
            .map(|(_, members)| members)
            .unwrap_or_default();
        let list = self.make_list(&members, element, identifier.place());
        self.declare_global(name, list, identifier.place());
    }

    fn index_declaration(&mut self, syntax: Syntax<'_>) {
        let kind = match syntax.rule() {
            _ if !self.is_indexed => return,
            Rule::class => DeclarationKind::Class,
            Rule::multiclass => DeclarationKind::Multiclass,
            Rule::def | Rule::defm => DeclarationKind::Def,
            Rule::defvar | Rule::defset => DeclarationKind::Variable,
            Rule::deftype => DeclarationKind::Type,
            _ => return,
        };
        let name = syntax.child(Rule::name).or(syntax.child(Rule::identifier));
        let parent = syntax
            .child(Rule::parents)
            .and_then(|it| it.children().next()?.child(Rule::identifier));
        self.index.declarations.push(Declaration {
            kind,
            name: name.map(|name| self.span(name.place())),
            parent: parent.map(|parent| self.span(parent.place())),
            span: self.span(syntax.place()),
        });
    }
}
