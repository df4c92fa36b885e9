//! Reads and writes the types and attributes that a dialect defines.
//!
//! A value is held as its text. Reading takes that text apart and writes it anew, as MLIR would print
//! it, so all spellings of one value give one handle.

use std::fmt::{self, Write};
use std::ptr;

use drr_builtin::dialect_body::{group_length, split_mnemonic};
use drr_builtin::parse::error::{LimitedText, ParseError, Result, quoted};
use drr_builtin::parse::reader::{Parameters, Reader};
use drr_builtin::parse::scanner::Scanner;
use drr_builtin::{Aliases, TextWriter, limits};

use super::{Field, Group, eat_literal, is_at_literal};
use crate::{Attr, AttrKind, AttrOrTypeDef, Name, Type, TypeKind};

/// The syntax of a type or an attribute after its mnemonic.
#[derive(Debug)]
pub struct DefinitionFormat {
    /// In their declared order, without one that holds an attribute's own type.
    pub parameters: &'static [Parameter],
    /// What follows the mnemonic.
    pub steps: &'static [ParameterStep],
}

/// The name and the syntax of a parameter, and what it is when the text leaves it out.
#[derive(Debug)]
pub struct Parameter(pub &'static str, pub Field, pub Absent);

/// What a parameter is when the text leaves it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absent {
    /// It cannot be left out.
    Required,
    /// Null, an empty list, or something that only C++ can compute.
    Null,
    /// This integer, boolean or case of an enum.
    Number(i64),
    /// This string.
    Text(&'static str),
}

/// One element of the format of a type or an attribute. An index counts the parameters.
#[derive(Debug)]
pub enum ParameterStep {
    /// At most one token, with the space that is printed before it.
    Literal(&'static str),
    /// Values with commas, after this white space: one variable, or `params`.
    Values(&'static str, &'static [usize]),
    /// `name = value` in any order, after this white space.
    Struct(&'static str, &'static [usize]),
    /// `(then) : (otherwise)?`
    Group(Group<ParameterStep, usize>),
}

impl Parameter {
    fn default(&self) -> Option<Attr> {
        match self.2 {
            Absent::Required | Absent::Null => None,
            Absent::Number(number) => self.1.of_number(number),
            Absent::Text(text) => Some(Attr::string(text)),
        }
    }

    fn is_required(&self) -> bool {
        self.2 == Absent::Required
    }

    /// `None` for the value that the text leaves out.
    fn unless_default(&self, value: Attr) -> Option<Attr> {
        let is_empty = || matches!(self.1, Field::List(_)) && value == Attr::array(&[]);
        let is_default = match self.2 {
            Absent::Required => false,
            Absent::Null => is_empty(),
            _ => self.default() == Some(value),
        };
        (!is_default).then_some(value)
    }
}

/// Types and attributes as values. A type goes in and out wrapped, as [`Attr::of_type`] gives it.
impl AttrOrTypeDef {
    /// Whether `value` is of this definition.
    pub fn holds(&self, value: Attr) -> bool {
        self.text_after_mnemonic(value).is_some()
    }

    /// The value with these parameters, in their declared order. `None` stands for a default.
    ///
    /// It fails if a parameter is of the wrong kind, if the format would give another value the same
    /// text, or if C++ prints the definition.
    pub fn build(&self, parameters: &[Option<Attr>]) -> Option<Attr> {
        let format = self
            .format
            .as_ref()
            .filter(|it| it.parameters.len() == parameters.len())?;
        let given = format.parameters.iter().zip(parameters);
        let values: Parameters = given
            .map(|(it, &value)| it.unless_default(value?))
            .collect();
        let body = self.body(format, &values)?;
        let reads_back = format.read_all(&body[self.mnemonic.len()..]) == Some(values);
        reads_back.then(|| self.value(&body))
    }

    /// The parameters of `value` in their declared order, with their defaults. `None` is null.
    ///
    /// An integer, a boolean or an enum is a signless integer, and a list is an array.
    pub fn parameters(&self, value: Attr) -> Option<Vec<Option<Attr>>> {
        let format = self.format.as_ref()?;
        let values = format.read_all(self.text_after_mnemonic(value)?)?;
        let filled = |(it, value): (&Parameter, Option<Attr>)| match it.1 {
            Field::List(_) => value.or_else(|| Some(Attr::array(&[]))),
            _ => value.or_else(|| it.default()),
        };
        Some(format.parameters.iter().zip(values).map(filled).collect())
    }

    pub(super) fn sigil(&self) -> u8 {
        if self.is_type { b'!' } else { b'#' }
    }

    fn text_after_mnemonic(&self, value: Attr) -> Option<&'static str> {
        let (dialect, body) = match (self.is_type, value.kind()) {
            (false, AttrKind::Dialect { dialect, body, .. }) => (dialect, body),
            (true, AttrKind::Type(ty)) => match *ty.kind() {
                TypeKind::Dialect { dialect, body } => (dialect, body),
                _ => return None,
            },
            _ => return None,
        };
        let (mnemonic, rest) = split_mnemonic(body);
        (mnemonic == self.mnemonic && dialect.as_str() == self.dialect).then_some(rest)
    }

    fn value(&self, body: &str) -> Attr {
        dialect_value(self.sigil(), Name::new(self.dialect), body)
    }

    fn body(&self, format: &DefinitionFormat, values: &[Option<Attr>]) -> Option<String> {
        // Aliases let a short input stand for a long text.
        let mut out = LimitedText::new(limits::IMPLIED_BYTES);
        out.write_str(self.mnemonic).ok()?;
        format.write(format.steps, values, &mut out).ok()?;
        Some(out.text)
    }

    pub(super) fn is_next(&self, reader: &mut Reader<'_>) -> bool {
        let first = reader.scanner.peek();
        first == self.sigil()
            || match &self.format {
                // A format may start with a value of its own kind.
                Some(format) => {
                    reader.nested(|it| Ok(format.is_next(format.steps, it))) == Ok(true)
                }
                None => first == b'<',
            }
    }

    /// Reads a value whose dialect and mnemonic may be left out.
    pub fn read_stripped(&'static self, reader: &mut Reader<'_>) -> Result<Attr> {
        let start = reader.scanner.start();
        let value = match (reader.scanner.peek(), &self.format) {
            (b'!', _) if self.is_type => Attr::of_type(reader.outer_type()?),
            (b'#', _) if !self.is_type => reader.attribute()?,
            (_, Some(format)) => return reader.nested(|it| self.read(format, it)),
            (_, None) if let Some(value) = self.read_by_hook(reader) => return value,
            (b'<', None) => {
                let group = reader.scanner.group()?;
                let body = format!(
                    "{}{}",
                    self.mnemonic,
                    reader.scanner.verbatim(group.clone())?
                );
                return reader.spelled_value(&body, group, |body| self.value(body));
            }
            (_, None) => {
                let kind = if self.is_type { "type" } else { "attribute" };
                let help = format!(
                    "its syntax is C++: write it with its dialect and mnemonic, or supply the hook with `Registry::add_{kind}`"
                );
                return Err(reader.scanner.expected(&self.in_words()).with_help(help));
            }
        };
        match self.holds(value) {
            true => Ok(value),
            false => Err(reader
                .scanner
                .error_at(start, format!("expected {}", self.in_words()))),
        }
    }

    fn read_by_hook(&self, reader: &mut Reader<'_>) -> Option<Result<Attr>> {
        let (known, dialect) = (reader.known_dialects?, Name::new(self.dialect));
        known.read_stripped(reader, self.sigil(), dialect, self.mnemonic)
    }

    /// Writes a value without its dialect and mnemonic, where it can be read so.
    pub fn write_stripped(
        &self,
        value: Attr,
        has_hook: bool,
        out: &mut dyn Write,
        aliases: &Aliases,
    ) -> fmt::Result {
        let stored = self.text_after_mnemonic(value).ok_or(fmt::Error)?;
        let rest = aliases.spelling_after_mnemonic(value).unwrap_or(stored);
        let has_alias = match value.as_type() {
            Some(ty) => aliases.types.contains_key(&ty),
            None => aliases.attributes.contains_key(&value),
        };
        let reads_back = match self.format.is_some() || has_hook {
            true => rest
                .trim_start()
                .bytes()
                .next()
                .is_some_and(|first| first != self.sigil()),
            false => rest.starts_with('<') && group_length(rest.as_bytes()) == Ok(rest.len()),
        };
        match reads_back && !has_alias && value.ty().is_none() {
            true => out.write_str(rest),
            false => TextWriter::new(out, aliases).attribute(value),
        }
    }

    /// Reads what follows the mnemonic.
    pub(super) fn read(
        &'static self,
        format: &DefinitionFormat,
        reader: &mut Reader<'_>,
    ) -> Result<Attr> {
        let start = reader.scanner.start();
        let key = (ptr::from_ref(self).addr(), format.read(reader)?);
        if let Some(&known) = reader.defined_values.get(&key) {
            return Ok(known);
        }
        let too_long = || {
            ParseError::past_limit(
                reader.scanner.offset_of(start),
                "the text of this value",
                "64 MiB",
            )
        };
        let body = self.body(format, &key.1).ok_or_else(too_long)?;
        let source = start..reader.scanner.position.max(start);
        let value = reader.spelled_value(&body, source, |body| self.value(body))?;
        reader.defined_values.insert(key, value);
        Ok(value)
    }

    fn in_words(&self) -> String {
        in_words(self.sigil(), self.dialect, self.mnemonic)
    }
}

pub(super) fn in_words(sigil: u8, dialect: &str, mnemonic: &str) -> String {
    quoted(format_args!("{}{dialect}.{mnemonic}", char::from(sigil)))
}

/// An attribute, or after `!` a wrapped type.
pub(super) fn dialect_value(sigil: u8, dialect: Name, body: &str) -> Attr {
    let ty = None;
    match sigil {
        b'!' => Attr::of_type(Type::new(TypeKind::Dialect { dialect, body })),
        _ => Attr::new(AttrKind::Dialect { dialect, body, ty }),
    }
}

impl DefinitionFormat {
    fn read_all(&self, text: &str) -> Option<Parameters> {
        let mut text = text.as_bytes();
        let mut reader = Reader::new(Scanner::new(&mut text, 0));
        let values = self.read(&mut reader).ok()?;
        reader.scanner.is_at_end().then_some(values)
    }

    /// A parameter that is absent or has its default is `None`.
    fn read(&self, reader: &mut Reader<'_>) -> Result<Parameters> {
        let mut values = Parameters::from_elem(None, self.parameters.len());
        self.read_steps(self.steps, &mut values, reader)?;
        Ok(values)
    }

    fn read_steps(
        &self,
        steps: &[ParameterStep],
        values: &mut [Option<Attr>],
        reader: &mut Reader<'_>,
    ) -> Result<()> {
        steps.iter().try_for_each(|step| match *step {
            ParameterStep::Literal(literal) => eat_literal(&mut reader.scanner, literal),
            ParameterStep::Values(_, members) => self.read_values(members, values, reader),
            ParameterStep::Struct(_, members) => self.read_struct(members, values, reader),
            ParameterStep::Group(ref group) => match self.is_next(group.then, reader) {
                true => self.read_steps(group.then, values, reader),
                false => self.read_steps(group.otherwise, values, reader),
            },
        })
    }

    fn is_next(&self, steps: &[ParameterStep], reader: &mut Reader<'_>) -> bool {
        for step in steps {
            let is_next = match *step {
                ParameterStep::Literal(literal) if literal.trim_ascii().is_empty() => false,
                ParameterStep::Literal(literal) => {
                    return is_at_literal(&mut reader.scanner, literal);
                }
                ParameterStep::Values(_, members) => {
                    // Only the first is tried, which keeps a recursive definition from branching.
                    return members
                        .first()
                        .is_some_and(|&it| self.parameters[it].1.is_next(reader));
                }
                ParameterStep::Struct(_, members) => {
                    return self.is_at_key(members, &mut reader.scanner);
                }
                ParameterStep::Group(ref group) => {
                    self.is_next(group.then, reader) || self.is_next(group.otherwise, reader)
                }
            };
            if is_next {
                return true;
            }
        }
        false
    }

    fn is_at_key(&self, members: &[usize], scanner: &mut Scanner<'_>) -> bool {
        members
            .iter()
            .any(|&it| is_at_literal(scanner, self.parameters[it].0))
    }

    fn read_values(
        &self,
        members: &[usize],
        values: &mut [Option<Attr>],
        reader: &mut Reader<'_>,
    ) -> Result<()> {
        for (position, &index) in members.iter().enumerate() {
            let parameter = &self.parameters[index];
            if !parameter.is_required() && !parameter.1.is_next(reader) {
                continue;
            }
            values[index] = self.read_value(parameter, reader)?;
            match &members[position + 1..] {
                [] => {}
                later if later.iter().any(|&it| self.parameters[it].is_required()) => {
                    reader.scanner.expect(b',')?
                }
                _ if reader.scanner.eat(b',') => {}
                _ => break,
            }
        }
        Ok(())
    }

    fn read_struct(
        &self,
        members: &[usize],
        values: &mut [Option<Attr>],
        reader: &mut Reader<'_>,
    ) -> Result<()> {
        let start = reader.scanner.start();
        let mut left: smallvec::SmallVec<[usize; 8]> = members.into();
        let is_required = |&index: &usize| self.parameters[index].is_required();
        let mut has_more =
            members.iter().any(is_required) || self.is_at_key(members, &mut reader.scanner);
        while has_more {
            let scanner = &mut reader.scanner;
            let Some(position) = left
                .iter()
                .position(|&it| scanner.eat_keyword(self.parameters[it].0))
            else {
                let names: Vec<_> = left.iter().map(|&it| self.parameters[it].0).collect();
                return Err(scanner.expected(&format!("`{}`", names.join("` or `"))));
            };
            let index = left.remove(position);
            scanner.expect(b'=')?;
            values[index] = self.read_value(&self.parameters[index], reader)?;
            has_more = !left.is_empty() && reader.scanner.eat(b',');
        }
        match left.iter().find(|it| is_required(it)) {
            Some(&index) => {
                let message = format!("the parameter `{}` is missing", self.parameters[index].0);
                Err(reader.scanner.error_at(start, message))
            }
            None => Ok(()),
        }
    }

    fn read_value(&self, parameter: &Parameter, reader: &mut Reader<'_>) -> Result<Option<Attr>> {
        Ok(parameter.unless_default(parameter.1.read(reader)?))
    }

    fn write(
        &self,
        steps: &[ParameterStep],
        values: &[Option<Attr>],
        out: &mut dyn Write,
    ) -> fmt::Result {
        steps.iter().try_for_each(|step| match *step {
            ParameterStep::Literal(literal) => out.write_str(literal),
            ParameterStep::Values(space, members) => {
                // Only its place names a value, so a default is written unless it is at the end of a list.
                let last = members
                    .iter()
                    .rposition(|&it| values[it].is_some())
                    .unwrap_or(0);
                let filled = members.iter().enumerate().map(|(position, &index)| {
                    let default = || {
                        self.parameters[index]
                            .default()
                            .filter(|_| position <= last)
                    };
                    (index, values[index].or_else(default))
                });
                self.write_members(space, filled, false, out)
            }
            ParameterStep::Struct(space, members) => {
                self.write_members(space, members.iter().map(|&it| (it, values[it])), true, out)
            }
            ParameterStep::Group(ref group) => {
                let is_present = group.anchor.iter().any(|&it| values[it].is_some());
                let (taken, skipped) = match is_present != group.is_inverted {
                    true => (group.then, group.otherwise),
                    false => (group.otherwise, group.then),
                };
                // Another parameter of the anchor's branch must not be lost.
                self.write(
                    if has_value(skipped, values) {
                        skipped
                    } else {
                        taken
                    },
                    values,
                    out,
                )
            }
        })
    }

    fn write_members(
        &self,
        space: &str,
        members: impl Iterator<Item = (usize, Option<Attr>)>,
        has_keys: bool,
        out: &mut dyn Write,
    ) -> fmt::Result {
        let mut separator = space;
        for (index, value) in members {
            let Parameter(name, field, absent) = &self.parameters[index];
            let Some(value) = value else {
                match absent {
                    Absent::Required => return Err(fmt::Error),
                    _ => continue,
                }
            };
            out.write_str(std::mem::replace(&mut separator, ", "))?;
            if has_keys {
                write!(out, "{name} = ")?;
            }
            field.write(value, out, &Aliases::default())?;
        }
        Ok(())
    }
}

fn has_value(steps: &[ParameterStep], values: &[Option<Attr>]) -> bool {
    steps.iter().any(|step| match *step {
        ParameterStep::Literal(_) => false,
        ParameterStep::Values(_, members) | ParameterStep::Struct(_, members) => {
            members.iter().any(|&it| values[it].is_some())
        }
        ParameterStep::Group(ref group) => {
            has_value(group.then, values) || has_value(group.otherwise, values)
        }
    })
}
