//! Reads regions, blocks and successors.

use std::mem::{replace, take};

use drr_builtin::parse::error::quoted;
use drr_runtime::{Ir, Name, Type};
use rustc_hash::FxHashMap;

use super::ops::Parser;
use super::scope::{Operand, Scope};
use crate::syntax::{Entry, Isolation, Result};
use crate::{Block, Location, Op, OpParts, ParseError, Region, limits};

/// The names of the blocks of one region.
#[derive(Default)]
pub(super) struct Labels {
    blocks: FxHashMap<String, Label>,
    entry: Option<Block>,
}

struct Label {
    block: Block,
    /// The offset of its first use, until it is defined.
    awaited_at: Option<u32>,
}

impl Labels {
    /// Fails if a block was branched to and never defined.
    pub(super) fn finish(&self) -> Result<()> {
        match self
            .blocks
            .iter()
            .filter_map(|(name, label)| Some((label.awaited_at?, name)))
            .min()
        {
            Some((offset, name)) => Err(ParseError::new(
                offset,
                format!("the block {} is not defined", quoted(name)),
            )),
            None => Ok(()),
        }
    }
}

/// An argument of an entry block, which the op's syntax names before the region.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub(crate) name: Operand,
    /// Its type.
    pub ty: Type,
    pub(crate) location: Location,
}

/// What the op's syntax says of a region before its text.
#[derive(Clone, Copy, Default)]
struct Given<'a> {
    arguments: &'a [Argument],
    /// Whether there is an entry block even if the text is empty.
    has_block: bool,
    terminator: Option<Name>,
}

