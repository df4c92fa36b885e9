//! The state for reading types, attributes and locations. Its methods are in the files named after
//! what they read.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Attr, Name, Type};

use super::aliases::AliasTable;
use super::attributes::Entries;
use super::error::{ParseError, Result};
use super::memo::Memo;
use super::scanner::{Scanner, Token};
use crate::limits;

/// The parameters of a dialect's type or attribute.
pub type Parameters = SmallVec<[Option<Attr>; 4]>;

/// Knows the syntax inside some dialects' types and attributes.
pub trait KnownDialects {
    /// The attribute or wrapped type that `body` spells after `sigil`, if its syntax is known. The
    /// reader stays where it is.
    fn read(
        &self,
        reader: &mut Reader<'_>,
        sigil: u8,
        dialect: Name,
        body: Token,
    ) -> Option<Result<Attr>>;

    /// Reads such a value from where its mnemonic would end, if its syntax is known.
    fn read_stripped(
        &self,
        reader: &mut Reader<'_>,
        sigil: u8,
        dialect: Name,
        mnemonic: &str,
    ) -> Option<Result<Attr>>;
}

pub struct Reader<'a> {
    pub known_dialects: Option<&'a dyn KnownDialects>,
    /// The values that their definitions have made, by the definition's address and the parameters.
    pub defined_values: FxHashMap<(usize, Parameters), Attr>,
    pub scanner: Scanner<'a>,
    pub aliases: AliasTable,
    pub type_memo: Memo<Type>,
    pub dictionary_memo: Memo<Entries>,
    pub(super) key_memo: Memo<Name>,
    /// How each type, by its index, was first written as the type of an operand.
    pub spellings: Vec<Box<[u8]>>,
    /// The entries of the dictionaries being read, with their positions. On the call stack they
    /// would make deep nesting overflow it.
    pub(super) open_entries: Vec<(Name, Attr, usize)>,
    /// The type of the attribute that is being read, if its text leaves that out.
    pub(super) given_type: Option<Type>,
    pub depth: usize,
    implied_bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(scanner: Scanner<'a>) -> Self {
        Self {
            known_dialects: None,
            defined_values: FxHashMap::default(),
            scanner,
            aliases: AliasTable::default(),
            type_memo: Memo::default(),
            dictionary_memo: Memo::default(),
            key_memo: Memo::default(),
            spellings: Vec::new(),
            open_entries: Vec::new(),
            given_type: None,
            depth: 0,
            implied_bytes: 0,
        }
    }

    /// Runs `read` one level deeper. All recursion passes through here.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach_depth(self.depth + 1)?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub fn reach_depth(&mut self, depth: usize) -> Result<()> {
        if depth > limits::ATTRIBUTE_DEPTH {
            let what = "the nesting of types and attributes";
            return Err(ParseError::past_limit(
                self.scanner.offset(),
                what,
                limits::ATTRIBUTE_DEPTH,
            ));
        }
        self.aliases.note_depth(depth);
        Ok(())
    }

    /// Accounts for storage that the text at `position` needs, however short it is.
    pub fn imply_bytes(&mut self, bytes: usize, position: usize) -> Result<()> {
        self.implied_bytes = self.implied_bytes.saturating_add(bytes);
        if self.implied_bytes > limits::IMPLIED_BYTES {
            let what = "the storage for wide integers and expanded aliases";
            return Err(ParseError::past_limit(
                self.scanner.offset_of(position),
                what,
                "64 MiB",
            ));
        }
        Ok(())
    }

    /// Reads `open item, item close`.
    #[inline]
    pub fn list(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut has_more = self.scanner.has_items(open, close)?;
        while has_more {
            item(self)?;
            has_more = self.scanner.has_more(close)?;
        }
        Ok(())
    }

    /// Reads `open item, item close` into a collection.
    pub fn collect<T, C: Default + Extend<T>>(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        let mut items = C::default();
        self.list(open, close, |this| {
            item(this).map(|item| items.extend([item]))
        })?;
        Ok(items)
    }

    /// Reads `<item>`.
    pub fn angled<T>(&mut self, item: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scanner.expect(b'<')?;
        let item = item(self)?;
        self.scanner.expect(b'>')?;
        Ok(item)
    }

    /// Reads a bare identifier or a string. `what` names it in an error.
    #[inline]
    pub fn name(&mut self, what: &str) -> Result<Name> {
        if self.scanner.peek() != b'"' {
            let word = self.scanner.word();
            let name = (!word.is_empty()).then(|| Name::of_ascii(self.scanner.bytes(word)));
            return name.ok_or_else(|| self.scanner.expected(what));
        }
        let token = self.scanner.string()?;
        let bytes = self.scanner.unescape(token.clone())?;
        Ok(Name::new(self.scanner.utf8(&bytes, token.start)?))
    }
}
