//! What names mean: variables, fields, defs, classes and types.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use crate::limits;
use crate::store::names::{Name, Names};
use crate::store::node::{Kind, NodeId, Term};
use crate::store::operator::Operator;
use crate::store::record::{Field, RecordId};
use crate::store::types::TypeId;
use crate::stream::Place;
use crate::syntax::{KEYWORDS, Rule, Syntax, syntax_error};

pub struct Scopes {
    /// Innermost last.
    locals: Vec<Local>,
    /// The index in `locals` of each name's innermost declaration.
    innermost: FxHashMap<Name, usize>,
    /// Where the innermost scope starts in `locals`, unless it is the global scope.
    scope_start: Option<usize>,
    /// The record being defined, and how many of `locals` its fields hide.
    record: Option<(RecordId, usize)>,
    globals: FxHashMap<Name, Variable>,
    pub aliases: FxHashMap<Name, (TypeId, Place)>,
    keywords: FxHashSet<Name>,
}

#[derive(Clone, Copy)]
struct Variable {
    value: Term,
    declared_at: Place,
}

struct Local {
    name: Name,
    variable: Variable,
    hides: Option<usize>,
}

impl Scopes {
    pub fn new(names: &mut Names) -> Self {
        Self {
            locals: Vec::new(),
            innermost: FxHashMap::default(),
            scope_start: None,
            record: None,
            globals: FxHashMap::default(),
            aliases: FxHashMap::default(),
            keywords: KEYWORDS
                .iter()
                .map(|keyword| names.intern(keyword))
                .collect(),
        }
    }

    pub fn record(&self) -> Option<RecordId> {
        self.record.map(|(record, _)| record)
    }

    /// Where the global variable `name` is declared.
    pub fn global(&self, name: Name) -> Option<Place> {
        self.globals.get(&name).map(|variable| variable.declared_at)
    }
}

