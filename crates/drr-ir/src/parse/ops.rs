//! Reads a file's top level, and ops in the generic form.

use std::fmt::Write;

use drr_builtin::parse::memo::{Memo, slot_of_short};
use drr_builtin::parse::reader::Reader;
use drr_builtin::parse::scanner::Scanner;
use drr_runtime::{Attr, Ir, Name, TextWriter};
use smallvec::SmallVec;

use super::regions::Labels;
use super::scope::{Operand, Scope};
use super::signature::Signatures;
use super::slots::Slot;
use crate::document::LocationTable;
use crate::source::BYTE_ORDER_MARK;
use crate::syntax::{Entries, Entry, OPAQUE_PROPERTIES, Operands, Registry, Result, Types};
use crate::{Block, Body, Document, Location, Op, OpParts, ParseError, Region, SourceText, Value};

pub(super) const CONVERSION_HELP: &str = "convert the file with `mlir-opt --mlir-print-op-generic`, or give that flag to a tool that has its dialects, such as `tf-opt`";

/// Reads MLIR text. A hook calls it for each piece of an op's syntax.
pub struct Parser<'a> {
    pub(crate) reader: Reader<'a>,
    pub(crate) registry: &'a Registry,
    /// The innermost op that is being read in its custom syntax.
    pub(crate) entry: &'a Entry,
    /// The body that ops are added to: the top one, or that of the function being read.
    pub(super) body: Body,
    pub(super) is_in_function: bool,
    pub(super) scope: Scope,
    pub(super) labels: Labels,
    pub(super) region_depth: usize,
    pub(super) early_use: Option<ParseError>,
    op_names: Memo<(Name, Option<&'a Entry>)>,
    pub(super) signatures: Signatures,
    locations: LocationTable,
    /// The source, if ops without a location get their place in it.
    located_in: Option<&'a SourceText<'a>>,
}

