//! Finds the syntax of a dialect's type or attribute by its name: a format, or else a hook.

use drr_builtin::dialect_body::group_length;
use drr_builtin::parse::error::Result;
use drr_builtin::parse::reader::{KnownDialects, Reader};
use drr_builtin::parse::scanner::{Scanner, Token, is_name_byte};
use rustc_hash::FxHashMap;

use super::definition::{dialect_value, in_words};
use super::{DefinitionFormat, ParameterHook, ParameterParser};
use crate::{Attr, AttrOrTypeDef, DialectTable, Name};

/// The sigil, the dialect and the mnemonic.
type Key<'a> = (u8, Name, &'a [u8]);

/// The types and attributes whose syntax is known, by which a reader gives all spellings of a value
/// one handle.
#[derive(Clone, Debug, Default)]
pub struct Definitions(FxHashMap<Key<'static>, Syntax>);

#[derive(Clone, Copy, Debug)]
enum Syntax {
    Format(&'static AttrOrTypeDef, &'static DefinitionFormat),
    Hook(&'static str, ParameterHook),
}

impl Definitions {
    /// Adds the formats of `table`, in place of any with the same name.
    pub fn add(&mut self, table: &'static DialectTable) {
        for &it in table.types.iter().chain(table.attributes) {
            // A definition may only name its values, and leave their parameters to the dialect's own parser.
            if let Some(format) = it.format.as_ref().filter(|it| !it.steps.is_empty()) {
                self.0.insert(key(it), Syntax::Format(it, format));
            }
        }
    }

    /// Adds the hook of `dialect.mnemonic` after `sigil`. A format stays, since snippets build by it.
    pub fn add_hook(&mut self, sigil: u8, name: &str, hook: ParameterHook) {
        let name = Name::new(name).as_str();
        let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
        let key = (sigil, Name::new(dialect), mnemonic.as_bytes());
        if !matches!(self.0.get(&key), Some(Syntax::Format(..))) {
            self.0.insert(key, Syntax::Hook(mnemonic, hook));
        }
    }

    /// Whether a hook reads the values of `definition`.
    pub fn has_hook(&self, definition: &AttrOrTypeDef) -> bool {
        matches!(self.get(key(definition)), Some(Syntax::Hook(..)))
    }

    fn get(&self, key: Key<'_>) -> Option<Syntax> {
        let known: &FxHashMap<Key<'_>, _> = &self.0;
        known.get(&key).copied()
    }
}

fn key(definition: &AttrOrTypeDef) -> Key<'static> {
    let dialect = Name::new(definition.dialect);
    (definition.sigil(), dialect, definition.mnemonic.as_bytes())
}

impl Syntax {
    /// Reads what follows the mnemonic.
    fn read(self, reader: &mut Reader<'_>, sigil: u8, dialect: Name) -> Result<Attr> {
        let (mnemonic, hook) = match self {
            Syntax::Format(definition, format) => {
                return reader.nested(|it| definition.read(format, it));
            }
            Syntax::Hook(mnemonic, hook) => (mnemonic, hook),
        };
        let start = reader.scanner.start();
        let text = reader.nested(|reader| hook(&mut ParameterParser { reader }))?;
        let joins_mnemonic = text.bytes().next().is_some_and(is_name_byte);
        let body = [mnemonic, if joins_mnemonic { " " } else { "" }, &text].concat();
        let enclosed = format!("({body})");
        if group_length(enclosed.as_bytes()) != Ok(enclosed.len()) {
            let name = in_words(sigil, dialect.as_str(), mnemonic);
            let message = format!("the hook of {name} gave brackets or quotes that do not pair up");
            return Err(reader.scanner.error_at(start, message));
        }
        let source = start..reader.scanner.position.max(start);
        reader.spelled_value(&body, source, |body| dialect_value(sigil, dialect, body))
    }

    fn in_words(self, sigil: u8, dialect: Name) -> String {
        let (Syntax::Format(&AttrOrTypeDef { mnemonic, .. }, _) | Syntax::Hook(mnemonic, _)) = self;
        in_words(sigil, dialect.as_str(), mnemonic)
    }
}

impl KnownDialects for Definitions {
    fn read(
        &self,
        reader: &mut Reader<'_>,
        sigil: u8,
        dialect: Name,
        body: Token,
    ) -> Option<Result<Attr>> {
        let text = reader.scanner.bytes(body.clone());
        let space = text.len() - text.trim_ascii_start().len();
        let length = text[space..]
            .iter()
            .take_while(|&&it| is_name_byte(it))
            .count();
        let syntax = self.get((sigil, dialect, &text[space..][..length]))?;
        let rest = body.start + space + length;
        if rest == body.end {
            // The text after the value is not part of it, though the syntax might take it.
            let mut nothing = &b""[..];
            let value = syntax.read(
                &mut Reader::new(Scanner::new(&mut nothing, 0)),
                sigil,
                dialect,
            );
            let message = || format!("{} needs its parameters", syntax.in_words(sigil, dialect));
            return Some(value.map_err(|_| reader.scanner.error_at(body.start, message())));
        }
        let after = std::mem::replace(&mut reader.scanner.position, rest);
        let value = syntax.read(reader, sigil, dialect);
        let scanner = &mut reader.scanner;
        if value.is_ok() && scanner.position != body.end && scanner.start() < body.end {
            let end = format!("the end of {}", syntax.in_words(sigil, dialect));
            return Some(Err(scanner.expected(&end)));
        }
        scanner.position = after;
        Some(value)
    }

    fn read_stripped(
        &self,
        reader: &mut Reader<'_>,
        sigil: u8,
        dialect: Name,
        mnemonic: &str,
    ) -> Option<Result<Attr>> {
        let syntax = self.get((sigil, dialect, mnemonic.as_bytes()))?;
        Some(syntax.read(reader, sigil, dialect))
    }
}
