//! Template arguments, and the anonymous records that `Class<…>` gives.

use smallvec::SmallVec;

use super::report::Activity;
use super::substitute::Substitution;
use super::{Evaluator, Pass, Terms};
use crate::diagnostic::Diagnostic;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::record::{Parameter, RecordData, RecordId};
use crate::store::types::TypeId;
use crate::stream::Place;
use crate::syntax::{Rule, Syntax, syntax_error};

type Parameters = SmallVec<[Parameter; 8]>;

impl Evaluator<'_> {
    /// The class and the arguments of a `parent`.
    pub(super) fn class_use(&mut self, parent: Syntax<'_>) -> Option<(RecordId, Terms)> {
        let mut children = parent.children();
        self.class_with_arguments(children.required(), children.next())
    }

    pub(super) fn instance(&mut self, identifier: Syntax<'_>, arguments: Syntax<'_>) -> Term {
        let place = identifier.place().to(arguments.place());
        let Some((class, arguments)) = self.class_with_arguments(identifier, Some(arguments))
        else {
            return NodeId::ERROR.at(place);
        };
        let ty = if self.store[class].is_incomplete {
            TypeId::ANY
        } else {
            self.store.types.record(&[class])
        };
        self.build(Kind::Instance(class), ty, &arguments, place)
    }

    fn class_with_arguments(
        &mut self,
        identifier: Syntax<'_>,
        arguments: Option<Syntax<'_>>,
    ) -> Option<(RecordId, Terms)> {
        let Some(class) = self.look_up_class(identifier) else {
            // The arguments may hold mistakes of their own.
            let mut children = arguments?.children();
            while let Some(value) = children.next() {
                let named = children
                    .optional(Rule::named_value)
                    .map(|named| named.children().required());
                self.value(named.unwrap_or(value), TypeId::ANY);
            }
            return None;
        };
        let parameters = Parameters::from_slice(&self.store[class].parameters);
        Some((
            class,
            self.arguments(
                identifier,
                self.store[class].name.place,
                &parameters,
                arguments,
            ),
        ))
    }

    /// A [`Kind::Argument`] for each argument given to `owner`, and an error for each one missing.
    pub(super) fn arguments(
        &mut self,
        owner: Syntax<'_>,
        declared_at: Place,
        parameters: &[Parameter],
        syntax: Option<Syntax<'_>>,
    ) -> Terms {
        let mut arguments = Terms::new();
        let mut given: SmallVec<[bool; 16]> = SmallVec::from_elem(false, parameters.len());
        let mut is_understood = true;
        let mut after_named = false;
        let mut children = syntax.map(Syntax::children).unwrap_or_default();
        self.spend(parameters.len(), owner.place());
        while let Some(first) = children.next() {
            let named_value = children
                .optional(Rule::named_value)
                .map(|named| named.children().required());
            let named = named_value.is_some();
            let index = if named {
                self.named_parameter(owner, parameters, first)
            } else if after_named {
                Err(self.error(
                    "bad-arguments",
                    "an argument without a name cannot follow one with a name",
                    first.place(),
                ))
            } else {
                self.positional_parameter(owner, parameters, arguments.len(), first)
            };
            after_named |= named;
            let index = index.and_then(|index| match std::mem::replace(&mut given[index], true) {
                true => Err(self.error(
                    "bad-arguments",
                    "this argument is given twice",
                    first.place(),
                )),
                false => Ok(index),
            });
            match index {
                Ok(index) => {
                    let value =
                        self.argument_value(owner, parameters, index, named_value.unwrap_or(first));
                    arguments.push(self.make_argument(index, named, value));
                }
                Err(error) if std::mem::take(&mut is_understood) => {
                    self.report(
                        error.label(self.span(declared_at), "its arguments are declared here"),
                    );
                }
                Err(_) => {}
            }
        }
        for (index, parameter) in parameters.iter().enumerate() {
            if !given[index] && parameter.default.is_some_and(|it| self.holds_unset(it)) {
                let name = self.store.unqualified(parameter.name);
                let refuses = format!("needs a value for `{name}`, as its default has a `?`");
                self.note_extension(&refuses, owner.place());
            }
            if !given[index] && parameter.default.is_none() {
                if is_understood {
                    let (owner_name, name) =
                        (self.text(owner), self.store.unqualified(parameter.name));
                    let error = self.error(
                        "bad-arguments",
                        format!("`{owner_name}` needs a value for its argument `{name}`"),
                        owner.place(),
                    );
                    self.report(error.label(self.span(parameter.declared_at), "it has no default"));
                }
                arguments.push(self.make_argument(index, false, NodeId::ERROR.at(owner.place())));
            }
        }
        arguments
    }

    fn holds_unset(&self, value: Term) -> bool {
        match self.store[value].kind {
            Kind::List | Kind::Bits => self
                .store
                .operands(value)
                .iter()
                .any(|&it| self.holds_unset(it)),
            _ => value.is_unset(),
        }
    }

    fn make_argument(&mut self, index: usize, named: bool, value: Term) -> Term {
        self.make(
            Kind::Argument {
                index: index as u32,
                named,
            },
            TypeId::ANY,
            &[value],
            value.place,
        )
    }

    fn positional_parameter(
        &self,
        owner: Syntax<'_>,
        parameters: &[Parameter],
        index: usize,
        value: Syntax<'_>,
    ) -> Result<usize, Diagnostic> {
        if index < parameters.len() {
            return Ok(index);
        }
        let count = match parameters.len() {
            0 => "no arguments".to_owned(),
            1 => "only one argument".to_owned(),
            count => format!("only {count} arguments"),
        };
        Err(self.error(
            "bad-arguments",
            format!("`{}` takes {count}", self.text(owner)),
            value.place(),
        ))
    }

    fn named_parameter(
        &mut self,
        owner: Syntax<'_>,
        parameters: &[Parameter],
        name: Syntax<'_>,
    ) -> Result<usize, Diagnostic> {
        if name.as_identifier().is_none() {
            return Err(syntax_error(
                self.stream,
                name.place(),
                "expected the name of an argument before `=`",
            ));
        }
        self.spend(parameters.len(), name.place());
        let text = self.text(name);
        let names = parameters
            .iter()
            .map(|parameter| self.store.unqualified(parameter.name));
        let Some(index) = names.clone().position(|name| name == text) else {
            let message = format!("`{}` has no argument named `{text}`", self.text(owner));
            return Err(self
                .error("bad-arguments", message, name.place())
                .suggesting(text, names));
        };
        self.refer(name.place(), parameters[index].declared_at);
        Ok(index)
    }

    fn argument_value(
        &mut self,
        owner: Syntax<'_>,
        parameters: &[Parameter],
        index: usize,
        syntax: Syntax<'_>,
    ) -> Term {
        let parameter = parameters[index];
        let value = self.value(syntax, parameter.ty);
        self.cast(value, parameter.ty).unwrap_or_else(|| {
            let (owner, name) = (self.text(owner), self.store.unqualified(parameter.name));
            let mut error = self.type_mismatch(parameter.ty, value).label(
                self.span(parameter.declared_at),
                format!("argument {} of `{owner}` is `{name}`", index + 1),
            );
            let fits = |later: &usize| {
                self.store
                    .is_subtype(self.store[value].ty, parameters[*later].ty)
            };
            if let Some(later) = (index + 1..parameters.len()).find(fits) {
                let name = self.store.unqualified(parameters[later].name);
                error = error.note(format!(
                    "it would fit argument {}; to skip to that one, write `{name} = …`",
                    later + 1
                ));
            }
            self.reject(error, value.place)
        })
    }

    /// The record for `class<arguments>`, unless that has to wait. Equal arguments give the same one.
    pub(super) fn instantiate(
        &mut self,
        class: RecordId,
        arguments: &[Term],
        place: Place,
    ) -> Option<Term> {
        if arguments
            .iter()
            .any(|&argument| self.has_free_variable(argument))
        {
            return None;
        }
        // A recursion under an undecided condition might only be ended by that condition.
        if self.is_speculative
            && self
                .contexts
                .iter()
                .any(|it| it.activity == Activity::Instantiating(class))
        {
            self.note_extension(
                "recurses without end here, as the condition is not yet known",
                place,
            );
            return None;
        }
        if arguments
            .iter()
            .any(|&argument| self.store[argument].has_error)
        {
            return Some(NodeId::ERROR.at(place));
        }
        let mut key = SmallVec::<[u32; 32]>::from_slice(&[class.to_raw()]);
        for &argument in arguments {
            self.flatten(argument, &mut key);
        }
        self.spend(key.len() / 4, place);
        let def = self.instances.get(&key[..]).copied().or_else(|| {
            self.allocate(size_of_val(&key[..]), place);
            let def = self.deeper(place, |this| this.new_instance(class, arguments, place))?;
            self.instances.insert(key[..].into(), def);
            Some(def)
        });
        Some(
            def.map_or(NodeId::ERROR, |def| self.store[def].reference)
                .at(place),
        )
    }

    fn new_instance(&mut self, class: RecordId, arguments: &[Term], place: Place) -> RecordId {
        let errors = self.reporter.errors;
        let outer = (self.pass, self.is_speculative);
        (self.pass, self.is_speculative) = (Pass::Early, false);
        let name = self.anonymous_name(place);
        let def = self.add_record(RecordData {
            anonymous: true,
            ..RecordData::new(name)
        });
        self.copy_class(def, class, place);
        let mut substitution =
            Substitution::of_arguments(&self.store, &self.store[class].parameters, arguments);
        self.in_context(Activity::Instantiating(class), place, |this| {
            this.resolve_record(def, &mut substitution);
            this.resolve_finally(def, None);
            this.register(def);
            this.run_checks(def);
        });
        self.store[def].has_errors |= self.reporter.errors > errors;
        (self.pass, self.is_speculative) = outer;
        def
    }

    /// Appends numbers that are equal for two terms just if the terms are, their places aside.
    fn flatten(&self, term: Term, key: &mut SmallVec<[u32; 32]>) {
        let node = &self.store[term];
        let (tag, first, second) = match node.kind {
            Kind::Unset | Kind::Error => (0, 0, 0),
            Kind::Bit(set) => (1, set.into(), 0),
            Kind::Int(value) => (2, value as u32, (value >> 32) as u32),
            Kind::String(text) => (3, text.to_raw(), 0),
            Kind::Code(text) => (4, text.to_raw(), 0),
            Kind::Def(def) => (5, def.to_raw(), 0),
            Kind::Bits | Kind::List | Kind::Dag => (6, node.ty.to_raw(), 0),
            Kind::Variable(name) | Kind::AnonymousName(name) => (7, name.to_raw(), 0),
            Kind::BitOf(index) => (8, index, 0),
            Kind::Field(name) => (9, name.to_raw(), 0),
            Kind::Element => (10, 0, 0),
            Kind::Slice => (10, 1, 0),
            Kind::InclusiveRange => (11, 0, 0),
            Kind::Instance(class) => (12, class.to_raw(), 0),
            Kind::Argument { index, named } => (13, index, named.into()),
            Kind::Operation(operator, ty) => (14, operator as u32, ty.to_raw()),
        };
        let operands = self.store.operands(term);
        key.extend_from_slice(&[(operands.len() as u32) << 4 | tag, first, second]);
        for &operand in operands {
            self.flatten(operand, key);
        }
    }
}
