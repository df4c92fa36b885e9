//! Checks the format of an op, and resolves it to the op's slots.

use drr_tablegen::{Record, Span};
use rustc_hash::FxHashMap;

use super::field::Classes;
use super::model::{Argument, Body, Class, Field, OpFormat, Part, Step};
use super::relations::{self, arity};
use super::spacing::Spacing;
use super::tree::{self, Checked, Kind, Node, mistake};
use crate::ods::{Arity, Constraint, Op, stated, text};

const DIRECTIVES: &[&str] = &[
    "attr-dict",
    "attr-dict-with-keyword",
    "custom",
    "functional-type",
    "oilist",
    "operands",
    "prop-dict",
    "qualified",
    "ref",
    "regions",
    "results",
    "successors",
    "type",
];

/// `None` for an op that has no format, or whose implicit terminator no record defines.
pub(super) fn read<'r>(op: &Op<'r>, classes: &Classes<'_, 'r>) -> Checked<Option<OpFormat>> {
    let Some(field) = (op.record.field("assemblyFormat")).filter(|it| it.as_str().is_some()) else {
        return Ok(None);
    };
    let mut checker = Checker {
        op,
        classes,
        bound: FxHashMap::default(),
        spacing: Spacing::START,
        greedy: Vec::new(),
    };
    let steps = checker.sequence(&tree::parse(field, classes.sources)?, Place::Top)?;
    let mut format = OpFormat {
        steps,
        written_types: checker.written_types(),
        relations: relations::read(op),
        body: Body::Free,
        default_dialect: default_dialect(op).map(str::to_owned),
    };
    checker.check_coverage(&format, field.span())?;
    if let Some(it) = (op.traits.iter()).find(|it| it.0.is_a("SingleBlockImplicitTerminatorImpl")) {
        let class = text(it.0, "trait")
            .split(['<', '>'])
            .nth(1)
            .unwrap_or_default();
        let Some(name) = classes.op_name(class.trim(), op.record) else {
            return Ok(None);
        };
        format.body = Body::Terminated(name);
    } else if op.has_trait("SingleBlock") {
        format.body = Body::Block;
    }
    Ok(Some(format))
}

impl Op<'_> {
    /// Whether MLIR has a syntax for the op beside the generic form.
    pub(crate) fn has_own_syntax(&self) -> bool {
        self.record.bit("hasCustomAssemblyFormat") || self.record.string("assemblyFormat").is_some()
    }
}