impl Evaluator<'_> {
    /// Runs `work` in a scope of its own.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.scopes.locals.len();
        let (outer_start, outer_record) =
            (self.scopes.scope_start.replace(start), self.scopes.record);
        let result = work(self);
        for local in self.scopes.locals.drain(start..).rev() {
            match local.hides {
                Some(index) => self.scopes.innermost.insert(local.name, index),
                None => self.scopes.innermost.remove(&local.name),
            };
        }
        (self.scopes.scope_start, self.scopes.record) = (outer_start, outer_record);
        result
    }

    /// Brings the fields of `record` into the current scope.
    pub(super) fn enter_record(&mut self, record: RecordId) {
        self.scopes.record = Some((record, self.scopes.locals.len()));
    }

    /// The name that `identifier` declares.
    pub(super) fn new_name(&mut self, identifier: Syntax<'_>) -> Name {
        let name = self.intern(identifier);
        if self.scopes.keywords.contains(&name) {
            let message = format!(
                "expected a name, found the keyword `{}`",
                self.text(identifier)
            );
            self.report(syntax_error(self.stream, identifier.place(), message));
        }
        name
    }

    pub(super) fn declare(&mut self, name: Name, value: Term, declared_at: Place) {
        let Some(start) = self.scopes.scope_start else {
            return self.declare_global(name, value, declared_at);
        };
        let hides = self.scopes.innermost.insert(name, self.scopes.locals.len());
        if let Some(index) = hides.filter(|&index| index >= start) {
            self.report_duplicate(
                name,
                declared_at,
                self.scopes.locals[index].variable.declared_at,
            );
        }
        self.scopes.locals.push(Local {
            name,
            variable: Variable { value, declared_at },
            hides,
        });
    }

    pub(super) fn declare_global(&mut self, name: Name, value: Term, declared_at: Place) {
        let def = self
            .store
            .defs
            .get(&name)
            .map(|&def| self.store[def].name.place);
        match def.or(self.scopes.global(name)) {
            Some(earlier) => self.report_duplicate(name, declared_at, earlier),
            None => drop(
                self.scopes
                    .globals
                    .insert(name, Variable { value, declared_at }),
            ),
        }
    }

    /// Declares a variable that a later substitution gives its value.
    pub(super) fn declare_placeholder(&mut self, identifier: Syntax<'_>, ty: TypeId) -> Term {
        let name = self.new_name(identifier);
        let variable = self.make(Kind::Variable(name), ty, &[], identifier.place());
        self.declare(name, variable, identifier.place());
        variable
    }

    /// The value of `identifier`. In the name of a record and after a `#`, as `is_text` says, one
    /// that is no local variable or field stands for its own text.
    pub(super) fn look_up(&mut self, identifier: Syntax<'_>, is_text: bool) -> Term {
        let (name, place) = (self.intern(identifier), identifier.place());
        let variable = self
            .local(name, place)
            .or_else(|| if is_text { None } else { self.global(name) });
        if let Some(Variable { value, declared_at }) = variable {
            self.refer(place, declared_at);
            // A mistake inside a string or a dag is best shown where that is spelt out.
            let is_spelt_out = matches!(
                self.store[value].kind,
                Kind::String(_) | Kind::Code(_) | Kind::Dag
            );
            return if is_spelt_out {
                value
            } else {
                value.node.at(place)
            };
        }
        match self.text(identifier) {
            "true" => return NodeId::bit(true).at(place),
            "false" => return NodeId::bit(false).at(place),
            _ => {}
        }
        if is_text {
            let name = self.new_name(identifier);
            return self.make(Kind::String(name), TypeId::STRING, &[], place);
        }
        // A def may refer to itself, but it does not exist until it is finished.
        if let Some(record) = self
            .scopes
            .record()
            .filter(|_| !self.store.classes.contains_key(&name))
            && self.store.as_name(self.store[record].name) == Some(name)
        {
            let ty = self.store.def_type(record);
            return self.build(
                Kind::Operation(Operator::Cast, ty),
                ty,
                &[self.store[record].name],
                place,
            );
        }
        let fields = self
            .scopes
            .record()
            .into_iter()
            .flat_map(|record| &self.store[record].fields);
        let mut candidates: Vec<Name> = fields.map(|field| field.name).collect();
        candidates.extend(
            self.scopes
                .innermost
                .keys()
                .chain(self.scopes.globals.keys())
                .chain(self.store.defs.keys()),
        );
        self.report_unknown("def or variable", identifier, &candidates);
        NodeId::ERROR.at(place)
    }

    fn local(&mut self, name: Name, place: Place) -> Option<Variable> {
        let local = self.scopes.innermost.get(&name).copied();
        if let Some((record, hidden)) = self.scopes.record
            && local.is_none_or(|index| index < hidden)
            && let Some(field) = self.field_of(record, name)
        {
            let value = self.make(Kind::Variable(name), field.ty, &[], place);
            return Some(Variable {
                value,
                declared_at: field.declared_at,
            });
        }
        local.map(|index| self.scopes.locals[index].variable)
    }

    fn global(&self, name: Name) -> Option<Variable> {
        let Some(&def) = self.store.defs.get(&name) else {
            return self.scopes.globals.get(&name).copied();
        };
        let (reference, declared_at) = (self.store[def].reference, self.store[def].name.place);
        Some(Variable {
            value: reference.at(declared_at),
            declared_at,
        })
    }

    pub(super) fn field_of(&mut self, record: RecordId, name: Name) -> Option<Field> {
        self.find_field(record, name)
            .map(|index| self.store[record].fields[index])
    }

    pub(super) fn find_field(&mut self, record: RecordId, name: Name) -> Option<usize> {
        self.usage.steps += self.store[record].fields.len() / 4;
        self.store[record].field_index(name)
    }

    pub(super) fn look_up_class(&mut self, identifier: Syntax<'_>) -> Option<RecordId> {
        let name = self.intern(identifier);
        let class = self.store.classes.get(&name).copied();
        match class {
            Some(class) => self.refer(identifier.place(), self.store[class].name.place),
            None => self.report_unknown(
                "class",
                identifier,
                &Vec::from_iter(self.store.classes.keys().copied()),
            ),
        }
        class
    }

    /// The type that a `type_name` spells, or [`TypeId::ANY`] after an error.
    pub(super) fn look_up_type(&mut self, syntax: Syntax<'_>) -> TypeId {
        let mut children = syntax.children();
        let (identifier, argument) = (children.required(), children.next());
        let problem = match (self.text(identifier), argument) {
            ("bit", None) => return TypeId::BIT,
            ("int", None) => return TypeId::INT,
            ("string" | "code", None) => return TypeId::STRING,
            ("dag", None) => return TypeId::DAG,
            ("list", Some(element)) if element.rule() == Rule::type_name => {
                let element = self.look_up_type(element);
                return self.list_type(element, syntax.place());
            }
            ("bits", Some(width))
                if !self.text(width).starts_with('-') && width.rule() == Rule::integer =>
            {
                let width = self.integer(width);
                let width = self.store.as_int(width).map(|width| width as usize);
                let width = width.filter(|&width| self.within(limits::BITS, width, syntax.place()));
                return width.map_or(TypeId::ANY, |width| self.store.types.bits(width));
            }
            ("list", _) => "`list` needs the type of its elements, as in `list<int>`",
            ("bits", _) => "`bits` needs its width, as in `bits<8>`",
            (_, Some(_)) => "only `list` and `bits` take `<…>` in a type",
            (_, None) => return self.named_type(identifier),
        };
        self.report(syntax_error(self.stream, syntax.place(), problem));
        TypeId::ANY
    }

    fn named_type(&mut self, identifier: Syntax<'_>) -> TypeId {
        let name = self.intern(identifier);
        let class = self.store.classes.get(&name).copied();
        let class = class.map(|class| {
            (
                self.store.types.record(&[class]),
                self.store[class].name.place,
            )
        });
        if let Some((ty, declared_at)) = self.scopes.aliases.get(&name).copied().or(class) {
            self.refer(identifier.place(), declared_at);
            return ty;
        }
        let words = ["bit", "code", "dag", "int", "let", "string"];
        let mut candidates = words.map(|word| self.store.names.intern(word)).to_vec();
        candidates.extend(self.store.classes.keys().chain(self.scopes.aliases.keys()));
        self.report_unknown("type", identifier, &candidates);
        TypeId::ANY
    }
}
