//! Checks the format of a type or an attribute, and resolves it to the parameters.

use drr_tablegen::{DagArg, Record, Span};

use super::field::{Classes, split_template};
use super::model::{Absent, DefinitionFormat, Field, Parameter, ParameterStep};
use super::spacing::Spacing;
use super::tree::{self, Checked, Kind, Node, mistake};
use crate::ods::cpp_name::relative;
use crate::ods::{AttrOrType, stated, text};

const DIRECTIVES: &[&str] = &["custom", "params", "qualified", "ref", "struct"];

/// `None` if any of its syntax is C++.
pub(super) fn read<'r>(
    definition: AttrOrType<'r>,
    classes: &Classes<'_, 'r>,
) -> Checked<Option<DefinitionFormat>> {
    let record = definition.0;
    let is_own_type = |entry: &DagArg<'_>| {
        (entry.value.as_def()).is_some_and(|it| it.is_a("AttributeSelfTypeParameter"))
    };
    let (own_type, written): (Vec<_>, Vec<_>) = definition.parameters().partition(is_own_type);
    let Some(field) = record
        .field("assemblyFormat")
        .filter(|it| it.as_str().is_some())
    else {
        let is_bare = written.is_empty() && !record.bit("hasCustomAssemblyFormat");
        return Ok(is_bare.then(|| DefinitionFormat {
            parameters: Vec::new(),
            steps: Vec::new(),
        }));
    };
    let nodes = tree::parse(field, classes.sources)?;
    let is_named = |entry: &DagArg<'_>| entry.name.is_some_and(|name| binds(&nodes, name.text));
    let type_is_written = own_type.iter().any(is_named);
    let slots = (written
        .iter()
        .chain(own_type.iter().filter(|it| is_named(it))))
    .map(|entry| Slot::read(entry, record, classes));
    let mut checker = Checker {
        record,
        classes,
        slots: slots.collect(),
        own_type: own_type
            .first()
            .and_then(|it| it.name)
            .map(|name| name.text),
        spacing: Spacing::START,
        needs_cpp: type_is_written,
    };
    let steps = checker.sequence(&nodes, false)?;
    if let Some(slot) = checker.slots.iter().find(|slot| slot.bound.is_none()) {
        return Err(mistake(
            format!("this format lacks `${}`", slot.name),
            field.span(),
        ));
    }
    let is_delimited = is_delimited(&checker.slots, &steps);
    let parameters = checker.slots.into_iter().map(|slot| {
        let is_streamed = matches!(slot.field, Some(Field::Signed(8) | Field::Unsigned(8)))
            || slot.cpp_type.map(relative) == Some("std::string");
        Some(Parameter {
            is_streamed: is_streamed && is_delimited,
            name: slot.name.to_owned(),
            cpp_type: slot.cpp_type.map(str::to_owned),
            field: slot.field?,
            absent: slot.absent,
        })
    });
    let parameters = parameters
        .collect::<Option<_>>()
        .filter(|_| !checker.needs_cpp);
    Ok(parameters.map(|parameters| DefinitionFormat { parameters, steps }))
}

/// Whether a bare word in place of a parameter could be taken for nothing else.
fn is_delimited(slots: &[Slot<'_>], steps: &[ParameterStep]) -> bool {
    let is_single = |slot: &Slot<'_>| {
        slot.absent == Absent::Required
            && !matches!(slot.field, Some(Field::List(_) | Field::Enum(..)))
    };
    let is_mark = |step: &ParameterStep| matches!(step, ParameterStep::Literal(text) if text.trim_start().starts_with(['>', ',', ':', ')', ']', '}']));
    let is_closed = |(index, step): (usize, &ParameterStep)| {
        matches!(step, ParameterStep::Literal(_)) || steps.get(index + 1).is_some_and(is_mark)
    };
    slots.iter().all(is_single) && steps.iter().enumerate().all(is_closed)
}