/// The string that an inline `getDefaultDialect` returns.
fn default_dialect<'r>(op: &Op<'r>) -> Option<&'r str> {
    // Only through the interface does MLIR ask for it.
    let op = op.has_trait("OpAsmOpInterface").then_some(op.record)?;
    let fields = ["extraClassDeclaration", "extraClassDefinition"];
    fields.into_iter().find_map(|field| {
        let mut rest = stated(op, field)?.split_once("getDefaultDialect")?.1;
        for token in ["(", ")", "{", "return"] {
            rest = rest.trim_start().strip_prefix(token)?;
        }
        let (name, rest) = rest.trim_start().strip_prefix('"')?.split_once('"')?;
        rest.trim_start().starts_with(';').then_some(name)
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    /// The first element that an optional group reads.
    GroupStart,
    Group,
    Clause,
}

/// An element that would read the start of the next one as its own.
#[derive(Clone)]
enum Greedy {
    /// It takes a `: type`.
    Attribute(Span),
    /// It takes a `{`.
    Dictionary(Span),
    /// It takes its keyword.
    Clause(String, Span),
}

struct Checker<'a, 'r> {
    op: &'a Op<'r>,
    classes: &'a Classes<'a, 'r>,
    bound: FxHashMap<Part, Span>,
    spacing: Spacing,
    /// Those that can come directly before the next element.
    greedy: Vec<Greedy>,
}

impl Checker<'_, '_> {
    fn sequence(&mut self, nodes: &[Node<'_>], mut place: Place) -> Checked<Vec<Step>> {
        let mut steps = Vec::new();
        for node in nodes {
            self.element(node, place, &mut steps)?;
            if place == Place::GroupStart && !node.is_white_space() {
                place = Place::Group;
            }
        }
        Ok(steps)
    }

    fn element(&mut self, node: &Node<'_>, place: Place, steps: &mut Vec<Step>) -> Checked<()> {
        let step = match &node.kind {
            Kind::Literal(literal) => {
                if !node.is_white_space() {
                    self.check_ambiguity(node)?;
                    self.greedy.clear();
                }
                push_text(steps, &self.spacing.literal(literal));
                return Ok(());
            }
            Kind::Group(then, otherwise) => self.group(node, then, otherwise)?,
            Kind::Clauses(clauses) => self.clauses(clauses)?,
            Kind::Directive(name @ ("attr-dict" | "attr-dict-with-keyword" | "prop-dict"), _) => {
                self.dictionary(node, name, place)?
            }
            // The keyword before it says all there is to say.
            Kind::Variable(_)
                if place == Place::Group && node.anchor.is_some() && self.is_flag(node) =>
            {
                self.flag(node)?
            }
            _ => {
                self.check_ambiguity(node)?;
                self.greedy.clear();
                if self.spacing.value() {
                    push_text(steps, " ");
                }
                self.value(node, place)?
            }
        };
        steps.push(step);
        Ok(())
    }

    fn dictionary(&mut self, node: &Node<'_>, name: &str, place: Place) -> Checked<Step> {
        if place != Place::Top {
            return Err(node.mistake(format!("`{name}` cannot be in a group or a clause")));
        }
        self.bind(self.part(node)?, node)?;
        self.spacing.dictionary();
        Ok(match name {
            "attr-dict" => {
                self.greedy.push(Greedy::Dictionary(node.span));
                Step::Attributes
            }
            "attr-dict-with-keyword" => Step::KeywordAttributes,
            _ => {
                self.greedy.clear();
                Step::Properties
            }
        })
    }

    /// A variable, or a directive that is spaced like one.
    fn value(&mut self, node: &Node<'_>, place: Place) -> Checked<Step> {
        let (node, is_qualified) = match node.kind {
            Kind::Directive("qualified", _) => (&node.arguments::<1>()?[0], true),
            _ => (node, false),
        };
        match &node.kind {
            Kind::Custom(name, arguments) if !is_qualified => return self.custom(name, arguments),
            Kind::Directive("functional-type", _) if !is_qualified => {
                let [inputs, results] = node.arguments()?;
                let (from, to) = (self.type_part(inputs)?, self.type_part(results)?);
                for (part, node) in [(from, inputs), (to, results)] {
                    self.bind(part, node)?;
                    self.check_may_be_absent(part, node, place)?;
                }
                return Ok(Step::FunctionType(from, to));
            }
            _ => {}
        }
        let part = self.part(node)?;
        self.bind(part, node)?;
        self.check_may_be_absent(part, node, place)?;
        if let Some(sizes) = self.group_sizes(part) {
            return Ok(Step::Groups(part, sizes));
        }
        Ok(match part {
            Part::Attribute(slot) => self.attribute(slot, node, place, is_qualified),
            Part::Attributes | Part::Properties => {
                return Err(node.mistake("only a variable or a type can be qualified"));
            }
            _ => match self.strippable(part).filter(|_| !is_qualified) {
                Some(definition) => Step::StrippedType(part, definition.id()),
                None => Step::List(part),
            },
        })
    }

    fn attribute(
        &mut self,
        slot: usize,
        node: &Node<'_>,
        place: Place,
        is_qualified: bool,
    ) -> Step {
        let (constraint, op) = (
            Constraint(self.op.attributes[slot].constraint),
            self.op.record,
        );
        if constraint.is_property() {
            let hook = || {
                Step::Custom(
                    property_hook(constraint),
                    vec![Argument::Bind(Part::Attribute(slot))],
                )
            };
            let field = self.classes.property(constraint, op);
            return field.map_or_else(hook, |field| Step::Attribute(slot, field));
        }
        let mut field = self.classes.attribute(constraint, op);
        let is_generic = constraint
            .storage_class()
            .is_none_or(|it| it == "::mlir::Attribute");
        if is_generic && field == Field::Attribute(Class::Any) {
            self.greedy.push(Greedy::Attribute(node.span));
        }
        let is_optional = match place {
            Place::GroupStart => true,
            Place::Group => false,
            Place::Top | Place::Clause => constraint.is_optional(),
        };
        // Where it may be absent, MLIR reads a dialect's attribute only with its dialect.
        if is_qualified || is_optional && matches!(field, Field::Stripped(_)) {
            field = self.classes.qualified(field);
        }
        match is_optional {
            true => Step::OptionalAttribute(slot, field),
            false => Step::Attribute(slot, field),
        }
    }

    fn custom(&mut self, name: &str, nodes: &[Node<'_>]) -> Checked<Step> {
        let argument = |node: &Node<'_>| match node.kind {
            Kind::String(text) => Ok(Argument::Text(
                text.replace("\\\"", "\"").replace("\\\\", "\\"),
            )),
            Kind::Directive("ref", _) => {
                let [inner] = node.arguments()?;
                let part = self.part(inner)?;
                match self.binding(part) {
                    Some(_) => Ok(Argument::Ref(part)),
                    None => {
                        Err(inner.mistake("`ref` needs something that the format has read before"))
                    }
                }
            }
            _ => {
                let node = match node.kind {
                    Kind::Directive("qualified", _) => &node.arguments::<1>()?[0],
                    _ => node,
                };
                let part = self.part(node)?;
                if matches!(
                    part,
                    Part::Operands | Part::OperandTypes | Part::ResultTypes
                ) {
                    return Err(node.mistake("`custom` takes single variables and their types"));
                }
                self.bind(part, node)?;
                Ok(match self.group_sizes(part) {
                    Some(sizes) => Argument::BindGroups(part, sizes),
                    None => Argument::Bind(part),
                })
            }
        };
        let arguments = nodes.iter().map(argument).collect::<Checked<_>>()?;
        Ok(Step::Custom(name.to_owned(), arguments))
    }

    fn group(
        &mut self,
        node: &Node<'_>,
        then: &[Node<'_>],
        otherwise: &[Node<'_>],
    ) -> Checked<Step> {
        let (anchor, is_inverted) = tree::anchor(node, then, otherwise)?;
        if let Some(first) = then.iter().find(|node| !node.is_white_space()) {
            let inner = match first.kind {
                Kind::Directive("qualified", _) => &first.arguments::<1>()?[0],
                _ => first,
            };
            if !matches!(
                inner.kind,
                Kind::Literal(_) | Kind::Variable(_) | Kind::Custom(..)
            ) {
                let message = "an optional group starts with a literal, a variable or `custom`";
                return Err(first.mistake(message));
            }
        }
        let before = self.greedy.clone();
        let then = self.sequence(then, Place::GroupStart)?;
        let after_then = std::mem::replace(&mut self.greedy, before);
        let otherwise = self.sequence(otherwise, Place::Group)?;
        self.greedy.extend(after_then);
        self.greedy.truncate(MAX_GREEDY);
        Ok(Step::Group {
            then,
            otherwise,
            anchor: self.anchor(anchor)?,
            is_inverted,
        })
    }

    /// The parts whose presence an anchor stands for.
    fn anchor(&self, node: &Node<'_>) -> Checked<Vec<Part>> {
        let part = match &node.kind {
            Kind::Directive("qualified", inner) => return self.anchor(&inner[0]),
            Kind::Directive("functional-type", sides) => {
                return sides.iter().map(|side| self.type_part(side)).collect();
            }
            Kind::Custom(_, arguments) => {
                let is_bound = |it: &&Node<'_>| {
                    !matches!(it.kind, Kind::String(_) | Kind::Directive("ref", _))
                };
                let parts = arguments.iter().filter(is_bound).map(|it| self.anchor(it));
                return Ok(parts.collect::<Checked<Vec<_>>>()?.concat());
            }
            Kind::Variable(_) | Kind::Directive("type", _) => self.part(node)?,
            _ => return Err(node.mistake("an anchor is a variable, a type or `custom`")),
        };
        if arity(&self.op.definition, part) == Arity::One && !matches!(part, Part::Region(_)) {
            let message = "this is always present, so it cannot anchor an optional group";
            return Err(node
                .mistake(message)
                .note("make it optional, or give it a default"));
        }
        Ok(vec![part])
    }

    fn clauses(&mut self, clauses: &[Vec<Node<'_>>]) -> Checked<Step> {
        let mut keywords = Vec::new();
        for first in clauses.iter().map(|clause| &clause[0]) {
            match first.kind {
                Kind::Literal(keyword) if !first.is_white_space() => {
                    self.check_clause_keyword(first)?;
                    keywords.push(Greedy::Clause(keyword.to_owned(), first.span));
                }
                _ => return Err(first.mistake("a clause of `oilist` starts with a literal")),
            }
        }
        let clause = |nodes: &Vec<Node<'_>>| {
            self.greedy.clear();
            match &nodes[..] {
                [_, only] if self.is_flag(only) => {
                    let mut steps = self.sequence(&nodes[..1], Place::Clause)?;
                    steps.push(self.flag(only)?);
                    Ok(steps)
                }
                _ => self.sequence(nodes, Place::Clause),
            }
        };
        let clauses = clauses.iter().map(clause).collect::<Checked<_>>()?;
        self.greedy = keywords;
        Ok(Step::Clauses(clauses))
    }

    fn is_flag(&self, node: &Node<'_>) -> bool {
        let Ok(Part::Attribute(slot)) = self.part(node) else {
            return false;
        };
        let base = Constraint(self.op.attributes[slot].constraint)
            .innermost()
            .0;
        base.name() == "UnitAttr" || base.is_a("_cls_UnitProp")
    }

    fn flag(&mut self, node: &Node<'_>) -> Checked<Step> {
        let part = self.part(node)?;
        self.bind(part, node)?;
        match part {
            Part::Attribute(slot) => Ok(Step::Flag(slot)),
            _ => Err(node.mistake("expected a unit attribute")),
        }
    }

    /// What a variable or a directive stands for.
    fn part(&self, node: &Node<'_>) -> Checked<Part> {
        match node.kind {
            Kind::Variable(name) => match self.variable(name, node)? {
                Part::ResultType(_) => Err(node
                    .mistake("a format has only the type of a result")
                    .note(format!("write `type(${name})`"))),
                part => Ok(part),
            },
            Kind::Directive("type", _) => self.type_part(&node.arguments::<1>()?[0]),
            Kind::Directive("operands", _) => Ok(Part::Operands),
            Kind::Directive("regions", _) => Ok(Part::Regions),
            Kind::Directive("successors", _) => Ok(Part::Successors),
            Kind::Directive("attr-dict" | "attr-dict-with-keyword", _) => Ok(Part::Attributes),
            Kind::Directive("prop-dict", _) => Ok(Part::Properties),
            Kind::Directive("results", _) => Err(node
                .mistake("a format has only the types of the results")
                .note("write `type(results)`")),
            Kind::Directive("ref", _) | Kind::String(_) => {
                Err(node.mistake("this can only be an argument of `custom`"))
            }
            Kind::Directive(name, _) if !DIRECTIVES.contains(&name) => {
                Err(node.unknown_directive(name, DIRECTIVES))
            }
            _ => Err(node.mistake("this cannot be the argument of a directive")),
        }
    }

    /// What an argument of `type` or `functional-type` stands for.
    fn type_part(&self, node: &Node<'_>) -> Checked<Part> {
        let part = match node.kind {
            Kind::Variable(name) => Some(self.variable(name, node)?),
            Kind::Directive("operands", _) => Some(Part::OperandTypes),
            Kind::Directive("results", _) => Some(Part::ResultTypes),
            _ => None,
        };
        match part {
            Some(Part::Operand(slot)) => Ok(Part::OperandType(slot)),
            Some(part @ (Part::ResultType(_) | Part::OperandTypes | Part::ResultTypes)) => Ok(part),
            _ => Err(node.mistake("only operands and results have a type here")),
        }
    }

    fn variable(&self, name: &str, node: &Node<'_>) -> Checked<Part> {
        let found = self.variables().find(|(own, _)| *own == name);
        found.map(|(_, part)| part).ok_or_else(|| {
            let op = &self.op.definition.def_name;
            node.mistake(format!("`{op}` has nothing named `${name}`"))
                .suggesting(name, self.variables().map(|(name, _)| name))
        })
    }

    fn variables(&self) -> impl Iterator<Item = (&str, Part)> {
        fn parts<'a>(
            names: impl Iterator<Item = &'a String>,
            part: fn(usize) -> Part,
        ) -> impl Iterator<Item = (&'a str, Part)> {
            names
                .enumerate()
                .map(move |(slot, name)| (name.as_str(), part(slot)))
        }
        let op = &self.op.definition;
        parts(op.attributes.iter().map(|it| &it.name), Part::Attribute)
            .chain(parts(op.operands.iter().map(|it| &it.name), Part::Operand))
            .chain(parts(
                op.region_slots.iter().map(|it| &it.name),
                Part::Region,
            ))
            .chain(parts(
                op.results.iter().map(|it| &it.name),
                Part::ResultType,
            ))
            .chain(parts(
                op.successor_slots.iter().map(|it| &it.name),
                Part::Successor,
            ))
    }

    fn bind(&mut self, part: Part, node: &Node<'_>) -> Checked<()> {
        let narrower = || {
            let own = self.bound.iter().filter(|(own, _)| whole(**own) == part);
            own.map(|(_, &span)| span).min()
        };
        let earlier = self
            .binding(part)
            .or_else(|| (whole(part) == part).then(narrower)?);
        if let Some(earlier) = earlier {
            return Err(node
                .mistake("the format has this twice")
                .label(earlier, "it is here already"));
        }
        self.bound.insert(part, node.span);
        Ok(())
    }

    fn binding(&self, part: Part) -> Option<Span> {
        self.bound
            .get(&part)
            .or_else(|| self.bound.get(&whole(part)))
            .copied()
    }

    fn written_types(&self) -> Vec<Part> {
        let op = &self.op.definition;
        let operands = (0..op.operands.len()).map(Part::OperandType);
        let all = operands.chain((0..op.results.len()).map(Part::ResultType));
        all.filter(|&part| self.binding(part).is_some()).collect()
    }

    /// The attribute that divides a `VariadicOfVariadic` into its groups.
    fn group_sizes(&self, part: Part) -> Option<usize> {
        let (Part::Operand(slot) | Part::OperandType(slot)) = part else {
            return None;
        };
        let name = stated(self.op.operands[slot].constraint, "segmentAttrName")?;
        (self.op.definition.attributes.iter()).position(|slot| slot.name == name)
    }

    fn strippable(&self, part: Part) -> Option<Record<'_>> {
        let declared = match part {
            _ if arity(&self.op.definition, part) != Arity::One => return None,
            Part::OperandType(slot) => self.op.operands[slot],
            Part::ResultType(slot) => self.op.results[slot],
            _ => return None,
        };
        let class = stated(declared.constraint, "cppType")?;
        Some(self.classes.strippable(class, self.op.record)?.0)
    }

    fn check_may_be_absent(&self, part: Part, node: &Node<'_>, place: Place) -> Checked<()> {
        let is_value = matches!(
            part,
            Part::Operand(_) | Part::OperandType(_) | Part::ResultType(_)
        );
        let is_required = match place {
            Place::Top => false,
            _ if matches!(
                part,
                Part::Operands | Part::OperandTypes | Part::ResultTypes
            ) =>
            {
                true
            }
            _ => is_value && arity(&self.op.definition, part) == Arity::One,
        };
        match is_required {
            true => {
                Err(node
                    .mistake("only an optional or variadic value can be in a group or a clause"))
            }
            false => Ok(()),
        }
    }

    fn check_ambiguity(&self, node: &Node<'_>) -> Checked<()> {
        let is_region = || {
            matches!(node.kind, Kind::Variable(_)) && matches!(self.part(node), Ok(Part::Region(_)))
        };
        for greedy in &self.greedy {
            match *greedy {
                Greedy::Attribute(span) if matches!(node.kind, Kind::Literal(":")) => {
                    return Err(node
                        .mistake("this `:` would be read as the start of an attribute's type")
                        .label(span, "this attribute can have a type"));
                }
                Greedy::Dictionary(span) if is_region() => {
                    return Err(node
                        .mistake("this region would be read as a dictionary")
                        .label(span, "this starts with `{` too")
                        .note("use `attr-dict-with-keyword`"));
                }
                _ => {}
            }
        }
        self.check_clause_keyword(node)
    }

    fn check_clause_keyword(&self, node: &Node<'_>) -> Checked<()> {
        self.greedy
            .iter()
            .try_for_each(|greedy| match (greedy, &node.kind) {
                (Greedy::Clause(keyword, span), Kind::Literal(literal)) if keyword == literal => {
                    Err(node
                        .mistake(format!(
                            "this `{literal}` would be read as a clause of the `oilist` before it"
                        ))
                        .label(*span, "the clause"))
                }
                _ => Ok(()),
            })
    }

    fn check_coverage(&self, format: &OpFormat, span: Span) -> Checked<()> {
        let op = &self.op.definition;
        if self.binding(Part::Attributes).is_none() {
            return Err(mistake("this format has no `attr-dict`", span)
                .note("an op can carry attributes that its definition does not name"));
        }
        let spelt = |wanted: Part, all: &str| {
            let found = self
                .variables()
                .find(|&(name, part)| part == wanted && !name.is_empty());
            found.map_or_else(|| all.to_owned(), |(name, _)| format!("${name}"))
        };
        for (_, part) in self.variables() {
            let all = match part {
                Part::Operand(_) => "operands",
                Part::Region(_) => "regions",
                Part::Successor(_) => "successors",
                _ => continue,
            };
            if self.binding(part).is_none() {
                return Err(mistake(
                    format!("this format lacks `{}`", spelt(part, all)),
                    span,
                ));
            }
        }
        let infers = self.op.has_trait("InferTypeOpInterface");
        for part in relations::resolve(op, format, |_, _| Some(())).open {
            let (value, declared) = match part {
                Part::OperandType(slot) => (
                    spelt(Part::Operand(slot), "operands"),
                    self.op.operands[slot],
                ),
                Part::ResultType(slot) if !infers => {
                    (spelt(part, "results"), self.op.results[slot])
                }
                _ => continue,
            };
            return Err(
                mistake(format!("this format lacks `type({value})`"), span).label(
                    declared.span,
                    "neither this constraint nor a trait settles the type",
                ),
            );
        }
        Ok(())
    }
}

/// Nested groups would double the list at each level.
const MAX_GREEDY: usize = 256;

/// The directive that covers a slot.
fn whole(part: Part) -> Part {
    match part {
        Part::Operand(_) => Part::Operands,
        Part::OperandType(_) => Part::OperandTypes,
        Part::ResultType(_) => Part::ResultTypes,
        Part::Region(_) => Part::Regions,
        Part::Successor(_) => Part::Successors,
        other => other,
    }
}

/// A property whose syntax is C++ is read by the directive that is named after its class.
fn property_hook(property: Constraint<'_>) -> String {
    let class = text(property.0, "storageType");
    class.trim_start_matches("::").to_owned()
}

/// Appends text to print. White space joins the token beside it, so that there are fewer steps.
fn push_text(steps: &mut Vec<Step>, text: &str) {
    match steps.last_mut() {
        _ if text.is_empty() => {}
        Some(Step::Literal(last))
            if text != "\n" && last != "\n" && (text == " " || last.trim().is_empty()) =>
        {
            last.push_str(text);
        }
        _ => steps.push(Step::Literal(text.to_owned())),
    }
}
