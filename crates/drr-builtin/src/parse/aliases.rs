//! Alias definitions, and the `#name` and `!name` symbols that may refer to them.
//!
//! A use of an alias reads as its value. The output keeps the aliases that MLIR would make itself,
//! those whose text is long, and those that the text inside a dialect's type or attribute mentions.

use std::fmt::Write;

use crate::dialect_body::string_length;
use crate::{Aliases, Attr, AttrKind, Name, TextWriter, Type, TypeKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::error::{LimitedText, ParseError, Result, quoted};
use super::locations::is_location;
use super::reader::Reader;
use super::scanner::{Token, is_name_byte};
use crate::limits;

/// An alias for more text than this is printed by name, so that output stays in step with input.
const LONGEST_INLINED_TEXT: usize = 256;
/// Inside a dialect's text, an alias for more text than this stands for itself. Debug information
/// nests aliases so that its whole text would be exponential in the input.
const LONGEST_EXPANDED_TEXT: usize = 1024;

pub enum Symbol {
    /// The value of an alias. A type is wrapped in an attribute.
    Alias(Attr),
    /// A dialect's name and the body of its type or attribute.
    Dialect(Name, Token),
}

struct Definition {
    name: Name,
    value: Attr,
    depth: usize,
    /// The length of the value's text with all aliases expanded.
    length: usize,
    is_kept: bool,
}

#[derive(Default)]
pub struct AliasTable {
    definitions: Vec<Definition>,
    by_name: FxHashMap<Name, usize>,
    /// The aliases to print in place of their values.
    pub printed: Aliases,
    /// The dialect attributes and wrapped types that the input has spelled so far.
    spelled: FxHashSet<Attr>,
    /// Aliases used as locations before their definition, with the offset of the use.
    awaited_locations: Vec<(Name, u32)>,
    /// The depth and the expanded length of the definition being read.
    deepest: usize,
    expansion: usize,
}

impl AliasTable {
    #[inline]
    pub fn note_depth(&mut self, depth: usize) {
        self.deepest = self.deepest.max(depth);
    }

    pub fn require_location(&mut self, alias: &str, offset: u32) {
        self.awaited_locations.push((Name::new(alias), offset));
    }

    /// The definitions to print, in order, and the aliases to print in place of values.
    pub fn finish(self) -> Result<(Vec<(Name, Attr)>, Aliases)> {
        for &(name, offset) in &self.awaited_locations {
            let value = self
                .by_name
                .get(&name)
                .map(|&index| self.definitions[index].value);
            if !value.is_some_and(is_location) {
                return Err(ParseError::new(
                    offset,
                    format!("{} is not defined as a location", quoted(name)),
                ));
            }
        }
        let kept = self
            .definitions
            .into_iter()
            .filter(|definition| definition.is_kept);
        Ok((
            kept.map(|definition| (definition.name, definition.value))
                .collect(),
            self.printed,
        ))
    }

    /// `body` with the aliases in it replaced by their values, if there are any. They are kept, since
    /// it is printed as it was written.
    fn expand_mentioned(&mut self, body: &str) -> Option<String> {
        let (mut expanded, mut copied, mut position) = (String::new(), 0, 0);
        while let Some(skipped) = memchr::memchr3(b'#', b'!', b'"', &body.as_bytes()[position..]) {
            let start = position + skipped;
            let rest = &body.as_bytes()[start..];
            if rest[0] == b'"' {
                position = start + string_length(rest).unwrap_or(rest.len());
                continue;
            }
            position = start
                + 1
                + rest[1..]
                    .iter()
                    .take_while(|&&byte| is_name_byte(byte))
                    .count();
            let Some(&index) = self.by_name.get(&Name::new(&body[start..position])) else {
                continue;
            };
            let definition = &mut self.definitions[index];
            definition.is_kept = true;
            let mut text = LimitedText::new(LONGEST_EXPANDED_TEXT);
            if !body[position..].starts_with('<') && write!(text, "{}", definition.value).is_ok() {
                expanded.extend([&body[copied..start], &text.text]);
                copied = position;
            }
        }
        (copied > 0).then(|| expanded + &body[copied..])
    }
}

impl AliasTable {
    /// The value that `make` gives for a dialect's body. Its spacing and its aliases do not tell it from
    /// others, and the first spelling is the one to print. The number is the length of a new one's text.
    fn spell(&mut self, written: &str, make: impl FnOnce(&str) -> Attr) -> (Attr, usize) {
        let expanded = (!self.definitions.is_empty())
            .then(|| self.expand_mentioned(written))
            .flatten();
        let value = make(expanded.as_deref().unwrap_or(written));
        if !self.spelled.insert(value) {
            return (value, 0);
        }
        let stored = stored_body(value);
        if stored != written {
            self.printed.spellings.insert(value, written.into());
        }
        (value, stored.len())
    }
}

fn stored_body(value: Attr) -> &'static str {
    match (value.kind(), value.as_type().map(Type::kind)) {
        (AttrKind::Dialect { body, .. }, _) | (_, Some(&TypeKind::Dialect { body, .. })) => body,
        _ => "",
    }
}