/// An op that is being read.
#[derive(Debug)]
pub struct Draft {
    /// The operands, in the order of their declaration.
    pub operands: SmallVec<[Value; 8]>,
    /// The type of each result.
    pub result_types: Types,
    /// The inherent attributes.
    pub properties: Entries,
    /// The dictionary. Inherent attributes in it become properties when the op has been read.
    pub attributes: Entries,
    /// The blocks that the op may branch to.
    pub successors: Vec<Block>,
    /// The regions, in the order of their declaration.
    pub regions: Vec<Region>,
    /// The location that the op has if no `loc(…)` follows it.
    pub location: Option<Location>,
    /// Where the op's name is, for [`Parser::error`].
    pub offset: u32,
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        scanner: Scanner<'a>,
        registry: &'a Registry,
        located_in: Option<&'a SourceText<'a>>,
    ) -> Self {
        let mut reader = Reader::new(scanner);
        reader.known_dialects = Some(&registry.formats.definitions);
        Self {
            reader,
            registry,
            entry: registry.module(),
            body: Body::new(),
            is_in_function: false,
            scope: Scope::new(),
            labels: Labels::default(),
            region_depth: 0,
            early_use: None,
            op_names: Memo::default(),
            signatures: Memo::default(),
            locations: LocationTable::default(),
            located_in,
        }
    }

    pub(super) fn document(mut self) -> Result<Document> {
        let made = drr_builtin::Scope::open();
        let metadata = self.top_level();
        if let Some(failure) = self.reader.scanner.failure {
            return Err(failure);
        }
        let metadata = metadata?;
        let (alias_definitions, aliases) = self.reader.aliases.finish()?;
        Ok(Document {
            body: self.body,
            alias_definitions,
            aliases,
            locations: self.locations,
            metadata,
            early_use: self.early_use,
            _attributes_read: made.into_lease(),
        })
    }

    /// Returns the metadata sections.
    fn top_level(&mut self) -> Result<Vec<String>> {
        let scanner = &mut self.reader.scanner;
        scanner.eat_text(BYTE_ORDER_MARK);
        if scanner.rest().starts_with(b"ML\xEFR") {
            let error = ParseError::new(
                scanner.offset(),
                "this is MLIR bytecode, and only MLIR text can be read",
            );
            return Err(error.with_help(CONVERSION_HELP));
        }
        let block = self.body.add_block();
        self.body.append_block(self.body.root(), block);
        let mut metadata = Vec::new();
        while !self.reader.scanner.is_at_end() {
            self.reader.scanner.release();
            match self.reader.scanner.peek() {
                sigil @ (b'#' | b'!') => self.reader.alias_definition(sigil)?,
                b'{' => metadata.push(self.metadata()?),
                _ => self.op(block)?,
            }
        }
        self.labels.finish()?;
        self.scope.finish()?;
        Ok(metadata)
    }

    fn metadata(&mut self) -> Result<String> {
        let scanner = &mut self.reader.scanner;
        let start = scanner.start();
        if !scanner.eat_text("{-#") {
            return Err(scanner.expected("an op"));
        }
        scanner.skip_to(b'#')?;
        scanner.expect_text("#-}")?;
        Ok(scanner.verbatim(start..scanner.position)?.into_owned())
    }

    /// Reads an op, and adds it to `block`.
    pub(super) fn op(&mut self, block: Block) -> Result<()> {
        let mut results = Operands::new();
        if self.reader.scanner.peek() == b'%' {
            self.result_names(&mut results)?;
        }
        let offset = self.reader.scanner.offset();
        let mut draft = Draft::new(offset);
        let (name, entry) = match self.reader.scanner.peek() {
            b'"' => self.generic_op(&mut draft)?,
            _ => {
                let entry = self.custom_op(&mut draft)?;
                (entry.name, Some(entry))
            }
        };
        if let Some(entry) = entry {
            draft.settle_attributes(entry)?;
        }
        self.finish_op(block, name, &draft, &results)
    }

    /// Reads the location of an op, and adds the op to `block`.
    #[inline]
    fn finish_op(
        &mut self,
        block: Block,
        name: Name,
        draft: &Draft,
        results: &[Operand],
    ) -> Result<()> {
        let offset = draft.offset;
        let parts = OpParts {
            name,
            operands: &draft.operands,
            result_types: &draft.result_types,
            properties: &draft.properties,
            attributes: &draft.attributes,
            successors: &draft.successors,
            regions: &draft.regions,
            location: match draft.location {
                Some(location) if !self.is_at("loc") => location,
                _ => self.location(offset)?,
            },
            position: Some(offset),
        };
        self.add_op(block, &parts, results)
    }

    #[inline]
    fn add_op(&mut self, block: Block, parts: &OpParts<'_>, results: &[Operand]) -> Result<()> {
        let named: u64 = results.iter().map(|result| u64::from(result.number)).sum();
        let count = parts.result_types.len();
        if let Some(first) = results.first().filter(|_| named != count as u64) {
            let message =
                format!("the number of results is {named} here, but {count} in the op's type");
            return Err(ParseError::new(first.offset, message));
        }
        let op = self.append(block, parts)?;
        let mut index = 0;
        for &result in results {
            let first = self.body.result(op, index);
            self.scope.define(&mut self.body, result, first)?;
            index += result.number as usize;
        }
        Ok(())
    }

    /// Adds an op that the text implies to the end of `block`.
    #[inline]
    pub fn append(&mut self, block: Block, parts: &OpParts<'_>) -> Result<Op> {
        self.body.append_op(block, parts).ok_or_else(|| {
            let offset = parts.position.unwrap_or_default();
            ParseError::past_limit(offset, "the number of attributes", Body::MAX_ATTRIBUTES)
        })
    }

    /// Reads `%a, %b:2 =`.
    #[inline]
    fn result_names(&mut self, results: &mut Operands) -> Result<()> {
        loop {
            let mut result = self.value_name()?;
            if self.reader.scanner.eat_adjacent(" = ") {
                results.push(result);
                return Ok(());
            }
            if self.reader.scanner.eat(b':') {
                result.number = self.reader.scanner.decimal()?;
                if result.number == 0 {
                    return Err(ParseError::new(
                        result.offset,
                        "a name must stand for at least one result",
                    ));
                }
            }
            results.push(result);
            if !self.reader.scanner.has_more(b'=')? {
                return Ok(());
            }
        }
    }

    /// Reads `%name`, as the name of one value.
    #[inline(always)]
    pub(crate) fn value_name(&mut self) -> Result<Operand> {
        let scanner = &mut self.reader.scanner;
        let offset = scanner.offset();
        let slot = match Slot::numbered(scanner.rest()) {
            Some((slot, length)) => {
                scanner.position += length;
                slot
            }
            None => self.named_slot()?,
        };
        Ok(Operand {
            slot,
            number: 1,
            offset,
        })
    }

    #[inline(never)]
    fn named_slot(&mut self) -> Result<Slot> {
        let name = self.reader.scanner.sigil_name(b'%')?;
        Ok(self.scope.named_slot(self.reader.scanner.bytes(name)))
    }

    /// Reads `%name` or `%name#1`.
    #[inline(always)]
    pub fn operand(&mut self) -> Result<Operand> {
        let name = self.value_name()?;
        let scanner = &mut self.reader.scanner;
        let number = if scanner.eat(b'#') {
            scanner.decimal()?
        } else {
            0
        };
        Ok(Operand { number, ..name })
    }

    /// Reads `(%a, %b)`.
    #[inline]
    fn operand_list(&mut self, operands: &mut Operands) -> Result<()> {
        let mut has_more = self.reader.scanner.has_items(b'(', b')')?;
        while has_more {
            operands.push(self.operand()?);
            let scanner = &mut self.reader.scanner;
            has_more = scanner.eat_adjacent(", ") || scanner.has_more(b')')?;
        }
        Ok(())
    }

    #[inline]
    fn generic_op(&mut self, draft: &mut Draft) -> Result<(Name, Option<&'a Entry>)> {
        let (name, entry) = self.quoted_op_name()?;
        let mut operands = Operands::new();
        self.operand_list(&mut operands)?;
        if self.reader.scanner.peek() != b':' {
            self.optional_parts(entry, draft)?;
        }
        self.likely_signature(&operands, draft)?;
        Ok((name, entry))
    }

    /// Reads `[successors] <properties> (regions) {attributes}`.
    #[inline(never)]
    fn optional_parts(&mut self, entry: Option<&Entry>, draft: &mut Draft) -> Result<()> {
        if self.reader.scanner.peek() == b'[' {
            draft.successors = self.successors()?;
        }
        if self.reader.scanner.peek() == b'<' {
            self.properties(&mut draft.properties)?;
        }
        if self.reader.scanner.eat(b'(') {
            loop {
                draft.regions.push(self.generic_region(entry)?);
                if !self.reader.scanner.has_more(b')')? {
                    break;
                }
            }
        }
        self.attr_dict(&mut draft.attributes)
    }

    #[inline]
    fn quoted_op_name(&mut self) -> Result<(Name, Option<&'a Entry>)> {
        let scanner = &mut self.reader.scanner;
        let start = scanner.position;
        let slot = slot_of_short(&scanner.rest()[1..], b'"');
        if let Some((length, &known)) =
            slot.and_then(|slot| self.op_names.get(slot, scanner.rest()))
        {
            scanner.position += length;
            return Ok(known);
        }
        let name = self.reader.name("an op's name")?;
        let scanner = &self.reader.scanner;
        if name.as_str().is_empty() {
            return Err(scanner.error_at(start, "an op's name cannot be empty"));
        }
        let entry = self.registry.entry(name);
        let known = (name, entry.filter(|entry| entry.has_syntax()));
        if let Some(slot) = slot {
            self.op_names
                .insert(slot, scanner.bytes(start..scanner.position), &known);
        }
        Ok(known)
    }

    #[inline]
    fn properties(&mut self, properties: &mut Entries) -> Result<()> {
        let whole = self.reader.angled(|reader| match reader.scanner.peek() {
            b'{' => reader.outer_dictionary(properties).map(|()| None),
            _ => reader.expanded(Reader::attribute).map(Some),
        })?;
        if let Some(entries) = whole.and_then(Attr::as_dictionary) {
            properties.extend_from_slice(&entries);
        }
        if properties.is_empty() {
            properties.push((
                OPAQUE_PROPERTIES.get(),
                whole.unwrap_or_else(|| Attr::dictionary(&[])),
            ));
        }
        Ok(())
    }

    /// Reads `loc(…)` if it comes next. It belongs to the op or argument at `offset`.
    #[inline(always)]
    pub(crate) fn location(&mut self, offset: u32) -> Result<Location> {
        if self.reader.scanner.peek() == b'l' && self.reader.scanner.eat_keyword("loc") {
            return self.written_location();
        }
        Ok(self.unwritten_location(offset))
    }

    #[inline(never)]
    fn written_location(&mut self) -> Result<Location> {
        self.reader.trailing_location(&mut self.locations.text)?;
        Ok(self.locations.finish_location())
    }

    #[inline(always)]
    pub(super) fn unwritten_location(&mut self, offset: u32) -> Location {
        (self.located_in).map_or(Location::UNKNOWN, |source| self.location_in(source, offset))
    }

    #[inline(never)]
    fn location_in(&mut self, source: &SourceText<'_>, offset: u32) -> Location {
        let text = &mut self.locations.text;
        let (line, before) = source.line_up_to(offset as usize);
        TextWriter::new(text, &self.reader.aliases.printed)
            .string(source.name().as_bytes())
            .and_then(|()| write!(text, ":{line}:{}", before.len() + 1))
            .expect("a string takes any text");
        self.locations.finish_location()
    }
}

impl Draft {
    #[inline]
    fn new(offset: u32) -> Self {
        Self {
            operands: SmallVec::new(),
            result_types: Types::new(),
            properties: Entries::new(),
            attributes: Entries::new(),
            successors: Vec::new(),
            regions: Vec::new(),
            location: None,
            offset,
        }
    }

    /// Moves inherent attributes out of the dictionary, where older files and custom syntax put them.
    #[inline]
    fn settle_attributes(&mut self, entry: &Entry) -> Result<()> {
        if !self.attributes.is_empty() {
            self.promote_attributes(entry)?;
        }
        for &(name, value) in &entry.defaults {
            if !self.properties.iter().any(|other| other.0 == name) {
                self.properties.push((name, value));
            }
        }
        Ok(())
    }

    fn promote_attributes(&mut self, entry: &Entry) -> Result<()> {
        for (name, value) in std::mem::take(&mut self.attributes) {
            if !entry.is_inherent(name) {
                self.attributes.push((name, value));
            } else if self.properties.iter().any(|other| other.0 == name) {
                let message = format!("the attribute `{name}` is given twice");
                return Err(ParseError::new(self.offset, message));
            } else {
                self.properties.push((name, value));
            }
        }
        Ok(())
    }
}
