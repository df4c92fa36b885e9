//! Reads regions, blocks and successors.

use std::mem::{replace, take};

use drr_runtime::Type;
use rustc_hash::FxHashMap;

use super::ops::Parser;
use super::scope::{Mention, Scope};
use crate::short_form::ShortForm;
use crate::{Block, Location, Region, limits};
use drr_builtin::parse::error::{ParseError, Result, quoted};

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

pub(super) struct Argument {
    pub(super) name: Mention,
    pub(super) ty: Type,
    pub(super) location: Location,
}

impl Parser<'_> {
    /// Reads a region of an op in the generic form.
    pub(super) fn generic_region(&mut self, form: Option<ShortForm>) -> Result<Region> {
        if let Some(form @ (ShortForm::Module | ShortForm::Function)) = form {
            let outer = replace(&mut self.scope, Scope::new());
            return self.isolated_region(form, outer, None);
        }
        let region = self.body.add_region();
        let enclosing = self.scope.open_region();
        self.blocks(region, None)?;
        self.scope.close_region(enclosing);
        Ok(region)
    }

    /// Reads the region of a module or a function in the current scope, and returns to `outer`.
    /// With `arguments`, the region has an entry block even if its text is empty.
    pub(super) fn isolated_region(
        &mut self,
        form: ShortForm,
        outer: Scope,
        arguments: Option<&[Argument]>,
    ) -> Result<Region> {
        self.scope.is_in_entry_block = form == ShortForm::Function;
        let region = if form == ShortForm::Function && !self.is_in_function {
            let top = take(&mut self.body);
            self.is_in_function = true;
            self.blocks(self.body.root(), arguments)?;
            self.is_in_function = false;
            let function = replace(&mut self.body, top);
            self.body.add_isolated_region(function)
        } else {
            let region = self.body.add_region();
            self.blocks(region, arguments)?;
            region
        };
        let early_use = replace(&mut self.scope, outer).finish()?;
        self.early_use = self.early_use.take().or(early_use);
        Ok(region)
    }

    /// Reads `{ blocks }` into `region`.
    fn blocks(&mut self, region: Region, arguments: Option<&[Argument]>) -> Result<()> {
        let open = self.reader.scanner.offset();
        self.reader.scanner.expect(b'{')?;
        if self.region_depth == limits::REGION_DEPTH {
            return Err(ParseError::past_limit(
                open,
                "the nesting of regions",
                limits::REGION_DEPTH,
            ));
        }
        self.region_depth += 1;
        let outer_labels = take(&mut self.labels);
        let mut block = self.unlabelled_entry(region, arguments)?;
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
        self.reader.scanner.position += 1;
        self.region_depth -= 1;
        replace(&mut self.labels, outer_labels).finish()
    }

    /// Makes the entry block of `region`, unless the text labels it or leaves it out.
    fn unlabelled_entry(
        &mut self,
        region: Region,
        arguments: Option<&[Argument]>,
    ) -> Result<Option<Block>> {
        match (self.reader.scanner.peek(), arguments) {
            (b'^', Some([_, ..])) => {
                let message =
                    "an entry block whose arguments are in the signature cannot have a label";
                return Err(ParseError::new(self.reader.scanner.offset(), message));
            }
            (b'^', _) | (b'}', None) => return Ok(None),
            _ => {}
        }
        let block = self.body.add_block();
        self.append_block(region, block);
        arguments
            .into_iter()
            .flatten()
            .try_for_each(|argument| self.add_argument(block, argument))?;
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
            let name = self.value_name()?;
            self.reader.scanner.expect(b':')?;
            let argument = Argument {
                name,
                ty: self.reader.outer_type()?,
                location: self.location(name.offset)?,
            };
            self.add_argument(block, &argument)?;
            has_more = self.reader.scanner.has_more(b')')?;
        }
        self.reader.scanner.expect(b':')?;
        Ok(block)
    }

    /// Reads `[^a, ^b]`.
    pub(super) fn successors(&mut self) -> Result<Vec<Block>> {
        let mut successors = Vec::new();
        let mut has_more = self.reader.scanner.has_items(b'[', b']')?;
        while has_more {
            let (offset, name) = self.label_name()?;
            let awaited = || Label {
                block: self.body.add_block(),
                awaited_at: Some(offset),
            };
            let block = self.labels.blocks.entry(name).or_insert_with(awaited).block;
            if Some(block) == self.labels.entry {
                return Err(ParseError::new(
                    offset,
                    "an op cannot branch to the entry block",
                ));
            }
            successors.push(block);
            has_more = self.reader.scanner.has_more(b']')?;
        }
        Ok(successors)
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