impl Reader<'_> {
    /// Reads `#name = attribute` or `!name = type`.
    pub fn alias_definition(&mut self, sigil: u8) -> Result<()> {
        let token = self.scanner.sigil_name(sigil)?;
        let start = token.start - 1;
        let name = Name::new(&self.scanner.lossy(start..token.end));
        if name.as_str().contains('.') {
            return Err(self
                .scanner
                .error_at(start, "an alias cannot have a `.` in its name"));
        }
        if self.aliases.by_name.contains_key(&name) {
            return Err(self.scanner.error_at(
                start,
                format!("the alias {} is defined twice", quoted(name)),
            ));
        }
        self.scanner.expect(b'=')?;
        (self.aliases.deepest, self.aliases.expansion) = (0, 0);
        let value = if sigil == b'!' {
            Attr::of_type(self.ty()?)
        } else {
            self.attribute()?
        };
        let aliases = &mut self.aliases;
        if aliases.expansion > limits::ALIAS_EXPANSION_BYTES
            && !matches!(value.kind(), AttrKind::Location(_))
        {
            let offset = self.scanner.offset_of(start);
            return Err(ParseError::past_limit(
                offset,
                "the expansion of this alias",
                "64 MiB",
            ));
        }
        let mut definition = Definition {
            name,
            value,
            depth: 0,
            length: self.scanner.position - token.end,
            is_kept: true,
        };
        match value.kind() {
            // A location holds the aliases in it by name, so a chain of them is not deep.
            AttrKind::Location(_) => {}
            kind => {
                definition.depth = aliases.deepest;
                definition.length += aliases.expansion;
                definition.is_kept = is_long(value, &aliases.printed)
                    || matches!(
                        kind,
                        AttrKind::AffineMap(_) | AttrKind::IntegerSet(_) | AttrKind::Dialect { .. }
                    );
            }
        }
        if definition.is_kept {
            aliases.printed.add(name, value);
        }
        aliases.by_name.insert(name, aliases.definitions.len());
        aliases.definitions.push(definition);
        Ok(())
    }

    /// Runs `read` for a value that each op gets a copy of, so that its aliases are expanded.
    pub fn expanded<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = self.scanner.start();
        self.aliases.expansion = 0;
        let value = read(self)?;
        self.imply_bytes(
            self.aliases.expansion.saturating_sub(LONGEST_INLINED_TEXT),
            start,
        )?;
        Ok(value)
    }

    /// Reads `#alias`, `#dialect.name<…>` or `#dialect<…>`, or the same after `!`.
    pub fn symbol(&mut self, sigil: u8) -> Result<Symbol> {
        let name = self.scanner.sigil_name(sigil)?;
        let dot =
            memchr::memchr(b'.', self.scanner.bytes(name.clone())).map(|dot| name.start + dot);
        let group = (self.scanner.adjacent() == b'<')
            .then(|| self.scanner.group())
            .transpose()?;
        let body = match (dot, group) {
            (Some(dot), _) => dot + 1..self.scanner.position,
            (None, Some(group)) => group.start + 1..group.end - 1,
            (None, None) => return self.alias_use(name.start - 1..name.end).map(Symbol::Alias),
        };
        let dialect = self.scanner.lossy(name.start..dot.unwrap_or(name.end));
        if dialect.is_empty() || dialect.contains('-') {
            return Err(self
                .scanner
                .error_at(name.start, "expected the name of a dialect"));
        }
        Ok(Symbol::Dialect(Name::new(&dialect), body))
    }

    /// The attribute or wrapped type that `make` gives for a dialect's `body`. If the syntax of that is
    /// known, all its spellings give one value.
    pub(super) fn dialect_value(
        &mut self,
        sigil: u8,
        dialect: Name,
        body: Token,
        make: impl FnOnce(&str) -> Attr,
    ) -> Result<Attr> {
        let known =
            (self.known_dialects).and_then(|known| known.read(self, sigil, dialect, body.clone()));
        match known.transpose()? {
            Some(value) if sigil == b'!' => Ok(value),
            // The attribute may have a type as well.
            Some(value) => Ok(make(stored_body(value))),
            None => {
                let written = self.scanner.verbatim(body.clone())?;
                let (value, stored) = self.aliases.spell(&written, make);
                self.imply_body(stored, body).map(|()| value)
            }
        }
    }

    /// The value that `make` gives for the body `text`, which the input has in another form at `source`.
    pub fn spelled_value(
        &mut self,
        text: &str,
        source: Token,
        make: impl FnOnce(&str) -> Attr,
    ) -> Result<Attr> {
        let (value, stored) = self.aliases.spell(text, make);
        self.imply_body(stored, source).map(|()| value)
    }

    fn imply_body(&mut self, stored: usize, source: Token) -> Result<()> {
        self.imply_bytes(
            stored.saturating_sub(source.len() + LONGEST_INLINED_TEXT),
            source.start,
        )
    }

    fn alias_use(&mut self, token: Token) -> Result<Attr> {
        let name = Name::new(&self.scanner.lossy(token.clone()));
        let Some(&index) = self.aliases.by_name.get(&name) else {
            let message = format!("the alias {} is not defined", quoted(name));
            return Err(self.scanner.error_at(token.start, message));
        };
        let Definition {
            value,
            depth,
            length,
            ..
        } = self.aliases.definitions[index];
        self.aliases.expansion = self.aliases.expansion.saturating_add(length);
        self.reach_depth(self.depth + depth)?;
        Ok(value)
    }
}

/// This goes by the printed text, so that the input's spacing makes no difference.
fn is_long(value: Attr, aliases: &Aliases) -> bool {
    TextWriter::new(&mut LimitedText::new(LONGEST_INLINED_TEXT), aliases)
        .attribute(value)
        .is_err()
}