/// The text before and after the only parameter, if the rest of the format is literals.
pub(in crate::ods) fn affixes(definition: AttrOrType<'_>) -> Option<[String; 2]> {
    let nodes = tree::parse_written(definition.0.field("assemblyFormat")?, "").ok()?;
    let (mut pieces, mut spacing) = (vec![definition.mnemonic().to_owned()], Spacing::START);
    for node in nodes {
        let piece = pieces.last_mut()?;
        match node.kind {
            Kind::Literal(literal) => *piece += &literal_text(&mut spacing, literal),
            Kind::Variable(_) | Kind::Directive("params", _) => {
                *piece += space(&mut spacing);
                pieces.push(String::new());
            }
            Kind::Directive("struct", _) => {
                let name = definition.parameters().next()?.name?.text;
                *piece += &format!("{}{name} = ", space(&mut spacing));
                pieces.push(String::new());
            }
            _ => return None,
        }
    }
    pieces.try_into().ok()
}

/// The text is a value's identity, so it cannot depend on the indentation.
fn literal_text(spacing: &mut Spacing, literal: &str) -> String {
    spacing.literal(literal).replace('\n', " ")
}

fn space(spacing: &mut Spacing) -> &'static str {
    if spacing.value() { " " } else { "" }
}

fn binds(nodes: &[Node<'_>], name: &str) -> bool {
    nodes.iter().any(|node| match &node.kind {
        Kind::Variable(own) => *own == name,
        Kind::Directive("ref", _) => false,
        Kind::Directive(_, inner) | Kind::Custom(_, inner) => binds(inner, name),
        Kind::Group(then, otherwise) => binds(then, name) || binds(otherwise, name),
        _ => false,
    })
}

struct Slot<'r> {
    name: &'r str,
    cpp_type: Option<&'r str>,
    /// `None` if only C++ knows its syntax.
    field: Option<Field>,
    absent: Absent,
    bound: Option<Span>,
}

impl<'r> Slot<'r> {
    fn read(entry: &DagArg<'r>, owner: Record<'r>, classes: &Classes<'_, 'r>) -> Self {
        let record = entry.value.as_def();
        let field = |name| stated(record?, name);
        let cpp_type = entry
            .value
            .as_str()
            .or(field("cppType"))
            .unwrap_or_default()
            .trim();
        let is_enum_parameter = record.is_some_and(|it| it.is_a("EnumParameter"));
        let is_mlirs = |name| record.is_none_or(|it| classes.is_mlirs(it, name));
        let syntax = (classes.parameter(cpp_type, owner, is_enum_parameter))
            .filter(|_| is_mlirs("parser") && is_mlirs("printer"));
        let absent = match (field("defaultValue"), &syntax) {
            (None, _) => Absent::Required,
            (Some(_), None) => Absent::Computed,
            (Some(code), Some(syntax)) => {
                let storage = field("cppStorageType").unwrap_or(cpp_type);
                let is_zero = matches!(code, "{}" | "nullptr" | "std::nullopt" | "::std::nullopt")
                    || [storage, cpp_type].contains(&code.strip_suffix("()").unwrap_or_default());
                match is_zero {
                    true => Some(zero(cpp_type, syntax)),
                    false => literal(code, cpp_type, owner, classes),
                }
                .unwrap_or(Absent::Computed)
            }
        };
        let is_plain = is_mlirs("convertFromStorage")
            && is_mlirs("comparator")
            && field("cppAccessorType").is_none_or(|it| is_same_value(it, cpp_type));
        Slot {
            name: entry.name.map_or("", |name| name.text),
            cpp_type: is_plain.then_some(cpp_type),
            field: syntax,
            absent,
            bound: None,
        }
    }
}

/// Whether an accessor of this type gives the parameter as it is, or a view of it.
fn is_same_value(accessor: &str, parameter: &str) -> bool {
    let accessor = accessor.trim().trim_start_matches("const ");
    accessor.trim_end_matches([' ', '&']) == parameter
        || accessor.ends_with("StringRef")
        || split_template(accessor).is_some_and(|(name, _)| name == "ArrayRef")
}

