//! Reads and writes one attribute, property or parameter.

use std::fmt::{self, Write};

use drr_builtin::parse::error::{Result, quoted};
use drr_builtin::parse::reader::Reader;
use drr_builtin::parse::scanner::{Scanner, is_word_byte};
use drr_builtin::{Aliases, AttrClass, FloatKind, TextWriter};
use smallvec::SmallVec;

use crate::{ApInt, Attr, AttrKind, AttrOrTypeDef, EnumAttr, Signedness, Type};

/// The syntax of a value, which is held as an attribute.
#[derive(Clone, Copy, Debug)]
pub enum Field {
    /// An attribute as it is written in a dictionary. A type is held in a type attribute.
    Attribute(Class),
    /// A number or a string, without the type that the function gives.
    Typed(fn() -> Option<Type>),
    /// A string.
    String,
    /// `@name`, held as a string.
    SymbolName,
    /// A signed integer of this width, held as a signless one.
    Signed(u32),
    /// An unsigned integer of this width, held as a signless one.
    Unsigned(u32),
    /// `true` or `false`
    Bool,
    /// `unit`, or `unit_absent`, which is held as `false`.
    Unit,
    /// A case of an enum, or flags with their separator.
    Enum(EnumAttr),
    /// An enum's value as one token, which is a string for several flags.
    Keyword(EnumAttr),
    /// The same, but a case that stands for no flag or for several is no string either.
    Case(EnumAttr),
    /// A byte or a `std::string`. MLIR prints it bare, which is also read where it is a letter or words.
    Streamed(&'static Field),
    /// `name<value>`
    Named(&'static str, &'static Field),
    /// A type or an attribute of this definition, without its dialect and mnemonic.
    Stripped(&'static AttrOrTypeDef),
    /// Any number with commas, held as an array.
    List(&'static Field),
    /// `[items]`
    Array(&'static Field),
    /// `[items]`, held as a dense array of integers of this width.
    Integers(u32),
    /// `[items]`, held as a dense array of floats of this width.
    Floats(u32),
    /// `none` or the value, held as an array of at most one.
    Optional(&'static Field),
    /// `none` or `some<value>`, held as an array of at most one.
    Explicit(&'static Field),
}

/// The kinds of attribute that can be told by their first token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are those of MLIR's classes")]
pub enum Class {
    Any,
    Array,
    Dialect,
    Dictionary,
    String,
    Symbol,
    Type,
    Unit,
}

impl Class {
    /// Whether the attribute is of this kind.
    #[inline]
    pub fn holds(self, value: Attr) -> bool {
        match self {
            Class::Any => true,
            Class::Array => value.class() == AttrClass::Array,
            Class::Dialect => value.class() == AttrClass::Dialect,
            Class::Dictionary => value.class() == AttrClass::Dictionary,
            Class::String => value.class() == AttrClass::String,
            Class::Symbol => value.class() == AttrClass::SymbolRef,
            Class::Type => value.class() == AttrClass::Type,
            Class::Unit => value.class() == AttrClass::Unit,
        }
    }

    fn is_next(self, scanner: &mut Scanner<'_>) -> bool {
        const WORDS: [&str; 12] = [
            "affine_map",
            "affine_set",
            "array",
            "dense",
            "dense_resource",
            "distinct",
            "false",
            "loc",
            "sparse",
            "strided",
            "true",
            "unit",
        ];
        match self {
            Class::Any => {
                let first = scanner.peek();
                matches!(first, b'@' | b'#' | b'[' | b'"' | b'0'..=b'9')
                    || ["-", "{"]
                        .iter()
                        .chain(&WORDS)
                        .any(|it| is_at_literal(scanner, it))
                    || is_at_type(scanner)
            }
            Class::Array => scanner.peek() == b'[',
            Class::Dialect => scanner.peek() == b'#',
            Class::Dictionary => is_at_literal(scanner, "{"),
            Class::String => scanner.peek() == b'"',
            Class::Symbol => scanner.peek() == b'@',
            Class::Type => is_at_type(scanner),
            Class::Unit => is_at_literal(scanner, "unit"),
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Class::Any => "an attribute",
            Class::Array => "an array",
            Class::Dialect => "a dialect's attribute",
            Class::Dictionary => "a dictionary",
            Class::String => "a string",
            Class::Symbol => "a symbol",
            Class::Type => "a type",
            Class::Unit => "`unit`",
        }
    }
}

impl Field {
    /// Whether the next token can start a value.
    pub fn is_next(&self, reader: &mut Reader<'_>) -> bool {
        let scanner = &mut reader.scanner;
        let mut is_any = |words: &[&str]| words.iter().any(|word| is_at_literal(scanner, word));
        match *self {
            Field::Attribute(class) => class.is_next(scanner),
            Field::Typed(_) | Field::Signed(_) | Field::Unsigned(_) | Field::Bool => {
                is_any(&["-", "true", "false"])
                    || scanner.peek().is_ascii_digit()
                    || matches!(self, Field::Typed(_))
                        && (matches!(scanner.peek(), b'"' | b'#')
                            || is_at_literal(scanner, "affine_map"))
            }
            Field::String => scanner.peek() == b'"',
            Field::SymbolName => scanner.peek() == b'@',
            Field::Unit => is_any(&["unit", "unit_absent"]),
            Field::Enum(held) | Field::Keyword(held) | Field::Case(held) => {
                is_at_case(scanner, &held)
            }
            Field::Streamed(inner) => scanner.peek().is_ascii_alphabetic() || inner.is_next(reader),
            Field::Named(name, _) => is_any(&[name]),
            Field::Stripped(definition) => definition.is_next(reader),
            Field::List(item) => item.is_next(reader),
            Field::Array(_) | Field::Integers(_) | Field::Floats(_) => scanner.peek() == b'[',
            Field::Optional(inner) => is_any(&["none"]) || inner.is_next(reader),
            Field::Explicit(_) => is_any(&["none", "some"]),
        }
    }

    /// Reads a value.
    pub fn read(&self, reader: &mut Reader<'_>) -> Result<Attr> {
        let start = reader.scanner.start();
        let checked = |reader: &Reader<'_>, value: Option<Attr>, wanted: &str| {
            value.ok_or_else(|| reader.scanner.error_at(start, format!("expected {wanted}")))
        };
        match *self {
            Field::Attribute(Class::Type) if reader.scanner.peek() != b'#' => {
                reader.outer_type().map(Attr::of_type)
            }
            Field::Attribute(class) => {
                let value = reader.attribute()?;
                checked(
                    reader,
                    class.holds(value).then_some(value),
                    class.in_words(),
                )
            }
            Field::Typed(ty) => reader.attribute_of(ty().unwrap_or_else(Type::none)),
            Field::String if !matches!(reader.scanner.peek(), b'"' | b'#') => {
                Err(reader.scanner.expected("a string"))
            }
            Field::String => {
                let value = reader.attribute_of(Type::none())?;
                checked(
                    reader,
                    Class::String.holds(value).then_some(value),
                    "a string",
                )
            }
            Field::SymbolName => Ok(Attr::string(reader.symbol_name()?.as_str())),
            Field::Signed(width) => integer(reader, width, Signedness::Signed),
            Field::Unsigned(width) => integer(reader, width, Signedness::Signless),
            Field::Bool => integer(reader, 1, Signedness::Signless),
            Field::Unit if reader.scanner.eat_keyword("unit") => Ok(Attr::unit()),
            Field::Unit if reader.scanner.eat_keyword("unit_absent") => Ok(Attr::bool(false)),
            Field::Unit => Err(reader.scanner.expected("`unit` or `unit_absent`")),
            Field::Enum(held) | Field::Keyword(held) | Field::Case(held) => {
                let mut value = case(&mut reader.scanner, &held)?;
                while matches!(self, Field::Enum(_)) && eat_separator(&mut reader.scanner, &held) {
                    value |= case(&mut reader.scanner, &held)?;
                }
                checked(reader, held.build(value), "a case of the enum")
            }
            Field::Streamed(inner) => {
                let mut words = Vec::new();
                while reader.scanner.peek().is_ascii_alphabetic() {
                    let word = reader.scanner.word();
                    words.push(reader.scanner.bytes(word).to_vec());
                }
                match (inner, &words.join(&b' ')[..]) {
                    (Field::String, text @ [_, ..]) => checked(
                        reader,
                        str::from_utf8(text).ok().map(Attr::string),
                        "a string",
                    ),
                    (_, &[letter]) => checked(reader, inner.of_number(letter.into()), "a byte"),
                    _ => {
                        reader.scanner.position = start;
                        inner.read(reader)
                    }
                }
            }
            Field::Named(name, inner) if reader.scanner.eat_keyword(name) => {
                reader.angled(|reader| inner.read(reader))
            }
            Field::Named(name, _) => Err(reader.scanner.expected(&quoted(name))),
            Field::Stripped(definition) => definition.read_stripped(reader),
            Field::List(item) if !item.is_next(reader) => Ok(Attr::array(&[])),
            Field::List(item) => {
                let mut items = SmallVec::<[Attr; 8]>::from_elem(item.read(reader)?, 1);
                loop {
                    // A comma may also belong to the `struct` or the format around the list.
                    let comma = reader.scanner.start();
                    if !(reader.scanner.eat(b',') && item.is_next(reader)) {
                        reader.scanner.position = comma;
                        return Ok(Attr::array(&items));
                    }
                    items.push(item.read(reader)?);
                }
            }
            Field::Array(item) => {
                let items: SmallVec<[Attr; 8]> = reader.collect(b'[', b']', |it| item.read(it))?;
                Ok(Attr::array(&items))
            }
            Field::Integers(_) | Field::Floats(_) => {
                let element = self.element_type();
                let value = match reader.scanner.peek() {
                    b'#' | b'a' => Some(reader.attribute()?),
                    _ => {
                        let mut data = Vec::new();
                        reader.list(b'[', b']', |it| it.packed_number(element, &mut data))?;
                        Attr::dense_array(element, &data)
                    }
                };
                let fits = |it: &Attr| {
                    it.as_dense_array()
                        .is_some_and(|it| it.element_type() == element)
                };
                checked(reader, value.filter(fits), "a list of numbers")
            }
            Field::Optional(_) | Field::Explicit(_) if reader.scanner.eat_keyword("none") => {
                Ok(Attr::array(&[]))
            }
            Field::Optional(inner) => Ok(Attr::array(&[inner.read(reader)?])),
            Field::Explicit(inner) => Ok(Attr::array(&[Field::Named("some", inner).read(reader)?])),
        }
    }

    /// Writes a value. It also fails, maybe after some text, if reading would not give the value back.
    pub fn write(&self, value: Attr, out: &mut dyn Write, aliases: &Aliases) -> fmt::Result {
        let check = |condition: bool| if condition { Ok(()) } else { Err(fmt::Error) };
        match *self {
            Field::Attribute(class) => {
                check(class.holds(value))?;
                TextWriter::new(out, aliases).attribute(value)
            }
            Field::Typed(_) | Field::String => {
                let wanted = match *self {
                    Field::Typed(ty) => ty(),
                    _ => Some(Type::none()).filter(|_| Class::String.holds(value)),
                };
                check(wanted.is_some() && value.ty().is_none_or(|own| Some(own) == wanted))?;
                TextWriter::new(out, aliases)
                    .attribute_value(value)
                    .map(drop)
            }
            Field::SymbolName => {
                let AttrKind::String { bytes, ty: None } = value.kind() else {
                    return Err(fmt::Error);
                };
                out.write_char('@')?;
                TextWriter::new(out, aliases)
                    .identifier(str::from_utf8(&bytes).or(Err(fmt::Error))?)
            }
            Field::Signed(width) | Field::Unsigned(width) => {
                check(value.ty() == Some(Type::integer(width)))?;
                let bits = value.as_apint().ok_or(fmt::Error)?;
                match self {
                    Field::Signed(_) => write!(out, "{}", bits.to_i64().ok_or(fmt::Error)?),
                    _ => write!(out, "{}", bits.unsigned()),
                }
            }
            Field::Bool => write!(out, "{}", value.as_bool().ok_or(fmt::Error)?),
            Field::Unit if value == Attr::unit() => out.write_str("unit"),
            Field::Unit => {
                check(value == Attr::bool(false)).and_then(|()| out.write_str("unit_absent"))
            }
            Field::Enum(held) | Field::Keyword(held) | Field::Case(held) => {
                let (definition, number) = (held.definition, held.read(value).ok_or(fmt::Error)?);
                check(
                    value
                        .ty()
                        .is_none_or(|ty| ty == Type::integer(definition.width)),
                )?;
                let is_string = match self {
                    Field::Keyword(_) => definition.flags.is_some() && !number.is_power_of_two(),
                    Field::Case(_) => definition.case(number).is_none(),
                    _ => false,
                };
                match is_string {
                    true => {
                        let text = definition.text(number).ok_or(fmt::Error)?;
                        TextWriter::new(out, aliases).string(text.as_bytes())
                    }
                    false => out.write_str(&definition.printed(number).ok_or(fmt::Error)?),
                }
            }
            Field::Streamed(inner) => match inner.bare_text(value) {
                Some(text) => out.write_str(&text),
                None => inner.write(value, out, aliases),
            },
            Field::Named(name, inner) => {
                write!(out, "{name}<")?;
                inner.write(value, out, aliases)?;
                out.write_char('>')
            }
            Field::Stripped(definition) => definition.write_stripped(value, false, out, aliases),
            Field::List(item) => {
                let items = value.as_array().ok_or(fmt::Error)?;
                with_commas(items.iter(), out, |&value, out| {
                    item.write(value, out, aliases)
                })
            }
            Field::Array(item) => {
                let items = value.as_array().ok_or(fmt::Error)?;
                out.write_char('[')?;
                with_commas(items.iter(), out, |&value, out| {
                    item.write(value, out, aliases)
                })?;
                out.write_char(']')
            }
            Field::Integers(_) | Field::Floats(_) => {
                let array = value.as_dense_array().ok_or(fmt::Error)?;
                check(array.element_type() == self.element_type())?;
                out.write_char('[')?;
                with_commas(0..array.len(), out, |index, out| {
                    let item = array.attribute(index).ok_or(fmt::Error)?;
                    TextWriter::new(out, aliases)
                        .attribute_value(item)
                        .map(drop)
                })?;
                out.write_char(']')
            }
            Field::Optional(inner) | Field::Explicit(inner) => {
                match (self, &*value.as_array().ok_or(fmt::Error)?) {
                    (_, []) => out.write_str("none"),
                    (Field::Optional(_), &[only]) => inner.write(only, out, aliases),
                    (_, &[only]) => Field::Named("some", inner).write(only, out, aliases),
                    _ => Err(fmt::Error),
                }
            }
        }
    }

    /// The value that stands for an integer, a boolean or a case of an enum.
    pub(super) fn of_number(&self, number: i64) -> Option<Attr> {
        match *self {
            Field::Signed(width) | Field::Unsigned(width) => {
                Some(Attr::integer(Type::integer(width), number))
            }
            Field::Bool => Some(Attr::bool(number != 0)),
            Field::Enum(held) | Field::Keyword(held) | Field::Case(held) => {
                held.build(number.cast_unsigned())
            }
            _ => None,
        }
    }

    /// A string of words, or the letter that a byte stands for.
    fn bare_text(&self, value: Attr) -> Option<String> {
        let text = match self {
            Field::String => value.as_str()?.to_owned(),
            _ => char::from(u8::try_from(value.as_i64()?).ok()?).into(),
        };
        let is_word = |word: &str| {
            word.starts_with(|first: char| first.is_ascii_alphabetic())
                && word.bytes().all(is_word_byte)
        };
        let is_bare = text.split(' ').all(is_word);
        is_bare.then_some(text)
    }

    fn element_type(&self) -> Type {
        match *self {
            Field::Integers(width) => Type::integer(width),
            Field::Floats(32) => Type::f32(),
            _ => Type::f64(),
        }
    }
}

fn with_commas<T>(
    items: impl Iterator<Item = T>,
    out: &mut dyn Write,
    mut write: impl FnMut(T, &mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    items.enumerate().try_for_each(|(index, item)| {
        out.write_str(if index > 0 { ", " } else { "" })?;
        write(item, out)
    })
}

fn integer(reader: &mut Reader<'_>, width: u32, signedness: Signedness) -> Result<Attr> {
    let held = Type::integer(width);
    for (word, value) in [("false", 0), ("true", 1)] {
        if reader.scanner.eat_keyword(word) {
            return Ok(Attr::integer(held, value));
        }
    }
    if !matches!(reader.scanner.peek(), b'-' | b'0'..=b'9') {
        let wanted = if width == 1 {
            "`true` or `false`"
        } else {
            "an integer"
        };
        return Err(reader.scanner.expected(wanted));
    }
    let value = reader.attribute_of(Type::integer_with(width, signedness))?;
    Ok(Attr::of_apint(
        held,
        value.as_apint().unwrap_or(ApInt::from_u64(width, 0)),
    ))
}

/// Reads a keyword or a string that the enum knows.
fn case(scanner: &mut Scanner<'_>, held: &EnumAttr) -> Result<u64> {
    let start = scanner.start();
    let is_string = scanner.peek() == b'"';
    let token = if is_string {
        scanner.string()?
    } else {
        scanner.word()
    };
    let text = scanner.unescape(token)?;
    let text = str::from_utf8(&text)
        .ok()
        .filter(|text| is_string || !text.is_empty());
    if let Some(value) = text.and_then(|text| held.definition.value(text)) {
        return Ok(value);
    }
    scanner.position = start;
    let definition = held.definition;
    let cases: Vec<_> = definition.cases.iter().map(|&(text, _)| text).collect();
    let error = scanner.expected(&format!("a case of `{}`", definition.name));
    Err(error.with_help(format!("the cases are `{}`", cases.join("`, `"))))
}

fn is_at_case(scanner: &mut Scanner<'_>, held: &EnumAttr) -> bool {
    let start = scanner.start();
    let word = scanner.word();
    let is_case = |(text, _): &(&str, u64)| {
        !word.is_empty() && text.as_bytes() == scanner.bytes(word.clone())
    };
    let found = held.definition.cases.iter().any(is_case);
    scanner.position = start;
    found || scanner.peek() == b'"'
}

/// Reads what stands between two flags. A comma may also start the next parameter.
fn eat_separator(scanner: &mut Scanner<'_>, held: &EnumAttr) -> bool {
    let Some(flags) = held.definition.flags else {
        return false;
    };
    if flags.separator.contains('|') {
        return scanner.eat(b'|');
    }
    let start = scanner.start();
    if !scanner.eat(b',') {
        return false;
    }
    let next = scanner.start();
    scanner.word();
    let is_flag = scanner.position > next && scanner.peek() != b'=';
    scanner.position = if is_flag { next } else { start };
    is_flag
}

/// Whether the token in `literal` comes next. White space alone always does.
#[inline]
pub fn is_at_literal(scanner: &mut Scanner<'_>, literal: &str) -> bool {
    let token = literal.as_bytes().trim_ascii();
    scanner.peek();
    match (token, scanner.rest().strip_prefix(token)) {
        (_, None) | (b"-", Some([b'>', ..])) | (b"{", Some([b'-', b'#', ..])) => false,
        (&[first, ..], Some(&[next, ..])) => {
            first == b'.' || !(is_word_byte(first) && is_word_byte(next))
        }
        _ => true,
    }
}

/// Reads the token in `literal`, or says that it is missing.
#[inline]
pub fn eat_literal(scanner: &mut Scanner<'_>, literal: &str) -> Result<()> {
    match *literal.as_bytes() {
        [b' '] => Ok(()),
        [byte @ (b',' | b':' | b'(' | b')' | b'[' | b']' | b'<' | b'>')]
        | [byte @ (b',' | b':'), b' ']
        | [b' ', byte @ b':', b' '] => scanner.expect(byte),
        _ if is_at_literal(scanner, literal) => {
            scanner.position += literal.trim_ascii().len();
            Ok(())
        }
        _ => Err(scanner.expected(&quoted(literal.trim_ascii()))),
    }
}

/// Whether a type comes next.
pub fn is_at_type(scanner: &mut Scanner<'_>) -> bool {
    if matches!(scanner.peek(), b'(' | b'!') {
        return true;
    }
    let word = scanner.word();
    scanner.position = word.start;
    match scanner.bytes(word) {
        b"tensor" | b"memref" | b"vector" | b"complex" | b"tuple" | b"index" | b"none" => true,
        [b'i', digits @ ..] | [b's' | b'u', b'i', digits @ ..] => {
            !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        }
        other => str::from_utf8(other).is_ok_and(|name| FloatKind::from_name(name).is_some()),
    }
}