impl Parser<'_> {
    /// Reads `{ blocks }`. The entry block has the `arguments`, or if there are none, may have a label.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        let given = Given {
            arguments,
            has_block: self.entry.is_single_block || !arguments.is_empty(),
            terminator: self.entry.terminator,
        };
        self.scoped_region(self.entry.isolation, given)
    }

    /// A region with no blocks, for one that the text leaves out.
    pub fn empty_region(&mut self) -> Region {
        self.body.add_region()
    }

    /// Reads one op in the generic form, whose results have no names, as the start of a region.
    pub fn inline_region(&mut self) -> Result<(Region, Op)> {
        if self.peek() != b'"' {
            return Err(self.expected("an op in the generic form"));
        }
        let (region, block) = (self.body.add_region(), self.body.add_block());
        self.body.append_block(region, block);
        self.deepen()?;
        self.op(block)?;
        self.region_depth -= 1;
        let op = self.body.last_op(block).expect("an op has been added");
        Ok((region, op))
    }

    fn deepen(&mut self) -> Result<()> {
        if self.region_depth == limits::REGION_DEPTH {
            let what = "the nesting of regions";
            return Err(ParseError::past_limit(
                self.offset(),
                what,
                limits::REGION_DEPTH,
            ));
        }
        self.region_depth += 1;
        Ok(())
    }

    /// Reads a region of an op in the generic form.
    pub(super) fn generic_region(&mut self, owner: Option<&Entry>) -> Result<Region> {
        let isolation = owner.map_or(Isolation::Open, |owner| owner.isolation);
        self.scoped_region(isolation, Given::default())
    }

    fn scoped_region(&mut self, isolation: Isolation, given: Given<'_>) -> Result<Region> {
        if isolation != Isolation::Open {
            return self.isolated_region(isolation == Isolation::Body, given);
        }
        let region = self.body.add_region();
        let enclosing = self.scope.open_region();
        self.blocks(region, given)?;
        self.scope.close_region(enclosing);
        Ok(region)
    }

    #[inline(never)]
    fn isolated_region(&mut self, is_function: bool, given: Given<'_>) -> Result<Region> {
        let outer = replace(&mut self.scope, Scope::new());
        let mut arguments = given.arguments.to_vec();
        for argument in &mut arguments {
            argument.name = self.scope.adopt(argument.name, &outer);
        }
        let given = Given {
            arguments: &arguments,
            ..given
        };
        self.scope.is_in_entry_block = is_function;
        let region = if is_function && !self.is_in_function {
            let top = take(&mut self.body);
            self.is_in_function = true;
            self.blocks(self.body.root(), given)?;
            self.is_in_function = false;
            let function = replace(&mut self.body, top);
            self.body.add_isolated_region(function)
        } else {
            let region = self.body.add_region();
            self.blocks(region, given)?;
            region
        };
        let early_use = replace(&mut self.scope, outer).finish()?;
        self.early_use = self.early_use.take().or(early_use);
        Ok(region)
    }

    /// Reads `{ blocks }` into `region`.
    fn blocks(&mut self, region: Region, given: Given<'_>) -> Result<()> {
        let open = self.reader.scanner.offset();
        self.deepen()?;
        self.reader.scanner.expect(b'{')?;
        let outer_labels = take(&mut self.labels);
        let mut block = self.unlabelled_entry(region, given)?;
        loop {
            self.reader.scanner.release();
            match (self.reader.scanner.peek(), block) {
                (b'}', _) => break,
                (0, _) if self.reader.scanner.is_at_end() => {
                    return Err(ParseError::new(open, "this `{` has no partner"));
                }
                (b'^', _) | (_, None) => block = Some(self.labelled_block(region)?),
                (_, Some(block)) => self.op(block)?,
            }
        }
        if let (Some(block), Some(terminator)) = (block, given.terminator) {
            self.ensure_terminator(block, terminator)?;
        }
        self.reader.scanner.position += 1;
        self.region_depth -= 1;
        replace(&mut self.labels, outer_labels).finish()
    }

    /// Adds a bare op called `name` to `block`, unless it ends in one.
    #[inline(never)]
    fn ensure_terminator(&mut self, block: Block, name: Name) -> Result<()> {
        if self.body.last_op(block).map(|op| self.body.name(op)) == Some(name) {
            return Ok(());
        }
        let regions = Vec::from_iter((0..self.registry.region_count(name)).map(|_| {
            let (region, block) = (self.body.add_region(), self.body.add_block());
            self.body.append_block(region, block);
            region
        }));
        let offset = self.reader.scanner.offset();
        let parts = OpParts {
            regions: &regions,
            location: self.unwritten_location(offset),
            position: Some(offset),
            ..OpParts::new(name)
        };
        self.append(block, &parts).map(drop)
    }

    /// Makes the entry block of `region`, unless the text labels it or leaves it out.
    fn unlabelled_entry(&mut self, region: Region, given: Given<'_>) -> Result<Option<Block>> {
        match self.reader.scanner.peek() {
            b'^' if !given.arguments.is_empty() => {
                let message =
                    "an entry block whose arguments are in the signature cannot have a label";
                return Err(ParseError::new(self.reader.scanner.offset(), message));
            }
            b'^' => return Ok(None),
            b'}' if !given.has_block => return Ok(None),
            _ => {}
        }
        let block = self.body.add_block();
        self.append_block(region, block);
        (given.arguments.iter()).try_for_each(|argument| self.add_argument(block, argument))?;
        Ok(Some(block))
    }

    /// Reads `^name(arguments):`.
    fn labelled_block(&mut self, region: Region) -> Result<Block> {
        let (offset, name) = self.label_name()?;
        let block = match self.labels.blocks.get(&name) {
            Some(Label {
                awaited_at: None, ..
            }) => {
                return Err(ParseError::new(
                    offset,
                    format!("the block {} is defined twice", quoted(name)),
                ));
            }
            Some(label) => label.block,
            None => self.body.add_block(),
        };
        self.labels.blocks.insert(
            name,
            Label {
                block,
                awaited_at: None,
            },
        );
        self.append_block(region, block);
        let mut has_more =
            self.reader.scanner.peek() == b'(' && self.reader.scanner.has_items(b'(', b')')?;
        while has_more {
            let argument = self.argument()?;
            self.add_argument(block, &argument)?;
            has_more = self.reader.scanner.has_more(b')')?;
        }
        self.reader.scanner.expect(b':')?;
        Ok(block)
    }

    /// Reads `[^a, ^b]`.
    pub(super) fn successors(&mut self) -> Result<Vec<Block>> {
        self.collect("[", "]", Self::successor)
    }

    /// Reads `^name`. The block may be defined later.
    pub fn successor(&mut self) -> Result<Block> {
        let (offset, name) = self.label_name()?;
        let awaited = || Label {
            block: self.body.add_block(),
            awaited_at: Some(offset),
        };
        let block = self.labels.blocks.entry(name).or_insert_with(awaited).block;
        if Some(block) == self.labels.entry {
            return Err(self.error(offset, "an op cannot branch to the entry block"));
        }
        Ok(block)
    }

    fn label_name(&mut self) -> Result<(u32, String)> {
        let scanner = &mut self.reader.scanner;
        let name = scanner.sigil_name(b'^')?;
        Ok((
            scanner.offset_of(name.start - 1),
            scanner.lossy(name.start - 1..name.end).into_owned(),
        ))
    }

    fn append_block(&mut self, region: Region, block: Block) {
        if *self.labels.entry.get_or_insert(block) != block {
            self.scope.end_block();
        }
        self.body.append_block(region, block);
    }

    fn add_argument(&mut self, block: Block, argument: &Argument) -> Result<()> {
        let value = self
            .body
            .add_argument(block, argument.ty, argument.location);
        self.scope.define(&mut self.body, argument.name, value)
    }
}