/// The value of `T()`.
fn zero(cpp_type: &str, syntax: &Field) -> Absent {
    match syntax {
        _ if split_template(cpp_type).is_some() => Absent::Null,
        Field::Signed(_) | Field::Unsigned(_) | Field::Bool | Field::Enum(..) => Absent::Number(0),
        Field::String => Absent::Text(String::new()),
        _ => Absent::Null,
    }
}

/// A default that is a C++ literal or a case of an enum.
fn literal<'r>(
    code: &str,
    ty: &str,
    owner: Record<'r>,
    classes: &Classes<'_, 'r>,
) -> Option<Absent> {
    if let Some(inner) = code
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        return (!inner.contains(['"', '\\'])).then(|| Absent::Text(inner.to_owned()));
    }
    if let Some(info) = classes.enumeration(ty, owner) {
        let (path, symbol) = code.rsplit_once("::")?;
        let case = info.cases().find(|case| case.symbol == symbol)?;
        let is_path = path
            .bytes()
            .all(|it| it.is_ascii_alphanumeric() || b"_:".contains(&it));
        return is_path.then(|| Absent::Number(case.value.cast_signed()));
    }
    let is_octal = code.trim_start_matches('-').starts_with('0') && code != "0";
    let number = code.parse::<bool>().map(i64::from).ok();
    number
        .or(code.parse().ok().filter(|_| !is_octal))
        .map(Absent::Number)
}

struct Checker<'a, 'r> {
    record: Record<'r>,
    classes: &'a Classes<'a, 'r>,
    slots: Vec<Slot<'r>>,
    /// The parameter that holds an attribute's type, which is read before the format.
    own_type: Option<&'r str>,
    spacing: Spacing,
    needs_cpp: bool,
}

