//! Reads attributes.

use crate::{Attr, AttrKind, DYNAMIC, Name, Type};
use smallvec::SmallVec;

use super::aliases::Symbol;
use super::error::{Result, quoted};
use super::memo::{slot_of, slot_of_short};
use super::reader::Reader;

pub type Entries = SmallVec<[(Name, Attr); 8]>;

impl Reader<'_> {
    /// Appends the entries of an op's dictionary, in order of name. It is not interned as a whole.
    #[inline]
    pub fn outer_dictionary(&mut self, entries: &mut Entries) -> Result<()> {
        let start = self.scanner.start();
        let known = entries.len();
        if self.integer_entries(entries).is_some() {
            return Ok(());
        }
        entries.truncate(known);
        self.scanner.position = start;
        let slot = slot_of(self.scanner.rest(), b'}');
        if let Some((length, known)) =
            slot.and_then(|slot| self.dictionary_memo.get(slot, self.scanner.rest()))
        {
            self.scanner.position += length;
            known.iter().for_each(|&entry| entries.push(entry));
            return Ok(());
        }
        let first = self.nested(Self::open_entries)?;
        let new = self.close_entries(first)?;
        if let Some(slot) = slot {
            let text = self.scanner.bytes(start..self.scanner.position);
            self.dictionary_memo.insert(slot, text, &new);
        }
        new.iter().for_each(|&entry| entries.push(entry));
        Ok(())
    }

    /// Reads a dictionary that has only small integers, as a printer writes it. Such text seldom
    /// repeats, so remembering it would be in vain.
    #[inline]
    fn integer_entries(&mut self, entries: &mut Entries) -> Option<()> {
        self.scanner.eat_adjacent("{").then_some(())?;
        let mut previous = None;
        loop {
            let name = self.key().filter(|&name| previous < Some(name))?;
            entries.push((name, self.small_integer()?));
            previous = Some(name);
            if !self.scanner.eat_adjacent(", ") {
                return self.scanner.eat_adjacent("}").then_some(());
            }
        }
    }

    /// Reads a bare `name = `.
    #[inline]
    fn key(&mut self) -> Option<Name> {
        let start = self.scanner.position;
        let slot = slot_of_short(self.scanner.rest(), b'=')?;
        if let Some((length, &name)) = self.key_memo.get(slot, self.scanner.rest()) {
            self.scanner.position += length;
            return Some(name);
        }
        let word = self.scanner.word();
        (!word.is_empty() && self.scanner.eat_adjacent(" = ")).then_some(())?;
        let name = Name::of_ascii(self.scanner.bytes(word));
        (self.key_memo).insert(
            slot,
            self.scanner.bytes(start..self.scanner.position),
            &name,
        );
        Some(name)
    }

    pub fn attribute(&mut self) -> Result<Attr> {
        let read = match self.scanner.peek() {
            b'"' => return self.string_attribute(),
            b'-' | b'0'..=b'9' => return self.number_attribute(),
            b'@' => return self.symbol_reference(),
            b'#' => Self::dialect_attribute,
            b'[' => Self::array,
            b'{' => Self::dictionary,
            _ => {
                let word = self.scanner.word();
                match self.scanner.bytes(word.clone()) {
                    b"true" => return Ok(Attr::bool(true)),
                    b"false" => return Ok(Attr::bool(false)),
                    b"unit" => return Ok(Attr::unit()),
                    b"dense" => Self::dense_elements,
                    b"array" => Self::dense_array,
                    b"sparse" => Self::sparse_elements,
                    b"dense_resource" => Self::dense_resource,
                    b"affine_map" => Self::affine_map,
                    b"affine_set" => Self::integer_set,
                    b"strided" => Self::strided_layout,
                    b"distinct" => Self::distinct,
                    b"loc" => Self::location_attribute,
                    _ => {
                        self.scanner.position = word.start;
                        return self.type_or("an attribute").map(Attr::of_type);
                    }
                }
            }
        };
        self.nested(read)
    }

    /// Reads an attribute whose `: type`, if it would have one, is left out because it is `ty`.
    pub fn attribute_of(&mut self, ty: Type) -> Result<Attr> {
        let has_type = matches!(self.scanner.peek(), b'"' | b'-' | b'0'..=b'9')
            || [&b"dense"[..], b"sparse"]
                .iter()
                .any(|word| self.scanner.rest().starts_with(word));
        self.given_type = has_type.then_some(ty);
        let attribute = self.attribute();
        self.given_type = None;
        attribute
    }

    /// Reads `: type` if it comes next.
    pub fn type_suffix(&mut self) -> Result<Option<Type>> {
        if self.given_type.is_some() {
            return Ok(self.given_type.take());
        }
        self.scanner.eat(b':').then(|| self.ty()).transpose()
    }

    /// Reads `: type`, and gives its position too.
    pub(super) fn required_type_suffix(&mut self) -> Result<(usize, Type)> {
        if let Some(ty) = self.given_type.take() {
            return Ok((self.scanner.position, ty));
        }
        self.scanner.expect(b':')?;
        Ok((self.scanner.start(), self.ty()?))
    }

    /// Reads `@name`.
    pub fn symbol_name(&mut self) -> Result<Name> {
        self.scanner.expect(b'@')?;
        self.name("a symbol's name")
    }

    fn string_attribute(&mut self) -> Result<Attr> {
        let token = self.scanner.string()?;
        let ty = self
            .nested(Self::type_suffix)?
            .filter(|&ty| ty != Type::none());
        Ok(Attr::new(AttrKind::String {
            bytes: (&*self.scanner.unescape(token)?).into(),
            ty,
        }))
    }

    fn symbol_reference(&mut self) -> Result<Attr> {
        let root = self.symbol_name()?;
        let mut nested = Vec::new();
        while self.scanner.eat_text("::") {
            nested.push(self.symbol_name()?);
        }
        Ok(Attr::new(AttrKind::SymbolRef {
            root,
            nested: &nested,
        }))
    }

    fn dialect_attribute(&mut self) -> Result<Attr> {
        match self.symbol(b'#')? {
            Symbol::Alias(attribute) => Ok(attribute),
            Symbol::Dialect(dialect, body) => {
                let ty = self.type_suffix()?;
                self.dialect_value(b'#', dialect, body, |body| {
                    Attr::new(AttrKind::Dialect { dialect, body, ty })
                })
            }
        }
    }

    fn array(&mut self) -> Result<Attr> {
        Ok(Attr::array(&self.collect::<_, SmallVec<[Attr; 8]>>(
            b'[',
            b']',
            Self::attribute,
        )?))
    }

    fn dictionary(&mut self) -> Result<Attr> {
        let first = self.open_entries()?;
        Ok(Attr::dictionary(&self.close_entries(first)?))
    }

    /// Reads `{entries}` onto the open ones, and says where they start.
    fn open_entries(&mut self) -> Result<usize> {
        let first = self.open_entries.len();
        self.list(b'{', b'}', |this| {
            let start = this.scanner.start();
            let name = this.entry_name(start)?;
            let value = match this.scanner.eat(b'=') {
                true => this.attribute()?,
                false => Attr::unit(),
            };
            this.open_entries.push((name, value, start));
            Ok(())
        })?;
        Ok(first)
    }

    fn entry_name(&mut self, start: usize) -> Result<Name> {
        let name = self.name("an attribute's name")?;
        if name.as_str().is_empty() {
            return Err(self
                .scanner
                .error_at(start, "an attribute's name cannot be empty"));
        }
        Ok(name)
    }

    /// Takes the open entries from `first` on, in order of name.
    fn close_entries(&mut self, first: usize) -> Result<Entries> {
        let entries = &mut self.open_entries[first..];
        entries.sort_by_key(|entry| entry.0);
        if let Some(&[_, (name, _, start)]) = entries.array_windows().find(|[a, b]| a.0 == b.0) {
            let message = format!("the attribute {} is given twice", quoted(name));
            return Err(self.scanner.error_at(start, message));
        }
        let entries = self.open_entries.drain(first..);
        Ok(entries.map(|(name, value, _)| (name, value)).collect())
    }

    fn dense_resource(&mut self) -> Result<Attr> {
        let key = self.angled(|this| this.name("a resource's key"))?;
        let (_, ty) = self.required_type_suffix()?;
        Ok(Attr::new(AttrKind::DenseResource { ty, key }))
    }

    fn strided_layout(&mut self) -> Result<Attr> {
        self.angled(|this| {
            let strides: Vec<i64> = this.collect(b'[', b']', Self::stride)?;
            let mut offset = 0;
            if this.scanner.eat(b',') {
                this.scanner.expect_text("offset")?;
                this.scanner.expect(b':')?;
                offset = this.stride()?;
            }
            Ok(Attr::new(AttrKind::Strided {
                strides: &strides,
                offset,
            }))
        })
    }

    fn stride(&mut self) -> Result<i64> {
        if self.scanner.eat(b'?') {
            return Ok(DYNAMIC);
        }
        let sign = if self.scanner.eat(b'-') { -1 } else { 1 };
        Ok(sign * self.scanner.decimal::<i64>()?)
    }

    fn distinct(&mut self) -> Result<Attr> {
        self.scanner.expect(b'[')?;
        let id = self.scanner.decimal()?;
        self.scanner.expect(b']')?;
        let referenced = self.angled(|this| match this.scanner.peek() {
            b'>' => Ok(Attr::unit()),
            _ => this.attribute(),
        })?;
        Ok(Attr::new(AttrKind::Distinct { id, referenced }))
    }
}