impl Checker<'_, '_> {
    fn sequence(&mut self, nodes: &[Node<'_>], is_in_group: bool) -> Checked<Vec<ParameterStep>> {
        let mut steps = Vec::new();
        for node in nodes {
            let step = match &node.kind {
                Kind::Literal(literal) => {
                    if let (&",", Some(ParameterStep::Struct(_, members))) = (literal, steps.last())
                        && members
                            .iter()
                            .any(|&it| self.slots[it].absent != Absent::Required)
                    {
                        let message = "this `,` would be read as part of the `struct` before it, which has optional parameters";
                        return Err(node.mistake(message));
                    }
                    ParameterStep::Literal(literal_text(&mut self.spacing, literal))
                }
                Kind::Group(then, otherwise) => self.group(node, then, otherwise)?,
                _ => {
                    let space = space(&mut self.spacing);
                    let bound = self.bind(node)?;
                    if is_in_group {
                        self.check_optional(&bound, node)?;
                    }
                    match node.kind {
                        Kind::Directive("struct", _) => ParameterStep::Struct(space, bound),
                        _ => ParameterStep::Values(space, bound),
                    }
                }
            };
            steps.push(step);
        }
        Ok(steps)
    }

    fn group(
        &mut self,
        node: &Node<'_>,
        then: &[Node<'_>],
        otherwise: &[Node<'_>],
    ) -> Checked<ParameterStep> {
        let (anchor, is_inverted) = tree::anchor(node, then, otherwise)?;
        let before = self.spacing;
        let then_steps = self.sequence(then, true)?;
        self.spacing = before;
        let otherwise_steps = self.sequence(otherwise, true)?;
        let (nodes, steps) = match is_inverted {
            true => (otherwise, &otherwise_steps),
            false => (then, &then_steps),
        };
        let anchored = nodes
            .iter()
            .zip(steps)
            .find(|(node, _)| node.anchor.is_some());
        let anchor = match anchored {
            Some((_, ParameterStep::Values(_, bound) | ParameterStep::Struct(_, bound)))
                if !bound.is_empty() =>
            {
                bound.clone()
            }
            _ => {
                return Err(
                    anchor.mistake("an anchor is a parameter, or a directive that reads one")
                );
            }
        };
        Ok(ParameterStep::Group {
            then: then_steps,
            otherwise: otherwise_steps,
            anchor,
            is_inverted,
        })
    }

    fn check_optional(&self, bound: &[usize], node: &Node<'_>) -> Checked<()> {
        let mut slots = bound.iter().map(|&slot| &self.slots[slot]);
        match slots.find(|slot| slot.absent == Absent::Required) {
            Some(slot) => Err(node
                .mistake(format!(
                    "`${}` is always present, so it cannot be in an optional group",
                    slot.name
                ))
                .note("make it an `OptionalParameter` or a `DefaultValuedParameter`")),
            None => Ok(()),
        }
    }

    /// Marks the parameters that an element reads, and gives them.
    fn bind(&mut self, node: &Node<'_>) -> Checked<Vec<usize>> {
        let bound = match &node.kind {
            Kind::Variable(name) => vec![self.parameter(name, node)?],
            Kind::Directive("params", _) => (0..self.slots.len()).collect(),
            Kind::Directive("qualified", _) => {
                let bound = self.bind(&node.arguments::<1>()?[0])?;
                for &slot in &bound {
                    let field = &mut self.slots[slot].field;
                    *field = field.take().map(|it| self.classes.qualified(it));
                }
                return Ok(bound);
            }
            Kind::Directive("struct", members) if members.is_empty() => {
                return Err(node.mistake("`struct` needs a parameter"));
            }
            Kind::Directive("struct", members) => {
                let mut all = Vec::new();
                for member in members {
                    let bound = self.bind(member)?;
                    if matches!(&member.kind, Kind::Custom(_, inner) if inner.len() != 1 || bound.len() != 1)
                    {
                        return Err(
                            member.mistake("`custom` in a `struct` takes exactly one parameter")
                        );
                    }
                    all.extend(bound);
                }
                return Ok(all);
            }
            Kind::Custom(_, arguments) => return self.custom(arguments),
            Kind::Directive("ref", _) | Kind::String(_) => {
                return Err(node.mistake("this can only be an argument of `custom`"));
            }
            Kind::Directive(name, _) => return Err(node.unknown_directive(name, DIRECTIVES)),
            Kind::Clauses(_) => return Err(node.unknown_directive("oilist", DIRECTIVES)),
            _ => return Err(node.mistake("this cannot be the argument of a directive")),
        };
        for &slot in &bound {
            let slot = &mut self.slots[slot];
            if let Some(earlier) = slot.bound.replace(node.span) {
                return Err(node
                    .mistake(format!("the format has `${}` twice", slot.name))
                    .label(earlier, "it is here already"));
            }
        }
        Ok(bound)
    }

    fn custom(&mut self, arguments: &[Node<'_>]) -> Checked<Vec<usize>> {
        self.needs_cpp = true;
        let mut bound = Vec::new();
        for argument in arguments {
            match argument.kind {
                Kind::String(_) => {}
                Kind::Directive("ref", _) => {
                    let [inner] = argument.arguments()?;
                    let Kind::Variable(name) = inner.kind else {
                        return Err(inner.mistake("`ref` takes a parameter"));
                    };
                    if Some(name) != self.own_type
                        && self.slots[self.parameter(name, inner)?].bound.is_none()
                    {
                        return Err(
                            inner.mistake("`ref` needs something that the format has read before")
                        );
                    }
                }
                Kind::Directive("params" | "struct", _) | Kind::Custom(..) => {
                    return Err(argument.mistake("`custom` takes single parameters"));
                }
                _ => bound.extend(self.bind(argument)?),
            }
        }
        Ok(bound)
    }

    fn parameter(&self, name: &str, node: &Node<'_>) -> Checked<usize> {
        self.slots
            .iter()
            .position(|slot| slot.name == name)
            .ok_or_else(|| {
                let owner = text(self.record, "cppClassName");
                node.mistake(format!("`{owner}` has no parameter named `${name}`"))
                    .suggesting(name, self.slots.iter().map(|slot| slot.name))
            })
    }
}
